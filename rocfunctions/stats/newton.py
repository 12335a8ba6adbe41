"""Newton's method for a maximum over two bounded coordinates, from values that the caller measures.

The caller can so measure for several searches at once. Plain floats are quicker than arrays of two.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import atan2, cos, hypot, inf, isfinite, sin

Pair = tuple[float, float]

# Where values are measured, in step sizes. The second coordinate is never increased.
STENCIL = ((0, 0), (1, 0), (-1, 0), (0, -1), (0, -2), (1, -1), (-1, -1))


@dataclass
class NewtonSearch:
    """`gain` is what the step from `place` to `next` adds; if `converging`, it ends on a maximum."""

    next: Pair
    low: Pair
    high: Pair
    place: Pair = (0.0, 0.0)
    value: float = -inf
    gain: float = 0.0
    converging: bool = False

    def advance(self, values: Sequence[float], step_size: float, rounding: float, reach: Pair) -> None:
        """Take the values of the stencil about `next`, and choose a step no longer than `reach`."""
        here, out, back, less, least, out_less, back_less = values
        if not (here >= self.value - rounding and isfinite(sum(values))):
            if self.value > -inf:
                self._step((self.next[0] - self.place[0], self.next[1] - self.place[1]), 0.25)
            self.gain, self.converging = self.gain / 4, False
            return
        self.place, self.value = self.next, here
        slope = (out - back) / (2 * step_size), (3 * here - 4 * less + least) / (2 * step_size)
        curvatures = (2 * here - out - back) / step_size**2, (2 * less - here - least) / step_size**2
        step, concave = _uphill(slope, curvatures, (back - out + out_less - back_less) / (2 * step_size**2))
        if 0 in self._room(step):  # at a bound, each coordinate goes its own way
            free = [room > 0 for room in self._room(slope)]
            slope = slope[0] * free[0], slope[1] * free[1]
            curvatures = curvatures[0] if free[0] else 1, curvatures[1] if free[1] else 1
            step, concave = _uphill(slope, curvatures, 0)
        allowed = zip(step, self._room(step), reach, strict=True)
        size = min([1, *(min(room, most) / abs(move) * (1 + 1e-9) for move, room, most in allowed if move)])
        self._step(step, size)
        self.gain = (slope[0] * step[0] + slope[1] * step[1]) * size * (1 - size / 2)
        self.converging = concave and size == 1

    def _room(self, direction: Pair) -> list[float]:
        bounds = zip(direction, self.place, self.low, self.high, strict=True)
        return [high - at if move > 0 else at - low for move, at, low, high in bounds]

    def _step(self, step: Pair, size: float) -> None:
        first, second = (min(max(self.place[i] + size * step[i], self.low[i]), self.high[i]) for i in (0, 1))
        self.next = first, second


def _uphill(slope: Pair, curvatures: Pair, cross: float) -> tuple[Pair, bool]:
    """Newton's step, turned round along any axis where the surface is convex; and whether there is none."""
    middle, spread = sum(curvatures) / 2, hypot((curvatures[0] - curvatures[1]) / 2, cross)
    if not cross:
        step = slope[0] / (abs(curvatures[0]) + 1e-12), slope[1] / (abs(curvatures[1]) + 1e-12)
        return step, middle > spread
    angle = atan2(2 * cross, curvatures[0] - curvatures[1]) / 2
    x, y = cos(angle), sin(angle)
    steep = (x * slope[0] + y * slope[1]) / (abs(middle + spread) + 1e-12)
    flat = (x * slope[1] - y * slope[0]) / (abs(middle - spread) + 1e-12)
    return (x * steep - y * flat, y * steep + x * flat), middle > spread
