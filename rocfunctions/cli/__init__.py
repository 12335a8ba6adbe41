"""The `rocfunctions` command. Each module here adds its subcommands and imports its work when run."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules

from rocfunctions.errors import RocError
from rocfunctions.files import unusable
from rocfunctions.version import __version__


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one subcommand and return its exit status."""
    parser = argparse.ArgumentParser(prog="rocfunctions", description="ROC analysis as spreadsheet formulas.")
    parser.add_argument("--version", action="version", version=f"rocfunctions {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}").add_commands(commands)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe cannot carry ∞ or ≥
    options = parser.parse_args(arguments)
    try:
        return int(options.run(options))
    except RocError as error:
        print(f"rocfunctions: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("rocfunctions: interrupted.", file=sys.stderr)
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        print(f"rocfunctions: {unusable(error)}", file=sys.stderr)
        return 1
