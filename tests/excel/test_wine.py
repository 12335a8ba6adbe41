"""Our wheel on Windows CPython: the installed add-in's VBA, the real DLL and the real COM server."""

import json
import ntpath
import time
from contextlib import contextmanager, suppress

import pytest

from rocfunctions.functions import CATALOGUE
from rocfunctions.hosts.excel import xlam
from rocfunctions.hosts.excel.binding import UDF_MODULE, Binding
from tests.excel.examples import (
    AWKWARD_ROWS,
    SCORES,
    STATUS,
    check_example,
    check_subgroup_of_whole_columns,
    put_awkward_table,
)
from tests.excel.simulation import NOT_AVAILABLE, NUM, OMITTED, SPILL, VALUE, Excel, read_modules
from tests.excel.wine import OFFICE_POLICY, Windows

pytestmark = pytest.mark.program

DEFENDER = r"HKLM\Software\Policies\Microsoft\Windows Defender"
CHILD_PROCESSES = "D4F940AB-401B-4EFC-AADC-AD5F3C50688A"


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    windows = Windows(tmp_path_factory.mktemp("wine"), "Zoë's 李 tools")  # 李 is beyond this code page
    try:
        windows.install_wheel()
        (windows.drive / "李").mkdir()
        windows.succeed("reg", "add", r"HKCU\Environment", "/v", "TMP", "/d", "C:\\李", "/f")
        windows.add_excel()
        windows.succeed(ntpath.join(ntpath.dirname(windows.python), "rocfunctions.exe"), "install")
        yield windows
    finally:
        windows.shut_down()


@pytest.fixture(scope="module")
def excel(windows):
    with windows.dll() as dll:
        yield Excel(dll, read_modules(windows.addin))


@contextmanager
def replaced(path, content):
    original = path.read_bytes()
    path.write_bytes(content)
    try:
        yield
    finally:
        path.write_bytes(original)


def server_note(windows, dll, expression):
    """Evaluate something inside the running server."""
    dll.execute(f"import os, sys, pathlib; pathlib.Path('C:/note.txt').write_text(ascii({expression}))")
    return (windows.drive / "note.txt").read_text()


def test_every_example_is_answered(excel):
    for function in CATALOGUE.values():
        check_example(excel, function)


def test_blanks_omitted_arguments_and_whole_columns(excel):
    excel.put("A1", [["score", "status"], [1.0, "非"], [3.0, "非"], [None, "是"], [2.0, "是"], [4.0, "是"]])
    columns = excel.range("A:A"), excel.range("B:B")
    assert excel.formula("ROC_AUC", *columns, "是", excel.range("C1")) == 0.75
    assert excel.formula("ROC_AUC", SCORES, [False, False, True, True], OMITTED, "lower") == 0.25
    assert excel.formula("POSTERIOR", excel.range("C1"), 4.0) == VALUE


def test_roc_status_on_whole_columns_stands_beside_another(windows, excel):
    check_subgroup_of_whole_columns(Excel(excel.dll, read_modules(windows.addin)))


def test_a_date_is_no_score(excel):
    excel.put("F1", [[46024.0]]).vba_set("NumberFormat", "d-mmm")
    assert '"2026-01-02"' in excel.formula("ROC_EXPLAIN", "POSTERIOR", 0.5, excel.range("F1"))


def test_the_ribbons_selection_crosses_unchanged(windows, excel, monkeypatch):
    piped = []
    monkeypatch.setitem(vars(excel.dll), "pipe_to", lambda command, text: piped.append(json.loads(text)))
    other = Excel(excel.dll, read_modules(windows.addin))
    put_awkward_table(other)
    for address in ("C4", "K20"):
        other.range(address).vba_get("Select")
        other.click("RocAnalyseData", "analyse")
    assert [(each["rows"], each["hidden"]) for each in piped] == [(AWKWARD_ROWS, [5]), ([], [])]


@pytest.mark.parametrize(("error", "code"), [(NOT_AVAILABLE, "#N/A"), (SPILL, "#SPILL!")])
def test_error_cells_arrive_as_errors(excel, error, code):
    arguments = [*SCORES, [error]], [*STATUS, [1.0]]
    assert excel.formula("ROC_AUC", *arguments) == excel.formula("POSTERIOR", error, 4.0) == VALUE
    assert f"the error {code}" in excel.formula("ROC_EXPLAIN", "ROC_AUC", *arguments)


def test_results_keep_their_shape_errors_and_text(excel):
    assert [excel.formula("DLR", rate, 1.0) for rate in (0.0, 0.5)] == [NUM, "∞"]
    assert excel.formula("POSTERIOR", [0.5, 90.0], 1.0) == [0.5, VALUE]
    assert excel.formula("POSTERIOR", [[0.5], [90.0]], 1.0) == [[0.5], [VALUE]]
    assert excel.formula("DLR", [[0.5], [1.0]], [0.75, 1.0]) == [[2.0, "∞"], [4.0, "∞"]]
    assert excel.formula("NEXT_ACTION", [[0.0], [1.0]], 0.1, 0.9) == [["Wait"], ["Treat"]]
    assert len(excel.formula("ROC_EXPLAIN", "ROC_SUMMARY", SCORES, STATUS)) > 255


def test_more_than_65536_rows_cross_both_ways(excel):
    excel.formula("DLR", 0.5, 0.5)
    priors = [[row / 2**17] for row in range(70_000)]
    posteriors = excel.dll.call(UDF_MODULE, "POSTERIOR", [priors, 1.0])
    assert [cell for (cell,) in posteriors] == pytest.approx([cell for (cell,) in priors])


def test_one_python_serves_every_call_and_is_replaced_when_it_dies(windows, excel):
    def serving():
        assert excel.formula("ROC_AUC", SCORES, STATUS) == 0.75
        return server_note(windows, excel.dll, "os.getpid()")

    first = serving()
    assert server_note(windows, excel.dll, "os.environ['TMP'] == sys.prefix") == "True"
    assert serving() == first
    with suppress(ConnectionError):
        excel.dll.execute("import os; os._exit(1)")
    assert serving() != first


def test_python_ignores_the_workbooks_folder_and_ends_with_excel(windows):
    folder = windows.drive / "downloads"
    folder.mkdir()
    (folder / "xlwings.py").write_text("raise SystemExit")
    with windows.dll(folder, PYTHONPATH=r"C:\downloads") as dll:
        assert Excel(dll, read_modules(windows.addin)).formula("ROC_AUC", SCORES, STATUS) == 0.75
        assert "downloads" not in server_note(windows, dll, "[sys.path, os.getcwd()]")
        server = server_note(windows, dll, "os.getpid()")
        assert server in windows.process_ids()
    for _ in range(20):
        if server not in windows.process_ids():
            return
        time.sleep(0.5)
    pytest.fail("Python outlived Excel")


def test_doctor_makes_a_real_call_and_names_the_policies_in_the_way(windows):
    status, output = windows.rocfunctions("doctor")
    assert (status, "ok      A real call through xlwings" in output) == (0, True), output
    rules = rf"{DEFENDER}\Windows Defender Exploit Guard\ASR\Rules"
    security = rf"{OFFICE_POLICY}\Excel\Security"
    with windows.registry(rules, CHILD_PROCESSES, "1"), windows.registry(security, "RequireAddinSig", 1):
        status, output = windows.rocfunctions("doctor")
    assert (status, "creating child processes" in output, "signed" in output) == (1, True, True), output


def test_doctor_names_store_excel_and_what_the_addin_could_not_bind(windows):
    program = r"HKCU\Software\Microsoft\Windows\CurrentVersion\App Paths\excel.exe"
    path = r"C:\Program Files\WindowsApps\Microsoft.Office.Desktop.Excel_16\Office16\EXCEL.exe"
    faults = r"HKCU\Software\VB and VBA Program Settings\rocfunctions\Unbound"
    with windows.registry(program, "", path), windows.registry(faults, "a.xlsx", "Could not bind Data!A1."):
        status, output = windows.rocfunctions("doctor")
    assert (status, "Microsoft Store" in output, "Could not bind Data!A1." in output) == (1, True, True), (
        output
    )


@pytest.mark.parametrize(("state", "blocks"), [("1", True), ("2", False)])
def test_installing_again_is_harmless_and_warns_of_intunes_rules(windows, state, blocks):
    before = windows.addin.stat().st_mtime_ns
    with windows.registry(rf"{DEFENDER}\Policy Manager", "ASRRules", f"{CHILD_PROCESSES}={state}"):
        status, output = windows.rocfunctions("install", "excel")
    assert (status, "creating child processes" in output) == (int(blocks), blocks), output
    assert windows.addin.stat().st_mtime_ns == before


def test_doctor_notices_a_changed_xlwings_and_a_damaged_addin(windows):
    binding = xlam.read_binding(windows.addin)
    older = xlam.build(Binding(binding.command, binding.dll_folder, "0.30.0"))
    for content, finding in ((older, "made for xlwings 0.30.0"), (older[:999], "is damaged")):
        with replaced(windows.addin, content):
            status, output = windows.rocfunctions("doctor", "excel")
        assert (status, finding in output, "`rocfunctions install excel`" in output) == (1, True, True), (
            output
        )


def test_arm64_python_is_told_to_use_x64(windows):
    script = (
        "import sys; sys.version = sys.version.replace('AMD64', 'ARM64');"
        "from rocfunctions.cli import main; sys.exit(main(['doctor', 'excel']))"
    )
    status, output = windows.run(windows.python, "-c", script)
    assert (status, "ARM64 Python" in output, "windows-x86_64" in output) == (1, True, True), output


def test_the_other_commands_work_on_windows(windows):
    for command in (
        ["templates", "books"],
        ["recalc", "books/functions.xlsx", "-o", "calculated.xlsx"],
        ["report", "books/primer_synthetic.csv", "-o", "report.xlsx"],
    ):
        status, output = windows.rocfunctions(*command)
        assert status == 0, output
    assert (windows.drive / "calculated.xlsx").is_file() and (windows.drive / "report.xlsx").is_file()


def test_a_moved_environment_is_diagnosed_reinstalled_and_uninstalled(windows):
    """Last, because it takes the add-in away."""
    (windows.drive / windows.environment).rename(windows.drive / "Zoë's tools")
    windows.environment = "Zoë's tools"
    assert "has been moved" in windows.rocfunctions("doctor")[1]
    assert windows.rocfunctions("install")[0] == 0
    assert xlam.read_binding(windows.addin).command.startswith('"C:\\Zoë\'s tools\\Scripts\\pythonw.exe"')
    assert windows.rocfunctions("doctor")[0] == 0
    assert [windows.rocfunctions("uninstall")[0] for _ in range(2)] == [0, 0]
    assert windows.addin is None
