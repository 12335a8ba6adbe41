"""A column other than a marker: a predictor, a covariate, a subgroup, a patient or a reader."""

from dataclasses import dataclass, replace

import numpy as np

from rocfunctions.stats.estimates import Flags, Floats, Integers


@dataclass(frozen=True)
class Variable:
    """Numbers, with NaN for a missing value. With `labels`, each number is a place among them."""

    name: str
    values: Floats
    labels: tuple[str, ...] = ()

    @property
    def present(self) -> Flags:
        return ~np.isnan(self.values)

    @property
    def codes(self) -> Integers:
        """Each row's place in `labels`, or -1 for a missing value."""
        return np.nan_to_num(self.values, nan=-1).astype(np.int64)

    def label_counts(self) -> dict[str, int]:
        """How many rows have each label, of those that some row has."""
        counts = np.bincount(self.codes + 1, minlength=len(self.labels) + 1)[1:].tolist()
        return {label: count for label, count in zip(self.labels, counts, strict=True) if count}

    @property
    def labels_seen(self) -> tuple[str, ...]:
        return tuple(self.label_counts()) if self.labels else ()

    def has(self, *labels: str) -> Flags:
        """The rows with any of these labels."""
        return np.isin(self.values, [code for code, label in enumerate(self.labels) if label in labels])

    def on(self, rows: Flags | Integers) -> "Variable":
        return replace(self, values=self.values[rows])
