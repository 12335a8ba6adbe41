"""Each reader's performance in each modality, with its jackknife over cases, which needs no refitting.

Leaving out a case that a reader did not rate changes nothing for that reader, so the same formulas serve
split-plot designs and missing readings, as in MRMCaov.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt

import numpy as np

from rocfunctions.stats import bayes
from rocfunctions.stats.auc import placement_values
from rocfunctions.stats.estimates import Flags, Floats
from rocfunctions.stats.readings import Readings


@dataclass(frozen=True, eq=False)
class Performance:
    """`values` are by modality and reader. Summed over cases, the products of `shifts` are covariances."""

    readings: Readings
    values: Floats
    shifts: Floats


def auc(readings: Readings) -> Performance:
    changes = np.zeros(readings.ratings.shape)
    for (modality, reader), own in np.ndenumerate(readings.aucs):
        tally, rated = readings.tallies[modality][reader], readings.rated[modality, reader]
        of_cases, of_controls = placement_values(tally.positives, tally.negatives)
        without_a_case = (own - of_cases) / (tally.n_positive - 1)
        without_a_control = (own - of_controls) / (tally.n_negative - 1)
        levels, condition = tally.row_levels(), readings.condition[rated]
        changes[modality, reader, rated] = np.where(
            condition, without_a_case.take(levels), without_a_control.take(levels)
        )
    return _performance(readings, readings.aucs, changes)


def called_positive(readings: Readings, cutoff: float) -> Flags:
    """By modality, reader and case. A rating that equals the cutoff is positive."""
    positive = np.zeros_like(readings.rated)
    for modality, reader in np.ndindex(positive.shape[:2]):
        tally, rated = readings.tallies[modality][reader], readings.rated[modality, reader]
        positive[modality, reader, rated] = tally.tests_positive(cutoff)
    return positive


def accuracy(readings: Readings, cutoff: float) -> tuple[Performance, Performance]:
    """Sensitivity and specificity."""
    of_cases, of_controls = _shares_right(readings, cutoff)
    return _performance(readings, *of_cases), _performance(readings, *of_controls)


def predictive_values(
    readings: Readings, cutoff: float, prevalence: float
) -> tuple[Performance, Performance]:
    """Each reader's PPV and NPV, by Bayes' theorem."""
    (sensitivity, by_case), (specificity, by_control) = _shares_right(readings, cutoff)

    def performance(value: Callable[[Floats, Floats, float], Floats]) -> Performance:
        se, sp = sensitivity[..., None], specificity[..., None]
        left_out = np.concatenate([value(by_case, sp, prevalence), value(se, by_control, prevalence)], -1)
        return _performance(readings, value(sensitivity, specificity, prevalence), left_out)

    return performance(bayes.ppv), performance(bayes.npv)


def _shares_right(readings: Readings, cutoff: float) -> list[tuple[Floats, Floats]]:
    """For each group: the share that is called rightly, and that share without each of its members."""
    right = (called_positive(readings, cutoff) == readings.condition) & readings.rated
    parts = []
    for group, size in zip((readings.condition, ~readings.condition), readings.sizes_by_reader, strict=True):
        hits = right[..., group].sum(axis=-1)
        left_out = (hits[..., None] - right[..., group]) / (size[..., None] - readings.rated[..., group])
        parts.append((hits / size, left_out))
    return parts


def _performance(readings: Readings, values: Floats, left_out: Floats) -> Performance:
    """`left_out` holds the values, or their changes, without each case."""
    centred = left_out - left_out.mean(axis=-1, keepdims=True)
    return Performance(readings, values, centred * sqrt(1 - 1 / left_out.shape[-1]))
