"""A table of rating counts: two labelled rows, or two labelled columns."""

from dataclasses import dataclass

import pandas as pd

from rocfunctions.datafiles.delimited import DelimitedFile
from rocfunctions.datafiles.file_options import FileOptions
from rocfunctions.datafiles.headers import HEAD_ROWS
from rocfunctions.datafiles.opening import (
    DATA_FRAME,
    TEXT_FILES,
    WORKBOOKS,
    Source,
    from_one_sheet,
    opened,
    read_table,
)
from rocfunctions.datafiles.selections import Selection
from rocfunctions.datafiles.summaries import SUMMARY_LABELS
from rocfunctions.datafiles.table import Rows, heading_text, is_missing
from rocfunctions.errors import RocError
from rocfunctions.inputs.cells import quoted
from rocfunctions.inputs.spellings import readings, whole_count
from rocfunctions.questions import OptionError

_FEWEST_CATEGORIES = 3
_OTHER_TABLES = (
    "If each row has a status and a score, analyse it as a study of markers, and say which column, if any, "
    "counts the people in each row."
)
_TOTALS = SUMMARY_LABELS | {"All", "all", "n", "N", "Sum", "sum", "SUM", "Suma"}


@dataclass(frozen=True)
class RatingCounts:
    """Counts in order from surely negative to surely positive."""

    source: str
    categories: tuple[str, ...]
    scores: tuple[float, ...]  # each category's own number, or else its position
    negatives: tuple[float, ...]
    positives: tuple[float, ...]
    negative_label: str
    positive_label: str
    notes: tuple[str, ...]


@dataclass(frozen=True)
class _Cell:
    value: object
    row: int
    column: int


@dataclass(frozen=True)
class CountTable:
    """The counts as the file has them."""

    source: str
    categories: list[str]
    groups: dict[str, list[float]]
    notes: tuple[str, ...]


def read_count_table(data: Source, options: FileOptions) -> CountTable:
    if isinstance(data, Selection):
        return _count_table(data)
    if isinstance(data, pd.DataFrame):
        named_rows = not isinstance(data.index, pd.RangeIndex)
        return _count_table(Selection(DATA_FRAME, _frame_rows(data.reset_index() if named_rows else data)))
    with opened(data, options) as kind:
        if kind in TEXT_FILES:
            return _count_table(Selection(data.name, DelimitedFile.open(data, options.encoding).head()))
        if kind in WORKBOOKS:
            return from_one_sheet(data, options, _count_table)
    return _count_table(Selection(data.name, _frame_rows(read_table(data, options).frame)))


def _frame_rows(frame: pd.DataFrame) -> Rows:
    return [list(frame.columns), *frame.head(HEAD_ROWS).to_numpy(dtype=object).tolist()]


def _count_table(cells: Selection) -> CountTable:
    source = cells.name
    if sum(row.count(None) < len(row) for row in cells.rows) >= HEAD_ROWS:
        raise OptionError(f"{source} has too many rows for a table of counts. {_OTHER_TABLES}", "ratings")
    block = _block(cells)
    _refuse_rows_of_people(block, source)
    across = _without_totals(_transposed(_without_totals(block)))
    notes = ("Totals in the file were left out.",) if sum(map(len, across)) < sum(map(len, block)) else ()
    for candidate in (_transposed(across), across):
        if len(candidate) in (2, 3) and len(candidate[0]) > _FEWEST_CATEGORIES:
            return CountTable(source, *_counts(candidate, source), notes)
    raise OptionError(
        f"{source} is not a table of rating counts. That has two rows (or two columns) of counts, each with "
        f"its group's name first, for {_FEWEST_CATEGORIES} or more categories. {_OTHER_TABLES}",
        "ratings",
    )


def _refuse_rows_of_people(block: list[list[_Cell]], source: str) -> None:
    """In a table of counts, no column goes back and forth between two values, as a status does."""
    for column in _transposed(block[1:]):
        values = [heading_text(cell.value) for cell in column]
        if len(set(values)) == 2 and min(map(values.count, set(values))) >= _FEWEST_CATEGORIES:
            text = f"Column {column[0].column} of {source} looks like a status. {_OTHER_TABLES}"
            raise OptionError(text, "count")


def _block(cells: Selection) -> list[list[_Cell]]:
    """The table's cells, without titles, notes, empty lines or an upper row of headings."""
    rows = {
        number: row
        for number, row in enumerate(cells.rows, cells.first_row)
        if sum(not is_missing(value) for value in row) > 1
    }
    width = max(map(len, rows.values()), default=0)
    lines = [
        [
            _Cell(value, number, column)
            for column, value in enumerate([*row, *[None] * (width - len(row))], cells.first_column)
        ]
        for number, row in rows.items()
    ]
    while len(lines) > 1 and not any(readings(cell.value) for line in lines[:2] for cell in line):
        del lines[0]
    return _transposed(
        [line for line in _transposed(lines) if not all(is_missing(cell.value) for cell in line)]
    )


def _transposed(lines: list[list[_Cell]]) -> list[list[_Cell]]:
    return [list(line) for line in zip(*lines, strict=True)]


def _without_totals(lines: list[list[_Cell]]) -> list[list[_Cell]]:
    """N is a total only beside two other lines: it is also the label that goes with Y."""
    labels = [heading_text(line[0].value) for line in lines]
    totals = _TOTALS - {"n", "N"} if "y" in map(str.lower, labels) else _TOTALS
    return lines[:1] + [
        line for line, label in zip(lines[1:], labels[1:], strict=True) if label not in totals
    ]


def _counts(lines: list[list[_Cell]], source: str) -> tuple[list[str], dict[str, list[float]]]:
    *headings, first, second = lines
    names = [heading_text(cell.value) for cell in headings[0][1:]] if headings else [""] * len(first[1:])
    groups = {heading_text(line[0].value): [_count(cell) for cell in line[1:]] for line in (first, second)}
    unnamed = not headings and any(map(readings, groups))
    if unnamed or len(groups) < 2 or "" in groups:
        raise RocError(f"{source} does not name its two groups. Put names such as Normal and Abnormal first.")
    return [name or str(number) for number, name in enumerate(names, 1)], groups


def _count(cell: _Cell) -> float:
    if (count := whole_count(cell.value)) is None:
        held = "empty" if is_missing(cell.value) else quoted(cell.value)
        raise RocError(
            f"Row {cell.row}, column {cell.column}, is {held}, but must be a count: a whole number "
            "without separators, 0 for nobody."
        )
    return count
