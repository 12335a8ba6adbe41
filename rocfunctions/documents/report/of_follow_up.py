"""The report on markers of a future event."""

from rocfunctions.analysis.follow_up import FollowUpFindings, FollowUpStudy
from rocfunctions.documents.paper import FlowBox, NumberedFigure, NumberedTable, commented
from rocfunctions.documents.report import follow_up_exhibits as exhibits
from rocfunctions.documents.report.aucs import MOST_PAIRS, assessed, directions, in_a_title
from rocfunctions.documents.report.audit import audit_sheet, how_read
from rocfunctions.documents.report.participants import (
    People,
    as_a_name,
    counted_box,
    participants_table,
)
from rocfunctions.documents.report.parts import MOST_SAID, Brief, Numbering, Part, with_numbered_tables
from rocfunctions.documents.report.stard import usual_answers
from rocfunctions.documents.report.write_up import MainText, Overview, WriteUp
from rocfunctions.stats.variables import Variable
from rocfunctions.wording import follow_up as wording
from rocfunctions.wording.aucs import in_full, with_holm
from rocfunctions.wording.cutoffs import no_cutoff, rates_with_cis, youden_method
from rocfunctions.wording.numbers import (
    capitalised,
    count_and_share,
    joined,
    sentences,
    whole,
    with_ci,
)
from rocfunctions.wording.scores import ScoreWords, name_and_unit, without_unit

_NAME_THE_UNIT = "Add the unit of time here, or put it in the name of the follow-up column and analyse again."


def write_up_follow_up(findings: FollowUpFindings) -> WriteUp:
    study, main, supplement = findings.study, Numbering(""), Numbering()
    people, markers = _Participants(study), [each.marker for each in findings.markers]
    described, accuracy = people.table(main.table()), exhibits.accuracy_table(findings, main.table())
    flow, curves = people.diagram(main.figure()), exhibits.roc_figure(findings, main.figure())
    over_time, at_cutoffs = exhibits.over_time_figure(findings, main.figure()), _cutoffs(findings)
    aucs, brief = [*exhibits.auc_tables(findings, supplement)], Brief(results=_aucs(findings))
    parts = [
        Part("AUCs", "AUCs at each horizon, and over time", aucs, cautions=findings.cautions, brief=brief)
    ]
    if findings.pairs:
        brief = Brief(results=_comparisons(findings), table=exhibits.comparison_table(findings))
        parts.append(Part("Comparisons", "Comparisons of the markers", [], brief=brief))
    room = 1 if len(findings.pairs) <= MOST_PAIRS else 0
    parts, tables = with_numbered_tables(parts, main, supplement, room)
    shown = f"{accuracy.label} and {curves.label} show the accuracy of {assessed(markers)}"
    first, *others = (part.main_results for part in parts)
    results = [sentences(f"{shown}, and {over_time.label} the AUC over time.", first), *others, at_cutoffs]
    chart = exhibits.roc_chart_at(findings, study.horizons[0])
    return WriteUp(
        f"Prognostic accuracy of {in_a_title(markers)}",
        study.audit.source,
        findings.cautions,
        people.rows_sentence(),
        reading=how_read(study),
        main=MainText(
            _methods(findings, people),
            [people.results(flow.label, described.label), *results],
            [described, accuracy, *tables],
            [flow, curves, over_time],
        ),
        overview=Overview(accuracy, [*(part.brief.results for part in parts), at_cutoffs], chart),
        parts=parts,
        stard=usual_answers(accuracy.label, described.label, flow.label),
        audit=audit_sheet(people, groups=people.counts),
    )


def _methods(findings: FollowUpFindings, people: People) -> list[str]:
    study, results = findings.study, [at for each in findings.markers for at in each.at_horizons]
    competing, markers = study.follow_up.has_competing, [each.marker for each in findings.markers]
    cutoffs = [(at.marker, cutoff) for at in results for cutoff in at.cutoffs]
    chosen = sum(cutoff.is_chosen for _, cutoff in cutoffs)
    preset = [without_unit(marker.name) for marker in markers if marker.cutoffs]
    interval = wording.auc_interval_method([at.auc for at in results], study.conventional)
    times = wording.times_text(study.horizons, study.unit)
    opening = (
        f"We assessed {assessed(markers)} at {times} by the time-dependent {in_full()}, with {interval}."
    )
    return [
        sentences(
            commented(opening, "" if study.unit else _NAME_THE_UNIT),
            wording.method(competing),
            directions(markers),
            f"{wording.COMPARISON}{with_holm(len(findings.pairs))}." if findings.pairs else "",
            wording.c_method(competing),
        ),
        sentences(
            f"Cutoffs for {joined(preset)} were prespecified." if preset else "",
            youden_method(chosen, bool(preset), False) if chosen else "",
            "Sensitivity and specificity used the same weights and the same kind of CI." if cutoffs else "",
            people.missing_method(markers),
        ),
    ]


def _aucs(findings: FollowUpFindings) -> str:
    unit, scores = findings.study.unit, [m for m in findings.markers if not m.marker.is_yes_no][:MOST_SAID]
    said = [
        wording.aucs_over_time(
            without_unit(each.marker.name),
            {wording.time_text(at.horizon.time, unit): at.auc for at in each.at_horizons[:MOST_SAID]},
        )
        for each in scores
    ]
    indices = [
        f"{with_ci(each.concordance.c, named=False)} for {without_unit(each.marker.name)}" for each in scores
    ]
    return sentences(*said, f"Harrell's C was {joined(indices)}." if indices else "")


def _comparisons(findings: FollowUpFindings) -> str:
    first = findings.pairs[0]
    leading = [pair for pair in findings.pairs if pair.first is first.first and pair.second is first.second]
    return sentences(
        *(
            wording.comparison(
                wording.time_text(pair.time, findings.study.unit),
                *(without_unit(pair.first.name), without_unit(pair.second.name), pair.difference),
                holm_p=pair.holm_p,
            )
            for pair in leading[:MOST_SAID]
        )
    )


def _cutoffs(findings: FollowUpFindings) -> str:
    """At the first horizon."""
    study, said = findings.study, list[str]()
    time = study.horizons[0]
    for at in [each for each in findings.at(time) if each.cutoffs][:MOST_SAID]:
        cutoff, words = at.cutoffs[0], ScoreWords(at.marker.sign, at.marker.score_names)
        name, unit = name_and_unit(at.marker.name)
        test = name if at.marker.is_yes_no else f"{name} of {words.in_words(cutoff.score, unit=unit)}"
        opening = "" if said else f"For an event by {wording.time_text(time, study.unit)}, "
        said.append(
            f"{opening}{test} had {rates_with_cis(cutoff.rates.sensitivity, cutoff.rates.specificity)}."
        )
    without = [
        without_unit(m.marker.name) for m in findings.markers if not any(at.cutoffs for at in m.at_horizons)
    ]
    return sentences(*said, no_cutoff(without) if without else "")


class _Participants(People):
    study: FollowUpStudy

    def __init__(self, study: FollowUpStudy) -> None:
        super().__init__(study)
        event, censored = study.follow_up.event, study.follow_up.censored
        self._groups, self._endings = {}, {}
        for rows, label, kind, ending in (
            (event, study.positive_label, "event", "had the event"),
            (~(event | censored), study.competing_label, "competing event", "had a competing event"),
            (censored, "", "censored", "were censored"),
        ):
            if (rows & self.used).any():
                name = capitalised(as_a_name(label) or kind)
                self._groups[name] = rows & self.used
                self._endings[name] = f"{ending} ({label})" if as_a_name(label) else ending
        self.counts = {name: int(rows.sum()) for name, rows in self._groups.items()}

    def rows_sentence(self) -> str:
        each = ", ".join(f"{name.lower()} {whole(count)}" for name, count in self.counts.items())
        return self.rows_used(
            f"{each}. The event is that {self._event()}, and the time is {self.study.time_name}"
        )

    def results(self, figure: str, table: str) -> str:
        opening, those = self.introduction(figure)
        each = [
            f"{count_and_share(self.counts[name], self.count)} {end}" for name, end in self._endings.items()
        ]
        note = "" if as_a_name(self.study.positive_label) else f"Name the event here: {self._event()}."
        return sentences(opening, commented(f"{those}, {joined(each)} ({table}).", note))

    def table(self, label: str) -> NumberedTable:
        study = self.study
        time = Variable(f"Follow-up{f', {study.unit}s' if study.unit else ' time'}", study.follow_up.times)
        return participants_table(label, self._groups, [time, *study.described, *study.markers])

    def diagram(self, label: str) -> NumberedFigure:
        endings = [FlowBox(counted_box(name, count)) for name, count in self.counts.items()]
        return self.flow_diagram(label, FlowBox(counted_box("Included", self.count), endings))

    def _event(self) -> str:
        return f"{self.study.status} is {self.study.positive_label}"
