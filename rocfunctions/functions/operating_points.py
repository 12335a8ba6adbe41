"""Reading the curve at given rates."""

from typing import Annotated

from rocfunctions.functions.auc import TOPIC
from rocfunctions.functions.registry.catalogue import Example, declare
from rocfunctions.functions.registry.examples import STATUS, TEST_A, column
from rocfunctions.functions.registry.results import Table
from rocfunctions.inputs.arguments import (
    Confidence,
    Data,
    Direction,
    Positive,
    Replicates,
    Scores,
    Seed,
    Status,
)
from rocfunctions.inputs.datasets import read_sample
from rocfunctions.inputs.kinds import PROBABILITY, Choice
from rocfunctions.inputs.number_columns import read_list
from rocfunctions.stats.bootstrap import REPLICATES, SEED
from rocfunctions.stats.operating_points import FEWEST_BEYOND, sensitivity_at, specificity_at
from rocfunctions.wording.cutoffs import ROBIN, operating_points
from rocfunctions.wording.sources import cite

_MAX_RATES = 10_001


@declare(
    TOPIC,
    Example((TEST_A, STATUS, column(0.8, 0.9)), 5 / 6, "R, pROC: coords", at=(2, 2)),
    returns="A row for each given rate: the other rate there, and its confidence interval.",
    sources=(ROBIN,),
)
def roc_at(
    scores: Scores,
    status: Status,
    rates: Annotated[Data, "The specificities (or sensitivities) to read the curve at: one, or a range."],
    focus: Annotated[
        str,
        Choice(("specificity", "sensitivity")),
        'What the rates are: "specificity" (default) or "sensitivity".',
    ] = "specificity",
    positive: Positive = None,
    direction: Direction = "higher",
    confidence: Confidence = 0.95,
    replicates: Replicates = REPLICATES,
    seed: Seed = SEED,
) -> Table:
    """Sensitivity at each given specificity, or the reverse. Many rates give a curve its confidence band.

    The bootstrap intervals allow for the cutoff being estimated too, so they are wider than ACCURACY_AT's.
    Between two cutoffs the curve is a straight line; CUTOFF_BEST gives a cutoff that meets a rate.
    """
    data = read_sample({"scores": scores}, status, positive, direction)
    figures = read_list("rates", rates, PROBABILITY, _MAX_RATES)
    given = figures.columns[0][figures.complete]
    other, group, size = "sensitivity", "controls", data.n_negative
    if focus == "sensitivity":
        other, group, size = "specificity", "cases", data.n_positive
    read_curve = sensitivity_at if focus == "specificity" else specificity_at
    points = read_curve(data.tally, given, confidence, replicates, seed)
    beyond = given[(1 - given) * size < FEWEST_BEYOND - 1e-8]
    flat = given[(points.lower == points.upper) & (given > 0)]
    notes = data.notes(
        f"The {other} on the straight-line curve at each {focus}, with the percentile interval of "
        f"{replicates:,} stratified bootstrap resamples and seed {seed} {cite(ROBIN)}. Each interval "
        "holds for one rate.",
        f"At a {focus} of {beyond.min():.3g} or more, fewer than {FEWEST_BEYOND} {group} lie beyond the "
        "cutoff, so the interval may be too narrow."
        if len(beyond)
        else "",
        f"At a {focus} of {flat.max():.3g}, nearly every resample has the same {other}, so the interval "
        "understates the uncertainty."
        if len(flat)
        else "",
        sentence=lambda: operating_points(focus, other, points, confidence),
    )
    columns = {focus.title(): given, other.title(): points.estimates}
    return Table(columns | {"Lower": points.lower, "Upper": points.upper}, notes)
