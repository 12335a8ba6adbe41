"""Whether two paired ROC curves differ anywhere (Venkatraman and Begg 1996)."""

from dataclasses import dataclass

import numpy as np

from rocfunctions.stats.auc import twice_outranked
from rocfunctions.stats.bootstrap import affordable_replicates, batch_sizes
from rocfunctions.stats.estimates import Flags, Floats, Integers
from rocfunctions.stats.resampled_rows import distinct_rows
from rocfunctions.stats.sample import Sample

_LIMIT = 2.2e9  # rows × replicates
_BATCH_CELLS = 1 << 14
_CASE = np.int64(1 << 32)  # one integer counts people below this bit and cases above it: one pass sums both


@dataclass(frozen=True)
class CurveTest:
    e: float
    p: float


def venkatraman_test(sample: Sample, replicates: int, seed: int) -> CurveTest:
    """E for the sample's two markers, and its p from swapping each person's two ranks by chance."""
    people = len(sample.condition)
    batches = batch_sizes(affordable_replicates(replicates, people, _LIMIT), people, _BATCH_CELLS)
    ranks = np.array([twice_outranked(t.positives + t.negatives)[t.row_levels()] for t in sample.tallies])
    rows = np.repeat(*distinct_rows(np.vstack([ranks, sample.condition])))
    pool = _PooledRanks(ranks[:, rows], sample.condition[rows])
    (e,) = pool.distances(np.zeros((1, people), dtype=bool)).tolist()
    generator, as_far = np.random.default_rng(seed), 0
    for size in batches:
        swapped = generator.integers(2, size=(size, people), dtype=bool)
        as_far += int(np.count_nonzero(pool.distances(swapped) >= e * (1 - 1e-9) - 1e-9))
    return CurveTest(round(e, 9), (as_far + 1) / (replicates + 1))


class _PooledRanks:
    """Both markers' mid-ranks, sorted once. A swap only decides which marker each of them goes to."""

    def __init__(self, ranks: Integers, condition: Flags) -> None:
        order = np.argsort(ranks, axis=None, kind="stable")
        marker, self.person = np.divmod(order, len(condition))
        self.is_first, self.marks = marker == 0, 1 + _CASE * condition[self.person]
        self.ends = np.flatnonzero(np.diff(ranks.take(order), append=-1))
        self.totals = self._per_rank(self.marks[None].copy())

    def distances(self, swapped: Flags) -> Floats:
        """E in each replicate. Tied people share their cases evenly, as the straight-line curve does."""
        first = self._per_rank(self.marks * (swapped.take(self.person, axis=1) ^ self.is_first))
        excess = _case_shares(first)
        excess -= _case_shares(self.totals - first)
        np.cumsum(excess, out=excess)  # each replicate ends at 0, since both markers have all the cases
        return 2 * np.abs(excess, out=excess).reshape(swapped.shape).sum(axis=1)

    def _per_rank(self, marks: Integers) -> Integers:
        sums = np.cumsum(marks, axis=1, out=marks).take(self.ends, axis=1)
        sums[:, 1:] -= sums[:, :-1].copy()
        return sums


def _case_shares(marks: Integers) -> Floats:
    people = marks.ravel() & (_CASE - 1)
    return np.repeat((marks.ravel() >> 32) / np.maximum(people, 1), people.astype(np.intp, copy=False))
