"""The functions and operators that make, cut or measure a range."""

from functools import partial
from typing import Any

from rocfunctions.functions import CellError
from rocfunctions.recalc.evaluation import Form, Operand, Scope
from rocfunctions.recalc.failures import REF, VALUE, FormulaError, UncalculableError
from rocfunctions.recalc.sheets import Region
from rocfunctions.recalc.syntax import Address, Name, Node, Operation, parse_reference
from rocfunctions.recalc.values import Matrix, Value, cell_by_cell, first, to_number, to_text, to_whole

_ABSENT = Operation("FALSE", ())  # counts as 0, but is no argument left empty


def _region(scope: Scope, node: Node) -> Region:
    operand = scope.evaluate(node)
    if not isinstance(operand, Region):
        raise FormulaError(operand if isinstance(operand, CellError) else VALUE)
    return operand


def _one(scope: Scope, node: Node) -> Value:
    if isinstance(value := scope.values(node), Matrix):
        raise UncalculableError("it gives OFFSET or INDIRECT an array")
    return value


def _span(scope: Scope, start: Node, end: Node) -> Operand:
    a, b = _region(scope, start), _region(scope, end)
    ends = min(a.top, b.top), min(a.left, b.left), max(a.bottom, b.bottom), max(a.right, b.right)
    return Region(a.sheet, *ends) if a.sheet is b.sheet else VALUE


def _offset(scope: Scope, start: Node, down: Node, right: Node, high: Node = None, wide: Node = None) -> Any:
    region = _region(scope, start)
    rows, columns = to_whole(_one(scope, down)), to_whole(_one(scope, right))
    height = region.height if high is None else to_number(_one(scope, high))
    width = region.width if wide is None else to_number(_one(scope, wide))
    if height and width and min(height, width) < 1:
        raise UncalculableError("it gives OFFSET a size below 1")
    moved = region._replace(top=region.top + rows, left=region.left + columns)
    return moved.resized(int(height), int(width)) or REF


def _indirect(scope: Scope, text: Node) -> Operand:
    here = scope.formula.region
    node = parse_reference(to_text(_one(scope, text)).strip(), here.top, here.left)
    lost = isinstance(node, Address) and node.sheet and node.sheet.lower() not in scope.run.book.sheets
    if lost or (isinstance(node, Name) and scope.look_up(node) is None):
        return REF
    return _region(scope, node)


def _part(source: Region | Matrix, down: Value, across: Value) -> Operand:
    """One cell, counting from 1; or with 0, a whole row or column."""
    row, column = to_whole(down), to_whole(across)
    if not (0 <= row <= source.height and 0 <= column <= source.width):
        return VALUE if min(row, column) < 0 else REF
    if isinstance(source, Region):
        top, bottom = (source.top + row - 1,) * 2 if row else (source.top, source.bottom)
        left, right = (source.left + column - 1,) * 2 if column else (source.left, source.right)
        return Region(source.sheet, top, left, bottom, right)
    columns = [source.columns[column - 1]] if column else source.columns
    cells = [[values[min(row, source.stored) - 1]] for values in columns]
    return cells[0][0] if row and column else Matrix(cells, 1) if row else Matrix(columns, source.height)


def _index(scope: Scope, array: Node, row: Node, column: Node = _ABSENT) -> Operand:
    operand = scope.in_arrays().evaluate(array)
    if isinstance(operand, CellError):
        return operand
    source = operand if isinstance(operand, Region) else scope.run.matrix(operand)
    places: list[Any] = [scope.values(row), scope.values(column)]
    if column is _ABSENT and source.height == 1:
        places.reverse()
    if Matrix in map(type, places):
        return cell_by_cell(lambda *place: first(scope.run.matrix(_part(source, *place))), *places)
    return _part(source, *places) if all(places) else scope.run.remember(_part, source, *places)


def _size(dimension: str, scope: Scope, array: Node) -> Operand:
    operand = scope.in_arrays().evaluate(array)
    return operand if isinstance(operand, CellError) else float(getattr(operand, dimension, 1))


def _position(across: bool, scope: Scope, reference: Node | None = None) -> Operand:
    region = scope.formula.region if reference is None else _region(scope, reference)
    start, length = (region.left, region.width) if across else (region.top, region.height)
    if length == 1 or not scope.arrays or (reference is None and scope.formula.kind == "spill"):
        return float(start)
    return scope.run.remember(_count, start, length, across)


def _count(start: int, length: int, across: bool) -> Matrix:
    numbers: list[Value] = list(map(float, range(start, start + length)))
    return Matrix.of_rows([numbers]) if across else Matrix([numbers], length)


def _spill_range(scope: Scope, anchor: Node) -> Operand:
    cell = _region(scope, anchor)
    cell.sheet.require(cell)
    formula = cell.sheet.formulas.get((cell.top, cell.left))
    return formula.region if formula and formula.region.resized(1, 1) == cell else REF


def _single(scope: Scope, node: Node) -> Operand:
    operand = scope.evaluate(node)
    return scope.intersect(operand) if isinstance(operand, Region) else first(operand)


FORMS: dict[str, Form] = {
    ":": _span,
    "#": _spill_range,
    "COLUMN": partial(_position, True),
    "COLUMNS": partial(_size, "width"),
    "INDEX": _index,
    "INDIRECT": _indirect,
    "ISREF": lambda scope, node: isinstance(scope.evaluate(node), Region),
    "OFFSET": _offset,
    "ROW": partial(_position, False),
    "ROWS": partial(_size, "height"),
    "@": _single,
}
