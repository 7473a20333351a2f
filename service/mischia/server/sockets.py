"""The Socket.IO side: who gets in, and where each request is answered."""

import hashlib
import hmac
import logging
import time
from functools import partial
from typing import Any

import socketio
from aiohttp import web

from . import budget, limits
from .answers import EVENTS, Answer, answer, malformed, unreadable
from .connection import Connection, peer
from .log import Log, quoted
from .packets import Call, Packet
from .settings import Settings
from .workers import Workers

OPTIONS = {
    "async_mode": "aiohttp",
    "transports": ["websocket"],  # Polling loses events in silence.
    "async_handlers": False,  # One client's requests are answered in order, one at a time.
    "cors_allowed_origins": [],  # This turns Engine.IO's check off: `Sockets.accept` has ours.
    "max_http_buffer_size": limits.MAX_FRAME_BYTES,
}


class Sockets:
    def __init__(self, settings: Settings, log: Log) -> None:
        self._settings = settings
        self._log = log
        self._digest = _digest(settings.key)
        self._workers = Workers()
        self._connections: dict[str, Connection] = {}
        logger = logging.getLogger("socketio")
        self._server = socketio.AsyncServer(
            serializer=Packet, logger=logger, engineio_logger=logger, **OPTIONS
        )
        # Engine.IO has no public way to choose its websocket class.
        engine = self._server.eio
        connection = partial(Connection, log=log, rate=settings.rate, respond=self._respond)
        engine._async = engine._async | {"websocket": connection}
        self._server.on("connect", self._connect)
        self._server.on("disconnect", self._disconnect)
        budget.prepare()

    async def accept(self, request: web.Request) -> web.StreamResponse:
        if not self._settings.allows(request):
            self._log(f"{peer(request)} refused: {quoted(request.headers['Origin'])} is not among --origins")
            raise web.HTTPForbidden(text="This site is not among the service's --origins.")
        if not web.WebSocketResponse().can_prepare(request) or request.query.get("transport") != "websocket":
            self._log(f"{peer(request)} refused: not a websocket (does a proxy drop the Upgrade header?)")
            raise web.HTTPBadRequest(
                text="Use the websocket transport. A proxy must pass Upgrade and Connection."
            )
        response: web.StreamResponse = await self._server.handle_request(request)
        return response

    async def close(self, _app: web.Application) -> None:
        """Clients are not told to disconnect, because they would then not come back after a restart."""
        await self._workers.close()
        await self._server.shutdown()

    def _connect(self, sid: str, environ: dict[str, Any], key: str | None) -> None:
        connection: Connection = environ["mischia.connection"]
        if not key or not hmac.compare_digest(_digest(key), self._digest):
            connection.log("refused: wrong key" if key else "refused: no key")
            raise socketio.exceptions.ConnectionRefusedError("Wrong key.", {"code": "wrong_key"})
        connection.admitted = True
        self._connections[sid] = connection
        origin = environ.get("HTTP_ORIGIN")
        connection.log(f"connected from {quoted(origin)}" if origin else "connected")

    def _disconnect(self, sid: str, reason: str) -> None:
        connection = self._connections.pop(sid)
        connection.admitted = False
        connection.log(f"left: {reason}")

    async def _respond(self, connection: Connection, call: Call | Exception) -> bytes:
        started = time.perf_counter()
        if isinstance(call, Exception):
            result = unreadable(call)
        else:
            result = (
                self._refusal(connection, call)
                or self._answer_here(connection, call)
                or await self._workers.answer(call.event, bytes(call.request))
            )
        connection.log(f"{result.summary} ({(time.perf_counter() - started) * 1000:.1f} ms)")
        return result.reply

    def _answer_here(self, connection: Connection, call: Call) -> Answer | None:
        """None if the request is, or turns out to be, too heavy for this process."""
        if len(call.request) >= EVENTS[call.event].heavy_bytes or time.monotonic() < connection.heavy_until:
            return None
        result, overran = budget.run(partial(answer, call.event, call.request), limits.SLOW_SECONDS)
        if overran:
            connection.heavy_until = time.monotonic() + limits.HEAVY_SECONDS
        return result

    def _refusal(self, connection: Connection, call: Call) -> Answer | None:
        if not connection.within_rate():
            code, message = "limit", f"More than {self._settings.rate} requests a second: slow down."
        elif call.event not in EVENTS:
            code, message = (
                "unknown_event",
                f"No event is called {call.event!r}. Use one of: {', '.join(EVENTS)}.",
            )
        elif len(call.request) > limits.MAX_BYTES:
            code, message = (
                "limit",
                f"The request is {len(call.request)} bytes; the limit is {limits.MAX_BYTES}.",
            )
        else:
            return None
        return malformed(code, message, call.request)


def _digest(key: str) -> bytes:
    """Digests are all of one length, so comparing them does not give away the key's."""
    return hashlib.sha256(key.encode()).digest()
