"""The link to the worker process, which has numpy. The other end is `rocfunctions.hosts.calc.worker`."""

from __future__ import annotations

import os
import pickle
import subprocess
import threading
import time
from collections import Counter
from contextlib import suppress
from hashlib import blake2b
from typing import Any

from ..settings import COMMAND

TIME_LIMIT = float(os.environ.get("ROCFUNCTIONS_CALC_SECONDS", 60))
START_LIMIT = 60.0  # a virus scanner can make the first start very slow
PAUSE = 5.0  # after a failed start, so that a sheet of formulas fails at once and not cell by cell
MEMORY = 32_000_000  # bytes of answers kept, for formulas that repeat a call
ADVICE = "Run `rocfunctions doctor` in a terminal."


class NoResultError(Exception):
    """A call has no result. The message is for the user."""


def start(command: list[str], errors: int = subprocess.DEVNULL) -> Any:
    """A process of the installed rocfunctions, with pipes to and from it."""
    # LibreOffice sets these for its own Python and libraries.
    foreign = ("PYTHON", "LD_LIBRARY_PATH", "__PYVENV_LAUNCHER__")
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=errors,
        env={name: value for name, value in os.environ.items() if not name.startswith(foreign)},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


class Link:
    """Starts the worker when it is first needed, and again whenever it has gone."""

    def __init__(self) -> None:
        self._worker: _Worker | None = None
        self._answers: dict[bytes, bytes] = {}
        self._remembered = 0
        self._overdue: Counter[bytes] = Counter()
        self._paused_until = 0.0

    def ask(self, request: Any) -> Any:
        """Answers depend on the request alone, so they can be remembered."""
        message = pickle.dumps(request, protocol=4)
        key = blake2b(message).digest()
        if key not in self._answers:
            self._remember(key, self._exchange(key, message))
        return pickle.loads(self._answers[key])

    def _remember(self, key: bytes, answer: bytes) -> None:
        if self._remembered > MEMORY:
            self._answers.clear()
            self._remembered = 0
        self._answers[key] = answer
        self._remembered += len(answer) + 200  # with the key and its entry

    def _exchange(self, key: bytes, message: bytes) -> bytes:
        # Many cells may make the same call. They must not all wait for it in turn.
        if self._overdue[key] < 2:
            worker = self._running()
            answer = worker.exchange(message, TIME_LIMIT)
            if answer:
                return answer
            if not worker.overdue:
                raise NoResultError(f"The calculation stopped unexpectedly. {ADVICE}")
            self._overdue[key] += 1
        raise NoResultError(
            f"The calculation was stopped after {TIME_LIMIT:g} s. Try fewer rows or replicates."
        )

    def prepare(self) -> None:
        """Start the worker without waiting for it."""
        if not (self._worker and self._worker.alive()):
            with suppress(OSError):
                self._worker = _Worker()

    def _running(self) -> _Worker:
        if time.monotonic() >= self._paused_until:
            self.prepare()
            worker = self._worker
            if worker and worker.alive() and (worker.ready or worker.exchange(b"", START_LIMIT)):
                return worker
            self._paused_until = time.monotonic() + PAUSE
        raise NoResultError(f"Calc cannot start rocfunctions with {COMMAND[0]}. {ADVICE}")


class _Worker:
    """One process. A message is its length in eight bytes, then itself; an empty one is a greeting."""

    def __init__(self) -> None:
        self._process = start(COMMAND)
        self._deadline = float("inf")
        self.ready = self.overdue = False
        threading.Thread(target=self._watch, daemon=True).start()

    def alive(self) -> bool:
        return self._process.poll() is None

    def exchange(self, message: bytes, seconds: float) -> bytes | None:
        """The answer, or None if the process died or had to be ended."""
        self._deadline = time.monotonic() + seconds
        with suppress(OSError, MemoryError, OverflowError):
            self._process.stdin.write(len(message).to_bytes(8, "little") + message)
            self._process.stdin.flush()
            length = int.from_bytes(self._process.stdout.read(8), "little")
            answer = self._process.stdout.read(length)
            if length and len(answer) == length:
                self._deadline, self.ready = float("inf"), True
                return answer
        self._process.kill()
        self._process.wait()
        return None

    def _watch(self) -> None:
        """Calc waits in `exchange`. Ending the process frees it, whether it is reading or writing."""
        while self.alive():
            if time.monotonic() > self._deadline:
                self.overdue = True
                self._process.kill()
            time.sleep(0.25)


link = Link()
