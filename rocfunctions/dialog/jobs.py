"""Running one slow step at a time beside the window, so that the window stays alive."""

import tkinter as tk
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from threading import Lock, Thread
from typing import Any

from rocfunctions.errors import NOT_ENOUGH_MEMORY, RocError, internal_fault
from rocfunctions.files import unusable
from rocfunctions.questions import OptionError

Progress = Callable[[float, str], None]

_POLL = 20  # ms


class Job:
    """`work` runs in a thread, and is given a way to tell its progress. The rest run in the window's."""

    def __init__(
        self,
        widget: tk.Misc,
        work: Callable[[Progress], Any],
        show: Progress,
        done: Callable[[Any], None],
        failed: Callable[[BaseException], None],
    ) -> None:
        self._widget, self._show, self._done, self._failed = widget, show, done, failed
        self._outcome: Future[Any] = Future()
        self._progress, self._cancelled, self._lock = (0.0, "Reading"), False, Lock()
        Thread(target=self._run, args=(work,), daemon=True).start()
        widget.after(_POLL, self._poll)

    def cancel(self) -> bool:
        """The work stops at its next step. Once its last has begun, which is saving, it is left to finish."""
        with self._lock:
            self._cancelled = self._progress[0] < 1
        return self._cancelled

    def _run(self, work: Callable[[Progress], Any]) -> None:
        try:
            self._outcome.set_result(work(self._advance))
        except Exception as error:
            self._outcome.set_exception(error)

    def _advance(self, share: float, task: str) -> None:
        with self._lock:
            if self._cancelled:
                raise CancelledError
            self._progress = share, task

    def _poll(self) -> None:
        if self._cancelled:
            return
        if not self._outcome.done():
            self._show(*self._progress)
            self._widget.after(_POLL, self._poll)
        elif error := self._outcome.exception():
            self._failed(error)
        else:
            self._done(self._outcome.result())


def in_plain_words(error: BaseException) -> str:
    """Without the flag that a command would name."""
    if isinstance(error, OptionError):
        return error.text
    if isinstance(error, RocError):
        return str(error)
    if isinstance(error, OSError):
        return unusable(error)
    return NOT_ENOUGH_MEMORY if isinstance(error, MemoryError) else internal_fault(error)
