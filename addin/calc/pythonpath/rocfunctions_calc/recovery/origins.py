"""What an argument's text in a formula says about the value that Calc can hand over for it."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import isclose
from typing import Any

from com.sun.star.sheet.CellFlags import FORMULA

from ..formulas import syntax
from ..formulas.document import Formula, cells_at, definition
from ..worker.blocks import Block

# Built-in functions whose result can be a blank cell: one of their arguments', or any at all.
_PICKING = {"IF", "IFS", "IFERROR", "IFNA", "CHOOSE", "SWITCH", "INDEX", "FILTER"}
_ROAMING = {"OFFSET", "INDIRECT", "LET"}
_UNKNOWN = object()


@dataclass(frozen=True)
class Origin:
    value: Any = _UNKNOWN  # when it is known without calculating: None if left out, else a number or text
    exact: bool = False  # whether that is a cell's, and so known to the last digit
    size: tuple[int, int] | None = None  # when it is a range
    cells: Any = field(default=None, compare=False)
    picked_from: tuple[Origin, ...] = field(default=(), compare=False)  # by INDEX, IF and the like
    blank: bool = False  # whether it may be a blank cell, which arrives as 0
    settled: bool = False  # whether it is known to depend on no formula

    @property
    def ranges(self) -> tuple[Origin, ...]:
        return (self,) if self.size else self.picked_from

    def readings(self, given: Any) -> list[bool]:
        """How `given` could have come from here: [] if it cannot, with True for a blank that came as 0."""
        if self.size:
            return [False] if isinstance(given, Block) and (given.height, given.width) == self.size else []
        as_it_is = given is not None if self.value is _UNKNOWN else _same(self.value, given)
        readings = [False] if as_it_is else []
        return [*readings, True] if self.blank and given == 0 else readings


def _same(value: Any, given: Any) -> bool:
    """A formula's text has its numbers to 15 digits."""
    return isclose(value, given, rel_tol=1e-12) if type(value) is type(given) is float else value == given


class Origins:
    """Remembers each expression's origin, for as long as the workbook stays as it is."""

    def __init__(self) -> None:
        self._known: dict[Any, Origin] = {}

    def of(self, formula: Formula, expression: str) -> Origin:
        if not formula.place and syntax.is_relative(expression):
            return Origin(blank=True)
        in_own_row = "[" in expression or (
            formula.place and "#This Row" in (definition(formula, expression) or "")
        )
        address = syntax.address(expression)
        names_its_sheet = address and address.sheet
        key = names_its_sheet or id(formula.scope), expression, in_own_row and formula.place
        if key not in self._known:
            self._known[key] = Origin(blank=True)  # for a name that is defined by itself
            self._known[key] = self._find(formula, expression.lstrip("+ "))
        return self._known[key]

    def _find(self, formula: Formula, expression: str) -> Origin:
        literal = syntax.constant(expression)
        if literal is not None or not expression:
            return Origin(literal, settled=True)
        term = syntax.parse(expression)
        if term.name == syntax.OPERATION or expression.startswith("{"):
            return Origin(settled=syntax.is_self_contained(expression))
        if cells := cells_at(formula, expression):
            is_range = ":" in expression and "[" not in expression  # even A1:A1, and a range keeps its blanks
            return _of_cells(cells, is_range, rounded=formula.scope.document.CalcAsShown)
        if term.name == "":
            return self.of(formula, term.parts[0].text)
        if term.name not in (None, syntax.SPAN):
            parts = [self.of(formula, argument) for argument in _passed_on(term)]
            return Origin(
                picked_from=tuple(source for part in parts for source in part.ranges),
                blank=term.name in _ROAMING or any(map(_holds_blank, parts)),
                settled=syntax.is_self_contained(expression),
            )
        meaning = definition(formula, expression)
        return self.of(formula, meaning) if meaning else Origin(blank=True)


def _of_cells(cells: Any, is_range: bool, rounded: bool) -> Origin:
    area = cells.RangeAddress
    size = area.EndRow - area.StartRow + 1, area.EndColumn - area.StartColumn + 1
    if size != (1, 1):
        return Origin(cells=cells, size=size, settled=not cells.queryContentCells(FORMULA).Count)
    cell = cells.getCellByPosition(0, 0)
    kind = cell.Type.value
    if kind == "FORMULA" or (kind == "VALUE" and rounded):
        return Origin()
    if kind == "EMPTY":
        return Origin("", cells=cells, blank=not is_range, settled=True)
    return Origin(cell.getDataArray()[0][0], exact=True, settled=True)


def _passed_on(call: syntax.Term) -> list[str]:
    """The arguments that can become the call's result as they are."""
    arguments = [part.text for part in call.parts]
    if call.name == "IF":  # IF(ISBLANK(x); ""; x) never gives a blank x
        test, *results = arguments
        return results[:1] + [x for x in results[1:] if test not in (f"ISBLANK({x})", f'{x}=""')]
    return arguments if call.name in _PICKING or str(call.name).endswith("LOOKUP") else []


def _holds_blank(part: Origin) -> bool:
    return part.blank or bool(part.cells and part.cells.queryEmptyCells().Count)
