"""The GM's page and a player's phone as the service hears them, on a real websocket."""

import asyncio
import itertools

import msgpack

from mischia.campaign.store import new_id

from .editing import request
from .wire import ACK, CONNECT, EVENT, Wire, packed_event


class Browser:
    """`heard` has every frame that it was sent, and `view` the latest view."""

    def __init__(self, wire, event):
        self.heard, self.view, self.campaign = [], None, None
        self._wire, self._event = wire, event
        self._acks, self._numbers, self._news = {}, itertools.count(), asyncio.Event()
        self._listening = asyncio.create_task(self._listen())

    @classmethod
    async def gm(cls, session, key, url="", campaign=None, example=True):
        """On a new campaign, unless one is given."""
        gm = cls(await Wire.join(session, key, url), "campaign")
        gm.campaign = campaign or new_id()
        if not campaign:
            await gm.ask("new_campaign", id=gm.campaign, name=gm.campaign, example=example)
        await gm.ask("watch")
        return gm

    async def phone(self, session, url="", hero=None):
        invite = (await self.ask("invitation", address="http://localhost"))["value"]["invite"]
        wire = await Wire.open(session, url)
        assert (await wire.greet({"invite": invite, "device": new_id()}))["type"] == CONNECT
        phone = Browser(wire, "seat")
        await phone.sees(bool)
        assert not hero or (await phone.ask("pick", creature=hero))["kind"] == "ok"
        return phone

    async def _listen(self):
        try:
            while frame := await self._wire.next_frame():
                self.heard.append(frame)
                packet = msgpack.unpackb(frame)
                if packet["type"] == ACK:
                    self._acks.pop(packet["id"]).set_result(packet["data"][0])
                elif packet["type"] == EVENT:
                    self.view = packet["data"][1]
                    self._news.set()
        finally:
            for pending in self._acks.values():
                pending.set_exception(ConnectionError())

    async def call(self, event, sent):
        """Raises ConnectionError if the service goes away first."""
        if self._listening.done():
            raise ConnectionError
        await self._wire.socket.send_bytes(
            packed_event(event, msgpack.packb(sent), number := next(self._numbers))
        )
        return await self._acks.setdefault(number, asyncio.get_running_loop().create_future())

    async def ask(self, type, request_id=None, **fields):
        sent = request({"type": type, **fields}) | ({"campaign": self.campaign} if self.campaign else {})
        return await self.call(self._event, sent | ({"id": request_id} if request_id else {}))

    async def play(self, *steps, **more):
        return await self.ask("play", fight=self.view["fight"], steps=steps, **more)

    async def sees(self, condition):
        async with asyncio.timeout(30):
            while not condition(self.view):
                self._news.clear()
                await self._news.wait()

    async def close(self):
        await self._wire.socket.close()
        await self._listening
