"""functions.xlsx: every function's example, live, beside its sourced answer. It is also the self-test.

A saved "pass" would prove nothing about the computer that shows it. So each mark calls its function
itself and uses NOW(), which makes a spreadsheet program work it out again on opening; and the file ships
with NOW() saved as 0, for which the marks say "not run". The marks are worked out on a hidden sheet, from
copies of the inputs, so that a reader can change the yellow cells without failing them.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from io import BytesIO
from math import ceil
from typing import Any

from numpy import format_float_positional
from openpyxl import load_workbook

from rocfunctions.documents.blocks import (
    ANY_NUMBER,
    LANDSCAPE_WIDTH,
    WORKING_WIDTHS,
    Array,
    Beside,
    Block,
    Column,
    Heading,
    Input,
    ListRule,
    Note,
    ResultLine,
    Rule,
    Sentence,
    Sheet,
    TableBlock,
    Text,
    Tones,
)
from rocfunctions.documents.contents import Formula, Link, literal
from rocfunctions.documents.styles import GENERAL
from rocfunctions.documents.xlsx.workbook import render
from rocfunctions.functions import CATALOGUE, call
from rocfunctions.functions.registry.catalogue import Function
from rocfunctions.inputs import kinds

TITLE = "ROC functions: examples and self-test"
PASS, FAIL, NOT_RUN = "pass", "FAIL", "not run"

_LEFT = 4  # columns for the inputs and the answer; data ranges stand to their right
_NO_ADD_IN = "ISERROR(POSTERIOR(0.5,1))"

Locate = Callable[[str], str]  # the address of a named cell or range
Opening = Callable[[Block, Block], list[Sheet]]  # the first sheets, made from the verdict and the marks


def by_topic() -> dict[str, list[Function]]:
    topics = defaultdict(list)
    for function in CATALOGUE.values():
        topics[function.topic].append(function)
    return topics


def signature(function: Function) -> str:
    names = (f"[{argument.name}]" if argument.optional else argument.name for argument in function.arguments)
    return f"{function.name}({', '.join(names)})"


def _start_sheet(verdict: Block, marks: Block) -> list[Sheet]:
    contents = [
        verdict,
        ResultLine("Last run", Formula(f'IF(NOW()=0,"{NOT_RUN}",NOW())'), "d mmm yyyy hh:mm"),
        Note(
            f'If it says "{NOT_RUN}", or the time is old, choose Enable Editing and press F9. If the '
            "functions are not working, close this program and run “rocfunctions doctor”. With no "
            "spreadsheet program, run “rocfunctions recalc functions.xlsx”."
        ),
        marks,
    ]
    return [Sheet("Start", TITLE, contents, widths=(27, 17, 24, 66), landscape=True)]


def build(start: Opening = _start_sheet) -> bytes:
    """The formulas use plain addresses, as a reader would type them. A draft shows where the cells fall."""
    names = load_workbook(BytesIO(_workbook(start, lambda name: "A1"))).defined_names
    return _workbook(start, lambda name: names[name].attr_text.rpartition("!")[2].replace("$", ""))


def _workbook(start: Opening, locate: Locate) -> bytes:
    lessons = {
        topic: [_Lesson(each, locate) for each in functions] for topic, functions in by_topic().items()
    }
    topics = [_topic_sheet(*item) for item in lessons.items()]
    checks = [block for topic in lessons.values() for lesson in topic for block in lesson.check()]
    note = Note("Each example's original inputs, and its mark. The other sheets read the marks by name.")
    workings = Sheet("Workings", "How the marks are made", [note, *checks], WORKING_WIDTHS, hidden=True)
    return render([*start(*_verdict_and_marks()), *topics, workings], TITLE)


def _verdict_and_marks() -> tuple[Block, Block]:
    listed = [function for functions in by_topic().values() for function in functions]
    failed = f'SUMPRODUCT(--(marks<>"{PASS}"))'
    verdict = (
        'IF(NOW()=0,"Not run yet in this program.",'
        f'IF({_NO_ADD_IN},"The ROC functions are not working in this program.",'
        f'IF({failed}=0,"All {len(listed)} functions pass.",{failed}&" of {len(listed)} functions FAIL.")))'
    )
    tones: Tones = {'LEFT(verdict,3)="All"': "good", 'LEFT(verdict,3)="Not"': "caution", "TRUE": "bad"}
    table = [
        Column("Function", [function.name for function in listed], text=True),
        Column("Mark", [Formula(_name(function, "mark")) for function in listed], name="marks", text=True),
        Column("Example on sheet", [Link(f.topic, _sheet_name(f.topic)) for f in listed], text=True),
        Column("What it gives", [function.summary for function in listed], text=True),
    ]
    marks = TableBlock(table, tones=_mark_tones("[@marks]"))
    return Sentence(Formula(verdict), name="verdict", tones=tones), marks


def _mark_tones(mark: str) -> Tones:
    return {f'{mark}="{FAIL}"': "bad"}


def _sheet_name(topic: str) -> str:
    return topic[:31]


def _topic_sheet(topic: str, lessons: list["_Lesson"]) -> Sheet:
    note = Note(
        "If you change a yellow cell, the result follows, but the mark still tests the original inputs. In "
        "Excel 365 a table fills its cells by itself. In older versions, select the cells first and finish "
        "the formula with Ctrl+Shift+Enter, or take one cell of the table with ROC_GET."
    )
    columns = max(8, *(lesson.columns for lesson in lessons))
    contents = [note, *(block for lesson in lessons for block in lesson.blocks())]
    widths = (28, *[12] * (columns - 1))
    pages = ceil(sum(widths) / (LANDSCAPE_WIDTH - 6))
    return Sheet(_sheet_name(topic), topic, contents, widths, landscape=True, pages_wide=pages)


def _name(function: Function, part: str) -> str:
    return f"{function.name.lower()}.{part}"


class _Lesson:
    """One function's section: its inputs, formula, result, sourced answer and mark."""

    def __init__(self, function: Function, locate: Locate) -> None:
        self.function, self.example, self.locate = function, function.example, locate
        values = list(map(_upright, self.example.arguments))
        self.given = list(zip(function.arguments, values, strict=False))
        self.result = call(function.name, *values)
        self.formula = self._call("input")

    @property
    def columns(self) -> int:
        return max(_LEFT + len(self._data()), len(self.result[0]) if isinstance(self.result, list) else 0)

    def blocks(self) -> Iterator[Block]:
        helps = defaultdict(list)
        for argument in (argument for argument, value in self.given if value is not None):
            helps[argument.help].append(argument.name)
        meanings = (f"{', '.join(names)}: {text}" for text, names in helps.items())
        yield Heading(self.function.name)
        yield Text(self.function.summary)
        yield Note("\n".join([signature(self.function), *meanings]))
        lines = [*self._inputs(), Sentence(f"={self.formula}"), *self._answer()]
        if data := self._data():  # with an empty column between the two sides
            yield Beside([Beside(lines, [], _LEFT - 1)], [TableBlock(data)], _LEFT)
        else:
            yield Beside(lines, [], _LEFT + 2)
        if isinstance(self.result, list):
            rows = self.result
            yield Array(
                Formula(self.formula), len(rows), len(rows[0]), name=self._named("table"), sample=rows
            )
        tolerance = format_float_positional(self.example.tolerance, trim="-")
        within = "" if isinstance(self.example.answer, str) else f" A result within {tolerance} passes."
        yield Note(f"Source: {self.example.source.rstrip('.')}.{within}")

    def check(self) -> Iterator[Block]:
        """The function must give its sourced answer here, and on its own sheet unless that was changed."""
        named = self._named
        pairs = zip(self._names("original"), self._names("input"), strict=True)
        differences = (f'SUMPRODUCT(--({self.locate(copy)}&""<>{shown}&""))' for copy, shown in pairs)
        yield Heading(self.function.name)
        yield from (ResultLine(line.label, line.value, name=line.name) for line in self._inputs("original"))
        if data := self._data("original"):
            yield TableBlock([replace(column, rule=None) for column in data])
        yield ResultLine("Inputs changed", Formula("+".join(differences), "1"), name=named("changes"))
        shown = f"IF({named('changes')}>0,TRUE,{self._agrees(named('result'))})"
        agrees = f"AND({self._agrees(self._one_cell(self._call('original')))},{shown})"
        no_answer = f'IF({_NO_ADD_IN},"no add-in","{FAIL}")'
        mark = f'IF(NOW()=0,"{NOT_RUN}",IFERROR(IF({agrees},"{PASS}","{FAIL}"),{no_answer}))'
        yield ResultLine("Mark", Formula(mark), name=named("check"))

    @property
    def _place(self) -> tuple[int, int]:
        return self.example.at or (1, 1)

    def _named(self, part: str) -> str:
        return _name(self.function, part)

    def _names(self, copy: str) -> list[str]:
        typed: list[Input | Column] = [*self._inputs(copy), *self._data(copy)]
        return [str(each.name) for each in typed]

    def _call(self, copy: str) -> str:
        """`copy` is "input", for the yellow cells, or "original"."""
        return f"{self.function.name}({', '.join(self._address(copy, *given) for given in self.given)})"

    def _one_cell(self, result: str) -> str:
        return "INDEX({},{},{})".format(result, *self._place) if isinstance(self.result, list) else result

    def _address(self, copy: str, argument: kinds.Argument, value: Any) -> str:
        name = self._named(f"{copy}.{argument.name}")
        if not isinstance(value, list):
            return "" if value is None else self.locate(name)
        first, last = (self.locate(f"{name}.{n}") for n in (1, len(value[0])))
        return f"{first.partition(':')[0]}:{last.rpartition(':')[2]}"

    def _inputs(self, copy: str = "input") -> Iterator[Input]:
        for argument, value in self.given:
            if value is not None and not isinstance(value, list):
                name = self._named(f"{copy}.{argument.name}")
                yield Input(
                    argument.name, value, _format(value), name=name, rule=_rule(argument, [value]), span=2
                )

    def _data(self, copy: str = "input") -> list[Column]:
        return [
            Column(
                argument.name if len(value[0]) == 1 else f"{argument.name} {number}",
                cells,
                list(map(_format, cells)),
                name=self._named(f"{copy}.{argument.name}.{number}"),
                rule=_rule(argument, cells),
            )
            for argument, value in self.given
            if isinstance(value, list)
            for number, cells in enumerate(zip(*value, strict=True), 1)
        ]

    def _answer(self) -> Iterator[Block]:
        example, named = self.example, self._named
        label, shown = "Result", self.formula
        if isinstance(self.result, list):
            label = "Row {}, column {} of its table".format(*self._place)
            shown = self._one_cell(self.locate(named("table")))
        if isinstance(example.answer, str) and len(example.answer) > 20:
            lines = len(example.answer) // 80 + 1
            yield from (Note(label), Text(Formula(shown), name=named("result"), lines=lines))
            yield from (Note("Answer in the source"), Text(example.answer, name=named("answer")))
        else:
            digits = _format(self._value())
            yield ResultLine(label, Formula(shown), digits, name=named("result"), span=2)
            yield ResultLine(
                "Answer in the source", example.answer, _format(example.answer), name=named("answer"), span=2
            )
        label_of_mark = Formula(f'IF({named("changes")}>0,"Mark, for the original inputs","Mark")')
        yield ResultLine(label_of_mark, Formula(named("check")), name=named("mark"), span=2)

    def _value(self) -> Any:
        row, column = self._place
        return self.result[row - 1][column - 1] if isinstance(self.result, list) else self.result

    def _agrees(self, value: str) -> str:
        if isinstance(self.example.answer, str):
            return f"EXACT({value},{self._named('answer')})"
        return f"ABS({value}-{self._named('answer')})<={literal(self.example.tolerance)}"


def _upright(value: Any) -> Any:
    """A range of one row, turned into a column."""
    return [[cell] for cell in value[0]] if isinstance(value, list) and len(value) == 1 else value


def _rule(argument: kinds.Argument, cells: Any) -> Rule:
    if isinstance(argument.kind, kinds.Choice):
        return ListRule(argument.kind.words)
    words = [cell for cell in cells if isinstance(cell, str)]
    return ListRule(list(dict.fromkeys(words)), strict=False) if words else ANY_NUMBER


def _format(value: Any) -> str:
    """A short number as it is, and a long one to six places."""
    if not isinstance(value, float) or len(f"{value:.12g}") <= 8:
        return GENERAL
    return "0.00000E+00" if abs(value) < 1e-3 else "0.000000"
