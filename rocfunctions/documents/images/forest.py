"""Drawing paired forest plots."""

import numpy as np
from matplotlib.transforms import blended_transform_factory

from rocfunctions.documents.charts import PENS
from rocfunctions.documents.images.canvas import PAGE_WIDTH, Canvas, draw, widest, wrapped
from rocfunctions.documents.paper import PairedForest

_ROW = 0.16  # inches
_PLOTS = {"Sensitivity, %": 0.0, "Specificity, %": 1.2}  # where each begins; each is 1 wide


@draw.register
def _paired_forest(forest: PairedForest, canvas: Canvas) -> None:
    canvas.width, count = PAGE_WIDTH, len(forest.rows)
    names = [wrapped(name, 36, 1) for name, _ in forest.rows]
    axes = canvas.axes(0.2 + widest(names), 0.45, _ROW * count)
    for side, (title, left) in enumerate(_PLOTS.items()):
        shares = [pair[side] for _, pair in forest.rows]
        lower, upper, middle = left + np.array([(*share.limits, share.estimate) for share in shares]).T
        studies = count - forest.pooled
        axes.hlines(range(studies), lower[:studies], upper[:studies], "black", linewidth=0.7)
        axes.plot(
            middle[:studies], range(studies), "s", color=f"#{PENS[0].colour}", markersize=4, clip_on=False
        )
        if forest.pooled:
            heights = [studies + offset for offset in (0, 0.35, 0, -0.35)]
            axes.fill([lower[-1], middle[-1], upper[-1], middle[-1]], heights, color=f"#{PENS[1].colour}")
            axes.axvline(middle[-1], color="grey", linewidth=0.6, linestyle=":", zorder=0)
        under = blended_transform_factory(axes.transData, axes.transAxes)
        axes.plot([left, left + 1], [0, 0], color="black", linewidth=0.6, transform=under, clip_on=False)
        axes.annotate(title, (left + 0.5, 0), (0, -20), under, "offset points", ha="center", va="top")
    ticks = [(left + step / 5, f"{20 * step}") for left in _PLOTS.values() for step in range(6)]
    axes.set_xticks(*zip(*ticks, strict=True))
    axes.set_yticks(range(count), names)
    axes.tick_params("y", length=0)
    axes.spines[:].set_visible(False)
    axes.set(xlim=(-0.04, 2.22), ylim=(count - 0.3, -0.7))
