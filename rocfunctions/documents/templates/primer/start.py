"""The first sheet: what each of the others answers, the primer's eight steps, and the add-in's check."""

from rocfunctions.documents.blocks import (
    Block,
    Caution,
    Column,
    Definition,
    Heading,
    Input,
    Note,
    Sheet,
    StatusLine,
    TableBlock,
    Text,
)
from rocfunctions.documents.contents import Formula, Link, literal
from rocfunctions.documents.templates.notices import NO_ADD_IN, NOT_WORKING
from rocfunctions.documents.templates.primer.common import DATA_NOTICE, Primer

QUESTIONS = {
    "Data": "Paste your own status column and up to six markers. The steps follow them.",
    "Step 4": "How well does each marker tell people with the condition from those without?",
    "Step 5A": "Is one marker better than another, in the same people?",
    "Step 5B": "Does an AUC differ from one in another sample? Do several studies agree?",
    "Conversions": "What AUC does a published r, d, pair of means, or sensitivity and specificity imply?",
    "Step 6": "Where should the cutoff be? What is the likelihood ratio (DLR) of each band of scores?",
    "Step 6 cutoffs": "How does every possible cutoff perform?",
    "Step 6 SPSS": "The same, from the coordinates of a curve that SPSS has printed.",
    "Step 7": "What is this patient's probability, from a score or a published DLR? What should I do next?",
    "Step 7 cutoffs": "What does a positive or a negative result mean, in numbers of people?",
    "Logistic": "Do further markers add anything to the first?",
    "Planning": "How many people does my study need?",
    "Glossary": "What do the terms mean? What does a 2 × 2 table of counts give?",
}
STEPS = {  # in a study, and with a patient
    "1. The condition": (
        "Say what counts as having it, and by which reference standard.",
        "Say which decision the result should help with.",
    ),
    "2. The marker": (
        "Pick the index tests that earlier, well-designed studies favour.",
        "Look for studies whose estimates are unbiased and carry over.",
    ),
    "3. The sample": (
        "Recruit people like those who will be tested, and diagnose them blind to the marker.",
        "Check the study's design, and that its people resemble your patient.",
    ),
    "4. Validity": (
        "Go beyond t and d to the ROC curve, the AUC and the DLRs.",
        "Weigh the effect's size; convert a published d or r to an AUC.",
    ),
    "5. Comparison": (
        "Test the AUC against other markers, and against other samples.",
        "Choose the test that best suits this patient.",
    ),
    "6. Cutoffs": (
        "Choose them for the setting, the purpose, and the costs of errors.",
        "Agree the thresholds for waiting and for treating.",
    ),
    "7. Application": (
        "Give the level, PPV and NPV at likely prevalences, also in numbers of people.",
        "Update the probability with the DLR, try other priors, and discuss what comes next.",
    ),
    "8. Ease of use": (
        "Report by STARD, with the DLRs, a nomogram, and each group's mean, SD and n.",
        "Keep local prevalences, DLRs and a nomogram at hand.",
    ),
}
NOT_CHECKED = "Not checked yet: type any number in the yellow cell."
ADVICE = (
    "Install rocfunctions, close this program, and open this file again. "
    "“rocfunctions doctor” finds what is wrong and says how to correct it. Where no add-in can run, "
    "paste your data, save, and run “rocfunctions recalc primer.xlsx -o results.xlsx”."
)
NOT_CONVENTIONAL = (
    "Your report has the conventional confidence intervals. This workbook has the default ones (logit for "
    "an AUC, Wilson's for a proportion), so they differ a little. Wald's for each AUC are at the foot of "
    "Step 4."
)
OF_THE_EXAMPLE = (
    "The primer's own patient data are not here. The example is synthetic, fitted to its printed figures, "
    "which stand beside ours in grey. It describes no real person, and must not guide anyone's care."
)


def sheet(book: Primer) -> Sheet:
    links = [Link(name, name) for name in QUESTIONS]
    study, patient = zip(*STEPS.values(), strict=True)
    blocks: list[Block] = [
        Text(
            "From a column of test scores to one patient's probability, by the steps of Youngstrom (2014), "
            "“A primer on receiver operating characteristic analysis and diagnostic efficiency statistics "
            "for pediatric psychology”. Type only in the yellow cells. Blue boxes state a result in words, "
            "and orange ones are cautions. You can use the formula of any result in your own workbooks."
        ),
        DATA_NOTICE,
        *([Caution(NOT_CONVENTIONAL)] if book.filling.conventional else []),
        *_check(),
        TableBlock(
            [Column("Sheet", links, text=True), Column("Question", [*QUESTIONS.values()], text=True, span=4)]
        ),
        Heading("The eight steps (Table I)"),
        TableBlock(
            [
                Column("Step", [*STEPS], text=True),
                Column("In a study", study, text=True, span=2),
                Column(None, []),
                Column("With a patient", patient, text=True),
            ]
        ),
        Heading("If you get no results"),
        Text(ADVICE),
    ]
    if book.filling.is_example:
        blocks += [Note(OF_THE_EXAMPLE)]
    return Sheet("Start", "ROC analysis, step by step", blocks, (19.5, 8, 28, 1.5, 35), one_page=True)


def _check() -> list[Block]:
    """A fault shows by itself. Success could be a saved value, so it is tied to a number just typed."""
    working = '"If you have just typed "&check_number&", the add-in is working. If not, type another number."'
    return [
        Input("Is the add-in working?", None, name="check_number"),
        Definition("no_fault", Formula(f"IF(ISNUMBER(check_number),{working},{literal(NOT_CHECKED)})")),
        StatusLine(
            Formula(f"IF({NO_ADD_IN},{literal(NOT_WORKING)},no_fault)"),
            name="add_in",
            tones={"add_in<>no_fault": "bad", "ISNUMBER(check_number)": "good", "TRUE": "marked"},
        ),
    ]
