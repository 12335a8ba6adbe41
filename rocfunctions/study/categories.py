"""Scores that are words: a test with two results, or grades. Their order never comes from the status."""

from collections.abc import Sequence

from rocfunctions.datafiles.table import heading_text, label_key
from rocfunctions.inputs.grades import ranks, read_grades
from rocfunctions.study.columns import Columns, plain_case

_RESULTS = (  # the negative first
    *(("negative", "positive"), ("neg", "pos"), ("-", "+"), ("not detected", "detected")),
    *((negative, "reactive") for negative in ("non-reactive", "nonreactive", "non reactive")),
)
_MOST_OTHER_RESULTS = 2  # such as equivocal and invalid
WORD_SCALES = (
    ("none", "no", "absent", "normal", "minimal", "slight", "mild", "moderate", "marked", "severe"),
    ("very low", "low", "normal", "medium", "intermediate", "moderate", "high", "very high"),
    ("negative", "trace", "small", "moderate", "large"),
    ("negative", "weak", "moderate", "strong"),
    (
        *("definitely normal", "probably normal", "possibly normal", "questionable", "equivocal"),
        *("possibly abnormal", "probably abnormal", "definitely abnormal"),
    ),
    ("never", "rarely", "sometimes", "often", "always"),
)


def given_order(names: Sequence[str], order: Sequence[str]) -> list[int] | None:
    """The places of the names in that order, if it has them all."""
    wanted, keys = list(map(label_key, order)), list(map(label_key, names))
    if not set(wanted).issuperset(keys):
        return None
    return sorted(range(len(keys)), key=lambda place: wanted.index(keys[place]))


def two_results(names: Sequence[str]) -> list[str]:
    """The negative and the positive result, if these are the labels of a test."""
    by_key = {label_key(name): name for name in names}
    for pair in _RESULTS:
        if by_key.keys() >= set(pair) and len(names) <= 2 + _MOST_OTHER_RESULTS:
            return [by_key[key] for key in pair]
    return []


def own_order(columns: Columns, column: str, names: Sequence[str]) -> list[float] | None:
    """Each label's score, if the user, the file or the labels themselves give an order."""
    if len(names) < 2:
        return None
    order = given_order(names, columns.description.order)
    if order is None and getattr(dtype := columns.table.dtypes[column], "ordered", False):
        levels = list(map(heading_text, dtype.categories))
        scores = dict(zip(map(label_key, levels), ranks(len(levels)), strict=True))
        return [scores[label_key(name)] for name in names]
    if order is None and (grades := read_grades(names)) and None not in grades:
        return [grade for grade in grades if grade is not None]
    if order is None and (case := plain_case(list(names))) is not None:
        order = [1 - case, case]
    for scale in (*_RESULTS, *WORD_SCALES):
        order = order or given_order(names, scale)
    return [ranks(len(order))[order.index(place)] for place in range(len(order))] if order else None
