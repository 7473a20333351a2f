"""Whatever arrives is answered, and never with `internal`. MISCHIA_FUZZ is the number of inputs in all."""

import copy
import json
import random
from functools import cache

import msgpack
from hypothesis import HealthCheck, given, note, settings
from hypothesis import strategies as st

from mischia.server.events import answer
from mischia.server.packets import Packet
from support.realistic import FIREBALL, Fight
from support.selection import cases
from support.wire import CONNECT, EVENT, packed_event

fuzz = settings(max_examples=cases("MISCHIA_FUZZ", 1000) // 4, suppress_health_check=list(HealthCheck))

NUMBERS = [0, 1, -1, 2, 5, 20, 99, 0.5, 1e-9, 1e-320, 1000, 10**6, 10**7, -(10**7), 1e10, 2**63, 1e308]
WORDS = [
    "",
    "outside",
    "dead",
    "prone",
    "grappled",
    "unconscious",
    "marker",
    "player",
    "m",
    "any",
    "1/0",
    "é\n🐉",
]
SCALARS = st.none() | st.booleans() | st.floats() | st.sampled_from(NUMBERS + WORDS) | st.text(max_size=5)
JUNK = st.recursive(
    SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=3), inner), max_leaves=4
)
CHANGES = st.sampled_from([1, 1, 1, 2, 2, 3])
EXTRAS = {
    "hidden": True,
    "bystander": True,
    "statuses": ["dead"],
    "applied": -2,
    "traits": ["marker"],
    "by": "player",
    "force": True,
    "preview": True,
    "undo": True,
    "teleport": True,
    "elevation": 30,
    "top": 5,
    "size": 4,
    "grid": 1,
    "options": {"refusals": "warn", "player_zones": "shown", "leaving": "whole_move"},
}


@cache
def samples():
    """Valid requests for every event and query, on a fight with melees, lasting effects and a history."""
    fight = Fight(8).play_rounds(2)
    a, b, c, *_ = fight.creatures
    zone = fight.table["zones"][1]["id"]
    cloud = {
        "range": 120,
        "shape": "sphere",
        "size": 20,
        "traits": ["zone", "obscuring"],
        "triggers": ["enter"],
    }
    aura = {"range": "self", "shape": "emanation", "size": 15, "traits": ["aura", "difficult"], "rounds": 3}
    bolt = {"range": "self", "shape": "line", "size": 100, "spell_level": 3}
    hinder = {"type": "hinder", "targets": [b], "speed": {"source": "frost", "feet": -10}}
    fight.play({"type": "use", "actor": a, "item": cloud, "at": [b]})
    fight.play({"type": "use", "actor": c, "item": aura})
    fight.play(hinder)
    effect, _ = (each["id"] for each in fight.settle({"type": "sync"})[1]["gm"]["view"]["effects"])
    items = [
        {"dnd5e": FIREBALL},
        *({"item": item} for item in (cloud, aura, bolt, {"range": 20, "reach": 5})),
    ]
    events = [
        fight.move()["event"],
        hinder,
        *({"type": "use", "actor": a, "at": [b]} | item for item in items),
        *({"type": name} for name in ("sync", "undo", "end_combat")),
        *({"type": name, "actor": a} for name in ("leave", "dash", "disengage", "undo")),
        *({"type": name, "actor": a, "target": b} for name in ("engage", "teleport")),
        *({"type": name, "actor": a, "zone": zone} for name in ("go", "teleport", "place")),
        *({"type": name, "actor": a, "targets": [b, c]} for name in ("push", "pull")),
        *({"type": name, "creatures": [a, b]} for name in ("formation", "merge", "split")),
        {"type": "end", "effect": effect},
        {"type": "shift", "effect": effect, "zone": zone},
        {"type": "spare", "effect": effect, "creatures": [b]},
    ]
    queries = [
        {"type": "now", "actor": a, "items": items},
        {"type": "way", "actor": a, "zone": zone},
        *({"type": "way", "actor": a, "target": b} | item for item in items),
        *({"type": "aims", "actor": a} | item for item in items),
    ]
    base = {"protocol": 1, "id": "fuzz", "table": fight.table, "state": fight.state}
    answers = {"roll": 12, "attacks": [], "aim": None}
    return [("resolve", base | {"event": event, "answers": answers}) for event in events] + [
        ("advise", base | {"query": query}) for query in queries
    ]


def anywhere(data, choices):
    """Hypothesis favours the first choices, which in a document are its version and id."""
    return random.Random(data.draw(st.binary(min_size=4, max_size=4))).choice(choices)


def places(value):
    """Every (container, key) inside a document."""
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def mutate(data, document, words):
    """Most changes keep the value's type, so that they pass validation and reach the rules."""
    if not (found := list(places(document))):
        return
    holder, key = anywhere(data, found)
    value = holder[key]
    match anywhere(data, ["alike"] * 5 + ["remove", "remove", "repeat", "junk"]), value:
        case "remove", _:
            del holder[key]
        case "repeat", _ if isinstance(holder, list):
            holder.append(copy.deepcopy(value))
        case "repeat", _:
            holder[data.draw(st.sampled_from(words))] = holder.pop(key)
        case "alike", bool():
            holder[key] = not value
        case "alike", int() | float():
            holder[key] = data.draw(st.sampled_from([*NUMBERS, value + 1, value - 1, value + 1200]))
        case "alike", str():
            holder[key] = data.draw(st.sampled_from(words))
        case "alike", list():
            del value[data.draw(st.integers(0, len(value))) :]
        case "alike", dict():
            name = data.draw(st.sampled_from(sorted(EXTRAS)))
            value[name] = copy.deepcopy(EXTRAS[name])
        case _:
            holder[key] = data.draw(JUNK)


def draw_request(data):
    event, request = data.draw(st.sampled_from(samples()))
    request = copy.deepcopy(request) | data.draw(st.sampled_from([{}, {"by": "player"}]))
    ids = [each["id"] for part in ("creatures", "zones") for each in request["table"][part]]
    return event, request, ids * 2 + WORDS


def ask(event, packed):
    result = answer(event, packed)
    reply = msgpack.unpackb(result.reply)
    assert reply.get("code") != "internal", result.result
    assert result.result.isprintable()
    return reply


def check(event, request):
    """The state that a reply hands out must also be one that the service can go on from."""
    note(f"{event}: {request!r}")
    reply = ask(event, msgpack.packb(request, unicode_errors="surrogatepass"))
    if reply["kind"] == "done":
        table = request["table"] | {"round": min(request["table"].get("round", 1) + 1, 10**6)}
        sync = {
            "protocol": 1,
            "id": "next",
            "table": table,
            "state": reply["state"],
            "event": {"type": "sync"},
        }
        assert ask("resolve", msgpack.packb(sync))["kind"] == "done"


def test_the_samples_are_valid():
    assert all(ask(event, msgpack.packb(request))["kind"] != "malformed" for event, request in samples())


@fuzz
@given(st.data())
def test_a_changed_request(data):
    event, request, words = draw_request(data)
    for _ in range(data.draw(CHANGES)):
        mutate(data, request, words)
    check(event, request)


@fuzz
@given(st.data())
def test_a_changed_event_or_query(data):
    event, request, words = draw_request(data)
    asked = {key: request.pop(key) for key in ("event", "query", "answers") if key in request}
    for _ in range(data.draw(CHANGES)):
        mutate(data, asked, words)
    check(event, request | asked)


@fuzz
@given(st.data())
def test_a_changed_state(data):
    event, request, words = draw_request(data)
    state = json.loads(request["state"])
    for _ in range(data.draw(CHANGES)):
        mutate(data, state, words)
    check(event, request | {"state": json.dumps(state)})


@fuzz
@given(st.data())
def test_changed_bytes(data):
    event, request, _ = draw_request(data)
    greeting = msgpack.packb({"type": CONNECT, "nsp": "/", "data": {"key": "k"}})
    short = packed_event(event, msgpack.packb({"id": "a"}), 300)
    frame = bytearray(
        data.draw(st.sampled_from([packed_event(event, msgpack.packb(request)), short, greeting]))
    )
    for _ in range(data.draw(CHANGES)):
        at = anywhere(data, range(len(frame) + 1))
        frame[at : at + data.draw(st.sampled_from([1, 1, 1, 0, 4, 10**6]))] = data.draw(st.binary(max_size=2))
    packet = Packet()
    packet.decode(bytes(frame))
    if packet.packet_type != EVENT:
        assert isinstance(packet.data, str | None)
    elif packet.data[0] == "request":
        ask(event, packet.data[2])
    else:
        assert packet.data[0] == "unreadable" and packet.data[1]
