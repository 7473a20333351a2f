"""Rearranging the fight at no cost: tight formations, and the GM's placing, merging and splitting (H4)."""

from . import doorways, flight
from .battle import Battle
from .events import Formation, Found, Merge, Place, Split
from .outcomes import Note, RefusalError


def place(battle: Battle, event: Place) -> None:
    actor = battle.creature(event.actor).id
    _put(battle, actor, event.zone and battle.zone(event.zone), event.beside)
    if not event.beside:
        flight.reach_height(battle, actor, event.aloft)
    battle.note(Note("placed", actor, zones=(battle.zone_of(actor),)))


def relocate(battle: Battle, event: Found) -> None:
    if event.in_melee:
        battle.set_zone((event.actor,), event.zone)
    else:
        joins = event.beside and len(battle.company((event.beside, event.actor))) == 2
        _put(battle, event.actor, event.zone, event.beside if joins else None)


def _put(battle: Battle, creature: str, zone: str | None, beside: str | None) -> None:
    movers = battle.with_load((creature,))
    battle.gather(movers, zone or battle.zone_of(creature))
    if beside and beside not in movers:
        battle.join(movers, beside, doorways.landing(battle, creature, battle.creature(beside).id, zone))
    battle.moved += movers


def form_up(battle: Battle, event: Formation) -> None:
    members = _whole_melees(battle, event.creatures)
    first = members[0]
    if any(battle.enemies(first, m) or battle.zone_of(m) != battle.zone_of(first) for m in members):
        battle.refuse(Note("not_a_formation"), Note("try_engaging"))
    _unite(battle, members, "formed")


def merge(battle: Battle, event: Merge) -> None:
    _unite(battle, _whole_melees(battle, event.creatures), "merged")


def split(battle: Battle, event: Split) -> None:
    parts: dict[str, list[str]] = {}
    for creature in dict.fromkeys(event.creatures):
        parts.setdefault(battle.melee_of(battle.creature(creature).id)[0], []).append(creature)
    if not parts:
        raise RefusalError(Note("no_targets"), Note("try_living"))
    for part in parts.values():
        whole = len(part) == len(battle.melee_of(part[0]))
        if whole:
            battle.detach(part)
        else:
            battle.link(part)
        battle.moved += part[whole:]
    battle.note(Note("split", others=event.creatures))


def _whole_melees(battle: Battle, creatures: tuple[str, ...]) -> list[str]:
    melees = {battle.melee_of(battle.target(c).id)[0]: battle.melee_of(c) for c in creatures}
    members = [member for melee in melees.values() for member in melee]
    if len(members) < 2:
        raise RefusalError(Note("too_few"), Note("try_together"))
    return members


def _unite(battle: Battle, members: list[str], code: str) -> None:
    joining = members[len(battle.melee_of(members[0])) :]
    battle.moved += joining
    battle.join(joining or members[:1], members[0])
    battle.note(Note(code, others=tuple(members)))
