"""The cutoffs and the panel, validated on rows that had no part in choosing them."""

from collections.abc import Sequence
from dataclasses import dataclass

from rocfunctions.analysis.comparisons import Comparisons, compare_markers
from rocfunctions.analysis.cutoffs import fixed_cutoff
from rocfunctions.analysis.observed import CONFIDENCE, observe, too_few_have, with_scores
from rocfunctions.analysis.panel import PanelFindings
from rocfunctions.analysis.single import MarkerFindings
from rocfunctions.stats.calibration import Calibration, calibration
from rocfunctions.stats.estimates import Flags
from rocfunctions.study.design import MarkerStudy
from rocfunctions.wording.cautions import about_markers
from rocfunctions.wording.numbers import each_once


@dataclass(frozen=True)
class Validation:
    """With a `calibration`, the first of the `markers` is the panel, which is compared with the others."""

    markers: Sequence[MarkerFindings]
    comparisons: Comparisons
    calibration: Calibration | None
    cautions: Sequence[str]


def validate(
    study: MarkerStudy, rows: Flags, markers: Sequence[MarkerFindings], panel: PanelFindings | None
) -> Validation:
    plans = [(each.marker, each.cutoffs) for each in markers]
    cautions: list[str] = []
    if panel:
        models = [panel, panel.added.base] if panel.added else [panel]
        plans[:0] = ((model.marker, [model.cutoff] if model.cutoff else []) for model in models)
        cautions += panel.scores(rows).cautions
    validations = []
    for marker, cutoffs in plans:
        if observed := observe(study, rows, marker):
            applied = [fixed_cutoff(observed, each.criterion, each.score, study) for each in cutoffs]
            auc = observed.auc()
            validations.append(MarkerFindings(marker, observed, auc, auc.p, cutoffs=applied))
            cautions += observed.cautions(auc)
        else:
            cautions.append(f"{marker.name} is left out. {too_few_have('it')}")
    cautions += about_markers({each.name: each.tally for each in validations})
    compared, calibrated = Comparisons(), None
    if panel and validations and validations[0].marker is panel.marker:
        compared = compare_markers(study, rows, [(panel.marker, each.marker) for each in validations[1:]])
        scored = with_scores(rows, panel.marker)
        log_odds = panel.scores(scored).log_odds
        calibrated = calibration(log_odds, study.condition[scored], CONFIDENCE, study.conventional)
        cautions += calibrated.cautions
    cautions = [f"In the validation set: {caution}" for caution in each_once(cautions)]
    return Validation(validations, compared, calibrated, cautions)
