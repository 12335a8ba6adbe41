"""The search for the proper binormal maximum likelihood, which often has several maxima.

A curve's place is its radius and its tilt. The radius fixes the AUC: it is −log b of the curve with that
AUC and a = 0. Then log b = −radius·tilt, so that the tilt runs from 0 (b = 1) to 1 (the edge a = 0). Counts
say much about the AUC and little about the shape, so the likelihood has a nearly straight ridge along the
tilt. The table and its mirror image are scanned at several tilts, and all peaks are refined at once.
"""

from dataclasses import dataclass
from math import log, log10, pi, sqrt

import numpy as np
import scipy

from rocfunctions.stats.estimates import Flags, Floats
from rocfunctions.stats.newton import STENCIL, NewtonSearch
from rocfunctions.stats.proper_likelihood import FoldedLikelihood, best_cutoffs
from rocfunctions.stats.rating_table import RatingTable

TILTS = np.array([1, 0.85, 0.7, 0.55, 0.42, 0.3, 0.2, 0.1, 0])
RADII = np.array([0.01, 0.2, 0.8, 2, 5, 15])
LARGEST_RADIUS = 80.0
SCANNED_CATEGORIES, COMPARED_CATEGORIES = 40, 1000
CELLS_AT_ONCE = 100_000
MAX_STEPS = 60


@dataclass(frozen=True, eq=False)
class Optimum:
    """The best curve with b ≤ 1. When `mirrored`, `table` is the mirror image of the one given."""

    table: RatingTable
    mirrored: bool
    a: float
    b: float
    likelihood: FoldedLikelihood

    @property
    def value(self) -> float:
        return float(self.likelihood.values[0])


def best_optimum(table: RatingTable) -> Optimum:
    """A long table is searched with its neighbours merged, and only the winner is refined on the whole."""
    compared = table.coarsened(COMPARED_CATEGORIES)
    profile = _ProfileLikelihood(compared)
    mirrored, place, cutoffs = _maximise(profile, *_peaks(compared.coarsened(SCANNED_CATEGORIES)))
    if compared is not table:
        profile = _ProfileLikelihood(table)
        mirrored, place, cutoffs = _maximise(profile, mirrored, place)
    optimum = profile.optimum(mirrored, place, cutoffs)
    pooled = table.counts.sum(axis=0)
    if optimum.value > pooled @ np.log(pooled / table.people) + profile.rounding:
        return optimum
    return profile.optimum(np.array([False]), np.zeros((1, 2)), None)  # the chance line


class _ProfileLikelihood:
    """The log likelihood of a table and of its mirror image, each curve at its best cutoffs."""

    def __init__(self, table: RatingTable) -> None:
        self.table = table
        self.counts = np.stack([table.counts, table.mirrored().counts], axis=1)
        self.scale = float(table.totals.min())  # the cutoffs absorb what the larger group has to say
        self.rounding = 1e-13 * table.people * (1 + log(table.categories))

    def least(self, share: float) -> float:
        """A small difference in height: this share of the scale, or what huge counts let be seen."""
        return share * self.scale + self.rounding / 100

    def heights(self, mirrored: Flags, places: Floats, cutoffs: Floats | None) -> tuple[Floats, Floats]:
        """The heights at the places, and their best cutoffs, for which `cutoffs` is a guess."""
        sides, (a, b) = mirrored.astype(int), _curves(places)
        most, tolerance, batches = CELLS_AT_ONCE // self.table.categories + 1, self.least(1e-7), []
        for start in range(0, len(a), most):
            part = slice(start, start + most)
            guess = None if cutoffs is None else cutoffs[part]
            batches.append(best_cutoffs(self.counts[:, sides[part]], a[part], b[part], tolerance, guess))
        heights, best = map(np.concatenate, zip(*batches, strict=True))
        return heights, best

    def optimum(self, mirrored: Flags, place: Floats, cutoffs: Floats | None) -> Optimum:
        counts, (a, b) = self.counts[:, mirrored.astype(int)], _curves(place)
        likelihood = FoldedLikelihood(counts, a, b, best_cutoffs(counts, a, b, self.least(1e-9), cutoffs)[1])
        table = self.table.mirrored() if mirrored[0] else self.table
        return Optimum(table, bool(mirrored[0]), a.item(), b.item(), likelihood)


def _curves(places: Floats) -> tuple[Floats, Floats]:
    """a and b, as columns. The AUC need not be met exactly, only smoothly."""
    radius, tilt = places[:, :1], places[:, 1:]
    b = np.exp(-radius * tilt)
    slant = 2 * b / np.abs(1 - b * b)
    wanted = np.arctan(np.exp(-radius)) / pi  # half the AUC above the curve, which is Owen's T(h, slant)
    square = scipy.special.ndtri(2 * wanted) ** 2
    for _ in range(4):  # Newton's method: log T is all but straight in h²
        h = np.sqrt(square)
        half = scipy.special.owens_t(h, slant)
        fall = np.exp(square / -2) * scipy.special.erf(h * slant * sqrt(0.5)) / (h * sqrt(32 * pi))
        square = np.fmax(square + np.log(half / wanted) * half / fall, 1e-30)
    return np.where((tilt < 1) & (radius > 0), np.sqrt(square * (1 + b * b)), 0), b


def _peaks(table: RatingTable) -> tuple[Flags, Floats]:
    """On each side, the best place at the edge, and at each other tilt that beats its neighbours."""
    profile = _ProfileLikelihood(table)
    mirrored, tilts = np.repeat([False, True], len(TILTS)), np.tile(TILTS, 2)
    # The more unequal the groups, the more the cutoffs matter.
    steps = int(2 * log10(table.people / profile.scale / 2))

    def ridge(radii: Floats) -> tuple[Floats, Floats]:
        counts = profile.counts[:, mirrored.repeat(radii.shape[1]).astype(int)]
        a, b = _curves(np.column_stack([radii.ravel(), tilts.repeat(radii.shape[1])]))
        heights, _ = best_cutoffs(counts, a, b, profile.least(0.01), None, steps)
        return _tops(radii, heights.reshape(radii.shape))

    radii, heights = ridge(ridge(np.tile(RADII, (len(tilts), 1)))[0][:, None] * [0.8, 1, 1.25])
    heights, beside = heights.reshape(2, -1), np.full((2, len(TILTS) + 2), -np.inf)
    beside[:, 2:-1] = heights[:, 1:]
    chosen = ((heights >= beside[:, :-2]) & (heights >= beside[:, 2:])).ravel() | (tilts == 1)
    return mirrored[chosen], np.column_stack([radii, tilts])[chosen]


def _tops(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """In each row, the top of the parabola through the highest point and its neighbours, or that point."""
    rows, best = np.arange(len(x)), y.argmax(axis=1)
    three = best.clip(1, x.shape[1] - 2) + np.array([[-1], [0], [1]])
    (x0, x1, x2), (y0, y1, y2) = x[rows, three], y[rows, three]
    slope = (y1 - y0) / (x1 - x0)
    curvature = ((y2 - y1) / (x2 - x1) - slope) / (x2 - x0)
    top = ((x0 + x1 - slope / curvature) / 2).clip(x0, x2)
    height = y0 + (top - x0) * (slope + curvature * (top - x1))
    usable = (curvature < 0) & np.isfinite(height)
    return np.where(usable, top, x[rows, best]), np.where(usable, height, y[rows, best])


def _maximise(profile: _ProfileLikelihood, mirrored: Flags, starts: Floats) -> tuple[Flags, Floats, Floats]:
    """The side, place and cutoffs of the highest optimum that any start leads to, each as an array of one."""
    step_size = min((profile.rounding / profile.scale) ** 0.25 / 5, 0.02)
    smallest = 2 * step_size  # radius
    # The edge is a ridge or a valley of its own, so a start there stays.
    searches = [
        NewtonSearch((max(radius, smallest), tilt), (smallest, float(tilt == 1)), (LARGEST_RADIUS, 1))
        for radius, tilt in starts.tolist()
    ]
    going, cutoffs = list(range(len(starts))), np.zeros((len(starts), profile.table.categories - 1))
    stencil, size = step_size * np.array(STENCIL), len(STENCIL)
    for _ in range(MAX_STEPS):
        places = np.array([searches[one].next for one in going])[:, None] + stencil
        near = all(searches[one].converging and searches[one].gain < profile.least(1e-3) for one in going)
        guess = cutoffs[going].repeat(size, axis=0) if near else None
        heights, best = profile.heights(mirrored[going].repeat(size), places.reshape(-1, 2), guess)
        cutoffs[going] = best[::size]
        for one, around in zip(going, heights.reshape(-1, size).tolist(), strict=True):
            searches[one].advance(around, step_size, profile.rounding, (0.3 + searches[one].next[0] / 2, 0.2))
        highest = max(search.value for search in searches)
        going = [one for one in going if _can_improve(searches[one], highest, profile)]
        if not going:
            break
    # Of fits that are equally good, one at the edge is preferred: its neighbours only approach it.
    margin = profile.least(1e-9) + profile.rounding
    winner = np.argmax([one.value + one.gain + margin * (one.next[1] == 1) for one in searches])
    return mirrored[[winner]], np.array([searches[winner].next]), cutoffs[[winner]]


def _can_improve(search: NewtonSearch, highest: float, profile: _ProfileLikelihood) -> bool:
    if not search.converging:
        return search.gain > profile.least(1e-10)
    is_moving = search.gain > min(profile.least(1e-8), profile.rounding + 1e-4)
    return is_moving and search.value + 100 * search.gain >= highest
