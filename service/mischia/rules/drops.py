"""What it means to let a creature go somewhere, on the canvas and on the board alike."""

from collections.abc import Iterator

from . import flight, speed, walking
from .battle import Battle
from .events import Drop, Engage, Go, Leave, Moving, Place, Teleport
from .outcomes import Note


def mover(battle: Battle, creature: str) -> str:
    """Who moves when it is let go: a rider's mount, unless the rider is about to teleport."""
    return battle.steed(creature) if battle.kept[creature].teleport is None else creature


def stays(battle: Battle, drop: Drop) -> bool:
    """Whether the creature is let go where it already is."""
    actor = mover(battle, drop.actor)
    if drop.target:
        return drop.target in battle.melee_of(actor)
    leaves = walking.can_leave(battle, actor) or flight.changes(battle, actor, drop.aloft)
    return drop.zone in (None, battle.zone_of(actor)) and not leaves


def meaning(battle: Battle, drop: Drop) -> Iterator[Moving]:
    """The events that the drop stands for. Play each before taking the next, which depends on its result."""
    actor = battle.creatures[mover(battle, battle.creature(drop.actor).id)]
    here, target, aloft, spend = battle.zone_of(actor.id), drop.target, drop.aloft, drop.spend
    zone = battle.zone_of(battle.target(target).id) if target else battle.zone(drop.zone or here)
    if stays(battle, drop):
        return
    if (feet := battle.kept[actor.id].teleport) is not None:
        yield Teleport(actor.id, zone, target, feet, aloft)
    elif not (actor.present or actor.away) or battle.state.round == 0:
        yield Place(actor.id, zone, target if actor.present else None, aloft)
    elif zone != here:
        yield Go(actor.id, zone, drop.obstacle, drop.dragging, aloft, spend)
        if target and battle.zone_of(actor.id) == zone and actor.present:
            yield from _go_on(
                battle, Engage(actor.id, target, dragging=drop.dragging), own=battle.outcome.moves > 0
            )
    elif target:
        yield Engage(actor.id, target, drop.obstacle, drop.dragging, spend=spend)
    else:
        yield Leave(actor.id, aloft, spend)


def _go_on(battle: Battle, engage: Engage, *, own: bool) -> Iterator[Engage]:
    """A drop has one movement roll, so it stops before a second move that would need another.

    It also stops if the first was not one of the creature's `own` moves.
    """
    left = own and speed.moves_left(battle, battle.creatures[engage.actor])
    if left and not walking.roll_reasons(battle, engage):
        yield engage
    else:
        battle.note(Note("stopped_short", engage.actor, (engage.target,)))
