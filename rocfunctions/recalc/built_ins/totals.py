"""Functions that sum up ranges, or the cells in them that meet criteria such as ">5" and "a*"."""

import fnmatch
import math
import re
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from rocfunctions.functions import CellError
from rocfunctions.recalc.built_ins.arithmetic import COMPARISONS, sort_key
from rocfunctions.recalc.built_ins.signatures import takes
from rocfunctions.recalc.failures import CLASSIC_ERRORS, DIV0, NA, NUM, VALUE, FormulaError
from rocfunctions.recalc.values import Matrix, Value, as_matrix, attempt, finite, to_number, to_truth


def wildcard(pattern: str) -> Callable[[str], Any]:
    """Matches text in lower case. * and ? stand for any letters and for one, unless they follow ~."""
    escaped = re.sub(r"~([*?~])|(\[)", lambda match: f"[{match[1] or match[2]}]", pattern.lower())
    return re.compile(fnmatch.translate(escaped)).match


def _encoded(matrix: Matrix, height: int) -> tuple[np.ndarray, np.ndarray, dict[Value, int]]:
    """The cells' numbers, with NaN for the rest; and for those, the codes from 1 of their values."""
    values = [value.lower() if isinstance(value, str) else value for value in matrix.flat(height)]
    others: dict[Value, int] = {}
    places = [0 if isinstance(v, float) else others.setdefault(v, len(others) + 1) for v in values]
    return np.array([v if isinstance(v, float) else np.nan for v in values]), np.array(places), others


def _read(criterion: Value) -> tuple[str, Value]:
    if not isinstance(criterion, str):
        return "=", 0.0 if criterion is None else criterion
    symbol = next((each for each in (*COMPARISONS, "=") if criterion.startswith(each)), "")
    text = criterion.removeprefix(symbol)
    readings = (attempt(to_number, text), attempt(to_truth, text))
    error_or_text = CellError(text.upper()) if text.upper() in CLASSIC_ERRORS else text
    return symbol, next((each for each in readings if not isinstance(each, CellError)), error_or_text)


def _other_meets(symbol: str, wanted: Any, value: Any) -> bool:
    """For a cell that holds no number."""
    if symbol in ("<", "<=", ">", ">="):
        alike = type(value) is type(wanted) and isinstance(wanted, str | bool) and wanted != ""
        return alike and COMPARISONS[symbol](sort_key(value, wanted, True), sort_key(wanted, value, True))
    if wanted == "":
        same = value is None or (value == "" and not symbol)
    elif isinstance(value, str) and isinstance(wanted, str):
        same = bool(wildcard(wanted)(value))
    elif isinstance(value, str) and isinstance(wanted, float):
        same = symbol != "<>" and attempt(to_number, value) == wanted
    else:
        same = type(value) is type(wanted) and value == wanted
    return same != (symbol == "<>")


def _chosen(shape: Matrix, *conditions: Any) -> np.ndarray:
    """For each stored cell, how many cells that meet the conditions it stands for."""
    ranges = (shape, *conditions[::2])
    if len(conditions) % 2 or len({(each.height, each.width) for each in ranges}) > 1:
        raise FormulaError(VALUE)
    stored = max(each.stored for each in ranges)
    weights = np.ones(stored * shape.width)
    weights[stored - 1 :: stored] += shape.height - stored
    for matrix, (symbol, wanted) in zip(conditions[::2], map(_read, conditions[1::2]), strict=True):
        numbers, places, others = matrix.derived(_encoded, stored)
        if symbol in ("", "=", "<>") and isinstance(wanted, str) and re.fullmatch("[^*?~]+", wanted):
            weights *= (places == others.get(wanted.lower(), -1)) != (symbol == "<>")
            continue
        meets = np.array([symbol == "<>", *(_other_meets(symbol, wanted, value) for value in others)])[places]
        if isinstance(wanted, float):
            meets = np.where(places == 0, COMPARISONS.get(symbol, np.equal)(numbers, wanted), meets)
        weights *= meets
    return weights


@np.errstate(all="ignore")
def _total_where(mean: bool, values: Matrix, *conditions: Any) -> Value:
    weights = _chosen(values, *conditions)
    numbers, places, others = values.derived(_encoded, len(weights) // values.width)
    errors = (v for v, place in others.items() if isinstance(v, CellError) and weights[places == place].any())
    count, total = float(weights[places == 0].sum()) if mean else 1, float(np.nansum(numbers * weights))
    return next(errors, finite(total / count) if count else DIV0)


def error_free(matrix: Matrix, height: int | None = None) -> list[Value]:
    """The values of the first rows. The first error among them, row by row, is the formula's result."""
    values = matrix.flat(height)
    if CellError in set(map(type, values)):
        raise FormulaError(next(v for row in matrix.rows(height) for v in row if isinstance(v, CellError)))
    return values


def _filled(matrix: Matrix) -> int:
    """The height without the rows at the foot that hold no number."""
    return matrix.height if any(isinstance(column[-1], float) for column in matrix.columns) else matrix.stored


def _numbers(*arguments: Value | Matrix) -> list[float]:
    """In a range only numbers count, while a lone "2" or TRUE is one too."""
    numbers = []
    for each in arguments:
        values = error_free(each, _filled(each)) if isinstance(each, Matrix) else [to_number(each)]
        numbers += [value for value in values if isinstance(value, float)]
    return numbers


@np.errstate(all="ignore")
def _total(function: Callable[..., float], fewest: int, otherwise: Value, *ranges: Value | Matrix) -> Value:
    numbers = _numbers(*ranges)
    return finite(float(function(numbers))) if len(numbers) >= fewest else otherwise


def _count(count: Callable[[list[Value]], int], *arguments: Value | Matrix) -> float:
    parts = ((column, m.height - m.stored) for m in map(as_matrix, arguments) for column in m.columns)
    return float(sum(count(column) + count(column[-1:]) * repeats for column, repeats in parts))


def _count_numbers(*arguments: Value | Matrix) -> float:
    converted = (each if isinstance(each, Matrix) else attempt(to_number, each) for each in arguments)
    return _count(lambda cells: sum(isinstance(value, float) for value in cells), *converted)


def _ranked(largest: bool, matrix: Value | Matrix, rank: float) -> Value:
    numbers = sorted(_numbers(matrix), reverse=largest)
    return numbers[math.ceil(rank) - 1 if largest else int(rank) - 1] if 1 <= rank <= len(numbers) else NUM


@np.errstate(all="ignore")
def _correlation(xs: Matrix, ys: Matrix) -> Value:
    if xs.height * xs.width != ys.height * ys.width:
        return NA
    height = max(_filled(xs), _filled(ys)) if xs.height == ys.height else None
    pairs = zip(error_free(xs, height), error_free(ys, height), strict=True)
    whole = [(x, y) for x, y in pairs if isinstance(x, float) and isinstance(y, float)]
    if len({x for x, _ in whole}) < 2 or len({y for _, y in whole}) < 2:
        return DIV0
    return finite(float(np.asarray(np.corrcoef(whole, rowvar=False))[0, 1]))


def _sum_of_products(matrix: Matrix, *others: Matrix) -> Value:
    if any((other.height, other.width) != (matrix.height, matrix.width) for other in others):
        return VALUE
    stored = max(each.stored for each in (matrix, *others))
    factors = (error_free(each, stored) for each in (matrix, *others))
    numbers = ([value if isinstance(value, float) else 0.0 for value in values] for values in factors)
    products = list(map(math.prod, zip(*numbers, strict=True)))
    return finite(sum(products) + sum(products[stored - 1 :: stored]) * (matrix.height - stored))


_TOTALS: dict[str, Any] = {  # each with the fewest numbers that it needs, and its result with fewer
    "AVERAGE": (lambda numbers: sum(numbers) / len(numbers), 1, DIV0),
    "MAX": (max, 1, 0.0),
    "MEDIAN": (np.median, 1, NUM),
    "MIN": (min, 1, 0.0),
    "PRODUCT": (math.prod, 1, 0.0),
    "STDEV": (partial(np.std, ddof=1), 2, DIV0),
    "SUM": (sum, 1, 0.0),
    "SUMSQ": (lambda numbers: np.dot(numbers, numbers), 1, 0.0),
}
FORMS = {name: takes("/m", partial(_total, *rule)) for name, rule in _TOTALS.items()} | {
    "AVERAGEIFS": takes("r/re", partial(_total_where, True)),
    "CORREL": takes("aa", _correlation),
    "COUNT": takes("/m", _count_numbers),
    "COUNTA": takes("/m", partial(_count, lambda cells: len(cells) - cells.count(None))),
    "COUNTBLANK": takes("r", lambda whole: _count(lambda cells: cells.count(None) + cells.count(""), whole)),
    "COUNTIFS": takes("/re", lambda cells, test, *more: float(_chosen(cells, cells, test, *more).sum())),
    "LARGE": takes("mn", partial(_ranked, True)),
    "SMALL": takes("mn", partial(_ranked, False)),
    "SUMIFS": takes("r/re", partial(_total_where, False)),
    "SUMPRODUCT": takes("/a", _sum_of_products),
}
