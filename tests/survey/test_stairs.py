"""Stairs link the zones of different levels. A square is 100 pixels."""

import pytest

from support.ground import ask, box, zone

HOUSE = [
    zone("hall", box(0, 0, 500, 500), levels=["ground"]),
    zone("kitchen", box(500, 0, 500, 500), levels=["ground"]),
    zone("loft", box(0, 0, 1000, 500), levels=["up"]),
    zone("cellar", box(0, 0, 300, 500), levels=["down"]),
]


def climbed(place, *levels):
    without = ask(*HOUSE, bounds=[0, 0, 1000, 500])["links"]
    links = ask(*HOUSE, bounds=[0, 0, 1000, 500], stairs=[zone("stairs", place, levels=levels)])["links"]
    return {"-".join(link) for link in links if link not in without}


@pytest.mark.parametrize(
    ("place", "levels", "links"),
    [
        (box(100, 100, 100, 200), ["ground", "up"], {"hall-loft"}),
        (box(100, 100, 100, 200), ["ground"], set()),
        (box(100, 100, 100, 200), [], {"hall-loft", "cellar-hall", "cellar-loft"}),
        (box(420, 100, 100, 200), ["ground", "up"], {"hall-loft"}),
        (box(400, 100, 200, 100), ["ground", "up"], {"hall-loft", "kitchen-loft"}),
        (box(700, 100, 100, 200), ["ground", "down"], {"kitchen-outside"}),
    ],
    ids=["two levels", "one", "all", "drawn over a wall", "in two zones", "to ground with no zone"],
)
def test_stairs(place, levels, links):
    assert climbed(place, *levels) == links
