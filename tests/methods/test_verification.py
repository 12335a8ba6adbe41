"""ACCURACY_VERIFIED."""

import numpy as np
import pytest
from pytest import approx
from scipy import special, stats

import rocfunctions as roc
from rocfunctions.functions import call
from tests.formulas.oracles import failure

Z = stats.norm.ppf([0.025, 0.975])


def people(*counts):
    """From TP, FP, FN, TN, and the unverified positives and negatives."""
    status = np.repeat(np.array([1, 0, 1, 0, None, None]), counts)
    return np.repeat([1, 1, 0, 0, 1, 0], counts).tolist(), 1, status.tolist()


@pytest.mark.parametrize(
    ("counts", "sensitivity", "specificity"),
    [  # PVBcorrect 0.3.1: acc_bg, each estimate with its SE
        ((195, 232, 5, 39, 996, 1221), (0.8188628994, 0.06320034428), (0.5918753606, 0.01928758624)),
        ((231, 32, 27, 54, 166, 140), (0.8364667154, 0.02449803126), (0.7383980182, 0.03886267992)),
    ],
)
def test_estimates_agree_with_pvbcorrect(counts, sensitivity, specificity):
    table = roc.accuracy_verified(*people(*counts))
    for label, (value, se) in ("Sensitivity", sensitivity), ("Specificity", specificity):
        interval = special.expit(special.logit(value) + Z * se / value / (1 - value))
        assert (table[label].estimate, table[label].se, *table[label].limits) == approx(
            (value, se, *interval)
        )
    assert table["Sensitivity, uncorrected"] == roc.accuracy_2x2(*counts[:4])["Sensitivity"]
    assert table["Rows used"].estimate == sum(counts)


def test_with_everyone_verified_the_ratios_have_the_usual_log_intervals():
    table = roc.accuracy_verified(*people(137, 80, 104, 268, 0, 0))
    expected = 137 / 241 / (80 / 348) * np.exp(Z * np.sqrt(1 / 137 - 1 / 241 + 1 / 80 - 1 / 348))
    assert table["DLR+"].limits == approx(tuple(expected))
    assert table["Prevalence"].estimate == approx(241 / 589)


@pytest.mark.parametrize("seed", range(3))
def test_tied_scores_agree_with_weighting_the_verified(seed):
    generator = np.random.default_rng(seed)
    is_case = generator.random(600) < 0.3
    scores = np.round(generator.normal(size=600) - 1.5 * is_case)
    positive = scores <= -1
    seen = generator.random(600) < np.where(positive, 0.9, 0.3)
    weights = seen / np.where(positive, seen[positive].mean(), seen[~positive].mean())
    status = ["ill", *np.where(seen, np.where(is_case, "yes", "no"), "").tolist(), "yes"]
    table = roc.accuracy_verified(["score", *scores.tolist(), None], -1, status, direction="lower")
    assert table["Sensitivity"].estimate == approx(np.average(positive[is_case], weights=weights[is_case]))
    assert table["Specificity"].estimate == approx(np.average(~positive[~is_case], weights=weights[~is_case]))
    assert (table["Rows left out"].estimate, table.cautions) == (1, ())
    other = roc.accuracy_verified(["score", *scores.tolist(), None], 1, status, direction="lower")
    assert "assumption does not hold" in " ".join(other.cautions)


def test_a_result_that_was_never_verified_is_an_error():
    assert "nobody with a negative one" in failure("ACCURACY_VERIFIED", *people(20, 30, 0, 0, 5, 90))


def test_an_empty_cell_gives_an_estimate_without_an_interval():
    rows = call("ACCURACY_VERIFIED", *people(20, 30, 0, 12, 5, 90))
    assert rows[1][:2] == ["Sensitivity", 1] and "empty cell" in rows[1][3].reason
    assert 0 < rows[2][3] < rows[2][1] < rows[2][4] < 1
