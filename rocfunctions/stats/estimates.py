"""An estimate with its confidence interval, and the large-sample intervals and tests that methods share."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf, isnan, nan
from typing import Any, TypeAlias

import numpy as np
import scipy
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]
Reals: TypeAlias = Any  # one number or an array of them, as for a numpy ufunc

ROUNDING_ERROR = 1e-12  # an AUC's SE below this is 0


@dataclass(frozen=True)
class Estimate:
    """NaN marks a part that the data leave undefined, None one that does not apply."""

    estimate: float
    se: float | None = None
    lower: float | None = None
    upper: float | None = None

    @property
    def limits(self) -> tuple[float, float]:
        """Lower and upper, NaN where there is none."""
        return nan if self.lower is None else self.lower, nan if self.upper is None else self.upper

    @property
    def has_interval(self) -> bool:
        return not any(map(isnan, self.limits))

    def negated(self) -> "Estimate":
        """A difference taken the other way round."""
        return Estimate(-self.estimate, self.se, -self.limits[1], -self.limits[0])


@dataclass(frozen=True)
class Tested(Estimate):
    """An estimate whose confidence interval and `p` come from one statistic, so that they agree."""

    p: float = nan

    @property
    def z(self) -> float:
        """Of a difference."""
        return z_score(self.estimate, self.se or 0.0)


def normal_quantile(confidence: float) -> float:
    """The multiplier of an SE in a confidence interval: 1.96 for 0.95."""
    return float(-scipy.special.ndtri((1 - confidence) / 2))


def t_quantile(df: float, confidence: float) -> float:
    """Student's multiplier, which with infinite `df` is the normal one."""
    if df == inf:
        return normal_quantile(confidence)
    return float(-scipy.special.stdtrit(df, (1 - confidence) / 2))


def two_sided_p(z: Reals, df: float = inf) -> Reals:
    """From the normal distribution, or from Student's where `df` is finite."""
    return 2 * (scipy.special.ndtr(-abs(z)) if df == inf else scipy.special.stdtr(df, -abs(z)))


def chi_square_p(chi_square: float, df: float) -> float:
    """NaN without degrees of freedom."""
    return float(scipy.special.chdtrc(df, chi_square)) if df else nan


def wald(
    estimate: float, se: float, confidence: float, low: float = -inf, high: float = inf, df: float = inf
) -> Estimate:
    """Estimate ± t·SE, kept between `low` and `high`. An SE of 0 gives no interval, not false certainty."""
    margin = t_quantile(df, confidence) * se if se > 0 else nan
    lower, upper = np.clip([estimate - margin, estimate + margin], low, high).tolist()
    return Estimate(estimate, se, lower, upper)


def wald_test(difference: float, se: float, confidence: float, df: float = inf) -> Tested:
    """A difference of two AUCs or shares, tested against 0. With an SE of 0, only 0 itself has a p."""
    lower, upper = wald(difference, se, confidence, -1, 1, df).limits
    return Tested(difference, se, lower, upper, float(two_sided_p(z_score(difference, se), df)))


def z_score(difference: float, se: float) -> float:
    """0 for markers that rank alike; NaN for a difference that the data give no variance."""
    if se > 0:
        return difference / se
    return nan if difference else 0.0


def welch_df(variances: tuple[Reals, Reals], sizes: tuple[Reals, Reals]) -> Reals:
    """Satterthwaite's degrees of freedom for the sum of two groups' variances."""
    first, second = np.divide(variances, sum(variances))
    return 1 / (first**2 / (sizes[0] - 1) + second**2 / (sizes[1] - 1))


def back_transformed(
    back: Callable[[Reals], Reals], value: float, se: float, confidence: float, df: float = inf
) -> tuple[float, float, float]:
    """`value` and the ends of its interval, ± t·SE, each taken `back` from their scale."""
    margin = t_quantile(df, confidence) * se
    return float(back(value)), float(back(value - margin)), float(back(value + margin))


def logit_interval(share: float, se: float, confidence: float, df: float = inf) -> tuple[float, float]:
    """The ends of an interval that is symmetric on the logit scale, from the SE of the share itself."""
    centre, margin = scipy.special.logit(share), t_quantile(df, confidence) * se if se > 0 else nan
    margin /= np.float64(share * (1 - share))
    return float(scipy.special.expit(centre - margin)), float(scipy.special.expit(centre + margin))


def log_interval(value: float, log_se: float, confidence: float) -> tuple[float, float]:
    """The ends of an interval that is symmetric on the log scale, from the SE of the logarithm."""
    factor = float(np.exp(normal_quantile(confidence) * log_se)) if log_se > 0 else nan
    return value / factor, value * factor


def delta_method_se(function: Callable[..., Reals], estimates: Floats, ses: Reals) -> Reals:
    """The SE of an arithmetical function of independent estimates, or of each value that it returns."""
    step = 1e-30  # a complex step gives the derivative to full precision
    gradient = function(*(estimates[:, None] + 1j * step * np.eye(len(estimates)))).imag / step
    return np.linalg.norm(gradient * ses, axis=-1)


def boundary(rejects: Callable[[float], bool], accepted: float, rejected: float) -> float:
    """The point between two values at which a test begins to reject.

    Bisection, because importing scipy.optimize would add a third of a second to a first formula.
    """
    for _ in range(60):
        middle = (accepted + rejected) / 2
        accepted, rejected = (accepted, middle) if rejects(middle) else (middle, rejected)
    return accepted
