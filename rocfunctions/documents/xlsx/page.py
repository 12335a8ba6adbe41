"""A worksheet being written: cells, names, validation and row heights, at given places."""

import math
import re
import textwrap
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Any
from xml.sax.saxutils import escape

from openpyxl.cell import Cell as NativeCell
from openpyxl.formatting.rule import FormulaRule
from openpyxl.formatting.rule import Rule as FormatRule
from openpyxl.styles import Font
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.styles.numbers import NumberFormat
from openpyxl.utils import absolute_coordinate, get_column_letter, quote_sheetname
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.worksheet import Worksheet

from rocfunctions.documents import styles
from rocfunctions.documents.blocks import ANY_TEXT, NumberRule, Rule, Tones
from rocfunctions.documents.contents import Cell, Formula, Link, literal, printable
from rocfunctions.functions import CATALOGUE, CellError
from rocfunctions.wording.numbers import NO_VALUE

ROW_HEIGHT = 18  # points
TALLEST_ROW = 409
READS_AS_A_CELL = re.compile(r"[a-z]{1,3}\d+|r\d*|(r\d*)?c\d*", re.IGNORECASE)

Looks = dict[tuple[int, str], tuple[styles.Style, Any]]  # the styles that a workbook has looked up


@dataclass(frozen=True)
class Area:
    """A rectangle of cells, counted from 1."""

    row: int
    column: int
    columns: int = 1
    rows: int = 1

    def __str__(self) -> str:
        first = f"{get_column_letter(self.column)}{self.row}"
        last = f"{get_column_letter(self.column + self.columns - 1)}{self.row + self.rows - 1}"
        return first if first == last else f"{first}:{last}"

    def part(self, skip: int, columns: int | None = None) -> "Area":
        """Some columns of this area; by default, all that are left."""
        return replace(self, column=self.column + skip, columns=columns or self.columns - skip)

    def down(self, rows: int) -> "Area":
        return replace(self, row=self.row + rows)


def wrapped_lines(text: str, width: float, font: Font) -> int:
    """An estimate, for a cell that is `width` characters wide."""
    letters = max(1, math.floor(width * 11 / (font.sz or 11) * (1 if font.b else 1.1)))
    return sum(len(textwrap.wrap(line, letters)) if len(line) > letters else 1 for line in text.split("\n"))


def row_height(lines: int, font: Font) -> float:
    return max(lines * (font.sz or 11) * 1.3 + 4, ROW_HEIGHT)


def _value_xml(value: Cell) -> str:
    """The rest of a cell's element, after its place and style."""
    if isinstance(value, str | CellError):
        text = escape(printable(value)) if isinstance(value, str) else NO_VALUE
        return f' t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>' if text else "/>"
    return f"><v>{value:.16g}</v></c>" if isinstance(value, int | float) and math.isfinite(value) else "/>"


class Page:
    def __init__(self, worksheet: Worksheet, widths: Sequence[float], looks: Looks) -> None:
        self.worksheet = worksheet
        self.widths = widths
        self.heights: dict[int, float] = {}
        self.section_starts: list[int] = []
        self._looks = looks
        self._risks: list[str] = []
        self._quick_rows: dict[str, str] = {}
        for column, width in enumerate(widths, 1):
            worksheet.column_dimensions[get_column_letter(column)].width = width

    def put(self, area: Area, content: Cell) -> None:
        """Set the area's first cell. Only a Formula becomes a formula: all other text stays text."""
        cell = self.worksheet.cell(area.row, area.column)
        if isinstance(content, Formula):
            cell.value = f"=IFERROR({content},{content.on_error})" if content.on_error else f"={content}"
        elif isinstance(content, Link):
            cell.value, cell.font = content.text, styles.LINK
            cell.hyperlink = Hyperlink(cell.coordinate, location=f"{quote_sheetname(content.sheet)}!A1")
        elif isinstance(content, CellError):
            cell.value = NO_VALUE
        elif isinstance(content, str):
            cell.value = printable(content) or None
            cell.data_type = "s" if content else "n"
            if content.startswith(("=", "+", "-", "@")):
                cell.quotePrefix = True
        else:
            cell.value = content

    def write(
        self, area: Area, content: Cell, style: styles.Style, format: str = styles.GENERAL, lines: int = 0
    ) -> None:
        """Fill one row of an area as a single cell, tall enough for `lines` or else for its text."""
        cell = self.worksheet.cell(area.row, area.column)
        if format == styles.RISK and isinstance(content, Formula):
            self._risks.append(cell.coordinate)
        elif format == styles.RISK and content in (0, 1):
            format = styles.WHOLE_PERCENT
        self._dress(cell, style, format)
        self.put(area, content)
        if area.columns > 1:
            self._merge(area, style, format)
        if isinstance(content, str) and style.alignment.wrap_text:
            lines = max(lines, wrapped_lines(content, self.width(area), style.font))
        self.grow(area.row, row_height(lines, style.font))

    def write_quickly(
        self, row: int, columns: Sequence[tuple[Area, styles.Style, str, Sequence[Cell]]]
    ) -> None:
        """Numbers and text as ready XML, from `row` down. openpyxl would take seconds over 50,000 rows.

        Each column has its place, style, format and values. These rows must hold nothing else, and the row
        below them must be written as usual.
        """
        cells = []
        for area, style, format, values in columns:
            self._dress(sample := NativeCell(self.worksheet, row, area.column), style, format)
            start, look = f'<c r="{get_column_letter(area.column)}', f'" s="{sample.style_id}"'
            cells.append([f"{start}{at}{look}{_value_xml(value)}" for at, value in enumerate(values, row)])
        rows = [
            f'<row r="{at}">{"".join(parts)}</row>' for at, parts in enumerate(zip(*cells, strict=True), row)
        ]
        self._quick_rows[f'<row r="{row + len(rows)}"'] = "".join(rows)

    def with_quick_rows(self, xml: bytes) -> bytes:
        """The sheet as openpyxl saves it, completed."""
        for following, rows in self._quick_rows.items():
            xml = xml.replace(following.encode(), (rows + following).encode())
        return xml

    def _merge(self, area: Area, style: styles.Style, format: str) -> None:
        """Every cell bears the style, for its borders. openpyxl's own merging is far slower."""
        for column in range(area.column + 1, area.column + area.columns):
            self._dress(self.worksheet.cell(area.row, column), style, format)
        self.worksheet.merged_cells.ranges.add(CellRange(str(area)))

    def _dress(self, cell: Any, style: styles.Style, format: str) -> None:
        """openpyxl is slow to look a style up, so each is looked up once and then copied."""
        if (key := (id(style), format)) not in self._looks:
            cell.font, cell.alignment = style.font, style.alignment
            cell.fill, cell.border, cell.number_format = style.fill, style.border, format
            self._looks[key] = style, copy(cell._style)  # holding the style keeps its id its own
        cell._style = copy(self._looks[key][1])

    def width(self, area: Area) -> float:
        return sum(self.widths[area.column - 1 : area.column - 1 + area.columns]) or 11

    def grow(self, row: int, height: float) -> None:
        self.heights[row] = min(max(self.heights.get(row, 0), round(height)), TALLEST_ROW)

    def address(self, area: Area) -> str:
        return f"{quote_sheetname(self.worksheet.title)}!{absolute_coordinate(str(area))}"

    def name(self, name: str | None, meaning: Area | Formula) -> None:
        if name is None:
            return
        names = self.worksheet.parent.defined_names  # type: ignore[union-attr]
        if name in names or name.upper() in CATALOGUE or READS_AS_A_CELL.fullmatch(name):
            raise ValueError(f"The name {name} is taken, or reads as a cell's address.")
        text = self.address(meaning) if isinstance(meaning, Area) else str(meaning)
        names[name] = DefinedName(name, attr_text=text)

    def validate(self, area: Area, rule: Rule) -> None:
        if rule == ANY_TEXT:
            return
        if isinstance(rule, NumberRule):
            ends = literal(rule.low), literal(rule.high)
            check = DataValidation("whole" if rule.whole else "decimal", *ends, error=rule.message)
        else:
            options = rule.options if isinstance(rule.options, str) else '"' + ",".join(rule.options) + '"'
            check = DataValidation("list", options, error="Choose from the list.")
        check.allowBlank, check.showErrorMessage = True, isinstance(rule, NumberRule) or rule.strict
        check.add(str(area))
        self.worksheet.add_data_validation(check)

    def colour(self, area: Area, tones: Tones) -> None:
        for condition, tone in tones.items():
            text, background = styles.TONES[tone]
            fill = styles.fill(background) if background else None
            rule = FormulaRule([condition], stopIfTrue=True, font=Font(color=text), fill=fill)
            self.worksheet.conditional_formatting.add(str(area), rule)

    def show_exact_risks(self) -> None:
        """0 of 24 is 0%, and not "<0.1%". A number format has no room for these two further conditions."""
        exact = DifferentialStyle(numFmt=NumberFormat(9, styles.WHOLE_PERCENT))
        for risk in "01" if self._risks else "":
            rule = FormatRule("cellIs", operator="equal", formula=[risk], dxf=exact)
            self.worksheet.conditional_formatting.add(" ".join(self._risks), rule)
