"""What the primer's sheets share: the names that stand for the data, and the primer's printed figures."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rocfunctions.documents.blocks import Block, Caution, Column, Field, Input, ListRule, Note, NumberRule
from rocfunctions.documents.contents import Cell, Formula, literal, quiet
from rocfunctions.documents.styles import GENERAL
from rocfunctions.documents.templates.formulas import (
    POSITIVE,
    STATUS,
    Call,
    Workings,
    WorkingTable,
    cautions,
    formula,
    sentence,
)

MAX_MARKERS, MAX_BAND_CUTOFFS, CURVE_POINTS = 6, 9, 120
ALL_MARKERS = Formula("markers")
DATA_NOTICE = Note(Formula("data_notice"), lines=1, tones={'data_problem<>""': "caution"})
STANDS_ALONE = "This sheet does not use the Data sheet."

MARKER_LIST = ListRule("marker_choices")
AUC = NumberRule("Type an AUC from 0 to 1, such as 0.75.", 0, 1)
STANDARD_ERROR = NumberRule("Type a standard error above 0 and at most 0.5, such as 0.02.", 1e-12, 0.5)
CORRELATION = NumberRule("Type a correlation from -1 to 1.", -1, 1)
SHARE = NumberRule("Type a percentage above 0% and below 100%, such as 10%.", 1e-9, 1 - 1e-9)
PEOPLE = NumberRule("Type a whole number of people, 1 or more.", 1, 1e12, whole=True)


@dataclass(frozen=True)
class Filling:
    """What the yellow cells of the data start with: the example, or a study's own rows."""

    rows: Sequence[Sequence[Cell]]  # with their header
    own: Sequence[Sequence[Cell]] = ()  # a row for a marker: its choice, a cutoff, and its bands' cutoffs
    case_label: str | None = None
    directions: Sequence[str] = ()
    ranked: Sequence[bool] = ()  # whether a marker's scores only stand for ranks
    prevalence: float | None = None
    conventional: bool = False  # the report beside it has the conventional confidence intervals
    is_example: bool = False


def choice(number: int, name: str) -> str:
    """A marker in a drop-down. It is numbered, so that choosing a name such as =1+1 enters no formula."""
    return f"{number}. {name}"


@dataclass(frozen=True)
class MarkerColumn:
    """A column of the Data sheet, known by names that end in `suffix`: scores_1, direction_1 and so on."""

    suffix: str

    @property
    def scores(self) -> Formula:
        return Formula(f"scores{self.suffix}")

    @property
    def direction(self) -> Formula:
        return Formula(f"direction{self.suffix}")

    @property
    def name(self) -> Formula:
        return Formula(f"marker_name{self.suffix}")

    @property
    def number(self) -> str:
        return self.suffix[1:] if self.suffix[1:].isdigit() else f"marker_number{self.suffix}"

    @property
    def unused(self) -> str:
        return f'{self.name}=""'

    @property
    def failed(self) -> str:
        """The condition that it has no AUC. Only a marker that is chosen, or picked, has this."""
        return f"no_result{self.suffix}"

    def call(self, function: str, *others: Any) -> Call:
        """A function that starts with the usual four arguments."""
        return formula(function, self.scores, STATUS, POSITIVE, self.direction, *others)


MARKERS = [MarkerColumn(f"_{number}") for number in range(1, MAX_MARKERS + 1)]
BEST = MarkerColumn("_best")  # the one with the largest AUC
CHOSEN = MarkerColumn("")  # on Step 6, which Step 7 follows


@dataclass(frozen=True)
class Primer:
    """The workbook being made."""

    filling: Filling
    workings: Workings = field(default_factory=Workings)

    def pick(self, marker: MarkerColumn, title: str, number: str) -> None:
        """Define a marker's names, from a formula for its number."""
        value = self.workings.value
        value(marker.number, f"{title}: its number", number)
        self.workings.text(marker.name.text, "Its name", f"INDEX(marker_names,{marker.number})")
        value(marker.direction.text, "Its direction", f"INDEX(marker_directions,{marker.number})")
        value(marker.failed, "It has no result", f"NOT(ISNUMBER(INDEX(marker_aucs,{marker.number})))")
        self.workings.define(marker.scores.text, f"INDEX(markers,0,{marker.number})")

    def summary(self, marker: MarkerColumn) -> WorkingTable:
        made = marker.call("ROC_SUMMARY")
        return self.workings.table(f"summary{marker.suffix}", "A marker's AUC", made, unless=marker.unused)

    def curve(self, marker: MarkerColumn) -> WorkingTable:
        made = marker.call("ROC_CURVE", CURVE_POINTS)
        return self.workings.table(f"curve{marker.suffix}", "A ROC curve", made, CURVE_POINTS, marker.unused)

    def of_marker(self, marker: MarkerColumn, table: Callable[[MarkerColumn], WorkingTable]) -> WorkingTable:
        """Whichever of the six markers' tables, such as curve_1, is that of the marker that is chosen."""
        tables = [table(each) for each in MARKERS]
        name = tables[0].name.removesuffix(MARKERS[0].suffix) + marker.suffix
        self.workings.define(name, f"CHOOSE({marker.number},{','.join(each.name for each in tables)})")
        return replace(tables[0], name=name)

    def choose(
        self, marker: MarkerColumn, label: str, default: str, spans: tuple[int, int]
    ) -> list[Field | Cell]:
        """A form's row with a drop-down of the markers. A choice left over from other data matches none."""
        cell = f"marker_choice{marker.suffix}"
        number = f"VALUE(LEFT({cell},1))"
        self.pick(
            marker, label, f'IF({cell}="",{default},IF(INDEX(marker_choices,{number})={cell},{number},NA()))'
        )
        blank = f'IF({cell}="","Blank means "&{marker.name},"")'
        hint = f'IF({marker.unused},"← Choose a marker from the list",{blank})'
        return [
            label,
            Field(None, name=cell, rule=MARKER_LIST, span=spans[0]),
            Field(Formula(hint), look="hint", span=spans[1]),
        ]

    def example_warning(self, **inputs: Cell) -> Caution:
        """For yellow cells that open with a worked example. It stays until each has been typed over."""
        matches = "+".join(f"({name}={literal(value)})" for name, value in inputs.items())
        left = self.workings.value(f"example_{next(iter(inputs))}", "Example numbers left", f"0+{matches}")
        every = literal("These numbers are an example, not your own: type over them.")
        some = literal("At least one yellow cell still has the example's number: check that it is yours.")
        return Caution(quiet(f'IF({left}=0,"",IF({left}={len(inputs)},{every},{some}))', ""), lines=1)

    def printed(self, figure: Cell, when: str = "as_printed") -> Cell:
        """One of the primer's own figures, shown while the example is loaded and the condition holds."""
        return while_holds(when, figure) if self.filling.is_example and figure is not None else None

    def printed_column(
        self, figures: Sequence[Cell], when: str = "as_printed", format: str = GENERAL, span: int = 1
    ) -> Column:
        cells = [self.printed(figure, when) for figure in figures]
        return Column(self.printed("Primer", when), cells, format, aside=True, span=span)


def while_holds(condition: str, value: Cell) -> Formula:
    return quiet(f'IF({condition},{literal(value)},"")', "")


def at_prevalence(words: str, prevalence: Formula, instead: str) -> Formula:
    """A label that ends in the prevalence, such as "PPV at 10.0%"."""
    return quiet(f'"{words} "&FIXED(100*{prevalence},1)&"%"', instead)


def advice_on(*markers: MarkerColumn) -> Caution:
    """The Data sheet's cautions for these markers."""
    parts = '&" "&'.join(f"INDEX(marker_advice,{marker.number})" for marker in markers)
    return Caution(quiet(f"TRIM({parts})", ""), lines=2)


def values_of(inputs: Sequence[Input]) -> dict[str, Cell]:
    return {str(line.name): line.value for line in inputs}


def read_out(call: Call, answer: str, lines: int = 2) -> list[Block]:
    """For a call on typed numbers: its sentence, and its cautions while the cell `answer` has a number."""
    return [sentence(call, lines=lines), cautions(call, f"NOT(ISNUMBER({answer}))")]


def typed_call(function: str, inputs: Sequence[Input]) -> Call:
    return formula(function, *(Formula(str(line.name)) for line in inputs))
