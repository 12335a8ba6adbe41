"""Numbers as people and files spell them: either decimal mark, thousands separators and percent signs."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf, isfinite, isnan, nan

import numpy as np

from rocfunctions.inputs.cells import quoted, to_number
from rocfunctions.stats.estimates import Flags, Floats
from rocfunctions.wording.scores import INFINITY, number_text

MARKS = {"point": ".", "comma": ","}

_PLAIN_SIGNS = str.maketrans("−．，％\u00a0\u202f\u2009’", "-.,%   '")
_SPELLINGS = {
    mark: re.compile(
        rf"([+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{other} ']\d{{3}})+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][+-]?\d+)?) ?(%?)"
    )
    for mark, other in (".,", ",.")
}
_EVERYDAY = re.compile(r"-?\d{1,15}(\.(\d{1,2}|\d{4,}))?")
_INFINITE = re.compile(rf"([+-]?)(inf|infinity|{INFINITY})", re.IGNORECASE)
_LIMIT = re.compile(r"\s*(<=|>=|[<>≤≥])\s*(.+)")
_OR_MORE = re.compile(r"\s*(\d+) ?\+\s*")
_FLAGGED = re.compile(
    r"\s*(?P<before>[^\w\s<>≤≥+−.,#-]+|[^\W\d]{1,2}(?=\s+\d+[.,]\d))?\s*"
    r"(?P<number>[<>≤≥]?=?\s*[-+−]?[\d.,]*\d%?)\s*(?P<after>[^\d.,%\s]\D{0,11}?)?\s*"
)
_LETTERED_GRADE = re.compile(r"\s*\d[a-d]\s*", re.IGNORECASE)

Readings = dict[str, float]


def readings(cell: object) -> Readings:
    """The cell's value under each decimal mark that makes it a number."""
    if not isinstance(cell, str):
        number = float(cell) if isinstance(cell, bool | np.bool_) else to_number(cell)
        return {} if number is None or isnan(number) else dict.fromkeys(_SPELLINGS, number)
    if match := _EVERYDAY.fullmatch(cell):
        return {".": float(cell)} if match[1] else dict.fromkeys(_SPELLINGS, float(cell))
    text = cell.translate(_PLAIN_SIGNS).strip()
    if match := _INFINITE.fullmatch(text):
        return dict.fromkeys(_SPELLINGS, -inf if match[1] == "-" else inf)
    by_mark = {}
    for mark, spelling in _SPELLINGS.items():
        if match := spelling.fullmatch(text):
            digits = re.sub(rf"[^\d{mark}eE+-]", "", match[1]).replace(mark, ".")
            if isfinite(value := float(digits)):
                by_mark[mark] = value / 100 if match[2] else value
    return by_mark


def one_number(cell: object) -> float | None:
    """A number that stands alone, such as an argument. 1.234 has decimals, and 1,234 could be either."""
    number = to_number(cell)
    if number is None and isinstance(cell, str):
        return _value(readings(cell), "." if "." in cell else None)
    return number


def whole_count(cell: object) -> float | None:
    """A number of people. 1,234 can only be 1234, but 1,000 could be 1 too, and so is none."""
    whole = {value for value in readings(cell).values() if value >= 0 and value.is_integer()}
    return whole.pop() if len(whole) == 1 else None


def split_limit(cell: object) -> tuple[str, str] | None:
    """The sign and the number of a limit such as <0.01, or 90+."""
    if not isinstance(cell, str):
        return None
    if match := _OR_MORE.fullmatch(cell):
        return "≥", match[1]
    match = _LIMIT.fullmatch(cell)
    if match is None or not readings(match[2]):
        return None
    return {"<=": "≤", ">=": "≥"}.get(match[1], match[1]), match[2]


def split_flag(cell: object) -> tuple[str, str] | None:
    """The number and the flag or unit of a cell such as 17.8 H. The letter of 4a is neither."""
    if not isinstance(cell, str) or _LETTERED_GRADE.fullmatch(cell):
        return None
    match = _FLAGGED.fullmatch(cell)
    if match is None or bool(match["before"]) == bool(match["after"]) or not is_measurement(match["number"]):
        return None
    return match["number"], match["before"] or match["after"]


def is_measurement(cell: object) -> bool:
    """A finite number, or a limit that stands in for one."""
    return any(map(isfinite, readings(cell).values())) or split_limit(cell) is not None


def decimal_mark(cells: Iterable[object]) -> str | None:
    """The decimal mark, if some cells can have only that one and none only the other."""
    return _settled_mark(map(readings, cells))


@dataclass(frozen=True)
class Spelled:
    """A column's cells as numbers. `values` has NaN where missing, and at the places that are listed."""

    values: Floats
    percentages: Flags  # the cells with a percent sign
    no_numbers: list[int]
    two_readings: list[int]


def read_spelled(cells: Sequence[object], decimal: str | None = None, usual: str = ".") -> Spelled:
    """The cells' own spelling settles the mark; else `decimal`; else the `usual` one, where that is safe."""
    each = [readings(cell) for cell in cells]
    mark = _settled_mark(each) or decimal or _safe_mark(cells, each, usual)
    values = [_value(by_mark, mark) for by_mark in each]
    unread = [place for place, value in enumerate(values) if value is None]
    return Spelled(
        np.array([nan if value is None else value for value in values], dtype=np.float64),
        np.array([isinstance(cell, str) and cell.rstrip().endswith(("%", "％")) for cell in cells], bool),
        [place for place in unread if not each[place] and not isnan(to_number(cells[place]) or 0)],
        [place for place in unread if each[place]],
    )


def bare_among_percentages(values: Floats, percentages: Flags) -> Flags:
    """Numbers without a percent sign, where others have one. 0 is the same either way."""
    if not percentages.any():
        return percentages
    return ~percentages & np.isfinite(values) & (values != 0)


def either_reading(cell: object) -> str:
    """The end of a message about a cell such as 1,234."""
    small, large = map(number_text, sorted(readings(cell).values(), key=abs))
    return f"is {quoted(cell)}, which can mean {small} or {large}."


def _value(by_mark: Readings, mark: str | None) -> float | None:
    if mark in by_mark:
        return by_mark[mark]
    options = set(by_mark.values())
    return options.pop() if len(options) == 1 else None


def _settled_mark(each: Iterable[Readings]) -> str | None:
    marks = {mark for by_mark in each if len(by_mark) == 1 for mark in by_mark}
    return marks.pop() if len(marks) == 1 else None


def _safe_mark(cells: Sequence[object], each: list[Readings], usual: str) -> str | None:
    """For a column of only 1,234 or 1.234: the usual mark, unless 950 stands beside them."""
    for cell, by_mark in zip(cells, each, strict=True):
        options = set(by_mark.values())
        if len(options) == 2 and usual not in str(cell):
            return None
        if len(options) == 1 and 100 <= abs(value := options.pop()) < 1000 and value.is_integer():
            return None
    return usual
