"""The events, and the way from a request's bytes to its reply's bytes, in the service or in a worker."""

from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import NamedTuple

import msgspec
from msgspec import Raw, Struct

from .. import __version__
from ..handlers import advise, resolve
from ..protocol import MAX_REPLY_BYTES, PROTOCOL, Code, validate
from ..protocol.replies import Malformed
from . import limits
from .log import log, quoted

_encode = msgspec.msgpack.Encoder().encode


class Event(NamedTuple):
    """A request of `heavy_bytes` or more goes to a worker.

    Nothing can interrupt a smaller one, so that size bounds how long it holds up the other clients.
    """

    handler: Callable[[Raw], Struct]
    heavy_bytes: int


class Answer(NamedTuple):
    """A reply in msgpack, and what the log may say of it: `done`, or `refused no_moves`."""

    reply: bytes
    result: str

    @property
    def is_malformed(self) -> bool:
        return self.result.startswith("malformed")


class Hello(Struct, tag="hello", tag_field="kind"):
    protocol: int = PROTOCOL
    version: str = __version__
    max_bytes: int = limits.MAX_BYTES


class _Typed(Struct):
    type: str


class _About(Struct):
    """What the log says of a request."""

    id: str
    event: _Typed | None = None
    query: _Typed | None = None
    command: _Typed | None = None


class _Walls(Struct):
    all: Raw


class _Table(Struct):
    walls: _Walls


class _WithWalls(Struct):
    """A request that sends all of a scene's walls."""

    table: _Table


def _on_first_use(handler: str) -> Callable[[Raw], Struct]:
    """A handler whose imports would slow the service's start."""
    return lambda request: import_module(f"mischia.handlers.{handler}").respond(request)


EVENTS = {
    "hello": Event(lambda _: Hello(), 2**16),
    "resolve": Event(resolve.respond, 2**16),
    "advise": Event(advise.respond, 2**14),
    "survey": Event(_on_first_use("survey"), 0),
    "rooms": Event(_on_first_use("rooms"), 0),
    "check": Event(_on_first_use("check"), 0),
    "library": Event(_on_first_use("library"), 0),
}
PAGE_EVENTS = ("campaign", "seat")
"""The GM's page's and the players', which `tables.py` answers."""


def is_heavy(event: str, packed: bytes) -> bool:
    """A scene's walls do not count, so that they reach the process that is later given their hash."""
    size, heavy = len(packed), EVENTS[event].heavy_bytes
    if size >= heavy:
        with suppress(*validate.UNREADABLE):
            size -= len(msgspec.msgpack.decode(packed, type=_WithWalls).table.walls.all)
    return size >= heavy


def answer(event: str, packed: bytes) -> Answer:
    return answer_with(EVENTS[event].handler, MAX_REPLY_BYTES, event, packed)


def answer_with(handler: Callable[[Raw], Struct], most: int, event: str, packed: bytes) -> Answer:
    """Never raises: a fault of ours is an `internal` reply."""
    try:
        if len(encoded := _encode(reply := handler(Raw(packed)))) > most:
            message = f"The reply would be {len(encoded)} bytes; the limit is {most}."
            return malformed("limit", message, packed)
        return Answer(encoded, _result(reply))
    except MemoryError:
        return malformed("limit", "The request needs more memory than the service allows.", packed)
    except Exception:
        log.exception("%s met a fault of ours:", describe(event, packed))
        return malformed("internal", "The service failed on this request; its log says where.", packed)


def malformed(code: Code, message: str, packed: bytes) -> Answer:
    """The transport's own refusal. It names the request, if the id can be read."""
    reply = Malformed(validate.id_of(Raw(packed)), code, "$", message)
    return Answer(_encode(reply), _result(reply))


def describe(event: str, packed: bytes) -> str:
    """A request as the log names it, such as `resolve 'a1' 'engage'`."""
    words = [event if event in (*EVENTS, *PAGE_EVENTS) else quoted(event)]
    with suppress(*validate.UNREADABLE):
        about = msgspec.msgpack.decode(packed, type=_About)
        what = about.event or about.query or about.command
        words += map(quoted, (about.id, what.type) if what else (about.id,))
    return " ".join(words)


def _result(reply: Struct) -> str:
    if isinstance(reply, Malformed):
        return f"malformed {reply.code} at {quoted(reply.path)}: {quoted(reply.message)}"
    return f"{reply.__struct_config__.tag} {getattr(reply, 'code', '')}".rstrip()
