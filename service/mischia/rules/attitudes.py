"""What a creature will not do to one that has frightened or charmed it (R44)."""

from collections.abc import Iterable

from . import causes
from .battle import Battle
from .outcomes import Note


def _sources(battle: Battle, creature: str, status: str) -> list[str]:
    if status not in battle.creatures[creature].statuses:
        return []
    found = causes.sources(battle, creature, status)
    return [c for c in found if c != creature and battle.known(c) and battle.creatures[c].present]


def feared(battle: Battle, creature: str) -> list[str]:
    return _sources(battle, creature, "frightened")


def charmers(battle: Battle, creature: str) -> list[str]:
    return _sources(battle, creature, "charmed")


def require_courage(battle: Battle, mover: str, zone: str, target: str | None) -> None:
    """Refuse a move to a zone or a melee that brings the mover, or its rider, nearer to one it fears."""
    field, here = battle.field, battle.zone_of(mover)
    riders = battle.riders(mover)
    for afraid, source in [(each, source) for each in (mover, *riders) for source in feared(battle, each)]:
        joins = (
            target is not None and source in battle.melee_of(target) and source not in battle.melee_of(mover)
        )
        lair = battle.zone_of(source)
        if joins or (zone != here and field.distance(zone, lair) < field.distance(here, lair)):
            battle.refuse(Note("too_afraid", afraid, (source,)), Note("try_keeping_away"))
            return


def require_no_charmer(battle: Battle, attacker: str, targets: Iterable[str]) -> None:
    if charming := tuple(c for c in charmers(battle, attacker) if c in targets):
        battle.refuse(Note("charmed_by", attacker, charming), Note("try_another_target"))
