"""Charts as openpyxl objects. Its defaults smooth lines, hide axes and overlap titles: all is set here."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import cache
from typing import Any

from openpyxl.chart import BarChart, ScatterChart
from openpyxl.chart.axis import ChartLines
from openpyxl.chart.data_source import AxDataSource, NumDataSource, NumFmt, NumRef, StrRef
from openpyxl.chart.label import DataLabel, DataLabelList
from openpyxl.chart.legend import Legend, LegendEntry
from openpyxl.chart.marker import Marker
from openpyxl.chart.series import Series as NativeSeries
from openpyxl.chart.series import SeriesLabel, XYSeries
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.text import RichText, Text
from openpyxl.chart.title import Title
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.text import (
    CharacterProperties,
    Font,
    Paragraph,
    ParagraphProperties,
    RegularTextRun,
    RichTextProperties,
)

from rocfunctions.documents.charts import CONTROLS, GUIDE, Axis, Chart, Pen, Pyramid, Series, Side
from rocfunctions.documents.contents import NO_POINT, Cell, Formula, literal, printable
from rocfunctions.documents.styles import EITHER_SIDE, FONT, INK

EMU_PER_POINT = 12_700
QUARTER_TURN = -5_400_000
NO_LABELS: dict[str, Any] = dict.fromkeys(  # Excel reads a flag that is left out as true
    ("showLegendKey", "showVal", "showCatName", "showSerName", "showPercent", "showBubbleSize"), False
)

KEY_LINE = 0.06  # of the plot's height

# Writes cells to the workbook under a heading, and returns their address.
Store = Callable[[Sequence[Cell], str], str]


def _shared(make: Callable[..., Any]) -> Callable[..., Any]:
    """For the parts that many series have alike: each is made, and turned into XML, only once."""

    @cache
    def made(*arguments: Any) -> Any:
        native = make(*arguments)
        tree = cache(native.to_tree)
        native.to_tree = lambda tag: deepcopy(tree(tag))
        return native

    return made


def draw(chart: Chart | Pyramid, store: Store) -> ScatterChart | BarChart:
    native: Any = _scatter(chart, store) if isinstance(chart, Chart) else _pyramid(chart, store)
    native.title = _title(chart.title, 11)
    native.width, native.height = chart.width, chart.height
    native.roundedCorners = False
    native.varyColors = False
    native.graphical_properties = GraphicalProperties(solidFill="FFFFFF", ln=LineProperties(noFill=True))
    return native


def _scatter(chart: Chart, store: Store) -> ScatterChart:
    native = ScatterChart(scatterStyle="lineMarker")
    if chart.legend == "inside":
        chart = replace(chart, series=[*chart.series, *_key(chart)], legend=False)
    native.series = [
        _series(series, f"{chart.title}, series {number}", store)
        for number, series in enumerate(chart.series, 1)
    ]
    _set_axis(native.x_axis, chart.x, "b")
    _set_axis(native.y_axis, chart.y, "l")
    unlisted = [at for at, series in enumerate(chart.series) if not series.in_legend]
    native.legend = _legend(unlisted) if chart.legend else None
    return native


def _key(chart: Chart) -> list[Series]:
    """A legend drawn as series, because a native one would keep a line for each label that is empty."""
    left, bottom = (max(axis.low or 0, 0) for axis in (chart.x, chart.y))
    width, height = (chart.x.high or 0) - left, (chart.y.high or 0) - bottom
    listed = [series for series in chart.series if series.in_legend]
    key = []
    for place, series in enumerate(listed):
        y: Cell = bottom + KEY_LINE * height * (len(listed) - place)
        if isinstance(series.label, Formula):
            below = "".join(f'+({literal(later.label)}<>"")' for later in listed[place + 1 :])
            y = Formula(f'IF({series.label}="",NA(),{bottom:g}+{KEY_LINE * height:g}*(1{below}))', NO_POINT)
        x = [left + share * width for share in ((0.98, 0.88) if series.pen.dash else (0.9,))]
        key.append(Series(series.label, x, [y] * len(x), series.pen, "l"))
    return key


def _series(series: Series, heading: str, store: Store) -> XYSeries:
    native = XYSeries(
        tx=SeriesLabel(strRef=StrRef(f=store([series.label or " "], f"{heading}: label"))),
        xVal=AxDataSource(numRef=_numbers(series.x, f"{heading}: x", store)),
        yVal=NumDataSource(numRef=_numbers(series.y, f"{heading}: y", store)),
        spPr=_stroke(series.pen),
        marker=_marker(series.pen),
        smooth=False,
    )
    if series.label_at:
        native.dLbls = _last_point_label(len(series.x), series.label_at)
    return native


def _pyramid(chart: Pyramid, store: Store) -> BarChart:
    native = BarChart(barDir="bar", grouping="clustered", overlap=100, gapWidth=15)
    bins = AxDataSource(strRef=StrRef(f=store(chart.bins, f"{chart.title}: bins")))
    left, right = chart.shares
    sides = (chart.left[0], [-share for share in left], CONTROLS), (chart.right[0], right, chart.colour)
    native.series = [
        NativeSeries(
            tx=SeriesLabel(strRef=StrRef(f=store([label], f"{chart.title}: group"))),
            cat=bins,
            val=NumDataSource(numRef=_numbers(shares, f"{chart.title}: shares", store)),
            spPr=GraphicalProperties(solidFill=colour),
            invertIfNegative=False,
        )
        for label, shares, colour in sides
    ]
    _set_axis(native.x_axis, Axis("Score"), "l")
    _set_axis(native.y_axis, Axis("Share of the group", format=EITHER_SIDE), "b")
    native.x_axis.majorGridlines, native.x_axis.majorTickMark = None, "none"
    native.x_axis.crosses = native.y_axis.crosses = "autoZero"
    native.legend = _legend([])
    return native


def _numbers(cells: Sequence[Cell], heading: str, store: Store) -> NumRef:
    """Excel plots text as 0 and skips #N/A."""
    points: list[Cell] = []
    for cell in cells:
        if isinstance(cell, Formula):
            is_ready = cell.on_error == NO_POINT
            points.append(cell if is_ready else Formula(f"IF(ISNUMBER({cell}),{cell},NA())"))
        else:
            points.append(cell if isinstance(cell, int | float) else None)
    return NumRef(f=store(points, heading))


@_shared
def _stroke(pen: Pen) -> GraphicalProperties:
    if pen.dash is None:
        return GraphicalProperties(ln=LineProperties(noFill=True))
    width = round(pen.width * EMU_PER_POINT)
    line = LineProperties(solidFill=pen.colour, w=width, prstDash=pen.dash, cap="flat", round=True)
    return GraphicalProperties(ln=line)


@_shared
def _last_point_label(points: int, side: Side) -> DataLabelList:
    flags = NO_LABELS | {"showSerName": True}
    return DataLabelList(
        dLbl=[DataLabel(idx=points - 1, dLblPos=side, txPr=_lettering(), **flags)], **NO_LABELS
    )


@_shared
def _marker(pen: Pen) -> Marker:
    if pen.marker is None:
        return Marker(symbol="none")
    look = GraphicalProperties(solidFill=pen.colour, ln=LineProperties(solidFill=pen.colour))
    return Marker(symbol=pen.marker, size=pen.size, spPr=look)


def _set_axis(native: Any, axis: Axis, side: str) -> None:
    native.delete = not axis.visible
    native.axPos, native.crosses, native.tickLblPos, native.majorTickMark = side, "min", "low", "out"
    native.title = _title(axis.title, 10, QUARTER_TURN if side == "l" else 0)
    native.scaling.min, native.scaling.max, native.majorUnit = axis.low, axis.high, axis.step
    native.numFmt = NumFmt(axis.format, sourceLinked=False)
    native.txPr = _lettering()
    native.spPr = _stroke(GUIDE)
    grid = ChartLines(_stroke(Pen("E6EAEE", width=0.5)))
    native.majorGridlines = grid if axis.visible else None


def _legend(unlisted: Sequence[int]) -> Legend:
    entries = [LegendEntry(idx=at, delete=True) for at in unlisted]
    return Legend(legendPos="b", legendEntry=entries, overlay=False, txPr=_lettering())


def _font(size: int, bold: bool) -> CharacterProperties:
    return CharacterProperties(sz=100 * size, b=bold, solidFill=INK, latin=Font(typeface=FONT))


@_shared
def _lettering() -> RichText:
    font = _font(10, bold=False)
    paragraph = Paragraph(pPr=ParagraphProperties(defRPr=font), endParaRPr=font)
    paragraph.r = []
    body = RichTextProperties()
    vars(body)["wrap"] = "none"  # openpyxl's setter would drop the word "none", and long labels would wrap
    return RichText(bodyPr=body, p=[paragraph])


def _title(text: str, size: int, rotation: int = 0) -> Title | None:
    if not text:
        return None
    font = _font(size, bold=size > 10)
    paragraph = Paragraph(pPr=ParagraphProperties(defRPr=font), r=[RegularTextRun(font, printable(text))])
    return Title(tx=Text(rich=RichText(RichTextProperties(rot=rotation), p=[paragraph])), overlay=False)
