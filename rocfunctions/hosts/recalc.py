"""What `rocfunctions recalc` prints: our formulas' results by sheet, then whatever went wrong and why."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from rocfunctions.functions import CATALOGUE, CellError
from rocfunctions.recalc import calculate
from rocfunctions.recalc.sheets import CellFormula, LoadedBook
from rocfunctions.recalc.syntax import Operation
from rocfunctions.recalc.values import Matrix, Value, as_matrix, to_text

__all__ = ["Listing", "calculate", "show"]

_WIDTH, _LABEL_WIDTH = 100, 40
_SHORT = 250  # lines of results: up to this many are never abridged, and more are cut to about this many
_FEW, _PLACES = 20, 4  # an abridged table's rows, or kinds of problem; and the places of one problem


class Listing:
    def __init__(self, book: LoadedBook, everything: bool = False) -> None:
        self.uncalculated = {formula: formula.problem for formula in book.formulas if formula.problem}
        self._kept = sum(formula.kept for formula in book.formulas)
        self._done = [formula for formula in book.formulas if not (formula.problem or formula.kept)]
        self._ours = [formula for formula in self._done if formula.calls_ours]
        # A hidden sheet's error is a failure only where it reaches a sheet that people see.
        self.failures = {f: error for f in self._done if not f.region.sheet.hidden and (error := _error(f))}
        self._everything = everything
        self._abridged = not everything and sum(as_matrix(f.result).stored for f in self._ours) > _SHORT

    def lines(self) -> Iterator[str]:
        listed = [f for f in self._ours if not (self._abridged and (f.region.sheet.hidden or f.result == ""))]
        by_sheet = {sheet: list(group) for sheet, group in groupby(listed, lambda each: each.region.sheet)}
        for sheet, formulas in by_sheet.items():
            room = _SHORT // len(by_sheet) if self._abridged else None
            lines = list(_result_lines(formulas[:room], _FEW if self._abridged else None))
            yield from (sheet.name, *lines[:room])
            yield "  ...\n" if room and max(len(lines), len(formulas)) > room else ""
        if self._abridged:
            yield "This list is shortened: add --all to see every result, or -o to save them in a copy.\n"
        yield from self._problem_lines("Errors", self.failures)
        yield from self._problem_lines("Not calculated", self.uncalculated)

    def tally(self) -> str:
        done = f"{len(self._done):,} {'formula' if len(self._done) == 1 else 'formulas'}"
        counts = {"kept a saved value": self._kept, "gave an error": len(self.failures)}
        counts["could not be calculated without Excel or LibreOffice"] = len(self.uncalculated)
        rest = (f" {count:,} {what}." for what, count in counts.items() if count)
        return f"Calculated {done}, {len(self._ours):,} with ROC functions.{''.join(rest)}"

    def _problem_lines(self, title: str, problems: dict[CellFormula, str]) -> Iterator[str]:
        places: dict[str, list[str]] = defaultdict(list)
        for formula in sorted(problems, key=lambda formula: formula.upstream):
            places[problems[formula]].append(formula.place)
        if places:
            yield title
            for why, cells in list(places.items())[: None if self._everything else _FEW]:
                named = cells[: None if self._everything else _PLACES]
                more = f" and {len(cells) - len(named):,} more" if len(cells) > len(named) else ""
                yield _wrapped("  ", ", ".join(named) + more)
                yield _wrapped("      ", f"{why[0].upper()}{why[1:].rstrip('.')}.")
            is_shortened = not self._everything and len(places) > _FEW
            yield f"  ... and {len(places) - _FEW:,} more: add --all to see them.\n" if is_shortened else ""


def _error(formula: CellFormula) -> str | None:
    """The first error that is ours, or is in a formula of ours. #N/A only marks a missing value."""
    values = (value for column in as_matrix(formula.result).columns for value in column)
    errors = (value for value in values if isinstance(value, CellError) and value.code != "#N/A")
    return next((f"{e} {e.reason}".strip() for e in errors if e.reason or formula.calls_ours), None)


def _label(formula: CellFormula) -> str:
    """Short text just left of the formula, or else just above it, or else the function's name."""
    sheet, row, column = formula.region.sheet, formula.region.top, formula.region.left
    for cell in ((row, column - 1), (row - 1, column)):
        text = sheet.get(*cell) if min(cell) > 0 and cell not in sheet.formulas else None
        if isinstance(text, str) and len(text) <= _LABEL_WIDTH:
            return text
    return formula.tree.name if isinstance(formula.tree, Operation) and formula.tree.name in CATALOGUE else ""


def _result_lines(formulas: list[CellFormula], most_rows: int | None) -> Iterator[str]:
    starts = _aligned([[formula.region.address, _label(formula)] for formula in formulas])
    for start, formula in zip(starts, formulas, strict=True):
        result, region = formula.result, formula.region
        if not isinstance(result, Matrix):
            why = f" {result.reason}" if isinstance(result, CellError) and result.code == "#N/A" else ""
            yield _wrapped(f"  {start}  ", (show(result) or "(empty)") + why)
            continue
        needed = region.resized(result.height, result.width)
        if needed and needed.overlap(region) != needed:
            start += f"  (the sheet shows only part: it needs an array formula in {needed.address})"
        yield f"  {start}".rstrip()
        rows = result.rows(min(result.stored, most_rows or result.stored))
        yield from (f"      {line}".rstrip() for line in _aligned(rows))
        if result.height > len(rows):
            yield f"      ... and {result.height - len(rows):,} more"


def _aligned(rows: list[list[Value]]) -> Iterator[str]:
    """A column with numbers goes to the right."""
    columns = []
    for values in zip(*rows, strict=True):
        texts = list(map(show, values))
        pad, width = str.rjust if float in map(type, values) else str.ljust, max(map(len, texts))
        columns.append([pad(text, width) for text in texts])
    return map("  ".join, zip(*columns, strict=True))


def _wrapped(start: str, text: str) -> str:
    wrapper = textwrap.TextWrapper(_WIDTH, start, " " * len(start), break_on_hyphens=False)
    return wrapper.fill(show(text))


def show(value: Value) -> str:
    if isinstance(value, float):
        return f"{value + 0.0:.0f}" if 1e5 <= abs(value) < 1e15 else f"{value + 0.0:.6g}"
    text = str(value) if isinstance(value, CellError) else to_text(value)
    return "".join(letter if letter.isprintable() else " " for letter in text)
