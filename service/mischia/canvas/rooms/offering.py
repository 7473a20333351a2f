"""From a map's spaces to the zones that the GM is offered."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from ..effort import Effort
from ..level import Points
from . import outlines
from .finding import Space
from .floors import BESIDE
from .graphs import Indices, grouped
from .landmarks import groups, shared_out
from .mesh import Ground

_SAME_SPOT = 0.1  # landmarks this near each other are one
_FAR = 12  # from any landmark, for a group of tokens to need its own
_MOST_GROUPS = 12  # more are a scatter, and a zone for each would be tiles
_SPACE_EFFORT = 10


class Landmark(NamedTuple):
    at: tuple[float, float]
    name: str


class Offer(NamedTuple):
    """`landmarks` are the places of its own in the list of all."""

    ground: Ground
    floor: bool
    landmarks: list[int]


def without(spaces: Sequence[Space], taken: Sequence[Ground], effort: Effort) -> tuple[list[Space], int]:
    """What is left of the spaces, each piece by itself, and how many of the floor's are mostly taken."""
    tree, left, gone = shapely.STRtree(taken), list[Space](), 0
    for space in spaces:
        near = tree.geometries[tree.query(space.ground, "intersects")]
        effort.spend(_SPACE_EFFORT + shapely.get_num_coordinates(near).sum() / 20)
        rest = outlines.without(space.ground, near.tolist())
        gone += space.floor and rest.area < space.ground.area / 2
        pieces = [rest] if rest is space.ground else outlines.polygons(rest)
        left += [space._replace(ground=piece) for piece in pieces]
    return left, gone


def holders(spaces: Sequence[Space], points: Points) -> Indices:
    """The floor's space at or beside each point, or -1."""
    tree = shapely.STRtree([space.ground if space.floor else shapely.Polygon() for space in spaces])
    point, space = tree.query_nearest(shapely.points(points), BESIDE, all_matches=False)
    found = np.full(len(points), -1)
    found[point] = space
    return found


def suggested(spaces: Sequence[Space], landmarks: Points, tokens: Points) -> Iterator[list[float]]:
    """In each space that is too large, a landmark for each group of tokens that has none near it."""
    marked = holders(spaces, landmarks)
    for space, here in grouped(holders(spaces, tokens)).items():
        if space >= 0 and outlines.is_large(spaces[space].ground):
            midsts, own = groups(tokens[here]), landmarks[marked == space]
            far = midsts[(np.linalg.norm(midsts[:, None] - own, axis=2) > _FAR).all(axis=1)]
            if len(far) + len(own) > 1 and len(far) <= _MOST_GROUPS:
                yield from far.tolist()


def offers(
    spaces: Sequence[Space],
    landmarks: Sequence[Landmark],
    walls: Points,
    zoned: Sequence[Ground],
    effort: Effort,
) -> Iterator[Offer]:
    """Within one space, landmarks of the same name make one zone. One on `zoned` ground makes none."""
    points = np.array([landmark.at for landmark in landmarks]).reshape(-1, 2)
    holding = holders(spaces, points)
    holding[shapely.STRtree(zoned).query(shapely.points(points), "within")[0]] = -1
    held = grouped(holding)
    fences = shapely.STRtree(np.asarray(shapely.linestrings(walls)))
    for index, space in enumerate(spaces):
        own = held.get(index, np.empty(0, dtype=int))
        zones = _zones(landmarks, own.tolist())
        if len(zones) < 2:
            yield Offer(space.ground, space.floor, own.tolist())
            continue
        spots, spot = np.unique(np.round(points[own] / _SAME_SPOT) * _SAME_SPOT, axis=0, return_inverse=True)
        shares = dict(enumerate(shared_out(space.ground, spots, fences, effort)))
        spot_of = dict(zip(own.tolist(), spot.ravel().tolist(), strict=True))
        for zone in zones:
            if grounds := [shares.pop(spot_of[each]) for each in zone if spot_of[each] in shares]:
                yield Offer(outlines.merged(grounds) if len(grounds) > 1 else grounds[0], True, zone)


def _zones(landmarks: Sequence[Landmark], some: list[int]) -> list[list[int]]:
    by_name: dict[str | int, list[int]] = {}
    for index in some:
        by_name.setdefault(landmarks[index].name or index, []).append(index)
    return list(by_name.values())
