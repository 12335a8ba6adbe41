"""One marker's ROC curve and the area under it."""

from typing import Annotated

import numpy as np

from rocfunctions.errors import RocError
from rocfunctions.functions.registry.catalogue import Example, declare
from rocfunctions.functions.registry.examples import STATUS, TEST_A, column
from rocfunctions.functions.registry.results import Number, Summary, Table
from rocfunctions.inputs.arguments import (
    Confidence,
    Data,
    Direction,
    MaxRows,
    Positive,
    Replicates,
    Scores,
    Seed,
    Status,
)
from rocfunctions.inputs.datasets import read_sample
from rocfunctions.inputs.kinds import PROBABILITY, Choice
from rocfunctions.stats import auc as aucs
from rocfunctions.stats.bootstrap import REPLICATES, SEED, resampled_aucs
from rocfunctions.stats.delong import placements
from rocfunctions.stats.estimates import Estimate, Integers, wald
from rocfunctions.stats.partial import partial_auc
from rocfunctions.stats.tally import Tally
from rocfunctions.wording import aucs as wording
from rocfunctions.wording.aucs import (
    BRUNNER_MUNZEL,
    DELONG,
    HANLEY_MCNEIL,
    HANLEY_VARIANCE,
    NEWCOMBE,
    NO_SE,
    OBUCHOWSKI,
    PEPE,
)
from rocfunctions.wording.cautions import SMALL_GROUP, small_group, uneven_rows, unreliable_interval
from rocfunctions.wording.cutoffs import positive_rule
from rocfunctions.wording.numbers import percent, rate, three, with_ci
from rocfunctions.wording.sources import Source, cite

TOPIC = "The curve and its AUC"

_DEFINITION = (
    "The area under the ROC curve (AUC) is the probability that a case has a more suggestive score than a "
    "control, with a tie counted as one half."
)

_MCCLISH = Source(
    "McClish, 1989", "McClish DK. Analyzing a portion of the ROC curve. Med Decis Making 1989;9:190–195."
)
_JACKKNIFE = Source(
    "Efron, 1982",
    "Efron B. The Jackknife, the Bootstrap and Other Resampling Plans. Philadelphia: SIAM; 1982.",
)
_SAITO = Source(
    "Saito and Rehmsmeier, 2015",
    "Saito T, Rehmsmeier M. The precision-recall plot is more informative than the ROC plot when evaluating "
    "binary classifiers on imbalanced datasets. PLoS One 2015;10:e0118432.",
)
_VARIANCES = {
    "delong": wording.DELONG_VARIANCE,
    "hanley": f"{HANLEY_VARIANCE}, estimated from the data",
    "exponential": f"{HANLEY_VARIANCE} under their exponential model",
    "bootstrap": "the variance over {replicates:,} stratified bootstrap resamples with seed {seed}",
}


@declare(
    TOPIC,
    Example((TEST_A, STATUS), 33 / 36, "Arithmetic: 33 of the 36 pairs are in the right order"),
    returns="The AUC, a number from 0 to 1.",
    sources=[HANLEY_MCNEIL],
)
def roc_auc(
    scores: Scores, status: Status, positive: Positive = None, direction: Direction = "higher"
) -> Number:
    """The area under the ROC curve (AUC): 0.5 is chance and 1 is perfect.

    This is the Mann–Whitney estimate. An AUC below 0.5 is reported as it is, and never reversed.
    """
    data = read_sample({"scores": scores}, status, positive, direction)
    auc = data.tally.auc

    def sentence() -> str:
        ranked = f"It ranked a case above a control in {percent(auc)} of such pairs."
        return f"{wording.auc(data.subject(), Estimate(auc))} {ranked}"

    return Number(auc, data.notes(_DEFINITION, sentence=sentence))


def thinned_levels(tally: Tally, most: int | None) -> tuple[Integers, str]:
    """At most `most` levels, evenly spaced along the curve, and a caution if any were passed over."""
    count = tally.n_levels
    if most is None or count <= most:
        return np.arange(count), ""
    levels = tally.evenly_spaced_levels(most)
    return levels, f"The table shows {len(levels):,} of the {count:,} cutoffs, evenly spaced along the curve."


@declare(
    TOPIC,
    Example((TEST_A, STATUS), 0.0805076486, "R, pROC: the square root of var", at=(2, 3)),
    returns="A table: the AUC with its SE and confidence interval, its p value against 0.5, the numbers of "
    "people, and the AUC again with other kinds of interval.",
    sources=[DELONG, PEPE, BRUNNER_MUNZEL, NEWCOMBE, HANLEY_MCNEIL],
)
def roc_summary(
    scores: Scores,
    status: Status,
    positive: Positive = None,
    direction: Direction = "higher",
    method: Annotated[
        str, Choice(tuple(_VARIANCES)), 'The SE: "delong" (default), "hanley", "exponential" or "bootstrap".'
    ] = "delong",
    confidence: Confidence = 0.95,
    replicates: Replicates = REPLICATES,
    seed: Seed = SEED,
) -> Summary:
    """The AUC with its SE and confidence interval, its p value against chance, and the numbers of people.

    Report the first row. Its interval is calculated on the logit scale, and the p value comes from the same
    statistic. The second row has the Wald interval that SPSS and pROC print. The last row has an unpublished
    score interval, for comparison only.
    """
    data = read_sample({"scores": scores}, status, positive, direction)
    counts, sizes = (data.tally.positives, data.tally.negatives), (data.n_positive, data.n_negative)
    variance = {
        "delong": lambda: sum(data.tally.variance_parts),
        "hanley": lambda: aucs.hanley_variance(*counts),
        "exponential": lambda: aucs.exponential_variance(data.tally.auc, *sizes),
        "bootstrap": lambda: resampled_aucs(data, replicates, seed).var(ddof=1) if min(sizes) > 1 else np.nan,
    }[method]()
    auc = aucs.auc_estimate(data.tally, confidence, variance=variance)
    source = _VARIANCES[method].format(replicates=replicates, seed=seed)
    notes = data.notes(
        f"{_DEFINITION} The first row has {wording.interval_method([auc], source, confidence=confidence)}.",
        unreliable_interval(auc, *sizes),
        undefined=NO_SE,
        sentence=lambda: wording.auc(data.subject(), auc, confidence),
    )
    measures = {
        "Area": auc,
        "Area, Wald limits": wald_interval(auc, confidence),
        "p against 0.5": auc.p,
        **data.counts,
        "Area, logit limits": auc,
        "Area, score limits": aucs.score_interval(auc.estimate, variance, sizes, confidence),
    }
    return Summary.of(measures, notes)


def wald_interval(auc: Estimate, confidence: float) -> Estimate:
    return wald(auc.estimate, auc.se or 0.0, confidence, 0, 1)


@declare(
    TOPIC,
    Example((TEST_A, STATUS), 4 / 6, "Arithmetic: 4 of 6 score 7 or more", at=(6, 3)),
    returns="A table with a row for each cutoff: its false-alarm rate (1 − specificity) and sensitivity.",
    sources=[HANLEY_MCNEIL],
)
def roc_curve(
    scores: Scores,
    status: Status,
    positive: Positive = None,
    direction: Direction = "higher",
    max_rows: MaxRows = None,
) -> Table:
    """The points of the ROC curve, from (0, 0) to (1, 1), with the cutoff that gives each.

    The first cutoff, ∞, lies beyond every score, so that nobody tests positive.
    """
    data = read_sample({"scores": scores}, status, positive, direction)
    tally = data.tally
    levels, thinned = thinned_levels(tally, max_rows and max_rows - 1)
    levels = levels[::-1]
    columns = {
        "Cut": np.append(tally.sign * np.inf, tally.scores[levels]),
        "False-alarm rate": np.append(0, tally.false_positives[levels] / tally.n_negative),
        "Sensitivity": np.append(0, tally.sensitivity[levels]),
    }
    return Table(
        columns,
        data.notes(f"The empirical ROC curve. {positive_rule(tally.sign)}", thinned),
    )


@declare(
    TOPIC,
    Example((TEST_A, STATUS, 0.5, 1.0), 5 / 12, "Arithmetic: (4 + 5 + 6) / 36", at=(2, 2)),
    returns="A table: the raw and the standardised partial AUC, each with its SE and confidence interval; "
    "the values for a useless and a perfect test; and the numbers of people.",
    sources=[_MCCLISH, _JACKKNIFE, PEPE],
)
def roc_partial(
    scores: Scores,
    status: Status,
    low: Annotated[float, PROBABILITY, "The lower end of the range, such as 0.8."],
    high: Annotated[float, PROBABILITY, "The upper end of the range, such as 1."],
    focus: Annotated[
        str,
        Choice(("specificity", "sensitivity")),
        'What the range is of: "specificity" (default) or "sensitivity".',
    ] = "specificity",
    positive: Positive = None,
    direction: Direction = "higher",
    confidence: Confidence = 0.95,
) -> Summary:
    """The area under one part of the ROC curve, raw and standardised, with confidence intervals.

    On McClish's standardised scale, 0.5 is chance and 1 is perfect, as for the whole AUC.
    """
    if high - low < 1e-6:
        raise RocError(f"low is {low:g} and high is {high:g}. Give a range, with the lower end first.")
    data = read_sample({"scores": scores}, status, positive, direction)
    counts = data.tally.positives, data.tally.negatives
    if focus == "sensitivity":
        counts = counts[1][::-1], counts[0][::-1]
    part = partial_auc(*counts, low, high, confidence)
    in_range, span = (high - low) * counts[1].sum(), f"{focus} from {rate(low)} to {rate(high)}"
    notes = data.notes(
        f"The partial AUC for {span}, also standardised {cite(_MCCLISH)}. Its SE is the infinitesimal "
        f"jackknife's {cite(_JACKKNIFE)}, and its confidence interval is logit-transformed {cite(PEPE)}.",
        "In this range the curve is below chance, where the standardised AUC has no fixed lower bound."
        if part.raw.estimate < part.chance - 1e-12
        else "",
        f"The range spans only {in_range:.3g} people, so the estimate is unstable and its confidence "
        "interval may be too narrow."
        if in_range < SMALL_GROUP - 1e-9
        else "",
        undefined=NO_SE,
        sentence=lambda: (
            f"For {span}, the partial AUC was {with_ci(part.raw, three, confidence)}, or "
            f"{with_ci(part.standardised, named=False)} on a scale where 0.5 is chance and 1 is perfect."
        ),
    )
    measures = {
        "Partial area": part.raw,
        "Standardised area": part.standardised,
        "Partial area by chance": part.chance,
        "Partial area if perfect": part.perfect,
        **data.counts,
        "Partial area, logit limits": part.raw,
        "Standardised area, logit limits": part.standardised,
    }
    return Summary.of(measures, notes)


@declare(
    TOPIC,
    Example((TEST_A, STATUS), (4 + 5 / 6 + 6 / 8) / 6, "Arithmetic: (4 + 5/6 + 6/8) / 6"),
    returns="The average precision, a number from 0 to 1.",
    sources=[_SAITO],
)
def average_precision(
    scores: Scores, status: Status, positive: Positive = None, direction: Direction = "higher"
) -> Number:
    """The step-wise area under the precision–recall curve. Chance is the sample's prevalence, not 0.5."""
    data = read_sample({"scores": scores}, status, positive, direction)
    precision = aucs.average_precision(data.tally.positives, data.tally.negatives)
    notes = data.notes(
        "Average precision is the mean of the positive predictive values at the cutoffs, weighted by the "
        "sensitivity that each cutoff adds. It holds only at the sample's prevalence.",
        sentence=lambda: (
            f"{data.subject()} had an average precision of {three(precision)} at this sample's prevalence."
        ),
    )
    return Number(precision, notes)


@declare(
    TOPIC,
    Example(
        (TEST_A, STATUS, column(*range(1, 13))),
        0.0805076486,
        "R, pROC: one row a patient is DeLong",
        at=(2, 3),
    ),
    returns="A table: the AUC with its SE and confidence interval, and the numbers of patients and rows.",
    sources=[OBUCHOWSKI, PEPE],
)
def roc_clustered(
    scores: Scores,
    status: Status,
    clusters: Annotated[Data, "Which patient each row belongs to: a number or a code."],
    positive: Positive = None,
    direction: Direction = "higher",
    confidence: Confidence = 0.95,
) -> Summary:
    """The AUC with an SE that allows for several rows per patient, such as two eyes or many lesions."""
    data = read_sample({"scores": scores}, status, positive, direction, ("clusters", clusters))
    assert data.categories is not None
    placed = placements(data, data.categories)
    auc = placed.auc(0, confidence)
    method = wording.interval_method([auc], wording.CLUSTERED_VARIANCE, confidence=confidence)
    notes = data.notes(
        f"{_DEFINITION} The first row has {method}.",
        small_group(*placed.sizes),
        uneven_rows(data.categories, data.condition),
        unreliable_interval(auc, *placed.sizes),
        undefined=NO_SE,
        sentence=lambda: wording.auc(data.subject(), auc, confidence),
    )
    measures = {
        "Area": auc,
        "Area, Wald limits": wald_interval(auc, confidence),
        "Clusters": placed.patients,
        "Clusters with the condition": placed.sizes[0],
        "Clusters without the condition": placed.sizes[1],
        **data.counts,
        "Area, logit limits": auc,
    }
    return Summary.of(measures, notes)
