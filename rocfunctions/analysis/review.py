"""The analysis of a systematic review."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from rocfunctions.analysis.observed import CONFIDENCE
from rocfunctions.errors import NoAnswerError
from rocfunctions.stats.bootstrap import SEED
from rocfunctions.stats.estimates import Estimate
from rocfunctions.stats.proportions import proportion
from rocfunctions.stats.review import (
    Funnel,
    GroupTest,
    Review,
    Studies,
    compare_groups,
    deeks_test,
    pool_studies,
)
from rocfunctions.stats.variables import Variable
from rocfunctions.study.review_table import ReviewStudy
from rocfunctions.wording import reviews
from rocfunctions.wording.numbers import joined


@dataclass(frozen=True)
class GroupedStudies:
    """A group with one study, or with no best fit, is not pooled and has no part in the test."""

    name: str
    sizes: Mapping[str, int]
    pooled: Mapping[str, Review]
    test: GroupTest | None


@dataclass(frozen=True)
class ReviewFindings:
    """`shares` has each study's sensitivity and specificity."""

    study: ReviewStudy
    review: Review
    shares: Sequence[Sequence[Estimate]]
    funnel: Funnel
    groups: Sequence[GroupedStudies]
    cautions: Sequence[str]


def analyse_review(study: ReviewStudy) -> ReviewFindings:
    studies = study.studies
    review = pool_studies(studies, CONFIDENCE, study.conventional)
    shares = [
        [proportion(count, total, CONFIDENCE, study.conventional) for count, total in zip(*each, strict=True)]
        for each in zip(studies.correct.tolist(), studies.totals.tolist(), strict=True)
    ]
    cautions = reviews.cautions(review)
    if repeated := [name for name, count in Counter(study.names).items() if count > 1]:
        cautions.append(
            f"There is more than one row for {joined(repeated)}. The model takes each row as a separate "
            "study, so keep one row for each set of participants."
        )
    groups = [_grouped(study, variable) for variable in study.groups]
    return ReviewFindings(study, review, shares, deeks_test(studies), groups, cautions)


def _grouped(study: ReviewStudy, variable: Variable) -> GroupedStudies:
    members = {label: variable.values == code for code, label in enumerate(variable.labels)}
    pooled, test = {}, None
    for label, rows in members.items():
        if np.count_nonzero(rows) > 1:
            with suppress(NoAnswerError):
                pooled[label] = pool_studies(
                    Studies(study.studies.counts[rows]), CONFIDENCE, study.conventional
                )
    if len(pooled) > 1:
        belongs = np.array([members[label] for label in pooled])
        tested = belongs.any(axis=0)
        with suppress(NoAnswerError):
            test = compare_groups(Studies(study.studies.counts[tested]), belongs.argmax(axis=0)[tested], SEED)
    sizes = {label: int(rows.sum()) for label, rows in members.items() if rows.any()}
    return GroupedStudies(variable.name, sizes, pooled, test)
