"""Heavy requests run in other processes, which are started on demand and can be stopped midway."""

import asyncio
import contextlib
import os
import sys
from asyncio.subprocess import PIPE, Process

from . import limits, worker
from .answers import Answer, malformed

_IDLE_SECONDS = 600


class Workers:
    def __init__(self) -> None:
        self._places = asyncio.Semaphore(limits.WORKERS)
        self._all: set[Process] = set()
        self._idle: dict[Process, asyncio.TimerHandle] = {}

    async def answer(self, event: str, packed: bytes) -> Answer:
        try:
            async with asyncio.timeout(limits.WORK_SECONDS), self._places:
                return await self._ask(await self._take(), event, packed)
        except TimeoutError:
            message = f"Not done in {limits.WORK_SECONDS:g} s: it is too heavy, or the service is busy."
            return malformed("limit", message, packed)
        except (OSError, EOFError):
            return malformed(
                "internal", "The worker process could not start, or ended before it answered.", packed
            )

    async def close(self) -> None:
        processes = list(self._all)
        for process in processes:
            self._end(process)
        await asyncio.gather(*(process.wait() for process in processes))

    async def _take(self) -> Process:
        while self._idle:
            process, retirement = self._idle.popitem()
            retirement.cancel()
            if process.returncode is None:
                return process
            self._end(process)
        # Shapely brings numpy, whose threads would each reserve memory and never be used.
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "MISCHIA_KEY": ""}
        process = await asyncio.create_subprocess_exec(
            sys.executable,
            "-P",
            "-m",
            worker.__name__,
            stdin=PIPE,
            stdout=PIPE,
            env=environment,
        )
        self._all.add(process)
        return process

    async def _ask(self, process: Process, event: str, packed: bytes) -> Answer:
        assert process.stdin and process.stdout
        try:
            process.stdin.write(worker.frame(event.encode(), packed))
            sizes = worker.HEADER.unpack(await process.stdout.readexactly(worker.HEADER.size))
            reply, summary = [await process.stdout.readexactly(size) for size in sizes]
        except BaseException:
            self._end(process)
            raise
        self._idle[process] = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self._end, process)
        return Answer(reply, summary.decode())

    def _end(self, process: Process) -> None:
        self._all.discard(process)
        if retirement := self._idle.pop(process, None):
            retirement.cancel()
        with contextlib.suppress(ProcessLookupError):
            process.kill()
