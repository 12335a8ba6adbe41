"""The analysis of markers of a future event: each at each horizon, and over the whole follow-up."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from rocfunctions.analysis.comparisons import Pair, with_holm
from rocfunctions.analysis.cutoffs import shortened
from rocfunctions.analysis.observed import CONFIDENCE, many_missing, with_scores
from rocfunctions.errors import NoAnswerError, RocError
from rocfunctions.stats.concordance import Concordance, concordance
from rocfunctions.stats.delong import holm
from rocfunctions.stats.describe import round_edges
from rocfunctions.stats.estimates import Tested
from rocfunctions.stats.follow_up import FollowUp, Horizon, Ranked, Rates
from rocfunctions.study.design import Marker, Study
from rocfunctions.wording import follow_up as wording
from rocfunctions.wording.cautions import SMALL_GROUP
from rocfunctions.wording.numbers import SIGNIFICANT, each_once

_MOST_TIMES = 20  # of the AUC over time


@dataclass(frozen=True, kw_only=True)
class FollowUpStudy(Study):
    follow_up: FollowUp
    competing_label: str
    time_name: str
    unit: str  # of time, such as "month"; or "" if the column's name does not say
    horizons: tuple[float, ...]


@dataclass(frozen=True)
class TimedCutoff:
    score: float
    is_chosen: bool
    rates: Rates


@dataclass(frozen=True)
class AtHorizon:
    """`adjusted_p` allows for all markers and horizons. No cutoff is chosen unless that beats chance."""

    marker: Marker
    ranked: Ranked
    horizon: Horizon
    auc: Tested
    adjusted_p: float = np.nan
    cutoffs: Sequence[TimedCutoff] = ()


@dataclass(frozen=True)
class FollowedMarker:
    marker: Marker
    at_horizons: Sequence[AtHorizon]
    over_time: dict[float, Tested]
    concordance: Concordance


@dataclass(frozen=True, kw_only=True)
class TimedPair(Pair):
    time: float


@dataclass(frozen=True)
class FollowUpFindings:
    """`markers` run from the largest mean AUC down, yes/no tests last."""

    study: FollowUpStudy
    markers: Sequence[FollowedMarker]
    pairs: Sequence[TimedPair]
    omissions: Sequence[str]

    def at(self, time: float) -> list[AtHorizon]:
        return [each for marker in self.markers for each in marker.at_horizons if each.horizon.time == time]

    @property
    def cautions(self) -> list[str]:
        results = [
            (each.marker.name, each.marker.sign, each.horizon, each.auc)
            for time in self.study.horizons
            for each in self.at(time)
        ]
        missing = many_missing(self.study, [each.marker for each in self.markers])
        return each_once([*wording.cautions(results, self.study.unit), *self.omissions, missing])


def usable_times(follow_up: FollowUp, most: int) -> list[float]:
    """Round times by which enough people have had the event, and after which enough are still followed."""
    events, times = np.sort(follow_up.times[follow_up.event]), np.sort(follow_up.times)
    first = events[min(SMALL_GROUP, len(events) // 2 + 1) - 1]
    last = times[-min(SMALL_GROUP, len(times) // 4 + 1)]
    edges = round_edges(np.array([0, last]), most + 1).tolist()
    return [time for time in edges if time > 0 and first <= time < last]


@np.errstate(all="ignore")  # 0/0 is meant: it becomes a dash
def analyse_follow_up(
    study: FollowUpStudy, advance: Callable[[float], object] = lambda share: None
) -> FollowUpFindings:
    omissions: list[str] = []
    markers = []
    for done, marker in enumerate(study.markers, 1):
        if followed := _followed(study, marker, omissions):
            markers.append(followed)
        advance(done / len(study.markers))
    if not markers:
        raise RocError(omissions[0])
    adjusted = iter(holm(np.array([at.auc.p for each in markers for at in each.at_horizons])).tolist())
    markers = [
        replace(each, at_horizons=[_with_cutoffs(study, at, next(adjusted)) for at in each.at_horizons])
        for each in markers
    ]
    markers.sort(key=lambda m: (m.marker.is_yes_no, -np.mean([at.auc.estimate for at in m.at_horizons])))
    scores = [each.marker for each in markers if not each.marker.is_yes_no]
    return FollowUpFindings(study, markers, _compare(study, scores), omissions)


def _among(study: FollowUpStudy, *markers: Marker) -> tuple[FollowUp, list[Ranked]]:
    """Those who have all these markers."""
    rows = with_scores(np.ones_like(study.condition), *markers)
    follow_up = study.follow_up if rows.all() else study.follow_up.on(rows)
    return follow_up, [Ranked.of(marker.scores[rows], marker.sign) for marker in markers if rows.any()]


def _followed(study: FollowUpStudy, marker: Marker, omissions: list[str]) -> FollowedMarker | None:
    """The marker's findings, or None if no horizon can be assessed in those who have it."""
    follow_up, (ranked,) = _among(study, marker)
    at_horizons, over_time = [], {}
    for time in sorted({*study.horizons, *usable_times(study.follow_up, _MOST_TIMES)}):
        try:
            horizon = follow_up.at(time)
        except NoAnswerError as error:
            if time in study.horizons:
                at = wording.time_text(time, study.unit)
                omissions.append(f"{marker.name} is left out at {at}, as too few people have it. {error}")
            continue
        over_time[time] = horizon.auc(ranked, CONFIDENCE, study.conventional)
        if time in study.horizons:
            at_horizons.append(AtHorizon(marker, ranked, horizon, over_time[time]))
    if not at_horizons:
        return None
    overall = concordance(follow_up, ranked, CONFIDENCE, study.conventional)
    return FollowedMarker(marker, at_horizons, over_time, overall)


def _with_cutoffs(study: FollowUpStudy, at: AtHorizon, adjusted_p: float) -> AtHorizon:
    tally = at.ranked.tally
    scores = list(at.marker.cutoffs or (tally.scores[1:].tolist() if at.marker.is_yes_no else ()))
    is_chosen = not scores and at.auc.estimate > 0.5 and adjusted_p < SIGNIFICANT
    if is_chosen:
        sensitivity, specificity, *_ = at.horizon.curve(at.ranked)
        youden = np.round(sensitivity + specificity, 12)
        scores = [shortened(tally, int(np.flatnonzero(youden == youden.max())[-1]))]  # a case's own score
    cutoffs = []
    for score in scores:
        rates = at.horizon.rates(at.ranked.levels >= tally.level_of(score), CONFIDENCE, study.conventional)
        cutoffs.append(TimedCutoff(score, is_chosen, rates))
    return replace(at, adjusted_p=adjusted_p, cutoffs=cutoffs)


def _compare(study: FollowUpStudy, markers: Sequence[Marker]) -> list[TimedPair]:
    """Each pair at each horizon that those who have both allow. Holm's p allows for them all."""
    pairs = []
    for first, second in combinations(markers, 2):
        follow_up, ranked = _among(study, first, second)
        for time in study.horizons if ranked else ():
            with suppress(NoAnswerError):
                *_, difference = follow_up.at(time).compare(ranked[0], ranked[1], CONFIDENCE)
                pairs.append(TimedPair(first, second, len(follow_up.times), difference, time=time))
    return sorted(with_holm(pairs), key=lambda pair: pair.time)
