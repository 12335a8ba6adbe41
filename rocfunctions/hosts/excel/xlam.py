"""The add-in file: building it, and reading back what it is bound to."""

import tempfile
import zipfile
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring
from xml.sax.saxutils import escape

from pyopenvba import ExcelFile, VBAModuleKind

from rocfunctions.files import zipped
from rocfunctions.functions import CATALOGUE
from rocfunctions.functions.registry.catalogue import Function
from rocfunctions.hosts.excel import vba
from rocfunctions.hosts.excel.binding import ADDIN_FILE, Binding
from rocfunctions.hosts.menu import Item, menu
from rocfunctions.version import __version__

_PROPERTIES = (
    '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n<cp:coreProperties '
    'xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties" '
    f'xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>rocfunctions {__version__}</dc:title>'
    "<dc:description>ROC analysis as spreadsheet formulas</dc:description></cp:coreProperties>"
)
_HELP = (
    '<ext uri="{{8193D73E-4604-4355-AFF4-8A2333D13BE4}}" '
    'xmlns:x14="http://schemas.microsoft.com/office/spreadsheetml/2009/9/main">'
    "<x14:definedNames>{}</x14:definedNames></ext>"
)
RIBBON_PART = "customUI/customUI14.xml"
_RIBBON_LINK = (
    f'<Relationship Id="ribbon" Target="{RIBBON_PART}" '
    'Type="http://schemas.microsoft.com/office/2007/relationships/ui/extensibility"/></Relationships>'
)
# Excel has no table to refit: it either spills one, or leaves its size to the user.
_MACROS = {
    "analyse": "RocAnalyseData",
    "insert": "RocInsertFunction",
    "open": "RocOpenCopy",
    "save_values": "RocSaveValues",
}


def build(binding: Binding) -> bytes:
    """The same binding and catalogue always give the same bytes."""
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, ADDIN_FILE)
        _write_project(draft, vba.modules(binding))
        with zipfile.ZipFile(draft) as package:
            parts = {name: package.read(name) for name in package.namelist()}
    help_text = _HELP.format("".join(map(_argument_help, CATALOGUE.values())))
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(b"<extLst>", f"<extLst>{help_text}".encode())
    parts["docProps/core.xml"] = _PROPERTIES.encode()
    parts[RIBBON_PART] = ribbon()
    parts["_rels/.rels"] = parts["_rels/.rels"].replace(b"</Relationships>", _RIBBON_LINK.encode())
    return zipped(parts)


def read_binding(path: Path) -> Binding:
    """Evaluate the add-in's own VBA, so that what is checked is what Excel will use."""
    from pyopenvba.apps.excel import ExcelApplication

    interpreter = ExcelApplication()
    with ExcelFile(path) as addin:
        interpreter.add_module(addin.get_module("Binding"))
    texts = (str(interpreter.run(name)) for name in ("ServerCommand", "DllFolder", "XlwingsVersion"))
    return Binding(*(text.encode("utf-16", "surrogatepass").decode("utf-16") for text in texts))


def _write_project(path: Path, modules: dict[str, str]) -> None:
    with ExcelFile.create_new(path) as addin:
        project = addin.vba_project()
        for file_name, source in modules.items():
            name, _, suffix = file_name.partition(".")
            if name in project.module_names():
                addin.set_module(name, source)
            else:
                kind = VBAModuleKind.other if suffix == "cls" else VBAModuleKind.standard
                project.add_module(name, source, kind=kind)
        project.delete_module("Module1")
        addin.save()


def _argument_help(function: Function) -> str:
    """What Excel's Function Arguments dialog shows, stored as Excel itself stores it."""
    descriptions = "".join(
        f'<x14:argumentDescription index="{index}">{escape(argument.help)}</x14:argumentDescription>'
        for index, argument in enumerate(function.arguments)
    )
    return (
        f'<x14:definedName name="{function.name}">'
        f'<x14:argumentDescriptions count="{len(function.arguments)}">{descriptions}'
        "</x14:argumentDescriptions></x14:definedName>"
    )


def ribbon() -> bytes:
    """The ROC tab. Its macros are in `RibbonButtons.bas`."""
    root = Element("customUI", xmlns="http://schemas.microsoft.com/office/2009/07/customui")
    tab = SubElement(SubElement(SubElement(root, "ribbon"), "tabs"), "tab", id="rocTab", label="ROC")
    group = SubElement(tab, "group", id="rocGroup", label="ROC analysis")
    for number, item in enumerate(menu()):
        if item.items or item.action in _MACROS:
            _add_control(group, item, f"item{number}").attrib.update(size="large", imageMso=item.icon)
    return tostring(root, "utf-8", xml_declaration=True)


def _add_control(parent: Element, item: Item, place: str) -> Element:
    """A button's id is the function or workbook that its macro needs."""
    label = item.label.replace("&", "&&")  # a single one would mark a shortcut key
    control = SubElement(parent, "menu" if item.items else "button", id=item.subject or place, label=label)
    if item.tip:
        control.set("supertip", item.tip)
    if item.action:
        control.set("onAction", f"RibbonButtons.{_MACROS[item.action]}")
    for number, each in enumerate(item.items):
        _add_control(control, each, f"{place}_{number}")
    return control
