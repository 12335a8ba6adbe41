"""Making a status of 1, 0 and blanks from a column with any labels, and perhaps a filter."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rocfunctions.errors import RocError
from rocfunctions.inputs.cells import plain, quoted, to_label, to_number
from rocfunctions.inputs.labels import Labels, label_place, read_labels
from rocfunctions.inputs.notes import Notes
from rocfunctions.inputs.ranges import check_paired, filled_length, grid, line
from rocfunctions.stats.estimates import Flags

_FEW_ROWS = 10  # among which a label that stands once is nothing special


def recode(labels: Any, cases: Any, controls: Any, where: Any, equals: Any) -> tuple[NDArray[Any], Notes]:
    """The status is as long as the range of labels, so that it lines up with the scores."""
    check_paired({"labels": labels, "where": where})
    cells = line(labels, "labels")
    stop = filled_length(cells)
    coded = read_labels(cells[:stop], "labels")
    is_case = _rows_with(cases, "cases", coded, "labels")
    named = _rows_with(controls, "controls", coded, "labels")
    if is_case is None:
        raise RocError("cases is blank. Give the label of those with the condition.")
    if named is not None and (both := is_case & named).any():
        raise RocError(f"{quoted(cells[int(both.argmax())])} is among both the cases and the controls.")
    is_control = (coded.codes >= 0) & ~is_case if named is None else named
    kept = _filter(where, equals, len(cells), stop)
    is_case, is_control = is_case & kept, is_control & kept
    status = np.full(len(cells), None, dtype=object)
    status[:stop][is_case], status[:stop][is_control] = 1.0, 0.0
    top = int((coded.codes >= 0).argmax())
    if named is None and is_control[top] and _opens_with_a_header(coded, stop < len(cells)):
        # It stays a word, so that beside a score it is refused, and never silently left out.
        status[top], is_control[top] = plain(cells[top]), False
    counts = f"Cases: {np.count_nonzero(is_case):,}; controls: {np.count_nonzero(is_control):,}."
    return status, Notes("1 for a case, 0 for a control, and empty for any other row.", (counts,))


def _rows_with(wanted: Any, name: str, coded: Labels, column: str) -> Flags | None:
    """The rows that have any of the wanted labels; None if none is given."""
    cells = grid(wanted, name).cells
    given = read_labels(cells[: filled_length(cells)], name).spellings
    keys, codes = list(coded.spellings), []
    for label, cell in given.items():
        if (code := label_place(keys, label)) is None:
            held = coded.listed if keys else "nothing"
            raise RocError(f"{name} has {quoted(cell)}, which is not in {column}. That range holds {held}.")
        codes.append(code)
    return np.isin(coded.codes, codes) if given else None


def _filter(where: Any, equals: Any, length: int, stop: int) -> Flags:
    cells = line(where, "where")
    filled = filled_length(cells)
    if filled and len(cells) != length and not filled == stop < min(len(cells), length):
        raise RocError(
            f"The ranges differ in length: labels has {length:,}, where has {len(cells):,}. Select the same "
            "rows in each."
        )
    passing = _rows_with(equals, "equals", read_labels(cells[: max(filled, stop)], "where"), "where")
    if passing is not None:
        return passing[:stop]
    if filled:
        raise RocError("where is given, but equals is blank. Give the label that the rows must have.")
    return np.ones(stop, dtype=bool)


def _opens_with_a_header(coded: Labels, runs_past_the_data: bool) -> bool:
    first, *others = coded.spellings.values()
    is_word = to_number(first) is None and to_label(first) not in ("0", "1")
    if not is_word or np.count_nonzero(coded.codes == 0) > 1:
        return False
    over_numbers = all(to_number(cell) is not None for cell in others)
    return over_numbers or runs_past_the_data or len(coded.codes) > _FEW_ROWS
