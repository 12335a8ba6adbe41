"""What each topic adds to a report, and how its tables are numbered and filled."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from math import isinf, isnan

from rocfunctions.documents.blocks import Column, TableBlock
from rocfunctions.documents.contents import CI_ENDS, Cell
from rocfunctions.documents.paper import Exhibit, NumberedTable, citing, commented
from rocfunctions.documents.styles import COUNT, GENERAL, P_VALUE, THREE_DECIMALS
from rocfunctions.stats.estimates import Estimate
from rocfunctions.wording.numbers import NO_VALUE, each_once, three

TEXT = "text"  # in place of a number format: the column is set left
INDENT = "\u2003"  # before a row that belongs to the one above
MOST_SAID = 3  # markers, pairs or times that the text gives in words

_ONE_LINE = 28  # characters
_MOST_FURTHER_TABLES = 3  # in the main text


# A quantity has one precision, in whichever table it stands.
_FORMATS = {
    **dict.fromkeys(["Marker", "Markers", "Measure", "Result"], TEXT),
    **dict.fromkeys(["n", "Cases", "Controls", "Total"], COUNT),
    **dict.fromkeys(["AUC", "SE", "Difference", *CI_ENDS], THREE_DECIMALS),
    **dict.fromkeys(["p", "p against chance", "Holm-adjusted p"], P_VALUE),
}

Head = Sequence[str]  # a column's header, or (header, format) where the format is not the usual one
TableRow = Sequence[object]  # a row, in which a cell may be a (value, format) pair


@dataclass(frozen=True)
class Brief:
    """What a topic says in the main text. Its table gets a label there, and is cited after the results."""

    methods: str = ""
    results: str = ""
    table: NumberedTable | None = None


@dataclass(frozen=True)
class Part:
    """A topic: a sheet of the workbook and a section of the supplement.

    `methods` and `results` are the supplement's, and do not repeat what `brief` says in the main text.
    """

    sheet: str
    title: str
    exhibits: Sequence[Exhibit]
    _: KW_ONLY
    methods: str = ""
    results: str = ""
    cautions: Sequence[str] = ()
    brief: Brief = Brief()

    @property
    def main_results(self) -> str:
        """Its paragraph in the main text, which cites its table and has its cautions as comments."""
        text, table = self.brief.results, self.brief.table
        return commented(citing(text, table.label) if table else text, *self.cautions)


class Numbering:
    """Hands out labels in order, such as Table S1. The main text has no prefix."""

    def __init__(self, prefix: str = "S") -> None:
        self._prefix = prefix
        self._used: Counter[str] = Counter()

    def table(self) -> str:
        return self._next("Table")

    def figure(self) -> str:
        return self._next("Figure")

    def _next(self, kind: str) -> str:
        self._used[kind] += 1
        return f"{kind} {self._prefix}{self._used[kind]}"


def with_numbered_tables(
    parts: Sequence[Part], main: Numbering, supplement: Numbering, room: int = _MOST_FURTHER_TABLES
) -> tuple[list[Part], list[NumberedTable]]:
    """The parts, and the last of their tables, which the main text has `room` for."""
    numbered, tables = list(parts), []
    waiting = [(place, part.brief.table) for place, part in enumerate(parts) if part.brief.table]
    for rank, (place, table) in enumerate(waiting):
        in_main = rank >= len(waiting) - room
        table = replace(table, label=(main if in_main else supplement).table())
        numbered[place] = replace(parts[place], brief=replace(parts[place].brief, table=table))
        tables += [table] * in_main
    return numbered, tables


def simple_table(
    label: str, title: str, heads: Sequence[Head], rows: Iterable[TableRow], *notes: str
) -> NumberedTable:
    return NumberedTable(label, title, [tabulate(heads, rows)], each_once(notes))


def estimate_cells(estimate: Estimate) -> TableRow:
    """To stand under the measure's name, "SE" and `CI_ENDS`."""
    return estimate.estimate, estimate.se, *estimate.limits


def tabulate(heads: Sequence[Head], rows: Iterable[TableRow]) -> TableBlock:
    listed, columns = list(rows), []
    for place, head in enumerate(heads):
        header, format = (head, _FORMATS.get(head, GENERAL)) if isinstance(head, str) else head
        usual = GENERAL if format == TEXT else format
        pairs = [row[place] if isinstance(row[place], tuple) else (row[place], usual) for row in listed]
        cells, formats = ([pair[side] for pair in pairs] for side in (0, 1))  # type: ignore[index]
        fits = all(len(cell) <= _ONE_LINE and "\n" not in cell for cell in cells if isinstance(cell, str))
        alike = fits and set(formats) == {usual}  # a long table of such columns is written much sooner
        columns.append(
            Column(header, list(map(shown, cells)), usual if alike else formats, text=format == TEXT)
        )
    return TableBlock(columns)


def shown(value: object) -> Cell:
    """An undefined number is a dash, and an infinite one ∞."""
    if value is None or isinstance(value, str):
        return value
    number = float(value)  # type: ignore[arg-type]
    return NO_VALUE if isnan(number) else three(number) if isinf(number) else number
