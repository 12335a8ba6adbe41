"""Step 7: from one patient's score to a probability and the next action, on one printed page."""

from rocfunctions.documents.blocks import (
    ANY_TEXT,
    Block,
    Field,
    Form,
    Heading,
    ListRule,
    Note,
    Sheet,
    header_row,
)
from rocfunctions.documents.contents import quiet
from rocfunctions.documents.sections.patient import (
    PUBLISHED_RATIO,
    THIN_BAND,
    UNPROVEN,
    WIDTHS,
    Bayes,
    bounded,
    patient,
    patient_workings,
)
from rocfunctions.documents.styles import PERCENT, RATIO, RISK
from rocfunctions.documents.templates.formulas import NOT_ANSWERING, result
from rocfunctions.documents.templates.primer import example
from rocfunctions.documents.templates.primer.bands import MISFIT
from rocfunctions.documents.templates.primer.common import CHOSEN, DATA_NOTICE, SHARE, Primer
from rocfunctions.wording.cautions import SMALL_GROUP

FURTHER_TESTS = 4
BAYES = Bayes(
    posterior=lambda ratio: f"POSTERIOR(prior_used,{ratio})",
    action=lambda probability: f"NEXT_ACTION({probability},wait_test,test_treat)",
    failure=NOT_ANSWERING,
)


def sheet(book: Primer) -> Sheet:
    blocks = [DATA_NOTICE, *_patient(book), *_further_tests()]
    title = "Step 7. What does this patient's result mean?"
    return Sheet("Step 7", title, blocks, (*WIDTHS, *[12.4] * 5), landscape=True, one_page=True)


def _patient(book: Primer) -> list[Block]:
    value = book.workings.value
    passed = "SUMPRODUCT(ISNUMBER(band_opens)*(band_opens{}score_used))"
    reached = f'IF({CHOSEN.direction}="lower",{passed.format(">=")},{passed.format("<=")})'
    value("band_row", "The row of the score's band", f"1+{reached}")
    value("lowest_score", "The lowest score in the rows used", "MIN(listed_cutoffs)")
    value("highest_score", "The highest score", "MAX(listed_cutoffs)")
    no_marker = {
        CHOSEN.unused: "Choose a marker on Step 6, or type a published DLR.",
        CHOSEN.failed: "This marker has no result: see the Data sheet, or type a published DLR.",
        "COUNT(band_shares)=0": "The bands have no result: see Step 6.",
        "bands_misfit": MISFIT,
    }
    in_band = "INDEX(band_with,band_row)+INDEX(band_without,band_row)"
    doubts = {
        f"INDEX(marker_lower_limits,{CHOSEN.number})<=0.5": UNPROVEN,
        f"{in_band}<{SMALL_GROUP}": THIN_BAND,
    }
    book.workings.add(
        *patient_workings(no_marker, doubts, example.PATIENT if book.filling.is_example else None)
    )
    marker = Field(quiet(f'{CHOSEN.name}&", using "&band_kind'), look="label", span=3)
    girl = "The primer's girl scores 27. Table V: a DLR of 2.31 takes 41% to 61.5%, and 10% to 20.4%."
    return [
        *patient(marker, BAYES, book.filling.prevalence),
        Note(book.printed(girl, "AND(primers_bands,score_used=27)"), lines=1),
    ]


def _further_tests() -> list[Block]:
    wide = ("Result", 2), ("DLR used", 1), (bounded("Probability"), 2), ("Next action", 1)
    rows = [header_row("Test", "Its DLR", "Or sensitivity", "Specificity")]
    rows[0] += (Field(header, look="header", span=span) for header, span in wide)
    before = "posterior_probability"
    for test in range(1, FURTHER_TESTS + 1):
        typed, sensitivity, specificity, outcome, ratio, probability = (
            f"test_{test}_{part}"
            for part in ("dlr", "sensitivity", "specificity", "result", "ratio", "probability")
        )
        unused = f"COUNTA({typed},{sensitivity},{specificity},{outcome})=0"
        sign = f'IF({outcome}="positive","+",IF({outcome}="negative","-",NA()))'
        used = f'IF({typed}="",DLR({sensitivity},{specificity},{sign}),{typed})'
        after = result(f"POSTERIOR({before},{ratio})", f'{ratio}=""')
        action = f'IF(AND(can_advise,bound=""),{BAYES.action(probability)},NA())'
        rows.append(
            [
                Field(None, rule=ANY_TEXT),
                Field(None, name=typed, rule=PUBLISHED_RATIO),
                Field(None, PERCENT, name=sensitivity, rule=SHARE),
                Field(None, PERCENT, name=specificity, rule=SHARE),
                Field(None, name=outcome, rule=ListRule(("positive", "negative")), span=2),
                Field(result(used, unused), RATIO, name=ratio),
                Field(after, RISK, name=probability, look="result", span=2),
                Field(result(action, f'{ratio}=""'), name=f"test_{test}_action", look="result"),
            ]
        )
        before = probability
    return [
        Heading("Further tests, in sequence"),
        Form(rows),
        Note(
            "Fill the rows from the top: each starts from the probability above it. This is valid only for "
            "tests that are independent, both in cases and in controls. Two scales of one questionnaire are "
            "not, so using both would count the same evidence twice."
        ),
    ]
