"""The drawn zones of one level, as a survey reads them: many points at a time. Lengths are in grid squares.

No outline is ever cut or joined, so one that crosses itself needs no mending, and a point belongs to the
zone that `geometry` would give a token there.
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from msgspec.structs import replace
from numpy.typing import NDArray

from .effort import Effort
from .geometry import extent
from .shapes import Box, Wall, Zone

Points = NDArray[np.float64]

NOBODY = -1
WALL_EFFORT = 15
"""Effort is counted in tests of a point against a simple ring."""

_STEP_EFFORT, _CALL_EFFORT = 50, 150
_FEWEST_STEPS = 4


class Level:
    """`zones` are smallest first, and one is referred to by its index. `bounds` is x, y, width and height."""

    def __init__(
        self, zones: Sequence[Zone], walls: Sequence[Wall], bounds: Box | None, grid: float, effort: Effort
    ) -> None:
        self.zones, self.walls, self.grid, self.effort = zones, walls, grid, effort
        effort.spend(sum(_CALL_EFFORT + len(ring) for zone in zones for ring in zone.shape))
        self.rings = [[np.array(ring, dtype=float).reshape(-1, 2) for ring in zone.shape] for zone in zones]
        self.fills = [[shapely.Polygon(ring) for ring in rings] for rings in self.rings]
        for fills in self.fills:
            shapely.prepare(fills)
        self._ring_boxes = [shapely.bounds(fills) for fills in self.fills]
        self._intricacies = [[_intricacy(ring) for ring in rings] for rings in self.rings]
        self.extents = shapely.STRtree([shapely.box(*shapely.total_bounds(fills)) for fills in self.fills])
        self.ends = np.array([wall.c for wall in walls], dtype=float).reshape(-1, 2, 2)
        self.unlocked = np.array([wall.door in ("open", "closed") for wall in walls], dtype=bool)
        self.barriers = shapely.STRtree(np.asarray(shapely.linestrings(self.ends)))
        self._corner = np.array(bounds[:2] if bounds else (-math.inf, -math.inf))
        self._far_corner = self._corner + bounds[2:] if bounds else -self._corner

    def borders(self, spacing: float) -> Iterator[tuple[int, Points, Points]]:
        """Each ring's zone, evenly spaced points on it, and at each a vector one square long across it."""
        for zone, rings in enumerate(self.rings):
            for ring in rings:
                closed = np.vstack([ring, ring[:1]])
                along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(closed, axis=0).T))])
                count = float(along[-1]) / self.grid / spacing
                self.effort.spend(20 * _CALL_EFFORT + _STEP_EFFORT * count)
                marks = np.linspace(0, along[-1], 2 * max(_FEWEST_STEPS, math.ceil(count)) + 1)[1::2]
                points = np.column_stack([np.interp(marks, along, axis) for axis in closed.T])
                heading = np.roll(points, -1, axis=0) - np.roll(points, 1, axis=0)
                yield (
                    zone,
                    points,
                    turned(heading) / np.maximum(np.hypot(*heading.T), 1e-9)[:, None] * self.grid,
                )

    def on_scene(self, points: Points) -> NDArray[np.bool_]:
        return np.asarray(((points >= self._corner) & (points <= self._far_corner)).all(axis=1))

    def holds(self, zone: int, points: Points) -> NDArray[np.bool_]:
        """Only the points in a ring's box are tested against it, since a zone may have many holes."""
        boxes, (xs, ys) = self._ring_boxes[zone], points.reshape(-1, 2).T
        near = ((boxes[:, :2] <= (xs.max(), ys.max())) & (boxes[:, 2:] >= (xs.min(), ys.min()))).all(axis=1)
        self.effort.spend(_CALL_EFFORT + len(boxes) / 10)
        inside = np.zeros(len(xs), dtype=bool)
        for ring in np.flatnonzero(near):
            left, top, right, bottom = boxes[ring]
            boxed = np.flatnonzero((xs >= left) & (xs <= right) & (ys >= top) & (ys <= bottom))
            self.effort.spend(_CALL_EFFORT + len(xs) / 50 + len(boxed) * self._intricacies[zone][ring])
            inside[boxed] ^= shapely.intersects_xy(self.fills[zone][ring], xs[boxed], ys[boxed])
        return inside.reshape(points.shape[:-1])

    def owners(self, zone: int, points: Points) -> NDArray[np.int_]:
        """The smallest zone at each point, among those that share some height with this one."""
        owners = np.full(points.shape[:-1], NOBODY)
        around = shapely.box(*points.min(axis=(0, 1)), *points.max(axis=(0, 1)))
        for other in sorted(self.extents.query(around), reverse=True):
            self.effort.spend(WALL_EFFORT)
            if other == zone or _share_height(self.zones[zone], self.zones[other]):
                owners[self.holds(other, points)] = other
        return owners


def levels(
    zones: Sequence[Zone], walls: Sequence[Wall], bounds: Box | None, grid: float, effort: Effort
) -> Iterator[Level]:
    """Each level on which a zone is drawn."""
    # A screen works both ways, so a wall that can be seen through from one side makes none by itself.
    walls = [replace(w, sight="limited") if w.one_way and w.sight == "blocked" else w for w in walls]
    drawn = sorted((zone for zone in zones if zone.shape), key=lambda zone: (extent(zone), zone.id))
    named = {level for zone in drawn for level in zone.levels} | {at for wall in walls for at in wall.levels}
    for level in sorted(named) or [""]:
        effort.spend(_CALL_EFFORT + WALL_EFFORT * (len(drawn) + len(walls)))
        if here := [zone for zone in drawn if not zone.levels or level in zone.levels]:
            yield Level(here, [w for w in walls if not w.levels or level in w.levels], bounds, grid, effort)


def turned(vectors: Points) -> Points:
    return np.column_stack([-vectors[:, 1], vectors[:, 0]])


def _intricacy(ring: Points) -> float:
    """The effort of testing a point, which grows with the number of edges that a level line meets."""
    heights = ring[:, 1]
    return max(1, float(np.abs(np.diff(heights)).sum() / (np.ptp(heights) or 1)) / 2)


def _share_height(one: Zone, other: Zone) -> bool:
    """A zone's top is not part of it, unless it has no height at all."""
    floor = max(-math.inf if zone.bottom is None else zone.bottom for zone in (one, other))
    return all(zone.top is None or floor < zone.top or floor == zone.bottom for zone in (one, other))
