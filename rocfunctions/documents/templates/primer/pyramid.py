"""Figure 1, the population pyramid with its cutoffs.

A bar chart keeps a place for each bin that it might have, and takes no lines. So this is a scatter chart,
whose height is shared among the bins in use. A thick line goes to and fro to paint each side's bars.
"""

from rocfunctions.documents.blocks import Column, Heading, TableBlock
from rocfunctions.documents.charts import CASES, CONTROLS, NO_PEN, PENS, Axis, Chart, Pen, Series
from rocfunctions.documents.contents import Cell, Formula, quiet
from rocfunctions.documents.styles import EITHER_SIDE, GREY
from rocfunctions.documents.templates.formulas import POSITIVE, STATUS, WITH, WITHOUT, Workings, formula
from rocfunctions.documents.templates.primer.common import CHOSEN, MarkerColumn, Primer
from rocfunctions.documents.templates.primer.criteria import CRITERIA, CutoffChoice

BINS, LABELS = 30, 15
STROKES = 120  # of the line on each side
THICKNESS = 3.2  # points
MARGIN = 0.009  # between a bar's outer stroke and its bin's edge, as a share of the chart's height


def chart(book: Primer, marker: MarkerColumn) -> Chart:
    _bins(book.workings, marker)
    heights = _strokes(book.workings)
    series = [
        Series(WITHOUT, _side("control_shares", "-"), heights, Pen(CONTROLS, width=THICKNESS)),
        Series(WITH, _side("case_shares", ""), heights, Pen(CASES, width=THICKNESS)),
        Series("", [0, 0], [0, 1], Pen(GREY, width=THICKNESS)),  # hides the strokes of empty bins
    ]
    pens = PENS[2], PENS[1], PENS[3]
    series += [_cutoff(book.workings, marker, *each) for each in zip(CRITERIA, pens, strict=True)]
    series += map(_label, range(LABELS))
    series.append(Series("", [Formula("-1.4*longest_bar")], [0], NO_PEN))  # makes room for the labels
    axes = Axis("Share of the group", format=EITHER_SIDE), Axis(low=0, high=1, visible=False)
    return Chart("Population pyramid", *axes, series, width=22, height=13)


def _bins(workings: Workings, marker: MarkerColumn) -> None:
    made = formula("ROC_HISTOGRAM", marker.scores, STATUS, POSITIVE, BINS)
    bins = workings.table("histogram", "The pyramid's bins", made, BINS)
    named = {"Scores": "bin_names", "From": "bin_starts", "To": "bin_ends"}
    named |= {WITH: "case_counts", WITHOUT: "control_counts"}
    columns = [Column(header, bins.column(header), name=name) for header, name in named.items()]
    for group in "case", "control":
        share = quiet(f"[@{group}_counts]/SUM({group}_counts)", "")
        columns.append(Column("Share", [share] * BINS, name=f"{group}_shares"))
    workings.add(Heading("The pyramid"), TableBlock(columns))
    workings.value("bin_count", "Bins in use", "COUNT(bin_starts)")
    workings.value("longest_bar", "The longest bar", "MAX(case_shares,control_shares)")
    workings.value("strokes_a_bar", "Strokes that paint a bar", f"2*INT({STROKES // 2}/bin_count)")


def _strokes(workings: Workings) -> list[Cell]:
    """Each stroke's bin and height. Returns the height of both ends of each."""
    within = f"({MARGIN}+MOD([@stroke_numbers],strokes_a_bar)/(strokes_a_bar-1)*(1/bin_count-{2 * MARGIN}))"
    its_bin = "IF([@stroke_numbers]<strokes_a_bar*bin_count,1+INT([@stroke_numbers]/strokes_a_bar),NA())"
    height = Formula(f"([@stroke_bins]-1)/bin_count+{within}")
    columns = [
        Column("Stroke", range(STROKES), name="stroke_numbers"),
        Column("Its bin", [Formula(its_bin, "NA()")] * STROKES, name="stroke_bins"),
        Column("Its height", [height] * STROKES, name="stroke_heights"),
    ]
    workings.add(TableBlock(columns))
    return [Formula(f"INDEX(stroke_heights,{stroke})") for stroke in range(1, STROKES + 1) for _ in "ab"]


def _side(shares: str, sign: str) -> list[Cell]:
    """Out along one stroke, and back along the next."""
    points: list[Cell] = []
    for stroke in range(1, STROKES + 1, 2):
        end = Formula(f"{sign}INDEX({shares},INDEX(stroke_bins,{stroke}))")
        points += [0, end, end, 0]
    return points


def _cutoff(workings: Workings, marker: MarkerColumn, criterion: CutoffChoice, pen: Pen) -> Series:
    own = formula("INDEX", criterion.best(marker), 2, 1)
    either = f"IF({marker.number}=IFERROR({CHOSEN.number},0),cutoff_{criterion.key}*1,{own})"
    cutoff = workings.value(f"pyramid_{criterion.key}", "A cutoff", either)
    place = workings.value(
        f"bin_{criterion.key}", "Its bin", f"SUMPRODUCT(ISNUMBER(bin_starts)*(bin_starts<={cutoff}))"
    )
    start, end = (f"INDEX({edges},{place})" for edges in ("bin_starts", "bin_ends"))
    is_lower = f'{marker.direction}="lower"'
    # A whole score fills its bin up to the next, so "3 or less" is drawn above the bar of 3.
    past = f'IF(AND({is_lower},ISERROR(FIND("<",INDEX(bin_names,{place})))),1,0)'
    height = workings.value(
        f"{cutoff}_height", "Its height", f"({place}-1+({cutoff}+{past}-{start})/({end}-{start}))/bin_count"
    )
    label = workings.text(
        f"{cutoff}_label", "Its label", f'{criterion.title}&IFERROR(IF({is_lower},": ≤ ",": ≥ ")&{cutoff},"")'
    )
    return Series(label, [Formula("-longest_bar"), Formula("longest_bar")], [height, height], pen)


def _label(number: int) -> Series:
    place = f"1+{number}*IF(bin_count>{LABELS},2,1)"
    height = Formula(f"IF({place}<=bin_count,({place}-0.5)/bin_count,NA())")
    return Series(quiet(f"INDEX(bin_names,{place})", ""), [Formula("-longest_bar")], [height], NO_PEN, "l")
