"""The rooms of real maps, against what a GM would draw (model-labelled)."""

import pytest

from support.rooms import areas, at, found, likely, links

pytestmark = pytest.mark.maps

RING = [(16, 5), (29, 5), (16, 18), (29, 18)]


@pytest.mark.parametrize(
    ("name", "fewest", "most"),
    [
        ("orb-tavern-4", 8, 9),
        ("sample", 2, 2),
        ("quarters", 1, 1),
        ("tomb", 8, 15),
        ("academy", 27, 31),
        ("orb-caves-2", 5, 13),
        ("orb-caves-4", 3, 10),
    ],
)
def test_there_are_about_as_many_zones_as_a_gm_would_draw_and_they_are_linked(real_walls, name, fewest, most):
    some = likely(real_walls(name))
    assert fewest <= len(some) <= most
    assert len(links(some, real_walls(name))) >= fewest - 1


def test_the_tomb_s_cells_are_offered(real_walls):
    offered = areas(each for each in found(real_walls("tomb")) if not each["likely"])
    assert {12, 15} <= {round(area) for area in offered}


def test_no_zone_holds_two_corners_of_the_tomb_s_ring_corridor(real_walls):
    some = likely(real_walls("tomb"))
    assert len({some.index(at(some, *corner)) for corner in RING}) == 4


def test_only_the_academy_s_nave_is_large(real_walls):
    assert [
        area > 800 for area in areas(each for each in likely(real_walls("academy")) if each["large"])
    ] == [True]
