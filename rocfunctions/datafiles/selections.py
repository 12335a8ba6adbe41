"""A block of cells, from a workbook's sheet or straight from a spreadsheet, and the table in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from rocfunctions.datafiles.file_options import FileOptions
from rocfunctions.datafiles.headers import HEAD_ROWS, find_header
from rocfunctions.datafiles.layout import EMPTY, only_data
from rocfunctions.datafiles.table import MISSING_SPELLINGS, DataTable, Rows, column_names
from rocfunctions.inputs.cells import CellError
from rocfunctions.inputs.spellings import decimal_mark


@dataclass(frozen=True)
class Selection:
    """Rows of None, numbers, text, booleans, dates or errors. Rows and columns count from 1."""

    name: str
    rows: Rows
    first_row: int = 1
    first_column: int = 1
    hidden_rows: Sequence[int] = ()
    merged: Sequence[tuple[int, int, int]] = ()  # down a column: that column, the first row and the last
    percentages: Mapping[int, Sequence[int]] = field(default_factory=dict)  # by column, the rows so formatted


def selected_table(cells: Selection, options: FileOptions) -> DataTable:
    """Empty rows, and columns that are empty in the first rows, cost nothing."""
    filled = [place for place, row in enumerate(cells.rows) if row.count(None) < len(row)]
    top = filled[0] if filled else 0
    head = cells.rows[top : top + HEAD_ROWS]
    used = sorted({column for row in head for column, cell in enumerate(row) if cell is not None})

    def in_use(row: Sequence[object]) -> Sequence[object]:
        if len(row) == len(used) == used[-1] + 1:
            return row
        return [row[column] if column < len(row) else None for column in used]

    head = [in_use(row) for row in head] if used else []
    header = find_header(head, cells.name, options, cells.first_row + top)
    name_of = column_names(header.headings, [cells.first_column + column for column in used])
    start = top + header.data_start
    body = np.array([place for place in filled if place >= start], dtype=np.int64)
    frame = pd.DataFrame(
        [in_use(cells.rows[place]) for place in body.tolist()],
        body + cells.first_row,
        list(name_of.values()),
        dtype=object,
    )
    for column, first, last in cells.merged:
        if column in name_of and first in frame.index:
            frame.loc[first:last, name_of[column]] = frame.at[first, name_of[column]]
    empty = np.setdiff1d(np.arange(start, body.max(initial=0)), body, assume_unique=True) + cells.first_row
    table = DataTable(
        pd.DataFrame({name: _typed(column) for name, column in frame.items()}),
        cells.name,
        {**header.skipped, EMPTY: empty.tolist()},
        decimal=options.decimal
        or decimal_mark(cell for row in head[header.data_start :] for cell in row if isinstance(cell, str)),
        hidden=cells.hidden_rows,
        percentages={
            name_of[column]: rows for column, rows in cells.percentages.items() if column in name_of
        },
    )
    typed = [] if header.row is None else head[header.row]
    return only_data(table, options, dict(zip(name_of.values(), typed, strict=False)))


def _typed(cells: pd.Series) -> pd.Series:
    cells = cells.infer_objects()
    if cells.dtype.kind != "O":
        return cells
    return pd.Series(map(_plain_cell, cells.tolist()), cells.index, dtype=object).infer_objects()


def _plain_cell(cell: object) -> object:
    if isinstance(cell, str):
        return None if cell.strip() in MISSING_SPELLINGS else cell
    return str(cell) if isinstance(cell, CellError) else cell
