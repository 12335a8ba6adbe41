"""The covariate-adjusted AUC: cases against controls who are like them (Janes and Pepe 2009)."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import nan, prod, sqrt

import numpy as np

from rocfunctions.errors import NoAnswerError
from rocfunctions.stats.auc import auc_estimate, auc_interval
from rocfunctions.stats.bootstrap import SEED, affordable_replicates, resampled_counts
from rocfunctions.stats.estimates import Floats, Integers, Reals, Tested
from rocfunctions.stats.resampled_rows import RankedCounts, Ranking, distinct_rows
from rocfunctions.stats.sample import Sample
from rocfunctions.stats.terms import Design, Term, design
from rocfunctions.stats.variables import Variable

_USUAL_BUDGET, _LIMIT = 1.2e7, 8e8  # rows × replicates, for a few covariates
_MOST_TIED = 0.1  # of the pairs of controls. Any slope breaks every tie, always in favour of the same group.
_MOST_SKEWED = 1
_CONTROLS_PER_STRATUM = 10
_SKEWED = "is skewed"
_MORE_BANDS, _FEWEST_BANDS = (100, 50, 20, 10), 5  # five remove nine tenths of the confounding (Cochran 1968)


@dataclass(frozen=True)
class AdjustedAuc:
    """`slopes` are the controls' change in the marker for one unit of each of `terms`.

    A marker that does not suit a linear model, because of its shape, is compared within `strata` instead.
    Numeric covariates are then cut into at most so many `bands`.
    """

    adjusted: Tested
    unadjusted: Tested
    terms: tuple[Term, ...]
    slopes: tuple[float, ...]
    replicates: int = 0
    strata: int = 0
    bands: int = 0


def adjusted_auc(
    sample: Sample,
    covariates: Sequence[Variable],
    confidence: float = 0.95,
    replicates: int | None = None,
    seed: int = SEED,
    conventional: bool = False,
) -> AdjustedAuc:
    """The first marker's adjusted AUC, on complete rows.

    The linear model's SE is from resamples that each have a regression of their own. `replicates` is 2,000 by
    default, or for long data as few as 200.
    """
    marker, condition = sample.signs[0] * sample.markers[0], sample.condition
    fitted, terms = _terms(sample, covariates)
    unadjusted = auc_estimate(sample.tally, confidence, conventional)
    sizes = sample.n_positive, sample.n_negative

    def with_interval(auc: float, variance: float) -> Tested:
        return auc_interval(auc, sqrt(variance), sizes, confidence, conventional=conventional)

    shape, slopes = "has results beyond a limit of detection", np.full(len(terms), nan)
    if np.isfinite(marker).all():
        rows, counts = distinct_rows(np.vstack([terms[1:], marker, condition]))
        controls = len(rows) - int(np.count_nonzero(condition[rows]))  # they sort first
        regression = _Regression(terms.take(rows, axis=1), marker[rows], controls)
        (coefficients,), (auc,) = regression.fit(counts[None].astype(float))
        slopes = sample.signs[0] * coefficients / fitted.units
        shape = _unsuitable_shape(sample, (marker - coefficients @ terms)[~condition])
    line = fitted.coding.terms, tuple(slopes[1:].tolist())
    if shape:
        strata, bands = _strata(sample, covariates, shape)
        adjusted = with_interval(*_within_strata(sample, strata))
        return AdjustedAuc(adjusted, unadjusted, *line, 0, int(strata.max()) + 1, bands)

    cost = len(rows) * (1 + len(terms) / 20 + (len(terms) / 40) ** 2) + len(terms) ** 3 / 100
    replicates = affordable_replicates(replicates, cost, _LIMIT, _USUAL_BUDGET)
    resampled = [
        regression.fit(np.hstack([negatives, positives], dtype=float))[1]
        for positives, negatives in resampled_counts(counts[controls:], counts[:controls], replicates, seed)
    ]
    variance = np.concatenate(resampled).var(ddof=1) if sample.n_positive > 1 else nan
    return AdjustedAuc(with_interval(auc, variance), unadjusted, *line, replicates)


def _unsuitable_shape(sample: Sample, residuals: Floats) -> str:
    """What is wrong with the controls' scores for a linear model, in words to follow "the marker"."""
    n, counts = len(residuals), sample.tally.negatives.astype(float)
    if counts @ (counts - 1) > _MOST_TIED * n * (n - 1):
        return "has many tied values"
    centred = residuals - residuals.mean()
    scaled = centred / (np.abs(centred).max() or 1)
    beyond_chance = 2 * sqrt(6 / n)
    is_skewed = abs(np.mean(scaled**3)) > max(_MOST_SKEWED, beyond_chance) * np.mean(scaled**2) ** 1.5
    return _SKEWED if is_skewed else ""


def _strata(sample: Sample, covariates: Sequence[Variable], shape: str) -> tuple[Integers, int]:
    """Each row's stratum, and into how many bands of equally many controls a numeric covariate was cut."""
    controls = ~sample.condition
    levels = [len(np.unique(covariate.values)) for covariate in covariates]
    banded = [not c.labels and count > _FEWEST_BANDS for c, count in zip(covariates, levels, strict=True)]
    room = sample.n_negative / _CONTROLS_PER_STRATUM
    room /= prod(count for count, is_banded in zip(levels, banded, strict=True) if not is_banded)
    fitting = [bands for bands in _MORE_BANDS if any(banded) and bands ** sum(banded) <= room]
    for bands in *fitting, _FEWEST_BANDS:
        strata, shares = np.zeros(len(controls), dtype=np.int64), np.arange(1, bands) / bands
        for covariate, is_banded in zip(covariates, banded, strict=True):
            values: Reals = covariate.values
            if is_banded:
                values = np.searchsorted(np.quantile(values[controls], shares, method="lower"), values)
            codes = np.unique(values, return_inverse=True)[1]
            strata = np.unique(strata * np.int64(len(codes)) + codes, return_inverse=True)[1]
        if np.bincount(strata, controls)[strata[sample.condition]].min() > 1:
            return strata, bands if any(banded) else 0
    raise NoAnswerError(
        f"The marker {shape}, so a linear model does not suit it, and there are too few controls to compare "
        "each case with controls who have similar covariates. Adjust for fewer covariates"
        f"{', or take the logarithm of the marker' if shape == _SKEWED else ''}."
    )


def _within_strata(sample: Sample, strata: Integers) -> tuple[float, float]:
    """The cases' mean placement among the controls of their own stratum, and its large-sample variance."""
    m, levels = sample.n_positive, np.int64(sample.tally.n_levels)
    keys = strata * levels + sample.tally.row_levels()
    cases, controls = np.sort(keys[sample.condition]), np.sort(keys[~sample.condition])

    def outranked(keys: Integers, others: Integers) -> Floats:
        tied = np.searchsorted(others, keys, "left") + np.searchsorted(others, keys, "right")
        return tied / 2 - np.searchsorted(others, keys - keys % levels)

    of_cases, of_controls = (cases // levels).astype(np.intp), (controls // levels).astype(np.intp)
    sizes = np.bincount(of_controls)
    placements = outranked(cases, controls) / sizes[of_cases]
    pulls = outranked(controls, cases) / m
    pulls -= np.bincount(of_controls, pulls)[of_controls] / sizes[of_controls]
    from_controls = np.sum(pulls**2 / np.maximum(sizes * (sizes - 1.0), 1)[of_controls])
    return float(placements.mean()), float(placements.var(ddof=1) / m + from_controls) if m > 1 else nan


def _terms(sample: Sample, covariates: Sequence[Variable]) -> tuple[Design, Floats]:
    """The controls' design, and everyone's terms on its scale."""
    controls = [covariate.on(~sample.condition) for covariate in covariates]
    for covariate, among_controls in zip(covariates, controls, strict=True):
        if lacking := set(covariate.labels_seen) - set(among_controls.labels_seen):
            raise NoAnswerError(
                f'No control has the label "{min(lacking)}" of "{covariate.name}", so the cases who have it '
                "cannot be compared with controls like them. Merge that label with another, or leave its "
                "rows out."
            )
    fitted = design(controls, sample.n_negative, "Covariate", " among the controls")
    if sample.n_negative <= len(fitted.scaled):
        raise NoAnswerError(
            f"This adjustment needs more than {len(fitted.scaled)} controls, but there are "
            f"{sample.n_negative}."
        )
    terms = np.array([np.ones(len(sample.condition)), *fitted.coding.columns(covariates)])
    return fitted, (terms - fitted.centres[:, None]) / fitted.units[:, None]


class _Regression:
    """Least squares in the first `controls` rows, on terms made orthogonal to limit rounding error."""

    def __init__(self, terms: Floats, marker: Floats, controls: int) -> None:
        self.to_orthogonal = np.linalg.inv(np.linalg.qr(terms[:, :controls].T, mode="r")).T
        self.terms, self.controls = self.to_orthogonal @ terms, controls
        self.marker = marker - np.median(marker[:controls])
        self.condition = np.arange(len(marker)) >= controls
        spread, size = np.abs(self.marker[:controls]).max(), np.abs(marker[:controls]).max()
        self.rounding = 1e-11 * spread + 1e-15 * size

    def fit(self, counts: Floats) -> tuple[Floats, Floats]:
        """Each replicate's coefficients and AUC. A label that it lacks is put near the median."""
        terms, marker = self.terms[:, : self.controls], self.marker[: self.controls, None]
        weighted = terms * counts[:, None, : self.controls]
        inverse = np.linalg.pinv(weighted @ terms.T, 1e-11, hermitian=True)
        coefficients = (inverse @ (weighted @ marker))[:, :, 0]
        ranking = Ranking(self.marker - coefficients @ self.terms, self.condition, self.rounding)
        return coefficients @ self.to_orthogonal, RankedCounts(ranking, counts).aucs()
