"""The renderer of a paper as a Word document."""

import re
from collections.abc import Mapping, Sequence
from copy import deepcopy
from io import BytesIO
from itertools import zip_longest

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Length, Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph
from lxml.etree import SubElement

from rocfunctions.documents.blocks import Column
from rocfunctions.documents.contents import CI, NO_DATE, printable
from rocfunctions.documents.paper import NumberedFigure, NumberedTable, Paper, column_texts, passages

_FONT = "Times New Roman"
_PAGE, _MARGIN = (Mm(210), Mm(297)), Mm(22)
_ACROSS, _TALLEST = _PAGE[0] - 2 * _MARGIN, Mm(215)  # a figure leaves room for its caption
_DIGIT, _PADDING, _NARROWEST, _WIDEST = Mm(1.6), Mm(2.5), Mm(6), Mm(90)
_LETTER_WIDTHS = {
    **dict.fromkeys(" .,/:;ijlt", 0.55),
    **dict.fromkeys("()frI-", 0.7),
    **dict.fromkeys("%mw≥≤\u2003", 1.7),
}
_WORD = re.compile(r"[^\W\d]{3}")
_SHORT_TABLE = 24  # rows
_OWN_STYLES = {"Table Text": 9, "Table Number": 9, "Table Note": 9, "Reference": 10, "Comment Text": 10}
_RULED = f"""
<w:style {nsdecls("w")} w:type="table" w:customStyle="1" w:styleId="Journal">
  <w:name w:val="Journal"/>
  <w:tblPr>
    <w:tblBorders><w:top w:val="single" w:sz="8"/><w:bottom w:val="single" w:sz="8"/></w:tblBorders>
    <w:tblCellMar><w:left w:w="60" w:type="dxa"/><w:right w:w="60" w:type="dxa"/></w:tblCellMar>
  </w:tblPr>
  <w:tblStylePr w:type="firstRow">
    <w:rPr><w:b/></w:rPr>
    <w:tcPr><w:tcBorders><w:bottom w:val="single" w:sz="4"/></w:tcBorders><w:vAlign w:val="bottom"/></w:tcPr>
  </w:tblStylePr>
</w:style>"""


def word_document(paper: Paper, pngs: Mapping[str, bytes]) -> bytes:
    """`pngs` are the paper's figures, by their labels."""
    document = _blank(paper.title)
    _add(document, paper.title, "Title")
    for section in paper.sections:
        _add(document, section.heading, "Heading 1").paragraph_format.page_break_before = section.new_page
        for each in section.content:
            match each:
                case NumberedTable():
                    _table(document, each)
                case NumberedFigure():
                    _figure(document, each, pngs[each.label])
                case _:
                    _add(document, each, section.style)
    document.save(content := BytesIO())
    return content.getvalue()


def _blank(title: str) -> Document:
    document = docx.Document()
    section, styles = document.sections[0], document.styles
    section.page_width, section.page_height = _PAGE
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = _MARGIN
    for name in _OWN_STYLES:
        styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
    styles.add_style("Comment Reference", WD_STYLE_TYPE.CHARACTER)
    for name, points in {"Normal": 11, "Title": 16, "Heading 1": 13, "Caption": 10, **_OWN_STYLES}.items():
        font = styles[name].font
        font.name, font.size, font.color.rgb = _FONT, Pt(points), RGBColor(0, 0, 0)
        for theme in ("asciiTheme", "hAnsiTheme"):  # a theme's font would overrule ours
            font.element.rPr.rFonts.attrib.pop(qn(f"w:{theme}"), None)
    for name in ("Table Text", "Table Number", "Table Note"):
        spacing = styles[name].paragraph_format
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(1.5), Pt(1.5), 1
    styles["Table Number"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    for name in ("Table Note", "Caption"):
        styles[name].paragraph_format.keep_together = True
    styles["Normal"].paragraph_format.line_spacing = 1.5
    for name in ("Reference", "Caption", "Comment Text"):
        styles[name].paragraph_format.line_spacing = 1
    styles["Title"].element.pPr.remove(styles["Title"].element.pPr.find(qn("w:pBdr")))
    footer = section.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(
        parse_xml(f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>')
    )
    styles["Reference"].paragraph_format.space_after = Pt(3)
    caption = styles["Caption"].paragraph_format
    caption.space_before, caption.space_after = Pt(14), Pt(4)
    styles.element.append(parse_xml(_RULED))
    document.settings.element.find(qn("w:zoom")).set(qn("w:percent"), "100")  # the schema requires it
    for setting in document.settings.element.iter(qn("w:compatSetting")):
        if setting.get(qn("w:name")) == "compatibilityMode":
            setting.set(qn("w:val"), "15")  # or Word opens it in Compatibility Mode
    for owner in document.part, document.part.package:  # a stale copy of the styles, and a stock thumbnail
        for key, link in list(owner.rels.items()):
            if link.reltype.endswith(("stylesWithEffects", "thumbnail")):
                del owner.rels[key]
    about = document.core_properties
    about.title, about.author, about.comments = printable(title)[:255], "", ""
    about.created = about.modified = NO_DATE
    return document


def _add(document: Document, text: str, style: str) -> Paragraph:
    paragraph = document.add_paragraph()
    paragraph._p.style = style.replace(" ", "")  # by its id, as looking a name up is slow
    for passage, comments in passages(text):
        run = paragraph.add_run(_typeset(passage))
        for comment in comments:
            added = document.add_comment(run, printable(comment), author="rocfunctions")
            added._comment_elm.date = None  # so that the same data give the same file
    return paragraph


def _typeset(text: str) -> str:
    """A line may break after a hyphen, and leave a negative number without its sign."""
    return re.sub(r"(?<![^ (\n])-(?=[\d∞])", "−", printable(text))


def _table(document: Document, table: NumberedTable) -> None:
    _add(document, f"{table.label}. {table.title}", "Caption").paragraph_format.keep_with_next = True
    pieces = [piece for part in table.parts for piece in _across_the_page(part.columns)]
    for place, columns in enumerate(pieces):
        if place:
            _add(document, "", "Table Note")  # or Word joins the two tables
        _grid(document, columns)
    _add(document, " ".join(table.notes), "Table Note")


def _across_the_page(columns: Sequence[Column]) -> list[list[Column]]:
    """A table that is too wide is continued below, under its first column. A CI stays with its estimate."""
    first, *others = columns
    pieces = [[first]]
    for column, following in zip_longest(others, others[1:]):
        together = [column, following] if following and following.header == CI else [column]
        fits = sum(_widths(each)[0] for each in [*pieces[-1], *together]) <= _ACROSS
        if not (fits or column.header == CI or len(pieces[-1]) == 1):
            pieces.append([first])
        pieces[-1].append(column)
    return pieces


def _widths(column: Column) -> tuple[int, int]:
    """The least that it needs, where words may wrap but numbers may not, and what it would like."""
    header, *cells = _texts(column)
    lines = [line for cell in cells for line in cell.split("\n")]
    unbroken = [piece for line in lines for piece in (line.split() if _WORD.search(line) else [line])]
    least = max([_NARROWEST, *map(_length, unbroken), *(1.12 * _length(word) for word in header.split())])
    liked = max([least, *map(_length, lines), *(1.12 * _length(line) for line in header.split("\n"))])
    return int(min(least, _WIDEST / 2) + _PADDING), int(min(liked, _WIDEST) + _PADDING)


def _length(text: str) -> float:
    """Nearly, in Times at a table's size."""
    return _DIGIT * sum(_LETTER_WIDTHS.get(letter, 1.4 if letter.isupper() else 1) for letter in text)


def _shared_out(columns: Sequence[Column]) -> list[Length]:
    """Each column gets its least width, and its share of the rest of the page."""
    least, liked = zip(*map(_widths, columns), strict=True)
    if sum(liked) <= _ACROSS:
        return [Length(int(width * min(_ACROSS / sum(liked), 1.4))) for width in liked]
    share = max(_ACROSS - sum(least), 0) / max(sum(liked) - sum(least), 1)
    return [Length(int(low + share * (high - low))) for low, high in zip(least, liked, strict=True)]


def _grid(document: Document, columns: Sequence[Column]) -> None:
    """A short table stays on one page, and a long one keeps its last rows with its footnote."""
    rows = list(zip(*map(_texts, columns), strict=True))
    grid = document.add_table(1, len(columns))
    grid._tbl.tblStyle_val, grid.autofit = "Journal", False
    header, widths = grid.rows[0], _shared_out(columns)
    for column, shape, cell, width in zip(columns, grid.columns, header.cells, widths, strict=True):
        shape.width = cell.width = width
        cell.paragraphs[0]._p.style = "TableText" if column.text else "TableNumber"
    pattern = header._tr
    pattern.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
    grid._tbl.remove(pattern)
    for place, row in enumerate(rows):
        grid._tbl.append(filled := deepcopy(pattern))
        paragraphs = list(filled.iter(qn("w:p")))
        for paragraph, text in zip(paragraphs, row, strict=True):
            run, (first, *others) = SubElement(paragraph, qn("w:r")), text.split("\n")
            SubElement(run, qn("w:t")).text = first
            for line in others:
                SubElement(run, qn("w:br"))
                SubElement(run, qn("w:t")).text = line
            if len(rows) <= _SHORT_TABLE or not 2 <= place < len(rows) - 2:
                SubElement(paragraph[0], qn("w:keepNext"))
        if not place:
            filled.trPr.append(OxmlElement("w:tblHeader"))


def _texts(column: Column) -> list[str]:
    return list(map(_typeset, column_texts(column)))


def _figure(document: Document, figure: NumberedFigure, png: bytes) -> None:
    holder = document.add_paragraph()
    holder.paragraph_format.keep_with_next, holder.paragraph_format.space_before = True, Pt(18)
    holder.paragraph_format.space_after, holder.paragraph_format.line_spacing = Pt(0), 1
    picture = holder.add_run().add_picture(BytesIO(png))
    picture._inline.docPr.set("descr", printable(figure.title))
    if (excess := picture.height / _TALLEST) > 1:
        picture.width, picture.height = Length(int(picture.width / excess)), _TALLEST
    caption = _add(document, f"{figure.label}. {figure.title}.", "Caption")
    caption.paragraph_format.space_before = Pt(2)
    caption.add_run(printable(" ".join(["", *figure.notes]))).bold = False
