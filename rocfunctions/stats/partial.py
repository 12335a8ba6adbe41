"""The area under part of the empirical curve, whose points are joined by straight lines."""

from dataclasses import dataclass
from math import nan, sqrt

import numpy as np

from rocfunctions.stats.auc import variance_of_mean
from rocfunctions.stats.estimates import ROUNDING_ERROR, Estimate, Integers, logit_interval, welch_df
from rocfunctions.stats.tally import at_or_above


@dataclass(frozen=True)
class PartialAuc:
    raw: Estimate
    standardised: Estimate
    chance: float
    perfect: float


def partial_auc(
    positives: Integers, negatives: Integers, low: float, high: float, confidence: float
) -> PartialAuc:
    """The area between specificities `low` and `high`, raw and on McClish's (1989) scale.

    Its confidence interval is that of the curve's mean height, on the logit scale. For a range of
    sensitivity, swap the groups and reverse the levels.
    """
    width, chance = high - low, (high - low) * (1 - (low + high) / 2)
    height, parts = _mean_sensitivity(positives[::-1], negatives[::-1], 1 - high, 1 - low)
    se, limits = sqrt(sum(parts)), (nan, nan)
    if se > ROUNDING_ERROR and 0 < height < 1:
        df = welch_df(parts, (int(positives.sum()), int(negatives.sum())))
        limits = logit_interval(height, se, confidence, df)
    gain, raw = 2 * (width - chance), [width * value for value in (height, *limits)]
    standardised = [0.5 + (value - chance) / gain for value in raw]
    return PartialAuc(
        Estimate(raw[0], width * se, *raw[1:]),
        Estimate(standardised[0], width * se / gain, *standardised[1:]),
        chance,
        width,
    )


def _mean_sensitivity(
    positives: Integers, negatives: Integers, start: float, stop: float
) -> tuple[float, tuple[float, float]]:
    """The mean height of the curve between two false-alarm rates, and each group's part of its variance.

    Levels run from the most suggestive. The variance is the infinitesimal jackknife's, which over the
    whole curve is DeLong's.
    """
    m, n = positives.sum(), negatives.sum()
    start, stop = round(start * n, 9), round(stop * n, 9)  # from here on, in false alarms
    after = np.cumsum(negatives)
    before = after - negatives
    entered, left = np.clip(before, start, stop), np.clip(after, start, stop)
    tied = np.maximum(negatives, 1)

    # A case's credit is the length of the range that lies to its right, averaged over its ties.
    early = np.minimum(after, start) - np.minimum(before, start)
    averaged = (early * (stop - start) + (left - entered) * (stop - (entered + left) / 2)) / tied
    credit = np.where(negatives > 0, averaged, stop - entered)

    # One more control at a level pushes that level's right edge, and both edges of later ones, rightwards.
    slope = -(np.sign(before - start) + np.sign(stop - before)) / 2
    by_right_edge = np.where(negatives > 0, (stop - left - credit) / tied, slope)
    by_left_edge = np.where(negatives > 0, (credit - stop + entered) / tied, 0)
    pushed = at_or_above(positives * (by_right_edge + by_left_edge)) - positives * by_left_edge

    length = stop - start
    parts = variance_of_mean(credit / length, positives), variance_of_mean(pushed * n / m / length, negatives)
    return float((positives * credit).sum() / m / length), parts
