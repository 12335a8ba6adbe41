"""A rating table's fitted curves over its observed points, on ordinary and on normal-deviate axes."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import NormalDist

from rocfunctions.documents.charts import GUIDE, PENS, Axis, Chart, Pen, Series
from rocfunctions.documents.contents import Cell, Formula
from rocfunctions.documents.sections.diagrams import roc_chart

Cells = Sequence[Cell]

FARTHEST_DEVIATE = 3
# The two fits often coincide. A thin black line on a broad pale one stays apart, where two colours blend.
_BINORMAL, _PROPER = Pen("8CC8EE", width=4.5), Pen("000000", "lgDash", 1)
_BAND = Pen(PENS[0].colour, "sysDot", 1)


def rating_charts(
    observed: tuple[Cells, Cells], rates: Cells, binormal: Sequence[Cells], proper: Cells
) -> tuple[Chart, Chart]:
    """`binormal` is the curve and the ends of its CI at each of `rates`. Either fit may be empty."""
    series = []
    if binormal:
        curve, lower, upper = binormal
        series.append(Series("Binormal", rates, curve, _BINORMAL))
        series.append(Series("Its 95% CI", [*rates, *rates[::-1]], [*lower, *upper[::-1]], _BAND))
    on_top = [Series("Proper", rates, proper, _PROPER)] if proper else []
    on_top.append(Series("Observed", *observed, PENS[1].dots(size=6)))
    # Calc draws the first series uppermost, and Excel the last.
    series = [*(replace(one, label="") for one in reversed(on_top)), *series, *on_top]
    # A legend, because dots in a key inside the plot would pass for observed points.
    ordinary = replace(roc_chart(series, "ROC curve"), legend=True, width=10.8, height=12)
    ends = [-FARTHEST_DEVIATE, FARTHEST_DEVIATE]
    straightened = [replace(one, x=[*map(_deviate, one.x)], y=[*map(_deviate, one.y)]) for one in series]
    return ordinary, replace(
        ordinary,
        title="On normal-deviate axes",
        x=Axis("Normal deviate of 1 − specificity", ends[0], ends[1], 1),
        y=Axis("Normal deviate of the sensitivity", ends[0], ends[1], 1),
        series=[Series("", ends, ends, GUIDE), *straightened],
    )


def _deviate(share: Cell) -> Cell:
    if isinstance(share, Formula):
        return Formula(f"NORMSINV({share})")
    return NormalDist().inv_cdf(share) if isinstance(share, float) and 0 < share < 1 else None
