"""A map's lines, sorted by what they do to the ground."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from ..effort import Effort
from ..level import Points
from ..shapes import Wall
from .graphs import Indices, components
from .mesh import CRACK, SPACING, Ground, spend_on_crossings

_DOT = 0.02  # a shorter wall is a slip of the mouse
_POST, _PILLAR = (
    1.5,
    3,
)  # corner to corner, a free-standing thing that divides no ground: any, and a closed one
_CLOSED, _WINDING = 2, 1.5  # the length of a thing's walls against that measure, if it is closed or encloses
_NEAR_EDGE = 4  # a winding wall that stops this near the scene's edge was meant to reach it
_FRAME = 2  # a long wall this near the scene's edge only traces it
_ALONG = 0.3  # a zone's border this near a wall follows it


class Plan(NamedTuple):
    """Each line is two points.

    `walls` stop a token; `doors` and `railings`, which can be seen over, are among them. `curtains` only stop
    sight. `borders` are those of existing zones, where they cross open floor. `run_ons` carry loose walls on
    to the scene's `edge`, and its `frame` is the walls that only trace that edge.
    `pillars` are the insides of things too small to be among the walls.
    """

    walls: Points
    doors: Points
    railings: Points
    curtains: Points
    borders: Points
    run_ons: Points
    edge: Points
    frame: Points
    pillars: list[Ground]

    @property
    def lines(self) -> Points:
        return np.vstack([self.walls, self.curtains, self.borders, self.run_ons, self.edge])


def plan_of(
    walls: Sequence[Wall], grid: float, scene: Ground, zoned: Sequence[Ground], effort: Effort
) -> Plan:
    """What lies beyond the scene is left out."""
    walls = [wall for wall in walls if wall.move or wall.door or wall.sight != "clear"]
    ends, kept = _clipped(np.array([wall.c for wall in walls], dtype=float).reshape(-1, 2, 2) / grid, scene)
    kinds = [(bool(wall.door), wall.move, wall.sight == "clear", wall.sight == "blocked") for wall in walls]
    door, solid, clear, opaque = np.array(kinds, dtype=bool).reshape(-1, 4)[kept].T
    solid = solid | door
    spend_on_crossings(ends, effort)

    drawn = np.asarray(shapely.linestrings(ends))
    tree = shapely.STRtree(drawn)
    things = components(len(ends), tree.query(drawn, "dwithin", CRACK).T)
    size = _sizes(ends, things)
    winding = np.bincount(things, shapely.length(drawn))[things] / size
    small = (size <= np.where(winding >= _CLOSED, _PILLAR, _POST)) & ~np.isin(things, things[door])
    pillars = shapely.polygonize(shapely.get_parts(shapely.union_all(drawn[small & solid])))
    run_ons = _run_ons(drawn[solid & opaque & ~small & (winding >= _WINDING)], drawn[~small], scene)
    spend_on_crossings(np.vstack([_sides([scene]), run_ons]), effort)
    return Plan(
        walls=ends[solid & ~small],
        doors=ends[door],
        railings=ends[solid & clear & ~door & ~small],
        curtains=ends[~solid & ~small],
        borders=_borders(zoned, scene, np.vstack([ends[~small], run_ons, _sides([scene])])),
        run_ons=run_ons,
        edge=_sides([scene]),
        frame=_frame(ends, scene),
        pillars=list(shapely.get_parts(pillars)),
    )


def _clipped(ends: Points, scene: Ground) -> tuple[Points, Indices]:
    """The part of each line that is on the scene, and which lines have such a part."""
    kept = np.flatnonzero(np.hypot(*(ends[:, 1] - ends[:, 0]).T) > _DOT)
    lines = np.asarray(shapely.linestrings(ends[kept]))
    shapely.prepare(scene)
    astride = ~shapely.covers(scene, lines)
    lines[astride] = shapely.intersection(lines[astride], scene)
    long = shapely.length(lines) > _DOT
    return shapely.get_coordinates(lines[long]).reshape(-1, 2, 2), kept[long]


def _sizes(ends: Points, things: Indices) -> Points:
    """For each line, the size from corner to corner of the thing that it is part of."""
    low, high = np.full((len(ends), 2), np.inf), np.full((len(ends), 2), -np.inf)
    np.minimum.at(low, things, ends.min(axis=1))
    np.maximum.at(high, things, ends.max(axis=1))
    return np.asarray(np.hypot(*(high[things] - low[things]).T))


def _sides(grounds: Sequence[Ground] | np.ndarray) -> Points:
    corners, ring = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(grounds)), return_index=True)
    return np.asarray(np.stack([corners[:-1], corners[1:]], axis=1)[np.diff(ring) == 0])


def _borders(zoned: Sequence[Ground], scene: Ground, lines: Points) -> Points:
    sides, _ = _clipped(_sides(shapely.segmentize(np.array(zoned, dtype=object), SPACING)), scene)
    tree = shapely.STRtree(np.asarray(shapely.linestrings(lines)))
    beside_a_wall = tree.query(shapely.points(sides.mean(axis=1)), "dwithin", _ALONG)[0]
    return np.delete(sides, beside_a_wall, axis=0)


def _frame(ends: Points, scene: Ground) -> Points:
    low, high = np.reshape(scene.bounds, (2, 2))
    along = ((ends < low + _FRAME).all(axis=1) | (ends > high - _FRAME).all(axis=1)).any(axis=1)
    return np.asarray(ends[along & (np.hypot(*(ends[:, 1] - ends[:, 0]).T) > min(high - low) / 2)])


def _run_ons(winding: np.ndarray, walls: np.ndarray, scene: Ground) -> Points:
    """A cave's walls often stop short of the edge, which leaves a way round them into the rock."""
    if not len(winding):
        return np.empty((0, 2, 2))
    chains = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(walls)))
    tips = shapely.get_parts(shapely.boundary(chains))
    gaps = shapely.distance(tips, scene.boundary)
    near = tips[(gaps > _DOT) & (gaps <= _NEAR_EDGE)]
    loose = (_count_near(near, tips, _ALONG) == 1) & (_count_near(near, chains, _ALONG) == 1)
    lines = shapely.shortest_line(near[loose & (_count_near(near, winding, _DOT) > 0)], scene.boundary)
    unhindered = _count_near(lines, walls, _DOT / 2) == 1
    return shapely.get_coordinates(lines[unhindered]).reshape(-1, 2, 2)


def _count_near(things: np.ndarray, others: np.ndarray, within: float) -> Indices:
    return np.bincount(shapely.STRtree(others).query(things, "dwithin", within)[0], minlength=len(things))
