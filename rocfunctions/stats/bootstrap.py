"""Stratified resampling from counts, in batches and within a budget. Row order never changes the result."""

from collections.abc import Iterator
from functools import cached_property
from math import inf

import numpy as np

from rocfunctions.errors import RocError
from rocfunctions.stats.estimates import Floats, Integers
from rocfunctions.stats.sample import Sample

REPLICATES, SEED = 2000, 1
MAX_DRAWS = 5_000_000_000

_FEWEST_REPLICATES = 200
_BATCH_CELLS = 1 << 16  # small enough for the processor's cache
_ROWS_PER_BINOMIAL = 10  # one binomial draw costs about as much as picking this many rows


def affordable_replicates(asked: int | None, cost: float, limit: float, usual_budget: float = inf) -> int:
    """`asked`, unless that costs more than `limit`. By default 2,000, or for long data as few as 200."""
    replicates = asked or int(np.clip(usual_budget / cost, _FEWEST_REPLICATES, REPLICATES)) // 100 * 100
    most = int(limit / cost)
    if replicates <= most:
        return replicates
    if most < 100:
        raise RocError(
            f"These data are too large to resample: the limit is {most} resamples, and 100 are needed. Use "
            "fewer rows or columns."
        )
    if asked:
        raise RocError(f"For data this long, use at most {most:,} replicates.")
    return most


def batch_sizes(replicates: int, cells_each: int, cells: int = _BATCH_CELLS) -> list[int]:
    """The replicates in batches of about so many `cells`."""
    batch = max(1, cells // cells_each)
    return [min(batch, replicates - done) for done in range(0, replicates, batch)]


def resampled_counts(
    positives: Integers, negatives: Integers, replicates: int, seed: int
) -> Iterator[tuple[Integers, Integers]]:
    """Batches of both groups' counts per cell, one replicate a row, with the group sizes kept."""
    groups = _Group(positives), _Group(negatives)
    cost = sum(max(group.cost, len(group.counts)) for group in groups)
    generator = np.random.default_rng(seed)
    for size in batch_sizes(affordable_replicates(replicates, cost, MAX_DRAWS), cost):
        yield groups[0].draw(size, generator), groups[1].draw(size, generator)


class _Group:
    """One group's counts, drawn row by row, or cell by cell when many rows share each cell."""

    def __init__(self, counts: Integers) -> None:
        self.counts, self.size = counts, int(counts.sum())
        self.filled = np.flatnonzero(counts)
        self.cost = min(self.size, _ROWS_PER_BINOMIAL * len(self.filled))

    @cached_property
    def cell_of_row(self) -> Integers:
        return np.repeat(np.arange(len(self.counts)), self.counts.astype(np.intp))

    def draw(self, replicates: int, generator: np.random.Generator) -> Integers:
        cells = len(self.counts)
        if self.cost < self.size:
            drawn = np.zeros((replicates, cells), dtype=np.int64)
            shares = self.counts[self.filled] / self.size
            drawn[:, self.filled] = generator.multinomial(self.size, shares, replicates)
            return drawn
        picks = generator.integers(self.size, size=(replicates, self.size))
        if len(self.filled) != cells or self.size != cells:
            picks = self.cell_of_row.take(picks)
        picks += np.arange(0, replicates * cells, cells)[:, None]
        return np.bincount(picks.ravel(), minlength=replicates * cells).reshape(replicates, cells)


def resampled_aucs(sample: Sample, replicates: int, seed: int) -> Floats:
    """One or two markers' AUCs (a row) in each resample (a column). People are drawn whole."""
    (positive_levels, positives), (negative_levels, negatives) = _score_patterns(sample)
    plans = []
    for of_positives, of_negatives in zip(positive_levels, negative_levels, strict=True):
        order = np.argsort(of_negatives, kind="stable")
        below, not_above = (np.searchsorted(of_negatives[order], of_positives, s) for s in ("left", "right"))
        in_order = np.array_equal(order, np.arange(len(order)))
        plans.append((None if in_order else order, below, None if (below == not_above).all() else not_above))
    batches = [
        [_twice_won(drawn_positives, drawn_negatives, *plan) for plan in plans]
        for drawn_positives, drawn_negatives in resampled_counts(positives, negatives, replicates, seed)
    ]
    return np.concatenate(batches, axis=1) / (2 * sample.n_positive * sample.n_negative)


def _score_patterns(sample: Sample) -> list[tuple[tuple[Integers, ...], Integers]]:
    """For each group: the distinct levels of one marker, or pairs of two, and how many people have each."""
    first, *others = (tally.row_levels().astype(np.int64) for tally in sample.tallies)
    base = sample.tallies[-1].n_levels
    patterns = first * base + others[0] if others else first
    groups = (np.unique(patterns[rows], return_counts=True) for rows in (sample.condition, ~sample.condition))
    return [(np.divmod(distinct, base) if others else (distinct,), counts) for distinct, counts in groups]


def _twice_won(
    positives: Integers,
    negatives: Integers,
    order: Integers | None,
    below: Integers,
    not_above: Integers | None,
) -> Integers:
    """Rightly ranked pairs, in halves. None stands for "already in order" and for "no ties"."""
    running = np.zeros((len(negatives), negatives.shape[1] + 1), dtype=np.int64)
    np.cumsum(negatives if order is None else negatives.take(order, axis=1), axis=1, out=running[:, 1:])
    outranked = running.take(below, axis=1)
    outranked += outranked if not_above is None else running.take(not_above, axis=1)
    return np.einsum("ij,ij->i", positives, outranked)
