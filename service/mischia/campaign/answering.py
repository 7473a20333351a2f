"""From a browser's request to its reply, whatever stops the command on the way."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from .. import words
from ..errors import explain
from ..files import FileError
from ..host.clicks import StoppedError
from ..protocol.replies import Malformed, Reply
from ..protocol.validate import answer
from . import gm, players
from .desk import EndedError, Ok, Trouble
from .gm import GmRequest
from .players import SeatRequest
from .store import Store, StoreError
from .views import Player

R = TypeVar("R", GmRequest, SeatRequest)


def to_gm(store: Store, addresses: tuple[str, ...], request: object) -> Reply:
    """`addresses` are those at which phones can reach the service."""
    return answer(request, GmRequest, partial(_reply, partial(gm.run, store, addresses)))


def to_player(store: Store, player: Player, request: object) -> Reply:
    return answer(request, SeatRequest, partial(_reply, partial(players.run, store, player)))


def _reply(run: Callable[[R], Reply | None], request: R) -> Reply:
    language = request.language
    try:
        reply = run(request) or Ok(None)
    except (EndedError, StoppedError) as stop:
        reply = stop.reply
    except FileError as error:
        reply = Malformed(None, "invalid", explain(error.place, language), explain(error.message, language))
    except StoreError as error:
        for_gm = isinstance(request, GmRequest)
        reply = Trouble(
            None, explain(error.message, language) if for_gm else words.text("page.seat.trouble", language)
        )
    return replace(reply, id=request.id)
