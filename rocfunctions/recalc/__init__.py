"""Calculates a workbook's ROC formulas, and the cells that depend on them, without a spreadsheet program."""

import zlib
from collections.abc import Container
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from rocfunctions.errors import RocError
from rocfunctions.recalc.copying import formulas_to_freeze, patch_sheet, without_the_add_in
from rocfunctions.recalc.evaluation import Run
from rocfunctions.recalc.failures import UncalculableError
from rocfunctions.recalc.loading import read_book
from rocfunctions.recalc.package import Package
from rocfunctions.recalc.scheduling import calculate_book, take_saved_values
from rocfunctions.recalc.values import Matrix

_DAMAGE = (BadZipFile, zlib.error, EOFError, ParseError, LookupError, ValueError, RuntimeError)


class Calculation:
    """A calculated workbook."""

    def __init__(self, package: Package, run: Run) -> None:
        self.book, self._package, self._run = run.book, package, run

    @property
    def uncalculated(self) -> list[str]:
        """Each formula that has no value, with the reason."""
        return [f"{formula.place}: {formula.problem}" for formula in self.book.formulas if formula.problem]

    def value(self, sheet: str, reference: str) -> Any:
        """The value of a cell or name: a float, str, bool, CellError or None; for a range, a list of rows.

        An empty `sheet` means the first.
        """
        try:
            scope = self._run.scope_of(reference, sheet)
            result = scope.values(scope.formula.tree)
            return result.rows() if isinstance(result, Matrix) else result
        except (UncalculableError, RecursionError) as failure:
            raise RocError(f"{reference} was not calculated: {failure}.") from None

    def to_bytes(self, *, values: bool = False) -> bytes:
        """The same file with the new values saved. With `values`, these take the place of our formulas."""
        package, frozen = self._package, formulas_to_freeze(self._run) if values else set()
        try:
            parts = {name: package.read(name) for name in package.entries}
            for sheet in (sheet for sheet in self.book.sheets.values() if sheet.formulas):
                parts[sheet.part] = patch_sheet(parts[sheet.part], sheet, frozen)
            return package.packed(without_the_add_in(parts, self._run) if values else parts)
        except _DAMAGE as error:
            raise RocError("Cannot copy the workbook: a part of it is damaged.") from error


def calculate(
    source: Path | str | bytes,
    *,
    now: float | None = None,
    as_saved: bool = False,
    unread: Container[str] = (),
) -> Calculation:
    """Calculate an .xlsx or .xlsm file. `now` fixes the serial number that NOW() gives.

    `as_saved` calculates no cell: it is for a file that a spreadsheet program has just calculated and saved.
    `unread` are sheets that neither have formulas nor are read by any, and so are only copied.
    """
    refusal = f"Cannot calculate {'the workbook' if isinstance(source, bytes) else source}."
    try:
        package = Package(source)
        book = read_book(package, unread)
    except RocError as error:
        raise RocError(f"{refusal} {error}") from error
    except PermissionError as error:
        raise RocError(f"{refusal} It is locked by another program, or you may not read it.") from error
    except OSError as error:
        raise RocError(f"{refusal} {error.strerror}.") from error
    except _DAMAGE as error:
        raise RocError(f"{refusal} It is not an .xlsx workbook, or it is damaged.") from error
    now = (datetime.now() - book.day_zero) / timedelta(days=1) if now is None else now
    return Calculation(package, (take_saved_values if as_saved else calculate_book)(book, now))
