"""What the rating models share: normal interval probabilities, starting cutoffs and the information matrix.

A category's probability depends on its two cutoffs and on the curve's two parameters. The information
is therefore tridiagonal with a border, and a fit costs time in proportion to the categories.
"""

from dataclasses import dataclass
from functools import cached_property
from math import exp, log, pi, sqrt

import numpy as np
import scipy

from rocfunctions.errors import NoAnswerError
from rocfunctions.stats.describe import PearsonTest, pearson_test
from rocfunctions.stats.estimates import Estimate, Floats, back_transformed
from rocfunctions.stats.rating_table import RatingTable

LOG_ROOT_TWO_PI = log(2 * pi) / 2
NORMAL_GRID = np.linspace(-8.5, 8.5, 69)


def require_three_categories(table: RatingTable) -> None:
    if table.categories < 3:
        raise NoAnswerError(
            f"The data are degenerate: a curve needs at least 3 categories in use, and there are "
            f"{table.categories}. The Mann–Whitney AUC needs no curve."
        )


def normal_density(x: float) -> float:
    return exp(-x * x / 2 - LOG_ROOT_TWO_PI)


def probit_interval(deviate: float, se: float, confidence: float) -> Estimate:
    """The AUC Φ(deviate), from the deviate's SE. An interval on that scale cannot leave 0 to 1."""
    auc, lower, upper = back_transformed(scipy.special.ndtr, deviate, se, confidence)
    return Estimate(auc, float(se * normal_density(deviate)), lower, upper)


def normal_intervals(lower: Floats, upper: Floats) -> tuple[Floats, Floats, Floats]:
    """For p = Φ(upper) − Φ(lower): log p, φ(lower)/p and φ(upper)/p.

    Mills' ratio keeps all three accurate far into the tails, where p itself underflows.
    """
    mirrored = upper > -lower
    near = np.minimum(np.minimum(upper, -lower), 30.0)
    far = np.minimum(lower, -upper)
    fall = np.exp((near - far) * (near + far) / 2)
    at_near = sqrt(2 / pi) / (
        scipy.special.erfcx(near * -sqrt(0.5)) - fall * scipy.special.erfcx(far * -sqrt(0.5))
    )
    at_far = at_near * fall
    log_p = near * near * -0.5 - np.log(at_near) - LOG_ROOT_TWO_PI
    return log_p, np.where(mirrored, at_near, at_far), np.where(mirrored, at_far, at_near)


def cumulative_deviates(counts: Floats) -> Floats:
    """Φ⁻¹ of the share of people below each cutoff, along the last axis."""
    below = counts.cumsum(axis=-1)
    return scipy.special.ndtri(below[..., :-1] / below[..., -1:])


def matching_cutoffs(table: RatingTable, grid: Floats, below: Floats) -> Floats:
    """Cutoffs below which a model expects as many people as were seen, both groups together.

    `below` holds each group's share below the points of `grid`. These cutoffs are near the best ones.
    """
    pooled = scipy.special.ndtri(np.minimum(table.totals @ below / table.people + 1e-300, 1 - 1e-16))
    return np.interp(cumulative_deviates(np.add(*table.counts)), pooled, grid)


def solve_tridiagonal(diagonal: Floats, beside: Floats, right: Floats) -> Floats:
    """Solve a symmetric tridiagonal system; NaN unless it is positive definite."""
    from scipy.linalg.lapack import dptsv

    *_, solution, failed = dptsv(diagonal, beside, right)
    return solution * np.nan if failed else solution


def among_cutoffs(weights: Floats, gain: Floats, loss: Floats) -> tuple[Floats, Floats]:
    """Each group's weighted squares of its log probabilities' slopes: a diagonal, and what is beside it.

    As a cutoff rises, the log probability of the category below it gains, and that of the one above it loses.
    """
    weighted_loss = weights[..., 1:] * loss
    return weights[..., :-1] * gain * gain + weighted_loss * loss, weighted_loss[..., :-1] * -gain[..., 1:]


def by_category(gained: Floats, lost: Floats) -> Floats:
    """What each category gains at its upper cutoff, less what it loses at its lower one."""
    changes = np.zeros((*gained.shape[:-1], gained.shape[-1] + 1))
    changes[..., :-1] = gained
    changes[..., 1:] -= lost
    return changes


@dataclass(frozen=True, eq=False)
class Information:
    """An information matrix with the cutoffs eliminated, which gives Newton's step and the covariances.

    The models sum `curve` along the ridge that `shifts` traces. Subtracting the cutoffs' part from the whole
    would give the same, but loses every digit when huge counts stand beside small ones.
    """

    diagonal: Floats  # among the cutoffs
    beside: Floats
    shifts: Floats  # a row for each parameter: how far the best cutoffs fall as it rises
    curve: Floats  # about the two parameters, when the cutoffs are left free

    def step(self, cutoff_score: Floats, curve_score: Floats, hold_second: bool) -> tuple[Floats, Floats]:
        """The step for the cutoffs and for the parameters, turned uphill where the surface is convex."""
        (first, both), (_, second) = self.curve
        first_score, second_score = curve_score - self.shifts @ cutoff_score
        second_step = 0.0
        if not hold_second:
            curvature = abs(second - both * both / first) + 1e-15 * abs(second)
            second_step = (second_score - both / first * first_score) / curvature
        curve_step = np.array([(first_score - both * second_step) / first, second_step])
        given_the_curve = solve_tridiagonal(self.diagonal, self.beside, cutoff_score)
        return given_the_curve - curve_step @ self.shifts, curve_step

    @cached_property
    def curve_covariance(self) -> Floats:
        """NaN where the optimum is too flat for the inverse to survive rounding error."""
        (first, both), (_, second) = self.curve
        determinant = first * second - both * both
        regular = first > 0 and determinant > 1e-13 * both * both
        return np.array([[second, -both], [-both, first]]) / (determinant if regular else np.nan)

    def cutoff_variances(self) -> Floats:
        from scipy.linalg.lapack import dpttrf

        forward = dpttrf(self.diagonal, self.beside)[0]
        backward = dpttrf(self.diagonal[::-1], self.beside[::-1])[0][::-1]
        given_the_curve = 1 / (forward + backward - self.diagonal)
        return given_the_curve + (self.curve_covariance @ self.shifts * self.shifts).sum(axis=0)

    def covariance(self) -> Floats:
        """The whole inverse: the two parameters, then the cutoffs."""
        cross = -self.curve_covariance @ self.shifts
        cutoffs = solve_tridiagonal(self.diagonal, self.beside, np.eye(len(self.diagonal)))
        return np.block([[self.curve_covariance, cross], [cross.T, cutoffs - self.shifts.T @ cross]])


def goodness_of_fit(table: RatingTable, expected: Floats) -> PearsonTest:
    """Of a two-parameter curve. With three categories its p is NaN."""
    return pearson_test(table.counts, expected, table.categories - 3)
