"""A table's columns as a description reads them: by name, as labels, and without missing-value codes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np
import pandas as pd

from rocfunctions.datafiles.table import DataTable, heading_text, label_key, listing, tidy
from rocfunctions.errors import RocError
from rocfunctions.inputs.cells import fold, plain, to_code, to_label, to_number
from rocfunctions.inputs.labels import label_place, plain_positive, read_labels
from rocfunctions.inputs.ranges import line
from rocfunctions.inputs.spellings import is_measurement, one_number
from rocfunctions.questions import Answer, OptionError, answer
from rocfunctions.stats.estimates import Flags, Floats, Integers
from rocfunctions.stats.variables import Variable
from rocfunctions.study.description import Description
from rocfunctions.study.headings import Hint, hint_of
from rocfunctions.study.options import NONE, readings_of_pair
from rocfunctions.wording.scores import number_text

MAX_LABELS = 50  # of a status, a subgroup or a predictor
SAMPLED_CELLS = 2000  # enough to tell what a column holds
STEM = " without its ending"  # after a column's name, it means P07 for P07_L
ENDING = r"[-_ .][^\W_]{1,4}$"

_SEXES = ({"m", "f"}, {"male", "female"}, {"man", "woman"}, {"men", "women"})
_TRUTHS = ("true", "false")


@dataclass(frozen=True)
class LabelColumn:
    """A column's labels, in the order in which they first appear."""

    column: str
    codes: Integers  # each row's label, or -1 where it is missing
    keys: list[str]  # what the cells are compared by
    names: list[str]  # the cell as typed, or its value label

    @cached_property
    def counts(self) -> Integers:
        return np.bincount(self.codes + 1, minlength=len(self.keys) + 1)[1:]

    @property
    def is_private(self) -> bool:
        """Whether the labels are so many, or so seldom shared, that they may be people's own."""
        return len(self.keys) > MAX_LABELS or (len(self.keys) > 4 and 2 * len(self.keys) > self.counts.sum())

    def place(self, label: str) -> int | None:
        """Where a label is, given by its name or its code."""
        if label in self.names:
            return self.names.index(label)
        typed = [fold(name) for name in self.names]
        if typed.count(fold(label)) == 1:
            return typed.index(fold(label))
        return label_place(self.keys, label_key(label))

    def find(self, label: str) -> int:
        if (place := self.place(label)) is None:
            others = "" if self.is_private else f", only {listing(self.names)}"
            raise RocError(f'Column "{self.column}" has no label "{label}"{others}.')
        return place

    def variable(self) -> Variable:
        return Variable(self.column, np.where(self.codes < 0, np.nan, self.codes), tuple(self.names))

    def rows_with(self, places: list[int]) -> Flags:
        return np.isin(np.arange(-1, len(self.keys)), places)[self.codes + 1]

    def on(self, rows: Flags) -> "LabelColumn":
        """Those rows alone, and the labels that they have."""
        return self if rows.all() else self._renumbered(self.codes[rows])

    def without(self, places: list[int]) -> "LabelColumn":
        return self._renumbered(np.where(self.rows_with(places), -1, self.codes))

    def _renumbered(self, codes: Integers) -> "LabelColumn":
        return replace(self, codes=codes).reordered([code for code in pd.unique(codes).tolist() if code >= 0])

    def reordered(self, places: list[int]) -> "LabelColumn":
        new = np.full(len(self.keys) + 1, -1)
        new[places] = np.arange(len(places))
        keys, names = ([each[place] for place in places] for each in (self.keys, self.names))
        return replace(self, codes=new[self.codes], keys=keys, names=names)


@dataclass(frozen=True)
class ColumnAndValue:
    column: str
    operator: str
    value: str


class Columns:
    def __init__(self, table: DataTable, description: Description) -> None:
        self.table, self.description = table, description
        self.row_numbers: Integers = table.frame.index.to_numpy()
        self._labels: dict[str, LabelColumn] = {}
        self._distinct: dict[str, tuple[Integers, list[object]]] = {}
        self._codes = self._by_column(description.missing, "missing")
        self._unclear = self._by_column(description.indeterminate, "indeterminate")
        self.confirmed = set(map(table.find, description.confirm))
        if (patient := description.patient or "").endswith(STEM) and not table.matching(patient):
            self.table = replace(table, frame=table.frame.assign(**{patient: self._cells(patient)}))
        for column in [table.find(name) for name in description.fill if name != NONE]:
            self._fill(column)

    def _by_column(self, texts: Sequence[str], keyword: str) -> dict[str | None, list[str]]:
        """The values of [COLUMN=]VALUE. Under None stand those for every column."""
        values: dict[str | None, list[str]] = {}
        for text in texts:
            pair = self.pair(text, keyword) if re.match(r"[^<>=].*=", text) else self.split(text)
            values.setdefault(pair.column if pair else None, []).append(pair.value if pair else text)
        return values

    def _fill(self, column: str) -> None:
        """One person's value never passes to the next person, if the rows say who is who."""
        cells = self.table.frame[column]
        if (people := self.people) and self.fills_people(cells.notna().to_numpy()):
            cells = cells.groupby(people.codes).ffill().groupby(people.codes).bfill()
        else:
            cells = cells.ffill()
        self.table = replace(self.table, frame=self.table.frame.assign(**{column: cells}))
        self._distinct.pop(column, None)
        del self.people

    @cached_property
    def people(self) -> LabelColumn | None:
        """The column that is named as an identifier, if it is complete and some people have several rows."""
        named = islice((name for name in self.table.columns if hint_of(name) is Hint.ID), 1)
        patient = self.description.patient
        for column in self.table.matching(patient) if patient and patient != NONE else named:
            if self.has_repeats(column) and (labels := self.identifiers(column)).codes.min() >= 0:
                return labels
        return None

    def fills_people(self, filled: Flags) -> bool:
        """Whether most people have a value in one of their rows."""
        people = self.people
        return people is not None and 2 * len(np.unique(people.codes[filled])) > len(people.keys)

    def split(self, text: str, operators: bool = False) -> ColumnAndValue | None:
        """COLUMN=VALUE, split at the first sign that has a column's name before it."""
        for name, operator, value in readings_of_pair(text, operators):
            if self.table.matching(name):
                return ColumnAndValue(self.table.find(name), operator, value)
        return None

    def pair(self, text: str, keyword: str, operators: bool = False) -> ColumnAndValue:
        pair = self.split(text, operators)
        if pair is None and (first := next(readings_of_pair(text, True), None)):
            self.table.find(first[0])  # says which names are near
        if pair is None or not pair.value:
            raise OptionError(f'"{text}" needs both a column and a value.', keyword)
        return pair

    def values_are_real(self, column: str) -> bool:
        """Whether the user has said that the column holds no other codes than any that are named."""
        return NONE in self._codes.get(None, []) + self._codes.get(column, [])

    def missing_keys(self, column: str, general: bool = True) -> set[str]:
        """What the cells that mean a missing value are compared by."""
        unknown = {"?"} if self.table.dtypes.get(column, np.dtype(object)).kind == "O" else set()
        if not self._codes:
            return unknown
        own = self._codes.get(column, [])
        typed = own + self._codes.get(None, []) if general and NONE not in own else own
        keys = {label_key(code) for code in typed if code != NONE}
        numbers = {number_text(number) for code in typed if (number := one_number(code)) is not None}
        named = self.table.value_labels.get(column, {})
        labelled = {label_key(code) for code in named if label_key(named[code]) in keys}
        return unknown | keys | numbers | labelled

    def missing_numbers(self, column: str, values: Floats) -> list[float]:
        """Like `labels`, this spares a column of 0 and 1 a code that is meant for all columns."""
        keys = self.missing_keys(column)
        if keys & {"0", "1"} and np.isin(values[~np.isnan(values)], [0, 1, *_numbers(keys)]).all():
            keys = keys - {"0", "1"} | self.missing_keys(column, general=False)
        return _numbers(keys)

    def indeterminate_keys(self, column: str, numbers: bool = True) -> set[str]:
        """Without `numbers`, a number counts only if it was given for this very column."""
        general = [label for label in self._unclear.get(None, []) if numbers or one_number(label) is None]
        return set(map(label_key, [*general, *self._unclear.get(column, [])]))

    def indeterminate_rows(self, column: str, numbers: bool) -> Flags | None:
        if not (keys := self.indeterminate_keys(column, numbers)):
            return None
        codes, cells = self.distinct(column)
        named = self.table.value_labels.get(column, {})
        unclear = [label_key(cell) in keys or label_key(named.get(cell)) in keys for cell in cells]
        return np.array([*unclear, False])[codes] if any(unclear) else None

    def numbers(self, column: str) -> Floats | None:
        """The column's values, if the file holds them as numbers."""
        if column in self.table.wide_numbers:
            return self.table.wide_numbers[column]
        dtype = self.table.dtypes[column]
        if dtype.kind not in "fiub":
            return None
        single = dtype.kind == "f" and dtype.itemsize == 4  # `line` gives these their typed decimals back
        cells = self.table.frame[column].to_numpy(np.float32 if single else float, na_value=np.nan)
        return np.asarray(line(cells, column))

    def has_decimals(self, column: str) -> bool:
        """Whether its first cells show any."""
        if (numbers := self.numbers(column)) is not None:
            return bool((numbers[:SAMPLED_CELLS] % 1 > 0).any())
        cells = self.table.frame[column].iloc[:SAMPLED_CELLS].dropna()
        return any(is_measurement(cell) and re.search(r"[.,]\d*[1-9]", str(cell)) for cell in cells)

    def has_repeats(self, column: str) -> bool:
        codes, cells = self.distinct(column)
        return bool(len(cells) < np.count_nonzero(codes >= 0))

    def holds_sexes(self, column: str) -> bool:
        return {fold(name) for name in self.labels(column).names} in _SEXES

    def _cells(self, column: str) -> pd.Series:
        if column in self.table.dtypes:
            return self.table.frame[column]
        codes = self.table.frame[self.table.find(column.removesuffix(STEM))]
        return codes.astype("str").str.replace(ENDING, "", regex=True).where(codes.notna())

    def distinct(self, column: str, rows: Flags | None = None) -> tuple[Integers, list[object]]:
        """Each row's place among the column's different cells, or -1; and those cells."""
        if rows is not None and not rows.all():
            return _distinct(self._cells(column)[rows])
        if column not in self._distinct:
            self._distinct[column] = _distinct(self._cells(column))
        return self._distinct[column]

    def labels(self, column: str) -> LabelColumn:
        """Of every row. A code that is meant for all columns never leaves fewer than two labels."""
        if column not in self._labels:
            labels = self._read(column, exact=False)
            own, general = self.missing_keys(column, general=False), self.missing_keys(column)
            for keys in (general, own | (general - {"0", "1"}), own):
                missing = [place for place, key in enumerate(labels.keys) if key in keys]
                if len(labels.keys) - len(missing) > 1:
                    break
            self._labels[column] = labels.without(missing) if missing else labels
        return self._labels[column]

    def identifiers(self, column: str) -> LabelColumn:
        """Labels in which every digit counts, and 999 is somebody unless the column's own code says not."""
        labels, own = self._read(column, exact=True), self.missing_keys(column, general=False)
        missing = [place for place, key in enumerate(labels.keys) if key in own]
        return labels.without(missing) if own else labels

    def _read(self, column: str, exact: bool) -> LabelColumn:
        codes, cells = self.distinct(column)
        cells = [
            tidy(plain(cell)) if isinstance(cell, str) or to_label(cell) is None else cell for cell in cells
        ]
        numbered = not exact and any(to_number(cell) in (0, 1) for cell in cells)
        labels = read_labels(cells, column, key=to_code if exact else _truth_apart if numbered else to_label)
        named = self.table.value_labels.get(column, {})
        names = [named.get(cell) or heading_text(cell) for cell in labels.spellings.values()]
        return LabelColumn(column, np.append(labels.codes, -1)[codes], list(labels.spellings), names)


def as_missing(meaning: str, column: str, codes: Iterable[str]) -> Answer:
    """The word none in a cell is given as None, as `--missing none` means that nothing is."""
    return answer(meaning, "missing", *(f"{column}={'None' if code == NONE else code}" for code in codes))


def plain_case(names: list[str]) -> int | None:
    """Which of two labels has the condition, if their words leave no doubt."""
    keys = [fold(name) if fold(name) in _TRUTHS else label_key(name) for name in names]
    if set(keys) == set(_TRUTHS):
        return keys.index("true")
    case = plain_positive(keys)
    return plain_positive([key.removesuffix("s") for key in keys]) if case is None else case


def _numbers(keys: set[str]) -> list[float]:
    return [number for key in keys if (number := to_number(key)) is not None]


def _distinct(cells: pd.Series) -> tuple[Integers, list[object]]:
    if cells.dtype == object and pd.api.types.infer_dtype(cells).startswith(("mixed", "unknown")):
        cells = cells.map(_comparable)
    codes, distinct = pd.factorize(cells)
    return codes, distinct.tolist()


def _comparable(cell: object) -> object:
    """pandas takes TRUE for 1, and cannot compare lists."""
    return plain(cell) if isinstance(cell, bool | np.bool_ | list | dict | set | np.ndarray) else cell


def _truth_apart(cell: object) -> str | None:
    """FALSE among numbers is what IF leaves without its third argument, and is not 0."""
    return fold(cell) if isinstance(cell, str) and fold(cell) in _TRUTHS else to_label(cell)
