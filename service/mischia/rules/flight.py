"""Being aloft: taking off, landing and falling (R34)."""

from . import speed
from .battle import Battle
from .facts import Creature
from .outcomes import Note, RefusalError
from .state import carriers

ALOFT_FEET = 10
"""A flyer is aloft when it is more than this above the floor."""


def require_flyer(creature: Creature, aloft: bool | None) -> None:
    if aloft and not creature.flies:
        raise RefusalError(Note("cannot_fly", creature.id), Note("try_flying"))


def changes(battle: Battle, creature: str, aloft: bool | None) -> bool:
    return aloft is not None and aloft != (creature in battle.aloft)


def reach_height(battle: Battle, creature: str, aloft: bool | None) -> None:
    """Take off or land, with all whom it carries."""
    if changes(battle, creature, aloft):
        require_flyer(battle.creatures[creature], aloft)
        battle.set_aloft(battle.with_load((creature,)), aloft)
        battle.note(Note("took_off" if aloft else "landed", creature))


def settle(battle: Battle) -> None:
    """Bring down those who cannot stay up, keep the carried with their carriers, and part mixed melees."""
    if not battle.aloft:
        return
    carried = battle.carried
    for creature in sorted(battle.aloft - carried.keys()):
        if not _stays_up(battle, battle.creatures[creature]):
            battle.link(fallen := battle.with_load((creature,)))
            battle.set_aloft(fallen, False)
            battle.note(Note("fell", creature))
    for creature in carried:
        *_, lowest = carriers(carried, creature)
        battle.set_aloft((creature,), lowest in battle.aloft)
    for melee in battle.all_melees():
        if len(above := battle.aloft.intersection(melee)) not in (0, len(melee)):
            battle.link(above)


def _stays_up(battle: Battle, creature: Creature) -> bool:
    if not creature.flies or "dead" in creature.statuses:
        return False
    if creature.hovers or creature.away:
        return True
    # Merely stepping back into a turn in which it was held must not bring it down.
    stopped = (
        speed.immobile_at_table(battle, creature)
        if battle.state.reached
        else speed.immobile(battle, creature)
    )
    return not (stopped or battle.condition(creature).grounded)
