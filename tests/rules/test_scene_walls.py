"""A scene's walls, sent once and then named by their hash. A square is 100 pixels."""

import math
import random
from itertools import pairwise
from uuid import uuid4

import pytest
from shapely import LineString, box

from mischia.advise import advise
from mischia.canvas import wall_cache
from mischia.canvas.shapes import Token, Wall
from mischia.canvas.wall_index import WallIndex
from mischia.canvas.walls import Scene, Walls
from mischia.resolve import resolve
from support.table import foe, hero
from support.walled import Walled, ring

WALL, DOOR = {"c": [1000, 0, 1000, 400]}, {"c": [1000, 400, 1000, 500], "door": "closed"}
AT_THE_DOOR = [hero("rogue", at=(950, 450)), foe("rat", at=(1050, 450))]
MELEE = [["rat", "rogue"]]


def sync(walls, creatures=AT_THE_DOOR):
    table = {"creatures": creatures, "walls": walls}
    return resolve({"protocol": 1, "id": "a", "table": table, "event": {"type": "sync"}})


def melees(walls):
    return sync(walls)["gm"]["view"]["melees"]


def test_walls_that_were_never_sent_are_asked_for_and_then_their_hash_will_do():
    named = {"hash": uuid4().hex}
    missed = sync(named)
    assert (missed["kind"], missed["code"]) == ("malformed", "walls_unknown")
    sent = sync(named | {"all": [WALL, DOOR]})
    assert sent["gm"]["view"]["melees"] == []
    assert sync(named) == sent


def test_a_door_opens_and_shuts_under_one_hash():
    named = {"hash": uuid4().hex}
    assert melees(named | {"all": [WALL, DOOR], "open": [1]}) == MELEE
    assert [melees(named | doors) for doors in ({}, {"open": [1]}, {"locked": [1]})] == [[], MELEE, []]


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({"door": "open"}, MELEE),
        ({"move": False}, MELEE),
        ({"door": "secret"}, []),
        ({"sight": "clear"}, []),
        ({"one_way": True}, []),
    ],
)
def test_what_stops_a_token_parts_a_melee(facts, expected):
    assert melees({"all": [{"c": DOOR["c"], **facts}]}) == expected


def test_a_move_outside_goes_by_the_door_that_is_not_locked():
    walls = [[0, 0, 500, 0], [0, 0, 0, 500], [0, 500, 500, 500], [500, 100, 500, 400]]
    doors = [[500, 0, 500, 100], [500, 400, 500, 500]]
    zones = [{"id": "cell", "shape": [ring(0, 0, 500, 500)]}]
    request = {"protocol": 1, "id": "a", "event": {"type": "go", "actor": "rogue", "zone": "outside"}}
    scene = [{"c": c, "door": "closed"} for c in doors] + [{"c": c} for c in walls]
    table = {"creatures": [hero("rogue", at=(450, 250))], "zones": zones}
    replies = [resolve(request | {"table": table | {"walls": {"all": scene, "locked": [n]}}}) for n in (0, 1)]
    first, second = (reply["writes"]["positions"][0]["at"][1] for reply in replies)
    assert second < 250 < first


def test_the_adviser_asks_for_walls_and_keeps_them_too():
    def ask(walls):
        table, query = {"creatures": AT_THE_DOOR, "walls": walls}, {"type": "now", "actor": "rogue"}
        return advise({"protocol": 1, "id": "a", "table": table, "query": query})

    named = {"hash": uuid4().hex}
    assert ask(named)["code"] == "walls_unknown"
    assert ask(named | {"all": [WALL, DOOR]}) == ask(named) != ask(named | {"open": [1]})


@pytest.mark.parametrize(
    ("walls", "field"),
    [
        ({}, "all"),
        ({"hash": "scene-1"}, "hash"),
        ({"all": [WALL, DOOR], "open": [0]}, "open"),
        ({"all": [WALL, DOOR], "locked": [2]}, "locked"),
    ],
)
def test_a_mistake_in_the_walls_is_named(walls, field):
    reply = sync(walls)
    assert (reply["code"], reply["path"]) == ("invalid", f"$.table.walls.{field}")


@pytest.mark.parametrize(("bound", "most"), [("MOST_SCENES", 2), ("MOST_WALLS", 5)])
def test_the_walls_that_were_used_longest_ago_are_forgotten(monkeypatch, bound, most):
    monkeypatch.setattr(wall_cache, bound, most)
    first, second, third = scenes = [{"hash": uuid4().hex} for _ in range(3)]
    for walls in (first | {"all": [WALL, DOOR]}, second | {"all": [WALL, DOOR]}, first):
        sync(walls)
    sync(third | {"all": [WALL, DOOR]})
    assert [sync(walls)["kind"] for walls in scenes] == ["done", "malformed", "done"]


def test_in_a_closet_of_5000_tiny_walls_a_melee_forms_and_a_push_stays_inside():
    turns = [2 * math.pi * step / 5000 for step in range(5001)]
    rim = [
        (1000 + (r := 260 + 8 * (at % 2)) * math.cos(a), 750 + r * math.sin(a)) for at, a in enumerate(turns)
    ]
    walls = [[*start, *end] for start, end in pairwise(rim)]
    table = Walled(hero("rogue", at=(850, 750)), foe("rat", at=(1200, 750)), walls=walls)
    table.drag("rogue", (1100, 750))
    assert table.melees == MELEE
    table.do("push", actor="rogue", targets=["rat"])
    assert (table.melees, table.at("rat") != (1200, 750)) == ([], True)
    assert math.dist(table.at("rat"), (1000, 750)) < 260


def test_a_foe_far_across_open_ground_is_engaged_round_a_wall():
    crowd = hero("rogue", at=(5050, 5050)), foe("rat", at=(15050, 5050))
    table = Walled(*crowd, walls=[[14000, 4000, 14000, 6000]])
    table.do("engage", actor="rogue", target="rat")
    assert table.melees == MELEE


def test_a_token_in_a_doorway_is_known_to_be_there_with_the_door_open():
    door = Wall((1000, 400, 1000, 500), door="closed")
    walls = Walls(Scene(WallIndex([Wall((1000, 0, 1000, 400)), door]), open=frozenset([1])), 100)
    assert walls.doors_at(Token((950, 450))) == [Wall(door.c, door="open")]
    assert walls.doors_at(Token((950, 350))) == walls.doors_at(Token((850, 450))) == []


@pytest.mark.parametrize("count", [0, 1, 7, 300])
def test_the_index_misses_no_wall(count):
    dice = random.Random(count)

    def line(longest):
        x, y = dice.randrange(40), dice.randrange(40)
        return x, y, x + dice.randint(-longest, longest), y + dice.randint(1, longest) * dice.choice([-1, 1])

    walls = [Wall(line(dice.choice([2, 30]))) for _ in range(count)]
    index, shapes = WallIndex(walls), [LineString([wall.c[:2], wall.c[2:]]) for wall in walls]
    for _ in range(50):
        probe = LineString([(ends := line(20))[:2], ends[2:]])
        for shape, along in ((probe, ends), (box(*probe.bounds), None)):
            found = index.search(Walls(None, 1), probe.bounds, along)
            assert {number for number, wall in enumerate(shapes) if wall.intersects(shape)} <= set(found)
