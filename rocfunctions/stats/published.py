"""Working from published figures: correlated and pooled AUCs, and conversions between effect sizes."""

from dataclasses import dataclass, replace
from math import pi, sqrt

import numpy as np
import scipy

from rocfunctions.stats.estimates import Estimate, Floats, Reals, chi_square_p, logit_interval, wald


def correlation_of_aucs(corr_negatives: Reals, corr_positives: Reals, auc_a: Reals, auc_b: Reals) -> Reals:
    """The binormal model behind Hanley and McNeil's (1983) Table I, in closed form."""
    delta = scipy.special.ndtri((auc_a + auc_b) / 2)

    def covariance(correlation: Reals) -> Reals:
        """Φ₂(δ, δ; correlation) − Φ(δ)², through Owen's T."""
        slope = np.sqrt((1 - correlation) / (1 + correlation))
        return scipy.special.owens_t(delta, 1) - scipy.special.owens_t(delta, slope)

    return covariance((corr_negatives + corr_positives) / 4) / covariance(0.5)


def se_of_difference(se_a: Reals, se_b: Reals, r: Reals) -> Reals:
    return np.sqrt((se_a - se_b) ** 2 + 2 * (1 - r) * se_a * se_b)


@dataclass(frozen=True)
class Pooled:
    fixed: Estimate
    random: Estimate
    q: float
    df: int
    p: float
    i_squared: float
    tau_squared: float


def pool(aucs: Floats, ses: Floats, confidence: float) -> Pooled:
    """Pools logits, since on their own scale high AUCs get too much weight. Q and τ² are the logits'.

    The random-effects interval is Hartung and Knapp's, with an SE that is never below the usual one. An AUC
    of 0 or 1 has no logit, and makes every result NaN.
    """
    aucs = np.where((aucs > 0) & (aucs < 1), aucs, np.nan)
    logits, ses = scipy.special.logit(aucs), ses / (aucs * (1 - aucs))
    pooled = _inverse_variance(logits, ses, confidence, -np.inf, np.inf)
    weights = 1 / (ses**2 + pooled.tau_squared)
    spread = max(weights @ (logits - pooled.random.estimate) ** 2 / pooled.df, 1)

    def as_auc(logit: float, se: float, df: float) -> Estimate:
        auc = float(scipy.special.expit(logit))
        se *= auc * (1 - auc)
        return Estimate(auc, se, *logit_interval(auc, se, confidence, df))

    return replace(
        pooled,
        fixed=as_auc(pooled.fixed.estimate, pooled.fixed.se or 0.0, np.inf),
        random=as_auc(pooled.random.estimate, sqrt(spread / weights.sum()), pooled.df),
    )


def pool_raw(aucs: Floats, ses: Floats, confidence: float) -> Pooled:
    """For comparison: the AUCs pooled on their own scale, with Wald intervals."""
    return _inverse_variance(aucs, ses, confidence, 0, 1)


def _inverse_variance(values: Floats, ses: Floats, confidence: float, low: float, high: float) -> Pooled:
    """Weighted means, with DerSimonian and Laird's (1986) variance between studies."""

    def mean(variances: Floats) -> Estimate:
        weight = np.sum(1 / variances)
        return wald(float(np.sum(values / variances) / weight), float(weight**-0.5), confidence, low, high)

    weights, df = ses**-2.0, len(values) - 1
    fixed = mean(ses**2)
    q = float(weights @ (values - fixed.estimate) ** 2)
    excess = max(q - df, 0)
    tau_squared = float(excess * weights.sum() / (2 * weights[1:] @ np.cumsum(weights)[:-1]))
    random = mean(ses**2 + tau_squared)
    return Pooled(fixed, random, q, df, chi_square_p(q, df), excess and excess / q, tau_squared)


def auc_from_d(d: Reals) -> Reals:
    return scipy.special.ndtr(d / sqrt(2))


def d_from_auc(auc: Reals) -> Reals:
    return scipy.special.ndtri(auc) * sqrt(2)


def d_from_r(r: Reals, base_rate: Reals) -> Reals:
    return r / np.sqrt((1 - r**2) * base_rate * (1 - base_rate))


def d_from_accuracy(sensitivity: Reals, specificity: Reals) -> Reals:
    """Hasselblad and Hedges (1995)."""
    return sqrt(3) / pi * (scipy.special.logit(sensitivity) + scipy.special.logit(specificity))


def auc_from_means(mean_pos: Reals, sd_pos: Reals, mean_neg: Reals, sd_neg: Reals) -> Reals:
    return scipy.special.ndtr((mean_pos / 2 - mean_neg / 2) / np.hypot(sd_pos / 2, sd_neg / 2))
