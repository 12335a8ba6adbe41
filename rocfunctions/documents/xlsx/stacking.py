"""Where each block goes on its sheet."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from openpyxl.utils import get_column_letter
from openpyxl.worksheet.formula import ArrayFormula

from rocfunctions.documents import styles
from rocfunctions.documents.blocks import (
    Array,
    Beside,
    Block,
    Caution,
    Column,
    Definition,
    Field,
    Form,
    Heading,
    Input,
    Note,
    PasteArea,
    Ranges,
    ResultLine,
    Row,
    Sentence,
    StatusLine,
    TableBlock,
    Text,
)
from rocfunctions.documents.charts import Chart, Pyramid
from rocfunctions.documents.contents import Cell, Formula, Link
from rocfunctions.documents.xlsx.drawing import Store, draw
from rocfunctions.documents.xlsx.page import ROW_HEIGHT, Area, Page

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384
POINTS_PER_CM = 72 / 2.54
SPACING = 7  # points between blocks
FIRST_ROWS = 600  # of a long table. Nothing stands beside the later ones, so they can be written quickly.
TEXT_STYLES = {Text: styles.LABEL, Note: styles.NOTE, Sentence: styles.SENTENCE, Caution: styles.CAUTION}
LOOKS = {
    "label": styles.LABEL,
    "value": styles.VALUE,
    "result": styles.RESULT,
    "hint": styles.HINT,
    "aside": replace(styles.VALUE, font=styles.ASIDE),
    "title": replace(styles.LIVE_LABEL, font=styles.HEADING.font),
    "header": styles.HEADER,
    "text header": styles.TEXT_HEADER,
}
QUOTED_OR_THIS_ROW = re.compile(r'"[^"]*"|\[@(\w+)\]')


def stack(page: Page, blocks: Sequence[Block], at: Area, store: Store) -> int:
    """Write blocks downwards from the one-row area `at`. Returns the number of rows that they take."""
    used = 0
    previous: Block | None = None
    for block in blocks:
        if isinstance(block, Definition):
            page.name(block.name, block.formula)
            continue
        if previous and _stands_apart(previous, block):
            page.grow(at.row + used, 2 * SPACING if isinstance(block, Heading) else SPACING)
            used += 1
        used += _place(page, block, at.down(used), store)
        previous = block
    return used


def _stands_apart(above: Block, below: Block) -> bool:
    if isinstance(above, ResultLine) and isinstance(below, ResultLine):
        return isinstance(above, Input) != isinstance(below, Input)
    if isinstance(below, Row):
        return isinstance(above, Heading)
    return not isinstance(below, Note | Caution)


def _place(page: Page, block: Block, at: Area, store: Store) -> int:
    match block:
        case Heading():
            page.section_starts.append(at.row)
            page.write(at, block.text, styles.HEADING, lines=1)
        case StatusLine():
            _status(page, block, at)
        case Text():
            _text(page, block, at)
        case ResultLine():
            _line(page, block, at)
        case Row():
            _row(page, block, at)
        case Form():
            return _form(page, block, at)
        case TableBlock():
            return _table(page, block, at)
        case Array():
            return _array(page, block, at)
        case PasteArea():
            return _paste_area(page, block, at.part(block.indent))
        case Beside():
            left = stack(page, block.left, at.part(0, block.columns), store)
            return max(left, stack(page, block.right, at.part(block.columns + block.gutter), store))
        case Chart() | Pyramid():
            page.worksheet.add_chart(draw(block, store), str(at.part(0, 1)))
            return _make_room(page, at.row, block.height * POINTS_PER_CM)
    return 1


def _make_room(page: Page, first: int, points: float) -> int:
    row = first
    while points > 0:
        points -= page.heights.setdefault(row, ROW_HEIGHT)
        row += 1
    return row - first


def _text(page: Page, block: Text, at: Area) -> None:
    lines = block.lines or (2 if isinstance(block.text, Formula) else 1)
    page.write(at, block.text, TEXT_STYLES[type(block)], lines=lines)
    page.name(block.name, at.part(0, 1))
    page.colour(at, block.tones)
    if isinstance(block, Caution):
        page.colour(at, {f"LEN(${at.part(0, 1)})>0": "caution"})


class _CalculatedOnOpening(ArrayFormula):
    """Marked as Excel marks a formula that it must calculate on opening."""

    def __iter__(self) -> Iterator[tuple[str, str]]:
        yield from (*super().__iter__(), ("aca", "1"), ("ca", "1"))


def _status(page: Page, block: StatusLine, at: Area) -> None:
    cell = at.part(0, 1)  # Excel allows no array in merged cells
    page.write(cell, None, styles.STATUS, lines=1)
    page.worksheet[str(cell)] = _CalculatedOnOpening(str(cell), f"={block.text}")
    page.name(block.name, cell)
    page.colour(at, block.tones)


def _line(page: Page, block: ResultLine, at: Area) -> None:
    rule = block.rule if isinstance(block, Input) else None
    value = Field(block.value, block.format, name=block.name, rule=rule, look="result", span=block.span)
    _form(page, Form([[block.label, value]]), at)
    if block.hint:
        page.write(at.part(1 + block.span), block.hint, styles.HINT)


def _row(page: Page, block: Row, at: Area) -> None:
    cells = at.part(1, len(block.cells))
    page.write(at.part(0, 1), block.label, styles.LABEL)
    for column, cell in enumerate(block.cells):
        page.write(cells.part(column, 1), cell, styles.INPUT if block.rule else styles.VALUE, block.format)
    page.name(block.name, cells)
    if block.rule:
        page.validate(cells, block.rule)


def _form(page: Page, form: Form, at: Area) -> int:
    for offset, row in enumerate(form.rows):
        skip = 0
        for cell in row:
            field = cell if isinstance(cell, Field) else Field(cell, look="label")
            area = at.down(offset).part(skip, field.span)
            style = styles.INPUT if field.rule else LOOKS[field.look]
            page.write(area, field.value, style, field.format, field.lines)
            page.name(field.name, area.part(0, 1))
            page.colour(area, field.tones)
            if field.rule:
                page.validate(area.part(0, 1), field.rule)
            skip += field.span
    _name_parts(page, form.ranges, replace(at, rows=len(form.rows)))
    return len(form.rows)


def _name_parts(page: Page, ranges: Ranges, whole: Area) -> None:
    for name, (down, across) in ranges.items():
        rows = range(whole.row, whole.row + whole.rows)[down]
        columns = range(whole.column, whole.column + whole.columns)[across]
        page.name(name, Area(rows[0], columns[0], len(columns), len(rows)))


def _table(page: Page, table: TableBlock, at: Area) -> int:
    rows = max(len(column.cells) for column in table.columns)
    starts = [0, *accumulate(column.span for column in table.columns)]
    headers = [at.part(start, column.span) for start, column in zip(starts, table.columns, strict=False)]
    placed = list(zip(table.columns, headers, strict=True))
    letters = {column.name: get_column_letter(header.column) for column, header in placed if column.name}
    quick = range(FIRST_ROWS, rows - 1 if all(_is_plain(column, rows) for column in table.columns) else 0)
    for column, header in placed:
        style = styles.TEXT_HEADER if column.text else styles.HEADER
        page.write(header, column.header, style, lines=2 if isinstance(column.header, Formula) else 1)
        _column(page, column, header.down(1), letters, table.lines, quick)
    if quick:
        middles = [
            (header, _style(column, table.lines), str(column.format), column.cells[quick.start : quick.stop])
            for column, header in placed
        ]
        page.write_quickly(at.row + 1 + quick.start, middles)
    if rows:
        tones = {_in_row(condition, letters, at.row + 1): tone for condition, tone in table.tones.items()}
        body = Area(at.row + 1, at.column, starts[-1], rows)
        page.colour(body, tones)
    if table.long:
        page.worksheet.freeze_panes = str(Area(at.row + 1, 1))
        page.worksheet.print_title_rows = f"{at.row}:{at.row}"
    return rows + 1


def _is_plain(column: Column, rows: int) -> bool:
    """Whether it is full of values that all look the same."""
    is_uniform = column.span == 1 and isinstance(column.format, str) and column.format != styles.RISK
    return (
        is_uniform and len(column.cells) == rows and {Formula, Link, bool}.isdisjoint(map(type, column.cells))
    )


def _style(column: Column, lines: int) -> styles.Style:
    if column.rule:
        style = styles.TEXT_INPUT if column.text else styles.INPUT
    elif column.text:
        is_live = lines == 1 and any(isinstance(cell, Formula) for cell in column.cells)
        style = styles.LIVE_LABEL if is_live else styles.LABEL
    else:
        style = styles.VALUE
    return replace(style, font=styles.ASIDE) if column.aside else style


def _column(
    page: Page, column: Column, first: Area, letters: Mapping[str, str], lines: int, quick: range
) -> None:
    style = _style(column, lines)
    for offset, cell in enumerate(column.cells):
        if offset in quick:
            continue
        if isinstance(cell, Formula):
            cell = replace(cell, text=_in_row(cell.text, letters, first.row + offset))
        format = column.format if isinstance(column.format, str) else column.format[offset]
        page.write(first.down(offset), None if column.array else cell, style, format, lines)
    whole = replace(first, columns=1, rows=len(column.cells) or 1)
    if column.array:
        page.worksheet[str(first)] = ArrayFormula(str(whole), f"={column.cells[0]}")
    page.name(column.name, whole)
    if column.rule:
        page.validate(whole, column.rule)


def _in_row(formula: str, letters: Mapping[str, str], row: int) -> str:
    return QUOTED_OR_THIS_ROW.sub(
        lambda match: f"${letters[match[1]]}{row}" if match[1] else match[0], formula
    )


def _array(page: Page, array: Array, at: Area) -> int:
    area = Area(at.row, at.column, array.columns, array.rows)
    for column, cells in enumerate(zip(*array.sample, strict=True)):
        _style_like(page, cells, at.part(column, 1))
    page.worksheet[str(at.part(0, 1))] = ArrayFormula(str(area), f"={array.formula}")
    page.name(array.name, area)
    page.name(array.body, replace(area.down(1), rows=area.rows - 1))
    return array.rows


def _style_like(page: Page, cells: Sequence[Cell], top: Area) -> None:
    is_labels = top.column == 1 and all(isinstance(cell, str) for cell in cells)
    header, body = (styles.TEXT_HEADER, styles.LABEL) if is_labels else (styles.HEADER, styles.VALUE)
    for row, cell in enumerate(cells):
        format = styles.GENERAL
        if isinstance(cell, float) and not cell.is_integer():
            format = "0.0E+00" if 1e-12 < abs(cell) < 1e-3 else "0.0000"
        page.write(top.down(row), cell, header if row == 0 and isinstance(cell, str) else body, format)
        page.put(top.down(row), None)


def _paste_area(page: Page, block: PasteArea, at: Area) -> int:
    quick = range(FIRST_ROWS, len(block.rows) - 1)
    for offset, row in enumerate(block.rows):
        style = styles.PASTED if offset else styles.PASTED_HEADER
        for column, cell in enumerate(() if offset in quick else row):
            page.write(at.down(offset).part(column, 1), cell, style)
    if quick:
        columns = enumerate(zip(*block.rows[quick.start : quick.stop], strict=True))
        filled = [
            (at.part(place, 1), styles.PASTED, styles.GENERAL, cells)
            for place, cells in columns
            if set(cells) != {None}
        ]
        page.write_quickly(at.row + quick.start, filled)
    to_the_edges = Area(at.row, at.column, LAST_COLUMN + 1 - at.column, LAST_ROW + 1 - at.row)
    _name_parts(page, block.ranges, to_the_edges)
    return len(block.rows)
