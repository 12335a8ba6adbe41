"""What the methods that refit in every resample share: an order for rows, and weighted AUCs."""

from functools import cached_property

import numpy as np

from rocfunctions.stats.auc import twice_outranked_in_order
from rocfunctions.stats.estimates import Flags, Floats, Integers


def distinct_rows(columns: Floats) -> tuple[Integers, Integers]:
    """One row for each distinct set of values, in an order that only those values decide; and its count.

    `columns` has a variable a row, and the last one sorts first.
    """
    order = np.lexsort(columns)
    ordered = columns.take(order, axis=1)
    starts = np.flatnonzero(np.append(True, (ordered[:, 1:] != ordered[:, :-1]).any(axis=0)))
    return order[starts], np.diff(starts, append=len(order))


class Ranking:
    """The order of people's scores in each replicate (a row). Scores within `tolerance` are tied."""

    def __init__(self, scores: Floats, condition: Flags, tolerance: float) -> None:
        self.order = np.argsort(scores, axis=1)
        self.is_case = condition.take(self.order)
        self.order += np.arange(0, scores.size, scores.shape[1])[:, None]
        self.scores, self.tolerance = scores.take(self.order), tolerance
        self.tied = np.diff(self.scores, axis=1) <= tolerance

    def places(self, cutoffs: Floats) -> Integers:
        """How many scores lie below each cutoff. A replicate's cutoffs are a row."""
        pairs = zip(self.scores, cutoffs - self.tolerance, strict=True)
        return np.array([scores.searchsorted(own) for scores, own in pairs])


class RankedCounts:
    """How many times each person is counted, in the order of a ranking."""

    def __init__(self, ranking: Ranking, counts: Floats) -> None:
        self.ranking = ranking
        self.controls = np.broadcast_to(counts, ranking.order.shape).take(ranking.order)
        self.cases = self.controls * ranking.is_case
        self.controls -= self.cases
        self.controls_up_to = np.cumsum(self.controls, axis=1)

    @cached_property
    def cases_up_to(self) -> Floats:
        return np.cumsum(self.cases, axis=1)

    def aucs(self) -> Floats:
        """Each replicate's AUC."""
        up_to, tied = self.controls_up_to, self.ranking.tied
        pairs = self.cases.sum(axis=1) * up_to[:, -1]
        if tied.any():
            up_to = twice_outranked_in_order(self.controls, up_to.copy(), tied) / 2
        return np.einsum("ij,ij->i", self.cases, up_to) / pairs

    def youden_cutoffs(self) -> Floats:
        """Each is the score of a counted case; of tied optima, the most sensitive."""
        cases, controls, rows = self.cases_up_to, self.controls_up_to, np.arange(len(self.cases))
        # In whole numbers, so that ties are exact.
        youden = controls * cases[:, -1:] - cases * controls[:, -1:]
        youden[:, :-1][self.ranking.tied] = 0
        last_negative = youden.argmax(axis=1)
        missed = cases[rows, last_negative] * (youden[rows, last_negative] > 0)
        return self.ranking.scores[rows, (cases > missed[:, None]).argmax(axis=1)]

    def rates(self, places: Integers) -> Floats:
        """Sensitivity and specificity, when that many of the lowest scores are negative."""
        missed, cleared = (
            np.take_along_axis(up_to, places - 1, axis=1) * (places > 0) / up_to[:, -1:]
            for up_to in (self.cases_up_to, self.controls_up_to)
        )
        return np.array([1 - missed, cleared])
