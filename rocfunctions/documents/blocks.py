"""The blocks that a sheet is made of. They hold no coordinates: cells are known by workbook-wide names."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from rocfunctions.documents.charts import Chart, Pyramid
from rocfunctions.documents.contents import Cell, Formula
from rocfunctions.documents.styles import GENERAL, Tone

Tones = Mapping[str, Tone]  # a condition, as a formula, and the colour that it gives while it holds
Ranges = dict[str, tuple[slice, slice]]  # names for a block's parts, by rows and columns as in s_[1:, :2]


@dataclass(frozen=True)
class NumberRule:
    """Accept a number within limits. `message` says what to type."""

    message: str
    low: float = -1e300
    high: float = 1e300
    whole: bool = False


@dataclass(frozen=True)
class ListRule:
    """Offer a list: these words, or the cells of this name. Unless `strict`, accept anything else too."""

    options: Sequence[str] | str
    strict: bool = True


Rule = NumberRule | ListRule
PROBABILITY = NumberRule("Type a probability from 0% to 100%, such as 10%.", 0, 1)
ANY_NUMBER = NumberRule("Type a number.")
ANY_TEXT = ListRule((), strict=False)
WHOLE_NUMBER = NumberRule("Type a whole number, 0 or more.", 0, whole=True)


@dataclass(frozen=True)
class Heading:
    """Opens a section, which is kept on one printed page where it fits."""

    text: Cell


@dataclass(frozen=True)
class Text:
    """A paragraph across the page. The height of a formula cannot be measured: give its `lines`."""

    text: Cell
    _: KW_ONLY
    lines: int | None = None
    name: str | None = None
    tones: Tones = field(default_factory=dict)


class Note(Text):
    """Small print."""


class Sentence(Text):
    """A result, read out."""


class Caution(Text):
    """A warning, which is invisible while its text is empty."""


class StatusLine(Text):
    """One line of a formula of under 255 characters, which is worked out afresh whenever the file opens.

    It is an array of one cell, as Calc trusts no array's saved value. NOW() would do the same, but any
    volatile function makes Calc 25.2 recalculate every array, which without the add-in wipes the results.
    """


@dataclass(frozen=True)
class ResultLine:
    """One line: a label, a value `span` columns wide, and a hint."""

    label: Cell
    value: Cell
    format: str = GENERAL
    _: KW_ONLY
    name: str | None = None
    hint: Cell = None
    span: int = 1


@dataclass(frozen=True)
class Input(ResultLine):
    """A line whose value the user types. A formula serves as a default to type over."""

    rule: Rule = field(default=ANY_NUMBER, kw_only=True)


@dataclass(frozen=True)
class Column:
    """A table's column. With a `rule` the user types in it; `text` sets it left; `aside` sets it in grey.

    As an `array`, its first cell's formula fills it. That opens faster, but Calc keeps no saved values.
    """

    header: Cell
    cells: Sequence[Cell]
    format: str | Sequence[str] = GENERAL  # one for all, or one for each cell
    _: KW_ONLY
    name: str | None = None
    rule: Rule | None = None
    text: bool = False
    aside: bool = False
    array: bool = False
    span: int = 1


@dataclass(frozen=True)
class TableBlock:
    """Columns under a header row. `tones` colour whole rows; `lines` is the least height of a row.

    The header of a `long` table stays in view, and is printed on every page.
    """

    columns: Sequence[Column]
    _: KW_ONLY
    tones: Tones = field(default_factory=dict)
    lines: int = 1
    long: bool = False


@dataclass(frozen=True)
class Array:
    """One formula whose result fills a named range. Cells beyond the result show #N/A.

    Given a `sample` of the result, the cells are styled and sized to suit it. `body` names all the rows
    but the first.
    """

    formula: Formula
    rows: int
    columns: int
    name: str | None = None
    sample: Sequence[Sequence[Cell]] = ()
    body: str | None = None


@dataclass(frozen=True)
class Definition:
    """A name for a formula, such as a range that depends on an input. It takes no room."""

    name: str
    formula: Formula


@dataclass(frozen=True)
class Row:
    """A label and cells across the page. With a `rule` the user types in them."""

    label: Cell
    cells: Sequence[Cell]
    format: str = GENERAL
    _: KW_ONLY
    name: str | None = None
    rule: Rule | None = None


Look = Literal["label", "value", "result", "hint", "aside", "title", "header", "text header"]


@dataclass(frozen=True)
class Field:
    """One cell of a form, `span` columns wide. With a `rule` the user types in it."""

    value: Cell
    format: str = GENERAL
    _: KW_ONLY
    name: str | None = None
    rule: Rule | None = None
    look: Look = "value"
    span: int = 1
    lines: int = 1
    tones: Tones = field(default_factory=dict)


@dataclass(frozen=True)
class Form:
    """Rows of cells that each have a name, format or look of their own. A bare cell is a label."""

    rows: Sequence[Sequence[Field | Cell]]
    ranges: Ranges = field(default_factory=dict)


def header_row(first: Cell, *others: Cell) -> list[Field]:
    """The header of a form whose first column holds labels."""
    return [Field(first, look="text header"), *(Field(text, look="header") for text in others)]


@dataclass(frozen=True)
class PasteArea:
    """Rows for the user to replace, header first. It is open to the foot of the sheet, so it comes last."""

    rows: Sequence[Sequence[Cell]]
    ranges: Ranges
    indent: int = 0


@dataclass(frozen=True)
class Beside:
    """Two stacks of blocks side by side; the left takes `columns` columns, and `gutter` more part them."""

    left: Sequence["Block"]
    right: Sequence["Block"]
    columns: int
    gutter: int = 0


Block = (
    Heading
    | Text
    | ResultLine
    | Row
    | Form
    | TableBlock
    | Array
    | Definition
    | PasteArea
    | Beside
    | Chart
    | Pyramid
)


WORKING_WIDTHS = (60, *[16] * 17)
# The characters across a page that print at 8 points or more, even where a wider font stands in for Calibri.
PORTRAIT_WIDTH, LANDSCAPE_WIDTH = 92, 136


@dataclass(frozen=True)
class Sheet:
    """Blocks from top to bottom, on columns of the given widths (in characters)."""

    name: str
    title: Cell
    blocks: Sequence[Block]
    widths: Sequence[float] = (34, *[11] * 8)
    landscape: bool = False
    hidden: bool = False
    one_page: bool = False  # shrunk, if need be, to one page high as well
    printed_rows: int | None = None  # of a sheet with a long tail, which may be empty
    pages_wide: int = 1
