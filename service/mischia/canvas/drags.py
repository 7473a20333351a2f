"""Playing a drag of one token or of several, as one event."""

from msgspec.structs import replace

from ..rules import drops, engine, rights
from ..rules.events import Answers, Drop, Event, Found, Group, MoveBack, Place, Teleport
from ..rules.state import carriers
from . import gestures, heights, parting, sync_tokens
from .escorting import Escort
from .geometry import Canvas
from .placing import Placer
from .shapes import Drag, bounded

Landing = tuple[Drag, Drop | Teleport | Place | None, str]
"""A drag, the move that it stands for if any, and the zone in which it began."""


def each_of(canvas: Canvas, drag: Drag) -> list[Drag]:
    """A drag for each token that was moved. The GM may move those who are not in the fight."""
    found = {drag.actor: drag}
    for other in drag.others:
        moved = replace(drag, actor=other.actor, to=other.to, elevation=other.elevation, level=other.level)
        found.setdefault(other.actor, moved)
    return [
        each for each in found.values() if canvas.battle.player or each.actor not in canvas.battle.onlookers
    ]


def require_rights(canvas: Canvas, dragged: list[Drag]) -> None:
    """A nudge is no event, and so does not reach the engine."""
    for drag in _not_carried(canvas, dragged) if canvas.battle.player else ():
        rights.require_steering(canvas.battle, drag.actor)


def _not_carried(canvas: Canvas, dragged: list[Drag]) -> list[Drag]:
    """Those who are dragged together with their carrier only come along."""
    if not canvas.battle.carried:
        return dragged
    named = {each.actor for each in dragged}
    return [each for each in dragged if named.isdisjoint(carriers(canvas.battle.carried, each.actor))]


def play(canvas: Canvas, dragged: list[Drag], answers: Answers) -> None:
    battle, escort = canvas.battle, Escort(canvas)
    company = {c for each in dragged for c in battle.melee_of(each.actor)} if canvas.walls.exist else ()
    drags = _of_movers(canvas, dragged)
    if undone := [each.actor for each in drags if each.undo and gestures.takes_back(canvas, each)]:
        engine.play(battle, MoveBack(undone[0]), answers)
        parting.part_melees(canvas, company, dragged[0].together)
        return
    event, landings = _meaning(canvas, drags)
    placer, named = Placer(canvas), [drag.actor for drag in drags]

    def land() -> None:
        for drag, move, began_in in landings:
            if move:
                gestures.land(canvas, drag, move, began_in)
            else:
                gestures.nudge(canvas, drag)
        if event:
            placer.settle_moved(event, named)
        escort.follow()
        sync_tokens.locate_placed(canvas, placer.kept, [drag.to for drag in drags])
        heights.follow_ledges(canvas)
        parting.part_melees(canvas, company, dragged[0].together)

    if event:
        engine.play(battle, event, answers, land)
    else:
        land()


def _of_movers(canvas: Canvas, dragged: list[Drag]) -> list[Drag]:
    """A rider's drag is its mount's."""
    battle = canvas.battle
    if len(dragged) == 1 and not battle.carried:
        return dragged
    found = {
        drag.actor: drag for drag in (_as_mounts(canvas, each) for each in _not_carried(canvas, dragged))
    }
    together = (*dragged[0].together, *battle.with_load(found))
    return [replace(drag, together=tuple(c for c in together if c != drag.actor)) for drag in found.values()]


def _as_mounts(canvas: Canvas, drag: Drag) -> Drag:
    battle, mount = canvas.battle, drops.mover(canvas.battle, drag.actor)
    if mount == drag.actor or drag.teleport or mount not in canvas.tokens:
        return drag
    rider, steed, drop = canvas.standing(drag.actor), canvas.standing(mount), gestures.dropped(canvas, drag)
    if battle.carried[drag.actor].told and canvas.gap(drop, steed) < 0:
        return drag  # Whatever told the table of the ride is seating the rider.
    to = bounded((steed.at[0] + drop.at[0] - rider.at[0], steed.at[1] + drop.at[1] - rider.at[1]))
    elevation = None if drag.elevation is None else steed.elevation + drag.elevation - rider.elevation
    return replace(drag, actor=mount, to=to, elevation=elevation)


def _is_placing(canvas: Canvas, movers: list[str]) -> bool:
    """The GM's drag is free unless it is the turn of one of the movers, and they are all of one side."""
    battle = canvas.battle
    if battle.player:
        return False
    mixed = len(movers) > 1 and len({battle.creatures[mover].side for mover in movers}) > 1
    return (
        mixed
        or battle.state.round == 0
        or (battle.turn is not None and battle.steed(battle.turn) not in movers)
    )


def _meaning(canvas: Canvas, drags: list[Drag]) -> tuple[Event | None, list[Landing]]:
    """The one event that the drags stand for. One token that only shifts a little is no event."""
    battle = canvas.battle
    movers = [drag.actor for drag in drags]
    placing, whole = _is_placing(canvas, movers), battle.with_load(movers)
    moves: list[Event] = []
    landings: list[Landing] = []
    for drag in drags:
        event, melee = gestures.meaning(canvas, drag, placing=placing), battle.melee_of(drag.actor)
        if (
            event
            and placing
            and battle.outsiders(drag.actor)
            and set(melee) <= set(whole)
            and event.aloft is None
        ):
            moves.append(Found(drag.actor, event.zone or battle.zone_of(drag.actor), in_melee=True))
            event = None
        elif event:
            moves.append(event)
        landings.append((drag, event, battle.zone_of(drag.actor)))
    if len(drags) > 1 or any(isinstance(move, Found) for move in moves):
        return Group(tuple(moves), tuple(movers)), landings
    return next(iter(moves), None), landings
