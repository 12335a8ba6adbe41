"""Variables as the terms of a regression: a number is one term, and labels enter as indicators."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rocfunctions.errors import NoAnswerError, RocError
from rocfunctions.stats.estimates import Floats
from rocfunctions.stats.variables import Variable

MAX_TERMS = 100
MAX_CELLS = 64 * 2**20


@dataclass(frozen=True)
class Term:
    """One coefficient. An indicator is 1 for `label`, and compares it with `reference`."""

    variable: str
    label: str = ""
    reference: str = ""

    @property
    def name(self) -> str:
        return f"{self.variable}: {self.label} vs {self.reference}" if self.label else self.variable


@dataclass(frozen=True)
class Coding:
    """The labels that each variable had in the fitted rows, the reference first; none for a number."""

    names: tuple[str, ...]
    labels: tuple[tuple[str, ...], ...]

    @property
    def terms(self) -> tuple[Term, ...]:
        terms: list[Term] = []
        for name, labels in zip(self.names, self.labels, strict=True):
            terms += [Term(name, label, labels[0]) for label in labels[1:]] if labels else [Term(name)]
        return tuple(terms)

    def columns(self, variables: Sequence[Variable]) -> list[Floats]:
        """Each term's values. They are NaN where missing, and for a label that the fitted rows lacked."""
        columns = []
        for variable, labels in zip(variables, self.labels, strict=True):
            if labels:
                known = variable.has(*labels)
                columns += [np.where(known, variable.has(label), np.nan) for label in labels[1:]]
            else:
                require_finite(variable.values, variable.name)
                columns.append(variable.values)
        return columns

    def unseen(self, variables: Sequence[Variable]) -> dict[tuple[str, str], int]:
        """How many rows have each (variable, label) that the fitted rows lacked."""
        return {
            (variable.name, label): count
            for variable, labels in zip(variables, self.labels, strict=True)
            if labels
            for label, count in variable.label_counts().items()
            if label not in labels
        }


@dataclass(frozen=True)
class Design:
    """`scaled` has a term a row, after a row of ones: (value − centre) / unit, which lies within ±1."""

    coding: Coding
    scaled: Floats
    centres: Floats
    units: Floats


def require_finite(values: Floats, name: str) -> None:
    if count := np.count_nonzero(np.isinf(values)):
        raise RocError(
            f'"{name}" is infinite, or beyond a limit of measurement, in {count:,} row(s). A regression '
            "needs a number in each: give them one, such as the limit."
        )


def design(variables: Sequence[Variable], rows: int, role: str = "Predictor", among: str = "") -> Design:
    """The terms of complete rows. `role` and `among` word the refusal of a term that adds nothing."""
    coding = Coding(
        tuple(variable.name for variable in variables),
        tuple(variable.labels_seen for variable in variables),
    )
    _require_few_terms(coding, rows)

    def redundant(variable: int) -> NoAnswerError:
        return NoAnswerError(
            f'{role} {variable + 1}, "{coding.names[variable]}", is constant{among}, or follows exactly from '
            "those before it, so it has no coefficient of its own. Leave it out, or look for a code such as "
            "99999 among its values."
        )

    for variable, labels in enumerate(coding.labels):
        if len(labels) == 1:
            raise redundant(variable)
    scaled = np.array([np.ones(rows), *coding.columns(variables)])
    centres = np.quantile(scaled, 0.5, axis=1, method="lower")
    centres[0] = 0
    scaled = scaled / 2 - centres[:, None] / 2  # halves cannot overflow
    halves = np.abs(scaled).max(axis=1)
    scaled /= np.where(halves > 0, halves, 1)[:, None]
    products = scaled @ scaled.T
    for place, term in enumerate(coding.terms, 1):
        earlier, overlap, own = products[:place, :place], products[:place, place], products[place, place]
        if own - overlap @ np.linalg.solve(earlier, overlap) <= 1e-11 * own:
            raise redundant(coding.names.index(term.variable))
    return Design(coding, scaled, centres, 2 * halves)


def _require_few_terms(coding: Coding, rows: int) -> None:
    most = min(MAX_TERMS, MAX_CELLS // rows)
    if (count := len(coding.terms)) > most:
        name, labels = max(zip(coding.names, coding.labels, strict=True), key=lambda pair: len(pair[1]))
        cause = f' "{name}" has {len(labels):,} labels: merge some, or leave it out.' if labels else ""
        raise RocError(f"The regression would have {count:,} terms, and the limit is {most}.{cause}")
