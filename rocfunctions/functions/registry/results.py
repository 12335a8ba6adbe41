"""What functions return: a number or a table, with the notes that explain it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from math import isfinite, isnan
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from rocfunctions.errors import RocError
from rocfunctions.functions.registry.labels import place_of
from rocfunctions.inputs.cells import Cell, CellError
from rocfunctions.inputs.notes import Notes
from rocfunctions.stats.estimates import Estimate
from rocfunctions.wording.scores import number_text

if TYPE_CHECKING:
    import pandas as pd

SUMMARY_HEADER = ("Measure", "Estimate", "SE", "Lower", "Upper")


class Result:
    notes: Notes

    @property
    def method(self) -> str:
        return self.notes.method

    @property
    def facts(self) -> tuple[str, ...]:
        return self.notes.facts

    @property
    def cautions(self) -> tuple[str, ...]:
        return self.notes.cautions


@dataclass(frozen=True, eq=False, repr=False)
class Number(float, Result):
    """A float that also carries its method, facts and cautions."""

    value: float
    notes: Notes

    def __new__(cls, value: float, notes: Notes | None = None) -> Self:
        return super().__new__(cls, value)


@dataclass(frozen=True, eq=False, repr=False)
class Table(Result):
    """Named columns of equal length. NaN is an undefined cell (#N/A), None an empty one."""

    columns: Mapping[str, Any]
    notes: Notes
    headed: bool = True

    @classmethod
    def from_rows(cls, header: Sequence[str], rows: Iterable[Sequence[Any]], notes: Notes) -> Self:
        """An `Estimate` after a row's label fills four cells, and a short row ends in empty ones."""
        return cls({name: list(cells) for name, *cells in zip_longest(header, *map(_spread, rows))}, notes)

    def __getitem__(self, column: str) -> Any:
        return list(self.columns.values())[_find(column, list(self.columns), "column")]

    def __repr__(self) -> str:
        return "\n".join([repr(self.to_frame()), *(f"Caution: {caution}" for caution in self.cautions)])

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(dict(self.columns))

    def to_cells(self) -> list[list[Cell]]:
        undefined = CellError("#N/A", self.notes.undefined or "These data leave this value undefined.")
        columns = [column_cells(values, undefined) for values in self.columns.values()]
        rows: list[list[Cell]] = [list(self.columns)] if self.headed else []
        rows.extend(map(list, zip(*columns, strict=True)))
        return rows


class Summary(Table):
    """One measure a row, under Measure, Estimate, SE, Lower and Upper. `summary["AUC"].se` reads one."""

    @classmethod
    def of(cls, measures: Mapping[str, Any], notes: Notes) -> Self:
        """Each measure is an `Estimate`, a number or text."""
        return cls.from_rows(SUMMARY_HEADER, measures.items(), notes)

    def __getitem__(self, measure: str) -> Estimate:
        row = _find(measure, self.columns["Measure"], "row")
        return Estimate(*(self.columns[name][row] for name in SUMMARY_HEADER[1:]))

    def to_frame(self) -> "pd.DataFrame":
        return super().to_frame().set_index("Measure")


def _find(label: str, labels: Sequence[str], what: str) -> int:
    try:
        return place_of(label, labels, what)
    except RocError as error:
        raise KeyError(str(error)) from None


def _spread(row: Sequence[Any]) -> Sequence[Any]:
    label, value, *rest = row
    if isinstance(value, Estimate):
        return label, value.estimate, value.se, value.lower, value.upper, *rest
    return row


def to_cell(value: Any, undefined: CellError) -> Cell:
    if value is None or isinstance(value, str):
        return str(value or "")
    number = float(value)
    return number + 0.0 if isfinite(number) else undefined if isnan(number) else number_text(number)


def column_cells(values: Any, undefined: CellError) -> list[Cell]:
    if not isinstance(values, np.ndarray) or values.dtype.kind == "O":
        return ["" if value is None else to_cell(value, undefined) for value in values]
    if values.dtype.kind == "U":
        return values.tolist()
    cells = (values + 0.0).tolist()
    for row in np.flatnonzero(~np.isfinite(values)).tolist():
        cells[row] = to_cell(cells[row], undefined)
    return cells
