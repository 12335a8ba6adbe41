"""Reading a column of labels, and deciding which of two means "has the condition"."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

import numpy as np

from rocfunctions.errors import RocError
from rocfunctions.inputs.cells import IF_A_HEADER, plain, quoted, to_code, to_label
from rocfunctions.inputs.ranges import Column, as_array
from rocfunctions.stats.estimates import Flags, Integers
from rocfunctions.wording.numbers import MOST_NAMED, joined

# The pairs that leave no doubt, with the condition first. TRUE and FALSE are read as 1 and 0.
PLAIN_PAIRS = (
    ("1", "0"),
    ("yes", "no"),
    ("y", "n"),
    ("positive", "negative"),
    ("pos", "neg"),
    ("+", "-"),
    ("present", "absent"),
    ("case", "control"),
    ("abnormal", "normal"),
    ("diseased", "healthy"),
)
BOTH_GROUPS_NEEDED = "People with and without the condition are both needed."

_SHORT_FORMS = {"y": "yes", "n": "no", "pos": "positive", "neg": "negative"}


@dataclass(frozen=True)
class Labels:
    """`codes` holds the place in `spellings` of each row's label, or -1 where it is missing."""

    codes: Integers
    spellings: dict[str, object]  # each label, and the cell in which it first appears

    @property
    def names(self) -> tuple[str, ...]:
        """As the user typed them."""
        return tuple(map(plain, self.spellings.values()))

    @property
    def listed(self) -> str:
        """For a message."""
        shown = [quoted(cell) for cell in islice(self.spellings.values(), MOST_NAMED + 1)]
        return joined(shown if len(shown) == len(self.spellings) else [*shown[:MOST_NAMED], "others"])


@dataclass(frozen=True)
class Groups:
    condition: Flags
    missing: Flags
    positive_label: str
    negative_label: str


def read_labels(
    cells: Column, name: str, first_row: int = 1, key: Callable[[object], str | None] = to_label
) -> Labels:
    listed = cells if isinstance(cells, list) else cells.tolist()
    try:
        code_of = dict.fromkeys(listed, -1)
    except TypeError:
        raise RocError(f"{name} holds a list where a label should be.") from None
    spellings: dict[str, object] = {}
    label_codes = {"": -1}
    for cell in code_of:
        label = key(cell)
        if label is None:
            row = first_row + next(row for row, other in enumerate(listed) if other is cell)
            raise RocError(
                f"Row {row} of {name} is {quoted(cell)}, not a label. Correct that cell, or clear it."
            )
        if label not in label_codes:
            label_codes[label], spellings[label] = len(spellings), cell
        code_of[cell] = label_codes[label]
    labels = Labels(np.fromiter(map(code_of.__getitem__, listed), np.int64, len(listed)), spellings)
    return labels if key is to_code else _without_short_forms(labels)


def _without_short_forms(labels: Labels) -> Labels:
    """Yes, Y, No and N are two labels."""
    kept = {
        key: cell for key, cell in labels.spellings.items() if _SHORT_FORMS.get(key) not in labels.spellings
    }
    if len(kept) == len(labels.spellings):
        return labels
    keys = list(kept)
    codes = [keys.index(key if key in kept else _SHORT_FORMS[key]) for key in labels.spellings]
    return Labels(np.array([*codes, -1])[labels.codes], kept)


def label_place(keys: list[str], label: str | None) -> int | None:
    """Where a label is among `keys`, in its own or its long form."""
    return next((keys.index(key) for key in (label, _SHORT_FORMS.get(label or "")) if key in keys), None)


def read_groups(cells: Column, positive: object, first_row: int) -> Groups:
    """Split rows by a status column that holds exactly two labels."""
    labels = _two_numbers(cells)
    if labels is None:
        labels = read_labels(cells, "status", first_row)
        if {"0", "1"} & labels.spellings.keys():
            _refuse_truths_among_numbers(cells, first_row)
    keys = list(labels.spellings)
    if not keys:
        raise RocError("status holds no labels. Select the column that says who has the condition.")
    if len(keys) == 1:
        raise RocError(f"status holds one label only, {labels.listed}. {BOTH_GROUPS_NEEDED}")
    if len(keys) > 2:
        rarest = int(np.bincount(labels.codes + 1)[1:].argmin())
        row = int((labels.codes == rarest).argmax()) + first_row
        raise RocError(
            f"status must hold two labels, but holds {len(keys):,}: {labels.listed}. The rarest, "
            f"{quoted(labels.spellings[keys[rarest]])}, is first in row {row}. Correct or clear the others."
            + (IF_A_HEADER if row == 1 else "")
        )
    code = plain_positive(keys) if positive is None else label_place(keys, to_label(positive))
    if code is None:
        raise RocError(
            f"status holds the labels {labels.listed}. Say which of them has the condition, "
            "in the argument positive."
            if positive is None
            else f"positive is {quoted(positive)}, but the labels in status are {labels.listed}."
        )
    return Groups(labels.codes == code, labels.codes < 0, labels.names[code], labels.names[1 - code])


def _refuse_truths_among_numbers(cells: Column, first_row: int) -> None:
    truths = {bool, np.bool_}
    kinds = set(map(type, cells)) if isinstance(cells, list) else set()
    if not kinds & truths or kinds <= {*truths, str, type(None)}:
        return
    if any(type(cell) not in truths and not isinstance(cell, str) and to_label(cell) for cell in cells):
        row = next(row for row, cell in enumerate(cells) if type(cell) in truths)
        raise RocError(
            f"Row {row + first_row} of status is {plain(cells[row])}, but other rows are numbers. IF without "
            'its third argument leaves FALSE, which would count as 0. End the IF with "" to leave a row out.'
        )


def _two_numbers(column: Column) -> Labels | None:
    """The usual status, two numbers and perhaps NaN, read without visiting each cell."""
    cells = as_array(column)
    if cells is None or not len(cells):
        return None
    low, high = np.fmin.reduce(cells).item(), np.fmax.reduce(cells).item()
    is_high, missing = cells == high, cells != cells
    spellings = {to_label(low) or "": low, to_label(high) or "": high}
    if len(spellings) < 2 or not (is_high | missing | (cells == low)).all():
        return None
    return Labels(is_high.view(np.int8) - missing.view(np.int8), spellings)


def plain_positive(keys: list[str]) -> int | None:
    """Which of two labels means the condition, if they are a pair that leaves no doubt."""
    long = [_SHORT_FORMS.get(key, key) for key in keys]
    return next((long.index(pair[0]) for pair in PLAIN_PAIRS if set(pair) == set(long)), None)
