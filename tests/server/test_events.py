"""Every request gets an answer, through a stock Socket.IO client."""

import asyncio

import msgpack
import pytest

from mischia import __version__
from mischia.server import events, limits, sockets
from support.rooms import box
from support.service import KEY
from support.wire import Wire, packed_event


@pytest.fixture
async def client(http, connect):
    return await connect(http)


async def test_hello_says_what_the_service_is(client):
    hello = {"kind": "hello", "protocol": 1, "version": __version__, "max_bytes": limits.MAX_BYTES}
    assert await client.call("hello") == hello


async def test_a_fight_begun_on_one_service_goes_on_at_another(serve, connect, engage):
    first = await (await connect(await serve())).call("resolve", engage)
    sync = engage | {"id": "second", "event": {"type": "sync"}, "state": first["state"]}
    second = await (await connect(await serve())).call("resolve", sync)
    assert [set(melee) for melee in second["gm"]["view"]["melees"]] == [{"fighter", "ogre"}]


async def test_advice_surveys_rooms_and_files_are_served(client, engage):
    head = {"protocol": 1, "id": "a"}
    advice = await client.call(
        "advise", head | {"table": engage["table"], "query": {"type": "now", "actor": "ogre"}}
    )
    assert advice["kind"] == "now"

    rooms = [{"id": f"x{x}", "shape": [[x, 0, x + 500, 0, x + 500, 500, x, 500]]} for x in (0, 500)]
    survey = await client.call("survey", head | {"zones": rooms})
    assert {"x0", "x500"} in [set(link) for link in survey["links"]]

    found = await client.call("rooms", head | {"walls": box(0, 0, 5, 5)})
    assert [room["middle"] for room in found["rooms"]] == [[250, 250]]


async def test_a_bad_field_is_named(client, engage):
    engage["table"]["creatures"][1]["side"] = 5
    reply = await client.call("resolve", engage)
    assert (reply["kind"], reply["id"], reply["path"]) == ("malformed", "first", "$.table.creatures[1].side")


async def test_a_request_of_the_wrong_shape_is_answered(client):
    for event in events.EVENTS.keys() - {"hello"}:
        for data in [None, 5, "text", b"bytes", [], {}, ("two", "arguments")]:
            assert (await client.call(event, data))["code"] in ("invalid", "protocol"), (event, data)


@pytest.mark.parametrize("event", ["resolv", "connect", "disconnect", "request", "*", ""])
async def test_an_unknown_event_is_told_the_known_ones(client, event):
    reply = await client.call(event, {"id": "a"})
    assert (reply["code"], reply["id"]) == ("unknown_event", "a")
    assert "resolve" in reply["message"]
    assert (await client.call("hello"))["kind"] == "hello"


@pytest.mark.parametrize("faulty", [lambda request: 1 / 0, lambda request: {"kind": object()}])
async def test_a_fault_of_ours_is_answered_and_logged_in_one_line(client, engage, log, monkeypatch, faulty):
    monkeypatch.setitem(events.EVENTS, "resolve", events.Event(faulty, limits.MAX_BYTES))
    reply = await client.call("resolve", engage)
    assert (reply["code"], reply["id"]) == ("internal", "first")
    assert "Error" in log[-2] and ".py:" in log[-2] and "\n" not in log[-2]


async def test_replies_keep_their_order_though_some_come_from_workers(client, engage):
    replies = asyncio.Queue()
    for number in range(20):
        await client.emit(
            "survey" if number % 5 == 0 else "resolve", engage | {"id": str(number)}, callback=replies.put
        )
    assert [(await replies.get())["id"] for _ in range(20)] == [str(number) for number in range(20)]


async def test_a_client_that_sends_many_requests_at_once_lets_the_others_in(http, log):
    hasty, other = await Wire.join(http, KEY), await Wire.join(http, KEY)
    for _ in range(200):
        await hasty.socket.send_bytes(packed_event("hello", msgpack.packb({"id": "hasty"})))
    await other.call("hello", {"id": "other"})
    assert sum("'hasty'" in line for line in log) < 100


async def test_the_heartbeat_keeps_a_busy_client_and_drops_a_silent_one(serve, connect, log, monkeypatch):
    monkeypatch.setitem(sockets.OPTIONS, "ping_interval", 0.1)
    monkeypatch.setitem(sockets.OPTIONS, "ping_timeout", 1)
    http = await serve()
    busy, _silent = await connect(http), await Wire.join(http, KEY)
    async with asyncio.timeout(60):
        while not any(" left: " in line for line in log):
            await busy.call("hello")
            await asyncio.sleep(0.05)
    await asyncio.sleep(0.2)
    assert ((await busy.call("hello"))["kind"], sum(" left: " in line for line in log)) == ("hello", 1)


async def test_each_event_is_one_line_with_the_clients_text_escaped(client, engage, log):
    await client.call("resolve", engage | {"id": "a\n\x1b[2Jb"})
    await client.call("resolve", engage | {"\r\u202e": 1})
    connected, done, bad = log
    assert connected.startswith("127.0.0.1:") and connected.endswith(" connected")
    assert r"resolve 'a\n\x1b[2Jb' 'engage' -> done" in done
    assert "malformed invalid" in bad
    assert all(line.isascii() and line.isprintable() and KEY not in line for line in log)
