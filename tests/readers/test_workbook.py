"""reader_study.xlsx gives the formulas' numbers for other studies, in Calc and in `recalc` alike."""

from itertools import combinations
from math import inf, nan

import pandas as pd
import pytest
from pytest import approx

import rocfunctions as roc
from rocfunctions.documents.templates.reader_study import build
from rocfunctions.documents.templates.reader_study.live_readings import LiveReadings, example
from rocfunctions.errors import RocError
from rocfunctions.functions import call
from rocfunctions.recalc import calculate
from tests.readers.studies import as_rows, aucs_by_pairs, simulated
from tests.readers.templates import PROGRAMS, READER_STUDY, editor, saved_values, shown_by

EXAMPLE_ROWS = len(example().ratings)


@pytest.fixture(scope="module", params=PROGRAMS)
def edited(request):
    with editor(request.param, READER_STUDY) as edit:
        yield edit


def pasted(rows, clear=True):
    """In the sheet's order of columns."""
    cells = [[reader, modality, case, truth, rating] for rating, truth, case, reader, modality in rows]
    rest = [[None] * 5] * (EXAMPLE_ROWS - len(rows)) if clear else []
    return [["who", "how", "which", "ill", "score"], *cells, *rest]


def columns(rows):
    return [list(cells) for cells in zip(*rows, strict=True)]


def parts(estimate):
    return [estimate.estimate, estimate.se, *estimate.limits]


def test_the_saved_example_says_that_it_is_synthetic():
    shown, study = saved_values(READER_STUDY), example()
    test = roc.mrmc_test(study.ratings, study.truth, study.case, study.reader, study.modality)
    assert shown.row("Results", "Of equal mean AUCs")[-1] == approx(test["p"].estimate)
    assert all("synthetic" in shown.text(sheet) for sheet in shown.sheets)


@pytest.mark.parametrize(("modalities", "readers", "design"), [(2, 3, "random"), (4, 2, "fixed cases")])
def test_a_pasted_study_gets_its_tests_and_aucs(edited, modalities, readers, design):
    ratings, truth = simulated(modalities, readers, 20, 25)
    rows = as_rows(ratings, truth)
    shown, test = (
        edited(first_row=pasted(rows), design=[[design]]),
        roc.mrmc_test(*columns(rows), design=design),
    )
    overall = [test[row].estimate for row in ("F", "Numerator df", "Denominator df", "p")]
    assert shown.row("Results", "Of equal mean AUCs") == approx(overall)
    assert shown.row("Results", "One reader's AUC")[-1] == approx(test["Cov3"].estimate)
    names = [f"m{number + 1}" for number in range(modalities)]
    for name in names:
        assert shown.row("Results", name) == approx(parts(test[f"AUC: {name}"]))
    for pair in map(" − ".join, combinations(names, 2)):
        assert shown.row("Results", pair)[:4] == approx(parts(test[pair]))
    for reader, aucs in enumerate(aucs_by_pairs(ratings, truth).T):
        assert shown.row("Readers", f"r{reader + 1}")[::2] == approx(aucs)
    assert "synthetic" not in shown.text() and "Wald" not in shown.text()


def test_a_degenerate_reader_costs_only_that_curve(edited):
    ratings, truth = simulated(2, 3, 20, 25)
    ratings[1, 0] = 3 * truth
    shown = edited(first_row=pasted(rows := as_rows(ratings, truth)))
    curves = roc.mrmc_curves(*columns(rows), modality="m2")
    assert shown.row("Readers", "r1")[2:] == [1, "–"]
    assert shown.row("Readers", "r2")[3] == approx(curves["r2"][-1])
    assert "No curve can be fitted for r1" in shown.text("Curves")
    assert "m1 − m2" in shown.text("Results")


def test_one_modality_with_an_algorithm(edited):
    rows = [[*row[:4], None] for row in as_rows(*simulated(1, 4, 20, 25))]
    shown = edited(first_row=pasted(rows), algorithm_label=[["r2"]])
    standalone = roc.mrmc_standalone(*columns(rows)[:4], "r2")
    difference = standalone["Difference"]
    assert shown.under("Results", "Modality")[0][3:] == approx(
        [difference.estimate, *difference.limits, standalone["p"].estimate]
    )
    assert call("ROC_SENTENCE", "MRMC_STANDALONE", *columns(rows)[:4], "r2") in shown.text("Results")
    assert shown.row("Results", "All readings") == approx(parts(standalone["Readers' mean AUC"]))
    assert [row[0] for row in shown.under("Readers", "Reader")] == ["r1", "r3", "r4", "r2"]


def test_a_message_names_the_row_of_the_sheet(edited):
    rows = as_rows(*simulated(2, 2))
    rows[30][0] = "high"
    book = calculate(READER_STUDY)
    header_row = int(book.value("Workings", "header_row"))
    assert book.value("Data", f"C{header_row}") == "Reader"
    shown = edited(first_row=pasted(rows))
    assert f"Row {header_row + 31} of ratings" in shown.text("Results")
    assert shown.row("Results", "Of equal mean AUCs") == []


@pytest.mark.parametrize(
    ("typed", "opening"), [(None, "Which"), ("sick", "Nobody has the status “sick”. Which")]
)
def test_labels_are_asked_about_in_the_sheets_own_words(edited, typed, opening):
    rows = [
        [rating, "tumour" if ill else "benign", *rest] for rating, ill, *rest in as_rows(*simulated(2, 2))
    ]
    shown = edited(first_row=pasted(rows), positive_label=[[typed]])
    assert f"{opening} label has the condition" in shown.text("Results") and "argument" not in shown.text()
    assert "beside “Label of the cases”" in shown.text("Data")
    assert "Label of the cases" in [row[0] for row in shown.sheets["Data"]]


def test_readers_who_rated_different_cases(edited):
    rows = as_rows(*simulated(2, 4, 20, 24))
    halves = {case: at % 2 for at, case in enumerate(dict.fromkeys(row[2] for row in rows))}
    rows = [row for row in rows if halves[row[2]] == (row[3] in ("r1", "r2"))]
    shown, test = edited(first_row=pasted(rows)), roc.mrmc_test(*columns(rows))
    assert shown.row("Results", "m1 − m2")[:4] == approx(parts(test["m1 − m2"]))
    assert len(shown.row("Readers", "r4")) == 4


def test_what_is_left_of_the_example_stops_the_results(edited):
    shown = edited(first_row=pasted(as_rows(*simulated(2, 2)), clear=False))
    assert "example are still on the Data sheet" in shown.text("Results")
    assert shown.under("Readers", "Reader") == []


@pytest.mark.parametrize("size", [(5, 2), (2, 21)])
def test_a_study_too_large_to_show_is_tested_whole_and_says_so(edited, size):
    shown = edited(first_row=pasted(rows := as_rows(*simulated(*size))))
    test = roc.mrmc_test(*columns(rows))
    assert shown.row("Results", "Of equal mean AUCs")[-1] == approx(test["p"].estimate)
    assert shown.row("Results", "m1 − m2")[:4] == approx(parts(test["m1 − m2"]))
    assert "room for only" in shown.text("Readers")


@pytest.mark.parametrize("modalities", [1, 3])
def test_it_can_be_built_with_a_studys_own_readings(modalities):
    ratings, truth = simulated(modalities, 3, 20, 25)
    ratings[0, 0, 0] = inf
    scores, status, cases, readers, shown_in = columns(as_rows(-ratings, truth))
    readers = [f"={reader}" for reader in readers]
    study = LiveReadings(scores, status, cases, readers, shown_in if modalities > 1 else None, "lower", "=r3")
    shown = shown_by(calculate(build(study)), READER_STUDY)
    assert shown.row("Readers", "=r1")[::2] == approx(aucs_by_pairs(ratings, truth)[:, 0])
    aucs = aucs_by_pairs(ratings, truth)
    differences = [row[3] for row in shown.under("Results", "Modality")[:modalities]]
    assert differences == approx(aucs[:, :2].mean(axis=1) - aucs[:, 2])
    assert "synthetic" not in shown.text() and "No modality" not in shown.text()


def test_it_can_be_built_with_some_readings_missing():
    ratings, truth = simulated(2, 4, 45, 45)
    ratings[0, 0, 0] = ratings[1, 3, 7] = nan
    study = columns(as_rows(ratings, truth))
    shown = shown_by(calculate(build(LiveReadings(*study))), READER_STUDY)
    assert shown.row("Results", "m1 − m2")[:4] == approx(parts(roc.mrmc_test(*study)["m1 − m2"]))


def test_more_readers_than_room_are_refused(tmp_path):
    data = pd.DataFrame(as_rows(*simulated(1, 21)), columns=["rating", "ill", "case", "reader", "modality"])
    roles = {"status": "ill", "score": "rating", "patient": "case", "reader": "reader"}
    with pytest.raises(RocError, match="room for 20 readers"):
        roc.report(data, tmp_path / "report.xlsx", live=tmp_path / "live.xlsx", **roles)
