"""`rocfunctions install`, `uninstall` and `doctor`."""

import argparse
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import cast

from rocfunctions.errors import RocError
from rocfunctions.files import make_folder
from rocfunctions.hosts.installing import Setup

PROGRAMS = {"excel": "Excel for Windows", "calc": "LibreOffice Calc"}


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    def add(name: str, summary: str, run: Callable[[argparse.Namespace], int]) -> argparse.ArgumentParser:
        parser = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        parser.add_argument("program", nargs="?", choices=PROGRAMS, help="default: whichever is installed")
        parser.set_defaults(run=run)
        return parser

    add("install", "put the formulas into Excel or LibreOffice Calc", _install).add_argument(
        "--to", type=Path, metavar="DIR", help="only write the add-in file, into this folder"
    )
    add("uninstall", "take the formulas out of Excel or LibreOffice Calc", _uninstall)
    add("doctor", "check that the formulas work, and say how to fix them", _doctor).add_argument(
        "--full", action="store_true", help="also start Excel, and try the formulas in it on made-up numbers"
    )


def _install(options: argparse.Namespace) -> int:
    if options.to is None:
        return _for_each(_chosen(options), lambda setup: setup.install())
    make_folder(options.to)
    programs = [options.program] if options.program else list(PROGRAMS)
    return _for_each(programs, lambda setup: f"Wrote {setup.write(options.to)}")


def _uninstall(options: argparse.Namespace) -> int:
    return _for_each(_chosen(options), lambda setup: setup.uninstall())


def _doctor(options: argparse.Namespace) -> int:
    from rocfunctions.hosts.excel import setup as excel

    if options.full and options.program == "calc":
        raise RocError("--full tries the formulas in Excel. For LibreOffice Calc, leave it out.")
    healthy = True
    for program in ["excel"] if options.full else _chosen(options):
        print(PROGRAMS[program], flush=True)
        for check in excel.checks(full=True) if options.full else _setup(program).checks():
            print(f"  {check}", flush=True)
            healthy &= not check.problem
    print("All is well." if healthy else "Fix the first problem, then run `rocfunctions doctor` again.")
    if options.full:
        print("These lines hold no patient data. Please send them to the maintainers of rocfunctions.")
    return 0 if healthy else 1


def _for_each(programs: list[str], action: Callable[[Setup], str]) -> int:
    """Act on every program: one that fails does not keep the add-in from the other."""
    status = 0
    for program in programs:
        try:
            print(f"{PROGRAMS[program]}: {action(_setup(program))}", flush=True)
        except RocError as error:
            print(f"rocfunctions: {PROGRAMS[program]}: {error}", file=sys.stderr)
            status = 1
    return status


def _chosen(options: argparse.Namespace) -> list[str]:
    if options.program:
        return [options.program]
    programs = [name for name in PROGRAMS if _setup(name).is_present()]
    if not programs:
        raise RocError(
            "This computer has neither Excel for Windows nor LibreOffice. Install LibreOffice, which is "
            "free, or use `rocfunctions dialog` or `rocfunctions report`, which need no spreadsheet program."
        )
    return programs


def _setup(program: str) -> Setup:
    return cast(Setup, import_module(f"rocfunctions.hosts.{program}.setup"))
