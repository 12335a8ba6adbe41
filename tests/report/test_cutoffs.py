"""What a report says of cutoffs, yes/no tests, prevalence, panels and partial verification."""

import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

import rocfunctions as roc
from tests.report.support import Written

SIZE = 240
_random = np.random.default_rng(21)
ILL = np.arange(SIZE) % 3 == 0
CRP, WBC, NOISE = (_random.normal(10 + shift * ILL, 2).round(2) for shift in (3, 2, 0))
RAPID = np.where(_random.random(SIZE) < np.where(ILL, 0.8, 0.1), "Positive", "Negative")


@pytest.fixture
def written(tmp_path):
    def write(columns, **options):
        data = pd.DataFrame({"ill": ILL * 1} | columns)
        return Written(tmp_path, data, status="ill", **{"score": list(columns)} | options)

    return write


def interval(count, total, method):
    low, high = stats.binomtest(int(count), int(total)).proportion_ci(method=method)
    return f"{low:.1%} to {high:.1%}"


@pytest.mark.parametrize(
    ("options", "method", "cited", "absent"),
    [
        ({}, "wilson", "Wilson", "Clopper|Simel"),
        ({"ci": "conventional"}, "exact", "Clopper", "Wilson|Koopman"),
    ],
)
def test_tables_sentences_and_methods_change_together(written, options, method, cited, absent):
    report = written({"crp": CRP}, prevalence=0.1, **options)
    table, text = report.table("Cutoffs", "Accuracy of crp"), report.text()
    expected = interval(table["True positives"][0], ILL.sum(), method)
    assert table["Sensitivity"][1] == expected and expected in report.summary
    assert cited in text and not re.search(absent, text)
    corrected = roc.cutoff_validate(CRP, ILL)["Sensitivity, corrected"].estimate
    assert table["Sensitivity, corrected for optimism"][0] == approx(corrected)


def test_predictive_values_and_net_benefit_need_a_prevalence(written):
    assert not re.search(
        "PPV|predictive value was|Probability, from|et benefit at", written({"crp": CRP}).text()
    )
    report = written({"crp": CRP}, prevalence="sample", cut={"crp": 12})
    hits, positives = (ILL & (CRP >= 12)).sum(), (CRP >= 12).sum()
    ppv = report.table("Cutoffs", "Accuracy of crp")["PPV at 33.3% prevalence"]
    assert ppv[:2] == [approx(hits / positives), interval(hits, positives, "wilson")]
    benefit = report.table("Net benefit", "Net benefit at")["crp ≥ 12"]
    assert benefit[1] == approx((hits - (positives - hits) / 4) / SIZE)


def test_a_marker_that_does_not_beat_chance_gets_no_cutoff(written):
    report = written({"crp": CRP, "noise": NOISE}, panel=["noise"])
    assert "No cutoff was derived for noise" in report.summary
    assert "No cutoff was derived for the panel" in report.summary
    assert "Accuracy of noise" not in report.text("Cutoffs")


def test_a_yes_no_test_has_a_table_and_its_indeterminate_results_count_as_errors(written):
    results = np.where(np.arange(SIZE) < 30, "unclear", RAPID)
    report = written({"rapid": results, "crp": CRP}, indeterminate="unclear")
    counts = pd.crosstab(results, ILL * 1)
    table = report.table("Cutoffs", "Results of rapid")
    assert table["Positive"][:2] == counts.loc["Positive", [1, 0]].tolist()
    assert (table["Indeterminate"], table["Total"]) == ([10, 20, 30], [80, 160, 240])
    accuracy = report.table("Cutoffs", "Accuracy of rapid")
    hits = counts.loc["Positive", 1]
    assert accuracy["Sensitivity"] == [approx(hits / 70), interval(hits, 70, "wilson")]
    assert accuracy["Sensitivity, indeterminate as errors"] == [
        approx(hits / 80),
        interval(hits, 80, "wilson"),
    ]
    assert accuracy["Specificity, indeterminate as errors"][0] == approx(counts.loc["Negative", 0] / 160)
    assert "30 results were indeterminate" in report.summary
    assert "chosen from these data, which favours it" in report.text("Tests compared")


@pytest.mark.parametrize(
    ("name", "lead"),
    [
        ("CRP (mg/L)", "At 12 mg/L or more, CRP had"),
        ("Age, years", "At 12 years or more, Age had"),
        ("HbA1c (%)", "At 12% or more, HbA1c had"),
        ("CRP (day 1)", "At 12 or more, CRP (day 1) had"),
    ],
)
def test_a_unit_goes_with_the_cutoff(written, name, lead):
    assert lead in written({name: CRP}, cut={name: 12}).summary


def test_a_short_scale_has_every_cutoff_and_several_can_be_prespecified(written):
    total = CRP.round()
    report = written({"total": total}, cut=["total=13", "total=10"], bands={"total": [10, 13, 14]})
    assert report.table("Cutoffs", "Accuracy of total")["Positive result"][:2] == ["≥ 13", "≥ 10"]
    assert "cutoffs for total (13 and 10) were prespecified" in report.text("For the paper")
    every = report.table("Cutoffs", "at every cutoff")
    assert {rule: row[0] for rule, row in every.items()} == approx(
        {f"≥ {score:g}": (total[ILL] >= score).mean() for score in np.unique(total)[1:]}
    )
    assert list(report.table("Likelihood ratios", "Likelihood ratios of")) == ["≤ 9", "10–12", "13", "≥ 14"]


@pytest.mark.slow
def test_what_a_marker_adds_to_a_base_model(written):
    report = written({"crp": CRP, "wbc": WBC}, panel=["crp", "wbc"], base="wbc", prevalence=0.1)
    both, base = (roc.logistic_validate(block, ILL)["Corrected area"] for block in (np.c_[CRP, WBC], WBC))
    table = report.table("Panel", "corrected for optimism")
    assert table["Difference in AUC"] == [approx(both.estimate - base.estimate)]
    assert "fitted better than the base model alone (likelihood-ratio test, p < 0.001)" in report.summary
    probability = roc.logistic_score(np.c_[CRP, WBC], ILL)["Probability"].astype(float)
    accuracy = report.table("Panel", "Accuracy of the panel")
    assert accuracy["True positives"] == [roc.cutoff_best(probability, ILL)["TP"][0]]
    assert accuracy["Sensitivity, corrected for optimism"][0] < accuracy["Sensitivity"][0]
    treated = probability / (1 - probability) * (1 / 9) / (1 / 2) >= 0.2 / 0.8
    apparent = 0.1 * treated[ILL].mean() - 0.9 * treated[~ILL].mean() / 4
    benefit = report.table("Net benefit", "Net benefit at")
    assert benefit["Base model"][2] < benefit["Panel"][2] < apparent < benefit["Panel"][2] + 0.003


def test_a_marker_that_the_validation_set_lacks_costs_only_its_own_validation(written):
    late = np.arange(SIZE) >= 150
    columns = {"crp": CRP, "wbc": np.where(late, np.nan, WBC), "cohort": np.where(late, "B", "A")}
    report = written(columns, score=["crp", "wbc"], validate="cohort=B")
    assert list(report.table("Validation", "Diagnostic accuracy")) == ["crp"]
    assert "In the validation set: wbc is left out. Fewer than two cases" in report.summary


def test_a_column_called_panel_is_told_apart_from_the_fitted_panel(written):
    late = np.arange(SIZE) >= 150
    columns = {"Panel": CRP, "Base model": WBC, "cohort": np.where(late, "B", "A")}
    both = ["Panel", "Base model"]
    report = written(columns, score=both, panel=both, base="Base model", validate="cohort=B")
    aucs = report.table("Validation", "AUCs in the validation set")
    assert list(aucs) == ["Fitted panel", "Fitted base model", "Panel", "Base model"]
    pairs = CRP[late & ILL][:, None] - CRP[late & ~ILL]
    assert aucs["Panel"][0] == approx(np.mean((pairs > 0) + (pairs == 0) / 2))
    assert re.search(r"for the fitted panel, .* for Panel and .* for Base model", report.summary)


def test_a_caution_names_the_highest_grade_without_a_sign(written):
    titre = np.select([np.sort(CRP)[-6] < CRP, CRP > 12, CRP > 9], ["1:320", "1:160", "1:80"], "1:40")
    assert "At 1:320, fewer than 10 people" in written({"ana": titre}, cut="ana=1:320").text("Cutoffs")


def test_partial_verification_is_corrected_only_where_it_goes_with_the_result(written):
    skipped = np.arange(SIZE) % 4 > 0
    status = np.where(skipped & (RAPID == "Negative"), np.nan, ILL)
    report = written({"ill": status, "rapid": RAPID}, score="rapid", prevalence=0.1)
    table = roc.accuracy_verified(RAPID == "Positive", 1, status)
    sensitivity, odds = table["Sensitivity"].estimate, table["DLR+"].estimate / 9
    assert f"Corrected for this, sensitivity was {sensitivity:.1%}" in report.summary
    assert f"positive predictive value was {odds / (1 + odds):.1%}" in report.summary
    assert "only the test's result" in report.text("For the paper")
    assert approx(table["DLR−"].estimate) in [cell for row in report.rows("Bedside lookup") for cell in row]
    at_random = written({"ill": np.where(skipped, np.nan, ILL), "rapid": RAPID}, score="rapid")
    assert "verification" not in at_random.text()


@pytest.mark.parametrize("option", ["panel", "adjust"])
def test_the_methods_do_not_deny_a_missing_predictor_or_covariate(written, option):
    columns = {"crp": CRP, "age": np.where(np.arange(SIZE) < 5, np.nan, NOISE)}
    options = {option: ["crp", "age"] if option == "panel" else "age"}
    text = written(columns, score="crp", **options).text("For the paper")
    assert "No results were missing" not in text
    assert "excluded only from the analyses that needed it" in text
