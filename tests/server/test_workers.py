"""Heavy requests run in other processes. A paused worker stands for one that is taking its time."""

import asyncio
import contextlib
import sys

import psutil
import pytest

from mischia.client import Client
from mischia.server import answers, limits
from support.service import KEY, Service, wait_until
from support.wire import Wire

SURVEY = {"protocol": 1, "id": "map", "zones": []}


def workers(pid=None):
    found = []
    for child in psutil.Process(pid).children():
        with contextlib.suppress(psutil.Error):
            found += [child] if "mischia.server.worker" in child.cmdline() else []
    return found


@pytest.fixture
async def wire(http):
    """A client whose first survey has started a worker."""
    wire = await Wire.join(http, KEY)
    assert (await wire.call("survey", SURVEY))["kind"] == "survey"
    return wire


async def test_other_tables_are_served_while_a_heavy_request_runs(http, wire, engage):
    (worker,) = workers()
    worker.suspend()
    heavy = asyncio.create_task(wire.call("survey", SURVEY))
    other = await Wire.join(http, KEY)
    assert (await other.call("resolve", engage))["kind"] == "done"
    assert (await other.call("survey", SURVEY))["kind"] == "survey"
    assert not heavy.done()
    worker.resume()
    assert (await heavy)["kind"] == "survey"


async def test_work_that_takes_too_long_is_stopped_and_answered(wire, monkeypatch):
    (worker,) = workers()
    worker.suspend()
    with monkeypatch.context() as patch:
        patch.setattr(limits, "WORK_SECONDS", 0.1)
        reply = await wire.call("survey", SURVEY)
    assert (reply["code"], reply["id"]) == ("limit", "map")
    assert (await wire.call("survey", SURVEY))["kind"] == "survey"
    assert worker not in workers()


async def test_a_worker_that_dies_is_answered_for_and_replaced(wire):
    (worker,) = workers()
    worker.suspend()
    asyncio.get_running_loop().call_later(0.3, worker.kill)
    assert (await wire.call("survey", SURVEY))["code"] == "internal"
    assert (await wire.call("survey", SURVEY))["kind"] == "survey"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no timer to stop a request with")
async def test_a_small_request_that_runs_long_is_stopped_and_done_in_a_worker(http, engage, monkeypatch):
    tries = []

    def endless(request):
        tries.append(request["id"])
        while True:
            with contextlib.suppress(Exception):
                sum(range(1000))

    monkeypatch.setitem(answers.EVENTS, "resolve", answers.Event(endless, limits.MAX_BYTES))
    wire = await Wire.join(http, KEY)
    assert (await wire.call("resolve", engage))["kind"] == "done"
    assert (await wire.call("resolve", engage | {"id": "second"}))["kind"] == "done"
    assert tries == ["first"]


def test_a_killed_service_leaves_no_worker_behind():
    with Service() as service, Client(service.url, service.key) as client:
        client.call("survey", SURVEY)
        (worker,) = workers(service.process.pid)
        service.kill()

        def ended():
            try:
                return worker.status() == psutil.STATUS_ZOMBIE
            except psutil.NoSuchProcess:
                return True

        assert wait_until(ended)
