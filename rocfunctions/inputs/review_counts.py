"""Reading the 2×2 counts of a systematic review's studies."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rocfunctions.errors import RocError
from rocfunctions.inputs.datasets import read_ranges
from rocfunctions.stats.estimates import Floats
from rocfunctions.stats.review import Studies
from rocfunctions.wording.scores import number_text

COUNTS = ("TP", "FP", "FN", "TN")
MAX_STUDIES, _LARGEST_COUNT = 2000, 1e9


def read_studies(*ranges: Any) -> Studies:
    """Four ranges, in the order of `COUNTS`. A row that is blank in all four is passed over."""
    given = dict(zip(map(str.lower, COUNTS), ranges, strict=True))
    rows = read_ranges(given, list(given))
    counts = np.column_stack([rows.numbers(name) for name in given])
    filled = np.flatnonzero(~np.isnan(counts).all(axis=1))
    return checked_studies(counts[filled], (filled + rows.first_row).tolist())


def checked_studies(counts: Floats, row_numbers: Sequence[int]) -> Studies:
    if not 2 <= len(counts) <= MAX_STUDIES:
        raise RocError(
            f"A review needs 2 to {MAX_STUDIES:,} studies, one in each row, but has {len(counts):,}."
        )
    for row, (tp, fp, fn, tn) in zip(row_numbers, counts.tolist(), strict=True):
        for name, count in zip(COUNTS, (tp, fp, fn, tn), strict=True):
            if np.isnan(count):
                raise RocError(
                    f"Row {row} has no {name}. Give all four counts, with 0 where there were none."
                )
            if not (0 <= count <= _LARGEST_COUNT and count.is_integer()):
                raise RocError(
                    f"The {name} of row {row} is {number_text(count)}, but must be a whole number of people, "
                    "from 0 to a billion."
                )
        if not (tp + fn and fp + tn):
            absent = "controls (FP and TN" if tp + fn else "cases (TP and FN"
            raise RocError(f"The study in row {row} has no {absent} are both 0). Leave it out.")
    return Studies(counts)
