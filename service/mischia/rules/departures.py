"""Opportunity attacks come before the move but are rolled after it: putting back one they stop (R28, R37)."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from . import carrying, exposure, mending, patches, snapshots, speed
from .battle import Battle
from .events import Carry, Event, PutBack, Seize, Stop, Use
from .facts import Creature
from .outcomes import Note, RefusalError
from .state import Departure, Snapshot


def held_up(battle: Battle, creature: Creature) -> bool:
    """Whether it is dropped or stopped."""
    return "dead" in creature.statuses or speed.immobile(battle, creature)


def _records(battle: Battle, creatures: Iterable[str]) -> Snapshot:
    """Only these creatures, without the departures that they may have."""
    battle.copy_facts()
    return Snapshot({c: replace(battle.kept[c], departure=None, under_attack=False) for c in creatures})


def begin(battle: Battle, movers: list[str], attackers: list[str]) -> None:
    """Remember how a mover, and those who go with it, stand when they are attacked as they set out."""
    if not held_up(
        battle, battle.creatures[movers[0]]
    ):  # Or else the GM has allowed the move in spite of it.
        battle.setting_out[movers[0]] = tuple(attackers), _records(battle, movers)


def grow_stale(battle: Battle, event: Event) -> None:
    """Any event but one of the attacks may be what stops a mover."""
    if not (movers := battle.having("under_attack")):
        return
    strikes = (
        battle.kept[event.actor].strikes if isinstance(event, Use) and event.actor in battle.kept else ()
    )
    if not (strikes and isinstance(event, Use) and {*strikes}.issuperset(event.at)):
        for mover in movers:
            battle.update(mover, under_attack=False)


def follow(battle: Battle, covered: exposure.Coverage) -> None:
    """After an event, forget the departures of those who have moved on, and keep the new ones.

    One whom a lasting area has caught on arrival may be stopped by that, and not by the attacks.
    """
    for mover in battle.moved:
        if battle.kept[mover].departure:
            battle.update(mover, departure=None, under_attack=False)
    if not battle.setting_out:
        return
    caught = {
        c for effect, inside in exposure.harmful(battle).items() for c in inside - covered.get(effect, set())
    }
    caught.update(creature for each in battle.outcome.exposures for creature in each.creatures)
    for mover, (attackers, before) in battle.setting_out.items():
        move = snapshots.difference(before, _records(battle, before.creatures))
        battle.update(mover, departure=Departure(attackers, move), under_attack=mover not in caught)
    battle.setting_out = {}


def _standing(battle: Battle) -> dict[str, Departure]:
    return battle.having("departure")


def _stopped(battle: Battle) -> list[str]:
    return [mover for mover in _standing(battle) if held_up(battle, battle.creatures[mover])]


def follow_table(battle: Battle) -> None:
    """Put back those who are plainly stopped by the attacks."""
    for mover in _stopped(battle):
        if battle.kept[mover].under_attack:
            _put_back(battle, mover)


def offer(battle: Battle) -> None:
    """Ask the GM, once, about each mover whom the attacks or something else have stopped."""
    for mover in _stopped(battle):
        if not (departure := _standing(battle)[mover]).offered:
            battle.update(mover, departure=replace(departure, offered=True))
            battle.note(Note("could_put_back", mover, departure.attackers, secret=True))
            battle.outcome.for_gm.append(PutBack((mover,)))


def offers(battle: Battle) -> Iterator[PutBack]:
    return (PutBack((mover,)) for mover in _stopped(battle))


def _put_back(battle: Battle, mover: str) -> None:
    if not (departure := battle.kept[mover].departure):
        return
    battle.update(mover, departure=None, under_attack=False)
    movers = [c for c in departure.move.before.creatures if c in battle.kept]
    patches.follow(battle, movers)
    mending.take_back(battle, departure.move, insist=True)
    battle.note(Note("stopped", mover))


def put_back(battle: Battle, event: PutBack) -> None:
    if not (found := [mover for mover in _standing(battle) if mover in event.targets]):
        raise RefusalError(Note("nobody_to_put_back"), Note("try_place"))
    for mover in found:
        _put_back(battle, mover)


def _catch(battle: Battle, attacker: str, movers: tuple[str, ...]) -> None:
    """Put back those of them whom this attacker has struck on their way out."""
    if not movers:
        raise RefusalError(Note("no_targets"), Note("try_living"))
    for mover, departure in _standing(battle).items():
        if mover in movers and attacker in departure.attackers:
            _put_back(battle, mover)


def stop(battle: Battle, event: Stop) -> None:
    actor = battle.creature(event.actor).id
    targets = tuple(battle.creature(target).id for target in event.targets)
    _catch(battle, actor, targets)
    for target in targets:
        battle.update(target, stopped=True)
    battle.note(Note("held_for_turn", actor, targets))


def seize(battle: Battle, event: Seize) -> None:
    _catch(battle, event.actor, event.targets)
    for target in dict.fromkeys(event.targets):
        carrying.carry(battle, Carry(event.actor, target, event.how))
