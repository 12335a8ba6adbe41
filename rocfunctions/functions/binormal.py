"""The binormal ROC curve of a rating table: everything that ROCFIT prints."""

from math import isnan
from typing import Annotated, Any

import numpy as np

from rocfunctions.errors import RocError
from rocfunctions.functions.registry.catalogue import Example, declare
from rocfunctions.functions.registry.examples import CT_RATINGS, row
from rocfunctions.functions.registry.results import Summary, Table
from rocfunctions.inputs.arguments import Confidence
from rocfunctions.inputs.counts import Negatives, Positives, Rates, Ratings, read_rates, read_ratings
from rocfunctions.inputs.kinds import Choice
from rocfunctions.inputs.notes import Notes, Sentence
from rocfunctions.stats.binormal import BinormalFit, fit_binormal
from rocfunctions.stats.estimates import Estimate, Floats
from rocfunctions.wording import ratings as wording
from rocfunctions.wording.numbers import sentences

TOPIC = "Rating tables"

MAX_DETAILED_CATEGORIES = 500

Information = Annotated[
    str,
    Choice(("expected", "observed")),
    'Where the SEs come from: the "expected" information (default, as in ROCFIT) or the "observed" (Stata).',
]

_SOURCES = [wording.DORFMAN_ALF]
_UNDEFINED = f"{wording.NO_TEST_OF_FIT} Data that are almost degenerate leave no SE."
_NO_INTERVAL = "Its false-alarm rate is blank, or the data are almost degenerate and leave no interval."
_CLM = "R's ordinal::clm on the CT images of Pak et al., Table 1"
_JROCFIT_RATINGS = row(30, 19, 8, 2, 1), row(5, 6, 5, 12, 22)


@declare(
    TOPIC,
    Example(CT_RATINGS, 0.911, "Pak et al., Table 1 (CT images): 91.1%", 5e-4, at=(4, 2)),
    returns="a, b and Az with their SEs and confidence intervals, the test of fit, and the cutoffs z(k).",
    sources=_SOURCES,
)
def binormal_fit(
    negatives: Negatives,
    positives: Positives,
    information: Information = "expected",
    confidence: Confidence = 0.95,
) -> Summary:
    """Fits a smooth binormal ROC curve to rating counts: a, b, the AUC Az, the test of fit and the cutoffs.

    This is Dorfman and Alf's maximum likelihood, as in ROCFIT. Unused categories are dropped, and at least
    three must remain. Degenerate data, which have no finite fit, give #NUM!. The cutoffs z(k) come last,
    so the other rows never move.
    """
    ratings = read_ratings(negatives, positives)
    fit = fit_binormal(ratings.table, information == "observed")
    a, b, auc = fit.estimates(confidence)
    notes = _notes(
        ratings,
        fit,
        sentence=lambda: sentences(
            wording.fitted_curve("binormal", auc, fit, confidence),
            wording.binormal_parameters(a, b, confidence),
        ),
    )
    measures: dict[str, Any] = {
        "a": a,
        "b": b,
        "Az": auc,
        **wording.goodness(fit),
        "Iterations": fit.iterations,
        "Categories": fit.optimum.table.categories,
    }
    above = Summary.of(measures, notes).columns.items()
    below = _cutoff_names(fit), *(part.tolist() for part in fit.cutoffs(confidence))
    return Summary({name: [*first, *rest] for (name, first), rest in zip(above, below, strict=True)}, notes)


@declare(
    TOPIC,
    Example(CT_RATINGS, 0.036093, _CLM, at=(5, 5)),
    returns="A row for each cutoff, with the false-alarm rate and sensitivity of four points.",
    sources=_SOURCES,
)
def binormal_points(
    negatives: Negatives,
    positives: Positives,
    confidence: Confidence = 0.95,
    information: Information = "expected",
) -> Table:
    """For each cutoff of a binormal fit: the observed point, and the expected one with its interval.

    Each row calls its category, and all later ones, positive. The confidence interval of the cutoff z(k) is
    carried onto the fitted curve, as in ROCFIT, so it is asymmetric. BINORMAL_CURVE gives the
    confidence band of the curve itself.
    """
    ratings = read_ratings(negatives, positives)
    fit = fit_binormal(ratings.table, information == "observed")
    cutoffs, _, lower, upper = fit.cutoffs(confidence)
    points = {
        "Observed": tuple(ratings.table.operating_points()[:, 1:]),
        "Expected": fit.point_at(cutoffs),
        "Lower": fit.point_at(upper),
        "Upper": fit.point_at(lower),
    }
    columns: dict[str, Any] = {"Cut": _cutoff_names(fit), "From category": ratings.table.positions[1:]}
    for name, (rates, sensitivities) in points.items():
        columns |= {f"{name} false-alarm rate": rates, f"{name} sensitivity": sensitivities}
    lowest = [
        Estimate(points["Expected"][side][0], None, points["Lower"][side][0], points["Upper"][side][0])
        for side in (0, 1)
    ]
    return Table(
        columns,
        _notes(ratings, fit, sentence=lambda: wording.lowest_cutoff(lowest[0], lowest[1], confidence)),
    )


@declare(
    TOPIC,
    Example((*CT_RATINGS, 0.1), 0.771269, _CLM, at=(2, 2)),
    returns="A row for each false-alarm rate, with the sensitivity and its confidence interval.",
    sources=_SOURCES,
)
def binormal_curve(
    negatives: Negatives,
    positives: Positives,
    false_alarm_rates: Rates = None,
    confidence: Confidence = 0.95,
    information: Information = "expected",
) -> Table:
    """The sensitivity of the fitted binormal curve at each false-alarm rate, with a confidence band.

    The band is pointwise: its level holds at each rate by itself, not for the whole curve at once.
    """
    rates, ratings = read_rates(false_alarm_rates), read_ratings(negatives, positives)
    fit = fit_binormal(ratings.table, information == "observed")
    band = fit.band(rates, confidence)
    notes = _notes(ratings, fit, _NO_INTERVAL, curve_sentence("binormal", rates, band, confidence))
    return Table(
        dict(zip(("False-alarm rate", "Sensitivity", "Lower", "Upper"), [rates, *band], strict=True)), notes
    )


@declare(
    TOPIC,
    Example(_JROCFIT_RATINGS, 0.0656, "JROCFIT's print-out: the variance of a", 5e-5, at=(8, 2)),
    returns="A column for each parameter: its start and estimate, the expected counts and both matrices.",
    sources=_SOURCES,
)
def binormal_details(
    negatives: Negatives, positives: Positives, information: Information = "expected"
) -> Table:
    """The workings of a binormal fit: its start, the expected counts, and the covariances and correlations.

    The matrices have a row and a column for a, b and each cutoff, so this table takes at most 500 categories.
    """
    ratings = read_ratings(negatives, positives)
    if ratings.table.categories > MAX_DETAILED_CATEGORIES:
        raise RocError(
            f"There are {ratings.table.categories:,} categories, but the matrices can be shown for at most "
            f"{MAX_DETAILED_CATEGORIES}. BINORMAL_FIT gives every SE."
        )
    fit = fit_binormal(ratings.table, information == "observed")
    names = ["a", "b", *_cutoff_names(fit)]
    expected, covariance = fit.optimum.expected_counts().tolist(), fit.information.covariance()
    errors = np.sqrt(covariance.diagonal())
    rows: list[list[Any]] = [
        ["Least-squares start", fit.start.a, fit.start.b, *fit.start.cutoffs],
        ["Maximum likelihood", fit.optimum.a, fit.optimum.b, *fit.optimum.cutoffs],
        ["Category", *ratings.table.positions],
        ["Expected negatives", *expected[0]],
        ["Expected positives", *expected[1]],
    ]
    for title, matrix in ("Covariance", covariance), ("Correlation", covariance / np.outer(errors, errors)):
        rows.append([title, *names])
        rows.extend(
            [f"{title} with {name}", *line] for name, line in zip(names, matrix.tolist(), strict=True)
        )
    return Table.from_rows(["Parameter", *names], rows, _notes(ratings, fit))


def _cutoff_names(fit: BinormalFit) -> list[str]:
    return [f"z({k})" for k in range(1, fit.optimum.table.categories)]


def _notes(
    ratings: Ratings, fit: BinormalFit, undefined: str = _UNDEFINED, sentence: Sentence | None = None
) -> Notes:
    method = wording.binormal_method("observed" if fit.observed_information else "expected")
    cautions = wording.binormal_cautions(ratings.table, fit)
    return ratings.notes(method, *cautions, undefined=undefined, sentence=sentence)


def curve_sentence(
    model: str, rates: Floats, band: list[Floats], confidence: float = 0.95
) -> Sentence | None:
    """One rate is read out, and more are only described. `band` is the sensitivity and any interval."""
    if len(rates) > 1 or isnan(rates[0]):
        return None
    estimate, *ends = (line[0] for line in band)
    return lambda: wording.sensitivity_on_curve(model, rates[0], Estimate(estimate, None, *ends), confidence)
