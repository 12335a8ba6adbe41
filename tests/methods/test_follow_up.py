"""ROC_TIME, ROC_TIME_TEST, ROC_TIME_CURVE and C_INDEX."""

import numpy as np
import pytest
from pytest import approx

import rocfunctions as roc
from tests.formulas.oracles import failure
from tests.methods.support import in_r


def cohort(seed, size=200, tied=False, competing=True):
    """Two markers, the times, and 0 for censored, 1 for the event or 2 for a competing one."""
    generator = np.random.default_rng(seed)
    a, noise = generator.normal(size=(2, size))
    ends = generator.exponential([np.full(size, 8), 8 * np.exp(-a), np.full(size, 25 if competing else 1e9)])
    columns = a, a + noise, ends.min(axis=0)
    return *(np.ceil(columns) if tied else np.round(columns, 9)), ends.argmin(axis=0)


def weighted(times, status, horizon, counts):
    """The weights of the cases and of the controls, if each person stands for `counts` people."""
    staying = np.ones(len(times))
    for time in np.unique(times[(status == 0) & (times <= horizon)]):
        later = counts @ (times > time)
        staying[times > time] *= later / (later + counts @ ((times == time) & (status == 0)))
    cases = (times <= horizon) & (status == 1)
    return counts / staying * cases, counts / staying * ((times > horizon) | (status == 2))


def auc(scores, *follow_up):
    cases, controls = weighted(*follow_up)
    return cases @ (np.sign(scores[:, None] - scores) + 1) @ controls / 2 / cases.sum() / controls.sum()


def influences(statistic, size):
    return np.array([statistic(1 + 1e-6 * one) - statistic(1 - 1e-6 * one) for one in np.eye(size)]) / 2e-6


@pytest.mark.parametrize("tied", [False, True])
def test_the_auc_is_the_weighted_share_of_pairs_and_its_se_their_derivative(tied):
    a, b, times, status = cohort(1, 50, tied)
    of_a, of_b = (influences(lambda counts, x=x: auc(x, times, status, 4, counts), 50) for x in (a, b))
    one = roc.roc_time(-a, times, status, 4, direction="lower")
    paired = roc.roc_time_test(a, b, times, status, 4)
    assert one["AUC"] == paired["AUC a"] == approx([auc(a, times, status, 4, np.ones(50))])
    assert [*one["SE"], *paired["SE"]] == approx(
        np.std([of_a, of_a - of_b], axis=1, ddof=1) * 50**0.5, rel=1e-5
    )
    assert [*one["Cases"], *one["Censored"]] == [np.sum((times <= 4) & (status == k)) for k in (1, 0)]


def test_the_curve_has_the_weighted_rates_and_the_same_auc():
    a, _, times, status = cohort(2, tied=True)
    curve = roc.roc_time_curve(a, times, status, 5)
    cases, controls = weighted(times, status, 5, np.ones(200))
    positive = a >= curve["Cutoff"][:, None]
    assert curve["Sensitivity"] == approx(positive @ cases / cases.sum())
    assert curve["Specificity"] == approx(~positive @ controls / controls.sum())
    assert curve["PPV"][1:] == approx(positive[1:] @ cases / (positive[1:] @ (cases + controls)))
    assert curve["NPV"][:-1] == approx(~positive[:-1] @ controls / (~positive[:-1] @ (cases + controls)))
    area = np.trapezoid(curve["Sensitivity"], curve["False-alarm rate"])
    assert [area] == approx(roc.roc_time(a, times, status, 5)["AUC"])


@pytest.mark.parametrize("tied", [False, True])
def test_c_is_the_share_of_comparable_pairs(tied):
    a, _, times, status = cohort(3, 60, tied)
    event = status == 1
    comparable = event[:, None] & ((times[:, None] < times) | ((times[:, None] == times) & ~event))
    credit = comparable * (np.sign(a[:, None] - a) + 1) / 2
    table = roc.c_index(a, times, status)
    se = np.linalg.norm(influences(lambda w: w @ credit @ w / (w @ comparable @ w), 60))
    assert (table["C"].estimate, table["C"].se) == approx((credit.sum() / comparable.sum(), se), rel=1e-5)
    assert table["Comparable pairs"].estimate == comparable.sum()


@pytest.mark.program
@pytest.mark.parametrize(("tied", "tolerance"), [(False, 1e-5), (True, 0.01)])
def test_they_agree_with_risk_regression_and_survival(tied, tolerance):
    """With tied times, riskRegression's SE approximates the derivative that ours takes exactly."""
    sets = [dict(zip("abts", cohort(seed, 150 + seed, tied, seed % 2), strict=True)) for seed in range(6)]
    body = """library(survival); library(prodlim)
        r <- Score(list(a = a, b = b), Hist(t, s) ~ 1, data.frame(t, s), times = c(3, 6), metrics = "auc",
                   null.model = FALSE, cause = 1)$AUC
        k <- concordance(Surv(t, s == 1) ~ a, reverse = TRUE)
        list(c(r$score$AUC[1:2], -r$contrasts$delta.AUC, k$concordance, sqrt(k$var)),
             c(r$score$se[1:2], r$contrasts$se))"""
    for data, (exact, ses) in zip(sets, in_r("riskRegression", body, sets), strict=True):
        a, b, *follow_up = data.values()
        one, paired = roc.roc_time(a, *follow_up, [3, 6]), roc.roc_time_test(a, b, *follow_up, [3, 6])
        c = roc.c_index(a, *follow_up)["C"]
        assert [*one["AUC"], *paired["Difference a − b"], c.estimate, c.se] == approx(exact, abs=1e-10)
        assert [*one["SE"], *paired["SE"]] == approx(ses, rel=tolerance)


def test_labels_headers_and_missing_values_are_read():
    a, _, times, status = cohort(4)
    words = np.array(["Alive", "Dead", "Transplant"])[status]
    table = roc.roc_time(["bili", None, *a], ["days", 3, *times], ["end", "Dead", *words], 5, "dead", "alive")
    assert table["AUC"] == roc.roc_time(a, times, status, 5)["AUC"]
    assert f'"Transplant" ({np.sum(status == 2)}) is a competing event' in table.facts[0]
    assert "missing value: 1 (row 2)" in " ".join(table.facts)
    yes_no = np.where(status == 1, "yes", "no")
    assert roc.c_index(a, times, yes_no)["C"] == roc.c_index(a, times, status)["C"]


def test_without_censoring_it_is_the_plain_auc():
    a, _, times, status = cohort(5)
    table = roc.roc_time(a, times, np.maximum(status, 1), 3, 1, "none")
    assert table["AUC"] == approx([roc.roc_auc(a, (times <= 3) & (status < 2))])


def test_bad_input_is_named_with_its_row():
    a, _, times, status = cohort(6)
    assert "Row 3 of times is -1" in failure("ROC_TIME", a, [1, 2, -1, *times[3:]], status, 5)
    assert "Row 2 of horizons cannot be used. Nobody was followed beyond 999" in failure(
        "ROC_TIME", a, times, status, [5, 999]
    )
    assert "no cases" in failure("ROC_TIME_CURVE", a, times, status, 1e-9)
    assert "Row 1 of horizons is 0" in failure("ROC_TIME", a, times, status, 0)
    assert "which means censored" in failure("ROC_TIME", a, times, 1 + (status == 1), 5)
    assert "which means censored" in failure("C_INDEX", a, times, status, 1, "censord")
    assert "which of them is the event" in failure("C_INDEX", a, times, status, 7)
    assert "200 labels" in failure("C_INDEX", a, np.abs(a), times)


def test_a_late_horizon_and_a_wrong_direction_are_cautioned():
    a, _, times, status = cohort(7)
    assert roc.roc_time(a, times, status, 3).cautions == ()
    assert "choose an earlier time" in " ".join(roc.roc_time(a, times, status, np.sort(times)[-4]).cautions)
    for table in roc.roc_time(-a, times, status, 3), roc.c_index(-a, times, status):
        assert 'set the direction to "lower"' in " ".join(table.cautions)
