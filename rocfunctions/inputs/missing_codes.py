"""Scores that may not be what they seem: missing-value codes, two units, and thousands read as decimals.

The report asks about them and the formulas caution, by these same rules.
"""

import re
from math import log

import numpy as np

from rocfunctions.stats.estimates import Flags, Floats, Integers
from rocfunctions.wording.scores import number_text

_CODE = re.compile(r"-[1-9]|-?([789]|9+[5-9]|([5-8])\2+|9+\.9+)")
_NO_VALUE = re.compile(
    r"missing|unknown|refus|declin|don.?t know|no (answer|response|data)|^n/?a$"
    r"|not (done|known|appl|avail|meas|rec|ass)"
    r"|fehl|unbekannt|keine angabe|manquant|inconnu|perdido|desconoc|mancante|onbekend",
    re.IGNORECASE,
)
_UNIT_RATIOS = (200, 5000)  # a thousand, give or take what the condition itself does to a marker
_UNIT_STEP = 15  # the ratio across the empty stretch between the two clusters
_MOST_CODES = 5  # at one end, as 95 to 99
_NEIGHBOURS = 5  # the distinct scores that show how the rest end
_GLANCE = 20_000  # a caution looks at this many rows, evenly spread


def looks_like_code(value: float) -> bool:
    """−1 to −9, 7 to 9, and 99, 998, 777, 99.9 and the like with either sign."""
    could_be = value % 1 == 0 or abs(value) % 1 > 0.899  # which spares spelling most values out
    return bool(could_be) and _CODE.fullmatch(number_text(value)) is not None


def means_missing(label: str) -> bool:
    """Whether a value label says that there is no value, as "Refused" does."""
    return _NO_VALUE.search(label) is not None


def likely_codes(scores: Floats) -> list[float]:
    """The values at either end that stand apart from the rest, in ascending order."""
    finite = scores if np.isfinite(scores).all() else scores[np.isfinite(scores)]
    if not len(finite):
        return []
    least, most = finite.min(), finite.max()
    piles = [code for code in (999.0, 9999.0, 99999.0) if code < most and _is_lone_pile(finite, code)]
    return sorted({*piles, *_codes_at_ends(finite, least, most)})


def _is_lone_pile(scores: Floats, code: float) -> bool:
    """A stray larger score does not make a pile of 999s real."""
    uses = np.count_nonzero(scores == code)
    return bool(uses > 3 and 2 * uses > np.count_nonzero(scores > 0.9 * code))


def _codes_at_ends(scores: Floats, least: float, most: float) -> list[float]:
    if not _could_be_code(scores, least) and not _could_be_code(scores, most):
        return []
    levels, counts = np.unique(scores, return_counts=True)
    low, high = 0, len(levels)
    while True:
        if above := _codes_at_end(levels[low:high][::-1], counts[low:high][::-1]):
            high -= above
        elif below := _codes_at_end(levels[low:high], counts[low:high]):
            low += below
        else:
            return [*levels[:low].tolist(), *levels[high:].tolist()]


def _could_be_code(scores: Floats, end: float) -> bool:
    return end == 0 or looks_like_code(end) or int(np.count_nonzero(scores == end)) > 2


def _codes_at_end(levels: Floats, counts: Integers) -> int:
    """How many of the first levels are codes. The levels run from one end inwards."""
    if len(levels) < 3:  # with no spacing to judge by, only -9, 99 and the like beside a small number
        return int(
            len(levels) == 2
            and looks_like_code(levels[0])
            and abs(levels[0]) > 8 * max(abs(levels[1]), 1)
            and levels[0] != 9
        )
    if levels[0] == 0 < levels[1]:
        return int(_zero_is_apart(levels[1:], counts[1:], counts[0]))
    for size in range(1, min(_MOST_CODES, len(levels) - 2) + 1):
        if not looks_like_code(levels[size - 1]) or (levels[size - 1] < 0) != (levels[0] < levels[-1]):
            break
        if _code_is_apart(levels[size - 1], counts[:size], levels[size:], counts[size:]):
            return size
    return int(_is_far_pile(levels[0], counts[0], levels[1:]))


def _spacing(rest: Floats) -> float:
    """The usual step between the rest's outermost levels."""
    steps = sorted(np.abs(np.diff(rest[:_NEIGHBOURS])).tolist())
    return steps[len(steps) // 2]


def _finest_step(rest: Floats) -> float:
    return float(np.abs(np.diff(rest[:50])).min())


def _code_is_apart(code: float, uses: Integers, rest: Floats, counts: Integers) -> bool:
    distance, spread, repeats = abs(code - rest[0]), abs(rest[0] - rest[-1]), int((uses - 1).sum())
    beside = counts[:_NEIGHBOURS]
    if not repeats and 0 < code < 99 and code != 9:
        return False  # a skewed marker's one large score
    if distance >= spread and distance > 2 * _spacing(rest) and (abs(code) > 9 or beside[:2].min() > 3):
        return True  # 999 among ages, or 9 on a scale of 1 to 5
    if (abs(code) > 9 or code < 0) and uses[-1] > 3 * beside.max() and len(rest) > _NEIGHBOURS:
        return True  # a pile, where the rest have thinned out
    if code < 0 <= rest[0] and _is_below_a_floor(distance, uses[-1], rest, counts):
        return True
    # Chance seldom puts several scores on one value, beyond a stretch of empty ones.
    return distance > 1.5 * _spacing(rest) and repeats * log(distance / _finest_step(rest)) > log(15)


def _is_below_a_floor(distance: float, uses: int, rest: Floats, counts: Integers) -> bool:
    """Whether the rest stop at 0 or above, and do not tail off towards the negative code."""
    if distance > 1.5 * _spacing(rest):
        return counts[rest <= rest[0] + distance].sum() >= max(12, counts.sum() / 50) and rest[-1] > distance
    piled = uses >= max(4, counts[0]) or counts[0] >= max(10, counts[1:_NEIGHBOURS].max())
    return piled and rest[-1] >= 5 * distance


def _zero_is_apart(rest: Floats, counts: Integers, zeros: int) -> bool:
    """0 for glucose, whose other values lie in a heap far from it. Zeros beside small scores are real."""
    running = counts.cumsum()
    if rest[0] < 4.5 * _finest_step(rest) or rest[0] < 1.5 * _spacing(rest) or running[-1] < 8:
        return False
    lower, median, upper = rest[np.searchsorted(running, running[-1] * np.array([0.25, 0.5, 0.75]))]
    least, heaped = rest[0] / median, median > 2 * (upper - lower)
    if zeros == 1:
        return heaped and least > 0.3
    if 3 * zeros > running[-1]:  # so many are more often real
        is_far = least > 0.08 and median > upper - lower and rest[0] >= 10 * _finest_step(rest)
        return (heaped and least > 0.3 and running[-1] >= 20) or (is_far and running[-1] >= 40)
    return (heaped and least > 0.15) or (least > 0.25 and counts[rest <= 2 * rest[0]].sum() >= 15)


def _is_far_pile(value: float, uses: int, rest: Floats) -> bool:
    """Any value that repeats far from the rest, unless the scale multiplies, as titres do."""
    if uses < 3 or len(rest) < _NEIGHBOURS or abs(value - rest[0]) < 2 * abs(rest[0] - rest[-1]):
        return False
    return not (value > rest[0] > rest[1] > 0 and value / rest[0] <= (rest[0] / rest[1]) ** 2)


def likely_units(scores: Floats) -> tuple[float, float] | None:
    """The middles of two clusters about a thousand times apart, as counts per nL and per µL are."""
    if not len(scores) or not 0 <= _UNIT_RATIOS[0] * np.fmin.reduce(scores) < np.fmax.reduce(scores):
        return None
    levels = np.unique(scores[(scores > 0) & (scores < np.inf)])
    if len(levels) < 5:
        return None
    steps = levels[3:-1] / levels[2:-2]  # chance can put two values near 0, or one far above the rest
    if steps.max() < _UNIT_STEP:
        return None
    low, high = map(np.median, np.split(levels, [steps.argmax() + 3]))
    return (float(low), float(high)) if _UNIT_RATIOS[0] <= high / low <= _UNIT_RATIOS[1] else None


def likely_thousands(scores: Floats) -> Flags | None:
    """Where 1.396 stands beside 950, if the scores look like whole numbers whose separator was misread."""
    if not len(scores) or not 100 <= np.fmax.reduce(scores) < 1000:
        return None
    broken = np.abs(scores - np.rint(scores)) > 0
    parts = np.abs(scores[broken])
    if not len(parts) or parts.min() < 1 or not _has_decimals(parts, 3).all():
        return None
    hundreds = scores[(scores >= 100) & ~broken]
    if np.count_nonzero(parts >= 100) >= len(hundreds) or np.median(parts) >= 100:
        return None
    if _has_decimals(parts, 2).mean() <= 0.5:
        return broken
    # Rounded thousands, as 1.200, have fewer decimals, but would carry on where the hundreds end.
    far = 4 * parts.max() < hundreds.min() and np.median(parts) < 10
    carry_on = far and 1000 * parts.min() < 2 * hundreds.max()
    return broken if carry_on and not all(map(looks_like_code, np.unique(hundreds))) else None


def _has_decimals(values: Floats, most: int) -> Flags:
    return np.abs(values - values.round(most)) < 1e-9


def score_cautions(name: str, scores: Floats) -> list[str]:
    glance = np.ascontiguousarray(scores[:: len(scores) // _GLANCE + 1])
    cautions = []
    if codes := likely_codes(glance):
        cautions.append(
            f"{name} holds {' and '.join(map(number_text, codes))}, apart from all its other values. "
            "If that is a code for a missing value, clear those cells: it was used as a score."
        )
    if (broken := likely_thousands(glance)) is not None:
        example = glance[broken.argmax()]
        cautions.append(
            f"{name} holds {number_text(example)} beside whole numbers in the hundreds. "
            f"If that means {1000 * example:.0f}, retype such cells."
        )
    elif not codes and likely_units(glance[:: len(glance) // 1000 + 1]):
        cautions.append(
            f"{name} has two clusters of values a thousand times apart. Check that it has one unit."
        )
    return cautions
