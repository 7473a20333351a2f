"""Initiative adjustments: when they take hold, and the order that results (H6, R14-R16)."""

from collections import Counter
from collections.abc import Iterable
from operator import itemgetter

from . import speed
from .battle import Battle
from .facts import Creature
from .outcomes import Note

_UNROLLED = float("-inf")


def points(battle: Battle, creature: str) -> int:
    adjustment = battle.kept[creature].adjustment
    return adjustment.points if adjustment else 0


def take_hold(battle: Battle, creatures: Iterable[Creature]) -> None:
    for creature in creatures:
        before = points(battle, creature.id)
        adjustment = None if creature.bystander else speed.adjustment(battle, creature)
        battle.update(creature.id, adjustment=adjustment)
        if adjustment is None:
            if before:
                battle.note(Note("adjusted_back", creature.id))
            continue
        if adjustment.points != before:
            feet = round(abs(sum(change.feet for change in adjustment.because)), 2)
            code = "adjusted_up" if adjustment.points > 0 else "adjusted_down"
            battle.note(Note(code, creature.id, values={"points": abs(adjustment.points), "feet": feet}))


def unwritten(battle: Battle) -> dict[str, float]:
    """The initiatives that the table must still write: those that do not include the adjustment in force."""
    adjustments = battle.having("adjustment")
    return {
        c.id: round(c.initiative - (c.applied or 0) + points(battle, c.id), 6)
        for c in battle.creatures.values()
        if c.initiative is not None and c.applied != (adjustments[c.id].points if c.id in adjustments else 0)
    }


def tied(battle: Battle) -> tuple[str, ...]:
    """Those who share an initiative, in their order."""
    counts = Counter(c.initiative for c in battle.creatures.values() if c.initiative is not None)
    return tuple(c.id for c in battle.creatures.values() if counts[c.initiative or 0] > 1)


def order(battle: Battle, changed: dict[str, float]) -> list[str]:
    """The turn order with these initiatives changed. Ties keep the order they had."""
    rolled = [
        (c.id, _UNROLLED if c.initiative is None else c.initiative)
        for c in battle.creatures.values()
        if not c.bystander
    ]
    rolled.sort(key=itemgetter(1), reverse=True)
    if changed and battle.tied:
        ranks = {creature: rank for rank, creature in enumerate(battle.tied)}
        rolled.sort(key=lambda pair: ranks.get(pair[0], len(ranks)))
    if changed:
        rolled.sort(key=lambda pair: changed.get(*pair), reverse=True)
    return [creature for creature, _ in rolled]
