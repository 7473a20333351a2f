"""The page and the players' phones without a browser or a socket, on a real store in a temporary folder."""

import atexit
import gzip
import json
import tempfile
from functools import cache
from pathlib import Path

import msgspec

from mischia.campaign import answering, players, views
from mischia.campaign.store import Store, new_id
from mischia.protocol.validate import plain


@cache
def shared_store():
    folder = tempfile.TemporaryDirectory(prefix="mischia-", ignore_cleanup_errors=True)
    atexit.register(folder.cleanup)
    store = Store(Path(folder.name, "campaigns.sqlite"))
    with store.connection() as db:
        db.execute("PRAGMA synchronous = OFF")  # Thousands of clicks need not each wait for the disk.
    return store


def request(command, **more):
    return {"protocol": 1, "id": new_id(), "command": command} | more


def packed(value):
    return msgspec.Raw(msgspec.msgpack.encode(value))


def zipped(content):
    return gzip.compress(content if isinstance(content, bytes) else json.dumps(content).encode(), 1)


def read(content, name="fight.yaml"):
    """The reply to opening a file in a new campaign. If it opens, with the `scenario` to save."""
    page = Page()
    reply = page.send_file(content, name)
    return reply | {"id": None} | ({"scenario": page.scenario} if reply["kind"] == "ok" else {})


class Page:
    """The GM's page, on a new campaign unless one is given."""

    def __init__(self, store=None, campaign=None):
        self.store, self.campaign = store or shared_store(), campaign or new_id()
        if not campaign:
            self.do("new_campaign", id=self.campaign, name=self.campaign)

    @classmethod
    def open(cls, content, store=None):
        page = cls(store)
        reply = page.send_file(content)
        assert reply["kind"] == "ok", reply
        return page

    def ask(self, type, *, language="en", request_id=None, **fields):
        sent = request({"type": type, **fields}, campaign=self.campaign, language=language)
        sent["id"] = request_id or sent["id"]
        return plain(answering.to_gm(self.store, (), packed(sent)))

    def do(self, type, **fields):
        reply = self.ask(type, **fields)
        assert reply["kind"] in ("ok", "found"), reply
        return reply.get("value", reply)

    def send_file(self, content, name="fight.json", **more):
        return self.ask("open_file", name=name, data=zipped(content), **more)

    def send(self, *steps, **more):
        return self.ask("play", fight=self.scene["fight"], steps=list(steps), **more)

    def does(self, *steps):
        """Gives the GM's view afterwards."""
        reply = self.send(*steps)
        assert reply["kind"] == "ok", reply
        return self.view

    def undo(self):
        self.do("retrace", way="undo")

    def redo(self):
        self.do("retrace", way="redo")

    @property
    def scene(self):
        return plain(views.for_each(self.store, self.campaign, [None])[0])

    @property
    def view(self):
        return self.scene["view"]

    @property
    def log(self):
        return self.scene["log"]

    @property
    def last(self):
        """The GM's newest entry of the log."""
        return self.log[-1]["gm"]

    @property
    def scenario(self):
        """The saved file, without where it has reached, so that opening it plays it."""
        return {key: value for key, value in json.loads(self.do("save")).items() if key != "reached"}

    def creature(self, id):
        return next(each for each in self.scene["creatures"] if each["id"] == id)

    def statuses(self, id):
        return set(self.creature(id).get("statuses", ()))

    def names(self, shelf):
        """Of the `party`, the `encounters` or the `earlier` fights."""
        return [row["name"] for row in self.do("prepared")[shelf]]

    def phone(self, hero=None):
        phone = Phone(self.store, self.do("invitation", address="http://localhost")["invite"])
        assert not hero or phone.ask("pick", creature=hero)["kind"] == "ok"
        return phone

    def assert_replays(self):
        again, scene = Page.open(self.scenario).scene, self.scene
        for part in ("creatures", "zones", "options", "view", "log"):
            assert again[part] == scene[part], part


class Phone:
    def __init__(self, store, invite):
        self.store = store
        self.campaign, self.player = players.admit(store, invite, new_id())

    def ask(self, type, **fields):
        """The reply, or the rules' reply within it."""
        reply = plain(answering.to_player(self.store, self.player, packed(request({"type": type, **fields}))))
        return reply.get("value", reply)

    @property
    def shown(self):
        return plain(views.for_each(self.store, self.campaign, [self.player])[0])

    @property
    def scene(self):
        return self.shown["scene"]

    @property
    def ids(self):
        """The id by which it knows each creature, by name."""
        return {each["name"]: each["id"] for each in self.scene["creatures"]}
