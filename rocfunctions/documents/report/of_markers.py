"""The report on a study of markers."""

from collections.abc import Sequence
from copy import deepcopy

from rocfunctions.analysis.cutoffs import study_prior
from rocfunctions.analysis.markers import Findings
from rocfunctions.documents.paper import NumberedFigure, NumberedTable
from rocfunctions.documents.report.aucs import assessed, aucs_part, in_a_title, screening_part
from rocfunctions.documents.report.audit import audit_sheet, how_read
from rocfunctions.documents.report.cutoffs import cutoffs_part
from rocfunctions.documents.report.decision import (
    DecisionCurve,
    decision_curve,
    decision_figures,
    decision_part,
)
from rocfunctions.documents.report.held_out import held_out_part
from rocfunctions.documents.report.likelihood import bedside_scale, likelihood_part
from rocfunctions.documents.report.marker_figures import dot_plots, figures_part, paper_figures, roc_figure
from rocfunctions.documents.report.marker_participants import Participants
from rocfunctions.documents.report.marker_table import TableEntry, marker_entry, marker_table, over_its_ci
from rocfunctions.documents.report.panel import panel_part
from rocfunctions.documents.report.participants import group_names
from rocfunctions.documents.report.parts import Numbering, Part, with_numbered_tables
from rocfunctions.documents.report.stard import usual_answers
from rocfunctions.documents.report.subgroups import adjusted_part, subgroups_part
from rocfunctions.documents.report.two_results import two_results_part
from rocfunctions.documents.report.write_up import MainText, Overview, WriteUp
from rocfunctions.documents.sections.bedside import bedside_sheets
from rocfunctions.wording.numbers import sentences, uncapitalised
from rocfunctions.wording.scores import ScoreWords

_NO_PREVALENCE = "No prevalence was given, so there are no predictive values and no decision curve."


def write_up_markers(findings: Findings) -> WriteUp:
    study, markers, people = findings.study, findings.markers, Participants(findings)
    main, supplement, groups = Numbering(""), Numbering(), group_names(study)
    analysed = [each.marker for each in markers]
    prevalence = study_prior(study)

    described, accuracy = people.table(main.table()), _accuracy(findings, main.table())
    flow, curves = people.diagram(main.figure()), roc_figure(main.figure(), markers, findings.panel)
    benefit = decision_curve(findings)
    dots, decision = dot_plots(main, markers, groups), decision_figures(findings, benefit, main)

    aucs = aucs_part(findings, supplement)
    screening = [screening_part(findings, supplement)] if findings.screened else []
    cutoffs = cutoffs_part(markers, supplement, groups)
    details = likelihood_part(markers, supplement, groups), figures_part(study, markers, groups, supplement)
    further = _further_parts(findings, benefit, supplement)
    (aucs, *further), tables = with_numbered_tables([aucs, *further], main, supplement)

    stated = [aucs, cutoffs, *further]
    usual = sentences(aucs.brief.methods, cutoffs.brief.methods)
    *methods, closing = filter(None, [usual, sentences(*(part.brief.methods for part in further))])
    results = _results(findings, stated, f"{accuracy.label} and {curves.label}", dots, decision)
    return WriteUp(
        f"Diagnostic accuracy of {in_a_title([each.marker for each in findings.screened] or analysed)}",
        study.audit.source,
        findings.cautions,
        sentences(people.rows_sentence(), _NO_PREVALENCE if prevalence is None else ""),
        reading=how_read(study),
        main=MainText(
            [*methods, sentences(closing, people.missing_method(analysed))],
            [people.results(flow.label, described.label), *results],
            [described, accuracy, *tables],
            [flow, curves, *dots, *decision],
        ),
        overview=Overview(accuracy, [part.brief.results for part in stated], curves.picture),
        parts=[aucs, *screening, cutoffs, *details, *further],
        stard=_stard(findings, flow, described, accuracy),
        audit=audit_sheet(people, analysed),
        bedside=bedside_sheets(list(map(bedside_scale, markers)), prevalence),
        paper_figures=lambda: paper_figures(markers, deepcopy(supplement)),
    )


def _results(
    findings: Findings,
    parts: Sequence[Part],
    accuracy: str,
    dots: Sequence[NumberedFigure],
    decision: Sequence[NumberedFigure],
) -> list[str]:
    """The parts' paragraphs, between the sentences that cite the main table and the figures."""
    what = assessed([each.marker for each in findings.markers])
    also = "".join(f", and {figure.label} the individual results" for figure in dots)
    first, *others = (part.main_results for part in parts)
    *paragraphs, last = filter(
        None, [sentences(f"{accuracy} show the accuracy of {what}{also}.", first), *others]
    )
    closing = (f"{each.label} shows the {uncapitalised(each.title)}." for each in decision)
    return [*paragraphs, sentences(last, *closing)]


def _further_parts(findings: Findings, benefit: DecisionCurve | None, numbering: Numbering) -> list[Part]:
    study, parts = findings.study, []
    if findings.two_results:
        parts.append(two_results_part(findings.two_results, numbering))
    if findings.by_group:
        parts.append(subgroups_part(study, findings.by_group, numbering))
    if findings.adjusted:
        parts.append(adjusted_part(study, findings.adjusted, numbering))
    if findings.panel:
        parts.append(panel_part(findings, findings.panel, numbering))
    if benefit:
        parts.append(decision_part(benefit, findings.panel, numbering))
    if findings.held_out:
        parts.append(held_out_part(findings, findings.held_out, numbering))
    return parts


def _accuracy(findings: Findings, label: str) -> NumberedTable:
    entries = list(map(marker_entry, findings.markers))
    if panel := findings.panel:
        auc = over_its_ci(panel.auc, beside="†")
        entries.append(TableEntry(panel.marker.name, auc, ScoreWords(1), [*filter(None, [panel.cutoff])]))
    where = "" if findings.study.held_out is None else " in the development set"
    return marker_table(label, f"Diagnostic accuracy{where}", entries)


def _stard(
    findings: Findings, flow: NumberedFigure, described: NumberedTable, accuracy: NumberedTable
) -> dict[str, str]:
    indeterminate = any(each.marker.indeterminate is not None for each in findings.markers)
    return usual_answers(accuracy.label, described.label, flow.label) | {
        "15": f"Methods; {accuracy.label}" if indeterminate else "No result was marked as indeterminate",
        "17": "Methods" if findings.by_group or findings.adjusted else "",
        "23": f"{flow.label}; {accuracy.label}",
    }
