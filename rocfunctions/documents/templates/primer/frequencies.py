"""Step 7 at one cutoff: SnNOut and SpPIn, and the natural frequencies of Figure 3."""

from rocfunctions.documents.blocks import (
    Beside,
    Block,
    Column,
    Field,
    Form,
    Heading,
    Input,
    ListRule,
    Note,
    ResultLine,
    Sheet,
    TableBlock,
    header_row,
)
from rocfunctions.documents.contents import Cell, Formula
from rocfunctions.documents.sections.patient import WIDTHS
from rocfunctions.documents.styles import COUNT, GENERAL, PERCENT, RATIO, RISK
from rocfunctions.documents.templates.formulas import WITH, WITHOUT, formula, names, result, sentence
from rocfunctions.documents.templates.primer.common import DATA_NOTICE, PEOPLE, Primer, at_prevalence
from rocfunctions.documents.templates.primer.criteria import CRITERIA, PREVALENCES
from rocfunctions.documents.templates.primer.step6 import KEYS


def sheet(book: Primer) -> Sheet:
    blocks = [DATA_NOTICE, *_rules_of_thumb(), *_natural_frequencies(book)]
    title = "Step 7. What does a positive or a negative result mean?"
    return Sheet("Step 7 cutoffs", title, blocks, (*WIDTHS, *[12] * 5), landscape=True, one_page=True)


def _rules_of_thumb() -> list[Block]:
    def row(label: str, key: str, sign: str) -> list[Field | Cell]:
        rates, ratio = names(f"sensitivity_{key}", f"specificity_{key}"), f"thumb_ratio_{key}"
        return [
            label,
            Field(Formula(f"cutoff_{key}")),
            *(Field(rate, PERCENT) for rate in rates),
            Field(result(formula("DLR", *rates, sign)), RATIO, name=ratio, span=2),
            Field(result(f"IF({ratio}>0,POSTERIOR(prior_used,1*{ratio}),NA())"), RISK, look="result", span=2),
        ]

    wide = [Field(header, look="header", span=2) for header in ("DLR", "Probability after the test")]
    return [
        Heading("Two rules of thumb: SnNOut and SpPIn"),
        Form(
            [
                [*header_row("At Step 6's cutoffs", "Cutoff", "Sensitivity", "Specificity"), *wide],
                row("SnNOut: a negative result", "sensitive", "-"),
                row("SpPIn: a positive result", "specific", "+"),
            ]
        ),
        Note(
            "A Negative result on a Sensitive test tends to rule the condition Out, and a Positive result on "
            "a Specific test tends to rule it In. The probabilities show how far that holds, starting from "
            "the probability before the test on Step 7. A diagnostic likelihood ratio (DLR) of 0 or ∞ gives "
            "no probability, because it only means that one group had no such result."
        ),
    ]


def _natural_frequencies(book: Primer) -> list[Block]:
    titles: list[Cell] = [*(criterion.title for criterion in CRITERIA), "Your own"]
    book.workings.add(TableBlock([Column("Step 6's cutoffs", titles, name="cutoff_titles", text=True)]))
    place = 'IF(frequency_choice="",2,MATCH(frequency_choice,cutoff_titles,0))'
    hint = Formula('IF(frequency_choice="","Blank means: "&title_optimal,"")')

    def chosen(label: str, format: str) -> ResultLine:
        choices = ",".join(f"{label.lower()}_{key}" for key in KEYS)
        return ResultLine(
            label, result(f"CHOOSE({place},{choices})"), format, name=f"frequency_{label.lower()}"
        )

    sides: list[list[Block]] = []
    rates = names("frequency_sensitivity", "frequency_specificity")
    results = "Test positive", "Test negative", "Everyone"
    for span, prevalence in enumerate(PREVALENCES, 1):
        made = formula("NATURAL_FREQUENCIES", *rates, prevalence, Formula("people"))
        table = book.workings.table(f"frequencies_{span}", "Natural frequencies", made)
        title = at_prevalence("At a prevalence of", prevalence, "Result")
        counts = (
            Column(header, [result(table.labelled(row, header)) for row in results], COUNT)
            for header in (WITH, WITHOUT, "Total")
        )
        in_words = sentence(made, "NOT(ISNUMBER(frequency_sensitivity))", lines=4)
        sides.append([TableBlock([Column(title, results, text=True, span=span), *counts]), in_words])
    cutoffs = ListRule("cutoff_titles")
    return [
        Heading("Natural frequencies: the same test in numbers of people (Figure 3)"),
        Input("Which of Step 6's cutoffs", None, name="frequency_choice", rule=cutoffs, span=2, hint=hint),
        Input("People", 1000, COUNT, name="people", rule=PEOPLE, hint="Blank means 1,000"),
        chosen("Cutoff", GENERAL),
        chosen("Sensitivity", PERCENT),
        chosen("Specificity", PERCENT),
        Beside(sides[0], sides[1], 4, gutter=1),
    ]
