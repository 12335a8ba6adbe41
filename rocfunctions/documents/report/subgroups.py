"""The report's results within subgroups, and its covariate-adjusted AUCs."""

from collections.abc import Sequence
from itertools import islice
from math import isfinite

from rocfunctions.analysis.covariates import Adjusted, ByGroup
from rocfunctions.documents.charts import GUIDE, PENS, Axis, Chart, Pen, Series
from rocfunctions.documents.contents import CI
from rocfunctions.documents.paper import Exhibit, NumberedFigure, NumberedTable, Panels
from rocfunctions.documents.report.aucs import ABBREVIATIONS
from rocfunctions.documents.report.curves import CURVES_NOTE, legend_name, lettered, roc_charts
from rocfunctions.documents.report.marker_table import over_its_ci, rate_cells
from rocfunctions.documents.report.parts import (
    INDENT,
    MOST_SAID,
    TEXT,
    Brief,
    Numbering,
    Part,
    TableRow,
    simple_table,
    tabulate,
)
from rocfunctions.documents.sections.diagrams import rate_axis
from rocfunctions.documents.styles import COUNT, ONE_DECIMAL, THREE_DECIMALS, TWO_DECIMALS
from rocfunctions.stats.subgroups import EqualAucs, GroupAuc
from rocfunctions.study.design import MarkerStudy
from rocfunctions.wording import subgroups
from rocfunctions.wording.cautions import by_marker
from rocfunctions.wording.numbers import NO_VALUE, interval, joined, percent, sentences, uncapitalised, whole
from rocfunctions.wording.scores import without_unit

_MOST_CHARTS = 4
_MOST_PLOTTED = 20  # markers
_MOST_ROWS_IN_MAIN_TEXT = 24


def subgroups_part(study: MarkerStudy, results: Sequence[ByGroup], numbering: Numbering) -> Part:
    columns = joined(list(dict.fromkeys(each.aucs.name for each in results)))
    leading = [each for each in results if each.findings is results[0].findings]
    main = (
        results if sum(len(each.aucs.groups) + 1 for each in results) <= _MOST_ROWS_IN_MAIN_TEXT else leading
    )
    exhibits: list[Exhibit] = [_aucs_and_tests(results, numbering.table(), f"AUCs by {columns}")]
    if main is not results:
        exhibits.append(
            _accuracy_table(study, results, numbering.table(), f"Accuracy of every marker by {columns}")
        )
    for column in dict.fromkeys(each.aucs.name for each in results):
        scores = [each for each in results if each.aucs.name == column and not each.findings.marker.is_yes_no]
        if scores:
            exhibits.append(_curves(scores, numbering.figure()))
    brief = Brief(
        sentences(
            f"The analysis was repeated in subgroups by {columns}.",
            subgroups.test_method(list(filter(None, map(_shown_test, main)))),
        ),
        sentences(*map(_sentence, leading[:MOST_SAID])),
        _accuracy_table(study, main, "", f"Accuracy by {columns}"),
    )
    cautions = by_marker(
        [(each.findings.name, each.cautions) for each in results], len(results) // len(leading)
    )
    return Part("Subgroups", f"By {columns}", exhibits, cautions=cautions, brief=brief)


def _shown_test(result: ByGroup) -> EqualAucs | None:
    """The main text gives a yes/no test no AUC."""
    return None if result.findings.marker.is_yes_no else result.aucs.test


def _curves(results: Sequence[ByGroup], label: str) -> NumberedFigure:
    charts = [
        chart
        for each in results[:_MOST_CHARTS]
        for chart in roc_charts([(g.label, g.tally) for g in each.aucs.groups if g.tally], each.findings.name)
    ][:_MOST_CHARTS]
    if len(charts) > 1:
        notes = [lettered(chart.title for chart in charts), CURVES_NOTE]
        return NumberedFigure(label, f"ROC curves by {results[0].aucs.name}", Panels(charts), notes)
    return NumberedFigure(
        label, f"ROC curves of {charts[0].title}, by {results[0].aucs.name}", charts[0], [CURVES_NOTE]
    )


def _sentence(result: ByGroup) -> str:
    name, column = without_unit(result.findings.marker.name), result.aucs.name
    if not result.findings.marker.is_yes_no or not result.at_cutoff:
        return f"By {column}, {uncapitalised(subgroups.aucs_by_group(name, result.aucs))}"
    each = [
        f"{percent(accuracy.sensitivity.estimate)} and {percent(accuracy.specificity.estimate)} for "
        f"{subgroups.group_name(column, label)}"
        for label, (_, accuracy) in result.at_cutoff.items()
    ]
    return f"By {column}, the sensitivity and specificity of {name} were {'; '.join(each)}."


def _accuracy_table(study: MarkerStudy, results: Sequence[ByGroup], label: str, title: str) -> NumberedTable:
    tested, rows = any(map(_shown_test, results)), list[TableRow]()
    for each in results:
        findings, test = each.findings, _shown_test(each)
        rule = findings.rule(findings.recommended) if findings.recommended else findings.name
        rows.append((f"{rule}, by {each.aucs.name}", None, None, None, test.p if test else None))
        rows += (_accuracy_row(each, group) for group in each.aucs.groups)
    heads = [("Subgroup", TEXT), *(f"{name} ({CI})" for name in ("AUC", "Sensitivity", "Specificity"))]
    if all(each.findings.marker.is_yes_no for each in results):
        heads, rows = [heads[0], *heads[2:]], [(row[0], *row[2:]) for row in rows]
    note = sentences(
        ABBREVIATIONS,
        "Sensitivity and specificity are at the cutoff of the whole sample, with n/N.",
        "The p value tests whether the subgroups' AUCs are equal." if tested else "",
        "The CIs allow for several observations per patient. A test of equal AUCs cannot, and is left out."
        if study.patients is not None
        else "",
    )
    return simple_table(label, title, heads + ["p"] * tested, rows, note)


def _accuracy_row(result: ByGroup, group: GroupAuc) -> TableRow:
    shares = [NO_VALUE] * 2
    if group.label in result.at_cutoff:
        counts, accuracy = result.at_cutoff[group.label]
        shares = rate_cells(accuracy, counts)
    auc = NO_VALUE if result.findings.marker.is_yes_no else over_its_ci(group.auc)
    return INDENT + group.label, auc, *shares, None


def _aucs_and_tests(results: Sequence[ByGroup], label: str, title: str) -> NumberedTable:
    heads = ["Marker", ("Subgroup", TEXT), "AUC", CI]
    rows = [
        (name, f"{column}: {g.label}", g.auc.estimate, interval(g.auc), g.n_positive, g.n_negative)
        for each in results
        for name, column in [(each.findings.name, each.aucs.name)]
        for g in each.aucs.groups
    ]
    tables = [tabulate([*heads, "Cases", "Controls"], rows)]
    tests = [_test_row(each, each.aucs.test) for each in results if each.aucs.test]
    notes = [ABBREVIATIONS]
    if tests:
        heads = ["Marker", ("Comparison", TEXT), "Difference", CI]
        tables.append(tabulate([*heads, ("t or Q", TWO_DECIMALS), ("df", ONE_DECIMAL), "p"], tests))
        notes.append(subgroups.test_method([each.aucs.test for each in results if each.aucs.test]))
    return NumberedTable(label, title, tables, notes)


def _test_row(result: ByGroup, test: EqualAucs) -> TableRow:
    name, column, difference = result.findings.name, result.aucs.name, test.difference
    if difference is None:
        return name, f"{column}: all", None, None, test.statistic, (test.df, COUNT), test.p
    order = f"{column}: {' − '.join(test.labels)}"
    return name, order, difference.estimate, interval(difference), test.statistic, test.df, test.p


def adjusted_part(study: MarkerStudy, results: Sequence[Adjusted], numbering: Numbering) -> Part:
    covariates = joined([without_unit(covariate.name) for covariate in study.covariates])
    heads = ["Marker", ("Adjusted AUC", THREE_DECIMALS), CI]
    heads += [("Unadjusted AUC", THREE_DECIMALS), CI, "n", "Method"]
    rows = [
        (
            *(each.marker.name, each.auc.adjusted.estimate, interval(each.auc.adjusted)),
            *(each.auc.unadjusted.estimate, interval(each.auc.unadjusted), each.rows),
            f"{whole(each.auc.strata)} strata" if each.auc.strata else "Linear model",
        )
        for each in results
    ]
    note = (
        f"{ABBREVIATIONS} The adjusted AUC compares each case with controls who have the same covariates. "
        "Both AUCs are for the n participants who had the marker and every covariate."
    )
    title, chart = f"AUCs adjusted for {covariates}", _side_by_side(results[:_MOST_PLOTTED])
    exhibits: list[Exhibit] = [
        simple_table(numbering.table(), title, heads, rows, note),
        NumberedFigure(numbering.figure(), title, chart, ["The lines are 95% confidence intervals."]),
    ]
    aucs = {without_unit(each.marker.name): each.auc for each in results}
    said = subgroups.adjusted_aucs(dict(islice(aucs.items(), MOST_SAID)), covariates)
    brief = Brief(subgroups.adjustment_method(aucs, covariates), said)
    cautions = by_marker([(each.marker.name, each.cautions) for each in results], len(results))
    return Part("Adjusted", f"Adjusted for {covariates}", exhibits, cautions=cautions, brief=brief)


def _side_by_side(results: Sequence[Adjusted]) -> Chart:
    """A forest plot: each marker's name, and under it both its AUCs with their confidence intervals."""
    names, top = [each.marker.name for each in results], len(results)
    series = [Series("", [0.5, 0.5], [0, top], GUIDE)]
    for place, each in enumerate(results):
        series.append(Series(legend_name(each.marker.name, names), [0], [top - place - 0.2], GUIDE, "r"))
        kinds = ("Unadjusted", each.auc.unadjusted, 0.45), ("Adjusted", each.auc.adjusted, 0.7)
        for (kind, auc, drop), pen in zip(kinds, (PENS[0].dots("square"), PENS[1].dots()), strict=True):
            height = top - place - drop
            if all(map(isfinite, auc.limits)):
                series.append(Series("", list(auc.limits), [height, height], Pen(pen.colour, width=1.25)))
            series.append(Series("" if place else kind, [auc.estimate], [height], pen))
    up = Axis(low=0, high=top, visible=False)
    return Chart("Adjusted and unadjusted AUCs", rate_axis("AUC"), up, series, height=4.5 + 1.6 * top)
