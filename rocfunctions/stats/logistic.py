"""Unpenalised logistic regression by Newton's method, which refuses separated data."""

import numpy as np
import scipy

from rocfunctions.errors import NoAnswerError
from rocfunctions.stats.estimates import Estimate, Flags, wald
from rocfunctions.stats.terms import Design

_SEPARATION = (
    "Together, the predictors separate the cases from the controls, so the coefficients have no finite "
    "estimate (separation). Use fewer predictors, merge rare categories, or add data."
)


def fit(terms: Design, condition: Flags, confidence: float) -> tuple[list[Estimate], float]:
    """The intercept and the coefficients, with Wald intervals; and the log likelihood."""
    design, centres, units = terms.scaled, terms.centres, terms.units
    signs = np.where(condition, 1.0, -1.0)
    beta = np.zeros(len(design))
    beta[0] = scipy.special.logit(condition.mean())
    margins = signs * (beta @ design)
    log_likelihood = scipy.special.log_expit(margins).sum()
    for _ in range(200):
        errors = scipy.special.expit(-margins)
        information = (design * (errors * scipy.special.expit(margins))) @ design.T
        try:
            step = np.linalg.solve(information, design @ (signs * errors))
        except np.linalg.LinAlgError:
            raise NoAnswerError(_SEPARATION) from None
        moves = signs * (step @ design)
        if np.all(np.abs(moves) < 1e-9 * (1 + np.abs(margins))):
            break
        if margins.min() > 0 or moves.min() >= -1e-9 * moves.max():  # a direction that harms nobody's fit
            raise NoAnswerError(_SEPARATION)
        length, floor = 1.0, log_likelihood * (1 + 1e-12)
        while (reached := scipy.special.log_expit(margins + length * moves).sum()) < floor:
            length /= 2
        beta, margins, log_likelihood = beta + length * step, margins + length * moves, reached
    else:
        raise NoAnswerError(_SEPARATION)
    beta += step
    uncentre = np.eye(len(beta))
    uncentre[0, 1:] = -centres[1:] / units[1:]
    variances = np.einsum("ij,jk,ik->i", uncentre, np.linalg.inv(information), uncentre)
    pairs = zip((uncentre @ beta / units).tolist(), (np.sqrt(variances) / units).tolist(), strict=True)
    return [wald(*pair, confidence) for pair in pairs], float(log_likelihood)
