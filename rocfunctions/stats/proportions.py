"""Confidence intervals for a proportion, and for sums, ratios and odds ratios of two.

The defaults are score intervals, and no count is ever corrected.
"""

from collections.abc import Callable
from math import exp, hypot, inf, log, nan, sqrt

import scipy

from rocfunctions.stats.estimates import Estimate, boundary, log_interval, normal_quantile

Binomial = tuple[float, float]  # how many, out of how many


def proportion(count: float, total: float, confidence: float, conventional: bool = False) -> Estimate:
    """With Wilson's (1927) interval, or if `conventional` with Clopper and Pearson's (1934)."""
    if not total:
        return Estimate(nan, nan, nan, nan)
    if conventional:
        tail = (1 - confidence) / 2
        lower = float(scipy.special.betaincinv(count, total - count + 1, tail))
        upper = float(scipy.special.betaincinv(count + 1, total - count, 1 - tail))
    else:
        z = normal_quantile(confidence)
        centre, margin = count + z**2 / 2, z * sqrt(max(count * (1 - count / total), 0) + z**2 / 4)
        lower, upper = (centre - margin) / (total + z**2), (centre + margin) / (total + z**2)
    share = count / total
    se = sqrt(share * (1 - share) / total)
    return Estimate(share, se, lower if count else 0.0, upper if count < total else 1.0)


def weighted_sum(constant: float, *parts: tuple[float, Estimate]) -> Estimate:
    """constant + independent weighted shares, by squaring and adding their intervals (Newcombe 1998)."""
    estimate, terms = constant, []
    for weight, share in parts:
        estimate += weight * share.estimate
        down, up = sorted(weight * (limit - share.estimate) for limit in share.limits)
        terms.append((weight * (share.se or 0), down, up))
    se, down, up = (hypot(*each) for each in zip(*terms, strict=True))
    return Estimate(estimate, se, estimate - down, estimate + up)


def ratio(top: Binomial, bottom: Binomial, confidence: float, conventional: bool = False) -> Estimate:
    """The ratio of two proportions, with Koopman's (1984) interval.

    The `conventional` interval is symmetric on the log scale (Simel et al. 1991), so a ratio of 0 or ∞ has
    none.
    """
    (x, m), (y, n) = top, bottom
    if conventional:
        value = x * n / (y * m) if y else inf if x else nan
        return Estimate(value, None, *log_interval(value, log_ratio_se(top, bottom), confidence))

    def chi_square(value: float) -> float:
        middle = value * (m + y) + x + n
        root = sqrt(max(middle**2 - 4 * value * (m + n) * (x + y), 0))
        p_bottom = 2 * (x + y) / (middle + root)
        p_top = value * p_bottom
        variance = p_top * (1 - p_top) / m + value**2 * p_bottom * (1 - p_bottom) / n
        return (x / m - value * y / n) ** 2 / variance if variance > 0 else 0.0

    return _score_interval(x * n, y * m, chi_square, confidence)


def log_ratio_se(top: Binomial, bottom: Binomial) -> float:
    return sqrt(sum(1 / count - 1 / total if count else nan for count, total in (top, bottom)))


def odds_ratio(top: Binomial, bottom: Binomial, confidence: float) -> Estimate:
    """The odds ratio, with Cornfield's (1956) score interval without continuity correction."""
    (x, m), (y, n) = top, bottom
    a, b, c, d = x, m - x, y, n - y

    def chi_square(value: float) -> float:
        # Moving `shift` people from each of a and d to b and c keeps the margins and gives this odds ratio.
        middle, constant = a + d + value * (b + c), a * d - value * b * c
        shift = 2 * constant / (middle + sqrt(max(middle**2 - 4 * (1 - value) * constant, 0)))
        fitted = a - shift, b + shift, c + shift, d - shift
        return shift**2 * sum(1 / max(cell, 1e-100) for cell in fitted)

    return _score_interval(a * d, b * c, chi_square, confidence)


def _score_interval(
    top: float, bottom: float, chi_square: Callable[[float], float], confidence: float
) -> Estimate:
    """The ratios, either side of the observed one, at which a score test begins to reject."""
    if not top and not bottom:
        return Estimate(nan, None, nan, nan)
    value = float(top / bottom) if bottom else inf
    critical, far = normal_quantile(confidence) ** 2, 100.0  # no table's limit lies beyond e¹⁰⁰
    centre = log(value) if 0 < value < inf else far if value else -far

    def rejects(log_ratio: float) -> bool:
        return chi_square(exp(log_ratio)) > critical

    lower, upper = (value if end == centre else exp(boundary(rejects, centre, end)) for end in (-far, far))
    return Estimate(value, None, lower, upper)
