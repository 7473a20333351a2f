"""Which drawn zones touch (R2), found by trying to step out of each one all along its border.

Lengths are in grid squares.
"""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
import shapely
from numpy.typing import NDArray

from ..rules.facts import OUTSIDE
from .effort import Effort
from .geometry import DOORWAY, GAP, SEAM
from .level import NOBODY, WALL_EFFORT, Level, Points, levels, turned
from .shapes import Box, Wall, Zone

Flags = NDArray[np.bool_]

_SPACING = 0.125  # between steps along a border
_ABREAST = 4  # steps side by side make a passage, so a shared corner or a crack between walls is none
_RIM = 0.1  # either side of a border, to tell which is the inside
_RUN_UP = 0.4  # a step starts this far inside, to meet a wall that the zone was drawn over
_STRIDES = np.array([0.35, 0.6, 0.85, DOORWAY, 1.5, GAP])  # where it looks for a zone
_SIDESTEPS = np.arange(1, 7) * SEAM  # where it looks to each side, for the zones that flank a gap
_FOLLOW_THROUGH = 0.2  # how far it goes on into that zone
_OPEN_GROUND = 0.85  # how far it must get to be outside: less than a corridor's width

_EFFORT = 25_000_000
_BATCH = 100

_OUTSIDE = -2


def touching(
    zones: Sequence[Zone], walls: Sequence[Wall], bounds: Box | None, grid: float
) -> set[tuple[str, str]]:
    """Each link once, its ids in order."""
    barriers = [wall for wall in walls if wall.move]
    links = set()
    for level in levels(zones, barriers, bounds, grid, Effort(_EFFORT)):
        for zone, border, across in level.borders(_SPACING):
            for other in _passages(level, zone, border, across) - {zone, NOBODY}:
                link = level.zones[zone].id, OUTSIDE if other == _OUTSIDE else level.zones[other].id
                links.add((min(link), max(link)))
    return links


def _passages(level: Level, zone: int, border: Points, across: Points) -> set[int]:
    """Where enough steps side by side lead."""
    behind, ahead = level.holds(zone, border - _RIM * across), level.holds(zone, border + _RIM * across)
    outward = np.where(ahead[:, None], -across, across)
    arrivals = np.where(behind != ahead, _step(level, zone, border, outward), NOBODY).tolist()
    runs = groupby(arrivals + arrivals[: _ABREAST - 1])
    return {arrival for arrival, run in runs if len(list(run)) >= _ABREAST}


def _step(level: Level, zone: int, border: Points, outward: Points) -> NDArray[np.int_]:
    """Where each step out of a zone arrives."""
    start, open_ground = border - _RUN_UP * outward, border + _OPEN_GROUND * outward
    looks = [border + stride * outward for stride in _STRIDES]
    flanks = [open_ground + side * turned(outward) for side in (-SEAM, SEAM)]
    owners = level.owners(zone, np.stack([border - _RIM * outward, *flanks, *looks]))
    own, beside, ahead = owners[0] == zone, owners[1:3], owners[3:]

    first = np.argmax(ahead != NOBODY, axis=0)
    met = ahead[first, np.arange(len(border))]
    end = border + (_STRIDES[first] + _FOLLOW_THROUGH)[:, None] * outward
    enters = _clear(level, start, end, own & (met != NOBODY), by_door=_STRIDES[first] <= DOORWAY)

    roomy = (np.vstack([beside, ahead[_STRIDES <= _OPEN_GROUND]]) == NOBODY).all(axis=0)
    leaving = own & roomy & level.on_scene(open_ground) & ~enters
    leaves = _clear(level, start, open_ground, leaving, by_door=leaving)
    if leaves.any():
        leaves[leaves] = ~_in_a_gap(level, zone, open_ground[leaves], turned(outward[leaves]))
    return np.select([enters, leaves], [met, _OUTSIDE], NOBODY)


def _in_a_gap(level: Level, zone: int, points: Points, sideways: Points) -> Flags:
    """Which points have a zone close by on both sides, with no wall between: that is not open ground."""
    reaches = []
    for side in (sideways, -sideways):
        met = level.owners(zone, points + _SIDESTEPS[:, None, None] * side) != NOBODY
        reaches.append(np.where(met.any(axis=0), _SIDESTEPS[met.argmax(axis=0)], 2 * GAP)[:, None])
    narrow = (reaches[0] + reaches[1]).ravel() <= GAP + _SIDESTEPS[0]
    return _clear(level, points + reaches[0] * sideways, points - reaches[1] * sideways, narrow, ~narrow)


def _clear(level: Level, starts: Points, ends: Points, wanted: Flags, by_door: Flags) -> Flags:
    """Which of the wanted steps meet no wall. Those that may go `by_door` pass one that is open or closed."""
    clear, chosen = wanted.copy(), np.flatnonzero(wanted)
    for offset in range(0, len(chosen), _BATCH):
        batch = chosen[offset : offset + _BATCH]
        steps = np.asarray(shapely.linestrings(np.stack([starts[batch], ends[batch]], axis=1)))
        near, walls = level.barriers.query(steps)
        level.effort.spend(WALL_EFFORT * len(near))
        met = shapely.intersects(steps[near], level.barriers.geometries[walls])
        clear[batch[near[met & ~(level.unlocked[walls] & by_door[batch[near]])]]] = False
    return clear
