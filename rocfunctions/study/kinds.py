"""Each column's kind, decided once: by what the file declares, then by its values, and last by its name.

The status's values play no part in it, and no reason given here quotes a patient's value.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from rocfunctions.datafiles.headers import code_pattern
from rocfunctions.datafiles.table import UNNAMED, is_missing, label_key
from rocfunctions.inputs.cells import plain
from rocfunctions.inputs.grades import read_grades
from rocfunctions.inputs.missing_codes import means_missing
from rocfunctions.inputs.spellings import is_measurement, one_number, split_flag
from rocfunctions.questions import OptionError
from rocfunctions.stats.estimates import Floats
from rocfunctions.study import identifiers
from rocfunctions.study.categories import given_order, own_order, two_results
from rocfunctions.study.columns import MAX_LABELS, SAMPLED_CELLS, Columns
from rocfunctions.study.design import SCORABLE, ColumnKind
from rocfunctions.study.doubts.values import MOST_OFFERED
from rocfunctions.study.headings import Hint, hint_of, times_to_event
from rocfunctions.study.roles import Roles

MOST_STEPS = 12  # of a scale of whole numbers: 0 to 10, and a code

_MOST_GROUPS = 4  # under a heading such as Case or Study; more are people
_YEARS = (1900, 2100)  # no measurement stays within so narrow a range
_EDGE_COLUMNS = 25  # a wider table has its identifiers at either end, and an assay's counts between
_DATE_OR_TIME = re.compile(r"0[-/. ]\w+[-/. ]0|0:0")  # as a pattern


@dataclass(frozen=True)
class Verdict:
    kind: ColumnKind
    why_passed_over: str = ""  # empty for a column that is a marker by default
    is_guess: bool = False  # so it is asked about where another kind would give other numbers
    in_words: bool = False  # its values are read as labels, and not as numbers


_MEASUREMENT = Verdict(ColumnKind.MEASUREMENT)
_DATES = Verdict(ColumnKind.DATE, "it holds dates")
_CATEGORIES = Verdict(ColumnKind.CATEGORY, "it holds categories that have no order", in_words=True)
_TWO_VALUES = Verdict(ColumnKind.BINARY, "it has two values, which are not plainly the results of a test")
_FOLLOW_UP = Verdict(ColumnKind.TIME, "it holds follow-up times")
_TEXT = Verdict(ColumnKind.TEXT, "it does not hold numbers", in_words=True)
_PEOPLE = Verdict(ColumnKind.IDENTIFIER, "it looks like an identifier")
_ROW_NUMBERS = Verdict(ColumnKind.IDENTIFIER, "it numbers the rows")


class Kinds:
    def __init__(self, columns: Columns) -> None:
        self.columns, self.table, self.roles = columns, columns.table, Roles(columns)
        self._markers = set(self.roles.markers)
        self._verdicts: dict[str, Verdict] = {}
        self._times: list[str] = []

    def name_the_status(self, status: str) -> None:
        """Once the status is known, a column that is named after it may be its follow-up time."""
        self._times = times_to_event(status, self.table.columns)
        for column in self._times:
            self._verdicts.pop(column, None)

    def __getitem__(self, column: str) -> Verdict:
        if column not in self._verdicts:
            self._verdicts[column] = self._decide(column)
        return self._verdicts[column]

    def _decide(self, column: str) -> Verdict:
        roles = self.roles
        if column in roles.kind:
            return self._as_stated(column, roles.kind[column])
        if column == roles.time:
            return _FOLLOW_UP
        if column == roles.patient:
            return _PEOPLE
        if column in self._markers:
            return self._as_marker(column)
        return self._declared(column) or self._by_name(column, self._by_values(column))

    def _as_stated(self, column: str, kind: ColumnKind) -> Verdict:
        if kind not in SCORABLE:
            if column in self._markers:
                raise OptionError(f'"{column}" cannot be a marker while its kind is {kind.value}.', "kind")
            return Verdict(kind, f"its kind is {kind.value}", in_words=kind is ColumnKind.CATEGORY)
        if kind is ColumnKind.MEASUREMENT:
            return _MEASUREMENT
        read = self._as_marker(column)
        return Verdict(
            kind, read.why_passed_over if kind is ColumnKind.BINARY else "", in_words=read.in_words
        )

    def _as_marker(self, column: str) -> Verdict:
        """A column that the user calls a marker has an order, whatever else it looks like."""
        verdict = self._declared(column)
        if verdict is None or verdict.kind not in SCORABLE:
            verdict = self._by_values(column)
        if verdict.kind in SCORABLE:
            return verdict
        if not verdict.in_words:
            return _MEASUREMENT
        two = len(self._labels(column)) == 2
        return Verdict(ColumnKind.BINARY if two else ColumnKind.GRADE, in_words=True)

    def _labels(self, column: str) -> list[str]:
        """Those of its labels that are results."""
        labels, unclear = self.columns.labels(column), self.columns.indeterminate_keys(column)
        return [name for key, name in zip(labels.keys, labels.names, strict=True) if key not in unclear]

    def _declared(self, column: str) -> Verdict | None:
        table = self.table
        if (dtype := table.dtypes[column]).kind in "Mm":
            return _DATES
        if getattr(dtype, "ordered", False):
            kind = ColumnKind.BINARY if len(self._labels(column)) == 2 else ColumnKind.GRADE
            rising = dtype.categories.dtype.kind in "fiu" and dtype.categories.is_monotonic_increasing
            return Verdict(kind, in_words=not rising)
        named = set(table.value_labels.get(column, {}).values())
        if not named and dtype.name != "category":
            return None
        names = self._labels(column)
        if dtype.name == "category":
            return _CATEGORIES if len(names) > 2 and all(map(is_measurement, names)) else None
        answers = [name for name in names if not means_missing(name)]
        if column not in table.nominal and (len(answers) < 2 or not named.issuperset(names)):
            return None  # only the ends of a scale or its codes for missing values have labels
        verdict = self._of_labels(column, answers) if len(answers) <= MAX_LABELS else _CATEGORIES
        if verdict.kind is ColumnKind.BINARY:
            verdict = replace(verdict, in_words=own_order(self.columns, column, names) is not None)
        elif verdict.kind is ColumnKind.GRADE or column in table.ordinal:
            by_option = bool(self.columns.description.order) and verdict.kind is ColumnKind.GRADE
            verdict = Verdict(ColumnKind.GRADE, in_words=by_option)
        return self._by_name(column, verdict)

    def _by_values(self, column: str) -> Verdict:
        if (numbers := self.columns.numbers(column)) is not None:
            return self._of_numbers(column, numbers)
        filled = self.table.frame[column].dropna()
        sample = filled.iloc[:: len(filled) // SAMPLED_CELLS + 1].tolist()
        cells = [cell for cell in sample if not is_missing(cell)]
        distinct = {str(cell): cell for cell in cells}
        if not cells:
            return replace(_TEXT, why_passed_over="it is empty")
        if 2 * sum(hasattr(cell, "isoformat") for cell in cells) > len(cells):
            return _DATES
        names = self._labels(column) if len(distinct) <= MAX_LABELS else []
        if any(one_number(name) is None for name in names) and own_order(self.columns, column, names):
            return self._of_labels(column, names)
        if read_grades(names):  # with some other words, which are asked about
            return Verdict(ColumnKind.GRADE, in_words=True)
        if self._mostly_numbers(column, cells, distinct):
            return self._of_written_numbers(column, list(distinct.values()))
        return self._of_words(column, names, list(distinct))

    def _mostly_numbers(self, column: str, cells: list[object], distinct: dict[str, object]) -> bool:
        """Half of the cells, or of the different ones. The rest are then mistakes or flags to ask about."""
        flags = {text: split[1] for text, cell in distinct.items() if (split := split_flag(cell))}
        numbers = {text for text, cell in distinct.items() if is_measurement(cell)}
        if len(set(flags.values())) <= min(MOST_OFFERED, len(flags) - 1):  # but "1 good, 2 fair" are labels
            numbers.update(flags)
        if dropped := self.columns.missing_keys(column):
            cells = [cell for cell in cells if label_key(cell) not in dropped]
        most_cells = 2 * sum(str(cell) in numbers for cell in cells) >= len(cells) > 0
        return most_cells or 2 * len(numbers) >= len(distinct) > 2

    def _of_written_numbers(self, column: str, sample: list[object]) -> Verdict:
        """A limit, a flag, a separator or a decimal shows a measurement. Whole numbers may be anything."""
        for cell in sample:
            number = one_number(plain(cell))
            is_spelled = isinstance(cell, str) and (is_measurement(cell) or split_flag(cell))
            if is_spelled if number is None else number % 1 > 0:
                return _MEASUREMENT
        codes, cells = self.columns.distinct(column)
        numbers = np.array([*map(one_number, cells), None], float)[codes]
        verdict = self._of_numbers(column, numbers)
        return _MEASUREMENT if verdict.kind is ColumnKind.TEXT else verdict

    def _of_numbers(self, column: str, numbers: Floats) -> Verdict:
        values = numbers[np.isfinite(numbers)]
        if codes := self.columns.missing_numbers(column, values):
            values = values[~np.isin(values, codes)]
        if not len(values):
            return Verdict(ColumnKind.TEXT, "it is empty")
        if (values != np.rint(values)).any():
            return _MEASUREMENT
        levels = np.unique(values)
        if unclear := self.columns.indeterminate_keys(column):
            levels = np.array([level for level in levels if label_key(level) not in unclear])
        if len(levels) == 2 < len(values) and not np.isinf(numbers).any():
            return _TWO_VALUES
        if len(levels) and _YEARS[0] <= levels[0] and levels[-1] <= _YEARS[1]:
            return Verdict(ColumnKind.DATE, "its numbers look like years", is_guess=len(levels) <= MOST_STEPS)
        if 2 < len(levels) <= min(MOST_STEPS, len(values) / 2):  # a scale, a count or numbered sites
            is_scale = np.abs(levels[:-1]).max() <= MOST_STEPS
            return Verdict(ColumnKind.GRADE if is_scale else ColumnKind.MEASUREMENT, is_guess=True)
        if column not in self._inner_columns and hint_of(column) is not Hint.SCORE:
            return self._of_whole_numbers(column, values, len(levels))
        return _MEASUREMENT

    @cached_property
    def _inner_columns(self) -> set[str]:
        return set(self.table.columns[_EDGE_COLUMNS:-_EDGE_COLUMNS])

    def _of_whole_numbers(self, column: str, whole: Floats, distinct: int) -> Verdict:
        first, last = self.table.columns[0], self.table.columns[-1]
        row_names = column == first and not UNNAMED.fullmatch(last) and distinct == len(whole)
        if UNNAMED.fullmatch(column) and (row_names or (np.diff(whole) > 0).all()):
            return _ROW_NUMBERS
        if len(whole) < identifiers.FEWEST_FOR_A_PATTERN:
            return _MEASUREMENT
        if identifiers.are_dates(whole):
            return Verdict(ColumnKind.DATE, "its numbers look like dates")
        if identifiers.number_the_rows(whole, distinct):
            return _ROW_NUMBERS
        if identifiers.could_be_people(distinct, len(whole)) and identifiers.numbers_repeat_as_people(whole):
            return _PEOPLE
        if identifiers.may_be_record_numbers(whole, distinct):
            return replace(_PEOPLE, is_guess=True)
        return _MEASUREMENT

    def _of_words(self, column: str, names: list[str], texts: list[str]) -> Verdict:
        codes, cells = self.columns.distinct(column)
        codes = codes[codes >= 0]
        repeats = identifiers.could_be_people(len(cells), len(codes))
        pattern = code_pattern(texts[:300])
        if pattern and _DATE_OR_TIME.search(pattern):
            return replace(_DATES, in_words=True)
        coded = pattern and "/" not in pattern and (repeats or len(cells) == len(codes))
        if coded or (repeats and identifiers.labels_repeat_as_people(codes)):
            return replace(_PEOPLE, in_words=True)
        if not names or self.columns.labels(column).is_private:
            return _TEXT
        return self._of_labels(column, names)

    def _of_labels(self, column: str, names: Sequence[str]) -> Verdict:
        if self.columns.holds_sexes(column):
            return _CATEGORIES
        if len(names) > 2 and own_order(self.columns, column, names):
            return Verdict(ColumnKind.GRADE, in_words=True)
        if two_results(names):
            return Verdict(ColumnKind.BINARY, in_words=True)
        if len(names) == 2:
            is_graded = read_grades(names) or given_order(names, self.columns.description.order)
            return Verdict(ColumnKind.BINARY, "" if is_graded else _TWO_VALUES.why_passed_over, in_words=True)
        return _CATEGORIES

    def _could_number_people(self, column: str, verdict: Verdict) -> bool:
        """A few small numbers do so only if they are equally frequent, or each one's rows stand together."""
        codes, cells = self.columns.distinct(column)
        if len(cells) <= _MOST_GROUPS or self.columns.has_decimals(column):
            return False
        if verdict.kind is not ColumnKind.GRADE:
            return True
        equally_frequent = np.ptp(np.bincount(codes[codes >= 0])) == 0
        return bool(equally_frequent or np.count_nonzero(np.diff(codes)) < len(cells))

    def _by_name(self, column: str, verdict: Verdict) -> Verdict:
        hint, kind = Hint.FOLLOW_UP if column in self._times else hint_of(column), verdict.kind
        if UNNAMED.fullmatch(column) and self.table.frame[column].isna().mean() > 0.5:
            return replace(_TEXT, why_passed_over="it has no name, and is mostly empty")
        if hint is None or kind is ColumnKind.DATE:
            return verdict
        if hint is Hint.CATEGORY:
            if self.columns.labels(column).is_private:
                return verdict
            return replace(_CATEGORIES, is_guess=verdict.is_guess)
        if kind is ColumnKind.BINARY:
            return verdict
        if hint is Hint.ID or (hint is Hint.NUMBERING and self._could_number_people(column, verdict)):
            return Verdict(ColumnKind.IDENTIFIER, "its name marks it as an identifier")
        if hint is Hint.DATE:
            return replace(_DATES, is_guess=verdict.is_guess)
        if hint is Hint.FOLLOW_UP and not verdict.in_words:
            return _FOLLOW_UP
        return verdict
