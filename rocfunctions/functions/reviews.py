"""Pooling the studies of a systematic review."""

from typing import Annotated, Any

from rocfunctions.functions.registry.catalogue import Example, declare
from rocfunctions.functions.registry.examples import column
from rocfunctions.functions.registry.results import SUMMARY_HEADER, Summary, Table
from rocfunctions.inputs.arguments import Confidence, Data
from rocfunctions.inputs.notes import Notes, Sentence
from rocfunctions.inputs.review_counts import read_studies
from rocfunctions.stats.review import Review, pool_studies
from rocfunctions.wording import reviews
from rocfunctions.wording.numbers import sentences

TOPIC = "Systematic reviews"

CURVE_POINTS = 61

Tp = Annotated[Data, "Each study's true positives: one column."]
Fp = Annotated[Data, "Each study's false positives."]
Fn = Annotated[Data, "Each study's false negatives."]
Tn = Annotated[Data, "Each study's true negatives."]

_TELOMERASE = (
    column(25, 17, 88, 16, 40, 38, 23, 27, 14, 37),
    column(1, 3, 16, 3, 1, 6, 0, 2, 3, 22),
    column(8, 4, 16, 10, 17, 9, 19, 6, 3, 7),
    column(25, 11, 31, 80, 137, 24, 12, 18, 29, 7),
)
_METANDI = "Stata's metandi, on the studies of telomerase in Glas et al. 2003"


@declare(
    TOPIC,
    Example(_TELOMERASE, 0.76716, _METANDI, 1e-4, at=(2, 2)),
    returns="A table with a row for each measure: its estimate, confidence interval and prediction interval.",
    sources=(reviews.CHU_COLE, reviews.TAKWOINGI),
)
def accuracy_pool(tp: Tp, fp: Fp, fn: Fn, tn: Tn, confidence: Confidence = 0.95) -> Summary:
    """The pooled sensitivity, specificity and likelihood ratios of the studies in a systematic review.

    This is the bivariate model that Cochrane reviews use. The prediction interval shows where a new study's
    true value would lie. The rows from "Logit sensitivity" onwards are the parameters that RevMan asks for.

    With fewer than four studies, sensitivity and specificity are pooled separately.
    """
    review = pool_studies(read_studies(tp, fp, fn, tn), confidence)
    cases, controls = review.studies.sizes
    further: dict[str, Any] = reviews.parameters(review) | {
        "Studies": len(review.studies),
        "With the condition": cases,
        "Without the condition": controls,
    }
    rows = [(name, each.mean, *each.prediction) for name, each in reviews.measures(review).items()]
    notes = _notes(
        review,
        "A correlation needs four studies that vary in both sensitivity and specificity. A measure that "
        "rests on 0% or 100% in every study has no interval.",
        sentence=lambda: sentences(reviews.accuracy(review), reviews.prediction(review)),
    )
    return Summary.from_rows(
        (*SUMMARY_HEADER, "Prediction lower", "Prediction upper"), [*rows, *further.items()], notes
    )


@declare(
    TOPIC,
    Example(_TELOMERASE, 0.8820, f"Harbord's curve from {_METANDI}", 1e-3, at=(CURVE_POINTS + 1, 2)),
    returns="A table of points to plot: an x and a y column for the curve, and for each region's outline.",
    sources=(reviews.HARBORD,),
)
def sroc_curve(tp: Tp, fp: Fp, fn: Fn, tn: Tn, confidence: Confidence = 0.95) -> Table:
    """Points of a review's summary ROC curve, and of its confidence and prediction regions.

    The curve covers only the specificities that the studies had. The confidence region is for the pooled
    sensitivity and specificity, and the prediction region for those of a new study.
    """
    review = pool_studies(read_studies(tp, fp, fn, tn), confidence)
    outlines = {
        "Curve": review.curve(CURVE_POINTS),
        "Confidence region": review.region(CURVE_POINTS),
        "Prediction region": review.region(CURVE_POINTS, prediction=True),
    }
    columns: dict[str, Any] = {}
    for name, (sensitivity, specificity) in outlines.items():
        columns |= {f"{name}: 1 − specificity": 1 - specificity, f"{name}: sensitivity": sensitivity}
    undefined = "The regions and the curve need four studies, which for the curve must vary in both measures."
    return Table(columns, _notes(review, undefined, reviews.CURVE_METHOD))


def _notes(review: Review, undefined: str, method: str = "", sentence: Sentence | None = None) -> Notes:
    facts, cautions = (reviews.size(review.studies), reviews.boundary(review)), reviews.cautions(review)
    return Notes(sentences(reviews.method(review), method), facts, tuple(cautions), undefined, sentence)
