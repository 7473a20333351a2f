"""Making the state fit the table: after a death, a redrawn map or a restored snapshot."""

from collections.abc import Callable
from operator import attrgetter

from msgspec.structs import replace

from . import carrying, causes, doorways, effects, flight, patches, references, snapshots
from .battle import Battle
from .facts import OUTSIDE
from .marks import Names, Timed
from .outcomes import Note
from .record import MAX_LASTING
from .state import Change

_ZONE = attrgetter("spot.zone")


def mend(battle: Battle) -> None:
    """Mend the effects, the zones and the melees (R1, R3, R23, R29)."""
    if battle.lasting:
        _mend_effects(battle)
    if not {*battle.field.map, *battle.field.made}.issuperset(map(_ZONE, battle.kept.values())):
        _leave_lost_zones(battle)
    if absent := [c.id for c in battle.notable if c.id in battle.melees and not c.present]:
        battle.detach(absent)
    for melee in battle.all_melees() if battle.burrowing else ():
        if 0 < len(below := [member for member in melee if member in battle.burrowing]) < len(melee):
            battle.link(below)
    for melee in battle.all_melees():
        if len({*map(battle.zone_of, melee)}) > 1:
            _mend_melee(battle, melee)
    patches.follow(battle, ())


def settle(battle: Battle) -> None:
    """What follows from any change: conditions end, those who are parted let go, and some then fall."""
    if causes.settle(battle):
        mend(battle)
    carrying.settle(battle)
    flight.settle(battle)
    doorways.stand_down(battle)


def expire(battle: Battle, is_over: Callable[[Timed], bool]) -> None:
    """Drop the timed records that are over, and with them each status that has no other cause."""
    earlier = battle.having("causes")
    battle.restore(snapshots.without(battle.snapshot(), is_over))
    for creature, had in earlier.items():
        causes.tell_ended(battle, creature, causes.follow(battle, creature, filter(is_over, had)))
    mend(battle)
    settle(battle)


def take_back(battle: Battle, change: Change, *, insist: bool) -> Change:
    """Restore what a change altered, and mend the result. Returns the change as it was taken back.

    An effect that comes back gets another id if a later one has taken its own.
    """
    returning = (id for id in change.before.lasting if id not in change.after.lasting)
    if taken := {id: effects.free_id(battle, id[:180]) for id in returning if id in battle.state.now.lasting}:
        change = references.renamed(change, taken, Names.PLACE)
    restored = snapshots.taken_back(battle.snapshot(), change, insist=insist)
    restored.creatures = {id: restored.creatures.get(id, record) for id, record in battle.kept.items()}
    sound = [
        effect for id, effect in restored.lasting.items() if id == effect.id and effects.is_sound(effect)
    ]
    restored.lasting = {effect.id: effect for effect in sound[:MAX_LASTING]}
    battle.restore(restored)
    carrying.untangle(battle)
    mend(battle)
    settle(battle)
    return change


def _beneath(battle: Battle, zone: str) -> str:
    """The zone; or, if the spell that made it has ended, the one that it lay on."""
    for _ in (bases := battle.state.bases):
        zone = zone if zone in battle.field else bases.get(zone, zone)
    return zone


def _mend_effects(battle: Battle) -> None:
    field = battle.field
    if any(effect.base and effect.base not in field for effect in battle.lasting):
        battle.set_lasting(replace(e, base=e.base and _beneath(battle, e.base)) for e in battle.lasting)
    if OUTSIDE not in field.map and any(OUTSIDE in (e.base, e.origin) for e in battle.lasting):
        # The first zone of a map takes the place of the open ground, and of all that lay on it.
        battle.set_lasting(
            replace(e, base=field.first, circle=None)
            if e.base == OUTSIDE
            else replace(e, origin=field.first)
            if e.origin == OUTSIDE
            else e
            for e in battle.lasting
        )
    causes.lose_concentration(battle)
    for effect in [e for e in battle.lasting if effects.lapsed(battle, e) or effects.groundless(battle, e)]:
        effects.finish(battle, effect.id)


def _leave_lost_zones(battle: Battle) -> None:
    """Those in a deleted zone go to one of its neighbours, and the patches under them end (R29)."""
    field, lost = battle.field, []
    for creature in [c for c in battle.kept if battle.zone_of(c) not in field]:
        zone = _beneath(battle, battle.zone_of(creature))
        if zone == OUTSIDE and zone not in field:
            zone = battle.creatures[creature].zone or field.first
        elif zone not in field:
            zone = battle.state.exits.get(zone, field.first)
            lost.append(creature)
        battle.set_zone((creature,), zone if zone in field else field.first)
    if lost:
        battle.note(Note("zone_deleted", others=tuple(lost), secret=True))
    for patch in [effect for effect in battle.lasting if not set(effect.holds).isdisjoint(lost)]:
        effects.finish(battle, patch.id)


def _mend_melee(battle: Battle, melee: tuple[str, ...]) -> None:
    """Keep the largest part, and one more that lies across a link from it. The others are parted (R39).

    Where no tokens tell who is where, a spell-made zone that has some of a part takes in the rest.
    """
    field, parts = battle.field, dict[str, list[str]]()
    for member in melee:
        parts.setdefault(field.ground(battle.zone_of(member)), []).append(member)
    kept: list[str] = []
    for ground, part in sorted(parts.items(), key=lambda each: len(each[1]), reverse=True):
        topmost = max(map(battle.zone_of, part), key=lambda zone: len([*field.layers(zone)]))
        battle.set_zone((member for member in part if battle.kept[member].spot.at is None), topmost)
        if doorways.may_meet(battle, (*kept, ground)):
            kept.append(ground)
        else:
            battle.link(part)
