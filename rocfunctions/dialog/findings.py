"""The main findings of the latest analysis, beside the form, with buttons that open its files."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tkinter import ttk
from typing import TYPE_CHECKING

from rocfunctions.dialog.curves import Curves
from rocfunctions.dialog.look import GREY, RED, unit
from rocfunctions.outputs import Outputs

if TYPE_CHECKING:
    from rocfunctions.reporting import Report

_BUTTONS = {"workbook": "Open the workbook", "word": "Open the manuscript"}


class FindingsPane(ttk.Frame):
    def __init__(self, parent: tk.Misc, open_output: Callable[[Path], None]) -> None:
        super().__init__(parent)
        self._open_output, pad = open_output, unit(self) // 2
        self.columnconfigure(0, weight=1)
        self.rowconfigure(0, weight=2, uniform="parts")
        self.rowconfigure(1, weight=3, uniform="parts")
        self.curves = Curves(self)
        self.curves.grid(row=0, columnspan=2, sticky="nsew")
        self.text = text = tk.Text(
            self, wrap="word", font="TkDefaultFont", width=1, height=1, padx=pad, relief="flat", takefocus=1
        )
        bar = ttk.Scrollbar(self, command=text.yview)
        text.configure(yscrollcommand=bar.set, highlightthickness=0, spacing1=pad)
        text.grid(row=1, column=0, sticky="nsew")
        bar.grid(row=1, column=1, sticky="ns")
        text.tag_configure("caution", foreground=RED)
        text.tag_configure("hint", foreground=GREY)
        (foot := ttk.Frame(self)).grid(row=2, columnspan=2, sticky="ew", pady=(pad, 0))
        self.buttons = {output: ttk.Button(foot, text=label) for output, label in _BUTTONS.items()}
        for button in self.buttons.values():
            button.pack(side="left", padx=(0, pad))
        self.clear()

    def clear(self) -> None:
        self.curves.show(None)
        self._write([("The ROC curves and the main findings will appear here.", "hint")])
        for button in self.buttons.values():
            button.state(["disabled"])

    def show(self, report: "Report", outputs: Outputs) -> None:
        self.curves.show(report.overview.chart)
        said = [(paragraph, "") for paragraph in report.overview.sentences]
        self._write(
            [*((caution, "caution") for caution in report.cautions), (report.rows_used, "hint"), *said]
        )
        for output, button in self.buttons.items():
            if path := getattr(outputs, output):
                button.configure(command=partial(self._open_output, path), state="normal")

    def _write(self, lines: list[tuple[str, str]]) -> None:
        self.text["state"] = "normal"
        self.text.delete("1.0", "end")
        for line, tags in lines:
            self.text.insert("end", f"{line}\n", tags)
        self.text["state"] = "disabled"
