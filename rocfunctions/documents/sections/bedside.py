"""The report's Bedside sheet, which stays live without the add-in: it holds built-in formulas alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from rocfunctions.documents.blocks import (
    WORKING_WIDTHS,
    Block,
    Column,
    Field,
    Heading,
    ListRule,
    Note,
    ResultLine,
    Sheet,
    TableBlock,
)
from rocfunctions.documents.contents import Cell, quiet
from rocfunctions.documents.sections.patient import (
    THIN_BAND,
    UNPROVEN,
    WIDTHS,
    Bayes,
    patient,
    patient_workings,
)

_BEFORE_ANY_SCORE = -1e307


@dataclass(frozen=True)
class Band:
    """Its ratio and the ends of its CI are numbers or "∞", or None if nobody is in it."""

    start: float | None  # the first band has none
    name: Cell
    ratio: Cell
    lower: Cell
    upper: Cell
    thin: bool


@dataclass(frozen=True)
class Scale:
    """A marker as the bedside needs it. Its bands run from least to most suggestive."""

    name: str
    sign: int
    lowest: Cell  # None if unbounded
    highest: Cell
    discriminates: bool
    bands: Sequence[Band]


def _posterior(ratio: str) -> str:
    return f'IF({ratio}="∞",1,prior*{ratio}/(prior*{ratio}+1-prior))'


def _action(probability: str) -> str:
    wait, treat = (f"ROUND({probability}-{threshold},14)" for threshold in ("wait_test", "test_treat"))
    return f'IF({wait}<0,"Wait",IF({treat}>0,"Treat","Test"))'


def bedside_sheets(scales: Sequence[Scale], prior: float | None) -> list[Sheet]:
    """The sheet, which opens on the first of the scales, and the hidden one that it looks up.

    `prior` is None unless a prevalence is known: a case–control sample's own is no patient's probability.
    """
    marker = Field(_choice(1, scales[0]), name="marker", rule=ListRule("marker_choices"), span=3)
    blocks: list[Block] = [
        Note(
            "Type in the yellow cells. This sheet needs no add-in. In Protected View, choose Enable Editing."
        ),
        *patient(marker, Bayes(_posterior, _action), prior),
    ]
    sheet = Sheet(
        "Bedside", "One patient's probability", blocks, (*WIDTHS, 62), landscape=True, one_page=True
    )
    return [sheet, _lookup_sheet(scales)]


def _choice(place: int, scale: Scale) -> str:
    """Numbered, so that choosing a name such as =1+1 from the list does not enter a formula."""
    return f"{place}) {scale.name}"


def _lookup_sheet(scales: Sequence[Scale]) -> Sheet:
    """Scores are multiplied by their marker's sign, so that a band always opens upwards."""
    markers: list[tuple[Cell, ...]] = []
    bands: list[tuple[Cell, ...]] = []
    for place, scale in enumerate(scales, 1):
        ends = ("none" if end is None else end for end in (scale.lowest, scale.highest))
        filled = sum(band.ratio is not None for band in scale.bands)
        markers.append((place, _choice(place, scale), scale.sign, *ends, int(scale.discriminates), filled))
        for band in scale.bands:
            opens = _BEFORE_ANY_SCORE if band.start is None else scale.sign * band.start
            bands.append((place, opens, band.name, band.ratio, band.lower, band.upper, int(band.thin)))
    reached = "band_opens<=INDEX(marker_signs,marker_row)*score"
    steps = {
        "marker_row": ("The marker's row", 'INDEX(marker_numbers,VALUE(LEFT(marker,FIND(")",marker)-1)))'),
        "lowest_score": ("Its lowest score", "INDEX(marker_lowest,marker_row)"),
        "highest_score": ("Its highest score", "INDEX(marker_highest,marker_row)"),
        "bands_filled": ("Its bands that hold somebody", "INDEX(marker_filled,marker_row)"),
        "band_row": (
            "The row of the score's band",
            f"SUMPRODUCT((band_markers<marker_row)+(band_markers=marker_row)*({reached}))",
        ),
    }
    doubts = {"INDEX(marker_proven,marker_row)=0": UNPROVEN, "INDEX(band_thin,band_row)=1": THIN_BAND}
    blocks: list[Block] = [
        Heading("Markers"),
        _named_table(
            "marker", ("numbers", "choices", "signs", "lowest", "highest", "proven", "filled"), markers
        ),
        Heading("Bands"),
        _named_table("band", ("markers", "opens", "names", "ratios", "lower", "upper", "thin"), bands),
        *(ResultLine(label, quiet(formula), name=name) for name, (label, formula) in steps.items()),
        *patient_workings({"NOT(ISNUMBER(marker_row))": "Choose a marker from the list."}, doubts),
    ]
    return Sheet("Bedside lookup", "What the Bedside sheet looks up", blocks, WORKING_WIDTHS, hidden=True)


def _named_table(prefix: str, headers: tuple[str, ...], rows: list[tuple[Cell, ...]]) -> TableBlock:
    columns = zip(headers, *rows, strict=True)
    return TableBlock([Column(str(header), cells, name=f"{prefix}_{header}") for header, *cells in columns])
