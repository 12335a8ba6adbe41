"""The column that says who has the condition, and which of its labels are the cases and the controls."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from rocfunctions.dialog.choices import CASE, CONTROL, Choices
from rocfunctions.dialog.grid import Grid, Head, tick
from rocfunctions.dialog.look import unit
from rocfunctions.wording.numbers import counted


class LabelList(ttk.Frame):
    def __init__(self, parent: tk.Misc, choices: Callable[[], Choices], changed: Callable[[], None]) -> None:
        super().__init__(parent)
        self._choices, self._changed, pad = choices, changed, unit(self) // 2
        (top := ttk.Frame(self)).pack(fill="x", pady=(0, pad // 2))
        ttk.Label(top, text="Who has the condition?", style="Heading.TLabel").pack(side="left")
        self.status = ttk.Combobox(top, state="readonly", width=22)
        self.status.pack(side="left", padx=2 * pad)
        self.status.bind("<<ComboboxSelected>>", self._status_chosen)
        self.counts = ttk.Label(top, style="Hint.TLabel")
        self.counts.pack(side="right")
        heads = [
            Head("Label", 12),
            Head("Case", 5, "space", click=partial(self._toggle, CASE), anchor="center"),
            Head("Control", 5, "c", click=partial(self._toggle, CONTROL), anchor="center"),
            Head("Name", 12, "n", typed=self._set_name),
            Head("Rows", 5),
        ]
        self.table = Grid(self, heads, 3, self.show)
        self.table.pack(fill="x")

    def show(self) -> None:
        choices = self._choices()
        counts, groups, names = choices.label_counts, choices.groups, choices.pairs("name")
        self.status["values"] = list(choices.examples)
        self.status.set(choices.status)
        self.table.show(
            [
                (
                    label,
                    *(tick(groups.get(label) == group) for group in (CASE, CONTROL)),
                    names.get(choices.label_key(label), names.get(label, [""]))[0],
                    f"{count:,}",
                )
                for label, count in counts.items()
            ]
        )
        cases, controls = (
            sum(n for label, n in counts.items() if groups.get(label) == g) for g in (CASE, CONTROL)
        )
        others = sum(counts.values()) - cases - controls
        text = f"{counted(cases, 'case')}, {counted(controls, 'control')}"
        self.counts["text"] = f"{text}, {others:,} neither" if others else text

    def _status_chosen(self, event: tk.Event) -> None:
        self._choices().set_status(self.status.get())
        self._changed()

    def _toggle(self, group: str, label: str) -> None:
        choices = self._choices()
        choices.set_group(label, None if choices.groups.get(label) == group else group)

    def _set_name(self, label: str, text: str) -> None:
        choices = self._choices()
        choices.set_pair("name", label, [])
        choices.set_pair("name", choices.label_key(label), [text])
