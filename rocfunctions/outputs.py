"""The files of one report, which are checked before the work and written as a set."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from rocfunctions.errors import RocError
from rocfunctions.files import (
    check_ending,
    check_writable,
    make_folder,
    our_figures,
    refuse_to_replace,
    write_all_or_none,
)
from rocfunctions.study.description import Description


@dataclass(frozen=True)
class Outputs:
    workbook: Path
    word: Path | None = None
    figures: Path | None = None  # a folder
    live: Path | None = None

    @classmethod
    def of(cls, description: Description, workbook: Path) -> "Outputs":
        return cls(workbook, description.word, description.figures, description.live)

    @classmethod
    def all_beside(cls, workbook: Path) -> "Outputs":
        """Every output, under its usual name."""
        ends = ".docx", "_figures", "_live.xlsx"
        return cls(workbook, *(workbook.parent / f"{workbook.stem}{end}" for end in ends))

    @property
    def supplement(self) -> Path | None:
        return self.word and self.word.parent / f"{self.word.stem}_supplement{self.word.suffix}"

    @property
    def further(self) -> tuple[Path, ...]:
        return tuple(filter(None, [self.word, self.supplement, self.figures, self.live]))

    def in_the_way(self) -> list[Path]:
        """The files that writing would replace or remove."""
        return [path for path, _ in self._documents() if os.path.lexists(path)] + self._old_figures()

    def check(self, data_file: Path | None, force: bool) -> None:
        """Refuses, before any long work, a name that cannot or must not be written."""
        for path, ending in self._documents():
            check_ending(path, ending)
            if not os.path.isdir(path.parent):
                raise RocError(f"Cannot write {path}: there is no folder {path.parent}.")
            if data_file and os.path.exists(data_file) and os.path.exists(path) and path.samefile(data_file):
                raise RocError(f"{path} is the data file itself. Give the report another name.")
            check_writable(path)
        names = [str(path.resolve()).casefold() for path in (self.workbook, *self.further)]
        if len(set(names)) < len(names):
            raise RocError("Two of the outputs have the same name. Give them different names.")
        if self.figures and os.path.lexists(self.figures) and not self.figures.is_dir():
            raise RocError(f"The figures need a folder, but {self.figures} is a file.")
        for path in [] if force else self.in_the_way():
            refuse_to_replace(path)

    def write(self, files: Mapping[Path, bytes], data_file: Path | None, force: bool) -> None:
        """Our earlier figures go, so that the folder never mixes two analyses."""
        new_folder = self.figures if self.figures and not self.figures.is_dir() else None
        if new_folder:
            make_folder(new_folder)
        try:
            write_all_or_none(files, outdated=self._old_figures(), replace=force, private_as=data_file)
        except BaseException:
            if new_folder:
                with suppress(OSError):
                    new_folder.rmdir()
            raise

    def _documents(self) -> list[tuple[Path, str]]:
        wanted = (
            (self.workbook, ".xlsx"),
            (self.live, ".xlsx"),
            (self.word, ".docx"),
            (self.supplement, ".docx"),
        )
        return [(path, ending) for path, ending in wanted if path]

    def _old_figures(self) -> list[Path]:
        return our_figures(self.figures) if self.figures else []
