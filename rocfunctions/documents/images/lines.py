"""Drawing a chart of lines and points."""

from collections.abc import Sequence
from math import nan
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import ScaledTranslation

from rocfunctions.documents.charts import Axis, Chart, Pen, Series
from rocfunctions.documents.contents import Cell
from rocfunctions.documents.formatting import formatted
from rocfunctions.documents.images.canvas import LETTER, LINE, Canvas, draw, lines_in, widest, wrapped
from rocfunctions.documents.paper import BandedChart

_DASHES: dict[str | None, Any] = {
    None: "none",
    "solid": "-",
    "dash": (0, (4, 3)),
    "sysDash": (0, (3, 1.2)),
    "sysDot": (0, (1, 1.2)),
    "dashDot": (0, (4, 1.5, 1, 1.5)),
    "lgDash": (0, (7, 2)),
    "lgDashDotDot": (0, (7, 1.5, 1, 1.5, 1, 1.5)),
}
_MARKERS = {"circle": "o", "square": "s", "diamond": "D", "triangle": "^", "plus": "+", "x": "x"}
_SIDES = {"l": (-4, 0, "right", "center"), "r": (4, 0, "left", "center")}
_SIDES |= {"t": (0, 4, "center", "bottom"), "b": (0, -4, "center", "top")}
_SCALE = 0.7  # a column is narrower than a sheet's chart
_KEY = 0.7  # inches of a legend that its samples and margins take


@draw.register
def _banded_chart(banded: BandedChart, canvas: Canvas) -> None:
    band = banded.band
    axes = _chart(banded.chart, canvas)
    axes.fill_between(band.x, band.lower, band.upper, color=f"#{band.colour}", alpha=0.18, linewidth=0)


@draw.register
def _chart(chart: Chart, canvas: Canvas) -> Axes:
    keyed = [series for series in chart.series if series.in_legend and chart.legend]
    keys = [_key(str(series.label), canvas.width - _KEY) for series in keyed]
    below = LINE * lines_in(*keys) * 1.15 if chart.legend is True else 0
    left = 0.32 + widest(_ticks(chart.y).values()) if chart.y.visible else 0.15
    height = None if chart.y.visible else chart.height * canvas.width / chart.width - 0.9
    axes = canvas.axes(left, 0.45 + below, height)
    drawn = {id(series): _plot(axes, series, chart) for series in chart.series}
    for axis, wanted, limit in ((axes.xaxis, chart.x, axes.set_xlim), (axes.yaxis, chart.y, axes.set_ylim)):
        if ticks := _ticks(wanted):
            axis.set_ticks(list(ticks), list(ticks.values()))
        limit(wanted.low, wanted.high)
        axis.set_label_text(wanted.title)
        axis.set_visible(wanted.visible)
    axes.spines["left"].set_visible(chart.y.visible)
    if keyed:
        handles, blanks = [drawn[id(series)] for series in keyed], ["" for _ in keyed]
        if chart.legend == "inside":
            legend = axes.legend(handles, blanks, loc="lower right", handlelength=2.8, borderaxespad=0.2)
        else:
            under = axes.transAxes + ScaledTranslation(0.1 - left, -0.36, canvas.figure.dpi_scale_trans)
            place = {"loc": "upper left", "bbox_to_anchor": (0, 0), "bbox_transform": under}
            legend = axes.legend(handles, blanks, handlelength=2.8, labelspacing=0.35, **place)  # type: ignore[call-overload]
        for text, key in zip(legend.get_texts(), keys, strict=True):  # or one that begins with _ is dropped
            text.set_text(key)
    return axes


def _key(label: str, room: float) -> str:
    """One that is too long for a line breaks after its name."""
    if widest([whole := wrapped(label, 99, 1)]) <= room:
        return whole
    name, colon, figures = label.rpartition(": ")
    return "\n".join(wrapped(line, int(room / LETTER)) for line in (name + colon, figures) if line)


def _ticks(axis: Axis) -> dict[float, str]:
    if axis.low is None or axis.high is None or axis.step is None:
        return {}
    places = axis.low + axis.step * np.arange(int((axis.high - axis.low) / axis.step + 1e-9) + 1)
    return {place: formatted(round(place, 12) + 0.0, axis.format) for place in places.tolist()}


def _plot(axes: Axes, series: Series, chart: Chart) -> Any:
    x, y = _numbers(series.x), _numbers(series.y)
    (line,) = axes.plot(x, y, clip_on=not (_within(x, chart.x) and _within(y, chart.y)), **_look(series.pen))
    if series.label_at:
        across, up, horizontal, vertical = _SIDES[series.label_at]
        text, end = wrapped(series.label, 60, 1), (x[-1], y[-1])
        axes.annotate(text, end, (across, up), textcoords="offset points", ha=horizontal, va=vertical)
    return line


def _look(pen: Pen) -> dict[str, Any]:
    return {
        "color": f"#{pen.colour}",
        "linestyle": _DASHES[pen.dash],
        "linewidth": _SCALE * pen.width,
        "marker": _MARKERS.get(pen.marker or ""),
        "markersize": _SCALE * pen.size,
        "markeredgewidth": 0.5,
    }


def _numbers(cells: Sequence[Cell]) -> list[float]:
    return [cell if isinstance(cell, int | float) else nan for cell in cells]


def _within(values: Sequence[float], axis: Axis) -> bool:
    """Such a line needs no clipping, which would halve it where it runs along the edge."""
    low, high = axis.low, axis.high
    return low is not None and high is not None and not any(value < low or value > high for value in values)
