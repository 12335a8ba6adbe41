"""Telling a table's data from what people put among and below them: headers, totals and notes."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from rocfunctions.datafiles.file_options import FileOptions
from rocfunctions.datafiles.headers import HEAD_ROWS
from rocfunctions.datafiles.summaries import summary_rows
from rocfunctions.datafiles.table import UNNAMED, WIDE, DataTable, heading_text
from rocfunctions.inputs.spellings import is_measurement
from rocfunctions.questions import DoubtError, Question, answer
from rocfunctions.stats.estimates import Flags, Integers

EMPTY = "Empty"


def only_data(table: DataTable, options: FileOptions, typed: Mapping[str, object] | None = None) -> DataTable:
    """The table without the rows that are not data. `typed` has each column's heading as the file has it."""
    frame, skipped = table.frame, dict(table.skipped)
    if len(frame.columns) > WIDE:
        frame = frame.copy()  # which gathers the columns of one type, so that pandas works on them at once

    def set_aside(reason: str, rows: Flags) -> None:
        nonlocal frame
        if rows.any():
            skipped[reason] = sorted([*skipped.get(reason, ()), *frame.index[rows].tolist()])
            frame = frame[~rows]

    for rows in options.skip:
        set_aside("Skipped as requested", (frame.index >= rows.start) & (frame.index < rows.stop))
    frame = frame.drop(
        columns=[name for name in frame if UNNAMED.fullmatch(name) and frame[name].isna().all()]
    )
    set_aside(EMPTY, _sizes(frame) == 0)
    set_aside("The header again", _headers_again(frame, typed or {}, table.source))
    set_aside("A note below the data", _footnotes(frame))
    summaries, doubtful = summary_rows(frame)
    likely_summaries = frame.index[doubtful].tolist()
    set_aside("A total or an average", summaries)
    return replace(
        table,
        frame=frame if len(frame) == len(table.frame) else frame.infer_objects(),
        skipped={reason: rows for reason, rows in skipped.items() if rows},
        likely_summaries=likely_summaries,
    )


def _sizes(frame: pd.DataFrame) -> Integers:
    return np.count_nonzero(frame.notna().to_numpy(), axis=1)


def _headers_again(frame: pd.DataFrame, typed: Mapping[str, object], source: str) -> Flags:
    """Rows that are mostly column names. Below one that differs from the header, columns have changed."""
    texts = [frame[name] for name, dtype in frame.dtypes.items() if dtype.kind == "O"]
    flagged = np.zeros(len(frame), bool)
    if len(texts) < 2:
        return flagged
    headings = {name: heading_text(typed.get(name, name)) for name in frame}
    names = set(headings.values()) - {""}
    spellings = {spell(name) for name in names for spell in (str, str.lower, str.upper, str.title)}
    uses = sum(cells.isin(spellings).to_numpy(int) for cells in texts)
    for place in np.flatnonzero((uses > 1) & (2 * uses >= _sizes(frame))):
        cells = frame.iloc[place].dropna()
        odd = [
            cell
            for name, cell in cells.items()
            if headings[name] and heading_text(cell).casefold() != headings[name].casefold()
        ]
        if odd and not any(map(is_measurement, odd)) and 2 * len(cells) > len(names):
            row = frame.index[place]
            text = (
                f"{source}, row {row}: a second header, whose columns differ from the first's. Put the "
                "columns below it in the same order, or leave those rows out."
            )
            leave_out = answer("Leave them out", "skip", f"{row}-{frame.index[-1]}")
            raise DoubtError([Question(text, (leave_out,))])
        flagged[place] = not odd
    return flagged


def _footnotes(frame: pd.DataFrame) -> Flags:
    """Rows at the end that hold one piece of text and nothing else."""
    flagged = np.zeros(len(frame), bool)
    start = max(len(frame) - HEAD_ROWS, 0)
    start += np.flatnonzero(_sizes(frame.iloc[start:]) > 1).max(initial=-1) + 1
    for place in range(start, len(frame)):
        ((name, cell),) = frame.iloc[place].dropna().items()
        flagged[place] = (
            not is_measurement(cell) and cell not in frame[name].iloc[:start][:HEAD_ROWS].tolist()
        )
    return flagged
