"""Comparing the positive and negative results of two tests in the same people."""

from dataclasses import dataclass
from math import nan, sqrt

import numpy as np
import scipy

from rocfunctions.stats.estimates import Estimate, Flags, Integers, boundary, normal_quantile, two_sided_p
from rocfunctions.stats.proportions import proportion
from rocfunctions.stats.sample import Sample


@dataclass(frozen=True)
class PairedShares:
    """One measure of tests a and b. The `difference` is a − b; for predictive values it has no interval."""

    a: Estimate
    b: Estimate
    difference: Estimate
    p: float
    exact_p: float | None = None


@dataclass(frozen=True)
class PairedAccuracy:
    """`cases` and `controls` count people by [a is positive, b is positive]."""

    sensitivity: PairedShares
    specificity: PairedShares
    ppv: PairedShares
    npv: PairedShares
    cases: Integers
    controls: Integers


def compare_cutoffs(sample: Sample, cutoffs: tuple[float, float], confidence: float = 0.95) -> PairedAccuracy:
    """Two markers, each positive at its cutoff and beyond."""
    a, b = (tally.tests_positive(at) for tally, at in zip(sample.tallies, cutoffs, strict=True))
    return compare_results(a, b, sample.condition, confidence)


def compare_results(a: Flags, b: Flags, condition: Flags, confidence: float = 0.95) -> PairedAccuracy:
    """`a` and `b` say who tested positive."""
    controls, cases = np.bincount(4 * condition + 2 * a + b, minlength=8).reshape(2, 2, 2)
    return PairedAccuracy(
        _rates(cases, confidence),
        _rates(np.flip(controls), confidence),
        _predictive_values(cases, controls, confidence),
        _predictive_values(np.flip(controls), np.flip(cases), confidence),
        cases,
        controls,
    )


def tango(a_alone: int, b_alone: int, people: int, confidence: float) -> Estimate:
    """The difference of two paired proportions, with Tango's (1998) score interval."""
    z, difference = normal_quantile(confidence), (a_alone - b_alone) / people

    def rejects(true: float) -> bool:
        k, spread = (2 * people - a_alone + b_alone) * true - a_alone - b_alone, true * (1 - true)
        fitted_b_alone = (sqrt(max(k**2 + 8 * people * b_alone * spread, 0)) - k) / (4 * people)
        return people * (difference - true) ** 2 > z**2 * (2 * fitted_b_alone + spread)

    se = sqrt(((a_alone + b_alone) / people - difference**2) / people)
    return Estimate(difference, se, boundary(rejects, difference, -1), boundary(rejects, difference, 1))


def mcnemar_p(a_alone: int, b_alone: int) -> float:
    """Without continuity correction. This is the score test that Tango's interval inverts."""
    return float(two_sided_p((a_alone - b_alone) / sqrt(max(a_alone + b_alone, 1))))


def exact_mcnemar_p(a_alone: int, b_alone: int) -> float:
    if a_alone == b_alone:
        return 1.0
    fewer, more = sorted((a_alone, b_alone))
    return min(2 * float(scipy.special.betainc(more, fewer + 1, 0.5)), 1.0)


def _rates(right: Integers, confidence: float) -> PairedShares:
    """`right` counts one group by [a is right, b is right]."""
    (_, b_alone), (a_alone, both) = right.tolist()
    people = int(right.sum())
    return PairedShares(
        proportion(both + a_alone, people, confidence),
        proportion(both + b_alone, people, confidence),
        tango(a_alone, b_alone, people, confidence),
        mcnemar_p(a_alone, b_alone),
        exact_mcnemar_p(a_alone, b_alone),
    )


def _predictive_values(right: Integers, wrong: Integers, confidence: float) -> PairedShares:
    """Kosinski's (2013) weighted generalised score test. The counts are by [a gave the result, b did]."""
    given = right + wrong
    (hits_a, n_a), (hits_b, n_b) = ((int(right[at].sum()), int(given[at].sum())) for at in (1, np.s_[:, 1]))
    a, b = proportion(hits_a, n_a, confidence), proportion(hits_b, n_b, confidence)
    difference = a.estimate - b.estimate
    if not n_a or not n_b:
        return PairedShares(a, b, Estimate(nan), nan)
    pooled = (hits_a + hits_b) / (n_a + n_b)
    shared = (right[1, 1] * (1 - pooled) ** 2 + wrong[1, 1] * pooled**2) / (n_a + n_b)
    variance = (pooled * (1 - pooled) - 2 * shared) * (1 / n_a + 1 / n_b)
    p = float(two_sided_p(difference / sqrt(variance))) if difference else 1.0
    return PairedShares(a, b, Estimate(difference), p)
