"""primer.xlsx in real Calc: with the add-in it follows edits, and without it keeps its saved results."""

from functools import cache

import numpy as np
import pytest
from openpyxl import load_workbook
from pytest import approx

import rocfunctions as roc
from rocfunctions.documents.templates.primer import example
from rocfunctions.files import shipped
from tests.calc.account import Account
from tests.calc.office import VERSIONS, Office, calc
from tests.workbooks.books import Calculated
from tests.workbooks.primer_book import CLEARED, SHEETS, fill, numbers, pasted, study

pytestmark = pytest.mark.program
PRIMER = shipped("workbook_templates") / "primer.xlsx"
FOLLOW_THE_DATA = ("Step 4", "Step 5A", "Step 6", "Step 6 cutoffs", "Step 7", "Logistic")
USED_CELLS = """
cursor = book.Sheets.getByName({!r}).createCursor()
cursor.gotoEndOfUsedArea(True)
result = cursor.getDataArray()
"""
GERMAN = (
    '<item oor:path="/org.openoffice.Setup/L10N">'
    '<prop oor:name="ooSetupSystemLocale" oor:op="fuse"><value>de-DE</value></prop></item>'
)
DELETE = """
corner = book.NamedRanges.getByName('all_data').ReferredCells.RangeAddress
sheet = book.Sheets.getByName('Data')
sheet.{}.removeByIndex(corner.{} + {}, 1)
"""


@pytest.fixture(scope="module", params=VERSIONS)
def office(request):
    with calc(request.param) as running:
        yield running


@cache
def saved():
    return load_workbook(PRIMER, data_only=True)


def shown(opened):
    return Calculated(opened.value, SHEETS)


def used_cells(opened, sheet):
    """An error is None: asking Calc for each one's text takes minutes."""
    return opened.run(USED_CELLS.format(sheet))


def all_numbers(rows):
    return [float(cell) for row in rows for cell in row if type(cell) in (int, float)]


def assert_shows_what_was_saved(opened):
    for sheet in (*SHEETS, "Chart data"):
        expected = all_numbers(saved()[sheet].values)
        assert all_numbers(used_cells(opened, sheet)) == approx(expected), sheet


def test_it_follows_deletions_and_survives_being_saved(office, tmp_path):
    opened = office.open(PRIMER)
    opened.recalculate()
    assert_shows_what_was_saved(opened)
    assert "Not checked yet" in opened.value("Start", "add_in")
    opened.set("Start", "check_number", 7)
    assert "just typed 7, the add-in is working" in opened.value("Start", "add_in")

    opened = office.open(opened.save(tmp_path / "saved.xlsx"))
    status, raw, _, affective = zip(*example.filling().rows[2:], strict=True)
    opened.run(DELETE.format("Rows", "StartRow", 1))
    assert opened.value("Step 4", "marker_aucs")[0] == approx([roc.roc_auc(raw, status)])
    opened.run(DELETE.format("Columns", "StartColumn", 2))
    book = shown(opened)
    assert book.row("Step 4", "affective_raw")[0] == approx(roc.roc_auc(affective, status))
    assert book.row("Data", "Without the condition") == [347, 347]
    assert "example, with changes" in book["data_notice"] and "#" not in book.text()


def test_labels_a_filter_and_an_empty_band_give_what_recalc_gives(office):
    status, (first, second) = study(120, 2)
    labels = np.where(status, np.resize(["I", "II"], 120), "benign")
    blanks, sex = [[None] * 120] * 4, np.resize([*"FFFFM"], 120)
    rows = pasted(
        ["y", "a", "b", *[None] * 4, "sex"], labels, (first + 25 * status - 60).round(), -second, *blanks, sex
    )
    inputs = {"cases": [["I", "II"]], "kept": "F", "directions": [["higher", "lower"]], "score": 26}
    inputs |= {"own_markers": "1. a", "own_cutoffs": 0, "own_bands": [[-15, 0, 25]], "prior": 0.02}
    opened = office.open(PRIMER)
    for name, cells in [("all_data", CLEARED), ("all_data", rows), *inputs.items()]:
        opened.set("Data", name, cells)
    for more in ({}, {"own_bands": [[-15, 0, 25, 500]]}):
        for name, cells in more.items():
            opened.set("Data", name, cells)
        book, expected = shown(opened), fill(rows, **inputs | more)
        assert ("do not fit" if more else "at least") in book["reading"]
        for sheet in FOLLOW_THE_DATA:
            assert book.text(sheet) == expected.text(sheet)
            assert all_numbers(book.rows(sheet)) == approx(all_numbers(expected.rows(sheet)))


def test_it_follows_a_locale_with_decimal_commas():
    account = Account().with_addin()
    settings = account.profile / "user/registrymodifications.xcu"
    settings.write_text(settings.read_text().replace("</oor:items>", f"{GERMAN}</oor:items>"))
    with Office(account) as german:
        opened = german.open(PRIMER)
        opened.recalculate()
        assert "from 40,9% to 61,5%" in opened.value("Step 7", "reading")
        assert_shows_what_was_saved(opened)


def statistics(opened):
    """The numbers that are too long to have been typed."""
    rows = (numbers(row) for sheet in (*FOLLOW_THE_DATA, "Chart data") for row in used_cells(opened, sheet))
    return {number for row in rows for number in row if round(number, 6) != round(number, 12)}


@pytest.mark.parametrize("version", VERSIONS)
def test_without_the_add_in_it_reads_right_until_a_score_changes(version, tmp_path):
    with calc(version, addin=False) as bare:
        opened = bare.open(PRIMER)
        assert "not working" in opened.value("Start", "add_in")
        opened.save(tmp_path / "printed.pdf")  # draws every sheet and chart
        assert_shows_what_was_saved(opened)
        assert "#" not in shown(opened).text()
        opened.set("Planning", "planned_auc", 0.9)
        assert opened.value("Planning", "people_for_auc") == "–"
        assert "not answering" in shown(opened).text("Planning")

        opened.set("Data", "C300", 51)
        assert all("not answering" in shown(opened).text(sheet) for sheet in FOLLOW_THE_DATA)
        nothing_saved = bare.open(PRIMER)
        nothing_saved.recalculate()
        assert statistics(opened) <= statistics(nothing_saved)


def test_no_saved_value_says_that_the_add_in_works():
    start = str(list(saved()["Start"].values))
    assert "Not checked yet" in start and "add-in is working." not in start
