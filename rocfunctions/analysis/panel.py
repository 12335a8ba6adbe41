"""The panel: fitted and validated on the rows that are not held out, and set beside each marker."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import nan

import numpy as np
import scipy

from rocfunctions.analysis.cutoffs import YOUDEN, Cutoff, chosen_cutoff, study_prior
from rocfunctions.analysis.observed import (
    CONFIDENCE,
    Observed,
    has_both_groups,
    sample_of,
    too_few_have,
    with_scores,
)
from rocfunctions.errors import NoAnswerError
from rocfunctions.stats.bayes import decision_thresholds
from rocfunctions.stats.calibration import Calibration, calibration
from rocfunctions.stats.estimates import Estimate, Flags, Floats
from rocfunctions.stats.nested_panels import LikelihoodRatioTest, likelihood_ratio_test
from rocfunctions.stats.panel import Panel, PanelScores
from rocfunctions.stats.panel_validation import PanelValidation, validate_panel
from rocfunctions.stats.tally import Tally, tally
from rocfunctions.stats.variables import Variable
from rocfunctions.study.design import Marker, MarkerStudy
from rocfunctions.wording.numbers import SIGNIFICANT


@dataclass(frozen=True)
class Model:
    """A logistic model. `marker` holds each row's probability, and `tally` counts the fitted rows.

    `decision_rates` are the corrected sensitivity and specificity of treating at each threshold of the
    decision curve. There are none without a prevalence.
    """

    predictors: Sequence[Variable]
    validation: PanelValidation
    marker: Marker
    tally: Tally
    decision_rates: Floats
    test: LikelihoodRatioTest  # against chance
    cutoff: Cutoff | None  # a probability, only if that test is significant

    @property
    def model(self) -> Panel:
        return self.validation.panel

    @property
    def auc(self) -> Estimate:
        """Corrected for optimism."""
        return self.validation.corrected_auc

    def scores(self, rows: Flags) -> PanelScores:
        return self.model.score([predictor.on(rows) for predictor in self.predictors])


@dataclass(frozen=True)
class Added:
    """What the other predictors add to the `base` model. `p` is the likelihood-ratio test's."""

    base: Model
    others: Sequence[str]
    auc: float  # the difference of the two corrected AUCs
    p: float


@dataclass(frozen=True)
class BesideMarker:
    """On the rows that both have. `p` tests whether the other predictors add to a marker that is one."""

    marker: Marker
    rows: int
    marker_auc: float
    corrected_auc: float
    p: float


@dataclass(frozen=True)
class PanelFindings(Model):
    calibration: Calibration
    beside: Sequence[BesideMarker]
    added: Added | None
    cautions: Sequence[str]


def analyse_panel(study: MarkerStudy, rows: Flags, markers: Sequence[Marker]) -> PanelFindings:
    predictors = {variable.name: _as_entered(variable, study) for variable in study.panel}
    rows = np.logical_and.reduce([rows, *(predictor.present for predictor in predictors.values())])
    if not has_both_groups(study, rows):
        raise NoAnswerError(too_few_have("every predictor"))
    condition = study.condition[rows]
    panel = _model(study, rows, "Panel", list(predictors.values()))
    validation = panel.validation

    def against(*some: Variable) -> LikelihoodRatioTest:
        whole, base = ([each.on(rows) for each in group] for group in (panel.predictors, some))
        return likelihood_ratio_test(panel.model, whole, base, condition)

    def beside(marker: Marker, shared: Flags) -> BesideMarker:
        own, apparent = (each.auc for each in sample_of(study, shared, marker, panel.marker).tallies)
        p = against(predictors[marker.name]).p if marker.name in predictors and len(predictors) > 1 else nan
        return BesideMarker(marker, int(np.count_nonzero(shared)), own, apparent - validation.auc.optimism, p)

    added, cautions = None, list(validation.cautions)
    in_use = [predictor for name, predictor in predictors.items() if name in study.base]
    if 0 < len(in_use) < len(predictors):
        base = _model(study, rows, "Base model", in_use)
        others = [name for name in predictors if name not in study.base]
        added = Added(base, others, panel.auc.estimate - base.auc.estimate, against(*in_use).p)
    elif in_use:
        cautions.append(
            "The base model holds all of the panel's predictors, so there is nothing to add to it."
        )
    sharing = ((marker, with_scores(rows, marker)) for marker in markers if not marker.is_yes_no)
    return PanelFindings(
        **vars(panel),
        calibration=calibration(panel.scores(rows).log_odds, condition, CONFIDENCE, study.conventional),
        beside=[beside(marker, shared) for marker, shared in sharing if has_both_groups(study, shared)],
        added=added,
        cautions=cautions,
    )


def _model(study: MarkerStudy, rows: Flags, name: str, predictors: Sequence[Variable]) -> Model:
    condition, logit = study.condition[rows], scipy.special.logit
    prevalence, cutoffs = study_prior(study), np.empty(0)
    if prevalence is not None:  # at another prevalence, the same risk has other log odds in this sample
        cutoffs = logit(decision_thresholds(prevalence)) + logit(condition.mean()) - logit(prevalence)
    fitted = [predictor.on(rows) for predictor in predictors]
    validation = validate_panel(fitted, condition, confidence=CONFIDENCE, cutoffs=cutoffs)
    scores = validation.panel.score(predictors)
    cases, controls = (np.sort(scores.log_odds[rows][group]) for group in (condition, ~condition))
    apparent = np.array(
        [1 - np.searchsorted(cases, cutoffs) / len(cases), np.searchsorted(controls, cutoffs) / len(controls)]
    )
    is_taken = any(name.casefold() == each.name.casefold() for each in study.markers)
    marker = Marker("", f"Fitted {name.lower()}" if is_taken else name, scores.probabilities, 1)
    rates = np.clip(apparent - validation.optimism_at_cutoffs, 0, 1)
    counted, cutoff = tally(marker.scores[rows], condition), None
    test = likelihood_ratio_test(validation.panel, fitted, [], condition)
    if test.p < SIGNIFICANT:
        cutoff = chosen_cutoff(Observed(counted, conventional=study.conventional), YOUDEN, study)
        corrected = np.clip(cutoff.rates - validation.youden_optimism, 0, 1)
        cutoff = replace(cutoff, corrected=tuple(corrected.tolist()))
    return Model(predictors, validation, marker, counted, rates, test, cutoff)


def _as_entered(variable: Variable, study: MarkerStudy) -> Variable:
    if variable.name not in study.logged:
        return variable
    return replace(variable, name=f"ln({variable.name})", values=np.log(variable.values))
