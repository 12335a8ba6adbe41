"""The report's numbers are the formulas', and the papers'."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import rocfunctions as roc
from rocfunctions.documents.formatting import formatted
from rocfunctions.documents.styles import RISK
from rocfunctions.wording.numbers import interval, percent
from tests.report.support import PRIMER, Composed, Written, study

SHARED = Path(__file__).parents[3] / "shared" / "data"
AIMS = [("youden", None), ("sensitivity", 0.9), ("specificity", 0.9)]
STUDIES = {
    "primer": (PRIMER, "any_mood", None, ["internalizing_raw", "internalizing_t", "affective_raw"], []),
    "asah": (SHARED / "asah.csv", "outcome", "Poor", ["wfns", "s100b", "ndka", "gos6"], ["gos6"]),
    "pancreas": (SHARED / "wieand_pancreas.csv", "status", None, ["ca199", "ca125"], []),
    "suicide": (SHARED / "cutpointr_suicide.csv", "suicide", None, ["dsi", "age"], ["age"]),
}


def cells(values):
    return ["∞" if value == np.inf else approx(value, rel=1e-12) for value in values]


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.shared] * (name != "primer")) for name in STUDIES]
)
def test_every_table_equals_the_formulas(name):
    path, column, positive, scores, lower = STUDIES[name]
    report = Composed(path, status=column, positive=positive, score=scores, lower=lower, prevalence=0.1)
    data = pd.read_csv(path)
    for marker in scores:
        ranges = data[marker], data[column]
        how = {"positive": positive, "direction": "lower" if marker in lower else "higher"}
        check_auc(report, marker, ranges, how)
        if report.table("AUCs", "Area under")[label(marker, how)][-1] < 0.05:
            check_cutoffs(report, marker, ranges, how)
            check_bands(report, marker, ranges, how)
    pairs = report.table("AUCs", "Paired")
    assert len(pairs) == len(scores) * (len(scores) - 1) // 2
    for pair, (difference, se, limits, z, p, *_) in pairs.items():
        names = pair.split(" − ")
        directions = ["lower" if marker in lower else "higher" for marker in names]
        test = roc.delong_test(data[names[0]], data[names[1]], data[column], positive, directions)
        expected = test["Difference a − b"]
        assert [difference, se, z, p] == approx(
            [expected.estimate, expected.se, test["z"].estimate, test["p"].estimate]
        )
        assert limits == interval(expected)


def label(marker, how):
    return f"{marker} (lower values)" if how["direction"] == "lower" else marker


def check_auc(report, marker, ranges, how):
    auc = roc.roc_summary(*ranges, **how)["Area"]
    assert report.table("AUCs", "Area under")[label(marker, how)][:4] == cells(
        [auc.estimate, auc.se, auc.lower, auc.upper]
    )
    described = roc.roc_describe(*ranges, how["positive"])
    rows = [f"{measure} {group} the condition" for group in ("with", "without") for measure in ("Mean", "SD")]
    if means := report.table("AUCs", "Means").get(marker):  # a grade has none
        assert means[:4] == cells([described[row].estimate for row in rows])


def check_cutoffs(report, marker, ranges, how):
    table = report.table("Cutoffs", f"Accuracy of {marker}")
    for place, rule in enumerate(table["Positive result"]):
        cutoff = float(rule[2:])
        assert rule[0] == ("≤" if how["direction"] == "lower" else "≥")
        assert cutoff in [roc.cutoff_best(*ranges, *aim, **how)["Cut"][0] for aim in AIMS[place:]]
        accuracy = roc.accuracy_at(*ranges, cutoff, prevalence=0.1, **how)
        assert table["False negatives"][place] == accuracy["FN"].estimate
        for name, row in {"Sensitivity": "Sensitivity", "PPV at 10% prevalence": "PPV"}.items():
            assert table[name][2 * place :][:2] == [
                approx(accuracy[row].estimate),
                interval(accuracy[row], percent),
            ]
    corrected = roc.cutoff_validate(*ranges, **how)["Sensitivity, corrected"].estimate
    assert table["Sensitivity, corrected for optimism"][0] == approx(corrected)
    grey = roc.grey_zone(*ranges, **how)["Share in the grey zone"].estimate
    assert report.table("Cutoffs", "The grey zone")[marker][-1] == approx(grey)


def check_bands(report, marker, ranges, how):
    table = report.table("Likelihood ratios", f"ratios of {marker}")
    end = -1 if how["direction"] == "lower" else 0
    edges = [float(re.findall(r"[\d.]+", name)[end if "–" in name else 0]) for name in list(table)[1:]]
    assert roc.cutoff_best(*ranges, **how)["Cut"][0] in edges
    bands = roc.dlr_table(*ranges, edges, prevalence=0.1, **how)
    assert [row[3] for row in table.values()] == cells(bands["DLR"])
    assert [row[5] for row in table.values()] == cells(bands["Probability"])


def test_the_primers_printed_figures(tmp_path):
    """Youngstrom (2014), Tables IV and V."""
    written = Written(
        tmp_path,
        PRIMER,
        prevalence="10%",
        cut={"internalizing_raw": 15},
        bands={"internalizing_raw": [7, 12, 17, 24]},
    )
    assert [row[0] for row in written.table("AUCs", "Area under").values()] == approx(
        [0.735, 0.72, 0.638], abs=5e-4
    )
    bands = written.table("Likelihood ratios", "ratios of internalizing_raw").values()
    assert [row[3] for row in bands] == approx([0.24, 0.62, 0.90, 1.57, 3.54], abs=5e-3)
    assert [row[5] for row in bands] == approx([0.026, 0.065, 0.091, 0.149, 0.283], abs=5e-4)
    benefits = written.table("Net benefit", "Net benefit at")
    place = next(row for row in written.rows("Net benefit") if row[0] == "Policy").index("Threshold 10%") - 1
    assert benefits["Treat everyone"][place] == approx(0)  # at a threshold equal to the prevalence
    assert benefits["internalizing_raw ≥ 15"][place] == approx(0.1 * 162 / 241 - 0.9 * 114 / 348 / 9)


@pytest.mark.parametrize("lower", [False, True])
def test_a_long_cutoff_is_shortened_without_moving_anybody(lower):
    random = np.random.default_rng(4)
    ill = random.random(3000) < 0.4
    scores = random.normal(ill * (-1 if lower else 1)) / 1000 + 7
    report = Composed(pd.DataFrame({"x": scores, "ill": ill}), lower="x" if lower else None)
    table = report.table("Cutoffs", "Accuracy of x")
    for place, rule in enumerate(table["Positive result"]):
        positive = scores <= float(rule[2:]) if lower else scores >= float(rule[2:])
        assert len(rule) < 13
        assert table["True positives"][place] == np.sum(positive & ill)
        assert table["False positives"][place] == np.sum(positive & ~ill)


def test_a_table_of_counts_gets_the_cutoffs_of_its_rows():
    negatives, positives = [33, 6, 6, 11, 2], [3, 2, 2, 11, 33]
    counts = pd.DataFrame([negatives, positives], index=["no", "yes"], columns=range(1, 6))
    rows = study({"Rating": np.repeat(range(1, 6), positives)}, {"Rating": np.repeat(range(1, 6), negatives)})
    tables = [
        Composed(data, **options).table("Cutoffs", "Accuracy of Rating")
        for data, options in ((counts, {"ratings": True}), (rows, {}))
    ]
    assert {**tables[0], "Positive result": None} == {**tables[1], "Positive result": None}


def test_rare_cases_are_spread_over_the_bands():
    random = np.random.default_rng(3)
    report = Composed(
        study({"x": random.normal(2.5, 1, 56).round(2)}, {"x": random.normal(0, 1, 560).round(2)})
    )
    cut = report.table("Cutoffs", "Accuracy of x")["Positive result"][0].removeprefix("≥ ")
    bands = report.table("Likelihood ratios", "ratios of x")
    assert max(cases for cases, *_ in bands.values()) < 0.6 * 56
    (opened,) = (row for name, row in bands.items() if name.startswith((f"{cut} to", f"≥ {cut}")))
    assert opened[3] > 1


def test_each_marker_has_its_own_rows_and_a_pair_the_shared_ones():
    data = pd.read_csv(PRIMER)
    data.loc[(data["any_mood"] == 1) & (data["affective_raw"] < 3), "internalizing_t"] = None
    report = Composed(data)
    assert report.table("AUCs", "Area under")["affective_raw"][0] == approx(0.638, abs=5e-4)
    pairs, shared = report.table("AUCs", "Paired"), data.dropna()
    test = roc.delong_test(shared["internalizing_t"], shared["affective_raw"], shared["any_mood"])
    difference, *_, p, _, rows = pairs["internalizing_t − affective_raw"]
    assert (difference, p, rows) == approx(
        (test["Difference a − b"].estimate, test["p"].estimate, len(shared))
    )
    assert pairs["internalizing_raw − affective_raw"][-1] == 589
    assert "of cases, 0% of controls" in report.summary


def test_infinite_scores_rank_beyond_the_others_and_have_no_mean():
    data = pd.read_csv(PRIMER)[["any_mood", "internalizing_raw"]].astype(float)
    data.loc[data["internalizing_raw"] > 40, "internalizing_raw"] = np.inf
    report = Composed(data)
    capped = roc.roc_auc(data["internalizing_raw"].clip(upper=99), data["any_mood"])
    assert report.table("AUCs", "Area under")["internalizing_raw"][0] == approx(capped)
    assert not [each for each in report.parts["AUCs"].exhibits if "Means" in each.title]


@pytest.mark.parametrize(
    ("share", "text"), [(0, "0%"), (0.0004, "<0.1%"), (0.0007, "0.1%"), (0.9993, "99.9%"), (0.9996, ">99.9%")]
)
def test_a_table_rounds_a_rare_risk_as_a_sentence_does(share, text):
    assert formatted(share, RISK) == percent(share) == text
