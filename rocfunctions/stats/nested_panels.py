"""Whether further predictors add to a model. DeLong's test is not valid for such nested models."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rocfunctions.stats.bootstrap import REPLICATES, SEED
from rocfunctions.stats.estimates import Flags, Floats, chi_square_p
from rocfunctions.stats.logistic_refits import log_loss, refit
from rocfunctions.stats.panel import Panel, fit_panel
from rocfunctions.stats.resampled_rows import distinct_rows
from rocfunctions.stats.terms import design
from rocfunctions.stats.variables import Variable

# With fewer people in the smaller group for each term, chi-square rejects over 10% of true nulls in a small
# study. In a large one with few cases it does not.
_SPARSE, _SMALL_STUDY = 5, 1000
_BATCH = 100


@dataclass(frozen=True)
class LikelihoodRatioTest:
    """`p` is from the chi-square distribution, unless it `is_simulated`."""

    base: Panel
    chi_square: float
    df: int
    p: float
    is_simulated: bool


def likelihood_ratio_test(
    whole: Panel, predictors: Sequence[Variable], base: Sequence[Variable], condition: Flags
) -> LikelihoodRatioTest:
    """`whole` is the fit of the `predictors`, and `base` are some of them."""
    part = fit_panel(base, condition)
    chi_square = max(2 * (whole.log_likelihood - part.log_likelihood), 0)
    df = len(whole.terms) - len(part.terms)
    if whole.smaller_group >= _SPARSE * len(whole.terms) or len(condition) > _SMALL_STUDY:
        return LikelihoodRatioTest(part, chi_square, df, chi_square_p(chi_square, df), False)
    risks = part.score(base).probabilities if base else np.full(len(condition), condition.mean())
    simulated = _simulated(design(predictors, len(risks)).scaled, design(base, len(risks)).scaled, risks)
    p = (1 + np.count_nonzero(simulated >= chi_square - 1e-6)) / (1 + REPLICATES)
    return LikelihoodRatioTest(part, chi_square, df, p, True)


def _simulated(whole: Floats, base: Floats, risks: Floats) -> Floats:
    """The statistic for statuses drawn from the base model: the bootstrap (Davison and Hinkley 1997).

    Each distinct row stands twice, as a case and as a control, so that a draw changes only the counts.
    """
    rows, counts = distinct_rows(whole)
    cases = np.random.default_rng(SEED).binomial(counts, risks[rows], (REPLICATES, len(rows)))
    is_case = np.arange(2 * len(rows)) < len(rows)

    def deviances(terms: Floats, drawn: Floats) -> Floats:
        terms = np.tile(terms[:, rows], 2)
        log_odds = refit(terms, is_case, drawn, np.zeros(len(terms)))[0] @ terms
        return 2 * log_loss(np.where(is_case, log_odds, -log_odds), drawn)

    batches = np.split(np.hstack([cases, counts - cases]).astype(float), REPLICATES // _BATCH)
    return np.concatenate([deviances(base, drawn) - deviances(whole, drawn) for drawn in batches])
