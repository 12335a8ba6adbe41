"""Doubts about units, cutoffs, copied or split rows, follow-up and readers; and one question for each."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import rocfunctions
from rocfunctions.study.building import Reading, load_table
from rocfunctions.study.description import describe
from rocfunctions.study.proposing import propose
from tests.datafiles.support import losses, read
from tests.study.support import ILL, LACTATE, PCT, SIZE, answering, asked, built, people, scores, with_cells

RANDOM = np.random.default_rng(9)
IDS = [f"P{row:03}" for row in range(SIZE)]


@pytest.mark.parametrize(("cell", "meaning"), [(-9, "missing"), ("lost", "missing"), ("7.5 H", "Drop")])
def test_one_doubt_in_many_columns_is_one_question(cell, meaning):
    data = people(**{f"m{place}": with_cells(PCT + place, [cell]) for place in range(30)})
    assert len(asked(data)) == 1
    expected = with_cells(PCT + 29, [np.nan if meaning == "missing" else 7.5])
    assert_array_equal(scores(answering(data, meaning), "m29"), expected)


@pytest.mark.parametrize(
    "values",
    [
        np.where(np.arange(SIZE) % 2, (RANDOM.gamma(5, 30, SIZE)).round(), 0),
        np.where(np.arange(SIZE) % 20, -9, 0),
    ],
)
def test_a_code_is_asked_about_however_common(values):
    assert "may stand for a missing value" in asked(people(pct=values), status="ill", score="pct")[0].text


def test_a_question_mark_is_a_missing_value():
    study = read(people(pct=with_cells(PCT, ["?"]), ward=with_cells(ILL + 1, ["?"])), status="ill", by="ward")
    assert_array_equal(scores(study, "pct"), with_cells(PCT, [np.nan]))
    assert set(study.groups[0].labels) == {"1", "2"}


def test_two_units():
    mixed = np.where(np.arange(SIZE) % 7, LACTATE, 1000 * LACTATE)
    assert_array_equal(scores(answering(people(lactate=mixed), "one unit"), "lactate"), mixed)
    assert "one unit" in rocfunctions.roc_cautions("ROC_AUC", mixed, ILL)


def test_two_written_units_cannot_be_dropped():
    (question,) = asked(people(pct=[f"{x} mg/{'dL' if row % 2 else 'L'}" for row, x in enumerate(PCT)]))
    assert "one unit" in question.text and "strip" not in str(question)


def test_a_cutoff_outside_the_values():
    data = people(pct=[f"{value}%" for value in PCT])
    assert answering(data, "12%", cut="pct=12").markers[0].cutoffs == (0.12,)
    assert answering(people(), "right as it is", bands="pct=10,500").markers[0].bands == (10, 500)


def test_a_cutoff_beyond_a_detection_limit():
    data = people(pct=np.where(PCT > 20, ">20", PCT.astype(str)))
    assert ">20" in asked(data, cut="pct=50")[0].text
    assert read(data, cut="pct=20").markers[0].cutoffs == (20,)


@pytest.mark.parametrize("digits", [9, 11, 17])
def test_single_precision_written_in_full(digits):
    written = [float(f"{value:.{digits}g}") for value in PCT.astype(np.float32).tolist()]
    assert_array_equal(scores(read(people(pct=written)), "pct"), PCT)
    assert str(rocfunctions.roc_curve(written, ILL)) == str(rocfunctions.roc_curve(PCT, ILL))


def test_other_long_decimals_are_left_alone():
    for values in (PCT / 3, np.round(PCT) + 1e-12 * ILL, PCT + 1e-9 * ILL):
        assert_array_equal(scores(read(people(pct=values)), "pct"), values)


@pytest.mark.parametrize(
    "rows", [np.tile(np.arange(SIZE), 2), np.r_[np.arange(SIZE), RANDOM.integers(0, SIZE, 30)]]
)
def test_rows_that_were_pasted_again(rows):
    data = people(wbc=RANDOM.normal(9, 2, SIZE), age=RANDOM.normal(60, 9, SIZE)).iloc[rows]
    assert_array_equal(scores(answering(data, "copies"), "pct"), PCT)
    assert len(answering(data, "different person").condition) == len(rows)


def test_a_score_and_columns_computed_from_it_are_no_copies():
    total = RANDOM.integers(0, 40, 600)
    data = pd.DataFrame({"ill": total + RANDOM.integers(0, 30, 600) > 35, "total": total})
    assert len(read(data.assign(t=50 + total / 3, z=total**2, share=total / 40)).markers) == 4


def test_a_large_table_pasted_twice():
    data = pd.DataFrame({"ill": np.arange(15_000) % 2, "x": RANDOM.normal(size=15_000)})
    assert len(answering(pd.concat([data, data]), "copies").condition) == len(read(data).condition)


def test_codes_that_end_in_a_side():
    data = pd.concat(
        people(id=[f"{code}_{side}" for code in IDS], pct=PCT + len(side)) for side in ("L", "Re")
    )
    assert_array_equal(answering(data, "one person's").patients.codes, np.tile(np.arange(SIZE), 2))


def test_long_record_numbers_that_repeat_in_any_order():
    data = people(Dossier=RANDOM.choice(10**7, SIZE)).iloc[RANDOM.integers(0, SIZE, 120)]
    assert '"Dossier" repeats' in asked(data.assign(pct=RANDOM.normal(size=120)))[0].text


def test_a_persons_forms_are_joined():
    status, labs = pd.DataFrame({"id": IDS, "ill": ILL}), pd.DataFrame({"id": IDS, "pct": PCT})
    data = pd.concat([status.assign(form="entry").iloc[1:], labs.assign(form="labs")]).sort_values("id")
    study = read(data, status="ill")
    assert_array_equal(study.condition, ILL[1:])
    assert_array_equal(scores(study, "pct"), PCT[1:])


def test_a_status_is_filled_in_for_its_own_person_alone():
    visits = [pd.DataFrame({"id": IDS, "pct": PCT + visit}) for visit in (0, 1)]
    visits[1]["ill"] = [None, *ILL[1:]]
    study = answering(pd.concat(visits), "all of that person's", status="ill", patient="id")
    assert_array_equal(study.condition, np.tile(ILL[1:], 2))


def test_a_follow_up_time_beside_the_status():
    data = people(ill=np.where(ILL, "dead", np.where(LACTATE > 5, "transplant", "alive")), futime=PCT + 1)
    keywords = {"status": "ill", "positive": "dead", "negative": "alive"}
    assert ("time", "futime") in asked(data, **keywords)[0].answers[0].settings
    description = describe(**keywords, time="futime", competing="transplant")
    times, competing = Reading(load_table(data, description), description).follow_up()
    assert_array_equal(times.values, PCT + 1)
    assert_array_equal(competing, data["ill"] == "transplant")


@pytest.mark.parametrize(
    ("status", "time"),
    [("rel", "edrel"), ("death", "ttdeath"), ("Relapse status", "relapse_days"), ("MACE", "MACE.time")],
)
@pytest.mark.parametrize("is_named", [True, False])
def test_a_time_that_is_named_after_the_status(status, time, is_named):
    data = people(**{time: np.rint(100 * PCT)}).rename(columns={"ill": status})
    keywords = {"status": status} if is_named else {}
    (question,) = asked(data, **keywords)
    assert question.answers[0].settings == (("time", time),)
    assert [marker.name for marker in read(data, time="none", **keywords).markers] == ["pct", "lactate"]
    assert propose(load_table(data, describe()), describe(**keywords)).markers == ["pct", "lactate"]
    assert read(data, kind={time: "measurement"}, **keywords).markers[-1].name == time


@pytest.mark.parametrize(
    ("status", "marker"),
    [("mi", "bmi"), ("death", "p_death"), ("cad", "cad_score"), ("hf", "smoking_years"), ("as", "ast")],
)
def test_a_marker_that_is_named_after_the_status_draws_no_question(status, marker):
    data = people(smoking=ILL[::-1], **{marker: PCT + 1}).rename(columns={"ill": status})
    assert read(data, status=status).markers[-1].name == marker


def test_no_end_of_follow_up_is_left_out_unasked():
    ends = np.where(ILL, "dead", np.where(LACTATE > 5, "transplant", "censored"))
    data = people(ill=ends, dauer=PCT + 1)
    assert "follow-up time" in asked(data, status="ill", positive="dead", negative="censored")[0].text
    for more in ({}, {"negative": "censored"}):
        description = describe(status="ill", positive="dead", time="dauer", horizon=10, **more)
        (question,) = asked(data, **description.keywords())
        settings = next(
            each.settings for each in question.answers if ("competing", "transplant") in each.settings
        )
        reading = Reading(load_table(data, description), description.answered(settings))
        assert_array_equal(reading.follow_up()[1], ends == "transplant")


def test_a_reader_who_scores_the_other_way_round():
    ratings = {"Ann": LACTATE, "Bo": PCT, "AI": 10 - LACTATE}
    data = pd.concat(
        pd.DataFrame({"case": IDS, "ill": ILL, "who": who, "x": x}) for who, x in ratings.items()
    )
    study = answering(data, "other way round", patient="case", reader="who")
    assert_allclose(np.ptp(scores(study, "x")[-SIZE:] - LACTATE), 0, atol=1e-12)
    kept = built(data, describe(patient="case", reader="who", flip="none"))
    assert_array_equal(scores(kept, "x"), data["x"])


def test_exclusions_are_worded_without_syntax():
    data = people(age=with_cells(np.linspace(30, 80, SIZE), [None]), site=np.resize(["A", "B", "C"], SIZE))
    study = read(data, status="ill", where=["age>=40", "site!=C"], name=["age=Age", "site:C=Leeds"])
    assert list(losses(study)) == ["Age under 40", "missing Age", "site Leeds"]


@pytest.mark.parametrize(
    "keywords", [{"where": "id!=P007"}, {"where": "born!=1957-03-09"}, {"missing": "id=P007"}]
)
def test_a_value_that_singles_somebody_out_is_withheld(keywords):
    born = np.datetime_as_string(np.datetime64("1957-03-09") + 40 * np.arange(SIZE))
    study = read(people(id=IDS, born=born), **keywords)
    assert "P007" not in repr(study) and "1957" not in repr(study)
