"""What the reader-study functions share: their arguments, and how a row for each reading is read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from rocfunctions.errors import RocError
from rocfunctions.inputs.arguments import Data
from rocfunctions.inputs.cells import fold, plain, quoted, to_code
from rocfunctions.inputs.datasets import read_rows
from rocfunctions.inputs.kinds import RANGE, Choice, Label
from rocfunctions.inputs.labels import read_groups
from rocfunctions.inputs.notes import Notes, Sentence
from rocfunctions.inputs.ranges import check_paired, filled_length, line
from rocfunctions.stats.mrmc import DESIGNS
from rocfunctions.stats.mrmc_study import Outcome
from rocfunctions.stats.readings import Readings, arrange_readings
from rocfunctions.stats.variables import Variable
from rocfunctions.wording import readers as wording
from rocfunctions.wording.numbers import joined

ReadingRatings = Annotated[Data, "The rating or score of each reading: one column. A header is fine."]
Cases = Annotated[Data, "Which case (patient or image) each reading is of: a name or a number."]
Readers = Annotated[Data, "Who made each reading: a name or a number."]
Modalities = Annotated[Data, "The modality (test or reading condition) of each reading: a name or a number."]
OptionalModalities = Annotated[Any, RANGE, "The modality of each reading, if there are several."]
Modality = Annotated[Any, Label(), "Which modality, if there are several."]
Algorithm = Annotated[Any, Label(), 'The label in readers that marks the algorithm\'s rows, such as "AI".']
OptionalAlgorithm = Annotated[
    Any, Label(), "The label in readers of an algorithm, which is then not counted among the readers."
]
RatingDirection = Annotated[
    str, Choice(("higher", "lower")), 'Which ratings indicate the condition: "higher" (default) or "lower".'
]
Design = Annotated[
    str,
    Choice(DESIGNS),
    'What the result applies to: "random" (default), other readers and cases like these; '
    '"fixed readers", these readers only; or "fixed cases", these cases only.',
]


@dataclass(frozen=True)
class ReaderRows:
    """A reader study, with what was decided in reading it."""

    readings: Readings
    facts: tuple[str, ...]

    @property
    def auc_header(self) -> list[str]:
        """Of a table with a row for each reader and a column for each modality."""
        return unique_labels(
            ["Reader", *(wording.modality(label) or "AUC" for label in self.readings.modalities)]
        )

    def notes(
        self,
        method: str,
        outcomes: Sequence[Outcome] = (),
        caution: str = "",
        undefined: str = "",
        sentence: Sentence | None = None,
    ) -> Notes:
        cautions = (*wording.cautions(self.readings, outcomes), caution)
        return Notes(method, self.facts, cautions, undefined, sentence=sentence)

    def place_of(self, modality: object) -> int:
        """Where a modality stands, given its label or the name that our tables show. One alone needs none."""
        labels = self.readings.modalities
        if modality is None and len(labels) == 1:
            return 0
        for spellings in labels, self.auc_header[1:]:
            if (wanted := to_code(modality)) in (keys := [fold(spelling) for spelling in spellings]):
                return keys.index(wanted)
        held = joined([quoted(label) for label in labels], "or") if labels[0] else "leave it blank"
        raise RocError(f"modality is {'blank' if modality is None else quoted(modality)}. Choose: {held}.")


def read_reader_rows(
    ratings: Any,
    status: Any,
    cases: Any,
    readers: Any,
    modalities: Any,
    positive: object,
    direction: str,
    algorithm: object,
) -> ReaderRows:
    """Rows without a status are left out, which is how ROC_STATUS picks a subgroup."""
    ranges = {"ratings": ratings, "status": status, "cases": cases, "readers": readers}
    check_paired({**ranges, "modalities": modalities})
    columns = {name: line(value, name) for name, value in ranges.items()}
    if filled_length(of_modalities := line(modalities, "modalities")):
        columns["modalities"] = of_modalities
    rows = read_rows(columns, ["ratings"])
    groups = read_groups(rows.columns["status"], positive, rows.first_row)
    kept = ~groups.missing

    def variable(name: str) -> Variable:
        labels = rows.categories(name)
        return Variable(name, np.where(labels.codes < 0, np.nan, labels.codes)[kept], labels.names)

    of_readers = variable("readers")
    of_modality = variable("modalities") if "modalities" in columns else None
    if algorithm is not None:
        algorithm = next(
            (label for label in of_readers.labels if fold(label) == to_code(algorithm)), algorithm
        )
    readings = arrange_readings(
        rows.scores("ratings")[kept],
        groups.condition[kept],
        1 if direction == "higher" else -1,
        variable("cases"),
        of_readers,
        of_modality if of_modality and of_modality.labels else None,  # a header alone names no modality
        None if algorithm is None else plain(algorithm),
        np.flatnonzero(kept) + rows.first_row,
    )
    facts = (
        wording.study_size(readings),
        f'The positive label is "{groups.positive_label}", and {direction} ratings indicate the condition.',
        f"Rows used: {np.count_nonzero(kept):,}; left out with no status: {np.count_nonzero(~kept):,}.",
        rows.header_fact,
    )
    return ReaderRows(readings, facts)


def unique_labels(labels: Sequence[str]) -> list[str]:
    """A reader with the initials SE must not pass for the row of that name, and so becomes "SE (2)"."""
    seen: Counter[str] = Counter()
    unique = []
    for label in labels:
        while seen[label.casefold()]:
            seen[label.casefold()] += 1
            label = f"{label} ({seen[label.casefold()]})"
        seen[label.casefold()] = 1
        unique.append(label)
    return unique
