"""Doctor's checks of the links between Excel and Python."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from rocfunctions.hosts.excel import registry, xlam
from rocfunctions.hosts.excel.binding import UDF_MODULE, Binding
from rocfunctions.hosts.excel.dll import running_server
from rocfunctions.hosts.installing import Check, how_to_reinstall

_INSTALL = "Close Excel and run `rocfunctions install excel`."
_INSTEAD = "The ROC analysis dialog and LibreOffice Calc still work."
_ANTIVIRUS = "Check whether antivirus software is blocking"
_SECONDS_TO_LOAD = 120  # as long as xlwings' DLL waits


def hindrances(addin: Path) -> Iterator[Check]:
    """What would stop the add-in inside Excel, though doctor's own call succeeds."""
    store = (
        "This Excel is from the Microsoft Store, and xlwings cannot work in it. Uninstall Office, and "
        f"install it again from your account at office.com, with the same licence. {_INSTEAD}"
    )
    yield Check("Excel's edition", store if registry.has_store_excel() else "")
    rules = _listed(registry.defender_rules())
    advice = "Unless your IT department has made an exception for rocfunctions, ask for one."
    yield Check("Defender's rules", rules and f"Defender enforces {rules}. {advice} {_INSTEAD}")
    settings = _listed(registry.office_settings())
    advice = "Change that under File > Options > Trust Center, or ask your IT department."
    yield Check("Office's settings", settings and f"Office is set to {settings}. {advice} {_INSTEAD}")
    untrusted = (
        "Office trusts only the folders that your IT department has listed. Ask them to add "
        f"{addin.parent} to Excel's trusted locations. {_INSTEAD}"
    )
    yield Check("Office's trusted locations", untrusted if registry.policy_distrusts(addin.parent) else "")


def chain(addin: Path) -> Iterator[Check]:
    """Each step needs those before it, so the caller stops at the first failure."""
    if not addin.is_file():
        yield Check("Add-in file", f"There is no {addin}. {_INSTALL}")
        return
    try:
        binding = xlam.read_binding(addin)
    except Exception:  # pyopenvba, zipfile and zlib each have their own
        yield Check("Add-in file", f"{addin} is damaged. {_INSTALL}")
        return
    yield Check("Add-in file", note=str(addin))
    yield Check("Add-in's environment", _difference(addin, binding))
    yield Check("Loading the formulas", _loading_fault(binding))
    yield Check("A real call through xlwings", _calling_fault(binding))


def workbooks() -> Check:
    return Check("Workbooks opened since Excel last started", " ".join(registry.binding_faults()))


def _difference(addin: Path, binding: Binding) -> str:
    here = Binding.here()
    if not binding.python.is_file():
        return f"It starts {binding.python}, which has been moved or deleted. {_INSTALL}"
    if not binding.python.samefile(here.python):
        return f"It belongs to another copy of rocfunctions, which uses {binding.python}. {_INSTALL}"
    if binding.xlwings_version != here.xlwings_version:
        return f"It was made for xlwings {binding.xlwings_version}, not {here.xlwings_version}. {_INSTALL}"
    if addin.read_bytes() != xlam.build(binding):
        return f"It was made by another version, or has been edited. {_INSTALL}"
    return ""


def _loading_fault(binding: Binding) -> str:
    """The DLL tells only that Python stopped; this gives the reason."""
    command = [str(binding.python), "-I", "-c", "from rocfunctions.hosts.excel.server import load; load()"]
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        try:
            if not subprocess.run(command, stdout=log, stderr=log, timeout=_SECONDS_TO_LOAD).returncode:
                return ""
        except (OSError, subprocess.TimeoutExpired) as error:
            return f"{error}. {_ANTIVIRUS} {binding.python}."
        log.seek(0)
        reason = log.read().strip().rpartition("\n")[2]
    return f"{reason}. {how_to_reinstall()}"


def _calling_fault(binding: Binding) -> str:
    """Three of the four pairs here are in the right order."""
    scores, status = [[1.0], [3.0], [2.0], [4.0]], [[0.0], [0.0], [1.0], [1.0]]
    try:
        with running_server(binding) as server:
            auc = server.CallUDF(UDF_MODULE, "ROC_AUC", [scores, status, None, None])
    except Exception as error:  # COM's errors cannot be named off Windows
        return f"{error} {_ANTIVIRUS} {binding.python} or {binding.dll}."
    return "" if auc == 0.75 else f"ROC_AUC gave {auc!r}, not 0.75. Please report this."


def _listed(names: list[str]) -> str:
    return " and ".join(f'"{name}"' for name in names)
