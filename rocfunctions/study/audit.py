"""The account of what became of a file's rows and columns. It names no patient."""

import re
from dataclasses import replace

import numpy as np

from rocfunctions.datafiles.opening import DATA_FRAME
from rocfunctions.datafiles.table import DataTable
from rocfunctions.questions import as_typed, typed_word
from rocfunctions.study.columns import ColumnAndValue
from rocfunctions.study.description import Description
from rocfunctions.study.design import WITHHELD, Audit, ColumnKind, Loss
from rocfunctions.study.naming import Names
from rocfunctions.study.parsing import ParsedTable
from rocfunctions.study.roles import MARKER
from rocfunctions.study.rows import Cause, Exclusion
from rocfunctions.study.status import Status
from rocfunctions.wording.numbers import joined

_DAY = re.compile(r"\d{4}-\d\d?-\d\d?")
_COMPARISONS = {  # for numbers or labels, and for dates
    "=": ("{}", "{}"),
    "!=": ("other than {}", "other than {}"),
    "<": ("under {}", "before {}"),
    "<=": ("{} or less", "on or before {}"),
    ">": ("over {}", "after {}"),
    ">=": ("{} or more", "on or after {}"),
}


def audit_of(parsed: ParsedTable, status: Status, description: Description, names: Names) -> Audit:
    table, rows, passed_over = parsed.columns.table, parsed.rows, parsed.markers.passed_over
    description = _without_secrets(parsed, description)
    people = np.ones(len(rows.kept), np.int64) if rows.people is None else rows.people
    losses = [
        Loss(
            _reason(parsed, why, names),
            np.repeat(parsed.columns.row_numbers[lost], people[lost]).tolist(),
            int(people[lost & status.cases].sum()),
            int(people[lost & status.controls].sum()),
        )
        for why, lost in rows.left_out.items()
        if people[lost].any()
    ]
    uses = _uses(parsed, status)
    return Audit(
        source=table.source,
        command=_command(description, table),
        rows_read=int(people.sum()),
        left_out=losses,
        skipped=table.skipped,
        columns={column: uses.get(column, "") for column in table.columns},
        passed_over=passed_over,
        notes=tuple(dict.fromkeys(rows.notes)),
        settings=description.settings(),
        kinds={column: parsed.kinds[column].kind for column in table.columns},
    )


def _command(description: Description, table: DataTable) -> str:
    """What repeats the run."""
    if table.source == DATA_FRAME:
        keywords = (f", {keyword}={value!r}" for keyword, value in description.keywords().items())
        return f"rocfunctions.report(data{''.join(keywords)})"
    return (
        f"rocfunctions report {typed_word(table.file or 'FILE')} {as_typed(description.settings())}".strip()
    )


def criterion(parsed: ParsedTable, column: str, operator: str, values: tuple[str, ...], names: Names) -> str:
    """Such as "age under 40", in the user's names."""
    if any(_identifies(parsed, ColumnAndValue(column, operator, value)) for value in values):
        return f"an individually specified {names.column(column)}"
    if operator in ("=", "!="):
        labels = parsed.columns.labels(column)
        values = tuple(names.label(column, labels.names[labels.find(value)]) for value in values)
    words = _COMPARISONS[operator][any(map(_DAY.fullmatch, values))]
    return f"{names.column(column)} {words.format(joined(values, 'or'))}"


def _reason(parsed: ParsedTable, why: Exclusion, names: Names) -> str:
    """It reads after "excluded for"."""
    match why.cause:
        case Cause.CRITERION:
            return criterion(parsed, why.column, why.operator, why.values, names)
        case Cause.NO_STATUS:
            return "an unknown diagnosis"
        case Cause.OTHER_STATUS:
            others = [names.label(why.column, label) for label in why.values]
            return f"another diagnosis ({joined(others, 'or')})" if others else "another diagnosis"
        case Cause.MISSING_VALUE:
            return f"missing {names.column(why.column)}"
        case Cause.HIDDEN:
            return "being filtered out of the data sheet"


def _identifies(parsed: ParsedTable, pair: ColumnAndValue) -> bool:
    """Any identifier does; and so does a date of birth, or any other value that singles somebody out."""
    kind = parsed.kinds[pair.column].kind
    if kind is ColumnKind.IDENTIFIER or pair.column == parsed.roles.patient:
        return True
    if pair.operator not in ("=", "!=") or not (labels := parsed.columns.labels(pair.column)).is_private:
        return False
    place = labels.place(pair.value)
    return kind is not ColumnKind.MEASUREMENT or (place is not None and labels.counts[place] <= 2)


def _without_secrets(parsed: ParsedTable, description: Description) -> Description:
    """Without identifiers or folders."""

    def safe(text: str, compares: bool = True) -> str:
        pair = parsed.columns.split(text, compares)
        return f"{pair.column}{pair.operator}{WITHHELD}" if pair and _identifies(parsed, pair) else text

    def safe_code(text: str) -> str:
        pair = parsed.columns.split(text)
        return safe(text, False) if pair and parsed.kinds[pair.column].kind is ColumnKind.IDENTIFIER else text

    return replace(
        description.without_folders(),
        where=tuple(map(safe, description.where)),
        missing=tuple(map(safe_code, description.missing)),
        validate=description.validate and safe(description.validate),
    )


def _uses(parsed: ParsedTable, status: Status) -> dict[str, str]:
    roles, lower = parsed.roles, set(parsed.roles.lower)
    uses = {column: [use for use in named if use != MARKER] for column, named in roles.uses.items()}
    for column in parsed.markers.scores:
        direction = "lower" if column in lower else "higher"
        uses.setdefault(column, []).insert(0, f"a marker: {direction} scores point to the condition")
    for column in dict.fromkeys(pair.column for pair in roles.where):
        uses.setdefault(column, []).append("chooses the rows")
    labels = " or ".join(f'"{label}"' for label in status.case_labels)
    uses[status.column] = [f"the status: {labels} has the condition"]
    uses |= {column: [f"passed over: {why}"] for column, why in parsed.markers.passed_over.items()}
    return {column: " ".join(f"{use[0].upper()}{use[1:]}." for use in each) for column, each in uses.items()}
