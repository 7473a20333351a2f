"""The one test of whether a creature sees another (R42). Walls that hide one are cover: see `cover.py`."""

from . import bands, patches
from .ability import RANGE_BANDS, Trait
from .battle import Battle
from .facts import Creature, Sense


def sees(battle: Battle, watcher: str, creature: str, *, beside: str | None = None) -> bool:
    """With `beside`, both are taken to stand in that creature's melee, as for an opportunity attack."""
    eye, other = battle.creatures[watcher], battle.creatures[creature]
    if watcher == creature or "lair" in eye.traits:
        return True
    here, there = beside or watcher, beside or creature

    def senses(*kinds: Sense) -> bool:
        return any(_reach(eye, kind) >= _distance(battle, here, there) for kind in kinds if _has(eye, kind))

    if senses("blindsight"):
        return True
    if battle.condition(eye).blind or (other.hidden and battle.enemies(watcher, creature)):
        return False
    if (
        _is_in(battle, here, "obscuring")
        or _is_in(battle, there, "obscuring")
        or _walled(battle, here, there)
    ):
        return False
    if battle.condition(other).unseen and not ("sees_invisible" in eye.traits or senses("truesight")):
        return False
    if _is_in(battle, there, "darkness"):
        return senses("truesight", "devils_sight")
    return not battle.field.is_dark(battle.zone_of(there)) or senses(
        "darkvision", "truesight", "devils_sight"
    )


def is_blind(battle: Battle, creature: Creature) -> bool:
    """Whether it cannot even see a point to aim an area at."""
    return battle.condition(creature).blind and not _has(creature, "blindsight")


def _has(creature: Creature, sense: Sense) -> bool:
    return sense in creature.traits or bool(creature.senses.get(sense))


def _reach(creature: Creature, sense: Sense) -> int:
    feet = creature.senses.get(sense)
    return RANGE_BANDS.index(bands.range_band(feet) if feet else "near")


def _distance(battle: Battle, one: str, other: str) -> int:
    if other in battle.melee_of(one):
        return RANGE_BANDS.index("melee")
    return RANGE_BANDS.index("near" if battle.is_near(battle.zone_of(one), other) else "far")


def _is_in(battle: Battle, creature: str, trait: Trait) -> bool:
    zones = battle.field.obscuring if trait == "obscuring" else battle.field.darkness
    return battle.zone_of(creature) in zones or patches.marked(battle, creature, trait)


def _walled(battle: Battle, one: str, other: str) -> bool:
    """Whether a spell's opaque wall lies between their zones or, on a map, anywhere between their tokens."""
    opaque = [wall for wall in battle.field.walls if "blocks_sight" in wall.traits]
    between = opaque and battle.field.walls_between(battle.zone_of(one), battle.zone_of(other))
    return any(wall in between or battle.layout.looks_across(one, other, wall.across) for wall in opaque)
