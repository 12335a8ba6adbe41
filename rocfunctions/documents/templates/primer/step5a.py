"""Step 5A: two markers in the same people, by Hanley and McNeil's test, DeLong's and the bootstrap."""

from dataclasses import replace
from functools import partial
from math import comb

from rocfunctions.documents.blocks import (
    Beside,
    Block,
    Caution,
    Column,
    Field,
    Form,
    Heading,
    Note,
    Sentence,
    Sheet,
    TableBlock,
    header_row,
)
from rocfunctions.documents.charts import NO_PEN, PENS, Series
from rocfunctions.documents.contents import LOWER, UPPER, Cell, Formula, literal
from rocfunctions.documents.sections.diagrams import roc_chart
from rocfunctions.documents.styles import COUNT, P_VALUE, SMALL_P, THREE_DECIMALS, TWO_DECIMALS
from rocfunctions.documents.templates.formulas import (
    NOT_ANSWERING,
    POSITIVE,
    STATUS,
    WorkingTable,
    example_row,
    formula,
    names,
    result,
    sentence,
    source_note,
)
from rocfunctions.documents.templates.primer.common import (
    ALL_MARKERS,
    AUC,
    CORRELATION,
    DATA_NOTICE,
    MAX_MARKERS,
    STANDARD_ERROR,
    MarkerColumn,
    Primer,
    advice_on,
)
from rocfunctions.documents.templates.primer.data_names import FIRST
from rocfunctions.documents.templates.primer.step4 import correlation_table, curve, pair_row
from rocfunctions.wording.aucs import holm_note

A, B = MarkerColumn("_a"), MarkerColumn("_b")
PAIR = A.scores, B.scores, STATUS, POSITIVE, Formula("directions_a_b")
DELONG, BOOTSTRAP = formula("DELONG_TEST", *PAIR), formula("BOOTSTRAP_TEST", *PAIR)
DIFFERENCE = "Difference a − b, Wald limits"  # which always agree with z and p
PRIMERS_PAIR = f"AND(as_printed,{A.number}=1,{B.number}=2)"
MOST_RESAMPLED = 5_000  # rows; more would hold up every edit of the data
SIX_NUMBERS = {  # name: label, the primer's number, rule
    "auc_a": ("AUC of A", 0.735, AUC),
    "se_a": ("Its standard error", 0.021, STANDARD_ERROR),
    "auc_b": ("AUC of B", 0.720, AUC),
    "se_b": ("Its standard error", 0.021, STANDARD_ERROR),
    "correlation_without": ("Their correlation in controls", 0.937, CORRELATION),
    "correlation_with": ("Their correlation in cases", 0.952, CORRELATION),
}


def sheet(book: Primer) -> Sheet:
    choices = [
        book.choose(A, "Marker A", FIRST.number, (2, 4)),
        book.choose(B, "Marker B", "second_marker", (2, 4)),
    ]
    book.workings.value("directions_a_b", "The directions of A and B", f'{A.direction}&","&{B.direction}')
    book.workings.value("no_pair", "One of them has no result", f"OR({A.failed},{B.failed})")
    delong = book.workings.table("delong", "DeLong's test", DELONG, unless="no_pair")
    sides = zip(_delong(book, delong), _hanley(book, delong), strict=True)
    tests = [Beside([left], [right], 4, gutter=1) for left, right in sides]
    blocks = [DATA_NOTICE, Form(choices), *tests, advice_on(A, B), *_figure(book), *_all_pairs(book)]
    title = "Step 5A. Is one marker better, in the same people?"
    return Sheet("Step 5A", title, blocks, (26, 12, 12, 12, 2, *[12] * 6), landscape=True)


def _hanley(book: Primer, delong: WorkingTable) -> list[Block]:
    """The primer's numbers stand in no yellow cell, where they would outlast the example's data."""

    def row(label: str, ours: Field, typed: Field, primers: Cell) -> list[Field | Cell]:
        printed = Field(book.printed(primers, PRIMERS_PAIR), ours.format, look="aside")
        return [Field(label, look="label", span=3), ours, typed, printed]

    headers = "From the data", "Typed from a paper", book.printed("Primer", PRIMERS_PAIR)
    lines: list[list[Field | Cell]] = [
        [Field(None, look="header", span=3), *(Field(text, look="header") for text in headers)]
    ]
    for (name, (label, value, rule)), measured in zip(
        SIX_NUMBERS.items(), _measured(book, delong), strict=True
    ):
        ours = Field(result(measured), THREE_DECIMALS, name=f"data_{name}")
        lines.append(row(label, ours, Field(None, THREE_DECIMALS, name=name, rule=rule), value))
    own_r = Field(None, THREE_DECIMALS, name="own_r", rule=CORRELATION)
    lines.append(row("Or type r yourself", Field(None), own_r, None))
    untyped = book.workings.value("none_typed", "Nothing is typed", f"COUNTA({','.join(SIX_NUMBERS)})=0")
    labels = "r, the correlation of the AUCs", "z", "p, two-sided"
    results = labels, _hanley_results("data_"), _hanley_results(""), ("0.90", "1.60", "0.1098")
    lines += [row(*line) for line in zip(*results, strict=True)]
    typed = formula("HANLEY_TEST", *names("auc_a", "se_a", "auc_b", "se_b", "r_a_b"))
    said = result(f'"For the numbers typed: "&{typed.through("ROC_SENTENCE")}', instead=NOT_ANSWERING)
    invitation = literal("To test two AUCs from a paper, type its six numbers in the yellow cells.")
    at_the_edge = (
        "The primer takes r = 0.90, where Hanley and McNeil's table ends. Our r is calculated beyond the "
        "table, so our z is larger."
    )
    return [
        Heading("From six numbers (Hanley and McNeil)"),
        Form(lines),
        Sentence(Formula(f"IF({untyped},{invitation},{said})"), lines=4),
        Note(book.printed(at_the_edge, PRIMERS_PAIR), lines=2),
    ]


def _hanley_results(prefix: str) -> list[Field]:
    """r, z and p, from the six numbers whose names start with `prefix`."""
    auc_a, se_a, auc_b, se_b, *correlations, r = names(*(prefix + name for name in [*SIX_NUMBERS, "r_a_b"]))
    computed = formula("HANLEY_R", *correlations, auc_a, auc_b)
    test = formula("HANLEY_TEST", auc_a, se_a, auc_b, se_b, r)
    z = formula("HANLEY_Z", *test.arguments)
    used = computed if prefix else f'IF(own_r="",{computed},own_r)'
    return [
        Field(result(used), THREE_DECIMALS, name=r.text),
        Field(result(z), TWO_DECIMALS, name=f"{prefix}paired_z", look="result"),
        Field(result(test.get("p")), SMALL_P, name=f"{prefix}paired_p", look="result"),
    ]


def _measured(book: Primer, delong: WorkingTable) -> list[str]:
    """The six numbers, from the data. Correlations change sign if the markers point opposite ways."""
    pair = pair_row(f"MIN({A.number},{B.number})", f"MAX({A.number},{B.number})")
    usable = f'AND({A.number}<>{B.number},measure_problem="")'
    row = book.workings.value("row_a_b", "Their row in ROC_CORRELATIONS", f"IF({usable},{pair},NA())")
    same_way = f'IF(({A.direction}="lower")=({B.direction}="lower"),1,-1)'
    sign = book.workings.value("sign_a_b", "1 if they point the same way", same_way)
    aucs = [delong.get(f"Area {letter}", column) for letter in "ab" for column in ("Estimate", "SE")]
    within = (
        correlation_table(book).at(row.text, f"r {group} the condition") for group in ("without", "with")
    )
    return [*aucs, *(f"{sign}*{correlation}" for correlation in within)]


def _delong(book: Primer, delong: WorkingTable) -> list[Block]:
    too_many = f"OR(no_pair,N(delong_rows)>{MOST_RESAMPLED})"
    bootstrap = book.workings.table("bootstrap", "The bootstrap test", BOOTSTRAP, unless=too_many)

    def row(label: str, key: str, format: str, *place: str) -> list[Field | Cell]:
        return [
            label,
            Field(result(delong.get(*place)), format, name=f"delong_{key}", look="result"),
            Field(result(bootstrap.get(*place)), format, name=f"bootstrap_{key}"),
        ]

    primers = Field(book.printed(0.00002, PRIMERS_PAIR), SMALL_P, look="aside")
    results = Form(
        [
            header_row(None, "DeLong", "Bootstrap", book.printed("Primer", PRIMERS_PAIR)),
            row("Difference in AUC (A − B)", "difference", THREE_DECIMALS, DIFFERENCE),
            row(LOWER, "lower", THREE_DECIMALS, DIFFERENCE, "Lower"),
            row(UPPER, "upper", THREE_DECIMALS, DIFFERENCE, "Upper"),
            row("z", "statistic", TWO_DECIMALS, "z"),
            [*row("p, two-sided", "p", SMALL_P, "p"), primers],
            ["Rows with both scores", Field(result(delong.get("Rows used")), COUNT, name="delong_rows")],
        ]
    )
    return [
        Heading("From the data (DeLong, and the bootstrap)"),
        results,
        sentence(DELONG, "no_pair", lines=4),
        source_note(
            DELONG,
            "Each test's confidence interval (CI) and p use the same standard error. BOOTSTRAP_TEST takes "
            f"2,000 resamples from a fixed seed, and is left out above {MOST_RESAMPLED:,} rows.",
        ),
    ]


def _figure(book: Primer) -> list[Block]:
    tables = (book.of_marker(marker, book.curve) for marker in (A, B))
    chart = roc_chart([*map(partial(curve, book), tables, (A, B), PENS)], "Markers A and B")
    p = 'IF(1*delong_p<0.00001,"p < "&FIXED(0.00001,5),"p = "&FIXED(delong_p,IF(delong_p<0.001,5,3)))'
    label = book.workings.text("figure_p", "Figure 2B's p", f'"DeLong: "&{p}')
    chart = replace(chart, series=[*chart.series, Series(label, [0.98], [0.21], NO_PEN, "l")])
    note = Note(
        "When you have the scores, prefer DeLong's test, because it needs no approximate r. The tests use "
        "the rows that have both scores, and the two correlations use the rows that have every marker. Each "
        "curve uses all of its marker's rows. For separate samples, use Step 5B."
    )
    return [Heading("The two curves (Figure 2B)"), Beside([chart], [note], 4, gutter=1)]


def _all_pairs(book: Primer) -> list[Block]:
    pairs = comb(MAX_MARKERS, 2)
    made = formula("DELONG_MULTI", ALL_MARKERS, STATUS, POSITIVE, Formula("marker_directions"))
    unable = 'OR(block_problem<>"",marker_count<2,COUNT(marker_aucs)<marker_count)'
    unable = book.workings.value("no_pairs", "The pairs cannot be compared", unable).text
    above = example_row(made.function, "Rows left out")  # then come the markers' AUCs, and then the pairs
    rows = above - 1 + MAX_MARKERS + pairs
    table = book.workings.table("every_pair", "Every pair of markers", made, rows, unable)
    count = book.workings.value("pair_count", "Pairs of markers", "marker_count*(marker_count-1)/2")

    def column(header: str) -> list[Cell]:
        cells = (table.at(f"marker_count+{above + pair}", header) for pair in range(1, pairs + 1))
        return [replace(cell, text=f'IF({count}<{pair},"",{cell})') for pair, cell in enumerate(cells, 1)]

    needs = '"This needs two or more markers, side by side on the Data sheet, each with a result."'
    return [
        Heading("Every pair of markers (DeLong)"),
        sentence(made, unable),
        Caution(Formula(f'IF({unable},{needs},"")'), lines=1),
        source_note(
            made,
            f"They use the rows that have every score. {holm_note('pairs')}",
        ),
        TableBlock(
            [
                Column("Pair", column("Measure"), text=True, span=5),
                Column("Difference", column("Estimate"), THREE_DECIMALS),
                Column(LOWER, column("Lower"), THREE_DECIMALS),
                Column(UPPER, column("Upper"), THREE_DECIMALS),
                Column("z", column("z"), TWO_DECIMALS),
                Column("p", column("p"), P_VALUE),
                Column("Holm-adjusted p", column("Holm p"), P_VALUE),
            ]
        ),
    ]
