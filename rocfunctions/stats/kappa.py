"""Agreement between readers beyond chance: Cohen's kappa for two, and Fleiss's for more."""

from dataclasses import dataclass, replace
from math import inf, sqrt

import numpy as np

from rocfunctions.errors import NoAnswerError, RocError
from rocfunctions.stats.estimates import ROUNDING_ERROR, Estimate, Floats, wald

UNWEIGHTED, LINEAR, QUADRATIC = WEIGHTS = ("none", "linear", "quadratic")
MAX_CATEGORIES = 101


@dataclass(frozen=True, eq=False)
class Agreement:
    kappa: Estimate
    observed: float
    by_chance: float
    weights: str
    readers: int
    cases: int  # that two readers or more rated
    categories: Floats


def agreement(ratings: Floats, weights: str, confidence: float) -> Agreement:
    """`ratings` has a row for each reader, with NaN where a case was not rated.

    Weights follow the order of the categories in use, not their values.
    """
    ratings = ratings[:, (~np.isnan(ratings)).sum(axis=0) > 1]
    rated = ~np.isnan(ratings)
    categories = np.unique(ratings[rated])
    if ratings.shape[1] < 2:
        raise NoAnswerError("Kappa needs at least two cases that were each rated by two readers or more.")
    if len(categories) < 2:
        raise NoAnswerError(
            "Every rating is the same, so there is no way to measure agreement beyond chance."
        )
    if len(categories) > MAX_CATEGORIES:
        raise RocError(
            f"There are {len(categories):,} different ratings, but kappa is for categories, and takes "
            f"at most {MAX_CATEGORIES}. Group the ratings first, for example as positive and negative."
        )
    places = np.arange(len(categories))
    apart = np.abs(places - places[:, None]) / places[-1]
    credit = 1 - {UNWEIGHTED: np.sign(apart), LINEAR: apart, QUADRATIC: apart**2}[weights]
    codes = np.searchsorted(categories, ratings)  # a missing rating comes after every category
    n = ratings.shape[1]
    agreed, expected = _cohen(codes, credit) if len(ratings) == 2 else _fleiss(codes, credit)
    observed, by_chance = float(agreed.mean()), float(expected.mean())
    kappa = (observed - by_chance) / (1 - by_chance)
    # Fleiss, Cohen and Everitt's (1969) variance for two readers, and Gwet's (2021) for more.
    influence = (agreed - 2 * (1 - kappa) * expected) / (1 - by_chance)
    ddof, df = (0, inf) if len(ratings) == 2 else (1, n - 1)
    se = sqrt(influence.var(ddof=ddof) / n)
    estimate = replace(wald(kappa, se if se > ROUNDING_ERROR else 0, confidence, -1, 1, df), se=se)
    return Agreement(estimate, observed, by_chance, weights, len(ratings), n, categories)


def _cohen(codes: np.ndarray, credit: Floats) -> tuple[Floats, Floats]:
    """Each case's agreement, and its part in the agreement that chance gives."""
    first, second = codes
    of_first, of_second = (credit @ np.bincount(own, minlength=len(credit)) / len(own) for own in codes)
    return credit[first, second], (of_second[first] + of_first[second]) / 2


def _fleiss(codes: np.ndarray, credit: Floats) -> tuple[Floats, Floats]:
    n, slots = codes.shape[1], len(credit) + 1
    votes = np.bincount((codes + slots * np.arange(n)).ravel(), minlength=n * slots).reshape(n, slots)[:, :-1]
    readers = votes.sum(axis=1)
    shares = votes / readers[:, None]
    return (shares * (votes @ credit - 1)).sum(axis=1) / (readers - 1), shares @ credit @ shares.mean(axis=0)
