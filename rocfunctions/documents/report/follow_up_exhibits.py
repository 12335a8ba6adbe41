"""The tables and figures of a follow-up study."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from rocfunctions.analysis.follow_up import AtHorizon, FollowUpFindings
from rocfunctions.documents.charts import GUIDE, PENS, Axis, Chart, Pen, Series
from rocfunctions.documents.contents import CI, CI_ENDS
from rocfunctions.documents.paper import NumberedFigure, NumberedTable, Panels
from rocfunctions.documents.report.aucs import ABBREVIATIONS, differences_table
from rocfunctions.documents.report.curves import (
    CURVE_POINTS,
    DIAGONAL,
    LEGEND_NOTE,
    first_shown,
    legend_name,
    legend_with_auc,
    lettered,
    pens_by_name,
    with_legend_below,
)
from rocfunctions.documents.report.marker_table import NO_CUTOFF, footnotes, over_its_ci
from rocfunctions.documents.report.parts import (
    INDENT,
    Head,
    Numbering,
    TableRow,
    estimate_cells,
    simple_table,
    tabulate,
)
from rocfunctions.documents.sections.diagrams import roc_chart
from rocfunctions.documents.styles import COUNT, GENERAL, ONE_DECIMAL, THREE_DECIMALS
from rocfunctions.stats.describe import round_edges
from rocfunctions.wording.abbreviations import spelled_out
from rocfunctions.wording.aucs import holm_note
from rocfunctions.wording.follow_up import time_text
from rocfunctions.wording.numbers import percent, uncapitalised
from rocfunctions.wording.scores import ScoreWords

_MOST_PANELS = 4


def accuracy_table(findings: FollowUpFindings, label: str) -> NumberedTable:
    """Predictive values hold only at the sample's own risk, and so only for a consecutive sample."""
    study = findings.study
    measures = ["Sensitivity", "Specificity", *["PPV", "NPV"] * study.consecutive]
    heads = [f"AUC\n({CI})", "Cutoff", *(f"{name}\n({CI})" for name in measures)]
    rows: list[list[str]] = []
    for time in study.horizons:
        rows.append([f"At {time_text(time, study.unit)}", *[""] * len(heads)])
        rows += (row for at in findings.at(time) for row in _accuracy_rows(at))
    notes = [
        spelled_out("AUC", "CI", *measures),
        "Estimates are weighted for the people who were censored earlier.",
        *footnotes(rows),
    ]
    return simple_table(label, "Accuracy for the event by each time point", ["Marker", *heads], rows, *notes)


def _accuracy_rows(at: AtHorizon) -> Iterator[list[str]]:
    auc = over_its_ci(at.auc, beside="§" * at.marker.is_yes_no)
    opening = [INDENT + at.marker.name, auc]
    if not at.cutoffs:
        yield [*opening, *NO_CUTOFF]
    for cutoff in at.cutoffs:
        rule = ScoreWords(at.marker.sign, at.marker.score_names).positive(cutoff.score, alone=True)
        rates = (over_its_ci(rate, percent) for rate in vars(cutoff.rates).values())
        yield [*opening, rule + "*" * cutoff.is_chosen, *rates]
        opening = ["", ""]


def comparison_table(findings: FollowUpFindings) -> NumberedTable:
    times = tabulate([_time_head(findings)], ([pair.time] for pair in findings.pairs))
    return differences_table(findings.pairs, len(findings.pairs), *times.columns)


def auc_tables(findings: FollowUpFindings, numbering: Numbering) -> Iterator[NumberedTable]:
    markers = {each.marker.name: each for each in findings.markers}
    heads = ["Marker", _time_head(findings), "AUC", "SE", *CI_ENDS]
    tests = [
        "p against chance",
        "Holm-adjusted p",
        "Cases",
        "Controls",
        ("Censored earlier", COUNT),
    ]
    rows: list[TableRow] = [
        (name, by.time, *estimate_cells(at.auc), at.auc.p, at.adjusted_p, *by.sizes, by.censored)
        for name, each in markers.items()
        for at in each.at_horizons
        for by in [at.horizon]
    ]
    note = f"{spelled_out('AUC', 'CI', 'SE')} {holm_note('markers and time points')}"
    yield simple_table(numbering.table(), "Time-dependent AUCs", heads + tests, rows, note)

    of_c = ["Marker", ("C", THREE_DECIMALS), "SE", *CI_ENDS, ("Events", COUNT)]
    rows = [(name, *estimate_cells(m.concordance.c), m.concordance.events) for name, m in markers.items()]
    note = "C is how often, of two people, the one with the earlier event had the more suggestive result."
    yield simple_table(numbering.table(), "Harrell's C", of_c, rows, note)

    rows = [
        (name, at, *estimate_cells(auc)) for name, m in markers.items() for at, auc in m.over_time.items()
    ]
    note = f"{ABBREVIATIONS} Each CI holds for one time point."
    yield simple_table(numbering.table(), "AUCs over time", heads, rows, note)


def _time_title(findings: FollowUpFindings) -> str:
    return f"{findings.study.unit.capitalize()}s" if findings.study.unit else "Time"


def _time_head(findings: FollowUpFindings) -> Head:
    whole = all(float(time).is_integer() for each in findings.markers for time in each.over_time)
    return _time_title(findings), COUNT if whole else GENERAL


def _pens(findings: FollowUpFindings) -> dict[str, Pen]:
    """Of the markers that are drawn."""
    return pens_by_name(each.marker.name for each in findings.markers[: len(PENS)])


def roc_chart_at(findings: FollowUpFindings, time: float) -> Chart:
    pens, series = _pens(findings), []
    for at in (each for each in findings.at(time) if each.marker.name in pens):
        name = legend_with_auc(at.marker.name, list(pens), None if at.marker.is_yes_no else at.auc)
        pen = pens[at.marker.name]
        sensitivity, specificity = (rates[::-1] for rates in at.horizon.curve(at.ranked)[:2])
        along = np.maximum.accumulate(sensitivity + 1 - specificity)
        shown = np.unique(np.searchsorted(along, np.linspace(0, along[-1], CURVE_POINTS)))
        if len(along) < CURVE_POINTS:
            shown = np.arange(len(along))

        if at.marker.is_yes_no:
            shown, pen = shown[1:2], pen.dots(size=9)
        series.append(Series(name, (1 - specificity[shown]).tolist(), sensitivity[shown].tolist(), pen))
    return with_legend_below(roc_chart(series, f"At {time_text(time, findings.study.unit)}"))


def roc_figure(findings: FollowUpFindings, label: str) -> NumberedFigure:
    times = findings.study.horizons[:_MOST_PANELS]
    charts = [roc_chart_at(findings, time) for time in times]
    when = [uncapitalised(chart.title) for chart in charts]
    notes = [
        *[lettered(when)] * (len(charts) > 1),
        LEGEND_NOTE,
        DIAGONAL,
        *first_shown(len(findings.markers)),
    ]
    title = "Time-dependent ROC curves" + f" {when[0]}" * (len(charts) == 1)
    return NumberedFigure(label, title, Panels(charts) if len(charts) > 1 else charts[0], notes, "ROC curves")


def over_time_figure(findings: FollowUpFindings, label: str) -> NumberedFigure:
    pens = _pens(findings)
    drawn = [each for each in findings.markers if each.marker.name in pens]
    edges = round_edges(np.array([0, max(max(each.over_time) for each in drawn)]), 8).tolist()
    series, lowest = [Series("", [0, edges[-1]], [0.5, 0.5], GUIDE)], 0.5
    for each in drawn:
        times, pen = list(each.over_time), pens[each.marker.name]
        aucs, *limits = np.transpose(
            [(auc.estimate, *auc.limits) for auc in each.over_time.values()]
        ).tolist()
        dotted = replace(pen, marker="circle", size=4)
        series.append(Series(legend_name(each.marker.name, list(pens)), times, aucs, dotted))
        limits *= len(drawn) == 1
        series += (Series("", times, ends, Pen(pen.colour, "sysDash", 0.75)) for ends in limits)
        lowest = min(lowest, np.nanmin([aucs, *limits]))
    across = Axis(_time_title(findings), 0, edges[-1], edges[1])
    up = Axis("AUC", float(np.floor(10 * lowest - 0.01).clip(0) / 10), 1, 0.1, ONE_DECIMAL)
    note = "The horizontal line is chance." + f" The dashed lines are pointwise {CI}s." * (len(drawn) == 1)
    chart = with_legend_below(Chart("AUC over time", across, up, series))
    return NumberedFigure(label, "AUC over time", chart, [note, *first_shown(len(findings.markers))])
