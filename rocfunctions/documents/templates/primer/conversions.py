"""Other published figures, converted to an AUC."""

from collections.abc import Sequence

from rocfunctions.documents.blocks import Block, Heading, Input, Note, NumberRule, ResultLine, Sheet
from rocfunctions.documents.contents import Formula
from rocfunctions.documents.styles import COUNT, PERCENT, THREE_DECIMALS, TWO_DECIMALS
from rocfunctions.documents.templates.formulas import formula, result
from rocfunctions.documents.templates.primer.common import (
    AUC,
    CORRELATION,
    PEOPLE,
    SHARE,
    STANDS_ALONE,
    Primer,
    read_out,
    typed_call,
    values_of,
    while_holds,
)

SD = NumberRule("Type a standard deviation, 0 or more.", 0)

FROM_R = [
    Input("Point-biserial r", 0.45, TWO_DECIMALS, name="point_biserial", rule=CORRELATION),
    Input(
        "Share with the condition", 0.5, PERCENT, name="base_rate", rule=SHARE, hint="50% if it is not known"
    ),
]
FROM_MEANS = [
    Input("Mean with the condition", 20.26, name="mean_with"),
    Input("Its SD", 10.38, name="sd_with", rule=SD),
    Input("Mean without the condition", 12.08, name="mean_without"),
    Input("Its SD", 7.97, name="sd_without", rule=SD),
]
FROM_ACCURACY = [
    Input("Sensitivity", 0.568, PERCENT, name="typed_sensitivity", rule=SHARE),
    Input("Specificity", 0.77, PERCENT, name="typed_specificity", rule=SHARE),
]
FOR_AN_SE = [
    Input("AUC", 0.735, THREE_DECIMALS, name="published_auc", rule=AUC),
    Input("People with the condition", 241, COUNT, name="published_with", rule=PEOPLE),
    Input("People without it", 348, COUNT, name="published_without", rule=PEOPLE),
]


def sheet(book: Primer) -> Sheet:
    printed = while_holds("AND(point_biserial=0.45,base_rate=0.5)", "Primer: 0.762, and d = 1.01")
    error = typed_call("AUC_SE", FOR_AN_SE)
    blocks = [
        Note(
            f"{STANDS_ALONE} It assumes bell-shaped scores that are higher with the condition. An AUC "
            "below 0.5 means that lower scores suggest the condition."
        ),
        *_conversion(book, "From a correlation", "AUC_FROM_R", FROM_R, printed),
        *_conversion(book, "From Cohen's d", "AUC_FROM_D", [Input("Cohen's d", 0.91, name="cohens_d")]),
        *_conversion(book, "From means and SDs", "AUC_FROM_MEANS", FROM_MEANS),
        *_conversion(
            book, "From one cutoff's sensitivity and specificity", "AUC_FROM_ACCURACY", FROM_ACCURACY
        ),
        Heading("A standard error for a published AUC"),
        book.example_warning(**values_of(FOR_AN_SE)),
        *FOR_AN_SE,
        ResultLine("Standard error", result(error), THREE_DECIMALS, name="published_se", hint="For Step 5B"),
        *read_out(error, "published_se"),
    ]
    return Sheet("Conversions", "From other published figures to an AUC", blocks, (30, 12, 50))


def _conversion(
    book: Primer, heading: str, function: str, inputs: Sequence[Input], printed: Formula | None = None
) -> list[Block]:
    converted, name = typed_call(function, inputs), function.lower().replace("auc", "implied")
    lines = [ResultLine("AUC", result(converted), THREE_DECIMALS, name=name, hint=printed)]
    if function != "AUC_FROM_D":
        lines.append(ResultLine("As Cohen's d", result(formula("D_FROM_AUC", Formula(name))), TWO_DECIMALS))
    warning = book.example_warning(**values_of([line for line in inputs if not line.hint]))
    return [Heading(heading), warning, *inputs, *lines, *read_out(converted, name)]
