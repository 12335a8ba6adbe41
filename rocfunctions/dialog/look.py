"""The dialog's styles. Every length is a multiple of the font's, so that it suits any screen."""

import ctypes
import sys
import tkinter as tk
from contextlib import suppress
from tkinter import font, ttk

NAVY, GREY, RED = "#17406B", "#55606B", "#A11B1B"
_PAPER, _MARKED = "#F4F6F8", "#DCE9F7"


def new_window(title: str) -> tk.Tk:
    if sys.platform == "win32":
        with suppress(OSError):  # or Windows stretches and blurs it on a high-resolution screen
            ctypes.windll.shcore.SetProcessDpiAwareness(1)
    root = tk.Tk(className="rocfunctions")
    root.title(title)
    style, usual = ttk.Style(root), font.nametofont("TkDefaultFont")
    if root.tk.call("tk", "windowingsystem") == "x11":  # elsewhere the system's own look is kept
        for name in ("TkDefaultFont", "TkTextFont", "TkHeadingFont", "TkMenuFont", "TkCaptionFont"):
            font.nametofont(name).configure(size=10, weight="normal")
        _flatten(style, unit(root))
    family, size = usual.actual("family"), usual.actual("size")
    style.configure("Title.TLabel", font=(family, round(size * 1.3), "bold"), foreground=NAVY)
    style.configure("Heading.TLabel", font=(family, size, "bold"), foreground=NAVY)
    style.configure("Hint.TLabel", foreground=GREY)
    style.configure("Problem.TLabel", foreground=RED)
    style.configure("Treeview", rowheight=round(1.3 * unit(root)))
    return root


def _flatten(style: ttk.Style, line: int) -> None:
    style.theme_use("clam")
    style.configure(".", background=_PAPER, bordercolor="#B8C2CC", lightcolor=_PAPER, darkcolor=_PAPER)
    style.configure(".", arrowsize=round(0.8 * line), troughcolor=_PAPER)
    for kind in ("TCheckbutton", "TRadiobutton"):
        style.configure(kind, indicatorsize=round(0.7 * line), indicatormargin=(1, 1, line // 3, 1))
    for kind in ("TButton", "TMenubutton", "TNotebook.Tab", "Treeview.Heading"):
        style.configure(kind, background="#E4E9EE", padding=(line // 2, line // 5))
    style.configure("TMenubutton", arrowsize=line // 4)
    style.configure("TProgressbar", background=NAVY)
    style.map("TNotebook.Tab", background=[("selected", _PAPER)], padding=[])
    style.map("TCombobox", fieldbackground=[("readonly", "white")], foreground=[("readonly", "black")])
    style.map("Treeview", background=[("selected", _MARKED)], foreground=[("selected", "black")])


def unit(widget: tk.Misc) -> int:
    """The height of a line of text, in pixels."""
    return int(font.nametofont("TkDefaultFont", widget).metrics("linespace"))


def wrapping_label(parent: tk.Misc, text: str = "", style: str = "TLabel") -> ttk.Label:
    """It wraps at whatever width it is given."""
    label = ttk.Label(parent, text=text, style=style, justify="left", wraplength=30 * unit(parent))
    label.bind("<Configure>", lambda event: label.configure(wraplength=event.width))
    return label


class Scrolling(ttk.Frame):
    """`inside` may be taller than the window. Whatever has the focus is kept in view."""

    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent)
        ground = ttk.Style(self).lookup("TFrame", "background")
        canvas = tk.Canvas(self, highlightthickness=0, background=ground, height=1, takefocus=0)
        self._canvas, self._bar = canvas, ttk.Scrollbar(self, command=canvas.yview)
        self.inside = ttk.Frame(canvas)
        window = canvas.create_window(0, 0, window=self.inside, anchor="nw")
        canvas.configure(yscrollcommand=self._bar.set, yscrollincrement=unit(self))
        canvas.pack(side="left", fill="both", expand=True)
        canvas.bind("<Configure>", lambda event: canvas.itemconfigure(window, width=event.width))
        canvas.bind("<Configure>", lambda event: self._fit(), add=True)
        self.inside.bind("<Configure>", lambda event: self._fit())
        top = self.winfo_toplevel()
        top.bind("<FocusIn>", self._reveal, add=True)
        for wheel in ("<MouseWheel>", "<Button-4>", "<Button-5>"):
            top.bind(wheel, self._turn, add=True)

    def _fit(self) -> None:
        needed, room = self.inside.winfo_reqheight(), self._canvas.winfo_height()
        self._canvas.configure(scrollregion=(0, 0, 0, max(needed, room)))
        if needed > room:
            self._bar.pack(side="right", fill="y", before=self._canvas)
        else:
            self._bar.pack_forget()

    def _turn(self, event: tk.Event) -> None:
        if str(event.widget).startswith(str(self._canvas)):
            self._canvas.yview_scroll(-2 if event.delta > 0 or event.num == 4 else 2, "units")

    def _reveal(self, event: tk.Event) -> None:
        if isinstance(event.widget, tk.Misc) and str(event.widget).startswith(f"{self.inside}."):
            top = event.widget.winfo_rooty() - self._canvas.winfo_rooty()
            if not 0 <= top <= self._canvas.winfo_height() - 2 * unit(self):
                self._canvas.yview_scroll((top - self._canvas.winfo_height() // 2) // unit(self), "units")
