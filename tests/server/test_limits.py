"""At and past the stated limits, a service under a cap on memory and processor time answers and lives."""

import gzip
import sys

import aiohttp
import msgpack
import psutil
import pytest

from mischia.canvas.shapes import MAX_POINTS, MAX_RING_POINTS
from mischia.protocol.requests import MAX_WALLS
from mischia.rules.record import MAX_CREATURES, MAX_ZONES
from mischia.server.limits import MAX_BYTES, MAX_FRAME_BYTES
from support.realistic import FIREBALL, Fight
from support.service import Service
from support.wire import Wire, aura_bearers, packed_event

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can cap another process")

HEAD = {"protocol": 1, "id": "big"}
PAIR = [{"id": "a", "side": "party"}, {"id": "b", "side": "foes"}]
RING = [0.5] * 2 * MAX_RING_POINTS


def request(event=None, **table):
    return HEAD | {"table": {"creatures": PAIR} | table, "event": event or {"type": "sync"}}


def aliases():
    levels = [f"l{n + 1}: &l{n + 1} [{', '.join([f'*l{n}'] * 9)}]" for n in range(30)]
    return "\n".join(["l0: &l0 [x]", *levels]).encode()


TOO_MUCH = {
    "creatures": lambda: request(creatures=[{"id": str(n), "side": "s"} for n in range(MAX_CREATURES + 1)]),
    "zones": lambda: request(zones=[{"id": str(n)} for n in range(MAX_ZONES + 1)]),
    "points of a ring": lambda: request(zones=[{"id": "z", "shape": [[*RING, 1, 1]]}]),
    "points in all": lambda: request(
        zones=[{"id": "z", "shape": [RING] * (MAX_POINTS // MAX_RING_POINTS + 1)}]
    ),
    "formula": lambda: request(
        {"type": "use", "actor": "a", "dnd5e": FIREBALL | {"range": {"value": "1+" * 9999}}}
    ),
    "empty lists": lambda: request(creatures=[[]] * (MAX_BYTES - 100)),
    "bytes": lambda: request() | {"state": "x" * MAX_BYTES},
}


@pytest.fixture(scope="module")
def service():
    """Its workers inherit the caps."""
    with Service() as service:
        process = psutil.Process(service.process.pid)
        process.rlimit(psutil.RLIMIT_AS, (2**30, 2**30))
        process.rlimit(psutil.RLIMIT_CPU, (20, 20))
        yield service
        assert service.running and "Traceback" not in service.output


@pytest.fixture
async def wire(service):
    async with aiohttp.ClientSession() as session:
        yield await Wire.join(session, service.key, service.url)


async def test_the_largest_table_is_played(wire):
    fight = Fight(MAX_CREATURES)
    fight.table["zones"] += [{"id": str(n)} for n in range(MAX_ZONES - len(fight.table["zones"]))]
    for sent in (fight.move(), fight.spell()):
        assert (await wire.call("resolve", sent))["kind"] == "done"


@pytest.mark.parametrize("what", TOO_MUCH)
async def test_too_much_is_refused_as_a_limit(wire, what):
    reply = await wire.call("resolve", TOO_MUCH[what]())
    assert (reply["kind"], reply["code"], reply["id"]) == ("malformed", "limit", "big")


async def test_a_table_whose_reply_would_be_too_large(wire):
    assert (await wire.call("resolve", aura_bearers(450)))["kind"] == "done"
    reply = await wire.call("resolve", aura_bearers(MAX_CREATURES))
    assert reply["path"] == "$.table.creatures"
    assert (reply["kind"], reply["code"], reply["id"]) == ("malformed", "limit", "auras")


async def test_too_many_walls(wire):
    reply = await wire.call("survey", HEAD | {"zones": [], "walls": [{"c": [0, 0, 1, 1]}] * (MAX_WALLS + 1)})
    assert (reply["code"], reply["path"]) == ("limit", "$.walls")


@pytest.mark.parametrize("data", [aliases(), b"[" * 100_000], ids=["aliases", "nesting"])
async def test_a_file_that_would_swell(wire, data):
    reply = await wire.call(
        "campaign",
        HEAD | {"command": {"type": "open_file", "name": "swell.yaml", "data": gzip.compress(data)}},
    )
    assert reply["kind"] == "malformed" and "swell.yaml" in reply["message"]


async def test_a_state_nested_without_end(wire):
    reply = await wire.call("resolve", request() | {"state": '{"x":' + "[" * 100_000})
    assert reply["code"] == "state_damaged"


async def test_millions_of_arguments_are_not_unpacked(wire, service):
    count = MAX_FRAME_BYTES - 100
    arguments = msgpack.Packer().pack_array_header(count + 1) + b"\xa5hello" + b"\x90" * count
    frame = packed_event("hello", b"").removesuffix(b"\x92\xa5hello") + arguments
    assert (await wire.exchange(frame))["data"][0]["kind"] == "hello"
    assert psutil.Process(service.process.pid).memory_info().rss < 200 * 2**20
