"""The report's results in the validation set: the rows that were held out."""

from collections.abc import Sequence
from dataclasses import replace

from rocfunctions.analysis.held_out import Validation
from rocfunctions.analysis.markers import Findings
from rocfunctions.analysis.single import MarkerFindings
from rocfunctions.documents.charts import PENS
from rocfunctions.documents.contents import CI, CI_ENDS
from rocfunctions.documents.paper import Exhibit, NumberedFigure, NumberedTable
from rocfunctions.documents.report.accuracy_tables import accuracy_table
from rocfunctions.documents.report.aucs import comparison_table
from rocfunctions.documents.report.curves import CURVES_NOTE, PANEL_PEN, pens_by_name, roc_charts
from rocfunctions.documents.report.cutoffs import accuracy_sentence, panel_sentence
from rocfunctions.documents.report.marker_table import marker_entry, marker_table
from rocfunctions.documents.report.parts import Brief, Numbering, Part, estimate_cells, simple_table
from rocfunctions.documents.styles import RISK, THREE_DECIMALS, TWO_DECIMALS
from rocfunctions.stats.calibration import Calibration
from rocfunctions.study.design import Marker
from rocfunctions.wording import aucs, panels
from rocfunctions.wording.abbreviations import spelled_out
from rocfunctions.wording.numbers import MOST_NAMED, each_with_ci, interval, joined, percent, sentences, two
from rocfunctions.wording.scores import without_unit


def held_out_part(findings: Findings, held_out: Validation, numbering: Numbering) -> Part:
    study, validations, calibration = findings.study, held_out.markers, held_out.calibration
    exhibits: list[Exhibit] = []
    if rows := [(each.name, *estimate_cells(each.auc)) for each in validations if not each.marker.is_yes_no]:
        heads, note = ["Marker", "AUC", "SE", *CI_ENDS], spelled_out("AUC", "CI", "SE")
        exhibits.append(simple_table(numbering.table(), "AUCs in the validation set", heads, rows, note))
    if held_out.comparisons.pairs:
        title = "The panel against each marker, in the validation set"
        exhibits.append(comparison_table(held_out.comparisons, numbering.table(), title))
    for each in validations:
        if each.cutoffs:
            title = f"Accuracy of {_name(each.marker)} in the validation set"
            exhibits.append(accuracy_table(numbering.table(), title, each.cutoffs, each.words))
    if calibration:
        exhibits.append(_calibration(calibration, numbering.table()))
    pens = pens_by_name(each.name for each in findings.markers)
    pens |= {findings.panel.marker.name: PANEL_PEN} if findings.panel else {}
    curves = [(each.name, each.tally) for each in validations if each.name in pens]
    for chart in roc_charts(curves[: len(PENS)], pens=pens):
        title = "ROC curves in the validation set"
        exhibits.append(NumberedFigure(numbering.figure(), title, chart, [CURVES_NOTE]))
    chosen = any(
        each.marker.column and each.cutoffs and not each.marker.cutoffs and not each.marker.is_yes_no
        for each in validations
    )
    derived = [*["the cutoffs"] * chosen, *["the panel"] * bool(calibration)]
    methods = sentences(
        f"A validation set ({study.held_out_name}) was held out, and all other results are from the rest.",
        f"We applied {joined(derived)} to it unchanged." if derived else "",
        "There, AUCs were compared by DeLong's test." if held_out.comparisons.pairs else "",
        panels.CALIBRATION_METHOD if calibration else "",
    )
    brief = Brief(methods, _results(held_out), _table(validations)) if validations else Brief(methods)
    return Part("Validation", "The validation set", exhibits, cautions=held_out.cautions, brief=brief)


def _name(marker: Marker) -> str:
    """A fitted model has no column."""
    return without_unit(marker.name) if marker.column else f"the {marker.name.lower()}"


def _table(validations: Sequence[MarkerFindings]) -> NumberedTable:
    entries = [replace(marker_entry(each), cutoffs=each.cutoffs[:1]) for each in validations]
    return marker_table("", "Diagnostic accuracy in the validation set", entries, validated=True)


def _calibration(calibration: Calibration, label: str) -> NumberedTable:
    slope, shift, observed = calibration.slope, calibration.in_the_large, calibration.observed
    rows = [
        ("Calibration slope", (slope.estimate, TWO_DECIMALS), interval(slope, two)),
        ("Calibration in the large", (shift.estimate, TWO_DECIMALS), interval(shift, two)),
        ("Brier score", (calibration.brier, THREE_DECIMALS), None),
        ("Mean predicted probability", calibration.mean_predicted, None),
        ("Observed share of cases", observed.estimate, interval(observed, percent)),
    ]
    note = f"Perfect predictions have a slope of 1 and a calibration in the large of 0. {spelled_out('CI')}"
    title = "Calibration of the panel in the validation set"
    return simple_table(label, title, ["Measure", ("Estimate", RISK), CI], rows, note)


def _results(held_out: Validation) -> str:
    (first, *_), pairs = held_out.markers, held_out.comparisons.pairs
    scores = [each for each in held_out.markers if not each.marker.is_yes_no][:MOST_NAMED]
    each = [(score.auc, f"for {_name(score.marker)}") for score in scores]
    at_cutoff = [
        panel_sentence(cutoff)
        if held_out.calibration
        else accuracy_sentence(first.marker.name, first.words, cutoff, first.marker.is_yes_no)
        for cutoff in first.cutoffs[:1]
    ]
    return sentences(
        f"In the validation set, the AUC was {each_with_ci(each)}."
        if each
        else "The results in the validation set were as follows.",
        *(
            aucs.comparison(_name(first.marker), _name(pair.second), pair.difference, holm_p=pair.holm_p)
            for pair in pairs[:1]
        ),
        *at_cutoff,
        panels.calibrated(held_out.calibration) if held_out.calibration else "",
    )
