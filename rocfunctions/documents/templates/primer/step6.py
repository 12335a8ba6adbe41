"""Step 6: the chosen cutoffs of the primer's Table V, and charts of every cutoff."""

from collections.abc import Sequence

from rocfunctions.documents.blocks import Beside, Block, Caution, Field, Form, Heading, Note, Sentence, Sheet
from rocfunctions.documents.charts import PENS, Axis, Chart, Series
from rocfunctions.documents.contents import NO_POINT, Cell, Formula, literal, quiet
from rocfunctions.documents.sections.diagrams import rate_axis
from rocfunctions.documents.styles import COUNT, THREE_DECIMALS
from rocfunctions.documents.templates.formulas import (
    POSITIVE,
    STATUS,
    Call,
    WorkingTable,
    cautions,
    formula,
    names,
    result,
    sentence,
    source_note,
)
from rocfunctions.documents.templates.primer import bands, every_cutoff
from rocfunctions.documents.templates.primer.common import (
    CHOSEN,
    DATA_NOTICE,
    Primer,
    advice_on,
    at_prevalence,
)
from rocfunctions.documents.templates.primer.criteria import (
    AS_TYPED,
    AT_10,
    AT_41,
    CRITERIA,
    PREVALENCES,
    PRIMERS_MARKER,
    settings,
)

KEYS = [*(criterion.key for criterion in CRITERIA), "own"]
COUNTS = {"TP": "True positives", "FP": "False positives", "FN": "False negatives", "TN": "True negatives"}
MEASURES: Sequence[tuple[str, Formula | None]] = [
    *((measure, None) for measure in ("Sensitivity", "Specificity", "DLR+", "DLR−", "Youden")),
    *((measure, PREVALENCES[0]) for measure in ("Kappa", "Level", "PPV", "NPV")),
    *((measure, PREVALENCES[1]) for measure in ("PPV", "NPV")),
]
DRAWN = every_cutoff.LISTED // 2  # cutoffs in a chart
NO_OWN = "To see a cutoff of your own here, type it under “Your own cutoff and bands”."

TABLE_V = {  # a cutoff, and its MEASURES at 41% and 10%
    "sensitive": (8, 0.896, 0.362, 1.405, 0.287, None, 0.229, 0.744, 0.493, 0.834, 0.135, 0.969),
    "optimal": (18, 0.568, 0.770, 2.473, 0.560, None, 0.344, 0.368, 0.631, 0.720, 0.216, 0.941),
    "specific": (24, 0.336, 0.905, 3.544, 0.733, None, 0.253, 0.194, 0.711, 0.663, 0.283, 0.925),
}


def sheet(book: Primer) -> Sheet:
    misprint = "The primer's kappa of 0.253 at 24 is probably a misprint: the rest of its row gives 0.263."
    blocks = [
        DATA_NOTICE,
        settings(book),
        Heading("The cutoffs, at two prevalences (Table V)"),
        _table_v(book),
        source_note(
            CRITERIA[1].best(CHOSEN),
            "ACCURACY_2X2 gives the 95% confidence intervals (CIs), by the methods in the Glossary. "
            "They treat each cutoff as if it had been set in advance.",
        ),
        Note(book.printed(misprint, f"AND({PRIMERS_MARKER},cutoff_specific=24,{AT_41})"), lines=1),
        advice_on(CHOSEN),
        *_in_words(book),
        *_charts(book),
        *bands.multilevel(book),
    ]
    widths = (20, *[8.2, 6.8, 6.8, 7.2] * 4)
    return Sheet("Step 6", "Step 6. Where should the cutoff be?", blocks, widths, landscape=True)


def _at_own_cutoff(book: Primer) -> WorkingTable:
    cutoff = Formula("cutoff_own")
    made = formula("ACCURACY_AT", CHOSEN.scores, STATUS, cutoff, POSITIVE, CHOSEN.direction, AS_TYPED[0])
    return book.workings.table("accuracy_at_own", "Your own cutoff", made, unless='cutoff_own=""')


def _table_v(book: Primer) -> Form:
    labels: list[Field | Cell] = [
        Field(None, look="text header"),
        Field("Measure", look="text header"),
        quiet(f'"Cutoff (this or "&IF({CHOSEN.direction}="lower","less)","more)")', "Cutoff"),
        *(
            at_prevalence(f"{measure} at", prevalence, measure) if prevalence else measure
            for measure, prevalence in MEASURES
        ),
        *COUNTS.values(),
    ]
    groups = []
    for criterion in CRITERIA:
        cutoff, *counts = (result(criterion.table(book).at(2, part)) for part in ("Cut", *COUNTS))
        groups.append(_columns(book, criterion.key, criterion.title, cutoff, counts))
    counts = [result(_at_own_cutoff(book).get(count), 'cutoff_own=""') for count in COUNTS]
    groups.append(_columns(book, "own", "Your own, typed below", bands.OWN_CUTOFF, counts))
    return Form(
        [[label, *(field for group in groups for field in group[row])] for row, label in enumerate(labels)]
    )


def _columns(
    book: Primer, key: str, title: Cell, cutoff: Formula, counts: Sequence[Formula]
) -> list[list[Field]]:
    """One cutoff's four cells in each row: the estimate, its CI, and the primer's figure."""
    primers_cutoff, *primers = TABLE_V.get(key, [None] * (1 + len(MEASURES)))
    same = f"{PRIMERS_MARKER},cutoff_{key}={primers_cutoff}"
    conditions = {None: same, PREVALENCES[0]: f"{same},{AT_41}", PREVALENCES[1]: f"{same},{AT_10}"}
    unused, empty = f'cutoff_{key}=""' if key == "own" else None, Field(None)
    cells = names(*(f"{count.lower()}_{key}" for count in COUNTS))
    tables = {}
    for place, (prevalence, given) in enumerate(zip(PREVALENCES, AS_TYPED, strict=True), 1):
        made, called = formula("ACCURACY_2X2", *cells, given), f"accuracy_{key}_{place}"
        tables[prevalence] = book.workings.table(called, "A cutoff's accuracy", made, unless=unused)

    def printed(figure: Cell, prevalence: Formula | None = None) -> Cell:
        return book.printed(figure, f"AND({conditions[prevalence]})")

    headers = ("Estimate", 1), ("95% CI", 2), (printed(primers_cutoff and "Primer"), 1)
    chosen = Field(cutoff, name=f"cutoff_{key}", look="result")
    rows = [
        [Field(title, look="header", span=4)],
        [Field(header, look="header", span=span) for header, span in headers],
        [chosen, empty, empty, Field(printed(primers_cutoff), look="aside")],
    ]
    for (measure, at), figure in zip(MEASURES, primers, strict=True):
        table = tables[at or PREVALENCES[0]]
        name = f"{measure.lower()}_{key}" if measure in ("Sensitivity", "Specificity") else None
        estimate = Field(result(table.get(measure), unused), THREE_DECIMALS, name=name, look="result")
        ends = (Field(result(table.get(measure, end), unused), THREE_DECIMALS) for end in ("Lower", "Upper"))
        rows.append([estimate, *ends, Field(printed(figure, at), THREE_DECIMALS, look="aside")])
    for count, cell in zip(counts, cells, strict=True):
        rows.append([Field(count, COUNT, name=cell.text), empty, empty, empty])
    return rows


def _in_words(book: Primer) -> list[Block]:
    advised = f'IF({CHOSEN.failed},TRUE,INDEX(marker_advice,{CHOSEN.number})<>"")'
    book.workings.value("is_advised", "The marker has a caution, which each cutoff's would repeat", advised)

    def own_cautions(call: Call, key: str) -> Caution:
        return cautions(call, f"OR(is_advised,COUNT(cutoff_{key})=0)")

    blocks: list[Block] = [Heading("The cutoffs in words")]
    for criterion in CRITERIA:
        best = criterion.best(CHOSEN)
        blocks += [sentence(best, CHOSEN.failed, lines=1), own_cautions(best, criterion.key)]
    own = _at_own_cutoff(book).call
    read = result(own.through("ROC_SENTENCE"), CHOSEN.failed)
    return [
        *blocks,
        Sentence(Formula(f'IF(cutoff_own="",{literal(NO_OWN)},{read})'), lines=3),
        own_cautions(own, "own"),
        Note(
            "A cutoff that is chosen from these data will perform a little worse in new patients. "
            "CUTOFF_VALIDATE estimates by how much."
        ),
    ]


def _charts(book: Primer) -> list[Block]:
    table = every_cutoff.table(book)
    step = book.workings.value(
        "cutoff_step", "Rows for each point drawn", f"IF(COUNT(listed_cutoffs)>{DRAWN},2,1)"
    )

    def drawn(column: str) -> list[Formula]:
        return [Formula(str(table.at(f"2+{point}*{step}", column)), NO_POINT) for point in range(DRAWN)]

    measures = zip(("Sensitivity", "Specificity", "Kappa", "Youden"), PENS, strict=False)
    cutoffs = [quiet(cutoff, "") for cutoff in drawn("Cut")]
    lines = [Series(measure, cutoffs, drawn(measure), pen) for measure, pen in measures]
    by_cutoff = Chart(
        "Accuracy at each cutoff", Axis("Cutoff"), rate_axis(""), lines, width=13.5, height=10.5
    )
    reliable = [
        Formula(f'IF({margin}&""="yes",{quality},NA())', NO_POINT)
        for margin, quality in zip(drawn("Margins of 10"), drawn("k(1,0)"), strict=True)
    ]
    points = [Series("", drawn("k(0,0)"), reliable)]
    pens = PENS[2].dots("square"), PENS[1].dots("circle"), PENS[3].dots("triangle")
    for criterion, pen in zip(CRITERIA, pens, strict=True):
        x, y = (criterion.table(book).points(kappa) for kappa in ("k(0,0)", "k(1,0)"))
        points.append(Series(criterion.title, x, y, pen))
    axes = rate_axis("Quality of specificity, k(0,0)"), rate_axis("Quality of sensitivity, k(1,0)")
    return [
        Heading("Every cutoff at a glance"),
        Beside([by_cutoff], [Chart("Quality ROC", *axes, points, width=10.7, height=10.5)], 9),
        Note(
            "The quality ROC rescales sensitivity and specificity so that 0 is chance and 1 is perfect "
            "(Kraemer 1992). The line joins the cutoffs that have at least 10 people in each row and "
            "column of their 2 × 2 table. At a higher point a negative result is more informative, and "
            "further to the right a positive one is. The marks are the three cutoffs above. Values below 0 "
            "are not drawn."
        ),
    ]
