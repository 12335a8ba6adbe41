"""A systematic review: pooled accuracy, the summary ROC curve, Deeks' test and a comparison of groups."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from math import inf, isnan, nan, sqrt

import numpy as np
import scipy

from rocfunctions.errors import NoAnswerError
from rocfunctions.stats.bivariate import fit_bivariate
from rocfunctions.stats.estimates import (
    Estimate,
    Floats,
    Integers,
    back_transformed,
    chi_square_p,
    two_sided_p,
)
from rocfunctions.stats.proportions import proportion

FEWEST_FOR_A_CORRELATION = 4  # studies (Takwoingi et al. 2017)
# Deeks' test has too little power with fewer studies. With more, or with zeros in a larger share of them, the
# bias of small counts makes it reject over 10% of true nulls.
FEWEST_FOR_DEEKS, MOST_FOR_DEEKS, _MOST_WITH_ZEROS = 10, 50, 0.25
FEWEST_FOR_CHI_SQUARE = 15  # studies in each group; with fewer it rejects too often
PERMUTATIONS = 499

_NO_VARIANCE = 1e-6


@dataclass(frozen=True)
class Studies:
    """Whole counts, a study to a row. Each study has a case and a control."""

    counts: Floats  # TP, FP, FN and TN

    def __len__(self) -> int:
        return len(self.counts)

    @property
    def correct(self) -> Floats:
        return self.counts[:, [0, 3]]

    @property
    def totals(self) -> Floats:
        """The cases and the controls."""
        return self.correct + self.counts[:, [2, 1]]

    @property
    def unanimous(self) -> list[bool]:
        """Whether sensitivity, and specificity, is 100% in every study or 0% in every study."""
        sums = zip(self.correct.sum(axis=0), self.totals.sum(axis=0), strict=True)
        return [correct in (0, total) for correct, total in sums]

    @property
    def sizes(self) -> list[float]:
        """The cases and the controls of all the studies."""
        return self.totals.sum(axis=0).tolist()

    @property
    def allow_correlation(self) -> bool:
        return len(self) >= FEWEST_FOR_A_CORRELATION and not any(self.unanimous)

    @property
    def informative(self) -> tuple[Floats, Floats]:
        """`correct` and `totals`, without a side that is unanimous and so has no logit."""
        varies = ~np.array(self.unanimous)
        return self.correct * varies, self.totals * varies


@dataclass(frozen=True)
class Pooled:
    """The average study's value, and where a new study's own value would lie."""

    mean: Estimate
    prediction: tuple[float, float] = (nan, nan)


@dataclass(frozen=True)
class Review:
    """Pairs hold sensitivity, then specificity. A logit that is infinite has NaN for its variances."""

    studies: Studies
    confidence: float
    conventional: bool  # normal intervals, as Stata's metandi
    logits: Floats
    error: Floats
    between: Floats

    @property
    def is_bivariate(self) -> bool:
        return self.studies.allow_correlation

    @property
    def df(self) -> float:
        """The studies minus the random effects, as in SAS's NLMIXED."""
        return len(self.studies) - 1 - self.is_bivariate

    @property
    def varies(self) -> list[bool]:
        return (np.diag(self.between) > _NO_VARIANCE).tolist()

    @property
    def correlation(self) -> float:
        if not (self.is_bivariate and all(self.varies)):
            return nan
        return float(np.clip(self.between[0, 1] / np.sqrt(np.diag(self.between).prod()), -1, 1))

    @property
    def shares(self) -> list[float]:
        return scipy.special.expit(self.logits).tolist()

    def logit(self, side: int) -> Estimate:
        return self._measure(float(self.logits[side]), np.eye(2)[side], float).mean

    def share(self, side: int) -> Pooled:
        if self.studies.unanimous[side]:
            correct, total = float(self.studies.correct[:, side].sum()), self.studies.sizes[side]
            return Pooled(proportion(correct, total, self.confidence, self.conventional))
        return self._measure(float(self.logits[side]), np.eye(2)[side], scipy.special.expit)

    @property
    def sensitivity(self) -> Pooled:
        return self.share(0)

    @property
    def specificity(self) -> Pooled:
        return self.share(1)

    @property
    def positive_ratio(self) -> Pooled:
        sensitivity, specificity = self.shares
        return self._ratio(sensitivity, 1 - specificity, [1 - sensitivity, specificity])

    @property
    def negative_ratio(self) -> Pooled:
        sensitivity, specificity = self.shares
        return self._ratio(1 - sensitivity, specificity, [-sensitivity, specificity - 1])

    @property
    def odds_ratio(self) -> Pooled:
        return self._measure(float(self.logits.sum()), np.ones(2), np.exp)

    def curve(self, points: int) -> Floats:
        """Rutter and Gatsonis's summary curve (Harbord et al. 2007), over the observed specificities."""
        if isnan(self.correlation):
            return np.full((2, points), nan)
        observed = self.studies.correct[:, 1] / self.studies.totals[:, 1]
        specificity = np.linspace(observed.max(), observed.min(), points)
        slope = sqrt(self.between[0, 0] / self.between[1, 1])
        logits = self.logits[0] + slope * (self.logits[1] - scipy.special.logit(specificity))
        return np.array([scipy.special.expit(logits), specificity])

    def region(self, points: int, prediction: bool = False) -> Floats:
        """The outline of the confidence or the prediction region, with Hotelling's multiplier."""
        if not self.is_bivariate:
            return np.full((2, points), nan)
        radius = sqrt(self.df * ((1 - self.confidence) ** (-2 / self.df) - 1))  # √(2F) on 2 and df
        angles = np.linspace(0, 2 * np.pi, points)
        factor = np.linalg.cholesky(self.error + prediction * self.between)
        return scipy.special.expit(self.logits[:, None] + radius * factor @ [np.cos(angles), np.sin(angles)])

    def _ratio(self, top: float, bottom: float, slopes: list[float]) -> Pooled:
        return self._measure(float(np.log(top) - np.log(bottom)), np.array(slopes), np.exp)

    def _measure(self, value: float, slopes: Floats, back: Callable[[float], float]) -> Pooled:
        """By the delta method, on the scale where `value` has these slopes along the two logits."""
        if not np.isfinite(value):
            return Pooled(Estimate(float(back(value)), None, nan, nan))
        error, between = (float(slopes @ np.nan_to_num(each) @ slopes) for each in (self.error, self.between))
        df = inf if self.conventional else self.df
        mean, lower, upper = back_transformed(back, value, sqrt(error), self.confidence, df)
        prediction = back_transformed(back, value, sqrt(error + max(between, 0)), self.confidence, self.df)
        return Pooled(Estimate(mean, sqrt(error) if back is float else None, lower, upper), prediction[1:])


def pool_studies(studies: Studies, confidence: float, conventional: bool = False) -> Review:
    """With under four studies, the two logits are taken as independent."""
    unanimous = np.array(studies.unanimous)
    fit = fit_bivariate(*studies.informative, correlated=studies.allow_correlation)
    logits = np.where(unanimous, np.where(studies.correct.any(axis=0), inf, -inf), fit.means[0])
    unknown = np.where(unanimous[:, None] | unanimous, nan, 0)
    return Review(studies, confidence, conventional, logits, fit.error + unknown, fit.between + unknown)


@dataclass(frozen=True)
class Funnel:
    """Deeks' regression of the log odds ratios on 1/√(effective sample size), weighted by that size."""

    log_odds_ratios: Floats
    imprecisions: Floats
    intercept: float
    slope: float
    p: float  # NaN where the test is not valid


def deeks_test(studies: Studies) -> Funnel:
    has_zero = (studies.counts == 0).any(axis=1, keepdims=True)
    counts = studies.counts + 0.5 * has_zero
    y = np.log(counts) @ [1, -1, -1, 1]
    sizes = 4 * studies.totals.prod(axis=1) / studies.totals.sum(axis=1)
    x = sizes**-0.5
    centre, level = np.average(x, weights=sizes), np.average(y, weights=sizes)
    spread = float(sizes @ (x - centre) ** 2)
    is_valid = FEWEST_FOR_DEEKS <= len(studies) <= MOST_FOR_DEEKS and has_zero.mean() <= _MOST_WITH_ZEROS
    if not (is_valid and np.ptp(x)):
        return Funnel(y, x, nan, nan, nan)
    slope, df = float(sizes @ ((x - centre) * y)) / spread, len(studies) - 2
    se = np.sqrt(sizes @ (y - level - slope * (x - centre)) ** 2 / df / spread)
    return Funnel(y, x, float(level - slope * centre), slope, float(two_sided_p(slope / se, df)))


@dataclass(frozen=True)
class GroupTest:
    """The likelihood-ratio test that groups of studies share one sensitivity and one specificity."""

    chi_square: float
    df: int
    p: float
    permutations: int  # 0 where p is the chi-square's


def compare_groups(studies: Studies, groups: Integers, seed: int) -> GroupTest:
    """The groups count from 0, and share their variances."""
    permuted = bool(np.bincount(groups).min() < FEWEST_FOR_CHI_SQUARE)

    def height(labels: Integers | None) -> float:
        return fit_bivariate(*studies.informative, labels, rough=permuted).log_likelihood

    observed, df = height(groups), int(groups.max()) * studies.unanimous.count(False)
    chi_square = max(2 * (observed - height(None)), 0)
    if not permuted:
        return GroupTest(chi_square, df, chi_square_p(chi_square, df), 0)
    random, as_high = np.random.default_rng(seed), PERMUTATIONS + 1
    for _ in range(PERMUTATIONS):
        with suppress(NoAnswerError):  # a fit without a maximum counts against the finding
            as_high -= height(random.permutation(groups)) < observed - 1e-3
    return GroupTest(chi_square, df, as_high / (PERMUTATIONS + 1), PERMUTATIONS)
