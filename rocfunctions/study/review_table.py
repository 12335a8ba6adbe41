"""From a table with a row for each study to a systematic review."""

import re
from dataclasses import dataclass

import numpy as np

from rocfunctions.datafiles.table import DataTable, heading_text, is_missing, listing
from rocfunctions.errors import RocError
from rocfunctions.inputs.review_counts import COUNTS, checked_studies
from rocfunctions.inputs.spellings import whole_count
from rocfunctions.questions import DoubtError
from rocfunctions.stats.review import Studies
from rocfunctions.stats.variables import Variable
from rocfunctions.study.building import preferences
from rocfunctions.study.columns import Columns
from rocfunctions.study.description import Description
from rocfunctions.study.design import Preferences
from rocfunctions.study.naming import Names
from rocfunctions.study.roles import Roles
from rocfunctions.study.rows import RowChoice

_HEADINGS = {  # such as TP, "True positives" or "false_neg (n)"
    count: re.compile(
        rf"(n|no|number)?(of)?({count}s?|{truth}{result}(itives?|atives?)?({count})?)n?", re.IGNORECASE
    )
    for count, (truth, result) in zip(
        COUNTS, (("true", "pos"), ("false", "pos"), ("false", "neg"), ("true", "neg")), strict=True
    )
}
_STUDY_NAME = re.compile(r"stud|author|name|trial|reference", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class ReviewStudy(Preferences):
    source: str
    names: tuple[str, ...]
    studies: Studies
    groups: tuple[Variable, ...]
    rows_read: int


def build_review(table: DataTable, description: Description) -> ReviewStudy:
    columns, names = Columns(table, description), Names(description.name)
    roles, rows = Roles(columns), RowChoice(columns)
    counted = [_count_column(table, count) for count in COUNTS]
    rows.choose(roles.where)
    if rows.questions:
        raise DoubtError(rows.questions)
    numbers, kept = columns.row_numbers[rows.kept].tolist(), table.frame[rows.kept]
    counts = [
        [_count(cell, name, row) for cell, row in zip(kept[name], numbers, strict=True)] for name in counted
    ]
    others = [name for name in table.columns if name not in (*counted, *roles.by)]
    study = ReviewStudy(
        **vars(preferences(description)),
        source=table.source,
        names=_study_names(table, others, numbers),
        studies=checked_studies(np.array(counts).T, numbers),
        groups=tuple(names.variable(columns.labels(column).on(rows.kept).variable()) for column in roles.by),
        rows_read=len(rows.kept),
    )
    names.check_all_used()
    return study


def _count_column(table: DataTable, count: str) -> str:
    named = [column for column in table.columns if _HEADINGS[count].fullmatch(re.sub(r"[\W_]", "", column))]
    if len(named) != 1:
        raise RocError(
            f"A review needs one column headed {count}, but {table.source} has "
            f"{listing(named) if named else 'none'}. Its columns are {listing(table.columns)}."
        )
    return named[0]


def _count(cell: object, column: str, row: int) -> float:
    count = np.nan if is_missing(cell) else whole_count(cell)
    if count is None:
        raise RocError(
            f'Row {row} of "{column}" has "{heading_text(cell)}", but must be a whole number of people, '
            "without separators."
        )
    return count


def _study_names(table: DataTable, others: list[str], numbers: list[int]) -> tuple[str, ...]:
    """From the column that is named for it, or else the first of text; with the year, if that has its own."""
    texts = [name for name in others if any(isinstance(cell, str) for cell in table.frame[name])]
    naming = sorted(texts, key=lambda name: not _STUDY_NAME.search(name))[:1]
    naming += [name for name in others if naming and name.casefold() == "year" and name not in naming]
    rows = ([table.frame[name][row] for name in naming] for row in numbers)
    labels = (" ".join(heading_text(cell) for cell in cells if not is_missing(cell)) for cells in rows)
    return tuple(label or f"Row {row}" for label, row in zip(labels, numbers, strict=True))
