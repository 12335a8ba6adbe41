"""Doubts about what a column is, which are raised only where the answer changes a number."""

from collections.abc import Sequence

from rocfunctions.datafiles.table import MAX_LISTED, listing
from rocfunctions.inputs.cells import fold
from rocfunctions.questions import Question, answer
from rocfunctions.study.design import ColumnKind
from rocfunctions.study.kinds import Kinds
from rocfunctions.study.options import NONE


def numbered_predictor(column: str) -> Question:
    """Sites 1, 2 and 3 are no straight line, but a count of vessels may be."""
    text = f'Column "{column}" holds a few whole numbers. Are they amounts, or codes for groups?'
    answers = (
        answer("Codes for groups, such as sites", "kind", f"{column}=category"),
        answer("Grades, each with its own effect", "kind", f"{column}=grade"),
        answer("Amounts, whose effect is a straight line", "kind", f"{column}=measurement"),
    )
    return Question(text, answers, "kind", column)


def record_numbers(column: str, markers: Sequence[str]) -> Question:
    """Taken for a marker, they would put patients' identifiers into the tables of cutoffs."""
    text = f'Column "{column}" holds whole numbers that seldom repeat, as record numbers do. Is it a marker?'
    answers = answer("No", "ignore", column), answer("Yes", "score", *markers, column)
    return Question(text, answers, "record numbers", column)


def follow_up(kinds: Kinds, free: list[str], status: str) -> list[Question]:
    """Someone who left the study early is not known to be a control."""
    times = [column for column in free if kinds[column].kind is ColumnKind.TIME]
    no_time = answer("The status does not depend on follow-up", "time", NONE)
    if times:
        text = f'{listing(times)} may be the time for which people were followed. If "{status}" is an event'
        measured = (f"{column}=measurement" for column in times)
        others = [answer("It is a measurement, such as a clotting time", "kind", *measured), no_time]
    elif any("censor" in label for label in map(fold, kinds.columns.labels(status).names)):
        text = f'Some people are censored. Which column is their follow-up time? If "{status}" is an event'
        times = [column for column in free if kinds[column].kind is ColumnKind.MEASUREMENT][:MAX_LISTED]
        others = [no_time]
    else:
        return []
    text += " during follow-up, the analysis must allow for those who were followed only briefly."
    answers = (answer(f'The follow-up time is "{column}"', "time", column) for column in times)
    return [Question(text, (*answers, *others))]
