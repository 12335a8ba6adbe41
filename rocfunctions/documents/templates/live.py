"""A template filled with a study's own rows. It holds only the columns that the study uses."""

from collections.abc import Mapping, Sequence
from math import inf, isfinite, isnan

import numpy as np

from rocfunctions.analysis.cutoffs import study_prior
from rocfunctions.documents.contents import Cell
from rocfunctions.documents.templates import primer, reader_study
from rocfunctions.documents.templates.primer.common import MAX_BAND_CUTOFFS, MAX_MARKERS, Filling, choice
from rocfunctions.documents.templates.reader_study.live_readings import (
    MAX_MODALITIES,
    MAX_READERS,
    LiveReadings,
)
from rocfunctions.inputs.cells import to_label, to_number
from rocfunctions.questions import OptionError
from rocfunctions.stats.variables import Variable
from rocfunctions.study.design import ColumnKind, Marker, MarkerStudy, ReaderStudy

MAX_ROWS = 50_000


def live_primer(study: MarkerStudy) -> bytes:
    """Without cached values. Held-out rows stay out of it, so that its results are the report's."""
    if study.patients is not None:
        raise OptionError(
            "The live workbook needs one row for each person, but some patients here have several.", "live"
        )
    kept, markers = slice(None) if study.held_out is None else ~study.held_out, study.markers
    labels = np.where(study.condition[kept], study.positive_label, study.negative_label).tolist()
    _check_capacity(
        {
            "rows": (len(labels), MAX_ROWS),
            "markers": (len(markers), MAX_MARKERS),
            "prespecified cutoff for each marker": (max(len(each.cutoffs) for each in markers), 1),
            "cutoffs for a marker's bands": (max(len(each.bands) for each in markers), MAX_BAND_CUTOFFS),
        }
    )
    status, names = _header(study.status, "Status"), [_header(marker.name, "Marker") for marker in markers]
    if to_label(status) in map(to_label, set(labels)):
        status += " (status)"  # or it would be read as one more person
    scores = (_score_cells(marker.scores[kept].tolist()) for marker in markers)
    filling = Filling(
        rows=[[status, *names], *zip(labels, *scores, strict=True)],
        own=[
            [choice(number, name), next(iter(marker.cutoffs), None), *marker.bands]
            for number, (name, marker) in enumerate(zip(names, markers, strict=True), 1)
            if marker.cutoffs or marker.bands
        ],
        case_label=study.positive_label,
        directions=[_direction(marker) for marker in markers],
        ranked=[each.kind is ColumnKind.GRADE or inf in abs(each.scores[kept]) for each in markers],
        prevalence=study_prior(study),
        conventional=study.conventional,
    )
    return primer.build(filling)


def live_readings(study: ReaderStudy) -> bytes:
    assert study.patients is not None
    (ratings,) = study.markers
    readings = LiveReadings(
        ratings.scores.tolist(),
        study.condition.tolist(),
        (study.patients.values + 1).tolist(),  # numbered afresh, since a case's own code may name a patient
        _labels(study.readers),
        _labels(study.modalities) if study.modalities else None,
        _direction(ratings),
        study.algorithm,
    )
    _check_capacity(
        {
            "readings": (len(readings.ratings), MAX_ROWS),
            "readers, with any algorithm": (len(set(readings.reader)), MAX_READERS),
            "modalities": (readings.n_modalities, MAX_MODALITIES),
        }
    )
    return reader_study.build(readings)


def _check_capacity(sizes: Mapping[str, tuple[int, int]]) -> None:
    """`sizes` says, for each thing that is counted, how many the study has and how many fit."""
    for what, (size, limit) in sizes.items():
        if size > limit:
            text = f"The live workbook has room for {limit:,} {what}, and this study has {size:,}."
            raise OptionError(text, "live")


def _labels(variable: Variable) -> list[str]:
    return [variable.labels[code] for code in variable.codes.tolist()]


def _direction(marker: Marker) -> str:
    return "higher" if marker.sign > 0 else "lower"


def _header(name: str, kind: str) -> str:
    """Only a word is read as a header."""
    name = " ".join(name.split())
    return name if to_number(name) is None and to_label(name) else f"{kind} {name}".strip()


def _score_cells(scores: Sequence[float]) -> list[Cell]:
    """A cell cannot hold ±∞, so a number just beyond the measured ones keeps its rank."""
    measured = [score for score in scores if isfinite(score)] or [0.0]
    low, high = min(measured), max(measured)
    stand_ins = {-inf: _just_beyond(low, -1), inf: _just_beyond(high, 1)}
    return [None if isnan(score) else float(stand_ins.get(score, score)) for score in scores]


def _just_beyond(score: float, sign: int) -> float:
    return float(f"{score + sign * (abs(score) or 1) / 1000:.6g}")
