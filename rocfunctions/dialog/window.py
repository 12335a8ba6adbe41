"""The dialog's window: its pages, its buttons, and what follows what."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Thread
from tkinter import filedialog, messagebox, ttk
from typing import TYPE_CHECKING, Any

from rocfunctions.dialog.choices import Choices, FindColumn
from rocfunctions.dialog.findings import FindingsPane
from rocfunctions.dialog.form import StudyForm
from rocfunctions.dialog.jobs import Job, Progress, in_plain_words
from rocfunctions.dialog.look import new_window, unit, wrapping_label
from rocfunctions.dialog.question_page import QuestionPage
from rocfunctions.dialog.selection import SelectedCells, open_file
from rocfunctions.dialog.state import SAMPLE_STUDY, Offer, OpenData, documents, free_name, warm_up
from rocfunctions.files import copy_templates
from rocfunctions.outputs import Outputs
from rocfunctions.questions import DoubtError
from rocfunctions.saved_choices import SavedChoices, read_choices
from rocfunctions.wording.numbers import counted, joined, sentences

if TYPE_CHECKING:
    from rocfunctions.reporting import Report

TITLE = "ROC analysis"

_DATA_FILES = [
    ("Data files and reports", ".csv .tsv .txt .xlsx .xlsm .xlsb .xls .ods .sav .zsav .dta"),
    ("All files", "*"),
]
_WELCOME = (
    "Choose a file with a row for each person, a column that says who has the condition, and a column for "
    "each marker. It can be a CSV, Excel, OpenDocument, SPSS or Stata file. To continue an earlier analysis, "
    "choose its report. Your data stay on this computer."
)
_RESTORED = (
    "The report's choices have been restored. A report does not store identifiers, so if you excluded anyone "
    "by their identifier, type it again under More options."
)
_DROPPED = "The table has no {}, so the choices for it were cleared."
_SIZE = 78, 41  # lines


class Window:
    """`report` is the latest that was written. `opener` shows a workbook to the user."""

    def __init__(self, data: Path | SelectedCells | None, opener: Callable[[Path], None] = open_file) -> None:
        self.report: Report | None = None
        self.root = root = new_window(TITLE)
        self._opener, self._data = opener, OpenData(SAMPLE_STUDY)
        self._job: Job | None = None
        self._writing = False
        self._shown: object = None  # the stamp of the data that the form shows, or None if it is behind
        self._resume: Callable[[], None] = self._look
        self._lay_out()
        root.report_callback_exception = lambda kind, error, _: self._complain(error)
        root.bind("<Return>", self._enter)
        root.bind("<KP_Enter>", self._enter)
        root.bind("<Escape>", lambda event: self._cancel() if self._job else self._go_back())
        root.bind("<Control-o>", lambda event: self._choose_file())
        root.bind("<Control-r>", lambda event: self.findings.buttons["workbook"].invoke())
        root.bind("<Control-w>", lambda event: self._close())
        root.protocol("WM_DELETE_WINDOW", self._close)
        self._show(self.welcome)
        root.update()
        root.focus_force()
        Thread(target=warm_up, daemon=True).start()
        if data is not None:
            root.after_idle(self.open, data)

    def _lay_out(self) -> None:
        root, pad = self.root, unit(self.root) // 2
        screen = root.winfo_screenwidth() - 2 * pad, root.winfo_screenheight() - 5 * unit(root)
        width, height = (min(lines * unit(root), room) for lines, room in zip(_SIZE, screen, strict=True))
        root.geometry(f"{width}x{height}")
        root.minsize(width * 4 // 5, height * 4 // 5)
        (whole := ttk.Frame(root, padding=pad)).pack(fill="both", expand=True)
        whole.columnconfigure(0, weight=2, uniform="sides")
        whole.columnconfigure(1, weight=1, uniform="sides")
        whole.rowconfigure(1, weight=1)
        (top := ttk.Frame(whole)).grid(row=0, sticky="ew", pady=(0, pad))
        (body := ttk.Frame(whole)).grid(row=1, sticky="nsew")
        body.pack_propagate(False)
        self.message = wrapping_label(whole)
        self.message.grid(row=2, sticky="ew", pady=pad // 4)
        (foot := ttk.Frame(whole)).grid(row=3, sticky="ew")
        self.findings = FindingsPane(whole, self._open_output)
        self.findings.grid(row=0, column=1, rowspan=4, sticky="nsew", padx=(2 * pad, 0))
        ttk.Button(top, text="Choose a file…", command=self._choose_file).pack(side="right")
        self.title = ttk.Label(top, text=TITLE, style="Title.TLabel")
        self.title.pack(side="left")
        self.form, self.questions = StudyForm(body, self._look), QuestionPage(body)
        self.welcome = ttk.Frame(body, padding=2 * pad)
        wrapping_label(self.welcome, _WELCOME).pack(fill="x", pady=(0, 2 * pad))
        starts: dict[str, Callable[[], None]] = {
            "Choose a data file or a report…": self._choose_file,
            "Try a synthetic sample study": partial(self.open, SAMPLE_STUDY),
            "Copy the template workbooks…": self._copy_templates,
        }
        for text, command in starts.items():
            ttk.Button(self.welcome, text=text, command=command, width=30).pack(anchor="w", pady=pad // 2)
        self.forward = ttk.Button(foot, default="active", command=self._go_on, width=11)
        self.back = ttk.Button(foot, text="Back", command=self._go_back, width=11)
        self.forward.pack(side="right")
        self.busy = ttk.Frame(foot)  # Cancel has a place of its own, so that a second click hits nothing
        self.cancel = ttk.Button(self.busy, text="Cancel", command=self._cancel, width=11)
        self.bar = ttk.Progressbar(self.busy, maximum=1, length=24 * pad)
        self.task = ttk.Label(self.busy, style="Hint.TLabel")
        for widget in (self.cancel, self.bar, self.task):
            widget.pack(side="left", padx=(0, pad))

    def _show(self, page: ttk.Widget) -> None:
        self.page = page
        for each in (self.welcome, self.form, self.questions, self.back):
            each.pack_forget()
        page.pack(fill="both", expand=True)
        if page is self.questions:
            self.back.pack(side="right", padx=unit(self.root) // 2)
        self._set_buttons()

    def _set_buttons(self) -> None:
        self.forward["text"] = "Continue" if self.page is self.questions else "Analyse"
        self.forward.state(["disabled" if self._job or self.page is self.welcome else "!disabled"])

    def _inform(self, text: str) -> None:
        self.message.configure(text=text, style="Hint.TLabel")

    def _complain(self, error: BaseException) -> None:
        self.message.configure(text=in_plain_words(error), style="Problem.TLabel")

    def open(self, data: Path | SelectedCells) -> None:
        """Data, or an earlier report with its choices."""
        choices, saved = Choices(), read_choices(data) if isinstance(data, Path) else None
        if saved:
            if (source := self._data_of(saved)) is None:
                return
            data = source
            choices.take(saved.settings)
        self._data, self.report = OpenData(data), None
        self.title["text"] = self._data.name
        self.findings.clear()
        self.form.output_name.set(str(self._data.first_output()))
        self.form.show(choices)
        self.form.columns.sought.set("")
        self._look(_RESTORED if saved else "")
        self.form.labels.status.focus_set()

    def _data_of(self, saved: SavedChoices) -> Path | None:
        """A report holds no patient's data, and names no folder."""
        if saved.data_file.is_file():
            return saved.data_file
        return self._ask_for_file(f"Where is {saved.data_file.name}, from which this report was made?")

    def _ask_for_file(self, title: str | None = None) -> Path | None:
        name = filedialog.askopenfilename(parent=self.root, title=title, filetypes=_DATA_FILES)
        return Path(name) if name else None

    def _choose_file(self) -> None:
        if not self._writing and (path := self._ask_for_file()):
            self.open(path)

    def _copy_templates(self) -> None:
        if name := filedialog.askdirectory(parent=self.root, initialdir=documents(), mustexist=False):
            copy_templates(Path(name))
            self._inform(f"The templates are in {Path(name)}. Nothing there was replaced.")

    def _enter(self, event: tk.Event) -> None:
        (event.widget if isinstance(event.widget, ttk.Button) else self.forward).invoke()

    def _go_on(self) -> None:
        if self.page is self.questions:
            self.form.choices.take(self.questions.settings())
            self.form.show(self.form.choices)
            self._resume()
        else:
            self._analyse()

    def _go_back(self) -> None:
        if self.page is self.questions:
            self._show(self.form)

    def _cancel(self) -> None:
        if self._stop():
            self._inform("Cancelled. Nothing was written.")

    def _close(self) -> None:
        if self._stop():
            self.root.destroy()

    def _look(self, reminder: str = "") -> None:
        """Show the form, with proposals for the study as it is now described."""
        self._shown = None
        if self._writing:
            return
        data, choices = self._data, self.form.stored()
        description, again = choices.so_far(), partial(self._look, reminder)
        stamp = data.stamp(description)
        self._show(self.form)

        def loaded(find: FindColumn) -> None:
            absent = choices.use_table(find)
            dropped = _DROPPED.format(joined(absent, "or")) if absent else ""
            described, message = choices.so_far(), sentences(dropped, reminder)
            self._start(lambda _: data.offer(described), partial(offered, message), again)

        def offered(message: str, offer: Offer) -> None:
            self.title["text"] = f"{data.name}: {counted(offer.rows, 'row')}"
            choices.offer(offer.proposal)
            self.form.show_lists()
            self._shown = stamp
            self._inform(message)

        if description.ratings:
            self._inform(reminder)
        else:
            self._start(lambda _: data.column_finder(description), loaded, again)

    def _analyse(self) -> None:
        self._show(self.form)
        choices = self.form.stored()
        if self._shown != self._data.stamp(choices.so_far()) and not choices.said["ratings"]:
            return self._look("The lists are now up to date. Check them, and press Analyse.")
        description = choices.as_shown()
        outputs = Outputs.of(description, self.form.output)
        precious = [path.name for path in self._data.precious(outputs)]
        if precious:
            question = f"Replace {joined(precious)} in {outputs.workbook.parent}?"
            if not messagebox.askyesno(TITLE, question, parent=self.root, default="no", icon="warning"):
                return
        force = bool(precious or outputs.in_the_way())
        write = partial(self._data.write, description, outputs.workbook, force)
        self._start(write, partial(self._written, outputs), self._analyse)
        self._writing = True
        self.findings.clear()

    def _start(
        self, work: Callable[[Progress], Any], done: Callable[[Any], None], again: Callable[[], None]
    ) -> None:
        """`again` follows the answers to any questions."""

        def succeeded(result: Any) -> None:
            self._idle()
            done(result)

        def failed(error: BaseException) -> None:
            self._idle()
            if isinstance(error, DoubtError):
                self._resume = again
                self._show(self.questions)
                self.questions.ask(error.questions)
            else:
                self._complain(error)

        self._stop()
        self._inform("")
        self.busy.pack(side="left")
        self._job = Job(self.root, work, self._progress, succeeded, failed)
        self._set_buttons()

    def _progress(self, share: float, task: str) -> None:
        self.bar["value"], self.task["text"] = max(share, 0.05), f"{task}…"

    def _stop(self) -> bool:
        stopped = self._job is None or self._job.cancel()
        if stopped:
            self._idle()
        return stopped

    def _idle(self) -> None:
        self._job, self._writing, self.task["text"] = None, False, ""
        self.busy.pack_forget()
        self._set_buttons()

    def _written(self, outputs: Outputs, report: "Report") -> None:
        self.report = report
        self.findings.show(report, outputs)
        saved = f"Saved {joined([path.name for path in (report.path, *report.others)])}."
        self._inform(saved)
        self.forward.focus_set()
        if self._shown is None or (self.form.choices.has_people and not self.form.choices.status):
            self._look(saved)

    def _open_output(self, path: Path) -> None:
        """A report that has been opened is the user's, so the next analysis gets a new name."""
        assert self.report is not None
        self._data.keep_drafts()
        if self.form.output == self.report.path:
            self.form.output_name.set(str(free_name(self.report.path)))
        try:
            (self._opener if path == self.report.path else open_file)(path)
        except OSError:
            self._inform(f"No program on this computer is set up to open {path}.")
