"""`rocfunctions recalc`: calculate a workbook without a spreadsheet program."""

import argparse
from contextlib import suppress
from pathlib import Path

from rocfunctions.errors import RocError
from rocfunctions.files import check_ending, refuse_to_replace, write_atomically
from rocfunctions.garbage import collecting_seldom

FORMULA_ERRORS, NOT_CALCULATED = 3, 4


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "recalc",
        help="calculate a workbook without a spreadsheet program",
        description="Calculate a workbook, and print the result of each formula that uses a ROC function.",
        epilog=f"Exit status: 0, success; 1, a file cannot be read or written; {FORMULA_ERRORS}, a ROC "
        f"formula gives an error; {NOT_CALCULATED}, a formula needs a spreadsheet program.",
    )
    parser.add_argument("book", type=Path, metavar="BOOK.xlsx", help="the workbook")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT.xlsx", help="also write a copy that holds the new values"
    )
    parser.add_argument(
        "--values", action="store_true", help="in the copy, put values in place of the ROC formulas"
    )
    parser.add_argument("--force", action="store_true", help="replace OUT.xlsx if it exists")
    parser.add_argument("--all", action="store_true", help="print every result, however many there are")
    parser.set_defaults(run=run)


@collecting_seldom()
def run(options: argparse.Namespace) -> int:
    from rocfunctions.hosts.recalc import Listing, calculate, show

    if options.output:
        ending = options.book.suffix.lower()
        check_ending(options.output, ending if ending in (".xlsm", ".xltx", ".xltm") else ".xlsx")
        if not options.force:
            refuse_to_replace(options.output)
    if options.values and (not options.output or options.output.resolve() == options.book.resolve()):
        raise RocError("--values needs -o with a new name, so that your workbook keeps its formulas.")
    calculation = calculate(options.book)
    if options.output:
        copy = calculation.to_bytes(values=options.values)
        write_atomically(options.output, copy, replace=options.force, private_as=options.book)
    listing = Listing(calculation.book, everything=options.all)
    for line in listing.lines():
        print(line)
    if options.output:
        print(f"Wrote {options.output}.")
    print(listing.tally())
    with suppress(RocError):  # most workbooks have no cell of that name
        if isinstance(verdict := calculation.value("", "verdict"), str):
            print(show(verdict))
    return NOT_CALCULATED if listing.uncalculated else FORMULA_ERRORS if listing.failures else 0
