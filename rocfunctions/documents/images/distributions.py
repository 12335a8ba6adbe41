"""Drawing the two groups' scores: as a pyramid, and as single dots."""

from math import ceil, inf, isfinite

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from rocfunctions.documents.charts import Pyramid
from rocfunctions.documents.formatting import formatted
from rocfunctions.documents.images.canvas import LETTER, LINE, Canvas, draw, lines_in, widest, wrapped
from rocfunctions.documents.paper import DotPlot
from rocfunctions.stats.describe import quantile
from rocfunctions.stats.estimates import Floats

_CONTROLS = "#A3ADB8"  # lighter than any colour of the cases, for printing in grey
_MOST_DOTS = 1500  # of a group; evenly spaced ones stand for more
_ROWS_OF_DOTS, _DOTS_ACROSS = 55, 20
_HALF_WIDTH = 0.42
_SKEWED = 15  # the highest score over the median, beyond which the axis is logarithmic
_HEIGHT = 2.5


@draw.register
def _pyramid(pyramid: Pyramid, canvas: Canvas) -> None:
    bins, title = [wrapped(name, 22, 1) for name in pyramid.bins], wrapped(pyramid.title, 48)
    left = 0.2 + LINE * lines_in(title) + widest(bins)
    axes = canvas.axes(left, 0.45, max(_HEIGHT * 0.7, 0.14 * len(bins)), top=0.18)
    longest = max(*pyramid.shares[0], *pyramid.shares[1])
    groups, colours = (pyramid.left[0], pyramid.right[0]), (_CONTROLS, f"#{pyramid.colour}")
    for sign, group, shares, colour in zip((-1, 1), groups, pyramid.shares, colours, strict=True):
        ends = np.add.outer(np.arange(len(bins)), [-0.42, -0.42, 0.42, 0.42]).ravel()
        lengths = np.outer(shares, [0, sign, sign, 0]).ravel()
        axes.fill_betweenx(ends, lengths, color=colour, linewidth=0)  # one shape is quicker than many bars
        axes.text(0.5 + sign / 4, 1.02, wrapped(group, 20, 1), ha="center", transform=axes.transAxes)
    ticks = MaxNLocator(6, steps=[1, 2, 5, 10], symmetric=True).tick_values(-longest, longest)
    axes.set_xticks(ticks, [f"{abs(tick):.0%}" for tick in ticks])
    axes.set_yticks(range(len(bins)), bins)
    axes.tick_params("y", length=0)
    axes.spines["left"].set_visible(False)
    axes.set(
        xlim=(ticks[0], ticks[-1]), ylim=(-0.6, len(bins) - 0.4), xlabel="Share of each group", ylabel=title
    )


class _Heights:
    """Where each score is drawn: from 0 to 1, and beyond those ends if it is infinite."""

    def __init__(self, scores: Floats, named: dict[float, str]) -> None:
        finite = scores[np.isfinite(scores)] if np.isfinite(scores).any() else np.zeros(1)
        self.low, self.high = float(finite.min()), float(finite.max())
        positive = finite[finite > 0]
        self.logarithmic = self.low >= 0 and len(positive) > 0 and self.high > _SKEWED * np.median(positive)
        self.smallest = float(positive.min()) if self.logarithmic else self.low
        self.named = named

    def __call__(self, scores: Floats) -> Floats:
        if self.logarithmic:  # 0 stands a little below the smallest other score
            span = np.log(self.high / self.smallest)
            heights = np.where(scores > 0, np.log(np.maximum(scores, 1e-300) / self.smallest) / span, -0.07)
        else:
            heights = (scores - self.low) / (self.high - self.low or 1)
        return np.select([scores == inf, scores == -inf], [1.1, -0.14], heights)

    def ticks(self, scores: Floats) -> dict[float, str]:
        if any(map(isfinite, self.named)):
            return {score: wrapped(name, 14) for score, name in self.named.items()}
        if self.logarithmic:
            powers = np.arange(np.floor(np.log10(self.smallest)), np.log10(self.high))
            steps = [1, 3] if len(powers) < 5 else [1]
            places = np.outer(10 ** powers[:: len(powers) // 9 + 1], steps).ravel()
        else:
            whole = bool(np.all(scores == np.round(scores)))
            locator = MaxNLocator(7, steps=[1, 2, 5, 10], integer=whole)
            places = np.array(locator.tick_values(self.low, self.high))
        shown = places[(places >= self.smallest) & (places <= self.high)].tolist()
        if self.logarithmic and self.low == 0:
            shown.append(0.0)
        beyond = {end: self.named.get(end, "∞" if end > 0 else "−∞") for end in (-inf, inf) if end in scores}
        return {place: formatted(place) for place in shown} | beyond


@draw.register
def _dot_plot(plot: DotPlot, canvas: Canvas) -> None:
    groups = [np.sort(scores) for _, scores in plot.groups]
    everyone = np.concatenate([*groups, [] if plot.cutoff is None else [plot.cutoff]])
    heights = _Heights(everyone, dict(plot.score_names))
    ticks = heights.ticks(everyone)
    title = wrapped(f"{plot.title} (log scale)" if heights.logarithmic else plot.title, 44)
    left = 0.2 + LINE * lines_in(title) + widest(ticks.values())
    across = canvas.width - left - 0.1
    labels = [wrapped(name, int(across / 2 / LETTER), 3) for name, _ in plot.groups]
    bottom = 0.14 + LINE * (1 + max(map(lines_in, labels)))
    axes = canvas.axes(left, bottom, _HEIGHT, top=0.16, right=0.1)
    shown = [
        scores[np.linspace(0, len(scores) - 1, min(len(scores), _MOST_DOTS)).astype(int)] for scores in groups
    ]
    _swarms(axes, list(map(heights, shown)), (f"#{plot.colour}", _CONTROLS), across)
    medians = heights(np.array([quantile(scores, 0.5) for scores in groups]))
    places = np.arange(len(groups))
    axes.hlines(medians, places - 0.3, places + 0.3, color="black", linewidth=1.4, zorder=3)
    names = [
        f"{name}\n"
        + (f"n = {len(whole):,}" if len(part) == len(whole) else f"{len(part):,} of {len(whole):,}")
        for name, whole, part in zip(labels, groups, shown, strict=True)
    ]
    axes.set_xticks(range(len(groups)), names)
    axes.set_yticks(heights(np.array(list(ticks))), list(ticks.values()))
    axes.set(xlim=(-0.55, len(groups) - 0.45), ylabel=title)
    axes.tick_params("x", length=0)
    if plot.cutoff is not None:
        line = axes.axhline(
            heights(np.array([plot.cutoff]))[0], color="black", linestyle=(0, (4, 3)), linewidth=0.8
        )
        legend = axes.legend(
            [line], [""], loc="lower right", bbox_to_anchor=(1, 1), borderaxespad=0, borderpad=0
        )
        legend.get_texts()[0].set_text(wrapped(plot.cutoff_label, 40, 1))


def _swarms(axes: Axes, groups: list[Floats], colours: tuple[str, str], width: float) -> None:
    """Each group's ascending heights. Nearly equal scores stand side by side, and heavy ties in a block."""
    rows = [np.unique(np.rint(heights * _ROWS_OF_DOTS), return_counts=True) for heights in groups]
    room = np.diff(np.unique(np.concatenate([places for places, _ in rows]))).min(initial=_ROWS_OF_DOTS / 4)
    longest = max(counts.max() for _, counts in rows)
    across = ceil(longest / min(ceil(longest / _DOTS_ACROSS), max(int(0.8 * room), 1)))
    step = min(0.12 / width, 2 * _HALF_WIDTH / across)
    size = float(np.clip(30 * width * step, 1.6, 3))
    for place, (heights, (_, counts), colour) in enumerate(zip(groups, rows, colours, strict=True)):
        lines = np.repeat(np.ceil(counts / across), counts)
        outwards, line = np.divmod(
            np.arange(len(heights)) - np.repeat(np.cumsum(counts) - counts, counts), lines
        )
        x = place + step * (outwards - (np.ceil(np.repeat(counts, counts) / lines) - 1) / 2)
        y = heights + (line - (lines - 1) / 2) / _ROWS_OF_DOTS
        axes.plot(x, y, "o", color=colour, markersize=size, markeredgewidth=0, alpha=0.75)
