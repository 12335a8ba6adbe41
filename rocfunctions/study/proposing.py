"""What a dialog can offer before the user has said anything. A guess may only propose."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from rocfunctions.datafiles.table import DataTable, heading_text
from rocfunctions.errors import RocError
from rocfunctions.study.columns import MAX_LABELS, Columns, LabelColumn
from rocfunctions.study.description import Description
from rocfunctions.study.design import ColumnKind
from rocfunctions.study.doubts.rows import count_columns
from rocfunctions.study.doubts.status_column import possible_statuses
from rocfunctions.study.group_columns import before_stacking, open_table
from rocfunctions.study.kinds import Kinds
from rocfunctions.study.markers import MarkerChoice
from rocfunctions.study.rows import RowChoice
from rocfunctions.study.status import likely_case

_EXAMPLES = 5
_EXAMPLE_ROWS = 40


@dataclass(frozen=True)
class StatusColumn:
    column: str
    labels: dict[str, int]  # each with its number of rows
    positive: str | None  # only where the labels leave no doubt
    spelt: dict[str, str]  # the label that each of the description's own stands for


@dataclass(frozen=True)
class Proposal:
    statuses: list[StatusColumn]  # the likeliest first; or the description's own alone
    markers: list[str]  # beside the first of the statuses
    examples: dict[str, list[str]]  # a few values of each column, for the screen alone
    kinds: dict[str, ColumnKind]


@np.errstate(all="ignore")
def propose(table: DataTable, description: Description) -> Proposal:
    """Raises only where the description names a column that is not there, or contradicts itself."""
    if description.positive:  # which may name the column of the cases' scores
        kinds = open_table(table, description)
        table = kinds.table
    else:
        kinds = Kinds(Columns(table, before_stacking(table, description)))
    columns, roles, rows = kinds.columns, kinds.roles, RowChoice(kinds.columns)
    with suppress(RocError):
        rows.keep_where(roles.where)
    if roles.status:
        candidates = [columns.labels(roles.status).on(rows.kept)]
    else:
        candidates = [labels for labels in possible_statuses(kinds, rows.kept) if len(labels.keys) > 1]
    taken = set(roles.taken)
    if candidates:
        taken.add(candidates[0].column)
        kinds.name_the_status(candidates[0].column)
    if not description.count:
        taken.update(count_columns(columns, table.columns, rows.kept))
    markers = roles.markers
    with suppress(RocError):
        markers = list(MarkerChoice(rows, kinds, [c for c in table.columns if c not in taken], None).scores)
    return Proposal(
        [_status_column(labels, description) for labels in candidates],
        markers,
        _examples(table),
        {column: kinds[column].kind for column in table.columns},
    )


def _examples(table: DataTable) -> dict[str, list[str]]:
    rows = table.frame.iloc[:_EXAMPLE_ROWS]
    cells, filled = rows.to_numpy(object).T, rows.notna().to_numpy().T
    examples: dict[str, list[str]] = {}
    for column, values, present in zip(table.columns, cells, filled, strict=True):
        texts = examples[column] = []
        labels = table.value_labels.get(column, {})
        for value in values[present]:
            if (text := labels.get(value) or heading_text(value)) not in texts:
                texts.append(text)
            if len(texts) == _EXAMPLES:
                break
    return examples


def _status_column(labels: LabelColumn, description: Description) -> StatusColumn:
    case = likely_case(labels)
    counts = dict(zip(labels.names[:MAX_LABELS], labels.counts.tolist(), strict=False))
    places = {typed: labels.place(typed) for typed in (*description.positive, *description.negative)}
    spelt = {typed: labels.names[place] for typed, place in places.items() if place is not None}
    return StatusColumn(labels.column, counts, None if case is None else labels.names[case], spelt)
