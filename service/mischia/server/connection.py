"""One client's websocket, and the limits on it."""

import asyncio
import contextlib
import logging
import time

from aiohttp import web

from . import limits
from .log import log


class Connection:
    """A client has one try at the key, and a few seconds for it. Unless it is admitted, it is dropped."""

    def __init__(self, request: web.Request) -> None:
        assert request.transport
        self.has_greeted = False
        self._transport, self._writer = request.transport, request.writer
        self._peer = peer(request)
        self.port: int = self._transport.get_extra_info("sockname")[1]
        self.is_player = False
        self._spent_until = 0.0
        self._deadline = self._drop_soon("it has not shown the key")

    @property
    def has_gone(self) -> bool:
        return self._transport.is_closing()

    @property
    def is_behind(self) -> bool:
        """Whether it has yet to read what it was sent."""
        return self.has_gone or bool(self._transport.get_write_buffer_size())

    def log(self, line: str, level: int = logging.INFO) -> None:
        log.log(level, "%s %s", self._peer, line)

    def admit(self) -> None:
        self._deadline.cancel()

    def leave(self) -> None:
        self._deadline = self._drop_soon("it left without closing the websocket")

    def drop(self, why: str) -> None:
        if not self.has_gone:
            self.log(f"dropped: {why}")
        elif not self._transport.get_write_buffer_size():
            return  # It has closed already, and asyncio may raise if it is closed again.
        self._transport.abort()

    def may_ask(self, rate: int) -> bool:
        """Count a request against so many a second. BURST_SECONDS' worth may be spent in advance."""
        now = time.monotonic()
        if self._spent_until - now > limits.BURST_SECONDS:
            return False
        self._spent_until = max(self._spent_until, now) + 1 / rate
        return True

    async def let_it_read(self) -> None:
        """Wait while earlier replies are unread, since Socket.IO would queue them without end."""
        if self._transport.get_write_buffer_size():
            with contextlib.suppress(ConnectionError):
                await self._writer.drain()

    def _drop_soon(self, why: str) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(limits.GREETING_SECONDS, self.drop, why)


def peer(request: web.Request) -> str:
    """Who is asking, for the log. The port tells two clients behind one proxy apart."""
    name = request.transport and request.transport.get_extra_info("peername")
    return f"{name[0]}:{name[1]}" if name else "-"
