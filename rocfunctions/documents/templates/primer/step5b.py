"""Step 5B: AUCs from separate samples, two at a time or many."""

from dataclasses import replace
from functools import partial

from rocfunctions.documents.blocks import (
    ANY_TEXT,
    Block,
    Caution,
    Column,
    Field,
    Form,
    Heading,
    Input,
    Note,
    ResultLine,
    Sheet,
    TableBlock,
    header_row,
)
from rocfunctions.documents.contents import LOWER, UPPER, Cell, literal
from rocfunctions.documents.styles import P_VALUE, SMALL_P, THREE_DECIMALS, TWO_DECIMALS, WHOLE_PERCENT
from rocfunctions.documents.templates.formulas import formula, names, padded, result, source_note
from rocfunctions.documents.templates.primer.common import (
    AUC,
    STANDARD_ERROR,
    STANDS_ALONE,
    Primer,
    read_out,
    typed_call,
    values_of,
    while_holds,
)

STUDIES = 20
FERDINAND, PRIMER = "Ferdinand (2008), Affective Problems", "The primer, Affective Problems"
EXAMPLE_STUDIES = (0.83, 0.03), (0.638, 0.023)  # each one's AUC and standard error
IN_THE_LIST = "These results include the example's studies, not only your own: type over them below."
TYPED = [
    Input("AUC in sample A", 0.83, THREE_DECIMALS, name="sample_auc_a", rule=AUC, hint=FERDINAND),
    Input("Its standard error", 0.03, THREE_DECIMALS, name="sample_se_a", rule=STANDARD_ERROR),
    Input("AUC in sample B", 0.638, THREE_DECIMALS, name="sample_auc_b", rule=AUC, hint=PRIMER),
    Input("Its standard error", 0.023, THREE_DECIMALS, name="sample_se_b", rule=STANDARD_ERROR),
]


def sheet(book: Primer) -> Sheet:
    note = Note(
        f"{STANDS_ALONE} Step 4 has the AUCs and standard errors of your own markers, and Conversions "
        "derives them from other published figures."
    )
    title = "Step 5B. Do AUCs from separate samples differ?"
    return Sheet("Step 5B", title, [note, *_two_samples(book), *_several(book)], (36, *[14] * 4))


def _two_samples(book: Primer) -> list[Block]:
    test, example = typed_call("HANLEY_TEST", TYPED), values_of(TYPED)
    unchanged = ",".join(f"{name}={literal(value)}" for name, value in example.items())
    book.workings.value("primers_four", "Step 5B holds the primer's four numbers", f"AND({unchanged})")
    printed = partial(while_holds, "primers_four")
    z, p = result(formula("HANLEY_Z", *test.arguments)), result(test.get("p"))
    no_check = "The primer's z = 1.00 against the CBCL manual cannot be checked: it does not print the SE."
    return [
        Heading("Two samples (Hanley and McNeil)"),
        book.example_warning(**example),
        *(replace(line, hint=line.hint and printed(line.hint)) for line in TYPED),
        ResultLine(
            "z", z, TWO_DECIMALS, name="separate_z", hint=printed("Primer: 5.05, from unrounded inputs")
        ),
        ResultLine("p, two-sided", p, SMALL_P, hint=printed("Primer: below 0.00005")),
        *read_out(test, "separate_z", lines=3),
        Note(printed(no_check), lines=2),
    ]


def _several(book: Primer) -> list[Block]:
    made = formula("AUC_POOL", *names("study_aucs", "study_ses"))
    pooled = book.workings.table("pooled", "The pooled AUC", made)

    def estimate(model: str) -> list[Field | Cell]:
        cells = (pooled.get(f"{model} area", column) for column in ("Estimate", "Lower", "Upper"))
        return [f"{model} AUC", *(Field(result(cell), THREE_DECIMALS) for cell in cells)]

    left_over = "+".join(f"SUMPRODUCT((study_aucs={auc})*(study_ses={se}))" for auc, se in EXAMPLE_STUDIES)
    studies = padded([FERDINAND, PRIMER], STUDIES)
    aucs, errors = zip(*padded(EXAMPLE_STUDIES, STUDIES, (None, None)), strict=True)
    lacking = 'SUMPRODUCT(--((study_aucs="")<>(study_ses="")))>0'
    return [
        Heading("Several samples: do they agree?"),
        Caution(while_holds(f"{left_over}>0", IN_THE_LIST), lines=1),
        Form(
            [
                header_row(None, "Estimate", LOWER, UPPER),
                estimate("Fixed-effect"),
                estimate("Random-effects"),
                ["Cochran's Q", Field(result(pooled.get("Cochran's Q")), TWO_DECIMALS, name="cochrans_q")],
                ["p", Field(result(pooled.get("p")), P_VALUE)],
                ["I², the variation beyond chance", Field(result(pooled.get("I²")), WHOLE_PERCENT)],
            ]
        ),
        *read_out(made, "cochrans_q", lines=4),
        Caution(
            while_holds(lacking, "A study that lacks its AUC or its standard error is left out."), lines=1
        ),
        source_note(
            made,
            "They pool the logits of the AUCs, by DerSimonian and Laird's method with Hartung and Knapp's "
            "interval. If studies differ, prefer the one with the best design and patients most like yours.",
        ),
        TableBlock(
            [
                Column(f"Study (up to {STUDIES})", studies, rule=ANY_TEXT, text=True),
                Column("AUC", aucs, THREE_DECIMALS, name="study_aucs", rule=AUC),
                Column("SE", errors, THREE_DECIMALS, name="study_ses", rule=STANDARD_ERROR),
            ]
        ),
    ]
