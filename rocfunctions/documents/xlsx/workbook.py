"""Sheets to the bytes of an .xlsx file. The same sheets always give the same bytes."""

import re
from collections.abc import Sequence
from io import BytesIO
from itertools import pairwise
from typing import Any
from zipfile import ZipFile

from openpyxl import Workbook
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.worksheet.page import PageMargins
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.writer.excel import ExcelWriter

from rocfunctions.documents import styles
from rocfunctions.documents.blocks import PasteArea, Sheet
from rocfunctions.documents.contents import NO_DATE, Cell, printable
from rocfunctions.documents.xlsx.chart_caches import CHART_DATA, Columns, cached_part
from rocfunctions.documents.xlsx.page import ROW_HEIGHT, Area, Looks, Page
from rocfunctions.documents.xlsx.stacking import stack
from rocfunctions.files import unzipped, zipped

CURRENT_EXCEL = 191029  # Excel recalculates, on opening, a file whose values an older version calculated
A4, MARGIN = (595, 842), 34  # points
POINTS_PER_CHARACTER = 5.25
FONT_ORDER = (b"b", b"i", b"u", b"sz", b"color", b"name", b"family", b"scheme")


class _ChartData:
    """The hidden sheet that holds what the charts plot, a column for each distinct list of cells."""

    def __init__(self, workbook: Workbook) -> None:
        self.page = Page(workbook.create_sheet(CHART_DATA), (), {})
        self.page.worksheet.sheet_state = "hidden"
        self.page.put(Area(1, 1), "What the charts plot. #N/A is a point that is not drawn.")
        self.columns: list[list[Cell]] = []
        self.addresses: dict[tuple[Cell, ...], str] = {}

    def store(self, cells: Sequence[Cell], heading: str) -> str:
        key = tuple(cells)
        if key not in self.addresses:
            self.columns.append([None, heading, *cells])
            column = len(self.columns)
            for row, cell in enumerate([heading, *cells], 2):
                self.page.put(Area(row, column), cell)
            self.addresses[key] = self.page.address(Area(3, column, rows=len(cells) or 1))
        return self.addresses[key]


def render(sheets: Sequence[Sheet], title: str) -> bytes:
    """The workbook. Its formulas have no cached values yet: `recalc` adds them.

    `chart_caches.with_cached_points` then copies them into the charts.
    """
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    looks: Looks = {}
    pages = [Page(workbook.create_sheet(sheet.name), sheet.widths, looks) for sheet in sheets]
    chart_data = _ChartData(workbook)
    for sheet, page in zip(sheets, pages, strict=True):
        top = Area(1, 1, len(sheet.widths))
        page.write(top, sheet.title, styles.TITLE, lines=1)
        rows = 1 + stack(page, sheet.blocks, top.down(1), chart_data.store)
        _finish(sheet, page, rows)
    if not chart_data.addresses:
        workbook.remove(chart_data.page.worksheet)
    workbook.calculation.calcId, workbook.calculation.fullCalcOnLoad = CURRENT_EXCEL, False
    workbook.properties.title, workbook.properties.creator = printable(title), "rocfunctions"
    workbook.properties.created = workbook.properties.modified = NO_DATE
    return _packed(workbook, pages, chart_data.columns)


def _finish(sheet: Sheet, page: Page, rows: int) -> None:
    worksheet = page.worksheet
    for row, height in page.heights.items():
        worksheet.row_dimensions[row].height = height
    page.show_exact_risks()
    worksheet.sheet_state = "hidden" if sheet.hidden else "visible"
    takes_pasted_rows = any(isinstance(block, PasteArea) for block in sheet.blocks)
    worksheet.sheet_view.showGridLines = sheet.hidden or takes_pasted_rows
    rows = sheet.printed_rows or rows
    if sheet.printed_rows or not worksheet.sheet_view.showGridLines:
        worksheet.print_area = str(Area(1, 1, len(sheet.widths), rows))
    worksheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    setup = worksheet.page_setup
    setup.paperSize, setup.fitToWidth, setup.fitToHeight = 9, sheet.pages_wide, int(sheet.one_page)
    setup.orientation = "landscape" if sheet.landscape else "portrait"
    inches = MARGIN / 72
    worksheet.page_margins = PageMargins(inches, inches, inches, inches, inches / 3, inches / 3)
    footer = f"&A, rows 1 to {rows} only" if sheet.printed_rows else "&A, page &P"
    worksheet.oddFooter.center.text = footer  # type: ignore[union-attr]
    if not sheet.one_page:
        _break_between_sections(sheet, page, rows)


def _break_between_sections(sheet: Sheet, page: Page, rows: int) -> None:
    """Start a new page before a section that would not fit, so that no chart is printed in halves."""
    width, height = (side - 2 * MARGIN for side in (A4[::-1] if sheet.landscape else A4))
    room = height * max(1, sum(sheet.widths) * POINTS_PER_CHARACTER / width / sheet.pages_wide)
    used = 0.0
    for first, following in pairwise(sorted({1, *page.section_starts, rows + 1})):
        needed = sum(page.heights.get(row, ROW_HEIGHT) for row in range(first, following))
        is_under_title = first in page.section_starts[:1] and used < room / 2
        if needed <= room < used + needed and not is_under_title:
            page.worksheet.row_breaks.append(Break(first - 1))
            used = 0
        used += needed  # past a page, the next section that fits one starts another


class _InMemoryWriter(ExcelWriter):
    """openpyxl passes each sheet through a temporary file, where a killed run would leave patients' rows."""

    def write_worksheet(self, ws: Any) -> None:
        ws._drawing = SpreadsheetDrawing()
        ws._drawing.charts = ws._charts
        writer: Any = WorksheetWriter(ws, BytesIO())
        writer.write()
        ws._rels = writer._rels
        self._archive.writestr(ws.path[1:], writer.read())  # type: ignore[attr-defined]
        self.manifest.append(ws)


def _packed(workbook: Workbook, pages: Sequence[Page], chart_data: Columns) -> bytes:
    saved = BytesIO()
    _InMemoryWriter(workbook, ZipFile(saved, "w")).save()
    parts = {name: cached_part(name, part, chart_data) for name, part in unzipped(saved.getvalue()).items()}
    for page in pages:
        name = page.worksheet.path[1:]
        parts[name] = page.with_quick_rows(parts[name])
    parts["xl/styles.xml"] = re.sub(rb"(?<=<font>).+?(?=</font>)", _in_schema_order, parts["xl/styles.xml"])
    return zipped(parts)


def _in_schema_order(font: re.Match[bytes]) -> bytes:
    """openpyxl writes a font's properties in an order that Microsoft's schema does not allow."""
    properties = sorted(re.finditer(rb"<(\w+)[^>]*/>", font[0]), key=lambda tag: FONT_ORDER.index(tag[1]))
    return b"".join(tag[0] for tag in properties)
