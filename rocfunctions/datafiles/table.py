"""A table as it stood in a user's file, and finding its columns by name."""

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from openpyxl.utils import get_column_letter

from rocfunctions.errors import RocError
from rocfunctions.inputs.cells import MISSING_WORDS, fold, plain, to_label
from rocfunctions.inputs.ranges import MAX_ROWS
from rocfunctions.stats.estimates import Floats

Rows = Sequence[Sequence[object]]
Skipped = Mapping[str, Sequence[int]]  # the numbers of the rows that are not data, by reason

MAX_COLUMNS = 16_384
MAX_LISTED = 12
WIDE = 100  # columns; the first so many are enough to tell a header or a total by
_PLAIN_NUMBERS = {np.dtype(np.float64), np.dtype(np.int64)}
MISSING_SPELLINGS = frozenset({"NaN", *MISSING_WORDS, *map(str.upper, MISSING_WORDS)})


@dataclass(frozen=True)
class DataTable:
    """The data rows of a file. The frame's index holds each row's number as a spreadsheet shows it."""

    frame: pd.DataFrame
    source: str
    skipped: Skipped = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    decimal: str | None = None  # the decimal mark, when the user or the file's other numbers settle it
    separator: str | None = None  # of a text file
    file: str | None = None  # its name, without the folder
    value_labels: Mapping[str, Mapping[object, str]] = field(default_factory=dict)
    nominal: frozenset[str] = frozenset()  # columns whose codes the file declares to have no order
    ordinal: frozenset[str] = frozenset()  # and those that it declares to be grades
    weight: str | None = None  # the column by which SPSS weights the cases
    hidden: Sequence[int] = ()  # row numbers, like the next two
    likely_summaries: Sequence[int] = ()
    percentages: Mapping[str, Sequence[int]] = field(default_factory=dict)  # so formatted, by column

    def __post_init__(self) -> None:
        if self.frame.empty:
            raise RocError(f"{self.source} holds no rows of data.")
        check_rows(len(self.frame), self.source)

    @cached_property
    def columns(self) -> list[str]:
        return self.frame.columns.tolist()

    @cached_property
    def dtypes(self) -> dict[str, Any]:
        return dict(zip(self.columns, self.frame.dtypes, strict=True))

    @cached_property
    def wide_numbers(self) -> dict[str, Floats]:
        """A wide table's columns of numbers, taken out together, as pandas is slow to give each one."""
        if len(self.columns) <= WIDE:
            return {}
        numeric = self.frame.loc[:, [dtype in _PLAIN_NUMBERS for dtype in self.dtypes.values()]]
        return dict(
            zip(numeric.columns.tolist(), np.ascontiguousarray(numeric.to_numpy(float).T), strict=True)
        )

    def matching(self, name: str) -> list[str]:
        """The columns that `name` can mean: as typed, else in any case, else with any spacing."""
        if name in self.dtypes:
            return [name]
        near = self._by_any_spacing.get(any_spacing(name), [])
        for key in (tidy, _any_case, any_spacing):
            if matches := [column for column in near if key(column) == key(name)]:
                return matches
        lettered = (column for column in self.columns if column.endswith(")"))
        return [column for column in lettered if _any_case(_LETTER.sub("", column)) == _any_case(name)]

    @cached_property
    def _by_any_spacing(self) -> dict[str, list[str]]:
        columns: dict[str, list[str]] = {}
        for column in self.columns:
            columns.setdefault(any_spacing(column), []).append(column)
        return columns

    def find(self, name: str) -> str:
        """The one column that `name` means."""
        matches = self.matching(name)
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise RocError(f'"{name}" fits several columns: {listing(matches)}. Give one of those names.')
        spellings = {any_spacing(column): column for column in self.columns}
        nearest = difflib.get_close_matches(any_spacing(name), spellings, cutoff=0.5)
        if nearest:
            advice = f"The nearest names: {listing(spellings[near] for near in nearest)}."
        else:
            advice = f"Its columns: {listing(self.columns)}."
        raise RocError(f'{self.source} has no column "{name}". {advice}')


def check_rows(count: int, source: str) -> None:
    if count > MAX_ROWS:
        raise RocError(f"{source} is past the limit of {MAX_ROWS:,} rows.")


_LETTER = re.compile(r" \(column [A-Z]+\)$")
UNNAMED = re.compile(r"Column [A-Z]+|Unnamed: \d+")


def column_names(headings: Iterable[object], numbers: Sequence[int] = ()) -> dict[int, str]:
    """A name of its own for each column, by its number: blank and repeated headings get the letter."""
    names = [heading_text(heading) for heading in headings]
    if len(names) > MAX_COLUMNS:
        raise RocError(f"The table has {len(names):,} columns; the limit is {MAX_COLUMNS:,}.")
    numbers = numbers or range(1, len(names) + 1)
    letters = list(map(get_column_letter, numbers))
    names = [name or f"Column {letter}" for name, letter in zip(names, letters, strict=True)]
    while max((uses := Counter(names)).values(), default=1) > 1:
        names = [
            f"{n} (column {letter})" if uses[n] > 1 else n for n, letter in zip(names, letters, strict=True)
        ]
    return dict(zip(numbers, names, strict=True))


def heading_text(heading: object) -> str:
    """A heading or a label as people write it: 1, not 1.0."""
    return "" if heading is None else tidy(plain(heading))


def label_key(cell: object) -> str:
    key = to_label(tidy(cell) if isinstance(cell, str) else cell)
    return fold(heading_text(cell)) if key is None else key


def is_missing(cell: object) -> bool:
    return to_label(cell) == ""


def tidy(text: str) -> str:
    """Text on one line, without the control characters that no workbook can hold."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    printable = re.sub("[\x00-\x1f\x7f\ufeff\ufffe\uffff\ud800-\udfff]", " ", text)
    return " ".join(unicodedata.normalize("NFC", printable).split())


def listing(names: Iterable[str]) -> str:
    """Names for a message, the first dozen of them."""
    listed = [f'"{name}"' for name in names]
    more = f" and {len(listed) - MAX_LISTED} more" if len(listed) > MAX_LISTED else ""
    return ", ".join(listed[:MAX_LISTED]) + more


def _any_case(name: str) -> str:
    return unicodedata.normalize("NFKC", tidy(name)).casefold()


def any_spacing(name: str) -> str:
    return _any_case(name).replace(" ", "").replace("_", "")
