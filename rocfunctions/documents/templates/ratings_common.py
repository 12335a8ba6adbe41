"""What the two rating workbooks share: a sheet of pasted rows, and the cells that say how to read them."""

from collections.abc import Sequence

from numpy import s_
from openpyxl.utils import get_column_letter

from rocfunctions.documents.blocks import ANY_TEXT, Block, Input, PasteArea, Sheet
from rocfunctions.documents.contents import LOWER, UPPER, Cell, Formula
from rocfunctions.documents.sections.messages import Messages
from rocfunctions.documents.templates.formulas import POSITIVE, Workings
from rocfunctions.documents.templates.notices import ADD_IN_CHECK
from rocfunctions.documents.templates.reading import DIRECTIONS, HEIGHTS, check_labels, define_columns

SE_AND_CI = {"SE": "SE", "Lower": LOWER, "Upper": UPPER}  # our tables' columns, and what a sheet calls them
DIRECTION = Formula("direction")

_CASES_LABEL = "Label of the cases"
_INDENT = 2  # the labels and the yellow cells stand to the left of the rows
_PRINTED_ROWS = 40


def rows_sheet(
    workings: Workings,
    name: str,
    title: str,
    above: Sequence[Block],
    columns: Sequence[str],
    rows: Sequence[Sequence[Cell]],
) -> Sheet:
    """A sheet to paste rows on. Each of `columns` becomes a name.

    The ranges start in the sheet's first row, so that a row's number in a message is its number on the sheet.
    The blocks `above` must therefore keep their values in the first two columns.
    """

    def cells(first: int, last: int, height: int) -> str:
        left, right = (get_column_letter(_INDENT + 1 + place) for place in (first, last))
        return f"{name}!${left}$1:${right}${height}"

    last = len(columns) - 1
    sizes = {name: [cells(at, at, height) for height in HEIGHTS] for at, name in enumerate(columns)}
    define_columns(workings, sizes)
    workings.define("all_rows", cells(0, last, HEIGHTS[-1]))
    workings.value("has_rows", "There is more than a header", f"filled_cells>{len(columns)}")
    top = f'SUMPRODUCT(MATCH(1,1*({cells(last, last, HEIGHTS[0])}<>""),0))'
    workings.value("header_row", "The first row that is filled", top)
    workings.define("headers", "INDEX(all_rows,header_row,0)")
    label = 'IF(ISLOGICAL(positive_label),1*positive_label,positive_label)&""'
    workings.value(POSITIVE.text, "The label of the cases", label)
    pasted = PasteArea(rows, {"first_row": s_[:1, : len(columns)]}, _INDENT)
    widths = (25, 12, *[55 / len(columns)] * len(columns))
    return Sheet(name, title, [ADD_IN_CHECK, *above, pasted], widths, printed_rows=_PRINTED_ROWS)


def label_problem(workings: Workings, sheet: str, place: int) -> Messages:
    """For the column `status`, which stands at `place` among the pasted ones, counted from 1."""
    return check_labels(workings, "status", f"INDEX(headers,{place})", _CASES_LABEL, sheet)


def reading_inputs(direction: str = "higher") -> list[Block]:
    return [
        Input(_CASES_LABEL, None, name="positive_label", rule=ANY_TEXT),
        Input("Direction of the ratings", direction, name=DIRECTION.text, rule=DIRECTIONS),
    ]


READING_HELP = (
    "The status says who has the condition. Leave the label of the cases blank for 1/0 or yes/no. The "
    "direction is “higher” if higher ratings suggest the condition."
)


def read_as(roles: Sequence[str]) -> Formula:
    """Which header stands over each column, so that columns in the wrong order are seen."""
    parts = (f'"{role} is “"&INDEX(headers,{place})' for place, role in enumerate(roles, 1))
    return Formula('"Columns: "&' + '&"”, "&'.join(parts) + '&"”."', '""')
