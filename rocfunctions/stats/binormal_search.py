"""The search for the binormal maximum likelihood (Dorfman and Alf 1969).

A control falls below cutoff k with probability Φ(z_k), and a case with Φ(b·z_k − a).
"""

import numpy as np
import scipy

from rocfunctions.stats.estimates import Floats
from rocfunctions.stats.rating_likelihood import (
    NORMAL_GRID,
    Information,
    among_cutoffs,
    by_category,
    cumulative_deviates,
    matching_cutoffs,
    normal_intervals,
    solve_tridiagonal,
)
from rocfunctions.stats.rating_table import RatingTable

SCORING_STEPS = 1
STEEPEST_START = 100
MAX_STEPS, MAX_STEPS_TO_RIDGE = 100, 8

_BOTTOM, _TOP, _SEAM = np.array([[-np.inf], [np.inf], [0.0]])


class Likelihood:
    """The log likelihood of a table at one point, with its derivatives.

    numpy is quickest on flat arrays, so the controls' categories are followed by the cases'. Between
    the two lies a seam: an edge at which nothing is gained or lost.
    """

    def __init__(self, table: RatingTable, a: float, b: float, cutoffs: Floats) -> None:
        self.table, self.a, self.b, self.cutoffs = table, a, b, cutoffs
        # Each group's edges.
        self.negative, self.positive = slice(len(cutoffs)), slice(len(cutoffs) + 1, None)
        self.counts = counts = table.counts.ravel()
        self.deviates = deviates = b * cutoffs - a
        self.log_p, at_lower, at_upper = normal_intervals(
            np.concatenate((_BOTTOM, cutoffs, _BOTTOM, deviates)),
            np.concatenate((cutoffs, _TOP, deviates, _TOP)),
        )
        self.value = float(counts @ self.log_p)
        self.gain, self.loss = at_upper[:-1], at_lower[1:]
        self.edge_score = counts[:-1] * self.gain - counts[1:] * self.loss

    def expected_counts(self) -> Floats:
        return np.exp(self.log_p).reshape(2, -1) * self.table.totals[:, None]

    def rounding_error(self) -> float:
        """The least difference in log likelihood that means anything. Narrow categories raise it."""
        leverage = self.counts[:-1] * self.gain
        size = leverage.sum() + abs(self.a) * leverage[self.positive].sum() + self.table.people - self.value
        return 1e-14 * size

    def score(self) -> tuple[Floats, Floats]:
        """The gradient in the cutoffs, and in (a, b)."""
        negative, positive = self.edge_score[self.negative], self.edge_score[self.positive]
        return negative + self.b * positive, np.array([-positive.sum(), positive @ self.cutoffs])

    def information(self, observed: bool) -> Information:
        b, negative, positive = self.b, self.negative, self.positive
        weights = self.counts if observed else self.expected_counts().ravel()
        diagonals, besides = among_cutoffs(weights, self.gain, self.loss)
        if observed:
            curvature = np.concatenate((self.cutoffs, _SEAM, self.deviates)) * self.edge_score
            diagonals += curvature
        diagonal = diagonals[negative] + b * b * diagonals[positive]
        beside = besides[: len(self.cutoffs) - 1] + b * b * besides[positive]

        # The cases' edges fall by 1 as a rises, and rise by the cutoffs as b does.
        own, near = b * diagonals[positive], b * besides[positive]
        with_a, with_b = -own, own * self.cutoffs
        with_a[:-1] -= near
        with_a[1:] -= near
        with_b[:-1] += near * self.cutoffs[1:]
        with_b[1:] += near * self.cutoffs[:-1]
        if observed:
            with_b -= self.edge_score[positive]
        shifts = solve_tridiagonal(diagonal, beside, np.array((with_a, with_b)).T).T

        # How far every edge falls along the ridge: a row for a, and one for b.
        by_a, by_b = shifts
        falls = np.concatenate((by_a, _SEAM, b * by_a + 1, by_b, _SEAM, b * by_b - self.cutoffs))
        falls = falls.reshape(2, -1)
        slopes = by_category(falls * self.gain, falls * self.loss)
        curve = slopes * weights @ slopes.T
        if observed:
            cross_a, cross_b = (shifts @ self.edge_score[positive]).tolist()  # as b multiplies the cutoffs
            curve += falls * curvature @ falls.T + np.array([[0, cross_a], [cross_a, 2 * cross_b]])
        return Information(diagonal, beside, shifts, curve)


def least_squares_start(table: RatingTable) -> Likelihood:
    """The straight line through the observed points on normal-deviate axes."""
    counts = table.counts
    if not counts.all():  # one more person, spread over a group's cells, keeps the deviates finite
        counts = counts + counts[counts > 0].min() / table.categories
    negative, positive = cumulative_deviates(counts)
    centred = negative - negative.sum() / len(negative)
    b = min(max(float(centred @ positive / (centred @ centred)), 1 / STEEPEST_START), STEEPEST_START)
    a = float((b * negative - positive).sum()) / len(negative)
    grid = np.sort(np.concatenate((NORMAL_GRID, (NORMAL_GRID + a) / b)))
    return Likelihood(table, a, b, matching_cutoffs(table, grid, scipy.special.ndtr([grid, b * grid - a])))


def maximise(here: Likelihood, hold_b: bool = False) -> tuple[Likelihood, int | None]:
    """A step of Fisher scoring, then Newton's, which unlike scoring stay quick where the model fits badly.

    Returns the optimum and the steps to it, or None for the steps if rounding error barred the way.
    """
    least_gain, highest, idle = np.inf, -np.inf, 0
    for steps in range(MAX_STEPS_TO_RIDGE if hold_b else MAX_STEPS):
        cutoff_score, curve_score = here.score()
        observed = hold_b or steps >= SCORING_STEPS
        cutoff_step, curve_step = here.information(observed).step(cutoff_score, curve_score, hold_b)
        # The squared distance from the optimum, in standard errors.
        gain = float(cutoff_score @ cutoff_step + curve_score @ curve_step)
        rounding = here.rounding_error()
        # With huge counts, rounding error ends all progress a little short of the first test.
        idle = 0 if gain < least_gain / 2 or here.value > highest + rounding else idle + 1
        if observed and (0 <= gain < 1e-15 or (idle > 3 and 0 <= gain < 1e-3)):
            return here, steps
        least_gain, highest = min(least_gain, gain), max(highest, here.value)
        there = _advance(here, cutoff_step, curve_step, here.value - rounding) if gain > 0 else None
        if there is not None:
            here = there
            if observed and gain < 1e-8 and abs(curve_step[1]) < 1e-4 * here.b:
                return here, steps + 1  # Newton's step squares what error was left
        if idle > 10 or (observed and there is None):
            break
    return here, None


def _advance(here: Likelihood, cutoff_step: Floats, curve_step: Floats, floor: float) -> Likelihood | None:
    """Take the step, halved until the cutoffs stay in order and the likelihood stays above the floor."""
    size = 1.0
    while size > 1e-9:
        a, b = here.a + size * curve_step[0], here.b + size * curve_step[1]
        cutoffs = here.cutoffs + size * cutoff_step
        if b > 0 and (cutoffs[1:] > cutoffs[:-1]).all():
            there = Likelihood(here.table, a, b, cutoffs)
            if there.value < floor and b != here.b:
                # The ridge curves with b, and a straight step leaves it: return to it.
                there = maximise(there, hold_b=True)[0]
            if there.value >= floor:
                return there
        size /= 2
    return None
