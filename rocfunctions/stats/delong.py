"""Comparing the AUCs of markers measured on the same people (DeLong, DeLong and Clarke-Pearson 1988)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import inf, nan, sqrt

import numpy as np
import scipy

from rocfunctions.errors import NoAnswerError
from rocfunctions.stats.auc import auc_interval, twice_outranked
from rocfunctions.stats.estimates import (
    Flags,
    Floats,
    Integers,
    Reals,
    Tested,
    chi_square_p,
    wald_test,
    welch_df,
)
from rocfunctions.stats.sample import Sample


@dataclass(frozen=True)
class Placements:
    """Per marker and row, the pairs with the other group that are ranked rightly.

    They are counted in halves, so they are whole numbers and markers that rank alike cancel exactly.
    `clusters` numbers the patients of the cases' rows and of the controls' rows, if any has several.
    """

    of_positives: list[Integers]
    of_negatives: list[Integers]
    clusters: tuple[Integers, Integers] | None = None

    @property
    def twice_pairs(self) -> int:
        return 2 * len(self.of_positives[0]) * len(self.of_negatives[0])

    @cached_property
    def sizes(self) -> tuple[int, int]:
        """How many patients each group has."""
        if self.clusters is None:
            return len(self.of_positives[0]), len(self.of_negatives[0])
        return _distinct(self.clusters[0]), _distinct(self.clusters[1])

    @cached_property
    def patients(self) -> int:
        return sum(self.sizes) if self.clusters is None else _distinct(np.concatenate(self.clusters))

    def auc(self, marker: int, confidence: float, conventional: bool = False) -> Tested:
        auc, se, df = self._estimate(self.of_positives[marker], self.of_negatives[marker])
        return auc_interval(auc, se, self.sizes, confidence, df, conventional)

    def difference(self, a: int, b: int, confidence: float = 0.95) -> Tested:
        """AUC a − AUC b, with DeLong's z. Clusters are often few, so they take Welch's t."""
        positives, negatives = self.of_positives, self.of_negatives
        difference, se, df = self._estimate(positives[a] - positives[b], negatives[a] - negatives[b])
        return wald_test(difference, se, confidence, inf if self.clusters is None else df)

    def _estimate(self, positives: Integers, negatives: Integers) -> tuple[float, float, float]:
        """The mean placement, its SE and its degrees of freedom."""
        terms = self._variance_terms(positives, negatives)
        df = welch_df(terms[:2], self.sizes) if sum(terms[:2]) else inf
        return int(positives.sum()) / self.twice_pairs, sqrt(max(sum(terms), 0)), df

    def _variance_terms(self, positives: Integers, negatives: Integers) -> tuple[float, float, float]:
        """What each group adds to the variance, and what patients with rows in both add (Obuchowski 1997)."""
        cases, controls = positives - positives.mean(), negatives - negatives.mean()

        def term(first: Reals, second: Reals, patients: int) -> float:
            return float(np.einsum("i,i", first, second)) * patients / (patients - 1) / self.twice_pairs**2

        shared = 0.0
        if self.clusters is not None:
            slots = max(int(patients.max()) for patients in self.clusters) + 1
            cases = np.bincount(self.clusters[0], cases, slots)
            controls = np.bincount(self.clusters[1], controls, slots)
            shared = 2 * term(cases, controls, self.patients)
        return term(cases, cases, self.sizes[0]), term(controls, controls, self.sizes[1]), shared


def _distinct(clusters: Integers) -> int:
    return int(np.count_nonzero(np.bincount(clusters)))


def patients_in_groups(clusters: Integers, condition: Flags) -> tuple[int, int]:
    """How many patients have a row with the condition, and how many a row without."""
    return _distinct(clusters[condition]), _distinct(clusters[~condition])


def placements(sample: Sample, clusters: Integers | None = None) -> Placements:
    """`clusters` numbers each row's patient, from 0 up."""
    of_positives, of_negatives = [], []
    for tally in sample.tallies:
        levels = tally.row_levels()
        of_positives.append(twice_outranked(tally.negatives).take(levels.compress(sample.condition)))
        outranked = twice_outranked(tally.positives).take(levels.compress(~sample.condition))
        of_negatives.append(2 * tally.n_positive - outranked)
    by_group = None if clusters is None else (clusters[sample.condition], clusters[~sample.condition])
    placed = Placements(of_positives, of_negatives, by_group)
    if min(placed.sizes) >= 2:
        return placed
    if clusters is None:
        raise NoAnswerError(
            f"A standard error needs at least 2 cases and 2 controls, but there are {sample.n_positive} "
            f"and {sample.n_negative}."
        )
    raise NoAnswerError(
        "A standard error needs at least 2 patients (clusters) with the condition and 2 without it. Check "
        "that the clusters say which patient each row belongs to."
    )


@dataclass(frozen=True)
class AucPair:
    """The AUC of marker `first` minus that of marker `second`. Its p is NaN if it has no variance."""

    first: int
    second: int
    difference: Tested
    holm_p: float


@dataclass(frozen=True)
class JointTest:
    """That all the AUCs are equal. It has no `p` where the groups are `too_small` for so many markers."""

    chi_square: float
    df: int
    too_small: bool

    @property
    def p(self) -> float:
        return nan if self.too_small else chi_square_p(self.chi_square, max(self.df, 1))


def compare_aucs(placed: Placements, confidence: float) -> tuple[list[AucPair], JointTest]:
    """DeLong's tests of two or more markers. The pairs are in the order 1 − 2, 1 − 3, ..., 2 − 3."""
    markers = len(placed.of_positives)
    couples = list(combinations(range(markers), 2))
    tests = [placed.difference(*couple, confidence) for couple in couples]
    adjusted = holm(np.array([test.p for test in tests])).tolist()
    chi_square, df = _joint_test(markers, tests)
    return (
        [AucPair(*couple, test, p) for couple, test, p in zip(couples, tests, adjusted, strict=True)],
        JointTest(chi_square, df, df > 1 and not _keeps_its_level(df, min(placed.sizes))),
    )


def _keeps_its_level(df: int, smaller_group: int) -> bool:
    """The statistic is Hotelling's T² at worst, on the smaller group alone: its covariance is estimated.

    That distribution gives the share of true nulls that chi-square would reject at 5%.
    """
    spare, critical = smaller_group - df, scipy.special.chdtri(df, 0.05)
    return spare > 0 and scipy.special.fdtrc(df, spare, critical * spare / df / (smaller_group - 1)) < 0.1


def _joint_test(markers: int, pairs: Sequence[Tested]) -> tuple[float, int]:
    """Chi-square and degrees of freedom for "all AUCs are equal". Markers that rank alike count once."""
    differences, ses = np.transpose([(pair.estimate, pair.se or 0.0) for pair in pairs])
    spread = np.zeros((markers, markers))
    spread[np.triu_indices(markers, 1)] = ses**2
    spread += spread.T
    covariance = (spread[0, 1:] + spread[1:, :1] - spread[1:, 1:]) / 2  # of the differences from the first
    variances, axes = np.linalg.eigh(covariance)
    varies = variances > 1e-13 * variances[-1]
    distances = differences[: markers - 1] @ axes
    if np.any(np.abs(distances[~varies]) > 1e-7):
        return nan, int(varies.sum())
    return float(np.sum(distances[varies] ** 2 / variances[varies])), int(varies.sum())


def holm(p_values: Floats) -> Floats:
    """Holm's (1979) adjustment for the number of comparisons. An undefined p stays undefined."""
    order = np.argsort(p_values)
    adjusted = np.empty_like(p_values)
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)
