"""From a user's data to the files of a report: read, analyse, compose, render and write."""

import os
from collections.abc import Callable, Container
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from rocfunctions.datafiles.opening import Source
from rocfunctions.datafiles.table import DataTable
from rocfunctions.documents.report.write_up import Overview, WriteUp
from rocfunctions.documents.xlsx.chart_caches import with_cached_points
from rocfunctions.documents.xlsx.workbook import render
from rocfunctions.errors import RocError, internal_fault
from rocfunctions.garbage import collecting_seldom
from rocfunctions.outputs import Outputs
from rocfunctions.recalc import calculate
from rocfunctions.saved_choices import choices_sheet
from rocfunctions.study.description import Description, describe
from rocfunctions.study.design import Study
from rocfunctions.study_kinds import checked_kind

Progress = Callable[[float, str], object]  # hears the share that is done, and the next task

_PROGRESS_BAR = "{desc:<22} {percentage:3.0f}% {bar:24} {elapsed}"


@dataclass(frozen=True)
class Report:
    """Where the workbook is, its main findings a paragraph to a line, and any further outputs."""

    path: Path
    summary: str
    others: tuple[Path, ...]
    cautions: tuple[str, ...]
    rows_used: str
    overview: Overview = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.summary


def report(
    data: pd.DataFrame | str | os.PathLike[str],
    output: str | os.PathLike[str] | None = None,
    *,
    force: bool = False,
    progress: bool = False,
    **options: Any,
) -> Report:
    """Write the report on a DataFrame or a file. The keywords are the options of `rocfunctions report`.

    One that can be repeated takes a value or a list, and one of pairs a dict too, as in
    `report(data, "report.xlsx", status="cancer", score=["crp", "wbc"], cut={"crp": 10})`.
    """
    if not isinstance(data, pd.DataFrame | str | os.PathLike):
        raise RocError(f"data must be a DataFrame or the name of a file, not a {type(data).__name__}.")
    source = data if isinstance(data, pd.DataFrame) else Path(data)
    default = f"{source.stem}_report.xlsx" if isinstance(source, Path) else "report.xlsx"
    with tqdm(total=1.0, bar_format=_PROGRESS_BAR, disable=not progress, leave=False, nrows=2) as bar:

        def show(share: float, task: str) -> None:
            bar.n = share
            bar.set_description_str(task)

        return write_report(
            source, describe(**options), Path(default if output is None else output), force, show
        )


def write_report(
    source: Source,
    description: Description,
    output: Path,
    force: bool = False,
    progress: Progress | None = None,
    table: DataTable | None = None,
) -> Report:
    """Nothing is written until every file is ready, so `progress` may raise to cancel.

    `table` is the source's, if it has been loaded already.
    """
    advance = progress or (lambda share, task: None)
    data_file = source if isinstance(source, Path) else None
    kind, outputs = checked_kind(description), Outputs.of(description, output)
    outputs.check(data_file, force)
    advance(0, "Reading")
    with np.errstate(all="ignore"):  # 0/0 and x/0 are meant: they become a dash and ∞
        study = kind.build(source, description, table)
        live = {outputs.live: kind.live(study)} if outputs.live and kind.live else {}  # it may refuse
        advance(0.3, "Analysing")
        write_up = kind.write_up(study, lambda share: advance(0.3 + 0.3 * share, "Analysing"))
        advance(0.7, "Writing the report")
        choices = choices_sheet(
            "the data" if isinstance(source, pd.DataFrame) else source.name,
            study.audit.settings if isinstance(study, Study) else description.without_folders().settings(),
        )
        workbook = render([*write_up.sheets(), choices], write_up.title)
        files = {output: with_saved_values(workbook, {part.sheet for part in write_up.parts})}
        paper, more_cautions = _paper_files(write_up, outputs, advance)
    for path, workbook in live.items():
        advance(0.95, "Filling the workbook")
        files[path] = with_saved_values(workbook)
    advance(1, "Saving")
    outputs.write(files | paper, data_file, force)
    write_up = replace(write_up, cautions=[*write_up.cautions, *more_cautions])
    return Report(
        output,
        "\n".join(write_up.lines()),
        outputs.further,
        tuple(write_up.cautions),
        write_up.rows_used,
        write_up.overview,
    )


@collecting_seldom()
def with_saved_values(workbook: bytes, values_only: Container[str] = ()) -> bytes:
    """So that it shows in Protected View and in a phone's preview. NOW() is saved as 0: it is not live."""
    calculation = calculate(workbook, now=0.0, unread=values_only)
    if calculation.uncalculated:
        raise RocError(internal_fault(calculation.uncalculated[:3]))
    return with_cached_points(calculation.to_bytes())


def _paper_files(
    write_up: WriteUp, outputs: Outputs, advance: Progress
) -> tuple[dict[Path, bytes], list[str]]:
    """The Word files and figures that were asked for, and any cautions about them."""
    if not (outputs.word or outputs.figures):
        return {}, []
    from rocfunctions.documents.report.paper_files import paper_files  # slow to import

    return paper_files(
        write_up,
        (outputs.word, outputs.supplement),
        outputs.figures,
        lambda share: advance(0.75 + 0.2 * share, "Drawing the figures"),
    )
