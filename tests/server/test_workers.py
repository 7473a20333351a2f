"""Heavy requests run in other processes. A paused worker stands for one that is taking its time."""

import asyncio
import socket

import msgpack
import pebble
import psutil
import pytest

from mischia.client import Client
from mischia.server import events, limits
from support.service import KEY, Service, wait_until, workers
from support.wire import Wire, packed_event

SURVEY = {"protocol": 1, "id": "map", "zones": []}


@pytest.fixture(autouse=True)
def light_workers(monkeypatch):
    """Any event will do, and `hello` spares each worker the import of shapely."""
    monkeypatch.setitem(events.EVENTS, "hello", events.EVENTS["hello"]._replace(heavy_bytes=2))
    monkeypatch.setattr(pebble.CONSTS, "term_timeout", 0.1)  # A paused process ends only when it is killed.


async def heavy(wire, name="heavy"):
    return await wire.call("hello", {"id": name})


async def with_paused_worker(http):
    wire = await Wire.join(http, KEY)
    assert (await heavy(wire))["kind"] == "hello"
    (worker,) = workers()
    worker.suspend()
    return wire, worker


async def ended(worker):
    await asyncio.to_thread(wait_until, lambda: worker not in workers())


async def test_other_clients_are_served_while_a_heavy_request_runs(http, engage):
    wire, worker = await with_paused_worker(http)
    slow = asyncio.create_task(heavy(wire))
    other = await Wire.join(http, KEY)
    assert (await other.call("resolve", engage))["kind"] == "done"
    assert (await heavy(other))["kind"] == "hello"
    assert not slow.done()
    worker.resume()
    assert (await slow)["kind"] == "hello"


async def test_work_that_takes_too_long_is_stopped_and_answered(http, monkeypatch):
    wire, worker = await with_paused_worker(http)
    with monkeypatch.context() as patch:
        patch.setattr(limits, "WORK_SECONDS", 0.1)
        reply = await heavy(wire)
    assert (reply["code"], reply["id"]) == ("limit", "heavy")
    assert (await heavy(wire))["kind"] == "hello"
    await ended(worker)


async def test_a_worker_that_dies_is_answered_for_and_replaced(http):
    wire, worker = await with_paused_worker(http)
    asyncio.get_running_loop().call_later(0.1, worker.kill)
    assert (await heavy(wire))["code"] == "internal"
    assert (await heavy(wire))["kind"] == "hello"


async def test_an_idle_worker_is_ended(http, monkeypatch):
    monkeypatch.setattr(limits, "WORKER_IDLE_SECONDS", 0.1)
    _wire, worker = await with_paused_worker(http)
    await ended(worker)


async def test_the_waiting_requests_of_a_client_that_has_gone_are_dropped(http, log):
    gone, worker = await with_paused_worker(http)
    for _ in range(5):
        await gone.socket.send_bytes(packed_event("hello", msgpack.packb({"id": "gone"})))
    gone.socket.get_extra_info("socket").shutdown(socket.SHUT_RDWR)
    assert (await (await Wire.join(http, KEY)).call("hello"))["kind"] == "hello"
    worker.resume()
    await asyncio.to_thread(wait_until, lambda: any(" left: " in line for line in log))
    assert sum("'gone'" in line for line in log) <= 1


@pytest.mark.parametrize("rooms", [1, 400], ids=["in the service", "in a worker"])
async def test_many_walls_are_remembered_where_their_hash_will_be_sent(http, engage, rooms):
    zones = [{"id": str(room), "name": "x" * 200} for room in range(rooms)]
    walls = [{"c": [x, 0, x, 100]} for x in range(1000, 10_000)]
    wire, named = await Wire.join(http, KEY), {"hash": f"many walls in {rooms} rooms"}
    for given in (named | {"all": walls}, named):
        table = engage["table"] | {"zones": zones, "walls": given}
        assert (await wire.call("resolve", engage | {"table": table}))["kind"] == "done"


async def test_a_client_far_ahead_of_its_replies_is_made_to_wait(http):
    wire, worker = await with_paused_worker(http)
    large, sent = packed_event("hello", msgpack.packb("x" * 2**20)), 0
    with pytest.raises(TimeoutError):
        for sent in range(1, 100):  # noqa: B007
            await asyncio.wait_for(wire.socket.send_bytes(large), 0.3)
    worker.resume()
    for _ in range(sent):
        assert msgpack.unpackb(await wire.next_frame())["data"][0]["kind"] == "hello"


def test_a_killed_service_leaves_no_process_behind():
    with Service() as service, Client(service.url, service.key) as client:
        client.call("survey", SURVEY)
        children = psutil.Process(service.process.pid).children()
        service.kill()

        def is_over(process):
            try:
                return process.status() == psutil.STATUS_ZOMBIE
            except psutil.NoSuchProcess:
                return True

        assert children and wait_until(lambda: all(map(is_over, children)))
