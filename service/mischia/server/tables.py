"""The page's side of the service: commands go to the store, and each browser is shown the result.

The store is used from one thread of its own, so that a slow or failing disk never holds up Foundry's events.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec
from msgspec import Struct

from ..campaign.store import Store, StoreError
from ..protocol.validate import UNREADABLE
from . import limits
from .connection import Connection
from .events import Answer, answer_with
from .log import log
from .packets import Invited
from .settings import Settings
from .workers import Workers

if TYPE_CHECKING:  # The campaigns' modules are imported on first use, since they would slow the start.
    from ..campaign.views import Player

T = TypeVar("T")

_LOOK_SECONDS = 0.03
"""How often the store is asked whether another process has changed it."""

_RETRY_SECONDS = 2.0

_encode = msgspec.msgpack.encode


@dataclass
class _Watcher:
    """`stamp` is the campaign's when this browser's view was last made, and `sent` that view's hash."""

    connection: Connection
    campaign: str
    player: "Player | None" = None
    stamp: str | None = None
    sent: int = 0


class _Command(Struct):
    type: str


class _Request(Struct):
    command: _Command


class _Watching(Struct):
    value: str


class Tables:
    def __init__(self, settings: Settings, workers: Workers, send: Callable[[str, bytes], Awaitable[None]]):
        self._settings, self._workers, self._send = settings, workers, send
        self._store = Store(settings.store)
        self._thread = ThreadPoolExecutor(1)
        self._watchers: dict[str, _Watcher] = {}
        self._showing = asyncio.Lock()
        self._looking: asyncio.Task[None] | None = None

    async def open(self) -> None:
        try:
            await self._in_thread(self._store.stamps)
        except StoreError as error:
            log.warning("%s Foundry's events work all the same.", error)

    async def close(self) -> None:
        self._watchers.clear()
        async with self._showing:  # Views that are under way still need the store and its thread.
            await self._in_thread(self._store.close)
        self._thread.shutdown()

    async def admit(self, sid: str, connection: Connection, invited: Invited) -> bool:
        """Whether the players' link opens a campaign to this browser. Raises StoreError."""
        from ..campaign.players import admit

        found = await self._in_thread(admit, self._store, invited.invite, invited.device)
        if found and not connection.has_gone:
            self._watch(sid, _Watcher(connection, *found))
        return found is not None

    def leave(self, sid: str) -> None:
        self._watchers.pop(sid, None)

    async def to_gm(self, sid: str, connection: Connection, packed: bytes) -> Answer:
        from ..campaign import gm

        kind = ""
        with suppress(*UNREADABLE):
            kind = msgspec.msgpack.decode(packed, type=_Request).command.type
        if kind in gm.HEAVY:
            answer = await self._workers.answer("campaign", packed, partial(_in_worker, self._store.file))
        else:
            addresses = self._settings.addresses(connection.port) if kind == "invitation" else ()
            answer = await self._in_thread(_to_gm, self._store, addresses, packed)
        if kind == "watch" and answer.result == "found" and not connection.has_gone:
            self._watch(sid, _Watcher(connection, msgspec.msgpack.decode(answer.reply, type=_Watching).value))
        if kind == "watch" or answer.result == "ok":
            await self._show()
        return answer

    async def to_player(self, sid: str, packed: bytes) -> Answer:
        from ..campaign.answering import to_player

        player = self._watchers[sid].player
        assert player
        handler = partial(to_player, self._store, player)
        answer = await self._in_thread(answer_with, handler, limits.MAX_PAGE_BYTES, "seat", packed)
        if answer.result == "ok":
            await self._show()
        return answer

    def _watch(self, sid: str, watcher: _Watcher) -> None:
        self._watchers[sid] = watcher
        if self._looking is None or self._looking.done():
            self._looking = asyncio.create_task(self._keep_looking())

    async def _keep_looking(self) -> None:
        while self._watchers:
            await asyncio.sleep(_LOOK_SECONDS if await self._show() else _RETRY_SECONDS)

    async def _show(self) -> bool:
        """Send its view to each browser whose campaign has changed. False if the store cannot be read.

        A view that is the same as before is not sent, so that players see no traffic when a secret changes.
        """
        async with self._showing:
            if not self._watchers:
                return True
            try:
                stamps = await self._in_thread(self._store.stamps)
            except StoreError:
                return False
            for (_, campaign), group in sorted(self._stale(stamps).items()):
                views = await self._in_thread(self._views, campaign, [each.player for each in group.values()])
                for (sid, watcher), view in zip(group.items(), views, strict=True):
                    if hash(view) != watcher.sent:
                        watcher.sent = hash(view)
                        await self._send(sid, view)
        return True

    def _stale(self, stamps: dict[str, str]) -> dict[tuple[bool, str], dict[str, _Watcher]]:
        """Those who need a new view, by whether they are players and by campaign. So a GM's comes first.

        One that has yet to read its last view is passed over, and gets the latest when it has.
        """
        stale = defaultdict[tuple[bool, str], dict[str, _Watcher]](dict)
        for sid, watcher in self._watchers.items():
            if watcher.stamp != stamps.get(watcher.campaign, "") and not watcher.connection.is_behind:
                watcher.stamp = stamps.get(watcher.campaign, "")
                stale[watcher.player is not None, watcher.campaign][sid] = watcher
        return stale

    def _views(self, campaign: str, players: "list[Player | None]") -> list[bytes]:
        from ..campaign import views
        from ..campaign.desk import Trouble

        try:
            return [*map(_encode, views.for_each(self._store, campaign, players))]
        except Exception as error:  # One campaign's fault must not keep the others from being shown.
            log.exception("a campaign cannot be shown:")
            why = str(error) if isinstance(error, StoreError) else "The service failed; its log says where."
            return [_encode(Trouble(None, "" if player else why)) for player in players]

    async def _in_thread(self, work: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)


def _to_gm(store: Store, addresses: tuple[str, ...], packed: bytes) -> Answer:
    from ..campaign.answering import to_gm

    return answer_with(partial(to_gm, store, addresses), limits.MAX_PAGE_BYTES, "campaign", packed)


def _in_worker(file: Path, _event: str, packed: bytes) -> Answer:
    with closing(Store(file)) as store:
        return _to_gm(store, (), packed)
