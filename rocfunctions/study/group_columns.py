"""A table with a column of scores for each group, as Prism has it."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from rocfunctions.datafiles.table import DataTable, any_spacing, listing
from rocfunctions.questions import DoubtError, Question, answer
from rocfunctions.study.columns import Columns
from rocfunctions.study.description import Description
from rocfunctions.study.design import SCORABLE
from rocfunctions.study.doubts.status_column import MOST_LABELS, possible_statuses
from rocfunctions.study.kinds import Kinds

GROUP, SCORE = "Group", "Score"  # the columns that it becomes

_ON_SCORES = ("score", "lower", "cut", "bands", "missing", "where", "confirm", "kind")


def open_table(table: DataTable, description: Description) -> Kinds:
    """The table's columns and their kinds. If each column is a group's, they are stacked into two."""
    if len(table.columns) > MOST_LABELS:
        return Kinds(Columns(table, description))
    before = before_stacking(table, description)
    kinds = Kinds(Columns(table, before))
    if not (groups := _groups(kinds)):
        return kinds if before == description else Kinds(Columns(table, description))
    # Codes with value labels, so that "a" and "A" stay two groups.
    labels: dict[object, str] = {f"group {place}": name for place, name in enumerate(groups)}
    frame = pd.concat(
        pd.DataFrame({GROUP: code, SCORE: table.frame[name].dropna()}) for code, name in labels.items()
    )
    note = f"Each of the columns {listing(groups)} is read as one group's scores."
    stacked = replace(
        table, frame=frame, notes=(*table.notes, note), value_labels={GROUP: labels}, percentages={}
    )
    lower = (SCORE,) if description.lower else ()
    cut, bands = (
        tuple(f"{SCORE}={pair.value}" if (pair := kinds.columns.split(text)) else text for text in texts)
        for texts in (description.cut, description.bands)
    )
    on_scores = replace(description, status=GROUP, score=(SCORE,), lower=lower, cut=cut, bands=bands)
    return Kinds(Columns(stacked, replace(on_scores, ignore=(), kind=())))


def before_stacking(table: DataTable, description: Description) -> Description:
    """Without the options that name Group and Score, if the table has no such columns yet."""
    if table.matching(SCORE):
        return description

    def names_score(text: str) -> bool:
        return any_spacing(re.split("[!<>=]", text)[0]) == any_spacing(SCORE)

    kept = {
        keyword: tuple(text for text in getattr(description, keyword) if not names_score(text))
        for keyword in _ON_SCORES
    }
    status = None if description.status == GROUP and not table.matching(GROUP) else description.status
    return replace(description, status=status, **kept)  # type: ignore[arg-type]


def _groups(kinds: Kinds) -> list[str]:
    """The groups' columns. A table of any other kind has none."""
    columns, table, roles = kinds.columns, kinds.table, kinds.roles
    positive = columns.description.positive
    if set(roles.uses) - set(roles.markers) or len(table.columns) < 2:
        return []
    candidates = possible_statuses(kinds, ~np.isin(columns.row_numbers, table.likely_summaries))
    if any(len(labels.keys) == 2 for labels in candidates):
        return []
    chosen = roles.markers if columns.description.score else table.columns
    groups = [
        name
        for name in chosen
        if name not in roles.ignore and kinds[name].kind in SCORABLE and not kinds[name].in_words
    ]
    may_be_counts = len(table.frame) <= MOST_LABELS and not any(columns.has_decimals(name) for name in groups)
    if len(groups) < 2 or (may_be_counts and table.frame[groups].notna().all(axis=None)):
        return []
    if not positive and not candidates:
        text = (
            f"No column of {table.source} says who has the condition. If each holds one group's scores, "
            "which is that of the cases?"
        )
        raise DoubtError([Question(text, tuple(answer(f'"{name}"', "positive", name) for name in groups))])
    cases_are_columns = positive and all(set(table.matching(label)) & set(groups) for label in positive)
    return groups if cases_are_columns else []
