"""The report's panel: its equation, its accuracy corrected for optimism, and what it adds."""

from math import isfinite, nan

import numpy as np

from rocfunctions.analysis.markers import Findings
from rocfunctions.analysis.panel import Added, Model, PanelFindings
from rocfunctions.documents.contents import CI
from rocfunctions.documents.paper import NumberedTable
from rocfunctions.documents.report.accuracy_tables import accuracy_table
from rocfunctions.documents.report.cutoffs import OPTIMISTIC_CIS, panel_sentence
from rocfunctions.documents.report.parts import TEXT, Brief, Numbering, Part, TableRow, simple_table
from rocfunctions.documents.styles import COUNT, THREE_DECIMALS, TWO_DECIMALS
from rocfunctions.stats.estimates import Estimate, two_sided_p
from rocfunctions.wording import cutoffs, panels
from rocfunctions.wording.numbers import four_digits, interval, joined, sentences, three, whole, with_ci
from rocfunctions.wording.scores import ScoreWords, without_unit


def panel_part(findings: Findings, panel: PanelFindings, numbering: Numbering) -> Part:
    tables, said = [_validation(panel, numbering.table())], [panels.validated(panel.validation)]
    if cutoff := panel.cutoff:
        note = f"The cutoff is a predicted probability. {OPTIMISTIC_CIS}"
        tables.append(
            accuracy_table(numbering.table(), "Accuracy of the panel", [cutoff], ScoreWords(1), [note])
        )
        said.append(panel_sentence(cutoff))
    else:
        said.append(cutoffs.no_cutoff(["the panel"]))
    if panel.beside:
        tables.append(_beside_markers(panel, numbering.table()))
    tested = [each for each in panel.beside if isfinite(each.p)]
    if added := panel.added:
        said.append(_added(panel, added))
    elif tested:
        best = max(tested, key=lambda each: each.p)  # whichever way its scores run
        said.append(panels.fitted_better(without_unit(best.marker.name), best.p))
    methods = sentences(
        f"A panel combined {_predictors(panel)} by logistic regression, in the people who had them all.",
        panels.validation_method(panel.validation),
        "Its cutoff maximised Youden's index, and was chosen again in each resample." if cutoff else "",
        cutoffs.interval_methods(findings.study.conventional)
        if cutoff and not any(marker.recommended for marker in findings.markers)
        else "",
        "Nested models were compared by the likelihood-ratio test." if added or tested else "",
        panels.SIMULATED_TEST if (added or tested) and panel.test.is_simulated else "",
    )
    brief = Brief(methods, sentences(*said), _coefficients(panel))
    return Part("Panel", "The panel", tables, cautions=panel.cautions, brief=brief)


def _predictors(model: Model) -> str:
    return joined([predictor.name for predictor in model.predictors])


def _added(panel: PanelFindings, added: Added) -> str:
    return sentences(
        f"Adding {joined(added.others)} to the base model ({_predictors(added.base)}) changed the corrected "
        f"AUC from {three(added.base.auc.estimate)} to {three(panel.auc.estimate)}, a difference of "
        f"{three(added.auc)}.",
        panels.fitted_better("the base model", added.p),
    )


def _coefficients(panel: PanelFindings) -> NumberedTable:
    def row(name: str, coefficient: Estimate) -> TableRow:
        with np.errstate(over="ignore"):
            ratio, lower, upper = np.exp([coefficient.estimate, *coefficient.limits]).tolist()
        odds = with_ci(Estimate(ratio, None, lower, upper), _odds_ratio, named=False)
        p = two_sided_p(coefficient.estimate / (coefficient.se or nan))
        return name, four_digits(coefficient.estimate), odds, p

    model = panel.model
    rows: list[TableRow] = [("Intercept", four_digits(model.intercept.estimate), None, None)]
    rows += map(row, (term.name for term in model.terms), model.coefficients)
    heads = [("Term", TEXT), "Coefficient", f"Odds ratio ({CI})", "p"]
    notes = [
        f"The equation is: {panels.equation(model)}. The probability is 1 / (1 + exp(−log odds)).",
        f"It was fitted to {whole(panel.tally.n_positive)} cases and {whole(panel.tally.n_negative)} "
        "controls, so its probabilities hold only where the condition is as common as that. An odds ratio "
        "is for one unit of its term, with a Wald confidence interval (CI) and p.",
    ]
    return simple_table("", "The panel's logistic regression", heads, rows, *notes)


def _odds_ratio(ratio: float) -> str:
    """One for a unit of a large measurement lies close to 1, and needs its digits."""
    return three(ratio) if ratio < 1e6 else ">1,000,000"


def _validation(panel: PanelFindings, label: str) -> NumberedTable:

    rows: list[TableRow] = []
    for model in (panel, panel.added.base) if panel.added else (panel,):
        validation = model.validation
        for measure, each, ci in (
            ("AUC", validation.auc, interval(model.auc)),
            ("Brier score", validation.brier, None),
            ("Calibration slope", validation.slope, None),
        ):
            format = TWO_DECIMALS if each is validation.slope else THREE_DECIMALS
            cells = ((value, format) for value in (each.apparent, each.optimism, each.corrected))
            rows.append((f"{model.marker.name}: {measure}" if panel.added else measure, *cells, ci))
    if panel.added:
        rows.append(("Difference in AUC", None, None, panel.added.auc, None))
    heads = ["Measure", *((name, THREE_DECIMALS) for name in ("Apparent", "Optimism", "Corrected"))]
    note = (
        "Apparent figures come from the people that the model was fitted to, and are too good: report the "
        "corrected ones. A lower Brier score is better, and a slope below 1 means that the predictions are "
        "too extreme. CI, confidence interval; in simulations, the 95% CI of a corrected AUC held the "
        "true value about 90% of the time."
    )
    title = "The panel, corrected for optimism"
    return simple_table(label, title, [*heads, CI], rows, note)


def _beside_markers(panel: PanelFindings, label: str) -> NumberedTable:
    heads = ["Marker", ("Its AUC", THREE_DECIMALS), ("Panel's AUC, corrected", THREE_DECIMALS)]
    heads += ["Difference", "p", ("People", COUNT)]
    rows = [
        (b.marker.name, auc, b.corrected_auc, b.corrected_auc - auc, b.p, b.rows)
        for b in panel.beside
        for auc in [max(b.marker_auc, 1 - b.marker_auc)]
    ]
    note = (
        "Each row is for the people who have both, and takes the marker in its better direction, as a "
        "regression does. p is the likelihood-ratio test of the panel against that "
        "predictor alone, so a marker outside the panel has none. DeLong's test of the AUCs is valid only in "
        "people that the panel was not fitted to."
    )
    return simple_table(label, "The panel beside each marker", heads, rows, note)
