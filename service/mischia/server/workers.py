"""Heavy requests run in other processes, which are started on demand and can be stopped midway."""

import asyncio
import contextlib
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import Any

from . import limits, log
from .events import Answer, answer, malformed

Work = Callable[[str, bytes], Answer]


class Workers:
    """Each worker is a pebble pool of one, because a larger pool would start all its processes at once."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(limits.WORKERS)
        self._idle: dict[Any, asyncio.TimerHandle] = {}

    async def answer(self, event: str, packed: bytes, work: Work = answer) -> Answer:
        try:
            async with asyncio.timeout(limits.WORK_SECONDS), self._places:
                return await self._ask(self._take(), work, event, packed)
        except TimeoutError:
            message = f"Not done in {limits.WORK_SECONDS:g} s: it is too heavy, or the service is busy."
            return malformed("limit", message, packed)
        except (OSError, BrokenExecutor):
            return malformed("internal", "A worker could not start, or ended before it answered.", packed)

    async def close(self) -> None:
        """End the idle workers. A busy one ends when its request is cancelled."""
        await asyncio.gather(*map(self._end, list(self._idle)))

    def _take(self) -> Any:
        from multiprocessing import get_context

        from pebble import ProcessPool

        for pool in reversed(list(self._idle)):
            if pool.active:
                self._idle.pop(pool).cancel()
                return pool
        return ProcessPool(1, initializer=_prepare, context=get_context("spawn"))

    async def _ask(self, pool: Any, work: Work, event: str, packed: bytes) -> Answer:
        try:
            result: Answer = await asyncio.wrap_future(pool.schedule(work, (event, packed)))
        except BaseException:
            self._end(pool)
            raise
        self._idle[pool] = asyncio.get_running_loop().call_later(limits.WORKER_IDLE_SECONDS, self._end, pool)
        return result

    def _end(self, pool: Any) -> asyncio.Future[None]:
        if retirement := self._idle.pop(pool, None):
            retirement.cancel()
        pool.stop()
        return asyncio.get_running_loop().run_in_executor(None, pool.join)


def _prepare() -> None:
    """Runs in each new worker."""
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # Pebble's handler would wait for a long call into shapely.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Numpy's threads would each reserve memory and never be used.
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):  # macOS refuses, and a lower cap may be in force.
            resource.setrlimit(resource.RLIMIT_AS, (limits.WORKER_BYTES, limits.WORKER_BYTES))
    log.start()
