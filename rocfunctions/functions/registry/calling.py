"""The one door for spreadsheet hosts: cells in, cells out, and never an exception."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rocfunctions.errors import NOT_ENOUGH_MEMORY, RocError, internal_fault
from rocfunctions.functions.registry.catalogue import find
from rocfunctions.functions.registry.cellwise import CellResults, cell_error
from rocfunctions.functions.registry.results import Number, Table, to_cell
from rocfunctions.inputs.cells import CellError, Cells, is_blank
from rocfunctions.inputs.notes import Notes
from rocfunctions.inputs.ranges import is_range


@dataclass(frozen=True)
class Outcome:
    """A call's cells with its notes, and why it, or its first failing cell, failed."""

    cells: Cells
    notes: Notes | None = None
    failure: CellError | None = None


def call(name: str, *arguments: Any) -> Cells:
    """Calculate a function by name. An argument is a cell value or a list of rows, and so is the result."""
    return outcome(name, arguments).cells


def outcome(name: object, arguments: Sequence[Any]) -> Outcome:
    """`call`, with what explains the result."""
    try:
        return _to_outcome(evaluate(name, arguments))
    except RocError as error:
        failure = cell_error(error)
    except MemoryError:
        failure = CellError("#NUM!", NOT_ENOUGH_MEMORY)
    except Exception as error:  # a fault of ours must cost one cell, not the user's spreadsheet
        failure = CellError("#VALUE!", internal_fault(error))
    return Outcome(failure, failure=failure)


def evaluate(name: object, arguments: Sequence[Any]) -> Any:
    """A function's result as its body gives it. Raises `RocError`."""
    function = find(name)
    most = len(function.arguments)
    if not all(map(_is_omitted, arguments[most:])):
        names = ", ".join(argument.name for argument in function.arguments)
        raise RocError(f"{function.name} takes at most {most} arguments: {names}.")
    return function.evaluate(arguments[:most])


def _is_omitted(value: Any) -> bool:
    if is_range(value):
        return len(value) == 1 and _is_omitted(value[0])
    return is_blank(value)


def _to_outcome(result: Number | Table | CellResults | str) -> Outcome:
    if isinstance(result, str):
        return Outcome(result)
    if isinstance(result, Number):
        return Outcome(to_cell(result, CellError("#NUM!")), result.notes)
    if isinstance(result, Table):
        return Outcome(result.to_cells(), result.notes)
    fault = result.first_fault()
    return Outcome(result.to_cells(), result.notes, cell_error(fault) if fault else None)
