"""What a paper is made of. The workbook, the Word files and the image files all show these same blocks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rocfunctions.documents.blocks import Column, TableBlock
from rocfunctions.documents.charts import CASES, Chart
from rocfunctions.documents.formatting import formatted
from rocfunctions.stats.estimates import Estimate, Floats

# Unicode sets these aside for a program's own use, so no user's text holds them.
_COMMENTED = re.compile("\ufdd2([^\ufdd3]*)\ufdd3([^\ufdd4]*)\ufdd4")


def commented(text: str, *comments: str) -> str:
    """Text with notes to the author, which Word shows as comments on it. None is given twice."""
    if not (text and any(comments)):
        return text
    pieces = passages(text)
    placed = {note for _, notes in pieces for note in notes}
    pieces[0][1].extend(note for note in dict.fromkeys(comments) if note and note not in placed)
    return "".join(
        f"\ufdd2{each}\ufdd3{chr(10).join(notes)}\ufdd4" if notes else each for each, notes in pieces
    )


def passages(text: str) -> list[tuple[str, list[str]]]:
    """A paragraph in pieces, each with its comments."""
    first, *rest = _COMMENTED.split(text)
    pieces: list[tuple[str, list[str]]] = [(first, [])]
    for passage, notes, following in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        pieces += [(passage, notes.split("\n")), (following, [])]
    return [piece for piece in pieces if piece[0]]


def without_comments(text: str) -> str:
    return _COMMENTED.sub(r"\1", text)


def citing(text: str, label: str) -> str:
    """With a table or figure cited at the end of its last sentence."""
    if not text:
        return text
    *others, (last, notes) = passages(text)
    last = f"{last[:-2]}; {label})." if last.endswith(").") else f"{last.removesuffix('.')} ({label})."
    pieces = [*others, (last, notes)]
    return "".join(commented(piece, *notes) for piece, notes in pieces)


def column_texts(column: Column) -> list[str]:
    """Its header, and then its cells."""
    formats = [column.format] * len(column.cells) if isinstance(column.format, str) else column.format
    return [str(column.header), *map(formatted, column.cells, formats)]


@dataclass(frozen=True)
class ConfidenceBand:
    """A curve's confidence band: its lower and upper edge at each x."""

    x: Sequence[float]
    lower: Sequence[float]
    upper: Sequence[float]
    colour: str = CASES


@dataclass(frozen=True)
class BandedChart:
    """A chart with a band shaded behind its series."""

    chart: Chart
    band: ConfidenceBand


@dataclass(frozen=True)
class DotPlot:
    """The single values of the cases and then the controls. ±∞ is drawn at the edge, by its name."""

    title: str  # of the axis of values
    groups: Sequence[tuple[str, Sequence[float] | Floats]]
    cutoff: float | None = None
    cutoff_label: str = ""
    score_names: Sequence[tuple[float, str]] = ()
    colour: str = CASES  # of the cases


@dataclass(frozen=True)
class FlowBox:
    """A flow diagram: a box, and those that its arrows lead to, side by side or else `stacked`.

    `aside` says who left between this box and the next. Texts may hold line breaks.
    """

    text: str
    below: Sequence["FlowBox"] = ()
    aside: str = ""
    stacked: bool = False


@dataclass(frozen=True)
class PairedForest:
    """Rows of a name with a sensitivity and a specificity. The last may be the `pooled` one."""

    rows: Sequence[tuple[str, Sequence[Estimate]]]
    pooled: bool


@dataclass(frozen=True)
class Panels:
    """Several pictures as one figure, lettered A, B, C."""

    pictures: Sequence[object]
    across: int = 2


@dataclass(frozen=True)
class NumberedTable:
    """Its cells are values, never formulas. Several parts stand one under another."""

    label: str  # such as "Table 2"
    title: str
    parts: Sequence[TableBlock]
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class NumberedFigure:
    """`picture` is of any type that `images.canvas.draw` knows. A workbook shows only a chart or pyramid."""

    label: str  # such as "Figure 1"
    title: str
    picture: Any
    notes: Sequence[str] = ()
    shows: str = ""  # a few words for its file's name, where the title has too many

    @property
    def file_name(self) -> str:
        """Without an ending, such as "figure_2_roc_curves"."""
        words = re.findall("[a-z0-9]+", f"{self.label} {self.shows or self.title}".lower())
        return "_".join(words)[:60].rstrip("_")


Exhibit = NumberedTable | NumberedFigure


@dataclass(frozen=True)
class Section:
    heading: str
    content: Sequence[str | Exhibit]
    style: str = "Normal"  # of its paragraphs
    new_page: bool = False


@dataclass(frozen=True)
class Paper:
    """One Word file."""

    title: str
    sections: Sequence[Section]

    @property
    def figures(self) -> list[NumberedFigure]:
        return [each for part in self.sections for each in part.content if isinstance(each, NumberedFigure)]
