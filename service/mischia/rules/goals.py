"""Whether a walk can get to where it is going: the links, walls, guards and fears in its way."""

from . import attitudes, doorways, flight
from .battle import Battle
from .events import Engage, Go
from .outcomes import Note, RefusalError
from .reach import hint_toward, require_no_wall, ways_past


def zone_reached(battle: Battle, event: Engage | Go) -> str:
    """One who engages stays in its own zone, unless the GM has allowed it to go further (R6, R39)."""
    if isinstance(event, Go):
        return event.zone
    within_reach = doorways.is_within_reach(battle, event.actor, event.target)
    return battle.zone_of(event.actor if within_reach else event.target)


def check(battle: Battle, event: Engage | Go) -> None:
    if isinstance(event, Engage):
        _check_melee(battle, event)
    else:
        _check_zone(battle, event)
    attitudes.require_courage(
        battle, event.actor, zone_reached(battle, event), getattr(event, "target", None)
    )


def _check_melee(battle: Battle, event: Engage) -> None:
    actor, target = event.actor, battle.creature(event.target).id
    battle.require_company((*battle.melee_of(target), actor))
    if (actor in battle.burrowing) != (target in battle.burrowing):
        raise RefusalError(Note("cut_off", actor, (target,)), Note("try_surfacing"))
    there = battle.zone_of(target)
    if target in battle.melee_of(actor):
        battle.refuse(Note("already_engaged", actor, (target,)), Note("try_move"))
    elif not doorways.is_within_reach(battle, actor, target):
        battle.refuse(Note("other_zone", None, (target,), (there,)), *ways_past(battle, actor, there))
    elif guard := doorways.crowded_guard(battle, actor, target, battle.zone_of(actor)):
        battle.refuse(Note("no_room", others=(guard,)), Note("try_past_guard", others=(guard,)))
    if target in battle.aloft:
        battle.require_wings((actor,), target)
    if flight.changes(battle, target, event.aloft):
        battle.refuse(Note("other_height", actor, (target,)), Note("try_engage", others=(target,)))


def _check_zone(battle: Battle, event: Go) -> None:
    actor, here = event.actor, battle.zone_of(event.actor)
    if battle.zone(event.zone) == here:
        battle.refuse(Note("already_there", actor, zones=(here,)), Note("try_move"))
    elif battle.field.solid_between(here, event.zone):
        require_no_wall(battle, actor, event.zone)
    elif event.zone not in battle.field.neighbours(here):
        battle.refuse(
            Note("not_adjacent", actor, zones=(event.zone,)), hint_toward(battle, actor, event.zone)
        )
    elif found := doorways.in_the_way(
        battle, actor, event.zone, flying=flies_over(battle, actor, event.aloft)
    ):
        battle.refuse(Note("guarded", actor, tuple(found)), Note("try_past_guard", others=tuple(found)))
    if event.staying:
        mates = [
            c for c in battle.outsiders(actor) if doorways.landing(battle, actor, c, event.zone) == event.zone
        ]
        if not mates or flight.changes(battle, actor, event.aloft):
            raise RefusalError(Note("cannot_stay", actor), Note("try_leave"))


def flies_over(battle: Battle, mover: str, aloft: bool | None) -> bool:
    """Whether a move starts or ends aloft."""
    return bool(aloft) or mover in battle.aloft
