"""Gathers a mesh's triangles into spaces, which part at lines, at narrows and at the mouths of corridors."""

import heapq
from dataclasses import dataclass, field

import numpy as np

from ..geometry import GAP
from .graphs import Indices, components, roots
from .mesh import CRACK, Mesh
from .plan import Plan

SMALLEST = 4.5
"""The least area that is parted off as a place of its own."""

_WIDEST = np.array([12, 3, 0])  # opening that parts anything, by how many of its ends are on the scene's edge
_WIDENING = 1.6  # of a room beyond the mouth of a corridor; where two corridors cross it is 1.41
_WAIST, _SHOULDERS = 1.2, 0.6  # the widening on both sides of a narrows: so many times, and so much more
_DEPTH = 1.1  # the least area parted off, against the square of the opening, so that a niche is not


class Basins:
    """The smallest pieces of ground: each is widest in one place, and ends where the ground narrows at all.

    `of` gives each triangle's. A basin's width is about that of the largest circle in it, whose centre is its
    heart. It is `in_gap` if it lies in the narrow gap between two existing zones.

    Way `n` leads between the basins `ways[n]` and is `openings[n]` wide; the widest come first. It may part
    two zones only if it is `narrow[n]`. It is `wall_to_wall[n]` unless it ends at the scene's edge, and
    `widening[n]` is how many times wider the ground gets beside it. `cracks` are too narrow to be ways.
    """

    def __init__(self, mesh: Mesh, plan: Plan) -> None:
        free = np.flatnonzero(~mesh.walled)
        free = free[np.argsort(-mesh.widths[free], kind="stable")]
        sides, widths, ends = mesh.sides[free], mesh.widths[free], mesh.ends[free]
        self.of = _basins(len(mesh.areas), sides[::-1])
        either = self.of[sides]
        self.areas = np.bincount(self.of, mesh.areas)
        self.widths, self.hearts = np.zeros(len(self.areas)), np.zeros((len(self.areas), 2))
        basin, first = np.unique(either.ravel(), return_index=True)
        self.widths[basin], self.hearts[basin] = (
            widths[first // 2],
            mesh.points[ends[first // 2]].mean(axis=1),
        )

        self.on_edge = mesh.on(plan.edge)
        apart = either[:, 0] != either[:, 1]
        between_zones = apart & mesh.on(plan.borders)[ends].all(axis=1) & (widths <= GAP)
        apart &= ~between_zones
        way = apart & (widths > CRACK)
        self.ways, self.openings = either[way], widths[way]
        self.narrow = self.openings <= _WIDEST[self.on_edge[ends[way]].sum(axis=1)]
        self.wall_to_wall = ~(self.on_edge | mesh.on(plan.frame))[ends[way]].any(axis=1)
        self.widening = self.widths[self.ways].max(axis=1) / self.openings
        gaps = np.setdiff1d(either[between_zones], self.ways)
        self.in_gap = np.isin(np.arange(len(self.areas)), gaps) & (self.widths <= np.sqrt(2) * GAP)
        self.cracks, self.crack_widths = either[apart & ~way], widths[apart & ~way]


def _basins(count: int, sides: Indices) -> Indices:
    """Each triangle goes with the one beyond its longest side. The sides come shortest first."""
    longest = np.full(count, -1)
    np.maximum.at(longest, sides.ravel(), np.arange(sides.size) // 2)
    own = np.arange(count)
    beyond = np.where(longest < 0, own, sides[longest].sum(axis=1) - own)
    beyond = np.where(beyond[beyond] == own, np.minimum(own, beyond), beyond)
    return np.unique(roots(beyond), return_inverse=True)[1]


@dataclass(eq=False, slots=True)
class _Space:
    """`ways` lists the openings to each neighbour."""

    number: int
    area: float
    width: float
    ways: dict["_Space", list[float]] = field(default_factory=dict)

    def is_one_with(self, other: "_Space") -> bool:
        """Whether the way between them is neither a corridor's mouth nor a narrows."""
        opening = max(self.ways[other])
        if self.widens_from(opening) and other.widens_from(opening):
            return False
        return max(self.width, other.width) < _WIDENING * opening

    def is_part_of(self, other: "_Space") -> bool:
        """Whether it is too small, for the way between them, to be a place of its own."""
        return self.area < max(SMALLEST, _DEPTH * sum(self.ways[other]) ** 2)

    def widens_from(self, opening: float) -> bool:
        return self.width >= _WAIST * opening + _SHOULDERS


def spaces_of(basins: Basins) -> Indices:
    """The space of each basin, which has the number of one of its basins."""
    return _Gathering(basins).labels()


class _Gathering:
    def __init__(self, basins: Basins) -> None:
        self._into = components(len(basins.areas), basins.ways[~basins.narrow])
        areas, widths = np.bincount(self._into, basins.areas), np.zeros(len(self._into))
        np.maximum.at(widths, self._into, basins.widths)
        either = self._into[basins.ways]
        apart = either[:, 0] != either[:, 1]
        self._all = {
            n: _Space(n, float(areas[n]), float(widths[n])) for n in np.unique(either[apart]).tolist()
        }
        pairs = either[apart].tolist()
        for (one, other), width in zip(pairs, basins.openings[apart].tolist(), strict=True):
            ways = self._all[one].ways.setdefault(self._all[other], [])
            ways.append(width)
            self._all[other].ways[self._all[one]] = ways

        for one, other in pairs:
            first, second = self._space(one), self._space(other)
            if first is not second and first.is_one_with(second):
                self._join(first, second)
        self._absorb_small()

    def labels(self) -> Indices:
        return roots(self._into)

    def _join(self, one: _Space, other: _Space) -> _Space:
        kept, gone = (one, other) if len(one.ways) >= len(other.ways) else (other, one)
        kept.area, kept.width = kept.area + gone.area, max(kept.width, gone.width)
        for neighbour, ways in gone.ways.items():
            del neighbour.ways[gone]
            if neighbour is not kept:
                kept.ways[neighbour] = neighbour.ways[kept] = kept.ways.get(neighbour, []) + ways
        self._into[gone.number] = kept.number
        del self._all[gone.number]
        return kept

    def _space(self, number: int) -> _Space:
        """The space that one has become part of."""
        while number not in self._all:
            self._into[number] = self._into[self._into[number]]
            number = int(self._into[number])
        return self._all[number]

    def _absorb_small(self) -> None:
        """Smallest first, each joins the neighbour to which it is most open; of two, the larger."""
        queue = [(space.area, space.number) for space in self._all.values() if space.ways]
        heapq.heapify(queue)
        while queue:
            area, number = heapq.heappop(queue)
            space = self._all.get(number)
            if not space or space.area != area:
                continue
            hosts = [other for other in space.ways if space.is_part_of(other) or space.is_one_with(other)]
            if hosts:
                ranks = {other: (round(sum(space.ways[other]), 1), other.area) for other in hosts}
                joined = self._join(space, max(hosts, key=ranks.__getitem__))
                heapq.heappush(queue, (joined.area, joined.number))
