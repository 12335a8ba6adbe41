"""One pass over a table under a description, which reads all that it can and gathers every question."""

from dataclasses import replace

import numpy as np

from rocfunctions.datafiles.table import DataTable
from rocfunctions.questions import DoubtError, Question, answer
from rocfunctions.stats.estimates import Flags
from rocfunctions.stats.variables import Variable
from rocfunctions.study.columns import Columns
from rocfunctions.study.description import Description
from rocfunctions.study.design import ColumnKind
from rocfunctions.study.doubts import rows as row_doubts
from rocfunctions.study.doubts.columns import follow_up
from rocfunctions.study.doubts.cutoffs import cutoff_questions
from rocfunctions.study.doubts.readers import reversed_ratings
from rocfunctions.study.doubts.split_rows import joined_rows
from rocfunctions.study.doubts.status_column import only_status, possible_statuses
from rocfunctions.study.group_columns import open_table
from rocfunctions.study.kinds import Kinds
from rocfunctions.study.markers import MarkerChoice, read_bands, read_cutoff
from rocfunctions.study.options import NONE
from rocfunctions.study.other_columns import read_groups, read_variable
from rocfunctions.study.rows import Cause, Exclusion, RowChoice
from rocfunctions.study.status import Status, read_status


class ParsedTable:
    """Variables and scores cover the rows that are kept, and go by their columns' names."""

    def __init__(self, table: DataTable, description: Description) -> None:
        self._open(open_table(table, description))
        if row_doubts.COPIES in description.skip:
            self._open(Kinds(Columns(self._without_copies(), self.columns.description)))
        if joined := joined_rows(self.kinds, self._taken - self.roles.ignore):
            self._open(Kinds(Columns(joined, self.columns.description)))
        roles, kinds = self.roles, self.kinds
        self.rows = rows = RowChoice(self.columns)
        self.status: Status | None = None

        rows.choose(roles.where)
        if roles.count:
            rows.count_by(roles.count)
        self._read_status()
        self._read_design()
        self.markers = self._read_markers()
        self._read_cutoffs()
        if roles.reader:
            self._orient_ratings()
        self.described = [read_variable(rows, kinds, column, "describe") for column in roles.describe]
        self.covariates = [read_variable(rows, kinds, column, "adjust") for column in roles.adjust]
        self.panel = [read_variable(rows, kinds, column, "panel") for column in roles.panel]

    def _open(self, kinds: Kinds) -> None:
        self.kinds, self.columns, self.roles = kinds, kinds.columns, kinds.roles
        self._taken = {*self.roles.taken, *(pair.column for pair in self.roles.where)}

    def _without_copies(self) -> DataTable:
        table = self.columns.table
        copies = row_doubts.copied_rows(self.columns, self._apart_from_identifiers()[1])
        skipped = {**table.skipped, "A copy of an earlier row": self.columns.row_numbers[copies].tolist()}
        return replace(table, frame=table.frame[~copies], skipped=skipped if copies.any() else table.skipped)

    def _apart_from_identifiers(self) -> tuple[list[str], list[str]]:
        """The identifiers, and all the other columns."""
        identifiers: list[str] = []
        others: list[str] = []
        for column in self.columns.table.columns:
            verdict = self.kinds[column]
            is_identifier = verdict.kind is ColumnKind.IDENTIFIER and not verdict.is_guess
            (identifiers if is_identifier else others).append(column)
        return identifiers, others

    def _read_status(self) -> None:
        rows, column = self.rows, self.roles.status
        candidates = [] if column else possible_statuses(self.kinds, rows.kept)
        try:
            if column is None:
                column = only_status(self.columns, candidates)
                rows.notes.insert(0, f'The status is "{column}", the only column that can be one.')
            self.kinds.name_the_status(column)
            self.status = status = read_status(self.columns, column, rows.kept)
        except DoubtError as doubt:
            rows.questions[:0] = doubt.questions
            self._taken.update([column] if column else [labels.column for labels in candidates])
            return
        self._taken.add(column)
        labels = self.columns.labels(column)
        rows.leave_out_missing(labels, Cause.NO_STATUS)
        other = rows.kept & (labels.codes >= 0) & ~status.cases & ~status.controls
        theirs = labels.on(other)  # a label that stands once may be a note on that patient
        names = () if labels.is_private or 1 in theirs.counts else tuple(theirs.names)
        rows.leave_out(Exclusion(Cause.OTHER_STATUS, column, "=", names), other)

    def _read_design(self) -> None:
        rows, roles = self.rows, self.roles
        named = filter(None, [roles.patient, roles.reader, roles.modality])
        codes = {column: self.columns.identifiers(column) for column in named}
        for labels in codes.values():
            rows.leave_out_missing(labels)
        if roles.time:
            times = rows.numbers(roles.time, rows.kept)
            rows.leave_out(Exclusion(Cause.MISSING_VALUE, roles.time), np.isnan(times))
        self.held_out: Flags | None = None
        if roles.validate:
            held_out, missing = rows.meeting(roles.validate, rows.scored)
            rows.leave_out(Exclusion(Cause.MISSING_VALUE, roles.validate.column), missing)
            rows.unverified &= ~held_out & ~missing
            self.held_out = held_out[rows.kept]
        if roles.reader or roles.time:
            rows.unverified[:] = False
        self.times = Variable(roles.time, times[rows.kept]) if roles.time else None
        self.identities = {column: labels.on(rows.kept) for column, labels in codes.items()}
        self.groups = [read_groups(self.columns, column, rows.kept, "by") for column in roles.by]

    def _read_markers(self) -> MarkerChoice:
        columns, rows, roles, description = self.columns, self.rows, self.roles, self.columns.description
        free = [column for column in columns.table.columns if column not in self._taken]
        if not description.patient and not roles.count:
            counts = [] if description.count else row_doubts.count_columns(columns, free, rows.kept)
            if counts:
                rows.questions.append(row_doubts.counted_rows(counts, int(np.count_nonzero(rows.kept))))
                free = [column for column in free if column not in counts]
            rows.questions += row_doubts.repeated_people(columns, *self._apart_from_identifiers(), rows.kept)
        if self.status and not description.time and not roles.reader:
            rows.questions += follow_up(self.kinds, free, self.status.column)

        condition = None if self.status is None else self.status.cases[rows.kept]
        markers = MarkerChoice(rows, self.kinds, free, condition)
        if roles.reader and len(markers.scores) > 1 and not description.score:
            answers = tuple(answer(f'"{column}"', "score", column) for column in markers.scores)
            rows.questions.append(Question("A reader study has one column of ratings. Which is it?", answers))
        rows.notes += [note for scores in markers.scores.values() for note in scores.notes]
        return markers

    def _read_cutoffs(self) -> None:
        columns, roles = self.columns, self.roles
        self.cutoffs: dict[str, tuple[float, ...]] = {}
        self.bands: dict[str, tuple[float, ...]] = {}
        for column in dict.fromkeys([*roles.cut, *roles.bands]):
            scores = self.markers.scores.get(column)
            if scores is None or scores.questions or np.isnan(scores.values).all():
                continue
            cutoffs = tuple(read_cutoff(columns, text, scores, "cut") for text in roles.cut.get(column, ()))
            bands = read_bands(columns, roles.bands[column][0], scores) if column in roles.bands else ()
            self.cutoffs[column], self.bands[column] = cutoffs, bands
            for cutoff in () if column in columns.confirmed else (*cutoffs, *bands):
                self.rows.questions += cutoff_questions(column, scores, cutoff)

    def _orient_ratings(self) -> None:
        """Mirrors the ratings that the user says run the other way, within their own range."""
        if len(self.markers.scores) != 1 or self.status is None:
            return
        ((column, ratings),) = self.markers.scores.items()
        if ratings.questions:
            return
        flips = [self.columns.pair(text, "flip") for text in self.columns.description.flip if text != NONE]
        for pair in flips:
            labels = self.columns.identifiers(pair.column).on(self.rows.kept)
            theirs = labels.rows_with([labels.find(pair.value)])
            finite = ratings.values[theirs & np.isfinite(ratings.values)]
            ends = finite.min() + finite.max() if len(finite) else 0
            ratings.values = np.where(theirs, ends - ratings.values, ratings.values)
            self.rows.notes.append(f'The ratings of "{pair.value}" in column "{pair.column}" were reversed.')
        if NONE not in self.columns.description.flip:
            factors = [self.identities[name] for name in (self.roles.modality, self.roles.reader) if name]
            sign, condition = -1 if column in self.roles.lower else 1, self.status.cases[self.rows.kept]
            self.rows.questions += reversed_ratings(column, ratings.values, sign, condition, factors)
