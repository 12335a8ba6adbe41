"""What installing into any spreadsheet program needs: the interpreter to bind, and doctor's findings."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from rocfunctions.errors import RocError

INSTALLER_MARK = "made-by-installer.txt"  # beside python.exe


@dataclass(frozen=True)
class Check:
    """One step between a cell and Python. It has passed unless it has a problem."""

    name: str
    problem: str = ""  # what is wrong, and how to fix it
    note: str = ""  # such as the folder or version in use

    def __str__(self) -> str:
        verdict, detail = ("PROBLEM", self.problem) if self.problem else ("ok", self.note)
        return f"{verdict:8}{self.name}: {detail}" if detail else f"{verdict:8}{self.name}"


class Setup(Protocol):
    """What each host's `setup` module offers. A failure is a RocError that says what to do."""

    def is_present(self) -> bool:
        """Whether the program is on this computer."""

    def write(self, folder: Path) -> Path:
        """Write the add-in into an existing folder, on any system, over an earlier one."""

    def install(self) -> str:
        """Put the add-in where the program loads it, and say what to do next."""

    def uninstall(self) -> str:
        """Take the add-in away, and say so, or that there was none."""

    def checks(self) -> Iterator[Check]:
        """Try each step in turn, stopping at a failure that the later steps depend on."""


def from_installer() -> bool:
    """Whether this is the Windows installer's own Python, whose user has no uv and no source folder."""
    return Path(sys.prefix, INSTALLER_MARK).is_file()


def how_to_reinstall(uv_options: str = "--reinstall") -> str:
    if from_installer():
        return "Close Excel and run the rocfunctions installer again."
    return (
        f"In the downloaded rocfunctions folder, run `uv tool install --force {uv_options} .` and then "
        "`rocfunctions install`."
    )


def interpreter() -> Path:
    """This environment's Python, for an add-in to start from now on.

    `uvx` and `pipx run` keep their environments in a cache, which they mark as one and clear at will.
    """
    in_a_cache = any((folder / "CACHEDIR.TAG").is_file() for folder in Path(sys.prefix).parents)
    if in_a_cache and not from_installer():
        raise RocError(
            f"This copy runs from a temporary environment ({sys.prefix}), so the formulas would stop "
            f"working when that is cleared. {how_to_reinstall()}"
        )
    return Path(sys.executable)  # not resolved: a virtual environment's link is what selects its packages
