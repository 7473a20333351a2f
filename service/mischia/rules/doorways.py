"""Melees that lie across a link, and guarding a link (R39, R40)."""

from collections.abc import Collection, Iterable

from .battle import Battle
from .events import Guard
from .outcomes import Note, RefusalError

MOST_FROM_BEYOND = 2


def may_meet(battle: Battle, zones: Iterable[str]) -> bool:
    """Whether one melee may lie in all these zones: they are on one ground, or on two linked ones."""
    first, *others = {battle.field.ground(zone) for zone in zones}
    return not others or (len(others) == 1 and others[0] in battle.field.neighbours(first))


def zones_of(battle: Battle, creature: str) -> list[str]:
    """The zones that its melee lies in, its own first."""
    return [*dict.fromkeys(map(battle.zone_of, (creature, *battle.melee_of(creature))))]


def is_within_reach(battle: Battle, mover: str, target: str) -> bool:
    """Whether the mover can join the target's melee without leaving its own zone."""
    here, zones = battle.zone_of(mover), zones_of(battle, target)
    if here in zones:
        return True
    if not may_meet(battle, (here, *zones)):
        return False
    ground = battle.field.ground(here)
    return any(
        battle.kept[member].guards == ground or battle.layout.at_edge(member, here, mover)
        for member in battle.melee_of(target)
        if battle.known(member)
    )


def within_one_move(battle: Battle, mover: str) -> list[str]:
    """Those whom it could engage from its own zone, as far as whoever is acting may know."""
    here = battle.zone_of(mover)
    near = {here, *battle.field.neighbours(here)}
    found = (c.id for c in battle.creatures.values() if battle.zone_of(c.id) in near and c.present)
    return [
        c
        for c in found
        if battle.known(c) and not battle.cut_off(mover, c) and is_within_reach(battle, mover, c)
    ]


def landing(battle: Battle, mover: str, target: str, wished: str | None) -> str:
    """The zone of one who comes to stand beside the target: the `wished` one, if its melee reaches there."""
    zones = [*dict.fromkeys(battle.zone_of(c) for c in (target, *battle.melee_of(target)) if c != mover)]
    if wished and (
        wished in zones
        or (may_meet(battle, (wished, *zones)) and battle.layout.at_edge(target, wished, mover))
    ):
        return wished
    return zones[0]


def all_guards(battle: Battle) -> dict[tuple[str, str], list[str]]:
    """For each zone of the map and one beyond it, those who guard that link from the first."""
    found = battle.layout.doorkeepers()
    for creature, beyond in battle.having("guards").items():
        posted = found.setdefault((battle.field.ground(battle.zone_of(creature)), beyond), [])
        posted += [creature] * (creature not in posted)
    linked = ((link, each) for link, each in found.items() if link[1] in battle.field.neighbours(link[0]))
    able = {
        link: [c for c in each if c in battle.creatures and can_guard(battle, c)] for link, each in linked
    }
    return {link: each for link, each in able.items() if each}


def guards_between(battle: Battle, one: str, other: str) -> list[str]:
    """Those who guard the link under two zones, from either side."""
    found, ends = all_guards(battle), (battle.field.ground(one), battle.field.ground(other))
    return [*found.get(ends, ()), *found.get((ends[1], ends[0]), ())]


def can_guard(battle: Battle, creature: str) -> bool:
    """One whom the players may not know of cannot, since stopping them would give it away."""
    facts = battle.creatures[creature]
    if not (facts.able and facts.present) or facts.hidden or facts.bystander or facts.size == "tiny":
        return False
    return not (creature in battle.aloft or battle.swallower(creature) or battle.condition(facts).underground)


def in_the_way(battle: Battle, mover: str, there: str, *, flying: bool) -> list[str]:
    """The enemies who keep the mover from walking to that zone."""
    one, other = battle.field.ground(battle.zone_of(mover)), battle.field.ground(there)
    if one == other or battle.condition(battle.creatures[mover]).underground:
        return []
    load = battle.with_load((mover,))
    found = [
        guard
        for guard in guards_between(battle, one, other)
        if battle.enemies(mover, guard) and guard not in load
    ]
    if found and flying and not battle.layout.has_door(one, other):
        return []
    return [] if found and battle.layout.goes_round(mover, one, other, found) else found


def crowded_guard(battle: Battle, mover: str, target: str, zone: str) -> str | None:
    """A guard in the target's melee whom no more enemies can engage from that zone."""
    ground, melee = battle.field.ground, [c for c in battle.melee_of(target) if c != mover]
    for far in {ground(battle.zone_of(member)) for member in melee} - {ground(zone)}:
        posted = all_guards(battle).get((far, ground(zone)), ())
        held = [c for c in posted if c in melee and battle.enemies(mover, c)]
        beyond = [c for c in melee if ground(battle.zone_of(c)) == ground(zone) and battle.known(c)]
        attackers = [c for c in beyond if held and battle.enemies(c, held[0]) and c not in battle.carried]
        if held and len(attackers) >= MOST_FROM_BEYOND * len(held):
            return held[0]
    return None


def post(battle: Battle, event: Guard) -> None:
    """The creature takes up its guard. Whoever calls this has charged it the move."""
    actor, beyond = event.actor, battle.field.ground(battle.zone(event.zone))
    here = battle.field.ground(battle.zone_of(actor))
    if beyond == here or beyond not in battle.field.neighbours(here):
        links = tuple(zone for zone in battle.field.neighbours(here) if zone in battle.field.map)
        raise RefusalError(Note("not_a_link"), Note("try_zones", zones=links) if links else Note("try_link"))
    if not can_guard(battle, actor):
        raise RefusalError(Note("cannot_guard", actor), Note("try_guarding"))
    if battle.kept[actor].guards == beyond:
        raise RefusalError(Note("already_guards", actor), Note("try_move"))
    battle.update(actor, guards=beyond)
    battle.note(Note("guards", actor, zones=(beyond,)))


def stand_down(battle: Battle, movers: Collection[str] = ()) -> None:
    """A guard ends when its creature moves or can no longer guard, and when its link is gone."""
    for creature, beyond in battle.having("guards").items():
        linked = beyond in battle.field.neighbours(battle.field.ground(battle.zone_of(creature)))
        if creature in movers or not (linked and can_guard(battle, creature)):
            battle.update(creature, guards=None)
            battle.note(Note("guard_ended", creature))
