"""What a player's link shows and allows. tests/server/test_tables.py searches the bytes on the wire."""

import json

import pytest

from mischia.campaign import players
from support.editing import Page, Phone

BOLT = {"name": "Bolt", "range": 120, "spell_level": 1, "damage": "1d10"}
CLOUD = {"name": "Cloud", "traits": ["zone"], "range": 120, "area": "20 ft sphere", "triggers": ["end"]}
START = {
    "zones": {"hall": {"adjacent": ["yard"]}, "yard": {}},
    "creatures": {
        "elf": {"name": "Elf", "side": "party", "zone": "hall", "initiative": 20, "hp": 20, "items": [BOLT]},
        "imp": {"name": "Imp", "side": "foes", "zone": "yard", "initiative": 18, "hidden": True},
        "dwarf": {"name": "Dwarf", "side": "party", "zone": "hall", "initiative": 15},
        **{f"wolf-{n}": {"name": f"Wolf {n}", "side": "foes", "zone": "hall"} for n in (1, 2, 3)},
    },
    "steps": ["next_turn"],
}


@pytest.fixture
def page():
    return Page.open(START)


def wolves(phone):
    return [name for name in phone.ids if name.startswith("Wolf")]


def test_a_player_asks_moves_and_aims_for_one_hero(page):
    phone = page.phone("elf")
    wolf, (bolt,) = phone.ids["Wolf 2"], phone.shown["items"]
    now = phone.ask("advise", query={"type": "now", "actor": "elf", "items": [{"item": bolt}]})
    assert wolf in now["items"][0]["creatures"]
    use = {"type": "use", "actor": "elf", "item": bolt | {"spell_level": 3}, "at": [wolf]}
    assert phone.ask("act", event=use, preview=True)["players"]["targets"] == [wolf]
    assert phone.ask("act", event=use)["kind"] == "ok"
    assert page.last["blows"][0]["targets"] == ["wolf-2"]
    assert phone.ask("act", event={"type": "drop", "actor": "elf", "target": wolf})["kind"] == "ok"
    assert page.view["melees"] == [["elf", "wolf-2"]]
    page.assert_replays()


@pytest.mark.parametrize(
    "event",
    [
        {"type": "dash", "actor": "dwarf"},
        {"type": "engage", "actor": "elf", "target": "imp"},
        {"type": "engage", "actor": "elf", "target": "wolf-1"},
        {"type": "engage", "actor": "elf", "target": "dwarf", "together": ["dwarf"]},
        {"type": "engage", "actor": "elf", "target": "dwarf", "spend": "nothing"},
        {"type": "go", "actor": "elf", "zone": "yard"},
        {"type": "use", "actor": "elf", "item": BOLT | {"damage": "99d10"}, "at": ["dwarf"]},
        {"type": "use", "actor": "elf", "at": ["dwarf"]},
        {"type": "place", "actor": "elf"},
        {"type": "status", "actor": "elf", "add": ["invisible"]},
        {"type": "heal", "targets": ["elf"], "amount": 5},
        {"type": "dash", "actor": "elf", "force": True},
        *({"type": kind} for kind in ("undo", "redo", "sync", "end_combat", "next_turn")),
    ],
    ids=json.dumps,
)
def test_nothing_else_is_a_players_to_do(page, event):
    phone = page.phone("elf")
    before = page.do("save")
    reply = phone.ask("act", event=event)
    assert reply["kind"] in ("refused", "malformed") and reply.get("code") != "internal"
    assert page.do("save") == before


def test_a_right_guess_at_a_secret_is_answered_as_a_wrong_one(page):
    phone = page.phone("elf")
    for key, right in (("target", "imp"), ("zone", "yard")):
        asked = [phone.ask("advise", query={"type": "way", "actor": "elf", key: id}) for id in (right, "x")]
        tried = [phone.ask("act", event={"type": "drop", "actor": "elf", key: id}) for id in (right, "x")]
        assert (asked[0], tried[0]) == (asked[1], tried[1])


def test_the_gm_says_who_takes_an_opportunity_attack(page):
    page.does({"do": "merge", "creatures": ["elf", "wolf-1"]})
    phone, leave = page.phone("elf"), {"type": "leave", "actor": "elf"}
    assert phone.ask("act", event=leave, answers={"attacks": []})["kind"] == "ok"
    assert (phone.shown["waiting"], page.view["melees"]) == (True, [["elf", "wolf-1"]])
    ((seat,),) = [[each["seat"] for each in page.scene["asked"]]]
    assert page.ask("answer", seat=seat, answers={})["gm"]["asks"] == "attacks"
    page.do("answer", seat=seat, answers={"attacks": ["wolf-1"]})
    assert (phone.shown["waiting"], page.view["melees"], page.last["notes"][0]["code"]) == (
        False,
        [],
        "attacked",
    )


@pytest.mark.parametrize("turned_down", [True, False])
def test_a_move_stops_waiting_when_it_is_turned_down_or_its_turn_ends(page, turned_down):
    page.does({"do": "merge", "creatures": ["elf", "wolf-1"]})
    phone = page.phone("elf")
    phone.ask("act", event={"type": "leave", "actor": "elf"})
    page.do("answer", seat=phone.player.seat) if turned_down else page.does({"do": "next_turn"})
    assert (phone.shown["waiting"], page.scene["asked"], len(page.view["melees"])) == (False, [], 1)


def test_a_hero_has_one_player_and_a_monster_none(page):
    first, second = page.phone("elf"), page.phone()
    assert (second.shown["free"], second.shown["items"]) == (["dwarf"], [])
    for id in ("elf", "wolf-1", second.ids["Wolf 1"], "imp"):
        assert second.ask("pick", creature=id)["kind"] == "malformed"
    first.ask("pick")
    assert second.ask("pick", creature="elf")["kind"] == "ok"


def test_a_player_keeps_a_hero_through_a_rename_and_into_the_next_fight(page):
    page.does({"do": "edit_creature", "id": "elf", "kept": True})
    phone = page.phone("elf")
    page.does({"do": "edit_creature", "id": "elf", "name": "Lia"})
    page.do("new_encounter", name="Next", zones=[], creatures=[], heroes=page.scene["heroes"])
    assert phone.shown["hero"] == "lia"


def test_the_gm_makes_it_view_only_removes_a_player_and_renews_the_link(page):
    elf, dwarf, dash = page.phone("elf"), page.phone("dwarf"), {"type": "dash", "actor": "elf"}
    page.do("view_only", on=True)
    assert (elf.ask("act", event=dash)["kind"], elf.shown["view_only"]) == ("refused", True)
    page.do("view_only", on=False)
    page.do("remove_player", seat=elf.player.seat)
    assert {
        elf.shown["kind"],
        elf.ask("act", event=dash)["kind"],
        elf.ask("pick", creature="elf")["kind"],
    } == {"gone"}
    assert dwarf.shown["free"] == ["elf"]
    page.do("renew_link")
    assert {dwarf.shown["kind"], dwarf.ask("pick")["kind"]} == {"gone"}
    assert players.admit(page.store, dwarf.player.invite, "any") is None
    assert isinstance(page.phone("dwarf"), Phone)


def test_numbers_give_no_hidden_wolf_away(page):
    phone = page.phone()
    page.does({"do": "hide", "actor": "wolf-2"})
    assert (wolves(phone), page.scene["known_as"]["wolf-3"]) == (["Wolf 1", "Wolf 2"], "Wolf 2")
    assert "wolf-" not in json.dumps(phone.shown)
    known = phone.ids
    page.does({"do": "reveal", "actor": "wolf-2"})
    assert phone.ids.items() > known.items()
    page.does({"do": "hide", "actor": "wolf-1"}, {"do": "hide", "actor": "wolf-2"})
    assert wolves(phone) == ["Wolf"]


def test_there_is_no_sign_of_a_hidden_creatures_turn(page):
    page.does({"do": "use", "actor": "dwarf", "item": CLOUD, "zone": "hall"}, {"do": "next_round"})
    phone = page.phone("elf")
    before = phone.shown
    page.does({"do": "next_turn"})
    assert page.last["exposures"][0]["creatures"] == ["elf"]
    page.does({"do": "dash", "actor": "imp"}, {"do": "use", "actor": "imp", "item": BOLT, "at": ["elf"]})
    assert phone.shown == before
    page.does({"do": "next_turn"})
    assert (phone.scene["view"]["turn"], len(phone.scene["log"]) > len(before["scene"]["log"])) == (
        "dwarf",
        True,
    )
    page.undo()
    page.does({"do": "damage", "targets": ["elf"], "amount": 5})
    assert phone.scene["creatures"][0]["health"]["hp"] == 15


@pytest.mark.parametrize(
    ("hiding", "secret"),
    [({"do": "hide", "actor": "wolf-1"}, "Sling"), ({"do": "options", "player_zones": "hidden"}, "yard")],
)
def test_the_players_log_follows_what_is_hidden_now(hiding, secret):
    page = Page.open(START | {"options": {"player_zones": "shown"}})
    page.does({"do": "use", "actor": "wolf-1", "item": {"name": "Sling", "range": 30}, "at": ["elf"]})
    page.does({"do": "go", "actor": "wolf-1", "zone": "yard"})
    phone = page.phone()
    assert secret in json.dumps(phone.scene["log"])
    page.does(hiding)
    assert secret not in json.dumps(phone.shown)
