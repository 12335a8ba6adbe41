"""Cells as Calc hands them over and takes them back."""

from __future__ import annotations

import re
import struct
from collections.abc import Callable
from itertools import chain
from typing import Any

import uno
import unohelper
from com.sun.star.sheet import ResultEvent, XVolatileResult
from com.sun.star.uno import RuntimeException

from ..settings import ERROR_NUMBERS

_NUMBER = re.compile(r"-?\d+(?:([^\w\s+-])\d+)?(?:E[+-]\d+)?", re.ASCII)


def error(code: str) -> float:
    """Calc keeps an error's number in the low bits of a NaN."""
    number = ERROR_NUMBERS.get(code, ERROR_NUMBERS["#VALUE!"])
    return struct.unpack("<d", struct.pack("<Q", 0x7FF8 << 48 | number))[0]


def error_code(number: int) -> str:
    return next((code for code, known in ERROR_NUMBERS.items() if known == number), f"Err:{number}")


def from_text(text: str, decimal_separator: Callable[[], str]) -> float | str:
    """An argument declared as text: Calc writes a number in the user's locale, and a blank cell as ""."""
    match = _NUMBER.fullmatch(text)
    if not match or (match[1] not in (None, ".") and match[1] != decimal_separator()):
        return text
    return float(text.replace(match[1] or ".", "."))


def to_calc(rows: list[list[Any]], is_table: bool) -> Any:
    """The worker sends an error as (code,)."""
    if is_table and rows == [[("#VALUE!",)]]:
        raise RuntimeException()  # shows as #VALUE!, and unlike a table of one cell stays so inside INDEX
    if tuple in map(type, chain.from_iterable(rows)):
        rows = [[error(cell[0]) if type(cell) is tuple else cell for cell in row] for row in rows]
    cells = tuple(map(tuple, rows))
    if is_table:
        return cells
    return cells[0][0] if len(cells) == len(cells[0]) == 1 else _Rows(cells)


class _Rows(unohelper.Base, XVolatileResult):
    """The one way in which Python can return a range from a function that otherwise returns one value."""

    def __init__(self, cells: Any) -> None:
        self._cells = cells

    def addResultListener(self, listener: Any) -> None:
        listener.modified(ResultEvent(self, uno.Any("[][]any", self._cells)))
        self._cells = None

    def removeResultListener(self, listener: Any) -> None:
        """The result never changes, so no listener is kept."""
