"""Finding the status when the user names none."""

import re

from rocfunctions.datafiles.table import listing
from rocfunctions.inputs.missing_codes import looks_like_code
from rocfunctions.inputs.spellings import one_number
from rocfunctions.questions import DoubtError, OptionError, Question, answer
from rocfunctions.stats.estimates import Flags
from rocfunctions.study.categories import two_results
from rocfunctions.study.columns import Columns, LabelColumn
from rocfunctions.study.design import SCORABLE, ColumnKind
from rocfunctions.study.doubts.labels import with_counts
from rocfunctions.study.doubts.rows import heads_runs
from rocfunctions.study.headings import Hint, hint_of
from rocfunctions.study.kinds import Kinds
from rocfunctions.study.status import likely_case

MOST_LABELS = 12  # more are no list of diagnoses
MOST_OFFERED = 8  # columns, so that the question can be read at a glance

_DIAGNOSIS = re.compile(r"diagn|dx|disease|group|grup|outcome|status|class|cohort|truth|target|label", re.I)
_RISK_FACTOR = re.compile(r"smok|rauch|fum[ae]|alcohol|treat|trt|\barm\b|\bside\b", re.IGNORECASE)


def possible_statuses(kinds: Kinds, rows: Flags) -> list[LabelColumn]:
    """The columns that could say who has the condition, the likeliest first. Sex is never one."""
    columns, roles = kinds.columns, kinds.roles
    free = [column for column in columns.table.columns if column not in roles.taken]
    few = [columns.labels(column).on(rows) for column in free if _may_be_status(kinds, column)]
    pairs = [each for each in few if len(each.keys) == 2 and (each.counts.sum() > 2 or heads_runs(each))]
    rivals = [labels for labels in few if _could_be_diagnoses(kinds, labels)]
    if pairs and rivals:  # a rival that is the only marker is no rival
        markers = {*roles.markers, *roles.panel} or {name for name in free if not kinds[name].why_passed_over}
        rivals = [labels for labels in rivals if markers - {labels.column}]
    return sorted(pairs + rivals, key=_unlikeliness)


def _may_be_status(kinds: Kinds, column: str) -> bool:
    verdict = kinds[column]
    if verdict.kind is ColumnKind.MEASUREMENT:
        return verdict.is_guess or (
            len(kinds.table.frame) < 2 * MOST_LABELS and not kinds.columns.has_decimals(column)
        )
    if hint_of(column) is Hint.CATEGORY or verdict.kind not in (*SCORABLE, ColumnKind.CATEGORY):
        return False
    return not kinds.columns.holds_sexes(column)


def _unlikeliness(labels: LabelColumn) -> tuple[bool, ...]:
    name = labels.column
    return (
        bool(_RISK_FACTOR.search(name)),
        not _DIAGNOSIS.search(name),
        len(labels.keys) != 2,
        bool(two_results(labels.names)),
        likely_case(labels) is None,
    )


def _could_be_diagnoses(kinds: Kinds, labels: LabelColumn) -> bool:
    """Two labels with mistakes or codes for unknown; a few diagnoses; or a tick for each case."""
    count, total, verdict = len(labels.keys), labels.counts.sum(), kinds[labels.column]
    if count == 1:
        return 0.1 <= total / len(labels.codes) <= 0.9 and total > 2
    if not 2 < count <= MOST_LABELS or labels.is_private:
        return False
    if _DIAGNOSIS.match(labels.column):
        return True
    if verdict.kind is ColumnKind.GRADE and not verdict.is_guess:
        return False
    numbers = [number for name in labels.names if (number := one_number(name)) is not None]
    if len(numbers) == count:
        groups = [number for number in numbers if not looks_like_code(number)]
        return (
            all(map(float.is_integer, numbers)) and 2 <= len(groups) <= 3 and max(groups) + 1 not in numbers
        )
    return len(numbers) <= 3


def only_status(columns: Columns, candidates: list[LabelColumn]) -> str:
    named = [*columns.description.positive, *columns.description.negative]
    fitting = [labels for labels in candidates if all(labels.place(label) is not None for label in named)]
    candidates = (fitting or candidates)[:MOST_OFFERED]
    usable = [labels.column for labels in candidates if len(labels.keys) > 1]
    if not usable:
        raise OptionError(
            f"No column of {columns.table.source} plainly says who has the condition, with a few labels such "
            f"as 1 and 0. Choose the status among {listing(columns.table.columns)}, or say that the file is "
            "a table of rating counts.",
            "status",
        )
    if len(candidates) == 1 and not _RISK_FACTOR.search(usable[0]):
        return usable[0]
    held = "; ".join(
        f'"{labels.column}" holds {with_counts(labels)}'
        if len(labels.keys) > 1
        else f'"{labels.column}" holds one label and blanks, which need a label of their own first'
        for labels in candidates
    )
    answers = tuple(answer(f'The status is "{column}"', "status", column) for column in usable)
    raise DoubtError([Question(f"Which column says who has the condition? {held}.", answers)])
