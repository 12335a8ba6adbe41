"""A systematic review, with a row of 2×2 counts for each study."""

from rocfunctions.analysis.review import analyse_review
from rocfunctions.documents.report.of_review import write_up_review
from rocfunctions.study.review_table import ReviewStudy, build_review
from rocfunctions.study_kinds.kind import ANY_ROWS, StudyKind, from_table

KIND: StudyKind[ReviewStudy] = StudyKind(
    "a systematic review",
    "review",
    ANY_ROWS | {"by"},
    from_table(build_review),
    lambda study, advance: write_up_review(analyse_review(study)),
)
