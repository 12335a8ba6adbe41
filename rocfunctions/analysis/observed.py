"""One marker on the rows that have it, and what can be measured there."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rocfunctions.stats.accuracy import Accuracy, Counts, accuracy
from rocfunctions.stats.auc import auc_estimate
from rocfunctions.stats.clustered import clustered_accuracy
from rocfunctions.stats.delong import patients_in_groups, placements
from rocfunctions.stats.estimates import Flags, Integers, Tested
from rocfunctions.stats.sample import Sample
from rocfunctions.stats.tally import Tally
from rocfunctions.study.design import SMALLEST_GROUP, Marker, MarkerStudy, Study, smaller_group
from rocfunctions.wording import cautions

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Observed:
    """A table of counts has no `sample`. `patients` numbers each row's patient, where some have several."""

    tally: Tally
    sample: Sample | None = None
    patients: Integers | None = None
    conventional: bool = False  # the confidence intervals that pROC and MedCalc print
    indeterminate: tuple[int, int] = (0, 0)  # the cases and controls whose result is neither

    @cached_property
    def sizes(self) -> tuple[int, int]:
        """The numbers of cases and controls, counted in patients."""
        if self.sample is None or self.patients is None:
            return self.tally.n_positive, self.tally.n_negative
        return patients_in_groups(self.patients, self.sample.condition)

    def cautions(self, auc: Tested) -> list[str]:
        """On the size of its groups."""
        said = [cautions.small_group(*self.sizes), cautions.unreliable_interval(auc, *self.sizes)]
        if self.sample is not None and self.patients is not None:
            said.append(cautions.uneven_rows(self.patients, self.sample.condition))
        return said

    @cached_property
    def _row_levels(self) -> Integers:
        return self.tally.row_levels()

    def auc(self) -> Tested:
        if self.sample is None or self.patients is None:
            return auc_estimate(self.tally, CONFIDENCE, self.conventional)
        return placements(self.sample, self.patients).auc(0, CONFIDENCE, self.conventional)

    def counts(self, start: int, stop: int | None = None) -> Counts:
        """When the levels from `start` up to `stop` are called positive."""
        tally = self.tally
        tp, fp = int(tally.positives[start:stop].sum()), int(tally.negatives[start:stop].sum())
        return tp, fp, tally.n_positive - tp, tally.n_negative - fp

    def accuracy(self, start: int, stop: int | None = None, prevalence: float | None = None) -> Accuracy:
        """With confidence intervals for levels that were fixed in advance."""
        if self.sample is None or self.patients is None:
            return accuracy(*self.counts(start, stop), prevalence, CONFIDENCE, conventional=self.conventional)
        called = (self._row_levels >= start) & (self._row_levels < (np.inf if stop is None else stop))
        return clustered_accuracy(
            called, self.sample.condition, self.patients, prevalence, CONFIDENCE, self.conventional
        )


def with_scores(rows: Flags, *markers: Marker) -> Flags:
    """Those of the rows that have every marker."""
    for marker in markers:
        rows = rows & ~np.isnan(marker.scores)
    return rows


def sample_of(study: MarkerStudy, rows: Flags, *markers: Marker) -> Sample:
    """`rows` have every marker."""
    pick = slice(None) if rows.all() else rows
    scores, signs = tuple(m.scores[pick] for m in markers), tuple(m.sign for m in markers)
    return Sample(scores, study.condition[pick], signs)


def patients_of(study: MarkerStudy, rows: Flags) -> Integers | None:
    if study.patients is None:
        return None
    return np.unique(study.patients.values[rows], return_inverse=True)[1]


def has_both_groups(study: MarkerStudy, rows: Flags) -> bool:
    """Whether each group has enough people for a standard error."""
    if study.patients is None:
        return smaller_group(rows, study.condition) >= SMALLEST_GROUP
    groups = rows & study.condition, rows & ~study.condition
    return all(len(np.unique(study.patients.values[group])) >= SMALLEST_GROUP for group in groups)


def too_few_have(what: str) -> str:
    return f"Fewer than two cases or fewer than two controls have {what}."


def observe(study: MarkerStudy, rows: Flags, marker: Marker) -> Observed | None:
    """The marker on those of the rows that have it; None if a group has too few."""
    scored = with_scores(rows, marker)
    if not has_both_groups(study, scored):
        return None
    sample = sample_of(study, scored, marker)
    unclear = study.condition[slice(0) if marker.indeterminate is None else rows & marker.indeterminate]
    indeterminate = int(unclear.sum()), int((~unclear).sum())
    return Observed(sample.tally, sample, patients_of(study, scored), study.conventional, indeterminate)


def missing_rows(study: Study, markers: Sequence[Marker]) -> dict[str, Flags]:
    """The rows that lack each marker, and each further variable."""
    missing = {each.name: missing_results(each) for each in markers}
    variables = (*study.groups, *study.covariates, *study.panel) if isinstance(study, MarkerStudy) else ()
    return missing | {each.name: ~each.present for each in variables if each.name not in missing}


def many_missing(study: Study, markers: Sequence[Marker]) -> str:
    """The caution on any that many cases or controls lack."""
    missing, groups = missing_rows(study, markers), (study.condition, ~study.condition)
    shares = {name: [rows[group].mean() for group in groups] for name, rows in missing.items() if rows.any()}
    return cautions.many_missing(shares)


def missing_results(marker: Marker) -> Flags:
    """An indeterminate result is not missing."""
    missing = np.isnan(marker.scores)
    return missing if marker.indeterminate is None else missing & ~marker.indeterminate
