"""A row for each column of the data, with its kind, role, direction, cutoff and name."""

import re
import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from rocfunctions.dialog.choices import ROLES, ROLES_OF_A_MARKER, Choices, several
from rocfunctions.dialog.grid import Entry, Grid, Head, tick
from rocfunctions.dialog.look import unit
from rocfunctions.errors import RocError
from rocfunctions.study.description import OPTIONS
from rocfunctions.wording.numbers import counted

_KIND_NAMES = {"time": "Follow-up time"}
_DIRECTIONS = "Higher is worse", "Lower is worse"


class ColumnList(ttk.Frame):
    def __init__(self, parent: tk.Misc, choices: Callable[[], Choices], changed: Callable[[], None]) -> None:
        super().__init__(parent)
        self._choices, self._changed, pad = choices, changed, unit(self) // 2
        (top := ttk.Frame(self)).pack(fill="x", pady=(0, pad // 2))
        ttk.Label(top, text="What is each column?", style="Heading.TLabel").pack(side="left")
        self.count = ttk.Label(top, style="Hint.TLabel")
        self.count.pack(side="left", padx=2 * pad)
        self.none = ttk.Button(top, text="None", width=5, command=partial(self._set_all, False))
        self.all = ttk.Button(top, text="All", width=5, command=partial(self._set_all, True))
        self.sought = tk.StringVar(self)
        self.search = ttk.Entry(top, textvariable=self.sought, width=12)
        for widget in (self.none, self.all, self.search, ttk.Label(top, text="Search")):
            widget.pack(side="right", padx=(pad, 0))
        self.sought.trace_add("write", lambda *_: self.show())
        heads = [
            Head("Column", 6.5),
            Head("Marker", 4.3, "space", click=self._toggle, anchor="center"),
            Head("Kind ▾", 6.7, "k", menu=self._kinds),
            Head("Other roles ▾", 6.5, "r", menu=self._roles),
            Head("Direction ▾", 7.2, "d", menu=self._directions),
            Head("Cutoff", 3.8, "c", typed=self._set_cutoffs),
            Head("Name", 6, "n", typed=lambda name, text: choices().set_pair("name", name, [text])),
            Head("First values", 6),
        ]
        self.table = Grid(self, heads, 4, self.show)
        self.table.pack(fill="both", expand=True)

    def show(self) -> None:
        choices, sought = self._choices(), self.sought.get().strip().casefold()
        markers, roles, kinds, lower = choices.markers, choices.roles, choices.kinds, choices.said["lower"]
        cutoffs, names, status = choices.pairs("cut"), choices.pairs("name"), choices.status
        self.table.show(
            [
                (
                    column,
                    "" if column == status or not choices.has_people else tick(column in markers),
                    _kind_name(kinds[column]),
                    "Status" if column == status else ", ".join(map(_role_name, roles.get(column, ()))),
                    _DIRECTIONS[column in lower] if column in markers else "",
                    "; ".join(cutoffs.get(column, ())) if column in markers else "",
                    names.get(column, [""])[0],
                    ",  ".join(first),
                )
                for column, first in choices.examples.items()
                if sought in column.casefold()
            ]
        )
        hint = f"{counted(len(markers), 'marker')}. Click a cell to edit it."
        self.count["text"] = hint if choices.examples else ""

    def _toggle(self, column: str) -> None:
        choices = self._choices()
        choices.set_marker(column, column not in choices.markers)
        if column in choices.markers and not _is_marker_kind(choices.kinds[column]):
            choices.set_pair("kind", column, [])
            self._changed()  # its values now decide which kind of marker it is

    def _set_all(self, chosen: bool) -> None:
        """Of the columns that the search shows. All takes only those that can be markers."""
        choices = self._choices()
        kinds, roles = choices.kinds, choices.roles
        for column in self.table.names:
            has_other_use = not ROLES_OF_A_MARKER.issuperset(roles.get(column, ()))
            if not chosen or (_is_marker_kind(kinds[column]) and not has_other_use):
                choices.set_marker(column, chosen)
        self.show()

    def _kinds(self, column: str) -> list[Entry]:
        from rocfunctions.study.design import ColumnKind

        def choose(kind: str) -> None:
            self._choices().set_pair("kind", column, [kind])
            if not _is_marker_kind(kind):
                self._choices().set_marker(column, False)

        now = self._choices().kinds[column]
        return [(_kind_name(k.value), k.value == now, partial(choose, k.value)) for k in ColumnKind]

    def _roles(self, column: str) -> list[Entry]:
        choices = self._choices()
        now = choices.roles.get(column, [])
        return [
            (_role_name(role), role in now, partial(choices.set_role, column, role, role not in now))
            for role in ROLES
        ]

    def _directions(self, column: str) -> list[Entry]:
        choices = self._choices()
        now = column in choices.said["lower"]
        return [
            (text, lower == now, partial(choices.set_lower, column, lower))
            for lower, text in zip((False, True), _DIRECTIONS, strict=True)
        ]

    def _set_cutoffs(self, column: str, text: str) -> None:
        if pair := re.search(r"(\d+),(\d+)", text):
            raise RocError(f"Type {pair[1]}; {pair[2]} for two cutoffs, or {pair[1]}.{pair[2]} for one.")
        self._choices().set_pair("cut", column, several(text))
        if text:
            self._choices().set_marker(column, True)


def _kind_name(kind: str) -> str:
    return _KIND_NAMES.get(kind, kind.capitalize())


def _role_name(keyword: str) -> str:
    return OPTIONS[keyword].title


def _is_marker_kind(kind: str) -> bool:
    from rocfunctions.study.design import SCORABLE

    return kind in (each.value for each in SCORABLE)
