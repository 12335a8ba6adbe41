"""The review.xlsx template: each study's counts in; pooled accuracy and a patient's probability out."""

from collections.abc import Iterable, Sequence

from numpy import s_

from rocfunctions.documents.blocks import (
    PROBABILITY,
    Block,
    Column,
    Heading,
    Input,
    Note,
    PasteArea,
    Sheet,
    TableBlock,
)
from rocfunctions.documents.charts import Chart
from rocfunctions.documents.contents import LOWER, NO_POINT, UPPER, Cell, Formula, literal
from rocfunctions.documents.sections.messages import first_problem
from rocfunctions.documents.sections.review_chart import summary_roc_chart
from rocfunctions.documents.styles import PERCENT, RATIO, RISK
from rocfunctions.documents.templates.formulas import (
    Workings,
    WorkingTable,
    cautions,
    formula,
    padded,
    result,
    sentence,
)
from rocfunctions.documents.templates.notices import (
    ADD_IN_CHECK,
    NOTICE,
    STOPPED,
    define_notice,
    example_left,
    how_to_paste,
)
from rocfunctions.documents.templates.reading import sample_rows
from rocfunctions.documents.xlsx.workbook import render
from rocfunctions.functions.reviews import CURVE_POINTS
from rocfunctions.inputs.review_counts import COUNTS, MAX_STUDIES
from rocfunctions.wording.reviews import PREDICTION_NOTE

_EXAMPLE = "Example: "  # begins the name of each of the example's studies
_PLOTTED = 100  # studies
_RANGES = [Formula(f"{count.lower()}_counts") for count in COUNTS]
_POOL = formula("ACCURACY_POOL", *_RANGES)
_RATIOS = {"Positive": "Positive likelihood ratio", "Negative": "Negative likelihood ratio"}
_MEASURES = {"Sensitivity": RISK, "Specificity": RISK} | dict.fromkeys(
    (*_RATIOS.values(), "Diagnostic odds ratio"), RATIO
)
_MEANS = "Logit sensitivity", "Logit specificity"  # the parameters that have an SE
_PARAMETERS = (
    *_MEANS,
    "Covariance of the two mean logits",
    "Variance of logit sensitivity",
    "Variance of logit specificity",
    "Correlation of the logits",
)


def build(*, front: Sequence[Sheet] = ()) -> bytes:
    """Without cached values."""
    workings = Workings()
    pooled = workings.table("pooled", "The pooled values", _POOL, unless=STOPPED)
    sheets = [_studies_sheet(workings), _results_sheet(workings, pooled), _patient_sheet(pooled)]
    return render([*front, *sheets, workings.sheet()], "Systematic review")


def _studies_sheet(workings: Workings) -> Sheet:
    _, *studies = sample_rows("dementia_review.csv")
    rows: list[list[Cell]] = [["Study", *COUNTS]]
    rows += ([_EXAMPLE + study, *map(float, counts)] for study, *counts in studies)
    # The ranges start in row 1, so that a row's number in a message is its number on the sheet.
    workings.define("all_rows", f"Studies!$B$1:$F${MAX_STUDIES + 100}")
    places = [f"{count.lower()}_column" for count in COUNTS]
    for count, place, name in zip(COUNTS, places, _RANGES, strict=True):
        workings.value(place, f"Which column is {count}", f'MATCH("{count}",headers,0)')
        workings.define(name.text, f"INDEX(all_rows,0,{place})")
    workings.value("example_rows", "Rows of the example", f'COUNTIF(all_rows,"{_EXAMPLE}*")')
    no_header = "No results: the yellow header row on the Studies sheet must have TP, FP, FN and TN."
    problems = {
        f"COUNT({','.join(places)})<4": no_header,
        **example_left("COUNT(tp_counts)>example_rows", "Studies"),
    }
    workings.add(*first_problem("problem", "What is wrong", problems))
    example = (
        "These are the example's studies: amyloid beta in spinal fluid for dementia (Ritchie et al. 2014)."
    )
    source = f'IF(example_rows>0,{literal(example)},"These are your studies, from the Studies sheet.")'
    define_notice(workings, source)
    instructions = (
        f"{how_to_paste('studies', '“Study” below', 'five')}: the study's name, and its TP, FP, FN and TN in "
        "any order. These are its true and false positives, and its false and true negatives."
    )
    ranges = {"headers": s_[:1, :5], "first_studies": s_[1 : _PLOTTED + 1, :5]}
    blocks: list[Block] = [
        ADD_IN_CHECK,
        NOTICE,
        Note(instructions),
        cautions(_POOL, STOPPED, 2),
        PasteArea(rows, ranges, 1),
    ]
    return Sheet("Studies", "The studies in your review", blocks, (2, 42, *[11] * 4), printed_rows=60)


def _results_sheet(workings: Workings, pooled: WorkingTable) -> Sheet:
    def cells(rows: Iterable[str], column: str = "Estimate") -> list[Cell]:
        return [result(pooled.labelled(row, column), STOPPED) for row in rows]

    heads = {"Estimate": "Estimate", "Lower": LOWER, "Upper": UPPER}
    heads |= {"Prediction lower": "New study, lower", "Prediction upper": "New study, upper"}
    measures = [
        Column(head, cells(_MEASURES, column), [*_MEASURES.values()]) for column, head in heads.items()
    ]
    parameters = [*_PARAMETERS, "Studies"]
    for_revman = [
        Column("Parameter", parameters, text=True),
        Column("Estimate", cells(parameters), [*["0.0000"] * len(_PARAMETERS), "0"]),
        Column("SE", padded(cells(_MEANS, "SE"), len(parameters)), "0.0000"),
    ]
    blocks: list[Block] = [
        ADD_IN_CHECK,
        NOTICE,
        sentence(_POOL, STOPPED, 4),
        cautions(_POOL, STOPPED, 2),
        TableBlock([Column("Pooled", list(_MEASURES), text=True), *measures]),
        Note(f"The last two columns are the 95% prediction interval. {PREDICTION_NOTE}"),
        _chart(workings, pooled),
        Note(f"The plot shows the first {_PLOTTED} studies. The pooled values use them all."),
        Heading("For RevMan"),
        TableBlock(for_revman),
    ]
    return Sheet("Results", "Pooled accuracy", blocks, (32, *[12] * 5))


def _patient_sheet(pooled: WorkingTable) -> Sheet:
    ratios, prior = _RATIOS.values(), Formula("prior")

    def after(ratio: str, column: str) -> Formula:
        """A ratio of 0 or ∞ has no CI, and so gives a dash and not certainty."""
        known = Formula(f"{pooled.labelled(ratio, column)}+0*{pooled.labelled(ratio, 'Lower')}")
        return result(formula("POSTERIOR", prior, known), f"OR({STOPPED},NOT(ISNUMBER({prior})))")

    columns = [
        Column("Test result", [*_RATIOS], text=True),
        Column("Likelihood ratio", [result(pooled.labelled(ratio), STOPPED) for ratio in ratios], RATIO),
        Column("Probability", [after(ratio, "Estimate") for ratio in ratios], RISK, name="after_the_test"),
        Column(LOWER, [after(ratio, "Lower") for ratio in ratios], RISK),
        Column(UPPER, [after(ratio, "Upper") for ratio in ratios], RISK),
    ]
    hint = "Type it, such as 20%"
    blocks: list[Block] = [
        ADD_IN_CHECK,
        NOTICE,
        Input("Probability before the test", None, PERCENT, name=prior.text, rule=PROBABILITY, hint=hint),
        Heading("Probability after the test"),
        TableBlock(columns),
        Note(
            "These are for the average study, and take the probability before the test as known. Where the "
            "studies differ, the test may do better or worse in your patients: see the prediction intervals "
            "on the Results sheet."
        ),
    ]
    return Sheet("Patient", "One patient's probability", blocks, (30, *[15] * 4), one_page=True)


def _chart(workings: Workings, pooled: WorkingTable) -> Chart:
    outlines = workings.table("outlines", "The plot", formula("SROC_CURVE", *_RANGES), CURVE_POINTS, STOPPED)
    regions = (
        (outlines.points(f"{name}: 1 − specificity"), outlines.points(f"{name}: sensitivity"))
        for name in ("Curve", "Confidence region", "Prediction region")
    )
    studies = range(1, _PLOTTED + 1)
    points = [_share(row, "fp", "tn") for row in studies], [_share(row, "tp", "fn") for row in studies]
    x, y = f"1-{pooled.labelled('Specificity')}", str(pooled.labelled("Sensitivity"))
    return summary_roc_chart(points, ([Formula(x, NO_POINT)], [Formula(y, NO_POINT)]), *regions)


def _share(row: int, *counts: str) -> Formula:
    """The first of a study's two counts, as a share of both."""
    first, second = (f"INDEX(first_studies,{row},{count}_column)" for count in counts)
    return Formula(f"IF({STOPPED},{NO_POINT},{first}/({first}+{second}))", NO_POINT)
