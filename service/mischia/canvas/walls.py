"""The scene's walls and doors as they are in one request, and how they stop a token (R32)."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import heappop, heappush
from itertools import pairwise

from msgspec.structs import replace

from ..rules.record import Point
from .shapes import Box, Segment, Token, Wall, WallBox
from .wall_index import WallIndex, box_between

_EFFORT = 3_000_000  # looks at a box or a wall in one request; past it, no more walls are known
_SEARCH_EFFORT, _STEP_EFFORT = 20, 400
_LONGEST_WALK = 2500  # squares tried
_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))


def foot(point: Point, segment: Segment) -> Point:
    """The point of the segment that is nearest to this one."""
    (px, py), (x0, y0, x1, y1) = point, segment
    dx, dy = x1 - x0, y1 - y0
    along = min(1, max(0, ((px - x0) * dx + (py - y0) * dy) / (dx * dx + dy * dy or 1)))
    return x0 + along * dx, y0 + along * dy


def meets(start: Point, end: Point, segments: Iterable[Segment]) -> bool:
    """Whether a line touches any of the segments."""
    (ax, ay), (bx, by) = start, end
    dx, dy = bx - ax, by - ay
    left, top, right, bottom = box_between(start, end)
    return any(
        (x0 >= left or x1 >= left)
        and (x0 <= right or x1 <= right)
        and (y0 >= top or y1 >= top)
        and (y0 <= bottom or y1 <= bottom)
        and (dx * (y0 - ay) - dy * (x0 - ax)) * (dx * (y1 - ay) - dy * (x1 - ax)) <= 0
        and ((x1 - x0) * (ay - y0) - (y1 - y0) * (ax - x0)) * ((x1 - x0) * (by - y0) - (y1 - y0) * (bx - x0))
        <= 0
        for x0, y0, x1, y1 in segments
    )


def _square(centre: Point, reach: float) -> Box:
    x, y = centre
    return x - reach, y - reach, x + reach, y + reach


@dataclass(frozen=True)
class Scene:
    """All the walls of a scene, and the numbers of the doors that are open or locked now."""

    index: WallIndex
    open: frozenset[int] = frozenset()
    locked: frozenset[int] = frozenset()

    def wall(self, number: int) -> Wall:
        wall = self.index.walls[number]
        if number in self.open:
            return replace(wall, door="open")
        return replace(wall, door="locked") if number in self.locked else wall


class _Boxed:
    """One box, read as a small scene of its own. It says nothing of sight, so its walls hide nothing."""

    def __init__(self, given: WallBox) -> None:
        self.given = given

    def covers(self, box: Box, level: str | None) -> bool:
        (left, top, right, bottom), (x0, y0, x1, y1) = box, self.given.box
        return x0 <= left and right <= x1 and y0 <= top and bottom <= y1 and self.given.level == level

    @cached_property
    def scene(self) -> Scene:
        walls = [Wall(c, sight="clear") for c in _segments(self.given.lines)]
        doors = [Wall(c, door="closed", sight="clear") for c in _segments(self.given.doors)]
        return Scene(WallIndex(walls + doors))


def _segments(chains: Iterable[Sequence[float]]) -> Iterator[Segment]:
    for chain in chains:
        for start, end in pairwise(zip(chain[::2], chain[1::2], strict=True)):
            yield *start, *end


class Walls:
    """`known` is the whole scene, or boxes outside which there may be any walls, or None if it has none."""

    def __init__(self, known: Scene | Sequence[WallBox] | None, grid: float) -> None:
        self.exist, self.grid = known is not None, grid
        self.scene = known if isinstance(known, Scene) else None
        self._boxes = [] if isinstance(known, Scene) else [_Boxed(box) for box in known or ()]
        self.effort = _EFFORT

    def along(self, start: Point, end: Point, level: str | None) -> Iterable[Wall] | None:
        """The walls and doors that a line may touch; None if they are not known."""
        return self.within(box_between(start, end), level, (*start, *end))

    def within(self, box: Box, level: str | None, line: Segment | None = None) -> Iterable[Wall] | None:
        """The walls and doors that may reach into a box; None if they are not known."""
        if not self.exist:
            return ()
        if self.effort <= 0:
            return None
        self.effort -= _SEARCH_EFFORT + len(self._boxes)
        scene = self.scene or next((each.scene for each in self._boxes if each.covers(box, level)), None)
        if scene is None:
            return None
        found = map(scene.wall, scene.index.search(self, box, line))
        return (wall for wall in found if not wall.levels or level is None or level in wall.levels)

    def doors_at(self, token: Token) -> list[Wall]:
        """The doors, open or not, that a token stands in or against."""
        reach = token.size / 2 * self.grid
        near = self.within(_square(token.at, reach), token.level) or ()
        return [wall for wall in near if wall.door and math.dist(token.at, foot(token.at, wall.c)) <= reach]

    def absent(self, points: Iterable[Point], level: str | None) -> bool:
        """Whether it is known that no wall reaches into the box round some points."""
        xs, ys = zip(*points, strict=True)
        walls = self.within((min(xs), min(ys), max(xs), max(ys)), level)
        return walls is not None and not any(_barriers(walls))

    def part(self, token: Token, point: Point) -> bool:
        """Whether a wall is known to stand between a token and a point."""
        walls = self.along(token.at, point, token.level)
        return bool(walls and meets(token.at, point, _barriers(walls)))

    def clear(self, token: Token, point: Point) -> bool:
        """Whether it is known that no wall stands between a token and a point."""
        walls = self.along(token.at, point, token.level)
        return walls is not None and not (walls and meets(token.at, point, _barriers(walls)))

    def door_between(self, token: Token, point: Point) -> bool | None:
        """Whether the way to a point is through a door, shut or open. None if there is no way."""
        walls = self.along(token.at, point, token.level)
        met = [wall for wall in walls or () if wall.move and meets(token.at, point, (wall.c,))]
        return None if walls is None or any(_barriers(met, opening_doors=True)) else bool(met)

    def leave_room(self, token: Token, squares: float) -> bool:
        """Whether it is known that no wall comes so near to a token's centre."""
        at, reach = token.at, squares * self.grid
        walls = self.within(_square(at, reach), token.level)
        return walls is not None and all(math.dist(at, foot(at, c)) >= reach for c in _barriers(walls))

    def walk(
        self,
        token: Token,
        *,
        towards: Point | None = None,
        opening_doors: bool = False,
        within: Callable[[Point], bool] = lambda _: True,
    ) -> Iterator[Point]:
        """Where the token is known to get by whole squares. Only for a scene with walls.

        The nearest squares come first: to the token on foot, or else to the point that it goes `towards`.
        """
        (x0, y0), grid = token.at, self.grid
        seen, edge = {(0, 0)}, [(0.0, 0, 0)]
        for _ in range(_LONGEST_WALK):
            if not edge:
                return
            _, column, row = heappop(edge)
            here = x, y = x0 + column * grid, y0 + row * grid
            yield here
            around = self.within(_square(here, grid), token.level)
            self.effort -= _STEP_EFFORT
            barriers = list(_barriers(around or (), opening_doors=opening_doors))
            for dx, dy in _STEPS if around is not None else ():
                square, there = (column + dx, row + dy), (x + dx * grid, y + dy * grid)
                if square in seen or (barriers and meets(here, there, barriers)):
                    continue
                seen.add(square)
                if within(there):
                    heappush(edge, (math.dist(there, towards) if towards else len(seen), *square))


def _barriers(walls: Iterable[Wall], *, opening_doors: bool = False) -> Iterator[Segment]:
    """Those that stop a token. One that works from one side only is taken to stop it from both."""
    passed = ("open", "closed") if opening_doors else ("open",)
    return (wall.c for wall in walls if wall.move and wall.door not in passed)
