"""Ranges, lists, arrays and pandas objects, turned into columns of cells and then into numbers."""

from collections.abc import Callable, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, compress
from math import isnan, prod
from operator import countOf
from struct import Struct
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rocfunctions.errors import RocError
from rocfunctions.inputs.cells import IF_A_HEADER, is_blank, plain, quoted, to_label, to_number, why_no_number
from rocfunctions.inputs.grades import MOST_GRADES, Ranked, ranks, read_grades
from rocfunctions.inputs.spellings import bare_among_percentages, either_reading, read_spelled
from rocfunctions.stats.estimates import Flags, Floats

MAX_ROWS = 1_048_576
MAX_CELLS = 64 * MAX_ROWS

Column: TypeAlias = list[Any] | NDArray[Any]  # an array always holds numbers or booleans

_NINE_DIGITS = 5e-9  # the rounding error of the shortest form that keeps every single-precision number
_ROW_TYPES = (list, tuple, np.ndarray)


@dataclass(frozen=True)
class Grid:
    """Cells in reading order. The shape is () for one value, (n,) for a flat list, else (rows, columns)."""

    cells: Column
    shape: tuple[int, ...]

    @property
    def is_line(self) -> bool:
        return len(self.shape) < 2 or min(self.shape) <= 1

    def columns(self) -> list[Column]:
        return [self.cells[column :: self.shape[1]] for column in range(self.shape[1])]

    def rows(self) -> list[Column]:
        width = self.shape[1]
        return [self.cells[row * width : (row + 1) * width] for row in range(self.shape[0])]


def is_range(value: object) -> bool:
    if isinstance(value, Sequence):
        return not isinstance(value, str | bytes)
    return getattr(value, "ndim", 0) > 0


def grid(value: Any, name: str) -> Grid:
    if isinstance(value, Mapping | Set):
        raise RocError(f"{name} must be a range, list, array or pandas object, not a {type(value).__name__}.")
    if not is_range(value):
        return Grid([value[()] if isinstance(value, np.ndarray) else value], ())
    if not isinstance(value, Sequence):
        return _array_grid(value, name)
    if not value or not isinstance(value[0], _ROW_TYPES):
        _check_size((len(value),), name)
        return Grid(list(value), (len(value),))
    shape = len(value), len(value[0])
    _check_size(shape, name)
    with suppress(TypeError, ValueError):
        if shape[1] == 1:
            return Grid([cell for (cell,) in value], shape)
        if set(map(len, value)) == {shape[1]} and str not in set(map(type, value)):
            return Grid(list(chain.from_iterable(value)), shape)
    raise RocError(f"The rows of {name} differ in length. Select one rectangular range.")


def _array_grid(value: Any, name: str) -> Grid:
    if getattr(getattr(value, "dtype", None), "ordered", False):
        return _categorical_grid(getattr(value, "array", value))
    array = np.asarray(value)
    if array.ndim > 2:
        raise RocError(f"{name} has {array.ndim} dimensions, but only rows and columns can be read.")
    _check_size(array.shape, name)
    if array.dtype == np.float32:
        array = _as_typed(array)
    if hasattr(value, "filled"):  # a masked array
        array = np.where(value.mask, np.array(None), array)
    if array.dtype.kind in "Mm":
        raise RocError(f"{name} holds dates or times. Turn them into numbers, such as days, first.")
    return Grid(array.ravel() if array.dtype.kind in "biuf" else array.ravel().tolist(), array.shape)


def _categorical_grid(categorical: Any) -> Grid:
    """As a status its cells are labels, and as scores they rank in its order. Rising numbers stay so."""
    levels = categorical.categories
    if levels.dtype.kind in "fiu" and levels.is_monotonic_increasing:
        return Grid(np.asarray(categorical), categorical.shape)
    labels = [Ranked(plain(level)) for level in levels]
    for label, rank in zip(labels, ranks(len(labels)), strict=True):
        label.rank = rank
    return Grid(list(map([*labels, None].__getitem__, categorical.codes.tolist())), categorical.shape)


def without_single_precision(values: Floats) -> Floats:
    """6.0999999046 is 6.1, if every value is a single-precision number that was written out in full."""

    def are_single(some: Floats) -> bool:
        single = some.astype(np.float32)
        return not (np.abs(single - some) > _NINE_DIGITS * np.abs(some)).any()

    first = values[:: len(values) // 200 + 1]
    if not are_single(first) or not (first * 64 % 1 > 0).any():  # halves and quarters are exact anyway
        return values
    if _were_calculated(values) or not are_single(values):
        return values
    single = values.astype(np.float32)
    typed = _as_typed(single)
    is_nearer_typed = np.abs(values - typed) <= np.abs(values - single)
    if ((values != typed) & is_nearer_typed).any() or is_nearer_typed.all():
        return values
    return np.where(typed == single, values, typed)


def _shortened(single: NDArray[np.float32]) -> tuple[Floats, Flags]:
    """Each value to seven digits, and whether that is the same single-precision number."""
    wide = single.astype(np.float64)
    scale = 10 ** (6 - np.floor(np.log10(np.abs(wide) + (wide == 0))))
    short = np.rint(wide * scale) / scale
    return short, short.astype(np.float32) == single


def _were_calculated(values: NDArray[np.floating]) -> bool:
    """Whether a sample of many values shows more digits than anyone types."""
    if values.size <= 10_000:
        return False
    some = values.ravel()[:: values.size // 200 + 1].astype(np.float32)
    return not (_shortened(some)[1] | np.isnan(some)).all()


def _as_typed(single: NDArray[np.float32]) -> Floats:
    """Single precision holds 0.7 as 0.699999988, short of a cutoff of 0.7. This restores typed decimals."""
    if _were_calculated(single):
        return single.astype(np.float64)
    short, exact = _shortened(single)
    return np.where(exact, short, single)


def _check_size(shape: tuple[int, ...], name: str) -> None:
    if max(shape) > MAX_ROWS or prod(shape) > MAX_CELLS:
        raise RocError(f"{name} is too large: the limit is {MAX_ROWS:,} rows and {MAX_CELLS:,} cells.")


def line(value: Any, name: str) -> Column:
    """The cells of one column or one row."""
    cells = grid(value, name)
    if not cells.is_line:
        rows, columns = cells.shape
        raise RocError(f"{name} has {rows:,} rows and {columns:,} columns. Select one column or one row.")
    return cells.cells


def filled_length(cells: Column) -> int:
    """The length without the empty tail."""
    stop = len(cells)
    if isinstance(cells, list):
        for step in (4096, 64):  # a whole column's tail is passed over in blocks
            while stop >= step and _all_empty(cells[stop - step : stop]):
                stop -= step
        while stop and is_blank(cells[stop - 1]):
            stop -= 1
    return stop


def _all_empty(cells: list[Any]) -> bool:
    kinds = set(map(type, cells))
    return kinds <= {str, type(None)} and not any(cells)


def as_array(cells: Column) -> NDArray[Any] | None:
    """The cells as an array, if they are all plain numbers."""
    if isinstance(cells, np.ndarray):
        return cells
    if countOf(map(type, cells), float) < len(cells):
        return None
    return np.frombuffer(Struct(f"{len(cells)}d").pack(*cells))  # three times faster than np.array


def numbers(cells: Column, name: str, first_row: int = 1, *, infinite: bool = False) -> Floats:
    """Numbers, with NaN where a cell is missing. A column of TRUE and FALSE alone is 1 and 0.

    Scores, which are only ranked, may be `infinite`, and may be grades such as titres.
    """

    def refusal(row: int, problem: str) -> RocError:
        return RocError(f"Row {row + first_row} of {name} {problem}")

    if (array := as_array(cells)) is not None:
        values = np.ascontiguousarray(array, dtype=np.float64)
    elif infinite and (grades := grades_in(cells)):
        values = _graded(cells, grades, refusal)
    else:
        values = _mixed_numbers(cells, refusal, first_row)
    if infinite:
        with np.errstate(all="ignore"):
            return without_single_precision(values)
    if (beyond := np.isinf(values)).any():
        raise refusal(int(beyond.argmax()), why_no_number(cells[int(beyond.argmax())]))
    return values


def grades_in(cells: Column) -> dict[object, float | None]:
    """The number of each different cell, if the column holds grades and not numbers."""
    if not isinstance(cells, list):
        return {}
    with suppress(TypeError):  # a list among the cells
        if len({cell for cell in cells[:200] if type(cell) is not Ranked}) > 2 * MOST_GRADES:
            return {}
        distinct = [cell for cell in dict.fromkeys(cells) if isinstance(cell, Ranked) or to_label(cell) != ""]
        if distinct and isinstance(distinct[0], Ranked):
            return {cell: cell.rank for cell in distinct}
        return dict(zip(distinct, read_grades(distinct) or [], strict=False))
    return {}


def grade_fact(name: str, cells: Column) -> str:
    """The numbers that stand for a column's grades, in results and in cutoffs; or "" if it has none."""
    grades = sorted((grade, plain(cell)) for cell, grade in grades_in(cells).items() if grade is not None)
    each = ", ".join(f"{text} = {grade:g}" for grade, text in grades)
    return each and f"{name} is read as grades: {each}."


def _graded(
    cells: Column, grades: dict[object, float | None], refusal: Callable[[int, str], RocError]
) -> Floats:
    for row, cell in enumerate(cells if None in grades.values() else []):
        if grades.get(cell, 0) is None:
            problem = (
                f"is {quoted(cell)}, which has no place among the other grades. Correct it, or clear it."
            )
            raise refusal(row, problem + (IF_A_HEADER if row == 0 else ""))
    return np.array(list(map(grades.get, cells)), np.float64)


def _mixed_numbers(cells: Column, refusal: Callable[[int, str], RocError], first_row: int) -> Floats:
    rows = [row for row, cell in enumerate(cells) if type(cell) is not float and cell is not None]
    others = [cells[row] for row in rows]
    texts = list(dict.fromkeys(cell for cell in others if isinstance(cell, str)))
    spelled = read_spelled(texts)
    of_text = dict(zip(texts, spelled.values.tolist(), strict=True))
    of_text.update((texts[place], None) for place in spelled.no_numbers)
    read = list(cells)
    for row, cell in zip(rows, others, strict=True):
        read[row] = of_text[cell] if isinstance(cell, str) else to_number(cell)
    unread = [row for row in rows if read[row] is None]
    values = np.array(read, dtype=np.float64)

    if unread and np.isnan(values).all():
        truths = [row for row in unread if isinstance(cells[row], bool | np.bool_)]
        values[truths] = [cells[row] for row in truths]
        unread = [row for row in unread if isnan(values[row])]
    if unread:
        may_be_header = unread[0] + first_row == 1 and str(cells[0])[:1].isalpha()
        raise refusal(unread[0], why_no_number(cells[unread[0]]) + (IF_A_HEADER if may_be_header else ""))
    if spelled.two_readings:
        text = texts[spelled.two_readings[0]]
        raise refusal(rows[others.index(text)], f"{either_reading(text)} It is stored as text. Retype it.")
    if signed := set(compress(texts, spelled.percentages)):
        percentages = np.array([isinstance(cell, str) and cell in signed for cell in cells])
        if (bare := bare_among_percentages(values, percentages)).any():
            raise refusal(
                int(bare.argmax()),
                f"is {quoted(cells[int(bare.argmax())])}, but others are text with a percent sign. "
                "Write them all alike.",
            )
    return values


def check_paired(ranges: Mapping[str, Any]) -> None:
    """Rows are paired by position, so pandas objects in different orders would be paired wrongly."""
    indexes = [(name, value.index) for name, value in ranges.items() if hasattr(value, "iloc")]
    for name, index in indexes[1:]:
        if len(index) == len(indexes[0][1]) and not index.equals(indexes[0][1]):
            raise RocError(
                f"{indexes[0][0]} and {name} have different pandas indexes. Align them, or pass "
                ".to_numpy() to pair them by position."
            )
