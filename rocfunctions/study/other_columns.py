"""The columns that are not markers: subgroups, covariates, predictors, patients and readers."""

import numpy as np

from rocfunctions.inputs.spellings import one_number
from rocfunctions.questions import OptionError, in_rows
from rocfunctions.stats.estimates import Flags
from rocfunctions.stats.variables import Variable
from rocfunctions.study.categories import own_order
from rocfunctions.study.columns import MAX_LABELS, Columns
from rocfunctions.study.design import ColumnKind
from rocfunctions.study.doubts.columns import numbered_predictor
from rocfunctions.study.kinds import Kinds
from rocfunctions.study.measurements import Measurements, read_measurements
from rocfunctions.study.rows import RowChoice

_IN_GROUPS = (ColumnKind.GRADE, ColumnKind.BINARY, ColumnKind.CATEGORY)


def read_groups(columns: Columns, column: str, rows: Flags, keyword: str) -> Variable:
    """Subgroups come as they first appear. Other labels come in their own order, or else the alphabet's."""
    labels = columns.labels(column).on(rows)
    if labels.is_private:
        raise OptionError(
            f'"{column}" has {len(labels.keys):,} different values in {labels.counts.sum():,} rows. A '
            f"column of groups needs a few categories, at most {MAX_LABELS}, with several people in each.",
            keyword,
        )
    if len(labels.keys) < 2 and keyword != "describe":
        raise OptionError(f'"{column}" has the same value for everybody.', keyword)
    if keyword != "by":
        numbers = [number for key in labels.keys if (number := one_number(key)) is not None]
        scores = numbers if len(numbers) == len(labels.keys) else own_order(columns, column, labels.names)
        ranked = np.array(scores) if scores else np.array([name.casefold() for name in labels.names])
        labels = labels.reordered(np.argsort(ranked, kind="stable").tolist())
    return labels.variable()


def read_variable(rows: RowChoice, kinds: Kinds, column: str, keyword: str) -> Variable:
    """Numbers or labels, as the column's kind has it."""
    verdict, logged = kinds[column], keyword == "panel" and column in kinds.roles.log
    is_numbered = verdict.is_guess and verdict.kind is not ColumnKind.IDENTIFIER
    if logged and verdict.in_words:
        raise OptionError(f'Column "{column}" holds labels, which have no logarithm.', "log")
    if is_numbered and not logged and keyword in ("adjust", "panel"):
        rows.questions.append(numbered_predictor(column))
    is_private = verdict.kind in (ColumnKind.IDENTIFIER, ColumnKind.DATE) and not verdict.is_guess
    if is_private and keyword == "describe":
        raise OptionError(f'"{column}" cannot be described, because {verdict.why_passed_over}.', keyword)
    columns, wanted = rows.columns, rows.kept
    is_test = keyword == "panel" and verdict.kind in (ColumnKind.GRADE, ColumnKind.BINARY)
    if (unclear := columns.indeterminate_rows(column, numbers=is_test)) is not None:
        wanted = wanted & ~unclear
    numbers = Measurements(np.empty(0))
    if not verdict.in_words:
        numbers = read_measurements(columns, column, wanted, rows.people, ranked=keyword == "describe")
        rows.questions += numbers.questions
        rows.notes += numbers.notes

    def refuse(unfit: Flags, problem: str, keyword: str) -> None:
        if unfit.any() and not numbers.questions:
            place = in_rows(columns.row_numbers[wanted][unfit])
            raise OptionError(f'Column "{column}", {place}: {problem}', keyword)

    if keyword != "describe":
        refuse(np.isinf(numbers.values), "the value is infinite, but a number is needed.", keyword)
    if logged:
        refuse(numbers.values <= 0, "0 or less has no logarithm.", "log")
    variable = Variable(column, numbers.values)
    if verdict.in_words or (verdict.kind in _IN_GROUPS and not logged and not numbers.questions):
        variable = read_groups(columns, column, wanted, keyword)
    values = np.full(len(wanted), np.nan)
    values[wanted] = variable.values
    return Variable(column, values[rows.kept], variable.labels)
