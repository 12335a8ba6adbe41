"""The analysis of a reader study."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from rocfunctions.analysis.cutoffs import prevalences
from rocfunctions.analysis.observed import CONFIDENCE
from rocfunctions.errors import RocError
from rocfunctions.questions import OptionError
from rocfunctions.stats.kappa import QUADRATIC, UNWEIGHTED, Agreement, agreement
from rocfunctions.stats.mrmc import usual_design
from rocfunctions.stats.mrmc_measures import called_positive
from rocfunctions.stats.mrmc_study import Outcome, ReaderAnalysis
from rocfunctions.stats.rating_table import MAX_SCALE_POINTS
from rocfunctions.stats.readings import Readings, arrange_readings
from rocfunctions.study.design import ReaderStudy
from rocfunctions.wording import readers as wording
from rocfunctions.wording.numbers import each_once


@dataclass(frozen=True)
class ReaderFindings:
    """`outcomes` are the AUC, unless the readers answered yes or no, and then any accuracy at the cutoff."""

    study: ReaderStudy
    analysis: ReaderAnalysis
    cutoff: float | None
    algorithm_cutoff: float | None
    outcomes: Sequence[Outcome]
    predictive_values: Mapping[float, Sequence[Outcome]]  # by prevalence
    agreements: Mapping[str, Agreement]  # by modality: on the call at the cutoff, or else on the rating

    @property
    def readings(self) -> Readings:
        return self.analysis.readings

    @property
    def cautions(self) -> list[str]:
        cautions = wording.cautions(self.readings, self.outcomes)
        if self.cutoff is not None:
            cautions.append(wording.cutoff_caution(self.readings, self.cutoff, self.algorithm_cutoff))
        if len(self.readings.readers) == 1:
            cautions.append("There is one reader only, so the results do not apply to readers in general.")
        return each_once(cautions)


@np.errstate(all="ignore")
def analyse_readers(study: ReaderStudy) -> ReaderFindings:
    assert study.patients is not None
    (marker,) = study.markers
    readings = arrange_readings(
        marker.scores,
        study.condition,
        marker.sign,
        study.patients,
        study.readers,
        study.modalities,
        study.algorithm,
        study.row_numbers,
    )
    analysis = ReaderAnalysis(readings, usual_design(len(readings.readers)), CONFIDENCE, study.conventional)
    if len(marker.cutoffs) > 1:
        raise OptionError("A reader study takes one cutoff.", "cut")
    cutoff, algorithm_cutoff = analysis.cutoffs(next(iter(marker.cutoffs), None))
    priors = prevalences(study, float(readings.condition.mean()))
    if priors and cutoff is None:
        raise OptionError("Predictive values need a cutoff: give the rating that counts as positive.", "cut")
    if study.margin is not None and (
        readings.yes is not None or not (analysis.auc.test or readings.algorithm)
    ):
        raise OptionError(
            "A non-inferiority margin is for a difference in AUC. It needs ratings on a scale, and two "
            "modalities or an algorithm to compare.",
            "margin",
        )
    outcomes = [] if readings.yes is not None else [analysis.auc]
    predictive_values = {}
    if cutoff is not None:
        outcomes += analysis.accuracy(cutoff, algorithm_cutoff)
        predictive_values = {each: analysis.predictive_values(cutoff, each) for each in priors}
    if readings.algorithm and readings.algorithm.yes is not None and readings.yes is None:
        outcomes[0] = replace(outcomes[0], algorithm=(), standalone=())  # its yes or no has no curve
    agreements = _agreements(readings, cutoff)
    return ReaderFindings(study, analysis, cutoff, algorithm_cutoff, outcomes, predictive_values, agreements)


def _agreements(readings: Readings, cutoff: float | None) -> dict[str, Agreement]:
    if cutoff is None and len(readings.levels) > MAX_SCALE_POINTS:
        return {}
    calls, weights = readings.ratings, QUADRATIC
    if cutoff is not None:
        calls, weights = np.where(readings.rated, called_positive(readings, cutoff), np.nan), UNWEIGHTED
    agreements = {}
    for label, block in zip(readings.modalities, calls, strict=True):
        with suppress(RocError):  # no case was rated twice, or every rating is the same
            agreements[label] = agreement(block, weights, CONFIDENCE)
    return agreements
