"""The logistic regression of the primer's Appendix A: do further markers add to the first?"""

from rocfunctions.documents.blocks import (
    Block,
    Caution,
    Column,
    Heading,
    Input,
    Note,
    NumberRule,
    ResultLine,
    Sheet,
    TableBlock,
)
from rocfunctions.documents.contents import LOWER, UPPER, Cell, Formula, quiet
from rocfunctions.documents.styles import COUNT, P_VALUE, THREE_DECIMALS, TWO_DECIMALS
from rocfunctions.documents.templates.formulas import (
    POSITIVE,
    STATUS,
    cautions,
    example_row,
    formula,
    result,
    sentence,
    source_note,
)
from rocfunctions.documents.templates.primer.common import (
    ALL_MARKERS,
    DATA_NOTICE,
    MAX_MARKERS,
    Primer,
    while_holds,
)

TERMS, ROOM = 12, 50  # the terms that are shown besides the intercept, and the rows that are calculated
CHI_SQUARE = "Likelihood-ratio chi-square"
FIT = formula("LOGISTIC_FIT", ALL_MARKERS, STATUS, POSITIVE, Formula("base_markers"))
BASE = NumberRule(f"Type a whole number from 0 to {MAX_MARKERS - 1}.", 0, MAX_MARKERS - 1, whole=True)
UNABLE = 'measure_problem<>""'


def sheet(book: Primer) -> Sheet:
    book.workings.value("base_markers", "Markers in the base model", "IF(marker_count=1,0,N(typed_base))")
    table = book.workings.table("coefficients", "Logistic regression", FIT, ROOM, UNABLE)
    # The rows of the terms come first, so the others are counted from the table's end.
    end = book.workings.value(
        "last_model_row", "The model's last row", f"IF({table.length}>{ROOM},NA(),{table.length})"
    )

    def from_end(label: str) -> str:
        return f"{end}-{table.example_length - example_row(FIT.function, label)}"

    def of_model(label: str) -> Formula:
        return result(table.at(from_end(label), "Estimate"), UNABLE)

    terms = book.workings.value("term_count", "Its terms", f"IFERROR({from_end(CHI_SQUARE)}-2,{ROOM})")

    def column(header: str) -> list[Cell]:
        cells = enumerate(table.column(header)[: TERMS + 1], 1)
        return [quiet(f'IF({terms}<{term},"",{cell})', "") for term, cell in cells]

    hint = "Counted from the left. With 0, or with only one marker, the base model has no marker."
    blocks: list[Block] = [
        DATA_NOTICE,
        Note(
            "The model takes all the markers of the Data sheet, on the rows that have every one. To test "
            "age, sex as 1/0, or a product of two columns, as the primer does, paste it there as a further "
            "marker."
        ),
        Input("Markers in the base model", 1, name="typed_base", rule=BASE, hint=hint),
        Heading("Do the later markers add anything?"),
        ResultLine(CHI_SQUARE, of_model(CHI_SQUARE), TWO_DECIMALS, name="added_chi_square"),
        ResultLine("df", of_model("df")),
        ResultLine("p", of_model("p"), P_VALUE, name="added_p"),
        ResultLine("Rows used", of_model("Rows used"), COUNT),
        Note(
            "In a very small sample, p comes from a parametric bootstrap and not from the chi-square table."
        ),
        sentence(FIT, UNABLE, lines=3),
        Caution(Formula("measure_problem"), lines=1),
        cautions(FIT, "NOT(ISNUMBER(added_p))", lines=3),
        Heading("The model"),
        source_note(
            FIT,
            "An odds ratio is for one more unit of its marker, with the other markers held constant. "
            "LOGISTIC_SCORE gives each person's probability, and LOGISTIC_VALIDATE the AUC to expect in new "
            "patients.",
        ),
        Caution(while_holds(f"{terms}>{TERMS + 1}", f"Only the first {TERMS} terms are shown."), lines=1),
        TableBlock(
            [
                Column("Term", column("Measure"), text=True),
                Column("Coefficient", column("Estimate"), THREE_DECIMALS),
                Column("SE", column("SE"), THREE_DECIMALS),
                Column("p", column("p"), P_VALUE),
                Column("Odds ratio", column("Odds ratio"), THREE_DECIMALS),
                Column(LOWER, column("Odds ratio lower"), THREE_DECIMALS),
                Column(UPPER, column("Odds ratio upper"), THREE_DECIMALS),
            ]
        ),
    ]
    title = "Do further markers add to the first? (Appendix A)"
    return Sheet("Logistic", title, blocks, (28, 11, *[10.6] * 5), one_page=True)
