"""Kraemer's calibrations of the coordinates that SPSS prints."""

from numpy import s_

from rocfunctions.documents.blocks import (
    Beside,
    Block,
    Column,
    Input,
    Note,
    PasteArea,
    Sentence,
    Sheet,
    TableBlock,
)
from rocfunctions.documents.contents import Cell
from rocfunctions.documents.sections.messages import first_problem
from rocfunctions.documents.styles import PERCENT, THREE_DECIMALS
from rocfunctions.documents.templates.formulas import NOT_ANSWERING, example_header, formula, names, result
from rocfunctions.documents.templates.primer.common import SHARE, Primer
from rocfunctions.documents.templates.primer.every_cutoff import CALIBRATIONS, PRINTED_ROWS

COORDINATES = 300
CALIBRATED = formula(
    "CUTOFF_CALIBRATE", *names("spss_sensitivities", "spss_specificities", "spss_prevalence")
)
RANGES = {
    "spss_paste": s_[:, :3],
    "spss_beyond": s_[COORDINATES + 1 :, :3],
    "spss_sensitivities": s_[1 : COORDINATES + 1, 1:2],
    "spss_false_alarms": s_[1 : COORDINATES + 1, 2:3],
    "next_sensitivities": s_[2 : COORDINATES + 2, 1:2],
    "next_false_alarms": s_[2 : COORDINATES + 2, 2:3],
}


def sheet(book: Primer) -> Sheet:
    _check_the_paste(book)
    header = example_header(CALIBRATED.function)
    size = COORDINATES + 1, len(header)
    book.workings.array("spss_table", "SPSS's coordinates", CALIBRATED, size, 'spss_problem<>""', "spss_rows")

    def column(title: str, cells: str, name: str | None) -> Column:
        """The sheet opens empty, so it has no saved values that an array would lose."""
        return Column(title, [result(cells, instead="")] * COORDINATES, THREE_DECIMALS, name=name, array=True)

    columns = [column("Specificity", 'IF(spss_false_alarms="","",1-spss_false_alarms)', "spss_specificities")]
    for measure in CALIBRATIONS:
        cells = f'IF(spss_problem="",INDEX(spss_rows,0,{header.index(measure) + 1}),"")'
        columns.append(column(measure, cells, "spss_kappas" if measure == "Kappa" else None))
    in_words = result(
        f'IF(spss_problem="",{CALIBRATED.through("ROC_SENTENCE")},spss_problem)', instead=NOT_ANSWERING
    )
    empty_rows: list[list[Cell]] = [[None] * 3] * COORDINATES
    best = "AND(ISNUMBER([@spss_kappas]),[@spss_kappas]=MAX(spss_kappas))"
    blocks: list[Block] = [
        Note(
            "Paste the three columns of SPSS's “Coordinates of the Curve” for one marker under the yellow "
            "headers. SPSS puts its cutoffs halfway between observed scores: its 17.5 is our 18. The table "
            f"is ={CALIBRATED}, and the row with the highest kappa is blue."
        ),
        Input("Prevalence", None, PERCENT, name="spss_prevalence", rule=SHARE, hint="Kappa depends on it"),
        Sentence(in_words),
        Beside(
            [PasteArea([["Cutoff", "Sensitivity", "1 − Specificity"], *empty_rows], RANGES)],
            [TableBlock(columns, tones={best: "marked"}, long=True)],
            3,
        ),
    ]
    widths = (12, 12, 15, 11, 8, 10, *[8] * 8)
    title = "Step 6. From SPSS's coordinates"
    return Sheet("Step 6 SPSS", title, blocks, widths, landscape=True, printed_rows=PRINTED_ROWS)


def _check_the_paste(book: Primer) -> None:
    """What is wrong with coordinates that could otherwise pass for a curve."""
    both = "ISNUMBER(spss_sensitivities)*ISNUMBER(next_sensitivities)"
    rise, fall = (f"(next_sensitivities{sign}spss_sensitivities)" for sign in "><")
    opposed = f"{rise}*(next_false_alarms<spss_false_alarms)+{fall}*(next_false_alarms>spss_false_alarms)"
    rates = "spss_sensitivities,spss_false_alarms"
    problems: dict[str, Cell] = {
        f"COUNTA({rates})=0": "Paste one marker's coordinates, and type the prevalence.",
        "COUNTA(spss_beyond)>0": f"This takes at most {COORDINATES} rows. For more, use the Data sheet.",
        f"COUNTA({rates})>COUNT({rates})": "Paste the numbers alone, without SPSS's headers.",
        f"SUMPRODUCT({both}*{rise})*SUMPRODUCT({both}*{fall})>0": (
            "The sensitivities go both up and down: paste one marker at a time."
        ),
        f"SUMPRODUCT({both}*({opposed}))>0": "The third column must be 1 − specificity.",
        'spss_prevalence=""': "Type the prevalence.",
    }
    book.workings.add(*first_problem("spss_problem", "What is wrong with SPSS's coordinates", problems))
