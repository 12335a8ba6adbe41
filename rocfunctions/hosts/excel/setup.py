"""Installing the add-in for the current user, removing it, and checking it."""

import os
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from rocfunctions.errors import RocError
from rocfunctions.files import write_atomically
from rocfunctions.hosts.excel import diagnosis, registry, trial, xlam
from rocfunctions.hosts.excel.binding import ADDIN_FILE, Binding
from rocfunctions.hosts.installing import Check, how_to_reinstall

_X64_PYTHON = "--managed-python --python cpython-3.11-windows-x86_64"


def is_present() -> bool:
    return sys.platform == "win32" and (registry.has_excel() or _installed().exists())


def write(folder: Path) -> Path:
    """An identical add-in is left alone, so installing again works even while Excel has it open."""
    path, content = folder / ADDIN_FILE, xlam.build(Binding.here())
    if not path.is_file() or path.read_bytes() != content:
        write_atomically(path, content, replace=True)
    return path


def install() -> str:
    if obstacle := _obstacle():
        raise RocError(obstacle)
    folder = _installed().parent
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = write(folder)
    except OSError as error:
        raise RocError(f"Cannot write into {folder}: {error.strerror}. Close Excel and try again.") from error
    if problems := [check.problem for check in diagnosis.hindrances(path) if check.problem]:
        raise RocError("\n".join(["The add-in is installed, but Excel is unlikely to run it.", *problems]))
    return f"Installed {path}. Restart Excel, and look for its ROC tab."


def uninstall() -> str:
    registry.forget_binding_faults()
    if sys.platform != "win32" or not _installed().exists():
        return "The add-in is not installed."
    path = _installed()
    try:
        path.unlink()
    except OSError as error:
        raise RocError(f"Cannot remove {path}: {error.strerror}. Close Excel and try again.") from error
    return f"Removed {path}."


def checks(full: bool = False) -> Iterator[Check]:
    """The `full` checks are for sending on, so they leave out the names of the user's workbooks."""
    obstacle = _obstacle()
    yield Check("Python", obstacle, note=sys.executable)
    if obstacle:
        return
    absent = "It is not installed. Install it, or use LibreOffice."
    yield Check("Excel", "" if registry.has_excel() else absent)
    yield from diagnosis.hindrances(_installed())
    for check in diagnosis.chain(_installed()):
        yield check
        if check.problem:
            return
    yield from trial.checks(_installed()) if full else [diagnosis.workbooks()]


def _installed() -> Path:
    """Excel trusts this folder and opens all that is in it. Links to it also resolve on other PCs."""
    return Path(os.environ["APPDATA"], "Microsoft", "Excel", "XLSTART", ADDIN_FILE)


def _obstacle() -> str:
    """Why no add-in could work from this environment, or "" if one can."""
    if sys.platform != "win32":
        return (
            "The add-in needs Windows. On this computer, use LibreOffice Calc (`rocfunctions install calc`), "
            "the workbooks for xlwings Lite (`rocfunctions templates --lite`) or `rocfunctions dialog`."
        )
    remedy = how_to_reinstall(_X64_PYTHON)
    if sysconfig.get_platform() == "win-arm64":
        return f"This is ARM64 Python, but the add-in needs x64 Python. {remedy}"
    if registry.is_from_store(sys.base_prefix):
        return f"This Python is from the Microsoft Store, and Excel cannot see the files it writes. {remedy}"
    if not (dll := Binding.here().dll).is_file():
        return f"{dll} is missing. Antivirus software may have removed it. {remedy}"
    return ""
