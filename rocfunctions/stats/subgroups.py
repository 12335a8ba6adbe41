"""One marker's AUC in separate groups of people, and the test that those AUCs are equal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import hypot, inf, nan

import numpy as np
import scipy

from rocfunctions.errors import NoAnswerError, RocError
from rocfunctions.stats.auc import auc_estimate, twice_outranked
from rocfunctions.stats.bootstrap import SEED, batch_sizes
from rocfunctions.stats.estimates import Floats, Integers, Reals, Tested, chi_square_p, wald_test, welch_df
from rocfunctions.stats.sample import Sample
from rocfunctions.stats.tally import Tally, tally
from rocfunctions.stats.variables import Variable

MAX_GROUPS = 200
MOST_PERMUTED = 100_000  # people

_FEWEST_MISRANKED = 8


@dataclass(frozen=True)
class GroupAuc:
    """A group that lacks cases or controls has no `tally`, and NaN for its AUC."""

    label: str
    n_positive: int
    n_negative: int
    auc: Tested
    tally: Tally | None

    @property
    def smaller(self) -> int:
        return min(self.n_positive, self.n_negative)


@dataclass(frozen=True)
class EqualAucs:
    """For two groups, DeLong's t and the first AUC minus the second; for more, Cochran's Q on the logits.

    Where a group is too small for the statistic's usual distribution, `p` and the difference's confidence
    interval come from its `permutations`. `p` is NaN if there are then too many people to permute.
    """

    labels: tuple[str, ...]
    statistic: float
    df: float
    p: float
    difference: Tested | None = None
    delong_p: float | None = None
    permutations: int = 0


@dataclass(frozen=True)
class GroupAucs:
    """`test` takes the groups with at least 2 cases and 2 controls, and is None without two of those."""

    name: str
    groups: tuple[GroupAuc, ...]
    test: EqualAucs | None


def aucs_by_group(
    sample: Sample,
    groups: Variable,
    confidence: float = 0.95,
    conventional: bool = False,
    tested: bool = True,
) -> GroupAucs:
    """The first marker in each of the labelled `groups`. A row without a label is in none."""
    labels = groups.labels_seen
    if len(labels) > MAX_GROUPS:
        raise RocError(
            f'"{groups.name}" has {len(labels):,} different values, and the limit is {MAX_GROUPS} groups. '
            "Put a measurement such as age into bands first, or adjust for it."
        )

    def group_auc(label: str) -> GroupAuc:
        rows = np.flatnonzero(groups.has(label))
        condition = sample.condition[rows]
        cases = int(np.count_nonzero(condition))
        if cases in (0, len(rows)):
            return GroupAuc(label, cases, len(rows) - cases, Tested(nan, nan, nan, nan), None)
        counts = tally(sample.markers[0][rows], condition, sample.signs[0])
        auc = auc_estimate(counts, confidence, conventional)
        return GroupAuc(label, cases, len(rows) - cases, auc, counts)

    aucs = tuple(map(group_auc, labels))
    if not any(group.smaller for group in aucs):
        raise NoAnswerError(f'No group of "{groups.name}" has both cases and controls.')
    compared = [group for group in aucs if group.smaller > 1]
    return GroupAucs(groups.name, aucs, _test(compared, confidence) if tested and len(compared) > 1 else None)


def _test(groups: Sequence[GroupAuc], confidence: float) -> EqualAucs:
    labels, tallies = tuple(g.label for g in groups), [g.tally for g in groups if g.tally]
    aucs, variances = np.array([(t.auc, sum(t.variance_parts)) for t in tallies]).T
    pairs = np.array([float(t.n_positive) * t.n_negative for t in tallies])
    statistic = _t if len(groups) == 2 else _cochran_q
    observed = float(statistic(aucs, variances, pairs))
    if len(groups) == 2:
        se, (first, second) = hypot(*np.sqrt(variances)), (g.n_positive + g.n_negative for g in groups)
        df = welch_df((variances[0], variances[1]), (first, second)) if se else inf  # as pROC counts them
        difference = wald_test(float(aucs[0] - aucs[1]), se, confidence, df)
        test = EqualAucs(labels, observed, df if se else nan, difference.p, difference, difference.p)
    else:
        df = len(groups) - 1
        test = EqualAucs(labels, observed, df, chi_square_p(observed, df))

    # As a proportion's normal approximation needs enough events, an AUC's needs enough misranked people.
    pooled = np.average(aucs, weights=[group.smaller for group in groups])
    misranked = min(group.smaller for group in groups) * min(pooled, 1 - pooled)
    if misranked >= max(_FEWEST_MISRANKED, len(groups)) and variances.all():
        return test
    people = sum(group.n_positive + group.n_negative for group in groups)
    if people > MOST_PERMUTED:
        return replace(test, p=nan, difference=test.difference and replace(test.difference, p=nan))
    permuted = np.abs(statistic(*_permuted_aucs(tallies, 999 if people <= 2000 else 199), pairs))
    return _by_permutation(test, permuted, confidence)


def _t(aucs: Floats, variances: Floats, pairs: Floats) -> Reals:
    aucs_differ = aucs[..., 0] - aucs[..., 1]
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(aucs_differ, aucs_differ / np.sqrt(variances.sum(axis=-1)), 0)


def _cochran_q(aucs: Floats, variances: Floats, pairs: Floats) -> Reals:
    """An AUC of 0 or 1 has no logit. It is taken as if one pair had changed places (Brunner et al. 2018)."""
    aucs = np.where((aucs > 0) & (aucs < 1), aucs, np.abs(aucs - 1 / pairs))
    logits = scipy.special.logit(aucs)
    weights = (aucs * (1 - aucs)) ** 2 / np.where(variances > 0, variances, 2 / pairs**2)
    mean = np.average(logits, axis=-1, weights=weights, keepdims=True)
    return np.sum(weights * (logits - mean) ** 2, axis=-1)


def _by_permutation(test: EqualAucs, permuted: Floats, confidence: float) -> EqualAucs:
    """The interval holds the differences that the same permutations would not reject (Pauly et al. 2016)."""
    permuted = np.sort(permuted * (1 + 1e-9))[::-1]  # a tie with the observed statistic counts against it
    p = (1 + int(np.count_nonzero(permuted >= abs(test.statistic)))) / (1 + len(permuted))
    difference = test.difference
    if difference and difference.se:
        allowed = int(np.ceil((1 - confidence) * (1 + len(permuted)) - 1e-9)) - 2
        margin = difference.se * (permuted[allowed] if allowed >= 0 else inf)
        lower, upper = np.clip([difference.estimate - margin, difference.estimate + margin], -1, 1).tolist()
        difference = replace(difference, lower=lower, upper=upper)
    return replace(test, p=p, difference=difference and replace(difference, p=p), permutations=len(permuted))


def _permuted_aucs(tallies: Sequence[Tally], permutations: int) -> tuple[Floats, Floats]:
    """Each group's AUC and its variance (a column) in each permutation of the cases and of the controls.

    Scores are first replaced by their ranks in their own group, with cases and controls weighted equally, so
    that groups with one ROC curve are alike even if the marker runs higher in one (Venkatraman 2000).
    """
    ranks = [
        twice_outranked(t.positives) / t.n_positive + twice_outranked(t.negatives) / t.n_negative
        for t in tallies
    ]
    distinct, levels = np.unique(np.concatenate(ranks).round(12), return_inverse=True)
    cases = np.sort(np.repeat(levels, np.concatenate([t.positives for t in tallies]).astype(np.intp)))
    controls = np.sort(np.repeat(levels, np.concatenate([t.negatives for t in tallies]).astype(np.intp)))
    sizes = np.array([(t.n_positive, t.n_negative) for t in tallies], dtype=np.intp)
    generator = np.random.default_rng(SEED)

    def dealt(levels: Integers, sizes: Integers, count: int) -> Integers:
        """Keys in ascending order of permutation, group and level."""
        groups = generator.permuted(np.tile(np.repeat(np.arange(len(sizes)), sizes), (count, 1)), axis=1)
        groups += len(sizes) * np.arange(count)[:, None]
        return np.sort(groups.astype(np.int64) * len(distinct) + levels, axis=1)

    def placed(keys: Integers, others: Integers, own: Integers, other: Integers) -> tuple[Floats, Floats]:
        """Each group's mean share of the `others` that lie below, and that mean's variance."""
        flat, starts = others.ravel(), np.cumsum(own) - own
        twice = np.searchsorted(flat, keys, "left") + np.searchsorted(flat, keys, "right")
        twice -= 2 * others.shape[1] * np.arange(len(keys))[:, None]
        twice -= 2 * np.repeat(np.cumsum(other) - other, own)
        sums, squares = (np.add.reduceat(twice.astype(float) ** power, starts, axis=1) for power in (1, 2))
        variances = np.maximum(squares - sums**2 / own, 0) / (own - 1) / own
        return sums / own / (2 * other), variances / 4 / other / other

    batches = []
    for count in batch_sizes(permutations, int(sizes.sum())):
        of_cases, of_controls = dealt(cases, sizes[:, 0], count), dealt(controls, sizes[:, 1], count)
        aucs, variances = placed(of_cases, of_controls, *sizes.T)
        batches.append((aucs, variances + placed(of_controls, of_cases, *sizes.T[::-1])[1]))
    aucs, variances = np.concatenate(batches, axis=1)
    return aucs, variances
