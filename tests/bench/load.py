"""The two servers, and the one client that times both. It packs requests beforehand and unpacks no reply."""

import asyncio
import itertools
import json
import subprocess
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
import msgpack
import psutil

from mischia.server.sockets import OPTIONS
from support.service import COMMAND, KEY, environment
from support.wire import Wire, packed_event

COMMANDS = {
    "mischia": [*COMMAND, "serve", "--port", "0", "--key", KEY, "--rate", "1000000"],
    "echo": [sys.executable, str(Path(__file__).with_name("echo.py")), json.dumps(OPTIONS)],
}
BYTECODE = tempfile.TemporaryDirectory()
"""Both servers start from compiled bytecode, as installed packages do."""


def frame(request, event="resolve"):
    return packed_event(event, msgpack.packb(request))


class Server:
    def __init__(self, name, process, session):
        self.name = name
        self.process = process
        self.url = process.stdout.readline().split()[-1]
        self._session = session

    def join(self):
        return Wire.join(self._session, KEY, self.url)

    def memory(self):
        """Resident MiB, with any workers."""
        main = psutil.Process(self.process.pid)
        return sum(process.memory_info().rss for process in [main, *main.children()]) / 2**20

    async def ask(self, wire, message, kind="done"):
        """Seconds to the reply, which must not be a refusal."""
        started = time.perf_counter()
        await wire.socket.send_bytes(message)
        reply = await wire.next_frame()
        seconds = time.perf_counter() - started
        expected = ("kind", kind) if self.name == "mischia" else ("protocol", 1)
        assert b"".join(map(msgpack.packb, expected)) in reply, msgpack.unpackb(reply)
        return seconds

    async def round_trips(self, message, count, kind="done", pause=0):
        wire, seconds = await self.join(), []
        async with wire.socket:
            for _ in range(count + 1):
                seconds.append(await self.ask(wire, message, kind))
                if pause:
                    await asyncio.sleep(pause)
        return seconds[1:]

    async def crowd(self, clients, count):
        """Each client asks as fast as it is answered, until `count` in all. Gives the rate and every wait."""
        wires = [await self.join() for _ in clients]
        turns, waits = iter(range(count)), []

        async def play(wire, messages):
            for _, message in zip(turns, itertools.cycle(messages)):
                waits.append(await self.ask(wire, message))

        started = time.perf_counter()
        await asyncio.gather(*map(play, wires, clients))
        rate = count / (time.perf_counter() - started)
        await asyncio.gather(*(wire.socket.close() for wire in wires))
        return rate, waits


@asynccontextmanager
async def running(name):
    """Mischia logs as it does by default, here to a file."""
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("wb") as log:
        env = environment(folder, PYTHONPYCACHEPREFIX=BYTECODE.name, PYTHONDONTWRITEBYTECODE="")
        options = {"env": env, "stdout": subprocess.PIPE, "stderr": log, "text": True}
        with subprocess.Popen(COMMANDS[name], **options) as process:
            try:
                async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
                    yield Server(name, process, session)
            finally:
                process.terminate()
