"""One line for each event, written by a thread so that a slow or paused terminal holds up no table."""

import contextlib
import logging
import os
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable
from pathlib import Path

Log = Callable[[str], None]

_BACKLOG = 10_000
_PAUSE_SECONDS = 0.05
_STDERR = 2


def quoted(text: object) -> str:
    """A client's text, short and with nothing that a terminal would obey. What is not text shows as `-`."""
    return ascii(text[:200]) if isinstance(text, str) else "-"


def fault(error: BaseException) -> str:
    """An exception and its innermost frames, on one line."""
    frames = traceback.extract_tb(error.__traceback__, -4)
    places = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in reversed(frames))
    return f"{type(error).__name__} {quoted(str(error))} at {places}"


class Journal(logging.Handler):
    """Writes to standard error. It takes over `logging` too, and cuts each error down to one line."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self._lines: deque[tuple[float, str]] = deque(maxlen=_BACKLOG)
        self._waiting = threading.Event()
        self._finished = False
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()
        logging.getLogger().addHandler(self)

    def write(self, line: str) -> None:
        self._lines.append((time.time(), line))
        if not self._waiting.is_set():
            self._waiting.set()

    def emit(self, record: logging.LogRecord) -> None:
        cause = f": {fault(record.exc_info[1])}" if record.exc_info and record.exc_info[1] else ""
        self.write(f"{record.name} {quoted(record.getMessage())}{cause}")

    def finish(self) -> None:
        self._finished = True
        self._waiting.set()
        self._thread.join(4 * _PAUSE_SECONDS)

    def _run(self) -> None:
        while self._lines or not self._finished:
            if not self._finished:
                self._waiting.wait()
                time.sleep(_PAUSE_SECONDS)
                self._waiting.clear()
            batch = [self._lines.popleft() for _ in range(len(self._lines))]
            stamps = {second: _stamp(second) for second in {int(when) for when, _ in batch}}
            text = "".join(f"{stamps[int(when)]} {line}\n" for when, line in batch)
            if len(batch) == _BACKLOG:
                text = "(the log fell behind, and older lines were left out)\n" + text
            unwritten = text.encode("ascii", "backslashreplace")
            with contextlib.suppress(OSError):
                while unwritten:  # Not sys.stderr: a thread stuck in its lock would spoil the exit.
                    unwritten = unwritten[os.write(_STDERR, unwritten) :]


def _stamp(second: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(second))
