"""The sheets that a workbook for xlwings Lite begins with, and the starter workbook."""

from collections.abc import Sequence

from numpy import s_

from rocfunctions.documents.blocks import (
    ANY_NUMBER,
    WHOLE_NUMBER,
    Block,
    Column,
    Field,
    Form,
    Heading,
    Note,
    ResultLine,
    Row,
    Sentence,
    Sheet,
    TableBlock,
    Text,
    Tones,
)
from rocfunctions.documents.contents import Formula, literal
from rocfunctions.documents.styles import PERCENT, THREE_DECIMALS, TWO_DECIMALS
from rocfunctions.documents.templates import selftest
from rocfunctions.documents.templates.formulas import result
from rocfunctions.documents.templates.reading import sample_rows
from rocfunctions.functions.registry.examples import CT_RATINGS

_TITLE = "ROC functions for Excel on a Mac and the web"
_WIDTHS = (40, *[11] * 7)
_NOT_CHECKED_YET = "This Excel has not been checked yet. Follow the steps below."
_NOT_RUNNING = "xlwings Lite is not running, so the results will not update. Follow the steps below."
_STEPS = (
    "1. Click Enable Editing if Excel offers it.\n"
    "2. On the Home tab, click xlwings Lite. If it is not there, click Add-ins, search for xlwings Lite and "
    "add it. It is free, and needs Excel 2021 or later.\n"
    "3. Trust this workbook when xlwings Lite asks, and wait while it loads. This needs the internet, but "
    "the calculations run on your own computer.\n"
    "4. If the message at the top has not turned green, click its cell, press F2 and then press Enter."
)
_LIMITS = (
    "This workbook is experimental: its makers have not been able to try it in Excel. The functions are "
    "stored in it, so they do not work in your other workbooks. Excel passes a date to them as an ordinary "
    "number, so check that no score has been turned into a date. Select only the rows that you need, because "
    "a whole column such as A:A gives #CALC! on the web."
)
_SAMPLE_COLUMNS = ("any_mood", "internalizing_raw", "affective_raw")
_MAIN_FORMULAS = (
    ("AUC of the Internalizing score", "ROC_AUC(internalizing_raw, any_mood)", THREE_DECIMALS),
    ("DeLong's z for the two scores", "DELONG_Z(internalizing_raw, affective_raw, any_mood)", TWO_DECIMALS),
    ("Binormal AUC of the ratings below", 'ROC_GET(BINORMAL_FIT(normal, abnormal), "Az")', THREE_DECIMALS),
    ("Likelihood ratio of a positive result", "DLR(0.9, 0.8)", TWO_DECIMALS),
    ("Probability after that result, from 10%", "POSTERIOR(0.1, DLR(0.9, 0.8))", PERCENT),
)


def front(check: str, passed: str, top: Sequence[Block] = (), rest: Sequence[Block] = ()) -> list[Sheet]:
    """The first sheet, with the verdict of the function `check`, and the hidden sheet that calls it."""
    tones: Tones = {
        f"host_verdict={literal(passed)}": "good",
        f"host_verdict={literal(_NOT_CHECKED_YET)}": "caution",
        "TRUE": "bad",
    }
    answer = f"IFERROR({check}(empty_and_zero,empty_and_zero),{literal(_NOT_RUNNING)})"
    verdict = Formula(f"IF(NOW()=0,{literal(_NOT_CHECKED_YET)},{answer})")
    tested: list[list[Field | str]] = [["An empty cell", Field(None)], ["A zero", Field(0.0)]]
    cells = Form([*tested, ["Verdict", Field(verdict, name="host_check")]], {"empty_and_zero": s_[:2, 1:2]})
    start = [
        Sentence(Formula("host_check"), name="host_verdict", tones=tones),
        *top,
        Heading("To begin"),
        Text(_STEPS),
        Note(_LIMITS),
        *rest,
    ]
    warning = Note("The ROC functions work only while these cells stay as they are.")
    return [
        Sheet("xlwings Lite", _TITLE, start, _WIDTHS),
        Sheet("Host check", "Host check", [warning, cells], (40, 90), hidden=True),
    ]


def build(check: str, passed: str) -> bytes:
    """The starter: the five main formulas on sample data, then the self-test of every function."""

    def start(verdict: Block, marks: Block) -> list[Sheet]:
        functions = Sheet("Functions", "Every function, with its self-test", [marks], (27, 17, 24, 66))
        return [*front(check, passed, [verdict], _main_formulas()), _sample_sheet(), functions]

    return selftest.build(start)


def _main_formulas() -> list[Block]:
    (normal,), (abnormal,) = CT_RATINGS
    return [
        Heading("The five main formulas"),
        *(ResultLine(label, result(text), digits, hint=f"={text}") for label, text, digits in _MAIN_FORMULAS),
        Note(
            "The names in these formulas stand for the columns of the Sample data sheet and for the two rows "
            "below. To analyse your own data, paste them into a new sheet of this workbook and select their "
            "cells instead, as in =ROC_AUC(A2:A200, B2:B200). The Functions sheet lists every function."
        ),
        Heading("Ratings of 109 CT images, from 1 to 5 (Hanley and McNeil, 1982)"),
        Row("Normal patients with each rating", normal, name="normal", rule=WHOLE_NUMBER),
        Row("Abnormal patients with each rating", abnormal, name="abnormal", rule=WHOLE_NUMBER),
    ]


def _sample_sheet() -> Sheet:
    header, *rows = sample_rows("primer_synthetic.csv")
    columns = [
        Column(name, [float(row[header.index(name)]) for row in rows], name=name, rule=ANY_NUMBER)
        for name in _SAMPLE_COLUMNS
    ]
    note = Note(f"{len(rows)} synthetic patients. any_mood is 1 for a mood disorder and 0 for none.")
    return Sheet("Sample data", "Sample data", [note, TableBlock(columns, long=True)], (24, 24, 24))
