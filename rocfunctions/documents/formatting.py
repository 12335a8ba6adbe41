"""A cell as its number format shows it, for the renderers that are no spreadsheet."""

import re

from rocfunctions.documents.contents import Cell
from rocfunctions.documents.styles import GENERAL, P_VALUE, RISK
from rocfunctions.wording.numbers import SMALLEST_P, fixed, percent

_DECIMALS = re.compile(r"(?:#,##)?0(?:\.(0*)(#*))?(%?)")


def formatted(cell: Cell, format: str = GENERAL) -> str:
    """For General, a p, a risk, and the formats of fixed decimals or percentages."""
    if cell is None or isinstance(cell, str):
        return cell or ""
    assert isinstance(cell, int | float)
    if format == P_VALUE:
        return f"<{SMALLEST_P}" if cell < SMALLEST_P else fixed(cell, 3)
    if format == RISK:
        return percent(cell)
    if not (parts := _DECIMALS.fullmatch(format)):
        return f"{cell:.10g}".replace("-", "−")
    always, if_needed, sign = parts.groups("")
    text = fixed(100 * cell if sign else cell, len(always + if_needed))
    return re.sub(f"0{{0,{len(if_needed)}}}$", "", text).removesuffix(".") + sign
