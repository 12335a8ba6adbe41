"""What a kind of study declares."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from rocfunctions.datafiles.opening import Source
from rocfunctions.datafiles.table import DataTable
from rocfunctions.documents.report.write_up import WriteUp
from rocfunctions.study.building import load_table
from rocfunctions.study.description import Description

Built = TypeVar("Built")
Advance = Callable[[float], object]  # hears what share of the analysis is done

ANY_FILE = frozenset({"sheet", "decimal", "encoding", "name", "ci", "word", "figures"})
ANY_ROWS = ANY_FILE | {"header", "skip", "hidden", "where", "kind", "prevalence"}
ANY_PEOPLE = ANY_ROWS | {"status", "positive", "negative", "score", "lower", "ignore", "order", "fill", "cut"}
ANY_PEOPLE |= {"missing", "percent", "limits", "strip", "patient", "count", "confirm", "describe"}


@dataclass(frozen=True)
class StudyKind(Generic[Built]):
    name: str  # such as "a reader study"
    chosen_by: str | None  # the option that asks for it; None for the usual kind
    options: frozenset[str]  # the others that it takes
    build: Callable[[Source, Description, DataTable | None], Built]  # the table, if it is loaded already
    write_up: Callable[[Built, Advance], WriteUp]
    live: Callable[[Built], bytes] | None = None  # a workbook that holds the data, with formulas


def from_table(
    build: Callable[[DataTable, Description], Built],
) -> Callable[[Source, Description, DataTable | None], Built]:
    """The `build` of a kind that reads a table, which is loaded only if it has not been."""
    return lambda source, description, table: build(table or load_table(source, description), description)
