"""Tells floor from rock, which walls enclose just as well.

A tract is all the ground that can be walked from one spot, through doors too. A door, a token, a landmark or
a zone vouches for its tract. Of the others, those that lie against the back of a floor's walls are rock.
"""

import numpy as np

from ..level import Points, turned
from .graphs import Flags, Indices, components, grouped
from .mesh import Mesh
from .plan import Plan
from .spaces import Basins

STANDING = 0.8
"""The least width of ground that one can stand on."""

BESIDE = 2
"""How far from the floor a landmark may stand, and still be on it."""

_COMPASS = np.array([(np.cos(turn), np.sin(turn)) for turn in np.arange(12) * np.pi / 6])
_FEW, _MARGIN = 3, 4  # spares are this many times outnumbered, on ground less than so many times as large
_THRESHOLD = 0.25  # how far from a line the ground on each side is looked for
_BEHIND = (0.2, 0.7, 1.6)  # how far behind a wall a floor is looked for, past any masonry
_LOOKS = 40  # behind the walls of one tract, at most
_AGAINST = 0.4  # the share of its walls that have floor behind them, from which a tract is rock
_CHAMBER = 2.9  # the least width of a floor for which nothing vouches
_SPECKS = 0.05  # the share of the scene under which such floors stand in a field, and a simple one is a rock


def across(mesh: Mesh, basins: Basins, lines: Points) -> Indices:
    """Pairs of basins that face each other across some lines."""
    starts, spans = lines[:, 0], lines[:, 1] - lines[:, 0]
    step = turned(spans) / np.hypot(*spans.T)[:, None] * _THRESHOLD
    looks = [[starts + share * spans + side * step for side in (-1, 1)] for share in (0.3, 0.7)]
    return np.asarray(basins.of[mesh.triangles_at(np.array(looks))].transpose(0, 2, 1).reshape(-1, 2))


def through(mesh: Mesh, basins: Basins, lines: Points, walls: Points) -> Indices:
    """Pairs of basins that meet along some lines, where no wall lies on those."""
    along = mesh.walled & mesh.on(lines)[mesh.ends].all(axis=1)
    if along.any():
        along &= ~mesh.on(walls)[mesh.ends].all(axis=1)
    return np.asarray(basins.of[mesh.sides[along]])


class Tracts:
    """`of` gives each basin's tract, which has the number of one of its basins.

    A basin may lie `beyond` the scene, or in a space that is `at_edge` of it.
    """

    def __init__(self, mesh: Mesh, basins: Basins, plan: Plan, spaces: Indices, passes: Indices) -> None:
        """`passes` are the pairs of basins between which one can walk across a line."""
        self._mesh, self._basins, self._plan, self._spaces = mesh, basins, plan, spaces
        count = len(basins.areas)
        walked = components(count, basins.ways)
        self.beyond = beyond = np.isin(walked, walked[basins.of[mesh.outermost]])
        self.of = components(count, np.vstack([basins.ways, passes[~beyond[passes].any(axis=1)]]))
        self._areas, self._widths = np.bincount(self.of, basins.areas, count), np.zeros(count)
        np.maximum.at(self._widths, self.of, basins.widths)
        self._widths[beyond] = 0

        # Each face of each walled side: the side, and the triangle that it bounds.
        self._side = np.repeat(np.flatnonzero(mesh.walled), 2)
        self._triangle = mesh.sides[mesh.walled].ravel()
        self._on_edge = basins.on_edge[mesh.ends[self._side]].all(axis=1)
        self._tract = self.of[basins.of[self._triangle]]
        self._edge = np.bincount(self._tract, self._on_edge * mesh.widths[self._side], count)
        self.at_edge = np.isin(spaces, spaces[basins.of[self._triangle[self._on_edge]]])

    def floors(self, vouched: Indices, tokens: Points, landmarks: Points) -> Flags:
        """Which basins are floor. Doors and zones have `vouched` for some."""
        marked = self._at(landmarks)
        floor = self._stood_on(self._at(tokens))
        floor[self.of[vouched]] = floor[marked[self._edge[marked] == 0]] = True
        floor &= self._widths >= STANDING
        self._enter(floor)
        known = floor.any()
        self._guess(floor)
        on_scene = self._widths > 0
        if not known and self._areas[floor].sum() < _SPECKS * self._areas[on_scene].sum():
            floor &= np.bincount(self.of[np.unique(self._spaces)], minlength=len(floor)) > 1
            floor[np.argmax(self._areas * on_scene)] = True
        # A pin that stands just outside a room is the room's, and says nothing of the rock round the map.
        astray = ~floor[self._at(landmarks[:, None] + BESIDE * np.vstack([_COMPASS, _COMPASS / 2]))].any(
            axis=1
        )
        floor[marked[astray & (self._widths[marked] >= STANDING)]] = True
        return np.asarray(floor[self.of])

    def _at(self, points: Points) -> Indices:
        return self.of[self._basins.of[self._mesh.triangles_at(points)]]

    def _stood_on(self, tracts: Indices) -> Flags:
        """The tracts for which tokens vouch. A few in the margin round a peopled map are only spares."""
        counts = np.bincount(tracts, minlength=len(self.of)) * (self._widths > 0)
        main = np.argmax(counts)
        spare = (self._edge > self._edge[main]) & (_FEW * counts <= counts[main])
        return np.asarray((counts > 0) & ~(spare & (self._areas < _MARGIN * self._areas[main])))

    def _enter(self, floor: Flags) -> None:
        """Round the end of a loose wall, floor leads in from the scene's edge, but not out along it."""
        pairs = self.of[across(self._mesh, self._basins, self._plan.run_ons)]
        outer, inner = np.take_along_axis(pairs, np.argsort(-self._edge[pairs], axis=1), axis=1).T
        floor[inner[floor[outer] & (self._widths[inner] >= STANDING)]] = True

    def _guess(self, floor: Flags) -> None:
        """A floor meets all its walls and a rock only some, so the tract with most walls is tried first."""
        mesh, basins = self._mesh, self._basins
        faces = np.flatnonzero(~self._on_edge & ~floor[self._tract] & (self._widths[self._tract] >= _CHAMBER))
        railing = mesh.on(self._plan.railings)[mesh.ends[self._side]].all(axis=1)
        enclosing = mesh.widths[self._side] * ~self.at_edge[basins.of[self._triangle]]
        tracts = {tract: faces[each] for tract, each in grouped(self._tract[faces]).items()}
        for tract, own in sorted(tracts.items(), key=lambda item: -enclosing[item[1]].sum()):
            if self._edge[tract] > _AGAINST * mesh.widths[self._side[own]].sum() and floor.any():
                continue
            own = own[:: len(own) // _LOOKS + 1]
            floor[tract] = (floor[self._behind(own)].any(axis=0) & ~railing[own]).mean() < _AGAINST

    def _behind(self, faces: Indices) -> Indices:
        """The tracts at each depth behind some faces."""
        mesh = self._mesh
        ends = mesh.points[mesh.ends[self._side[faces]]]
        middles, out = (
            ends.mean(axis=1),
            turned(ends[:, 1] - ends[:, 0]) / mesh.widths[self._side[faces], None],
        )
        out *= np.sign(((middles - mesh.centres[self._triangle[faces]]) * out).sum(axis=1))[:, None]
        return self._at(np.array([middles + far * out for far in _BEHIND]))
