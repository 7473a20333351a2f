"""Who and what is within a range band, with a clear line to it (H9, R18, R32)."""

from typing import Literal

from .ability import RangeBand
from .battle import Battle
from .outcomes import Note

Band = RangeBand | Literal["zone"]
"""`zone` is one's own zone. So is `near`, unless the option of that name stretches it."""

FAR = ("far", "gm")


def reaches_zone(battle: Battle, here: str | None, band: Band, there: str) -> bool:
    if here is None or there == here:
        return True
    stretches = (
        band == "near" and battle.options.near == "adjacent" and there in battle.field.neighbours(here)
    )
    return (band in FAR or stretches) and not (
        battle.field.has_screens and battle.field.screened(here, there)
    )


def reaches(battle: Battle, actor: str, band: Band, target: str, *, strikes: bool = False) -> bool:
    """One who `strikes` makes a melee attack, whatever its reach."""
    if target == actor:
        return True
    if battle.cut_off(actor, target) or (strikes and _at_other_height(battle, actor, target)):
        return False
    if band == "melee" and "marker" not in battle.creatures[actor].traits:
        return actor in battle.melees and battle.melees.get(target) is battle.melees[actor]
    if band == "self":
        return False
    here = battle.vantage(actor)
    if reaches_zone(battle, here, band, battle.zone_of(target)):
        return True
    return any(
        battle.zone_of(other) == here for other in battle.melees.get(target, ())
    )  # It lies across a link.


def _at_other_height(battle: Battle, actor: str, target: str) -> bool:
    """No melee attack crosses between the air and the ground (R34), except a spell's marker's or a lair's."""
    return (actor in battle.aloft) != (target in battle.aloft) and battle.creatures[actor].present


def within(battle: Battle, actor: str, band: Band, *, strikes: bool = False) -> list[str]:
    """The possible targets in range, as far as whoever is acting may know."""
    return [
        creature.id
        for creature in battle.creatures.values()
        if reaches(battle, actor, band, creature.id, strikes=strikes)
        and creature.present
        and battle.known(creature.id)
    ]


def require(battle: Battle, actor: str, band: Band, targets: list[str], *, strikes: bool = False) -> None:
    """Refuse unless every target is in range, and say how to get the first one there."""
    beyond = tuple(target for target in targets if not reaches(battle, actor, band, target, strikes=strikes))
    if not beyond:
        return
    instead = tuple(c for c in within(battle, actor, band, strikes=strikes) if battle.enemies(actor, c))
    others = [Note("try_targets", others=instead)] if instead else []
    first, there = beyond[0], battle.zone_of(beyond[0])
    hints = [] if there == battle.zone_of(actor) else _hints(battle, actor, band, there)
    earthbound = first in battle.aloft and not battle.creatures[battle.steed(actor)].flies
    if (actor in battle.burrowing) != (first in battle.burrowing):
        battle.refuse(Note("cut_off", actor, beyond[:1]), Note("try_surfacing"), *others)
    elif battle.cut_off(actor, first):
        battle.refuse(Note("cut_off", actor, beyond[:1]), *(others or [Note("try_living")]))
    elif (strikes or band == "melee") and earthbound and _at_other_height(battle, actor, first):
        battle.refuse(Note("aloft_out_of_reach", actor, beyond[:1]), Note("try_shooting"), *others)
    elif band != "melee" and reaches(battle, actor, band, first):
        battle.refuse(Note("other_height", actor, beyond[:1]), Note("try_engage", others=beyond[:1]), *others)
    elif band in FAR:
        battle.refuse(Note("screened", others=beyond), *hints, *others)
    else:
        if band == "melee" and not hints:
            hints.append(Note("try_engage", others=beyond[:1]))
        battle.refuse(Note("out_of_range", others=beyond, values=_worded(band)), *hints, *others)


def _worded(band: Band) -> dict[str, float | str]:
    return {"band": "near" if band == "zone" else band}


def require_zones(battle: Battle, actor: str, band: Band, zones: list[str]) -> None:
    beyond = tuple(zone for zone in zones if not reaches_zone(battle, battle.vantage(actor), band, zone))
    if not beyond:
        return
    hints = _hints(battle, actor, band, beyond[0])
    if band in FAR:
        battle.refuse(Note("zone_screened", zones=beyond), *hints)
    else:
        battle.refuse(Note("zone_out_of_range", zones=beyond, values=_worded(band)), *hints)


def _hints(battle: Battle, actor: str, band: Band, there: str) -> list[Note]:
    """What would bring another zone within reach."""
    vantage = battle.field.nearest(
        battle.zone_of(actor), lambda zone: reaches_zone(battle, zone, band, there)
    )
    return ways_past(battle, actor, there, vantage)


def hint_toward(battle: Battle, creature: str, zone: str) -> Note:
    """What would bring a creature closer to another zone."""
    step = battle.field.next_toward(battle.zone_of(creature), zone)
    return Note("try_go", zones=(step,)) if step else Note("try_place")


def ways_past(battle: Battle, creature: str, zone: str, goal: str | None = None) -> list[Note]:
    """What would get past whatever parts a creature from a zone: a move toward `goal`, or a wall's end."""
    walls = battle.field.solid_between(battle.zone_of(creature), zone)
    ends = [Note("try_end_wall", name=wall.name) for wall in walls]
    move = hint_toward(battle, creature, goal or zone)
    return [move, *ends] if move.zones or not ends else ends


def require_no_wall(battle: Battle, creature: str, zone: str) -> None:
    """Refuse to take a creature through a solid wall (R33)."""
    if battle.field.solid_between(battle.zone_of(creature), zone):
        battle.refuse(Note("walled_off", others=(creature,)), *ways_past(battle, creature, zone))
