"""Who took part: their paragraph, their table and the flow diagram."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import floor, inf, isfinite, log10

import numpy as np

from rocfunctions.analysis.observed import missing_results, missing_rows
from rocfunctions.datafiles.count_tables import RatingCounts
from rocfunctions.documents.paper import FlowBox, NumberedFigure, NumberedTable, citing
from rocfunctions.documents.report.parts import INDENT, TEXT, simple_table
from rocfunctions.stats.describe import quantile
from rocfunctions.stats.estimates import Flags, Floats
from rocfunctions.stats.variables import Variable
from rocfunctions.study.design import ColumnKind, Marker, MarkerStudy, Study
from rocfunctions.wording.numbers import (
    NO_VALUE,
    capitalised,
    count_and_share,
    counted,
    fixed,
    sentences,
    whole,
)

_MOST_GRADES = 8  # that get a row each
_MOST_DECIMALS = 12
_NO_NAMES = {"yes", "no", "y", "n", "true", "false", "positive", "negative", "pos", "neg"}
_NO_NAMES |= {"present", "absent", "case", "cases", "control", "controls"}
_BEYOND_LIMITS = {-inf: "below the limit", inf: "above the limit"}


def group_names(study: Study | RatingCounts) -> tuple[str, str]:
    """Of the cases and the controls, for a heading."""
    cases, controls = map(as_a_name, (study.positive_label, study.negative_label))
    return capitalised(cases or "cases"), capitalised(controls or "controls")


def as_a_name(label: str) -> str:
    """Nothing, for labels such as 1, "2 or 3", "M" and "yes"."""
    words = set(label.casefold().split(" or ")) - _NO_NAMES
    return label if any(len(word.encode()) > 1 and any(map(str.isalpha, word)) for word in words) else ""


class People:
    """A study's rows: those `used`, which have a result, and how many were `excluded` for each reason."""

    def __init__(self, study: Study, missing: str = "a missing result") -> None:
        present = [~missing_results(marker) for marker in study.markers]
        if isinstance(study, MarkerStudy) and study.panel:
            present.append(np.logical_and.reduce([predictor.present for predictor in study.panel]))
        self.study, self.used = study, np.logical_or.reduce(present)
        self.count = int(np.count_nonzero(self.used))
        self.cases = int(np.count_nonzero(self.used & study.condition))
        excluded: Counter[str] = Counter()
        for loss in study.audit.left_out:
            excluded[loss.reason] += len(loss.rows)
        excluded[missing if len(study.markers) == 1 else "having no results"] += len(self.used) - self.count
        self.excluded = +excluded

    def exclusions(self, figure: str, *noun: str) -> str:
        (reason, count), *others = self.excluded.items()
        first = f"{whole(count)} {'was' if count == 1 else 'were'} excluded for {reason}"
        *listed, last = [first, *(f"{whole(count)} for {reason}" for reason, count in others)]
        each = " and ".join(filter(None, [", ".join(listed), last]))
        return citing(f"Of {counted(self.study.audit.rows_read, *noun)} assessed, {each}.", figure)

    def introduction(self, figure: str) -> tuple[str, str]:
        """The first sentence of the Results, and the words that lead on to the groups, such as "Of these"."""
        patients = self.from_patients()
        noun = ("observation",) if patients else ("person", "people")
        if not self.excluded:
            return f"The study included {counted(self.count, *noun)}{patients} ({figure}).", "Of these"
        remaining = f"Of the remaining {whole(self.count)}{patients and ','}{patients}"
        return self.exclusions(figure, *noun), remaining

    def from_patients(self) -> str:
        """Words to follow a count of rows, where a patient can have several."""
        if self.study.patients is None:
            return ""
        return f" from {counted(len(np.unique(self.study.patients.values[self.used])), 'patient')}"

    def rows_used(self, groups: str) -> str:
        """`groups` says what the rows were taken as."""
        losses = "; ".join(f"{whole(lost)} for {reason}" for reason, lost in self.excluded.items())
        used = used_rows(self.count, self.study.audit.rows_read)
        return sentences(f"{used}: {groups}.", losses and f"Excluded: {losses}.")

    def missing_method(self, markers: Sequence[Marker]) -> str:
        if any((self.used & rows).any() for rows in missing_rows(self.study, markers).values()):
            return "Participants with a missing result were excluded only from the analyses that needed it."
        return (
            "No results were missing." if self.used.all() else "Participants without a result were excluded."
        )

    def flow_diagram(self, label: str, included: FlowBox, notes: Sequence[str] = ()) -> NumberedFigure:
        """`included` has the boxes that follow the exclusions."""
        reasons = [
            f"{capitalised(reason.removeprefix('an ').removeprefix('a '))}: {whole(count)}"
            for reason, count in self.excluded.items()
        ]
        if reasons:
            aside = counted_box("Excluded", self.excluded.total(), *reasons)
            included = FlowBox(counted_box("Assessed", self.study.audit.rows_read), [included], aside)
        return NumberedFigure(label, "Flow of participants", included, notes, "flow diagram")


def used_rows(used: int, read: int) -> str:
    return f"Used {whole(used)} of {whole(read)} rows"


def group_head(name: str, size: float) -> str:
    return f"{name}\n(n = {whole(size)})"


def groups_box(text: str, names: Sequence[str], counts: Sequence[int]) -> str:
    lines = (f"{name}: {whole(count)}" for name, count in zip(names, counts, strict=True))
    return counted_box(capitalised(text), sum(counts), *lines)


def absent_results(marker: Marker) -> dict[str, Flags]:
    indeterminate = {} if marker.indeterminate is None else {"Indeterminate": marker.indeterminate}
    return indeterminate | {"Missing": missing_results(marker)}


def counted_box(text: str, count: int, *details: str) -> str:
    """The text of a box, with a line for each detail."""
    return "\n".join([f"{text} (n\u00a0=\u00a0{whole(count)})", *details])


def participants_table(
    label: str, groups: Mapping[str, Flags], variables: Sequence[Variable | Marker], who: str = "participants"
) -> NumberedTable:
    """A column for each group of rows."""
    heads = [group_head(name, int(rows.sum())) for name, rows in groups.items()]
    rows = [row for variable in variables for row in _described(variable, list(groups.values()))]
    note = "Values are median (interquartile range), or n (%) of those with a value."
    return simple_table(
        label, f"Characteristics of the {who}", [("Characteristic", TEXT), *heads], rows, note
    )


def _described(variable: Variable | Marker, groups: Sequence[Flags]) -> Iterator[list[str]]:
    names: Mapping[float, str]
    if isinstance(variable, Marker):
        values, names, categories = variable.scores, variable.score_names, _categories(variable)
        title, absent = variable.name, absent_results(variable)
    else:
        values, names, categories = variable.values, _BEYOND_LIMITS, dict(enumerate(variable.labels))
        title, absent = capitalised(variable.name), {"Missing": ~variable.present}
    present = [values[rows & ~np.isnan(values)] for rows in groups]
    yield [title, *(["" for _ in groups] if categories else _medians(present, names))]
    for value, category in categories.items():
        if any(counts := [int(np.count_nonzero(each == value)) for each in present]):
            yield [INDENT + capitalised(category), *map(count_and_share, counts, map(len, present))]
    for name, flags in absent.items():
        if any(counts := [int(np.count_nonzero(rows & flags)) for rows in groups]):
            yield [f"{INDENT}{name}, n", *map(whole, counts)]


def _categories(marker: Marker) -> Mapping[float, str]:
    """Those of a yes/no test or a short scale of grades."""
    if marker.kind == ColumnKind.MEASUREMENT:
        return {}
    grades = np.unique(marker.scores[~np.isnan(marker.scores)]).tolist()
    names = {grade: marker.score_names.get(grade) or f"{grade:g}" for grade in grades}
    return names if len(grades) <= _MOST_GRADES or marker.score_names else {}


def _medians(groups: Sequence[Floats], names: Mapping[float, str]) -> list[str]:
    ordered = list(map(np.sort, groups))
    quartiles = [[quantile(each, share) for share in (0.5, 0.25, 0.75) if len(each)] for each in ordered]
    decimals = _decimals([each for group in quartiles for each in group if isfinite(each)])
    return [
        "{} ({} to {})".format(*(names.get(q) or fixed(q, decimals) for q in each)) if each else NO_VALUE
        for each in quartiles
    ]


def _decimals(quartiles: Sequence[float]) -> int:
    """Enough for three digits of the largest or two of their range, unless fewer lose nothing."""
    if not (size := max(map(abs, quartiles), default=0)):
        return 0
    spread = max(quartiles) - min(quartiles) or size
    smallest = min(abs(each) for each in quartiles if each)
    most = min(
        max(2 - floor(log10(size)), 1 - floor(log10(min(spread, max(smallest, size / 100)))), 0),
        _MOST_DECIMALS,
    )
    exact = (d for d in range(most) if all(abs(round(each, d) - each) < 1e-9 * size for each in quartiles))
    return next(exact, most)
