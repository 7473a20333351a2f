"""Undo, redo and taking back one earlier step, as a GM at a map expects them (R48)."""

from support import table as t
from support.table import Table, codes, foe, hero, room
from support.walled import Walled, ring

ROOMS = [room("west", 0, 0, 1000, 1000, adjacent=["east"]), room("east", 1000, 0, 2000, 1000)]
WALLS = [ring(0, 0, 2000, 1000), [1000, 0, 1000, 400], [1000, 500, 1000, 1000]]
FOG = {**t.CLOUD, "identifier": "fog", "name": "Fog Cloud", "concentration": True}


def seen(table):
    view = {key: value for key, value in table.view.items() if key not in ("undo", "redo", "can_undo")}
    return view, [
        (c["id"], c.get("token", {}).get("at"), c.get("statuses") or []) for c in table.facts["creatures"]
    ]


def test_the_view_says_what_undo_and_redo_would_take():
    table = Table(hero("wizard"), foe("ogre"))
    table.do("use", actor="wizard", item={**t.FIREBALL, "name": "Fireball"})
    step = {
        "id": table.request["id"],
        "label": {"code": "step_item", "others": ["wizard"], "name": "Fireball"},
    }
    assert (table.view["undo"], table.view["redo"]) == (step, None)
    assert codes(table.do("undo")["players"]["notes"]) == ["undone_item"]
    assert (table.view["undo"], table.view["redo"]) == (None, step)
    table.do("dash", actor="ogre")
    assert table.send("redo")["code"] == "nothing_to_redo"


def test_players_hear_nothing_of_undoing_a_hidden_creature_s_deed():
    table = Table(hero("wizard"), foe("witch", hidden=True))
    table.do("use", actor="witch", item={**t.FIREBALL, "name": "Fireball"})
    assert [table.do(kind)["players"]["notes"] for kind in ("undo", "redo")] == [[], []]


def test_the_gm_is_told_of_a_spell_whose_concentration_the_table_has_dropped():
    table = Table(hero("wizard", sustains=["first", "second"]), foe("ogre"))
    table.do("use", actor="wizard", item=FOG, at=["ogre"], bond="first")
    table.do("end", effect="fog")
    table["wizard"]["sustains"] = []
    assert codes(table.do("undo")["gm"]["notes"]) == ["not_restored", "undone_plain"]
    assert table.view["effects"] == []


def test_an_earlier_spell_is_taken_back_and_what_came_after_stands():
    table = Table(
        hero("wizard", zone="west"),
        foe("ogre", zone="east"),
        foe("wolf", zone="east"),
        zones=[{"id": "west", "adjacent": ["east"]}, {"id": "east"}],
    )
    table.do("use", actor="wizard", item=FOG, at=["ogre"])
    cast = table.request["id"]
    table.do("go", actor="wolf", zone="west")
    table.do("go", actor="wizard", zone="fog")
    assert table.do("undo", of=cast)["gm"]["undone"] == cast
    assert [table.zone_of(each) for each in ("wizard", "ogre", "wolf")] == ["east", "east", "west"]
    assert table.send("undo", of=cast)["code"] == "nothing_to_undo"
    table.do("undo"), table.do("undo")
    assert [table.zone_of(each) for each in ("wizard", "ogre", "wolf")] == ["west", "east", "east"]


def test_a_formation_that_is_dragged_together_goes_back_together():
    for to in ([550, 850], [1550, 450]):
        table = Walled(
            hero("a", at=(250, 250)), hero("b", at=(350, 250), beside="a"), walls=WALLS, zones=ROOMS
        )
        table.sync(round=0)
        before = seen(table)
        table.do("drag", actor="a", to=to, others=[{"actor": "b", "to": [to[0] + 100, to[1]]}])
        assert table.melees == [["a", "b"]]
        table.do("undo")
        assert seen(table) == before


def test_undo_outlives_a_change_of_token():
    table = Table(hero("druid"), foe("ogre"))
    table.do("engage", actor="druid", target="ogre")
    table["druid"].update(id="bear", was="druid")
    assert table.sync()["gm"]["view"]["undo"]["label"]["others"] == ["bear"]
    table.do("undo")
    assert (table.melees, table.left("bear")["moves"]) == ([], 1)


def test_the_gm_is_told_when_an_undo_takes_a_token_past_a_door_shut_since():
    for doors, told in (([], []), ([[1000, 400, 1000, 500]], ["back_through_wall"])):
        table = Walled(hero("rogue", at=(250, 150)), walls=WALLS, zones=ROOMS)
        table.drag("rogue", (1550, 150))
        table.doors = doors
        reply = table.do("undo")
        assert (codes(reply["gm"]["notes"]), codes(reply["players"]["notes"])) == (
            ["move_undone", *told],
            ["move_undone"],
        )


def test_a_grapple_and_its_victim_s_token_come_back_with_the_move_that_ended_it():
    for kind, fields in (("teleport", {"actor": "ogre", "zone": "east"}), ("push", {"targets": ["ogre"]})):
        table = Table(hero("monk", at=(250, 250)), foe("ogre", at=(350, 250)), zones=ROOMS)
        table.do("carry", actor="ogre", target="monk", how="grapple")
        before = seen(table)
        assert "released_grapple" in codes(table.do(kind, **fields)["gm"]["notes"])
        table.do("undo")
        assert seen(table) == before


def test_a_flyer_is_aloft_as_soon_as_the_one_on_its_ledge_leaves():
    table = Table(
        hero("scout", at=(250, 250), elevation=30), hero("owl", at=(350, 250), elevation=30, traits=["flies"])
    )
    assert table.view["aloft"] == []
    assert table.do("drag", actor="scout", to=[1550, 250])["gm"]["view"]["aloft"] == ["owl"]


def test_a_spell_that_comes_back_does_not_take_over_a_later_one_of_its_name():
    table = Table(
        hero("wizard", zone="west"),
        foe("ogre", zone="east"),
        zones=[{"id": "west", "adjacent": ["east"]}, {"id": "east"}],
    )
    table.do("use", actor="wizard", item={**t.CLOUD, "rounds": 1}, at=["ogre"])
    table.next_round()
    table.do("use", actor="wizard", item=t.CLOUD, at=["wizard"])
    table.previous_round()
    assert {(each["base"], *each["creatures"]) for each in table.view["effects"]} == {
        ("east", "ogre"),
        ("west", "wizard"),
    }


def test_one_of_two_grapples_that_the_table_keeps_is_ended_by_itself():
    causes = [{"status": "grappled", "source": each} for each in ("ogre", "troll")]
    table = Table(
        hero("monk", statuses=["grappled"], causes=causes),
        foe("ogre", beside="monk"),
        foe("troll", beside="monk"),
    )
    table["troll"]["statuses"] = ["stunned"]
    writes = table.sync()["writes"]
    assert (writes["statuses"], writes["ended"]) == (
        [],
        [{"creature": "monk", "status": "grappled", "source": "troll"}],
    )
