"""What an attack's report says: how the weapon is used, disadvantage, and allies at hand (R18, R37, R38)."""

from . import bands, reach
from .ability import Ability
from .bands import Conversion
from .battle import Battle
from .events import Stop
from .outcomes import Note


def strikes(ability: Ability) -> bool:
    """Whether it is a melee attack and nothing else, as a thrown weapon is not."""
    return ability.attack == "melee" and not _thrown(ability)


def _thrown(ability: Ability) -> bool:
    return bool(ability.reach) and ability.reach != ability.range


def make_opportunity(battle: Battle, actor: str, ability: Ability, target: str) -> None:
    """An opportunity attack, made as if its target were still in the attacker's melee."""
    battle.update(actor, strikes=())
    battle.outcome.retarget, battle.outcome.mode = True, "melee"
    note_allies(battle, actor, target, battle.melee_of(actor))
    if ability.attack and "sentinel" in battle.creatures[actor].traits and battle.steed(target) == target:
        battle.outcome.follow_ups.append(Stop(actor, (target,)))


def note_allies(battle: Battle, actor: str, target: str, melee: tuple[str, ...]) -> None:
    """Say which of the attacker's able allies are in melee with its target (R38)."""
    side, others = (
        battle.creatures[actor].side,
        (battle.creatures[c] for c in melee if c not in (actor, target)),
    )
    allies = tuple(
        c.id for c in others if c.side == side and c.able and not (c.neutral or battle.cut_off(c.id, target))
    )
    if allies:
        battle.note(Note("ally_beside", target, allies))


def flag_disadvantage(
    battle: Battle, actor: str, ability: Ability, conversion: Conversion, targets: list[str]
) -> None:
    outcome, by_reach = battle.outcome, bands.range_band(ability.reach or 0)
    traits = battle.creatures[actor].traits
    if _thrown(ability):
        in_reach = all(reach.reaches(battle, actor, by_reach, t, strikes=True) for t in targets)
        outcome.mode = "melee" if in_reach else "ranged"
    else:
        outcome.mode = ability.attack or ("ranged" if ability.long_range else None)
    if outcome.mode != "ranged" or not targets:
        return
    distant = tuple(t for t in targets if not reach.reaches(battle, actor, conversion.range, t))
    if conversion.long and distant and "long_shot" not in traits:
        outcome.disadvantage.append(Note("long_range", others=distant))
    enemies = (c for c in battle.others_with(actor) if battle.enemies(actor, c) and not battle.swallower(c))
    close = tuple(c for c in enemies if battle.creatures[c].able and not battle.cut_off(c, actor))
    if close and "close_shot" not in traits:
        outcome.disadvantage.append(Note("ranged_in_melee", others=close))
    outcome.notes += outcome.disadvantage
