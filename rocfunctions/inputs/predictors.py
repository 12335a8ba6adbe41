"""Reading a block of predictors or covariates, whose columns may hold labels in place of numbers."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any

import numpy as np

from rocfunctions.errors import RocError
from rocfunctions.inputs.arguments import RESAMPLES
from rocfunctions.inputs.cells import to_number
from rocfunctions.inputs.datasets import Block, Dataset, read_rows, read_sample
from rocfunctions.inputs.ranges import Column, check_paired, filled_length, grades_in, line
from rocfunctions.inputs.spellings import readings
from rocfunctions.stats.variables import Variable

Refits = Annotated[
    int | None,
    RESAMPLES,
    "How many resamples: 100 to 100,000. By default 2,000, or for large data as few as 200.",
]


@dataclass(frozen=True)
class Predictors:
    """`variables` hold the complete rows of `data`, and `every_row` those with a missing value too."""

    data: Dataset
    variables: tuple[Variable, ...]
    every_row: tuple[Variable, ...]


def read_predictors(
    name: str,
    block: Any,
    status: Any,
    positive: object,
    unnamed: str = "Marker",
    scores: Any = None,
    direction: Any = None,
) -> Predictors:
    """Read the columns of `block`. With `scores`, those are the one marker of the result's `data`."""
    leading = {} if scores is None else {"scores": scores}
    check_paired({**leading, name: block, "status": status})
    columns = Block.read(name, block, status, unnamed)
    coded, labels = _coded(columns.columns, line(status, "status"))
    data = read_sample({**leading, **coded}, status, positive, direction)
    names = columns.names(data.rows)
    every_row = []
    for place, heading, tied in zip([*leading, *coded], [*leading, *names], data.tied_markers, strict=True):
        values = data.rows.scores(place).copy()
        if (infinite := np.isinf(values)).any():
            raise RocError(
                f"Row {infinite.argmax() + data.rows.first_row} of {place} is infinite, but a regression "
                "needs a number. Type one, such as the limit of measurement."
            )
        values[data.kept] = tied
        every_row.append(Variable(heading, values, labels.get(place, ())))
    predictors = tuple(every_row[len(leading) :])
    data = data.first_marker() if leading else replace(data, names=names)
    return Predictors(data, tuple(variable.on(data.kept) for variable in predictors), predictors)


def _coded(
    columns: Mapping[str, Column], status: Column
) -> tuple[dict[str, Column], dict[str, tuple[str, ...]]]:
    """The columns with a number in place of each label, below any header; and each one's labels."""
    coded, spellings = dict(columns), {}
    if labelled := [place for place, cells in columns.items() if _holds_labels(cells)]:
        rows = read_rows({**columns, "status": status}, [place for place in columns if place not in labelled])
        start = rows.first_row - 1
        for place in labelled:
            labels = rows.categories(place)
            # Sorted, so that the order of the rows does not decide which label is the reference.
            spellings[place] = tuple(sorted(labels.names, key=str.casefold))
            places = {label: float(code) for code, label in enumerate(spellings[place])}
            cells, codes = columns[place], np.array([*map(places.get, labels.names), None])[labels.codes]
            coded[place] = [*cells[:start], *codes.tolist(), *cells[start + len(codes) :]]
    return coded, spellings


def _holds_labels(cells: Column) -> bool:
    """Grades, or words without numbers. A word among numbers is a mistake, which `numbers` will name."""
    if isinstance(cells, np.ndarray):
        return False
    if grades_in(cells[1:]):  # the first may be a header
        return True
    words: Counter[str] = Counter()
    for cell in cells[: filled_length(cells)]:
        if isinstance(cell, str) and cell in words:
            words[cell] += 1
        elif cell is not None and readings(cell):
            return False
        elif isinstance(cell, str) and to_number(cell) is None:
            words[cell] = 1
    return words.total() > 1  # one word is a header
