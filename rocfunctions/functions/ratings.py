"""Rating tables without a model: tallying rows, the observed points and the Mann–Whitney AUC."""

from typing import Annotated

import numpy as np

from rocfunctions.functions.binormal import TOPIC
from rocfunctions.functions.registry.catalogue import Example, declare
from rocfunctions.functions.registry.examples import CT_RATINGS, MRSA_RATINGS, STATUS, TEST_A
from rocfunctions.functions.registry.results import Summary, Table
from rocfunctions.inputs.arguments import Confidence, Data, Direction, Positive, Status
from rocfunctions.inputs.counts import Negatives, Positives, read_ratings
from rocfunctions.inputs.datasets import read_sample
from rocfunctions.stats.rating_table import is_continuous, run_starts
from rocfunctions.wording import ratings as wording
from rocfunctions.wording.aucs import HANLEY_MCNEIL, HANLEY_VARIANCE, PEPE
from rocfunctions.wording.cautions import unreliable_interval
from rocfunctions.wording.sources import cite

RatingRows = Annotated[
    Data, "Each person's rating or score: one column or row. A header and blanks are fine."
]


@declare(
    TOPIC,
    Example(MRSA_RATINGS, 0.928, "Pak et al., Table 2 (MRSA): 92.8%", 5e-4, at=(2, 2)),
    returns="The AUC with its SE and confidence interval, and the numbers of people and categories.",
    sources=[HANLEY_MCNEIL, PEPE],
)
def rating_auc(negatives: Negatives, positives: Positives, confidence: Confidence = 0.95) -> Summary:
    """The Mann–Whitney AUC from two ranges of rating counts, with Hanley and McNeil's SE.

    It assumes no model, so it exists for every table. With few categories it tends to lie a little below
    the AUC of a fitted curve. The confidence interval is logit-transformed, and the last row repeats it.
    """
    ratings = read_ratings(negatives, positives)
    auc, (controls, cases) = ratings.table.auc_estimate(confidence), ratings.table.totals.tolist()
    measures = {
        "Area": auc,
        "With the condition": int(cases),
        "Without the condition": int(controls),
        "Categories": ratings.table.categories,
        "Area, logit limits": auc,
    }
    method = wording.empirical_method(auc, HANLEY_VARIANCE, confidence=confidence)
    caution = unreliable_interval(auc, cases, controls)
    notes = ratings.notes(method, caution, sentence=lambda: wording.empirical_auc(auc, confidence))
    return Summary.of(measures, notes)


@declare(
    TOPIC,
    Example((TEST_A, STATUS), 4.0, "Counting: the four lowest scores form a run of negatives", at=(2, 3)),
    returns="A row for each category: its lowest and highest rating, and the two counts.",
    sources=[wording.METZ_HERMAN_SHEN],
)
def rating_counts(
    ratings: RatingRows, status: Status, positive: Positive = None, direction: Direction = "higher"
) -> Table:
    """Tallies a row for each person into the two columns of counts that the rating functions take.

    A scale of up to 20 points keeps a category for each rating. Continuous scores (more than 20 distinct
    values, or no two alike) are grouped into truth-state runs, as LABROC does, which loses nothing.
    """
    data = read_sample({"ratings": ratings}, status, positive, direction)
    tally = data.tally
    if is_continuous(tally.negatives, tally.positives):
        starts = run_starts(tally.negatives, tally.positives)
        method = (
            f"The {tally.n_levels:,} distinct scores are taken as continuous and grouped into "
            f"{len(starts):,} truth-state runs {cite(wording.METZ_HERMAN_SHEN)}."
        )
    else:
        starts = np.arange(tally.n_levels)
        method = f"Each of the {len(starts)} distinct ratings is a category."
    columns = {
        "From": tally.scores[starts],
        "To": tally.scores[np.r_[starts[1:], 0] - 1],
        "Negatives": np.add.reduceat(tally.negatives, starts),
        "Positives": np.add.reduceat(tally.positives, starts),
    }
    return Table(columns, data.notes(method))


@declare(
    TOPIC,
    Example(CT_RATINGS, 48 / 51, "Counting: 48 of 51 abnormal CT images are above category 1", at=(3, 5)),
    returns="A row for each category: its counts, false-alarm rate and sensitivity.",
    sources=[HANLEY_MCNEIL],
)
def rating_points(negatives: Negatives, positives: Positives) -> Table:
    """The observed ROC points of a rating table: each category's counts, false-alarm rate and sensitivity.

    Each row calls its category, and all later ones, positive. It needs no fit, so degenerate data have it.
    """
    ratings = read_ratings(negatives, positives)
    table = ratings.table
    header = ("Category", "Negatives", "Positives", "False-alarm rate", "Sensitivity")
    columns = dict(zip(header, [table.positions, *table.counts, *table.operating_points()], strict=True))
    method = "The share of each group that is rated in each category or a later one."
    return Table(columns, ratings.notes(method))
