"""Where one can step from a drawn zone into the next: the doorways and open stretches of its edge."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from msgspec.structs import replace

from ..rules.facts import OUTSIDE
from ..rules.record import Point
from .geometry import DOORWAY, Canvas, Outline
from .shapes import Segment, Token
from .walls import Walls, foot

STEP = 0.25
"""An edge is tried at points this many squares apart."""

_INSIDE = 0.45  # squares from the edge, so that a wall along it is met though the zone is drawn a little off
_BEYOND = (_INSIDE, (_INSIDE + DOORWAY) / 2, DOORWAY + 0.1)
_MOST_TRIED = 4000
_MOST_REMEMBERED = 5000
_WIDEST = 4.5  # squares: a wider way is open ground, which nobody guards


class Gap(NamedTuple):
    """A point of a zone's edge through which one can step to the zone `beyond`, perhaps by a `door`."""

    at: Point
    beyond: str
    door: bool
    along: Segment


class Way(NamedTuple):
    """An unbroken run of gaps from one zone to another."""

    zone: str
    beyond: str
    gaps: tuple[Gap, ...]

    @property
    def middle(self) -> Point:
        return self.gaps[len(self.gaps) // 2].at


class Borders:
    """What it finds is kept with the map's outlines, for as long as the walls stay the same."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas, walls = canvas, canvas.walls
        self.known = bool(canvas.drawn) and (walls.scene is not None or not walls.exist)

    @cached_property
    def _found(self) -> dict[object, Any]:
        scene, first = self.canvas.walls.scene, next(iter(self.canvas.outlines.values()))
        version = scene and (scene.index, scene.locked), self.canvas.grid
        if first.borders[0] != version or len(first.borders[1]) > _MOST_REMEMBERED:
            first.borders = version, {}
        return first.borders[1]

    def between(self, zone: str, beyond: str) -> list[Gap]:
        """A zone that lies within another, or has no outline, is entered across the other one's edge."""
        own = [gap for gap in self._gaps(zone, None) if gap.beyond == beyond]
        return own or [gap._replace(beyond=beyond) for gap in self._gaps(beyond, None) if gap.beyond == zone]

    def near(self, zone: str, at: Point, squares: float) -> list[Gap]:
        """Those of a zone's own edge that are within so many squares of a point."""
        return self._gaps(zone, (at, squares * self.canvas.grid))

    def ways(self, zone: str, beyond: str) -> list[Way]:
        """Each doorway or open stretch between two zones."""
        runs: list[list[Gap]] = []
        for gap in self.between(zone, beyond):
            if runs and self._adjoin(runs[-1][-1], gap):
                runs[-1].append(gap)
            else:
                runs.append([gap])
        if len(runs) > 1 and self._adjoin(runs[-1][-1], runs[0][0]):  # The outline begins within it.
            runs[0][:0] = runs.pop()
        return [Way(zone, beyond, tuple(run)) for run in runs]

    def _adjoin(self, one: Gap, other: Gap) -> bool:
        return math.dist(one.at, other.at) <= 1.6 * STEP * self.canvas.grid

    def at_narrow_ways(self, beside: float) -> Iterator[tuple[str, Way, frozenset[Gap]]]:
        """Each creature at a way that a few could fill, and the gaps within so many squares `beside` it."""
        if not self.known:
            return
        kept, field, found = self.canvas.battle.kept, self.canvas.battle.field, self._found
        for creature, token in self.canvas.tokens.items():
            spot = kept[creature].spot
            zone = field.ground(spot.zone)
            if (ways := found.get(place := (zone, spot.at or token.at, token.size / 2 + beside))) is None:
                ways = found[place] = self._narrow_ways(*place)
            for way, gaps in ways:
                yield creature, way, gaps

    def _narrow_ways(self, zone: str, at: Point, squares: float) -> list[tuple[Way, frozenset[Gap]]]:
        near = frozenset(self.near(zone, at, squares))
        ways = (way for each in sorted({gap.beyond for gap in near}) for way in self.ways(zone, each))
        narrow = (way for way in ways if len(way.gaps) * STEP <= _WIDEST and not near.isdisjoint(way.gaps))
        return [(way, near.intersection(way.gaps)) for way in narrow]

    def _gaps(self, zone: str, around: tuple[Point, float] | None) -> list[Gap]:
        if not self.known or (outline := self.canvas.outlines.get(zone)) is None:
            return []
        gaps: list[Gap] | None = self._found.get(key := (zone, around))
        if gaps is None:
            walls = Walls(self.canvas.walls.scene, self.canvas.grid)  # With an effort of its own.
            tried = islice(self._points(outline, around), _MOST_TRIED)
            gaps = self._found[key] = [
                gap for at, piece in tried if (gap := self._through(outline, walls, at, piece))
            ]
        return gaps

    def _points(
        self, outline: Outline, around: tuple[Point, float] | None
    ) -> Iterator[tuple[Point, Segment]]:
        """The middle of each short piece of the edge, and that piece."""
        (cx, cy), reach = around or ((0, 0), math.inf)
        for edge in outline.edges:
            x0, y0, x1, y1 = edge
            if not (length := math.hypot(x1 - x0, y1 - y0)):
                continue
            pieces = max(1, round(length / (STEP * self.canvas.grid)))
            first, last = 0, pieces
            if around:
                nearest = foot((cx, cy), edge)
                if math.dist(nearest, (cx, cy)) > 2 * reach:
                    continue
                middle, span = math.dist(nearest, (x0, y0)) / length * pieces, 2 * reach / length * pieces
                first, last = max(0, int(middle - span)), min(pieces, int(middle + span) + 1)
            dx, dy = (x1 - x0) / pieces, (y1 - y0) / pieces
            for index in range(first, min(last, first + _MOST_TRIED)):
                x, y = x0 + dx * (index + 0.5), y0 + dy * (index + 0.5)
                if abs(x - cx) < reach and abs(y - cy) < reach:
                    yield (x, y), (x - dx / 2, y - dy / 2, x + dx / 2, y + dy / 2)

    def _through(self, outline: Outline, walls: Walls, at: Point, piece: Segment) -> Gap | None:
        zone, (x, y), (x0, y0, x1, y1) = outline.zone, at, piece
        scale = self.canvas.grid / math.hypot(x1 - x0, y1 - y0)
        out_x, out_y = (y1 - y0) * scale, (x0 - x1) * scale
        if outline.contains((x + out_x / 1000, y + out_y / 1000)):
            out_x, out_y = -out_x, -out_y
        inside = Token(
            (x - out_x * _INSIDE, y - out_y * _INSIDE), 1, zone.bottom or 0, next(iter(zone.levels), None)
        )
        gap = None
        for squares in _BEYOND:
            there = x + out_x * squares, y + out_y * squares
            if (door := walls.door_between(inside, there)) is None:
                break
            if (beyond := self.canvas.ground_at(replace(inside, at=there), seams=False)) != zone.id:
                gap = gap if beyond == OUTSIDE and gap else Gap(at, beyond, door, piece)
            if beyond not in (zone.id, OUTSIDE):
                break
        return gap


def lines(gaps: Iterable[Gap]) -> list[tuple[float, ...]]:
    """The stretches that the gaps make up, each `[x0, y0, x1, y1, ...]` with no needless point."""
    chains: list[list[Point]] = []
    for x0, y0, x1, y1 in (gap.along for gap in gaps):
        if not chains or math.dist(chains[-1][-1], (x0, y0)) > 1:
            chains.append([(x0, y0), (x1, y1)])
            continue
        (ax, ay), (bx, by) = chains[-1][-2:]
        straight_on = abs((bx - ax) * (y1 - by) - (by - ay) * (x1 - bx)) < 1
        chains[-1][len(chains[-1]) - straight_on :] = [(x1, y1)]
    return [tuple(round(each, 1) for point in chain for each in point) for chain in chains]
