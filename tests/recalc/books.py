"""Small workbooks for the tests."""

import io
import re
import zipfile

from openpyxl import Workbook
from openpyxl.worksheet.formula import ArrayFormula

from rocfunctions.functions import CellError
from rocfunctions.recalc import calculate
from rocfunctions.recalc.built_ins import FORMS
from rocfunctions.recalc.syntax import SYNONYMS

_NAMES = {*FORMS, *SYNONYMS, "SUMIF", "AVERAGEIF"} - {"ANCHORARRAY", "SINGLE"}  # as Excel saves # and @
BUILT_INS = sorted(name for name in _NAMES if name[0].isalpha())

SCORES = [9, 7, 8, 4, 6, 1, 5, 2, 6.5, 7]
STATUS = [1, 1, 1, 1, 1, 0, 0, 0, 0, 0]


def pairs_in_order(scores=SCORES, status=STATUS):
    """The AUC by brute force."""
    ill = [score for score, has in zip(scores, status, strict=True) if has]
    well = [score for score, has in zip(scores, status, strict=True) if not has]
    return sum((a > b) + (a == b) / 2 for a in ill for b in well) / (len(ill) * len(well))


AUC = pairs_in_order()


def study(**cells):
    """Scores in Data!A2:A11 and the status in B2:B11, under headings, with some more cells."""
    workbook = Workbook()
    sheet = workbook.active
    sheet.title = "Data"
    for row in [("Score", "Status"), *zip(SCORES, STATUS, strict=True)]:
        sheet.append(row)
    for address, value in cells.items():
        if "_" in address:  # D1_D3 is the array formula in D1:D3
            sheet[address.partition("_")[0]] = ArrayFormula(address.replace("_", ":"), value)
        else:
            sheet[address] = value
    return workbook


def saved(workbook):
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()


def calculated(**cells):
    return calculate(saved(study(**cells)))


def parts(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(named_parts):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in named_parts.items():
            archive.writestr(name, content)
    return output.getvalue()


def edited(content, old, new, part="xl/worksheets/sheet1.xml"):
    files = parts(content)
    assert old.encode() in files[part]
    return zipped(files | {part: files[part].replace(old.encode(), new.encode())})


def with_stale_values(content):
    files = parts(content)
    return zipped({name: re.sub(rb"<v></v>|<v ?/>", b"<v>42</v>", xml) for name, xml in files.items()})


def without_values(content):
    saved_value = re.compile(rb"(</f>|<f [^>]*/>)<v(?: [^>]*)?>[^<]*</v>")
    return zipped({name: saved_value.sub(rb"\1", xml) for name, xml in parts(content).items()})


def as_excel_saves(workbook):
    """With 42 as each formula's value, and no mark that the values are stale."""
    workbook.calculation.fullCalcOnLoad = False
    return with_stale_values(saved(workbook))


def plain(value):
    """Errors as their codes."""
    if isinstance(value, list):
        return list(map(plain, value))
    return str(value) if isinstance(value, CellError) else value
