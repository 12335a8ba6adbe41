"""The data that the dialog works on, and its slow steps. Nothing here knows of a screen.

pandas and the report are imported on first use, so that the window need not wait for them.
"""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from itertools import count
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from platformdirs import user_documents_path

from rocfunctions.dialog.choices import FindColumn
from rocfunctions.dialog.selection import SelectedCells
from rocfunctions.errors import RocError
from rocfunctions.files import check_writable, shipped
from rocfunctions.outputs import Outputs
from rocfunctions.study.description import Description

if TYPE_CHECKING:
    from rocfunctions.datafiles.opening import Source
    from rocfunctions.datafiles.table import DataTable
    from rocfunctions.reporting import Progress, Report
    from rocfunctions.study.proposing import Proposal

SAMPLE_STUDY = shipped("workbook_templates") / "study_synthetic.csv"

_IMPORTING = Lock()


@dataclass(frozen=True)
class Offer:
    """What the dialog shows of the data."""

    rows: int
    proposal: "Proposal"


class OpenData:
    """One file or selection. Its table is read once, and again only if the file or its reading changes."""

    def __init__(self, data: Path | SelectedCells) -> None:
        self.data = data
        self._loaded: tuple[object, DataTable] | None = None
        self._lock = Lock()
        self._drafts: dict[Path, object] = {}  # what we wrote and nobody has opened, with each file's stamp

    @property
    def name(self) -> str:
        return self.data.name

    def first_output(self) -> Path:
        """Beside the data, or in Documents if that folder cannot be written."""
        folder = self.data.parent if isinstance(self.data, Path) else self.data.folder
        if folder is None or self.data == SAMPLE_STUDY or not _is_writable(folder):
            folder = documents()
        stem = re.sub(r"(\.\w+)?(, sheet .*)?$", "", self.name, count=1)
        stem = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", stem)
        return free_name(folder.absolute() / f"{stem[:100]}_report.xlsx")

    def stamp(self, description: Description) -> object:
        """It changes when the file does, or the choice of its table."""
        file = _stamp(self.data) if isinstance(self.data, Path) else ()
        return file, description.sheet, description.header, description.encoding

    def column_finder(self, description: Description) -> FindColumn:
        """By the analysis' own rule, which ignores case and spacing."""
        warm_up()
        from rocfunctions.study.columns import STEM
        from rocfunctions.study.group_columns import GROUP, SCORE

        table = self._table(description)

        def find(name: str) -> str | None:
            if len(matches := table.matching(name)) == 1:
                return matches[0]
            return name if name in (GROUP, SCORE) or table.matching(name.removesuffix(STEM)) else None

        return find

    def offer(self, description: Description) -> Offer:
        warm_up()
        from rocfunctions.study.proposing import propose

        table = self._table(description)
        return Offer(len(table.frame), propose(table, description))

    def precious(self, outputs: Outputs) -> list[Path]:
        """The files in the way that must not be replaced unasked: all but our own untouched drafts."""
        # By name, since a figure that has been edited has lost our mark.
        figures = sorted(outputs.figures.glob("figure_*")) if outputs.figures else []
        paths = dict.fromkeys([*outputs.in_the_way(), *figures])
        return [path for path in paths if self._drafts.get(path) != _stamp(path)]

    def keep_drafts(self) -> None:
        self._drafts.clear()

    def write(self, description: Description, output: Path, force: bool, progress: "Progress") -> "Report":
        warm_up()
        from rocfunctions.reporting import write_report

        progress(0, "Reading")
        table = None if description.ratings else self._table(description)
        report = write_report(self._source(), description, output, force, progress, table)
        written = Outputs.of(description, output).in_the_way()
        for path in Outputs.all_beside(output).in_the_way():
            if path not in written and self._drafts.get(path) == _stamp(path):
                with suppress(OSError):
                    path.unlink()  # our draft of an output that is no longer wanted would be out of date
        self._drafts |= {path: _stamp(path) for path in written}
        return report

    def _source(self) -> "Source":
        from rocfunctions.datafiles.selections import Selection

        if isinstance(data := self.data, Path):
            return data
        return Selection(data.name, data.rows, data.first_row, data.first_column, data.hidden)

    def _table(self, description: Description) -> "DataTable":
        from rocfunctions.study.building import load_table

        key = self.stamp(description), description.skip, description.decimal
        with self._lock:
            if self._loaded is None or self._loaded[0] != key:
                self._loaded = key, load_table(self._source(), description)
            return self._loaded[1]


def documents() -> Path:
    folder = user_documents_path()
    return folder if folder.is_dir() else Path.home()


def free_name(workbook: Path) -> Path:
    """This name or a numbered one, which none of a report's outputs has yet."""
    stem = re.sub(r"(?<=_report)_\d+$", "", workbook.stem)
    names = (workbook.with_stem(f"{stem}_{number}" if number > 1 else stem) for number in count(1))
    return next(
        name for name in names if not any(map(os.path.lexists, [name, *Outputs.all_beside(name).further]))
    )


def warm_up() -> None:
    """Do the imports while the user chooses. Two threads that import one package can find it half made."""
    with _IMPORTING:
        for module in ("rocfunctions.reporting", "rocfunctions.study.proposing", "scipy.special"):
            import_module(module)


def _is_writable(folder: Path) -> bool:
    try:
        check_writable(folder / "report.xlsx")
    except RocError:
        return False
    return True


def _stamp(path: Path) -> tuple[int, ...]:
    return (path.stat().st_mtime_ns, path.stat().st_size) if os.path.isfile(path) else ()
