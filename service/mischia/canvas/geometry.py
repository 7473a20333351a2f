"""Which zone a point is in, and which tokens stand beside each other."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain, combinations
from typing import Any

from msgspec.structs import astuple, replace

from ..rules.battle import Battle
from ..rules.facts import OUTSIDE
from ..rules.flight import ALOFT_FEET
from ..rules.record import Point
from .shapes import DrawnCreature, Ring, Segment, Token, Zone
from .walls import Walls, foot

BESIDE = 0.5
"""Tokens are beside each other when less than this many squares part their edges."""

SEAM = 0.3
"""A centre within this many squares of a zone is in it, so that a gap between two drawings is no zone."""

DOORWAY = 1.1
"""The widest gap, in squares, across which two zones touch through a door: that of a thick wall."""

GAP = 1.9
"""The widest gap across which they touch where nothing stands between them: too narrow for two abreast."""

MAPS_REMEMBERED = 16
"""A map seldom changes between requests, so what is worked out from the latest ones is kept."""

_FACING = 0.9  # how nearly straight the way from one zone to the other runs through a point between them
_CROSSING = 0.75 * GAP  # from where two gaps cross to the corners of the zones round it
_MOST_SIDES = 6  # only the zones nearest to a gap are compared, which bounds the work
_STOREY = 10  # feet of elevation, per square of size, beyond which tokens do not touch


def _sides(ring: Ring) -> Iterator[Segment]:
    xs, ys = ring[::2], ring[1::2]
    return zip(xs, ys, (*xs[1:], xs[0]), (*ys[1:], ys[0]), strict=True)


def extent(zone: Zone) -> float:
    """What ranks overlapping zones: the area within the largest ring, whichever way it winds."""
    return max(abs(sum(x0 * y1 - x1 * y0 for x0, y0, x1, y1 in _sides(ring))) for ring in zone.shape) / 2


class Outline:
    """A drawn zone's edges. Most requests need only the box around them."""

    def __init__(self, zone: Zone) -> None:
        self.zone = zone
        coordinates = zone.shape[0] if len(zone.shape) == 1 else tuple(chain.from_iterable(zone.shape))
        xs, ys = coordinates[::2], coordinates[1::2]
        self.box = min(xs), min(ys), max(xs), max(ys)
        self.borders: tuple[object, dict[object, Any]] = None, {}
        """On a map's first outline: the walls last known, and what `borders.py` has found among them."""

    @cached_property
    def edges(self) -> list[Segment]:
        return [edge for ring in self.zone.shape for edge in _sides(ring)]

    @cached_property
    def rank(self) -> tuple[float, str]:
        return extent(self.zone), self.zone.id

    def crossings(self, y: float) -> list[float]:
        """Where a level line meets the edges. A border belongs to the zone right of it or below it."""
        return [
            x0 + (y - y0) * (x1 - x0) / (y1 - y0) for x0, y0, x1, y1 in self.edges if (y0 > y) != (y1 > y)
        ]

    def contains(self, point: Point) -> bool:
        return sum(x > point[0] for x in self.crossings(point[1])) % 2 == 1

    def nearest(self, point: Point, within: float) -> tuple[float, Point]:
        """The distance to the nearest edge and the point on it; infinite if no edge is `within` reach."""
        nearest, above, below = (math.inf, point), point[1] - within, point[1] + within
        for x0, y0, x1, y1 in self.edges:
            if (y0 >= above or y1 >= above) and (y0 <= below or y1 <= below):
                on_edge = foot(point, (x0, y0, x1, y1))
                if (distance := math.dist(on_edge, point)) <= within:
                    nearest = min(nearest, (distance, on_edge))
        return nearest


@lru_cache(maxsize=MAPS_REMEMBERED)
def _outlines(drawn: tuple[Zone, ...]) -> Mapping[str, Outline]:
    return {zone.id: Outline(zone) for zone in drawn}


class Winged(Token):
    """The token of one that can fly, or was aloft just now. It is over a zone however high it is (R34)."""


def _under_ceiling(zone: Zone, elevation: float) -> bool:
    return zone.top is None or elevation < zone.top or elevation == zone.bottom


def _on_storey(zone: Zone, token: Token) -> bool:
    return (
        (zone.bottom is None or token.elevation >= zone.bottom)
        and (isinstance(token, Winged) or _under_ceiling(zone, token.elevation))
        and (not zone.levels or token.level is None or token.level in zone.levels)
    )


def _top_storey(outlines: list[Outline]) -> list[Outline]:
    """Those that have no other's floor above them."""
    floors = [outline.zone.bottom for outline in outlines if outline.zone.bottom is not None]
    return [each for each in outlines if not floors or _under_ceiling(each.zone, max(floors))]


class Canvas:
    """The scene's drawings, walls and tokens. `tokens` says where each is on the table now.

    `foot` is the elevation that makes one foot. `aloft` are those whom the table has so. `dropped_beside`
    has each token that is being let go beside a creature, with that creature, and the zone that it is in.
    `dropped_at` has where each is being let go.
    """

    def __init__(
        self,
        battle: Battle,
        zones: Sequence[Zone],
        creatures: Sequence[DrawnCreature],
        walls: Walls,
        foot: float,
    ) -> None:
        self.battle, self.walls, self.grid = battle, walls, walls.grid
        self.drawn = {zone.id: zone for zone in zones if zone.shape}
        self.tokens = {c.id: c.token for c in creatures if c.token and c.id in battle.creatures}
        self.foot = foot
        self.dropped_at: dict[str, Point] = {}
        self.dropped_beside: dict[tuple[str, str], str] = {}
        battle.elevations = {c: token.elevation for c, token in self.tokens.items() if token.elevation}
        flyers = [*battle.having("aloft"), *[c.id for c in battle.notable if c.flies]]
        if flyers:
            self._spread_wings([creature for creature in dict.fromkeys(flyers) if creature in self.tokens])
        self.aloft = battle.aloft

    def _spread_wings(self, flyers: list[str]) -> None:
        battle = self.battle
        for flyer in flyers:
            self.tokens[flyer] = Winged(*astuple(self.tokens[flyer]))
        risen = [c for c in flyers if c not in battle.carried and self.is_aloft(self.tokens[c])]
        battle.set_aloft((c for c in battle.with_load(risen) if c in self.tokens), True)

    @cached_property
    def outlines(self) -> Mapping[str, Outline]:
        return _outlines(tuple(self.drawn.values()))

    def is_drawn(self, zone: str) -> bool:
        """Whether a token's position decides if it is in this zone: false for a zone that is only a name."""
        ground = self.battle.field.ground(zone)
        if ground in self.drawn or ground == OUTSIDE:
            return bool(self.drawn) or len(self.battle.field.map) == 1
        return False

    def _near(self, token: Token, reach: float) -> list[Outline]:
        x, y = token.at
        return [
            outline
            for outline in self.outlines.values()
            if outline.box[0] - reach <= x <= outline.box[2] + reach
            and outline.box[1] - reach <= y <= outline.box[3] + reach
            and _on_storey(outline.zone, token)
        ]

    def ground_at(self, token: Token, *, seams: bool = True) -> str:
        """The drawn zone that holds a token's centre; of several, the smallest."""
        seam = SEAM * self.grid if seams else 0
        near = self._near(token, seam)
        holding = [outline for outline in near if outline.contains(token.at)]
        if holding:
            holding = _top_storey(holding) if isinstance(token, Winged) else holding
            return (holding[0] if len(holding) == 1 else min(holding, key=lambda each: each.rank)).zone.id
        edges = ((*outline.nearest(token.at, seam), outline.zone.id) for outline in near)
        within = ((gap, zone) for gap, at, zone in edges if gap <= seam and not self.walls.part(token, at))
        return min(within, default=(0, OUTSIDE))[1]

    def floor_of(self, zone: str, token: Token) -> float:
        drawn = self.drawn.get(self.battle.field.ground(zone))
        return max(
            (floor for floor in (drawn.bottom if drawn else None, token.floor) if floor is not None),
            default=0,
        )

    def floor_under(self, token: Token) -> float:
        """Its zone's floor; or a ledge that no zone shows, where one who cannot fly stands beside it."""
        battle = self.battle
        raised = (c for c in battle.elevations if c not in battle.carried and c in self.tokens)
        walkers = (
            self.standing(c)
            for c in raised
            if not isinstance(self.tokens[c], Winged) and c not in battle.aloft
        )
        ledges = (other.elevation for other in walkers if self.gap(token, other) < BESIDE)
        return max((self.floor_of(self.ground_at(token), token), *ledges))

    def is_aloft(self, token: Token) -> bool:
        if not isinstance(token, Winged):
            return False
        return round((token.elevation - self.floor_under(token)) / self.foot, 3) > ALOFT_FEET

    def _gap_at(self, token: Token, coming_from: str) -> str | None:
        """Of the zones on the sides of a gap, the one that the token reaches first.

        It is in a gap between two linked zones that face each other, and where gaps meet among three or more.
        """
        field, grid = self.battle.field, self.grid
        edges = sorted((*o.nearest(token.at, GAP * grid), o.zone.id) for o in self._near(token, GAP * grid))
        edges = [edge for edge in edges[:_MOST_SIDES] if edge[0] < math.inf]
        open_to = {zone for _, at, zone in edges if not self.walls.part(token, at)}
        sides = [
            side
            for (gap, at, one), (other_gap, other_at, other) in combinations(edges, 2)
            if gap + other_gap <= (GAP if open_to >= {one, other} else DOORWAY) * grid
            and math.dist(at, other_at) >= _FACING * (gap + other_gap)
            and other in field.neighbours(one)
            for side in (one, other)
        ]
        around = [zone for gap, _, zone in edges if gap <= _CROSSING * grid and zone in open_to]
        sides = sides or (around if len(around) > 2 else [])
        onward = field.neighbours(coming_from)
        return min(sides, key=lambda side: (side != coming_from, side not in onward), default=None)

    def zone_at(self, token: Token, present: str) -> str:
        """The zone of a token standing there. Where nothing is drawn, it keeps the ground it is on."""
        return self._zone_at(token, present, doorways=True)

    def holds(self, zone: str, token: Token) -> bool:
        """Whether a token may be put there to be in the zone. Never in a gap, which may be solid wall."""
        return self._zone_at(token, zone, doorways=False) == zone

    def _zone_at(self, token: Token, present: str, *, doorways: bool) -> str:
        field = self.battle.field
        ground = field.ground(present)
        if self.drawn and self.is_drawn(present):
            coming_from, ground = ground, self.ground_at(token)
            if doorways and ground == OUTSIDE:
                ground = self._gap_at(token, coming_from) or OUTSIDE
        for effect in reversed(field.made.values()):
            circle = effect.circle
            if circle and field.ground(effect.id) == ground and math.dist(circle[:2], token.at) <= circle[2]:
                return effect.id
        return ground

    def standing(self, creature: str) -> Token:
        """The creature's token, where the state has it."""
        token, at = self.tokens[creature], self.battle.kept[creature].spot.at
        if at is not None and at != token.at:
            token = replace(token, at=at)
        elevation = self.battle.elevations.get(creature, token.elevation)
        return token if elevation == token.elevation else replace(token, elevation=elevation)

    def gap(self, one: Token, other: Token) -> float:
        """The squares between two tokens' edges; negative when they overlap."""
        storey = _STOREY * self.foot * max(one.size, other.size)
        if one.level != other.level or abs(one.elevation - other.elevation) > storey:
            return math.inf
        apart = max(abs(one.at[0] - other.at[0]), abs(one.at[1] - other.at[1]))
        return apart / self.grid - (one.size + other.size) / 2

    def around(self, creature: str, token: Token, squares: float) -> list[str]:
        """The other known, living creatures within so many squares of a token, walls or no walls."""
        battle, (x, y), kept, found = self.battle, token.at, self.battle.kept, []
        for other, theirs in self.tokens.items():
            at, limit = (
                kept[other].spot.at or theirs.at,
                (squares + (token.size + theirs.size) / 2) * self.grid,
            )
            if -limit < at[0] - x < limit and -limit < at[1] - y < limit and other != creature:
                found.append(other)
        return [
            other
            for other in found
            if battle.known(other)
            and battle.creatures[other].present
            and self.gap(token, self.standing(other)) < squares
        ]

    def at_height_of(self, token: Token, creatures: list[str]) -> list[str]:
        """Those of them who are aloft if the token is, and on the ground if it is not."""
        if not creatures:
            return creatures
        aloft = self.is_aloft(token)
        return [creature for creature in creatures if (creature in self.battle.aloft) == aloft]

    def touching(self, creature: str, token: Token) -> list[str]:
        """Whom the creature would stand beside there, with no wall between and at its height (R32, R34)."""
        near = self.at_height_of(token, self.around(creature, token, BESIDE))
        near = [other for other in near if not self._earth_between(creature, other)]
        return [other for other in near if self.walls.clear(token, self.standing(other).at)]

    def _earth_between(self, one: str, other: str) -> bool:
        return (one in self.battle.burrowing) != (other in self.battle.burrowing)

    def beside(self, creature: str, token: Token) -> list[str]:
        """Those whom it would be touching: enemies first, then the nearest."""
        return sorted(
            self.touching(creature, token),
            key=lambda other: (
                not self.battle.enemies(creature, other),
                math.dist(token.at, self.standing(other).at),
                other,
            ),
        )
