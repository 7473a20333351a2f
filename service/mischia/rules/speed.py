"""What speed means without a grid: moves, movement rolls and initiative (H6, R5, R11, R14, R15)."""

from functools import lru_cache

from .ability import SpeedChange
from .battle import Battle
from .facts import MAX_SPEED, Creature
from .record import Record
from .state import Adjustment, CreatureState

MOVES = 1
FEET_PER_POINT = 5
USUAL_SPEED = 30


class Pace(Record):
    """All the changes to a creature's speed. `flat` has each source once, at its strongest."""

    flat: tuple[SpeedChange, ...] = ()
    feet: float = 0
    factors: frozenset[str] = frozenset()


_UNCHANGED = Pace()


def pace(battle: Battle, creature: Creature) -> Pace:
    changes = creature.changes
    if hindrances := battle.kept[creature.id].hindrances:
        changes += tuple(each.change for each in hindrances)
    return _summed(changes) if changes else _UNCHANGED


@lru_cache(maxsize=256)
def _summed(changes: tuple[SpeedChange, ...]) -> Pace:
    strongest: dict[str, SpeedChange] = {}
    for change in changes:
        held = strongest.get(change.source)
        if abs(change.feet) > (abs(held.feet) if held else 0):
            strongest[change.source] = change
    feet = round(sum(change.feet for change in strongest.values()), 3)
    return Pace(tuple(strongest.values()), feet, frozenset(c.factor for c in changes if c.factor))


def immobile(battle: Battle, creature: Creature) -> bool:
    return _held(battle, creature, battle.kept[creature.id], pace(battle, creature))


def _held(battle: Battle, creature: Creature, spent: CreatureState, changed: Pace) -> bool:
    swallowed = creature.id in battle.carried and battle.swallower(creature.id) is not None
    return spent.stopped or swallowed or _no_speed(battle, creature, changed)


def immobile_at_table(battle: Battle, creature: Creature) -> bool:
    """Whether the table's own facts stop it, whatever the rules remember."""
    return _no_speed(battle, creature, _summed(creature.changes))


def _no_speed(battle: Battle, creature: Creature, changed: Pace) -> bool:
    feet = max(creature.speed, creature.top_speed)
    stopped = feet == 0 or feet + changed.feet < 0.01 or "zero" in changed.factors
    return stopped or battle.condition(creature).immobile


def moves_left(battle: Battle, creature: Creature) -> int:
    return _left(battle.kept[creature.id], pace(battle, creature))


def _left(spent: CreatureState, changed: Pace) -> int:
    return unspent(spent, MOVES + ("double" in changed.factors))


def unspent(kept: CreatureState, moves: int = MOVES) -> int:
    return max(0, moves + kept.dashes - kept.moves)


def is_slowed(kept: CreatureState) -> bool:
    """Whether the rules remember anything that may slow or hold it."""
    return bool(kept.hindrances or kept.stopped or kept.carried)


def usable_moves(battle: Battle, creature: Creature) -> int:
    """The moves left, or none for a creature that cannot move."""
    spent, changed = battle.kept[creature.id], pace(battle, creature)
    left = _left(spent, changed)
    return 0 if not left or "dead" in creature.statuses or _held(battle, creature, spent, changed) else left


def adjustment(battle: Battle, creature: Creature) -> Adjustment | None:
    because = list(pace(battle, creature).flat)
    natural = creature.speed or creature.top_speed
    if battle.options.base_speed == "thirty" and natural and natural != USUAL_SPEED:
        because.append(SpeedChange("natural", min(natural, MAX_SPEED) - USUAL_SPEED))
    points = int(round(sum(change.feet for change in because) / FEET_PER_POINT, 3))
    return Adjustment(points, tuple(because)) if points else None
