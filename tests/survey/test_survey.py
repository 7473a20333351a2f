"""Which zones touch. A square is 100 pixels."""

import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mischia.protocol.requests import MAX_WALLS
from mischia.rules.record import MAX_ZONES
from support.ground import A, B, around, ask, box, wall, zone


def links(*zones, **more):
    reply = ask(*zones, **more)
    assert reply["kind"] == "survey", reply
    return {"-".join(link) for link in reply["links"]}


def inner(*zones, **more):
    return {link for link in links(*zones, **more) if "outside" not in link}


def test_neighbours_touch_each_other_and_the_ground_outside():
    assert links(A, B) == {"a-b", "a-outside", "b-outside"}


def test_there_is_no_ground_beyond_the_scene():
    assert links(A, B, bounds=[0, 0, 1000, 500]) == {"a-b"}
    assert links(A, B, bounds=[0, 0, 1300, 500]) == {"a-b", "b-outside"}


def test_nothing_drawn_has_no_links():
    assert links() == links({"id": "kitchen"}, {"id": "latrine"}) == set()


@pytest.mark.parametrize(
    ("gap", "touch"), [(-200, True), (-5, True), (8, True), (120, True), (180, True), (200, False)]
)
def test_overlaps_and_narrow_gaps_are_crossed(gap, touch):
    assert bool(inner(A, zone("b", box(500 + gap, 0, 600, 500)))) == touch


@pytest.mark.parametrize(("shared", "touch"), [(-10, False), (0, False), (25, False), (60, True)])
def test_a_corner_is_no_passage(shared, touch):
    assert bool(inner(A, zone("b", box(500, 500 - shared, 500, 500)))) == touch


def test_four_rooms_round_a_point_do_not_touch_diagonally():
    c, d = zone("c", box(-4, 496, 508, 500)), zone("d", box(496, 496, 500, 500))
    assert inner(A, B, c, d) == {"a-b", "a-c", "b-d", "c-d"}


@pytest.mark.parametrize("x", [465, 500, 535])
def test_a_wall_parts_zones_that_were_drawn_loosely(x):
    assert inner(A, B, walls=[wall(x, 0, x, 500)]) == set()


@pytest.mark.parametrize(
    ("door", "touch"), [("open", True), ("closed", True), ("locked", False), ("secret", False)]
)
@pytest.mark.parametrize("width", [50, 100])
def test_doors(door, touch, width):
    walls = [wall(500, 0, 500, 203), wall(500, 203, 500, 203 + width, door=door)]
    assert bool(inner(A, B, walls=[*walls, wall(500, 203 + width, 500, 500)])) == touch


def test_cracks_between_walls_are_no_passage():
    assert inner(A, B, walls=[wall(500, y, 500, y + 80) for y in range(0, 500, 100)]) == set()


def test_a_doorway_through_a_thick_wall_does_not_lead_outside():
    walls = [*around(0, 0, 1100, 500), *around(500, 0, 100, 200), *around(500, 300, 100, 200)]
    assert links(A, zone("b", box(600, 0, 500, 500)), walls=walls) == {"a-b"}


def test_the_strip_between_a_zone_and_its_walls_is_not_the_ground_outside():
    assert links(A, walls=around(-50, -50, 600, 600)) == set()


@pytest.mark.parametrize("gap", [55, 120, 150])
def test_a_gap_between_zones_is_not_the_ground_outside(gap):
    c, d = zone("c", box(0, 500, 220, 500)), zone("d", box(220 + gap, 500, 280 - gap, 500))
    assert links(A, c, d, bounds=[0, 0, 500, 1000]) == {"a-c", "a-d", "c-d"}


def test_a_corridor_that_nobody_drew_is_outside():
    walls = [*around(0, 0, 1100, 500), wall(600, 0, 600, 500)]
    assert links(A, zone("b", box(600, 0, 500, 500)), walls=walls) == {"a-outside"}


def test_a_narrow_corridor_stands_between_its_rooms():
    hall, b = zone("hall", box(500, 0, 100, 500)), zone("b", box(600, 0, 500, 500))
    assert inner(A, hall, b) == {"a-hall", "b-hall"}


def test_a_nested_zone_touches_only_what_surrounds_it():
    well, bucket = zone("well", box(100, 100, 300, 300)), zone("bucket", box(200, 200, 100, 100))
    assert links(A, well, bucket) == {"a-outside", "a-well", "bucket-well"}
    assert links(A, well, walls=around(100, 100, 300, 300)) == {"a-outside"}


def test_a_small_zone_covers_the_border_of_a_large_one():
    assert inner(A, B, zone("c", box(430, 0, 140, 500))) == {"a-c", "b-c"}


def test_a_hole_is_outside_until_a_zone_fills_it():
    ring, scene = zone("a", box(0, 0, 900, 900), box(300, 300, 300, 300)), [0, 0, 900, 900]
    assert links(ring, bounds=scene) == {"a-outside"}
    assert links(ring, zone("b", box(300, 300, 300, 300)), bounds=scene) == {"a-b"}


def test_each_part_of_a_zone_counts():
    assert inner(zone("a", box(3000, 0, 500, 500), box(0, 0, 500, 500)), B) == {"a-b"}


def test_an_outline_may_cross_itself():
    assert inner(zone("a", [0, 0, 500, 500, 500, 0, 0, 500]), B) == {"a-b"}


@pytest.mark.parametrize("ring", [[500, 250] * 3, [500, 0, 500, 250, 500, 500]])
def test_an_outline_with_no_area_touches_nothing(ring):
    assert inner(A, zone("b", ring)) == set()


@pytest.mark.parametrize(
    ("one", "other", "touch"),
    [
        ({"bottom": 0, "top": 10}, {"bottom": 10, "top": 20}, False),
        ({"bottom": 0, "top": 15}, {"bottom": 10, "top": 20}, True),
        ({}, {"bottom": 10}, True),
        ({"bottom": 0, "top": 0}, {"bottom": 0, "top": 10}, True),
        ({"levels": ["cellar"]}, {"levels": ["attic"]}, False),
        ({"levels": ["cellar"]}, {}, True),
    ],
)
def test_storeys(one, other, touch):
    assert bool(inner(A | one, B | other)) == touch


def test_a_wall_blocks_only_on_its_own_level():
    cellar = A | {"levels": ["cellar"]}, B | {"levels": ["cellar"]}
    assert inner(*cellar, walls=[wall(500, 0, 500, 500, levels=["attic"])]) == {"a-b"}
    assert inner(*cellar, walls=[wall(500, 0, 500, 500, levels=["cellar"])]) == set()


def test_the_gm_has_the_last_word():
    corrections = {"added": [["loft", "a"], ["a", "a"]], "cut": [["b", "a"], ["outside", "b"]]}
    assert links(A, B, {"id": "loft"}, **corrections) == {"a-loft", "a-outside"}


@pytest.mark.parametrize(
    ("zones", "more", "path"),
    [
        ([A], {"added": [["a", "attic"]]}, "$.added[0]"),
        ([A], {"cut": [["attic", "a"]]}, "$.cut[0]"),
        ([A, A], {}, "$.zones[1].id"),
        ([zone("a", [0, 0, 1, 1, 2, 2, 3])], {}, "$.zones[0].shape"),
        ([A], {"walls": [wall(0, 0, math.nan, 1)]}, "$.walls[0].c[2]"),
    ],
)
def test_a_bad_field_is_named(zones, more, path):
    reply = ask(*zones, **more)
    assert (reply["kind"], reply["path"]) == ("malformed", path)


@given(st.integers(0, 359), st.sampled_from([20, 72.5, 100, 400]), st.booleans())
def test_a_house_is_the_same_at_any_angle_and_scale(degrees, grid, clockwise):
    def moved(flat):
        turn = complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees))) * grid / 100
        points = [complex(x, y) * turn for x, y in zip(flat[::2], flat[1::2], strict=True)]
        return [part for point in points[:: 1 if clockwise else -1] for part in (point.real, point.imag)]

    rooms = [A, B, zone("c", box(1000, 0, 300, 500))]
    walls = [*around(0, 0, 1300, 500)[:3], wall(500, 0, 500, 400), wall(1000, 0, 1000, 500)]
    rooms = [zone(room["id"], moved(room["shape"][0])) for room in rooms]
    assert links(*rooms, walls=[wall(*moved(each["c"])) for each in walls], grid=grid) == {"a-b", "a-outside"}


RINGS = st.lists(st.tuples(st.integers(0, 600), st.integers(0, 600)), min_size=3, max_size=7)


@given(st.lists(st.lists(RINGS, min_size=1, max_size=2), max_size=4))
def test_any_scribbles_get_the_same_answer_in_any_order(shapes):
    zones = [zone(str(at), *(sum(ring, ()) for ring in rings)) for at, rings in enumerate(shapes)]
    assert links(*zones) == links(*reversed(zones))


def dungeon():
    """As many rooms and walls as are allowed, with a door from each room to the next in its row."""
    places = [(600 * (at % 25), 600 * (at // 25)) for at in range(MAX_ZONES)]
    zones = [zone(f"{at:03}", box(x, y, 600, 600)) for at, (x, y) in enumerate(places)]
    walls = [wall(x + at, y, x + at + 30, y) for x, y in places for at in range(0, 600, 30)]
    walls += [
        wall(x, y + at, x, y + at + 30, door="closed" if 240 <= at < 330 else None)
        for x, y in places
        for at in range(0, 600, 30)
    ]
    return zones, walls


def test_a_dungeon_at_the_limits():
    zones, walls = dungeon()
    assert len(walls) == MAX_WALLS
    expected = {f"{at:03}-{at + 1:03}" for at in range(MAX_ZONES) if at % 25 < 24}
    assert links(*zones, walls=walls, bounds=[0, 0, 15000, 12000]) == expected


def scribble(points, seed):
    draw = random.Random(seed)
    return [draw.randrange(300) for _ in range(2 * points)]


INTRICATE = {
    "a vast zone": lambda: ask(zone("a", box(-9e6, -9e6, 1.8e7, 1.8e7))),
    "a tiny grid": lambda: ask(A, grid=1e-300),
    "zones in a heap": lambda: ask(*(zone(str(at), box(at, at, 900, 900)) for at in range(MAX_ZONES))),
    "scribbles": lambda: ask(*(zone(str(at), scribble(2000, at)) for at in range(25))),
    "countless rings": lambda: ask(*(zone(str(z), *(scribble(3, r) for r in range(200))) for z in range(80))),
    "long walls": lambda: ask(A, B, walls=[wall(-9e3, -9e3 - at, 9e3, 9e3) for at in range(MAX_WALLS)]),
    "countless levels": lambda: ask(A, walls=[wall(0, 0, 1, 1, levels=[str(at)]) for at in range(MAX_WALLS)]),
}


@pytest.mark.parametrize("case", INTRICATE)
def test_a_map_that_would_take_too_long_is_refused(case):
    reply = INTRICATE[case]()
    assert (reply["code"], reply["path"]) == ("limit", "$.zones")
