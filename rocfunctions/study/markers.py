"""Choosing the markers, and reading their scores and cutoffs."""

import re
from dataclasses import replace

import numpy as np

from rocfunctions.datafiles.table import listing
from rocfunctions.inputs.cells import fold
from rocfunctions.inputs.grades import read_grades
from rocfunctions.questions import OptionError, answer
from rocfunctions.stats.estimates import Flags
from rocfunctions.study.columns import Columns
from rocfunctions.study.design import SMALLEST_GROUP, ColumnKind, smaller_group
from rocfunctions.study.doubts.columns import record_numbers
from rocfunctions.study.doubts.cutoffs import outside_the_values
from rocfunctions.study.kinds import Kinds
from rocfunctions.study.measurements import Measurements, read_categories, read_measurements
from rocfunctions.study.rows import RowChoice, typed_number

MAX_BANDS = 20


class MarkerChoice:
    """The named markers; and unless the user chose them, the `free` columns that are markers by kind."""

    def __init__(self, rows: RowChoice, kinds: Kinds, free: list[str], condition: Flags | None) -> None:
        self._rows, self._kinds, self._condition = rows, kinds, condition
        self.scores: dict[str, Measurements] = {}
        self.passed_over: dict[str, str] = {}  # with the reason
        roles, named = kinds.roles, rows.columns.description.score
        if not named and not roles.panel:
            self._choose_by_kind(free)
            return
        predictors = [] if named else roles.panel
        chosen = [*(name for name in predictors if not kinds[name].why_passed_over), *roles.markers]
        for column in dict.fromkeys(chosen or _two_valued(kinds, predictors)):
            self._take(column)

    def _choose_by_kind(self, free: list[str]) -> None:
        kinds, named, offered = self._kinds, set(self._kinds.roles.markers), set(free)
        for column in kinds.table.columns:
            if column in named:
                self._take(column)
            elif column in offered and (reason := kinds[column].why_passed_over):
                self.passed_over[column] = reason
            elif column in offered:
                self._consider(column)
        doubtful = [
            name for name in free if kinds[name].kind is ColumnKind.IDENTIFIER and kinds[name].is_guess
        ]
        if not self.scores and not doubtful:
            for column in _two_valued(kinds, free):
                del self.passed_over[column]
                self._consider(column)
        self._rows.questions += [record_numbers(column, list(self.scores)) for column in doubtful]

    def _take(self, column: str) -> None:
        self.scores[column] = _read(self._rows, self._kinds, column)
        self._rows.questions += self.scores[column].questions

    def _consider(self, column: str) -> None:
        scores = _read(self._rows, self._kinds, column)
        if not scores.questions and (reason := _why_unusable(scores, self._rows, self._condition)):
            self.passed_over[column] = reason
            return
        self.scores[column] = scores
        for question in scores.questions:
            leave_out = answer("Do not analyse as a marker", "ignore", column)
            self._rows.questions.append(replace(question, answers=(*question.answers, leave_out)))

    def check_any(self) -> None:
        if not self.scores:
            listed = list(self.passed_over.items())[:20]
            reasons = "".join(f' Passed over "{name}": {why}.' for name, why in listed)
            raise OptionError(f"No column holds the results of a marker. Choose one.{reasons}", "score")


def _two_valued(kinds: Kinds, columns: list[str]) -> list[str]:
    return [name for name in columns if kinds[name].kind is ColumnKind.BINARY and kinds[name].why_passed_over]


def _read(rows: RowChoice, kinds: Kinds, column: str) -> Measurements:
    """The scores of the rows that are kept, and of those that lack only a status."""
    columns, verdict, wanted = rows.columns, kinds[column], rows.scored
    unclear = columns.indeterminate_rows(column, numbers=verdict.kind is not ColumnKind.MEASUREMENT)
    if unclear is not None:
        wanted = wanted & ~unclear
    if verdict.in_words:
        scores = read_categories(columns, column, wanted)
    else:
        scores = read_measurements(columns, column, wanted, rows.people)
    if unclear is not None or rows.unverified.any():
        values = np.full(len(wanted), np.nan)
        values[wanted] = scores.values
        scores.values = values[rows.kept]
        scores.unverified = rows.expanded(values[rows.unverified], rows.unverified)
        scores.indeterminate = None if unclear is None else unclear[rows.kept]
    if kinds.roles.kind.get(column) is ColumnKind.BINARY and not columns.description.order:
        levels = np.unique(scores.values[~np.isnan(scores.values)])
        if len(levels) > 2 and not scores.questions:
            raise OptionError(
                f'"{column}" has {len(levels):,} different values, so it is not binary.', "kind"
            )
    return scores


def _why_unusable(scores: Measurements, rows: RowChoice, condition: Flags | None) -> str | None:
    present = ~np.isnan(scores.values)
    values = scores.values[present]
    if not len(values) or values.min() == values.max():
        return "it has the same value in every row"
    if condition is None or len(values) == len(present):
        return None
    if smaller_group(rows.expanded(present), rows.expanded(condition)) < SMALLEST_GROUP:
        return "fewer than two cases, or fewer than two controls, have a value"
    return None


def read_cutoff(columns: Columns, text: str, scores: Measurements, keyword: str) -> float:
    """A number, or the name of a grade, which nobody need have."""
    named = [score for score, name in scores.names.items() if fold(name) == fold(text)]
    grades = read_grades([*scores.names.values(), text])
    on_the_scale = grades[-1] if grades and grades[:-1] == list(scores.names) else None
    cutoff = next((x for x in (*named, on_the_scale, typed_number(columns, text)) if x is not None), np.nan)
    if not np.isfinite(cutoff):
        grades_named = f" Its grades are {listing(scores.names.values())}." if len(scores.names) > 2 else ""
        raise OptionError(f'"{text}" is neither a number nor a grade of the marker.{grades_named}', keyword)
    as_percent = scores.are_percentages and columns.description.percent == "all" and "%" not in text
    return cutoff / 100 if as_percent and outside_the_values(scores, cutoff) else cutoff


def read_bands(columns: Columns, text: str, scores: Measurements) -> tuple[float, ...]:
    """They are separated by commas; or by semicolons, where the numbers have decimal commas."""
    parts = filter(str.strip, re.split(";" if ";" in text else ",", text))
    edges = [read_cutoff(columns, part.strip(), scores, "bands") for part in parts]
    if not 0 < len(edges) < MAX_BANDS:
        raise OptionError(
            f"Give from 1 to {MAX_BANDS - 1} values at which bands begin, such as 8, 24, 31.", "bands"
        )
    if len(set(edges)) < len(edges) or edges not in (sorted(edges), sorted(edges, reverse=True)):
        raise OptionError(
            f"The bands {text} are not in order. With decimal commas, separate them by semicolons: 2,5; 7,5.",
            "bands",
        )
    return tuple(sorted(edges))
