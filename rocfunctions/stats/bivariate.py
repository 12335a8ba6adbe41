"""The bivariate binomial model of a systematic review (Chu and Cole 2006), by maximum likelihood.

A study's two logits are its means plus (a·u, b·u + c·v), with u and v standard normal. On that Cholesky
factor, a variance of 0 or a correlation of ±1 is an ordinary maximum. Each study's integral over u and v is
by adaptive Gauss–Hermite quadrature, and its derivatives by Louis's (1982) identity.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from rocfunctions.errors import NoAnswerError
from rocfunctions.stats.estimates import Floats, Integers

_ROUGH, _FINE = 7, 21  # nodes along each axis, for the search and for its last steps
_MOST_STEPS = 100
_LARGEST_SD = 15  # of a logit; beyond it the likelihood has no maximum
_A, _B, _C = -3, -2, -1  # the factor's places, after the means
_LOGIT_OF = [0, 1, 0, 1, 1]  # which logit each of the two means, a, b and c enters


@dataclass(frozen=True)
class BivariateFit:
    """`means` has a row for each group of studies. `error` is the covariance of the first row's estimates."""

    means: Floats
    error: Floats
    between: Floats  # the covariance of the studies' logits
    log_likelihood: float  # without the binomial coefficients


def fit_bivariate(
    correct: Floats,
    totals: Floats,
    groups: Integers | None = None,
    correlated: bool = True,
    rough: bool = False,
) -> BivariateFit:
    """`correct` has each study's TP and TN, and `totals` its cases and controls. `groups` count from 0."""
    groups = np.zeros(len(correct), np.int64) if groups is None else groups
    size = 2 * (int(groups.max()) + 1) + 3
    places = np.column_stack(
        [2 * groups, 2 * groups + 1, np.tile(np.arange(size - 3, size), (len(groups), 1))]
    )
    model = _Model(correct, totals, np.eye(size)[places])
    if not correlated:
        model.chooser[:, :, _B] = 0
    logits = np.log((correct + 0.5) / (totals - correct + 0.5))
    spread = np.clip(logits.std(axis=0), 0.3, 2)
    estimates = np.array([*np.tile(logits.mean(axis=0), size // 2 - 1), spread[0], 0, spread[1]])
    for nodes in (_ROUGH,) if rough else (_ROUGH, _FINE):
        estimates, log_likelihood, information = _maximise(model, estimates, nodes)
    factor = np.array([[estimates[_A], 0], [estimates[_B], estimates[_C]]])
    if not np.abs(factor).max() < _LARGEST_SD:
        raise NoAnswerError(
            "The studies are too small, or differ too much, to be pooled: the model has no best fit. This "
            "happens when nearly every study has a sensitivity or specificity of 0% or 100%."
        )
    error = np.linalg.pinv(information, 1e-9, hermitian=True)[:2, :2].astype(float)
    return BivariateFit(estimates[:_A].reshape(-1, 2), error, factor @ factor.T, log_likelihood)


@dataclass(frozen=True)
class _Model:
    correct: Floats
    totals: Floats
    chooser: Floats  # for each study, the matrix that takes its five parameters from all of them


def _maximise(model: _Model, estimates: Floats, nodes: int) -> tuple[Floats, float, Floats]:
    """Newton's steps, turned round along any axis where the surface is convex."""
    value, slope, information = _likelihood(model, estimates, nodes)
    for _ in range(_MOST_STEPS):
        curvatures, axes = np.linalg.eigh(information)
        step = axes @ (axes.T @ slope / np.maximum(np.abs(curvatures), 1e-9))
        if slope @ step < (1e-11 if nodes == _FINE else 1e-5) or np.abs(estimates[_A:]).max() > _LARGEST_SD:
            break
        step /= max(np.abs(step).max(), 1)
        for _ in range(8):
            tried = _likelihood(model, estimates + step, nodes)
            if tried[0] > value - 1e-7:
                break
            step /= 3
        else:
            break  # what is left to gain is within the quadrature's error
        estimates, (value, slope, information) = estimates + step, tried
    return estimates, value, information


def _likelihood(model: _Model, estimates: Floats, nodes: int) -> tuple[float, Floats, Floats]:
    """The log likelihood, its gradient and the observed information."""
    own = model.chooser @ estimates
    means, (a, b, c) = own[:, :2], own[0, 2:]
    factor = np.array([[a, 0], [b, c]])
    centres, scales = _posterior_modes(model, means, factor)
    standard, log_weights = _grid(nodes)
    effects = centres[:, :, None] + scales @ standard  # by study, u or v, and node
    logits = means[:, :, None] + factor @ effects
    correct, totals = model.correct[:, :, None], model.totals[:, :, None]
    log_odds_total = _log_one_plus_exp(logits)
    terms = (correct * logits - totals * log_odds_total - effects**2 / 2).sum(axis=1) + log_weights
    peaks = terms.max(axis=1)
    weights = np.exp(terms - peaks[:, None])
    sums = weights.sum(axis=1)
    weights = (weights / sums[:, None])[:, None, :]
    value = float(np.sum(peaks + np.log(sums * np.linalg.det(scales))))

    shares = np.exp(logits - log_odds_total)
    design = np.concatenate([np.ones_like(effects), effects[:, [0, 0, 1]]], axis=1)
    scores = (correct - totals * shares)[:, _LOGIT_OF] * design
    gradients = (weights * scores).sum(axis=2)
    scores -= gradients[:, :, None]
    complete = ((weights * totals * shares * (1 - shares))[:, _LOGIT_OF] * design) @ design.mT
    informations = complete * np.equal.outer(_LOGIT_OF, _LOGIT_OF) - (weights * scores) @ scores.mT
    gradient = (gradients[:, None, :] @ model.chooser).sum(axis=(0, 1))
    return value, gradient, (model.chooser.mT @ informations @ model.chooser).sum(axis=0)


def _posterior_modes(model: _Model, means: Floats, factor: Floats) -> tuple[Floats, Floats]:
    """Each study's likeliest u and v, and the Cholesky factor of their covariance about that point."""
    shares = (model.correct + 0.5) / (model.totals + 1)
    logits = np.log(shares / (1 - shares))
    for _ in range(50):  # reweighted least squares, from the observed logits
        weights = model.totals * shares * (1 - shares)
        covariances = np.linalg.inv(np.eye(2) + factor.T @ (weights[:, :, None] * factor))
        working = weights * (logits - means) + model.correct - model.totals * shares
        modes = (covariances @ (working @ factor)[:, :, None])[:, :, 0]
        change = means + modes @ factor.T - logits
        if np.abs(change).max() < 1e-3:
            break
        logits = logits + np.clip(change, -2, 2)
        shares = np.exp(logits - _log_one_plus_exp(logits))
    return modes, np.linalg.cholesky(covariances)


def _log_one_plus_exp(logits: Floats) -> Floats:
    return np.maximum(logits, 0) + np.log1p(np.exp(-np.abs(logits)))


@cache
def _grid(nodes: int) -> tuple[Floats, Floats]:
    """Standard normal nodes in two dimensions, and log weights that divide their density out again."""
    points, weights = np.polynomial.hermite_e.hermegauss(nodes)
    standard = np.array(np.meshgrid(points, points)).reshape(2, -1)
    weights = np.outer(weights, weights).ravel() / (2 * np.pi)
    kept = weights > 1e-18  # the corners add nothing
    return standard[:, kept], (np.log(weights) + (standard**2).sum(axis=0) / 2)[kept]
