"""What a chart shows. The renderer copies its points to a sheet of their own and draws it natively."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Literal

from rocfunctions.documents.contents import Cell
from rocfunctions.documents.styles import GENERAL, GREY, INK

Dash = Literal["solid", "dash", "sysDash", "sysDot", "dashDot", "lgDash", "lgDashDotDot"]
Side = Literal["l", "r", "t", "b"]
Marker = Literal["circle", "square", "diamond", "triangle", "plus", "x"]


@dataclass(frozen=True)
class Pen:
    """How a series is drawn: a line unless `dash` is None, and a marker at each point if one is given."""

    colour: str = INK
    dash: Dash | None = "solid"
    width: float = 1.75
    marker: Marker | None = None
    size: int = 7

    def dots(self, marker: Marker = "circle", size: int = 7) -> "Pen":
        return replace(self, dash=None, marker=marker, size=size)


# Okabe and Ito's colours for the colour-blind; each has its own dashes, for printing in grey.
PENS = (
    Pen("0072B2"),
    Pen("D55E00", "sysDash"),
    Pen("009E73", "sysDot"),
    Pen("000000", "dashDot"),
    Pen("CC79A7", "lgDash"),
    Pen("E69F00", "lgDashDotDot"),
)
CASES, CONTROLS = PENS[0].colour, "B8C2CC"  # the two groups' bars
GUIDE = Pen(GREY, width=0.75)
NO_PEN = Pen(dash=None)


@dataclass(frozen=True)
class Series:
    """Points, joined by straight lines. One that is not a number is left out.

    `label_at` writes the label to the left, right, top or bottom of the last point, not in the legend.
    """

    label: Cell
    x: Sequence[Cell]
    y: Sequence[Cell]
    pen: Pen = PENS[0]
    label_at: Side | None = None

    @property
    def in_legend(self) -> bool:
        return bool(self.label) and not self.label_at


@dataclass(frozen=True)
class Axis:
    title: str = ""
    low: float | None = None
    high: float | None = None
    step: float | None = None
    format: str = GENERAL
    visible: bool = True


@dataclass(frozen=True)
class Chart:
    """A scatter or line chart, sized in centimetres.

    Its legend stands below it, or "inside" its lower right corner, which needs both axes' ends.
    """

    title: str
    x: Axis
    y: Axis
    series: Sequence[Series]
    _: KW_ONLY
    width: float = 11.5
    height: float = 11.5
    legend: bool | Literal["inside"] = True


@dataclass(frozen=True)
class Pyramid:
    """Two histograms back to back. Each side is a label and the count in each bin, as values."""

    title: str
    bins: Sequence[Cell]
    left: tuple[Cell, Sequence[Cell]]
    right: tuple[Cell, Sequence[Cell]]
    width: float = 11.5
    height: float = 11.5
    colour: str = CASES  # of the right side

    @property
    def shares(self) -> tuple[list[float], list[float]]:
        """The bars of each side, as shares of its group: counts would make slivers of rare cases."""
        return _shares(self.left[1]), _shares(self.right[1])


def _shares(cells: Sequence[Cell]) -> list[float]:
    counts = [cell if isinstance(cell, int | float) else 0 for cell in cells]
    total = sum(counts) or 1
    return [count / total for count in counts]
