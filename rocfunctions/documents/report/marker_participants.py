"""Who took part in a study of markers, and what their results were."""

from dataclasses import replace

import numpy as np

from rocfunctions.analysis.markers import Findings
from rocfunctions.analysis.observed import missing_results
from rocfunctions.analysis.single import MarkerFindings
from rocfunctions.documents.paper import FlowBox, NumberedFigure, NumberedTable, commented
from rocfunctions.documents.report.curves import first_shown
from rocfunctions.documents.report.participants import (
    People,
    absent_results,
    as_a_name,
    group_names,
    groups_box,
    participants_table,
)
from rocfunctions.stats.estimates import Flags
from rocfunctions.stats.variables import Variable
from rocfunctions.study.design import Marker, MarkerStudy
from rocfunctions.wording.numbers import (
    count_and_share,
    counted,
    joined,
    sentences,
    whole,
)
from rocfunctions.wording.scores import without_unit

_MOST_IN_THE_DIAGRAM = 4  # markers
_NAME_THE_GROUPS = "Name the condition here, or give the two groups names and analyse again."


class Participants(People):
    study: MarkerStudy

    def __init__(self, findings: Findings) -> None:
        super().__init__(findings.study)
        self._markers, self._analysed, self._names = findings.markers, findings.rows, group_names(self.study)

    def rows_sentence(self) -> str:
        study, controls = self.study, self.count - self.cases
        return self.rows_used(
            f"{counted(self.cases, 'case')} ({study.status} is {study.positive_label}) and "
            f"{counted(controls, 'control')} ({study.negative_label})"
        )

    def results(self, figure: str, table: str) -> str:
        opening, those = self.introduction(figure)
        missing = [
            f"{without_unit(each.name)} in {whole(count)}"
            for each in self._markers
            if (count := int(np.count_nonzero(self.used & missing_results(each.marker))))
        ]
        lacking = f"Results were missing for {joined(missing)}." if missing else ""
        return sentences(opening, self._diagnoses(those, table), lacking, self._held_out())

    def table(self, label: str) -> NumberedTable:
        study = self.study
        sets = {"": self.used}
        if study.held_out is not None:
            sets = {"Development: ": self.used & ~study.held_out, "Validation: ": self.used & study.held_out}
        groups = {
            f"{which}{name}": rows & group
            for which, rows in sets.items()
            for name, group in zip(self._names, (study.condition, ~study.condition), strict=True)
        }
        markers = {each.name: each.marker for each in self._markers}
        others = (*study.described, *study.groups, *study.covariates, *study.panel)
        variables: dict[str, Variable | Marker] = {
            each.name: each for each in others if each.name not in markers
        }
        who = "participants" if study.patients is None else "observations"
        return participants_table(label, groups, [*variables.values(), *markers.values()], who)

    def diagram(self, label: str) -> NumberedFigure:
        study, shown, rows = self.study, self._markers[:_MOST_IN_THE_DIAGRAM], self.used & self._analysed
        below = [FlowBox(each.name, self._results(each, rows), stacked=True) for each in shown]
        if len(shown) == 1:
            below = [replace(below[0], stacked=False)]
        included = FlowBox(
            self._box("Included" if study.held_out is None else "Development set", rows), below
        )
        if study.held_out is not None:
            validation = self._box(f"Validation set: {study.held_out_name}", self.used & study.held_out)
            included = FlowBox(self._box("Included", self.used), [included], validation)
        notes = ["Within each box, participants are counted by the reference standard."]
        if study.patients is not None:
            notes.append(f"The counts are of observations,{self.from_patients()}.")
        notes += first_shown(len(self._markers), len(shown))
        return self.flow_diagram(label, included, notes)

    def _results(self, findings: MarkerFindings, rows: Flags) -> list[FlowBox]:
        marker = findings.marker
        if cutoff := findings.recommended:
            tp, fp, fn, tn = cutoff.counts
            words = findings.words
            positive = f"Positive: {words.positive(cutoff.score, alone=True)}"
            negative = f"Negative: {words.negative(cutoff.score)}"
            if words.names and findings.tally.scores[1:].tolist() == [cutoff.score]:
                negative, positive = map(words.written, findings.tally.scores.tolist())
            results = [self._counts(positive, tp, fp), self._counts(negative, fn, tn)]
        else:
            tally = findings.tally
            results = [self._counts("Measured", tally.n_positive, tally.n_negative)]
        for text, flags in absent_results(marker).items():
            if (flags & rows).any():
                results.append(self._box(text, flags & rows))
        return list(map(FlowBox, results))

    def _box(self, text: str, rows: Flags) -> str:
        cases = int(np.count_nonzero(rows & self.study.condition))
        return self._counts(text, cases, int(np.count_nonzero(rows)) - cases)

    def _counts(self, text: str, *counts: int) -> str:
        return groups_box(text, self._names, counts)

    def _diagnoses(self, those: str, table: str) -> str:
        study, share = self.study, f"{those}, {count_and_share(self.cases, self.count)}"
        case, control = map(as_a_name, (study.positive_label, study.negative_label))
        if not case:
            return commented(f"{share} had the target condition ({table}).", _NAME_THE_GROUPS)
        others = f" and {whole(self.count - self.cases)} as {control}" if control else ""
        return f"{share} were classified as {case}{others} ({table})."

    def _held_out(self) -> str:
        study = self.study
        if study.held_out is None:
            return ""
        held_out, others = (int(np.sum(self.used & rows)) for rows in (study.held_out, ~study.held_out))
        return (
            f"The validation set ({study.held_out_name}) comprised {whole(held_out)}; unless stated "
            f"otherwise, results are for the {whole(others)} in the development set."
        )
