"""The account of every row and column of the user's file, by number and name alone."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from textwrap import shorten

import numpy as np

from rocfunctions.analysis.observed import missing_rows
from rocfunctions.datafiles.layout import EMPTY
from rocfunctions.datafiles.table import listing
from rocfunctions.documents.blocks import Block, Column, Heading, Note, ResultLine, Sheet, TableBlock, Text
from rocfunctions.documents.report.participants import People
from rocfunctions.documents.report.parts import TEXT, TableRow, tabulate
from rocfunctions.documents.styles import COUNT
from rocfunctions.study.design import Audit, Loss, Marker, Study
from rocfunctions.wording.numbers import capitalised, counted, uncapitalised

MOST_LISTED = 240_000  # row numbers or runs of them, which keeps any report under 2 MB
_LINES_A_CELL = 20
_LETTERS_A_LINE = 50
_MOST_ALIKE, _LETTERS_OF_NAMES = 6, 500


def how_read(study: Study) -> list[str]:
    """What the run decided by itself about the file."""
    audit, passed_over = study.audit, defaultdict(list)
    for name, reason in audit.passed_over.items():
        passed_over[reason].append(name)
    return [
        *audit.notes,
        *(f"Passed over {listing(names)}: {reason}." for reason, names in passed_over.items()),
        *(
            f"Not read as data: {counted(len(rows), 'row')} ({uncapitalised(reason)})."
            for reason, rows in audit.skipped.items()
            if reason != EMPTY and len(rows)
        ),
    ]


def _missing(study: Study, markers: Sequence[Marker]) -> list[Loss]:
    """The cases and controls that lack each marker or further variable."""
    losses = []
    for name, absent in missing_rows(study, markers).items():
        if lost := int(np.count_nonzero(absent)):
            cases = int(np.count_nonzero(absent & study.condition))
            losses.append(Loss(f"missing {name}", study.row_numbers[absent], cases, lost - cases))  # type: ignore[arg-type]
    return losses


def audit_sheet(
    people: People, markers: Sequence[Marker] = (), groups: Mapping[str, int] | None = None
) -> Sheet:
    """`markers` are those analysed, if not all were. `groups` replace cases and controls."""
    study, audit, count, cases = people.study, people.study.audit, people.count, people.cases
    heads = (next(iter(groups)), "Others") if groups else ("Cases", "Controls")
    lines = [ResultLine(name, rows, COUNT) for name, rows in (groups or {}).items()] or [
        ResultLine("Rows of cases", cases, COUNT, hint=f"{study.status} is {study.positive_label}"),
        ResultLine(
            "Rows of controls", count - cases, COUNT, hint=f"{study.status} is {study.negative_label}"
        ),
    ]
    blocks: list[Block] = [
        Note(f"Data: {audit.source}"),
        *map(Text, audit.notes),
        Heading("Rows"),
        ResultLine("Rows read", audit.rows_read, COUNT),
        ResultLine("Rows left out", audit.rows_read - count, COUNT),
        ResultLine("Rows used", count, COUNT, hint="Each marker is analysed on all of its own rows."),
        *lines,
        Heading("Columns"),
        _columns(audit),
        Heading("The command that repeats this analysis"),
        Text(audit.command),
    ]
    if skipped := [Loss(reason, rows, 0, 0) for reason, rows in audit.skipped.items() if len(rows)]:
        blocks += [Heading("Rows that are not data"), _by_reason(skipped, heads, MOST_LISTED // 10)]
    if audit.left_out:
        blocks += [Heading("Rows left out of the study"), _by_reason(audit.left_out, heads, MOST_LISTED // 2)]
    if missing := _missing(study, markers or study.markers):
        blocks += [
            Heading("Missing values"),
            Note("Such a row is left out only of the analyses that need the missing value."),
            _by_reason(missing, heads, MOST_LISTED // 2),
        ]
    return Sheet("Data audit", "Data audit", blocks, (26, 8, 8, 9, 2, 50))


def _columns(audit: Audit) -> TableBlock:
    """Many columns of one kind and use share a row."""
    rows, alike = [], defaultdict(list)
    for name, use in audit.columns.items():
        alike[audit.kinds[name].value.capitalize(), use or "Not used."].append(name)
    for (kind, use), names in alike.items():
        if len(names) <= _MOST_ALIKE:
            rows += [(name, kind, use) for name in names]
        else:
            listed = shorten(", ".join(names), _LETTERS_OF_NAMES, placeholder=" and others")
            rows.append((counted(len(names), "column"), kind, f"{use} They are {listed}."))
    columns, kinds, uses = zip(*rows, strict=True)
    return TableBlock(
        [
            Column("Column", columns, text=True),
            Column("Kind", kinds, text=True, span=2),
            Column("Use", uses, text=True, span=3),
        ]
    )


def _by_reason(losses: Sequence[Loss], groups: Sequence[str], room: int) -> TableBlock:
    lines: list[TableRow] = []
    for loss in losses:
        rows = np.unique(loss.rows)
        first, *further = _listed(rows, room // len(losses))
        counts = (loss.cases, loss.controls) if loss.cases or loss.controls else (None, None)
        lines += [
            (capitalised(loss.reason), len(rows), *counts, None, first),
            *((*[None] * 5, text) for text in further),
        ]
    heads = [("Reason", TEXT), *((name, COUNT) for name in ("Rows", *groups)), ("", TEXT)]
    return tabulate([*heads, ("Row numbers in the file", TEXT)], lines)


def _listed(numbers: np.ndarray, most: int) -> list[str]:
    """Ascending row numbers as "4, 9–12", in pieces that fit a cell."""
    breaks = np.flatnonzero(np.diff(numbers) > 1)
    starts, stops = numbers[np.append(0, breaks + 1)][:most], numbers[np.append(breaks, -1)][:most]
    runs = [f"{a}" if a == b else f"{a}–{b}" for a, b in zip(starts.tolist(), stops.tolist(), strict=True)]
    lines = re.findall(rf"(.{{1,{_LETTERS_A_LINE}}})(?: |$)", ", ".join(runs))
    pieces = ["\n".join(lines[at : at + _LINES_A_CELL]) for at in range(0, len(lines), _LINES_A_CELL)]
    if unlisted := np.count_nonzero(numbers > stops[-1]):
        pieces.append(f"and {unlisted:,} later rows, too many to list")
    return pieces
