"""The binormal curve fitted to a rating table: estimates, operating points, band and hook."""

from dataclasses import dataclass
from functools import cached_property
from math import hypot, inf

import numpy as np
import scipy

from rocfunctions.errors import NoAnswerError
from rocfunctions.stats.binormal_search import Likelihood, least_squares_start, maximise
from rocfunctions.stats.describe import PearsonTest
from rocfunctions.stats.estimates import Estimate, Floats, log_interval, normal_quantile, wald
from rocfunctions.stats.rating_likelihood import (
    Information,
    goodness_of_fit,
    probit_interval,
    require_three_categories,
)
from rocfunctions.stats.rating_table import RatingTable

VISIBLE_HOOK = 2.0  # the mean-to-sigma ratio within which a hook is noticeable (Hillis and Berbaum 2011)


@dataclass(frozen=True, eq=False)
class BinormalFit:
    start: Likelihood
    optimum: Likelihood
    iterations: int
    observed_information: bool

    @cached_property
    def information(self) -> Information:
        return self.optimum.information(self.observed_information)

    @cached_property
    def goodness(self) -> PearsonTest:
        return goodness_of_fit(self.optimum.table, self.optimum.expected_counts())

    @property
    def auc(self) -> float:
        return float(scipy.special.ndtr(self.optimum.a / hypot(1, self.optimum.b)))

    def estimates(self, confidence: float, conventional: bool = False) -> tuple[Estimate, Estimate, Estimate]:
        """a, b and Az. The intervals of b and Az are on the log and probit scales, unless `conventional`."""
        a, b, covariance = self.optimum.a, self.optimum.b, self.information.curve_covariance
        a_se, b_se = np.sqrt(covariance.diagonal()).tolist()
        norm = hypot(1, b)
        slope = np.array([1 / norm, -a * b / norm**3])
        auc = probit_interval(a / norm, np.sqrt(slope @ covariance @ slope), confidence)
        if conventional:
            auc = wald(auc.estimate, auc.se or 0, confidence, 0, 1)
            return wald(a, a_se, confidence), wald(b, b_se, confidence), auc
        return wald(a, a_se, confidence), Estimate(b, b_se, *log_interval(b, b_se / b, confidence)), auc

    def cutoffs(self, confidence: float) -> tuple[Floats, Floats, Floats, Floats]:
        """Each z(k), its SE and its confidence interval."""
        cutoffs, errors = self.optimum.cutoffs, np.sqrt(self.information.cutoff_variances())
        margins = normal_quantile(confidence) * errors
        return cutoffs, errors, cutoffs - margins, cutoffs + margins

    def point_at(self, cutoffs: Floats) -> tuple[Floats, Floats]:
        """The false-alarm rate and the sensitivity that the curve gives at each cutoff."""
        return scipy.special.ndtr(-cutoffs), scipy.special.ndtr(self.optimum.a - self.optimum.b * cutoffs)

    def band(self, rates: Floats, confidence: float) -> list[Floats]:
        """The sensitivity at each false-alarm rate, and its pointwise confidence interval."""
        at_corner = (rates == 0) | (rates == 1)
        x = scipy.special.ndtri(np.where(at_corner, 0.5, rates))
        (of_a, both), (_, of_b) = self.information.curve_covariance
        height = self.optimum.a + self.optimum.b * x
        margin = normal_quantile(confidence) * np.sqrt(of_a + 2 * x * both + x * x * of_b)
        return [
            np.where(at_corner, rates, scipy.special.ndtr(y))
            for y in (height, height - margin, height + margin)
        ]

    def hook(self) -> float | None:
        """The false-alarm rate at which the curve crosses the chance line, if that is plain to see."""
        crossing = self.optimum.a / (1 - self.optimum.b) if self.optimum.b != 1 else inf
        return float(scipy.special.ndtr(crossing)) if abs(crossing) <= VISIBLE_HOOK else None


def fit_binormal(table: RatingTable, observed_information: bool = False) -> BinormalFit:
    require_three_categories(table)
    _refuse_degenerate(table)
    start = least_squares_start(table)
    optimum, iterations = maximise(start)
    if iterations is None:
        raise NoAnswerError(
            "The counts differ by too many orders of magnitude for the fit to be calculated accurately. "
            "Check them, or merge the smallest categories with their neighbours."
        )
    return BinormalFit(start, optimum, iterations, observed_information)


def _refuse_degenerate(table: RatingTable) -> None:
    """The maximum is finite if, and only if, each group has someone strictly inside the other's range.

    As the parameters leave every bound, the curve tends to a level or an upright line along with the
    edges of the square. Such a limit gives probability 0 to anyone inside the other group's range, so if
    both groups have one, the likelihood falls away on all sides. Otherwise one limit passes through every
    observed point, empty cells and all, and no finite curve can do as well.
    """
    names = ("control", "case")
    for group, (lowest, highest) in enumerate(table.spans()):
        if not table.counts[1 - group, lowest + 1 : highest].any():
            first, last = table.positions[[lowest, highest]]
            where = f"categories {first} and {last}" if first < last else f"all are in category {first}"
            proper = "" if table.is_separated() else " or the proper curve"
            raise NoAnswerError(
                f"The data are degenerate: no {names[1 - group]} is rated strictly between the lowest "
                f"and the highest {names[group]} ({where}), so the likelihood has no finite maximum and "
                f"there is no binormal curve. Report the Mann–Whitney AUC{proper} instead. "
                "Merging categories cannot help; more people, or a finer scale, can."
            )
