"""The page that every figure is drawn on. Lengths are in inches.

Margins are worked out from the texts, because matplotlib's own layout draws each figure twice more.
"""

import textwrap
from collections.abc import Iterable
from functools import cache, singledispatch
from string import ascii_uppercase
from typing import Any, NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Bbox

from rocfunctions.documents.contents import printable
from rocfunctions.documents.paper import Panels

WIDTH, PAGE_WIDTH = 3.5, 6.5  # of a journal's column, and between the margins of the Word file
POINTS = 8
LINE, LETTER = 0.145, 0.058  # the height of a line of text, and the usual width of a letter

_RIGHT, _TOP = 0.16, 0.1
_FONTS = (  # the first that has a letter draws it
    *("Arial", "Liberation Sans", "DejaVu Sans"),
    *("Segoe UI", "Nirmala UI", "Microsoft YaHei", "Malgun Gothic"),
    *("Arial Unicode MS", "Noto Sans CJK SC", "STIXGeneral"),  # the last has mathematical letters
)


@cache
def settings() -> dict[Any, Any]:
    """Not the user's own matplotlib settings, so that the same data give the same figure."""
    installed = {font.name for font in fontManager.ttflist}
    return {
        **{name: value for name, value in matplotlib.rcParamsDefault.items() if name != "backend"},
        "font.family": [font for font in _FONTS if font in installed],
        "font.size": POINTS,
        "text.parse_math": False,  # $x$ in a name stays as typed
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.linewidth": 0.6,
        "xtick.major.width": 0.6,
        "ytick.major.width": 0.6,
        "legend.frameon": False,
        "svg.fonttype": "none",
        "svg.hashsalt": "rocfunctions",
    }


class _Panel(NamedTuple):
    axes: Axes
    left: float
    bottom: float
    width: float
    height: float
    top: float


class Canvas:
    """A figure of one or more panels, each `width` wide. They stand in rows of `across`."""

    def __init__(self) -> None:
        self.figure = Figure()
        self.width, self.across = WIDTH, 1
        self._panels: list[_Panel] = []

    def axes(
        self, left: float, bottom: float, height: float | None = None, top: float = 0, right: float = _RIGHT
    ) -> Axes:
        """The next panel's axes, with these margins. They are of that height, or else square."""
        axes, width = self.figure.add_axes((0, 0, 1, 1)), self.width - left - right
        self._panels.append(_Panel(axes, left, bottom, width, height or width, top + _TOP))
        return axes

    def laid_out(self) -> Figure:
        across = min(self.across, len(self._panels))
        rows = [self._panels[at : at + across] for at in range(0, len(self._panels), across)]
        tops = [max(panel.top for panel in row) + LINE * (len(self._panels) > 1) for row in rows]
        heights = [top + max(p.height + p.bottom for p in row) for top, row in zip(tops, rows, strict=True)]
        self.figure.set_size_inches(across * self.width, sum(heights))
        inches = self.figure.dpi_scale_trans
        for place, panel in enumerate(self._panels):
            row, column = divmod(place, across)
            x, y = column * self.width, sum(heights[row:])
            box = Bbox.from_bounds(x + panel.left, y - tops[row] - panel.height, panel.width, panel.height)
            panel.axes.set_position(box.transformed(inches - self.figure.transFigure))
            if len(self._panels) > 1:
                letter = ascii_uppercase[place]
                self.figure.text(
                    x + 0.04, y - 0.04, letter, transform=inches, va="top", size=11, weight="bold"
                )
        return self.figure


@singledispatch
def draw(picture: object, canvas: Canvas) -> object:
    """Each type of picture registers its own drawing, which asks the canvas for axes."""
    raise TypeError(type(picture))


@draw.register
def _panels(panels: Panels, canvas: Canvas) -> None:
    if len(panels.pictures) > 1:
        canvas.across = min(panels.across, len(panels.pictures))
        canvas.width = PAGE_WIDTH / canvas.across
    for picture in panels.pictures:
        draw(picture, canvas)


def letters_without_a_font(figure: Figure) -> set[str]:
    letters = {letter for text in figure.findobj(Text) for letter in text.get_text() if not letter.isascii()}
    fonts = [get_font(findfont(FontProperties(family=[family]))) for family in settings()["font.family"]]
    return {letter for letter in letters if not any(font.get_char_index(ord(letter)) for font in fonts)}


def widest(texts: Iterable[str]) -> float:
    lines = [line for text in texts for line in text.split("\n")]
    sizes = (text_to_path.get_text_width_height_descent(line, FontProperties(), False) for line in lines)
    return max((width for width, *_ in sizes), default=0) / 72


def wrapped(text: object, letters: int, lines: int = 2) -> str:
    return "\n".join(textwrap.wrap(printable(str(text)), letters, max_lines=lines, placeholder="…"))


def lines_in(*texts: str) -> int:
    return sum(text.count("\n") + 1 for text in texts)
