"""From a map's plan to the spaces that it divides into."""

from typing import NamedTuple

import numpy as np
import shapely

from ..effort import Effort
from ..level import Points
from . import bends
from .floors import STANDING, Tracts, across, through
from .graphs import Flags, Indices, grouped
from .mesh import Ground, Mesh
from .outlines import solid
from .plan import Plan
from .spaces import SMALLEST, Basins, spaces_of

_NICHE = 2.5  # the most area behind a door that is part of the room before it
_DOORWAY = 1.6  # the most area between the two doors of one thick wall
_SLIP = 0.35  # the least gap beside a piece of furniture, for the nook behind it to be part of the room
_OFFERED = 2  # the least area of what is offered, unless a landmark stands in it


class Space(NamedTuple):
    """`floor` is false for what may be rock."""

    ground: Ground
    floor: bool
    at_edge: bool


def find(plan: Plan, zoned: Points, tokens: Points, landmarks: Points, effort: Effort) -> list[Space]:
    """The floor's spaces, and each tract of rock whole. `zoned` is a point in each existing zone."""
    mesh = Mesh(plan.lines, effort)
    basins = Basins(mesh, plan)
    spaces = spaces_of(basins)
    marked, taken = (basins.of[mesh.triangles_at(points)] for points in (landmarks, zoned))
    doors = across(mesh, basins, plan.doors)
    curtains = through(mesh, basins, np.vstack([plan.curtains, plan.borders]), plan.walls)
    tracts = Tracts(mesh, basins, plan, spaces, np.vstack([doors, curtains]))
    floor = tracts.floors(np.concatenate([doors.ravel(), taken]), tokens, landmarks)

    spaces = np.where(floor, bends.divided(basins, spaces, floor, plan.lines, effort), tracts.of)
    cracks = basins.cracks[basins.crack_widths > _SLIP]
    nooks = np.vstack([curtains, cracks, across(mesh, basins, plan.run_ons)])
    spaces = _with_scraps(basins, spaces, floor, doors, nooks, marked)

    labels = np.where(_offered(basins, spaces, marked) & ~tracts.beyond, spaces, -1)
    at_edge = set(spaces[tracts.at_edge].tolist())
    holes = _holes(plan.pillars, np.vstack([tokens, landmarks]))
    return [
        Space(_pierced(ground, holes), bool(floor[space]), space in at_edge)
        for space, ground in mesh.outlines(labels[basins.of])
    ]


def _offered(basins: Basins, spaces: Indices, marked: Indices) -> Flags:
    """Which basins are part of a space that is worth offering."""
    roomy = (np.bincount(spaces, basins.areas)[spaces] >= _OFFERED) | np.isin(spaces, spaces[marked])
    return np.asarray(roomy & np.isin(spaces, spaces[basins.widths >= STANDING]) & ~basins.in_gap)


def _with_scraps(
    basins: Basins, spaces: Indices, floor: Flags, doors: Indices, nooks: Indices, marked: Indices
) -> Indices:
    """Gives each scrap to the largest floor beside it, unless a landmark makes it a place of its own.

    `doors` and `nooks` are pairs of basins: those with a door between them, and those with less than a door.
    """
    areas, into = np.bincount(spaces, basins.areas, len(spaces)), np.arange(len(spaces))
    pairs = spaces[np.vstack([doors, doors[:, ::-1], nooks, nooks[:, ::-1]])]
    by_door = np.arange(len(pairs)) < 2 * len(doors)
    scrap, host = pairs.T
    possible = (areas[scrap] < SMALLEST) & (scrap != host) & floor[host]
    possible &= ~(np.isin(scrap, spaces[marked]) & floor[scrap])
    scrap, host, by_door = scrap[possible], host[possible], by_door[possible]
    for space, ways in sorted(grouped(scrap).items(), key=lambda item: areas[item[0]]):
        hosts = set(into[host[ways]].tolist()) - {space}
        if by_door[ways].all():
            if areas[space] > (_NICHE if len(hosts) == 1 else _DOORWAY):
                continue
        else:
            hosts = set(into[host[ways[~by_door[ways]]]].tolist()) - {space}
        if hosts and areas[space] < SMALLEST:
            largest = max(sorted(hosts), key=areas.__getitem__)
            areas[largest] += areas[space]
            into[into == space] = largest
    return np.asarray(into[spaces])


def _holes(pillars: list[Ground], occupied: Points) -> shapely.STRtree:
    """A pillar on which something stands is part of the floor."""
    taken = shapely.STRtree(pillars).query(shapely.points(occupied), "intersects")[1]
    return shapely.STRtree(np.delete(np.array(pillars, dtype=object), taken))


def _pierced(ground: Ground, holes: shapely.STRtree) -> Ground:
    within = holes.geometries[holes.query(ground, "intersects")]
    return solid(ground - shapely.union_all(within)) if len(within) else ground
