"""A token that stops in the gap between two rooms, such as a doorway through a wall one square thick."""

import pytest

from support.table import Table, foe, hero, room

DOORWAY = (1050, 450)


def house(*creatures, wall=100, linked=True):
    zones = [
        room("porch", 0, 0, 400, 800, adjacent=["kitchen"]),
        room("kitchen", 400, 0, 1000, 800, adjacent=["hall"] if linked else []),
        room("hall", 1000 + wall, 0, 2000, 800),
        room("cellar", 400, 800, 1000, 1600, adjacent=["kitchen"]),
        room("tower", 2000, 0, 2600, 1600, adjacent=["hall"]),
        {"id": "outside", "adjacent": ["hall"]},
    ]
    return Table(*creatures, zones=zones)


def drag(table, to):
    table.send("drag", actor="rogue", to=list(to), by="player")
    return table.zone_of("rogue"), table.left("rogue")["moves"]


@pytest.mark.parametrize("wall", [70, 100, 120, 180])
@pytest.mark.parametrize(("start", "zone"), [((650, 450), "kitchen"), ((1550, 450), "hall")])
def test_stopping_in_a_doorway_is_staying_in_the_room(wall, start, zone):
    table, middle = house(hero("rogue", at=start), wall=wall), (1000 + wall // 2, 450)
    assert drag(table, middle) == (zone, 1)
    table.next_round()
    assert (table.zone_of("rogue"), table.at("rogue")) == (zone, middle)


def test_going_on_through_it_costs_the_one_move():
    table = house(hero("rogue", at=(950, 450)))
    assert [drag(table, to) for to in (DOORWAY, (1150, 450))] == [("kitchen", 1), ("hall", 0)]


@pytest.mark.parametrize(("start", "zone"), [((150, 450), "kitchen"), ((2350, 450), "hall")])
def test_from_further_off_it_is_the_room_on_that_side(start, zone):
    assert drag(house(hero("rogue", at=start)), DOORWAY) == (zone, 0)


def test_a_token_that_starts_in_a_doorway_is_in_a_room():
    table = house(hero("rogue", at=DOORWAY))
    table.send("sync")
    assert table.zone_of("rogue") == "kitchen"


@pytest.mark.parametrize(
    ("at", "layout"),
    [(DOORWAY, {"linked": False}), ((1100, 450), {"wall": 200}), ((1950, 850), {}), ((1100, 1000), {})],
    ids=["rooms not linked", "wider than a gap", "a corner between two rooms", "past the wall's end"],
)
def test_other_ground_near_two_rooms_is_outside(at, layout):
    table = house(hero("rogue", at=at), **layout)
    table.send("sync")
    assert table.zone_of("rogue") == "outside"


def test_where_gaps_cross_it_is_the_zone_that_the_token_came_from():
    corners = {"camp": (0, 0), "road": (620, 0), "wood": (0, 620), "ford": (620, 620)}
    zones = [room(name, x, y, x + 500, y + 500) for name, (x, y) in corners.items()]
    assert drag(Table(hero("rogue", at=(250, 850)), zones=zones), (560, 560)) == ("wood", 1)


def test_nobody_is_pushed_into_the_wall():
    table = house(hero("rogue", at=(750, 450)), foe("ogre", at=(850, 450)))
    table.send("merge", creatures=["rogue", "ogre"])
    table.send("push", actor="rogue", targets=["ogre"])
    assert table.at("ogre")[0] < 1000
