"""Finding LibreOffice on this computer, and running its programs."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from rocfunctions.errors import RocError

PATIENCE = 180  # seconds; LibreOffice's first start makes its user profile


def find_folder() -> Path | None:
    """The folder that holds `soffice` and `unopkg`. One on the PATH comes first."""
    return next((place for place in _likely_folders() if _program(place, "unopkg").is_file()), None)


def folder() -> Path:
    place = find_folder()
    if place is None:
        raise RocError(
            "LibreOffice was not found. Install it from libreoffice.org; Snap and Flatpak copies cannot "
            "start other programs, and are not supported. If it is in an unusual place, add its "
            "`program` folder to the PATH."
        )
    return place


def run(name: str, *arguments: str) -> subprocess.CompletedProcess[str]:
    """Run `soffice` or `unopkg`, with its errors in `stdout` too."""
    try:
        return subprocess.run(
            [_program(folder(), name), *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            # LibreOffice's Python must not be led into this environment.
            env={key: value for key, value in os.environ.items() if not key.startswith("PYTHON")},
            errors="replace",
            timeout=PATIENCE,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise RocError(
            f"LibreOffice's {name} did not run: {error}. Close LibreOffice and try again."
        ) from error


def _program(place: Path, name: str) -> Path:
    return place / (f"{name}.com" if sys.platform == "win32" else name)  # .com is the one that prints


def _likely_folders() -> Iterator[Path]:
    for name in ("soffice", "libreoffice"):
        if path := shutil.which(name):
            yield Path(path).resolve().parent
    if sys.platform == "win32":
        import winreg

        for hive in (winreg.HKEY_CURRENT_USER, winreg.HKEY_LOCAL_MACHINE):
            try:
                yield Path(winreg.QueryValue(hive, r"SOFTWARE\LibreOffice\UNO\InstallPath"))
            except OSError:
                continue
        for variable in ("ProgramW6432", "ProgramFiles", "ProgramFiles(x86)"):
            if variable in os.environ:
                yield Path(os.environ[variable], "LibreOffice", "program")
    elif sys.platform == "darwin":
        for applications in (Path("/Applications"), Path.home() / "Applications"):
            yield applications / "LibreOffice.app/Contents/MacOS"
    else:
        yield from sorted(Path("/opt").glob("libreoffice*/program"), reverse=True)
