"""The form on which a study is described."""

import tkinter as tk
from collections.abc import Callable
from pathlib import Path
from tkinter import filedialog, ttk

from rocfunctions.dialog.choices import ROLES, Choices, several
from rocfunctions.dialog.column_list import ColumnList
from rocfunctions.dialog.label_list import LabelList
from rocfunctions.dialog.look import unit
from rocfunctions.dialog.more_options import MoreOptions
from rocfunctions.dialog.state import documents
from rocfunctions.errors import RocError
from rocfunctions.outputs import Outputs
from rocfunctions.study.description import OPTIONS
from rocfunctions.study.options import SAMPLE

_FURTHER_OUTPUTS = ("word", "figures", "live")
_TABLES = {
    None: "A person or a reading",
    "review": "A study in a review",
    "ratings": "A group's rating counts",
}
_ON_THE_STUDY_PAGE = {
    *("status", "positive", "negative", "score", "lower", "ignore", "kind", "cut", "prevalence"),
    *ROLES,
    *_TABLES,
    *_FURTHER_OUTPUTS,
}


class StudyForm(ttk.Notebook):
    """`changed` hears of a choice that may change what the data propose."""

    def __init__(self, parent: tk.Misc, changed: Callable[[], None]) -> None:
        super().__init__(parent)
        self.choices, self._changed, self._on_more = Choices(), changed, False
        page = ttk.Frame(self, padding=unit(self) // 2)
        self._lay_out(page)
        self.more = MoreOptions(self, [o for o in OPTIONS.values() if o.keyword not in _ON_THE_STUDY_PAGE])
        self.add(page, text="Study", underline=0)
        self.add(self.more, text="More options", underline=0)
        self.enable_traversal()
        self.bind("<<NotebookTabChanged>>", lambda event: self._turned())

    def _lay_out(self, page: ttk.Frame) -> None:
        pad = unit(self) // 2
        page.columnconfigure(0, weight=1)
        page.rowconfigure(2, weight=1)

        def line(row: int, text: str) -> ttk.Frame:
            (frame := ttk.Frame(page)).grid(row=row, sticky="ew", pady=(0, pad // 2))
            ttk.Label(frame, text=text, width=17).pack(side="left")
            return frame

        row = line(0, "Each row is")
        self.rows_are = ttk.Combobox(row, values=list(_TABLES.values()), state="readonly", width=24)
        self.rows_are.pack(side="left")
        self.rows_are.bind("<<ComboboxSelected>>", self._table_chosen)
        self.labels = LabelList(page, lambda: self.choices, self._changed)
        self.labels.grid(row=1, sticky="ew", pady=(pad // 2, 0))
        self.columns = ColumnList(page, lambda: self.choices, self._changed)
        self.columns.grid(row=2, sticky="nsew", pady=pad)
        self.answers = line(3, "You answered")
        self.answered = ttk.Label(self.answers, style="Hint.TLabel")
        self.answered.pack(side="left")
        ttk.Button(self.answers, text="Ask again", command=self._ask_again).pack(side="right")
        self.prevalence, self.consecutive = tk.StringVar(self), tk.BooleanVar(self)
        self.prevalence_box = ttk.Entry(row := line(4, "Prevalence"), textvariable=self.prevalence, width=12)
        self.prevalence_box.pack(side="left")
        hint = ttk.Label(row, text="such as 10%, for predictive values", style="Hint.TLabel")
        hint.pack(side="left", padx=pad)
        own = "The patients were consecutive"
        ttk.Checkbutton(row, text=own, variable=self.consecutive).pack(side="right")
        self.output_name = tk.StringVar(self)
        row = line(5, "Save the report as")
        ttk.Entry(row, textvariable=self.output_name).pack(side="left", fill="x", expand=True)
        ttk.Button(row, text="Browse…", command=self._browse).pack(side="left", padx=(pad, 0))
        row = line(6, "Also write")
        self.also = {keyword: tk.BooleanVar(self) for keyword in _FURTHER_OUTPUTS}
        for keyword, ticked in self.also.items():
            box = ttk.Checkbutton(row, text=OPTIONS[keyword].title, variable=ticked)
            box.pack(side="left", padx=(0, 2 * pad))

    @property
    def output(self) -> Path:
        """A name with no folder goes to Documents."""
        path = documents() / Path(self.output_name.get().strip() or "report").expanduser()
        return path if path.suffix else path.with_suffix(".xlsx")

    def stored(self) -> Choices:
        """The choices, with whatever has been typed since they were shown."""
        said = self.choices.said
        for grid in (self.labels.table, self.columns.table):
            grid.finish_typing()
        if self._on_more:
            self.more.store(self.choices)
        said["prevalence"] = several(self.prevalence.get()) + [SAMPLE] * self.consecutive.get()
        for keyword, ticked in self.also.items():
            said[keyword] = [str(getattr(Outputs.all_beside(self.output), keyword))] * ticked.get()
        return self.choices

    def show(self, choices: Choices) -> None:
        self.choices, said = choices, choices.said
        self.prevalence.set("; ".join(value for value in said["prevalence"] if value != SAMPLE))
        self.consecutive.set(SAMPLE in said["prevalence"])
        for keyword, ticked in self.also.items():
            ticked.set(bool(said[keyword]))
        if self._on_more:
            self.more.show(choices)
        self.show_lists()

    def show_lists(self) -> None:
        self.rows_are.set(_TABLES[self.choices.table_of_counts])
        (self.labels.grid if self.choices.has_people else self.labels.grid_remove)()
        unseen = [f"{OPTIONS[keyword].title}: {value}" for keyword, value in self.choices.unseen_answers]
        self.answered["text"] = "; ".join(unseen)
        (self.answers.grid if unseen else self.answers.grid_remove)()
        self.labels.show()
        self.columns.show()

    def _ask_again(self) -> None:
        self.choices.forget_unseen_answers()
        self.show_lists()

    def _turned(self) -> None:
        on_more = bool(self.index("current"))
        if on_more and not self._on_more:
            self.more.show(self.stored())
        elif self._on_more and not on_more:
            try:
                self.stored()
            except RocError:
                self.select(self.more)
                raise
            self._changed()
        self._on_more = on_more

    def _table_chosen(self, event: tk.Event) -> None:
        self.choices.set_table(list(_TABLES)[self.rows_are.current()])
        self.show_lists()
        self._changed()

    def _browse(self) -> None:
        chosen = filedialog.asksaveasfilename(
            parent=self,
            initialdir=self.output.parent,
            initialfile=self.output.name,
            defaultextension=".xlsx",
            filetypes=[("Excel workbook", ".xlsx")],
            confirmoverwrite=False,  # the dialog asks when it is about to write
        )
        if chosen:
            self.output_name.set(str(Path(chosen)))
