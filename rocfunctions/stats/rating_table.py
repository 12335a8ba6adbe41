"""A table of rating counts: how many people of each group fell in each ordered category."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rocfunctions.errors import RocError
from rocfunctions.stats.auc import auc, auc_estimate, hanley_variance
from rocfunctions.stats.estimates import Floats, Integers, Reals, Tested
from rocfunctions.stats.tally import Tally, at_or_above, tally_of_counts

MAX_CATEGORIES = 1_000_000
MAX_COUNT = 1e15
MAX_SCALE_POINTS = 20  # with more distinct values, ratings are taken as continuous


@dataclass(frozen=True, eq=False)
class RatingTable:
    """Counts from "surely negative" to "surely positive", without the categories that nobody used."""

    counts: Floats  # two rows: controls, then cases
    positions: Integers  # where each category stood in the table as given, from 1
    unused: int = 0

    @property
    def categories(self) -> int:
        return self.counts.shape[1]

    @cached_property
    def totals(self) -> Floats:
        return self.counts.sum(axis=1)

    @cached_property
    def people(self) -> float:
        return float(self.counts.sum())

    @cached_property
    def auc(self) -> float:
        """The Mann–Whitney AUC."""
        counts: Reals = self.counts
        return auc(counts[1], counts[0])

    @cached_property
    def tally(self) -> Tally:
        return tally_of_counts(self.positions, self.counts[1], self.counts[0])

    def auc_estimate(self, confidence: float) -> Tested:
        """With Hanley and McNeil's SE."""
        variance = hanley_variance(self.tally.positives, self.tally.negatives)
        return auc_estimate(self.tally, confidence, False, variance)

    def operating_points(self) -> Floats:
        """False-alarm rates and sensitivities, as two rows, when each category opens the positive range."""
        return at_or_above(self.counts) / self.totals[:, None]

    def spans(self) -> list[tuple[int, int]]:
        """The index of the lowest and of the highest category of each group."""
        return [(int(used[0]), int(used[-1])) for used in map(np.flatnonzero, self.counts)]

    def is_separated(self) -> bool:
        """Whether no control is rated above any case."""
        (_, highest_negative), (lowest_positive, _) = self.spans()
        return highest_negative <= lowest_positive

    def looks_like_runs(self) -> bool:
        """Whether many categories, most with one group alone, alternate as truth-state runs do."""
        if self.categories <= MAX_SCALE_POINTS / 2 or self.counts.all(axis=0).mean() >= 0.5:
            return False
        return len(run_starts(*self.counts)) == self.categories

    def mirrored(self) -> "RatingTable":
        """The groups swapped and the order reversed, which reflects the curve but keeps its AUC."""
        return RatingTable(self.counts[::-1, ::-1], self.positions[::-1])

    def coarsened(self, categories: int) -> "RatingTable":
        """Neighbours merged into about this many categories, least in the tails and where a group ends."""
        if self.categories <= categories:
            return self
        ends = [index + side for span in self.spans() for index in span for side in (0, 1)]
        spaced = self.categories * np.sin(np.linspace(0, np.pi / 2, categories)) ** 2
        starts = np.union1d(spaced.astype(np.intp), ends).astype(np.intp)
        starts = starts[starts < self.categories]
        return RatingTable(np.add.reduceat(self.counts, starts, axis=1), self.positions[starts])


def rating_table(counts: Floats) -> RatingTable:
    """A table from two rows of whole counts, without the categories that are empty in both."""
    if counts.shape[1] > MAX_CATEGORIES:
        raise RocError(f"There are {counts.shape[1]:,} categories; the limit is {MAX_CATEGORIES:,}.")
    for name, row in zip(("negatives", "positives"), counts, strict=True):
        if not row.any():
            raise RocError(f"Every count of {name} is 0. Both groups are needed.")
    used = np.flatnonzero(counts.any(axis=0))
    return RatingTable(counts.take(used, axis=1), used + 1, counts.shape[1] - len(used))


def tallied_table(negatives: Integers, positives: Integers) -> RatingTable:
    """From counts per distinct value. Those of a measurement are merged into truth-state runs."""
    counts = np.array([negatives, positives], dtype=np.float64)
    if is_continuous(negatives, positives):
        counts = np.add.reduceat(counts, run_starts(negatives, positives), axis=1)
    return rating_table(counts)


def is_continuous(negatives: Integers, positives: Integers) -> bool:
    """Whether counts per distinct value come from a measurement rather than from a rating scale."""
    return len(negatives) > MAX_SCALE_POINTS or (negatives + positives).max() == 1


def run_starts(negatives: Integers, positives: Integers) -> Integers:
    """Where each truth-state run begins (Metz, Herman and Shen 1998).

    Neighbouring values held by one group alone form a run; a value that both groups share stands
    alone. Merging a run moves no corner of the empirical curve, nor the binormal estimates.
    """
    state = np.sign(positives) - np.sign(negatives)
    return np.flatnonzero(np.r_[True, (state[1:] != state[:-1]) | (state[1:] == 0)])
