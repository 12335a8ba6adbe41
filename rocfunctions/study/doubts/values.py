"""Doubts about the values of a column of numbers. Each gives its evidence and the possible answers."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rocfunctions.inputs.cells import fold, plain, quoted
from rocfunctions.inputs.missing_codes import looks_like_code, means_missing
from rocfunctions.inputs.spellings import MARKS, either_reading
from rocfunctions.questions import Answer, answer
from rocfunctions.study.columns import as_missing
from rocfunctions.study.options import NONE
from rocfunctions.wording.numbers import joined
from rocfunctions.wording.scores import number_text

MOST_OFFERED = 8  # different words or flags; more are mistakes to correct in the file

_LABORATORY_FLAG = re.compile(r"\W*(h+|l+|hi|lo|high|low|a|abn|crit(ical)?)?\W*")
_AS_ITS_NUMBER = answer("Read each limit as its number", "limits", "value")


class Doubt(NamedTuple):
    topic: str  # the columns that share it draw one question
    problem: str
    answers: tuple[Answer, ...] = ()
    evidence: str = ""  # enough to recognise it in a further column


def labelled_codes(labels: Mapping[float, str], used: Mapping[float, str]) -> list[float]:
    """Codes with a value label such as "Refused", or with a label where the rest have none."""
    is_scale = len(labels) > 1 and not all(map(looks_like_code, labels))
    return [
        code for code, name in used.items() if means_missing(name) or (looks_like_code(code) and not is_scale)
    ]


def missing_codes(column: str, codes: list[float], labels: Mapping[float, str]) -> Doubt:
    """Zeros are asked about apart from other codes, since they are far more often real."""
    texts = list(map(number_text, codes))
    shown = joined([f'{number_text(c)} ("{labels[c]}")' if c in labels else number_text(c) for c in codes])
    return Doubt(
        "zeros" if codes == [0] else "codes",
        f"{shown} may stand for a missing value, being set apart from the other values.",
        (
            as_missing("They are missing values", column, texts),
            answer("They are real values", "missing", f"{column}={NONE}"),
        ),
        shown,
    )


def two_units(column: str, low: float, high: float) -> Doubt:
    low_text, high_text = (number_text(float(f"{middle:.2g}")) for middle in (low, high))
    return Doubt(
        "units",
        f"some values lie around {low_text} and others around {high_text}, so they may be in two "
        "units. If so, convert them to one unit in the file.",
        (answer("They are all in one unit", "confirm", column),),
    )


def flags(example: object, texts: list[str]) -> Doubt:
    """Dropping one unit or a laboratory's flags loses nothing. Dropping two units would."""
    units = list({fold(text): text for text in texts if not _LABORATORY_FLAG.fullmatch(fold(text))}.values())
    if len(units) > 1:
        shown = joined(list(map(quoted, units)))
        problem = f"the numbers have {shown} beside them. Retype them in one unit."
        return Doubt("written units", problem, evidence=shown)
    return Doubt(
        "flags",
        f"there is text beside the numbers, as in {quoted(example)}.",
        (answer("Drop the text, as each column has one unit", "strip", *texts),),
    )


def words(column: str, cells: list[object]) -> Doubt:
    is_short = len(cells) <= MOST_OFFERED
    shown = joined(list(map(quoted, cells if is_short else cells[:1])))
    return Doubt(
        "words" if is_short else "many words",
        f"{shown} in place of a number. Correct any mistake in the file. If a result was too low to "
        "measure, type it as a limit such as <2, because leaving it out would bias the AUC.",
        (as_missing("They are missing values", column, map(plain, cells)),) if is_short else (),
        shown,
    )


def decimal_mark(example: object) -> Doubt:
    answers = tuple(answer(f"The decimal mark is a {name}", "decimal", name) for name in MARKS)
    return Doubt("decimal mark", f"a value {either_reading(example)}", answers)


def thousands(value: float, mark_as_read: str, other_mark: str) -> Doubt:
    small, large = number_text(value), f"{1000 * value:.0f}"
    problem = f"{small} stands beside whole numbers in the hundreds, so it may mean {large}."
    answers = (
        answer(f"It is {large}", "decimal", other_mark),
        answer(f"It is {small}", "decimal", mark_as_read),
    )
    return Doubt("thousands", problem, answers)


def lost_thousands(value: float) -> Doubt:
    """A program that took 2.000 for a decimal saved it as 2."""
    problem = f"{value:.0f} may have been {1000 * value:.0f} before it lost its zeros. Retype that column."
    return Doubt("lost thousands", problem)


def percent_signs(bare: float, signed: float, signed_row: int) -> Doubt:
    number = number_text(bare)
    problem = f"{number} has no percent sign, but {number_text(100 * signed)}% in row {signed_row} has one."
    answers = (
        answer(f"{number} is {number}%", "percent", "all"),
        answer(f"{number} is {number_text(100 * bare)}%", "percent", "marked"),
    )
    return Doubt("percent signs", problem, answers)


def limit_among_values(limit: str, row_beyond: int) -> Doubt:
    problem = f"the limit {limit} cannot be ranked, as row {row_beyond} lies beyond it."
    tie = answer("Tie all values beyond the limit", "limits", "tie")
    return Doubt("limits", problem, (tie, _AS_ITS_NUMBER), limit)


def limit_as_a_number(limit: str) -> Doubt:
    problem = f"{limit} is a limit, but this analysis needs a number."
    return Doubt("limits as numbers", problem, (_AS_ITS_NUMBER,), limit)
