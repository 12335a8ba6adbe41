"""Finding our formulas in a document, and the cells that they name. Nothing here makes Calc calculate."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, product
from typing import Any, NamedTuple

from com.sun.star.sheet.CellFlags import FORMULA
from com.sun.star.uno import Exception as UnoError

from . import syntax
from .planning import Plan, Planner, planner

_PRINTING = ("_XLNM.", "EXCEL_BUILTIN_")  # print areas and the like, which would give each sheet a planner
_TABLE_COLUMN = re.compile(r"([\w.]+)\[(?:(\[#This Row\];)\[([^][]+)\]|([^][#]+))\]")


class Scope(NamedTuple):
    """A sheet, and the defined names that its formulas see."""

    document: Any
    sheet: Any
    planner: Planner
    names: list[tuple[Any, str]]  # its own and their contents; the first sheet has the workbook's too


class Formula(NamedTuple):
    text: str  # in braces if it is an array formula
    scope: Scope
    place: tuple[int, int] | None  # column and row; None for a defined name
    size: tuple[int, int] = (1, 1)  # columns and rows

    @property
    def cell(self) -> Any:
        return self.place and self.scope.sheet.getCellByPosition(*self.place)

    @property
    def cells(self) -> Any:
        (left, top), (width, height) = self.place or (0, 0), self.size
        return self.scope.sheet.getCellRangeByPosition(left, top, left + width - 1, top + height - 1)

    @property
    def is_array(self) -> bool:
        return self.text.startswith("{=")

    @property
    def plan(self) -> Plan:
        return self.scope.planner.plan(self.text, self.size[0] * self.size[1] if self.place else 0)

    def as_array(self, size: tuple[int, int] = (1, 1)) -> Formula:
        return self._replace(text=f"{{={syntax.body(self.text)}}}", size=size)


def scopes(document: Any) -> list[Scope]:
    def read(owner: Any) -> tuple[list[tuple[Any, str]], frozenset[tuple[str, str]]]:
        names = [(name, name.Content) for name in owner.NamedRanges]
        return names, frozenset((name.Name.upper(), content) for name, content in names)

    (shared, in_workbook), sheets = read(document), []
    for sheet in document.Sheets:
        own, in_sheet = read(sheet)
        in_sheet = frozenset(each for each in in_sheet if not each[0].startswith(_PRINTING))
        sheets.append(Scope(document, sheet, planner(in_workbook, in_sheet), own))
    sheets[0].names[:0] = shared
    return sheets


def cell_formulas(scope: Scope, cells: Any = None) -> Iterator[Formula]:
    """The formulas in a sheet, or a range of it, that may call us. An array formula comes once."""
    in_arrays: set[tuple[int, int]] = set()
    for block in (cells or scope.sheet).queryContentCells(FORMULA):
        in_one_array = block.getArrayFormula()  # whose first cell speaks for thousands
        rows = (block.getCellRangeByPosition(0, 0, 0, 0) if in_one_array else block).getFormulaArray()
        ours = scope.planner.calling(chain.from_iterable(rows))
        if not ours:
            continue
        corner = block.RangeAddress
        left, top = corner.StartColumn, corner.StartRow
        for row, texts in enumerate(rows, top):
            for column, text in enumerate(texts, left):
                if text in ours and (column, row) not in in_arrays:
                    formula = Formula(text, scope, (column, row))
                    if formula.is_array:
                        cursor = scope.sheet.createCursorByRange(formula.cell)
                        cursor.collapseToCurrentArray()
                        area = cursor.RangeAddress
                        xs = range(area.StartColumn, area.EndColumn + 1)
                        ys = range(area.StartRow, area.EndRow + 1)
                        in_arrays.update(product(xs, ys))
                        formula = Formula(text, scope, (xs[0], ys[0]), (len(xs), len(ys)))
                    yield formula


def defined_names(sheets: list[Scope]) -> Iterator[tuple[Any, Formula]]:
    """Each name that may call us, and its formula."""
    for scope in sheets:
        ours = scope.planner.calling(content for _, content in scope.names)
        yield from ((name, Formula(content, scope, None)) for name, content in scope.names if content in ours)


def definition(formula: Formula, name: str) -> str | None:
    """What a name stands for, unless it is no name, or its meaning depends on the cell that uses it."""
    content = formula.scope.planner.names.get(name.upper())
    return None if content is None or syntax.is_relative(content) else content.strip()


def cells_at(formula: Formula, text: str) -> Any:
    """The range that an address or a table's column means in a formula; None for anything else."""
    with suppress(UnoError, ValueError):
        if match := _TABLE_COLUMN.fullmatch(text):
            return _table_column(formula, match[1], match[3] or match[4], this_row=bool(match[2]))
        if address := syntax.address(text):
            scope = formula.scope
            sheet = scope.document.Sheets.getByName(address.sheet) if address.sheet else scope.sheet
            return sheet.getCellRangeByName(address.cells)
    return None


def _table_column(formula: Formula, name: str, heading: str, this_row: bool) -> Any:
    table = formula.scope.document.DatabaseRanges.getByName(name)
    cells, area = table.ReferredCells, table.DataArea
    headings = cells.getCellRangeByPosition(0, 0, area.EndColumn - area.StartColumn, 0).getFormulaArray()[0]
    column = headings.index(heading)
    if this_row:
        return formula.place and cells.getCellByPosition(column, formula.place[1] - area.StartRow)
    return cells.getCellRangeByPosition(column, 1, column, area.EndRow - area.StartRow - table.TotalsRow)
