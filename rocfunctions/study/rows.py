"""Which rows a study keeps, how many people each stands for, and why the others are left out."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
import pandas as pd

from rocfunctions.errors import RocError
from rocfunctions.inputs.ranges import MAX_ROWS
from rocfunctions.inputs.spellings import one_number, readings, whole_count
from rocfunctions.questions import OptionError, Question, in_rows
from rocfunctions.stats.estimates import Flags, Floats, Integers
from rocfunctions.study.columns import ColumnAndValue, Columns, LabelColumn
from rocfunctions.study.doubts import rows as doubts
from rocfunctions.study.measurements import read_measurements
from rocfunctions.study.options import NONE

_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


class Cause(Enum):
    CRITERION = auto()  # the user's choice of rows
    NO_STATUS = auto()
    OTHER_STATUS = auto()  # neither a case nor a control
    MISSING_VALUE = auto()
    HIDDEN = auto()


@dataclass(frozen=True)
class Exclusion:
    """Why rows are left out, in the file's own names. The operator and values say what those rows have."""

    cause: Cause
    column: str = ""
    operator: str = ""
    values: tuple[str, ...] = ()


class RowChoice:
    """It narrows step by step, and gathers each step's questions and notes. Its arrays cover every row."""

    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        self.kept = np.ones(len(columns.row_numbers), bool)
        self.unverified = ~self.kept  # left out only because they have no status
        self.people: Integers | None = None  # where rows are counted
        self.questions: list[Question] = []
        self.notes = list(columns.table.notes)
        self.left_out: dict[Exclusion, Flags] = {}

    @property
    def scored(self) -> Flags:
        return self.kept | self.unverified

    def leave_out(self, why: Exclusion, rows: Flags) -> None:
        if (lost := rows & self.kept).any():
            self.left_out[why] = lost | self.left_out.get(why, False)
            self.kept = self.kept & ~lost
            if not self.kept.any():
                reason = f'their value in column "{why.column}"' if why.column else "being hidden"
                raise RocError(f"No row is left. The last ones were left out for {reason}.")

    def expanded(self, values: np.ndarray, rows: Flags | None = None) -> np.ndarray:
        """From an entry for each row that is kept, or for each of `rows`, to one for each person."""
        if self.people is None:
            return values
        return np.repeat(values, self.people[self.kept if rows is None else rows])

    def choose(self, conditions: Sequence[ColumnAndValue]) -> None:
        """Keeps the rows that are data, and that the user wants."""
        self._settle_summaries()
        self._settle_hidden()
        self.keep_where(conditions)

    def _settle_hidden(self) -> None:
        table, choice = self.columns.table, self.columns.description.hidden
        if choice == "include" or not table.hidden:
            return
        hidden = np.isin(self.columns.row_numbers, table.hidden)
        if choice == "exclude":
            self.leave_out(Exclusion(Cause.HIDDEN), hidden)
        elif hidden.any():
            self.questions.append(doubts.hidden(np.unique(self.columns.row_numbers[hidden])))

    def _settle_summaries(self) -> None:
        rows = self.columns.table.likely_summaries
        if rows and NONE not in self.columns.description.skip:
            self.questions.append(doubts.summaries(rows))
            self.kept = self.kept & ~np.isin(self.columns.row_numbers, rows)

    def leave_out_missing(self, labels: LabelColumn, cause: Cause = Cause.MISSING_VALUE) -> None:
        if not (missing := labels.codes < 0).any():
            return
        is_status, may_ask = cause is Cause.NO_STATUS, NONE not in self.columns.description.fill
        if may_ask and (question := doubts.unfilled(self.columns, labels, is_status)):
            self.questions.append(question)
            return
        if is_status:
            self.unverified = missing & self.kept
        self.leave_out(Exclusion(cause, labels.column), missing)

    def keep_where(self, conditions: Sequence[ColumnAndValue]) -> None:
        """Equalities of one column are alternatives; everything else must hold together."""
        groups: dict[object, list[ColumnAndValue]] = {}
        for pair in conditions:
            key = pair if pair.operator in _COMPARISONS else (pair.column, pair.operator)
            groups.setdefault(key, []).append(pair)
        for pairs in groups.values():
            column, sign = pairs[0].column, pairs[0].operator
            each, missing = zip(*(self.meeting(pair, self.kept) for pair in pairs), strict=True)
            meets = np.any(each, axis=0) if sign == "=" else np.all(each, axis=0)
            values = tuple(pair.value for pair in pairs)
            self.leave_out(Exclusion(Cause.CRITERION, column, _OPPOSITES[sign], values), ~meets & ~missing[0])
            self.leave_out(Exclusion(Cause.MISSING_VALUE, column), missing[0])

    def meeting(self, pair: ColumnAndValue, rows: Flags) -> tuple[Flags, Flags]:
        """Which of the rows meet a condition, and which have no value to tell by."""
        if pair.operator not in _COMPARISONS:
            labels = self.columns.labels(pair.column)
            equal, missing = labels.rows_with([labels.find(pair.value)]), labels.codes < 0
            return equal if pair.operator == "=" else ~equal & ~missing, missing
        number = typed_number(self.columns, pair.value)
        if number is None:
            dates, day = self._dates(pair)
            return _COMPARISONS[pair.operator](dates, day).to_numpy(), dates.isna().to_numpy()
        asked = len(self.questions)
        values = self.numbers(pair.column, rows)
        meets = rows if len(self.questions) > asked else _COMPARISONS[pair.operator](values, number)
        return meets, np.isnan(values)

    def numbers(self, column: str, rows: Flags) -> Floats:
        """Those rows' numbers, in their places. While a question is open, none counts as missing."""
        read = read_measurements(self.columns, column, rows, self.people, ranked=False)
        self.questions += read.questions
        values = np.full(len(rows), np.nan)
        values[rows] = np.nan_to_num(read.values) if read.questions else read.values
        return values

    def _dates(self, pair: ColumnAndValue) -> tuple[pd.Series, pd.Timestamp]:
        cells = self.columns.table.frame[pair.column]
        day = pd.to_datetime(pair.value, format="%Y-%m-%d", errors="coerce", utc=True)
        if pd.isna(day):
            raise RocError(f'Compare "{pair.column}" with a number, or with a date such as 2024-12-31.')
        dates = pd.to_datetime(cells.astype("string"), format="ISO8601", errors="coerce", utc=True)
        if (unread := (dates.isna() & cells.notna()).to_numpy() & self.kept).any():
            rows = in_rows(self.columns.row_numbers[unread])
            raise RocError(f'Column "{pair.column}", {rows}: this is not a date. Write it as 2024-12-31.')
        return dates.dt.normalize(), day

    def count_by(self, column: str) -> None:
        """SPSS leaves out a case whose weight is missing or below 0."""
        columns = self.columns
        codes, cells = columns.distinct(column)
        counts = np.array([*(-1 if count is None else count for count in map(whole_count, cells)), -1])[codes]
        is_weight = column == columns.table.weight
        if is_weight:
            counts[~(columns.table.frame[column].to_numpy() > 0)] = 0
        if (unfit := (counts < 0) & self.kept).any():
            place = in_rows(columns.row_numbers[unfit])
            text = f'Column "{column}", {place}: this is not a whole number of people.'
            if not is_weight:
                raise OptionError(f"{text} A count is 0 or more, without separators.", "count")
            self.questions.append(doubts.fractional_weights(text))
            return
        self.notes.append(f'Each row stands for as many people as "{column}" says.')
        counts = counts.clip(0)
        if counts.sum() > MAX_ROWS:
            raise RocError(
                f'The counts in "{column}" come to {counts.sum():,.0f} people; the limit is '
                f"{MAX_ROWS:,}. A table of rating counts has no such limit."
            )
        self.people = counts.astype(np.int64)
        self.leave_out(Exclusion(Cause.MISSING_VALUE, column), self.people == 0)


def typed_number(columns: Columns, text: str) -> float | None:
    """A number in an option, with the file's decimal mark where it could have either."""
    number = one_number(text)
    return readings(text).get(columns.table.decimal or "") if number is None else number
