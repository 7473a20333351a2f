"""R32 in pixels: walls part tokens, and nothing puts a token through one. A square is 100 pixels."""

import pytest
from shapely import Point

from mischia.resolve import resolve
from support import table as t
from support.table import codes, foe, hero, room
from support.walled import EVERYWHERE, Walled, ring

# Two rooms share a wall at x = 1000, with a door at its far end.
WALLS = [ring(0, 0, 2000, 1500), [1000, 0, 1000, 1400]]
DOOR = [1000, 1400, 1000, 1500]
ROOMS = [room("west", 0, 0, 1000, 1500, adjacent=["east"]), room("east", 1000, 0, 2000, 1500)]
NO_ATTACKS = {"attacks": []}

zoned_or_not = pytest.mark.parametrize("zones", [ROOMS, []], ids=["two zones", "no zones"])


@pytest.fixture(autouse=True, params=[None, [EVERYWHERE]], ids=["the scene's walls", "a box"])
def either_form(request, monkeypatch):
    monkeypatch.setattr(Walled, "known", request.param)


def house(*creatures, zones=ROOMS, walls=(), doors=(DOOR,), **more):
    return Walled(*creatures, zones=zones, walls=[*WALLS, *walls], doors=doors, **more)


def ogre(at=(1100, 400)):
    return foe("ogre", at=at, size=2)


@zoned_or_not
def test_a_token_dropped_by_a_wall_stays_there_and_meets_nobody_behind_it(zones):
    table = house(hero("rogue", at=(350, 400)), ogre(), zones=zones)
    reply = table.drag("rogue", (945, 400))
    assert (table.at("rogue"), table.melees, table.left("rogue")["moves"]) == ((945, 400), [], 1)
    assert reply["players"]["notes"] == []


@zoned_or_not
def test_enemies_either_side_of_a_wall_do_not_start_in_melee(zones):
    table = house(hero("rogue", at=(950, 450)), ogre(), foe("rat", at=(850, 450)), zones=zones)
    assert table.melees == [["rat", "rogue"]]


@zoned_or_not
def test_a_token_moved_to_a_wall_during_an_outage_meets_nobody_behind_it(zones):
    table = house(hero("rogue", at=(350, 400)), ogre(), zones=zones)
    table["rogue"]["token"]["at"] = [950, 450]
    table.sync()
    assert (table.melees, table.at("rogue")) == ([], (950, 450))


def test_a_door_shut_on_a_melee_parts_it_and_provokes_nothing():
    crowd = hero("rogue", at=(950, 1450)), foe("rat", at=(850, 1450)), foe("wolf", at=(1050, 1450))
    table = house(*crowd, foe("bat", at=(1150, 1450)), zones=[], doors=[])
    table.do("merge", creatures=["wolf", "bat"])
    assert table.melees == [["bat", "rat", "rogue", "wolf"]]
    table.doors.append(DOOR)
    reply = table.sync()
    assert (table.melees, reply["gm"]["provokes"]) == ([["bat", "wolf"], ["rat", "rogue"]], [])


def test_a_melee_may_bend_round_a_corner():
    crowd = foe("rat", at=(950, 1350)), hero("rogue", at=(950, 1450)), foe("wolf", at=(1050, 1430))
    table = house(*crowd, zones=[], doors=[])
    assert table.crosses(table.at("rat"), table.at("wolf"))
    assert table.melees == [["rat", "rogue", "wolf"]]


def test_stepping_round_the_end_of_a_wall_is_leaving_the_melee():
    table = house(hero("rogue", at=(950, 1250)), foe("rat", at=(950, 1350)), zones=[], doors=[])
    assert table.drag("rogue", (1050, 1350))["gm"]["asks"] == "attacks"


def test_a_melee_that_the_gm_slides_through_a_door_stays_whole():
    table = house(hero("rogue", at=(950, 1250)), foe("rat", at=(850, 1250)), zones=[], doors=[])
    table.drag("rogue", (1250, 1250), by="gm", together=["rat"])
    table.drag("rat", (1150, 1250), by="gm", together=["rogue"])
    assert table.sync()["gm"]["view"]["melees"] == [["rat", "rogue"]]


def test_a_token_that_hugs_a_room_from_outside_is_not_in_it():
    table = house(hero("rogue", at=(1010, 400)), zones=[room("west", 0, 0, 1000, 1500)])
    assert table.zone_of("rogue") == "outside"


@zoned_or_not
@pytest.mark.parametrize("size", [1, 2])
def test_a_push_against_a_wall_slides_along_it(zones, size):
    start = (1000 - 50 * size, 450)
    table = house(hero("rogue", at=(950 - 100 * size, 450)), foe("ogre", at=start, size=size), zones=zones)
    table.do("push", actor="rogue", targets=["ogre"])
    assert table.melees == []
    assert table.at("ogre")[0] == start[0]
    assert abs(table.at("ogre")[1] - 450) >= 200


def test_one_who_fights_from_the_next_room_is_not_pushed_through_its_wall():
    table = house(hero("rogue", at=(950, 1450)), foe("rat", at=(1350, 450)), doors=[])
    table.do("dash", actor="rat")
    table.drag("rat", (1050, 1420))
    assert (table.melees, table.zone_of("rat")) == ([["rat", "rogue"]], "east")
    table.do("push", actor="rogue", targets=["rat"])
    assert not table.crosses((1050, 1420), table.at("rat"))


def test_a_push_in_a_closet_leaves_the_token_inside():
    table = house(hero("rogue", at=(350, 350)), foe("rat", at=(450, 350)), walls=[ring(300, 300, 500, 400)])
    table.do("push", actor="rogue", targets=["rat"])
    assert (table.melees, table.at("rat")) == ([], (450, 350))


def test_a_failed_roll_does_not_cut_through_the_wall_that_the_token_walked_round():
    table = house(hero("rogue", at=(850, 450), statuses=["prone"]), ogre((1600, 400)), zones=[], doors=[])
    table.drag("rogue", (1450, 450), answers={"roll": 3})
    assert table.melees == []
    assert table.at("rogue")[0] < 1000


def test_stopping_short_in_the_next_room_stays_in_that_room():
    table = house(hero("rogue", at=(850, 1450)), foe("rat", at=(1150, 450)), doors=[])
    assert "stopped_short" in codes(table.drag("rogue", (1050, 450))["gm"]["notes"])
    assert (table.zone_of("rogue"), table.melees) == ("east", [])
    assert not table.crosses((1050, 450), table.at("rogue"))


MEETINGS = {
    "engage": {"actor": "rogue", "target": "ogre"},
    "drop": {"actor": "rogue", "target": "ogre"},
    "pull": {"actor": "ogre", "targets": ["rogue"]},
    "formation": {"creatures": ["monk", "rogue"]},
}


def sealed(**more):
    crowd = hero("rogue", at=(950, 450)), foe("rat", at=(850, 450)), ogre(), hero("monk", at=(1550, 450))
    return house(*crowd, zones=[], **more)


@pytest.mark.parametrize("kind", MEETINGS)
def test_nobody_is_brought_to_another_through_a_wall_unless_the_gm_insists(kind):
    table = sealed()
    reply = table.send(kind, **MEETINGS[kind])
    assert (reply["code"], reply["forceable"]) == ("wall_between", True)
    table.do(kind, force=True, answers=NO_ATTACKS, **MEETINGS[kind])
    assert table.at("rogue")[0] > 1000
    assert any("rogue" in melee for melee in table.melees)


def test_through_an_open_door_one_engages_but_is_not_pulled():
    table = sealed(doors=[])
    assert table.send("pull", **MEETINGS["pull"])["code"] == "wall_between"
    table.do("engage", answers=NO_ATTACKS, **MEETINGS["engage"])
    assert table.melees == [["ogre", "rogue"]]
    assert table.at("rogue")[0] > 1000


def test_a_wall_does_not_give_away_a_hidden_creature():
    table = house(hero("rogue", at=(950, 450)), foe("ogre", at=(1150, 450), hidden=True), zones=[])
    assert table.send("engage", by="player", **MEETINGS["engage"])["code"] == "unknown_creature"


def test_a_move_to_the_next_room_does_not_end_inside_its_pillar():
    table = house(hero("rogue", at=(350, 450)), walls=[ring(1300, 500, 1700, 1000)])
    table.do("go", actor="rogue", zone="east")
    x, y = table.at("rogue")
    assert 1000 < x < 2000
    assert not (1300 <= x <= 1700 and 500 <= y <= 1000)


def test_a_move_outside_goes_by_the_door_and_not_into_the_rock():
    table = house(hero("rogue", at=(50, 50)), zones=[room("west", 0, 0, 1000, 1500)])
    table.do("go", actor="rogue", zone="outside")
    assert table.at("rogue") == (1050, 1450)


def test_leaving_a_spells_circle_stays_on_this_side_of_the_wall():
    table = house(hero("rogue", at=(950, 450)), foe("mage", at=(450, 450)), zones=[])
    table.do("use", actor="mage", item=t.CLOUD, at=["rogue"])
    table.do("go", actor="rogue", zone="outside")
    x, y, radius = table.view["marks"][0]["circle"]
    assert table.at("rogue")[0] < 1000
    assert Point(x, y).distance(Point(table.at("rogue"))) > radius


def test_undo_does_not_restore_a_melee_through_a_door_that_has_been_shut():
    table = house(hero("rogue", at=(950, 1450)), foe("rat", at=(1050, 1450)), zones=[], doors=[])
    table.drag("rogue", (450, 1450), answers=NO_ATTACKS)
    table.doors.append(DOOR)
    table.do("undo")
    assert (table.at("rogue"), table.melees) == ((950, 1450), [])


def test_undoing_a_move_up_the_stairs_does_not_put_the_token_where_it_stood_on_the_wrong_level():
    rogue = hero("rogue", at=(350, 450))
    rogue["token"]["level"] = "cellar"
    table = house(rogue, zones=[ROOMS[0] | {"levels": ["cellar"]}, ROOMS[1] | {"levels": ["attic"]}])
    table.drag("rogue", (1550, 450), level="attic")
    rogue["token"]["level"] = "attic"
    table.do("undo")
    assert (table.at("rogue"), table.left("rogue")["moves"]) == ((1550, 450), 1)


def test_where_the_walls_are_not_known_nobody_meets_and_no_token_is_moved():
    table = house(hero("rogue", at=(350, 450)), foe("rat", at=(450, 450)), foe("bat", at=(650, 850)))
    table.known = []
    assert table.sync()["gm"]["view"]["melees"] == [["rat", "rogue"]]
    assert table.do("push", actor="rogue", targets=["rat"])["writes"]["positions"] == []
    table.drag("rogue", (550, 850))
    assert table.melees == []
    assert table.do("go", actor="rogue", zone="east")["writes"]["positions"] == []


def test_a_box_tells_only_of_its_own_level():
    crowd = [hero("rogue", at=(950, 450)), foe("rat", at=(1050, 450))]
    for creature in crowd:
        creature["token"]["level"] = "attic"
    cellar = {"box": [0, 0, 2000, 1500], "lines": WALLS, "level": "cellar"}
    table = {"creatures": crowd, "walls": [cellar, {"box": [0, 0, 2000, 1500], "level": "attic"}]}
    reply = resolve({"protocol": 1, "id": "a", "table": table, "event": {"type": "sync"}})
    assert reply["gm"]["view"]["melees"] == [["rat", "rogue"]]


def test_half_a_point_of_a_wall_is_named():
    table = {"creatures": [], "walls": [{"box": [0, 0, 9, 9], "doors": [[0, 0, 1, 1, 2]]}]}
    reply = resolve({"protocol": 1, "id": "a", "table": table, "event": {"type": "sync"}})
    assert (reply["kind"], reply["path"]) == ("malformed", "$.table.walls[0]")
