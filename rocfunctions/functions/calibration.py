"""Whether predicted probabilities come true."""

from typing import Annotated, Any

import numpy as np
import scipy

from rocfunctions.functions.panels import TOPIC
from rocfunctions.functions.registry.catalogue import Example, declare
from rocfunctions.functions.registry.examples import STATUS, column
from rocfunctions.functions.registry.results import SUMMARY_HEADER, Summary
from rocfunctions.inputs.arguments import Confidence, Data, Positive, Status
from rocfunctions.inputs.datasets import read_sample
from rocfunctions.inputs.kinds import PROBABILITY
from rocfunctions.stats.calibration import calibration
from rocfunctions.wording import panels
from rocfunctions.wording.cutoffs import WILSON, interval_methods

_PREDICTED = column(0.9, 0.7, 0.8, 0.4, 0.6, 0.95, 0.1, 0.5, 0.2, 0.3, 0.65, 0.05)


@declare(
    TOPIC,
    Example((_PREDICTED, STATUS), 1.85849581, "R: glm on the logits", at=(2, 2)),
    returns="The three measures, the mean predicted and observed risks, the counts, and a row for each "
    "risk group.",
    sources=(panels.COX, panels.BRIER, WILSON),
)
def roc_calibration(
    probabilities: Annotated[Data, "Each person's predicted probability of the condition, from 0 to 1."],
    status: Status,
    positive: Positive = None,
    confidence: Confidence = 0.95,
) -> Summary:
    """Whether predicted probabilities come true: calibration slope, calibration in the large, Brier score.

    A slope below 1 means that the predictions are too extreme, and a calibration in the large below 0 means
    that they are too high. Use people to whom the model was not fitted, since in the others these are always
    1 and 0. The last rows are the points of a calibration plot: the observed risk against the predicted.
    """
    data = read_sample({"probabilities": probabilities}, status, positive)
    predicted = PROBABILITY.snapped(data.markers[0]).copy()
    for at in np.flatnonzero(~PROBABILITY.accepts(predicted)).tolist():
        row = np.flatnonzero(data.kept)[at] + data.rows.first_row
        predicted[at] = PROBABILITY.read(float(predicted[at]), f"Row {row} of probabilities")
    calibrated = calibration(scipy.special.logit(predicted), data.condition, confidence)
    measures: dict[str, Any] = {
        "Calibration slope": calibrated.slope,
        "Calibration in the large": calibrated.in_the_large,
        "Brier score": calibrated.brier,
        "Mean predicted": calibrated.mean_predicted,
        "Share with the condition": calibrated.observed,
        **data.counts,
    }
    rows: list[tuple[Any, ...]] = [*measures.items()]
    for number, group in enumerate(calibrated.groups, 1):
        rows.append((f"Risk group {number}", group.observed, group.predicted, group.people))
    cautions = list(calibrated.cautions)
    if data.tally.auc < 0.5:
        cautions.append("Those with the condition have the lower probabilities. Check the positive label.")
    if abs(calibrated.slope.estimate - 1) + abs(calibrated.in_the_large.estimate) < 1e-6:
        cautions.append(
            "Any logistic model has a slope of 1 and a calibration in the large of 0 in the people it was "
            "fitted to. Use other people, or LOGISTIC_VALIDATE."
        )
    notes = data.notes(
        f"{panels.CALIBRATION_METHOD} {interval_methods(ratios=False)}",
        *cautions,
        undefined=" ".join(calibrated.cautions),
        directed=False,
        sentence=lambda: panels.calibrated(calibrated, confidence),
    )
    return Summary.from_rows((*SUMMARY_HEADER, "Mean predicted", "People"), rows, notes)
