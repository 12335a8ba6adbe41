"""One call from a cell: read Calc's arguments, ask the worker, and give Calc its answer."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from .. import settings
from ..application import create
from ..recovery.call_index import CallIndex
from ..recovery.cell_types import true_values
from ..recovery.index_cache import index_cache
from ..rewrite.hidden_calls import UNDEFINED
from ..rewrite.watching import rewrite_soon
from . import blocks, values
from .blocks import Block
from .link import NoResultError, link

_IN_DOUBT = (
    "Calc passes a blank cell to an add-in as 0, and here the two cannot be told apart. Write the argument "
    'as IF(ISBLANK(x);"";x), in this formula and in every formula like it.'
)
_OUT_OF_REACH = (
    "Calc would miscalculate a formula with {} in this workbook, and the extension cannot correct it. If a "
    "sheet has a password, unprotect it, save the workbook and open it again."
)
_service = lru_cache(maxsize=None)(create)


def call(name: str, document: Any, arguments: tuple[Any, ...]) -> Any:
    function = settings.FUNCTIONS[name]
    with index_cache:
        try:
            return _result(name, document, [blocks.read(document, value) for value in arguments])
        except NoResultError as failure:
            return values.to_calc([[str(failure) if function.explains else ("#VALUE!",)]], function.is_table)


def _result(name: str, document: Any, given: list[Any]) -> Any:
    function = settings.FUNCTIONS[name]
    readings = _readings(name, document, given)
    for block in given if function.takes_errors else ():
        if isinstance(block, Block):
            block.cells = [("#N/A",) if cell == UNDEFINED else cell for cell in block.cells]
    spare = blocks.spare_rows(given)
    packed = [_packed(value, as_text, spare) for value, as_text in zip(given, function.as_text)]
    first, *others = [
        link.ask((name, [None if blank else value for value, blank in zip(packed, reading)]))
        for reading in readings
    ]
    if any(other != first for other in others):
        raise NoResultError(_IN_DOUBT)
    result = values.to_calc(first, function.is_table)
    if function.is_table:
        blocks.shortened.note(result, given, spare)
    return result


def _packed(value: Any, as_text: bool, spare_rows: int) -> Any:
    if isinstance(value, Block):
        return value.packed(spare_rows)
    return values.from_text(value, _separator) if as_text else value


def _readings(name: str, document: Any, given: list[Any]) -> Any:
    """Which arguments are blanks, in more than one way if that cannot be settled. Restores other types."""
    has_zero = 0 in given
    as_given = [[False] * len(given)]
    if (settings.FUNCTIONS[name].is_cellwise and not has_zero) or not (index := index_cache.of(document)):
        return as_given
    if not index_cache.is_paused:
        _refuse_until_rewritten(index, str(given[0]).upper() if settings.FUNCTIONS[name].explains else name)
    index.restore_types(name, given)
    for block in given:
        if isinstance(block, Block) and block.source:
            block.cells = true_values(document, block.source, block.cells)
    return index.readings(name, given) if has_zero else as_given


def _refuse_until_rewritten(index: CallIndex, name: str) -> None:
    if index.pending:
        rewrite_soon(index.document)
    if name in index.unsafe:
        index_cache.refused.add(index.document.RuntimeUID)
        raise NoResultError(_OUT_OF_REACH.format(name))


def _separator() -> str:
    """The decimal separator in the user's present settings."""
    return _service("com.sun.star.sheet.FunctionAccess").callFunction("CONCATENATE", (0.5,))[1]
