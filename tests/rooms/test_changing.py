"""Rooms beside the zones that exist, merging and splitting, and requests that cannot be met."""

import random

import pytest
import shapely

from mischia.protocol.requests import MAX_WALLS
from support.rooms import areas, ask, at, box, found, ground, likely, line, links, marks, room, zone, zones

HALL = room(0, 0, 12, 6)
TWO = HALL + line(6, 0, 6, 5)


def split(some, *cut):
    return found(redraw=zones(some), cut=[100 * each for each in cut])


@pytest.mark.parametrize("drawn", [(0, 0, 6, 6), (0.3, 0.3, 5.4, 5.5), (-1, -1, 7, 8)])
def test_a_room_that_is_a_zone_already_is_left_out(drawn):
    reply = ask(TWO, zones=[zone(*drawn), {"id": "only a name"}])
    assert reply["zoned"] and areas(reply["rooms"]) == pytest.approx([36], abs=0.5)
    assert at(reply["rooms"], 9, 3)


def test_no_ground_is_taken_from_a_zone_and_none_is_left_over():
    rest = likely(HALL, zones=[zone(9, -20, 40, 40), zone(2, 2, 2, 2)])
    assert shapely.union_all([ground(each) for each in rest]).equals(
        shapely.box(0, 0, 900, 600) - shapely.box(200, 200, 400, 400)
    )


def test_on_a_field_the_ground_round_some_zones_is_offered_but_not_the_gaps_between_them():
    drawn = [zone(x, y, 8, 8) for x in (5, 14.2) for y in (5, 14.2)]
    rest = likely(zones=drawn, bounds=[0, 0, 2700, 2700])
    assert all(at(rest, x, y) for x, y in [(1, 1), (13.6, 2), (26, 13.6), (2, 26)])
    assert not any(at(rest, x, y) for x, y in [(13.6, 9), (13.6, 13.6), (18, 13.6)])


def test_a_corridor_between_two_zones_is_no_gap():
    walls = room(0, 0, 13, 6) + line(6, 0, 6, 5) + line(7, 1, 7, 6)
    assert areas(likely(walls, zones=[zone(0, 0, 6, 6), zone(7, 0, 6, 6)])) == pytest.approx([6], abs=0.3)


def test_settled_shapes_take_the_place_of_rooms_and_landmarks_still_name_and_divide_them():
    halves = [zone(0, 0, 12, 2), zone(0, 2, 12, 4)]
    assert areas(found(TWO, settled=halves)) == [24, 48]
    some = found(
        TWO, settled=[*halves, zone(0, 0, 12, 6) | {"id": "again"}], landmarks=marks(a=(1, 3), b=(5, 3))
    )
    assert dict(zip([each["name"] for each in some], areas(some), strict=True)) == pytest.approx(
        {"a": 18, "b": 54}, abs=0.3
    )


def test_the_floor_under_a_balcony_is_free():
    assert areas(found(HALL, zones=[zone(0, 0, 12, 4, bottom=10)])) == [72]


def test_merged_rooms_have_no_seam():
    (whole,) = found(redraw=[zone(0, 0, 6, 6), zone(6.05, 0, 6, 6)])
    assert ground(whole).equals(shapely.box(0, 0, 1205, 600)) and len(whole["shape"][0]) == 8


def test_rooms_apart_merge_into_one_of_several_rings():
    ring = zone(0, 0, 20, 20)
    ring["shape"] += zone(4, 4, 12, 12)["shape"]
    (whole,) = found(redraw=[zone(8, 8, 4, 4), ring])
    assert (areas([whole]), len(whole["shape"]), whole["holes"]) == ([272], 3, [1])


@pytest.mark.parametrize("cut", [(4, -1, 4, 7), (4, 2, 4, 3), (4, 40, 4, 41)])
def test_a_split_runs_to_the_walls_and_its_parts_are_linked(cut):
    parts = split(found(HALL), *cut)
    assert areas(parts) == [24, 48]
    assert (0, 1) in links(parts, HALL)


def test_a_split_parts_only_the_wing_that_it_is_drawn_across():
    horseshoe = line(0, 0, 4, 0, 4, 8, 8, 8, 8, 0, 12, 0, 12, 12, 0, 12, 0, 0)
    assert sorted(
        areas(
            split(
                [{"shape": [[wall["c"][n] for wall in horseshoe for n in (0, 1)]], "levels": []}], 1, 5, 3, 5
            )
        )
    ) == [20, 92]


def test_a_split_goes_on_past_a_pillar():
    assert areas(split(found(HALL + box(5.5, 2, 1, 1)), 6, 4, 6, 5)) == [35.5, 35.5]


@pytest.mark.parametrize("cut", [(20, 0, 20, 5), (3, 3, 3, 3), (0, 0, 12, 0), (0, 0.5, 0.5, 0)])
def test_a_line_that_parts_off_nothing_leaves_the_room_whole(cut):
    assert areas(split(found(HALL), *cut)) == [72]


def test_the_parts_of_a_large_room_are_judged_anew():
    assert [each["large"] for each in split(found(room(0, 0, 30, 20)), 5, 0, 5, 4)] == [False, True]


def specks(row):
    return {"id": str(row), "shape": [zone(column, row, 0.5, 0.5)["shape"][0] for column in range(200)]}


def scribble(count, side):
    dice = random.Random(0)
    return [{"c": [dice.uniform(0, side) for _ in range(4)]} for _ in range(count)]


@pytest.mark.parametrize(
    ("request_", "code", "path"),
    [
        ({"walls": [{"c": [0, 0, 1]}]}, "invalid", "$.walls[0].c"),
        ({"walls": [{"c": [0, 0, 1, float("nan")]}]}, "invalid", "$.walls[0].c[3]"),
        ({"cut": [0, 0, 1, 1]}, "invalid", "$.cut"),
        ({"redraw": [{"id": "a", "shape": [[0, 0, 1, 1, 2, 0, 5]]}]}, "invalid", "$.redraw[0].shape"),
        ({"walls": HALL, "grid": 1e-300}, "limit", "$.grid"),
        ({"redraw": [specks(row) for row in range(30)]}, "limit", "$.redraw"),
        ({"bounds": [0, 0, 1e6, 1e6]}, "limit", "$.walls"),
        ({"landmarks": [{"name": "well"}]}, "invalid", "$.landmarks[0].at"),
        ({"walls": HALL, "grid": 0.01}, "limit", "$.walls"),
        ({"walls": HALL + line(9000, 0, 9001, 0)}, "limit", "$.walls"),
        ({"walls": HALL[:1] * (MAX_WALLS + 1)}, "limit", "$.walls"),
        ({"walls": scribble(5000, 300)}, "limit", "$.walls"),
        ({"walls": scribble(5000, 100_000)}, "limit", "$.walls"),
        ({"walls": [{"c": [0, 0, 0, 0], "levels": [str(n)]} for n in range(5000)]}, "limit", "$.walls"),
        (
            {"redraw": [{"id": "a", "shape": [[at for wall in scribble(1000, 300) for at in wall["c"]]]}]},
            "limit",
            "$.redraw",
        ),
    ],
)
def test_a_request_that_cannot_be_met_is_told_why(request_, code, path):
    reply = ask(**request_)
    assert (reply["kind"], reply["code"], reply["path"]) == ("malformed", code, path)
