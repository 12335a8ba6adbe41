"""A reader study's rows, arranged and checked. A reader rates a case at most once in each modality."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import prod

import numpy as np
from numpy.typing import NDArray

from rocfunctions.errors import RocError
from rocfunctions.stats.estimates import Flags, Floats, Integers, Reals
from rocfunctions.stats.tally import Tally, tally
from rocfunctions.stats.variables import Variable

MAX_MODALITIES = 50
MAX_READERS = 1000
MAX_POSSIBLE_READINGS = 20_000_000
_NAMES_LISTED = 12


@dataclass(frozen=True, eq=False)
class Readings:
    """Modalities and readers come in their order in the data. A study without modalities has one, "".

    An algorithm is not among the readers. It is the one reader of `algorithm`, which has the same modalities
    and cases.
    """

    modalities: tuple[str, ...]
    readers: tuple[str, ...]
    ratings: Floats  # by modality, reader and case; NaN where there is no reading
    condition: Flags  # of each case
    sign: int = 1
    first_rows: Sequence[int] = ()  # of each case, by which a caution can name it without its identifier
    algorithm: "Readings | None" = None
    unread: int = 0  # cases that are left out, because no reader rated them

    @cached_property
    def rated(self) -> Flags:
        return ~np.isnan(self.ratings)

    @property
    def sizes(self) -> tuple[int, int]:
        """How many have the condition, and how many do not."""
        with_it = int(np.count_nonzero(self.condition))
        return with_it, len(self.condition) - with_it

    def sizes_in(self, modality: int) -> tuple[int, int]:
        """The same two numbers, of those that anyone rated in this modality."""
        read = self.condition[self.rated[modality].any(axis=0)]
        return int(read.sum()), int((~read).sum())

    @cached_property
    def sizes_by_reader(self) -> Integers:
        """The same two numbers, each by modality and reader."""
        return np.array([self.rated[..., group].sum(axis=-1) for group in (self.condition, ~self.condition)])

    @cached_property
    def tallies(self) -> list[list[Tally]]:
        """By modality, then by reader."""
        return [
            [tally(own[read], self.condition[read], self.sign) for own, read in zip(*block, strict=True)]
            for block in zip(self.ratings, self.rated, strict=True)
        ]

    def every_tally(self, modality: int) -> list[Tally]:
        """The readers', and last any algorithm's."""
        return self.tallies[modality] + (self.algorithm.tallies[modality] if self.algorithm else [])

    @cached_property
    def aucs(self) -> Floats:
        """A row for each modality, and a column for each reader."""
        return np.array([[own.auc for own in tallies] for tallies in self.tallies])

    @cached_property
    def levels(self) -> Floats:
        """The ratings in use, in ascending order."""
        return np.unique(self.ratings[self.rated])

    @property
    def yes(self) -> float | None:
        """The positive rating, if there are only two."""
        return float(self.levels[int(self.sign > 0)]) if len(self.levels) == 2 else None

    @cached_property
    def planned(self) -> Flags:
        """By reader and case. Readers who share cases form a group, which was meant to rate all of them."""
        seen: Reals = self.rated.any(axis=0).astype(np.float32)
        linked = np.sign(seen @ seen.T)
        for _ in range(len(linked).bit_length()):
            linked = np.sign(linked @ linked)
        return linked @ seen > 0

    def describe(self, modality: int, reader: int, case: int) -> str:
        where = _within(self.modalities[modality])
        return f'the case of row {self.first_rows[case]} by reader "{self.readers[reader]}"{where}'


def arrange_readings(
    scores: Floats,
    condition: Flags,
    sign: int,
    cases: Variable,
    readers: Variable,
    modalities: Variable | None = None,
    algorithm: str | None = None,
    row_numbers: Integers | None = None,
) -> Readings:
    """Arrange a row for each reading, or raise a `RocError` that names the reading at fault.

    `algorithm` is the label among `readers` that stands alone. It rates each case once in all, under any one
    modality or none, or else once in each modality. `row_numbers` are the rows as their user counts them.
    """
    rows = np.arange(1, len(scores) + 1) if row_numbers is None else row_numbers
    case, reader = _factor(cases, "case", rows), _factor(readers, "reader", rows)
    status = _status_of_cases(condition, case, rows)
    by_algorithm = _rows_of_algorithm(reader, algorithm)
    by_readers = ~by_algorithm
    if modalities is None:
        modality = _Factor("modality", ("",), np.zeros(len(scores), dtype=np.intp))
    else:
        modality = _factor(modalities, "modality", rows, needed=by_readers)

    def arranged(these: Flags) -> Floats:
        factors = modality.on(these), reader.on(these), replace(case, codes=case.codes[these])
        return _arranged(scores[these], factors, rows[these])

    shown, ratings = modality.on(by_readers).labels, arranged(by_readers)
    read = ~np.isnan(ratings).all(axis=(0, 1))
    firsts = rows[np.unique(case.codes, return_index=True)[1]][read].tolist()
    people = reader.on(by_readers).labels
    readings = Readings(
        shown, people, ratings[..., read], status[read], sign, firsts, unread=int((~read).sum())
    )
    if algorithm is None:
        return _checked(readings)
    its_own = modality.on(by_algorithm).labels
    if len(its_own) > 1 and not set(its_own) >= set(shown):
        raise RocError(
            f'The algorithm "{algorithm}" has readings under {_listed(its_own)}, but the readers under '
            f"{_listed(shown)}. Give it one reading of each case, or one in every modality."
        )
    alone = arranged(by_algorithm)[[its_own.index(label) if len(its_own) > 1 else 0 for label in shown]]
    # It is compared on the cases that the readers saw, which may be harder than the rest.
    alone = np.where(readings.rated.any(axis=1, keepdims=True), alone[..., read], np.nan)
    standalone = _checked(replace(readings, readers=(algorithm,), ratings=alone))
    return _checked(replace(readings, algorithm=standalone))


@dataclass(frozen=True)
class _Factor:
    """Each row's place among the labels."""

    role: str
    labels: tuple[str, ...]
    codes: NDArray[np.intp]

    def on(self, rows: Flags) -> "_Factor":
        """These rows, with only the labels that they use."""
        codes = self.codes[rows]
        used = np.bincount(codes) > 0
        labels = tuple(self.labels[code] for code in np.flatnonzero(used).tolist())
        return _Factor(self.role, labels, (np.cumsum(used) - 1)[codes])


def _factor(variable: Variable, role: str, rows: Integers, needed: Flags | bool = True) -> _Factor:
    """A missing value in a row that is not `needed` gets the label ""."""
    missing = ~variable.present & needed
    if missing.any():
        raise RocError(f"Row {rows[missing.argmax()]} has no {role}. Fill it in, or delete the row.")
    values, first, codes = np.unique(variable.values, return_index=True, return_inverse=True)
    order = np.argsort(first)

    def label(value: float) -> str:
        if value != value:
            return ""
        return variable.labels[int(value)] if variable.labels else f"{value:.16g}"

    return _Factor(role, tuple(map(label, values[order].tolist())), np.argsort(order)[codes])


def _status_of_cases(condition: Flags, case: _Factor, rows: Integers) -> Flags:
    status = np.bincount(case.codes, condition) > 0
    disagrees = status[case.codes] != condition
    if disagrees.any():
        without = disagrees.argmax()
        with_it = (condition & (case.codes == case.codes[without])).argmax()
        raise RocError(
            f'Case "{case.labels[case.codes[without]]}" has the condition in row {rows[with_it]}, but not in '
            f"row {rows[without]}. Correct its status, or give different cases different names."
        )
    if status.all() or not status.any():
        raise RocError("A reader study needs cases with the condition and cases without.")
    return status


def _rows_of_algorithm(reader: _Factor, algorithm: str | None) -> Flags:
    if algorithm is None:
        return np.zeros(len(reader.codes), dtype=np.bool_)
    if algorithm not in reader.labels:
        raise RocError(f'The algorithm is "{algorithm}", but the readers are {_listed(reader.labels)}.')
    if len(reader.labels) == 1:
        raise RocError(f'Every reading is by the algorithm "{algorithm}". Add the readers\' rows.')
    return reader.codes == reader.labels.index(algorithm)


def _arranged(scores: Floats, factors: tuple[_Factor, _Factor, _Factor], rows: Integers) -> Floats:
    """The scores by modality, reader and case."""
    shape = tuple(len(factor.labels) for factor in factors)
    limits = MAX_MODALITIES, MAX_READERS, MAX_POSSIBLE_READINGS // prod(shape[:2])
    for factor, most in zip(factors, limits, strict=True):
        if len(factor.labels) > most:
            raise RocError(
                f"The {factor.role} column holds {len(factor.labels):,} different labels; the limit is "
                f"{most:,}. Check that it is the right column."
            )
    places = np.ravel_multi_index([factor.codes for factor in factors], shape)
    if (doubled := np.bincount(places)[places] > 1).any():
        first, second = np.flatnonzero(places == places[doubled.argmax()])[:2]
        modality, reader, case = (factor.labels[factor.codes[first]] for factor in factors)
        named = f'case "{case}" by reader "{reader}"{_within(modality)}'
        advice = "Keep one of them." if any(factors[0].labels) else "Keep one, or say which modality each is."
        raise RocError(f"Rows {rows[first]} and {rows[second]} are both a reading of {named}. {advice}")
    ratings = np.full(shape, np.nan)
    ratings.flat[places] = scores
    return ratings


def _checked(readings: Readings) -> Readings:
    smaller = readings.sizes_by_reader.min(axis=0)
    modality, reader = np.unravel_index(smaller.argmin(), smaller.shape)
    if smaller[modality, reader] < 2:
        with_it, without = readings.sizes_by_reader[:, modality, reader]
        raise RocError(
            f'Reader "{readings.readers[reader]}"{_within(readings.modalities[modality])} rated {with_it:,} '
            f"with the condition and {without:,} without. Each reader must rate at least two of each, in "
            "every modality. Check the spelling of the name, or leave out that reader's rows."
        )
    return readings


def _within(modality: str) -> str:
    return f' in modality "{modality}"' if modality else ""


def _listed(labels: tuple[str, ...]) -> str:
    listed = ", ".join(f'"{label}"' for label in labels[:_NAMES_LISTED])
    return f"{listed} and others" if len(labels) > _NAMES_LISTED else listed
