"""What speed means without a grid: moves, movement rolls and initiative (H6, R5, R11, R14, R15)."""

from .ability import SpeedChange
from .battle import Battle
from .state import Adjustment
from .table import IMMOBILE, Creature

FEET_PER_POINT = 5
USUAL_SPEED = 30


def changes(battle: Battle, creature: Creature) -> tuple[SpeedChange, ...]:
    if not battle.state.hindrances:
        return creature.changes
    return (*creature.changes, *(h.change for h in battle.state.hindrances if h.creature == creature.id))


def has_factor(battle: Battle, creature: Creature, factor: str) -> bool:
    return any(change.factor == factor for change in changes(battle, creature))


def flat_changes(battle: Battle, creature: Creature) -> list[SpeedChange]:
    """Each source once, at its strongest."""
    strongest: dict[str, SpeedChange] = {}
    for change in changes(battle, creature):
        held = strongest.get(change.source)
        if abs(change.feet) > (abs(held.feet) if held else 0):
            strongest[change.source] = change
    return list(strongest.values())


def immobile(battle: Battle, creature: Creature) -> bool:
    if not IMMOBILE.isdisjoint(creature.statuses) or has_factor(battle, creature, "zero"):
        return True
    feet = max(creature.speed, creature.top_speed)
    return feet == 0 or round(feet + sum(change.feet for change in flat_changes(battle, creature)), 3) <= 0


def moves_left(battle: Battle, creature: Creature) -> int:
    spent = battle.spent(creature.id)
    return max(0, 1 + has_factor(battle, creature, "double") + spent.dashes - spent.moves)


def usable_moves(battle: Battle, creature: Creature) -> int:
    """The moves left, or none for a creature that cannot move."""
    if not (creature.statuses or creature.changes or battle.state.hindrances) and creature.speed:
        spent = battle.spent(creature.id)
        return max(0, 1 + spent.dashes - spent.moves)
    return 0 if "dead" in creature.statuses or immobile(battle, creature) else moves_left(battle, creature)


def adjustment(battle: Battle, creature: Creature) -> Adjustment | None:
    because = flat_changes(battle, creature)
    natural = creature.speed or creature.top_speed
    if battle.options.base_speed == "thirty" and natural and natural != USUAL_SPEED:
        because.append(SpeedChange("natural", natural - USUAL_SPEED))
    points = int(round(sum(change.feet for change in because) / FEET_PER_POINT, 3))
    return Adjustment(points, tuple(because)) if points else None
