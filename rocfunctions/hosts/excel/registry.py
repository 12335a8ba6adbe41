"""What Windows' registry says of Excel, of the policies that would stop the add-in, and of its faults."""

import ntpath
import sys
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from rocfunctions.hosts.excel.binding import FAULTS_SECTION, SETTINGS_NAME

_PROGRAM = r"Software\Microsoft\Windows\CurrentVersion\App Paths\excel.exe"
_SETTINGS = rf"Software\VB and VBA Program Settings\{SETTINGS_NAME}"
_FAULTS = rf"{_SETTINGS}\{FAULTS_SECTION}"
_DEFENDER = r"Windows Defender\Windows Defender Exploit Guard\ASR\Rules"
_DEFENDER_RULES = {
    "d4f940ab-401b-4efc-aadc-ad5f3c50688a": "Block all Office applications from creating child processes",
    "92e97fa1-2edf-4476-bdd6-9dd0b4dddc7b": "Block Win32 API calls from Office macros",
}
_BLOCK_OR_WARN = ("1", "6")
_OFFICE_SETTINGS = {
    ("Common", "VBAOff"): "Disable VBA for Office applications",
    (r"Excel\Security", "DisableAllAddins"): "Disable all application add-ins",
    (r"Excel\Security", "RequireAddinSig"): "Require add-ins to be signed by a trusted publisher",
    (r"Excel\Security\Trusted Locations", "AllLocationsDisabled"): "Disable all trusted locations",
}
_COMMON_LOCATIONS = r"Office\16.0\Common\Security\Trusted Locations"
_POLICY_LOCATIONS = [
    rf"Software\Policies\Microsoft\{parent}\Location{number}"
    for parent in (rf"{_COMMON_LOCATIONS}\All Applications", r"Office\16.0\Excel\Security\Trusted Locations")
    for number in range(1, 21)  # as many as Microsoft's policy templates offer
]


def has_excel() -> bool:
    return bool(_values(_PROGRAM, "") or _values(r"Software\Classes\Excel.Application\CurVer", ""))


def has_store_excel() -> bool:
    return any(map(is_from_store, _values(_PROGRAM, "")))


def is_from_store(path: str) -> bool:
    return "windowsapps" in PureWindowsPath(path.lower()).parts


def binding_faults() -> list[str]:
    """What the add-in said of each workbook whose calls it could not bind."""
    if sys.platform == "win32":
        import winreg

        with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, _FAULTS) as key:
            return [str(winreg.EnumValue(key, index)[1]) for index in range(winreg.QueryInfoKey(key)[1])]
    return []


def forget_binding_faults() -> None:
    if sys.platform == "win32":
        import winreg

        for key in (_FAULTS, _SETTINGS):
            with suppress(OSError):
                winreg.DeleteKey(winreg.HKEY_CURRENT_USER, key)


def defender_rules() -> list[str]:
    """The rules in force, whether set by group policy, on this computer, or by Intune."""
    managed = "|".join(_values(r"Software\Policies\Microsoft\Windows Defender\Policy Manager", "ASRRules"))
    return [
        name
        for rule, name in _DEFENDER_RULES.items()
        if _setting(_DEFENDER, rule) in _BLOCK_OR_WARN
        or any(f"{rule}={state}" in managed.lower() for state in _BLOCK_OR_WARN)
    ]


def office_settings() -> list[str]:
    """The settings in force that keep an unsigned add-in from running."""
    return [
        name
        for (key, value), name in _OFFICE_SETTINGS.items()
        if _setting(rf"Office\16.0\{key}", value) == "1"
    ]


def policy_distrusts(folder: Path) -> bool:
    """Whether Office trusts only the locations that a policy lists, and the folder is not among them."""
    if _setting(_COMMON_LOCATIONS, "Allow User Locations") != "0":
        return False
    wanted = PureWindowsPath(folder)
    for key in _POLICY_LOCATIONS:
        covered = [wanted, *wanted.parents] if "1" in _values(key, "AllowSubfolders") else [wanted]
        if any(PureWindowsPath(ntpath.expandvars(path)) in covered for path in _values(key, "Path")):
            return False
    return True


def _setting(key: str, name: str) -> str | None:
    """A policy overrides the same setting made by hand."""
    by_policy = _values(rf"Software\Policies\Microsoft\{key}", name)
    return next(iter(by_policy or _values(rf"Software\Microsoft\{key}", name)), None)


def _values(key: str, name: str) -> list[str]:
    """The computer's value, then the user's, of those that exist."""
    values: list[str] = []
    if sys.platform == "win32":
        import winreg

        for hive in (winreg.HKEY_LOCAL_MACHINE, winreg.HKEY_CURRENT_USER):
            with suppress(OSError), winreg.OpenKey(hive, key) as opened:
                values.append(str(winreg.QueryValueEx(opened, name)[0]))
    return values
