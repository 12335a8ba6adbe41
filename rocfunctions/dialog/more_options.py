"""A field for each option that the Study page does not show, made from its declaration."""

import tkinter as tk
from collections.abc import Sequence
from itertools import groupby
from tkinter import ttk

from rocfunctions.dialog.choices import Choices
from rocfunctions.dialog.look import Scrolling, unit, wrapping_label
from rocfunctions.errors import RocError
from rocfunctions.study.options import Option, Takes

_EVERY_COLUMN = "every column"
_COMPARISONS = {
    "=": "is",
    "!=": "is not",
    "<": "is below",
    "<=": "is at most",
    ">": "is above",
    ">=": "is at least",
}
_OPERATORS = {words: operator for operator, words in _COMPARISONS.items()}


class Line(ttk.Frame):
    """One value of an option: a box, after a list of the columns and of the comparisons if it needs them."""

    def __init__(self, parent: tk.Misc, option: Option, choices: Choices, text: str = "") -> None:
        super().__init__(parent)
        self._option, self._is_pair = option, "=" in option.placeholder
        self._may_be_general = option.placeholder.startswith("[")
        column, operator, value = choices.split(text, option.keyword) if self._is_pair else ("", "=", text)
        self.column = tk.StringVar(self, column or (_EVERY_COLUMN if self._may_be_general else ""))
        self.comparison, self.value = tk.StringVar(self, _COMPARISONS[operator]), tk.StringVar(self, value)
        if self._is_pair:
            self._list(self.column, self._subjects(choices), 18)
        if option.compares:
            self._list(self.comparison, list(_OPERATORS), 10)
        self.box: ttk.Widget
        if option.takes is Takes.NOTHING:
            self.box = ttk.Checkbutton(self, variable=self.value, onvalue="yes", offvalue="")
        elif option.takes is Takes.CHOICE:
            self.box = ttk.Combobox(
                self, textvariable=self.value, values=["", *option.choices], state="readonly"
            )
        else:
            self.box = ttk.Entry(self, textvariable=self.value, width=8)
        self.box.pack(side="left", fill="x", expand=True)

    def text(self) -> str:
        column, value = self.column.get(), self.value.get().strip()
        if not (self._is_pair and value) or (self._may_be_general and column == _EVERY_COLUMN):
            return value
        if not column:
            raise RocError(f'Under "{self._option.title}", choose the column that "{value}" belongs to.')
        return f"{column}{_OPERATORS[self.comparison.get()]}{value}"

    def _subjects(self, choices: Choices) -> list[str]:
        examples = choices.examples
        if self._option.keyword != "name":
            return [_EVERY_COLUMN, *examples] if self._may_be_general else list(examples)
        labelled = [
            column for column, kind in choices.kinds.items() if kind in ("category", "binary", "grade")
        ]
        return [*(f"{column}:{label}" for column in labelled for label in examples[column]), *examples]

    def _list(self, variable: tk.StringVar, values: list[str], width: int) -> None:
        state = "normal" if self._option.keyword == "name" else "readonly"
        box = ttk.Combobox(self, textvariable=variable, values=values, state=state, width=width)
        box.pack(side="left", padx=(0, unit(self) // 3))


class Field(ttk.Frame):
    """An option that repeats gains an empty line whenever its last is filled."""

    def __init__(self, parent: tk.Misc, option: Option) -> None:
        super().__init__(parent)
        self.option = option
        self.lines: list[Line] = []

    def show(self, choices: Choices) -> None:
        while self.lines:
            self.lines.pop().destroy()
        values = choices.said[self.option.keyword]
        for text in [*values, ""] if self.option.repeats or not values else values:
            self._add(choices, text)

    def values(self) -> list[str]:
        return list(filter(None, (line.text() for line in self.lines)))

    def _add(self, choices: Choices, text: str = "") -> None:
        self.lines.append(line := Line(self, self.option, choices, text))
        line.pack(fill="x", pady=1)
        if self.option.repeats:
            line.value.trace_add("write", lambda *_: self._add(choices) if line is self.lines[-1] else None)


class MoreOptions(ttk.Frame):
    """A list of topics, and beside it the fields of one."""

    def __init__(self, parent: tk.Misc, options: Sequence[Option]) -> None:
        super().__init__(parent, padding=unit(parent) // 2)
        self.fields: dict[str, Field] = {}
        self._pages: dict[str, ttk.Frame] = {}
        pad = unit(self) // 2
        self.topics = ttk.Treeview(self, show="tree", selectmode="browse")
        self.topics.column("#0", width=10 * unit(self))
        self.topics.pack(side="left", fill="y", padx=(0, 2 * pad))
        scrolling = Scrolling(self)
        scrolling.pack(fill="both", expand=True)
        for topic, listed in groupby(options, lambda option: option.topic):
            page = self._pages[self.topics.insert("", "end", topic, text=topic)] = ttk.Frame(scrolling.inside)
            page.columnconfigure(1, weight=1)
            for row, option in enumerate(listed):
                title = ttk.Label(page, text=option.title)
                title.grid(row=2 * row, column=0, sticky="nw", padx=(0, pad), pady=2)
                field = self.fields[option.keyword] = Field(page, option)
                field.grid(row=2 * row, column=1, sticky="ew")
                hint = wrapping_label(page, option.help, "Hint.TLabel")
                hint.grid(row=2 * row + 1, column=1, sticky="ew", pady=(0, pad))
        self.topics.bind("<<TreeviewSelect>>", lambda event: self._turn())
        self.topics.selection_set([first := next(iter(self._pages))])
        self.topics.focus(first)

    def show(self, choices: Choices) -> None:
        for field in self.fields.values():
            field.show(choices)

    def store(self, choices: Choices) -> None:
        choices.said.update({keyword: field.values() for keyword, field in self.fields.items()})

    def _turn(self) -> None:
        for topic, page in self._pages.items():
            if topic in self.topics.selection():
                page.pack(fill="x")
            else:
                page.pack_forget()
