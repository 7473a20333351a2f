"""Lasting areas the size of a melee, such as moonbeam. Too small to be zones, they hold creatures."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from .ability import Trait
from .battle import Battle
from .state import Lasting


def follow(battle: Battle, movers: Collection[str]) -> None:
    """Take the movers out of their patches. A patch then holds the whole melees of those who stayed in it."""
    if battle.lasting and any(effect.holds for effect in battle.lasting):
        gone = set(movers)
        battle.set_lasting(
            replace(effect, holds=around(battle, (c for c in effect.holds if c not in gone)))
            for effect in battle.lasting
        )


def around(battle: Battle, creatures: Iterable[str]) -> tuple[str, ...]:
    """The whole melees of those who are still in the fight."""
    standing = (c for c in creatures if c in battle.creatures and battle.creatures[c].present)
    melees = {battle.melee_of(creature)[0]: battle.melee_of(creature) for creature in standing}
    return tuple(sorted(member for melee in melees.values() for member in melee))


def under(battle: Battle, creature: str) -> list[Lasting]:
    """The patches that it is in: none that is on the ground, if it is aloft."""
    held = (effect for effect in battle.lasting if creature in effect.holds)
    return [effect for effect in held if "ground" not in effect.traits or creature not in battle.aloft]


def marked(battle: Battle, creature: str, trait: Trait) -> bool:
    """Whether the creature stands in a patch with this trait."""
    return any(trait in effect.traits for effect in under(battle, creature))
