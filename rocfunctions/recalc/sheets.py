"""A workbook in memory: its cells, formulas, names and tables, and which cells still wait for a value."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import product
from typing import Literal, NamedTuple

from rocfunctions.errors import RocError
from rocfunctions.recalc.failures import REF, VALUE, UncalculableError, UpstreamError
from rocfunctions.recalc.syntax import COLUMNS, ROWS, Address, Node, column_letters
from rocfunctions.recalc.values import Matrix, Value, check_size

MAX_CELLS = 50_000_000  # on a sheet, counting each column down to its last entry
MAX_FORMULA_CELLS = 5_000_000  # on a sheet

SAVED, WAITING, FAILED, RENEWED = range(4)  # the states of a cell's value
_TABLE_ITEM = re.compile(r"\[(@?)((?:'.|[^\[\]'])*)\]", re.DOTALL)


class Region(NamedTuple):
    """A rectangle of cells, counting from 1."""

    sheet: "SheetCells"
    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def of(cls, address: Address, sheet: "SheetCells", row: int = 1, column: int = 1) -> "Region":
        rows = [(row + n - 1) % ROWS + 1 if relative else n for n, relative in address.rows]
        columns = [(column + n - 1) % COLUMNS + 1 if relative else n for n, relative in address.columns]
        return cls(sheet, min(rows), min(columns), max(rows), max(columns))

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def is_cell(self) -> bool:
        return self.top == self.bottom and self.left == self.right

    @property
    def address(self) -> str:
        start = f"{column_letters(self.left)}{self.top}"
        return start if self.is_cell else f"{start}:{column_letters(self.right)}{self.bottom}"

    def resized(self, height: int, width: int) -> "Region | None":
        """With the same first cell; None if it would leave the sheet."""
        bottom, right = self.top + height - 1, self.left + width - 1
        fits = 0 < self.top <= bottom <= ROWS and 0 < self.left <= right <= COLUMNS
        return self._replace(bottom=bottom, right=right) if fits else None

    def overlap(self, other: "Region") -> "Region | None":
        top, left = max(self.top, other.top), max(self.left, other.left)
        bottom, right = min(self.bottom, other.bottom), min(self.right, other.right)
        meets = self.sheet is other.sheet and top <= bottom and left <= right
        return Region(self.sheet, top, left, bottom, right) if meets else None

    def cells(self) -> Iterator[tuple[int, int]]:
        return product(range(self.top, self.bottom + 1), range(self.left, self.right + 1))


@dataclass(eq=False, slots=True)
class CellFormula:
    """A formula and what came of it. An array's region has a fixed size; a spill's follows its result."""

    tree: Node
    region: Region
    kind: Literal["plain", "array", "spill"] = "plain"
    kept: bool = False  # its cells hold their saved values, and nothing has yet put those in doubt
    result: Value | Matrix = None
    calls_ours: bool = False
    problem: str = ""  # why it could not be calculated
    upstream: bool = False  # that problem lies in a formula that it depends on

    @property
    def place(self) -> str:
        return f"{self.region.sheet.name}!{self.region.address}"


class NotReadyError(Exception):
    """The formula first needs those that are this error's arguments."""


class SheetCells:
    def __init__(self, name: str, part: str, hidden: bool) -> None:
        self.name, self.part, self.hidden = name, part, hidden
        self.columns: dict[int, list[Value]] = {}
        self.formulas: dict[tuple[int, int], CellFormula] = {}  # every cell of an array points to its formula
        self.date_rows: dict[int, set[int]] = defaultdict(set)  # by column
        self.no_spill: list[Region] = []  # merged cells and tables
        self._states: dict[int, bytearray] = {}  # by column; a byte a row, to search ranges quickly
        self._size = self._last_marked = 0

    def get(self, row: int, column: int) -> Value:
        values = self.columns.get(column, ())
        return values[row - 1] if row <= len(values) else None

    def read(self, row: int, column: int) -> Value:
        """A cell's final value."""
        if (row, column) in self.formulas and self._states[column][row - 1] in (WAITING, FAILED):
            self.require(Region(self, row, column, row, column))
        return self.get(row, column)

    def put(self, row: int, column: int, value: Value) -> None:
        values = self.columns.setdefault(column, [])
        if row > len(values):
            self._size += row - len(values)
            if self._size > MAX_CELLS:
                raise RocError(f"The sheet {self.name} is too large: the limit is {MAX_CELLS:,} cells.")
            values.extend([None] * (row - len(values)))
        values[row - 1] = value

    def claim(self, formula: CellFormula) -> None:
        """Mark a formula's cells as waiting for it."""
        if len(self.formulas) + formula.region.height * formula.region.width > MAX_FORMULA_CELLS:
            raise RocError(f"{self.name} has too many formulas: the limit is {MAX_FORMULA_CELLS:,}.")
        self.formulas.update(dict.fromkeys(formula.region.cells(), formula))
        self.mark(formula.region, WAITING)

    def find(self, state: int, region: Region) -> Iterator[tuple[int, int]]:
        for column in range(region.left, min(region.right, self._last_marked) + 1):
            states, row = self._states.get(column, b""), region.top - 1
            while row := states.find(state, row, region.bottom) + 1:
                yield row, column

    def require(self, region: Region, reader: CellFormula | None = None) -> None:
        """Stop unless every cell of the region, apart from the reader's own, has its final value."""
        if cell := next(self.find(FAILED, region), None):
            failed = self.formulas[cell]
            cause = "" if failed.upstream else f"it depends on {failed.place}, where "
            raise UpstreamError(cause + failed.problem)
        waiting = dict.fromkeys(self.formulas[cell] for cell in self.find(WAITING, region))
        if needed := [formula for formula in waiting if formula is not reader]:
            raise NotReadyError(*needed)

    def matrix(self, region: Region) -> Matrix:
        self.require(region)
        columns = [self.columns.get(column, []) for column in range(region.left, region.right + 1)]
        stored = min(region.height, max(max(map(len, columns)) - region.top + 2, 1))
        check_size(stored, region.width)
        parts = [values[region.top - 1 : region.bottom] for values in columns]
        return Matrix([part + [None] * (stored - len(part)) for part in parts], region.height)

    def mark(self, region: Region, state: int) -> None:
        self._last_marked = max(self._last_marked, region.right)  # column
        for column in range(region.left, region.right + 1):
            states = self._states.setdefault(column, bytearray())
            states.extend(bytes(max(region.bottom - len(states), 0)))
            states[region.top - 1 : region.bottom] = bytes([state]) * region.height


class ListTable(NamedTuple):
    region: Region
    headings: list[str]  # in lower case
    header_rows: int
    totals_rows: int

    def part(self, specifier: str, row: int) -> Region | Value:
        """The cells that a reference such as [[#This Row],[Score]] picks from this table."""
        whole = self.region
        top, bottom = whole.top + self.header_rows, whole.bottom - self.totals_rows
        bands = {
            "#all": (whole.top, whole.bottom),
            "#data": (top, bottom),
            "#headers": (whole.top, top - 1),
            "#totals": (bottom + 1, whole.bottom),
            "#this row": (row, row),
        }
        items = [item.lower() for _, item in _TABLE_ITEM.findall(specifier) if item]
        chosen = ["#this row"] if specifier.startswith("[@") else [item for item in items if item in bands]
        columns = []
        for heading in (re.sub("'(.)", r"\1", item) for item in items if item not in bands):
            if heading not in self.headings:
                raise UncalculableError(f'its table has no column "{heading}"')
            columns.append(whole.left + self.headings.index(heading))
        if "#this row" in chosen and not top <= row <= bottom:
            return VALUE
        starts, ends = zip(*(bands[band] for band in chosen or ["#data"]), strict=True)
        left, right = min(columns, default=whole.left), max(columns, default=whole.right)
        return Region(whole.sheet, min(starts), left, max(ends), right) if min(starts) <= max(ends) else REF


@dataclass
class LoadedBook:
    """Sheets, names and tables are keyed in lower case. A name's first key is its sheet, if it has one."""

    sheets: dict[str, SheetCells] = field(default_factory=dict)
    names: dict[tuple[SheetCells | None, str], Node] = field(default_factory=dict)
    tables: dict[str, ListTable] = field(default_factory=dict)
    formulas: list[CellFormula] = field(default_factory=list)
    day_zero: datetime = datetime(1899, 12, 30)
    stale: bool = False  # the file says that its saved values are not to be trusted

    def sheet(self, name: str) -> SheetCells:
        if name.lower() not in self.sheets:
            across = "it reads a range that runs across sheets"
            raise UncalculableError(across if ":" in name else f"there is no sheet named {name}")
        return self.sheets[name.lower()]
