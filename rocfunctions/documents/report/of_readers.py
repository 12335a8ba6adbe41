"""The report on a reader study."""

from itertools import chain

import numpy as np

from rocfunctions.analysis.reader_study import ReaderFindings
from rocfunctions.documents.paper import FlowBox, NumberedFigure, NumberedTable, commented
from rocfunctions.documents.report import reader_exhibits as exhibits
from rocfunctions.documents.report.audit import audit_sheet, how_read
from rocfunctions.documents.report.curves import first_shown
from rocfunctions.documents.report.participants import (
    People,
    as_a_name,
    counted_box,
    group_names,
    groups_box,
    participants_table,
    used_rows,
)
from rocfunctions.documents.report.parts import Numbering, Part
from rocfunctions.documents.report.write_up import MainText, Overview, WriteUp
from rocfunctions.wording import aucs, readers
from rocfunctions.wording.cutoffs import interval_methods
from rocfunctions.wording.numbers import counted, each_once, joined, rate, sentences
from rocfunctions.wording.scores import number_text
from rocfunctions.wording.sources import cite

_MOST_READERS_IN_THE_MAIN_TEXT = 20
_MOST_ARMS = 4  # of the flow diagram
_UNNAMED = "With the condition", "Without the condition"
_ONE_DIRECTION = (
    "Keep only the test of non-inferiority that was planned: the new modality against the standard."
)


def write_up_readers(findings: ReaderFindings) -> WriteUp:
    study, readings, main, supplement = findings.study, findings.readings, Numbering(""), Numbering()
    people = People(study, "a missing rating")
    flow = _flow(findings, people, main.figure())
    described = [_cases_table(findings, people, main.table())] if study.described else []
    means = exhibits.means_table(findings, main.table())
    compared = any(outcome.test or outcome.standalone for outcome in findings.outcomes)
    differences = [exhibits.differences_table(findings, main.table())] if compared else []
    few = len(readings.readers) * len(readings.modalities) <= 2 * _MOST_READERS_IN_THE_MAIN_TEXT
    each_reader = exhibits.each_reader_table(findings, (main if few else supplement).table())
    curves = exhibits.average_figure(findings, main.figure())
    tables = [*described, means, *differences, *[each_reader] * few]
    said = _findings(findings)
    shown = joined([*(table.label for table in (means, *differences)), curves.label])
    shown += f" show the readers' mean performance, and {each_reader.label} that of each reader."
    direction = _ONE_DIRECTION if study.margin is not None and len(readings.modalities) > 1 else ""
    results = [
        _participants(findings, people, flow.label, described),
        sentences(shown, commented(said[0], *findings.cautions, direction)),
        *said[1:],
    ]
    stard = {"14": "Methods", "16": "Methods", "19": flow.label, "24": f"Results; {means.label}"}
    stard["20"] = "".join(table.label for table in described)
    if findings.cutoff is not None:
        stard |= {"12a": "Methods", "23": each_reader.label}
    return WriteUp(
        "Diagnostic accuracy in a reader study",
        study.audit.source,
        findings.cautions,
        f"{used_rows(people.count, study.audit.rows_read)}. {_size(findings)}",
        reading=how_read(study),
        main=MainText(_methods(findings, people), results, tables, [flow, curves]),
        overview=Overview(means, said, exhibits.average_chart(findings)),
        parts=_parts(findings, [] if few else [each_reader], supplement),
        stard=stard,
        audit=audit_sheet(people),
    )


def _groups(findings: ReaderFindings) -> tuple[str, str]:
    """For headings. Every patient of a reader study is called a case, so unnamed groups need other words."""
    study = findings.study
    named = as_a_name(study.positive_label) and as_a_name(study.negative_label)
    return group_names(study) if named else _UNNAMED


def _size(findings: ReaderFindings) -> str:
    study, readings = findings.study, findings.readings
    if _groups(findings) == _UNNAMED:
        return readers.study_size(readings)
    return readers.study_size(
        readings, (f"classified as {study.positive_label}", f"as {study.negative_label}")
    )


def _participants(
    findings: ReaderFindings, people: People, figure: str, described: list[NumberedTable]
) -> str:
    algorithm = readers.algorithm_name(findings.readings)
    return sentences(
        people.exclusions(figure, "reading") if people.excluded else "",
        _size(findings),
        algorithm and f"An algorithm ({algorithm}) also rated the cases.",
        "" if people.excluded else f"{figure} shows the design.",
        *(f"{table.label} describes the cases." for table in described),
    )


def _flow(findings: ReaderFindings, people: People, label: str) -> NumberedFigure:
    readings = findings.readings
    arms = [
        f"{readers.modality(name)}\n{counted(len(readings.readers), 'reader')}\n".lstrip()
        + counted(rated.sum(), "reading")
        for name, rated in zip(readings.modalities[:_MOST_ARMS], readings.rated, strict=False)
    ]
    if algorithm := readings.algorithm:
        arms.append(
            f"{readers.algorithm_name(readings)}\n{counted(algorithm.rated.any(axis=0).sum(), 'case')}"
        )
    cases = FlowBox(groups_box("Cases", _groups(findings), readings.sizes), list(map(FlowBox, arms)))
    notes = first_shown(len(readings.modalities), _MOST_ARMS, "modalities")
    if people.excluded:
        cases = FlowBox(counted_box("Readings included", people.count), [cases])
        notes.append("The numbers assessed and excluded are of readings.")
    return people.flow_diagram(label, cases, notes)


def _cases_table(findings: ReaderFindings, people: People, label: str) -> NumberedTable:
    study = findings.study
    assert study.patients is not None
    rated = np.flatnonzero(people.used)
    rows = rated[np.unique(study.patients.values[rated], return_index=True)[1]]
    groups = dict(zip(_groups(findings), (study.condition[rows], ~study.condition[rows]), strict=True))
    return participants_table(label, groups, [variable.on(rows) for variable in study.described], "cases")


def _findings(findings: ReaderFindings) -> list[str]:
    """A paragraph for each measure."""
    name = readers.algorithm_name(findings.readings)
    said = [readers.findings(outcome, name, margin=findings.study.margin) for outcome in findings.outcomes]
    for prevalence, outcomes in findings.predictive_values.items():
        source = "We assumed a" if prevalence in findings.study.prevalences else "We used the sample's"
        said.append(sentences(f"{source} prevalence of {rate(prevalence)}.", *map(readers.means, outcomes)))
    return said


def _methods(findings: ReaderFindings, people: People) -> list[str]:
    study, analysis, readings, cutoff = findings.study, findings.analysis, findings.readings, findings.cutoff
    curves = [whose for whose in (readings, readings.algorithm) if whose and whose.yes is None]
    each_reader = []
    if curves:
        single = [each for whose in curves for row in analysis.each_auc(whose) for each in row]
        who = "each reader" if readings.yes is None else "the algorithm"
        interval = aucs.interval_method(single, conventional=study.conventional)
        each_reader.append(f"We estimated {who}'s {aucs.in_full(with_roc=True)}, with {interval}.")
    if cutoff is not None:
        each_reader += [
            "" if curves else "We estimated sensitivity and specificity with 95% confidence intervals (CIs).",
            readers.cutoff_rule(readings, cutoff, findings.algorithm_cutoff),
            f"For a single reader, {interval_methods(study.conventional, ratios=False)}",
        ]
    if readings.sign < 0:
        each_reader.append("Lower ratings indicated the condition.")
    if findings.predictive_values:
        each_reader.append(
            "Positive and negative predictive values (PPV and NPV) followed from Bayes' theorem."
        )

    overall = [readers.method(analysis, "results")]
    if len(readings.modalities) > 2:
        overall.append(f"Pairs of modalities were compared with Holm's correction {cite(aucs.HOLM)}.")
    if any(outcome.standalone for outcome in findings.outcomes):
        overall.append(
            "The algorithm was compared with the readers in the same way, on the cases that they rated."
        )
    if study.margin is not None:
        margin = number_text(study.margin)
        overall.append(f"Non-inferiority was concluded if the 95% CI excluded a loss of {margin} in AUC.")
    if readings.yes is None and len(readings.readers) > 1:
        overall.append(
            f"ROC curves were averaged so as to preserve their area {cite(readers.CHEN_SAMUELSON)}."
        )
    if readings.rated.all() and not people.excluded:
        overall.append("No readings were missing.")
    return [sentences(*each_reader), sentences(*overall)]


def _parts(findings: ReaderFindings, overflow: list[NumberedTable], numbering: Numbering) -> list[Part]:
    tables = [*overflow, *exhibits.variance_tables(findings, numbering)]
    parts = [Part("Readers", "The readers", [*tables, *exhibits.reader_figures(findings, numbering)])]
    if agreements := findings.agreements:
        subject = "the ratings" if findings.cutoff is None else "whether a case was positive"
        title = f"Agreement between readers on {subject}"
        table = exhibits.agreement_table(findings, numbering.table())
        method = readers.kappa_method(next(iter(agreements.values())))
        cautions = each_once(chain.from_iterable(map(readers.kappa_cautions, agreements.values())))
        parts.append(Part("Agreement", title, [table], methods=method, cautions=cautions))
    return parts
