"""The proper binormal curve fitted to a rating table (Metz and Pan 1999): AUC, shape and curve."""

from dataclasses import dataclass
from functools import cached_property
from math import exp, hypot, nan, pi, sqrt

import numpy as np
import scipy

from rocfunctions.errors import NoAnswerError
from rocfunctions.stats.auc import auc_interval
from rocfunctions.stats.describe import PearsonTest
from rocfunctions.stats.estimates import Estimate, Floats
from rocfunctions.stats.proper_likelihood import auc_complement, fold_distance, shares_below
from rocfunctions.stats.proper_search import Optimum, best_optimum
from rocfunctions.stats.rating_likelihood import (
    Information,
    goodness_of_fit,
    normal_density,
    probit_interval,
    require_three_categories,
)
from rocfunctions.stats.rating_table import RatingTable

NEAR_EDGE = 0.1  # the cases' distance from the fold, in SDs, within which the information is singular
BISECTIONS = 56


@dataclass(frozen=True, eq=False)
class ProperFit:
    optimum: Optimum

    @property
    def is_chance(self) -> bool:
        return self.optimum.a == 0 and self.optimum.b == 1

    @property
    def is_at_edge(self) -> bool:
        return self.optimum.a < NEAR_EDGE * (1 - self.optimum.b**2)

    @cached_property
    def goodness(self) -> PearsonTest:
        return goodness_of_fit(self.optimum.table, self.optimum.likelihood.expected_counts[:, 0])

    @cached_property
    def information(self) -> Information:
        return self.optimum.likelihood.expected_information()

    @property
    def auc(self) -> float:
        return 1 - float(auc_complement(self.optimum.a, self.optimum.b))

    def auc_estimate(self, confidence: float, conventional: bool = False) -> Estimate:
        """With the fit's own SE, on the logit scale like any other AUC."""
        fitted, (controls, cases) = self.probit_auc(confidence), self.optimum.table.totals.tolist()
        sizes = (controls, cases) if self.optimum.mirrored else (cases, controls)
        return auc_interval(fitted.estimate, fitted.se or 0, sizes, confidence, conventional=conventional)

    def probit_auc(self, confidence: float) -> Estimate:
        if self.is_chance:
            return Estimate(0.5, nan, nan, nan)
        here = self.optimum
        information, slope = self.information, _auc_slope(here.a, here.b)
        variance = slope @ information.curve_covariance @ slope
        if self.is_at_edge or np.isnan(variance):  # a and b move the curve alike, so b stands for both
            variance = slope[1] ** 2 / information.curve[1, 1]
        deviate = -scipy.special.ndtri(auc_complement(here.a, here.b))
        se = float(np.sqrt(variance) / normal_density(deviate))
        return probit_interval(deviate, se, confidence)

    def shape(self) -> tuple[Estimate, Estimate]:
        """Metz and Pan's d_a and c, whose SEs mean nothing at the edge d_a = 0."""
        a, b = self.optimum.a, self.optimum.b
        scale = sqrt(2) / hypot(1, b)
        errors = [nan, nan]
        if not (self.is_chance or self.is_at_edge):
            slopes = np.array([[scale, -a * b * scale**3 / 2], [0, 2 / (1 + b) ** 2]])
            covariance = self.information.curve_covariance
            errors = np.sqrt((slopes @ covariance @ slopes.T).diagonal()).tolist()
        c = (1 - b if self.optimum.mirrored else b - 1) / (1 + b)
        return Estimate(float(a * scale), errors[0]), Estimate(c, errors[1])

    def sensitivity(self, rates: Floats) -> Floats:
        """The curve's height at each false-alarm rate."""
        if self.is_chance:
            return rates
        a, b = self.optimum.a, self.optimum.b
        # Mirroring swaps the groups and turns each share above a cutoff into a share below it.
        group, wanted = (1, rates) if self.optimum.mirrored else (0, 1 - rates)
        cutoffs = np.full_like(rates, -fold_distance(a, b))
        span = fold_distance(a, b) + ((9 + a) / b if self.optimum.mirrored else 9)
        for width in span * 0.5 ** np.arange(1, BISECTIONS):
            cutoffs += width * (shares_below(a, b, cutoffs + width)[group] < wanted)
        other = shares_below(a, b, cutoffs)[1 - group]
        return np.where((rates > 0) & (rates < 1), other if self.optimum.mirrored else 1 - other, rates)


def fit_proper(table: RatingTable) -> ProperFit:
    require_three_categories(table)
    if table.is_separated():  # the model's one limit, the perfect curve, meets every point
        raise NoAnswerError(
            "The data are degenerate: no control is rated above any case, so the likelihood "
            "has no finite maximum, and rises towards a perfect curve with an AUC of 1. Report the "
            "Mann–Whitney AUC instead, or include more people."
        )
    with np.errstate(all="ignore"):  # the search tries hopeless curves too
        return ProperFit(best_optimum(table))


def _auc_slope(a: float, b: float) -> Floats:
    """The AUC's gradient in (a, b)."""
    norm = hypot(1, b)
    deviate, steepness = a / norm, np.divide(2 * b, 1 - b * b)
    by_deviate = normal_density(deviate) * (2 * scipy.special.ndtr(deviate * steepness) - 1)
    by_b = -2 / pi * exp(-(deviate**2) * (1 + steepness**2) / 2) / norm**2
    return np.array([by_deviate / norm, by_b - by_deviate * a * b / norm**3])
