"""The yellow cells at the top of Step 6, and the three criteria for a cutoff that they set."""

from dataclasses import dataclass

from rocfunctions.documents.blocks import Field, Form, ListRule, Rule
from rocfunctions.documents.contents import Cell, Formula
from rocfunctions.documents.styles import GENERAL, PERCENT
from rocfunctions.documents.templates.formulas import (
    POSITIVE,
    STATUS,
    WITH,
    Call,
    WorkingTable,
    formula,
    names,
)
from rocfunctions.documents.templates.primer import example
from rocfunctions.documents.templates.primer.common import CHOSEN, SHARE, MarkerColumn, Primer
from rocfunctions.documents.templates.primer.data_names import FIRST

PREVALENCES = names("prevalence", "second_prevalence")
# A blank is passed on, so that a 95% CI allows for the sample's prevalence being an estimate.
AS_TYPED = names("prevalence_given", "second_prevalence_given")
PRIMERS_MARKER = example.PATIENT.applies
AT_41, AT_10 = "ROUND(prevalence,2)=0.41", "second_prevalence=0.1"


@dataclass(frozen=True)
class CutoffChoice:
    """`key` ends the names of its cells on Step 6."""

    key: str
    target: Formula | None = None

    @property
    def title(self) -> Formula:
        return Formula(f"title_{self.key}")

    def best(self, marker: MarkerColumn) -> Call:
        rule = Formula(f"criterion_{self.key}")
        return formula(
            "CUTOFF_BEST", marker.scores, STATUS, rule, self.target, POSITIVE, marker.direction, AS_TYPED[0]
        )

    def table(self, book: Primer) -> WorkingTable:
        return book.workings.table(f"best_{self.key}", "A chosen cutoff", self.best(CHOSEN), 1, CHOSEN.failed)


CRITERIA = (
    CutoffChoice("sensitive", Formula("sensitivity_wanted")),
    CutoffChoice("optimal"),
    CutoffChoice("specific", Formula("specificity_wanted")),
)


def settings(book: Primer) -> Form:
    _work_out(book)

    def row(label: str, value: Cell, name: str, rule: Rule, hint: Cell) -> list[Field | Cell]:
        format = PERCENT if rule == SHARE else GENERAL
        return [label, Field(value, format, name=name, rule=rule, span=3), Field(hint, look="hint", span=13)]

    blank = Formula(
        '"Blank means the sample\'s, "&FIXED(100*sample_prevalence,1)&"%, which is of no use in a '
        'case–control study"',
        '""',
    )
    second = "Another setting, such as primary care"
    targets = "The nearest cutoff, as in the primer, may just miss the target"
    middle = "The highest kappa, Youden index or efficiency, or the point closest to the top left corner"
    criteria = ListRule(("kappa", "Youden", "closest", "efficiency"))
    return Form(
        [
            book.choose(CHOSEN, "Marker", FIRST.number, (3, 13)),
            row("Prevalence", book.filling.prevalence, "typed_prevalence", SHARE, blank),
            row("A second prevalence", 0.1, "typed_second_prevalence", SHARE, second),
            row("Sensitivity wanted", 0.9, "sensitivity_wanted", SHARE, "For screening"),
            row("Specificity wanted", 0.9, "specificity_wanted", SHARE, "For confirming"),
            row("Meet those targets", "nearest", "target_rule", ListRule(("nearest", "at least")), targets),
            row("The middle criterion", "kappa", "middle_rule", criteria, middle),
        ]
    )


def _work_out(book: Primer) -> None:
    value = book.workings.value
    rows = book.of_marker(CHOSEN, book.summary)
    value("sample_prevalence", "The sample's prevalence", f"{rows.get(WITH)}/{rows.get('Rows used')}")
    for name, given in zip(PREVALENCES, AS_TYPED, strict=True):
        value(given.text, "A prevalence as typed", f'IF(typed_{name}="","",typed_{name})')
        value(name.text, "A prevalence in use", f'IF(typed_{name}="",sample_prevalence,typed_{name})')
    near = 'IF(target_rule="at least","{}","{}")'
    for criterion, measure in zip(CRITERIA[::2], ("sensitivity", "specificity"), strict=True):
        value(f"criterion_{criterion.key}", "A criterion", f'{near.format("", "near ")}&"{measure}"')
        title = f'{near.format("At least ", "Near ")}&ROUND(100*{criterion.target},1)&"% {measure}"'
        book.workings.text(criterion.title.text, "Its title", title)
    value("criterion_optimal", "The middle criterion", 'IF(middle_rule="","kappa",middle_rule)')
    title = 'IF(middle_rule="closest","Closest to the corner","Highest "&criterion_optimal)'
    value("title_optimal", "Its title", title)
