"""The tables and figures of a reader study."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from rocfunctions.analysis.reader_study import ReaderFindings
from rocfunctions.documents.charts import PENS, Chart, Series
from rocfunctions.documents.contents import CI
from rocfunctions.documents.paper import NumberedFigure, NumberedTable
from rocfunctions.documents.report.curves import (
    CURVES_NOTE,
    DIAGONAL,
    LEGEND_NOTE,
    PANEL_PEN,
    curve,
    first_shown,
    legend_with_auc,
    roc_charts,
    with_legend_below,
)
from rocfunctions.documents.report.parts import (
    INDENT,
    TEXT,
    Head,
    Numbering,
    TableRow,
    simple_table,
    tabulate,
)
from rocfunctions.documents.sections.diagrams import roc_chart
from rocfunctions.documents.styles import COUNT, ONE_DECIMAL, PERCENT, TWO_DECIMALS
from rocfunctions.stats import mrmc
from rocfunctions.stats.estimates import Estimate
from rocfunctions.stats.mrmc_study import AUC, Outcome, average_curve
from rocfunctions.stats.readings import Readings
from rocfunctions.wording import readers
from rocfunctions.wording.abbreviations import spelled_out
from rocfunctions.wording.aucs import holm_note, in_full
from rocfunctions.wording.numbers import NO_VALUE, capitalised, fraction, percent, rate, two, with_ci

_MOST_CHARTS = 24


def _cell(measure: str, value: Estimate) -> str:
    return with_ci(value, readers.spellings(measure)[0], named=False)


def _note(outcomes: Sequence[Outcome]) -> str:
    return spelled_out("CI", *(outcome.measure for outcome in outcomes))


def means_table(findings: ReaderFindings, label: str) -> NumberedTable:
    readings, outcomes = findings.readings, findings.outcomes
    names = [readers.modality(name) or "Readers" for name in readings.modalities]
    rows = [
        [name, *(_cell(each.measure, each.means[place].value) for each in outcomes)]
        for place, name in enumerate(names)
    ]
    if any(outcome.algorithm for outcome in outcomes):
        own = [
            [_cell(each.measure, each.algorithm[place]) if each.algorithm else NO_VALUE for each in outcomes]
            for place in range(len(names))
        ]
        algorithm = readers.algorithm_name(readings)
        if all(cells == own[0] for cells in own):
            rows.append([algorithm, *own[0]])
        else:
            rows += ([f"{algorithm} with {name}", *cells] for name, cells in zip(names, own, strict=True))
    heads = [("Reading", TEXT), *(f"{capitalised(each.measure)} ({CI})" for each in outcomes)]
    parts = [tabulate(heads, rows)]
    shown = list(outcomes)
    for prevalence, both in findings.predictive_values.items():
        heads = [(f"At a prevalence of {rate(prevalence)}", TEXT), *(f"{e.measure} ({CI})" for e in both)]
        rows = [[name, *(_cell(e.measure, e.means[at].value) for e in both)] for at, name in enumerate(names)]
        parts.append(tabulate(heads, rows))
        shown += both
    notes = [_note(shown)]
    if readings.algorithm and readings.algorithm.yes is None and readings.yes is not None:
        auc = with_ci(findings.analysis.auc.algorithm[0])
        notes.append(f"The algorithm's {in_full()} was {auc}.")
    return NumberedTable(label, "Mean performance of the readers", parts, notes)


def _differences(findings: ReaderFindings) -> Iterator[tuple[str, str, mrmc.Difference]]:
    """Each measure, the name of a comparison, and its result."""
    algorithm = readers.algorithm_name(findings.readings)
    for outcome in findings.outcomes:
        for one in outcome.test.differences if outcome.test else ():
            yield outcome.measure, f"{readers.modality(one.first)} − {readers.modality(one.second)}", one
        for one in outcome.standalone:
            where = f" with {readers.modality(one.first)}" if outcome.test else ""
            yield outcome.measure, f"Readers{where} − {algorithm}", one


def differences_table(findings: ReaderFindings, label: str) -> NumberedTable:
    heads = [("Comparison", TEXT), "Measure", f"Difference ({CI})", "p"]
    notes = [_note(findings.outcomes)]
    if findings.cutoff is not None:
        notes.append("Differences in sensitivity and specificity are in percentage points.")
    if len(findings.readings.modalities) > 2:
        heads.append("Holm-adjusted p")
        notes.append(holm_note("pairs of modalities"))
    rows = []
    for measure, name, one in _differences(findings):
        difference = with_ci(one.value, readers.spellings(measure)[1], named=False)
        rows.append((name, capitalised(measure), difference, one.value.p, one.holm_p))
    return simple_table(label, "Differences in mean performance", heads, rows, *notes)


def each_reader_table(findings: ReaderFindings, label: str) -> NumberedTable:
    analysis, readings = findings.analysis, findings.readings
    heads, columns = [], []
    if findings.outcomes[0].measure == AUC:
        heads.append(f"AUC ({CI})")
        columns.append([[_cell(AUC, auc) for auc in row] for row in analysis.each_auc(readings)])
    if findings.cutoff is not None:
        heads += [f"{measure} (n/N; {CI})" for measure in ("Sensitivity", "Specificity")]
        both = zip(analysis.each_accuracy(readings, findings.cutoff), readings.sizes_by_reader, strict=True)
        columns += [[list(map(_with_counts, *row)) for row in zip(*group, strict=True)] for group in both]
    rows, indent = [], INDENT * (len(readings.modalities) > 1)
    for place, name in enumerate(readings.modalities):
        if indent:
            rows.append([readers.modality(name), *[""] * len(columns)])
        own = (column[place] for column in columns)
        rows += (
            [indent + reader, *cells]
            for reader, *cells in zip(readers.reader_names(readings), *own, strict=False)
        )
    notes = [f"{_note(findings.outcomes)} Each CI is for that reader alone."]
    return simple_table(label, "Performance of each reader", [("Reader", TEXT), *heads], rows, *notes)


def _with_counts(share: Estimate, total: int) -> str:
    return with_ci(share, percent, before=fraction(share.estimate * total, total), named=False)


def variance_tables(findings: ReaderFindings, numbering: Numbering) -> list[NumberedTable]:
    """The workings of the Obuchowski–Rockette analysis."""
    heads: list[Head] = [("Estimate", TEXT), ("SE", "0.0000"), ("df", ONE_DECIMAL)]
    rows: list[TableRow] = [
        (f"{capitalised(each.measure)}: {name}", mean.value.se, mean.df, None, None)
        for each in findings.outcomes
        for mean in each.means
        for name in [readers.modality(mean.modality) or "readers"]
    ]
    if differences := list(_differences(findings)):
        heads += [("t", TWO_DECIMALS), "p"]
        rows += (
            (f"{capitalised(m)}: {name}", d.value.se, d.df, d.value.z, d.value.p)
            for m, name, d in differences
        )
    note = (
        "SE, standard error; df, Hillis's degrees of freedom. A mean uses its own modality's readings only."
    )
    tables = [
        simple_table(numbering.table(), "Standard errors of the means and differences", heads, rows, note)
    ]
    if tests := {capitalised(each.measure): each.test for each in findings.outcomes if each.test}:
        heads = [("Test of equal means", TEXT), ("F", TWO_DECIMALS), ("df, modalities", COUNT)]
        overall = tabulate(
            [*heads, ("df, error", ONE_DECIMAL), "p"],
            ((measure, test.f, test.df_modalities, test.df_error, test.p) for measure, test in tests.items()),
        )
        names = ["Reader", "Modality by reader", "Error"]
        names += ["Cov1 (same reader)", "Cov2 (same modality)", "Cov3 (neither)"]
        components = tabulate(
            [("Variance component", TEXT), *((measure, "0.000000") for measure in tests)],
            zip(names, *(vars(test.components).values() for test in tests.values()), strict=True),
        )
        note = (
            "The components serve to plan a further study. The first two are estimates that can be negative."
        )
        tables.append(NumberedTable(numbering.table(), "Analysis of variance", [overall, components], [note]))
    return tables


def agreement_table(findings: ReaderFindings, label: str) -> NumberedTable:
    shares = [("Observed agreement", PERCENT), ("Agreement by chance", PERCENT)]
    rows = []
    for name, each in findings.agreements.items():
        kappa = with_ci(each.kappa, two, named=False)
        rows.append(
            (readers.modality(name) or "All readings", each.cases, each.observed, each.by_chance, kappa)
        )
    heads = [("Modality", TEXT), "Cases", *shares, f"Kappa ({CI})"]
    return simple_table(label, "Agreement between readers", heads, rows)


def average_chart(findings: ReaderFindings) -> Chart:
    readings, (first, *_) = findings.readings, findings.outcomes
    names = [readers.modality(name) or "Readers" for name in readings.modalities[: len(PENS)]]
    series = []
    for place, (name, pen) in enumerate(zip(names, cycle(PENS))):
        label = legend_with_auc(name, names, first.means[place].value if first.measure == AUC else None)
        if first.measure == AUC:
            x, y = average_curve(readings, place)
            series.append(Series(label, x.tolist(), y.tolist(), pen))
        if findings.cutoff is not None:
            up, rejected = (o.means[place].value.estimate for o in findings.outcomes if o.measure != AUC)
            series.append(
                Series("" if first.measure == AUC else label, [1 - rejected], [up], pen.dots(size=9))
            )
    if algorithm := readings.algorithm:
        auc = findings.analysis.auc.algorithm[0] if algorithm.yes is None else None
        label = legend_with_auc(readers.algorithm_name(readings), names, auc)
        series.append(curve(label, algorithm.tallies[0][0], PANEL_PEN))
    return with_legend_below(roc_chart(series))


def average_figure(findings: ReaderFindings, label: str) -> NumberedFigure:
    curves = findings.outcomes[0].measure == AUC
    notes = [LEGEND_NOTE] * curves
    notes += ["A point is the readers' mean sensitivity and specificity."] * (findings.cutoff is not None)
    notes += first_shown(len(findings.readings.modalities), what="modalities")
    title = "Average ROC curves of the readers" if curves else "Mean operating points of the readers"
    return NumberedFigure(label, title, average_chart(findings), [*notes, DIAGONAL])


def reader_figures(findings: ReaderFindings, numbering: Numbering) -> list[NumberedFigure]:
    notes = [CURVES_NOTE] if findings.readings.yes is None else []
    charts = list(_reader_charts(findings.readings))[:_MOST_CHARTS]
    return [NumberedFigure(numbering.figure(), title, chart, notes) for title, chart in charts]


def _reader_charts(readings: Readings) -> Iterator[tuple[str, Chart]]:
    what = "ROC curve" if readings.yes is None else "operating point"
    for label, tallies in zip(readings.modalities, readings.tallies, strict=True):
        name = readers.modality(label)
        curves = list(zip(readers.reader_names(readings), tallies, strict=False))
        for chart in roc_charts(curves, name or "Readers"):
            yield f"Each reader's {what}{f' with {name}' if name else ''}", chart
