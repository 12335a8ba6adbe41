"""The primer's Figure 5: what each term means, worked out on a 2 × 2 table that the user can change."""

from dataclasses import replace

from rocfunctions.documents.blocks import (
    WHOLE_NUMBER,
    Block,
    Column,
    Field,
    Form,
    Heading,
    Note,
    Sheet,
    TableBlock,
)
from rocfunctions.documents.contents import LOWER, UPPER
from rocfunctions.documents.styles import COUNT, PERCENT, THREE_DECIMALS
from rocfunctions.documents.templates.formulas import WITH, WITHOUT, WorkingTable, formula, names, result
from rocfunctions.documents.templates.primer.common import STANDS_ALONE, Primer, read_out

EXAMPLE = {"true_positives": 137, "false_positives": 80, "false_negatives": 104, "true_negatives": 268}
MEASURES = {
    "Sensitivity": "Of people with the condition, the share who test positive. TP / (TP + FN)",
    "Specificity": "Of people without it, the share who test negative. TN / (TN + FP)",
    "False-alarm rate": "Of people without it, the share who test positive. 1 − specificity",
    "DLR+": "What a positive result multiplies the odds by. Sensitivity / (1 − specificity)",
    "DLR−": "What a negative result multiplies the odds by. (1 − sensitivity) / specificity",
    "Odds ratio": "The odds after a positive result, over those after a negative. DLR+ / DLR−",
    "Youden": "Youden's index, sensitivity + specificity − 1, for which 0 is chance and 1 is perfect",
    "Prevalence": "The base rate: the share of everyone who has the condition. (TP + FN) / everyone",
    "Level": "The share of everyone who tests positive.* (TP + FP) / everyone",
    "Efficiency": "The share of all results that are right.* (TP + TN) / everyone",
    "PPV": "Positive predictive value: the share of positive results that are right.* TP / (TP + FP)",
    "NPV": "Negative predictive value: the share of negative results that are right.* TN / (TN + FN)",
    "Kappa": "Efficiency, rescaled so that 0 is what chance would give and 1 is perfect*",
}
TERMS = {
    "Status": "Whether a person truly has the condition, judged without knowing the marker.",
    "Cases, controls": "The people with the condition, and those without it.",
    "Marker": "The test being judged, also called the index test or the predictor.",
    "Cutoff": "The score from which a result counts as positive. The cutoff itself is positive.",
    "ROC curve": "Sensitivity against 1 − specificity, as the cutoff moves through every score.",
    "AUC": (
        "The area under the ROC curve: the chance that a person with the condition has a more suggestive "
        "score than one without. 0.5 is chance and 1 is perfect."
    ),
    "DLR": "Diagnostic likelihood ratio: how many times more common a result is in cases than in controls.",
    "SnNOut": "On a very Sensitive test, a Negative result tends to rule the condition Out.",
    "SpPIn": "On a very Specific test, a Positive result tends to rule the condition In.",
    "k(1,0), k(0,0)": "Kraemer's quality of sensitivity and of specificity: 0 is chance and 1 is perfect.",
    "Prior, posterior": "The probability of the condition before, and after, the test result is known.",
    "Thresholds": "Below the first probability you wait, above the second you treat, and between you test.",
    "95% CI": "The confidence interval: the range of true values that are compatible with the data.",
    "Methods for the CIs": (
        "Wilson's for a proportion, Koopman's for a DLR, Cornfield's for the odds ratio, Newcombe's for "
        "Youden's index, and Wald's for kappa. At a typed prevalence, the CI of a predictive value follows "
        "from that of its DLR."
    ),
}


def sheet(book: Primer) -> Sheet:
    made = formula("ACCURACY_2X2", *names(*EXAMPLE))
    table = book.workings.table("accuracy_typed", "The glossary's counts", made)
    estimates = (
        Column(header, [result(table.get(measure, column)) for measure in MEASURES], THREE_DECIMALS)
        for header, column in (("Value", "Estimate"), (LOWER, "Lower"), (UPPER, "Upper"))
    )
    meanings = Column("Meaning", [*MEASURES.values()], text=True, span=4)
    blocks: list[Block] = [
        Heading("The 2 × 2 table (Figure 5)"),
        Note(f"{STANDS_ALONE} Its results come from ={made}."),
        book.example_warning(**EXAMPLE),
        _grid(table),
        *read_out(made, "grid_sensitivity", lines=3),
        TableBlock([Column("Measure", [*MEASURES], text=True), *estimates, Column(None, []), meanings]),
        Note("* Changes with the prevalence, so it does not carry over to another setting."),
        Heading("Other terms"),
        TableBlock(
            [Column("Term", [*TERMS], text=True), Column("Meaning", [*TERMS.values()], text=True, span=8)]
        ),
    ]
    return Sheet("Glossary", "Glossary", blocks, (18, 14, 14, 14, 2, 16, 14, 14, 30), landscape=True)


def _grid(table: WorkingTable) -> Form:
    """Each cell of the figure is a caption over a number."""

    def row(side: str | None, *cells: Field) -> list[Field]:
        placed = (replace(cell, span=span) for cell, span in zip(cells, (2, 3, 2), strict=False))
        return [Field(side, look="label" if side is None else "text header"), *placed]

    def captions(*texts: str) -> list[Field]:
        return [Field(text, look="aside") for text in texts]

    def count(name: str) -> Field:
        return Field(EXAMPLE[name], COUNT, name=name, rule=WHOLE_NUMBER)

    def rate(measure: str) -> Field:
        return Field(result(table.get(measure)), PERCENT, name=f"grid_{measure.lower()}", look="result")

    positive = captions("True positives, TP", "False positives, FP (type I error)", "PPV*")
    negative = captions("False negatives, FN (type II error)", "True negatives, TN", "NPV*")
    return Form(
        [
            row("", Field(WITH, look="header"), Field(WITHOUT, look="header")),
            row("Test positive", *positive),
            row("", count("true_positives"), count("false_positives"), rate("PPV")),
            row("Test negative", *negative),
            row("", count("false_negatives"), count("true_negatives"), rate("NPV")),
            row(None, *captions("Sensitivity", "Specificity", "Efficiency*")),
            row(None, rate("Sensitivity"), rate("Specificity"), rate("Efficiency")),
        ]
    )
