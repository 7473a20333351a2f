"""The questions before an area goes off (R46), and the adviser's cautions."""

import json

from support import table as t
from support.table import Table, codes, foe, hero

ZONES = [{"id": "hall", "adjacent": ["yard", "loft"]}, {"id": "yard", "adjacent": ["loft"]}, {"id": "loft"}]
FIREBALL = {**t.FIREBALL, "name": "Fireball"}


def cast(table, at, item=FIREBALL, **more):
    return table.send("use", actor="wizard", item=item, at=at, loose=True, ask_first=True, **more)


def test_friendly_fire_is_asked_about_first_and_names_no_hidden_friend():
    table = Table(hero("wizard"), hero("monk"), hero("spy", hidden=True), foe("goblin"))
    for by in ("gm", "player"):
        question = cast(table, ["goblin"], by=by)
        assert (question["gm"]["asks"], question["gm"]["prompt"]["others"]) == ("confirm", ["wizard", "monk"])
        assert "spy" not in json.dumps(question)
    assert cast(table, ["goblin"], answers={"confirm": True})["gm"]["targets"] == [
        "wizard",
        "monk",
        "spy",
        "goblin",
    ]


def test_nothing_is_asked_where_no_known_friend_would_be_hurt():
    table = Table(
        hero("wizard", zone="hall"),
        hero("spy", zone="yard", hidden=True),
        foe("goblin", zone="yard"),
        zones=ZONES,
    )
    assert cast(table, ["goblin"], by="player")["kind"] == "done"
    for harmless in ({"affects": "allies"}, {"affects": "nobody", "traits": ["zone", "obscuring"]}):
        assert cast(table, ["wizard"], {**FIREBALL, **harmless})["kind"] == "done"
    assert table.send("use", actor="wizard", item=FIREBALL, at=["wizard"])["kind"] == "done"


def test_air_or_ground_is_asked_only_when_it_matters():
    table = Table(
        hero("wizard", zone="hall"), foe("bat", zone="yard", traits=["flies"], aloft=True), zones=ZONES
    )
    assert cast(table, ["bat"])["kind"] == "done"
    table.facts["creatures"].append(hero("monk", zone="yard"))
    question = cast(table, ["bat"], by="player")["players"]
    assert [(each["id"], each["label"]["others"]) for each in question["choices"]] == [
        ("air", ["bat"]),
        ("ground", ["bat", "monk"]),
    ]
    assert cast(table, ["bat"], answers={"height": "air"})["gm"]["targets"] == ["bat"]
    assert cast(table, ["bat"], answers={"height": "ground"})["gm"]["targets"] == ["bat", "monk"]


def test_a_teleport_with_room_for_one_more_asks_whom_and_moves_both_tokens():
    table = Table(hero("wizard", at=(150, 150)), hero("squire", at=(250, 150), beside="wizard"))
    door = {"range": "self", "traits": ["teleport", "companion"]}
    assert [each["id"] for each in cast(table, [], door)["gm"]["choices"]] == ["squire"]
    cast(table, [], door, answers={"pick": ["squire"]})
    table.do("drag", actor="wizard", to=[3050, 150], by="player")
    assert (table.melees, abs(table.at("squire")[0] - 3050)) == ([["squire", "wizard"]], 100)


def test_the_adviser_goes_round_a_harmful_wall_and_says_that_through_is_quicker():
    table = Table(hero("wizard", zone="hall"), foe("ogre", zone="yard"), zones=ZONES)
    table.do("use", actor="wizard", item={**t.FIRE_WALL, "traits": ["wall"]}, across=["hall", "yard"])
    way = table.ask("way", actor="ogre", zone="hall")
    assert [move["event"]["zone"] for move in way["moves"]] == ["loft", "hall"]
    assert {"code": "way_quicker_through", "name": "fire"} in way["notes"]


def test_the_adviser_tells_the_truth_to_the_stunned_and_to_one_whose_turn_is_over():
    table = Table(hero("monk", initiative=20), foe("ogre", initiative=10), turn="monk")
    table.next_turn()
    way = table.ask("way", actor="monk", item=t.SWORD, target="ogre")
    assert (way["rounds"], way["moves"][0]["round"], codes(way["notes"])) == (2, 1, ["way_next_turn"])
    table["ogre"]["statuses"] = ["stunned"]
    way = table.ask("way", actor="ogre", item=t.SWORD, target="monk")
    assert (way["possible"], codes(way["notes"])) == (False, ["cannot_act"])


def test_the_adviser_names_the_allies_caught_the_fear_in_the_way_and_a_mount():
    griffon = hero("griffon", traits=["flies"]) | {"size": "large"}
    table = Table(hero("wizard"), griffon, foe("harpy", traits=["flies"], aloft=True), foe("ogre"))
    way = table.ask("way", actor="wizard", item=FIREBALL, target="ogre")
    assert way["notes"][-1] == {"code": "way_catches_allies", "others": ["wizard", "griffon"]}
    way = table.ask("way", actor="wizard", item=t.SWORD, target="harpy")
    assert (way["possible"], codes(way["notes"])) == (False, ["aloft_out_of_reach", "way_mount"])
    table.do("status", actor="wizard", add=["frightened"], source="ogre")
    assert codes(table.ask("way", actor="wizard", item=t.SWORD, target="ogre")["notes"]) == ["too_afraid"]
