"""A study in which several readers rate the same cases."""

from rocfunctions.analysis.reader_study import analyse_readers
from rocfunctions.documents.report.of_readers import write_up_readers
from rocfunctions.study.building import build_reader_study
from rocfunctions.study.design import ReaderStudy
from rocfunctions.study_kinds.kind import ANY_PEOPLE, StudyKind, from_table


def _live(study: ReaderStudy) -> bytes:
    from rocfunctions.documents.templates.live import live_readings  # slow to import

    return live_readings(study)


KIND: StudyKind[ReaderStudy] = StudyKind(
    "a reader study",
    "reader",
    ANY_PEOPLE - {"count"} | {"modality", "algorithm", "flip", "margin"},
    from_table(build_reader_study),
    lambda study, advance: write_up_readers(analyse_readers(study)),
    _live,
)
