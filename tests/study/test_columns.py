"""Choosing the status and the markers."""

import numpy as np
import pandas as pd
import pyreadstat
import pytest

import rocfunctions
from rocfunctions.errors import RocError
from tests.datafiles.support import AGE, CLEAN, CRP, DISEASE, contents, read


def frame(**columns):
    return pd.DataFrame(CLEAN | columns)


def test_the_only_possible_status_is_taken_and_named():
    assert '"disease", the only column' in read(frame()).audit.notes[0]


def test_several_possible_statuses_are_listed():
    data = frame(outcome=["Good", "Poor"] * 5)
    with pytest.raises(RocError, match=r'"disease" holds "1" \(5\), "0" \(5\); "outcome" holds "Good"'):
        read(data)
    assert read(data, positive="poor").status == "outcome"


def test_a_slip_in_the_status_does_not_hand_its_place_to_another_column():
    data = frame(disease=["yes", "no"] * 4 + ["yes", "noo"], smoker=[0, 1] * 5)
    with pytest.raises(RocError, match=r'"disease".*"smoker"'):
        read(data)
    with pytest.raises(RocError, match='"noo", is first in row 10'):
        read(data, status="disease")


def test_sex_is_a_status_only_when_named():
    data = frame(sex=[0, 1] * 5, Geschl=["F", "M"] * 5)
    assert read(data).status == "disease"
    assert read(data, status="sex").condition.sum() == 5


@pytest.mark.parametrize("labels", [(False, True), ("No ", "YES"), ("control", "Case"), ("0", "1.0")])
def test_plain_pairs_need_no_positive(labels):
    assert contents(read(frame(disease=[labels[ill] for ill in DISEASE]))) == CLEAN


def test_one_and_two_need_a_positive():
    data = frame(disease=[2 - ill for ill in DISEASE])
    with pytest.raises(RocError, match=r"(?s)--positive 1.*--positive 2"):
        read(data)
    assert contents(read(data, positive="1")) == contents(read(data, positive=1)) == CLEAN
    with pytest.raises(RocError, match='no label "3"'):
        read(data, positive=3)


def test_names_are_found_in_any_case_and_slips_get_the_nearest():
    data = frame().rename(columns={"crp": "CRP level"})
    (marker,) = read(data, score=["crp_level"], lower=["CRP LEVEL"]).markers
    assert (marker.name, marker.sign) == ("CRP level", -1)
    with pytest.raises(RocError, match=r'no column "crp levle". The nearest names: "CRP level"'):
        read(data, score=["crp levle"])


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("PatientID", AGE, "identifier"),
        ("Case no.", AGE, "identifier"),
        ("Case no.", [*AGE[:-1], "12b"], "identifier"),
        ("x", [3, 1, 2, 4, 5, 10, 9, 8, 7, 6], "numbers the rows"),
        ("seen", [45_300 + age for age in AGE], "dates"),
        ("seen", [20240101 + age % 28 for age in AGE], "dates"),
        ("seen", pd.date_range("2024-01-01", periods=10), "dates"),
        ("note", list("abcdefghij"), "not hold numbers"),
        ("lists", [[age] for age in AGE], "identifier"),
        ("dose", [7] * 10, "same value"),
        ("spare", [None] * 10, "empty"),
        (
            "tumour size",
            [age if ill else None for age, ill in zip(AGE, DISEASE, strict=True)],
            "fewer than two",
        ),
    ],
)
def test_columns_that_are_no_markers_are_passed_over_with_the_reason(name, values, reason):
    study = read(frame(**{name: values}), status="disease")
    assert contents(study) == CLEAN
    assert reason in study.audit.columns[name]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("NO", CRP),
        ("patient age", AGE),
        ("number of nodes", AGE),
        ("score", range(10)),
        ("platelets", [age * 4000 for age in AGE]),
    ],
)
def test_markers_that_resemble_identifiers_are_kept(name, values):
    assert name in contents(read(frame(**{name: values})))


def test_a_marker_that_is_mostly_undetectable_is_not_passed_over():
    with pytest.raises(RocError, match=r'Column "troponin", 6 rows \(1, 2, 3'):
        read(frame(troponin=["ND"] * 6 + [1.5, 2, 3, 8]), status="disease")


def test_nullable_and_categorical_columns():
    data = frame(age=pd.array([None, *AGE[1:]], dtype="Int64"))
    data["disease"] = pd.Categorical([("no", "yes")[ill] for ill in DISEASE])
    assert contents(read(data)) == CLEAN | {"age": [None, *AGE[1:]]}


def test_spss_labels_and_user_missing_codes(tmp_path):
    grades = [3, 1, 2, 1, 9, 3, 2, 3, 2, 1]
    pyreadstat.write_sav(
        frame(disease=[2 - ill for ill in DISEASE], age=[-1, *AGE[1:]], grade=grades, ward=grades[::-1]),
        tmp_path / "study.sav",
        variable_value_labels={
            "disease": {1: "Sepsis", 2: "Other"},
            "grade": {1: "mild", 2: "moderate", 3: "bad", 9: "unknown"},
            "ward": {1: "East", 2: "West", 3: "North"},
        },
        missing_ranges={"grade": [9], "age": [{"lo": -9, "hi": -1}]},
        variable_measure={"grade": "ordinal", "ward": "nominal"},
    )
    for positive in ("sepsis", "1"):
        study = read(tmp_path / "study.sav", status="disease", positive=positive)
        assert (study.positive_label, study.negative_label) == ("Sepsis", "Other")
        assert contents(study)["grade"] == [3, 1, 2, 1, None, 3, 2, 3, 2, 1]
        assert contents(study)["age"] == [None, *AGE[1:]]
        assert study.markers[-1].score_names == {1: "mild", 2: "moderate", 3: "bad"}
        assert list(study.audit.passed_over) == ["ward"]


def test_single_precision_scores_keep_their_typed_decimals(tmp_path):
    data = frame(crp=np.float32(CRP), disease=np.float32(DISEASE))
    data.to_stata(tmp_path / "study.dta", write_index=False)
    assert contents(read(data)) == contents(read(tmp_path / "study.dta")) == CLEAN


def test_stata_labels_outrank_their_codes(tmp_path):
    data = frame(disease=np.subtract(1, DISEASE))
    data.to_stata(
        tmp_path / "study.dta", write_index=False, value_labels={"disease": {0: "case", 1: "control"}}
    )
    assert contents(read(tmp_path / "study.dta")) == CLEAN


@pytest.mark.parametrize(
    ("labels", "decided"),
    [
        ({0: "No sepsis", 1: "Sepsis"}, True),
        ({0: "Sepsis", 1: "No sepsis"}, False),
        ({0: "ill", 1: "well"}, False),
    ],
)
def test_a_code_never_decides_against_its_label(tmp_path, labels, decided):
    pyreadstat.write_sav(frame(), tmp_path / "study.sav", variable_value_labels={"disease": labels})
    if decided:
        assert contents(read(tmp_path / "study.sav")) == CLEAN
    else:
        with pytest.raises(RocError, match="--positive"):
            read(tmp_path / "study.sav")


def test_a_result_of_two_words_is_a_marker():
    results = ["Positive", "neg", "pos", "Negative", None] * 2
    study = read(frame(rapid=results), status="disease")
    assert contents(study)["rapid"] == [1, 0, 1, 0, None] * 2
    assert study.markers[-1].score_names == {0: "Negative", 1: "Positive"}


def test_an_ordered_categorical_is_ranked_by_its_order():
    grades = pd.Categorical(["high", "low", "mid", None, "low"] * 2, ["low", "mid", "high"], ordered=True)
    assert contents(read(frame(grade=grades)))["grade"] == [3, 1, 2, None, 1] * 2
    stages = pd.Categorical([1, 2, 3, 3, 2] * 2, [3, 2, 1], ordered=True)
    assert contents(read(frame(stage=stages)))["stage"] == [3, 2, 1, 1, 2] * 2


def test_infinite_scores_rank_beyond_the_others(tmp_path):
    data = frame(crp=[np.inf, -np.inf, *CRP[2:]])
    data.to_csv(tmp_path / "study.csv", index=False)
    assert contents(read(data)) == contents(read(tmp_path / "study.csv")) == data.to_dict("list")


def test_the_formulas_find_a_label_by_its_short_form_as_the_report_does():
    assert list(rocfunctions.roc_status(["Y", "No", "Yes", "N"], "Y")["Status"]) == [1, 0, 1, 0]
