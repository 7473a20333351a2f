"""Finding the few walls that matter among thousands, in plain Python: shapely is slow to import."""

import math
from collections.abc import Iterator, Sequence
from typing import Protocol

from ..rules.record import Point
from .shapes import Box, Segment, Wall

_BRANCHES = 6
_ROUNDING = 1e-3

_Node = tuple[float, float, float, float, "int | list[_Node]"]
"""A box, and what it holds: smaller nodes, or at the bottom one wall's number."""


class Payer(Protocol):
    effort: int
    """How many more boxes and walls it may look at."""


class WallIndex:
    """A tree of boxes, packed by sort-tile-recursive. A wall's number is its place in `walls`."""

    def __init__(self, walls: Sequence[Wall]) -> None:
        self.walls = walls
        self.sightings: tuple[frozenset[int], dict[object, tuple[bool, int]]] = frozenset(), {}
        """Which doors were last open, and what `sight` has worked out since."""
        self._top: list[_Node] = [
            (min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1), number)
            for number, (x0, y0, x1, y1) in enumerate(wall.c for wall in walls)
        ]
        while len(self._top) > _BRANCHES:
            self._top = list(_parents(self._top))

    def search(self, payer: Payer, box: Box, line: Segment | None = None) -> Iterator[int]:
        """The numbers of the walls that may reach into a box, and touch a line if one is given.

        They come one at a time, so a search that stops at the first wall in the way costs little.
        """
        (left, top, right, bottom), (x, y, far_x, far_y) = box, line or (0, 0, 0, 0)
        dx, dy = far_x - x, far_y - y
        wide, high = abs(dx), abs(dy)
        nodes = list(self._top)
        while nodes:
            x0, y0, x1, y1, held = nodes.pop()
            if x0 > right or x1 < left or y0 > bottom or y1 < top:
                continue
            off_line = abs(dx * (y0 + y1 - 2 * y) - dy * (x0 + x1 - 2 * x))
            if off_line > wide * (y1 - y0) + high * (x1 - x0) + _ROUNDING:
                continue  # All four corners are on one side of it.
            payer.effort -= _BRANCHES
            if isinstance(held, int):
                yield held
            else:
                nodes += held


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
