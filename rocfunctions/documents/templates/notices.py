"""What the templates say of the add-in and of pasted data, in the same words."""

from rocfunctions.documents.blocks import Note, StatusLine
from rocfunctions.documents.contents import Formula, literal
from rocfunctions.documents.sections.messages import Messages
from rocfunctions.documents.templates.formulas import Workings

# A condition for a StatusLine: it calls a function with no input to wait for. A range that ends in INDEX
# keeps Excel calculating it on opening after Excel has saved the file, and is not volatile in Calc.
NO_ADD_IN = "ISERROR(POSTERIOR(0.5,ROWS(Workings!$A$1:INDEX(Workings!$A$1:$A$2,1))))"
NOT_WORKING = "The ROC functions are not working here, so new data will give no results."
STOPPED = 'problem<>""'

# The first two blocks of a sheet, under its title.
ADD_IN_CHECK = StatusLine(
    Formula(f'IF({NO_ADD_IN},{literal(NOT_WORKING)},"")'), tones={'$A$2<>""': "caution"}
)
NOTICE = Note(Formula("notice"), lines=2, tones={STOPPED: "caution"})


def define_notice(workings: Workings, otherwise: str) -> None:
    """NOTICE shows the workbook's `problem`, or `otherwise` which data are in use."""
    workings.value("notice", "The line at the top of a sheet", f"IF({STOPPED},problem,{otherwise})")


def how_to_paste(data: str, header: str, columns: str) -> str:
    """Its last sentence is left for the caller to end."""
    return (
        f"To use your own {data}, click the yellow header {header}, press Ctrl+Shift+End, then Delete. Paste "
        f"{columns} columns there as values, with their headers"
    )


def error_value(cells: str, sheet: str) -> Messages:
    text = f"A cell on the {sheet} sheet holds an error value. Correct it or clear it."
    return {f"ISERROR(SUM({cells}))": text}


def example_left(has_others: str, sheet: str) -> Messages:
    """The workbook counts the rows of the example as `example_rows`."""
    text = f"No results: rows of the example are still on the {sheet} sheet, among yours. Delete them."
    return {f"AND(example_rows>0,{has_others})": text}
