"""Harrell's C: of two people whose order of events is known, how often the earlier has the higher score."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from rocfunctions.errors import NoAnswerError
from rocfunctions.stats.auc import auc_interval
from rocfunctions.stats.estimates import Flags, Floats, Integers, Tested
from rocfunctions.stats.follow_up import FollowUp, Ranked


@dataclass(frozen=True)
class Concordance:
    c: Tested
    pairs: int
    events: int


def concordance(
    follow_up: FollowUp, marker: Ranked, confidence: float, conventional: bool = False
) -> Concordance:
    """With the infinitesimal jackknife SE. A competing event counts as censoring, and a tie as one half."""
    event, levels = follow_up.event, marker.levels.astype(np.int64)
    turns = 2 * follow_up.ranked.levels.astype(np.int64) + ~event  # an event comes before a tied censoring
    last_turn = 2 * follow_up.ranked.tally.n_levels
    order = np.argsort(turns * marker.tally.n_levels + levels)
    event, levels, turns = event[order], levels[order], turns[order]
    comparable = _comparable(turns, event, last_turn)
    credit = _concordant(levels, event)
    if marker.tally.n_levels < len(levels):
        by_score = np.argsort(levels, kind="stable")
        keys = (levels * last_turn + turns)[by_score]
        credit[by_score] += _comparable(keys, event[by_score], last_turn) / 2
    if not (pairs := comparable.sum() / 2):
        raise NoAnswerError("No two people can be compared: nobody was followed after another had the event.")
    c, events = float(credit.sum() / 2 / pairs), int(np.count_nonzero(event))
    se = sqrt(np.square(credit - c * comparable).sum()) / pairs
    sizes = events, max(pairs / events, 1)
    return Concordance(auc_interval(c, se, sizes, confidence, conventional=conventional), int(pairs), events)


def _comparable(keys: Integers, event: Flags, span: int) -> Floats:
    """Each person's pairs with an earlier event or, after their own event, with anyone later.

    `keys` ascend, and each `span` of them is a separate set of people.
    """
    start = keys - keys % span
    events_before = np.append(0.0, np.cumsum(event))
    earlier = events_before[np.searchsorted(keys, keys)] - events_before[np.searchsorted(keys, start)]
    return earlier + event * (np.searchsorted(keys, start + span) - np.searchsorted(keys, keys, "right"))


def _concordant(levels: Integers, event: Flags) -> Floats:
    """Each person's pairs in which the earlier had the event and the higher level, in n log n time.

    Two levels first differ in one binary digit. Each round counts the pairs that differ in the next digit,
    within the runs of people who agree so far, and then sorts by that digit.
    """
    people, counts = np.arange(len(levels), dtype=np.int32), np.zeros(len(levels), dtype=np.int32)
    levels = levels.astype(np.int32)
    for digit in reversed(range(int(levels.max()).bit_length())):
        high = (levels >> digit & 1).astype(bool)
        leading, low = high & event, ~high
        starts = np.flatnonzero(np.diff(levels >> digit + 1, prepend=-1))
        lengths = np.diff(starts, append=len(levels))
        leaders, lows = np.cumsum(leading, dtype=np.int32), np.cumsum(low, dtype=np.int32)
        counts += low * (leaders - np.repeat(leaders[starts] - leading[starts], lengths))
        counts += leading * (np.repeat(lows[starts + lengths - 1], lengths) - lows)
        order = np.concatenate([np.flatnonzero(low), np.flatnonzero(high)])
        levels, event, people, counts = levels[order], event[order], people[order], counts[order]
    return np.bincount(people, counts).astype(float)
