"""Opportunity attacks: who may make one, and asking them (R8, R36, R37)."""

from collections.abc import Collection, Iterable

from . import attitudes, sight, turns
from .battle import Battle
from .facts import Creature
from .outcomes import Ask, Choice, Note, QuestionError
from .state import Reaction


def on_leaving(battle: Battle, mover: Creature, attacking: Collection[str] = ()) -> list[str]:
    """Who may attack if the mover walks out of its melee.

    The table may already show those who are `attacking` as having reacted, by this very attack.
    """
    if "flyby" in mover.traits:
        return []
    enemies = battle.outsiders(mover.id)
    if battle.kept[mover.id].disengaged:
        enemies = tuple(c for c in enemies if "sentinel" in battle.creatures[c].traits)
    return _threats(battle, mover, enemies, attacking)


def polearms(battle: Battle, target: str) -> list[str]:
    return [other for other in battle.melee_of(target) if "polearm" in battle.creatures[other].traits]


def on_joining(battle: Battle, mover: Creature, target: str, attacking: Collection[str] = ()) -> list[str]:
    """Who may attack as the mover comes into the target's melee."""
    waiting = polearms(battle, target)
    if battle.kept[mover.id].disengaged:
        waiting = [c for c in waiting if "sentinel" in battle.creatures[c].traits]
    return _threats(battle, mover, waiting, attacking)


def _threats(battle: Battle, mover: Creature, near: Iterable[str], attacking: Collection[str]) -> list[str]:
    if "no_provoking" in mover.traits:
        return []
    enemies = (battle.creatures[c] for c in near if battle.enemies(mover.id, c) and not battle.swallower(c))
    return [
        enemy.id
        for enemy in enemies
        if enemy.id in battle.outcome.attackers  # It has yet to choose among a group.
        or (could_react(battle, enemy) if enemy.id in attacking else has_reaction(battle, enemy))
        if sight.sees(battle, enemy.id, mover.id) and mover.id not in attitudes.charmers(battle, enemy.id)
    ]


def has_reaction(battle: Battle, creature: Creature) -> bool:
    return "reacted" not in creature.statuses and could_react(battle, creature)


def could_react(battle: Battle, creature: Creature) -> bool:
    """Whether it has its reaction, whatever the table has just marked."""
    return not battle.kept[creature.id].reactions and creature.able and "no_reactions" not in creature.traits


def spend_reaction(battle: Battle, creature: str) -> None:
    reaction = Reaction(until=turns.next_turn(battle, creature))
    battle.update(creature, reactions=tuple(dict.fromkeys((*battle.kept[creature].reactions, reaction))))


def require_reaction(battle: Battle, creature: Creature) -> None:
    if not could_react(battle, creature):
        battle.refuse(Note("no_reaction", creature.id), Note("try_next_turn"))


def _open_to_attack(battle: Battle, mover: str) -> tuple[str, ...]:
    """The mover and its riders."""
    return (mover, *battle.riders(mover))


def provoke(battle: Battle, mover: str, enemies: Iterable[str]) -> None:
    provokes = battle.outcome.provokes
    for enemy in enemies:
        provokes[enemy] = (*provokes.get(enemy, ()), *_open_to_attack(battle, mover))


def ask(battle: Battle, prompt: Note) -> None:
    """Put the question to all who have been provoked, if any have."""
    choices = tuple(Choice(c, (c,), against=movers) for c, movers in battle.outcome.provokes.items())
    if choices:
        raise QuestionError(Ask("attacks", prompt, choices, len(choices)))


def attack(battle: Battle, mover: str, attackers: list[str]) -> None:
    """Spend their reactions, and let each make one attack on the mover wherever it now is."""
    outcome = battle.outcome
    for attacker in attackers:
        earlier = battle.kept[attacker].strikes if attacker in outcome.attackers else ()
        battle.update(attacker, strikes=(*earlier, *_open_to_attack(battle, mover)))
        spend_reaction(battle, attacker)
    if attackers:
        outcome.attackers += tuple(attackers)
        battle.note(Note("attacked", mover, tuple(attackers)))
