"""A cap on the processor time that one request may take from the other tables.

The rules are pure, so they can be stopped anywhere and run again in a worker. Windows has no timer to stop
them with: there, a slow request is only found out afterwards.
"""

import signal
import sys
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

_running = False


class _Overrun(BaseException):
    """Not an Exception, so that nothing in the rules catches it."""


def prepare() -> None:
    """Call this in the main thread, which is the only one that may use `run`."""
    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, _stop)


def run(work: Callable[[], T], seconds: float) -> tuple[T | None, bool]:
    """The result, or None if the work was stopped; and whether it overran."""
    global _running
    if sys.platform == "win32":
        before = time.thread_time()
        return work(), time.thread_time() - before > seconds
    try:
        try:
            _running = True
            signal.setitimer(signal.ITIMER_PROF, seconds)
            return work(), False
        finally:
            _running = False
            signal.setitimer(signal.ITIMER_PROF, 0)
    except _Overrun:
        return None, True


def _stop(*_: object) -> None:
    if _running:  # The signal may arrive just after the work has ended.
        raise _Overrun
