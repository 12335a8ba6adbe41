"""What a cell can hold: a value, or a formula that refers to other cells by name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from rocfunctions.functions import CellError
from rocfunctions.wording.numbers import NO_VALUE

NO_DATE = datetime(2000, 1, 1)  # stands for a file's dates, so that the same data give the same bytes
CI = "95% CI"  # the header of a column of confidence intervals
CI_ENDS = LOWER, UPPER = f"{CI}, lower", f"{CI}, upper"
NO_POINT = "NA()"  # a chart takes a formula that gives this on error never to give text
LONGEST_LITERAL = 125  # Excel allows 255 characters between two quotes, and a quote inside is doubled
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Formula:
    """A formula without its "=". In a table, `[@name]` is this row's cell of the column of that name.

    `on_error` is the formula that a reader sees in place of an error. An f-string gives the bare
    formula, so errors still reach the formulas that are built from it.
    """

    text: str
    on_error: str | None = None

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Link:
    """Text that leads to another sheet."""

    text: str
    sheet: str


Cell = float | str | bool | CellError | Formula | Link | None


def printable(text: str) -> str:
    """The text with a space for each character that XML cannot hold. Every renderer's text passes here."""
    return _NOT_IN_XML.sub(" ", text)


def literal(value: Cell | Sequence[Sequence[Cell]]) -> str:
    """A value as it is written inside a formula. Text stays text, whatever it holds."""
    if value is None:
        return '""'
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, str):
        pieces = [value[at : at + LONGEST_LITERAL] for at in range(0, len(value) or 1, LONGEST_LITERAL)]
        return "&".join('"' + printable(piece).replace('"', '""') + '"' for piece in pieces)
    if isinstance(value, int | float):
        return f"{value:.15G}"
    if isinstance(value, Sequence):
        return "{" + ";".join(",".join(map(literal, row)) for row in value) + "}"
    return str(value)


def quiet(formula: Cell, instead: str = NO_VALUE) -> Formula:
    """A formula that shows a dash, or other text, where it has no answer."""
    return Formula(str(formula), literal(instead))
