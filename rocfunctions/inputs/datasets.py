"""From ranges of scores and a status to a validated sample, with what was decided in reading it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import isnan
from typing import Any

import numpy as np

from rocfunctions.errors import RocError
from rocfunctions.inputs.cells import fold, is_blank, plain, quoted, to_code, to_label
from rocfunctions.inputs.labels import Groups, Labels, read_groups, read_labels
from rocfunctions.inputs.missing_codes import score_cautions
from rocfunctions.inputs.notes import Notes, Sentence
from rocfunctions.inputs.ranges import Column, check_paired, filled_length, grade_fact, grid, line, numbers
from rocfunctions.inputs.spellings import one_number
from rocfunctions.stats.estimates import Flags, Floats, Integers
from rocfunctions.stats.sample import Sample
from rocfunctions.wording.cautions import about_markers, small_group
from rocfunctions.wording.numbers import counted

MAX_MARKERS = 50

_WORDS = re.compile(r"[^\W\d_](\D*$|[^\W\d_])")
_SIGNS = {"higher": 1, "lower": -1, "": 1}


@dataclass(frozen=True)
class Rows:
    """Columns of equal length, without their header and their empty tail."""

    columns: dict[str, Column]
    headings: dict[str, str]
    first_row: int  # of the data, counted in the user's range from 1
    range_length: int

    @property
    def header_fact(self) -> str:
        return f"Row {self.first_row - 1} is read as a header." if self.headings else ""

    def numbers(self, name: str) -> Floats:
        return numbers(self.columns[name], name, self.first_row)

    def scores(self, name: str) -> Floats:
        """Numbers that are only ranked, and so may be infinite or grades."""
        return numbers(self.columns[name], name, self.first_row, infinite=True)

    def categories(self, name: str) -> Labels:
        """Labels in which every digit counts."""
        return read_labels(self.columns[name], name, self.first_row, to_code)

    def subject(self, name: str, otherwise: str) -> str:
        """What a sentence calls a marker: its heading, where its range has one."""
        return otherwise if name in self.columns else name

    def facts(self, names: Sequence[str], kept: Flags) -> list[str]:
        """Which rows were used, and how the markers, which are the first columns, were read."""
        lost = np.flatnonzero(~kept) + self.first_row
        listed = ", ".join(map(str, lost[:5])) + (", ..." if len(lost) > 5 else "")
        which = f" ({'rows' if len(lost) > 1 else 'row'} {listed})" if len(lost) else ""
        used = rows_fact(len(kept) - len(lost), len(lost), which)
        return [used, self.header_fact, *map(grade_fact, names, self.columns.values())]


@dataclass(frozen=True)
class Dataset(Sample):
    """A sample, with what was decided in reading it."""

    names: tuple[str, ...]
    groups: Groups
    kept: Flags
    rows: Rows
    categories: Integers | None = None
    category_names: tuple[str, ...] = ()

    @property
    def left_out(self) -> int:
        return len(self.kept) - len(self.condition)

    @property
    def counts(self) -> dict[str, int]:
        """The last rows of a summary."""
        return {
            "With the condition": self.n_positive,
            "Without the condition": self.n_negative,
            "Rows used": len(self.condition),
            "Rows left out": self.left_out,
        }

    def subject(self, marker: int = 0, otherwise: str = "The test") -> str:
        return self.rows.subject(self.names[marker], otherwise)

    def first_marker(self) -> "Dataset":
        """The first marker alone, on the same rows, without sorting it again."""
        part = replace(self, markers=self.markers[:1], signs=self.signs[:1], names=self.names[:1])
        vars(part)["tallies"] = self.tallies[:1]
        return part

    def notes(
        self,
        method: str,
        *cautions: str,
        undefined: str = "",
        directed: bool = True,
        sentence: Sentence | None = None,
    ) -> Notes:
        """The notes of a result from these data. It is `directed` if it depends on the scores' direction."""
        facts = [
            f'The positive label is "{self.groups.positive_label}": {self.n_positive:,} with the condition, '
            f'and {self.n_negative:,} without ("{self.groups.negative_label}").',
            direction_fact(self.names, self.signs) if directed else "",
            *self.rows.facts(self.names, self.kept),
        ]
        if directed:
            cautions = (*about_markers(dict(zip(self.names, self.tallies, strict=True))), *cautions)
        for name, scores in zip(self.names, self.markers, strict=True):
            cautions = (*cautions, *score_cautions(name, scores))
        cautions = (*cautions, small_group(self.n_positive, self.n_negative))
        return Notes(method, tuple(facts), cautions, undefined, sentence)


def rows_fact(used: int, left_out: int, which: str = "") -> str:
    return f"Rows used: {used:,}; left out for a missing value: {left_out:,}{which}."


def direction_fact(names: Sequence[str], signs: Sequence[int]) -> str:
    words = ["higher" if sign > 0 else "lower" for sign in signs]
    if len(set(words)) == 1:
        return f"Direction: {words[0]} scores indicate the condition."
    each = ", ".join(f"{word} for {name}" for word, name in zip(words, names, strict=True))
    return f"Direction of the scores that indicate the condition: {each}."


def marker_names(rows: Rows, scores: Mapping[str, Any]) -> tuple[str, ...]:
    """Each range's heading or its name in pandas, or else its argument's name."""
    return _distinct([rows.headings.get(key) or _series_name(value) or key for key, value in scores.items()])


def read_sample(
    scores: Mapping[str, Any],
    status: Any,
    positive: object = None,
    direction: Any = None,
    categories: tuple[str, Any] | None = None,
) -> Dataset:
    """Read one range for each marker, keyed by its argument's name. `categories` is a further named range."""
    rows = read_ranges({**scores, **dict([categories] if categories else []), "status": status}, list(scores))
    signs = read_signs(direction, len(scores))
    return _dataset(rows, marker_names(rows, scores), positive, signs, categories and categories[0])


def read_block(name: str, block: Any, status: Any, positive: object = None, direction: Any = None) -> Dataset:
    """Read a range that holds a marker in each column, or in each row when the status is a row."""
    check_paired({name: block, "status": status})
    markers = Block.read(name, block, status, "Marker")
    signs = read_signs(direction, markers.width)[: len(markers.columns)]
    rows = read_rows({**markers.columns, "status": line(status, "status")}, list(markers.columns))
    return _dataset(rows, markers.names(rows), positive, signs, None)


@dataclass(frozen=True)
class Block:
    """A range's columns, or its rows when the status is a row, without any empty ones at the end."""

    columns: dict[str, Column]  # by what a message calls each, such as "scores (marker 2)"
    default_names: list[str]  # a data frame's, or else such as "Marker 2"
    width: int  # with the empty columns

    @classmethod
    def read(cls, name: str, block: Any, status: Any, noun: str) -> "Block":
        columns, given = _block_columns(name, block, status)
        width = len(columns)
        while len(columns) > 1 and not filled_length(columns[-1]):
            columns.pop()
        return cls(
            {f"{name} ({noun.lower()} {number})": cells for number, cells in enumerate(columns, 1)},
            given or [f"{noun} {number}" for number in range(1, width + 1)],
            width,
        )

    def names(self, rows: Rows) -> tuple[str, ...]:
        defaults = zip(self.columns, self.default_names, strict=False)
        return _distinct([rows.headings.get(place) or default for place, default in defaults])


def _block_columns(name: str, block: Any, status: Any) -> tuple[list[Column], list[str]]:
    """The block's columns or rows, and a data frame's names for them."""
    cells, people = grid(block, name), len(line(status, "status"))
    if len(cells.shape) < 2 or not len(cells.cells):
        return [cells.cells], []
    height, width = cells.shape
    across = people == width and (height != width or grid(status, "status").shape[:-1] == (1,))
    if (height if across else width) > MAX_MARKERS:
        raise RocError(f"{name} holds more than {MAX_MARKERS} markers, or its length differs from status's.")
    if across:
        return cells.rows(), []
    return cells.columns(), [plain(column) for column in getattr(block, "columns", [])]


def read_ranges(ranges: Mapping[str, Any], numeric: list[str]) -> Rows:
    """`read_rows` for ranges as a user gives them, keyed by their arguments' names."""
    check_paired(ranges)
    return read_rows({name: line(value, name) for name, value in ranges.items()}, numeric)


def read_rows(columns: Mapping[str, Column], numeric: list[str]) -> Rows:
    """Line columns up. Those named in `numeric` should hold numbers, the others labels."""
    lengths = {name: len(cells) for name, cells in columns.items()}
    filled = {name: filled_length(cells) for name, cells in columns.items()}
    for name, length in filled.items():
        if not length:
            raise RocError(f"{name} is empty. Select the cells that hold the data.")
    only_tails_differ = len(set(filled.values())) == 1 and min(lengths.values()) > max(filled.values())
    if len(set(lengths.values())) > 1 and not only_tails_differ:
        sizes = ", ".join(f"{name} has {length:,}" for name, length in lengths.items())
        raise RocError(f"The ranges differ in length: {sizes}. Select the same rows in each.")
    stop = max(filled.values())
    top = next(row for row in range(stop) if not all(is_blank(cells[row]) for cells in columns.values()))
    headed = _is_header(columns, numeric, top, stop)
    start = top + 1 if headed else 0
    return Rows(
        {name: cells[start:stop] for name, cells in columns.items()},
        {name: plain(cells[top]) for name, cells in columns.items() if headed and not is_blank(cells[top])},
        start + 1,
        max(lengths.values()),
    )


def _is_header(columns: Mapping[str, Column], numeric: list[str], row: int, stop: int) -> bool:
    def is_word(cell: object) -> bool:
        number = one_number(cell)
        return isinstance(cell, str) and not is_blank(cell) and (number is None or isnan(number))

    if not all(is_word(columns[name][row]) for name in numeric):
        return False
    cells = [columns[name][row] for name in numeric]
    if "status" not in columns:  # with none to vouch for it, a header must not look like a mistyped number
        return row + 1 < stop and all(to_label(cell) and _WORDS.match(cell.strip()) for cell in cells)
    if is_blank(columns["status"][row]):  # as ROC_STATUS leaves it; the row is left out in any case
        return bool(cells) and row + 1 < stop and all(map(to_label, cells))
    heading, below = columns["status"][row], columns["status"][row + 1 : stop]
    if not is_word(heading) or not to_label(heading):
        return False
    return to_label(heading) not in read_labels(below, "status", row + 2).spellings


def _dataset(
    rows: Rows, names: tuple[str, ...], positive: object, signs: tuple[int, ...], category_name: str | None
) -> Dataset:
    """The markers are the first columns, one for each name."""
    markers = [rows.scores(place) for place in list(rows.columns)[: len(names)]]
    groups = read_groups(rows.columns["status"], positive, rows.first_row)
    labels = rows.categories(category_name) if category_name else None
    missing = groups.missing if labels is None else groups.missing | (labels.codes < 0)
    for scores in markers:
        missing = missing | np.isnan(scores)
    kept = ~missing
    select = kept if missing.any() else slice(None)
    data = Dataset(
        markers=tuple(scores[select] for scores in markers),
        condition=groups.condition[select],
        signs=signs,
        names=names,
        groups=groups,
        kept=kept,
        rows=rows,
        categories=labels.codes[select] if labels else None,
        category_names=labels.names if labels else (),
    )
    if not data.n_positive or not data.n_negative:
        absent = groups.negative_label if data.n_positive else groups.positive_label
        raise RocError(f'Every row with the status "{absent}" has a missing value, so that group is empty.')
    return data


def read_signs(direction: Any, markers: int) -> tuple[int, ...]:
    cells = list(line(direction, "direction"))
    if len(cells) == 1 and isinstance(cells[0], str):
        cells = re.split(r"[,;](?=\s*\w)", cells[0])
    signs = []
    for cell in cells:
        word = "" if cell is None else fold(cell) if isinstance(cell, str) else None
        if word is None or word not in _SIGNS:
            raise RocError(
                f'direction is {quoted(cell)}. Use "higher" or "lower": which scores indicate the condition.'
            )
        signs.append(_SIGNS[word])
    if len(signs) == 1:
        return tuple(signs * markers)
    if not filled_length(cells) <= markers <= len(signs):
        raise RocError(
            f"direction holds {len(signs)} words for {counted(markers, 'marker')}. Give one word for all "
            "markers, or one for each."
        )
    return tuple(signs[:markers])


def _series_name(value: Any) -> str:
    name = getattr(value, "name", None)
    return "" if name is None else plain(name)


def _distinct(names: list[str]) -> tuple[str, ...]:
    """Markers with the same heading are told apart by their position."""
    return tuple(name if names.count(name) == 1 else f"{name} ({i})" for i, name in enumerate(names, 1))
