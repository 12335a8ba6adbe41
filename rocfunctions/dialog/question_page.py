"""The study's questions, as choices. None is chosen beforehand."""

import tkinter as tk
from collections.abc import Sequence
from tkinter import ttk

from rocfunctions.dialog.look import Scrolling, unit, wrapping_label
from rocfunctions.errors import RocError
from rocfunctions.questions import Question, Setting
from rocfunctions.wording.numbers import counted


class QuestionPage(Scrolling):
    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent)
        self._asked: list[tuple[Question, tk.IntVar]] = []

    def ask(self, questions: Sequence[Question]) -> None:
        for old in self.inside.winfo_children():
            old.destroy()
        pad, buttons = unit(self) // 2, []
        self._asked = [(question, tk.IntVar(self, -1)) for question in questions]
        heading = f"Before the analysis: {counted(len(questions), 'question')} about the data"
        ttk.Label(self.inside, text=heading, style="Heading.TLabel").pack(anchor="w")
        for question, chosen in self._asked:
            (frame := ttk.Frame(self.inside)).pack(fill="x", pady=(2 * pad, 0))
            wrapping_label(frame, question.text).pack(fill="x", pady=(0, pad // 2))
            for place, answer in enumerate(question.answers):
                buttons.append(ttk.Radiobutton(frame, text=answer.meaning, variable=chosen, value=place))
                buttons[-1].pack(anchor="w", padx=2 * pad, pady=1)
        if buttons:
            buttons[0].focus_set()

    def settings(self) -> list[Setting]:
        """A question with no answers is settled by correcting the file, or on the form."""
        settings: list[Setting] = []
        for question, chosen in self._asked:
            if chosen.get() >= 0:
                settings += question.answers[chosen.get()].settings
            elif question.answers:
                raise RocError("Choose an answer to each question, or go back to the form.")
        return settings
