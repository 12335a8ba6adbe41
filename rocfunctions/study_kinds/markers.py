"""A study of one or more markers, with a row for each person or observation."""

from rocfunctions.analysis.markers import analyse
from rocfunctions.documents.report.of_markers import write_up_markers
from rocfunctions.study.building import build_marker_study
from rocfunctions.study.design import MarkerStudy
from rocfunctions.study_kinds.kind import ANY_PEOPLE, StudyKind, from_table


def _live(study: MarkerStudy) -> bytes:
    from rocfunctions.documents.templates.live import live_primer  # slow to import

    return live_primer(study)


KIND: StudyKind[MarkerStudy] = StudyKind(
    "a study of markers",
    None,
    ANY_PEOPLE | {"bands", "indeterminate", "margin", "by", "adjust", "panel", "log", "base", "validate"},
    from_table(build_marker_study),
    lambda study, advance: write_up_markers(analyse(study, advance)),
    _live,
)
