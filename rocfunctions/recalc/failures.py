"""The two ways in which a formula fails: with an error value, as in Excel, or by being beyond recalc."""

from rocfunctions.functions import CellError

CLASSIC_ERRORS = ("#N/A", "#VALUE!", "#REF!", "#NUM!", "#DIV/0!", "#NULL!", "#NAME?")
NA, VALUE, REF, NUM, DIV0 = map(CellError, CLASSIC_ERRORS[:5])


class UncalculableError(Exception):
    """A formula whose value cannot be known here. Unlike an error value, IFERROR does not hide it."""


class UpstreamError(UncalculableError):
    """A formula that needs the value of one that is uncalculable."""


class FormulaError(Exception):
    """Carries its argument, an error value such as #VALUE!, out of a conversion."""
