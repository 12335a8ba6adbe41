"""A column as numbers, with the questions that its cells leave open."""

from dataclasses import dataclass, field
from math import inf

import numpy as np

from rocfunctions.datafiles.table import label_key, listing
from rocfunctions.errors import RocError
from rocfunctions.inputs.cells import fold, plain, to_number
from rocfunctions.inputs.grades import read_grades
from rocfunctions.inputs.missing_codes import likely_codes, likely_thousands, likely_units
from rocfunctions.inputs.ranges import without_single_precision
from rocfunctions.inputs.spellings import bare_among_percentages, read_spelled, split_flag, split_limit
from rocfunctions.questions import Question, in_rows
from rocfunctions.stats.estimates import Flags, Floats, Integers
from rocfunctions.study.categories import own_order
from rocfunctions.study.columns import Columns
from rocfunctions.study.doubts import values as doubts
from rocfunctions.study.doubts.order import unordered_labels
from rocfunctions.wording.numbers import counted
from rocfunctions.wording.scores import number_text


@dataclass
class Measurements:
    """`values` has NaN where a value is missing or is asked about."""

    values: Floats
    names: dict[float, str] = field(default_factory=dict)
    questions: list[Question] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    limits: dict[int, float] = field(default_factory=dict)  # of detection: -1 the lower, 1 the upper
    are_percentages: bool = False
    indeterminate: Flags | None = None
    unverified: Floats = field(default_factory=lambda: np.empty(0))


def read_categories(columns: Columns, column: str, rows: Flags) -> Measurements:
    """Those rows' labels, as scores in the labels' own order."""
    labels = columns.labels(column).on(rows)
    if len(labels.names) < 2:
        return Measurements(np.where(labels.codes < 0, np.nan, 0))
    scores = own_order(columns, column, labels.names)
    if scores is None:
        if labels.is_private and not read_grades(labels.names):
            raise RocError(
                f'Column "{column}" holds neither numbers nor a few grades, so it cannot be a marker.'
            )
        question = unordered_labels(column, labels.names)
        return Measurements(np.full(len(labels.codes), np.nan), questions=[question])
    names = dict(sorted(zip(scores[::-1], labels.names[::-1], strict=True), key=lambda pair: pair[0]))
    note = f'"{column}" is read in this order, from lowest to highest: {listing(names.values())}.'
    return Measurements(np.append(scores, np.nan)[labels.codes], names, notes=[note])


def read_measurements(
    columns: Columns, column: str, rows: Flags, people: Integers | None = None, *, ranked: bool = True
) -> Measurements:
    """Those rows' numbers. Only where they are to be `ranked` can <2 stand for a score below the others."""
    reading = _Reading(columns, column, rows)
    reading.drop_missing()
    reading.settle_percentages()
    reading.settle_thousands()
    reading.ask_about_values(people)
    reading.settle_limits(ranked)
    return reading.result


class _Reading:
    def __init__(self, columns: Columns, column: str, rows: Flags) -> None:
        self.columns, self.column, self.description = columns, column, columns.description
        self.kept = slice(None) if rows.all() else rows
        self.rows = columns.row_numbers[self.kept]
        self.missing = columns.missing_keys(column)
        self.signed = np.zeros(len(self.rows), bool)
        if formatted := columns.table.percentages.get(column):
            self.signed = np.isin(self.rows, formatted)
        self.limits: dict[str, Flags] = {}  # the rows of each sign, such as <
        self.dropped = 0
        if (numbers := columns.numbers(column)) is not None:
            self.result = Measurements(numbers[self.kept])
        else:
            self.result = Measurements(np.empty(0))
            self._read_text(*columns.distinct(column, rows))
        self.result.values = without_single_precision(self.result.values)

    def _ask(self, rows: Flags, doubt: doubts.Doubt) -> None:
        text = f'Column "{self.column}", {in_rows(self.rows[rows])}: {doubt.problem}'
        self.result.questions.append(Question(text, doubt.answers, doubt.topic, self.column, doubt.evidence))

    def _note(self, text: str) -> None:
        self.result.notes.append(f'"{self.column}" {text}')

    def _read_text(self, codes: Integers, cells: list[object]) -> None:
        def rows_of(places: list[int]) -> Flags:
            return np.isin(codes, places)

        missing = [
            place for place, cell in enumerate(cells) if self.missing and label_key(cell) in self.missing
        ]
        self.dropped = int(rows_of(missing).sum())
        bare = list(map(self._unflagged, cells)) if self.description.strip else list(cells)
        if all(fold(plain(cell)) in ("true", "false") for cell in cells):
            bare = [fold(plain(cell)) == "true" for cell in cells]
        signs: dict[str, list[int]] = {}
        for place in missing:
            bare[place] = None
        for place, cell in enumerate(bare):
            if limit := split_limit(cell):
                signs.setdefault(limit[0], []).append(place)
                bare[place] = limit[1]
        table = self.columns.table
        spelled = read_spelled(bare, table.decimal, "," if table.separator == ";" else ".")
        self.result.values = np.append(spelled.values, np.nan)[codes]
        self.signed |= np.append(spelled.percentages, False)[codes]
        self.limits = {sign: rows_of(places) for sign, places in signs.items()}
        if spelled.two_readings:
            self._ask(rows_of(spelled.two_readings), doubts.decimal_mark(bare[spelled.two_readings[0]]))
        flagged = {place: split[1] for place in spelled.no_numbers if (split := split_flag(cells[place]))}
        if flagged and len(flags := list(dict.fromkeys(flagged.values()))) <= doubts.MOST_OFFERED:
            self._ask(rows_of(list(flagged)), doubts.flags(cells[next(iter(flagged))], flags))
        else:
            flagged = {}
        if words := [place for place in spelled.no_numbers if place not in flagged]:
            self._ask(rows_of(words), doubts.words(self.column, [cells[place] for place in words]))

    def _unflagged(self, cell: object) -> object:
        split = split_flag(cell)
        return split[0] if split and fold(split[1]) in map(fold, self.description.strip) else cell

    def drop_missing(self) -> None:
        values = self.result.values
        if numbers := self.columns.missing_numbers(self.column, values):
            coded = np.isin(values, numbers) & ~self._beyond("<≤>≥")
            self.result.values = np.where(coded, np.nan, values)
            self.dropped += int(coded.sum())
        if self.dropped:
            self._note(f"has a missing-value code in {counted(self.dropped, 'row')}.")

    def settle_percentages(self) -> None:
        values = self.result.values
        self.signed &= ~np.isnan(values) if self.signed.any() else False
        self.result.are_percentages = bool(self.signed.any())
        bare = bare_among_percentages(values, self.signed)
        if self.description.percent == "all":
            self.result.values = np.where(bare, values / 100, values)
        elif self.description.percent is None and bare.any():
            signed = self.signed.argmax()
            self._ask(bare, doubts.percent_signs(values[bare.argmax()], values[signed], self.rows[signed]))

    def settle_thousands(self) -> None:
        values, table = self.result.values, self.columns.table
        if (broken := likely_thousands(values)) is None:
            return
        cell, first = table.frame[self.column].iloc[self.kept].iloc[broken.argmax()], values[broken.argmax()]
        comma = "," in cell if isinstance(cell, str) else table.separator and table.decimal == ","
        as_read, other = ("comma", "point") if comma else ("point", "comma")
        if self.description.decimal is None:
            self._ask(broken, doubts.thousands(first, as_read, other))
        elif self.description.decimal == other:
            if (unsure := ~broken & (values > 0) & (values <= np.ceil(values[broken].max()))).any():
                self._ask(unsure, doubts.lost_thousands(values[unsure.argmax()]))
            self.result.values = np.where(broken, np.rint(1000 * values), values)

    def ask_about_values(self, people: Integers | None) -> None:
        values, columns, column = self.result.values, self.columns, self.column
        typed = columns.table.value_labels.get(column, {})
        labels = {code: name for cell, name in typed.items() if (code := to_number(cell)) is not None}
        self.result.names = {code: name for code, name in labels.items() if code in values}
        measured = np.where(self._beyond("<≤>≥"), np.nan, values) if self.limits else values
        if not columns.values_are_real(column):
            apart = likely_codes(measured if people is None else np.repeat(measured, people[self.kept]))
            if codes := sorted({*apart, *doubts.labelled_codes(labels, self.result.names)}):
                self._ask(coded := np.isin(measured, codes), doubts.missing_codes(column, codes, labels))
                measured = measured[~coded]
        clusters = None if column in columns.confirmed else likely_units(measured)
        if clusters and likely_thousands(values) is None:
            is_high = values > np.sqrt(np.prod(clusters))
            rarer = is_high if 2 * is_high.sum() < len(values) else ~is_high & ~np.isnan(values)
            self._ask(rarer, doubts.two_units(column, *clusters))

    def _beyond(self, signs: str) -> Flags:
        rows = np.zeros(len(self.rows), bool)
        for sign in self.limits.keys() & set(signs):
            rows |= self.limits[sign]
        return rows

    def settle_limits(self, ranked: bool) -> None:
        """<2 ranks lowest and >1000 highest, if every measured value lies between."""
        typed, choice = self.result.values, self.description.limits
        for (strict, loose), side, end in (("<≤", -1, "lowest"), (">≥", 1, "highest")):
            if not self.limits or not (rows := self._beyond(strict + loose) & ~np.isnan(typed)).any():
                continue
            edge = (side * typed[rows]).min()
            sign = loose if (side * typed[self._beyond(loose)] == edge).any() else strict
            name = f"{sign}{number_text(side * edge)}"
            past = side * typed >= edge if sign == loose else side * typed > edge
            past &= ~rows
            if ranked and (choice == "tie" or not past.any()):
                rows |= past
                self.result.values = np.where(rows, side * inf, self.result.values)
                self.result.names[side * inf], self.result.limits[side] = name, float(side * edge)
                self._note(f"is {name} in {counted(rows.sum(), 'row')}. These rank {end}, tied.")
            elif choice == "value":
                self._note(f"has a limit such as {name} in {counted(rows.sum(), 'row')}, read as its number.")
            elif ranked:
                self._ask(rows, doubts.limit_among_values(name, self.rows[past.argmax()]))
            else:
                self._ask(rows, doubts.limit_as_a_number(name))
