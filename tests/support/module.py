"""The built module in the Foundry stand-in, against the real service."""

import base64
import json
import shutil
import time
from functools import cache
from itertools import combinations
from pathlib import Path

import msgpack
from jsonschema import Draft202012Validator

from standin import World
from support import bundles

ROOT = Path(__file__).parents[2]
API = 'game.modules.get("mischia").api'
PROMPT = ".mischia-prompt"


def install(folder):
    """Put the built module and the tap in `folder`, and return the module folders that a `Fight` takes."""
    shutil.copytree(bundles.build() / "module", folder / "mischia")
    (folder / "tap").mkdir()
    shutil.copy(Path(__file__).with_name("tap.js"), folder / "tap")
    (folder / "tap/module.json").write_text(json.dumps({"id": "tap", "esmodules": ["tap.js"]}))
    return folder / "tap", folder / "mischia"


@cache
def schema(event):
    return Draft202012Validator(json.loads((ROOT / f"protocol/schemas/{event}.request.json").read_bytes()))


class Fight(World):
    """A world whose GMs are connected to `service`, and whose actions also wait for Mischia to fall quiet.

    On leaving, it fails if Mischia caught an error of its own, or sent a request that breaks its schema.
    """

    def __init__(self, browser, modules, service, **switches):
        self.service = service
        self._requests = []
        super().__init__(browser, *modules, **switches)

    def __exit__(self, failure, *rest):
        try:
            requests = [] if failure else self.requests()
        finally:
            super().__exit__(failure, *rest)
        checked = set()
        for event, request in requests:
            if (text := json.dumps({**request, "id": "", "state": ""})) not in checked:
                checked.add(text)
                schema(event).validate(request)

    @property
    def versions(self):
        switches = self.server.switches
        return f"{switches.foundry_version} {switches.dnd5e_version}"

    def settle(self):
        deadline, before = time.monotonic() + 20, None
        while True:
            super().settle()
            now = [client.js("tap.state()") for client in self.open_clients()]
            if now == before and not any(waiting for _, waiting in now):
                return
            assert time.monotonic() < deadline, "Mischia never fell quiet"
            before = now

    def join(self, name, *, lang="en", storage=None, status="ok"):
        """Returns once that user sees `status`. GMs have the address and the key, and players do not."""
        if self.stored(f"User.{self.user(name)}")["role"] > 2:
            connection = {"format": 1, "address": self.service.url, "key": self.service.key}
            told = {"versions": self.versions}  # so that the self-check is not offered
            storage = {"mischia.connection": connection, "mischia.told": told} | (storage or {})
        client = super().join(name, lang=lang, storage=storage)
        if status:
            self.await_status(status, client)
        return client

    def await_status(self, status, *clients):
        for client in clients or self.open_clients():
            client.wait(f"(status) => {API}.status() === status", status)
            if status == "ok":
                client.wait("tap.surveyed()")
        self.settle()

    def zones(self, boxes, *, difficult=()):
        """Draw `{name: (x, y, width, height)}` as the scene's zones, each linked to all the others."""
        ids = [
            self.region(name, box, difficult=name in difficult).split(".")[-1] for name, box in boxes.items()
        ]
        self.link(ids, list(combinations(ids, 2)))

    def link(self, ids, added):
        """Make zones of these Regions, with these links besides those that the service finds."""
        stored = {"format": 1, "zones": [{"id": id_} for id_ in ids], "added": added}
        self.change(self.scene_uuid, {"flags": {"mischia": {"map": json.dumps(stored)}}})

    def change(self, uuid, fields):
        *parent, kind, id_ = self.uuids.get(uuid, uuid).split(".")
        self._operate("update", kind, ".".join(parent) or None, {"_id": id_, **fields})

    def requests(self):
        """Each (event, request) that the open tabs have sent to the service."""
        for client in self.open_clients():
            for frame in client.js("tap.frames.splice(0)"):
                data = msgpack.unpackb(base64.b64decode(frame)).get("data")
                if isinstance(data, list) and data[0] != "hello":
                    self._requests.append(tuple(data))
        return self._requests

    def id(self, name):
        return self.uuids[name].split(".")[-1]

    def names(self, ids):
        by_id = {self.id(name): name for name in self.uuids}
        return sorted(by_id[each] for each in ids)

    def view(self, client):
        return client.js(f"{API}.view(game.combats.contents[0])")

    def melees(self, client):
        return sorted(self.names(melee) for melee in self.view(client)["melees"])

    def zone_of(self, gm, name):
        zones = self.view(gm)["zones"]
        return next(zone["name"] or zone["id"] for zone in zones if self.id(name) in zone["creatures"])

    def allowance(self, gm, name):
        return next(each for each in self.view(gm)["allowances"] if each["creature"] == self.id(name))

    def act(self, client, kind, **fields):
        """Send an event through the macros' API, without waiting for any question. Creatures go by name."""

        def ids(value):
            if isinstance(value, list):
                return [ids(each) for each in value]
            return self.id(value) if isinstance(value, str) and value in self.uuids else value

        event = {"type": kind} | {key: ids(value) for key, value in fields.items()}
        client.run(f"(event) => void {API}.act(event, game.combats.contents[0])", event)


def cards(client):
    """Mischia's part of each message that this user can see, on one line."""
    texts = client.page.locator(".chat-log .mischia-card").all_inner_texts()
    return [" ".join(text.split()) for text in texts]


def prompts(client):
    return [
        " ".join(text.split()) for text in client.page.locator(f"{PROMPT} .window-content").all_inner_texts()
    ]


def choose(client, *texts):
    """Click the choices that hold these texts."""
    for text in texts:
        client.click(client.page.locator(f"{PROMPT} .mischia-choice", has_text=text))


def answer(client, how, text=""):
    """Click "take" or "decline" on the first attack on offer."""
    client.click(client.page.locator(f"{PROMPT} [data-answer={how}]", has_text=text).first)


def press(client, kind):
    """Click the last card button of a kind: allow, push, pull, hinder, save or damage."""
    client.click(f".chat-log [data-mischia={kind}]")


def hold(client, token):
    """Pick a token up, and keep it in the hand."""
    client.point(token)
    client.page.mouse.down()


def label(client, place=None):
    """The lines of the drag label, once the pointer is at `place`."""
    if place:
        client.point(place)
        client.js("new Promise(requestAnimationFrame)")  # Pointer events come with the next frame.
        client.settle()
    return client.page.locator(".mischia-drag-label > div").all_inner_texts()


def left(client):
    """What the tracker says that each creature has left, and which auras cover it."""
    rows = client.page.locator("#combat .combatant:has(.mischia-left)").all()
    marks = "(row) => [...row.querySelectorAll('.mischia-left, .mischia-aura')].map((each) => each.title)"
    return {row.locator(".name").inner_text(): row.evaluate(marks) for row in rows}


def hud_move(client, token, text):
    """Right-click a token, and click one of the moves under it."""
    client.click(client.hud(token).locator(".mischia-hud-moves button", has_text=text))


def templates(client):
    """The scene's templates as stored, each with the name of its `item`."""
    return client.js("""[...canvas.scene.templates, ...canvas.scene.regions]
      .filter(({ flags }) => flags.dnd5e)
      .map((each) => ({ ...each.toObject(), item: fromUuidSync(each.flags.dnd5e.item).name }))""")
