"""The figures of a study of markers: ROC curves, dot plots, pyramids and precision–recall curves."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import isfinite

import numpy as np

from rocfunctions.analysis.cutoffs import study_prior
from rocfunctions.analysis.observed import CONFIDENCE
from rocfunctions.analysis.panel import PanelFindings
from rocfunctions.analysis.single import MarkerFindings
from rocfunctions.documents.charts import GUIDE, PENS, Chart, Pen, Pyramid, Series
from rocfunctions.documents.paper import BandedChart, ConfidenceBand, DotPlot, NumberedFigure, Panels
from rocfunctions.documents.report.curves import (
    CURVES_NOTE,
    DIAGONAL,
    LEGEND_NOTE,
    PANEL_PEN,
    curve,
    first_shown,
    legend_name,
    roc_chart_with_cis,
    roc_charts,
    with_legend_below,
)
from rocfunctions.documents.report.parts import Numbering, Part
from rocfunctions.documents.sections.diagrams import rate_axis
from rocfunctions.stats.bayes import ppv
from rocfunctions.stats.estimates import Estimate
from rocfunctions.stats.histogram import histogram
from rocfunctions.stats.operating_points import sensitivity_at
from rocfunctions.stats.tally import Tally
from rocfunctions.study.design import MarkerStudy
from rocfunctions.wording.cutoffs import BAND_NOTE, at_prevalence

MOST_DRAWN = len(PENS)  # markers in one figure

_BINS = 20
_BAND_RATES = np.linspace(0.01, 0.99, 50)
_CUTOFF_PEN = Pen().dots()


def roc_figure(
    label: str, markers: Sequence[MarkerFindings], panel: PanelFindings | None = None
) -> NumberedFigure:
    shown = markers[:MOST_DRAWN]
    curves: list[tuple[str, Tally, Estimate, Pen]] = [
        (each.name, each.tally, each.auc, pen) for each, pen in zip(shown, PENS, strict=False)
    ]
    kinds = {each.is_binary for each in shown}
    notes = [*[LEGEND_NOTE] * (False in kinds), DIAGONAL]
    notes += [*["A test with two results is a point."] * (True in kinds), *first_shown(len(markers))]
    if panel:
        curves.append((panel.marker.name, panel.tally, panel.auc, PANEL_PEN))
        notes.append("The panel's curve is the apparent one, and its AUC is corrected for optimism.")
    title = "Receiver operating characteristic curve" + "s" * (len(curves) > 1)
    return NumberedFigure(label, title, roc_chart_with_cis(curves), notes, "ROC curves")


def dot_plots(
    numbering: Numbering, markers: Sequence[MarkerFindings], groups: Sequence[str]
) -> list[NumberedFigure]:
    """One figure, unless every test has two results. `groups` names the cases and the controls."""
    shown = [(each, pen) for each, pen in zip(markers, PENS, strict=False) if not each.is_binary]
    if not shown:
        return []
    plots = [_dot_plot(marker, pen, groups) for marker, pen in shown]
    notes = ["Each dot is one result, and the solid lines are the medians."]
    if any(plot.cutoff is not None for plot in plots):
        notes.append("The dashed line marks the cutoff.")
    title = f"Results of {shown[0][0].name if len(shown) == 1 else 'the markers'} in the two groups"
    panels = Panels(plots, 2 if len(plots) == 4 else 3)
    return [
        NumberedFigure(numbering.figure(), title, panels, [*notes, *first_shown(len(markers))], "dot plots")
    ]


def _dot_plot(marker: MarkerFindings, pen: Pen, groups: Sequence[str]) -> DotPlot:
    tally, names = marker.tally, list(marker.marker.score_names.items())
    counts = zip(groups, (tally.positives, tally.negatives), strict=True)
    values = [(name, np.repeat(tally.scores, each)) for name, each in counts]
    plot = DotPlot(marker.name, values, score_names=names, colour=pen.colour)
    if not marker.recommended or not isfinite(line := marker.recommended.score):
        return plot
    if (level := tally.level_of(line)) and line in tally.scores and isfinite(tally.scores[level - 1]):
        line = float(line + tally.scores[level - 1]) / 2  # so that it runs between the dots
    return replace(plot, cutoff=line, cutoff_label=_cutoff_words(marker))


def _cutoff_words(marker: MarkerFindings) -> str:
    return f"Cutoff {marker.words.positive(marker.recommended.score)}" if marker.recommended else ""


def figures_part(
    study: MarkerStudy, markers: Sequence[MarkerFindings], groups: Sequence[str], numbering: Numbering
) -> Part:
    """Those that a workbook can draw, beyond the main text's."""
    further = roc_charts([(marker.name, marker.tally) for marker in markers])[1:]
    figures = [
        NumberedFigure(numbering.figure(), "ROC curves of further markers", chart, [CURVES_NOTE])
        for chart in further
    ]
    if (prevalence := study_prior(study)) is not None:
        where = at_prevalence(prevalence, not study.prevalences)
        figures.append(_precision_recall(numbering.figure(), markers, prevalence, where))
    for start in range(0, len(markers), MOST_DRAWN):
        shown = zip(markers[start:], PENS, strict=False)
        pyramids = Panels([replace(pyramid(each, groups), colour=pen.colour) for each, pen in shown])
        note = "Each bar is the share of its group that had such a result."
        figures.append(NumberedFigure(numbering.figure(), "Distributions of the results", pyramids, [note]))
    return Part("Figures", "Further figures", figures)


def _precision_recall(
    label: str, markers: Sequence[MarkerFindings], prevalence: float, where: str
) -> NumberedFigure:
    names, series = [each.name for each in markers], [Series("", [0, 1], [prevalence] * 2, GUIDE)]
    for marker, pen in zip(markers, PENS, strict=False):
        roc = curve(legend_name(marker.name, names), marker.tally, pen)
        corners = np.arange(len(roc.x))  # an ROC curve is straight between them, but this curve is not
        places = np.linspace(0, corners[-1], corners[-1] * max(1, 100 // len(corners)) + 1)
        false, true = (np.interp(places, corners, np.array(rates, float)) for rates in (roc.x, roc.y))
        precision = ppv(true[true > 0], 1 - false[true > 0], prevalence)
        series.append(replace(roc, x=true[true > 0].tolist(), y=precision.tolist()))
    axes = rate_axis("Sensitivity (recall)"), rate_axis("Positive predictive value (precision)")
    chart = with_legend_below(Chart("Precision–recall curves", *axes, series))
    notes = ["The horizontal line is chance.", *first_shown(len(markers))]
    return NumberedFigure(label, f"{chart.title} at {where}", chart, notes, chart.title)


def pyramid(marker: MarkerFindings, groups: Sequence[str]) -> Pyramid:
    counted = marker.tally.ascending()
    words = replace(marker.words, sign=1)
    if counted.n_levels <= _BINS and all(score in words.names for score in counted.scores):
        bins, cases, controls = list(map(words.written, counted.scores)), counted.positives, counted.negatives
    else:
        binned = histogram(counted, _BINS)
        bins = [words.bin(start, stop, binned.whole) for start, stop in pairwise(binned.edges)]
        cases, controls = binned.positives, binned.negatives
    return Pyramid(marker.name, bins, (groups[1], controls.tolist()), (groups[0], cases.tolist()))


def paper_figures(markers: Sequence[MarkerFindings], numbering: Numbering) -> list[NumberedFigure]:
    """The ROC curves with their confidence bands, which no workbook can shade."""
    shown = [(each, pen) for each, pen in zip(markers, PENS, strict=False) if each.tally.n_levels > 2]
    if not shown or markers[0].observed.patients is not None:  # no band allows for several rows a patient
        return []
    curves = Panels([_banded_curve(marker, pen) for marker, pen in shown])
    return [NumberedFigure(numbering.figure(), "ROC curves with confidence bands", curves, [BAND_NOTE])]


def _banded_curve(marker: MarkerFindings, pen: Pen) -> BandedChart:
    chart = roc_chart_with_cis([(marker.name, marker.tally, marker.auc, pen)], marker.name)
    if cutoff := marker.recommended:
        x, y = 1 - cutoff.rates[1], cutoff.rates[0]
        chart = replace(chart, series=[*chart.series, Series(_cutoff_words(marker), [x], [y], _CUTOFF_PEN)])
    points = sensitivity_at(marker.tally, 1 - _BAND_RATES, CONFIDENCE)
    return BandedChart(
        chart, ConfidenceBand(_BAND_RATES.tolist(), points.lower.tolist(), points.upper.tolist(), pen.colour)
    )
