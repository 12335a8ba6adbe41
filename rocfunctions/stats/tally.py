"""Scores sorted once into counts per distinct score: the one routine under every curve and AUC."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property

import numpy as np

from rocfunctions.errors import RocError
from rocfunctions.stats.auc import auc, delong_parts
from rocfunctions.stats.estimates import Flags, Floats, Integers, Reals

_NEAR_ULPS = 128  # two doubles that agree to 15 digits are closer than this
_LARGEST_SLOT = 2**30
_LARGEST_SCORE = np.finfo(np.float64).max  # stands in for infinity, whose last bits cannot be borrowed
_MOST_PEOPLE = 1e18  # twice this still fits a 64-bit integer


def to_15_digits(number: float) -> float:
    """The number as a spreadsheet compares it."""
    return float(f"{number:.15g}")


@dataclass(frozen=True)
class Tally:
    """Each distinct score is a level. Levels run from least to most suggestive of the condition."""

    positives: Integers
    negatives: Integers
    sign: int
    row_levels: Callable[[], Integers] = field(repr=False)
    oriented_scores: Callable[[], Floats] = field(repr=False)  # an AUC needs neither of these two

    @cached_property
    def scores(self) -> Floats:
        return self.sign * self.oriented_scores() + 0.0

    @property
    def n_levels(self) -> int:
        return len(self.positives)

    @cached_property
    def n_positive(self) -> int:
        return int(self.positives.sum())

    @cached_property
    def n_negative(self) -> int:
        return int(self.negatives.sum())

    @cached_property
    def auc(self) -> float:
        m, n = self.n_positive, self.n_negative
        if self.n_levels < m + n:
            return auc(self.positives, self.negatives)
        rank_sum = int(np.flatnonzero(self.positives > 0).sum(dtype=np.int64))  # untied, a level is a rank
        return (rank_sum - m * (m - 1) // 2) / (m * n)

    @cached_property
    def variance_parts(self) -> tuple[float, float]:
        return delong_parts(self.positives, self.negatives)

    @cached_property
    def true_positives(self) -> Integers:
        """Per level, how many cases test positive when that level is the cutoff."""
        return at_or_above(self.positives)

    @cached_property
    def false_positives(self) -> Integers:
        return at_or_above(self.negatives)

    @cached_property
    def sensitivity(self) -> Floats:
        return self.true_positives / self.n_positive

    @cached_property
    def specificity(self) -> Floats:
        return (self.n_negative - self.false_positives) / self.n_negative

    def ascending(self) -> "Tally":
        """The same counts as if higher scores pointed to the condition."""
        if self.sign > 0:
            return self
        counts, last = (self.positives[::-1], self.negatives[::-1]), self.n_levels - 1
        return Tally(*counts, 1, lambda: last - self.row_levels(), lambda: self.scores[::-1])

    def along_curve(self) -> Floats:
        """Per level, the distance along the ROC curve's two axes: 0 at the first, and 2 past the last."""
        return (1 - self.sensitivity) + self.specificity

    def evenly_spaced_levels(self, most: int) -> Integers:
        """At most `most` levels, the first and the last among them, at equal steps along the ROC curve."""
        along = self.along_curve()
        return np.unique(np.searchsorted(along, np.linspace(0, along[-1], most)))

    def level_of(self, cutoff: float) -> int:
        """The first level that tests positive at `cutoff`; one past the last if none does."""
        level = bisect_left(self.scores, self.sign * cutoff, key=lambda score: self.sign * score)
        if level and to_15_digits(self.scores[level - 1]) == to_15_digits(cutoff):
            return level - 1
        return level

    def tests_positive(self, cutoff: float) -> Flags:
        """Which rows do."""
        return self.row_levels() >= self.level_of(cutoff)


def at_or_above(counts: Reals) -> Reals:
    return np.cumsum(counts[..., ::-1], axis=-1)[..., ::-1]


def tally(scores: Floats, condition: Flags, sign: int = 1) -> Tally:
    """Count `scores` by group. `sign` is 1 when higher scores point to the condition, else -1.

    Infinite scores, which stand for values beyond an assay's range, are tied beyond all the others.
    """
    oriented = scores if sign > 0 else -scores
    return _count_in_slots(oriented, condition, sign) or _count_sorted(oriented, condition, sign)


def tally_of_counts(scores: Reals, positives: Reals, negatives: Reals, sign: int = 1) -> Tally:
    """From each group's whole count at each of the distinct `scores`. Scores that nobody has are left out.

    There are no rows behind it, so `row_levels` raises.
    """
    counts = np.array([positives, negatives], dtype=np.float64)
    if counts.sum() > _MOST_PEOPLE:
        raise RocError(f"The counts add up to {counts.sum():.3g}; the limit is {_MOST_PEOPLE:.0e}.")
    oriented = sign * np.asarray(scores, dtype=np.float64)
    order = np.argsort(oriented)
    order = order[counts.sum(axis=0)[order] > 0]
    with_condition, without = counts[:, order].astype(np.int64, order="C")

    def row_levels() -> Integers:
        raise TypeError("A tally made from counts has no rows.")

    return Tally(with_condition, without, sign, row_levels, lambda: oriented[order])


def _count_in_slots(scores: Floats, condition: Flags, sign: int) -> Tally | None:
    """Ratings, totals and laboratory values with a few decimals need no sort. None for any other scores."""
    some = scores[:: len(scores) // 200 + 1]
    if np.abs(some).max() >= _LARGEST_SLOT:
        return None
    scale = next((s for s in (1, 10, 100, 1000, 10_000) if np.array_equal(np.rint(some * s) / s, some)), None)
    if scale is None:
        return None
    low, high = float(scores.min()) * scale, float(scores.max()) * scale
    if high - low > len(scores) + 1000 or max(high, -low) >= _LARGEST_SLOT:
        return None
    slots = (scores if scale == 1 else np.rint(scores * scale)).astype(np.int32)
    if not np.array_equal(slots if scale == 1 else slots / scale, scores):
        return None
    slots -= round(low)
    slots *= 2
    slots += condition
    counts = np.bincount(slots, minlength=2 * (round(high) - round(low) + 1))
    negatives, positives = counts.astype(np.int64, copy=False).reshape(-1, 2).T  # Pyodide counts in 32 bits
    seen = (negatives + positives) > 0
    return Tally(
        positives[seen],
        negatives[seen],
        sign,
        row_levels=lambda: (np.cumsum(seen) - 1).take(slots >> 1),
        oriented_scores=lambda: (np.flatnonzero(seen) + round(low)) / float(scale),
    )


def _count_sorted(scores: Floats, condition: Flags, sign: int) -> Tally:
    """numpy sorts values three times faster than it finds their order, so the status rides in the last bit of
    each score. That bit is worth less than the 16th digit, and never breaks a tie.
    """
    bounded = scores.clip(-_LARGEST_SCORE, _LARGEST_SCORE)
    bounded += 0.0  # turns -0 into 0
    keys = bounded.view(np.int64)
    keys &= -2
    keys |= condition
    bounded.sort()
    is_positive = np.bitwise_and(keys, 1, dtype=np.int8, casting="unsafe")
    keys &= -2
    steps = np.empty_like(keys)
    steps[0] = _NEAR_ULPS
    np.abs(np.subtract(keys[1:], keys[:-1], out=steps[1:]), out=steps[1:])
    ordered = cache(lambda: np.sort(scores))

    opens_level = steps != 0
    for row in np.flatnonzero(opens_level & (steps < _NEAR_ULPS)).tolist():
        opens_level[row] = to_15_digits(ordered()[row - 1]) != to_15_digits(ordered()[row])
    # The counts take over the memory of the keys and steps: fresh memory costs more than the arithmetic.
    levels = int(np.count_nonzero(opens_level))
    positives, negatives = keys[:levels], steps[:levels]
    if levels == len(scores):
        positives[:] = is_positive
        np.subtract(1, is_positive, out=negatives)
    else:
        ends = np.flatnonzero(np.append(opens_level[1:], True))
        up_to = np.cumsum(is_positive, dtype=np.int32).take(ends)
        positives[0], negatives[0] = up_to[0], ends[0] + 1
        np.subtract(up_to[1:], up_to[:-1], out=positives[1:])
        np.subtract(ends[1:], ends[:-1], out=negatives[1:])
        negatives -= positives

    def row_levels() -> Integers:
        of_rows = np.empty(len(scores), dtype=np.int64)
        of_rows[_order(scores)] = np.cumsum(opens_level) - 1
        return of_rows

    return Tally(positives, negatives, sign, row_levels, lambda: ordered().compress(opens_level))


def _order(scores: Floats) -> Integers:
    """`argsort` by the same means: row numbers ride in the last bits, and a stable sort undoes the harm."""
    last_bits = (1 << len(scores).bit_length()) - 1
    order = scores.clip(-_LARGEST_SCORE, _LARGEST_SCORE).view(np.int64)
    order &= ~last_bits
    order |= np.arange(len(scores), dtype=np.uint32)
    order.view(np.float64).sort()
    order &= last_bits
    order = order.astype(np.intp, copy=False)
    return order.take(np.argsort(scores.take(order), kind="stable"))
