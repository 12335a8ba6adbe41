"""How well predicted probabilities agree with what was observed (Cox 1958; Brier 1950)."""

from dataclasses import dataclass
from math import inf, nan, sqrt

import numpy as np
import scipy

from rocfunctions.errors import NoAnswerError
from rocfunctions.stats.estimates import Estimate, Flags, Floats, boundary, wald
from rocfunctions.stats.panel import fit_panel
from rocfunctions.stats.proportions import proportion
from rocfunctions.stats.tally import tally
from rocfunctions.stats.variables import Variable

_MOST_GROUPS, _FEWEST_GROUPS, _PEOPLE_PER_GROUP = 10, 3, 20
_UNDEFINED = Estimate(nan, nan, nan, nan)


@dataclass(frozen=True)
class RiskGroup:
    """A point of a calibration plot: people with neighbouring predictions."""

    people: int
    predicted: float
    observed: Estimate


@dataclass(frozen=True)
class Calibration:
    """Perfect predictions have a slope of 1, and 0 in the large. `cautions` explain any that is NaN."""

    slope: Estimate
    in_the_large: Estimate
    brier: float
    mean_predicted: float
    observed: Estimate
    groups: tuple[RiskGroup, ...]
    cautions: tuple[str, ...]


def calibration(
    log_odds: Floats, condition: Flags, confidence: float = 0.95, conventional: bool = False
) -> Calibration:
    """Judge complete rows that hold both groups. Probabilities of 0 and 1 are log odds of ∓∞."""
    predicted = scipy.special.expit(log_odds)
    slope, in_the_large, caution = _recalibration(log_odds, condition, confidence)
    return Calibration(
        slope,
        in_the_large,
        float(np.mean((predicted - condition) ** 2)),
        float(predicted.mean()),
        proportion(int(np.count_nonzero(condition)), len(condition), confidence, conventional),
        _risk_groups(predicted, condition, confidence, conventional),
        (caution,) if caution else (),
    )


def _recalibration(log_odds: Floats, condition: Flags, confidence: float) -> tuple[Estimate, Estimate, str]:
    """A prediction of 0 or 1 that came true adds nothing to either likelihood; one that failed ends both."""
    if failed := np.count_nonzero(log_odds == np.where(condition, -inf, inf)):
        reason = (
            f"{failed:,} prediction(s) of exactly 0 or 1 were wrong, so the calibration slope and "
            "intercept cannot be estimated. If the probabilities were rounded, use more digits."
        )
        return _UNDEFINED, _UNDEFINED, reason
    uncertain = np.isfinite(log_odds)
    log_odds, condition = log_odds[uncertain], condition[uncertain]
    if condition.all() or not condition.any():
        reason = "All predictions for one group are exactly 0 or 1, so calibration cannot be estimated."
        return _UNDEFINED, _UNDEFINED, reason
    in_the_large = _in_the_large(log_odds, int(np.count_nonzero(condition)), confidence)
    try:
        (slope,) = fit_panel([Variable("log odds", log_odds)], condition, confidence).coefficients
    except NoAnswerError:
        reason = "The slope cannot be estimated: the predictions are all equal, or the groups do not overlap."
        return _UNDEFINED, in_the_large, reason
    return slope, in_the_large, ""


def _in_the_large(log_odds: Floats, cases: int, confidence: float) -> Estimate:
    """The shift of the log odds at which as many cases are expected as were seen."""
    even = float(scipy.special.logit(cases / len(log_odds)))
    shift = boundary(
        lambda shift: scipy.special.expit(log_odds + shift).sum() > cases,
        even - float(log_odds.max()),
        even - float(log_odds.min()),
    )
    information = scipy.special.expit(log_odds + shift) @ scipy.special.expit(-log_odds - shift)
    return wald(shift, 1 / sqrt(information) if information else nan, confidence)


def _risk_groups(
    predicted: Floats, condition: Flags, confidence: float, conventional: bool
) -> tuple[RiskGroup, ...]:
    """Tenths, or fewer so that each has about 20 people. Equal predictions stay together."""
    counted = tally(predicted, condition)
    people = counted.positives + counted.negatives
    wanted = np.clip(len(condition) // _PEOPLE_PER_GROUP, _FEWEST_GROUPS, _MOST_GROUPS)
    places = (2 * np.cumsum(people) - people) * wanted // (2 * len(condition))
    starts = np.flatnonzero(np.diff(places, prepend=-1))
    sums = (np.add.reduceat(x, starts).tolist() for x in (people, counted.positives, people * counted.scores))
    return tuple(
        RiskGroup(size, expected / size, proportion(cases, size, confidence, conventional))
        for size, cases, expected in zip(*sums, strict=True)
    )
