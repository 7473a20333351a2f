"""Pushes, pulls, teleports, and changes of speed that an item inflicts (H8, R12, R13)."""

from . import attitudes, bands, carrying, doorways, flight, opportunity, reach, sizes
from .battle import Battle
from .events import Hinder, Pull, Push, Teleport
from .marks import Moment
from .outcomes import Note, RefusalError
from .reach import require_no_wall, ways_past
from .record import MAX_LIST
from .state import Hindrance


def _targets(battle: Battle, named: tuple[str, ...]) -> tuple[str, ...]:
    if not named:
        raise RefusalError(Note("no_targets"), Note("try_living"))
    return tuple(battle.target(target).id for target in dict.fromkeys(named))


def push(battle: Battle, event: Push) -> None:
    targets = _targets(battle, event.targets)
    if event.actor and not battle.was_offered(event):
        for target in targets:
            sizes.require_fit(battle, battle.creature(event.actor).id, target)
    movers = battle.with_load(targets, grappled=False)
    for target in targets:
        if battle.steed(target) == target or battle.steed(target) not in targets:
            battle.link(battle.with_load((target,), grappled=False))
    battle.moved += movers
    if event.zone is None:
        battle.note(Note("pushed", others=targets))
    else:
        for target in targets:
            require_no_wall(battle, target, battle.zone(event.zone))
        battle.set_zone(movers, event.zone)
        battle.note(Note("pushed_to", others=targets, zones=(event.zone,)))


def pull(battle: Battle, event: Pull) -> None:
    actor, targets = battle.target(event.actor).id, _targets(battle, event.targets)
    reach.require(battle, actor, "far", list(targets))
    movers = battle.with_load(targets, grappled=False)
    battle.moved += (mover for mover in movers if mover not in battle.melee_of(actor))
    battle.join(movers, actor)
    battle.note(Note("pulled", actor, targets))


def teleport_reaches(battle: Battle, here: str, there: str, feet: float) -> bool:
    short = bands.range_band(feet) in ("melee", "near")
    return not short or there == here or there in battle.field.neighbours(here)


def teleport(battle: Battle, event: Teleport) -> None:
    actor = battle.creature(event.actor).id
    here = battle.zone_of(actor)
    beside = event.target if event.target != actor else None
    if beside:
        there = doorways.landing(
            battle, actor, battle.target(beside).id, event.zone and battle.zone(event.zone)
        )
    else:
        there = battle.zone(event.zone or here)
    attitudes.require_courage(battle, actor, there, beside)
    if not teleport_reaches(battle, here, there, event.feet):
        battle.refuse(Note("teleport_too_far", values={"feet": event.feet}), *ways_past(battle, actor, there))
    companion = battle.kept[actor].companion
    along = (
        (companion,) if companion and companion in battle.others_with(actor) and companion != beside else ()
    )
    movers = battle.with_load((actor, *along), grappled=False)
    battle.gather(movers, there)
    battle.update(actor, teleport=None, has_room=False, companion=None)
    battle.moved += movers
    battle.note(Note("teleported", actor, zones=(there,)))
    if along:
        battle.note(Note("takes_along", actor, along))
    if beside:
        battle.join(movers, beside, there)
        battle.note(Note("engaged", actor, battle.others_with(actor)))
    else:
        carrying.settle(battle)  # Whoever it leaves behind does not take off with it.
        flight.reach_height(battle, actor, event.aloft)


def hinder(battle: Battle, event: Hinder) -> None:
    """A change of speed lasts until the next round ends, so that it counts when that round's order is set."""
    targets = _targets(battle, event.targets)
    if event.speed:
        hindrance = Hindrance(event.speed, until=Moment(battle.state.round + 2))
        for target in targets:
            others = [h for h in battle.kept[target].hindrances if h.change.source != event.speed.source]
            battle.update(target, hindrances=(*others, hindrance)[-MAX_LIST:])
        battle.note(Note("speed_changed", others=targets))
    if event.reaction:
        for target in targets:
            opportunity.spend_reaction(battle, target)
        battle.note(Note("reaction_lost", others=targets))


def name_companion(battle: Battle, actor: str, companion: str) -> None:
    """Say whom the teleport that the actor has been promised will take along (R13)."""
    if companion not in battle.others_with(actor) or battle.enemies(actor, companion):
        raise RefusalError(
            Note("no_companion", actor, (battle.creature(companion).id,)), Note("try_together")
        )
    battle.update(actor, companion=companion)
