"""The one way from a file or a DataFrame to a table."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias, TypeVar

import pandas as pd

from rocfunctions.datafiles.delimited import DelimitedFile
from rocfunctions.datafiles.file_options import FileOptions
from rocfunctions.datafiles.headers import HEAD_ROWS
from rocfunctions.datafiles.layout import only_data
from rocfunctions.datafiles.selections import Selection, selected_table
from rocfunctions.datafiles.spreadsheets import read_sheets
from rocfunctions.datafiles.table import DataTable, column_names, listing
from rocfunctions.errors import RocError
from rocfunctions.inputs.spellings import readings
from rocfunctions.questions import DoubtError, OptionError, Question, answer

MAX_BYTES = 1_000_000_000
TEXT_FILES = (".csv", ".tsv", ".tab", ".txt", ".dat", "")
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
LABELLED_FILES = (".sav", ".zsav", ".dta")

DATA_FRAME = "The DataFrame"

Source: TypeAlias = Path | pd.DataFrame | Selection
Table = TypeVar("Table")


def read_table(data: Source, options: FileOptions) -> DataTable:
    """The table in `data`. Of several sheets, the only one with a table, or with the named columns."""
    if isinstance(data, Selection):
        return selected_table(data, options)
    if isinstance(data, pd.DataFrame):
        frame = data.set_axis(list(column_names(data.columns).values()), axis=1)
        frame.index = pd.RangeIndex(1, len(data) + 1)
        notes = ("Rows are numbered by their position, from 1.",)
        return only_data(DataTable(frame, DATA_FRAME, notes=notes, decimal=options.decimal), options)
    with opened(data, options) as kind:
        if kind in TEXT_FILES:
            table = DelimitedFile.open(data, options.encoding).table(options)
        elif kind in WORKBOOKS:
            table = from_one_sheet(
                data,
                options,
                lambda cells: selected_table(cells, options),
                lambda table: all(map(table.matching, options.columns)) and _has_numbers(table),
            )
        else:
            from rocfunctions.datafiles.labelled import read_labelled  # slow to import

            table = read_labelled(data, options)
    return replace(table, file=data.name)


def _has_numbers(table: DataTable) -> bool:
    return any(cells.head(50).map(readings).any() for _, cells in table.frame.items())


@contextmanager
def opened(path: Path, options: FileOptions) -> Iterator[str]:
    """Check the file and yield its extension; the system's errors become messages."""
    kind = path.suffix.lower()
    try:
        if path.is_dir():
            raise RocError(f"{path} is a folder. Give the name of a file in it.")
        if path.stat().st_size > MAX_BYTES:
            raise RocError(f"{path.name} is over 1 GB. Save a copy with only the columns that you need.")
        if kind not in TEXT_FILES + WORKBOOKS + LABELLED_FILES:
            raise RocError(
                f"Cannot read {kind} files. Save the data as .csv, .xlsx, .xls, .ods, .sav or .dta."
            )
        if options.header is not None and kind in LABELLED_FILES:
            raise OptionError(f"{path.name} names its own columns, so it has no header row.", "header")
        if options.sheet is not None and kind not in WORKBOOKS:
            raise OptionError(f"{path.name} has no sheets.", "sheet")
        yield kind
    except OSError as error:
        raise RocError(f"Cannot read {path}: {error.strerror or error}.") from error


def from_one_sheet(
    path: Path,
    options: FileOptions,
    read: Callable[[Selection], Table],
    suits: Callable[[Table], bool] = lambda table: True,
) -> Table:
    """What `read` makes of the one sheet that suits. A choice between sheets is the user's."""
    sheets = read_sheets(path, options.sheet)
    tables: dict[str, Table] = {}
    refusals: dict[str, RocError] = {}
    for name, cells in sheets.items():
        try:
            tables[name] = read(cells)
        except RocError as refusal:
            refusals[name] = refusal
    candidates = [name for name in tables if suits(tables[name])] or list(tables)
    fullest = max(sheets, key=lambda name: _count_numbers(sheets[name]), default=None)
    if fullest is None:
        raise RocError(f"{path.name} has no visible sheet of cells.")
    if fullest in refusals:  # a lesser sheet must not stand in for the data
        raise refusals[fullest]
    if len(candidates) > 1:
        text = f"{path.name} has tables on several sheets: {listing(candidates)}."
        raise DoubtError(
            [Question(text, tuple(answer(f'Read "{name}"', "sheet", name) for name in candidates))]
        )
    return tables[candidates[0]]


def _count_numbers(cells: Selection) -> int:
    return sum(bool(readings(cell)) for row in cells.rows[:HEAD_ROWS] for cell in row)
