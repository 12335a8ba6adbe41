"""Doubts about the order of categories. No order that is proposed comes from the status."""

import re
from itertools import permutations

from rocfunctions.datafiles.table import listing
from rocfunctions.inputs.grades import read_grades
from rocfunctions.questions import Answer, Question, answer
from rocfunctions.study.categories import WORD_SCALES, given_order, two_results
from rocfunctions.study.columns import as_missing

_SELF_ORDERING = re.compile(r".*\d.*|(.*\W)?([A-Za-z]|[IVX]+)|[-+]+")  # BI-RADS 3, B, Grade II, ++
_WHAT_ORDER = "What is their order, from the least to the most suggestive of the condition?"


def unordered_labels(column: str, names: list[str]) -> Question:
    """A marker's labels have no order of their own, or only some of them have."""
    grades = read_grades(names)
    known = [name for name, grade in zip(names, grades or [], strict=False) if grade is not None]
    known = known or two_results(names)
    if not known:
        names = sorted(names, key=_by_numbers_then_letters)
        text = f'Column "{column}" holds {listing(names)}. {_WHAT_ORDER}'
        return Question(text, _proposed_orders(names), f"order of {names}", column)
    others = [name for name in names if name not in known]
    answers = [
        answer("They are indeterminate results", "indeterminate", *(f"{column}={name}" for name in others)),
        as_missing("They are missing values", column, others),
    ]
    if len(names) == 3 and not grades:
        answers.append(_in_order([known[0], *others, known[1]]))
    text = f'Column "{column}" holds {listing(others)} beside the results {listing(known)}. What are those?'
    return Question(text, tuple(answers), "other results", column, listing(others))


def alphabetical_ratings(categories: list[str], reverse: bool) -> Question | None:
    """A pivot table sorts its categories by name, which is seldom their order."""
    keys = [category.casefold() for category in categories]
    if keys != sorted(keys) or all(map(_SELF_ORDERING.fullmatch, categories)):
        return None
    text = f"The categories stand in alphabetical order: {listing(categories)}. {_WHAT_ORDER}"
    return Question(text, _proposed_orders(categories, reverse))


def _proposed_orders(names: list[str], reverse: bool = False) -> tuple[Answer, ...]:
    """Every order of three labels. More are offered as a known scale has them, or as they stand."""
    if order := next(filter(None, (given_order(names, scale) for scale in WORD_SCALES)), None):
        names = [names[place] for place in order]
    orders = map(list, permutations(names)) if len(names) <= 3 and not order else [names, names[::-1]]
    return tuple(_in_order(each, reverse) for each in orders)


def _in_order(names: list[str], reverse: bool = False) -> Answer:
    """`reverse` allows for the option that reverses the given order."""
    return answer(" < ".join(names), "order", *(names[::-1] if reverse else names))


def _by_numbers_then_letters(name: str) -> tuple[list[float], bool, str]:
    """So that age bands are proposed as <20, 20-29, 30-39."""
    return list(map(float, re.findall(r"\d+(?:\.\d+)?", name)[:1])), "<" not in name, name.casefold()
