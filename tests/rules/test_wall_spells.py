"""Choosing where a wall goes in live play, and what the adviser makes of it (R33)."""

import json
from pathlib import Path

import pytest

from support import table as t
from support.table import Table, codes, foe, hero

FROZEN = Path(__file__).parents[1] / "frozen"
KEEP = [
    {"id": "hall", "adjacent": ["gate", "tower"]},
    {"id": "tower", "adjacent": ["gate"]},
    {"id": "gate", "adjacent": ["road"]},
    {"id": "road"},
]


def keep(**options):
    crowd = [foe("ogre", zone="gate"), foe("wolf", zone="gate"), foe("spy", zone="tower", hidden=True)]
    return Table(hero("wizard", zone="hall", sustains=["bond"]), *crowd, zones=KEEP, **options)


def cast(table, *aim, item=t.STONE_WALL, **more):
    return table.send("use", actor="wizard", item=item, loose=True, answers=aim and {"aim": aim}, **more)


def labelled(ask):
    return {choice["id"]: choice["label"] for choice in ask["choices"] if "label" in choice}


def lies(table):
    return [effect["across"] for effect in table.view["effects"]]


@pytest.mark.parametrize(("by", "zones"), [("gm", "hidden"), ("player", "shown")])
def test_one_who_knows_the_zones_is_offered_each_link_in_range_and_the_melees(by, zones):
    table = keep(player_zones=zones)
    ask = cast(table, by=by)["gm" if by == "gm" else "players"]
    links = {tuple(label["zones"]): id for id, label in labelled(ask).items()}
    assert [*links] == [("gate", "hall"), ("hall", "tower"), ("gate", "road"), ("gate", "tower")]
    assert len(labelled(cast(table, by=by, item={**t.STONE_WALL, "range": 60})["gm"])) == 2
    assert cast(table, links["gate", "road"], "ogre", by=by)["code"] == "not_a_link"
    assert cast(table, "ogre", "wolf", by=by)["gm"]["targets"] == ["ogre", "wolf"]
    assert lies(table) == []
    assert cast(table, links["gate", "road"], by=by)["gm"]["targets"] == []
    assert lies(table) == [["gate", "road"]]


def test_a_player_chooses_a_link_by_who_is_beyond_it():
    table = keep()
    ask = cast(table, by="player")["players"]
    assert not any(name in json.dumps(ask) for name in ("hall", "gate", "tower", "road", "spy"))
    (toward, label), (_, other) = labelled(ask).items()
    assert (label["others"], other["code"]) == (["ogre", "wolf"], "across_gm")
    assert codes(cast(table, toward, by="player")["players"]["notes"]) == ["wall_made_vague"]
    assert lies(table) == [["gate", "hall"]]


def test_a_wall_left_to_the_gm_waits_until_it_is_laid():
    table = keep()
    *_, to_gm = labelled(cast(table, by="player")["players"])
    reply = cast(table, to_gm, by="player", bond="bond")
    assert codes(reply["players"]["notes"]) == ["wall_waits"]
    assert codes(reply["gm"]["withheld"]["notes"]) == ["wall_to_lay"]
    assert lies(table) == [[]]
    assert table.send("shift", effect="stone", zone="gate")["code"] == "not_a_link"
    table.do("shift", effect="stone", across=["tower", "hall"])
    assert table.send("go", actor="wizard", zone="tower")["code"] == "walled_off"
    table["wizard"]["sustains"] = []
    assert table.send("go", actor="wizard", zone="tower")["kind"] == "done"


def test_targets_that_settle_the_aim_do_not_hide_the_choice():
    table = keep()
    *_, as_usual = labelled(cast(table, at=["ogre", "wolf"])["gm"])
    assert cast(table, as_usual, at=["ogre", "wolf"])["gm"]["targets"] == ["ogre", "wolf"]


def test_a_map_without_links_asks_nothing_more():
    assert cast(Table(hero("wizard"), foe("ogre")), at=["ogre"])["gm"]["targets"] == ["ogre"]


def test_casting_again_on_the_same_concentration_moves_the_wall():
    table = keep()
    table.do("use", actor="wizard", item=t.STONE_WALL, across=["hall", "gate"], bond="bond")
    table.do("use", actor="wizard", item=t.STONE_WALL, across=["hall", "tower"])
    assert lies(table) == [["hall", "tower"]]


def test_the_adviser_goes_round_a_solid_wall_and_warns_of_a_harmful_one():
    table = keep()
    offered = table.ask("aims", actor="wizard", item=t.STONE_WALL)["links"]
    table.do("use", actor="wizard", item=t.STONE_WALL, across=offered[0]["across"])
    table.do("use", actor="wizard", item=t.FIRE_WALL, across=offered[1]["across"])
    way = table.ask("way", actor="ogre", zone="hall")
    assert [move["event"]["zone"] for move in way["moves"]] == ["tower", "hall"]
    assert way["notes"][-1] == {"code": "way_crosses", "name": "fire"}
