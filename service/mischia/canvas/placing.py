"""Where tokens and spell zones should stand on the canvas, once the rules have moved them."""

import math
from collections.abc import Collection, Iterator
from functools import cache
from itertools import chain

from msgspec.structs import replace

from ..rules.events import Event, Pull, Push
from ..rules.record import Point
from ..rules.speed import FEET_PER_POINT
from ..rules.state import Lasting
from . import heights
from .geometry import BESIDE, Canvas
from .shapes import FURTHEST, Token, bounded

_SEARCH = 8  # squares around the wished-for point
_FAR_SEARCH = 60
_EFFORT = 200_000  # comparisons in one request; past it, tokens stay where they are
OFF_WALLS = 0.25  # the least squares between a wall and a centre that we choose
PUSH_SQUARES = 2


@cache
def _offsets() -> list[tuple[int, int]]:
    steps = range(-_SEARCH, _SEARCH + 1)
    return sorted(((dx, dy) for dy in steps for dx in steps), key=lambda offset: math.hypot(*offset))


class Placer:
    """It remembers the zones and melees as they are when it is made, to tell later who has gone where."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas, self.battle = canvas, canvas.battle
        self.effort = _EFFORT
        self.waiting: set[str] = set()
        self.kept, self.melees = dict(self.battle.kept), dict(self.battle.melees)

    def settle_moved(self, event: Event, dragged: Collection[str] = ()) -> None:
        """Move the token of each displaced creature, but for those that were `dragged`."""
        canvas, push = self.canvas, event if isinstance(event, Push) else None
        moved = [
            creature
            for creature in dict.fromkeys(self.battle.moved)
            if creature in canvas.tokens and creature not in dragged
        ]
        self.waiting, pusher = set(moved), push.actor if push else None
        for creature in moved:
            if (carried := self.battle.carried.get(creature)) and (
                carried.how != "grapple" or carried.by in moved
            ):
                continue  # It goes with its carrier.
            self.waiting.discard(creature)
            wish = canvas.standing(creature).at
            source = next(
                (c for c in (pusher, *self.melees.get(creature, ())) if c in canvas.tokens and c != creature),
                None,
            )
            if push and source:
                wish = _beyond(canvas.standing(source).at, wish, PUSH_SQUARES * canvas.grid)
            self.settle(
                creature, wish, straight=isinstance(event, Push | Pull) and not self.battle.outcome.overruled
            )

    def settle(self, creature: str, wish: Point, *, straight: bool) -> None:
        """Put the token as near to `wish` as its zone, its melee and the walls allow, by whole squares.

        It goes round walls unless it is sent `straight`. Among walls, it stays if no such square is known.
        """
        if self.effort <= 0:
            return
        canvas, battle = self.canvas, self.battle
        company = [c for c in battle.outsiders(creature) if c in canvas.tokens and c not in self.waiting]
        heights.set_out(canvas, creature, company)
        token, zone = canvas.standing(creature), battle.zone_of(creature)
        starts = [token.at]
        if company:
            mate = min((canvas.standing(c) for c in company), key=lambda other: math.dist(other.at, wish))
            reach = (mate.size + token.size) / 2 * canvas.grid
            wish = _beyond(wish, mate.at, -min(reach, math.dist(wish, mate.at)))
            starts.append((mate.at[0] + reach, mate.at[1] + reach))  # With no grid, they may be out of step.
        elif not (canvas.holds(zone, replace(token, at=wish)) or canvas.holds(zone, token)):
            wish = self._way_into(zone, replace(token, at=wish))

        walls = canvas.walls
        squares: Iterator[Point] = chain.from_iterable(self._squares(at, wish) for at in starts)
        if walls.exist:
            squares = self._reached(creature, squares, straight=straight, joining=bool(company))
        near = canvas.around(creature, replace(token, at=wish), _FAR_SEARCH if walls.exist else 2 * _SEARCH)
        absent = self.waiting.union(battle.with_load((creature,)))
        others = [(canvas.standing(c), c in company) for c in {*near, *company} - absent]
        self.effort -= len(canvas.tokens)
        best, best_score, furthest = wish, (False, False, False, False), math.inf
        for at in squares:
            if math.dist(wish, at) > furthest:
                break
            self.effort -= len(others) + len(canvas.drawn) + 20
            candidate = replace(token, at=at)
            score = self._score(candidate, zone, others, joining=bool(company))
            if score > best_score:
                best, best_score = at, score
                if not company and all(score[:2]):  # It will do, and a better one is not worth a long walk.
                    furthest = min(furthest, math.dist(wish, at) + _SEARCH * canvas.grid)
            if all(score) or self.effort <= 0:
                break
        otherwise = token.at if walls.exist else wish
        battle.put(creature, bounded(best if best_score[0] else otherwise))

    def _score(
        self, token: Token, zone: str, others: list[tuple[Token, bool]], *, joining: bool
    ) -> tuple[bool, bool, bool, bool]:
        """How well a token would stand there, what matters most first. `others` say if they are its mates."""
        canvas, walls = self.canvas, self.canvas.walls
        if not walls.leave_room(token, OFF_WALLS):
            return False, False, False, False
        gaps = [
            (gap, mate)
            for other, mate in others
            if (gap := canvas.gap(token, other)) < BESIDE and walls.clear(token, other.at)
        ]
        inside, free = canvas.holds(zone, token), all(gap > -0.01 for gap, _ in gaps)
        roomy = walls.leave_room(token, token.size / 2 - OFF_WALLS)
        if joining:
            return inside and any(mate for _, mate in gaps), free, True, roomy
        return inside, free, not gaps, roomy

    def _reached(
        self, creature: str, squares: Iterator[Point], *, straight: bool, joining: bool
    ) -> Iterator[Point]:
        """The squares to try among walls. One that is beside a mate is on that mate's side of them."""
        canvas, walls, ground = self.canvas, self.canvas.walls, self.battle.field.ground
        token, zone = canvas.standing(creature), self.battle.zone_of(creature)
        grounds = ground(self.kept[creature].spot.zone), ground(canvas.zone_at(token, zone))
        changes_ground = not joining and ground(zone) not in grounds
        if changes_ground and ground(zone) in canvas.drawn:
            return self._floor(token, zone, squares)
        if straight and not changes_ground:
            return (at for at in squares if walls.clear(token, at))
        if joining:
            return squares
        return walls.walk(token, opening_doors=changes_ground, within=lambda at: min(at) >= min(0, *token.at))

    def _floor(self, token: Token, zone: str, squares: Iterator[Point]) -> Iterator[Point]:
        """The zone's squares that make up its widest floor, which is not the inside of a pillar."""
        canvas = self.canvas
        held = [bounded(at) for at in squares if canvas.holds(zone, replace(token, at=at))]
        self.effort -= len(_offsets()) * (len(canvas.drawn) + 20)
        left, widest = set(held), set[Point]()
        for start in held:
            if start in left and len(left) > len(widest):
                steps = canvas.walls.walk(replace(token, at=start), within=lambda at: bounded(at) in left)
                floor = set(map(bounded, steps))
                left.difference_update(floor)
                widest = max(widest, floor, key=len)
        return (at for at in held if at in widest)

    def _squares(self, start: Point, wish: Point) -> Iterator[Point]:
        grid = self.canvas.grid
        x, y = (s + round((w - s) / grid) * grid for s, w in zip(start, wish, strict=True))
        squares = ((x + dx * grid, y + dy * grid) for dx, dy in _offsets())
        return (at for at in squares if min(at) >= min(0, *start))

    def _way_into(self, zone: str, token: Token) -> Point:
        """A point in the zone: its middle, or for ground with no outline the nearest in a straight line."""
        canvas, effect = self.canvas, self.battle.field.made.get(zone)
        if middle := effect.circle[:2] if effect and effect.circle else middle_of(canvas, zone):
            return middle
        (x, y), ways = token.at, ((1, 0), (0, 1), (-1, 0), (0, -1))
        for step in (squares * canvas.grid for squares in range(1, _FAR_SEARCH)):
            self.effort -= len(ways) * (len(canvas.drawn) + 20)
            for at in ((x + dx * step, y + dy * step) for dx, dy in ways):
                if min(at) >= 0 and canvas.holds(zone, replace(token, at=at)):
                    return at
        return token.at


def keep_on_level(canvas: Canvas) -> None:
    """Leave a token that an undo would send to a place on another level, which on its own may be rock."""
    for creature, token in canvas.tokens.items() if canvas.walls.exist else ():
        ground = canvas.drawn.get(canvas.battle.field.ground(canvas.battle.zone_of(creature)))
        if ground and ground.levels and token.level not in (None, *ground.levels):
            canvas.battle.put(creature, token.at)


def middle_of(canvas: Canvas, zone: str) -> Point | None:
    """A point well inside the drawn ground of a zone."""
    drawn = canvas.outlines.get(canvas.battle.field.ground(zone))
    if drawn is None:
        return None
    _, top, _, bottom = drawn.box
    y = (top + bottom) / 2
    xs = sorted(drawn.crossings(y))
    left, right = max(
        zip(xs[::2], xs[1::2], strict=True),
        key=lambda span: span[1] - span[0],
        default=(drawn.box[0], drawn.box[2]),
    )
    return (left + right) / 2, y


def _beyond(start: Point, through: Point, distance: float) -> Point:
    scale = distance / (math.dist(start, through) or 1)
    return through[0] + (through[0] - start[0]) * scale, through[1] + (through[1] - start[1]) * scale


def draw_effects(canvas: Canvas) -> None:
    """Give each new spell-made zone a circle: its own size, or wider if that is needed to hold everyone."""
    battle = canvas.battle
    if any(effect.circle is None for effect in battle.field.made.values()) and (
        canvas.tokens or canvas.drawn
    ):
        battle.set_lasting(
            replace(effect, circle=circle(canvas, effect)) if effect.base and not effect.circle else effect
            for effect in battle.lasting
        )


def circle(canvas: Canvas, effect: Lasting) -> tuple[float, float, float] | None:
    """The circle of a spell-made zone or patch. Players see it, so secret creatures do not count."""
    battle = canvas.battle
    held = effect.holds if effect.patch else battle.in_zone(effect.id)
    secrets = battle.secrets()
    inside = [c for c in held if c in canvas.tokens and c not in secrets]
    points = [canvas.standing(creature).at for creature in inside]
    if not points and (middle := middle_of(canvas, effect.id)):
        points = [middle]
    if not points:
        return None
    xs, ys = zip(*points, strict=True)
    centre = bounded(((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2))
    holding = max(math.dist(centre, point) for point in points) + canvas.grid
    printed = 0 if effect.patch else effect.size / FEET_PER_POINT * canvas.grid
    return *centre, round(min(FURTHEST, max(holding, printed)))
