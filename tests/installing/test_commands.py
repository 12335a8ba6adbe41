"""`install`, `uninstall` and `doctor`, whichever the program."""

import subprocess
import sys
from types import SimpleNamespace

import pytest

from rocfunctions.cli import install, main
from rocfunctions.errors import RocError
from rocfunctions.hosts.installing import INSTALLER_MARK, Check, how_to_reinstall, interpreter


@pytest.fixture
def programs(monkeypatch):
    programs = {
        name: SimpleNamespace(
            is_present=lambda: True,
            install=lambda: "Installed.",
            uninstall=lambda: "Removed.",
            checks=lambda: iter([Check("Link")]),
        )
        for name in install.PROGRAMS
    }
    monkeypatch.setattr(install, "_setup", programs.get)
    return programs


def test_the_default_is_whichever_program_is_present(programs, capsys):
    programs["excel"].is_present = lambda: False
    assert (main(["install"]), main(["uninstall"])) == (0, 0)
    assert capsys.readouterr().out == "LibreOffice Calc: Installed.\nLibreOffice Calc: Removed.\n"


@pytest.mark.parametrize("command", ["install", "uninstall", "doctor"])
def test_without_a_program_the_alternatives_are_named(programs, capsys, command):
    programs["excel"].is_present = programs["calc"].is_present = lambda: False
    assert main([command]) == 1
    assert "rocfunctions report" in capsys.readouterr().err


def test_one_programs_failure_does_not_stop_the_other(programs, capsys):
    def refuse():
        raise RocError("Close Excel.")

    programs["excel"].install = refuse
    assert main(["install"]) == 1
    assert capsys.readouterr() == (
        "LibreOffice Calc: Installed.\n",
        "rocfunctions: Excel for Windows: Close Excel.\n",
    )


def test_doctors_status_is_its_verdict(programs, capsys):
    programs["excel"].checks = lambda: iter([Check("Link", "Fix it like this.")])
    assert (main(["doctor", "calc"]), main(["doctor"])) == (0, 1)
    assert "PROBLEM Link: Fix it like this." in capsys.readouterr().out


def test_to_writes_the_files_on_any_system_and_twice_is_harmless(tmp_path):
    folder = tmp_path / "Zoë's new" / "add-ins 李"
    assert main(["install", "--to", str(folder)]) == 0
    first = {path.suffix: path.read_bytes() for path in folder.iterdir()}
    assert set(first) == {".xlam", ".oxt"}
    assert main(["install", "excel", "--to", str(folder)]) == 0
    assert {path.suffix: path.read_bytes() for path in folder.iterdir()} == first


def test_to_refuses_a_file(tmp_path, capsys):
    (tmp_path / "notes").write_text("kept")
    assert main(["install", "excel", "--to", str(tmp_path / "notes")]) == 1
    assert "as a folder" in capsys.readouterr().err
    assert (tmp_path / "notes").read_text() == "kept"


@pytest.mark.parametrize("program", install.PROGRAMS)
def test_a_temporary_environment_is_refused(tmp_path, monkeypatch, capsys, program):
    (tmp_path / "CACHEDIR.TAG").touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "archive-v0" / "a1b2"))
    assert main(["install", program, "--to", str(tmp_path / "out")]) == 1
    assert "uv tool install" in capsys.readouterr().err
    assert list((tmp_path / "out").iterdir()) == []


def test_uvs_mark_on_an_ordinary_environment_is_no_obstacle(tmp_path, monkeypatch):
    (tmp_path / "CACHEDIR.TAG").touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    assert str(interpreter()) == sys.executable


def test_the_installers_python_is_never_sent_to_uv(tmp_path, monkeypatch):
    (tmp_path / "CACHEDIR.TAG").touch()
    (tmp_path / "python").mkdir()
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "python"))
    assert "uv tool install --force --reinstall ." in how_to_reinstall("--reinstall")
    (tmp_path / "python" / INSTALLER_MARK).touch()
    assert (str(interpreter()), "uv" in how_to_reinstall("--reinstall")) == (sys.executable, False)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows is where it works")
def test_off_windows_excel_gets_the_alternatives(capsys):
    assert [main([command, "excel"]) for command in ("install", "doctor", "uninstall")] == [1, 1, 0]
    assert "rocfunctions install calc" in capsys.readouterr().err


def test_the_commands_never_import_xlwings():
    """On Windows, a Python that has imported xlwings kills Excel's hidden instances as it exits."""
    script = "import sys, rocfunctions.hosts.excel.setup; assert 'xlwings' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)
