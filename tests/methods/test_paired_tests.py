"""ACCURACY_COMPARE and VENKATRAMAN_TEST."""

from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, special, stats

import rocfunctions as roc
from rocfunctions.stats.paired_accuracy import exact_mcnemar_p, mcnemar_p, tango
from tests.formulas.oracles import failure
from tests.methods.support import in_r, rows_of, study


def test_a_table_agrees_with_propcis_dtcompair_and_mcnemar_test():
    results = np.repeat(list(product((0, 1), repeat=3)), [27, 10, 31, 4, 2, 10, 13, 16], axis=0)
    status, a, b = results.T
    ours = rows_of("ACCURACY_COMPARE", a, 1.0, -b, -1.0, status, None, "higher,lower")
    assert ours["Sensitivity a − b"][2:] == approx([-0.1564696, 0.2945140, 0.5316146], abs=2e-6)
    assert ours["Specificity a − b"][2:] == approx([-0.4433113, -0.1223695, 0.0010394], abs=2e-6)
    exact = [ours[f"{rate} a − b, exact test"][4] for rate in ("Sensitivity", "Specificity")]
    assert exact == approx([0.6776395, 0.0014505], abs=2e-7)
    assert ours["PPV a − b"][::4] == approx([29 / 64 - 26 / 40, 0.01440897])
    assert ours["Controls positive on a alone"][0] == 31
    mirrored = rows_of("ACCURACY_COMPARE", 1 - a, 1.0, 1 - b, 1.0, 1 - status)
    assert mirrored["NPV a − b"] == ours["PPV a − b"]


@pytest.mark.parametrize(("a", "b", "n"), [(0, 0, 15), (5, 0, 20), (1, 9, 12), (30, 22, 200)])
def test_tangos_interval_ends_where_the_score_test_rejects(a, b, n):
    for limit in tango(a, b, n, 0.95).limits:

        def loss(q, d=limit):
            return -special.xlogy([a, b, n - a - b], [q + d, q, 1 - 2 * q - d]).sum()

        bounds = max(0, -limit), (1 - limit) / 2
        q = optimize.minimize_scalar(loss, bounds=bounds, options={"xatol": 1e-12}).x
        assert abs(a - b - n * limit) / np.sqrt(n * (2 * q + limit * (1 - limit))) == approx(
            1.959964, abs=1e-4
        )
    assert exact_mcnemar_p(a, b) == approx(stats.binomtest(a, a + b).pvalue if a + b else 1)


@pytest.mark.parametrize("confidence", [0.9, 0.95])
def test_p_and_the_interval_beside_it_never_disagree(confidence):
    for a, b in product(range(31), repeat=2):
        if a + b <= 30:
            lower, upper = tango(a, b, 30, confidence).limits
            assert (lower > 0 or upper < 0) == (mcnemar_p(a, b) < 1 - confidence)


def test_a_cutoff_that_nobody_reaches_costs_only_its_predictive_value():
    (a, b), y = study(1)
    ours = roc.accuracy_compare(a, 99, b, 0, y)
    assert np.isnan(ours["PPV a − b"].estimate)
    assert ours["Sensitivity a − b"].estimate == approx(-(b[y] >= 0).mean())


@pytest.mark.program
@pytest.mark.slow
def test_untied_curves_agree_with_proc():
    sets = [{"a": a, "b": b, "y": y * 1} for (a, b), y in (study(seed, 40) for seed in range(3))]
    body = """r <- function(x) roc(y, x, direction = "<", quiet = TRUE)
        t <- roc.test(r(a), r(b), method = "venkatraman", progress = "none")
        c(t$statistic, t$p.value)"""
    for data, (e, p) in zip(sets, in_r("pROC", body, sets), strict=True):
        ours = roc.venkatraman_test(*data.values(), replicates=20_000)
        assert ours["E"].estimate == e
        assert ours["p"].estimate == approx(p, abs=0.04)


def distance(a, b, y):
    def errors(x):
        shared = np.array([y[x == value].mean() for value in np.sort(x)])
        return np.cumsum(shared) + (~y).sum() - np.cumsum(1 - shared)

    return np.abs(errors(a) - errors(b)).sum()


@pytest.mark.parametrize("seed", range(4))
def test_tied_curves_agree_with_every_permutation(seed):
    scores, y = study(seed, 10, decimals=0)
    a, b = stats.rankdata(scores, axis=1)
    every = [distance(np.where(s, b, a), np.where(s, a, b), y) for s in product((False, True), repeat=10)]
    ours = roc.venkatraman_test(*scores, y, replicates=20_000)
    assert ours["E"].estimate == approx(every[0])
    assert ours["p"].estimate == approx(np.mean(np.array(every) >= every[0] - 1e-9), abs=0.012)


def test_only_ranks_matter_and_row_order_does_not():
    (a, b), y = study(5, decimals=0)
    order = np.random.default_rng(0).permutation(80)
    beyond = np.where(a == a.max(), np.inf, np.exp(a))
    shuffled = rows_of("VENKATRAMAN_TEST", beyond[order], -b[order], y[order], None, "higher,lower")
    assert shuffled == rows_of("VENKATRAMAN_TEST", a, b, y)
    assert roc.venkatraman_test(a, np.exp(a), y)["p"].estimate == 1


def test_crossing_curves_with_equal_aucs_are_told_apart():
    y = np.arange(300) < 150
    a, b = np.random.default_rng(6).normal(size=(2, 300)) * np.where(y, [[3], [1 / 3]], 1)
    assert roc.venkatraman_test(a, b, y)["p"].estimate < 0.001 < 0.05 < roc.delong_test(a, b, y)["p"].estimate


def test_too_much_work_is_refused_with_the_limit():
    (a, b), y = study(7, 100_000)
    assert "at most 22,000 replicates" in failure("VENKATRAMAN_TEST", a, b, y, None, None, 100_000)
