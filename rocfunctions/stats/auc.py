"""The AUC of one marker: its variances, its confidence interval and its test against chance.

Each function takes the counts of the two groups per level, from least to most suggestive.
"""

from dataclasses import replace
from math import inf, log, nan, sqrt
from typing import TYPE_CHECKING

import numpy as np

from rocfunctions.stats.estimates import (
    ROUNDING_ERROR,
    Estimate,
    Flags,
    Floats,
    Integers,
    Reals,
    Tested,
    boundary,
    logit_interval,
    normal_quantile,
    two_sided_p,
    wald,
    welch_df,
)

if TYPE_CHECKING:
    from rocfunctions.stats.tally import Tally


def twice_outranked(counts: Reals) -> Reals:
    """Per level, twice the members of a group that lie below it; a tie counts half, so this is whole."""
    doubled = np.cumsum(counts)
    doubled *= 2
    doubled -= counts
    return doubled


def twice_outranked_in_order(counts: Reals, up_to: Reals, tied: Flags) -> Reals:
    """The same at each place of sorted rows, where `tied` says which places have the next one's score.

    `up_to` is the running sum of the `counts`, and is overwritten.
    """
    below = up_to - counts
    below[:, 1:][tied] = 0
    up_to[:, :-1][tied] = up_to[:, -1].max()
    return np.maximum.accumulate(below, axis=1) + np.minimum.accumulate(up_to[:, ::-1], axis=1)[:, ::-1]


def auc(positives: Integers, negatives: Integers) -> float:
    """The chance that a case outranks a control, ties counting one half."""
    up_to = np.cumsum(negatives)
    twice_pairs = 2 * int(positives.sum()) * int(up_to[-1])
    weights = positives if twice_pairs < 2**63 else positives.astype(np.float64)  # integers would overflow
    return float(2 * weights.dot(up_to) - weights.dot(negatives)) / twice_pairs


def placement_values(positives: Reals, negatives: Reals) -> tuple[Floats, Floats]:
    """Per level, the share of controls that a case outranks, and of cases that outrank a control."""
    of_cases = twice_outranked(negatives) / (2 * negatives.sum())
    return of_cases, 1 - twice_outranked(positives) / (2 * positives.sum())


def variance_of_mean(values: Reals, counts: Integers) -> float:
    """Sample variance over n, for values that each occur `counts` times. NaN for one observation."""
    n, weights = float(counts.sum()), counts.astype(np.float64)
    deviations = np.subtract(values, values[counts.argmax()], dtype=np.float64)  # equal values give exactly 0
    deviations -= np.einsum("i,i", weights, deviations) / n
    return float(np.einsum("i,i,i", weights, deviations, deviations) / (n - 1) / n) if n > 1 else nan


def delong_parts(positives: Integers, negatives: Integers) -> tuple[float, float]:
    """What the cases and the controls each add to DeLong's variance of the AUC."""
    return (
        variance_of_mean(twice_outranked(negatives), positives) / (2 * int(negatives.sum())) ** 2,
        variance_of_mean(twice_outranked(positives), negatives) / (2 * int(positives.sum())) ** 2,
    )


def hanley_variance(positives: Integers, negatives: Integers) -> float:
    """Hanley and McNeil (1982), with Q1 and Q2 estimated from the data and ties counting a third."""
    m, n = float(positives.sum()), float(negatives.sum())
    estimate = auc(positives, negatives)
    # Q − A² for each group is a mean square: the spread of placements plus that within tied blocks.
    q1 = negatives @ ((1 - twice_outranked(positives) / (2 * m) - estimate) ** 2 + (positives / m) ** 2 / 12)
    q2 = positives @ ((twice_outranked(negatives) / (2 * n) - estimate) ** 2 + (negatives / n) ** 2 / 12)
    return float(estimate * (1 - estimate) + (m - 1) * (q1 / n) + (n - 1) * (q2 / m)) / (m * n)


def exponential_variance(auc: Reals, n_positive: Reals, n_negative: Reals) -> Reals:
    """Hanley and McNeil (1982), with Q1 = A/(2 − A) and Q2 = 2A²/(1 + A)."""
    spread = 1 + (n_positive - 1) * (1 - auc) / (2 - auc) + (n_negative - 1) * auc / (1 + auc)
    return auc * (1 - auc) * spread / n_positive / n_negative


def score_interval(auc: float, variance: float, sizes: tuple[float, float], confidence: float) -> Estimate:
    """The true AUCs that a test would not reject, each at its own variance. `sizes` are the two groups'.

    With a `variance` of 0 this is Newcombe's (2006) method 5. Any other is carried along his model by a ratio
    or by a difference, whichever gives more: that is unpublished, and only ROC_SUMMARY's last row shows it.
    """
    auc, variance, critical = float(auc), float(variance), normal_quantile(confidence) ** 2
    here = _newcombe_variance(auc, sizes)
    observed = 0 < 1e-12 * here < variance  # anything less is rounding error

    def rejects(true: float) -> bool:
        there = _newcombe_variance(true, sizes)
        spread = max(variance * there / here, variance + there - here) if observed else there
        return (auc - true) ** 2 > critical * spread

    return Estimate(auc, sqrt(variance), boundary(rejects, auc, 0), boundary(rejects, auc, 1))


def _newcombe_variance(auc: float, sizes: tuple[float, float]) -> float:
    half = sum(sizes) / 2
    return exponential_variance(auc, half, half) * half**2 / sizes[0] / sizes[1]


def auc_interval(
    auc: float,
    se: float,
    sizes: tuple[float, float],
    confidence: float,
    df: float = inf,
    conventional: bool = False,
) -> Tested:
    """Any AUC with its own SE: its confidence interval, and the p against 0.5 of the same statistic.

    That is Student's t on the logit scale (Pepe 2003), or Wald's z if `conventional`. Without an SE above 0
    it is Newcombe's (2006), which needs only `sizes`, the numbers of cases and controls.
    """
    auc, se = float(auc), float(se)
    if not (se > ROUNDING_ERROR and 0 < auc < 1):
        p = two_sided_p((auc - 0.5) / sqrt(_newcombe_variance(0.5, sizes)))
        return Tested(auc, se, *score_interval(auc, 0, sizes, confidence).limits, float(p))
    if conventional:
        return Tested(auc, se, *wald(auc, se, confidence, 0, 1).limits, float(two_sided_p((auc - 0.5) / se)))
    p = two_sided_p(log(auc / (1 - auc)) * auc * (1 - auc) / se, df)
    return Tested(auc, se, *logit_interval(auc, se, confidence, df), float(p))


def auc_estimate(
    tally: "Tally", confidence: float, conventional: bool = False, variance: float | None = None
) -> Tested:
    """A marker's AUC with Welch's degrees of freedom (Brunner and Munzel 2000).

    The `variance` is DeLong's, unless another is given.
    """
    parts, sizes = tally.variance_parts, (tally.n_positive, tally.n_negative)
    se = sqrt(sum(parts) if variance is None else variance)
    if not sum(parts) > 0:
        return replace(auc_interval(tally.auc, 0, sizes, confidence), se=se)
    return auc_interval(tally.auc, se, sizes, confidence, welch_df(parts, sizes), conventional)


def mann_whitney_p(positives: Integers, negatives: Integers) -> float:
    """Two-sided, from the normal approximation with corrections for ties and continuity."""
    m, n = float(positives.sum()), float(negatives.sum())
    tied = (positives + negatives).astype(float)
    variance = m * n / 12 * float((tied * ((m + n) ** 2 - tied**2)).sum()) / ((m + n) * (m + n - 1))
    distance = abs(auc(positives, negatives) - 0.5) * m * n - 0.5
    return float(two_sided_p(distance / sqrt(variance))) if distance > 0 else 1.0


def average_precision(positives: Integers, negatives: Integers) -> float:
    """Precision at each cutoff, weighted by the recall that the cutoff adds."""
    detected, flagged = np.cumsum(positives[::-1]), np.cumsum((positives + negatives)[::-1])
    return float((positives[::-1] * detected / flagged).sum() / detected[-1])
