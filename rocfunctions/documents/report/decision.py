"""Whether acting on a result does good: the decision curve, and the panel's calibration beside it."""

from dataclasses import dataclass, replace
from math import isnan

import numpy as np

from rocfunctions.analysis.cutoffs import study_prior
from rocfunctions.analysis.markers import Findings
from rocfunctions.analysis.panel import PanelFindings
from rocfunctions.documents.charts import GUIDE, PENS, Axis, Chart, Pen, Series
from rocfunctions.documents.paper import NumberedFigure, Panels
from rocfunctions.documents.report.curves import PANEL_PEN, legend_name, with_legend_below
from rocfunctions.documents.report.parts import TEXT, Brief, Numbering, Part, simple_table
from rocfunctions.documents.sections.diagrams import CHANCE, rate_axis
from rocfunctions.documents.styles import GREY, THREE_DECIMALS, WHOLE_PERCENT
from rocfunctions.stats import bayes
from rocfunctions.stats.calibration import Calibration
from rocfunctions.stats.estimates import Floats, Reals
from rocfunctions.wording.bedside import DECISION_METHOD
from rocfunctions.wording.cutoffs import at_prevalence
from rocfunctions.wording.numbers import capitalised, fixed, rate, sentences

_CALIBRATION_NOTE = (
    "Each dot is a group of people with similar predictions, with the 95% confidence interval of its "
    "observed share of cases. On the diagonal, predictions are right."
)
_BENEFIT_NOTE = (
    "Net benefit is true positives per patient, minus false positives weighted by the odds of the threshold. "
    "The highest is the best."
)
_LISTED = [5, 10, 20, 30, 40]  # of the thresholds
_BASE_PEN = replace(PANEL_PEN, dash="sysDash", width=1.5)


@dataclass(frozen=True)
class DecisionCurve:
    prevalence: float
    where: str  # the prevalence, in words
    thresholds: Floats
    benefits: dict[str, tuple[Floats, Pen]]
    note: str


def decision_curve(findings: Findings) -> DecisionCurve | None:
    """There is none without a prevalence."""
    study, panel, markers = findings.study, findings.panel, findings.markers
    prevalence = study_prior(study)
    if verified := next((each.verified for each in markers if each.verified), None):
        panel = None  # only a line that is corrected for verification holds for everyone
        if prevalence and not study.prevalences:
            prevalence = verified.prevalence.estimate
    if prevalence is None or isnan(prevalence):
        return None
    policies: dict[str, tuple[Reals, Pen]] = {}
    for marker, pen in zip(markers, PENS, strict=False):
        if (cutoff := marker.recommended) and (marker.verified or not verified):
            name = legend_name(marker.name, [each.name for each in markers])
            name += "" if marker.is_binary else f" {marker.words.positive(cutoff.score)}"
            rates = cutoff.corrected or cutoff.rates
            if marker.verified:
                rates = marker.verified.sensitivity.estimate, marker.verified.specificity.estimate
            policies[name] = rates, pen
    if panel:
        policies[panel.marker.name] = panel.decision_rates, PANEL_PEN
        if panel.added:
            policies[panel.added.base.marker.name] = panel.added.base.decision_rates, _BASE_PEN
    if not policies:
        return None
    policies["Treat everyone"] = (1, 0), Pen(GREY, "dash", 1)
    policies["Treat nobody"] = (0, 1), replace(GUIDE, width=1.5)
    thresholds = bayes.decision_thresholds(prevalence)
    corrected = panel or (not verified and any(each.corrected for m in markers for each in m.cutoffs[:1]))
    return DecisionCurve(
        prevalence,
        at_prevalence(prevalence, not study.prevalences),
        thresholds,
        {
            name: (bayes.net_benefit(se, sp, prevalence, thresholds), pen)
            for name, ((se, sp), pen) in policies.items()
        },
        sentences(
            _BENEFIT_NOTE,
            "Only the test that could be corrected for partial verification is shown." if verified else "",
            "A model treats those whose predicted risk reaches the threshold." if panel else "",
            "Whatever was derived from these data is corrected for optimism." if corrected else "",
        ),
    )


def decision_part(curve: DecisionCurve, panel: PanelFindings | None, numbering: Numbering) -> Part:
    decimals = 3 if curve.prevalence > 0.05 else 5
    format = THREE_DECIMALS if decimals == 3 else "0.00000"
    heads = [("Policy", TEXT), *((f"Threshold {rate(at)}", format) for at in curve.thresholds[_LISTED])]
    rows = ((name, *line[_LISTED]) for name, (line, _) in curve.benefits.items())
    exhibit = simple_table(numbering.table(), f"Net benefit at {curve.where}", heads, rows, curve.note)
    results = ""
    if panel and panel.added and panel.marker.name in curve.benefits:
        near = min(_LISTED, key=lambda place: abs(curve.thresholds[place] - curve.prevalence))
        full, base = (
            fixed(curve.benefits[m.marker.name][0][near], decimals) for m in (panel, panel.added.base)
        )
        results = (
            f"At {curve.where} and a threshold of {rate(curve.thresholds[near])}, net benefit was {full} "
            f"for the panel and {base} for the base model."
        )
    return Part("Net benefit", "Net benefit", [exhibit], brief=Brief(DECISION_METHOD, results))


def decision_figures(
    findings: Findings, curve: DecisionCurve | None, numbering: Numbering
) -> list[NumberedFigure]:
    """The main text's last figure: the panel's calibration, the decision curve, both or neither."""
    charts, titles, notes = [], [], []
    if panel := findings.panel:
        validated = findings.held_out.calibration if findings.held_out else None
        charts.append(_calibration_chart(validated or panel.calibration))
        titles.append(f"calibration of the panel{' in the validation set' if validated else ''}")
        apparent = "The panel was fitted to these people, so it looks better here than it will in others."
        notes.append(sentences(_CALIBRATION_NOTE, "" if validated else apparent))
    if curve:
        charts.append(_decision_chart(curve))
        where = " in the development set" if findings.held_out else ""
        titles.append(f"decision curve{where} at {curve.where}")
        notes.append(curve.note)
    if not charts:
        return []
    if len(charts) > 1:
        titles = [f"{title} ({letter})" for title, letter in zip(titles, "AB", strict=True)]
    title, shows = " and ".join(titles), " and ".join(chart.title.lower() for chart in charts)
    picture = Panels(charts, 2) if len(charts) > 1 else charts[0]
    return [NumberedFigure(numbering.figure(), capitalised(title), picture, notes, shows)]


def _decision_chart(curve: DecisionCurve) -> Chart:
    top, unit = 50 * float(curve.thresholds[1]), 10 ** np.floor(np.log10(curve.prevalence / 6))
    step = float(next(unit * times for times in (1, 2, 5, 10) if curve.prevalence <= 6 * unit * times))
    across = Axis("Threshold probability", 0, top, top / 5, WHOLE_PERCENT)
    up = Axis("Net benefit", -step, step * (curve.prevalence // step + 1), step)
    x = curve.thresholds.tolist()
    series = [Series(name, x, line.tolist(), pen) for name, (line, pen) in curve.benefits.items()]
    return with_legend_below(Chart("Decision curve", across, up, series))


def _calibration_chart(calibration: Calibration) -> Chart:
    groups, thin = calibration.groups, replace(PANEL_PEN, width=1)
    whiskers = [Series("", [group.predicted] * 2, list(group.observed.limits), thin) for group in groups]
    predicted, observed = [g.predicted for g in groups], [g.observed.estimate for g in groups]
    series = [CHANCE, *whiskers, Series("", predicted, observed, PANEL_PEN.dots())]
    axes = rate_axis("Predicted probability"), rate_axis("Observed share of cases")
    return Chart("Calibration", *axes, series, legend=False)
