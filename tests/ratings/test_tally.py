"""Counting by score: infinite scores, and tables of counts."""

from math import inf

import numpy as np
import pytest

from rocfunctions.errors import RocError
from rocfunctions.stats.tally import tally, tally_of_counts


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("decimals", [0, 2, 12])
@pytest.mark.parametrize("size", [4, 50, 1500])
def test_infinite_scores_are_tied_beyond_the_others(size, decimals, sign):
    rng = np.random.default_rng(size)
    scores, condition = rng.normal(0, 3, size).round(decimals), np.arange(size) % 2 == 0
    scores[rng.choice(size, 4, replace=False)] = inf, inf, -inf, -inf
    counted = tally(scores, condition, sign)
    levels, row_levels = np.unique(sign * scores, return_inverse=True)
    assert counted.scores.tolist() == (sign * levels).tolist()
    assert counted.row_levels().tolist() == row_levels.tolist()
    assert counted.positives.tolist() == np.bincount(row_levels, condition).tolist()
    assert counted.negatives.tolist() == np.bincount(row_levels, ~condition).tolist()
    for cutoff in (-inf, -1e300, 0.5, 1e300, inf):
        assert counted.level_of(cutoff) == (levels < sign * cutoff).sum()


@pytest.mark.parametrize("sign", [1, -1])
def test_counts_give_the_tally_of_their_rows(sign):
    scores, positives, negatives = [3, 1, 2, 5, 4], [2, 3, 0, 33, 11], [6, 33, 0, 2, 11]
    rows = tally(np.repeat(np.r_[scores, scores] * 1.0, positives + negatives), np.arange(101) < 49, sign)
    counted = tally_of_counts(scores, positives, negatives, sign)
    assert counted.scores.tolist() == rows.scores.tolist()
    assert counted.true_positives.tolist() == rows.true_positives.tolist()
    assert (counted.auc, counted.variance_parts) == (rows.auc, rows.variance_parts)


def test_huge_counts_do_not_overflow():
    assert tally_of_counts([1, 2], [1e15, 3e15], [3e15, 1e15]).auc == pytest.approx(0.75)
    with pytest.raises(RocError, match="limit"):
        tally_of_counts([1, 2], [1e18, 1], [1, 1e18])
