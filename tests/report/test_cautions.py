"""Each caution of a formula also reaches the report on the same data, for every kind of study."""

import numpy as np
import pandas as pd
import pytest

import rocfunctions as roc
from tests.methods.test_follow_up import cohort
from tests.report.support import Written


def people(cases, controls, shift):
    ill = np.arange(cases + controls) < cases
    generator = np.random.default_rng(1)
    x, age = generator.normal(size=(2, len(ill))).round(2)
    site = np.where(np.arange(len(ill)) % 15 == 0, "Hull", "York")
    return pd.DataFrame({"ill": 1 * ill, "x": x + shift * ill, "age": age, "site": site})


def markers(cases, controls, shift):
    data = people(cases, controls, shift)
    return data, {"score": "x"}, [roc.roc_summary(data.x, data.ill)]


def at_a_cutoff():
    data = people(40, 40, 1)
    return data, {"score": "x", "cut": "x=2.2"}, [roc.accuracy_at(data.x, data.ill, 2.2)]


def many_markers():
    data = people(12, 40, 1)
    block = pd.DataFrame(
        np.random.default_rng(2).normal(size=(52, 10)).round(2) + data[["ill"]].values
    ).add_prefix("m")
    return block.assign(ill=data.ill), {}, [roc.delong_multi(block, data.ill)]


def validation_set(shift):
    development, late = people(40, 40, 1), people(20, 60, shift)
    data = pd.concat([development.assign(cohort="A"), late.assign(cohort="B")])
    return data, {"score": "x", "validate": "cohort=B"}, [roc.roc_summary(late.x, late.ill)]


def subgroups():
    data = people(40, 50, 1)
    formulas = [
        roc.roc_by(["x", *data.x], ["ill", *data.ill], ["site", *data.site]),
        roc.roc_adjusted(data.x, data.ill, data[["site"]]),
    ]
    return data, {"score": "x", "by": "site", "adjust": "site"}, formulas


def patients(rows):
    data = people(sum(rows), sum(rows), 1).assign(patient=np.repeat(np.arange(2 * len(rows)), 2 * rows) + 1)
    return data, {"score": "x", "patient": "patient"}, [roc.roc_clustered(data.x, data.ill, data.patient)]


def panel():
    data = people(12, 60, 1)
    formulas = [roc.logistic_validate(data[["x", "age"]], data.ill)]
    return data, {"score": "x", "panel": ["x", "age"]}, formulas


def readers_of_four_and_four_cases():
    case, reader, modality = (each.ravel() for each in np.meshgrid(range(8), list("ABC"), ["CT", "MR"]))
    rating = np.random.default_rng(3).integers(1, 5, 48) + (case < 4)
    data = pd.DataFrame(
        {"case": case + 1, "reader": reader, "modality": modality, "ill": 1 * (case < 4), "x": rating}
    )
    columns = data.x, data.ill, data.case, data.reader, data.modality
    options = {"score": "x", "patient": "case", "reader": "reader", "modality": "modality"}
    return data, options, [roc.mrmc_test(*columns), roc.mrmc_areas(*columns)]


def ratings():
    counts = [4, 2, 1, 1, 0], [0, 1, 1, 2, 4]
    data = pd.DataFrame([["Normal", *counts[0]], ["Abnormal", *counts[1]]], columns=["Status", *"12345"])
    return data, {"ratings": True}, [roc.rating_auc(*counts), roc.binormal_fit(*counts)]


def review():
    data = pd.DataFrame(
        {"study": list("ABC"), "TP": [20, 31, 9], "FP": [5, 12, 2], "FN": [4, 3, 6], "TN": [50, 70, 33]}
    )
    return data, {"review": True}, [roc.accuracy_pool(data.TP, data.FP, data.FN, data.TN)]


def follow_up():
    a, _, times, status = cohort(7, 60, competing=False)
    data, late = pd.DataFrame({"x": -a, "time": times, "ill": status}), round(np.sort(times)[-5], 2)
    options = {"score": "x", "time": "time", "horizon": str(late)}
    return data, options, [roc.roc_time(data.x, data.time, data.ill, late)]


STUDIES = {
    "small groups": lambda: markers(6, 30, 1),
    "below chance": lambda: markers(30, 30, -0.2),
    "8 patients with 10 rows each": lambda: patients([10] * 4),
    "uneven rows": lambda: patients([1, 1, 2, 4, 12] * 3),
    "perfect": lambda: markers(30, 30, 9),
    "nearly perfect in the validation set": lambda: validation_set(2.7),
    "below chance in the validation set": lambda: validation_set(-0.5),
    "nearly perfect": lambda: markers(20, 60, 2.7),
} | {
    each.__name__: each
    for each in (
        at_a_cutoff,
        many_markers,
        subgroups,
        panel,
        readers_of_four_and_four_cases,
        ratings,
        review,
        follow_up,
    )
}


@pytest.mark.parametrize("name", STUDIES)
def test_each_caution_of_a_formula_is_on_the_summary(tmp_path, name):
    data, options, formulas = STUDIES[name]()
    status = {"status": "ill"} if "ill" in data else {}
    summary = Written(tmp_path, data, **status, **options).text("Summary")
    cautions = [
        caution.removeprefix("At this cutoff") for formula in formulas for caution in formula.cautions
    ]
    assert cautions
    assert [caution for caution in cautions if caution not in summary] == []
