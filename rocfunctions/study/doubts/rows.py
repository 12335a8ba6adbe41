"""Doubts about what a row is: a person, a copy, one of a person's several rows, or a count of people."""

from collections.abc import Sequence
from math import prod

import numpy as np
import pandas as pd

from rocfunctions.datafiles.table import WIDE
from rocfunctions.questions import Answer, Question, answer, in_rows
from rocfunctions.stats.estimates import Flags, Floats, Integers
from rocfunctions.study.columns import ENDING, STEM, Columns, LabelColumn
from rocfunctions.study.headings import MODALITY, READER, Hint, hint_of
from rocfunctions.study.identifiers import could_be_people
from rocfunctions.study.options import NONE

COPIES = "copies"  # in place of the rows to skip
MOST_FILLED = 0.7  # of the rows; merged cells span two rows or more, and so leave many blanks
FEWEST_COPIED_ROWS = 12  # by chance, so many different rows all stand an even number of times once in 4,096
FEWEST_COPIES = 0.05  # of the rows; fewer narrow a confidence interval by under 3%
BY_CHANCE = 0.01  # the expected number of rows that would match a row in all its measurements
MANY_VALUES = 20  # shorter scales go together too closely to count as independent
RELATED = 0.7  # a rank correlation; above it one column may be computed from the other, as a T-score is
MOST_KINDS_OF_ROW = 12  # tests or visits in one column
MOST_COUNTED_ROWS = 400  # a longer table is no cross-tabulation
MOST_FACTORS = 5  # the status, the score and a few strata

_SAMPLED_ROWS = 1000
_ANOTHER_PERSON = answer("Each row is a different person", "patient", NONE)


def hidden(rows: Integers) -> Question:
    answers = answer("Use them", "hidden", "include"), answer("Leave them out", "hidden", "exclude")
    return Question(f"Some rows are hidden or filtered out: {in_rows(rows)}.", answers)


def summaries(rows: Sequence[int]) -> Question:
    text = f"The table ends in what looks like totals, means or extremes of the other rows: {in_rows(rows)}."
    answers = answer("They are not data", "skip", *map(str, rows)), answer("They are people", "skip", NONE)
    return Question(text, answers)


def fractional_weights(problem: str) -> Question:
    unweighted = answer("Analyse the rows unweighted", "count", NONE)
    return Question(f"{problem} The analysis cannot use such weights.", (unweighted,))


def heads_runs(labels: LabelColumn) -> bool:
    """Whether each label stands only at the top of a run of blanks, as merged cells leave it."""
    codes, filled = labels.codes, labels.codes[labels.codes >= 0]
    return bool(codes[0] >= 0 and 1 < len(filled) < MOST_FILLED * len(codes) and np.diff(filled).all())


def unfilled(columns: Columns, labels: LabelColumn, is_status: bool) -> Question | None:
    """Blanks that may stand for the value of another row, and so not be missing."""
    column, filled = labels.column, labels.codes >= 0
    if heads_runs(labels):
        text = f'Column "{column}" has a value only at the top of each run of blanks, as merged cells have.'
        holds = answer("It holds for the rows below", "fill", column)
        return Question(text, (holds, answer("They are missing", "fill", NONE)), "fill", column)
    if not is_status or (people := columns.people) is None or not columns.fills_people(filled):
        return None
    values = np.bincount(people.codes[filled], minlength=len(people.keys))
    if values.max() > 1 or not (people.counts > values)[values > 0].any():
        return None
    text = f'Rows that share "{people.column}" have a value for "{column}" in only some of them.'
    holds = answer("It holds for all of that person's rows", "fill", column)
    return Question(text, (holds, answer("It is missing in the other rows", "fill", NONE)))


def repeated_people(
    columns: Columns, identifiers: list[str], others: list[str], rows: Flags
) -> list[Question]:
    """Several rows of one person, taken for different people, make every confidence interval too narrow."""
    candidates = [columns.identifiers(name).on(rows) for name in identifiers if columns.has_repeats(name)]
    repeating = [labels for labels in candidates if _repeats(labels)]
    if not repeating:
        stems = (
            columns.identifiers(name + STEM).on(rows) for name in identifiers if _has_endings(columns, name)
        )
        repeating = [labels for labels in stems if _repeats(labels)]
    copies = columns.row_numbers[copied_rows(columns, others) & rows]
    leave_out = [answer("The later rows are copies to leave out", "skip", COPIES)] if len(copies) else []
    if not repeating:
        text = f"Some rows are exact copies of earlier ones, as if pasted again: {in_rows(copies)}."
        return [Question(text, (*leave_out, _ANOTHER_PERSON))] if leave_out else []
    first = repeating[0]
    one, other = columns.row_numbers[rows][first.codes == first.counts.argmax()][:2]
    text = (
        f'Column "{first.column}" repeats: {first.counts.sum():,} rows have {len(first.keys):,} different '
        f"values, as in rows {one} and {other}. Treating one person's rows as different people would make "
        "the confidence intervals too narrow."
    )
    shared = [
        answer(f'Rows that share "{x.column}" are one person\'s', "patient", x.column) for x in repeating
    ]
    one_each = _one_row_each(columns, first, others, rows)
    return [Question(text, (*leave_out, *_reader_study(columns, first), *shared, *one_each, _ANOTHER_PERSON))]


def _reader_study(columns: Columns, cases: LabelColumn) -> list[Answer]:
    """Pooling several readers' ratings of each case would hide how much the readers differ."""
    reader, modality = (
        next(filter(name.fullmatch, columns.table.columns), None) for name in (READER, MODALITY)
    )
    if reader is None or reader == cases.column:
        return []
    settings = ("patient", cases.column), ("reader", reader), *([("modality", modality)] if modality else [])
    return [Answer(f'It is a reader study, and "{reader}" says who read each "{cases.column}"', settings)]


def _repeats(labels: LabelColumn) -> bool:
    named = hint_of(labels.column) in (Hint.ID, Hint.NUMBERING)
    return could_be_people(len(labels.keys), int(labels.counts.sum()), named)


def _has_endings(columns: Columns, column: str) -> bool:
    """Whether the codes end in a few marks, as P07_L and P07_R do for one person's eyes."""
    cells = columns.table.frame[column].iloc[:_SAMPLED_ROWS].dropna()
    if cells.dtype.kind != "O":
        return False
    endings = cells.astype(str).str.extract(f"({ENDING})")[0]
    return bool(endings.notna().all() and 1 < endings.nunique() <= MOST_KINDS_OF_ROW)


def copied_rows(columns: Columns, compared: list[str]) -> Flags:
    """The surplus rows, if the whole table repeats, or if far more rows do than chance could explain."""
    frame = columns.table.frame
    if len(frame) > 20 * _SAMPLED_ROWS:  # a trial on the rows that have one of a few values
        top = frame[compared[:WIDE]].head(_SAMPLED_ROWS).select_dtypes("number")
        if len(top.columns):
            values = top[varied := top.nunique().idxmax()].dropna().unique()
            trial = frame[varied].isin(values[: len(values) // 20 + 1]).to_numpy()
            if not _copies(columns, compared, trial).any():
                return np.zeros(len(frame), bool)
    return _copies(columns, compared, np.ones(len(frame), bool))


def _copies(columns: Columns, compared: list[str], rows: Flags) -> Flags:
    size = np.count_nonzero(rows)
    groups = np.zeros(size, np.int64)
    for column in compared:
        codes, cells = columns.distinct(column, rows)
        groups = pd.factorize(groups * (len(cells) + 1) + codes + 1)[0]
        if len(uses := np.bincount(groups)) > (1 - FEWEST_COPIES) * size:
            return np.zeros(size, bool)
    earlier = pd.Series(groups).groupby(groups).cumcount().to_numpy()
    if len(uses) >= FEWEST_COPIED_ROWS and (times := np.gcd.reduce(uses)) > 1:
        return earlier >= uses[groups] // times
    matches = _matches_by_chance(columns.table.frame.loc[rows, compared[:WIDE]])
    unlikely = (earlier > 0) & (matches < BY_CHANCE)
    return unlikely & (unlikely.mean() >= FEWEST_COPIES)


def _matches_by_chance(frame: pd.DataFrame) -> Floats:
    """For each row, how many others would share all of its measurements if those were independent."""
    numbers = frame.select_dtypes("number")
    numbers = numbers.loc[:, numbers.head(_SAMPLED_ROWS).nunique() >= MANY_VALUES]
    related = np.tril(numbers.head(_SAMPLED_ROWS).corr("spearman").abs() > RELATED, -1).any(axis=1)
    matches = np.full(len(frame), float(len(frame)))
    for _, values in numbers.loc[:, ~related].items():
        matches *= values.map(values.value_counts(normalize=True)).to_numpy(float, na_value=1)
    return matches


def _one_row_each(columns: Columns, people: LabelColumn, others: list[str], rows: Flags) -> list[Answer]:
    """Where another column says which test or visit a row is, each of those has one row for each person."""
    for column in others if 2 * np.count_nonzero(people.counts > 1) > len(people.keys) else []:
        codes, cells = columns.distinct(column, rows)
        pairs = people.codes * (len(cells) + 1) + codes
        if 1 < len(cells) <= MOST_KINDS_OF_ROW and len(np.unique(pairs)) == len(pairs):
            names = columns.labels(column).on(rows).names
            return [answer(f'Use only the rows of "{name}"', "where", f"{column}={name}") for name in names]
    return []


def count_columns(columns: Columns, free: list[str], rows: Flags) -> list[str]:
    """Columns of whole numbers beside which the rest form a short table, with each combination in one row."""
    size = int(rows.sum())
    if not 4 <= size <= MOST_COUNTED_ROWS or len(columns.table.columns) > 4 * MOST_FACTORS:
        return []
    distinct = {column: columns.distinct(column, rows) for column in columns.table.columns}
    factors = {name: codes for name, (codes, cells) in distinct.items() if _is_factor(cells, size)}

    def counts_people(column: str) -> bool:
        cells = distinct[column][1]
        others = [codes for name, codes in factors.items() if name != column]
        return (
            2 <= len(others) <= MOST_FACTORS
            and all(isinstance(cell, int | float) and cell >= 0 and cell % 1 == 0 for cell in cells)
            and len(cells) > 2
            and hint_of(column) not in (Hint.ID, Hint.NUMBERING)
            and len(set(zip(*others, strict=True))) == size >= 0.6 * prod(c.max() + 1.0 for c in others)
        )

    return list(filter(counts_people, free))


def _is_factor(cells: list[object], size: int) -> bool:
    """Few values; or the steps of a scale, some of which only one group has."""
    steps = any(set(cells) == set(range(first, first + len(cells))) for first in (0, 1))
    return 1 < len(cells) <= (size - 1 if steps else 0.7 * size)


def counted_rows(counts: list[str], size: int) -> Question:
    text = (
        f'Column "{counts[0]}" may be a number of people, because the other columns form a short table of '
        f"{size} rows with each combination once."
    )
    answers = [answer(f'Each row stands for "{column}" people', "count", column) for column in counts]
    return Question(text, (*answers, answer("Each row is one person", "count", NONE)))
