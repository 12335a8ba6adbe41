"""Declaring a function once, for the Python API and for every spreadsheet host."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import wraps
from math import isnan
from typing import Any, Literal, ParamSpec, TypeVar

import numpy as np

from rocfunctions.errors import NoAnswerError, RocError
from rocfunctions.functions.registry.cellwise import CellResults, evaluate_cellwise
from rocfunctions.functions.registry.help import docstring
from rocfunctions.functions.registry.results import Number, Table
from rocfunctions.inputs.kinds import Argument, Kind
from rocfunctions.inputs.notes import Notes
from rocfunctions.wording.sources import Source

P = ParamSpec("P")
R = TypeVar("R")
_MOST_PASSED_ON = 10  # as many as any function takes


@dataclass(frozen=True)
class Example:
    """A worked example. `at` is the row and column, from 1, of `answer` in a table."""

    arguments: tuple[Any, ...]
    answer: float | str
    source: str
    tolerance: float = 1e-6
    at: tuple[int, int] | None = None


@dataclass(frozen=True)
class Function:
    name: str
    topic: str
    summary: str
    details: str
    arguments: tuple[Argument, ...]
    example: Example
    shape: Literal["value", "cellwise", "table"]
    undefined: str
    returns: str
    sources: Sequence[Source]
    sentence: Callable[..., str] | None = field(repr=False)
    body: Callable[..., Any] = field(repr=False)

    def evaluate(self, values: Sequence[Any]) -> Any:
        """Read the arguments and compute. Raises `RocError`, except for single cells of a cellwise result."""
        padded = [*values, *[None] * (len(self.arguments) - len(values))]
        with np.errstate(all="ignore"):  # 0/0 and x/0 are meant: they become #N/A and ∞
            if self.shape == "cellwise":
                notes = Notes(f"{self.summary} {self.details}".strip(), undefined=self.undefined)
                return evaluate_cellwise(self.body, self.arguments, padded, notes)
            pairs = zip(self.arguments, padded, strict=True)
            result = self.body(*(argument.read(value) for argument, value in pairs))
        if isinstance(result, Number) and isnan(result):
            raise NoAnswerError(result.notes.undefined)
        return result


CATALOGUE: dict[str, Function] = {}


def declare(
    topic: str,
    example: Example,
    *,
    returns: str,
    sources: Sequence[Source] = (),
    cellwise: bool = False,
    undefined: str = "",
    sentence: Callable[..., str] | None = None,
) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Enter a function in the catalogue, and make it read its arguments when Python calls it.

    Each parameter is `Annotated` with a kind and its help. The docstring's first paragraph is the summary.
    A `cellwise` body gets arrays and returns one; `undefined` explains the cells that it leaves NaN, and
    `sentence` words one result, given it and the arguments by name. Any other result's notes hold those.
    """

    def register(body: Callable[P, R]) -> Callable[P, R]:
        signature = _with_numbered_arguments(inspect.signature(body))
        summary, _, details = inspect.cleandoc(body.__doc__ or "").partition("\n\n")
        returned = signature.return_annotation
        is_table = isinstance(returned, type) and issubclass(returned, Table)
        function = Function(
            name=body.__name__.upper(),
            topic=topic,
            summary=_unwrapped(summary),
            details=_unwrapped(details),
            arguments=tuple(map(_argument, signature.parameters.values())),
            example=example,
            shape="cellwise" if cellwise else "table" if is_table else "value",
            undefined=undefined,
            returns=returns,
            sources=sources,
            sentence=sentence,
            body=body,
        )
        CATALOGUE[function.name] = function

        @wraps(body)
        def from_python(*args: P.args, **kwargs: P.kwargs) -> Any:
            bound = signature.bind(*args, **kwargs).arguments
            result = function.evaluate([bound.get(argument.name) for argument in function.arguments])
            return result.to_python() if isinstance(result, CellResults) else result

        bare = [parameter.replace(annotation=parameter.empty) for parameter in signature.parameters.values()]
        vars(from_python)["__signature__"] = inspect.Signature(bare)
        from_python.__doc__ = docstring(function)
        return from_python

    return register


def find(name: object) -> Function:
    """A function by name, as a user might type it."""
    key = str(name).strip().lstrip("=").rstrip("()").upper()
    if key not in CATALOGUE:
        from difflib import get_close_matches

        nearest = " or ".join(get_close_matches(key[:60], CATALOGUE, 2)) or "ROC_AUC"
        raise RocError(f'There is no function "{key[:60]}". Give its name in quotes, such as {nearest}.')
    return CATALOGUE[key]


def _with_numbered_arguments(signature: inspect.Signature) -> inspect.Signature:
    """The hosts need a fixed list, so `*arguments` becomes argument_1, argument_2 and so on."""
    *named, last = signature.parameters.values()
    if last.kind is not last.VAR_POSITIONAL:
        return signature
    optional = last.replace(kind=last.POSITIONAL_OR_KEYWORD, default=None)
    numbered = (optional.replace(name=f"argument_{number}") for number in range(1, _MOST_PASSED_ON + 1))
    return signature.replace(parameters=[*named, *numbered])


def _argument(parameter: inspect.Parameter) -> Argument:
    metadata = parameter.annotation.__metadata__
    optional = parameter.default is not parameter.empty
    return Argument(
        name=parameter.name,
        help=[item for item in metadata if isinstance(item, str)][-1],
        kind=[item for item in metadata if isinstance(item, Kind)][-1],
        optional=optional,
        default=parameter.default if optional else None,
    )


def _unwrapped(text: str) -> str:
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in text.split("\n\n"))
