"""Markers of a future event, when some people leave before it can be seen."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from rocfunctions.functions.registry.catalogue import Example, declare
from rocfunctions.functions.registry.examples import TEST_A, TEST_B, column
from rocfunctions.functions.registry.results import Summary, Table
from rocfunctions.inputs.arguments import Confidence, Data, Direction, Directions, Scores, ScoresA, ScoresB
from rocfunctions.inputs.follow_up import MAX_HORIZONS, FollowUpData, read_follow_up
from rocfunctions.inputs.kinds import POSITIVE_NUMBER, Label
from rocfunctions.stats.concordance import concordance
from rocfunctions.stats.estimates import Estimate
from rocfunctions.stats.follow_up import Horizon
from rocfunctions.wording import aucs
from rocfunctions.wording import follow_up as wording
from rocfunctions.wording.aucs import NO_SE, PEPE
from rocfunctions.wording.cautions import below_chance, check_direction, small_group
from rocfunctions.wording.cutoffs import positive_rule
from rocfunctions.wording.follow_up import BLANCHE, HARRELL_C, time_text
from rocfunctions.wording.numbers import MOST_NAMED, sentences, three, with_ci

TOPIC = "Follow-up"

Times = Annotated[Data, "Each person's time to the event, or to the end of their follow-up."]
Ending = Annotated[Data, "How each follow-up ended, such as 1 for the event and 0 for censored."]
Horizons = Annotated[
    Data, f"The times at which to assess the test, in the unit of follow-up: one, or up to {MAX_HORIZONS}."
]
Event = Annotated[str | float | bool | None, Label(), "The status label of the event; 1 by default."]
Censored = Annotated[
    str | float | bool | None,
    Label(),
    "The status label of censoring; 0 by default. Any other label is a competing event.",
]

_TIMES = column(2, 5, 1, 9, 3, 4, 12, 7, 10, 4.5, 8, 11)
_ENDINGS = column(1, 1, 1, 1, 0, 1, 0, 1, 0, 1, 0, 0)


@declare(
    TOPIC,
    Example((TEST_A, _TIMES, _ENDINGS, 6.0), 0.8958333333, "R, riskRegression: Score", at=(2, 2)),
    returns="A table with a row for each horizon: the AUC with its SE and confidence interval, and the "
    "numbers of cases, controls and people censored before it.",
    sources=[BLANCHE, PEPE],
)
def roc_time(
    scores: Scores,
    times: Times,
    status: Ending,
    horizons: Horizons,
    event: Event = None,
    censored: Censored = None,
    direction: Direction = "higher",
    confidence: Confidence = 0.95,
) -> Table:
    """The time-dependent AUC: how well a marker tells who will have the event by each horizon.

    People who were censored before a horizon are neither cases nor controls. They count through the weights
    of those who stayed. A competing event before the horizon makes a control.
    """
    data = read_follow_up({"scores": scores}, times, status, event, censored, direction)
    results = [(horizon, horizon.auc(data.ranked[0], confidence)) for horizon in data.horizons(horizons)]
    interval = wording.auc_interval_method([auc for _, auc in results], confidence=confidence)
    notes = data.notes(
        f"{wording.method(data.follow_up.has_competing)} Each AUC has {interval}.",
        *_cautions(data, results),
        undefined=NO_SE,
        sentence=lambda: wording.aucs_over_time(
            data.subject(), {time_text(horizon.time): auc for horizon, auc in results}, confidence
        ),
    )
    rows = [(at.time, auc, *at.sizes, at.censored) for at, auc in results]
    header = "Horizon", "AUC", "SE", "Lower", "Upper", "Cases", "Controls", "Censored"
    return Table.from_rows(header, rows, notes)


@declare(
    TOPIC,
    Example((TEST_A, TEST_B, _TIMES, _ENDINGS, 6.0), 0.0659722222, "R, riskRegression: Score", at=(2, 2)),
    returns="A table with a row for each horizon: the difference (a − b) with its SE, confidence interval "
    "and p, and both AUCs.",
    sources=[BLANCHE],
)
def roc_time_test(
    scores_a: ScoresA,
    scores_b: ScoresB,
    times: Times,
    status: Ending,
    horizons: Horizons,
    event: Event = None,
    censored: Censored = None,
    direction: Directions = "higher",
    confidence: Confidence = 0.95,
) -> Table:
    """Compare the time-dependent AUCs of two markers on the same people, at each horizon.

    Only rows with both scores are used. The p values do not allow for the number of horizons.
    """
    markers = {"scores_a": scores_a, "scores_b": scores_b}
    data = read_follow_up(markers, times, status, event, censored, direction)
    first, second = data.ranked
    results = [(horizon, *horizon.compare(first, second, confidence)) for horizon in data.horizons(horizons)]
    names = data.subject(0, "first test"), data.subject(1, "second test")
    notes = data.notes(
        f"{wording.method(data.follow_up.has_competing)} {wording.COMPARISON}.",
        *_cautions(data, *([(at, Estimate(both[marker])) for at, *both, _ in results] for marker in (0, 1))),
        undefined=NO_SE,
        sentence=lambda: sentences(
            *(
                wording.comparison(time_text(at.time), *names, d, confidence)
                for at, _, _, d in results[:MOST_NAMED]
            )
        ),
    )
    rows = [(at.time, d, d.p, a, b) for at, a, b, d in results]
    header = "Horizon", "Difference a − b", "SE", "Lower", "Upper", "p", "AUC a", "AUC b"
    return Table.from_rows(header, rows, notes)


@declare(
    TOPIC,
    Example((TEST_A, _TIMES, _ENDINGS, 6.0), 0.7916666667, "R, riskRegression: Score", at=(6, 2)),
    returns="A table with a row for each cutoff, from the strictest: its sensitivity, specificity, "
    "predictive values and false-alarm rate (1 − specificity).",
    sources=[BLANCHE],
)
def roc_time_curve(
    scores: Scores,
    times: Times,
    status: Ending,
    horizon: Annotated[
        float, POSITIVE_NUMBER, "The time at which to assess the test, in the unit of follow-up."
    ],
    event: Event = None,
    censored: Censored = None,
    direction: Direction = "higher",
) -> Table:
    """The time-dependent ROC curve: each cutoff's accuracy for the event by the horizon.

    The predictive values hold for people with this sample's risk. The first cutoff, ∞, calls nobody positive.
    """
    data = read_follow_up({"scores": scores}, times, status, event, censored, direction)
    at, marker = data.follow_up.at(horizon), data.ranked[0]
    sensitivity, specificity, ppv, npv = (rates[::-1] for rates in at.curve(marker))
    columns = {
        "Cutoff": np.append(data.signs[0] * np.inf, marker.tally.scores[::-1]),
        "Sensitivity": sensitivity,
        "Specificity": specificity,
        "PPV": ppv,
        "NPV": npv,
        "False-alarm rate": 1 - specificity,
    }
    notes = data.notes(
        f"{wording.method(data.follow_up.has_competing)} {positive_rule(data.signs[0])}",
        *_cautions(data, [(at, at.auc(marker, 0.95))]),
        undefined="A predictive value needs somebody with that result whose outcome is known.",
    )
    return Table(columns, notes)


@declare(
    TOPIC,
    Example((TEST_A, _TIMES, _ENDINGS), 0.84, "R, survival: concordance", at=(2, 2)),
    returns="A table: C with its SE and confidence interval, its p value against 0.5, and the numbers of "
    "pairs, events and rows.",
    sources=[HARRELL_C, PEPE],
)
def c_index(
    scores: Scores,
    times: Times,
    status: Ending,
    event: Event = None,
    censored: Censored = None,
    direction: Direction = "higher",
    confidence: Confidence = 0.95,
) -> Summary:
    """Harrell's C: how often, of two people, the one with the earlier event has the higher score.

    A competing event counts as censoring. C depends on the length of follow-up, so for a risk at a given time
    use ROC_TIME.
    """
    data = read_follow_up({"scores": scores}, times, status, event, censored, direction)
    result = concordance(data.follow_up, data.ranked[0], confidence)
    c = result.c
    interval = aucs.interval_method([c], "that variance", confidence=confidence, welch=False)
    notes = data.notes(
        f"{wording.c_method(data.follow_up.has_competing)} It has {interval}.",
        below_chance({"": c.estimate}, check_direction(data.signs[0]), "C"),
        small_group(result.events, len(data.follow_up.times)),
        undefined=NO_SE,
        sentence=lambda: f"{data.subject()} had a C index of {with_ci(c, three, confidence)}.",
    )
    measures = {
        "C": c,
        "p against 0.5": c.p,
        "Comparable pairs": result.pairs,
        "Events": result.events,
        "Rows used": len(data.follow_up.times),
        "Rows left out": len(data.kept) - len(data.follow_up.times),
    }
    return Summary.of(measures, notes)


def _cautions(data: FollowUpData, *markers: Sequence[tuple[Horizon, Estimate]]) -> list[str]:
    each = zip(data.names, data.signs, markers, strict=True)
    return wording.cautions([(name, sign, *result) for name, sign, results in each for result in results])
