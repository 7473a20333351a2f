"""Who and what is within a range band (H9, R18)."""

from .ability import RangeBand
from .battle import Battle
from .outcomes import Note
from .walking import hint_toward


def reaches(battle: Battle, actor: str, band: RangeBand, target: str) -> bool:
    if band in ("far", "gm") or target == actor:
        return True
    if band == "near" or (band == "melee" and "marker" in battle.creatures[actor].traits):
        return battle.zone_of(target) == battle.zone_of(actor)
    return band == "melee" and actor in battle.melees and battle.melees.get(target) is battle.melees[actor]


def within(battle: Battle, actor: str, band: RangeBand) -> list[str]:
    """The possible targets in range, as far as whoever is acting may know."""
    return [
        creature.id
        for creature in battle.creatures.values()
        if reaches(battle, actor, band, creature.id) and creature.present and battle.known(creature.id)
    ]


def require(battle: Battle, actor: str, band: RangeBand, targets: list[str]) -> None:
    """Refuse unless every target is in range, and say how to get the first one there."""
    beyond = tuple(target for target in targets if not reaches(battle, actor, band, target))
    if not beyond:
        return
    there = battle.zone_of(beyond[0])
    hints = [] if there == battle.zone_of(actor) else [hint_toward(battle, actor, there)]
    if band == "melee" and not hints:
        hints.append(Note("try_engage", others=beyond[:1]))
    instead = tuple(other for other in within(battle, actor, band) if battle.enemies(actor, other))
    if instead:
        hints.append(Note("try_targets", others=instead))
    battle.refuse(Note("out_of_range", others=beyond, values={"band": band}), *hints)


def require_zones(battle: Battle, actor: str, band: RangeBand, zones: list[str]) -> None:
    beyond = tuple(zone for zone in zones if zone != battle.zone_of(actor))
    if beyond and band not in ("far", "gm"):
        reason = Note("zone_out_of_range", zones=beyond, values={"band": band})
        battle.refuse(reason, hint_toward(battle, actor, beyond[0]))
