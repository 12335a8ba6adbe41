"""Choosing a cutoff. Every criterion is a vectorised function of sensitivity and specificity."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import nan

import numpy as np

from rocfunctions.errors import NoAnswerError
from rocfunctions.stats import bayes
from rocfunctions.stats.estimates import Flags, Floats, Integers, Reals
from rocfunctions.stats.tally import Tally

_TIED = 1e-14  # merits lie within ±1, and this is above their rounding error
_SLIVER = 0.08  # of the whole weight, where five equal bands have 0.2 each


def youden(sensitivity: Reals, specificity: Reals) -> Reals:
    return sensitivity + specificity - 1


def efficiency(sensitivity: Reals, specificity: Reals, prevalence: Reals) -> Reals:
    return prevalence * sensitivity + (1 - prevalence) * specificity


def kappa(sensitivity: Reals, specificity: Reals, prevalence: Reals) -> Reals:
    """Cohen's kappa between the test and the condition."""
    level = bayes.level(sensitivity, specificity, prevalence)
    chance_errors = prevalence + level * (1 - 2 * prevalence)
    return np.divide(2 * prevalence * (1 - prevalence) * youden(sensitivity, specificity), chance_errors)


def quality_of_sensitivity(sensitivity: Reals, specificity: Reals, prevalence: Reals) -> Reals:
    """Kraemer's k(1,0) = (sensitivity − level) / (1 − level). Swap the groups for k(0,0)."""
    testing_negative = bayes.level(specificity, sensitivity, 1 - prevalence)
    return np.divide((1 - prevalence) * youden(sensitivity, specificity), testing_negative)


def _saving(sensitivity: Floats, specificity: Floats, prevalence: float, cost_of_miss: float) -> Floats:
    weight = prevalence * cost_of_miss / (prevalence * cost_of_miss + 1 - prevalence)
    return efficiency(sensitivity, specificity, weight)


# Sensitivity, specificity, prevalence and target give a merit: higher is better, and -inf rules a cutoff out.
CRITERIA: dict[str, Callable[[Floats, Floats, float, float], Floats]] = {
    "youden": lambda se, sp, p, target: se + sp,
    "kappa": lambda se, sp, p, target: kappa(se, sp, p),
    "closest": lambda se, sp, p, target: -np.sqrt((1 - se) ** 2 + (1 - sp) ** 2),
    "efficiency": lambda se, sp, p, target: efficiency(se, sp, p),
    "cost": _saving,
    "sensitivity": lambda se, sp, p, target: np.where(se >= target - _TIED, sp, -np.inf),
    "specificity": lambda se, sp, p, target: np.where(sp >= target - _TIED, se, -np.inf),
    "near sensitivity": lambda se, sp, p, target: -np.abs(se - target),
    "near specificity": lambda se, sp, p, target: -np.abs(sp - target),
}


@dataclass(frozen=True)
class Criterion:
    name: str
    prevalence: float
    target: float = nan

    @property
    def fixed_rate(self) -> str | None:
        """The rate that `target` is for, if it is for one."""
        rate = self.name.removeprefix("near ")
        return rate if rate in ("sensitivity", "specificity") else None

    def merit(self, sensitivity: Reals, specificity: Reals) -> Reals:
        return CRITERIA[self.name](sensitivity, specificity, self.prevalence, self.target)

    def optimal(self, sensitivity: Floats, specificity: Floats, allowed: Flags | None = None) -> Flags:
        """Which cutoffs, along the last axis, share the best merit."""
        merit = self.merit(sensitivity, specificity)
        if allowed is not None:
            merit = np.where(allowed, merit, -np.inf)
        return merit > merit.max(axis=-1, keepdims=True) - _TIED


def rates(tally: Tally, levels: Integers | slice = slice(None)) -> tuple[Floats, Floats]:
    """Sensitivity and specificity with each of `levels` as the cutoff."""
    return tally.sensitivity[levels], tally.specificity[levels]


def best_levels(tally: Tally, criterion: Criterion) -> Integers:
    """All tied optima, less any that another matches on one rate and beats on the other."""
    levels = np.flatnonzero(criterion.optimal(*rates(tally)))
    same_as_next = np.diff(tally.true_positives[levels], append=-1) == 0
    same_as_previous = np.diff(tally.false_positives[levels], prepend=-1) == 0
    return levels[~same_as_next & ~same_as_previous]


def require_best_levels(tally: Tally, criterion: Criterion) -> Integers:
    levels = best_levels(tally, criterion)
    if not len(levels):
        raise NoAnswerError(
            f"No observed score reaches a specificity of {criterion.target:g}; the highest is "
            f'{rates(tally)[1][-1]:.3f}. Lower the target, or use "near specificity".'
        )
    return levels


def grey_zone(tally: Tally, sensitivity: float, specificity: float) -> tuple[int, int]:
    """The rule-out and rule-in levels. The latter is past the last if none is specific enough.

    If some cutoffs meet both targets there is no grey zone, and both are the best of them by Youden's index.
    """
    se, sp = rates(tally)
    meets_both = (se >= sensitivity - _TIED) & (sp >= specificity - _TIED)
    if meets_both.any():
        level = int(Criterion("youden", nan).optimal(se, sp, meets_both).argmax())
        return level, level
    rule_out = best_levels(tally, Criterion("sensitivity", nan, sensitivity))
    rule_in = best_levels(tally, Criterion("specificity", nan, specificity))
    return int(rule_out[0]), int(rule_in[0]) if len(rule_in) else tally.n_levels


def quintile_levels(tally: Tally) -> Integers:
    """The cutoffs that come nearest to leaving one, two, three and four fifths of the sample below them."""
    below = np.cumsum(tally.positives + tally.negatives)
    total, below = below[-1], below[:-1]
    nearest = [np.abs(5 * below - fifths * total).argmin() + 1 for fifths in range(1, 5) if len(below)]
    return np.unique(np.array(nearest, dtype=np.int64))


def balanced_levels(tally: Tally, edge_level: int) -> Integers:
    """The cutoffs of up to five bands of about equal weight, when the two groups weigh equally.

    `edge_level` is one of the cutoffs, and each side of it is divided evenly. A sliver joins its neighbour.
    """
    below = np.append(tally.along_curve() / 2, 1)
    edge = below[edge_level]
    lower_bands = round(5 * edge) if edge in (0, 1) else min(max(round(5 * edge), 1), 4)
    wanted = [*np.linspace(0, edge, lower_bands + 1), *np.linspace(edge, 1, 6 - lower_bands)]
    fixed = {0, edge_level, tally.n_levels}
    edges = sorted(fixed | {int(np.abs(below - weight).argmin()) for weight in wanted})
    while True:
        weights = np.diff(below[edges])
        merges = [  # the lightest band goes first, into its lighter neighbour
            (min(pair), sum(pair), level)
            for level, pair in zip(edges[1:-1], pairwise(weights), strict=True)
            if level not in fixed and min(pair) < _SLIVER
        ]
        if not merges:
            return np.array(edges[1:-1], dtype=np.int64)
        edges.remove(min(merges)[2])


def counts_at(tally: Tally, cutoff: float) -> tuple[int, int, int, int]:
    """TP, FP, FN and TN."""
    (fn, tp), (tn, fp) = (group.tolist() for group in band_counts(tally, [tally.level_of(cutoff)]))
    return tp, fp, fn, tn


def band_counts(tally: Tally, opening_levels: Sequence[int]) -> tuple[Integers, Integers]:
    """Both groups' counts below the first opening level and from each one to the next."""
    edges = [0, *opening_levels, tally.n_levels]
    from_edge = (np.append(counts, 0)[edges] for counts in (tally.true_positives, tally.false_positives))
    positives, negatives = (-np.diff(counts) for counts in from_edge)
    return positives, negatives
