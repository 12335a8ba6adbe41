"""A study as the analysis takes it: validated once, here at the edge, and trusted behind it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum

import numpy as np

from rocfunctions.datafiles.count_tables import RatingCounts
from rocfunctions.questions import Setting
from rocfunctions.stats.estimates import Flags, Floats, Integers
from rocfunctions.stats.variables import Variable

WITHHELD = "(withheld)"  # stands in the audit for a value that would identify a patient
SMALLEST_GROUP = 2  # for a standard error


class ColumnKind(Enum):
    """What a column is. It is decided once, and every analysis follows it."""

    MEASUREMENT = "measurement"
    GRADE = "grade"
    BINARY = "binary"
    CATEGORY = "category"
    TIME = "time"
    IDENTIFIER = "identifier"
    DATE = "date"
    TEXT = "text"


SCORABLE = (ColumnKind.MEASUREMENT, ColumnKind.GRADE, ColumnKind.BINARY)


def smaller_group(rows: Flags, condition: Flags) -> int:
    cases = np.count_nonzero(rows & condition)
    return int(min(cases, np.count_nonzero(rows) - cases))


@dataclass(frozen=True)
class Marker:
    """`scores` has NaN where missing and ±∞ beyond a detection limit.

    At least two cases and two controls have one, not counting any rows that are held out.
    """

    column: str  # as the file and the options call it
    name: str  # as tables and figures call it
    scores: Floats
    sign: int  # 1 when higher scores point to the condition, else -1
    cutoffs: tuple[float, ...] = ()  # prespecified; the first leads
    bands: tuple[float, ...] = ()  # the user's own, ascending
    score_names: Mapping[float, str] = field(default_factory=dict)  # as {1: "Positive"} or {-inf: "<2"}
    kind: ColumnKind = ColumnKind.MEASUREMENT
    indeterminate: Flags | None = None  # results that are neither positive nor negative; their scores are NaN
    unverified: Floats = field(default_factory=lambda: np.empty(0))  # scores of people who have no status

    @property
    def is_yes_no(self) -> bool:
        """Such a test has one point for a curve, so its AUC cannot be ranked against a score's."""
        return self.kind is ColumnKind.BINARY


@dataclass(frozen=True)
class Loss:
    """Rows that are left out for one reason. `cases` and `controls` count those whose status is known."""

    reason: str  # such as "age under 40", which reads after "excluded for"
    rows: Sequence[int]  # their numbers in the file, once for each person
    cases: int
    controls: int


@dataclass(frozen=True)
class Audit:
    """What became of the file's rows and columns. It quotes no patient's value."""

    source: str
    command: str  # that repeats the run
    rows_read: int  # as many as the people that they stand for, where rows are counted
    left_out: Sequence[Loss]  # of the whole study, and not just of one marker; each row has one reason
    skipped: Mapping[str, Sequence[int]]  # rows that are not data, by reason
    columns: Mapping[str, str]  # each column's use, or why it was passed over, or nothing
    passed_over: Mapping[str, str]  # the columns that the run set aside by itself, and why
    notes: tuple[str, ...]
    settings: Sequence[Setting]  # those of the command, with WITHHELD in place of any identifier
    kinds: Mapping[str, ColumnKind]


@dataclass(frozen=True, kw_only=True)
class Preferences:
    """What any kind of study may be asked for."""

    conventional: bool = False  # the confidence intervals that pROC and MedCalc print
    prevalences: tuple[float, ...] = ()  # the user's
    consecutive: bool = False  # so the sample's own prevalence holds
    margin: float | None = None  # of non-inferiority


@dataclass(frozen=True, kw_only=True)
class Study(Preferences):
    """The rows that are a case or a control. Every array has one entry for each of them."""

    status: str
    positive_label: str
    negative_label: str
    condition: Flags
    row_numbers: Integers  # in the file
    markers: tuple[Marker, ...]
    audit: Audit
    patients: Variable | None = None  # none is missing; None when each row is another person
    described: tuple[Variable, ...] = ()  # further columns for the table of participants


@dataclass(frozen=True, kw_only=True)
class MarkerStudy(Study):
    groups: tuple[Variable, ...] = ()
    covariates: tuple[Variable, ...] = ()
    panel: tuple[Variable, ...] = ()
    logged: frozenset[str] = frozenset()  # the names of the panel's predictors that enter as logarithms
    base: frozenset[str] = frozenset()  # the names of those that are already in use
    held_out: Flags | None = None
    held_out_name: str = ""  # such as "cohort B" or "visit after 2024-02-15"


@dataclass(frozen=True, kw_only=True)
class ReaderStudy(Study):
    readers: Variable  # none is missing, nor is any modality
    modalities: Variable | None = None
    algorithm: str | None = None  # one of the readers' labels


@dataclass(frozen=True, kw_only=True)
class RatingStudy(Preferences):
    counts: RatingCounts
