"""The two rating likelihoods as their papers print them, maximised by general-purpose optimisers."""

import numpy as np
from scipy.optimize import brentq, minimize
from scipy.special import log_ndtr, ndtr, ndtri, xlogy


def saturated(counts):
    """The log likelihood of a model that fits every cell exactly, which nothing can exceed."""
    return xlogy(counts, counts / counts.sum(axis=1, keepdims=True)).sum()


def binormal_log_likelihood(counts, a, b, cutoffs):
    """Takes a point, or many points along a first axis."""
    edges = np.stack([cutoffs, b * cutoffs - a], axis=-2)
    far = np.full((*edges.shape[:-1], 1), np.inf)
    low, high = np.concatenate([-far, edges], axis=-1), np.concatenate([edges, far], axis=-1)
    with np.errstate(all="ignore"):
        low, high = log_ndtr(np.where(low > 0, [-high, -low], [low, high]))
        log_p = high + np.log(-np.expm1(low - high))
        return np.fmax(log_p[..., counts > 0] @ counts[counts > 0], -1e30)


def best_binormal(counts, a, b, cutoffs):
    """The log likelihood that L-BFGS-B reaches from one start, with derivatives by central differences."""
    start = np.r_[a, np.log(b), cutoffs[0], np.log(np.diff(cutoffs))]
    steps = 1e-6 * np.r_[np.zeros((1, len(start))), np.eye(len(start)), -np.eye(len(start))]
    scale = counts.sum(axis=1).min()

    def depth(point):
        x = point + steps
        cutoffs = np.c_[x[:, 2], np.exp(x[:, 3:])].cumsum(axis=1)
        depths = -binormal_log_likelihood(counts, x[:, :1], np.exp(x[:, 1:2]), cutoffs) / scale
        return depths[0], np.subtract(*depths[1:].reshape(2, -1)) / 2e-6

    options = {"ftol": 1e-12, "gtol": 1e-7, "maxiter": 60}
    with np.errstate(all="ignore"):
        return -minimize(depth, start, jac=True, method="L-BFGS-B", options=options).fun * scale


def pooled_cutoffs(counts):
    return ndtri(counts.sum(axis=0).cumsum()[:-1] / counts.sum())


def nearly_saturated_binormal(counts):
    """For a degenerate table, the log likelihood of a finite curve close to a level or upright line."""
    values = []
    for table in (counts, counts[::-1]):  # swapping the groups turns upright into level
        shares = table.cumsum(axis=1)[:, :-1] / table.sum(axis=1, keepdims=True)
        inside = (shares[0] > 0) & (shares[0] < 1)
        level = shares[1][inside][0] if inside.any() else np.r_[0, shares[1]][(shares[0] == 0).sum()]
        a, b = -ndtri(np.clip(level, 1e-13, 1 - 1e-13)), 1e-13
        outside = (ndtri(np.clip(shares[1], 1e-13, 1 - 1e-13)) + a) / b + np.where(shares[0] == 0, -9, 9)
        cutoffs = np.where(inside, ndtri(shares[0]), outside)
        if (np.diff(cutoffs) > 0).all():
            values.append(binormal_log_likelihood(table, a, b, cutoffs))
    return max(values, default=-np.inf)


def proper_points(d_a, c, v):
    """Metz and Pan's false- and true-positive fractions at the cutoff v."""
    half = d_a / 2 * np.hypot(1, c)
    false = ndtr(-(1 - c) * v - half) + ndtr(-(1 - c) * v + half / c) - (c > 0)
    true = ndtr(-(1 + c) * v + half) + ndtr(-(1 + c) * v + half / c) - (c > 0)
    return np.array([false, true])


def proper_sensitivity(d_a, c, rate):
    end = d_a / 4 / c * np.hypot(1, c)
    cutoff = brentq(lambda v: proper_points(d_a, c, v)[0] - rate, end, end - np.sign(c) * 1e4, xtol=1e-14)
    return proper_points(d_a, c, cutoff)[1]


def best_proper(counts, d_a, c):
    """The log likelihood, d_a, c and cutoffs that BFGS reaches from one start; c keeps its sign."""
    sign = np.sign(c)

    def unpacked(x):
        d_a, c = abs(x[0]), sign * ndtr(x[1])
        return d_a, c, (d_a / 4 / c * np.hypot(1, c) - sign * np.cumsum(np.exp(x[2:])))[:: int(-sign)]

    def depth(x):
        shares = -np.diff(proper_points(*unpacked(x)), prepend=1, append=0)
        return -xlogy(counts, shares.clip(1e-300)).sum() / counts.sum()

    distances = abs(d_a / 4 / c) + np.linspace(-1, 1, counts.shape[1] - 1)
    start = np.r_[d_a, ndtri(abs(c)), np.log(np.diff(distances, prepend=0).clip(0.1))]
    with np.errstate(all="ignore"):
        result = minimize(depth, start, options={"gtol": 1e-7, "maxiter": 60})
        return -result.fun * counts.sum(), *unpacked(result.x)
