"""Accuracy for an event by a given time, when some people leave early (Blanche et al. 2013).

At a horizon, the cases have had the event and the controls have not; a competing event makes a control.
People who were censored earlier count through the weights of those who were not.
"""

from dataclasses import dataclass
from functools import cached_property
from math import sqrt

import numpy as np

from rocfunctions.errors import NoAnswerError
from rocfunctions.stats.auc import auc_interval, placement_values
from rocfunctions.stats.estimates import (
    ROUNDING_ERROR,
    Estimate,
    Flags,
    Floats,
    Integers,
    Reals,
    Tested,
    logit_interval,
    wald,
    wald_test,
)
from rocfunctions.stats.proportions import proportion
from rocfunctions.stats.tally import Tally, at_or_above, tally


@dataclass(frozen=True)
class Ranked:
    """Each person's level among the distinct scores, which run from least to most suggestive."""

    levels: Integers
    tally: Tally

    @classmethod
    def of(cls, values: Floats, sign: int = 1) -> "Ranked":
        counts = tally(values, np.zeros(len(values), dtype=bool), sign)
        return cls(counts.row_levels().astype(np.intp, copy=False), counts)


@dataclass(frozen=True)
class FollowUp:
    """Each person's time, and whether it ended in the event, in censoring, or else in a competing event."""

    times: Floats
    event: Flags
    censored: Flags

    def on(self, rows: Flags) -> "FollowUp":
        return FollowUp(self.times[rows], self.event[rows], self.censored[rows])

    @property
    def has_competing(self) -> bool:
        return not (self.event | self.censored).all()

    @cached_property
    def ranked(self) -> Ranked:
        return Ranked.of(self.times)

    @cached_property
    def censoring(self) -> tuple[Floats, Floats]:
        """At each distinct time: the share of those at risk who were censored, and how many were followed on.

        An event comes before a censoring at the same time.
        """
        levels, count = self.ranked.levels, self.ranked.tally.n_levels
        later = len(levels) - np.cumsum(np.bincount(levels, minlength=count), dtype=float)
        censored = np.bincount(levels, self.censored, count)
        return censored / np.maximum(later + censored, 1), later

    def at(self, time: float) -> "Horizon":
        passed = int(np.searchsorted(self.ranked.tally.scores, time * (1 + 1e-15), "right"))
        ended = self.ranked.levels < passed
        if ended.all():
            raise NoAnswerError(
                f"Nobody was followed beyond {time:g}: the longest time is {self.times.max():g}."
            )
        if not (cases := ended & self.event).any():
            raise NoAnswerError(f"Nobody had the event by {time:g}, so there are no cases.")
        steps = np.minimum(self.ranked.levels, passed)
        still_followed = np.append(1, np.cumprod(1 - self.censoring[0][:passed]))  # Kaplan and Meier's G
        known = ~(ended & self.censored)
        return Horizon(self, time, cases, known & ~cases, known / still_followed[steps], steps, passed)


@dataclass(frozen=True)
class Rates:
    """Of a cutoff at a horizon."""

    sensitivity: Estimate
    specificity: Estimate
    ppv: Estimate
    npv: Estimate


@dataclass(frozen=True)
class Horizon:
    """Each person's weight is 1/G after `steps` of the `passed` distinct times, and 0 if censored earlier."""

    follow_up: FollowUp
    time: float
    cases: Flags
    controls: Flags
    weights: Floats
    steps: Integers
    passed: int

    @cached_property
    def sizes(self) -> tuple[int, int]:
        return int(np.count_nonzero(self.cases)), int(np.count_nonzero(self.controls))

    @property
    def censored(self) -> int:
        return len(self.cases) - sum(self.sizes)

    @property
    def followed(self) -> int:
        """How many people were still being followed."""
        return int(self.follow_up.censoring[1][self.passed - 1])

    def auc(self, marker: Ranked, confidence: float, conventional: bool = False) -> Tested:
        auc, influences = self._auc(marker)
        return auc_interval(auc, self._se(influences), self.sizes, confidence, conventional=conventional)

    def compare(self, first: Ranked, second: Ranked, confidence: float) -> tuple[float, float, Tested]:
        """Both AUCs, and the first minus the second."""
        (a, of_a), (b, of_b) = self._auc(first), self._auc(second)
        return a, b, wald_test(round(a - b, 13), self._se(of_a - of_b), confidence)

    def curve(self, marker: Ranked) -> tuple[Floats, Floats, Floats, Floats]:
        """Sensitivity, specificity, PPV and NPV with each level as the cutoff, and last with none."""
        cases, controls = self._per_level(marker)
        tp, fp = (np.append(at_or_above(group), 0) for group in (cases, controls))
        fn, tn = (np.append(0, np.cumsum(group)) for group in (cases, controls))
        return tp / (tp + fn), tn / (tn + fp), tp / (tp + fp), tn / (tn + fn)

    def rates(self, positive: Flags, confidence: float, conventional: bool = False) -> Rates:
        """With logit or else `conventional` Wald intervals. A rate of 0 or 1 has that of its counts."""

        def share(hits: Flags, among: Flags) -> Estimate:
            weights = self.weights * among
            count, total = np.count_nonzero(weights * hits), np.count_nonzero(weights)
            if count in (0, total):
                return proportion(int(count), int(total), confidence, conventional)
            mean = float(weights @ hits / weights.sum())
            se = self._se(weights * (hits - mean) / weights.sum())
            if conventional:
                return wald(mean, se, confidence, 0, 1)
            return Estimate(mean, se, *logit_interval(mean, se, confidence))

        cases, controls, negative = self.cases, self.controls, ~positive
        return Rates(
            share(positive, cases),
            share(negative, controls),
            share(cases, positive),
            share(controls, negative),
        )

    def _per_level(self, marker: Ranked) -> tuple[Floats, Floats]:
        """The weights of the cases and of the controls."""
        both: Reals = np.bincount(2 * marker.levels + self.controls, self.weights, 2 * marker.tally.n_levels)
        return both[::2], both[1::2]

    def _auc(self, marker: Ranked) -> tuple[float, Floats]:
        """With each person's influence on it, were the weights known."""
        cases, controls = self._per_level(marker)
        m, n = cases.sum(), controls.sum()
        of_cases, of_controls = placement_values(cases, controls)
        auc = round(float(cases @ of_cases / m), 14)
        per_level = np.column_stack([(of_cases - auc) / m, (of_controls - auc) / n])
        return auc, self.weights * per_level.take(2 * marker.levels + self.controls)

    def _se(self, influences: Floats) -> float:
        """Adds each person's influence through G, on the weights of everyone who was followed for longer."""
        hazard, later = (each[: self.passed] for each in self.follow_up.censoring)
        beyond = -np.cumsum(np.bincount(self.steps, influences, self.passed + 1))[:-1]  # they all sum to 0
        pull = np.append(beyond / later, 0)
        at_risk = np.append(0, np.cumsum(pull[:-1] * hazard))
        when_censored = pull * (1 - np.append(hazard, 0))
        influences = influences - at_risk[self.steps] + when_censored[self.steps] * self.follow_up.censored
        se = sqrt(float(influences @ influences) * len(influences) / (len(influences) - 1))
        return 0.0 if se < ROUNDING_ERROR else se if min(self.sizes) > 1 else np.nan
