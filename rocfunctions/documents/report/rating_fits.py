"""The report's fitted curves for a table of rating counts, and their workings."""

from collections.abc import Sequence
from math import nan

import numpy as np

from rocfunctions.analysis.observed import CONFIDENCE
from rocfunctions.analysis.rating_study import RatingFindings
from rocfunctions.documents.charts import Chart
from rocfunctions.documents.contents import CI, CI_ENDS
from rocfunctions.documents.paper import Exhibit, NumberedFigure, NumberedTable
from rocfunctions.documents.report.parts import TEXT, Head, Numbering, Part, simple_table, tabulate
from rocfunctions.documents.sections.rating_charts import rating_charts
from rocfunctions.documents.styles import COUNT, P_VALUE, THREE_DECIMALS, TWO_DECIMALS
from rocfunctions.inputs.counts import DEFAULT_RATES
from rocfunctions.stats.binormal import BinormalFit
from rocfunctions.stats.estimates import Estimate
from rocfunctions.stats.proper import ProperFit
from rocfunctions.wording import ratings
from rocfunctions.wording.abbreviations import spelled_out
from rocfunctions.wording.numbers import interval, sentences

_EMPIRICAL, _BINORMAL, _PROPER = "Mann–Whitney", "Binormal", "Proper binormal"


def _fits(findings: RatingFindings) -> dict[str, tuple[BinormalFit | ProperFit, Estimate]]:
    """The curves that could be fitted, each with its AUC."""
    fits: dict[str, tuple[BinormalFit | ProperFit, Estimate]] = {}
    conventional = findings.study.conventional
    if findings.binormal:
        fits[_BINORMAL] = findings.binormal, findings.binormal.estimates(CONFIDENCE, conventional)[2]
    if findings.proper:
        fits[_PROPER] = findings.proper, findings.proper.auc_estimate(CONFIDENCE, conventional)
    return fits


def fit_methods(findings: RatingFindings) -> str:
    def of_auc(scale: str) -> str:
        return f"Its AUC has a {'Wald' if findings.study.conventional else f'{scale}-transformed'} CI."

    return sentences(
        *([ratings.binormal_method(), of_auc("probit")] if findings.binormal else []),
        *([ratings.PROPER_METHOD, of_auc("logit")] if findings.proper else []),
        "Goodness of fit was tested by Pearson's chi-square."
        if _fits(findings) and findings.table.categories > 3
        else "",
    )


def fit_results(findings: RatingFindings) -> str:
    said = [ratings.fitted_curve(model.lower(), auc, fit) for model, (fit, auc) in _fits(findings).items()]
    if not findings.binormal:
        said.insert(
            0, f"The counts did not allow a {'binormal' if findings.proper else 'smooth'} curve to be fitted."
        )
    return sentences(*said)


def fit_parts(findings: RatingFindings, numbering: Numbering) -> list[Part]:
    """The fit, then as many of its workings as there are curves for."""
    binormal, straightened = findings.binormal, fit_charts(findings)[1]
    exhibits: list[Exhibit] = [_estimates(findings, numbering.table()), _counts(findings, numbering.table())]
    exhibits.append(NumberedFigure(numbering.figure(), "The curves on normal-deviate axes", straightened))
    shape = binormal.estimates(CONFIDENCE, findings.study.conventional)[:2] if binormal else None
    results = ratings.binormal_parameters(*shape) if shape else ""
    parts = [
        Part("Fit", "The fitted ROC curves", exhibits, results=results, cautions=findings.curve_cautions)
    ]
    if binormal:
        parts.append(Part("Points", "Cutoffs on the curve", [_points(findings, binormal, numbering.table())]))
    if binormal or findings.proper:
        parts.append(Part("Curve", "Sensitivity along the curves", [_along(findings, numbering.table())]))
    if binormal:
        parts.append(Part("Covariance", "Start and covariances", [_covariances(binormal, numbering.table())]))
    return parts


def _estimates(findings: RatingFindings, label: str) -> NumberedTable:
    rows: dict[str, Estimate] = {f"AUC, {_EMPIRICAL}": findings.ratings.auc}
    rows |= {f"AUC, {model}": auc for model, (_, auc) in _fits(findings).items()}
    if findings.binormal:
        a, b, _ = findings.binormal.estimates(CONFIDENCE, findings.study.conventional)
        rows |= {"Binormal intercept a": a, "Binormal slope b": b}
    if findings.proper:
        rows |= zip(("Proper separation d_a", "Proper asymmetry c"), findings.proper.shape(), strict=True)
    heads = ["Measure", ("Estimate", THREE_DECIMALS), "SE", CI]
    tables = [
        tabulate(heads, ((name, each.estimate, each.se, interval(each)) for name, each in rows.items()))
    ]
    if tests := {model: ratings.goodness(fit) for model, (fit, _) in _fits(findings).items()}:
        labels = list(next(iter(tests.values())))
        formats = {"df": COUNT, "p": P_VALUE}
        heads = [("Goodness of fit", TEXT), *((name, formats.get(name, TWO_DECIMALS)) for name in labels)]
        tables.append(tabulate(heads, ((model, *test.values()) for model, test in tests.items())))
    note = f"{spelled_out('AUC', 'CI', 'SE')} {ratings.PROPER_NOTE}"
    return NumberedTable(label, "AUCs and parameters", tables, [note])


def _counts(findings: RatingFindings, label: str) -> NumberedTable:
    counts = findings.study.counts
    groups = counts.negative_label, counts.positive_label
    heads = [("Category", TEXT), "Score", *((group, COUNT) for group in groups)]
    columns: list[Sequence[object]] = [counts.categories, counts.scores, counts.negatives, counts.positives]
    if findings.binormal:
        expected = np.zeros((2, len(counts.categories)))
        expected[:, findings.table.positions - 1] = findings.binormal.optimum.expected_counts()
        heads += [(f"{group}, expected", TWO_DECIMALS) for group in groups]
        columns += expected.tolist()
    notes = ["The expected counts are those of the binormal curve."] if findings.binormal else []
    return simple_table(label, "Observed and expected counts", heads, zip(*columns, strict=True), *notes)


def _points(findings: RatingFindings, fit: BinormalFit, label: str) -> NumberedTable:
    cutoffs, errors, lower, upper = fit.cutoffs(CONFIDENCE)
    heads: list[Head] = [("Positive from", TEXT), ("z", THREE_DECIMALS), ("SE of z", THREE_DECIMALS)]
    categories = [findings.study.counts.categories[at - 1] for at in findings.table.positions[1:]]
    columns = [categories, cutoffs, errors]
    for side, name in (1, "Sensitivity"), (0, "1 − specificity"):
        expected, low, high = (fit.point_at(at)[side] for at in (cutoffs, upper, lower))
        limits = [interval(Estimate(nan, None, *ends)) for ends in zip(low, high, strict=True)]
        heads += [(f"{name}, observed", THREE_DECIMALS), (f"{name}, expected", THREE_DECIMALS), CI]
        columns += [findings.table.operating_points()[side, 1:], expected, limits]
    rows = zip(*columns, strict=True)
    return simple_table(label, "Operating points of the binormal curve", heads, rows, ratings.POINTS_NOTE)


def _along(findings: RatingFindings, label: str) -> NumberedTable:
    columns = {"1 − specificity": DEFAULT_RATES}
    if findings.binormal:
        columns |= zip((_BINORMAL, *CI_ENDS), findings.binormal.band(DEFAULT_RATES, CONFIDENCE), strict=True)
    if findings.proper:
        columns[_PROPER] = findings.proper.sensitivity(DEFAULT_RATES)
    table = tabulate([(name, THREE_DECIMALS) for name in columns], zip(*columns.values(), strict=True))
    return NumberedTable(label, "Sensitivity of the fitted curves", [table])


def _covariances(fit: BinormalFit, label: str) -> NumberedTable:
    names = ["a", "b", *(f"z({k})" for k in range(1, len(fit.optimum.cutoffs) + 1))]
    heads = [(name, "0.00000") for name in names]
    steps = {"Least-squares start": fit.start, "Maximum likelihood": fit.optimum}
    estimates = tabulate(
        [("Estimate", TEXT), *heads], ((name, at.a, at.b, *at.cutoffs) for name, at in steps.items())
    )
    matrix = zip(names, fit.information.covariance(), strict=True)
    covariances = tabulate([("Covariance", TEXT), *heads], ((name, *row) for name, row in matrix))
    note = f"The fit took {fit.iterations} iterations. {ratings.COVARIANCE_NOTE}"
    return NumberedTable(
        label, "Estimates and covariances of the binormal curve", [estimates, covariances], [note]
    )


def fit_charts(findings: RatingFindings) -> tuple[Chart, Chart]:
    across, up = findings.table.operating_points()[:, 1:].tolist()
    binormal = findings.binormal.band(DEFAULT_RATES, CONFIDENCE) if findings.binormal else []
    proper = findings.proper.sensitivity(DEFAULT_RATES).tolist() if findings.proper else []
    return rating_charts((across, up), DEFAULT_RATES.tolist(), [line.tolist() for line in binormal], proper)
