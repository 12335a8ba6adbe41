"""Reading columns of typed or pasted figures, such as studies' AUCs or a list of cutoffs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from rocfunctions.errors import RocError
from rocfunctions.inputs.datasets import read_ranges, rows_fact
from rocfunctions.inputs.kinds import Bounded
from rocfunctions.stats.estimates import Flags, Floats
from rocfunctions.wording.numbers import sentences


@dataclass(frozen=True)
class Figures:
    """Columns of equal length, with NaN where a value is missing."""

    columns: list[Floats]
    complete: Flags
    header_fact: str

    @property
    def used(self) -> int:
        return int(self.complete.sum())

    @property
    def fact(self) -> str:
        return sentences(rows_fact(self.used, len(self.complete) - self.used), self.header_fact)


def read_figures(ranges: Mapping[str, tuple[Any, Bounded]]) -> Figures:
    """Read each named range, and hold its numbers to its bounds."""
    rows = read_ranges({name: value for name, (value, _) in ranges.items()}, list(ranges))
    columns = []
    for name, (_, kind) in ranges.items():
        values = kind.snapped(rows.numbers(name))
        for row in np.flatnonzero(~kind.accepts(values) & ~np.isnan(values)).tolist():
            values[row] = kind.read(float(values[row]), f"Row {row + rows.first_row} of {name}")
        columns.append(values)
    return Figures(columns, np.logical_and.reduce(np.isfinite(columns)), rows.header_fact)


def read_list(name: str, cells: Any, kind: Bounded, most: int) -> Figures:
    """One range, which holds from 1 to `most` numbers."""
    figures = read_figures({name: (cells, kind)})
    if not 0 < figures.used <= most:
        raise RocError(f"{name} holds {figures.used:,} numbers. Give from 1 to {most:,}.")
    return figures
