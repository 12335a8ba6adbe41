"""The AUCs of thousands of markers at once, where counting each by itself would take too long."""

from math import inf

import numpy as np

from rocfunctions.stats.auc import auc_interval, twice_outranked_in_order
from rocfunctions.stats.estimates import Flags, Floats, Tested, welch_df


@np.errstate(divide="ignore", invalid="ignore")
def screen(
    scores: Floats, condition: Flags, confidence: float, conventional: bool = False
) -> list[tuple[Tested, int, int]]:
    """Each marker's AUC as `auc_estimate` gives it, with its numbers of cases and controls.

    `scores` has a marker in each row, higher in the cases, and NaN for a missing value.
    """
    order = np.argsort(scores, axis=1)
    ordered = np.take_along_axis(scores, order, axis=1)
    cases, controls = (group[order] & ~np.isnan(ordered) for group in (condition, ~condition))
    tied = ordered[:, 1:] == ordered[:, :-1]
    m, n = cases.sum(axis=1), controls.sum(axis=1)
    aucs, of_cases = _mean_placement(cases, controls, tied)
    _, of_controls = _mean_placement(controls, cases, tied)
    variances = of_cases + of_controls
    df = np.where(variances > 0, welch_df((of_cases, of_controls), (m, n)), inf)
    figures = (each.tolist() for each in (aucs, np.sqrt(variances), m, n, df))
    return [
        (auc_interval(auc, se, (cases, controls), confidence, df, conventional), cases, controls)
        for auc, se, cases, controls, df in zip(*figures, strict=True)
    ]


def _mean_placement(members: Flags, others: Flags, tied: Flags) -> tuple[Floats, Floats]:
    """In each sorted row, the members' mean share of the `others` below them, and that mean's variance."""
    up_to = np.cumsum(others, axis=1)
    size, unit = members.sum(axis=1), 2.0 * up_to[:, -1]
    values = twice_outranked_in_order(others, up_to, tied)
    mean = np.sum(values * members, axis=1, dtype=float) / size
    squares = np.sum(np.square(values - mean[:, None]) * members, axis=1)
    return mean / unit, squares / (size - 1) / size / unit**2
