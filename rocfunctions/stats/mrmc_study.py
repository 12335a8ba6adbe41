"""A reader study's findings, measure by measure, for the formulas and the report alike."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from rocfunctions.stats import mrmc, mrmc_measures
from rocfunctions.stats.auc import auc_estimate, auc_interval
from rocfunctions.stats.estimates import Estimate, Floats
from rocfunctions.stats.mrmc_measures import Performance
from rocfunctions.stats.proportions import proportion
from rocfunctions.stats.readings import Readings

AUC, SENSITIVITY, SPECIFICITY, PPV, NPV = "AUC", "sensitivity", "specificity", "PPV", "NPV"
_RATES = SENSITIVITY, SPECIFICITY  # of the cases, and of the controls
_CURVE_POINTS = 201
_SHARED_RANGE = 0.8  # of their joint range, for an algorithm to be on the readers' scale


@dataclass(frozen=True, eq=False)
class Outcome:
    """One measure. The sequences are by modality, and the algorithm's are empty if it has no such measure."""

    measure: str
    means: Sequence[mrmc.Mean]
    test: mrmc.ModalityTest | None
    algorithm: Sequence[Estimate] = ()
    standalone: Sequence[mrmc.Difference] = ()  # the readers minus the algorithm


@dataclass(frozen=True, eq=False)
class ReaderAnalysis:
    readings: Readings
    design: str = mrmc.RANDOM
    confidence: float = 0.95
    conventional: bool = False  # applies to the interval of one reader, or of the algorithm

    @cached_property
    def auc(self) -> Outcome:
        algorithm = self.readings.algorithm
        alone = mrmc_measures.auc(algorithm) if algorithm else None
        return self._outcome(AUC, mrmc_measures.auc(self.readings), alone)

    def cutoffs(self, given: float | None) -> tuple[float | None, float | None]:
        """The readers' cutoff and the algorithm's, where they have one.

        A yes/no answer needs none to be given, which leaves `given` for the other party. An algorithm shares
        the readers' cutoff only if it uses their scale.
        """
        readings, algorithm = self.readings, self.readings.algorithm
        if algorithm is None:
            return readings.yes if given is None else given, None
        if readings.yes is not None:
            return readings.yes, given if algorithm.yes is None else algorithm.yes
        ranges = [(each.levels[0], each.levels[-1]) for each in (algorithm, readings)]
        lows, highs = np.sort(ranges, axis=0).T
        overlaps = highs[0] - lows[1] >= _SHARED_RANGE * (highs[1] - lows[0])
        same_scale = overlaps or np.isin(algorithm.levels, readings.levels).all()
        return given, given if same_scale and algorithm.yes is None else algorithm.yes

    def accuracy(self, cutoff: float, algorithm_cutoff: float | None = None) -> list[Outcome]:
        """Sensitivity and specificity. The algorithm has them only if it has a cutoff."""
        algorithm = self.readings.algorithm
        alone: Sequence[Performance | None] = None, None
        if algorithm and algorithm_cutoff is not None:
            alone = mrmc_measures.accuracy(algorithm, algorithm_cutoff)
        return list(map(self._outcome, _RATES, mrmc_measures.accuracy(self.readings, cutoff), alone))

    def predictive_values(self, cutoff: float, prevalence: float) -> list[Outcome]:
        both = mrmc_measures.predictive_values(self.readings, cutoff, prevalence)
        return [
            Outcome(measure, mrmc.means(performance, self.confidence, self.design), None)
            for measure, performance in zip((PPV, NPV), both, strict=True)
        ]

    def each_auc(self, whose: Readings) -> list[list[Estimate]]:
        """By modality and reader, each with an interval for that reader alone."""
        return [
            [auc_estimate(one, self.confidence, self.conventional) for one in row] for row in whose.tallies
        ]

    def each_accuracy(self, whose: Readings, cutoff: float) -> list[list[list[Estimate]]]:
        """Sensitivity and specificity, each by modality and reader."""
        groups = zip(mrmc_measures.accuracy(whose, cutoff), whose.sizes_by_reader, strict=True)
        return [
            [list(map(self._share, *row)) for row in zip(performance.values, sizes, strict=True)]
            for performance, sizes in groups
        ]

    def _share(self, share: float, total: int) -> Estimate:
        return proportion(round(share * total), int(total), self.confidence, self.conventional)

    def _outcome(self, measure: str, readers: Performance, algorithm: Performance | None) -> Outcome:
        """The mean of one reader has that reader's interval, so that the same counts do not get two.

        Readers who never err show no variance, and their mean gets the interval of one such reader too.
        """
        means = [
            replace(mean, value=self._as_one_reader(measure, readers, modality))
            if len(self.readings.readers) == 1 or mean.value.estimate in (0, 1)
            else mean
            for modality, mean in enumerate(mrmc.means(readers, self.confidence, self.design))
        ]
        test = mrmc.compare_modalities(readers, self.confidence, self.design) if len(means) > 1 else None
        if algorithm is None:
            return Outcome(measure, means, test)
        own = [self._as_one_reader(measure, algorithm, modality) for modality in range(len(means))]
        standalone = mrmc.compare_with_algorithm(readers, algorithm, self.confidence, self.design)
        return Outcome(measure, means, test, own, standalone)

    def _as_one_reader(self, measure: str, performance: Performance, modality: int) -> Estimate:
        whose, mean = performance.readings, float(performance.values[modality].mean())
        if measure in _RATES:
            return self._share(mean, whose.sizes_in(modality)[_RATES.index(measure)])
        if len(whose.readers) == 1:
            return auc_estimate(whose.tallies[modality][0], self.confidence, self.conventional)
        return auc_interval(mean, 0, whose.sizes_in(modality), self.confidence)


def average_curve(readings: Readings, modality: int) -> tuple[Floats, Floats]:
    """1 − specificity and sensitivity, averaged along the diagonals so that the area is the mean AUC.

    That is the method of Chen and Samuelson (2014).
    """
    along, heights = np.linspace(0, 2, _CURVE_POINTS), []
    for tally in readings.tallies[modality]:
        across, up = (np.r_[0, share[::-1]] for share in (1 - tally.specificity, tally.sensitivity))
        heights.append(np.interp(along, across + up, up))
    sensitivity = np.mean(heights, axis=0)
    return (along - sensitivity).clip(0, 1), sensitivity
