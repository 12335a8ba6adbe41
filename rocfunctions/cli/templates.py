"""`rocfunctions templates`: copy out the workbooks and sample files that ship with the package."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from rocfunctions.files import copy_templates, make_folder, shipped, write_if_absent

_ALREADY_THERE = "is already there, and was left as it is"


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "templates",
        help="copy the template workbooks and sample files into a folder",
        description="Copy the template workbooks and sample files into a folder. Nothing is overwritten.",
    )
    parser.add_argument(
        "folder", type=Path, nargs="?", default=Path(), metavar="DIR", help="default: the current folder"
    )
    parser.add_argument(
        "--lite",
        action="store_true",
        help="write the workbooks for xlwings Lite, which runs in Excel on a Mac and the web (experimental)",
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    folder = options.folder.absolute()
    make_folder(folder)
    print(f"In {folder}:")
    for line in _write_for_lite(folder) if options.lite else _copy(folder):
        print(f"  {line}", flush=True)
    return 0


def _copy(folder: Path) -> Iterator[str]:
    for name, is_new in copy_templates(folder).items():
        yield f"{name} {'copied' if is_new else _ALREADY_THERE}"


def _write_for_lite(folder: Path) -> Iterator[str]:
    from rocfunctions.documents.xlsx.web_extension import CallOutsideCellsError
    from rocfunctions.lite_workbooks import STARTER, template, template_names

    def write(name: str, content: bytes) -> str:
        return f"{name} {'written' if write_if_absent(folder / name, content) else _ALREADY_THERE}"

    yield write(STARTER, (shipped("workbook_templates") / STARTER).read_bytes())
    for name in template_names():
        try:
            yield write(f"{name}_lite.xlsx", template(name))
        except CallOutsideCellsError as reason:
            yield f"{name}.xlsx is left out: {reason}, which is not known to work in xlwings Lite"
