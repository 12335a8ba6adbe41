"""A chart's own copy of its points, which is all that a preview or a phone may read."""

import re
from collections.abc import Sequence
from io import BytesIO
from xml.sax.saxutils import escape

from openpyxl.utils import column_index_from_string
from python_calamine import CalamineWorkbook

from rocfunctions.documents.contents import printable
from rocfunctions.files import unzipped, zipped

CHART_DATA = "Chart data"

# A reference to a column of the chart data, with its cache if it has one.
_REFERENCE = re.compile(
    r"<(num|str)Ref>(<f>[^<]*!\$([A-Z]+)\$(\d+)(?::\$[A-Z]+\$(\d+))?</f>).*?</\1Ref>", re.DOTALL
)

Columns = Sequence[Sequence[object]]  # of the chart data, from the sheet's first row


def with_cached_points(calculated: bytes) -> bytes:
    """A workbook from `render`, since calculated, with the points that formulas give saved in its charts."""
    workbook = CalamineWorkbook.from_filelike(BytesIO(calculated))
    if CHART_DATA not in workbook.sheet_names:
        return calculated
    rows = workbook.get_sheet_by_name(CHART_DATA, load_merged_cells=False).to_python(skip_empty_area=False)
    columns = list(zip(*rows, strict=True))
    return zipped({name: cached_part(name, part, columns) for name, part in unzipped(calculated).items()})


def cached_part(name: str, part: bytes, columns: Columns) -> bytes:
    """A part of the file, with its points if it is a chart. openpyxl would take far longer over them."""
    if not name.startswith("xl/charts/"):
        return part
    return _REFERENCE.sub(lambda match: _cached(match, columns), part.decode()).encode()


def _cached(reference: re.Match[str], columns: Columns) -> str:
    kind, formula, letters, first, last = reference.groups()
    top, bottom = int(first), int(last or first)
    points = []
    for at, cell in enumerate(columns[column_index_from_string(letters) - 1][top - 1 : bottom]):
        if isinstance(cell, int | float):
            points.append(f'<pt idx="{at}"><v>{cell:.15g}</v></pt>')
        elif isinstance(cell, str) and kind == "str":
            points.append(f'<pt idx="{at}"><v>{escape(printable(cell))}</v></pt>')
    cache = f'<{kind}Cache><ptCount val="{bottom - top + 1}"/>{"".join(points)}</{kind}Cache>'
    return f"<{kind}Ref>{formula}{cache}</{kind}Ref>"
