"""From a drag in pixels to an event of the rules, and from its result back to where the token stands."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from ..rules import doorways, drops, flight, history, patches, snapshots
from ..rules.events import Drop, Place, Teleport
from ..rules.record import Point
from .borders import Borders
from .geometry import BESIDE, Canvas
from .placing import OFF_WALLS, Placer
from .shapes import Drag, Token, bounded

_NUDGE = 1.5  # squares: one step, diagonals included
_LONGEST_WAY = 200  # half squares


def dropped(canvas: Canvas, drag: Drag) -> Token:
    token = canvas.tokens[drag.actor]
    elevation = token.elevation if drag.elevation is None else drag.elevation
    return replace(token, at=drag.to, elevation=elevation, level=drag.level or token.level)


def takes_back(canvas: Canvas, drag: Drag) -> bool:
    """Whether it ends where the creature's last move began."""
    battle, step = canvas.battle, history.last_move(canvas.battle, drag.actor)
    if step is None:
        return False
    was = snapshots.taken_back(battle.snapshot(), step.change, insist=True).creatures[drag.actor]
    returned = was.spot.at is not None and math.dist(was.spot.at, drag.to) < 1
    return returned and was.elevation == dropped(canvas, drag).elevation


def meaning(canvas: Canvas, drag: Drag, *, placing: bool) -> Drop | Teleport | Place | None:
    """The event that a drag stands for; none for a nudge. The GM's `placing` gives way to a promised move."""
    battle, actor, drop = canvas.battle, drag.actor, dropped(canvas, drag)
    zone, target = destination(canvas, actor, drop, together=drag.together)
    canvas.dropped_at[actor], aloft = drag.to, _new_height(canvas, actor, drop)
    spent = battle.kept[actor]
    if drag.teleport:
        return Teleport(actor, zone, target, drag.feet if spent.teleport is None else spent.teleport, aloft)
    if zone == battle.zone_of(actor) and aloft is None and not (target or _steps_out(canvas, drag)):
        return None
    event = Drop(actor, zone, target, aloft=aloft, spend=drag.spend)
    if drops.stays(battle, event):
        return None
    promised = spent.teleport is not None or spent.ready != "move" or drag.spend != "move"
    return Place(actor, zone, target, aloft) if placing and not promised else event


def _new_height(canvas: Canvas, creature: str, drop: Token) -> bool | None:
    """Whether the token is aloft there, if that is a change. The carried are as high as their carriers."""
    aloft, battle = canvas.is_aloft(drop), canvas.battle
    if not (aloft or battle.aloft):
        return None
    return aloft if flight.changes(battle, creature, aloft) and creature not in battle.carried else None


def _steps_out(canvas: Canvas, drag: Drag) -> bool:
    """Whether it leaves someone behind, or else a patch, which takes a whole square."""
    battle, actor = canvas.battle, drag.actor
    if set(battle.others_with(actor)).difference(drag.together):
        return True
    return bool(patches.under(battle, actor)) and math.dist(canvas.standing(actor).at, drag.to) >= canvas.grid


def destination(
    canvas: Canvas, creature: str, drop: Token, *, settled: bool = True, together: tuple[str, ...] = ()
) -> tuple[str, str | None]:
    """The zone that a token dropped there is in, and the creature whose melee it is in.

    A token that ends no further from its melee than it began stays in it. That only holds if the others are
    `settled`: when several tokens have moved at once, the distances before mean nothing. Those who move
    `together` with it are passed over.
    """
    battle, start = canvas.battle, canvas.standing(creature)
    here, present = battle.zone_of(creature), battle.creatures[creature].present
    company = [c for c in battle.others_with(creature) if c in canvas.tokens and c not in together]
    small = math.dist(start.at, drop.at) <= _NUDGE * canvas.grid
    zone = canvas.zone_at(drop, here)
    zone = here if small and zone == canvas.zone_at(start, here) else zone
    if _new_height(canvas, creature, drop) is not None or not doorways.may_meet(
        battle, (zone, *map(battle.zone_of, company))
    ):
        company = []
    touched = [c for c in canvas.beside(creature, drop) if c not in together] if present else []
    touched = [other for other in touched if other in company or _has_room(canvas, creature, other, zone)]
    new_enemies = [other for other in touched if other not in company and battle.enemies(creature, other)]

    mates = {other: canvas.standing(other) for other in company}
    if gaps := {
        c: canvas.gap(drop, mate) for c, mate in mates.items() if not canvas.walls.part(drop, mate.at)
    }:
        nearest = min(gaps, key=gaps.__getitem__)
        was = min(canvas.gap(start, mate) for mate in mates.values())
        held = any(gap < BESIDE and battle.enemies(creature, other) for other, gap in gaps.items())
        lingers = gaps[nearest] < BESIDE or (settled and gaps[nearest] <= was < math.inf and not touched)
        if held or (lingers and not new_enemies):
            return _beside(canvas, creature, nearest, zone)

    for other in touched:
        # A small step beside an ally who was already adjacent does not join that ally's melee.
        if other in new_enemies or not small or other not in canvas.touching(creature, start):
            return _beside(canvas, creature, other, zone)
    return zone, None


def _is_drawn(canvas: Canvas, *creatures: str) -> bool:
    return all(canvas.is_drawn(canvas.battle.zone_of(creature)) for creature in creatures)


def _has_room(canvas: Canvas, creature: str, other: str, zone: str) -> bool:
    """Whether one who stands in that zone can be in the other's melee (R39, R40)."""
    battle = canvas.battle
    zones = [battle.zone_of(member) for member in battle.melee_of(other) if member != creature]
    if not _is_drawn(canvas, creature, other):
        return True
    return doorways.may_meet(battle, (zone, *zones)) and not doorways.crowded_guard(
        battle, creature, other, zone
    )


def _beside(canvas: Canvas, creature: str, other: str, zone: str) -> tuple[str, str]:
    """In a zone that is only a name, standing beside a creature is all that tells where one is."""
    if not _is_drawn(canvas, creature, other):
        return canvas.battle.zone_of(other), other
    canvas.dropped_beside[creature, other] = zone
    return zone, other


def land(canvas: Canvas, drag: Drag, event: Drop | Teleport | Place, began_in: str) -> None:
    """Once the event is played, leave the token where it was dropped, unless the creature fell short."""
    battle, actor = canvas.battle, drag.actor
    at_height = not flight.changes(battle, actor, event.aloft)
    if actor not in battle.moved and (event.aloft is None or not at_height):
        return
    zone, target = battle.zone_of(actor), event.target if isinstance(event, Drop) else None
    arrived = zone == event.zone and (not target or target in battle.melee_of(actor))
    if arrived:
        nudge(canvas, drag)
    elif zone != began_in and not battle.outsiders(actor) and (stop := _last_stop(canvas, drag, began_in)):
        nudge(canvas, replace(drag, to=stop))
    elif zone != began_in:
        nudge(canvas, drag)
        Placer(canvas).settle(actor, drag.to, straight=True)
    else:
        Placer(canvas).settle(actor, _part_way(canvas, drag), straight=not battle.outsiders(actor))


def _last_stop(canvas: Canvas, drag: Drag, began_in: str) -> Point | None:
    """The furthest square of its way that is in its new zone and beside nobody; or else the first of them."""
    battle, drop = canvas.battle, dropped(canvas, drag)
    zone, secrets, free = battle.zone_of(drag.actor), battle.secrets(), []
    for at in _way_back(canvas, drag, began_in):
        token = replace(drop, at=at)
        if not (canvas.walls.leave_room(token, OFF_WALLS) and canvas.holds(zone, token)):
            continue
        beside = [
            canvas.standing(other) for other in canvas.touching(drag.actor, token) if other not in secrets
        ]
        if not beside:
            return at
        if all(canvas.gap(token, other) > -0.01 for other in beside):
            free.append(at)
    return free[-1] if free else None


def _way_back(canvas: Canvas, drag: Drag, began_in: str) -> Iterator[Point]:
    """The squares from the drop back to the start: in a straight line, or else to the nearest doorway."""
    battle, drop, start = canvas.battle, dropped(canvas, drag), canvas.standing(drag.actor).at
    if not canvas.walls.clear(drop, start):
        zones = (battle.field.ground(each) for each in (battle.zone_of(drag.actor), began_in))
        gaps = (gap.at for gap in Borders(canvas).between(*zones))
        start = min(gaps, key=lambda at: math.dist(start, at) + math.dist(at, drop.at), default=start)
    (x0, y0), (x1, y1), grid = drop.at, start, canvas.grid
    steps = min(_LONGEST_WAY, math.ceil(2 * math.dist(drop.at, start) / grid))
    for step in range(1, steps + 1):
        at = (
            x0 + round((x1 - x0) * step / steps / grid) * grid,
            y0 + round((y1 - y0) * step / steps / grid) * grid,
        )
        if canvas.walls.clear(drop, at):
            yield bounded(at)


def _part_way(canvas: Canvas, drag: Drag) -> Point:
    """Halfway to the goal, or less if that is past the border or a wall."""
    start, zone = canvas.standing(drag.actor), canvas.battle.zone_of(drag.actor)
    (x0, y0), (x1, y1) = start.at, drag.to
    points = ((x0 + (x1 - x0) * tenths / 10, y0 + (y1 - y0) * tenths / 10) for tenths in range(5, 0, -1))
    reached = (at for at in points if canvas.walls.clear(start, at))
    return next((at for at in reached if canvas.holds(zone, replace(start, at=at))), start.at)


def nudge(canvas: Canvas, drag: Drag) -> None:
    canvas.battle.put(drag.actor, drag.to)
    if drag.elevation is not None:
        canvas.battle.elevations[drag.actor] = drag.elevation
