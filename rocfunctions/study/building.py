"""From a source and its description to a study, or to all the questions that stand in its way."""

import re
from dataclasses import replace

import numpy as np

from rocfunctions.datafiles.count_tables import read_count_table
from rocfunctions.datafiles.file_options import FileOptions
from rocfunctions.datafiles.opening import Source, read_table
from rocfunctions.datafiles.table import DataTable
from rocfunctions.errors import RocError
from rocfunctions.inputs.spellings import MARKS
from rocfunctions.questions import DoubtError, OptionError, in_rows, merged
from rocfunctions.stats.estimates import Flags
from rocfunctions.stats.variables import Variable
from rocfunctions.study.audit import audit_of, criterion
from rocfunctions.study.description import Description
from rocfunctions.study.design import (
    SMALLEST_GROUP,
    ColumnKind,
    Marker,
    MarkerStudy,
    Preferences,
    RatingStudy,
    ReaderStudy,
    Study,
    smaller_group,
)
from rocfunctions.study.doubts.rows import COPIES
from rocfunctions.study.naming import Names, distinct
from rocfunctions.study.options import NONE, SAMPLE
from rocfunctions.study.parsing import ParsedTable
from rocfunctions.study.rating_counts import rating_counts
from rocfunctions.study.roles import check_combination
from rocfunctions.study.status import Status


@np.errstate(all="ignore")
def load_table(source: Source, description: Description) -> DataTable:
    """Asks only what must be known to find the table: its sheet and its header."""
    return read_table(source, _file_options(description))


def build_rating_study(source: Source, description: Description) -> RatingStudy:
    counts = rating_counts(read_count_table(source, _file_options(description)), description)
    return RatingStudy(counts=counts, **vars(preferences(description)))


def build_marker_study(table: DataTable, description: Description) -> MarkerStudy:
    reading = Reading(table, description)
    parsed, names, rows = reading.parsed, reading.names, reading.parsed.rows
    study = MarkerStudy(
        **vars(reading.people()),
        groups=tuple(map(reading.named, parsed.groups)),
        covariates=tuple(map(reading.named, parsed.covariates)),
        panel=tuple(map(reading.named, parsed.panel)),
        logged=frozenset(map(names.column, parsed.roles.log)),
        base=frozenset(map(names.column, parsed.roles.base)),
        held_out=None if parsed.held_out is None else rows.expanded(parsed.held_out),
        held_out_name=_held_out_name(parsed, names),
    )
    distinct([predictor.name for predictor in study.panel])
    names.check_all_used()
    return study


def build_reader_study(table: DataTable, description: Description) -> ReaderStudy:
    reading = Reading(table, description)
    parsed, roles = reading.parsed, reading.parsed.roles
    assert roles.reader is not None
    read_by = parsed.identities[roles.reader]
    readers = reading.named(read_by.variable())
    modalities = reading.named(parsed.identities[roles.modality].variable()) if roles.modality else None
    study = ReaderStudy(
        **vars(reading.people()),
        readers=readers,
        modalities=modalities,
        algorithm=readers.labels[read_by.find(description.algorithm)] if description.algorithm else None,
    )
    reading.names.check_all_used()
    return study


def preferences(description: Description) -> Preferences:
    return Preferences(
        conventional=description.ci == "conventional",
        prevalences=tuple(given for given in description.prevalence if not isinstance(given, str)),
        consecutive=SAMPLE in description.prevalence,
        margin=description.margin,
    )


class Reading:
    """A table with a row for each person, once no question remains."""

    @np.errstate(all="ignore")
    def __init__(self, table: DataTable, description: Description) -> None:
        check_combination(description)
        self.description, self.names = description, Names(description.name)
        self.parsed = parsed = ParsedTable(table, description)
        if parsed.rows.questions or parsed.status is None:
            raise DoubtError(merged(parsed.rows.questions))
        self.status = parsed.status
        _check_groups(parsed, self.status)

    def named(self, variable: Variable) -> Variable:
        return self.names.variable(replace(variable, values=self.parsed.rows.expanded(variable.values)))

    def follow_up(self) -> tuple[Variable, Flags]:
        """Each person's time, and whether it ended in a competing event. Such a person is not a case."""
        rows, times = self.parsed.rows, self.parsed.times
        assert times is not None
        if (unfit := (times.values < 0) | np.isinf(times.values)).any():
            place = in_rows(self.parsed.columns.row_numbers[rows.kept][unfit])
            raise OptionError(f'Column "{times.name}", {place}: a follow-up time must be 0 or more.', "time")
        return self.named(times), rows.expanded(self.status.competing[rows.kept])

    def people(self) -> Study:
        parsed, status, names, rows = self.parsed, self.status, self.names, self.parsed.rows
        groups = [
            " or ".join(dict.fromkeys(names.label(status.column, label) for label in group))
            for group in (status.case_labels, status.control_labels)
        ]
        positive, negative = distinct(groups)
        patients = _patients(parsed)
        markers = tuple(_marker(parsed, column, names) for column in parsed.markers.scores)
        distinct([marker.name for marker in markers])
        return Study(
            **vars(preferences(self.description)),
            status=names.column(status.column),
            positive_label=positive,
            negative_label=negative,
            condition=rows.expanded(status.cases[rows.kept]),
            row_numbers=rows.expanded(parsed.columns.row_numbers[rows.kept]),
            markers=markers,
            patients=patients and replace(patients, name=names.column(patients.name)),
            described=tuple(map(self.named, parsed.described)),
            audit=audit_of(parsed, status, self.description, names),
        )


def _file_options(description: Description) -> FileOptions:
    header = description.header
    if header not in (None, NONE) and not re.fullmatch(r"[1-9]\d{0,6}", header or ""):
        raise OptionError(f'The header is the number of a row, or none, and not "{header}".', "header")
    skip = []
    for text in (text for text in description.skip if text not in (NONE, COPIES)):
        match = re.fullmatch(r"(\d{1,7})(?:\s*[-–:]\s*(\d{1,7}))?", text)
        if match is None or not (rows := range(int(match[1]), int(match[2] or match[1]) + 1)):
            raise OptionError(
                f'Give a row such as 92, rows such as 92-95, or none, and not "{text}".', "skip"
            )
        skip.append(rows)
    return FileOptions(
        description.sheet,
        MARKS.get(description.decimal or ""),
        description.encoding,
        None if header is None else 0 if header == NONE else int(header),
        tuple(skip),
        (*description.score, *description.lower, *filter(None, [description.status])),
    )


def _check_groups(parsed: ParsedTable, status: Status) -> None:
    """Each part of the study needs two cases and two controls, and so does each marker where it is fitted."""
    rows = parsed.rows
    condition = rows.expanded(status.cases[rows.kept])

    def check(part: Flags, place: str, having: str = "") -> None:
        if smaller_group(part, condition) < SMALLEST_GROUP:
            few_cases = np.count_nonzero(part & condition) < SMALLEST_GROUP
            label = " or ".join(status.case_labels if few_cases else status.control_labels)
            raise RocError(
                f'Fewer than two people{place} have the status "{label}"{having}. Each group needs two.'
            )

    fitted, place = np.ones(len(condition), bool), ""
    if parsed.held_out is not None:
        fitted, place = ~rows.expanded(parsed.held_out), " among the rows that are not held out"
        check(~fitted, " among the held-out rows")
    check(fitted, place)
    parsed.markers.check_any()
    tests = [*parsed.markers.scores, *parsed.roles.panel] if parsed.columns.description.indeterminate else []
    if tests and all(parsed.columns.indeterminate_rows(name, numbers=True) is None for name in tests):
        raise OptionError("No marker has the result that was given as indeterminate.", "indeterminate")
    if parsed.roles.reader and len(parsed.markers.scores) > 1:
        raise OptionError("A reader study has one column of ratings. Choose that one alone.", "score")
    for column, scores in parsed.markers.scores.items():
        if (missing := np.isnan(scores.values)).any():
            check(fitted & ~rows.expanded(missing), place, f' and a value for "{column}"')


def _marker(parsed: ParsedTable, column: str, names: Names) -> Marker:
    scores, kind, expanded = parsed.markers.scores[column], parsed.kinds[column].kind, parsed.rows.expanded
    if kind is ColumnKind.BINARY and len(np.unique(scores.values[~np.isnan(scores.values)])) != 2:
        kind = ColumnKind.GRADE
    return Marker(
        column,
        names.column(column),
        expanded(scores.values),
        -1 if column in parsed.roles.lower else 1,
        parsed.cutoffs.get(column, ()),
        parsed.bands.get(column, ()),
        {score: names.label(column, name) for score, name in scores.names.items()},
        kind,
        None if scores.indeterminate is None else expanded(scores.indeterminate),
        scores.unverified[~np.isnan(scores.unverified)],
    )


def _patients(parsed: ParsedTable) -> Variable | None:
    if parsed.roles.patient is None:
        return None
    patients = parsed.identities[parsed.roles.patient].variable()
    if len(patients.labels) == len(patients.values) and not parsed.roles.reader:
        parsed.rows.notes.append(f'No value of "{patients.name}" repeats, so each row is another person.')
        return None
    if (held_out := parsed.held_out) is not None:
        codes, numbers = patients.codes, parsed.columns.row_numbers[parsed.rows.kept]
        if (split := ~held_out & np.isin(codes, codes[held_out])).any():
            other = numbers[np.argmax(held_out & (codes == codes[split.argmax()]))]
            raise OptionError(
                f"This splits a patient: row {other} is held out, and row {numbers[split.argmax()]} "
                "is not. Hold out all of a patient's rows, or none.",
                "validate",
            )
    return patients


def _held_out_name(parsed: ParsedTable, names: Names) -> str:
    if (pair := parsed.roles.validate) is None:
        return ""
    return criterion(parsed, pair.column, pair.operator, (pair.value,), names)
