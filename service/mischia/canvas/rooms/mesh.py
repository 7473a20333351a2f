"""The ground between the walls, as triangles whose corners lie along the walls.

The corners are so close together that no long side can cross a wall. So the length of a side is the width
of the way through it, and walls that overlap, overshoot or stop short need no mending.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from ..effort import Effort, TooIntricateError
from ..level import Points
from .graphs import Flags, Indices

Ground = BaseGeometry

SPACING = 0.5
"""The greatest distance between corners along a wall."""

CRACK = 0.6
"""A narrower gap is no way through."""

EFFORT = 200_000
"""What one request may spend, in corners."""

_PRECISION = 0.005
_WIDEST = 5000  # map in which that precision holds
_CROSSINGS_A_CORNER = 40  # the effort of a corner, in pairs of walls that may cross
_FRAME = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
_TURN = np.exp(0.4j)


class Mesh:
    """Side `n` joins the points `ends[n]`, is `widths[n]` long, and lies between the triangles `sides[n]`.

    It is `walled[n]` if it runs along one of the lines. `outermost` are some triangles beyond all the lines.
    """

    def __init__(self, lines: Points, effort: Effort) -> None:
        if (span := np.ptp(lines, axis=(0, 1)).max()) > _WIDEST:
            raise TooIntricateError
        along, line = shapely.get_coordinates(_joined(lines, effort), return_index=True)
        along = np.round(along / _PRECISION) * _PRECISION
        frame = along.mean(axis=0) + _FRAME * 2 * (span + 10)
        points, corner = np.unique(_complex(np.vstack([frame, along])), return_inverse=True)
        self.points = _pairs(points)
        self._middle = points.mean()
        corners, self._triangles = _triangulated((points - self._middle) * _TURN)

        a, b, c = points[corners].T
        self.areas = np.abs(((b - a) * (c - a).conj()).imag) / 2
        self.centres = _pairs((a + b + c) / 3)
        self.outermost = np.flatnonzero(np.isin(corners, corner[: len(frame)]).any(axis=1))

        keys = self._keys(corners.ravel(), np.roll(corners, -1, axis=1).ravel())
        order = np.argsort(keys, kind="stable")
        twins = np.flatnonzero(np.diff(keys[order]) == 0)
        self.sides = np.column_stack([order[twins], order[twins + 1]]) // 3
        self.ends = np.column_stack(np.divmod(keys[order[twins]], len(points)))
        self.widths = np.abs(np.diff(points[self.ends])).ravel()

        corner = corner[len(frame) :]
        self.walled = np.isin(keys[order[twins]], self._keys(corner[:-1], corner[1:])[np.diff(line) == 0])

    def _keys(self, one: Indices, other: Indices) -> Indices:
        return np.asarray(np.minimum(one, other) * len(self.points) + np.maximum(one, other))

    def triangles_at(self, points: Points) -> Indices:
        """The triangle that holds each point, in an array of any shape."""
        turned = _pairs((_complex(points).ravel() - self._middle) * _TURN)
        point, triangle = self._triangles.query(shapely.points(turned), "intersects")
        found = np.full(len(turned), self.outermost[0])
        found[point] = triangle
        return found.reshape(points.shape[:-1])

    def on(self, lines: Points) -> Flags:
        """Which of the mesh's points lie on these lines."""
        found = np.zeros(len(self.points), dtype=bool)
        if len(lines):
            found[self._point_tree.query(shapely.linestrings(lines), "dwithin", 2 * _PRECISION)[1]] = True
        return found

    @cached_property
    def _point_tree(self) -> shapely.STRtree:
        return shapely.STRtree(np.asarray(shapely.points(self.points)))

    def outlines(self, labels: Indices) -> Iterator[tuple[int, Ground]]:
        """The ground that the triangles of each label cover. Negative labels are left out."""
        either = labels[self.sides]
        side, which = np.nonzero((either[:, :1] != either[:, 1:]) & (either >= 0))
        order = np.argsort(either[side, which], kind="stable")
        found, group = np.unique(either[side, which][order], return_inverse=True)
        lines = np.asarray(shapely.linestrings(self.points[self.ends[side[order]]]))
        borders = np.asarray(shapely.multilinestrings(lines, indices=group))
        return zip(found.tolist(), shapely.build_area(borders), strict=True)


def spend_on_crossings(lines: Points, effort: Effort) -> None:
    """Pays in advance for the length of some lines, and for all that might cross within each square."""
    effort.spend(float(np.ceil(np.hypot(*(lines[:, 1] - lines[:, 0]).T) / SPACING).sum()))
    drawn = shapely.linestrings(lines[(lines[:, 0] != lines[:, 1]).any(axis=1)])
    squares = np.floor(shapely.get_coordinates(shapely.segmentize(drawn, SPACING)))
    crowds = np.unique(_complex(squares), return_counts=True)[1]
    effort.spend(float((crowds**2).sum()) / _CROSSINGS_A_CORNER)


def _joined(lines: Points, effort: Effort) -> NDArray[np.object_]:
    """The lines, with corners all along them and wherever they cross."""
    parts = shapely.get_parts(shapely.union_all(shapely.linestrings(lines), grid_size=_PRECISION))
    effort.spend(max(0, len(parts) - len(lines)))
    return np.asarray(shapely.segmentize(parts, SPACING))


def _triangulated(turned: NDArray[np.complex128]) -> tuple[Indices, shapely.STRtree]:
    """Delaunay's triangles. GEOS is slow on upright rows and errs on straight ones: turn, then shake."""
    shaken = turned + _complex(np.random.default_rng(0).random((len(turned), 2)) * _PRECISION / 5)
    triangles = shapely.delaunay_triangles(shapely.linestrings(_pairs(shaken)))
    corners = _complex(shapely.get_coordinates(triangles)).reshape(-1, 4)[:, :3]
    order = np.argsort(shaken)
    return order[np.searchsorted(shaken[order], corners)], shapely.STRtree(shapely.get_parts(triangles))


def _complex(pairs: Points) -> NDArray[np.complex128]:
    """As complex numbers, points can be sorted and searched."""
    return pairs[..., 0] + 1j * pairs[..., 1]


def _pairs(points: NDArray[np.complex128]) -> Points:
    return np.stack([points.real, points.imag], axis=-1)
