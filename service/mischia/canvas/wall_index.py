"""Finding the few walls that matter among thousands, in plain Python: shapely is slow to import."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from ..rules.record import Point
from .shapes import Box, Wall

_BRANCHES = 6
_ROUNDING = 1e-3

_Node = tuple[float, float, float, float, Any]
"""A box, and what it holds: smaller nodes, or at the bottom one wall's number."""


class WallIndex:
    """A tree of boxes, packed by sort-tile-recursive. A wall's number is its place in `walls`.

    Each search gives the numbers that it found, and how many boxes it looked at.
    """

    def __init__(self, walls: Sequence[Wall]) -> None:
        self.walls = walls
        self.sightings: tuple[frozenset[int], dict[object, tuple[bool, int]]] = frozenset(), {}
        """Which doors were last open, and what `sight` has worked out since."""
        self._top: list[_Node] = [
            (min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1), (number,))
            for number, (x0, y0, x1, y1) in enumerate(wall.c for wall in walls)
        ]
        self._depth = 1
        while len(self._top) > _BRANCHES:
            self._top = list(_parents(self._top))
            self._depth += 1

    def within(self, box: Box) -> tuple[list[int], int]:
        """The walls that may reach into a box."""
        return self._search(box, (0, 0), (0, 0))

    def along(self, start: Point, end: Point) -> tuple[list[int], int]:
        """The walls that a line may touch."""
        return self._search(box_between(start, end), start, end)

    def _search(self, box: Box, start: Point, end: Point) -> tuple[list[int], int]:
        (left, top, right, bottom), (x, y) = box, start
        dx, dy = end[0] - x, end[1] - y
        found: list[Any] = self._top
        looks = 0
        for _ in range(self._depth):
            looks += len(found)
            found = [
                inner
                for x0, y0, x1, y1, held in found
                if x0 <= right and left <= x1 and y0 <= bottom and top <= y1
                # The node has a corner on each side of the line.
                if abs(dx * (y0 + y1 - 2 * y) - dy * (x0 + x1 - 2 * x))
                <= abs(dx) * (y1 - y0) + abs(dy) * (x1 - x0) + _ROUNDING
                for inner in held
            ]
            if not found:
                break
        return found, looks


def box_between(one: Point, other: Point) -> Box:
    (x0, y0), (x1, y1) = one, other
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def _parents(nodes: list[_Node]) -> Iterator[_Node]:
    """Cuts the nodes into columns, and each column into groups of neighbours."""
    nodes = sorted(nodes, key=lambda node: node[0] + node[2])
    per_column = _BRANCHES * math.ceil(math.sqrt(len(nodes) / _BRANCHES))
    for first in range(0, len(nodes), per_column):
        column = sorted(nodes[first : first + per_column], key=lambda node: node[1] + node[3])
        for at in range(0, len(column), _BRANCHES):
            group = column[at : at + _BRANCHES]
            lefts, tops, rights, bottoms, _ = zip(*group, strict=True)
            yield min(lefts), min(tops), max(rights), max(bottoms), group
