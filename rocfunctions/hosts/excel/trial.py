"""`doctor --full`: the add-in at work in a new, real Excel, on made-up numbers only."""

import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from rocfunctions.files import shipped
from rocfunctions.hosts.excel import server
from rocfunctions.hosts.installing import Check
from rocfunctions.version import __version__

SECONDS_TO_BIND = 60.0  # the add-in binds a workbook's formulas on a timer, after the workbook has opened

# A score, a status and a prior probability. Without the row that has no score, 3 of 4 pairs are in order.
_ROWS = [[1, 0, 0.2], [3, 0, 0.5], [None, 1, None], [2, 1, None], [4, 1, None]]
_AUC, _POSTERIORS = "=ROC_AUC(A1:A5,B1:B5)", "=POSTERIOR(C1:C2,4)"


def checks(addin: Path) -> Iterator[Check]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            yield from _in_excel(addin, Path(folder))
        except Exception as error:  # COM's errors cannot be named off Windows
            yield Check("Controlling Excel", f"Excel stopped with this error: {error!r}")


def _in_excel(addin: Path, folder: Path) -> Iterator[Check]:
    server.load()  # imports xlwings without its clean-up, which would end every Excel that has no window
    app = import_module("xlwings").App(visible=True)
    try:
        app.display_alerts = False
        versions = f"Excel {app.version}, build {app.api.Build}, on {app.api.OperatingSystem}"
        yield Check("Starting Excel", note=f"{versions}, with rocfunctions {__version__}")
        unbound = app.books.add()  # an Excel that a program has started loads no add-in by itself
        spills = _enter_formulas(unbound)
        unbound.save(folder / "unbound.xlsx")
        unbound.close()
        app.books.open(addin)
        typed = app.books.add()
        _enter_formulas(typed)
        yield from _results("Typed formulas", typed, spills)
        reopened = app.books.open(folder / "unbound.xlsx")
        yield from _results("Formulas saved without the add-in", reopened, spills)
        yield _self_test(app, Path(shutil.copy(shipped("workbook_templates") / "functions.xlsx", folder)))
    finally:
        with suppress(Exception):  # Excel may have crashed
            app.api.Quit()  # xlwings' own quit() runs that clean-up too


def _enter_formulas(book: Any) -> bool:
    """Returns whether this Excel has formulas that spill."""
    sheet = book.sheets[0]
    sheet.range("A1").value = _ROWS
    sheet.range("E1").formula = _AUC
    if spills := book.app.api.Evaluate("ISNUMBER(SEQUENCE(1))") is True:
        sheet.range("F1").formula2 = _POSTERIORS
    else:
        sheet.range("F1:F2").formula_array = _POSTERIORS
    return spills


def _results(label: str, book: Any, spills: bool) -> Iterator[Check]:
    sheet = book.sheets[0]
    _wait_until(lambda: sheet.range("E1").value is not None)  # xlwings reads an error as None
    yield _compared(f"{label}: an empty cell is left out", sheet.range("E1"), [0.75])
    yield _compared(f"{label}: a table of results", sheet.range("F1:F2"), [0.5, 0.8])
    if spills:
        spilling = sheet.range("F1").api.HasSpill is True
        yield Check(f"{label}: the table spills", "" if spilling else "It has a fixed size.")


def _compared(name: str, cells: Any, expected: list[float]) -> Check:
    values = cells.options(ndim=1, err_to_str=True).value
    passed = [round(value, 9) if isinstance(value, float) else value for value in values] == expected
    return Check(name, "" if passed else f"Excel shows {values}, and should show {expected}.")


def _self_test(app: Any, path: Path) -> Check:
    names = app.books.open(path).names

    def failures() -> list[str]:
        app.calculate()
        marks = names["marks"].refers_to_range
        return [
            name for name, mark in zip(marks.offset(0, -1).value, marks.value, strict=True) if mark != "pass"
        ]

    _wait_until(lambda: not failures())
    failed = failures()
    return Check("Every function's example", f"These fail: {', '.join(failed)}." if failed else "")


def _wait_until(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + SECONDS_TO_BIND
    while not condition() and time.monotonic() < deadline:
        time.sleep(1)
