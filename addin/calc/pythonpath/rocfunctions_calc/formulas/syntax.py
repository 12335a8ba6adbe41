"""The little that the add-in reads of a formula, in the form that Calc's programming interface gives."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import starmap
from typing import NamedTuple

from .. import settings

PREFIX = f"{settings.SERVICE.upper()}."

OPERATION = "+"  # the name of a term that joins others by any operators
SPAN = ":"  # of one that makes a range from calls, as A1:INDEX(A:A;9) does
_SHEET = r"\$?('(?:[^']|'')+'|\w+)\."

_TEXT = r'"(?:[^"]|"")*"'
_QUOTED = rf"{_TEXT}|'(?:[^']|'')*'"  # text, or a sheet
_COLUMN = r"\[(?:[^\[\]']|'.|\[(?:[^\]']|'.)*\])*\]"  # of a table
_OPAQUE = f"{_QUOTED}|{_COLUMN}"
_PART = r"(?:\$?[A-Z]{1,3}\$?\d+|\$?[A-Z]{1,3}|\$?\d+)"
_TOKEN = re.compile(rf"(?P<name>(?:\[\d+\]!)?[\w.]*)\s*\(|{_OPAQUE}|[\w.]+")
_ERROR = re.compile(  # outside any array constant, and no part of an address
    rf"{_OPAQUE}|(?<!^)\{{[^{{}}]*\}}|(?<![.:$])(?P<error>#(?:N/A|DIV/0!|NAME\?|[A-Z]+!))(?![.:$\w])"
)
_FOREIGN_PREFIX = re.compile(rf"(\[\d+\]!)?(_XLUDF\.|_XLL\.)?({re.escape(PREFIX)})?")

_ADDRESS = re.compile(rf"(?:{_SHEET})?(\$?[A-Z]{{1,3}}\$?\d+|{_PART}:(?:{_SHEET})?{_PART})")


class Term(NamedTuple):
    """A formula as a tree."""

    text: str
    start: int
    name: str | None  # a call's, OPERATION or SPAN; None for a constant, an address or a defined name
    parts: list[Term]

    def walk(self) -> Iterator[Term]:
        yield self
        for part in self.parts:
            yield from part.walk()


class Address(NamedTuple):
    sheet: str | None
    cells: str  # such as A1:B9


@lru_cache(maxsize=10_000)
def address(text: str) -> Address | None:
    """None for anything but a plain address on one sheet."""
    match = _ADDRESS.fullmatch(text)
    if not match:
        return None
    sheet, cells, last_sheet = match.groups()
    if last_sheet not in (None, sheet):
        return None
    if sheet and sheet.startswith("'"):
        sheet = sheet[1:-1].replace("''", "'")
    return Address(sheet, re.sub(_SHEET, "", cells))


def ours(name: str | None) -> str | None:
    """The catalogue's name, if this is the bound name of one of our functions."""
    bare = name[len(PREFIX) :] if name and name.startswith(PREFIX) else None
    return bare if bare in settings.FUNCTIONS else None


def body(formula: str) -> str:
    """Without the `=` of a cell's formula, and the braces of an array formula."""
    inner = formula[1:-1] if formula.startswith("{=") else formula
    return (inner[1:] if inner.startswith("=") else inner).strip()


@lru_cache(maxsize=100_000)
def bind(formula: str) -> str:
    """Give our functions the names that Calc knows, however another program or version saved them."""

    def bound(token: re.Match[str]) -> str:
        name = _FOREIGN_PREFIX.sub("", (token["name"] or "").upper(), count=1)
        return f"{PREFIX}{name}(" if name in settings.FUNCTIONS else token[0]

    return _TOKEN.sub(bound, formula)


@lru_cache(maxsize=10_000)
def parse(text: str, start: int = 0) -> Term:
    """Plain brackets are a call whose name is empty."""
    text, start = text.strip(), start + len(text) - len(text.lstrip())
    for name, separators in ((OPERATION, "-+*/^&=<>%"), (SPAN, ":~!" if opening_brackets(text) else "")):
        if len(pieces := _split(text, start, separators)) > 1:
            return Term(text, start, name, list(starmap(parse, pieces)))
    if call := re.fullmatch(r"([\w.]*)\s*\((.*)\)", text, re.DOTALL):
        arguments = _split(call[2], start + call.start(2), ";")
        return Term(text, start, call[1].upper(), list(starmap(parse, arguments)))
    return Term(text, start, None, [])


def _split(text: str, start: int, separators: str) -> list[tuple[str, int]]:
    """The pieces between the separators that are outside all brackets, each with its position."""
    edges, depth = [-1], 0
    for token in re.finditer(rf"{_OPAQUE}|\dE[+-]\d|[^\w\s$.]", text):
        depth += (token[0] in ("(", "{")) - (token[0] in (")", "}"))
        if not depth and token[0] in separators:
            edges.append(token.start())
    return [(text[edge + 1 : end], start + edge + 1) for edge, end in zip(edges, [*edges[1:], len(text)])]


@lru_cache(maxsize=10_000)
def opening_brackets(formula: str) -> list[int]:
    return [token.start() for token in re.finditer(rf"{_OPAQUE}|\(", formula) if token[0] == "("]


def replace_table_references(formula: str, replacement: Callable[[str], str]) -> str:
    pattern = rf"{_QUOTED}|(?P<table>[\w.]+{_COLUMN})"
    return re.sub(pattern, lambda token: replacement(token[0]) if token["table"] else token[0], formula)


def error_constants(formula: str) -> list[str]:
    return [token["error"] for token in _ERROR.finditer(formula) if token["error"]]


def with_na_as_call(formula: str) -> str:
    return _ERROR.sub(lambda token: "NA()" if token["error"] == "#N/A" else token[0], formula)


def pattern(formula: str) -> str:
    """What the formulas of a filled column share: every address of one cell is made the same."""
    return re.sub(r"(?<![\w:$])\$?[A-Z]{1,3}\$?\d+(?![\w:(\[.])", "A1", formula)


def constant(expression: str) -> float | str | None:
    """The value of a literal number or text."""
    if re.fullmatch(_TEXT, expression):
        return expression[1:-1].replace('""', '"')
    return float(expression) if re.fullmatch(r"-?[\d.]+(E[+-]?\d+)?", expression) else None


@lru_cache(maxsize=10_000)
def is_self_contained(text: str) -> bool:
    """Whether a piece of a formula certainly refers to no cell."""
    plain = re.sub(rf"{_TEXT}|\b(INDEX|IFERROR|ISERROR|ISNUMBER|ROUND|IF|TRUE|FALSE)\(", "", text)
    return not re.search(r"[^\d\s.;|(){}=<>+*/&^%-]", plain)


@lru_cache(maxsize=10_000)
def is_relative(expression: str) -> bool:
    """Whether an expression holds an address that moves with the cell that uses it."""
    bare = re.sub(rf"{_OPAQUE}|\$\w+\.", "", expression)
    return bool(re.search(r"(?<![\w$])[A-Z]{1,3}\$?\d+\b(?![.(])|\$[A-Z]{1,3}\d", bare))
