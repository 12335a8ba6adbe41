"""The proper binormal ROC curve of a rating table, which has no hook."""

from rocfunctions.functions.binormal import TOPIC, curve_sentence
from rocfunctions.functions.registry.catalogue import Example, declare
from rocfunctions.functions.registry.examples import BY_BFGS, row
from rocfunctions.functions.registry.results import Summary, Table
from rocfunctions.inputs.arguments import Confidence
from rocfunctions.inputs.counts import Negatives, Positives, Rates, read_rates, read_ratings
from rocfunctions.stats.proper import fit_proper
from rocfunctions.wording.ratings import (
    METZ_PAN,
    NO_TEST_OF_FIT,
    PROPER_METHOD,
    fitted_curve,
    goodness,
    proper_cautions,
)

_UNDEFINED = f"{NO_TEST_OF_FIT} A fit near the edge of the model, where d_a is 0, lacks some SEs."

_MADE_UP = row(30, 15, 8, 5, 2), row(8, 6, 6, 8, 16)
_SOURCE = f"Made-up counts; {BY_BFGS}"


@declare(
    TOPIC,
    Example(_MADE_UP, 0.77730, _SOURCE, 1e-5, at=(2, 2)),
    returns="The AUC with its SE and confidence interval, d_a and c, and the test of fit.",
    sources=[METZ_PAN],
)
def proper_fit(negatives: Negatives, positives: Positives, confidence: Confidence = 0.95) -> Summary:
    """Fits a proper binormal ROC curve, which has no hook, to rating counts: its AUC, shape and fit.

    This is Metz and Pan's model, as in PROPROC: d_a is the separation of the groups, and c the curve's
    asymmetry. It fits most tables that are degenerate for BINORMAL_FIT. Its AUC is never below 0.5, and has a
    logit-transformed confidence interval; the last row has the interval on the normal-deviate scale.
    """
    ratings = read_ratings(negatives, positives)
    fit = fit_proper(ratings.table)
    auc, (separation, asymmetry) = fit.auc_estimate(confidence), fit.shape()
    measures = {"Area": auc, "d_a": separation, "c": asymmetry, **goodness(fit)}
    notes = ratings.notes(
        PROPER_METHOD,
        *proper_cautions(ratings.table, fit),
        undefined=_UNDEFINED,
        sentence=lambda: fitted_curve("proper binormal", auc, fit, confidence),
    )
    return Summary.of({**measures, "Area, normal-deviate limits": fit.probit_auc(confidence)}, notes)


@declare(
    TOPIC,
    Example((*_MADE_UP, 0.1), 0.51679, _SOURCE, 1e-5, at=(2, 2)),
    returns="A row for each false-alarm rate, with the sensitivity.",
    sources=[METZ_PAN],
)
def proper_curve(negatives: Negatives, positives: Positives, false_alarm_rates: Rates = None) -> Table:
    """The sensitivity of the fitted proper binormal curve at each false-alarm rate."""
    rates, ratings = read_rates(false_alarm_rates), read_ratings(negatives, positives)
    fit = fit_proper(ratings.table)
    sensitivity = fit.sensitivity(rates)
    notes = ratings.notes(
        PROPER_METHOD,
        *proper_cautions(ratings.table, fit),
        undefined="Its false-alarm rate is blank.",
        sentence=curve_sentence("proper binormal", rates, [sensitivity]),
    )
    return Table({"False-alarm rate": rates, "Sensitivity": sensitivity}, notes)
