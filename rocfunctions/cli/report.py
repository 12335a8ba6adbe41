"""`rocfunctions report`: from a data file to a workbook fit for a paper."""

import argparse
import gc
import io
import shutil
import signal
import sys
import textwrap
from itertools import groupby
from pathlib import Path

from rocfunctions.study.description import OPTIONS
from rocfunctions.study.options import Takes
from rocfunctions.wording.numbers import joined


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "report",
        help="analyse a data file and write a report that needs no add-in",
        usage="%(prog)s FILE [options]",
        description="Analyse a file with a row for each person, and write a report that needs no add-in.",
        epilog="To try it: rocfunctions templates, then rocfunctions report primer_synthetic.csv "
        "(synthetic data), or rocfunctions report --ratings ct_ratings.csv.",
    )
    add = parser.add_argument
    add("data", type=Path, metavar="FILE", help="CSV, TSV, xlsx, xls, ods, SPSS .sav or Stata .dta")
    add("-o", "--output", type=Path, metavar="REPORT.xlsx", help="By default, FILE_report.xlsx here.")
    add("--force", action="store_true", help="Replace the files that are written, if they exist.")
    for topic, options in groupby(OPTIONS.values(), lambda option: option.topic):
        add = parser.add_argument_group(topic).add_argument
        for option in options:
            text = option.typed_help.replace("%", "%%") + (" Repeat for more." if option.repeats else "")
            if option.takes is Takes.NOTHING:
                add(option.flag, action="store_true", help=text)
            else:  # all are collected, so that a second value is refused and not quietly preferred
                add(option.flag, action="append", metavar=option.placeholder, help=text)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that half-written files are removed
    gc.disable()  # the libraries' objects all stay alive, and sweeping them takes a tenth of the run
    from rocfunctions.reporting import report

    gc.freeze()
    gc.enable()
    keywords = {keyword: getattr(options, keyword) for keyword in OPTIONS}
    written = report(
        options.data, options.output, force=options.force, progress=sys.stderr.isatty(), **keywords
    )
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a Windows pipe's own code page has no ≥
    width = min(shutil.get_terminal_size().columns - 1, 100)
    for paragraph in written.summary.split("\n"):
        wrap = sys.stdout.isatty() and not paragraph.startswith(" ")
        print(textwrap.fill(paragraph, width, break_on_hyphens=False) if wrap else paragraph)
    print(f"\nWrote {joined([str(path) for path in (written.path, *written.others)])}.")
    return 0
