"""Campaigns over the wire: what reaches players, what their link can do, and what outlasts a crash."""

import asyncio
import json
import random
import re
import sys
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import ifaddr
import msgpack
import psutil
import pytest

from mischia.campaign.desk import Command
from mischia.server import events, limits
from mischia.server.settings import Settings
from support import fights
from support.browsers import Browser
from support.editing import request
from support.events import ITEMS, STATUSES, WALLS
from support.selection import cases
from support.service import KEY, Service
from support.wire import CONNECT_ERROR, Wire

ZONES = ["zonehall", "zoneyard", "zonepit"]
FIGURES = {"hp": 977, "ac": 913, "initiative_bonus": 871, "cr": 853, "top_speed": 829}
CLAW = {"name": "Claw", "range": 811, "attack": "ranged", "to_hit": 797, "dc": 787, "damage": "secretdice"}
AURA = {"identifier": "stench", "range": "self", "area": "10 ft emanation", "triggers": ["start"]}
HEROES, MONSTERS, LURKERS = ["elf", "dwarf"], ["secretid1", "secretid2"], ["lurker1", "lurker2"]


def leaves(value):
    if isinstance(value, dict | list):
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from leaves(each)
    else:
        yield value


async def set_the_table(gm, rng):
    """Every zone, hidden creature and figure of a monster has a name or a number that nothing else has."""
    items = rng.sample([*ITEMS, *WALLS], 8)
    cast = [{"id": id, "side": "party", "hp": 40, "items": items} for id in HEROES]
    foe = {"side": "foes", "items": [CLAW, *items], "auras": [AURA], **FIGURES}
    cast += [{"id": id, "name": f"Wolf {n}", **foe} for n, id in enumerate(MONSTERS, 1)]
    cast += [{"id": id, "name": id, "hidden": True, **foe} for id in LURKERS]
    reply = await gm.play(
        *({"do": "add_zone", "id": id, "name": id, "adjacent": ZONES[:at]} for at, id in enumerate(ZONES)),
        *({"do": "add_creature", "zone": rng.choice(ZONES[:2]), **each} for each in cast),
        {"do": "roll_initiative", "values": {each["id"]: rng.randint(1, 20) for each in cast}},
    )
    assert reply["kind"] == "ok", reply
    return items


def gm_step(rng, items):
    actor, other = rng.sample(HEROES + MONSTERS + LURKERS, 2)
    aim = rng.choice([{"target": other}, {"zone": rng.choice(ZONES)}])
    return rng.choice(
        [
            *[{"do": "drop", "actor": actor, **aim}, {"do": "next_turn"}] * 3,
            *[{"do": "use", "actor": actor, "item": rng.choice(items), "at": [other]}] * 3,
            {"do": "use", "actor": rng.choice(MONSTERS + LURKERS), "item": "Claw", "at": [other]},
            {"do": "damage", "targets": [rng.choice(MONSTERS + LURKERS)], "amount": 1},
            {"do": "status", "actor": actor, "add": [rng.choice(STATUSES)], "source": other, "rounds": 1},
            {"do": "carry", "actor": actor, "target": other, "how": rng.choice(["ride", "grapple"])},
            {"do": "guard", "actor": actor, "zone": rng.choice(ZONES)},
            {"do": "merge", "creatures": [actor, other]},
        ]
    )


async def player_acts(rng, phone):
    hero, item = phone.view["hero"], rng.choice(phone.view["items"])
    target = rng.choice(phone.view["scene"]["view"]["order"])
    for query in (
        {"type": "now", "items": [{"item": item}]},
        {"type": "aims", "item": item},
        {"type": "way", "item": item, "target": target},
    ):
        await phone.ask("advise", query=query | {"actor": hero})
    moves = [{"type": "drop", "target": target}, {"type": "drop"}, {"type": "dash"}]
    event = rng.choice([*moves, *[{"type": "use", "item": item, "at": [target], "ask_first": True}] * 2]) | {
        "actor": hero
    }
    await phone.ask("act", event=event, preview=True)
    answers = {}
    while (reply := await phone.ask("act", event=event, answers=answers)).get("value", {}).get(
        "kind"
    ) == "question":
        ask = reply["value"]["players"]
        answers[ask["asks"]] = fights.random_answer(rng, ask)
    return reply


async def test_no_byte_sent_to_players_holds_a_secret(http, monkeypatch):
    monkeypatch.setattr(limits, "PLAYER_RATE", 10**6)
    kinds, heard = Counter(), []
    for seed in range(cases("MISCHIA_FIGHTS", 16)):
        rng, gm = random.Random(seed), await Browser.gm(http, KEY, example=False)
        screen = await gm.phone(http)
        items = await set_the_table(gm, rng)
        phones = [await gm.phone(http, hero=hero) for hero in HEROES]
        for _ in range(50):
            if rng.random() < 0.3:
                reply = await player_acts(rng, rng.choice(phones))
                kinds["player", reply["kind"]] += 1
            elif gm.view["asked"]:
                await gm.ask("answer", seat=gm.view["asked"][0]["seat"], answers={"attacks": []})
            elif rng.random() < 0.05 and gm.view["undo"]["label"].get("values") != {"step": "add_zone"}:
                await gm.ask("retrace", way="undo")
            else:
                step = gm_step(rng, items)
                while (reply := await gm.play(step))["kind"] == "question":
                    step[reply["gm"]["asks"]] = fights.random_answer(rng, reply["gm"])
                kinds["gm", reply["kind"]] += 1
        for each in (gm, screen, *phones):
            await each.close()
        heard += [frame for each in (screen, *phones) for frame in each.heard]

    found = {leaf for frame in heard for leaf in leaves(msgpack.unpackb(frame))}
    figures = {*FIGURES.values(), *range(950, 977), 811, 797, 787}
    assert (found & figures, "internal" in found) == (set(), False)
    assert {
        *re.findall(rb"(?i)zone(?:hall|yard|pit)|lurker|secret[a-z]+|" + KEY.encode(), b"".join(heard))
    } == set()
    assert {"Wolf 2", "Claw", "hurt"} <= found
    assert min(kinds["gm", "ok"], kinds["player", "ok"]) > 10


async def test_the_players_link_reaches_nothing_of_the_gms_and_no_other_campaign(http):
    gm, other = await Browser.gm(http, KEY), await Browser.gm(http, KEY)
    phone = await gm.phone(http, hero="wizard")
    stamps = gm.view["stamp"], other.view["stamp"]
    for event in ("campaign", *events.EVENTS.keys() - {"hello"}):
        assert (await phone.call(event, request({"type": "export"})))["code"] == "unknown_event"
    for kind in Command.__subclasses__():
        assert (await phone.ask(kind.__struct_config__.tag))["kind"] == "malformed"
    dash = request({"type": "act", "event": {"type": "dash", "actor": "wizard"}}, campaign=other.campaign)
    assert (await phone.call("seat", dash))["kind"] == "malformed"
    assert (gm.view["stamp"], other.view["stamp"]) == stamps

    heard = len(phone.heard)
    await other.play({"do": "next_turn"})
    await gm.play({"do": "damage", "targets": ["rat"], "amount": 1})
    await phone.call("hello", None)
    assert len(phone.heard) == heard + 1, "neither another campaign nor a secret makes any traffic"

    invite = (await gm.ask("invitation", address="http://localhost"))["value"]["invite"]
    for auth in ({"key": invite}, *({"invite": each, "device": "d" * 16} for each in (KEY, gm.campaign, ""))):
        assert (await (await Wire.open(http)).greet(auth))["type"] == CONNECT_ERROR


@pytest.mark.parametrize(
    ("page", "links"),
    [
        ("http://localhost:8420/", []),
        ("https://example.org/mischia/", ["https://example.org/mischia"]),
    ],
)
async def test_the_link_is_at_an_address_that_a_phone_can_reach(http, page, links):
    gm = await Browser.gm(http, KEY)
    codes = (await gm.ask("invitation", address=page))["value"]["codes"]
    assert [each["link"].split("/#join=")[0] for each in codes] == links
    assert all(each["code"].startswith("data:image/svg+xml") for each in codes)


def test_on_every_network_the_home_networks_address_comes_first(monkeypatch):
    ips = [ifaddr.IP(ip, 24, "") for ip in ("127.0.0.1", "172.17.0.1", "169.254.3.3", "192.168.1.20")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    assert Settings(KEY, Path(), host="0.0.0.0").addresses(80) == (
        "http://192.168.1.20:80",
        "http://172.17.0.1:80",
    )


async def test_foundry_is_served_where_the_file_cannot_be_written(tmp_path, engage):
    (tmp_path / "taken").touch()
    with Service("--data", tmp_path / "taken" / "data") as service:
        async with aiohttp.ClientSession() as session:
            wire = await Wire.join(session, KEY, service.url)
            assert (await wire.call("resolve", engage))["kind"] == "done"
            assert "--data" in (await wire.call("campaign", request({"type": "watch"})))["message"]
        assert "Foundry's events work all the same" in service.output


def wound(number):
    return {"do": "damage", "targets": ["ogre"], "amount": number}


async def amounts(gm):
    return [step["amount"] for step in json.loads((await gm.ask("save"))["value"])["steps"][1:]]


async def test_two_processes_show_every_browser_the_same_fight(tmp_path):
    with Service("--data", tmp_path) as one, Service("--data", tmp_path) as two:
        async with aiohttp.ClientSession() as session:
            laptop = await Browser.gm(session, KEY, one.url)
            tablet = await Browser.gm(session, KEY, two.url, laptop.campaign)
            phone = await laptop.phone(session, two.url)

            async def click(gm, numbers):
                for number in numbers:
                    assert (await gm.play(wound(number)))["kind"] == "ok"

            await asyncio.gather(click(laptop, range(10)), click(tablet, range(10, 20)))
            await laptop.play({"do": "next_round"})
            await tablet.sees(lambda view: view == laptop.view)
            await phone.sees(lambda view: view["scene"]["view"]["round"] == 2)
            await tablet.ask("retrace", way="undo")
            assert sorted(await amounts(laptop)) == [*range(20)]


async def test_a_kill_at_any_moment_loses_no_acknowledged_step_and_doubles_none():
    """As the page does, the step that got no answer is sent again. MISCHIA_KILLS is how many there are."""
    rng, campaign, acknowledged = random.Random(1), None, 0
    with Service() as service:
        async with aiohttp.ClientSession() as session:
            for _ in range(cases("MISCHIA_KILLS", 3)):
                gm = await Browser.gm(session, KEY, service.url, campaign)
                campaign = gm.campaign
                assert await amounts(gm) in ([*range(acknowledged)], [*range(acknowledged + 1)])
                asyncio.get_running_loop().call_later(rng.uniform(0.05, 0.4), service.process.kill)
                with pytest.raises(ConnectionError):
                    while True:
                        assert (await gm.play(wound(acknowledged), request_id=f"r{acknowledged}"))[
                            "kind"
                        ] == "ok"
                        acknowledged += 1
                service.restart()
            gm = await Browser.gm(session, KEY, service.url, campaign)
            await gm.play(wound(acknowledged), request_id=f"r{acknowledged}")
            assert acknowledged and await amounts(gm) == [*range(acknowledged + 1)]


if sys.platform == "linux":

    async def test_a_disk_that_takes_no_more_stops_a_click_and_loses_none(engage):
        """The service may write no file beyond its first kilobytes, which fails as a full disk does."""
        with Service(env={"MISCHIA_LOG": "problems"}) as service:
            async with aiohttp.ClientSession() as session:
                gm, process = await Browser.gm(session, KEY, service.url), psutil.Process(service.process.pid)
                await gm.play(wound(0))
                process.rlimit(psutil.RLIMIT_FSIZE, (8192, psutil.RLIM_INFINITY))
                assert "The disk is full" in (await gm.play(wound(1)))["message"]
                assert ((await gm.call("resolve", engage))["kind"], await amounts(gm)) == ("done", [0])
                process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))
                await gm.play(wound(2))
                assert await amounts(gm) == [0, 2]
