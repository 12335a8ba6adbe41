"""Finding the row that names a table's columns. A name never comes from a row that could be a person's."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median

from rocfunctions.datafiles.file_options import FileOptions
from rocfunctions.datafiles.table import WIDE, Rows, Skipped, any_spacing, heading_text, is_missing
from rocfunctions.errors import RocError
from rocfunctions.inputs.spellings import is_measurement
from rocfunctions.questions import DoubtError, Question, answer

HEAD_ROWS = 300  # the header is looked for in these


@dataclass(frozen=True)
class Header:
    headings: list[str]
    row: int | None  # its place among the rows that were searched, like `data_start`
    data_start: int
    skipped: Skipped


def pattern(cell: object) -> str:
    """What codes such as S001 and S002 have in common."""
    return re.sub(r"\d+", "0", cell.strip()) if isinstance(cell, str) else ""


def code_pattern(cells: Iterable[object]) -> str | None:
    """The pattern of letters and digits that most of the cells follow, if there is one."""
    patterns = Counter(map(pattern, cells))
    for commonest, uses in patterns.most_common(1):
        if "0" in commonest and 2 * uses > patterns.total():
            return commonest
    return None


class _Head:
    """A table's first rows, with None for every missing value."""

    def __init__(self, rows: Rows, source: str) -> None:
        width = max(map(len, rows), default=0)
        self.typed = [[*row, *[None] * (width - len(row))] for row in rows]  # here Na is sodium
        self._texts: dict[int, list[str]] = {}
        width = min(width, WIDE)
        self.cells = [[None if is_missing(cell) else cell for cell in row[:width]] for row in self.typed]
        self.sizes = [width - row.count(None) for row in self.cells]
        if not any(self.sizes):
            raise RocError(f"{source} is empty.")
        if max(self.sizes) < 2:
            raise RocError(
                f"{source} has only one column. It needs a status and a score in columns of their own, "
                "which a text file separates with commas, semicolons or tabs."
            )
        full = median(size for size in self.sizes if size > 1) * 2 / 3
        self.wide = [row for row, size in enumerate(self.sizes) if size > max(full, 1)]
        if len(self.wide) == 1:
            raise RocError(f"{source} holds no rows of data.")
        below = [
            [cell for row in self.wide[1:] if (cell := self.cells[row][column]) is not None]
            for column in range(width)
        ]
        self.main = [column for column in range(width) if 2 * len(below[column]) >= len(self.wide) - 1]
        self.numeric = {
            column for column, cells in enumerate(below) if 2 * sum(map(is_measurement, cells)) > len(cells)
        }
        self._patterns = list(map(code_pattern, below))

    def _has_numbers(self, row: int) -> bool:
        return any(is_measurement(self.cells[row][column]) for column in self.numeric)

    def could_be_a_person(self, row: int) -> bool:
        """Whether any cell is like its column's values: a number, a date, a code, or one of its labels."""
        if self._has_numbers(row):
            return True
        cells = self.cells[row]
        people = [
            other
            for place, other in enumerate(self.cells[row + 1 :], row + 1)
            if (self._has_numbers(place) if self.numeric else set(other) != set(cells))
        ]
        return any(
            hasattr(cell, "isoformat")
            or pattern(cell) == self._patterns[column]
            or any(other[column] == cell for other in people)
            for column, cell in enumerate(cells)
            if cell is not None
        )

    def names_in(self, row: int) -> int:
        """How many of the main columns the row tells apart."""
        return len({heading_text(self.typed[row][column]) for column in self.main} - {""})

    def mentions(self, row: int, names: Sequence[str]) -> int:
        wanted = set(map(any_spacing, names))
        return len(wanted.intersection(map(any_spacing, self.texts(row)))) if wanted else 0

    def texts(self, row: int) -> list[str]:
        if row not in self._texts:
            self._texts[row] = list(map(heading_text, self.typed[row]))
        return self._texts[row]


def find_header(rows: Rows, source: str, options: FileOptions, first_row: int = 1) -> Header:
    """`rows` begin at the row numbered `first_row`."""
    head = _Head(rows, source)
    if options.header == 0:
        start = min(head.wide[0], next(row for row, size in enumerate(head.sizes) if size > 1))
        return Header([""] * len(head.typed[0]), None, start, {"Above the data": range(1, first_row + start)})
    if options.header is None:
        row = _likely_header(head, source, options.columns, first_row)
    else:
        row = options.header - first_row
        if not 0 <= row < len(rows) or not head.sizes[row]:
            raise RocError(f"Row {options.header} of {source} is empty or too far down to be the header.")
    headings = head.texts(row)
    if _is_upper_half(head, row):
        headings = _joined(headings, head.texts(row + 1), every=True)
    elif row and head.sizes[row - 1] > 1:
        headings = _joined(head.texts(row - 1), headings, every=False)
    start = _data_start(head, row)
    skipped: Skipped = {
        "Above the header": range(first_row, first_row + row),
        "Units or a second header": range(first_row + row + 1, first_row + start),
    }
    return Header(headings, row, start, skipped)


def _likely_header(head: _Head, source: str, named: Sequence[str], first_row: int) -> int:
    """Of the rows of words above the first person, the first that names the most columns."""
    person = next((row for row in head.wide if head.could_be_a_person(row)), head.wide[-1])
    worded = [row for row in range(person) if head.sizes[row] > 1 and not head.could_be_a_person(row)]
    if not any(head.mentions(row, named) for row in worded) and head.mentions(person, named):
        return person
    if not worded:
        raise _no_header(source, first_row + person)
    top = max((row for row in range(worded[-1]) if not head.sizes[row]), default=-1) + 1
    row = max(worded, key=lambda row: (head.names_in(row), row >= top))
    below = head.texts(row)
    for upper in (upper for upper in worded if upper < row):
        if _is_upper_half(head, upper) or head.mentions(upper, named) > head.mentions(row, named):
            return upper
        rivals = upper >= top and 2 * head.names_in(upper) > len(head.main)
        above = head.texts(upper)
        fills_blanks = any(above[column] and not below[column] for column in head.main[1:])
        if (rivals or fills_blanks) and not head.mentions(row, named):
            raise _doubt(
                f"In {source}, row {first_row + upper} or row {first_row + row} could be the header.",
                [first_row + upper, first_row + row],
            )
    patchy = sum(not below[column] for column in head.main[1:]) > 1 or 2 * head.names_in(row) < len(head.main)
    if patchy and not head.mentions(row, named) and not _is_upper_half(head, row):
        raise _no_header(source, first_row + row)
    return row


def _no_header(source: str, row: int) -> DoubtError:
    return _doubt(
        f"{source} may have no header: row {row} could be a person's data. It is best to have a row above "
        "the data that names each column in words.",
        [row],
    )


def _doubt(text: str, rows: list[int]) -> DoubtError:
    answers = [answer(f"Row {row} names the columns", "header", str(row)) for row in rows]
    return DoubtError([Question(text, (*answers, answer("No row does", "header", "none")))])


def _is_upper_half(head: _Head, row: int) -> bool:
    """Whether the row has headings such as Day 1, over columns of numbers that the next row names."""
    if row + 1 == len(head.cells) or head.could_be_a_person(row + 1):
        return False
    upper, lower = head.texts(row), head.texts(row + 1)
    spanned = [column for column in head.main if not upper[column] and any(upper[:column])]
    under = {*spanned, *(column - 1 for column in spanned)}
    if not spanned or under.issuperset(head.main):  # the next row needs no help to be the header
        return False
    return all(
        bool(lower[column]) == (column in under) and (column in head.numeric or column not in under)
        for column in head.main
    )


def _joined(upper: list[str], lower: list[str], every: bool) -> list[str]:
    """A heading reaches right, up to the next. It goes before `every` name, or where names repeat."""
    starts = [column for column, heading in enumerate(upper) if heading]
    uses = Counter(filter(None, lower))
    names = [name or heading for heading, name in zip(upper, lower, strict=True)]
    for start, stop in zip(starts, [*starts[1:], len(upper)], strict=True):
        if every or any(uses[name] > 1 for name in lower[start:stop]):
            for column in (column for column in range(start, stop) if lower[column]):
                names[column] = f"{upper[start]} {lower[column]}"
    return names


def _data_start(head: _Head, header: int) -> int:
    """After any rows of units or of a survey's questions, which have words where numbers belong."""
    start = header + 1
    for row in range(start, len(head.cells)):
        if head.could_be_a_person(row):
            break
        if any(head.cells[row][column] is not None for column in head.numeric):
            start = row + 1
    return start
