"""The key, origins, and the limits on one client."""

import asyncio
import contextlib
import json

import aiohttp
import msgpack
import msgspec
import pytest

from mischia.protocol import MAX_REPLY_BYTES
from mischia.server import events, limits, sockets
from support.service import KEY
from support.wire import CONNECT_ERROR, DISCONNECT, PATH, Wire, packed_event

HELLO = packed_event("hello", b"\xc0")


class Padded(msgspec.Struct, tag="done", tag_field="kind"):
    pad: str


def padded(request):
    """A reply of the `size` that the request asks for."""
    empty = len(msgspec.msgpack.encode(Padded("x" * 2**16))) - 2**16
    return Padded("x" * (msgpack.unpackb(request)["size"] - empty))


@pytest.fixture
async def wire(http):
    return await Wire.join(http, KEY)


@pytest.mark.parametrize(
    "auth",
    [None, {}, KEY, [KEY], {"key": ""}, {"key": 5}, {"key": KEY[:-1]}, {"key": KEY + "é"}, {"key": [KEY]}],
)
async def test_without_the_key_nothing_is_resolved(http, log, auth, engage):
    wire = await Wire.open(http)
    refusal = await wire.greet(auth)
    assert (refusal["type"], refusal["data"]["data"]) == (CONNECT_ERROR, {"code": "wrong_key"})
    await wire.socket.send_bytes(packed_event("resolve", msgpack.packb(engage)))
    assert await wire.greet(auth) is None
    assert not any(KEY[:-1] in line or "resolve" in line for line in log)


async def test_a_connection_has_one_try_at_the_key(http):
    wire = await Wire.open(http)
    await wire.greet({"key": "wrong"})
    assert await wire.greet({"key": KEY}) is None


async def test_a_client_that_never_shows_the_key_is_dropped(http, log, monkeypatch):
    monkeypatch.setattr(limits, "GREETING_SECONDS", 0.2)
    admitted, stranger = await Wire.join(http, KEY), await Wire.open(http)
    assert await stranger.exchange(HELLO) is None
    assert "has not shown the key" in log[-1]
    assert (await admitted.call("hello"))["kind"] == "hello"


async def test_a_client_with_the_json_parser_is_told_in_json(http):
    wire = await Wire.open(http)
    await wire.socket.send_str('40{"key": "k"}')
    kind, _, refusal = (await wire.socket.receive_str()).partition("{")
    refusal = json.loads("{" + refusal)
    assert (kind, refusal["data"]) == ("44", {"code": "wrong_parser"})
    assert "msgpack parser" in refusal["message"]


@pytest.mark.parametrize("text", ["", "hello", "4" + "[" * 4000], ids=["empty", "no packet", "deep"])
async def test_text_that_is_no_packet_ends_the_connection(wire, log, text):
    await wire.socket.send_str(text)
    assert await wire.next_frame() is None
    assert "not Engine.IO" in log[1]


async def test_a_client_that_says_goodbye_and_stays_is_dropped(wire, log, monkeypatch):
    monkeypatch.setattr(limits, "GREETING_SECONDS", 0.05)
    assert await wire.exchange(msgpack.packb({"type": DISCONNECT, "nsp": "/"})) is None
    assert "without closing" in log[-1]


async def test_polling_is_refused_with_the_reason(http):
    response = await http.get("/socket.io/?EIO=4&transport=polling")
    assert response.status == 400
    assert "websocket" in await response.text()


async def test_any_origin_may_connect_unless_some_are_named(http, connect):
    assert (await connect(http, headers={"Origin": "https://any.test"})).connected


async def test_named_origins_and_the_board_are_the_only_ones(serve, connect, log):
    http = await serve(origins=("https://foundry.test",))
    for origin in ("https://foundry.test", str(http.make_url(""))):
        assert (await connect(http, headers={"Origin": origin})).connected
    for origin in ("http://foundry.test", "https://foundry.test.other.test", "null"):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await http.ws_connect(PATH, origin=origin)
        assert f"'{origin}' is not among --origins" in log[-1]


async def test_a_request_of_the_largest_size_is_read_and_one_byte_more_is_not(wire):
    def sized(size):
        request = {"id": "big", "pad": "x" * 2**16}
        return request | {"pad": "x" * (2**16 + size - len(msgpack.packb(request)))}

    assert (await wire.call("hello", sized(limits.MAX_BYTES)))["kind"] == "hello"
    reply = await wire.call("hello", sized(limits.MAX_BYTES + 1))
    assert (reply["code"], reply["id"]) == ("limit", "big")
    assert str(limits.MAX_BYTES) in reply["message"]


async def test_a_message_too_large_to_answer_ends_the_connection_and_is_logged(wire, log):
    with contextlib.suppress(ConnectionError):
        await wire.socket.send_bytes(bytes(limits.MAX_FRAME_BYTES + 1))
    assert await wire.next_frame() is None
    async with asyncio.timeout(30):
        while " dropped: " not in log[-1]:
            await asyncio.sleep(0.01)
    assert "exceeds limit" in log[-1]


async def test_a_stock_client_reads_the_largest_reply_and_is_refused_a_larger(http, connect, monkeypatch):
    monkeypatch.setitem(events.EVENTS, "resolve", events.Event(padded, limits.MAX_BYTES))
    client = await connect(http)
    assert (await client.call("resolve", {"size": MAX_REPLY_BYTES}))["kind"] == "done"
    reply = await client.call("resolve", {"id": "big", "size": MAX_REPLY_BYTES + 1})
    assert (reply["kind"], reply["code"], reply["id"]) == ("malformed", "limit", "big")
    assert str(MAX_REPLY_BYTES) in reply["message"]


@pytest.mark.parametrize(
    "packed",
    [b"\xa3\xed\xa0\xbd", b"\x81\x80\x01", b"\xd4\x00\x00", b"\x91" * 500 + b"\xc0"],
    ids=["half an emoji", "map as key", "extension", "nested"],
)
async def test_a_request_that_is_not_plain_data_is_answered(wire, packed):
    assert (await wire.exchange(packed_event("resolve", packed)))["data"][0]["code"] == "invalid"


@pytest.mark.parametrize(
    "packed",
    [b"", b"\xc1", b"\xdd\xff\xff\xff\xff", b"\xc0\xc0", b"\x91" * 1_000_000 + b"\xc0"],
    ids=["cut", "no such type", "huge array", "bytes left over", "nested without end"],
)
async def test_bytes_that_are_no_packet_end_the_connection_and_are_logged(http, wire, log, packed):
    assert await wire.exchange(packed_event("resolve", packed)) is None
    assert "not a Socket.IO packet in msgpack" in log[1]
    assert (await (await Wire.join(http, KEY)).call("hello"))["kind"] == "hello"


async def test_a_flood_is_refused_while_other_clients_are_served(serve):
    http = await serve(rate=2)
    flood, other = await Wire.join(http, KEY), await Wire.join(http, KEY)
    replies = [await flood.call("hello") for _ in range(100)]
    assert {reply["kind"] for reply in replies[: 2 * limits.BURST_SECONDS - 1]} == {"hello"}
    assert "More than 2 requests a second" in {
        reply.get("message", "").partition(":")[0] for reply in replies
    }
    assert (await other.call("hello"))["kind"] == "hello"
    await asyncio.sleep(0.6)
    assert (await flood.call("hello"))["kind"] == "hello"


async def test_a_client_that_reads_no_replies_is_sent_few_and_is_dropped(serve, log, monkeypatch):
    monkeypatch.setitem(sockets.OPTIONS, "ping_interval", 0.1)
    monkeypatch.setitem(sockets.OPTIONS, "ping_timeout", 1)
    wire = await Wire.join(await serve(), KEY)
    monkeypatch.setitem(events.EVENTS, "resolve", events.Event(padded, limits.MAX_BYTES))
    for _ in range(200):
        await wire.socket.send_bytes(packed_event("resolve", msgpack.packb({"size": 2**20})))
    async with asyncio.timeout(30):
        while " left: " not in log[-1]:
            await asyncio.sleep(0.01)
    assert sum("-> done" in line for line in log) < 100
