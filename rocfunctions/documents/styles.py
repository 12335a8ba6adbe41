"""The look of every workbook: number formats, colours, and the style of each kind of cell."""

from dataclasses import dataclass, field, replace
from typing import Literal

from openpyxl.styles import Alignment, Border, Font, PatternFill, Side

GENERAL = "General"
COUNT = "#,##0"
ONE_DECIMAL = "0.0"
TWO_DECIMALS = "0.00"
THREE_DECIMALS = "0.000"
PERCENT = "0.0%"
WHOLE_PERCENT = "0%"
EITHER_SIDE = "0%;0%"  # of a pyramid
SCORE = "[>=1]0.00;[>0]0.000##;0.00"  # a troponin of 0.004 is not 0.00
RATIO = "[>=0.1]0.00;[>0]0.000#;0"
RISK = '[>=0.9995]">99.9%";[<0.0005]"<0.1%";0.0%'  # the renderers show an exact 0 or 1 as it is
P_VALUE = '[<0.001]"<0.001";0.000'
SMALL_P = '[<0.00001]"<0.00001";0.00000'

FONT = "Calibri"
INK, NAVY, GREY = "1F2933", "17406B", "5F6B76"

Tone = Literal["good", "bad", "caution", "marked", "muted"]
TONES: dict[Tone, tuple[str, str | None]] = {  # text and background
    "good": ("14532D", "DDF2E3"),
    "bad": ("8A1C1C", "FBE0DD"),
    "caution": ("7A3E00", "FDE9D4"),
    "marked": (NAVY, "DCE9F7"),
    "muted": ("7B8691", None),
}


def fill(colour: str | None) -> PatternFill:
    return PatternFill("solid", fgColor=colour, bgColor=colour) if colour else PatternFill()


def _font(size: float = 11, colour: str = INK, bold: bool = False) -> Font:
    return Font(name=FONT, size=size, color=colour, bold=bold)


@dataclass(frozen=True)
class Style:
    font: Font = field(default_factory=_font)
    alignment: Alignment = field(default_factory=lambda: Alignment("left", "center", wrap_text=True))
    fill: PatternFill = field(default_factory=PatternFill)
    border: Border = field(default_factory=Border)


_RIGHT = Alignment("right", "center", shrink_to_fit=True)  # a long number shrinks, and never shows ####
_LEFT = Alignment("left", "center", shrink_to_fit=True)
_INDENTED = Alignment("left", "center", wrap_text=True, indent=1)
_BOX = Side("thin", color="B8A04A")

LABEL = Style()
LIVE_LABEL = Style(alignment=_LEFT)  # its length is unknown, so its row cannot be made tall enough
VALUE = Style(alignment=_RIGHT)
RESULT = Style(_font(bold=True), _RIGHT)
INPUT = Style(_font(colour="0033CC"), _RIGHT, fill("FFF9DB"), Border(_BOX, _BOX, _BOX, _BOX))
TEXT_INPUT = replace(INPUT, alignment=_LEFT)
PASTED = replace(INPUT, border=Border())
PASTED_HEADER = replace(INPUT, font=_font(colour="0033CC", bold=True))
TITLE = Style(_font(18, NAVY, bold=True))
HEADING = Style(_font(13, NAVY, bold=True), border=Border(bottom=Side("thin", color=NAVY)))
NOTE = Style(_font(10, GREY))
HINT = replace(NOTE, alignment=_INDENTED)
SENTENCE = Style(alignment=_INDENTED, fill=fill("EEF4FA"), border=Border(left=Side("thick", color=NAVY)))
CAUTION = Style(_font(10, TONES["caution"][0]), _INDENTED)
STATUS = Style(alignment=Alignment("left", "center", indent=1))  # runs on into the empty cells beside it
TEXT_HEADER = Style(_font(10, "FFFFFF", bold=True), fill=fill(NAVY))
HEADER = replace(TEXT_HEADER, alignment=Alignment("right", "center", wrap_text=True))
ASIDE = Font(name=FONT, size=10, color=GREY, italic=True)
LINK = Font(name=FONT, size=11, color="0B5CAD", underline="single")
