"""Doubts about what the labels of the status mean."""

from itertools import combinations

import numpy as np

from rocfunctions.datafiles.table import listing
from rocfunctions.inputs.cells import fold
from rocfunctions.questions import Answer, Question, answer
from rocfunctions.stats.estimates import Flags
from rocfunctions.study.columns import Columns, LabelColumn, as_missing, plain_case


def with_counts(labels: LabelColumn) -> str:
    return ", ".join(f'"{name}" ({count:,})' for name, count in zip(labels.names, labels.counts, strict=True))


def which_labels(columns: Columns, labels: LabelColumn, rows: Flags, names: list[str]) -> Question:
    """Asks which of `names` are the controls if the cases are known, and else which are the cases."""
    keyword, group = ("negative", "controls") if columns.description.positive else ("positive", "cases")
    text = f'Column "{labels.column}" holds {with_counts(labels)}. Which are the {group}?'
    spellings = _spellings(names)
    answers = [answer(f"The {group} are {listing(same)}", keyword, *same) for same in spellings]
    is_followed = "time" in columns.description.given()
    if len(labels.names) > 2 and not is_followed:
        rarest = int(labels.counts.argmin())
        row = columns.row_numbers[rows][np.argmax(labels.codes == rarest)]
        text += (
            f' The rarest, "{labels.names[rarest]}", is first in row {row}. Each group can have several '
            "labels, and rows with any other label are left out."
        )
    if len(names) < len(labels.names) and len(spellings) > 1:
        answers.append(answer("All of these", keyword, *names))
    elif len(names) == len(labels.names) > 2 and not is_followed:
        answers[:0] = _plain_pairs(names)
    return Question(text, tuple(answers))


def _spellings(names: list[str]) -> list[list[str]]:
    """An initial is proposed with the only word that it can stand for, as J with Ja."""
    groups = {name: [name] for name in names}
    for initial in (name for name in names if len(name) == 1 and name.isalpha()):
        words = [name for name in names if name[1:].islower() and fold(name)[0] == fold(initial)]
        if len(words) == 1:
            groups[words[0]] += groups.pop(initial)
    return list(groups.values())


def _plain_pairs(names: list[str]) -> list[Answer]:
    answers = []
    for pair in combinations(names, 2):
        if (case := plain_case(list(pair))) is not None:
            settings = ("positive", pair[case]), ("negative", pair[1 - case])
            answers.append(Answer(f'"{pair[case]}" against "{pair[1 - case]}", without the rest', settings))
    return answers


def ends_of_follow_up(column: str, labels: list[str], has_censored: bool) -> Question:
    """Leaving people out for how their follow-up ended would select them by their future."""
    if has_censored:
        text = f'Column "{column}" also holds {listing(labels)}. How did follow-up end for those people?'
        answers = [
            answer("In another event, which prevents this one", "competing", *labels),
            answer("Without an event: they are censored", "negative", *labels),
            as_missing("That is not known", column, labels),
        ]
        return Question(text, tuple(answers))
    answers = [
        Answer(
            f'"{censored}", and the rest are other events that prevent this one',
            tuple(("negative" if label == censored else "competing", label) for label in labels),
        )
        for censored in labels
    ]
    text = (
        f'Column "{column}" also holds {listing(labels)}. Which means that follow-up ended without an event?'
    )
    return Question(text, (*answers, answer("All of these", "negative", *labels)))
