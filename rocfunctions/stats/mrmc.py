"""Multi-reader, multi-case analysis: Obuchowski and Rockette (1995), with Hillis's (2007) df."""

from dataclasses import dataclass, replace
from itertools import combinations
from math import inf, nan, sqrt

import numpy as np
import scipy

from rocfunctions.errors import NoAnswerError
from rocfunctions.stats.delong import holm
from rocfunctions.stats.estimates import (
    ROUNDING_ERROR,
    Estimate,
    Floats,
    Tested,
    chi_square_p,
    wald,
    wald_test,
    z_score,
)
from rocfunctions.stats.mrmc_measures import Performance

RANDOM, FIXED_READERS, FIXED_CASES = DESIGNS = ("random", "fixed readers", "fixed cases")


@dataclass(frozen=True)
class Mean:
    """The readers' mean in one modality, from that modality's data alone."""

    modality: str
    value: Estimate
    df: float


@dataclass(frozen=True)
class Difference:
    """The mean of `first` minus that of `second`, tested by Student's t on `df`, which may be infinite."""

    first: str
    second: str
    value: Tested
    df: float
    holm_p: float


@dataclass(frozen=True)
class VarianceComponents:
    """`reader` and `interaction` (modality by reader) are estimates that can fall below 0."""

    reader: float
    interaction: float
    error: float
    cov1: float  # the same reader in two modalities
    cov2: float  # two readers in the same modality
    cov3: float  # two readers in two modalities


@dataclass(frozen=True)
class ModalityTest:
    """The test that all modalities have the same mean. With fixed readers, `df_error` is infinite."""

    f: float
    df_modalities: int
    df_error: float
    p: float
    differences: tuple[Difference, ...]  # in the order 1 − 2, 1 − 3, ..., 2 − 3
    components: VarianceComponents


def usual_design(readers: int) -> str:
    return RANDOM if readers > 1 else FIXED_READERS


def means(performance: Performance, confidence: float, design: str = RANDOM) -> list[Mean]:
    each = (_mean(*block, design) for block in zip(performance.values, performance.shifts, strict=True))
    return [
        Mean(label, wald(mean, se, confidence, 0, 1, df), df)
        for label, (mean, se, df) in zip(performance.readings.modalities, each, strict=True)
    ]


def compare_modalities(performance: Performance, confidence: float, design: str = RANDOM) -> ModalityTest:
    labels, (t, r) = performance.readings.modalities, performance.values.shape
    # Differences from the first modality have the same analysis, and are exactly 0 where two agree.
    values, shifts = (part - part[0] for part in (performance.values, performance.shifts))
    offsets = values.mean(axis=1)
    interaction = sum(map(_variance, _centred(values))) / (t - 1)
    same, across = (np.sum([_covariances(block) for block in _centred(shifts)], axis=0) / (t - 1)).tolist()
    error, df = _error_term(interaction, (t - 1) * (r - 1), same, across, r, design)

    f = z_score(r * _variance(offsets), error)
    differences = [
        _difference(labels[a], labels[b], offsets[a] - offsets[b], sqrt(2 * error / r), df, confidence)
        for a, b in combinations(range(t), 2)
    ]
    adjusted = holm(np.array([difference.value.p for difference in differences])).tolist()
    variance, cov2 = np.mean([_covariances(block) for block in performance.shifts], axis=0).tolist()
    cov1, cov3 = variance - same, cov2 - across
    reader = _variance(performance.values.mean(axis=0)) - interaction / t - cov1 + cov3
    return ModalityTest(
        f,
        t - 1,
        df,
        float(scipy.special.fdtrc(t - 1, df, f)) if df < inf else chi_square_p((t - 1) * f, t - 1),
        tuple(replace(one, holm_p=p) for one, p in zip(differences, adjusted, strict=True)),
        VarianceComponents(reader, interaction - same + across, variance, cov1, cov2, cov3),
    )


def compare_with_algorithm(
    readers: Performance, algorithm: Performance, confidence: float, design: str = RANDOM
) -> list[Difference]:
    """In each modality, the readers minus the algorithm."""
    blocks = zip(readers.values - algorithm.values, readers.shifts - algorithm.shifts, strict=True)
    return [
        _difference(label, "", *_mean(*block, design), confidence)
        for label, block in zip(readers.readings.modalities, blocks, strict=True)
    ]


def _mean(values: Floats, shifts: Floats, design: str) -> tuple[float, float, float]:
    """The readers' mean, its SE and its degrees of freedom."""
    r = len(values)
    error, df = _error_term(_variance(values), r - 1, *_covariances(shifts), r, design)
    return float(values.mean()), sqrt(error / r), df


def _covariances(shifts: Floats) -> tuple[float, float]:
    """The mean variance of a reader's value, and the mean covariance of two readers'."""
    r, squares, totals = len(shifts), float(np.einsum("ij,ij", shifts, shifts)), shifts.sum(axis=0)
    products = float(totals @ totals) - squares  # a difference, so its rounding error is the squares'
    if abs(products) < ROUNDING_ERROR * squares:
        products = 0.0
    return _exact(squares / r), _exact(products / (r * (r - 1))) if r > 1 else nan


def _error_term(
    mean_square: float, its_df: int, variance: float, covariance: float, readers: int, design: str
) -> tuple[float, float]:
    """The denominator of F, and its degrees of freedom."""
    if readers < 2 and design != FIXED_READERS:
        raise NoAnswerError(
            "There is one reader only, so nothing can be said of readers in general. For that reader alone, "
            'use the design "fixed readers".'
        )
    shared = max(covariance, 0) if readers > 1 else 0
    if design == FIXED_READERS:
        return variance + (readers - 1) * shared, inf
    if design == FIXED_CASES or not shared:
        return mean_square, its_df
    error = mean_square + readers * shared
    return error, its_df * (error / mean_square) ** 2 if mean_square else inf


def _difference(first: str, second: str, size: float, se: float, df: float, confidence: float) -> Difference:
    tested = wald_test(float(size), se, confidence, df)
    return Difference(first, second, tested, df, tested.p)


def _centred(values: Floats) -> Floats:
    return values - values.mean(axis=0)


def _variance(values: Floats) -> float:
    return _exact(float(values.var(ddof=1))) if len(values) > 1 else nan


def _exact(variance: float) -> float:
    """Equal values have no variance, whatever their rounding errors."""
    return 0.0 if abs(variance) < ROUNDING_ERROR**2 else variance
