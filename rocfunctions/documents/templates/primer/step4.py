"""Step 4, criterion validity: the primer's Tables II to IV and Figures 1 and 2A."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from math import comb

from rocfunctions.documents.blocks import (
    Beside,
    Block,
    Caution,
    Column,
    Form,
    Heading,
    Note,
    Sheet,
    TableBlock,
)
from rocfunctions.documents.charts import PENS, Pen, Series
from rocfunctions.documents.contents import LOWER, UPPER, Formula, quiet
from rocfunctions.documents.sections.diagrams import roc_chart
from rocfunctions.documents.styles import ONE_DECIMAL, P_VALUE, SCORE, THREE_DECIMALS, TWO_DECIMALS
from rocfunctions.documents.templates.formulas import (
    POSITIVE,
    STATUS,
    Call,
    WorkingTable,
    formula,
    result,
    sentence,
    source_note,
)
from rocfunctions.documents.templates.primer import pyramid
from rocfunctions.documents.templates.primer.common import (
    ALL_MARKERS,
    BEST,
    CHOSEN,
    CURVE_POINTS,
    DATA_NOTICE,
    MARKERS,
    MarkerColumn,
    Primer,
)

WIDTHS = (16.5, 7.8, 7.8, 8.2, 8.2, 8.5, 8.5, 8, 8, *[7.8] * 7)
NAMES = Column("Marker", [marker.name for marker in MARKERS], text=True)

TABLE_II = (
    "Primer: 20.26 (10.38), 12.08 (7.97), t 10.31, d 0.91, F 19.85; 67.77 (9.24), 59.98 (10.03), t 9.71, "
    "d 0.80, F 4.88; 4.29 (2.75), 3.01 (2.51), t 5.77, d 0.49, F 4.96. Synthetic data cannot match its F."
)
TABLE_III = "0.41, 0.37, 0.24", "0.94, 0.76", "0.73"
TABLE_IV = (
    "Primer, with SE and Wald's CI: 0.735 (0.021; 0.694 to 0.776), 0.720 (0.021; 0.678 to 0.761) and "
    "0.638 (0.023; 0.593 to 0.683)."
)


def sheet(book: Primer) -> Sheet:
    curves = [curve(book, book.curve(each), each, pen) for each, pen in zip(MARKERS, PENS, strict=True)]
    blocks = [
        DATA_NOTICE,
        Heading("The AUCs and the ROC curves (Table IV, Figure 2A)"),
        Beside(_aucs(book), [replace(roc_chart(curves), width=10.1)], 9),
        *_scores(book),
        *_descriptives(book),
        *_correlations(book),
        *_wald(book),
    ]
    title = "Step 4. How well does each marker discriminate?"
    return Sheet("Step 4", title, blocks, WIDTHS, landscape=True)


def curve(book: Primer, table: WorkingTable, marker: MarkerColumn, pen: Pen) -> Series:
    auc = f"INDEX(marker_aucs,{marker.number})"
    words = f'IF({marker.unused},"",{marker.name}&", AUC "&FIXED({auc},3))'
    label = book.workings.text(f"curve_label{marker.suffix}", "A curve's label", words)
    return Series(label, table.points("False-alarm rate"), table.points("Sensitivity"), pen)


def _each(header: str, values: Iterable[Call | str], format: str, name: str | None = None) -> Column:
    """A value for each marker."""
    cells = [result(value, marker.unused) for value, marker in zip(values, MARKERS, strict=True)]
    return Column(header, cells, format, name=name)


def _summaries(book: Primer, row: str, column: str = "Estimate") -> list[str]:
    return [book.summary(marker).get(row, column) for marker in MARKERS]


def _wald(book: Primer) -> list[Block]:
    """Apart from the first table, whose p they can contradict."""
    lower, upper = (_summaries(book, "Area, Wald limits", end) for end in ("Lower", "Upper"))
    return [
        Heading("Wald's CIs for the AUCs, to compare with other programs"),
        Note(
            "SPSS, pROC and Stata print these CIs. They are too narrow in small samples, or for a high AUC."
        ),
        Note(book.printed(TABLE_IV), lines=2),
        TableBlock([NAMES, _each(LOWER, lower, THREE_DECIMALS), _each(UPPER, upper, THREE_DECIMALS)]),
    ]


def _aucs(book: Primer) -> list[Block]:
    auc = "[@marker_aucs]"
    benchmark = f'IF({auc}>=0.9,"excellent",IF({auc}>=0.8,"good",IF({auc}>=0.7,"fair","poor")))'
    columns = [
        NAMES,
        _each("AUC", [marker.call("ROC_AUC") for marker in MARKERS], THREE_DECIMALS, "marker_aucs"),
        _each(LOWER, _summaries(book, "Area", "Lower"), THREE_DECIMALS, "marker_lower_limits"),
        _each(UPPER, _summaries(book, "Area", "Upper"), THREE_DECIMALS),
        _each("SE", _summaries(book, "Area", "SE"), THREE_DECIMALS),
        replace(_each("p, against chance", _summaries(book, "p against 0.5"), P_VALUE), span=2),
        Column("Swets's grade", [Formula(f'IF(ISNUMBER({auc}),{benchmark},"")')] * len(MARKERS), span=2),
    ]
    return [
        sentence(BEST.call("ROC_SUMMARY"), BEST.failed, lines=3),
        TableBlock(columns, tones={f"AND(ISNUMBER({auc}),{auc}<0.5)": "caution"}),
        Caution(Formula("first_advice"), lines=3),
        source_note(
            book.summary(MARKERS[0]).call,
            "The 95% confidence interval (CI) is logit-transformed, and uses DeLong's standard error (SE) "
            "and Welch's t. The p comes from the same statistic. If the SE is 0, the CI is Newcombe's. A "
            f"curve is drawn through at most {CURVE_POINTS} points, but its AUC uses them all.",
        ),
        Note(
            "Swets grades an AUC of 0.9 as excellent, 0.8 as good and 0.7 as fair. Good questionnaires reach "
            "0.7 to 0.8 in real clinics, where an AUC above 0.9 more often shows a flaw in the design."
        ),
    ]


def _scores(book: Primer) -> list[Block]:
    marker = MarkerColumn("_pyramid")
    return [
        Heading("The scores of each group (Figure 1)"),
        Form([book.choose(marker, "Marker", CHOSEN.number, (3, 5))]),
        pyramid.chart(book, marker),
        Note(
            "Each bar is a share of its own group, so the two sides can be compared even if cases are rare. "
            "The lines mark the cutoffs that meet the three criteria of Step 6."
        ),
        Note(
            "Look for two peaks, for notches, and for extreme scores in the wrong group. Estimates of "
            "accuracy are unreliable in such ranges."
        ),
    ]


def _descriptives(book: Primer) -> list[Block]:
    def described(marker: MarkerColumn) -> WorkingTable:
        made = formula("ROC_DESCRIBE", marker.scores, STATUS, POSITIVE)
        unless = f"OR({marker.unused},is_ranked{marker.suffix}=1)"
        return book.workings.table(f"description{marker.suffix}", "A marker's means", made, unless=unless)

    def column(header: str, row: str, format: str) -> Column:
        return _each(header, [described(marker).get(row) for marker in MARKERS], format)

    columns = [
        NAMES,
        *(
            column(f"{measure},\n{people}", f"{measure} {group} the condition", SCORE)
            for group, people in (("with", "cases"), ("without", "controls"))
            for measure in ("Mean", "SD")
        ),
        column("Welch's\nt", "Welch's t", TWO_DECIMALS),
        column("df", "Welch's df", ONE_DECIMAL),
        column("p", "Welch's p", P_VALUE),
        column("Cohen's d", "Cohen's d", TWO_DECIMALS),
        column("Levene's F", "Levene's F", TWO_DECIMALS),
        column("p", "Levene's p", P_VALUE),
    ]
    return [
        Heading("Means with and without the condition (Table II)"),
        TableBlock(columns),
        source_note(described(MARKERS[0]).call, "SD is the standard deviation."),
        Note(book.printed(TABLE_II)),
    ]


def pair_row(first: int | str, second: int | str) -> str:
    """ROC_CORRELATIONS' row for two markers, the earlier first. The condition is marker 0."""
    if isinstance(first, int) and isinstance(second, int):
        return str(second * (second - 1) // 2 + first + 2)
    return f"{second}*({second}-1)/2+{first}+2"


def correlation_table(book: Primer) -> WorkingTable:
    made = formula("ROC_CORRELATIONS", ALL_MARKERS, STATUS, POSITIVE)
    pairs = comb(len(MARKERS) + 1, 2)
    return book.workings.table("correlations", "The correlations", made, pairs, 'measure_problem<>""')


def _correlations(book: Primer) -> list[Block]:
    table = correlation_table(book)
    earlier = [quiet(f'IF({later.unused},"",{marker.name})', "") for marker, later in pairwise(MARKERS)]
    columns = [Column("Pearson's r", ["The condition", *earlier], text=True)]
    for second, marker in enumerate(MARKERS, 1):
        values = (table.at(pair_row(first, second), "r") for first in range(second))
        cells = [quiet(f'IF({marker.unused},"",{value})', "") for value in values]
        columns.append(Column(marker.name, cells, TWO_DECIMALS, span=2))
    return [
        Heading("Correlations (Table III)"),
        TableBlock([*columns, book.printed_column(TABLE_III, span=3)]),
        Caution(Formula("measure_problem"), lines=1),
        source_note(
            table.call,
            "They use the rows that have every score. Closely correlated markers add little to each other.",
        ),
    ]
