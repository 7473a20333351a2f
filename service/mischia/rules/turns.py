"""The order of turns, and where a moment lies in it."""

from . import initiative
from .battle import Battle
from .marks import Moment

Time = tuple[int, float]
"""A round, and a place in its order. Nobody's turn comes before the first."""

_NOBODY = -1


class TurnOrder:
    """As it stands now, with the adjustments in force."""

    def __init__(self, battle: Battle) -> None:
        self.creatures = initiative.order(battle, initiative.unwritten(battle))
        self.places: dict[str | None, int] = {c: place for place, c in enumerate(self.creatures)}

    def time(self, moment: Moment) -> Time:
        """The turn of one who takes none comes after all the others."""
        if moment.turn is None:
            return moment.round, _NOBODY
        return moment.round, self.places.get(moment.turn, len(self.places)) + moment.end / 2


def next_turn(battle: Battle, creature: str, *, end: bool = False) -> Moment:
    """The start or the end of the creature's next turn. For one that takes none, the next round's start."""
    order, round_ = TurnOrder(battle), max(battle.state.round, 1)
    if creature not in order.places:
        return Moment(round_ + 1)
    has_begun = order.time(Moment(round_, creature)) <= order.time(Moment(battle.state.round, battle.turn))
    return Moment(round_ + has_begun, creature, end)
