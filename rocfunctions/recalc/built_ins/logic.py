"""Tests, and the functions that work out only the argument that they choose."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from rocfunctions.functions import CellError
from rocfunctions.recalc.built_ins.signatures import takes
from rocfunctions.recalc.built_ins.totals import error_free
from rocfunctions.recalc.evaluation import Form, Operand, Scope
from rocfunctions.recalc.failures import NA, VALUE
from rocfunctions.recalc.syntax import Node
from rocfunctions.recalc.values import Matrix, Value, to_number, to_truth, to_whole


def _choose(is_if: bool, scope: Scope, test: Node, *options: Node) -> Operand:
    outcome, options = scope.values(test), tuple(0.0 if each is None else each for each in options)
    if not isinstance(outcome, Matrix):
        return scope.evaluate(_picked(is_if, None, outcome, *options))
    # Excel turns a blank that it picks into 0. A missing score must reach our functions as missing.
    blank = None if scope.for_ours else 0.0
    return scope.apply(_picked, is_if, blank, outcome, *map(scope.in_arrays().values, options))


def _picked(is_if: bool, blank: Value, test: Value, *options: Any) -> Any:
    place = 2 - to_truth(test) if is_if else to_whole(test)
    chosen = options[place - 1] if 1 <= place <= len(options) else VALUE
    return blank if chosen is None else chosen


def _or_fallback(code: str | None, value: Value, fallback: Value) -> Value:
    return fallback if isinstance(value, CellError) and code in (None, value.code) else value


def _unless_error(code: str | None, scope: Scope, attempt: Node, fallback: Node) -> Operand:
    value = scope.values(attempt)
    if not isinstance(value, Matrix) and _or_fallback(code, value, None) is value:
        return value
    return scope.apply(_or_fallback, code, value, scope.values(0.0 if fallback is None else fallback))


def _combined(combine: Callable[..., bool], *arguments: Value | Matrix) -> Value:
    """Text counts for nothing, unless it is a lone "TRUE" or "FALSE"."""
    truths = []
    for argument in arguments:
        if isinstance(argument, Matrix):
            truths += [bool(v) for v in error_free(argument, argument.stored) if isinstance(v, float | bool)]
        elif not isinstance(argument, str) or argument.upper() in ("TRUE", "FALSE"):
            truths.append(to_truth(argument))
    return combine(truths) if truths else VALUE


def _has_remainder(remainder: int, value: Value) -> Value:
    return VALUE if isinstance(value, bool) else int(to_number(value)) % 2 == remainder


FORMS: dict[str, Form] = {
    "AND": takes("/m", partial(_combined, all)),
    "CHOOSE": partial(_choose, False),
    "FALSE": lambda scope: False,
    "IF": lambda scope, test, then, otherwise=False: _choose(True, scope, test, then, otherwise),
    "IFERROR": partial(_unless_error, None),
    "IFNA": partial(_unless_error, "#N/A"),
    "ISBLANK": takes("e", lambda value: value is None),
    "ISERR": takes("e", lambda value: isinstance(value, CellError) and value != NA),
    "ISERROR": takes("e", lambda value: isinstance(value, CellError)),
    "ISEVEN": takes("v", partial(_has_remainder, 0)),
    "ISLOGICAL": takes("e", lambda value: isinstance(value, bool)),
    "ISNA": takes("e", lambda value: value == NA),
    "ISNONTEXT": takes("e", lambda value: not isinstance(value, str)),
    "ISNUMBER": takes("e", lambda value: isinstance(value, float)),
    "ISODD": takes("v", partial(_has_remainder, 1)),
    "ISTEXT": takes("e", lambda value: isinstance(value, str)),
    "NA": lambda scope: NA,
    "NOT": takes("b", lambda truth: not truth),
    "NOW": lambda scope: scope.run.now,
    "OR": takes("/m", partial(_combined, any)),
    "TODAY": lambda scope: float(math.floor(scope.run.now)),
    "TRUE": lambda scope: True,
}
