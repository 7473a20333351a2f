"""The log, on standard error. Each entry is one line, and a client's text in it stays text."""

import logging
import traceback
from pathlib import Path
from typing import Any

from ..errors import printable

log = logging.getLogger("mischia")


def start(level: int = logging.INFO) -> None:
    """At DEBUG, each request gets a line too. Libraries log only their errors."""
    handler = logging.StreamHandler()
    handler.setFormatter(OneLine("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    logging.basicConfig(level=logging.ERROR, handlers=[handler])
    log.setLevel(level)


def quoted(text: object) -> str:
    """A client's text, short and with nothing that a terminal would obey. What is not text shows as `-`."""
    return ascii(text[:200]) if isinstance(text, str) else "-"


class OneLine(logging.Formatter):
    """An exception is cut down to its message and its innermost frames."""

    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record).replace("\n", " "))

    def formatException(self, exc_info: Any) -> str:
        _, error, trace = exc_info
        frames = reversed(traceback.extract_tb(trace, -4))
        places = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
        return f"{type(error).__name__} {quoted(str(error))} at {places}"
