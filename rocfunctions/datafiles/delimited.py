"""CSV and TSV files."""

import csv
import io
import locale
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, dropwhile, islice
from pathlib import Path

import chardet
import clevercsv
import numpy as np
import pandas as pd

from rocfunctions.datafiles.file_options import FileOptions
from rocfunctions.datafiles.headers import HEAD_ROWS, find_header
from rocfunctions.datafiles.layout import only_data
from rocfunctions.datafiles.table import MISSING_SPELLINGS, DataTable, check_rows, column_names
from rocfunctions.errors import RocError
from rocfunctions.inputs.spellings import decimal_mark
from rocfunctions.questions import OptionError

# A table has too few letters to tell code pages apart, so the choice is Unicode or this PC's own page.
_CODE_PAGE = locale.getencoding() if sys.platform == "win32" else "cp1252"
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", _CODE_PAGE)
_SEPARATORS = (",", ";", "\t", "|")
_SNIFFED_LINES = 60
_HEAD_CELLS = 30_000  # of a very wide file, though never fewer than
_FEWEST_HEAD_ROWS = 20


def _decoded(raw: bytes, encoding: str | None, name: str) -> str:
    encoding = encoding or chardet.detect(  # all of it, as the only accent may be in the last row
        raw, max_bytes=len(raw), include_encodings=_ENCODINGS, no_match_encoding=_CODE_PAGE
    ).get("encoding")
    if encoding is None:
        raise RocError(f"{name} is not plain text. If it is a workbook, give it its own extension.")
    try:
        return raw.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        text = f"{name} cannot be read as {encoding} text. Save it as CSV UTF-8, or give its encoding."
        raise OptionError(text, "encoding") from error


def _count(content: bytes, character: str, offset: int = 0) -> int:
    """Four times as quick as bytes.count."""
    return int(np.count_nonzero(np.frombuffer(content, np.uint8)[offset:] == ord(character)))


@dataclass(frozen=True)
class DelimitedFile:
    name: str
    content: bytes  # UTF-8, with \n for every line end
    separator: str

    @classmethod
    def open(cls, path: Path, encoding: str | None) -> "DelimitedFile":
        content = path.read_bytes()
        check_rows(_count(content, "\n") - HEAD_ROWS, path.name)
        if encoding or not content.isascii() or b"\0" in content:  # plain ASCII is UTF-8 already
            content = _decoded(content, encoding, path.name).replace("\0", "").encode()
        if b"\r" in content:
            content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        sample = b"".join(islice(io.BytesIO(content), _SNIFFED_LINES)).decode()[:50_000]
        separators = (*_SEPARATORS, " ") if path.suffix.lower() in (".txt", ".dat") else _SEPARATORS
        dialect = clevercsv.Detector().detect(sample, delimiters=separators) if sample.strip() else None
        return cls(path.name, content, (dialect and dialect.delimiter) or ",")

    def records(self, stream: io.BytesIO | None = None, *, strict: bool = False) -> Iterator[list[str]]:
        lines = map(bytes.decode, stream or io.BytesIO(self.content))
        row = 0
        try:
            for record in csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=strict):
                row += 1
                yield record
        except csv.Error as error:
            raise RocError(
                f'{self.name}, row {row + 1}: a quotation mark (") opens a value and does not end it. '
                "Remove the mark, or close it."
            ) from error

    def head(self) -> list[list[str]]:
        rows, cells = [], 0
        for record in islice(self.records(), HEAD_ROWS):
            rows.append(record)
            cells += len(record)
            if cells > _HEAD_CELLS and len(rows) >= _FEWEST_HEAD_ROWS:
                break
        return rows

    def table(self, options: FileOptions) -> DataTable:
        head = self.head()
        if self._has_row_names(head):
            head[0].insert(0, "")
        header = find_header(head, self.name, options)
        decimal = options.decimal or decimal_mark({*islice(chain(*head[header.data_start :]), _HEAD_CELLS)})
        stream = io.BytesIO(self.content)
        for _ in islice(self.records(stream), header.data_start):
            pass
        lines = self._lines_from(stream.tell())
        names = list(column_names(header.headings).values())
        typed = [] if header.row is None else head[header.row]
        named = max(map(len, head[header.row or 0 : header.data_start] if typed else head))
        frame = self._parse(stream, names, decimal)
        if frame is None or len(frame) != lines or frame.iloc[:, named:].notna().any(axis=None):
            self._check_records(header.data_start, named)
        if frame is None:
            raise RocError(
                f"{self.name} cannot be read as a table. Open it in a spreadsheet and save it again."
            )
        frame.index += header.data_start + 1
        table = DataTable(frame, self.name, header.skipped, decimal=decimal, separator=self.separator)
        table = only_data(table, options, dict(zip(names, typed, strict=False)))
        self._check_short_rows(table.frame, names[:named])
        return table

    def _has_row_names(self, head: list[list[str]]) -> bool:
        """R's write.table puts a name before each row, and no heading over those names."""
        rows = [row for row in head[1:] if row]
        if not rows or any(len(row) != len(head[0]) + 1 for row in rows) or not any(row[-1] for row in rows):
            return False
        first = [row[0] for row in rows]
        quoted = self.content.startswith(f'"{head[0][0]}"{self.separator}"'.encode()) if head[0] else False
        numbered = self.separator != "," and all(map(str.isdigit, first))
        return (quoted or numbered) and len(set(first)) == len(first)

    def _lines_from(self, offset: int) -> int:
        return _count(self.content, "\n", offset) + (not self.content.endswith(b"\n"))

    def _parse(self, stream: io.BytesIO, names: list[str], decimal: str | None) -> pd.DataFrame | None:
        """The rest of the stream, or None if it is ragged. Numbers stay text while 1.234 could be 1234."""
        try:
            with warnings.catch_warnings(action="error", category=pd.errors.ParserWarning):
                return pd.read_csv(
                    stream,
                    sep=self.separator,
                    names=names,
                    index_col=False,
                    dtype=None if decimal or self.separator == "," else object,
                    decimal=decimal or ".",
                    na_values=MISSING_SPELLINGS,
                    keep_default_na=False,
                    skipinitialspace=True,
                    skip_blank_lines=False,
                    low_memory=False,
                )
        except (pd.errors.ParserError, pd.errors.ParserWarning):
            return None

    def _check_short_rows(self, frame: pd.DataFrame, names: list[str]) -> None:
        """A short row may have lost any of its values, unless the last column is one that few rows fill."""
        names = [*dropwhile(lambda name: name not in frame, reversed(names))]
        missing = set(frame.index[frame[names[0]].isna()]) if names else set()
        if not 0 < 2 * len(missing) < len(frame):
            return
        separators = _count(self.content, self.separator)
        if separators == self._lines_from(0) * (len(names) - 1) and b'"' not in self.content:
            return
        for row, record in enumerate(self.records(), 1):
            if 1 < len(record) < len(names) and row in missing:
                raise RocError(
                    f"{self.name}, row {row}: {len(record)} values under {len(names)} column names, so some "
                    "may be in the wrong column. Put NA where a value is missing."
                )

    def _check_records(self, data_start: int, named: int) -> None:
        """Name the row whose values have slipped out of their columns, if there is one."""
        for row, record in enumerate(islice(self.records(strict=True), data_start, None), data_start + 1):
            if any(value.strip() for value in record[named:]):
                raise RocError(
                    f"{self.name}, row {row}: {len(record)} values under {named} column names. Name every "
                    f'column, and put quotation marks round any value that holds a "{self.separator}".'
                )
