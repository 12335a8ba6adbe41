"""Sensitivity at a given specificity, or the reverse, with the stratified bootstrap's percentile interval."""

from dataclasses import dataclass

import numpy as np

from rocfunctions.stats.bootstrap import REPLICATES, SEED
from rocfunctions.stats.estimates import Floats, Integers, Reals
from rocfunctions.stats.tally import Tally

FEWEST_BEYOND = 3  # people beyond the cutoff, for resamples to place it


@dataclass(frozen=True)
class OperatingPoints:
    """For each `given` rate, the other rate on the straight-line curve, with a pointwise interval."""

    given: Floats
    estimates: Floats
    lower: Floats
    upper: Floats


def sensitivity_at(
    tally: Tally,
    specificities: Floats,
    confidence: float = 0.95,
    replicates: int = REPLICATES,
    seed: int = SEED,
) -> OperatingPoints:
    curve = _Curve(tally.positives[::-1], tally.negatives[::-1])
    return curve.points(specificities, confidence, replicates, seed)


def specificity_at(
    tally: Tally, sensitivities: Floats, confidence: float, replicates: int, seed: int
) -> OperatingPoints:
    return _Curve(tally.negatives, tally.positives).points(sensitivities, confidence, replicates, seed)


class _Curve:
    """Hits against errors as the cutoff passes each level. At an upright step its height is the top."""

    def __init__(self, hits: Integers, errors: Integers) -> None:
        self.hits, self.errors = (np.append(0.0, np.cumsum(counts)) for counts in (hits, errors))
        self.m, self.n = int(self.hits[-1]), int(self.errors[-1])

    def points(self, rates: Floats, confidence: float, replicates: int, seed: int) -> OperatingPoints:
        errors = np.round((1 - rates) * self.n, 8)  # 10% of 70 must land on the step at 7
        heights, tail = np.full((3, len(rates)), float(self.m)), (1 - confidence) / 2
        for whole in np.unique(np.floor(errors[errors < self.n])).tolist():
            level = int(np.searchsorted(self.errors, whole, "right"))
            own = *self.errors[level - 1 : level + 1], *self.hits[level - 1 : level + 1]
            resampled = self._resampled_segments(int(whole), replicates, seed)
            at = np.floor(errors) == whole
            heights[0, at] = _height(errors[at], *own)
            for place in np.flatnonzero(at).tolist():
                heights[1:, place] = np.quantile(_height(errors[place], *resampled), [tail, 1 - tail])
        return OperatingPoints(rates, *heights / self.m)

    def _resampled_segments(self, errors: int, replicates: int, seed: int) -> tuple[Floats, ...]:
        """In each resample, the ends of the curve's segment that holds the next error after `errors`.

        No whole resample is drawn. That error is an order statistic, whose place among the original rows has
        a beta distribution. Given that place, the counts before and within its level are binomial.
        """
        generator = np.random.default_rng(seed)  # anew, so that no interval depends on the other rates

        def binomial(trials: Integers | int, part: Floats, whole: Floats | int) -> Reals:
            return generator.binomial(trials, np.clip(part / np.maximum(whole, 1e-300), 0, 1))

        place = self.n * generator.beta(errors + 1, self.n - errors, replicates)
        level = np.searchsorted(self.errors, np.minimum(place, self.n - 0.5), "right")
        hits_before = binomial(self.m, self.hits[level - 1], self.m)
        hits_within = binomial(
            self.m - hits_before, self.hits[level] - self.hits[level - 1], self.m - self.hits[level - 1]
        )
        errors_before = binomial(errors, self.errors[level - 1], place)
        errors_after = binomial(self.n - errors - 1, self.errors[level] - place, self.n - place)
        return errors_before, errors + 1 + errors_after, hits_before, hits_before + hits_within


def _height(errors: Reals, left: Reals, right: Reals, foot: Reals, top: Reals) -> Reals:
    return foot + (top - foot) * (errors - left) / (right - left)
