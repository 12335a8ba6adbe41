"""How many people a study needs."""

from rocfunctions.documents.blocks import Block, Heading, Input, Note, NumberRule, ResultLine, Sheet
from rocfunctions.documents.styles import COUNT, PERCENT, THREE_DECIMALS, WHOLE_PERCENT
from rocfunctions.documents.templates.formulas import WITH, WITHOUT, result
from rocfunctions.documents.templates.primer.common import (
    AUC,
    SHARE,
    STANDS_ALONE,
    Primer,
    read_out,
    typed_call,
    values_of,
)

RATIO = NumberRule("Type a number above 0, such as 1.", 1e-6, 1e6)
POWER = NumberRule("Type a percentage from 50% to below 100%, such as 80%.", 0.5, 1 - 1e-9)

FOR_AN_AUC = [
    Input("AUC that you expect", 0.75, THREE_DECIMALS, name="planned_auc", rule=AUC),
    Input(
        "AUC to beat", 0.5, THREE_DECIMALS, name="null_auc", rule=AUC, hint="Blank means 0.5, which is chance"
    ),
    Input(
        "Controls for each case",
        1,
        name="planned_ratio",
        rule=RATIO,
        hint="Blank means 1; it is 9 at a prevalence of 10%",
    ),
    Input("Power", 0.8, WHOLE_PERCENT, name="planned_power", rule=POWER, hint="Blank means 80%"),
    Input(
        "Significance level",
        0.05,
        PERCENT,
        name="planned_alpha",
        rule=SHARE,
        hint="Two-sided; blank means 5%",
    ),
]
FOR_ACCURACY = [
    Input("Sensitivity that you expect", 0.9, PERCENT, name="planned_sensitivity", rule=SHARE),
    Input("Specificity that you expect", 0.8, PERCENT, name="planned_specificity", rule=SHARE),
    Input("Prevalence among those recruited", 0.2, PERCENT, name="planned_prevalence", rule=SHARE),
    Input(
        "Precision",
        0.05,
        PERCENT,
        name="half_width",
        rule=SHARE,
        hint="How far the 95% CI may reach either side",
    ),
]


def sheet(book: Primer) -> Sheet:
    totals = "Total for sensitivity", "Total for specificity"
    blocks = [
        Note(f"{STANDS_ALONE} Recruit more than it says, to allow for missing results."),
        Heading("To show that a marker discriminates (Obuchowski)"),
        book.example_warning(**values_of(FOR_AN_AUC[:1])),
        *_size("AUC_SAMPLE_SIZE", FOR_AN_AUC, (WITH, WITHOUT), "people_for_auc"),
        Heading("To estimate sensitivity and specificity (Buderer)"),
        book.example_warning(**values_of(FOR_ACCURACY[:3])),
        *_size("ACCURACY_SAMPLE_SIZE", FOR_ACCURACY, totals, "people_for_accuracy"),
    ]
    return Sheet("Planning", "How many people does my study need?", blocks, (34, 12, 46), one_page=True)


def _size(function: str, inputs: list[Input], parts: tuple[str, str], total: str) -> list[Block]:
    size = typed_call(function, inputs)
    return [
        *inputs,
        *(ResultLine(row, result(size.get(row)), COUNT) for row in parts),
        ResultLine("Total", result(size.get("Total")), COUNT, name=total),
        *read_out(size, total, lines=3),
    ]
