"""Several predictors combined by logistic regression into one score."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from rocfunctions.errors import NoAnswerError
from rocfunctions.stats import logistic
from rocfunctions.stats.estimates import Estimate, Flags, Floats
from rocfunctions.stats.terms import Coding, Term, design
from rocfunctions.stats.variables import Variable

_PEOPLE_PER_TERM = 10


@dataclass(frozen=True)
class PanelScores:
    """NaN marks a row with a missing value or an unseen label."""

    log_odds: Floats
    unseen: dict[tuple[str, str], int]  # rows for each (predictor, label) that the fit never saw

    @property
    def probabilities(self) -> Floats:
        return scipy.special.expit(self.log_odds)

    @property
    def cautions(self) -> tuple[str, ...]:
        return tuple(
            f'No fitted row has the label "{label}" of "{name}", so {count:,} row(s) with it have no score.'
            for (name, label), count in self.unseen.items()
        )


@dataclass(frozen=True)
class Panel:
    """Log odds = intercept + each coefficient times its term. The intervals are Wald's."""

    coding: Coding
    intercept: Estimate
    coefficients: tuple[Estimate, ...]
    log_likelihood: float
    smaller_group: int

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.coding.terms

    @property
    def is_unstable(self) -> bool:
        return self.smaller_group < _PEOPLE_PER_TERM * len(self.coefficients)

    @property
    def cautions(self) -> tuple[str, ...]:
        caution = f"The smaller group has fewer than {_PEOPLE_PER_TERM} people for each predictor, so the fit"
        return (f"{caution} is unstable.",) if self.is_unstable else ()

    def score(self, predictors: Sequence[Variable]) -> PanelScores:
        """Score any rows. The predictors come in the fit's order, and their labels are matched as text."""
        log_odds = np.full(len(predictors[0].values), self.intercept.estimate)
        for coefficient, column in zip(self.coefficients, self.coding.columns(predictors), strict=True):
            log_odds += coefficient.estimate * column  # unlike a matrix product, this keeps ties
        return PanelScores(log_odds, self.coding.unseen(predictors))


def fit_panel(predictors: Sequence[Variable], condition: Flags, confidence: float = 0.95) -> Panel:
    """Fit complete rows that hold both groups."""
    terms = design(predictors, len(condition))
    for predictor in predictors:
        _require_overlap(predictor, condition)
    (intercept, *coefficients), log_likelihood = logistic.fit(terms, condition, confidence)
    cases = int(np.count_nonzero(condition))
    smaller_group = min(cases, len(condition) - cases)
    return Panel(terms.coding, intercept, tuple(coefficients), log_likelihood, smaller_group)


def _require_overlap(predictor: Variable, condition: Flags) -> None:
    """Name a predictor that separates the groups by itself."""
    if predictor.labels:
        for label in predictor.labels_seen:
            statuses = condition[predictor.has(label)]
            if statuses.all() or not statuses.any():
                raise NoAnswerError(
                    f'The {len(statuses):,} row(s) with the label "{label}" of "{predictor.name}" are all '
                    f"{'with' if statuses[0] else 'without'} the condition, so the coefficients have no "
                    "finite estimate (separation). Merge that label with another, or leave the predictor out."
                )
        return
    cases, controls = predictor.values[condition], predictor.values[~condition]
    if cases.min() >= controls.max() or cases.max() <= controls.min():
        raise NoAnswerError(
            f'"{predictor.name}" separates the cases from the controls, whose values do not overlap, so its '
            "coefficient has no finite estimate (separation). Use it alone, leave it out, or add data."
        )
