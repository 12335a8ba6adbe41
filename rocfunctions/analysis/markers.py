"""The analysis of a study of markers: each part that was asked for, and why any of them is missing."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import TypeVar

import numpy as np

from rocfunctions.analysis import comparisons, covariates
from rocfunctions.analysis.comparisons import Comparisons, TwoResults
from rocfunctions.analysis.covariates import Adjusted, ByGroup
from rocfunctions.analysis.held_out import Validation, validate
from rocfunctions.analysis.observed import Observed, many_missing, observe, too_few_have
from rocfunctions.analysis.panel import PanelFindings, analyse_panel
from rocfunctions.analysis.screening import Screened, best_screened, screen_markers
from rocfunctions.analysis.single import MarkerFindings, examine, with_verification
from rocfunctions.errors import RocError
from rocfunctions.questions import OptionError
from rocfunctions.stats.delong import holm
from rocfunctions.stats.estimates import Flags, Tested
from rocfunctions.study.design import Marker, MarkerStudy
from rocfunctions.wording import cautions
from rocfunctions.wording.numbers import SIGNIFICANT, each_once

Result = TypeVar("Result")

_NOT_FOR_PATIENTS = "Its confidence intervals cannot allow for several rows per patient."


@dataclass(frozen=True)
class Findings:
    """`rows` are those that are not held out. `markers` run from the largest AUC down, yes/no tests last.

    Where there are too many to analyse in full, `screened` has them all and `markers` has the best.
    """

    study: MarkerStudy
    rows: Flags
    markers: Sequence[MarkerFindings]
    screened: Sequence[Screened]
    comparisons: Comparisons
    two_results: Sequence[TwoResults]
    by_group: Sequence[ByGroup]
    adjusted: Sequence[Adjusted]
    panel: PanelFindings | None
    held_out: Validation | None
    omissions: Sequence[str]

    @property
    def best(self) -> MarkerFindings | None:
        """The one score with the largest AUC, if it beats chance and no other would beat it when reversed."""
        scores = [each for each in self.markers if not each.marker.is_yes_no]
        if len(scores) < 2 or not scores[0].discriminates:
            return None
        rivals = [scores[1].auc.estimate, *(1 - auc for auc in self._wholly_below_chance().values())]
        return scores[0] if scores[0].auc.estimate > max(rivals) else None

    @property
    def auc_cautions(self) -> list[str]:
        said = [*cautions.about_markers({each.name: each.tally for each in self.markers})]
        if self.screened:
            advice = "Nothing was reversed: check the direction of each."
            said += [cautions.below_chance(self._wholly_below_chance(), advice), cautions.BEST_OF_MANY]
        said += (caution for each in self.markers for caution in each.observed.cautions(each.auc))
        return each_once(said)

    @property
    def cautions(self) -> list[str]:
        """Those of every result, the gravest first."""
        further = [
            *((each.findings.name, each.cautions) for each in self.by_group),
            *((each.marker.name, each.cautions) for each in self.adjusted),
        ]
        return each_once(
            [
                *self.auc_cautions,
                *self.omissions,
                many_missing(self.study, [each.marker for each in self.markers]),
                *(caution for each in self.markers for caution in each.cautions),
                *cautions.by_marker(further, len(self.markers)),
                *(caution for part in (self.panel, self.held_out) if part for caution in part.cautions),
            ]
        )

    def _wholly_below_chance(self) -> dict[str, float]:
        """The AUCs, from the lowest up. Among thousands, only those that chance does not explain."""
        low = [(each.auc, each.marker) for each in self.markers if each.auc.p < SIGNIFICANT]
        low += ((each.auc, each.marker) for each in self.screened[::-1] if each.adjusted_p < SIGNIFICANT)
        return {
            marker.name: auc.estimate for auc, marker in low if auc.estimate < 0.5 and not marker.is_yes_no
        }


@np.errstate(all="ignore")  # 0/0 and x/0 are meant: they become a dash and ∞
def analyse(study: MarkerStudy, advance: Callable[[float], object] = lambda share: None) -> Findings:
    """`advance` hears what share of the markers is done."""
    rows = np.ones_like(study.condition) if study.held_out is None else ~study.held_out
    omissions: list[str] = []

    def attempt(what: str, work: Callable[[], Result], allows_for_patients: bool = False) -> Result | None:
        """The result, or None and a sentence on why."""
        try:
            if study.patients is not None and not allows_for_patients:
                raise RocError(_NOT_FOR_PATIENTS)
            return work()
        except RocError as error:
            omissions.append(f"{what} is left out. {error}")
            return None

    screened = screen_markers(study, rows)
    examined = with_verification(_each_marker(study, rows, best_screened(screened), omissions, advance))
    markers = [each.marker for each in examined]
    two_results, by_group, adjusted = None, [], []
    if comparisons.comparable_at_cutoffs(examined):
        what = "The comparison of sensitivity and specificity"
        if any(each.verification_cautions for each in examined):
            omissions.append(f"{what} is left out. Partial verification would bias it.")
        else:
            two_results = attempt(what, partial(comparisons.compare_at_cutoffs, study, rows, examined))
    for groups in study.groups:
        for each in examined:
            what = f"The analysis of {each.name} by {groups.name}"
            by_group.append(attempt(what, partial(covariates.by_group, study, rows, each, groups), True))
    for marker in markers if study.covariates else ():
        what = f"The adjusted AUC of {marker.name}"
        adjusted.append(attempt(what, partial(covariates.adjusted, study, rows, marker)))
    panel = attempt("The panel", partial(analyse_panel, study, rows, markers)) if study.panel else None
    couples = list(combinations([marker for marker in markers if not marker.is_yes_no], 2))
    if too_many := cautions.many_pairs(len(couples), min(min(each.observed.sizes) for each in examined)):
        omissions.append(f"The comparison of the AUCs is left out. {too_many}")
    compared = comparisons.compare_markers(study, rows, [] if too_many else couples)
    if study.margin and not compared.pairs:
        raise OptionError(
            too_many
            or "A non-inferiority margin is for a difference in AUC, so it needs two markers that have one.",
            "margin",
        )
    return Findings(
        study,
        rows,
        examined,
        screened,
        compared,
        two_results or [],
        list(filter(None, by_group)),
        list(filter(None, adjusted)),
        panel,
        None if study.held_out is None else validate(study, study.held_out, examined, panel),
        omissions,
    )


def _each_marker(
    study: MarkerStudy,
    rows: Flags,
    best: Sequence[Screened],
    omissions: list[str],
    advance: Callable[[float], object],
) -> list[MarkerFindings]:
    """Every AUC comes first, since only a marker that beats chance among them all gets a cutoff."""

    @np.errstate(all="ignore")  # each thread has its own
    def measured(marker: Marker) -> tuple[Marker, Observed, Tested] | None:
        if observed := observe(study, rows, marker):
            return marker, observed, observed.auc()
        among = "" if study.held_out is None else " outside the held-out rows"
        omissions.append(f"{marker.name} is left out. {too_few_have(f'it{among}')}")
        return None

    @np.errstate(all="ignore")
    def findings(each: tuple[Marker, Observed, Tested], adjusted_p: float) -> MarkerFindings:
        marker, observed, auc = each
        return examine(marker, observed, study, auc, adjusted_p)

    examined: list[MarkerFindings] = []
    with ThreadPoolExecutor(2) as pool:  # numpy works outside Python's lock
        aucs = list(filter(None, pool.map(measured, [each.marker for each in best] or study.markers)))
        if not aucs:
            raise RocError(min(omissions))
        adjusted = [each.adjusted_p for each in best] or holm(np.array([auc.p for *_, auc in aucs])).tolist()
        for each in pool.map(findings, aucs, adjusted):
            examined.append(each)
            advance(len(examined) / len(aucs))
    omissions.sort()  # whichever thread came first
    return sorted(examined, key=lambda each: (each.marker.is_yes_no, -each.auc.estimate))
