"""What it means to let a creature go somewhere, on the canvas and on the board alike."""

from collections.abc import Iterator

from msgspec.structs import replace

from . import doorways, flight, goals, speed, walking
from .battle import Battle
from .events import Drop, Engage, Go, Leave, Moving, Place, Teleport
from .outcomes import Note


def mover(battle: Battle, creature: str) -> str:
    """Who moves when it is let go: a rider's mount, unless the rider is about to teleport."""
    return battle.steed(creature) if battle.kept[creature].teleport is None else creature


def zone_of(battle: Battle, drop: Drop) -> str:
    """Where it is let go. On a map, that may be across a link from the target that it is beside."""
    actor = mover(battle, drop.actor)
    if drop.target and drop.target != actor:
        return doorways.landing(
            battle, actor, battle.target(drop.target).id, drop.zone and battle.zone(drop.zone)
        )
    return battle.zone(drop.zone or battle.zone_of(actor))


def stays(battle: Battle, drop: Drop) -> bool:
    """Whether the creature is let go where it already is."""
    actor = mover(battle, drop.actor)
    if drop.target:
        in_place = drop.zone is None or zone_of(battle, drop) == battle.zone_of(actor)
        return drop.target in battle.melee_of(actor) and in_place
    leaves = walking.can_leave(battle, actor) or flight.changes(battle, actor, drop.aloft)
    return drop.zone in (None, battle.zone_of(actor)) and not leaves


def meaning(battle: Battle, drop: Drop) -> Iterator[Moving]:
    """The events that the drop stands for. Play each before taking the next, which depends on its result."""
    actor = battle.creatures[mover(battle, battle.creature(drop.actor).id)]
    zone, target, aloft, spend = zone_of(battle, drop), drop.target, drop.aloft, drop.spend
    if stays(battle, drop):
        return
    if (feet := battle.kept[actor.id].teleport) is not None:
        yield Teleport(actor.id, zone, target, feet, aloft)
    elif not (actor.present or actor.away) or battle.state.round == 0:
        yield Place(actor.id, zone, target if actor.present else None, aloft)
    elif zone != battle.zone_of(actor.id):
        yield from _to_another_zone(battle, replace(drop, actor=actor.id), zone)
    elif target:
        yield Engage(actor.id, target, drop.obstacle, drop.dragging, spend=spend)
    else:
        yield Leave(actor.id, aloft, spend)


def _to_another_zone(battle: Battle, drop: Drop, zone: str) -> Iterator[Go | Engage]:
    actor, target = drop.actor, drop.target
    if goal := _engaged_from_here(battle, drop, zone):
        yield Engage(actor, goal, False, drop.dragging, spend=drop.spend)
        if goal != target and goal in battle.melee_of(actor):
            battle.note(Note("stopped_at_guard", actor, (goal,)))
        return
    staying = target in battle.others_with(actor)
    yield Go(actor, zone, drop.obstacle, drop.dragging, drop.aloft, drop.spend, staying=staying)
    if target and not staying and battle.zone_of(actor) == zone and battle.creatures[actor].present:
        yield from _go_on(battle, Engage(actor, target, dragging=drop.dragging), own=battle.outcome.moves > 0)


def _engaged_from_here(battle: Battle, drop: Drop, zone: str) -> str | None:
    """Whom it engages without leaving its zone: a guard in its way, or a target at the edge (R39, R40).

    One that was put down on the far side of that target goes there, if it has the two moves for it, or if it
    would only be joining friends.
    """
    actor, target, here = drop.actor, drop.target, battle.zone_of(drop.actor)
    flying = goals.flies_over(battle, actor, drop.aloft)
    guards = [] if battle.forced else doorways.in_the_way(battle, actor, zone, flying=flying)
    fighting = target and any(battle.enemies(actor, c) for c in battle.melee_of(target) if battle.known(c))
    goes_round = (
        drop.zone and not guards and (not fighting or speed.moves_left(battle, battle.creatures[actor]) > 1)
    )
    wanted = [*([target] if target and not goes_round else ()), *guards]
    for goal in wanted if {*guards}.isdisjoint(battle.melee_of(actor)) else ():
        within_reach = goal not in battle.melee_of(actor) and doorways.is_within_reach(battle, actor, goal)
        if within_reach and not (guards and doorways.crowded_guard(battle, actor, goal, here)):
            return goal
    return None


def _go_on(battle: Battle, engage: Engage, *, own: bool) -> Iterator[Engage]:
    """A drop has one movement roll, so it stops before a second move that would need another.

    It also stops if the first was not one of the creature's `own` moves.
    """
    left = own and speed.moves_left(battle, battle.creatures[engage.actor])
    if left and not walking.roll_reasons(battle, engage):
        yield engage
    else:
        battle.note(Note("stopped_short", engage.actor, (engage.target,)))
