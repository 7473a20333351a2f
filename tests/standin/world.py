"""Build a world, and let users join it."""

import json
import time
from copy import deepcopy
from itertools import count

from standin.client import TIMEOUT_MS, Client
from standin.server import PAGE, Server
from standin.store import OWNER, merge
from standin.switches import Switches

GRID = 100
GROUND = "defaultLevel0000"
VIEWPORT = {"width": 1400, "height": 900}


class World:
    """Starts with a user "gm" and an empty, gridless scene "Scene" of 2000 by 1500 pixels.

    Builders return the new document's uuid, take further stored fields as keywords, and work
    before or after users join. Regions, walls and tokens go on the scene that was made last.
    """

    def __init__(self, browser, *modules, tls=None, **switches):
        self.browser = browser
        self.server = Server(modules, Switches(**switches), tls)
        self.url = self.server.url
        self.clients = []
        self.uuids = {}
        self._contexts = {}
        self._ids = count(1)
        self._gm = "user000000000000"
        self.server.store.documents["User"].append({"_id": self._gm, "name": "gm", "role": 4})
        self._users = {"gm": self._gm}
        self.scene("Scene", active=True)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        try:
            errors = self.take_errors()
        finally:
            for context in self._contexts.values():
                context.close()
            self.server.close()
        assert failure or not errors, "A page threw:\n" + "\n".join(errors)

    def _operate(self, action, kind, parent, data):
        operation = {"action": action, "type": kind, "parent": parent, "data": [deepcopy(data)]}
        self.server.call(self.server.operate, self._gm, operation)
        self.settle()

    def create(self, kind, data, parent=None):
        id_ = f"{kind.lower():0<8.8}{next(self._ids):08}"
        self._operate("create", kind, parent, {**data, "_id": id_})
        return ".".join(filter(None, [parent, kind, id_]))

    def stored(self, name):
        """What the server holds for a uuid, or for a token's name."""
        return deepcopy(self.server.call(self.server.store.find, self.uuids.get(name, name)))

    def user(self, name, *, gm=False):
        if name not in self._users:
            self._users[name] = self.create("User", {"name": name, "role": 4 if gm else 1}).split(".")[1]
        return self._users[name]

    def setting(self, key, value):
        return self.create("Setting", {"key": key, "value": json.dumps(value), "user": None})

    def other_module(self, id_, **options):
        """Make another module active. If it has a double, that loads first, and is given `options`."""
        double = options if (PAGE / f"neighbours/{id_}.js").exists() else None
        self.server.modules.insert(0, {"id": id_, "title": id_, "version": "1.0.0", "double": double})

    def compendium(self, items):
        """Items by uuid, for `cast` activities to find. Give them before anyone joins."""
        self.server.compendium.update(items)

    def scene(self, name, **fields):
        if self.server.switches.foundry >= 14:
            fields.setdefault("levels", [{"_id": GROUND, "elevation": {"bottom": 0, "top": 20}}])
        self.scene_uuid = self.create("Scene", {"name": name, **fields})
        return self.scene_uuid

    def level(self, name, bottom, top):
        """A further level, in Foundry 14. Returns its id, for a token's `level` and for others' `levels`."""
        fields = {"name": name, "elevation": {"bottom": bottom, "top": top}}
        return self.create("Level", fields, self.scene_uuid).split(".")[-1]

    def stairs(self, box, levels):
        uuid = self.region("Stairs", box, levels=levels)
        return self.create("RegionBehavior", {"type": "changeLevel"}, uuid)

    def pin(self, text, at, **fields):
        return self.create("Note", {"text": text, "x": at[0], "y": at[1], **fields}, self.scene_uuid)

    def region(self, name, box=None, *, points=None, difficult=False, **fields):
        """A rectangle `(x, y, width, height)`, or a polygon of `(x, y)` points."""
        if box:
            fields["shapes"] = [
                {"type": "rectangle", **dict(zip(["x", "y", "width", "height"], box, strict=True))}
            ]
        if points:
            fields["shapes"] = [{"type": "polygon", "points": [n for point in points for n in point]}]
        uuid = self.create("Region", {"name": name, **fields}, self.scene_uuid)
        if difficult:
            core = {"type": "modifyMovementCost", "system": {"difficulties": {"walk": 2}}}
            system = {
                "type": "dnd5e.difficultTerrain",
                "system": {"magical": False, "types": [], "ignoredDispositions": []},
            }
            self.create("RegionBehavior", core if difficult == "core" else system, uuid)
        return uuid

    def drawing(self, text, box, **fields):
        x, y, width, height = box
        shape = {"type": "r", "width": width, "height": height}
        return self.create(
            "Drawing", {"text": text, "x": x, "y": y, "shape": shape, **fields}, self.scene_uuid
        )

    def wall(self, start, end, **fields):
        return self.create("Wall", {"c": [*start, *end], **fields}, self.scene_uuid)

    def actor(self, data, *, owner=None):
        ownership = {"default": 0, **({self.user(owner): OWNER} if owner else {})}
        uuid = self.create("Actor", {**data, "ownership": ownership})
        if owner and not self.stored(f"User.{self.user(owner)}").get("character"):
            self._operate("update", "User", None, {"_id": self.user(owner), "character": uuid.split(".")[1]})
        return uuid

    def token(self, actor, at, *, owner=None, **fields):
        """A token with its centre `at` a point. `actor` is stored data, or the uuid of an actor to share."""
        source = self.stored(actor if isinstance(actor, str) else self.actor(actor, owner=owner))
        prototype = source.get("prototypeToken", {})
        hero = source["type"] == "character"
        data = {
            "name": source["name"],
            "actorId": source["_id"],
            "actorLink": hero,
            "disposition": 1 if hero else -1,
        }
        data |= {side: prototype.get(side, 1) for side in ["width", "height"]}
        merge(data, fields)
        data |= {"x": round(at[0] - data["width"] * GRID / 2), "y": round(at[1] - data["height"] * GRID / 2)}
        self.uuids[data["name"]] = self.create("Token", data, self.scene_uuid)
        return self.uuids[data["name"]]

    def combat(self, initiatives, *, started=True, **fields):
        """A combat of the tokens named in `{name: initiative}`, at the top of round 1 if `started`."""
        combatants = [
            {"_id": f"fighter{next(self._ids):09}", **self.combatant_data(name, value)}
            for name, value in initiatives.items()
        ]
        turn = {"round": 1, "turn": 0} if started else {}
        return self.create(
            "Combat",
            {
                "scene": self.scene_uuid.split(".")[1],
                "active": True,
                "combatants": combatants,
                **turn,
                **fields,
            },
        )

    def combatant_data(self, name, initiative=None):
        token = self.stored(name)
        return {
            "tokenId": token["_id"],
            "sceneId": self.uuids[name].split(".")[1],
            "actorId": token["actorId"],
            "hidden": token.get("hidden", False),
            "initiative": initiative,
        }

    def join(self, name, *, lang="en", storage=None):
        """Open a tab as this user, made a player if new. `storage` presets client settings by full key."""
        user_id = self.user(name)
        if name not in self._contexts:
            saved = [{"name": key, "value": json.dumps(value)} for key, value in (storage or {}).items()]
            state = (
                {"cookies": [], "origins": [{"origin": self.url, "localStorage": saved}]} if saved else None
            )
            self._contexts[name] = self.browser.new_context(
                viewport=VIEWPORT, ignore_https_errors=True, storage_state=state
            )
            self._contexts[name].set_default_timeout(TIMEOUT_MS)
        client = Client(self, name, self._contexts[name].new_page())
        self.clients.append(client)
        client.open(f"{self.url}/game?user={user_id}&lang={lang}")
        return client

    def open_clients(self):
        return [client for client in self.clients if not client.page.is_closed()]

    def settle(self):
        """Wait until Foundry's own work, not a module's outside calls, has reached every tab."""
        clients = self.open_clients()
        for client in clients + clients[:-1]:
            client.settle()

    def until(self, condition, timeout=TIMEOUT_MS / 1000):
        """Wait for a Python condition, and return its value."""
        deadline = time.monotonic() + timeout
        while not (value := condition()):
            assert time.monotonic() < deadline, "The condition never held. Errors: " + "\n".join(
                self.take_errors()
            )
            if clients := self.open_clients():
                clients[0].page.wait_for_timeout(10)
            else:
                time.sleep(0.01)
        return value

    def take_errors(self):
        """What any page has thrown so far. Errors that a test takes do not fail it."""
        return [error for client in self.clients for error in client.take_errors()]
