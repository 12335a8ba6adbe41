"""ROC curves from counts, as charts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import cycle
from string import ascii_uppercase

import numpy as np

from rocfunctions.documents.charts import PENS, Chart, Marker, Pen, Series
from rocfunctions.documents.sections.diagrams import roc_chart
from rocfunctions.stats.estimates import Estimate
from rocfunctions.stats.tally import Tally
from rocfunctions.wording.numbers import three, with_ci

LEGEND_LINE = 0.5  # cm
PANEL_PEN = Pen("4B2E83", width=2.75)
DIAGONAL = "The diagonal is chance."
CURVES_NOTE = f"Each curve's AUC is in brackets. {DIAGONAL}"
LEGEND_NOTE = "The legend gives each area under the curve (AUC) with its 95% confidence interval."

CURVE_POINTS = 250
_LONGEST_LABEL = 44  # that a legend can hold
_SHAPES: tuple[Marker, ...] = ("circle", "square", "triangle", "diamond", "x", "plus")


def pens_by_name(names: Iterable[str]) -> dict[str, Pen]:
    """Given the markers in the findings' order, so that each looks the same in every figure."""
    return dict(zip(names, cycle(PENS)))


def first_shown(count: int, most: int = len(PENS), what: str = "markers") -> list[str]:
    """A note for a figure that has no room for them all."""
    return [f"The first {most} of the {count} {what} are shown."] if count > most else []


def lettered(panels: Iterable[str]) -> str:
    """The note that names a figure's panels."""
    return "; ".join(f"{letter}, {name}" for letter, name in zip(ascii_uppercase, panels, strict=False)) + "."


def legend_with_auc(name: str, names: Sequence[str], auc: Estimate | None) -> str:
    return legend_name(name, names) + (f": AUC {with_ci(auc, named=False)}" if auc else "")


def curve(label: str, tally: Tally, pen: Pen) -> Series:
    """A test with two results is a point."""
    if tally.n_levels == 2:
        shape = _SHAPES[PENS.index(pen) if pen in PENS else 0]
        point = [1 - float(tally.specificity[1])], [float(tally.sensitivity[1])]
        return Series(label, *point, pen.dots(shape, 9))
    levels = (
        np.arange(tally.n_levels)
        if tally.n_levels < CURVE_POINTS
        else tally.evenly_spaced_levels(CURVE_POINTS)
    )
    rates = 1 - tally.specificity[levels], tally.sensitivity[levels]
    across, up = ([0.0, *values[::-1].tolist()] for values in rates)
    return Series(label, across, up, pen)


def with_legend_below(chart: Chart) -> Chart:
    """Where it can cover no curve."""
    keys = sum(series.in_legend for series in chart.series)
    return replace(chart, legend=True, height=chart.width + LEGEND_LINE * keys)


def roc_chart_with_cis(
    curves: Sequence[tuple[str, Tally, Estimate, Pen]], title: str = "ROC curves"
) -> Chart:
    """The legend has each curve's AUC and its confidence interval."""
    names = [name for name, *_ in curves]
    series = [
        curve(legend_with_auc(name, names, auc if tally.n_levels != 2 else None), tally, pen)
        for name, tally, auc, pen in curves
    ]
    return with_legend_below(roc_chart(series, title))


def roc_charts(
    named: Sequence[tuple[str, Tally]], title: str = "ROC curves", pens: Mapping[str, Pen] | None = None
) -> list[Chart]:
    """As many charts as it takes to give each curve a pen of its own. The legends show the AUCs."""
    names = [name for name, _ in named]
    pens = pens_by_name(names) | dict(pens or {})
    series = [
        curve(legend_name(name, names) + f" ({three(tally.auc)})" * (tally.n_levels != 2), tally, pens[name])
        for name, tally in named
    ]
    starts = range(0, len(series), len(PENS))
    return [with_legend_below(roc_chart(series[start : start + len(PENS)], title)) for start in starts]


def legend_name(name: str, names: Sequence[str]) -> str:
    """Of a long name, the part from the word at which it first differs from the others."""
    if len(name) <= _LONGEST_LABEL:
        return name
    shared = max(_shared_letters(name, other) for other in names)
    start = 0 if shared < _LONGEST_LABEL else name.rfind(" ", 0, shared) + 1 or shared
    stop = start + _LONGEST_LABEL
    return f"{'…' if start else ''}{name[start:stop]}{'…' if stop < len(name) else ''}"


def _shared_letters(one: str, other: str) -> int:
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), 0)
