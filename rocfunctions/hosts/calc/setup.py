"""Installing the extension in LibreOffice, removing it, and checking it."""

import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from rocfunctions.errors import RocError
from rocfunctions.files import write_atomically
from rocfunctions.hosts.calc import extension, office
from rocfunctions.hosts.installing import Check, interpreter

_REINSTALL = "Close LibreOffice, and run `rocfunctions install calc`."
# Three of the four pairs are in order, so the AUC is 0.75. Failing that, the cell says why.
_ARGUMENTS = "{1|2|3|4};{0|1|0|1}"
_TRIAL = f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
 xmlns:of="urn:oasis:names:tc:opendocument:xmlns:of:1.2"
 office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
<office:body><office:spreadsheet><table:table table:name="Trial"><table:table-row>
<table:table-cell table:formula='of:=IFERROR(4*{extension.SERVICE}.ROC_AUC({_ARGUMENTS});
 {extension.SERVICE}.ROC_EXPLAIN("ROC_AUC";{_ARGUMENTS}))'/>
</table:table-row></table:table></office:spreadsheet></office:body></office:document>
"""


def is_present() -> bool:
    return office.find_folder() is not None


def write(folder: Path) -> Path:
    path = folder / extension.FILE_NAME
    write_atomically(path, extension.build(interpreter()), replace=True)
    return path


def install() -> str:
    _check_office()
    with tempfile.TemporaryDirectory() as folder:
        _manage("add", "--force", str(write(Path(folder))))
    return (
        f"Installed{' for all users' if _scope() else ''}. Close LibreOffice if it is open, start Calc, "
        "and type =ROC_AUC( in a cell."
    )


def uninstall() -> str:
    if not is_present() or not _listing():
        return "The add-in was not installed."
    _manage("remove", extension.IDENTIFIER)
    return "Removed. Close LibreOffice if it is open."


def checks() -> Iterator[Check]:
    steps = {
        "LibreOffice is here, with its Python": _check_office,
        "The add-in is installed": _check_installed,
        "The add-in belongs to this copy of rocfunctions": _check_version,
        "A formula calculates in Calc": _check_formula,
    }
    for name, check in steps.items():
        try:
            yield Check(name, note=check())
        except RocError as error:
            yield Check(name, str(error))
            return


def _check_office() -> str:
    """Linux distributions make a separate package of what the other systems always get."""
    folder = office.folder()
    if sys.platform == "linux" and not (folder / "pythonloader.py").exists():
        raise RocError(
            "LibreOffice needs its support for Python: the package python3-uno on Debian and Ubuntu, or "
            "libreoffice-pyuno on Fedora and openSUSE."
        )
    return str(folder)


def _check_installed() -> str:
    listing = _listing()
    if not listing:
        raise RocError(f"It is not installed. {_REINSTALL}")
    if "is registered: yes" not in listing or "is registered: no" in listing:
        raise RocError(f"It is switched off in Tools > Extensions. {_REINSTALL}")
    return ""


def _check_version() -> str:
    python = interpreter()
    if extension.version(python) not in _listing().split():
        raise RocError(f"rocfunctions has been moved or updated since it was installed. {_REINSTALL}")
    return str(python)


def _check_formula() -> str:
    with tempfile.TemporaryDirectory() as folder:
        trial, result = Path(folder, "trial.fods"), Path(folder, "trial.csv")
        trial.write_text(_TRIAL, encoding="utf-8")
        done = office.run("soffice", "--headless", "--convert-to", "csv", "--outdir", folder, str(trial))
        if not result.exists():
            advice = "Close LibreOffice, and check that it includes Calc."
            raise RocError(f"LibreOffice could not open a test workbook. {advice} {done.stdout}")
        shown = result.read_text(encoding="ascii", errors="replace").strip().strip('"')
    if shown != "3":
        raise RocError(
            f'The cell shows "{shown}". {_REINSTALL} If that does not help, reinstall rocfunctions.'
        )
    return ""


def _scope() -> list[str]:
    """LibreOffice lets root install an extension only for everyone."""
    return ["--shared"] if sys.platform != "win32" and os.geteuid() == 0 else []


def _manage(command: str, *arguments: str) -> str:
    done = office.run("unopkg", command, *_scope(), *arguments)
    if done.returncode:
        said = " ".join(done.stdout.split())
        raise RocError(
            f"LibreOffice's extension manager failed. Close LibreOffice and try again. It said: {said}"
        )
    return done.stdout


def _listing() -> str:
    """What LibreOffice says of our extension; nothing if it is not installed."""
    entries = _manage("list").split("Identifier: ")
    return next((entry for entry in entries if entry.startswith(extension.IDENTIFIER)), "")
