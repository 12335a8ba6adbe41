"""From ranges of scores, times and a status to validated follow-up."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Any

import numpy as np

from rocfunctions.errors import NoAnswerError, RocError
from rocfunctions.inputs.cells import to_label
from rocfunctions.inputs.datasets import Rows, direction_fact, marker_names, read_ranges, read_signs
from rocfunctions.inputs.kinds import POSITIVE_NUMBER, Bounded
from rocfunctions.inputs.labels import Labels, label_place, plain_positive, read_labels
from rocfunctions.inputs.missing_codes import score_cautions
from rocfunctions.inputs.notes import Notes, Sentence
from rocfunctions.inputs.number_columns import read_list
from rocfunctions.stats.estimates import Flags, Floats
from rocfunctions.stats.follow_up import FollowUp, Horizon, Ranked
from rocfunctions.wording.numbers import joined

MAX_HORIZONS = 200

_MAX_LABELS = 20
_NOBODY = "none"


@dataclass(frozen=True)
class FollowUpData:
    """The complete rows, with what was decided in reading them."""

    follow_up: FollowUp
    markers: tuple[Floats, ...]
    signs: tuple[int, ...]
    names: tuple[str, ...]
    rows: Rows
    kept: Flags
    status_fact: str

    @cached_property
    def ranked(self) -> list[Ranked]:
        return list(map(Ranked.of, self.markers, self.signs))

    def subject(self, marker: int = 0, otherwise: str = "The test") -> str:
        return self.rows.subject(self.names[marker], otherwise)

    def horizons(self, given: Any) -> list[Horizon]:
        figures = read_list("horizons", given, POSITIVE_NUMBER, MAX_HORIZONS)
        horizons = []
        for row in np.flatnonzero(figures.complete).tolist():
            try:
                horizons.append(self.follow_up.at(float(figures.columns[0][row])))
            except NoAnswerError as error:
                place = row + 1 + bool(figures.header_fact)
                raise NoAnswerError(f"Row {place} of horizons cannot be used. {error}") from None
        return horizons

    def notes(self, method: str, *cautions: str, undefined: str, sentence: Sentence | None = None) -> Notes:
        facts = (
            self.status_fact,
            direction_fact(self.names, self.signs),
            *self.rows.facts(self.names, self.kept),
        )
        for name, values in (*zip(self.names, self.markers, strict=True), ("times", self.follow_up.times)):
            cautions = (*cautions, *score_cautions(name, values))
        return Notes(method, facts, cautions, undefined, sentence)


def read_follow_up(
    scores: Mapping[str, Any], times: Any, status: Any, event: object, censored: object, direction: Any
) -> FollowUpData:
    """`scores` has one range for each marker, keyed by its argument's name."""
    rows = read_ranges({**scores, "times": times, "status": status}, [*scores, "times"])
    markers, durations = [rows.scores(name) for name in scores], rows.numbers("times")
    for row in np.flatnonzero(durations < 0)[:1].tolist():
        Bounded(0, inf, "[)").read(float(durations[row]), f"Row {row + rows.first_row} of times")
    labels = read_labels(rows.columns["status"], "status", rows.first_row)
    event_code, censored_code = _codes(labels, event, censored)
    kept = (labels.codes >= 0) & ~np.isnan([durations, *markers]).any(axis=0)
    codes = labels.codes[kept]
    follow_up = FollowUp(durations[kept], codes == event_code, codes == censored_code)
    if not follow_up.event.any():
        raise RocError("Every row with the event has a missing value, so there are no cases.")
    counts = np.bincount(codes, minlength=len(labels.spellings)).tolist()
    meanings = {event_code: "the event", censored_code: "censoring"}
    each = [
        f'"{name}" ({counts[code]:,}) is {meanings.get(code, "a competing event")}'
        for code, name in enumerate(labels.names)
    ]
    return FollowUpData(
        follow_up,
        tuple(values[kept] for values in markers),
        read_signs(direction, len(scores)),
        marker_names(rows, scores),
        rows,
        kept,
        f"In the status, {joined(each)}.",
    )


def _codes(labels: Labels, event: object, censored: object) -> tuple[int, int]:
    """The places of the two labels. Censoring has none, −1, if nobody was censored.

    A label is never taken for a competing event just because that of censoring is absent or mistyped.
    """
    keys = list(labels.spellings)
    if not 0 < len(keys) <= _MAX_LABELS:
        raise RocError(f"status holds {len(keys):,} labels. Select the column that says how follow-up ended.")
    plain_event = plain_positive(keys) if len(keys) == 2 else None
    usual = ("1", "0") if plain_event is None else (keys[plain_event], keys[1 - plain_event])
    event_code, censored_code = (
        label_place(keys, default if given is None else to_label(given))
        for given, default in zip((event, censored), usual, strict=True)
    )
    if event_code is None:
        raise RocError(
            f"status holds {labels.listed}. Say which of them is the event, in the argument event."
        )
    if censored_code is None and (len(keys) == 1 or to_label(censored) == _NOBODY):
        return event_code, -1
    if censored_code is None or censored_code == event_code:
        raise RocError(
            f"status holds {labels.listed}. Say which of them is the event and which means censored, in the "
            f'arguments event and censored. If nobody was censored, give "{_NOBODY}".'
        )
    return event_code, censored_code
