"""The .oxt: the component in `addin/calc`, and its interface, help and settings made from the catalogue."""

import inspect
import json
import secrets
import zlib
from pathlib import Path

from rocfunctions.files import shipped, zipped
from rocfunctions.functions import CATALOGUE
from rocfunctions.functions.registry.catalogue import Function
from rocfunctions.functions.registry.results import Summary
from rocfunctions.hosts.calc import menu
from rocfunctions.hosts.calc.configuration import configuration, group, node, setting, wording
from rocfunctions.hosts.calc.worker import ERROR_CODES
from rocfunctions.inputs.kinds import Argument
from rocfunctions.version import __version__

FILE_NAME = "rocfunctions.oxt"
IDENTIFIER = "org.rocfunctions.addin"
SERVICE = "org.rocfunctions.Roc"  # saved workbooks hold this name
JOB = "org.rocfunctions.Opening"

_ROWS = "sequence< sequence< any > >"
_MEDIA_TYPES = {
    "XRoc.idl": "uno-typelibrary;type=RDB",  # LibreOffice reads IDL source in place of a compiled library
    "services.components": "uno-components",
    "CalcAddIns.xcu": "configuration-data",
    "Addons.xcu": "configuration-data",
    "Jobs.xcu": "configuration-data",
}


def worker_command(python: Path) -> list[str]:
    """`-I` keeps the current folder, which may be a workbook's, off the import path."""
    return [str(python), "-I", "-m", "rocfunctions.hosts.calc.worker"]


def build(python: Path) -> bytes:
    """The extension, bound to an interpreter."""
    return zipped(_parts(python, secrets.token_hex(16)) | {"description.xml": _description(version(python))})


def version(python: Path) -> str:
    """The package's version and a checksum, by which `doctor` knows an extension made by another copy."""
    return f"{__version__}.{zlib.crc32(json.dumps(_parts(python, '')).encode())}"


def _parts(python: Path, menu_key: str) -> dict[str, str]:
    source = shipped("addin") / "calc"
    modules = sorted(source.rglob("*.py"))
    return {
        **{path.relative_to(source).as_posix(): path.read_text(encoding="utf-8") for path in modules},
        "pythonpath/rocfunctions_calc/settings.json": _settings(python, menu_key),
        "XRoc.idl": _interface(),
        "services.components": _services(),
        "CalcAddIns.xcu": _help(),
        "Addons.xcu": menu.addons(menu_key),
        "Jobs.xcu": _jobs(),
        "META-INF/manifest.xml": _manifest(),
    }


def _type(function: Function, argument: Argument) -> str:
    """How Calc hands an argument over.

    Only as a `string` does a blank cell stay blank; Calc then goes through a range cell by cell itself.
    Only an `any` can be left out. With any type but `string`, the extension must recover the blanks.
    """
    if argument.optional:
        return "any"
    return "string" if function.shape == "cellwise" else _ROWS


def _has_fixed_rows(function: Function) -> bool:
    """True of a list of measures, unless it adds a row for each group, covariate or modality."""
    is_summary = inspect.signature(function.body).return_annotation is Summary
    adds_rows = any(each.name in ("groups", "covariates", "modalities") for each in function.arguments)
    return is_summary and not adds_rows


def _settings(python: Path, menu_key: str) -> str:
    functions = {
        name: {
            "as_text": [_type(function, argument) == "string" for argument in function.arguments],
            "is_range": [argument.is_range for argument in function.arguments],
            "takes_errors": name in ("ROC_GET", "ROC_EXPLAIN"),
            "is_table": function.shape == "table",
            "is_fixed": _has_fixed_rows(function),
            "explains": function.arguments[0].name == "function",
        }
        for name, function in CATALOGUE.items()
    }
    settings = {
        "service": SERVICE,
        "job": JOB,
        "menu": menu.SERVICE,
        "menu_key": menu_key,
        "command": worker_command(python),
        "dialog": [str(python), "-I", "-m", "rocfunctions", "dialog", "--pipe"],
        "save_values": [str(python), "-I", "-m", "rocfunctions.hosts.values_copy"],
        "workbooks": str(shipped("workbook_templates")),
        "errors": {code: number for number, code in ERROR_CODES.items()},
        "functions": functions,
    }
    return json.dumps(settings)


def _interface() -> str:
    def method(function: Function) -> str:
        parameters = ["[in] com::sun::star::beans::XPropertySet document"] + [
            f"[in] {_type(function, argument)} a{position}"
            for position, argument in enumerate(function.arguments)
        ]
        result = _ROWS if function.shape == "table" else "any"
        return f"{result} {function.name}({', '.join(parameters)});\n"

    methods = "".join(map(method, CATALOGUE.values()))
    methods += "string reference([in] com::sun::star::table::XCellRange a0);\n"
    return f"module org {{ module rocfunctions {{ interface XRoc {{\n{methods}}}; }}; }};\n"


def _services() -> str:
    """Listed, so that installing need not run the component, which cannot load before its interface has."""
    entries = "".join(
        f'<implementation name="{name}"><service name="{name}"/></implementation>'
        for name in (SERVICE, JOB, menu.SERVICE)
    )
    return (
        '<components xmlns="http://openoffice.org/2010/uno-components">'
        f'<component loader="com.sun.star.loader.Python" uri="./component.py">{entries}</component>'
        "</components>"
    )


def _help() -> str:
    def described(name: str, description: str) -> str:
        return wording("DisplayName", name) + wording("Description", description)

    def entry(function: Function) -> str:
        parameters = "".join(
            node(f"a{position}", described(argument.name, argument.help))
            for position, argument in enumerate(function.arguments)
        )
        return node(
            function.name,
            described(function.name, function.summary)
            + setting("Category", "Add-In")
            + wording("CompatibilityName", function.name)
            + group("Parameters", parameters),
        )

    # Its name is a space: see `rewrite/hidden_calls.py` in `addin/calc`.
    reference = described(" ", "For the rocfunctions extension's own use.") + setting("Category", "Add-In")
    reference += group("Parameters", node("a0", described("range", "A range.")))
    functions = group(
        "AddInFunctions", "".join(map(entry, CATALOGUE.values())) + node("reference", reference)
    )
    return configuration("CalcAddIns", group("AddInInfo", node(SERVICE, functions)))


def _jobs() -> str:
    job = group("Jobs", node(JOB, setting("Service", JOB)))
    events = "".join(
        node(event, group("JobList", node(JOB, "")), "fuse")
        for event in ("OnLoadFinished", "OnCreate", "OnLoad", "OnNew")
    )
    return configuration("Jobs", job + group("Events", events))


def _manifest() -> str:
    entries = "".join(
        f'<manifest:file-entry manifest:full-path="{path}" '
        f'manifest:media-type="application/vnd.sun.star.{kind}"/>'
        for path, kind in _MEDIA_TYPES.items()
    )
    return f'<manifest:manifest xmlns:manifest="http://openoffice.org/2001/manifest">{entries}</manifest:manifest>'


def _description(number: str) -> str:
    return (
        '<description xmlns="http://openoffice.org/extensions/description/2006">'
        f'<identifier value="{IDENTIFIER}"/><version value="{number}"/>'
        '<display-name><name lang="en">rocfunctions</name></display-name></description>'
    )
