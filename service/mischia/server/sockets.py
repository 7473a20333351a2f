"""The Socket.IO side: who gets in, and where each request is answered."""

import hmac
import json
import logging
import time
from types import SimpleNamespace
from typing import Any

import socketio
from aiohttp import WebSocketError, web
from msgspec import Raw
from socketio.exceptions import ConnectionRefusedError as Refused

from ..campaign.store import StoreError
from . import limits
from .connection import Connection, peer
from .events import EVENTS, Answer, answer, describe, is_heavy, malformed
from .log import log, quoted
from .packets import WRONG_PARSER, Invited, Packet
from .settings import Settings
from .tables import Tables
from .workers import Workers

OPTIONS = {
    "async_mode": "aiohttp",
    "transports": ["websocket"],  # Polling loses events in silence.
    "async_handlers": False,  # A client's next request is read when its last is answered.
    "cors_allowed_origins": [],  # This turns Engine.IO's check off: `Sockets.accept` has ours.
    "max_http_buffer_size": limits.MAX_FRAME_BYTES,
}

# Engine.IO parses any text message as JSON, even before the key is shown. No client needs a long one.
_SHORT_JSON = SimpleNamespace(dumps=json.dumps, loads=lambda text: json.loads(text[: limits.MAX_TEXT]))
_CONNECTION = web.RequestKey("connection", Connection)


class Sockets:
    """Socket.IO passes on the events only of a client that `_connect` has admitted."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._workers = Workers()
        self._tables = Tables(settings, self._workers, self._show)
        self._connections: dict[str, Connection] = {}
        logger = logging.getLogger("socketio")
        self._server = socketio.AsyncServer(
            serializer=Packet, json=_SHORT_JSON, logger=logger, engineio_logger=logger, **OPTIONS
        )
        self._server.on("connect", self._connect)
        self._server.on("disconnect", self._disconnect)
        self._server.on("request", self._request)
        self._server.on("unreadable", self._unreadable)

    async def accept(self, request: web.Request) -> web.StreamResponse:
        if not self._settings.allows(request):
            log.info(
                "%s refused: %s is not among --origins", peer(request), quoted(request.headers["Origin"])
            )
            raise web.HTTPForbidden(text="This site is not among the service's --origins.")
        if not web.WebSocketResponse().can_prepare(request) or request.query.get("transport") != "websocket":
            log.info("%s refused: not a websocket (does a proxy drop the Upgrade header?)", peer(request))
            raise web.HTTPBadRequest(
                text="Use the websocket transport. A proxy must pass Upgrade and Connection."
            )
        connection = request[_CONNECTION] = Connection(request)
        try:
            response: web.StreamResponse = await self._server.handle_request(request)
        except (ValueError, RecursionError):
            connection.drop("it sent text that is not Engine.IO")
            return web.Response()
        if isinstance(response, web.WebSocketResponse) and isinstance(response.exception(), WebSocketError):
            connection.log(f"dropped: {response.exception()}")
        return response

    async def open(self, _app: web.Application) -> None:
        await self._tables.open()

    async def close(self, _app: web.Application) -> None:
        """Clients are not told to disconnect, because they would then not come back after a restart."""
        await self._workers.close()
        await self._server.shutdown()
        await self._tables.close()

    async def _show(self, sid: str, view: bytes) -> None:
        await self._server.emit("view", Raw(view), to=sid)

    async def _connect(self, sid: str, environ: dict[str, Any], key: object) -> None:
        connection = environ["aiohttp.request"][_CONNECTION]
        if connection.has_greeted:
            connection.drop("it has had its try at the key")
            raise Refused
        connection.has_greeted = True
        if key is WRONG_PARSER:
            connection.log("refused: it does not use the msgpack parser")
            raise Refused("Mischia speaks msgpack: give your Socket.IO client the msgpack parser.", key)
        if isinstance(key, Invited):
            await self._invite(sid, connection, key)
        elif not isinstance(key, str) or not hmac.compare_digest(self._settings.key.encode(), key.encode()):
            connection.log("refused: wrong key" if key else "refused: no key")
            raise Refused("Wrong key.", {"code": "wrong_key"})
        connection.admit()
        self._connections[sid] = connection
        origin = environ.get("HTTP_ORIGIN")
        connection.log(f"connected from {quoted(origin)}" if origin else "connected")

    async def _invite(self, sid: str, connection: Connection, invited: Invited) -> None:
        try:
            connection.is_player = await self._tables.admit(sid, connection, invited)
        except StoreError:
            raise Refused("The campaigns cannot be read.", {"code": "trouble"}) from None
        if not connection.is_player:
            connection.log("refused: the players' link opens nothing")
            raise Refused("Wrong link.", {"code": "wrong_key"})

    def _disconnect(self, sid: str, reason: str) -> None:
        self._tables.leave(sid)
        if connection := self._connections.pop(sid, None):
            connection.leave()
            connection.log(f"left: {reason}")

    def _unreadable(self, sid: str, cause: str) -> None:
        """There is no telling which request this was, so the client learns of it by being dropped."""
        self._connections[sid].drop(f"it sent what is not a Socket.IO packet in msgpack: {quoted(cause)}")

    async def _request(self, sid: str, event: str, packed: bytes) -> Raw | None:
        connection = self._connections[sid]
        await connection.let_it_read()
        if connection.has_gone:
            return None
        started = time.perf_counter()
        answered = await self._answer(sid, connection, event, packed)
        level = logging.INFO if answered.is_malformed else logging.DEBUG
        if log.isEnabledFor(level):
            milliseconds = (time.perf_counter() - started) * 1000
            connection.log(f"{describe(event, packed)} -> {answered.result} ({milliseconds:.1f} ms)", level)
        return Raw(answered.reply)

    async def _answer(self, sid: str, connection: Connection, event: str, packed: bytes) -> Answer:
        known, rate, most = (*EVENTS, "campaign"), self._settings.rate, limits.MAX_BYTES
        if connection.is_player:
            known, rate, most = ("hello", "seat"), limits.PLAYER_RATE, limits.PLAYER_BYTES
        if not connection.may_ask(rate):
            return malformed("limit", f"More than {rate} requests a second: slow down.", packed)
        if event not in known:
            message = f"No event is called {event[:200]!r}. Use one of: {', '.join(known)}."
            return malformed("unknown_event", message, packed)
        if len(packed) > most:
            return malformed("limit", f"The request is {len(packed)} bytes; the limit is {most}.", packed)
        if event == "campaign":
            return await self._tables.to_gm(sid, connection, packed)
        if event == "seat":
            return await self._tables.to_player(sid, packed)
        if is_heavy(event, packed):
            return await self._workers.answer(event, packed)
        return answer(event, packed)
