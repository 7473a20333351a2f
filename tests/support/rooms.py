"""Asks for a map's rooms, and surveys them."""

from functools import reduce

import numpy as np
import shapely

from mischia.rooms import rooms
from mischia.survey import survey


def ask(walls=(), **more):
    return rooms({"protocol": 1, "id": "r", "walls": walls, **more})


def found(walls=(), **more):
    reply = ask(walls, **more)
    assert reply["kind"] == "rooms", reply
    return reply["rooms"]


def likely(walls=(), **more):
    return [room for room in found(walls, **more) if room["likely"]]


def ground(found):
    fills = [shapely.make_valid(shapely.Polygon(np.reshape(ring, (-1, 2)))) for ring in found["shape"]]
    return reduce(shapely.symmetric_difference, fills)


def zones(some):
    return [{"id": str(n), "shape": room["shape"], "levels": room["levels"]} for n, room in enumerate(some)]


def links(some, walls, **more):
    """Pairs of indices, in order. The ground outside is -1."""
    reply = survey({"protocol": 1, "id": "s", "zones": zones(some), "walls": walls, **more})
    return {tuple(sorted(-1 if end == "outside" else int(end) for end in link)) for link in reply["links"]}


def line(*squares, **more):
    """Walls through some corners, given in squares as x, y, x, y..."""
    pixels = [100 * each for each in squares]
    return [{"c": pixels[at : at + 4], **more} for at in range(0, len(pixels) - 2, 2)]


def box(x, y, width, height, **more):
    return line(x, y, x + width, y, x + width, y + height, x, y + height, x, y, **more)


def door(*ends, state="closed", **more):
    return line(*ends, door=state, **more)


def room(x, y, width, height, **more):
    """A box with a door at the top of its left side."""
    walls = line(x, y, x + width, y, x + width, y + height, x, y + height, x, y + 1, **more)
    return walls + door(x, y, x, y + 1, **more)


def areas(some):
    return [round(ground(each).area / 100**2, 1) for each in some]


def pixels(*points):
    return [[100 * x, 100 * y] for x, y in points]


def marks(**named):
    """Landmarks, as in `well=(3, 4)`."""
    return [{"at": at, "name": name} for name, at in zip(named, pixels(*named.values()), strict=True)]


def zone(x, y, width, height, **more):
    corners = shapely.get_coordinates(shapely.box(x, y, x + width, y + height))[:-1] * 100
    return {"id": f"{x} {y}", "shape": [corners.ravel().tolist()], **more}


def at(some, x, y):
    """The one room that holds a point, if any does."""
    holding = [each for each in some if ground(each).contains(shapely.Point(100 * x, 100 * y))]
    assert len(holding) < 2
    return holding[0] if holding else None


def around(plan):
    """The walls round a shapely polygon."""
    rings = shapely.get_rings(plan)
    return [wall for ring in rings for wall in line(*shapely.get_coordinates(ring).ravel().tolist())]
