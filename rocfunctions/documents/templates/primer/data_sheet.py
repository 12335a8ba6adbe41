"""The Data sheet: the rows, and the yellow cells that say how to read them."""

from collections.abc import Sequence

from numpy import s_

from rocfunctions.documents.blocks import (
    ANY_TEXT,
    Block,
    Caution,
    Field,
    Form,
    ListRule,
    Note,
    PasteArea,
    Row,
    Rule,
    Sheet,
    header_row,
)
from rocfunctions.documents.contents import Cell, Formula, quiet
from rocfunctions.documents.styles import COUNT
from rocfunctions.documents.templates.formulas import WITH, WITHOUT, padded, result
from rocfunctions.documents.templates.notices import how_to_paste
from rocfunctions.documents.templates.primer import data_names, example
from rocfunctions.documents.templates.primer.common import DATA_NOTICE, MARKERS, MAX_MARKERS, Primer
from rocfunctions.documents.templates.reading import DIRECTIONS, MAX_LABELS

INSTRUCTIONS = (
    f"{how_to_paste('data', 'under “Status”', 'your')}. Each row must be a different person: for several "
    "rows per patient, use ROC_CLUSTERED or the report. A row with a missing value is left out for that "
    "marker."
)
LABELS = (
    "Leave these blank for 1/0, yes/no and the like. For two other labels, type that of the cases. For more "
    "than two, type those of the controls too; rows with any other label are left out."
)


def sheet(book: Primer) -> Sheet:
    data_names.define(book)
    blocks: list[Block] = [
        DATA_NOTICE,
        Note(INSTRUCTIONS),
        _labels(book),
        Note(LABELS),
        _markers(book),
        Caution(Formula("first_advice"), lines=2),
        Form([header_row("Paste here", "Status", *["Marker"] * MAX_MARKERS, "Filter")]),
        _paste_area(book),
    ]
    widths = (21, 10.5, *[15.7] * MAX_MARKERS, 10)
    return Sheet("Data", "Your data", blocks, widths, landscape=True, one_page=True, printed_rows=30)


def _typed(values: Sequence[Cell], count: int, rule: Rule, default: Cell = None) -> list[Field]:
    return [Field(value, rule=rule) for value in padded(values, count, default)]


def _labels(book: Primer) -> Form:
    offered, across = ListRule("labels_found", strict=False), slice(1, 1 + MAX_LABELS)
    meaning = Field(Formula("labels_meaning"), look="hint", span=2)
    return Form(
        [
            [data_names.CASES_LABEL, *_typed([book.filling.case_label], MAX_LABELS, offered), meaning],
            ["Labels of the controls", *_typed((), MAX_LABELS, offered)],
            ["Filter values to keep", *_typed((), MAX_LABELS, ANY_TEXT)],
        ],
        {name: s_[row : row + 1, across] for row, name in enumerate(("cases", "controls", "kept"))},
    )


def _markers(book: Primer) -> Form:
    # Each cell finds its marker by its own position, so the rest stay right when a column is deleted.
    own = "COLUMN()-COLUMN(status_column)"
    name = f"INDEX(marker_names,{own})"
    directions = _typed(book.filling.directions, MAX_MARKERS, DIRECTIONS, "higher")
    ranked = ["yes" if is_ranked else "no" for is_ranked in book.filling.ranked]

    def line(label: str, fields: Sequence[Field]) -> list[Field]:
        return [Field(label, look="label", span=2), *fields]

    def count(label: str) -> Field:
        counts = [Formula(book.summary(marker).get(label), "NA()") for marker in MARKERS]
        counted = f"count_{label.split()[0].lower()}"
        book.workings.add(Row(label, counts, name=counted))
        return Field(result(f"INDEX({counted},{own})", f'{name}=""'), COUNT)

    flag = Field(quiet(f"INDEX(marker_flags,{own})", ""), look="result")
    across = slice(2, 2 + MAX_MARKERS)
    return Form(
        [
            [*header_row("Marker", None), *[Field(quiet(name, ""), look="header", lines=2)] * MAX_MARKERS],
            line("Direction of the cases' scores", directions),
            line("Ranks only, as 1.9 for “<2”", _typed(ranked, MAX_MARKERS, ListRule(("no", "yes")), "no")),
            *(line(label, [count(label)] * MAX_MARKERS) for label in (WITH, WITHOUT, "Rows left out")),
            line("Needs attention", [flag] * MAX_MARKERS),
        ],
        {"status_column": s_[:1, 1:2], "directions": s_[1:2, across], "ranks_only": s_[2:3, across]},
    )


def _paste_area(book: Primer) -> PasteArea:
    ranges = data_names.paste_ranges() | (example.tail_ranges() if book.filling.is_example else {})
    return PasteArea([padded(row, data_names.WIDTH) for row in book.filling.rows], ranges, indent=1)
