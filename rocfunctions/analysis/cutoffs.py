"""A marker's cutoffs, its grey zone and its bands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from itertools import pairwise
from math import inf, isfinite, nan
from typing import Any, TypeVar

import numpy as np

from rocfunctions.analysis.observed import CONFIDENCE, Observed
from rocfunctions.stats import cutoffs
from rocfunctions.stats.accuracy import Accuracy, Counts, accuracy
from rocfunctions.stats.estimates import Estimate
from rocfunctions.stats.optimism import Rates, ResampledCutoff, resample_cutoffs
from rocfunctions.stats.tally import Tally
from rocfunctions.stats.verification import Verified
from rocfunctions.study.design import MarkerStudy, Preferences
from rocfunctions.wording.cutoffs import criterion_name

TARGET = 0.9
PRESET, ONLY = "Prespecified", "Estimate"  # in place of a criterion; ONLY is for a yes/no test
YOUDEN = cutoffs.Criterion("youden", nan)
_CRITERIA = YOUDEN, *(cutoffs.Criterion(name, nan, TARGET) for name in ("sensitivity", "specificity"))
_SHORT_DIGITS = 6

Measures = TypeVar("Measures", Accuracy, Verified)


@dataclass(frozen=True)
class Cutoff:
    """`accuracy` is at the sample's prevalence, where predictive values may mean nothing.

    `at_prevalences` holds those that can be reported: at each given one, and at a consecutive sample's own.
    """

    criterion: str
    score: float
    counts: Counts
    accuracy: Accuracy
    at_prevalences: tuple[Accuracy, ...]
    with_indeterminate: Accuracy | None  # counting any such results as errors
    tied_with: tuple[float, ...] = ()
    corrected: Rates | None = None  # for optimism
    resampled: ResampledCutoff | None = None

    @property
    def is_chosen(self) -> bool:
        return self.criterion not in (PRESET, ONLY)

    @property
    def rates(self) -> Rates:
        return self.accuracy.sensitivity.estimate, self.accuracy.specificity.estimate


@dataclass(frozen=True)
class ScoreBand:
    """The scores from `start` up to, but not including, `stop`."""

    start: float
    stop: float
    cases: int
    controls: int
    ratio: Estimate
    at_prevalences: tuple[Accuracy, ...] = ()  # as for a cutoff; `ppv` is the probability in this band

    @property
    def people(self) -> int:
        return self.cases + self.controls


@dataclass(frozen=True)
class GreyZone:
    """The bands either side of the zone, which may hold nobody, and the share of people within it."""

    low: ScoreBand
    high: ScoreBand
    share: float


def prevalences(preferences: Preferences, of_sample: float) -> list[float]:
    """Those that can be reported: each given one, and then a consecutive sample's own."""
    return [*preferences.prevalences, *[of_sample] * preferences.consecutive]


def prior(preferences: Preferences, of_sample: float) -> float | None:
    return next(iter(prevalences(preferences, of_sample)), None)


def study_prior(study: MarkerStudy) -> float | None:
    """A consecutive sample's is that of everyone who is not held out, whichever results they have."""
    condition = study.condition if study.held_out is None else study.condition[~study.held_out]
    return prior(study, float(condition.mean()))


def fixed_cutoff(observed: Observed, criterion: str, score: float, preferences: Preferences) -> Cutoff:
    """The accuracy at a cutoff, with no allowance for how it was chosen."""
    level = observed.tally.level_of(score)
    own, reported = _accuracies(observed, level, None, preferences)
    counts, with_indeterminate = observed.counts(level), None
    if any(observed.indeterminate):
        strict = as_errors(counts, observed.indeterminate)
        with_indeterminate = accuracy(*strict, None, CONFIDENCE, conventional=observed.conventional)
        with_indeterminate = allowing_for_patients(observed, with_indeterminate)
    return Cutoff(criterion, score, counts, own, reported, with_indeterminate)


def as_errors(counts: Counts, indeterminate: tuple[int, int]) -> Counts:
    (tp, fp, fn, tn), (cases, controls) = counts, indeterminate
    return tp, fp + controls, fn + cases, tn


def allowing_for_patients(observed: Observed, measures: Measures) -> Measures:
    """Without their intervals, which take each row as another patient, if some patients have several."""
    if observed.patients is None:
        return measures
    bare: dict[str, Any] = {
        n: Estimate(x.estimate) for n, x in vars(measures).items() if isinstance(x, Estimate)
    }
    return replace(measures, **bare)


def _accuracies(
    observed: Observed, first: int, beyond: int | None, preferences: Preferences
) -> tuple[Accuracy, tuple[Accuracy, ...]]:
    own, *given = (observed.accuracy(first, beyond, each) for each in (None, *preferences.prevalences))
    return own, (*given, own) if preferences.consecutive else tuple(given)


def chosen_cutoff(observed: Observed, criterion: cutoffs.Criterion, preferences: Preferences) -> Cutoff:
    levels = cutoffs.best_levels(observed.tally, criterion).tolist()
    score, *tied_with = (shortened(observed.tally, level) for level in levels)
    name = criterion_name(criterion.name, criterion.target)
    return replace(fixed_cutoff(observed, name, score, preferences), tied_with=tuple(tied_with))


def chosen_cutoffs(observed: Observed, preferences: Preferences) -> list[Cutoff]:
    """Youden's comes first. A target is absent if no score reaches it, or only calling everyone positive."""
    criteria = [
        each for each in _CRITERIA if each is YOUDEN or cutoffs.best_levels(observed.tally, each).any()
    ]
    chosen = [chosen_cutoff(observed, criterion, preferences) for criterion in criteria]
    if observed.patients is not None:  # resamples of rows would ignore the patients
        return chosen
    pairs = zip(chosen, resample_cutoffs(observed.tally, criteria, CONFIDENCE), strict=True)
    return [replace(cutoff, corrected=each.corrected, resampled=each) for cutoff, each in pairs]


def grey_zone(observed: Observed) -> GreyZone:
    tally = observed.tally
    low, high = cutoffs.grey_zone(tally, TARGET, TARGET)

    def edge(level: int) -> float:
        return (
            shortened(tally, level) if 0 < level < tally.n_levels else tally.sign * (inf if level else -inf)
        )

    below, above = (
        _band(observed, (edge(first), edge(beyond)), (first, beyond), Preferences())
        for first, beyond in ((0, low), (high, tally.n_levels))
    )
    return GreyZone(below, above, sum(observed.counts(low, high)[:2]) / (tally.n_positive + tally.n_negative))


def default_edges(tally: Tally, recommended: Cutoff | None) -> list[float]:
    """Where the default bands open. A recommended cutoff is one of them, so that the two never disagree."""
    if recommended is None:
        edges = [shortened(tally, level) for level in cutoffs.quintile_levels(tally).tolist()]
    else:
        edge = tally.level_of(recommended.score)
        levels = cutoffs.balanced_levels(tally, edge).tolist()
        edges = [recommended.score if level == edge else shortened(tally, level) for level in levels]
    return list(filter(isfinite, edges))


def bands(observed: Observed, edges: Sequence[float], preferences: Preferences) -> list[ScoreBand]:
    """From the least to the most suggestive."""
    tally = observed.tally
    edges = sorted(edges, reverse=tally.sign < 0)
    ends = pairwise([-tally.sign * inf, *edges, tally.sign * inf])
    levels = pairwise([0, *map(tally.level_of, edges), tally.n_levels])
    return [_band(observed, *each, preferences) for each in zip(ends, levels, strict=True)]


def _band(
    observed: Observed, ends: tuple[float, float], levels: tuple[int, int], preferences: Preferences
) -> ScoreBand:
    cases, controls, *_ = observed.counts(*levels)
    own, reported = _accuracies(observed, *levels, preferences)
    return ScoreBand(*ends, cases, controls, own.dlr_positive, reported)


def shortened(tally: Tally, level: int) -> float:
    """A level's score; if it has many digits, with as few as still put everyone on the same side of it."""
    score = float(tally.scores[level])
    exact = Decimal(f"{score:.15g}").normalize()
    if np.isfinite(score) and len(exact.as_tuple().digits) > _SHORT_DIGITS:
        for digits in range(4, 15):
            rounded = float(Context(digits, ROUND_FLOOR if tally.sign > 0 else ROUND_CEILING).plus(exact))
            if tally.level_of(rounded) == level:
                return rounded
    return score
