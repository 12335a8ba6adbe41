"""The Fit sheet: the three AUCs, the charts, the parameters and the goodness of fit."""

from collections.abc import Sequence
from dataclasses import replace

from rocfunctions.documents.blocks import (
    Beside,
    Block,
    Caution,
    Column,
    Field,
    Form,
    Heading,
    Note,
    Sheet,
    TableBlock,
    header_row,
)
from rocfunctions.documents.contents import Cell, literal, quiet
from rocfunctions.documents.sections.rating_charts import rating_charts
from rocfunctions.documents.styles import COUNT, P_VALUE, THREE_DECIMALS, TWO_DECIMALS
from rocfunctions.documents.templates.formulas import WITH, WITHOUT, Call, cautions, formula, result, sentence
from rocfunctions.documents.templates.notices import ADD_IN_CHECK, NOTICE, STOPPED
from rocfunctions.documents.templates.rating_fit.further_sheets import BINORMAL, Tables, detail
from rocfunctions.documents.templates.rating_fit.sources import AUC, CATEGORIES, COUNTS, NO_AUC
from rocfunctions.documents.templates.ratings_common import SE_AND_CI
from rocfunctions.inputs.counts import DEFAULT_RATES
from rocfunctions.wording.ratings import FAR_ABOVE, PROPER_NOTE, far_above

PROPER = formula("PROPER_FIT", *COUNTS)
_NO_BINORMAL = "NOT(ISNUMBER(binormal_auc))"


def sheet(tables: Tables) -> Sheet:
    blocks = [ADD_IN_CHECK, NOTICE, *_aucs(), *_charts(tables), *_parameters(), *_goodness_of_fit(tables)]
    return Sheet("Fit", "The fitted ROC curve", blocks, (31, *[15] * 7), landscape=True)


def _estimate(label: str, fit: Call, row: str, name: str | None = None) -> list[Field | Cell]:
    estimate, *others = (result(fit.get(row, column)) for column in (None, *SE_AND_CI))
    first = Field(estimate, THREE_DECIMALS, look="result", name=name)
    return [label, first, *(Field(other, THREE_DECIMALS) for other in others)]


def _printed(figure: str) -> Field:
    return Field(quiet(f'IF(source>2,{figure},"")', ""), look="aside", span=2)


def _aucs() -> list[Block]:
    empirical = _estimate("Mann–Whitney (no model)", AUC, "Area", "empirical_auc")
    binormal = _estimate("Binormal maximum likelihood, Az", BINORMAL, "Az", "binormal_auc")
    rows: list[Sequence[Field | Cell]] = [
        [*header_row("Method", "AUC", *SE_AND_CI.values()), _printed('"Pak et al. print"')],
        [*empirical, _printed("INDEX(printed_empirical,source-2)")],
        [*binormal, _printed("INDEX(printed_binormal,source-2)")],
        _estimate("Proper binormal", PROPER, "Area", "proper_auc"),
    ]
    return [Form(rows), cautions(BINORMAL, STOPPED, lines=3)]


def _charts(tables: Tables) -> list[Block]:
    observed = tables.observed.column("False-alarm rate")[1:], tables.observed.column("Sensitivity")[1:]
    binormal = [tables.curve.column(column) for column in ("Sensitivity", "Lower", "Upper")]
    charts = rating_charts(
        observed, DEFAULT_RATES.tolist(), binormal, tables.proper_curve.column("Sensitivity")
    )
    left, right = ([replace(chart, height=10.6)] for chart in charts)  # to fit the first printed page
    return [
        Beside(left, right, columns=4),
        Note(
            "Where the two fits agree, the black dashes run along the pale line. On the right the binormal "
            "curve is a straight line with intercept a and slope b, and a rate beyond 0.1% or 99.9% lies off "
            "the axes. The CI is pointwise: it applies to one specificity at a time."
        ),
    ]


def _parameters() -> list[Block]:
    header = header_row("Parameter", "Estimate", *SE_AND_CI.values())
    # The two fits share most cautions, which stand once, at the top.

    its_own = f'IF(proper_auc-empirical_auc>{FAR_ABOVE},{literal(far_above("well"))},"")'
    caution = f"IF(AND({_NO_BINORMAL},proper_auc>0),{PROPER.through('ROC_CAUTIONS')},{its_own})"
    binormal = _estimate("a, the intercept", BINORMAL, "a"), _estimate("b, the slope", BINORMAL, "b")
    proper = _estimate("d_a, the separation", PROPER, "d_a"), _estimate("c, the asymmetry", PROPER, "c")
    return [
        Heading("The binormal curve"),
        Form([header, *binormal]),
        Note(
            "On the scale behind the ratings, people with the condition lie a of their own SDs above those "
            "without, whose SD is b times theirs."
        ),
        sentence(BINORMAL, _NO_BINORMAL, lines=3),
        Heading("The proper binormal curve"),
        Form([row[:3] for row in (header, *proper)]),  # they have no CIs
        Note(PROPER_NOTE),
        sentence(PROPER, NO_AUC),
        Caution(quiet(caution, ""), lines=2),
    ]


def _goodness_of_fit(tables: Tables) -> list[Block]:
    measures = {
        "Log likelihood": TWO_DECIMALS,
        "Chi-square": TWO_DECIMALS,
        "df": COUNT,
        "p": P_VALUE,
        "Smallest expected count": TWO_DECIMALS,
    }
    tests = [
        Column(row, [result(fit.get(row)) for fit in (BINORMAL, PROPER)], format)
        for row, format in measures.items()
    ]
    counts = [Column("Category", tables.names, text=True)]
    for group, title in ("Negatives", WITHOUT), ("Positives", WITH):
        expected = [detail(f"Expected {group.lower()}", at) for at in range(2, CATEGORIES + 2)]
        counts.append(Column(f"{title}: observed", tables.observed.column(group)[:CATEGORIES], COUNT))
        counts.append(Column("Expected by the binormal curve", expected, TWO_DECIMALS))
    return [
        Heading("Goodness of fit"),
        TableBlock([Column("Model", ["Binormal", "Proper binormal"], text=True), *tests]),
        TableBlock(counts),
    ]
