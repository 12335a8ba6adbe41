"""Choosing a cutoff again in each resample, and trying it on the original sample (Efron 1983)."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf, nan

import numpy as np
import scipy

from rocfunctions.stats.bootstrap import REPLICATES, SEED, resampled_counts
from rocfunctions.stats.cutoffs import Criterion, rates, require_best_levels
from rocfunctions.stats.describe import standard_deviation
from rocfunctions.stats.estimates import Estimate, Integers, Reals
from rocfunctions.stats.tally import Tally, at_or_above

_EVERY_CUTOFF_UP_TO = 5000
_COARSE_CUTOFFS = 1000
_PILOT_REPLICATES = 1000
_MARGIN = 10  # coarse cutoffs, either side of those that the pilot chose
_STEPS_EACH_WAY = 100
_FEWER_REPLICATES = 500

Rates = tuple[float, float]  # sensitivity and specificity
_Choices = tuple[Reals, ...]  # each resample's level, and its two rates there


@dataclass(frozen=True)
class ResampledCutoff:
    """`resamples` counts those that had a cutoff which meets the criterion."""

    level: int
    cutoff: Estimate  # with the percentile interval
    share_with_this_cutoff: float
    corrected: Rates
    resamples: int


def resample_cutoff(
    tally: Tally, criterion: Criterion, replicates: int, seed: int, confidence: float
) -> ResampledCutoff:
    """Of tied optima, the most sensitive is taken."""
    level = int(require_best_levels(tally, criterion)[0])
    candidates = _candidate_levels(tally, criterion, level, seed)
    (choices,) = _choose_in_resamples(tally, candidates, [criterion], replicates, seed)
    return _summary(tally, level, choices, confidence)


def resample_cutoffs(tally: Tally, criteria: Sequence[Criterion], confidence: float) -> list[ResampledCutoff]:
    """Several criteria in the same resamples. For speed, long data get fewer resamples and candidates."""
    levels = [int(require_best_levels(tally, criterion)[0]) for criterion in criteria]
    candidates, replicates = np.arange(tally.n_levels), REPLICATES
    if tally.n_levels > _COARSE_CUTOFFS:
        candidates, replicates = _levels_around(tally, levels), _FEWER_REPLICATES
    choices = _choose_in_resamples(tally, candidates, criteria, replicates, SEED)
    return [_summary(tally, *each, confidence) for each in zip(levels, choices, strict=True)]


def cutoff_interval(
    tally: Tally, criterion: Criterion, resampled: ResampledCutoff, confidence: float
) -> Estimate:
    """The percentile interval. A cutoff for a target rate is a quantile, and gets that exact interval.

    It runs between the nearest scores whose rate a binomial test tells from the target, or to ∞ (Conover
    1999). Resamples could not give it: in a small group the true cutoff often lies beyond all the scores.
    """
    if not criterion.fixed_rate:
        return resampled.cutoff
    by_sensitivity = criterion.fixed_rate == "sensitivity"
    passing = tally.true_positives if by_sensitivity else tally.false_positives
    size, target = float(passing[0]), criterion.target if by_sensitivity else 1 - criterion.target
    tail = (1 - confidence) / 2

    def too_many(count: float) -> bool:
        return count > 0 and scipy.special.betainc(count, size - count + 1, target) < tail

    def too_few(count: float) -> bool:
        return count < size and scipy.special.betainc(size - count, count + 1, 1 - target) < tail

    first = min(bisect_left(passing, True, key=lambda count: not too_many(count)) - 1, resampled.level)
    last = max(bisect_left(passing, True, key=too_few), resampled.level)
    lenient = float(tally.scores[first]) if first >= 0 else -tally.sign * inf
    strict = float(tally.scores[last]) if last < tally.n_levels else tally.sign * inf
    return replace(resampled.cutoff, lower=min(lenient, strict), upper=max(lenient, strict))


def _summary(tally: Tally, level: int, choices: _Choices, confidence: float) -> ResampledCutoff:
    levels, *apparent = choices
    score = float(tally.scores[level])
    own = float(tally.sensitivity[level]), float(tally.specificity[level])
    if len(levels) < 2:
        return ResampledCutoff(level, Estimate(score, nan, nan, nan), nan, own, len(levels))
    scores, tail = tally.scores[levels], (1 - confidence) / 2
    lower, upper = np.quantile(scores, tail, method="lower"), np.quantile(scores, 1 - tail, method="higher")
    optimism = np.subtract(apparent, rates(tally, levels)).mean(axis=1)
    return ResampledCutoff(
        level,
        Estimate(score, standard_deviation(scores), float(lower), float(upper)),
        float(np.mean(levels == level)),
        tuple(np.clip(own - optimism, 0, 1).tolist()),
        len(levels),
    )


def _levels_around(tally: Tally, best: list[int]) -> Integers:
    """Steps along the curve that lengthen with the distance from each of the `best` levels."""
    along = tally.along_curve()
    steps = np.geomspace(0.1 / min(tally.n_positive, tally.n_negative) ** 0.5, 2, _STEPS_EACH_WAY)
    levels = np.searchsorted(along, along[best, None] + np.concatenate([-steps, steps]))
    return np.union1d(np.minimum(levels, tally.n_levels - 1), [0, *best])


def _candidate_levels(tally: Tally, criterion: Criterion, best: int, seed: int) -> Integers:
    """Every level; or for long data, every level where a pilot finds optima, and coarse steps elsewhere."""
    every = np.arange(tally.n_levels)
    if len(every) <= _EVERY_CUTOFF_UP_TO:
        return every
    coarse = tally.evenly_spaced_levels(_COARSE_CUTOFFS)
    ((chosen, _, _),) = _choose_in_resamples(tally, coarse, [criterion], _PILOT_REPLICATES, seed + 1)
    steps = np.searchsorted(coarse, np.append(chosen, best))
    first, last = coarse.take([steps.min() - _MARGIN, steps.max() + _MARGIN], mode="clip")
    return np.union1d(coarse, every[first:last])


def _choose_in_resamples(
    tally: Tally, candidates: Integers, criteria: Sequence[Criterion], replicates: int, seed: int
) -> list[_Choices]:
    counts = np.add.reduceat(tally.positives, candidates), np.add.reduceat(tally.negatives, candidates)
    batches: list[list[_Choices]] = [[] for _ in criteria]
    for positives, negatives in resampled_counts(*counts, replicates, seed):
        sensitivity = at_or_above(positives) / tally.n_positive
        specificity = 1 - at_or_above(negatives) / tally.n_negative
        observed = np.logical_or(positives, negatives)
        for criterion, chosen in zip(criteria, batches, strict=True):
            optimal = criterion.optimal(sensitivity, specificity, observed)
            rows = np.flatnonzero(optimal.any(axis=1))
            optimal &= sensitivity == sensitivity[np.arange(len(optimal)), optimal.argmax(axis=1), None]
            places = (optimal.shape[1] - 1 - optimal[:, ::-1].argmax(axis=1))[rows]
            chosen.append((candidates[places], sensitivity[rows, places], specificity[rows, places]))
    return [tuple(map(np.concatenate, zip(*chosen, strict=True))) for chosen in batches]
