"""What templates are made of: formulas that a user could have typed, and a hidden sheet for tables.

A host copies the data for each call, so a function's table is calculated once, as an array on the hidden
sheet. Plain cells read it through INDEX: Calc keeps their saved values without the add-in, and no array's.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from rocfunctions.documents.blocks import (
    WORKING_WIDTHS,
    Array,
    Block,
    Caution,
    Definition,
    Heading,
    Note,
    ResultLine,
    Sentence,
    Sheet,
)
from rocfunctions.documents.contents import NO_POINT, Cell, Formula, literal, quiet
from rocfunctions.functions import CATALOGUE, call
from rocfunctions.wording.numbers import NO_VALUE

NOT_ANSWERING = "The ROC functions are not answering: see the first sheet."
STATUS, POSITIVE = Formula("status"), Formula("positive")  # the status column, and its label for the cases
WITH, WITHOUT = "With the condition", "Without the condition"
ESTIMATE_COLUMNS = ("Measure", "Estimate", "SE", "Lower", "Upper")  # with which a table of estimates starts


@dataclass(frozen=True)
class Call:
    """One of our functions with its arguments. Text is quoted, a Formula is not, and None is left out."""

    function: str
    arguments: Sequence[Any]

    def __str__(self) -> str:
        written = ["" if argument is None else literal(argument) for argument in self.arguments]
        return f"{self.function}({','.join(written).rstrip(',')})"

    def get(self, row: Cell, column: Cell = None) -> "Call":
        """One cell of the table that it gives, by its labels."""
        return formula("ROC_GET", self, row, column)

    def through(self, explainer: str) -> "Call":
        """Its name and arguments, handed to a function such as ROC_CAUTIONS."""
        return formula(explainer, self.function, *self.arguments)


def formula(function: str, *arguments: Any) -> Call:
    return Call(function, arguments)


def names(*words: str) -> list[Formula]:
    return [Formula(word) for word in words]


def padded(values: Sequence[Any], length: int, filler: Any = None) -> list[Any]:
    """For yellow cells, of which only the first are filled."""
    return [*values, *[filler] * (length - len(values))]


def result(value: Call | Cell, unless: str | None = None, instead: str = NO_VALUE) -> Formula:
    """A value that shows a dash where it has no answer, and nothing while `unless` holds."""
    shown = f"IFERROR({value},{literal(instead)})"
    return Formula(f'IF({unless},"",{shown})' if unless else shown)


def sentence(read_out: Call, unless: str | None = None, lines: int = 2) -> Sentence:
    """A call's result in words, or why it fails."""
    return Sentence(result(read_out.through("ROC_SENTENCE"), unless, NOT_ANSWERING), lines=lines)


def source_note(made: Call, remark: str) -> Note:
    """The formula that a user would type to get the same table."""
    return Note(f"These results come from ={made}. {remark}")


def cautions(checked: Call, unless: str | None = None, lines: int = 1) -> Caution:
    """Why a call fails, or what to beware of in its result."""
    return Caution(result(checked.through("ROC_CAUTIONS"), unless, NOT_ANSWERING), lines=lines)


@cache
def _example(function: str) -> list[list[Any]]:
    """The function's table for its example. Other data leave its columns and fixed rows in these places."""
    table = call(function, *CATALOGUE[function].example.arguments)
    assert isinstance(table, list)
    return table


def example_header(function: str) -> list[str]:
    return list(_example(function)[0])


def example_row(function: str, label: str) -> int:
    """The place of a row in the function's example, counting the header as 1."""
    return [cells[0] for cells in _example(function)].index(label) + 1


def _as_name(label: str) -> str:
    words = re.sub("−$", " negative", label.lower().replace("+", " positive").replace("area", "auc"))
    return "_".join(re.findall("[a-z0-9]+", words.replace("'", "")))


@dataclass(frozen=True)
class WorkingTable:
    """A call's table on the hidden sheet, with room for `rows` under its header.

    `positions` collects the names that its readers give to rows and columns.
    """

    name: str
    call: Call
    rows: int
    positions: dict[str, int]

    @property
    def header(self) -> list[str]:
        return example_header(self.call.function)

    @property
    def length(self) -> str:
        """The number of rows that the result fills, with its header."""
        return f"SUMPRODUCT(1-ISERROR(INDEX({self.name},0,1)))"

    @property
    def example_length(self) -> int:
        return len(_example(self.call.function))

    def get(self, row: str, column: str = "Estimate") -> str:
        """One cell of a table of estimates, as in INDEX(summary_1,summary.auc,column.lower)."""
        places = {
            f"{self.name.partition('_')[0]}.{_as_name(row)}": example_row(self.call.function, row),
            f"column.{_as_name(column)}": ESTIMATE_COLUMNS.index(column) + 1,
        }
        for name, place in places.items():
            if self.positions.setdefault(name, place) != place:
                raise ValueError(f"The name {name} is taken.")
        return f"INDEX({self.name},{','.join(places)})"

    def at(self, row: int | str, column: str) -> Formula:
        """`row` counts the header as 1, and may be a formula. Past the table's end the cell is empty."""
        return quiet(f"INDEX({self.name},{row},{self.header.index(column) + 1})", "")

    def labelled(self, row: str, column: str = "Estimate") -> Formula:
        """One cell of any table whose rows are fixed."""
        return self.at(example_row(self.call.function, row), column)

    def column(self, column: str) -> list[Cell]:
        return [self.at(row, column) for row in range(2, self.rows + 2)]

    def points(self, column: str) -> list[Cell]:
        """A column that never holds text, for a chart."""
        return [Formula(str(cell), NO_POINT) for cell in self.column(column)]


class Workings:
    """Collects the hidden sheet's blocks while the other sheets are made."""

    def __init__(self) -> None:
        self._steps: list[Block] = []
        self._last: list[Block] = []
        self._tables: dict[str, WorkingTable] = {}
        self._positions: dict[str, int] = {}

    def add(self, *blocks: Block) -> None:
        self._steps += blocks

    def add_last(self, *blocks: Block) -> None:
        """Long tables go to the foot of the sheet."""
        self._last += blocks

    def define(self, name: str, text: str) -> None:
        """Name a range, which may depend on an input."""
        self.add(Definition(name, Formula(text)))

    def text(self, name: str, label: str, text: Call | Formula | str) -> Formula:
        """Work some words out once, under a name. They are empty where they have no answer."""
        return self._line(name, label, quiet(str(text), ""))

    def value(self, name: str, label: str, text: Call | Formula | str) -> Formula:
        """Work a value out once, under a name. It is #N/A where it has no answer."""
        return self._line(name, label, Formula(str(text), "NA()"))

    def _line(self, name: str, label: str, worked_out: Formula) -> Formula:
        self.add(ResultLine(label, worked_out, name=name, hint=name, span=3))
        return Formula(name)

    def table(
        self, name: str, title: str, made: Call, rows: int | None = None, unless: str | None = None
    ) -> WorkingTable:
        """Calculate a table once. One whose length varies needs its most `rows` under the header."""
        if name not in self._tables:
            example = _example(made.function)
            table = self._tables[name] = WorkingTable(name, made, rows or len(example) - 1, self._positions)
            self.array(name, title, made, (table.rows + 1, len(example[0])), unless)
        return self._tables[name]

    def array(
        self,
        name: str,
        title: str,
        made: Call,
        size: tuple[int, int],
        unless: str | None,
        body: str | None = None,
    ) -> None:
        """A table in so many rows and columns. It is #N/A where it has no answer, and while `unless` holds.

        Calc 7.4 passes an edit on through an array only once it has calculated it, which without the add-in
        is never. So the name goes through a cell that is always 1, and depends on the arguments.
        """
        inputs = [argument for argument in made.arguments if isinstance(argument, Formula | Call)]
        watch = Formula(f"1+0*{formula('COUNTA', 0, *inputs)}", "1")
        table = f"IFERROR({made},NA())"
        if unless:
            table = f"IF({unless},NA(),{table})"
        self._last += [
            Heading(f"{title}: {name}"),
            ResultLine("Always 1: it passes edits on to the table's readers", watch, name=f"{name}_watch"),
            Definition(name, Formula(f"CHOOSE({name}_watch,{name}_cells)")),
            Array(Formula(table), *size, name=f"{name}_cells", body=body),
        ]

    def sheet(self) -> Sheet:
        """Call this last, once every other sheet is made."""
        note = Note("The other sheets read these cells by name. #N/A fills what is not in use.")
        positions = (Definition(name, Formula(str(place))) for name, place in self._positions.items())
        blocks = [note, *self._steps, *self._last, *positions]
        return Sheet("Workings", "Workings", blocks, WORKING_WIDTHS, hidden=True)
