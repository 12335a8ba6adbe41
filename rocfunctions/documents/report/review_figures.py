"""The figures of a systematic review: paired forest plots, the summary ROC plot and Deeks' funnel plot."""

from dataclasses import replace
from math import ceil, floor, isnan

import numpy as np

from rocfunctions.analysis.review import ReviewFindings
from rocfunctions.documents.charts import GUIDE, PENS, Axis, Chart, Pen, Series
from rocfunctions.documents.paper import NumberedFigure, PairedForest
from rocfunctions.documents.report.parts import Numbering
from rocfunctions.documents.sections.review_chart import summary_roc_chart
from rocfunctions.documents.styles import TWO_DECIMALS
from rocfunctions.stats.estimates import Floats

_ROWS_A_PAGE = 45
_POINTS = 81


def forest_plots(findings: ReviewFindings, numbering: Numbering) -> list[NumberedFigure]:
    """As many as it takes for each to fit a page."""
    review = findings.review
    rows = [*zip(findings.study.names, findings.shares, strict=True)]
    rows.append(("Pooled", [review.sensitivity.mean, review.specificity.mean]))
    size = ceil(len(rows) / ceil(len(rows) / _ROWS_A_PAGE))
    note = (
        "Squares are the studies and the diamond is the pooled value, each with its 95% confidence interval."
    )
    return [
        NumberedFigure(
            numbering.figure(),
            f"Sensitivity and specificity in each study{' (continued)' if start else ''}",
            PairedForest(rows[start : start + size], start + size >= len(rows)),
            [note],
            "forest plots",
        )
        for start in range(0, len(rows), size)
    ]


def summary_roc(findings: ReviewFindings) -> Chart:
    review = findings.review

    def points(shares: Floats) -> tuple[list[float], list[float]] | None:
        return None if np.isnan(shares).any() else ((1 - shares[1]).tolist(), shares[0].tolist())

    return summary_roc_chart(
        points((review.studies.correct / review.studies.totals).T),
        points(np.array(review.shares)[:, None]),
        points(review.curve(_POINTS)),
        points(review.region(_POINTS)),
        points(review.region(_POINTS, prediction=True)),
    )


def funnel_plot(findings: ReviewFindings) -> Chart:
    funnel = findings.funnel
    x, y = funnel.imprecisions, funnel.log_odds_ratios
    series = [Series("Studies", x.tolist(), y.tolist(), PENS[0].dots(size=6))]
    if not isnan(funnel.slope):
        ends = [float(x.min()), float(x.max())]
        line = [funnel.intercept + funnel.slope * end for end in ends]
        series.append(Series("Regression line", ends, line, replace(GUIDE, width=Pen().width)))
    step = next(step for step in (0.01, 0.02, 0.05, 0.1, 0.2) if x.max() <= 6 * step)
    across = Axis("1/√(effective sample size)", 0, step * ceil(x.max() / step + 0.1), step, TWO_DECIMALS)
    up = Axis(
        "Log diagnostic odds ratio", floor(y.min() - 0.1), ceil(y.max() + 0.1), ceil(np.ptp(y) / 8 + 1e-9)
    )
    return Chart("Deeks' funnel plot", across, up, series, legend=False)
