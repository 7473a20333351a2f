"""A plain shape over what an area has hit, for hosts whose animations and add-ons need one.

It decides nothing. Players see it, so it is fitted only to creatures that they may know of, and never to a
zone's outline.
"""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import Literal

from msgspec.structs import replace

from ..rules import exposure
from ..rules.ability import Ability
from ..rules.record import Point, Record
from ..rules.speed import FEET_PER_POINT
from ..rules.state import Lasting
from . import borders, placing
from .geometry import Canvas
from .shapes import bounded

_CONE_DEGREES = 53.13  # as wide as it is long
_MOST_SQUARES = 40  # of a printed size: an area of miles would only slow the host down


class PlacedTemplate(Record, omit_defaults=False):
    """A shape in pixels. A `circle` and a `square` are centred `at`; a `cone` and a `line` start there.

    `size` is the radius, side or length. `direction` is in degrees, clockwise from the right. A cone has an
    `angle` and a line a `width`. One that stands for a lasting `effect` has its id. Only the GM may see one
    that is `hidden`.
    """

    shape: Literal["circle", "square", "cone", "line"]
    at: tuple[float, float]
    size: float
    direction: float = 0
    angle: float = 0
    width: float = 0
    level: str | None = None
    hidden: bool = False
    effect: str | None = None


def of_use(canvas: Canvas, lasting: list[PlacedTemplate]) -> list[PlacedTemplate]:
    """Those of the item that was just used: of the `lasting` ones that it made, or else of its own area."""
    area = canvas.battle.outcome.area
    if made := canvas.battle.outcome.made:
        return [template for template in lasting if template.effect in made]
    if not area or not area.places or area.actor not in canvas.tokens:
        return []
    first_zone, _ = area.places[0]
    together = [(first_zone, tuple(c for _, creatures in area.places for c in creatures))]
    places = area.places if 1 < len(area.places) <= area.ability.areas else together
    fitted = (_of_place(canvas, area.actor, area.ability, *place) for place in places)
    return [template for template in fitted if template]


def _of_place(
    canvas: Canvas, actor: str, ability: Ability, zone: str, creatures: Iterable[str]
) -> PlacedTemplate | None:
    origin, size, from_self = (
        canvas.standing(actor).at,
        _pixels(canvas, ability.size),
        ability.range == "self",
    )
    seen = _seen(canvas, (c for c in creatures if c != actor or not from_self))
    points = _points(canvas, seen, zone) or ([origin] if canvas.battle.zone_of(actor) == zone else [])
    if not points:
        return None
    match ability.shape:
        case "cone" if from_self:
            template = _cone(origin, points, size, canvas.grid)
        case "line" if from_self:
            template = _line(origin, points, canvas.grid)
        case "cube" | "square":
            template = _square(points, size, canvas.grid)
        case "cone" | "line" | "wall":
            template = _circle(_middle(points), points, size / 2, canvas.grid)
        case _:
            template = _circle(origin if from_self else _middle(points), points, size, canvas.grid)
    return _finished(canvas, template, actor, seen, zone)


def of_effects(canvas: Canvas) -> list[PlacedTemplate]:
    """Where each lasting effect's template is now."""
    fitted = (_of_effect(canvas, effect) for effect in canvas.battle.lasting if canvas.tokens)
    return [template for template in fitted if template]


def _of_effect(canvas: Canvas, effect: Lasting) -> PlacedTemplate | None:
    size, zone = _pixels(canvas, effect.size), effect.base or effect.origin or next(iter(effect.across), None)
    seen = [] if effect.wall else _seen(canvas, exposure.covered(canvas.battle, effect))
    mark = placing.circle(canvas, effect) if effect.patch else effect.circle
    template = None
    if effect.wall:
        template = _wall(canvas, *effect.across) if effect.across else None
    elif mark:
        template = PlacedTemplate("circle", mark[:2], mark[2])
    elif effect.bearer in canvas.tokens:
        seen.insert(0, effect.bearer)
        points = _points(canvas, seen, None)
        template = _circle(points[0], points, size, canvas.grid)
    elif points := _points(canvas, seen, zone):
        template = _circle(_middle(points), points, size, canvas.grid)
    return template and replace(_finished(canvas, template, effect.owner, seen, zone), effect=effect.id)


def _pixels(canvas: Canvas, feet: float) -> float:
    return min(feet / FEET_PER_POINT, _MOST_SQUARES) * canvas.grid


def _seen(canvas: Canvas, creatures: Iterable[str]) -> list[str]:
    battle, secrets = canvas.battle, canvas.battle.secrets()
    return [c for c in creatures if c in canvas.tokens and c not in secrets and battle.creatures[c].present]


def _points(canvas: Canvas, seen: list[str], zone: str | None) -> list[Point]:
    """What to cover: those creatures, or with none of them the middle of the zone."""
    middle = placing.middle_of(canvas, zone) if zone and not seen else None
    return [middle] if middle else [canvas.standing(creature).at for creature in seen]


def _finished(
    canvas: Canvas, template: PlacedTemplate, owner: str, seen: list[str], zone: str | None
) -> PlacedTemplate:
    """With its level and its secrecy, and in round figures."""
    drawn = canvas.drawn.get(canvas.battle.field.ground(zone)) if zone else None
    levels = [
        *(canvas.tokens[creature].level for creature in seen),
        *(drawn.levels if drawn else ()),
        canvas.tokens[owner].level if owner in canvas.tokens else None,
    ]
    return replace(
        template,
        at=bounded(template.at),
        size=math.ceil(template.size),
        direction=round(template.direction, 2) % 360,
        angle=round(template.angle, 2),
        width=math.ceil(template.width),
        level=levels[0],
        hidden=owner in canvas.battle.secrets(),
    )


def _middle(points: list[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def _bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])) % 360


def _circle(centre: Point, points: list[Point], least: float, grid: float) -> PlacedTemplate:
    return PlacedTemplate(
        "circle", centre, max(least, max(math.dist(centre, each) for each in points) + grid / 2)
    )


def _square(points: list[Point], least: float, grid: float) -> PlacedTemplate:
    spans = (max(axis) - min(axis) + grid for axis in zip(*points, strict=True))
    return PlacedTemplate("square", _middle(points), max(least, *spans))


def _cone(apex: Point, points: list[Point], least: float, grid: float) -> PlacedTemplate:
    """It opens as far as it must, leaving out the widest gap between the points."""
    bearings = sorted(_bearing(apex, point) for point in points)
    gap, first = max((after - before, after) for before, after in pairwise((*bearings, bearings[0] + 360)))
    spread = 360 - gap
    angle = min(360, max(_CONE_DEGREES, spread + _CONE_DEGREES / 4))
    return PlacedTemplate("cone", apex, _circle(apex, points, least, grid).size, first + spread / 2, angle)


def _line(start: Point, points: list[Point], grid: float) -> PlacedTemplate:
    """It ends just past the last point, since its printed length would run over others whom it spared."""
    direction = _bearing(start, _middle(points))
    cos, sin = math.cos(math.radians(direction)), math.sin(math.radians(direction))
    offsets = [(x - start[0], y - start[1]) for x, y in points]
    along, aside = [x * cos + y * sin for x, y in offsets], [abs(y * cos - x * sin) for x, y in offsets]
    behind = min(0, min(along) - grid / 2)
    at = start[0] + behind * cos, start[1] + behind * sin
    return PlacedTemplate("line", at, max(along) + grid / 2 - behind, direction, width=2 * max(aside) + grid)


def _wall(canvas: Canvas, zone: str, beyond: str) -> PlacedTemplate | None:
    """Straight from end to end of its longest stretch."""
    chains = borders.lines(borders.Borders(canvas).between(zone, beyond))
    ends = [((each[0], each[1]), (each[-2], each[-1])) for each in chains]
    if not ends:
        return None
    start, end = max(ends, key=lambda pair: math.dist(*pair))
    length = max(math.dist(start, end), canvas.grid)
    return PlacedTemplate("line", start, length, _bearing(start, end), width=canvas.grid / 5)
