"""Who has the condition: which labels of the status are the cases, and which the controls."""

import re
from dataclasses import dataclass

from rocfunctions.datafiles.table import listing
from rocfunctions.errors import RocError
from rocfunctions.inputs.cells import fold
from rocfunctions.inputs.labels import BOTH_GROUPS_NEEDED
from rocfunctions.questions import DoubtError, OptionError
from rocfunctions.stats.estimates import Flags
from rocfunctions.study.columns import Columns, LabelColumn, plain_case
from rocfunctions.study.doubts.labels import ends_of_follow_up, which_labels

_NEGATION = re.compile(r"(no|non|not|without|kein|keine|ohne|sans|pas de|sin|geen)[ _-]?(.+)")


@dataclass(frozen=True)
class Status:
    """The arrays cover the whole table."""

    column: str
    cases: Flags
    controls: Flags
    case_labels: list[str]
    control_labels: list[str]
    competing: Flags  # those of the controls whose follow-up ended in another event


def read_status(columns: Columns, column: str, rows: Flags) -> Status:
    """Only the labels of `rows` need a meaning."""
    description, every = columns.description, columns.labels(column)
    present = every.on(rows)
    if len(present.names) < 2:
        held = f"one label only, {listing(present.names)}" if present.names else "no labels"
        raise RocError(f'Column "{column}" holds {held}. {BOTH_GROUPS_NEEDED}')
    places = [every.keys.index(key) for key in present.keys] if not present.is_private else []
    cases, controls, competing = (
        list(dict.fromkeys(map(every.find, labels)))
        for labels in (description.positive, description.negative, description.competing)
    )
    if both := (set(cases) & set(controls)) | (set(competing) & {*cases, *controls}):
        raise RocError(f'"{every.names[both.pop()]}" cannot be the label of two groups.')
    others = [place for place in places if place not in cases + controls + competing]
    unnamed = [every.names[place] for place in others]
    if "time" in description.given() and cases and len(others) > (not controls):
        raise DoubtError([ends_of_follow_up(column, unnamed, bool(controls))])
    if not cases or not controls:
        if present.is_private:
            raise OptionError(
                f'A status has few labels, but column "{column}" has {len(present.keys):,}. Choose another '
                "column, or give the labels of both the cases and the controls.",
                "status",
            )
        if not others:
            raise RocError(f'Every label of "{column}" is in one group. Both cases and controls are needed.')
        rest = present.without([places.index(place) for place in competing if place in places])
        if not cases and not controls and (plain := likely_case(rest)) is not None:
            cases, controls = [others[plain]], [others[1 - plain]]
        elif len(others) == 1:
            cases, controls = cases or others, controls or others
        else:
            raise DoubtError([which_labels(columns, present, rows, unnamed)])
    return Status(
        column,
        every.rows_with(cases),
        every.rows_with(controls + competing),
        [every.names[place] for place in cases],
        [every.names[place] for place in controls],
        every.rows_with(competing),
    )


def likely_case(labels: LabelColumn) -> int | None:
    """Which of two labels has the condition. A code decides nothing against a value label, or without it."""
    if len(labels.names) != 2:
        return None
    if (case := plain_case(labels.names)) is None and set(labels.keys) == {"0", "1"}:
        one = labels.keys.index("1")
        denial = _NEGATION.fullmatch(fold(labels.names[1 - one]))
        return one if denial and denial[2] == fold(labels.names[one]) else None
    return case
