"""Grades whose values give their own order: titres, dipstick results, stages such as 4a, and bands.

Each grade has a number of its own, whatever else the column holds, so that a cutoff can name it.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from rocfunctions.inputs.cells import fold, plain, to_number

MOST_GRADES = 30  # a column with more different values is no scale

_NEGATIVE = re.compile(r"neg(ative?)?\.?|non[ -]?reactive|nil|none|absent|normal|0")
_TITRE = re.compile(r"(<|>|>=|≥)?\s*1\s*([:/])\s*([1-9]\d*)")
_TRACE = re.compile(r"trace|tr|±|\+/?-|-/\+|\(\+\)")
_PLUSES = re.compile(r"(\+{1,5})|([1-5]) ?\+|\+?([1-4])")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi")
_STAGE = re.compile(
    r"(?P<scale>stage|grade|class|nyha|[a-z]+[ -]?rads|[cp]?[tn]|[fg])?[ -]?"
    rf"(?P<step>\d|{'|'.join(_ROMAN)})(?P<letter>[a-d])?"
)
_BOUND = r"\d+(?:\.\d+)?"
_BAND = re.compile(rf"(?P<from>{_BOUND}) ?(?:-|–|to) ?(?P<to>{_BOUND})")
_OPEN_BAND = re.compile(rf"(?:<=?|≤) ?{_BOUND}|(?:>=?|≥)? ?(?P<from>{_BOUND})\+?")

Grades = list[float | None]


class Ranked(str):
    """A label of an ordered pandas Categorical, with its place in that order."""

    rank: float


def ranks(count: int) -> list[float]:
    """Two results score 0 and 1, and more score 1, 2, 3 and so on."""
    return [float(place + (count > 2)) for place in range(count)]


def read_grades(cells: Sequence[object]) -> Grades | None:
    """The number of each of a column's different cells, if most are grades of one scale.

    A cell that is not on that scale has None.
    """
    if len(cells) > MOST_GRADES:
        return None
    texts = [fold(plain(cell)) for cell in cells]
    for scale in (_titres, _dipstick, _stages, _bands):
        if (grades := scale(texts)) and 2 * grades.count(None) < len(grades):
            return grades
    return None


def _titres(texts: list[str]) -> Grades | None:
    """1:80 is 80. Beyond a limit is the next dilution: <1:20 is 10, and >1:640 is 1280."""
    matches = {text: match for text in texts if (match := _TITRE.fullmatch(text))}
    if not any(match[2] == ":" or int(match[3]) >= 32 for match in matches.values()):  # 1/4 is a fraction
        return None
    measured = [int(match[3]) for match in matches.values() if not match[1]]

    def titre(text: str) -> float | None:
        if text not in matches:
            return 0.0 if _NEGATIVE.fullmatch(text) else None
        sign, dilution = matches[text][1], float(matches[text][3])
        if sign == "<":
            return dilution / 2 if dilution <= min(measured, default=dilution) else None
        if sign and dilution < max(measured, default=dilution):
            return None
        return 2 * dilution if sign == ">" else dilution

    return list(map(titre, texts))


def _dipstick(texts: list[str]) -> Grades | None:
    """Negative is 0, trace is 0.5, and + or 1+ is 1."""
    if not any(text.endswith("+") or _TRACE.fullmatch(text) for text in texts):
        return None
    dash_is_negative = not any(map(_NEGATIVE.fullmatch, texts))  # beside 0, a dash may mean missing

    def result(text: str) -> float | None:
        if _NEGATIVE.fullmatch(text) or (text == "-" and dash_is_negative):
            return 0.0
        if match := _PLUSES.fullmatch(text):
            return None if f"{text}+" in texts and match[3] else float(match[2] or match[3] or len(text))
        return 0.5 if _TRACE.fullmatch(text) else None

    return list(map(result, texts))


def _stages(texts: list[str]) -> Grades | None:
    """4a is 4.1, 4b is 4.2, and stage IIB is 2.2."""
    matches = {text: match for text in texts if (match := _STAGE.fullmatch(text))}
    scales = {match["scale"] for match in matches.values()} - {None}
    numerals = {match["step"] in _ROMAN for match in matches.values() if match["step"] != "0"}
    if len(scales) > 1 or len(numerals) > 1 or all(to_number(text) is not None for text in matches):
        return None

    def stage(match: re.Match[str]) -> float:
        step = _ROMAN.index(match["step"]) + 1 if match["step"] in _ROMAN else int(match["step"])
        return (10 * step + " abcd".index(match["letter"] or " ")) / 10

    return [stage(matches[text]) if text in matches else None for text in texts]


def _bands(texts: list[str]) -> Grades | None:
    """A band such as 20-29 or >50 is where it begins, and <20 is 0."""
    closed = {text: (float(m["from"]), float(m["to"])) for text in texts if (m := _BAND.fullmatch(text))}
    starts = {text: float(m["from"] or 0) for text in texts if (m := _OPEN_BAND.fullmatch(text))}
    if 2 * sum(to_number(text) is not None for text in texts) >= len(texts) or not closed:
        return None
    spans = sorted([*closed.values(), *((start, start) for start in starts.values())])
    if any(low > high for low, high in spans) or any(a[1] > b[0] or a[0] == b[0] for a, b in pairwise(spans)):
        return None
    return [closed[text][0] if text in closed else starts.get(text) for text in texts]
