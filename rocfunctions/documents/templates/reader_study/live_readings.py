"""The readings that the workbook starts with: a study's own, or a synthetic example."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import isinf, isnan
from random import Random
from statistics import NormalDist

from rocfunctions.documents.contents import Cell
from rocfunctions.wording.scores import number_text

MAX_READERS, MAX_MODALITIES = 20, 4
SYNTHETIC = "Synthetic"  # how each of the example's cases is named
ROLES = ("Reader", "Modality", "Case", "Status", "Rating")

Label = str | float


@dataclass(frozen=True)
class LiveReadings:
    """One of each for every reading. `truth` says whether the case has the condition.

    `algorithm` is a label in `reader`; its rows may have None for a modality.
    """

    ratings: Sequence[float]
    truth: Sequence[bool]
    case: Sequence[Label]
    reader: Sequence[Label]
    modality: Sequence[Label | None] | None = None
    direction: str = "higher"
    algorithm: Label | None = None

    @property
    def n_modalities(self) -> int:
        if self.modality is None:
            return 1
        return len(
            {shown for shown, by in zip(self.modality, self.reader, strict=True) if by != self.algorithm}
        )

    def rows(self) -> list[Sequence[Cell]]:
        """With a header. No cell can hold an infinite number, but our functions read "∞"."""
        ratings = (None if isnan(x) else number_text(x) if isinf(x) else x for x in self.ratings)
        modality = [None] * len(self.reader) if self.modality is None else self.modality
        return [ROLES, *zip(self.reader, modality, self.case, map(int, self.truth), ratings, strict=True)]


def example() -> LiveReadings:
    """Five readers rate 70 cases from 1 to 5, on two kinds of image."""
    uniform = Random(1995).random  # the one stream that Python promises not to change

    def noise(sd: float) -> float:
        return NormalDist(0, sd).inv_cdf(uniform())

    cases, readers, gains = range(70), "ABCDE", {"Standard": 0.0, "Enhanced": 0.8}
    difficulty = [noise(0.7) for _ in cases]
    skill = {reader: 1.6 + noise(0.3) for reader in readers}
    rows = []
    for (modality, gain), reader in product(gains.items(), readers):
        lead, strictness = skill[reader] + gain + noise(0.15), noise(0.25)
        for case in cases:
            seen, truth = difficulty[case] + noise(0.7), case % 7 < 3
            seen = 1.4 * seen + lead if truth else seen
            rating = 1 + sum(seen > cutoff + strictness for cutoff in (-0.2, 0.6, 1.2, 1.9))
            rows.append((rating, truth, f"{SYNTHETIC} {case + 1}", reader, modality))
    ratings, truths, names, by, shown = zip(*rows, strict=True)
    return LiveReadings(ratings, truths, names, by, shown)
