"""Formulas that explain other formulas."""

from collections.abc import Sequence
from itertools import chain, islice, repeat
from typing import Annotated, Any

from rocfunctions.errors import RocError
from rocfunctions.functions.registry.calling import Outcome, evaluate, outcome
from rocfunctions.functions.registry.catalogue import Example, Function, declare, find
from rocfunctions.functions.registry.cellwise import CellResults
from rocfunctions.functions.registry.examples import PRIMER, STATUS, TEST_A
from rocfunctions.inputs.cells import CellError
from rocfunctions.inputs.kinds import RANGE, Kind
from rocfunctions.wording.cautions import small_group
from rocfunctions.wording.numbers import sentences

TOPIC = "Explaining a result"

Name = Annotated[str, Kind(), 'The name of the function, in quotes, such as "ROC_AUC".']
Passed = Annotated[Any, RANGE, "That function's next argument, exactly as you gave it there."]

_PERCENT = Example(
    ("DLR", 90.0, 0.8),
    "DLR gives #VALUE!: sensitivity is 90, but must be from 0 to 1. For a percentage, type 90% or 0.9.",
    "The rule that probabilities run from 0 to 1",
)
_AFTER_A_TEST = Example(
    ("POSTERIOR", 0.1, 7.4),
    "A likelihood ratio of 7.40 takes the probability from 10.0% to 45.1%.",
    f"{PRIMER}, Table V, scores of 31 or more",
)


@declare(TOPIC, _PERCENT, returns="A paragraph of text.")
def roc_explain(function: Name, *arguments: Passed) -> str:
    """Why a formula fails and what to do; or else its method, the rows it used, and any cautions.

    Give the function's name in quotes, then the same arguments as in the formula.
    """
    return explain(function, arguments)


@declare(
    TOPIC,
    Example(("ROC_AUC", TEST_A, STATUS), small_group(6, 6), "Kraemer's rule of 10 in each margin"),
    returns="Text, which is empty when there is nothing to say.",
)
def roc_cautions(function: Name, *arguments: Passed) -> str:
    """ROC_EXPLAIN for a status line: only why a formula fails, or its cautions. Empty when all is well."""
    result = outcome(function, arguments)
    if result.failure:
        return result.failure.reason
    return " ".join(result.notes.cautions if result.notes else ())


@declare(TOPIC, _AFTER_A_TEST, returns="One or more sentences.")
def roc_sentence(function: Name, *arguments: Passed) -> str:
    """A formula's result in the words of the report, ready to read out; or why the formula fails.

    Give the function's name in quotes, then the same arguments as in the formula. A marker whose range has a
    header is called by it. A table with no single finding, such as a curve's points, is described instead.
    """
    try:
        return _sentence(find(function), arguments, evaluate(function, arguments))
    except RocError as error:
        return str(error)


def _sentence(function: Function, arguments: Sequence[Any], result: Any) -> str:
    if isinstance(result, str):
        return result
    if isinstance(result, CellResults):
        if fault := result.first_fault():
            raise fault
        if result.values.size > 1:
            raise RocError(f"{function.name} has several results here. Give it single values for a sentence.")
        if function.sentence:
            return function.sentence(result.values.item(), **_as_read(function, arguments))
    notes = result.notes
    return notes.sentence() if notes.sentence else sentences(notes.method, *notes.facts)


def _as_read(function: Function, arguments: Sequence[Any]) -> dict[str, Any]:
    pairs = zip(function.arguments, chain(arguments, repeat(None)), strict=False)
    return {argument.name: argument.read(value) for argument, value in pairs}


def explain(name: str, arguments: Sequence[Any]) -> str:
    """`ROC_EXPLAIN`'s text."""
    try:
        function = find(name)
    except RocError as error:
        return str(error)
    result = outcome(name, arguments)
    if result.failure:
        return f"{function.name} gives {result.failure}: {result.failure.reason}"
    if result.notes is None:
        return function.summary
    cautions = [f"Caution: {caution}" for caution in result.notes.cautions]
    levels = [
        f"The confidence level is {100 * argument.read(value):g}%."
        for argument, value in zip(function.arguments, chain(arguments, repeat(None)), strict=False)
        if argument.name == "confidence"
    ]
    return " ".join([result.notes.method, *levels, *result.notes.facts, *_undefined_cells(result), *cautions])


def _undefined_cells(result: Outcome) -> list[str]:
    rows = result.cells if isinstance(result.cells, list) else []
    errors = (cell for row in rows for cell in row if isinstance(cell, CellError))
    return [f"Some cells show {error}: {error.reason}" for error in islice(errors, 1)]
