"""What can be checked without LibreOffice."""

import ast
import json
import pickle
import subprocess
import sys
import zipfile
from xml.etree import ElementTree

import pytest

from rocfunctions.errors import RocError
from rocfunctions.files import shipped
from rocfunctions.functions import CATALOGUE
from rocfunctions.hosts.calc import office, setup
from rocfunctions.hosts.menu import menu


@pytest.fixture
def parts(tmp_path):
    with zipfile.ZipFile(setup.write(tmp_path)) as oxt:
        return {name: oxt.read(name) for name in oxt.namelist()}


def test_the_manifest_lists_well_formed_parts(parts):
    for entry in ElementTree.fromstring(parts["META-INF/manifest.xml"]):
        assert entry.get("{http://openoffice.org/2001/manifest}full-path") in parts
    functions = ElementTree.fromstring(parts["CalcAddIns.xcu"]).findall("node/node/node/node")
    assert [node.get("{http://openoffice.org/2001/registry}name") for node in functions] == [
        *CATALOGUE,
        "reference",
    ]


def test_the_menu_offers_every_function_and_template():
    items = menu()
    for item in items:
        items += item.items
    assert sorted(item.subject for item in items if item.action == "insert") == sorted(CATALOGUE)
    workbooks = {
        path.stem for path in shipped("workbook_templates").glob("*.xlsx") if "lite" not in path.stem
    }
    assert {item.subject for item in items if item.action == "open"} == workbooks


def test_the_component_needs_only_what_libreoffice_brings(parts):
    allowed = {*sys.stdlib_module_names, "uno", "unohelper", "com", "org", "rocfunctions_calc"}
    for name in (name for name in parts if name.endswith(".py")):
        for node in ast.walk(ast.parse(parts[name], feature_version=(3, 8))):
            if isinstance(node, ast.Import):
                assert {alias.name for alias in node.names} <= allowed, name
            elif isinstance(node, ast.ImportFrom) and not node.level:
                assert node.module.partition(".")[0] in allowed, name


def test_the_command_in_the_extension_answers_and_ends_with_its_input(parts):
    command = json.loads(parts["pythonpath/rocfunctions_calc/settings.json"])["command"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:

        def ask(*request):
            message = pickle.dumps(request)
            worker.stdin.write(len(message).to_bytes(8, "little") + message)
            worker.stdin.flush()
            return pickle.loads(worker.stdout.read(int.from_bytes(worker.stdout.read(8), "little")))

        status = (1, [0.0, 1.0, 0.0, 1.0, 1.0])
        assert ask("ROC_AUC", [(1, [1.0, 2.0, 3.0, 4.0, ""]), status]) == [[0.75]]
        assert ask("ROC_AUC", [(1, [1.0, 2.0, 3.0, 4.0, float("nan")]), status]) == [[("#VALUE!",)]]
        worker.stdin.close()
        assert worker.wait(60) == 0


def test_without_libreoffice_the_commands_say_so(monkeypatch):
    monkeypatch.setattr(office, "find_folder", lambda: None)
    assert not setup.is_present()
    assert "not installed" in setup.uninstall()
    [check] = setup.checks()
    assert check.problem
    with pytest.raises(RocError, match="LibreOffice was not found"):
        setup.install()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere LibreOffice always has its Python")
def test_missing_python_support_names_the_package(monkeypatch, tmp_path):
    monkeypatch.setattr(office, "find_folder", lambda: tmp_path)
    with pytest.raises(RocError, match="python3-uno"):
        setup.install()


def test_each_installation_has_its_own_menu_key_and_the_same_version(parts, tmp_path):
    with zipfile.ZipFile(setup.write(tmp_path)) as other:
        assert other.read("Addons.xcu") != parts["Addons.xcu"]
        assert other.read("description.xml") == parts["description.xml"]


def test_a_formula_loads_none_of_the_libraries_for_files_and_figures():
    script = """
import sys
from rocfunctions.hosts.calc import worker
assert worker.answer("ROC_SUMMARY", [(1, [1.0, 2.0, 3.0, 4.0]), (1, [0.0, 1.0, 0.0, 1.0])])[1][1] == 0.75
assert not {"matplotlib", "pandas", "openpyxl", "docx", "tkinter"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-I", "-c", script], check=True)
