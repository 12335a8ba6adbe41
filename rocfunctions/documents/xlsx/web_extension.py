"""A calculated workbook, rewritten as Excel saves one that calls an add-in from Microsoft's store."""

import json
import re
from collections.abc import Mapping, Sequence
from xml.sax.saxutils import escape

from lxml import etree
from openpyxl.worksheet.cell_range import CellRange

from rocfunctions.errors import RocError
from rocfunctions.files import unzipped, zipped

PREFIX = "_xldudf_"

_NOT_YET_OPENED = "NOW()=0"  # how a template marks what must be calculated on opening
_OUTSIDE_CELLS = ("{*}definedName", "{*}formula", "{*}formula1", "{*}formula2")
_OPEN, _MICROSOFT = "http://schemas.openxmlformats.org", "http://schemas.microsoft.com/office"
_RELATED = f"{_OPEN}/officeDocument/2006/relationships"
_DRAWING = f'xmlns:a="{_OPEN}/drawingml/2006/main"'
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_TASK_PANES, _EXTENSION = "xl/webextensions/taskpanes.xml", "xl/webextensions/webextension1.xml"
_METADATA = "xl/metadata.xml"
_CONTENT_TYPES = {
    _TASK_PANES: "application/vnd.ms-office.webextensiontaskpanes+xml",
    _EXTENSION: "application/vnd.ms-office.webextension+xml",
    _METADATA: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheetMetadata+xml",
}
_RELATIONSHIPS = {
    "_rels/.rels": (f"{_MICROSOFT}/2011/relationships/webextensiontaskpanes", _TASK_PANES),
    "xl/_rels/workbook.xml.rels": (f"{_RELATED}/sheetMetadata", "metadata.xml"),
    "xl/webextensions/_rels/taskpanes.xml.rels": (
        f"{_MICROSOFT}/2011/relationships/webextension",
        "webextension1.xml",
    ),
}
_RELATIONSHIP_ID = "rId1000"
_NO_RELATIONSHIPS = f'<Relationships xmlns="{_OPEN}/package/2006/relationships"/>'
_ONE_TASK_PANE = (
    f'<wetp:taskpanes xmlns:wetp="{_MICROSOFT}/webextensions/taskpanes/2010/11">'
    '<wetp:taskpane dockstate="right" visibility="0" width="525" row="8">'
    f'<wetp:webextensionref xmlns:r="{_RELATED}" r:id="{_RELATIONSHIP_ID}"/></wetp:taskpane></wetp:taskpanes>'
)
_DYNAMIC_ARRAYS = (  # what a cell's cm="1" points to
    f'<metadata xmlns="{_OPEN}/spreadsheetml/2006/main" '
    f'xmlns:xda="{_MICROSOFT}/spreadsheetml/2017/dynamicarray">'
    '<metadataTypes count="1"><metadataType name="XLDAPR" minSupportedVersion="120000" copy="1" pasteAll="1" '
    'pasteValues="1" merge="1" splitFirst="1" rowColShift="1" clearFormats="1" clearComments="1" assign="1" '
    'coerce="1" cellMeta="1"/></metadataTypes><futureMetadata name="XLDAPR" count="1"><bk><extLst>'
    '<ext uri="{bdbb8cdc-fa1e-496e-a857-3c3f30c029c3}"><xda:dynamicArrayProperties fDynamic="1" '
    'fCollapsed="0"/></ext></extLst></bk></futureMetadata><cellMetadata count="1"><bk><rc t="1" v="0"/></bk>'
    "</cellMetadata></metadata>"
)


class CallOutsideCellsError(RocError):
    """No workbook that Excel saved was seen to call an add-in's function anywhere but in a cell."""


def with_web_extension(
    workbook: bytes, store_id: str, settings: Mapping[str, str], functions: Sequence[str]
) -> bytes:
    """The workbook with the add-in's settings in it, and its calls to `functions` bound to the add-in."""
    parts = unzipped(workbook)
    for name in parts:
        if re.fullmatch(r"xl/(workbook|worksheets/\w+)\.xml", name):
            parts[name] = _with_calls_bound(parts[name], functions)
    extension = _extension(store_id, settings, functions)
    for name, xml in (_TASK_PANES, _ONE_TASK_PANE), (_EXTENSION, extension), (_METADATA, _DYNAMIC_ARRAYS):
        parts[name] = (_DECLARATION + xml).encode()
        _append(
            parts, "[Content_Types].xml", "Override", PartName=f"/{name}", ContentType=_CONTENT_TYPES[name]
        )
    for name, (kind, target) in _RELATIONSHIPS.items():
        parts.setdefault(name, _NO_RELATIONSHIPS.encode())
        _append(parts, name, "Relationship", Id=_RELATIONSHIP_ID, Type=kind, Target=target)
    return zipped(parts)


def _with_calls_bound(xml: bytes, functions: Sequence[str]) -> bytes:
    quoted_or_call = re.compile(rf""""[^"]*"|'[^']*'|(?<![\w.])((?:{"|".join(functions)})\()""")

    def bound(formula: str) -> str:
        return quoted_or_call.sub(lambda match: PREFIX + match[0] if match[1] else match[0], formula)

    root = etree.fromstring(xml)
    if any(bound(element.text) != element.text for element in root.iter(*_OUTSIDE_CELLS)):
        raise CallOutsideCellsError("it calls an ROC function from a defined name or a rule")
    for formula in root.iter("{*}f"):
        if (text := bound(formula.text)) != formula.text:
            _make_dynamic(formula, text)
    return _serialised(root)


def _make_dynamic(formula: etree._Element, text: str) -> None:
    """Excel saves each call as a dynamic array. A table keeps its size, since other cells refer to it."""
    cell = formula.getparent()
    extent = formula.get("ref", cell.get("r"))
    if ":" in extent:
        size = CellRange(extent).size
        text = (
            f"IFERROR(INDEX({text},_xlfn.SEQUENCE({size['rows']}),_xlfn.SEQUENCE(1,{size['columns']})),NA())"
        )
    if _NOT_YET_OPENED in text:  # NOW() would make the cell wait for the add-in again after every edit
        formula.attrib.update({"aca": "1", "ca": "1"})
    formula.text = text.replace(_NOT_YET_OPENED, "FALSE")
    formula.attrib.update({"t": "array", "ref": extent})
    cell.set("cm", "1")


def _extension(store_id: str, settings: Mapping[str, str], functions: Sequence[str]) -> str:
    reference = f'<we:reference id="{store_id}" version="1.0.0.0" store="{{}}" storeType="OMEX"/>'
    properties = (f'<we:property name="{name}" value="{_encoded(text)}"/>' for name, text in settings.items())
    ids = (f"<we:customFunctionIds>{PREFIX}{name}</we:customFunctionIds>" for name in functions)
    return (
        f'<we:webextension xmlns:we="{_MICROSOFT}/webextensions/webextension/2010/11" '
        f'id="{{7B1E5C52-6A0D-4F0B-9C3A-52F0C1A4D8E6}}">{reference.format("en-US")}'
        f"<we:alternateReferences>{reference.format('')}</we:alternateReferences>"
        f"<we:properties>{''.join(properties)}</we:properties><we:bindings/>"
        f'<we:snapshot xmlns:r="{_RELATED}"/>'
        f'<we:extLst><a:ext {_DRAWING} uri="{{D87F86FE-615C-45B5-9D79-34F1136793EB}}">'
        '<we:containsCustomFunctions val="1"/></a:ext>'
        f'<a:ext {_DRAWING} uri="{{7C84B067-C214-45C3-A712-C9D94CD141B2}}">'
        f"<we:customFunctionIdList>{''.join(ids)}</we:customFunctionIdList></a:ext></we:extLst>"
        "</we:webextension>"
    )


def _encoded(setting: str) -> str:
    return escape(json.dumps(setting).replace("/", r"\/"), {'"': "&quot;"})


def _append(parts: dict[str, bytes], name: str, tag: str, **attributes: str) -> None:
    root = etree.fromstring(parts[name])
    etree.SubElement(root, etree.QName(root.nsmap[None], tag), attributes)
    parts[name] = _serialised(root)


def _serialised(root: etree._Element) -> bytes:
    return (_DECLARATION + etree.tostring(root, encoding="unicode")).encode()
