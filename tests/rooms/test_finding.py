"""Which rooms some walls make. Plans are in squares."""

import math
from itertools import product

import numpy as np
import pytest
import shapely

from mischia.survey import survey
from support.dungeons import dungeon, house
from support.rooms import (
    areas,
    around,
    ask,
    at,
    box,
    door,
    found,
    ground,
    likely,
    line,
    links,
    pixels,
    room,
    zones,
)

HALL = room(0, 0, 12, 6)


def parted(gap):
    """The hall, with a wall across it that stops short by `gap` at each end."""
    return HALL + line(6, gap, 6, 6 - gap)


def arch(width):
    return HALL + line(6, 0, 6, 3 - width / 2) + line(6, 3 + width / 2, 6, 6)


def cavern(x, y, radius, start=0, stop=360):
    """The corners of a rough round wall, between two bearings."""
    rough = [(math.radians(at), radius + 0.4 * math.sin(at)) for at in range(start, stop + 1, 15)]
    return [each for turn, far in rough for each in (x + far * math.cos(turn), y + far * math.sin(turn))]


def test_a_room_reaches_its_walls_and_has_only_its_corners():
    (hall,) = found(HALL)
    assert ground(hall).equals(shapely.box(0, 0, 1200, 600)) and len(hall["shape"][0]) == 8
    assert hall | {"shape": None} == {
        "shape": None,
        "holes": [],
        "levels": [],
        "likely": True,
        "large": False,
        "middle": [600, 300],
        "name": "",
        "landmarks": [],
    }


@pytest.mark.parametrize(
    "walls", [[], line(0, 0, 9, 0), line(3, 3, 3, 3), line(0, 0, 9, 0, 9, 9), door(0, 0, 1, 0)]
)
def test_walls_that_enclose_nothing_make_no_rooms(walls):
    assert ask(walls) == {"kind": "rooms", "id": "r", "rooms": [], "zoned": 0, "suggested": []}


@pytest.mark.parametrize("gap", [-0.6, -0.2, 0, 0.1, 0.3, 0.4])
def test_a_wall_that_overshoots_or_leaves_cracks_still_parts_two_rooms(gap):
    walls = parted(gap) + door(12, 0, 12, 1)
    assert areas(likely(walls)) == pytest.approx([36, 36], abs=0.3)
    assert (0, 1) not in links(likely(walls), walls)


@pytest.mark.parametrize(("width", "rooms"), [(0.8, [36, 36]), (2, [36, 36]), (4, [36, 36]), (5, [72])])
def test_an_archway_parts_two_rooms_and_links_them(width, rooms):
    some = likely(arch(width))
    assert areas(some) == rooms
    assert ((0, 1) in links(some, arch(width))) == (len(rooms) == 2)


@pytest.mark.parametrize("state", ["open", "closed", "locked", "secret"])
def test_any_door_parts_two_rooms(state):
    assert areas(likely(arch(4) + door(6, 1, 6, 5, state=state))) == [36, 36]


def test_a_curtain_parts_rooms_as_a_window_does_and_can_be_walked_through():
    assert areas(likely(HALL + line(6, 0, 6, 6, move=False))) == [36, 36]
    assert areas(likely(HALL + line(6, 0, 6, 6, move=False, sight="clear"))) == [72]
    assert areas(likely(HALL + line(6, 0, 6, 5, sight="clear"))) == [36, 36]


def test_walls_drawn_twice_are_one():
    assert found(arch(2) * 2 + line(0, 0, 5, 0) + line(4, 6, 4, 6)) == found(arch(2))


@pytest.mark.parametrize(("side", "apart"), [(0.5, 2), (0.5, 3), (1, 2), (1, 3), (1, 4), (2, 4)])
def test_pillars_are_holes_in_one_room(side, apart):
    corners = list(product(range(apart, 5 * apart, apart), range(apart, 4 * apart, apart)))
    walls = room(0, 0, 5 * apart + side, 4 * apart + side)
    walls += [wall for x, y in corners for wall in box(x, y, side, side)]
    (hall,) = likely(walls)
    assert hall["holes"] == list(range(1, len(corners) + 1))
    assert links([hall], walls) == {(-1, 0)}


def test_the_nook_behind_a_table_belongs_to_the_room():
    walls = box(0, 0, 12, 6) + line(10, 4.9, 10.9, 4, 11.4, 4.5, 10.5, 5.4, 10, 4.9)
    (hall,) = found(walls)
    assert ground(hall).contains(shapely.Point(1170, 570)) and not links([hall], walls)


def test_a_room_may_stand_within_another():
    walls = room(0, 0, 14, 14) + room(5, 5, 4, 4)
    some = likely(walls)
    assert (areas([at(some, 7, 7)]), sum(areas(some))) == ([16], 196)
    assert all(ground(each).contains(shapely.Point(each["middle"])) for each in some)
    assert tuple(sorted(some.index(at(some, x, 5.5)) for x in (4, 6))) in links(some, walls)


@pytest.mark.parametrize(("length", "rooms"), [(1, [73]), (3, [75]), (6, [6, 72])])
def test_a_niche_belongs_to_its_room_and_a_corridor_does_not(length, rooms):
    walls = line(0, 0, 12, 0, 12, 2, 12 + length, 2, 12 + length, 3, 12, 3, 12, 6, 0, 6, 0, 1) + door(
        0, 0, 0, 1
    )
    assert sorted(areas(likely(walls))) == rooms


@pytest.mark.parametrize("width", [1, 2, 3])
@pytest.mark.parametrize(
    "plan",
    [
        [[(0, 0), (10, 0), (10, 10)]],
        [[(0, 0), (7, 0), (7, 6), (14, 6)]],
        [[(0, 0), (11, 0), (11, 9), (0, 9), (0, 0), (1, 0)]],
        [[(0, 0), (20, 0), (20, 9)], [(9, -9), (9, 9)], [(14, 0), (14, -9)]],
    ],
    ids=["a bend", "two bends", "a ring", "junctions"],
)
def test_corridors_part_where_they_turn_or_branch_so_that_nobody_is_hit_round_two_corners(plan, width):
    middle = shapely.MultiLineString(plan)
    floor = middle.buffer(width / 2, cap_style="square", join_style="mitre")
    some = likely(around(floor), tokens=pixels((0, 0)))
    assert sum(areas(some)) == pytest.approx(floor.area, abs=0.5)
    assert 1 < len(some) <= middle.length / 5
    assert len(links(some, around(floor))) >= len(some) - 1
    spots = shapely.get_coordinates(middle.segmentize(1)) + 0.05
    for each in some:
        here = [spot for spot in spots if at([each], *spot)]
        sees = np.array([[floor.covers(shapely.LineString([one, other])) for one in here] for other in here])
        assert (sees @ sees).all()


@pytest.mark.parametrize(("size", "rooms"), [((11, 2), 1), ((20, 2), 2), ((14, 6), 1), ((40, 30), 1)])
def test_a_long_corridor_is_parted_and_a_hall_is_not(size, rooms):
    assert len(found(room(0, 0, *size))) == rooms


@pytest.mark.parametrize(("side", "away"), list(product([0.5, 1, 2], [0.8, 1, 1.5, 2])))
def test_a_pillar_near_a_corner_parts_off_nothing(side, away):
    assert len(likely(room(0, 0, 6, 9) + box(away, away, side, side))) == 1


def test_a_hall_of_many_pillars_can_be_surveyed():
    walls = room(0, 0, 40, 40) + [
        wall for x, y in product(range(2, 39, 3), repeat=2) for wall in box(x, y, 1, 1)
    ]
    (hall,) = likely(walls)
    reply = survey({"protocol": 1, "id": "s", "zones": zones([hall]), "walls": walls})
    assert (len(hall["holes"]), reply["links"], reply["screened"]) == (
        169,
        [["0", "outside"]],
        [["0", "outside"]],
    )


@pytest.mark.parametrize("doors", [[0], [0.5], [0, 1]], ids=["flush", "midway", "at both faces"])
@pytest.mark.parametrize("thick", [0.2, 0.5, 1, 1.5])
def test_a_doorway_through_a_thick_wall_is_no_room_and_no_gap(thick, doors):
    walls = box(0, 0, 12 + thick, 6) + box(6, 0, thick, 2) + box(6, 3, thick, 3)
    walls += [wall for share in doors for wall in door(6 + share * thick, 2, 6 + share * thick, 3)]
    some = likely(walls)
    assert areas(some) == pytest.approx([36, 36], abs=1.5)
    assert links(some, walls) == {(0, 1)}


@pytest.mark.parametrize("thick", [0.2, 0.4, 0.6])
def test_a_thick_wall_may_be_left_open_at_its_ends(thick):
    faces = [line(x, 0, x, 2) + line(x, 3, x, 6) for x in (6, 6 + thick)]
    walls = box(0, 0, 12 + thick, 6) + faces[0] + faces[1] + door(6 + thick / 2, 2, 6 + thick / 2, 3)
    some = found(walls)
    assert areas(some) == pytest.approx([36, 36], abs=1)
    assert links(some, walls) == {(0, 1)}


def test_a_niche_behind_a_door_is_part_of_the_room_and_a_closet_is_not():
    assert areas(found(HALL + room(11, 0, 1, 1))) == [72]
    assert sorted(areas(found(HALL + room(10, 0, 2, 2)))) == [4, 68]


def test_a_sealed_cell_may_be_rock_unless_a_token_stands_in_it():
    walls = HALL + line(9, 0, 9, 3, 12, 3)
    assert not at(found(walls), 10, 1)["likely"]
    assert at(found(walls, tokens=pixels((11, 2))), 10, 1)["likely"]


def test_a_room_may_stand_open_to_the_outside():
    hut = line(2, 0, 0, 0, 0, 5, 5, 5, 5, 0, 3, 0)
    assert areas(likely(hut)) == [25]
    assert links(likely(hut), hut) == {(-1, 0)}


def test_rooms_need_no_door_at_all():
    assert areas(likely(box(0, 0, 5, 5))) == [25]
    assert areas(likely(box(0, 0, 12, 6) + line(6, 0, 6, 5) + line(0, 30, 40, 30))) == [36, 36]


def test_a_closed_cave_parts_at_its_narrows():
    east, west = cavern(4.2, 0, 4, -165, 165), cavern(-4.2, 0, 4, 15, 345)
    assert len(likely(line(*east, *west, *east[:2]))) == 2


def test_the_floor_of_an_open_cave_is_found_and_its_rocks_are_not():
    rock = cavern(0, 0, 3)[:-2]
    some = found(line(*cavern(0, 0, 9, 15, 360)) + line(*rock, *rock[:2]))
    assert [at(some, x, y)["likely"] for x, y in [(0, 0), (6, 0), (-6, 0), (0, 6)]] == [
        False,
        True,
        True,
        True,
    ]


def test_a_cave_whose_walls_stop_short_of_the_edge_does_not_lead_into_the_rock():
    some = likely(line(*cavern(0, 0, 9, 15, 345)), bounds=[-1300, -1300, 2400, 2600], tokens=pixels((0, 0)))
    assert at(some, 0, 0) and not at(some, -12, -12)


def test_spare_tokens_in_the_margin_do_not_make_it_floor():
    cave, scene = line(*cavern(0, 0, 9)), [-1200, -1200, 2400, 2400]
    assert not at(likely(cave, bounds=scene, tokens=pixels((11, 11), *[(n, 0) for n in range(5)])), 11, 11)
    assert at(likely(cave, bounds=scene, tokens=pixels((11, 11), (0, 0))), 11, 11)


def test_decks_side_by_side_are_floor_and_the_sea_is_not():
    hulls = [wall for x in (2, 10) for wall in line(x, 4, x + 2.5, 1, x + 5, 4, x + 5, 12, x, 12, x, 4)]
    assert areas(likely(hulls, bounds=[0, 0, 1700, 1400])) == [47.5, 47.5]


def test_the_ground_round_buildings_is_zoned_up_to_the_scene_s_edge():
    walls = [wall for x, y in product((4, 14), repeat=2) for wall in room(x, y, 6, 6)]
    some = likely(walls, bounds=[0, 0, 2400, 2400])
    assert sum(areas(some)) == pytest.approx(24 * 24, abs=0.5)
    assert not any(-1 in link for link in links(some, walls, bounds=[0, 0, 2400, 2400]))


@pytest.mark.parametrize("rocks", [[], box(10, 10, 1, 1) + box(30, 12, 4, 4)], ids=["bare", "with rocks"])
def test_a_field_is_never_cut_into_tiles(rocks):
    (field,) = likely(rocks, bounds=[0, 0, 6000, 4000])
    assert field["large"] and at([field], 1, 1)


@pytest.mark.parametrize(
    ("size", "large"), [((14, 14), False), ((16, 16), True), ((22, 8), False), ((24, 12), True)]
)
def test_a_room_too_big_for_one_zone_is_flagged(size, large):
    assert [each["large"] for each in found(room(0, 0, *size))] == [large]


def test_there_is_no_room_beyond_the_scene():
    assert areas(found(arch(1) + room(20, 0, 5, 5), bounds=[0, 0, 900, 600])) == [36, 18]


@pytest.mark.parametrize("grid", [1, 50, 256])
def test_the_size_of_a_square_is_the_grid_s(grid):
    walls = [
        wall | {"c": [each * grid / 100 for each in wall["c"]]} for wall in arch(1.5) + box(1, 1, 0.5, 0.5)
    ]
    assert [ground(each).area / grid**2 for each in found(walls, grid=grid)] == [35.75, 36]


def test_each_level_has_its_own_rooms():
    walls = HALL + line(6, 0, 6, 5, levels=["up"]) + line(3, 0, 3, 5, levels=["down"])

    def levelled(**more):
        some = found(walls, **more)
        return [(*each["levels"], area) for each, area in zip(some, areas(some), strict=True)]

    assert levelled() == [("down", 18), ("down", 54), ("up", 36), ("up", 36)]
    assert levelled(level="up") == [("up", 36), ("up", 36)]
    assert levelled(level="roof") == [("roof", 72)]
    assert levelled(zones=zones(found(walls, level="up"))) == [("down", 18), ("down", 54)]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "hand",
    [
        {},
        {"wobble": 0.15},
        {"turn": 33},
        {"thick": 0.25},
        {"thick": 1},
        {"thick": 0.5, "wobble": 0.08, "turn": 20},
    ],
    ids=str,
)
@pytest.mark.parametrize("draw", [dungeon, house])
def test_a_random_map_has_the_rooms_and_links_of_its_plan(draw, hand, seed):
    plan = draw(seed, **hand)
    some = likely(plan.walls)
    planned = shapely.STRtree(plan.rooms).nearest(shapely.points([each["middle"] for each in some])).tolist()
    assert sorted(planned) == list(range(len(plan.rooms)))
    for each, index in zip(some, planned, strict=True):
        assert (ground(each) & plan.rooms[index]).area > 0.75 * ground(each).area
    ends = [*planned, "outside"]
    assert {frozenset(ends[n] for n in link) for link in links(some, plan.walls)} == set(
        map(frozenset, plan.links)
    )
    again = ask(plan.walls, zones=zones(some))
    assert (again["zoned"], [each for each in again["rooms"] if each["likely"]]) == (len(some), [])
