"""The charts that the templates and the report share: ROC curves and Fagan's nomogram."""

from collections.abc import Sequence
from math import log10

from rocfunctions.documents.charts import GUIDE, NO_PEN, PENS, Axis, Chart, Pen, Series, Side
from rocfunctions.documents.contents import NO_POINT, Formula
from rocfunctions.documents.styles import ONE_DECIMAL

TICKED_PERCENTS = (0.1, 0.3, 1, 2, 5, 10, 20, 30, 50, 70, 80, 90, 95, 98, 99, 99.7, 99.9)
TICKED_RATIOS = (0.001, 0.01, 0.1, 0.3, 1, 3, 10, 100, 1000)
LOWEST, HIGHEST = TICKED_PERCENTS[0] / 100, TICKED_PERCENTS[-1] / 100
CHANCE = Series("", [0, 1], [0, 1], GUIDE)


def rate_axis(title: str) -> Axis:
    return Axis(title, 0, 1, 0.2, ONE_DECIMAL)


def roc_chart(curves: Sequence[Series], title: str = "ROC curves") -> Chart:
    """Curves over the line of chance, with their legend in the corner that ROC curves leave empty."""
    axes = rate_axis("1 − specificity"), rate_axis("Sensitivity")
    return Chart(title, *axes, [CHANCE, *curves], legend="inside")


def roc_chart_unless(absent: str, curves: Sequence[Series]) -> Chart:
    """A chart that is blank while `absent` holds. Its axes are series, since real ones always print."""

    def heights(*values: float) -> list[Formula]:
        return [Formula(f"IF({absent},NA(),{value})", NO_POINT) for value in values]

    def words(text: str, x: float, y: float, side: Side) -> Series:
        return Series(text, [x], heights(y), NO_PEN, side)

    frame = [
        Series("", [0, 1, 1, 0, 0, 1], heights(0, 0, 1, 1, 0, 1), GUIDE),
        words("1 − specificity", 0.5, -0.08, "b"),
        words("Sensitivity", 0, 1.01, "t"),
    ]
    for tick in (step / 5 for step in range(6)):
        frame += words(f"{tick:.1f}", tick, 0, "b"), words(f"{tick:.1f}", 0, tick, "l")
    axes = Axis(low=-0.2, high=1.01, visible=False), Axis(low=-0.2, high=1.12, visible=False)
    return Chart("", *axes, [*frame, *curves], legend="inside")


def nomogram(prior: str, posterior: str, interval: Sequence[str], thresholds: tuple[str, str]) -> Chart:
    """Fagan's nomogram with one patient's line, and fainter lines for its CI. It takes cells' names.

    Heights are log odds: downwards for the prior and upwards for the posterior. So the line crosses the
    middle scale at half the log of the likelihood ratio.
    """
    log_odds = {f"{percent:g}%": log10(percent / (100 - percent)) for percent in TICKED_PERCENTS}
    top = max(log_odds.values())
    wait, treat = map(_height, thresholds)
    zones = [
        Series("Wait ", [1.96, 1.96], [-top, wait], Pen(PENS[2].colour, width=4), "l"),
        Series("Treat ", [1.96, 1.96], [top, treat], Pen(PENS[0].colour, width=4), "l"),
    ]
    scales = [
        *_scale("Before the test", 0, {label: -height for label, height in log_odds.items()}, "l"),
        *_scale("DLR", 1, {f"{ratio:g}": log10(ratio) / 2 for ratio in TICKED_RATIOS}, "r"),
        *_scale("After the test", 2, log_odds, "r"),
    ]
    start = Formula(f"-{_height(prior)}")
    faint = Pen(PENS[1].colour, "sysDash", 0.75)
    lines = [Series("", [0, 2], [start, _height(end)], faint) for end in interval]
    lines.append(Series("", [0, 2], [start, _height(posterior)], Pen(PENS[1].colour, "solid", 2, "circle")))
    across, up = Axis(low=-0.45, high=2.45, visible=False), Axis(low=-3.2, high=3.6, visible=False)
    return Chart("Probability nomogram", across, up, [*zones, *scales, *lines], legend=False)


def _height(probability: str) -> Formula:
    """A probability beyond the scale is drawn at its end."""
    inside = f"MAX({LOWEST:g},MIN({HIGHEST:g},{probability}))"
    return Formula(f"IF(ISNUMBER({probability}),-LOG10(1/{inside}-1),NA())")


def _scale(title: str, x: float, ticks: dict[str, float], side: Side) -> list[Series]:
    pen, end = Pen(width=1), x + (0.04 if side == "r" else -0.04)
    low, high = min(ticks.values()), max(ticks.values())
    return [
        Series("", [x, x], [low, high], pen),
        Series(title, [x], [high + 0.15], NO_PEN, "t"),
        *(Series(label, [x, end], [height, height], pen, side) for label, height in ticks.items()),
    ]
