"""Deciding what a formula needs in order to calculate as it does in Excel. Only its text is read."""

from __future__ import annotations

import re
from collections.abc import Iterable
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from .. import settings
from . import built_ins, syntax
from .shapes import Shape, Shapes, leaves_false
from .syntax import Term

LONG = 500_000  # rows; a range this long is a whole column, or nearly
_WORD = re.compile(r"\w+")

_ONE_ROW = (
    "With plain Enter, Calc would use only one row of a range that this formula calculates with. For a "
    "subgroup, use ROC_STATUS. Or confirm the formula with Ctrl+Shift+Enter."
)
_STRETCHED = (
    "This array formula has one result, and dragging it only repeats that result. Undo, and hold Ctrl "
    "while you drag. Or use ROC_STATUS, which needs no array formula."
)
_LEAVES_FALSE = (
    'An IF in this formula leaves FALSE in the rows that fail its test. Give it "" as its third argument, '
    "so that they are left out, or use ROC_STATUS."
)


class Hidden(Enum):
    """A call that shows as a pair of brackets. See `hidden_calls`."""

    TEXT = "lets Calc compare a table's text"
    FIT = "does that too, and marks the last row of a table that is cut short"
    REFERENCE = "hands over a range's address in place of its cells"
    ERRORS = "lets a table with an error in it reach a function"
    REFUSAL = "gives #VALUE! in place of a wrong result"
    REASON = "gives the reason instead, in a function that answers in words"


class Plan(NamedTuple):
    text: str  # bound, with the brackets of its hidden calls, and without `=` or braces
    hidden: dict[int, Hidden]  # by the number of the opening bracket
    needs_array: bool
    functions: frozenset[str]  # whose results are unsafe until the plan is carried out
    shape: Shape
    refusal: str  # why the formula must give no result, if it must not


@lru_cache(maxsize=100_000)
def _words(formula: str) -> frozenset[str]:
    return frozenset(_WORD.findall(formula.upper()))


@lru_cache(maxsize=256)
def planner(shared: frozenset[tuple[str, str]], own: frozenset[tuple[str, str]]) -> Planner:
    return Planner({**dict(shared), **dict(own)})


class Planner:
    """For the formulas that see the same defined names."""

    def __init__(self, names: dict[str, str]) -> None:
        self.names = {name: syntax.bind(content) for name, content in names.items()}
        self._shapes = Shapes(self.names)
        self.plan = lru_cache(maxsize=100_000)(self._plan_quickly)
        self._remembered = lru_cache(maxsize=10_000)(self._plan)
        self._within_names: dict[tuple[str, bool], _Needs] = {}
        self._words = set(settings.FUNCTIONS)  # and the names that call them, perhaps through other names
        waiting = set(self.names)
        while calling := {name for name in waiting if not self._words.isdisjoint(_words(self.names[name]))}:
            waiting -= calling
            self._words.update(word for name in calling for word in _WORD.findall(name)[-1:])  # after any dot

    def calling(self, formulas: Iterable[str]) -> set[str]:
        """Those that may call us."""
        return {text for text in set(formulas) if not self._words.isdisjoint(_words(text))}

    def _plan_quickly(self, formula: str, cells: int) -> Plan:
        """`cells` is how many the formula fills: 0 for a defined name. A filled column is read once."""
        text, is_array = syntax.bind(syntax.body(formula)), formula.startswith("{=")
        alike = self._remembered(syntax.pattern(text), cells, is_array)
        return self._remembered(text, cells, is_array) if alike.hidden else alike._replace(text=text)

    def _plan(self, text: str, cells: int, is_array: bool) -> Plan:
        root, needs = syntax.parse(text), _Needs(self._shapes, self._within_names)
        shape = self._shapes.of(root)
        needs.visit(root, Hidden.FIT if cells else None)  # a name's result is dealt with where it is used
        if needs.array and cells and not needs.refusal:
            needs.refusal = _ONE_ROW if not is_array else _STRETCHED if cells > 1 and not shape.many else ""
        if needs.refusal:
            function = self._function(root)
            needs.hidden = [(root, Hidden.REASON if function and function.explains else Hidden.REFUSAL)]
        for place, (term, call) in enumerate(needs.hidden):
            # A stored array of this kind lacks only the rows that later versions add, and must stay as it is.
            if call is Hidden.FIT and cells > 1 and (function := self._function(term)) and function.is_fixed:
                needs.hidden[place] = term, Hidden.TEXT
        text, hidden = _with_brackets(text, needs.hidden)
        return Plan(text, hidden, needs.array, frozenset(needs.functions), shape, needs.refusal)

    def _function(self, term: Term) -> settings.Function | None:
        return settings.FUNCTIONS.get(syntax.ours(self._shapes.bare(term).name) or "")


class _Needs:
    """One walk through a formula, and through the names that it uses."""

    def __init__(self, shapes: Shapes, within_names: dict[tuple[str, bool], _Needs]) -> None:
        self.hidden: list[tuple[Term, Hidden]] = []
        self.array = False
        self.refusal = ""
        self.functions: set[str] = set()
        self._shapes = shapes
        self._within_names = within_names

    def visit(self, term: Term, around: Hidden | None, gathered: bool = False) -> None:
        """`around` is the call that a table needs here; `gathered`, whether a function takes it whole."""
        name = syntax.ours(term.name)
        source = term.parts[0] if term.name == "" else term
        if around and self._shapes.of(term).table and (source.name is None or syntax.ours(source.name)):
            self.hidden.append((term, around))
            around = None
        if name:
            self._visit_call(term, name, gathered)
        elif term.name is not None:
            for position, part in enumerate(term.parts):
                gathers = gathered or term.name in built_ins.GATHERING
                self.visit(part, self._around(term, position, around), gathers)
        elif meaning := self._shapes.meaning(term):
            key = term.text, gathered
            if key not in self._within_names:
                self._within_names[key] = _Needs(self._shapes, self._within_names)
                self._within_names[key].visit(meaning, None, gathered)
            # A name's hidden calls are in a plan of its own.
            self.array |= self._within_names[key].array
            self.functions |= self._within_names[key].functions

    def _around(self, term: Term, position: int, outer: Hidden | None) -> Hidden | None:
        """Within IF a table is not marked: the templates show only the start of some in that way."""
        if position in range(len(term.parts))[built_ins.PASSING.get(term.name, slice(0))]:
            return Hidden.TEXT if outer and term.name in ("IF", "CHOOSE") else outer
        if term.name == "INDEX":  # Calc corrects the text of a single cell itself
            return Hidden.TEXT if outer and self._shapes.of(term).many else None
        return None if term.name in built_ins.SUMMING or term.name in built_ins.TESTING else Hidden.TEXT

    def _visit_call(self, term: Term, name: str, gathered: bool) -> None:
        function = settings.FUNCTIONS[name]
        if not function.is_cellwise:
            self.functions.add(name)
        for part, is_range in zip(term.parts, function.is_range):
            shape, bare = self._shapes.of(part), self._shapes.bare(part)
            if function.is_cellwise and shape.many:  # Calc takes the formula's own row
                self.array |= gathered
            else:
                self.array |= shape.computed
            if is_range and shape.many:
                if leaves_false(bare) and shape.computed:
                    self.refusal = _LEAVES_FALSE
                elif _height(bare.text) >= (1 if function.takes_errors else LONG):
                    self.hidden.append((part, Hidden.REFERENCE))
                elif function.takes_errors and shape.table:
                    self.hidden.append((part, Hidden.ERRORS))
            self.visit(part, None, gathered or not function.is_cellwise)


def _height(text: str) -> int:
    """The rows in a plain address on one sheet; 0 for anything else."""
    if not (address := syntax.address(text)):
        return 0
    rows = [int(row) for row in re.findall(r"\d+", address.cells)]
    return rows[-1] - rows[0] + 1 if rows else LONG


def _with_brackets(text: str, calls: list[tuple[Term, Hidden]]) -> tuple[str, dict[int, Hidden]]:
    """Brackets that are there already, as in a workbook that was saved with them, serve again."""
    edits: list[tuple[int, str, Hidden | None]] = []
    for term, call in calls:
        if term.name == "":
            edits.append((term.start, "", call))
        else:
            edits += [(term.start, "(", call), (term.start + len(term.text), ")", None)]
    result, done, places = "", 0, {}
    for position, bracket, hidden in sorted(edits, key=lambda edit: edit[0]):
        result += text[done:position]
        if hidden:
            places[len(result)] = hidden
        result, done = result + bracket, position
    result += text[done:]
    brackets = syntax.opening_brackets(result)
    return result, {brackets.index(place): call for place, call in places.items()}
