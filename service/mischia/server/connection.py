"""One client's websocket. It guards what Engine.IO reads, and takes an admitted client's requests itself.

Socket.IO keeps the handshake, the key and the heartbeat. On its way to a handler and back, each request would
cost two tasks and two timers: about a fifth of the service's time under load.
"""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from typing import Any

from aiohttp import WebSocketError, web
from engineio.async_drivers.aiohttp import WebSocket

from . import limits
from .log import Log
from .packets import Call, Packet

_PARSER_ADVICE = {
    "message": "Mischia speaks msgpack: give your Socket.IO client the msgpack parser.",
    "data": {"code": "wrong_parser"},
}
_PONG_AND_CLOSE = ("3", "1")

Respond = Callable[["Connection", Call | Exception], Awaitable[bytes]]


class Connection(WebSocket):  # type: ignore[misc]
    """Until it is `admitted`, a client may send one small message, and has a few seconds to do so."""

    def __init__(self, handler: Any, server: Any, *, log: Log, rate: int, respond: Respond) -> None:
        super().__init__(handler, server)
        self.admitted = False
        self.heavy_until = 0.0
        self._log = log
        self._greeted = False
        self._rate = rate
        self._spent_until = 0.0
        self._respond = respond

    async def __call__(self, environ: dict[str, Any]) -> Any:
        environ["mischia.connection"] = self
        self._request: web.Request = environ["aiohttp.request"]
        self._peer = peer(self._request)
        deadline = asyncio.get_running_loop().call_later(limits.GREETING_SECONDS, self._expire)
        try:
            return await super().__call__(environ)
        finally:
            deadline.cancel()

    def log(self, line: str) -> None:
        self._log(f"{self._peer} {line}")

    def within_rate(self) -> bool:
        """Count one request. Each spends a slice of time, and a client may spend a few seconds ahead."""
        now = time.monotonic()
        spent_until = max(self._spent_until, now) + 1 / self._rate
        if spent_until - now > limits.BURST_SECONDS:
            return False
        self._spent_until = spent_until
        return True

    async def send(self, message: bytes | str) -> None:
        loop = asyncio.get_running_loop()
        deadline = loop.call_later(limits.UNREAD_SECONDS, self._drop, "it does not read its replies")
        try:
            await super().send(message)
        finally:
            deadline.cancel()

    async def wait(self) -> bytes | str:
        """The next message for Engine.IO, which takes any exception as the end of the connection."""
        while True:
            message = await self._receive()
            if not (self.admitted and isinstance(message, bytes)):
                return message
            packet = Packet(encoded_packet=message)
            if packet.call is None:
                return message
            reply = await self._respond(self, packet.call)
            # Let other tables in. Before the send, so that their rules run back to back: that is faster.
            await asyncio.sleep(0)
            if packet.id is not None:
                await self.send(packet.ack(reply))

    async def _receive(self) -> bytes | str:
        message = (await self._sock.receive()).data
        if isinstance(message, bytes):
            if not self.admitted and (self._greeted or len(message) > limits.MAX_GREETING_BYTES):
                raise self._drop("it has not shown the key")
            self._greeted = True
            return message
        if message in _PONG_AND_CLOSE:
            return str(message)
        if isinstance(message, str):
            self.log("refused: it does not use the msgpack parser")
            await self.send("44" + json.dumps(_PARSER_ADVICE))
        elif isinstance(message, WebSocketError):
            self.log(f"dropped: {message}")
        raise ConnectionResetError

    def _expire(self) -> None:
        if not self.admitted:
            self._drop("it has not shown the key")

    def _drop(self, why: str) -> OSError:
        self.log(f"dropped: {why}")
        if self._request.transport:
            self._request.transport.abort()
        return ConnectionAbortedError(why)


def peer(request: web.Request) -> str:
    """Who is asking, for the log. The port tells two tables behind one proxy apart."""
    name = request.transport and request.transport.get_extra_info("peername")
    return f"{name[0]}:{name[1]}" if name else "-"
