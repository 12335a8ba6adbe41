"""The proper binormal model's likelihood (Metz and Pan 1999), for many curves at once.

The model ranks people by the likelihood ratio of two normal distributions. With b below 1 that is the
distance from the point where the ratio is least, so both distributions are folded there. A curve with
b above 1 is the mirror image of one with b below 1, and is found by fitting the mirrored table.

A short table costs numpy little more for a hundred curves than for one. So `a` and `b` are columns, with a
row for each curve; `cutoffs` has the same rows; and `counts` is indexed by group, curve and category.
"""

from functools import cached_property

import numpy as np
import scipy

from rocfunctions.stats.estimates import Flags, Floats, Reals
from rocfunctions.stats.rating_likelihood import (
    Information,
    among_cutoffs,
    by_category,
    cumulative_deviates,
    normal_intervals,
    solve_tridiagonal,
)

FARTHEST_FOLD = 50.0  # nobody lies so far out, so a farther fold changes nothing
NEAR_FOLD = np.array([1e-12, 1e-9, 1e-6, 1e-4, 1e-3, 0.01, 0.03, 0.1, 0.2, 0.4, 0.7])
DEVIATES = np.array([-8.5, -5, -3.5, -2.5, -1.75, -1, -0.5, 0, 0.5, 1, 1.75, 2.5, 3.5, 5, 8.5])
FINE_GRID = np.geomspace(1e-12, 2, 150), np.linspace(-8.5, 8.5, 171)  # for long tables, whose steps are dear


def fold_distance(a: Reals, b: Reals) -> Reals:
    """How far below the controls' mean the fold lies."""
    return np.fmin(np.divide(a * b, np.maximum(1 - b * b, 0)), FARTHEST_FOLD)


def auc_complement(a: Reals, b: Reals) -> Reals:
    """One minus the AUC. Metz and Pan's bivariate normal term reduces to Owen's T."""
    return 2 * scipy.special.owens_t(a / np.hypot(1, b), np.divide(2 * b, np.abs(1 - b * b)))


def folded_edges(a: Reals, b: Reals, cutoffs: Floats) -> Floats:
    """Each cutoff in standard units, indexed first by side of the fold and by group."""
    beyond = cutoffs + 2 * fold_distance(a, b)
    return np.array([[cutoffs, b * cutoffs - a], [beyond, b * beyond + a]])


def shares_below(a: Reals, b: Reals, cutoffs: Floats) -> Floats:
    this_side, far_side = folded_edges(a, b, cutoffs)
    return np.maximum(scipy.special.ndtr(this_side) - scipy.special.ndtr(-far_side), 0.0)


class FoldedLikelihood:
    """Each curve's log likelihood, with its derivatives."""

    def __init__(self, counts: Floats, a: Floats, b: Floats, cutoffs: Floats) -> None:
        self.counts, self.a, self.b, self.cutoffs = counts, a, b, cutoffs
        self.fold = fold_distance(a, b)
        edges = folded_edges(a, b, np.concatenate((-self.fold, cutoffs, np.full_like(a, np.inf)), axis=1))
        self.edges = edges[..., 1:-1]
        log_parts, at_lower, at_upper = normal_intervals(edges[..., :-1], edges[..., 1:])
        self.log_p = np.logaddexp(*log_parts)
        self.values = np.fmax(np.einsum("gck,gck->c", counts, self.log_p), -np.inf)
        parts = np.exp(log_parts - self.log_p)
        self.edge_gain, self.edge_loss = (at_upper * parts)[..., :-1], (at_lower * parts)[..., 1:]
        self.slopes = np.array([np.ones_like(b), b])
        self.gain, self.loss = self.edge_gain.sum(0) * self.slopes, self.edge_loss.sum(0) * self.slopes

    @cached_property
    def expected_counts(self) -> Floats:
        return np.exp(self.log_p) * self.counts.sum(axis=-1, keepdims=True)

    def cutoff_steps(self) -> tuple[Floats, Floats]:
        """Newton's step for the cutoffs alone, and what it should add to each value; NaN if there is none."""
        from scipy.linalg.lapack import dptsv

        counts = self.counts
        edge_score = (counts[..., :-1] * self.edge_gain - counts[..., 1:] * self.edge_loss) * self.slopes
        score = edge_score.sum(axis=(0, 1))
        curvature = (edge_score * self.edges * self.slopes).sum(axis=(0, 1))
        squares, between = self._among_cutoffs(counts)
        diagonal, beside = squares + curvature, np.zeros_like(score)
        beside[:, :-1] = between
        lost = ~np.isfinite(diagonal.sum(axis=1) + self.values)
        while True:  # the curves' systems are solved as one
            diagonal[lost], beside[lost], score[lost] = 1, 0, 0
            *_, steps, failed = dptsv(diagonal.ravel(), beside.ravel()[:-1], score.ravel())
            if not failed:
                steps = steps.reshape(score.shape)
                return steps, np.where(lost, np.nan, np.einsum("ck,ck->c", steps, score) / 2)
            curve = (failed - 1) // score.shape[1]  # convex there, as it can be near the fold
            lost[curve] = (curvature[curve] >= 0).all()
            curvature[curve] = np.abs(curvature[curve])
            diagonal[curve] = squares[curve] + curvature[curve]

    def expected_information(self) -> Information:
        """Of the first curve."""
        weights, slopes = self.expected_counts[:, 0], self._log_p_slopes()
        gain, loss, pulls = self.gain[:, 0], self.loss[:, 0], weights * slopes
        border = (pulls[..., :-1] * gain - pulls[..., 1:] * loss).sum(axis=1)
        diagonal, beside = (part[0] for part in self._among_cutoffs(self.expected_counts))
        shifts = solve_tridiagonal(diagonal, beside, border.T).T
        slopes -= by_category(shifts[:, None] * gain, shifts[:, None] * loss)
        return Information(diagonal, beside, shifts, np.einsum("igk,jgk,gk", slopes, slopes, weights))

    def _log_p_slopes(self) -> Floats:
        """The first curve's derivatives of each log probability, by parameter (a, b), group and category."""
        a, b, fold, cutoffs = self.a[0, 0], self.b[0, 0], self.fold[0, 0], self.cutoffs[0]
        fold_by_a = b / (1 - b * b) if fold < FARTHEST_FOLD else 0.0
        fold_by_b = a * (1 + b * b) * (fold_by_a / b) ** 2
        moves = np.zeros((2, 2, 2, len(cutoffs)))
        moves[0, 0, 1], moves[0, 1, 0], moves[0, 1, 1] = -1.0, 2 * fold_by_a, 2 * b * fold_by_a + 1
        moves[1, 0, 1], moves[1, 1, 0] = cutoffs, 2 * fold_by_b
        moves[1, 1, 1] = cutoffs + 2 * (fold + b * fold_by_b)
        gained, lost = ((moves * part[:, :, 0]).sum(axis=1) for part in (self.edge_gain, self.edge_loss))
        return by_category(gained, lost)

    def _among_cutoffs(self, weights: Floats) -> tuple[Floats, Floats]:
        diagonals, besides = among_cutoffs(weights, self.gain, self.loss)
        return diagonals.sum(axis=0), besides.sum(axis=0)


def near_best_cutoffs(counts: Floats, a: Floats, b: Floats) -> Floats:
    """Cutoffs below which each curve expects about as many people as were seen, both groups together."""
    fold = -fold_distance(a, b)
    near, deviates = (NEAR_FOLD, DEVIATES) if counts.shape[-1] <= 100 else FINE_GRID
    grid = np.concatenate((fold + near, deviates + 0 * a, (deviates + a) / b), axis=1)
    grid = np.sort(np.maximum(grid, fold + NEAR_FOLD[0]))
    totals = counts.sum(axis=-1, keepdims=True)
    below = (shares_below(a, b, grid) * (totals / totals.sum(axis=0))).sum(axis=0)
    pooled = scipy.special.ndtri(np.minimum(below + 1e-300, 1 - 1e-16))
    seen = cumulative_deviates(counts.sum(axis=0)).clip(pooled[:, :1], pooled[:, -1:])
    apart = 50.0 * np.arange(len(a))[:, None]  # the curves are laid end to end, for one interpolation
    return np.interp(seen + apart, (pooled + apart).ravel(), grid.ravel())


def best_cutoffs(
    counts: Floats, a: Floats, b: Floats, tolerance: float, guess: Floats | None, most_steps: int = 50
) -> tuple[Floats, Floats]:
    """Each curve's log likelihood at its best cutoffs, and those cutoffs. A poor guess is given up."""
    if guess is not None and _in_order(guess, fold_distance(a, b)).all():
        values, cutoffs, arrived = _improved(FoldedLikelihood(counts, a, b, guess), tolerance, 2)
        if arrived.all():
            return values, cutoffs
    start = FoldedLikelihood(counts, a, b, near_best_cutoffs(counts, a, b))
    return _improved(start, tolerance, most_steps)[:2]


def _improved(start: FoldedLikelihood, tolerance: float, most_steps: int) -> tuple[Floats, Floats, Flags]:
    """A curve has arrived when its step promises less than `tolerance`. That step is taken on trust."""
    cutoffs, values, sizes = start.cutoffs.copy(), start.values, np.ones(len(start.a))
    steps, gains = start.cutoff_steps()
    for _ in range(most_steps):
        going = np.flatnonzero((gains > tolerance) & (sizes > 1e-6))
        if not len(going):
            break
        tried = cutoffs[going] + sizes[going, None] * steps[going]
        there = FoldedLikelihood(start.counts[:, going], start.a[going], start.b[going], tried)
        better = _in_order(tried, there.fold) & (there.values >= values[going])
        sizes[going] = np.where(better, 1, sizes[going] / 4)
        updated = tried, there.values, *there.cutoff_steps()
        for kept, new in zip((cutoffs, values, steps, gains), updated, strict=True):
            kept[going[better]] = new[better]
    last = cutoffs + steps
    arrived = (gains <= tolerance) & _in_order(last, start.fold)
    return np.where(arrived, values + gains, values), np.where(arrived[:, None], last, cutoffs), arrived


def _in_order(cutoffs: Floats, fold: Floats) -> Flags:
    return (cutoffs[:, 0] > -fold[:, 0]) & (cutoffs[:, 1:] > cutoffs[:, :-1]).all(axis=1)
