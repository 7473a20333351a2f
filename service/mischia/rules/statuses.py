"""Statuses that the GM gives or takes, and what follows when the table shows new ones (R45, R47)."""

from . import carrying, causes, departures, mending, patches, turns
from .battle import Battle
from .events import Status, Until
from .marks import Moment
from .state import StatusCause
from .turns import TurnOrder


def change(battle: Battle, event: Status) -> None:
    actor = battle.creature(event.actor).id
    for status in event.remove:
        _remove(battle, actor, status, event.source)
    for status in event.add:
        causes.add(battle, actor, _cause(battle, status, event))
    mending.mend(battle)
    departures.follow_table(battle)
    follow_table(battle)


def _remove(battle: Battle, creature: str, status: str, source: str | None) -> None:
    if source is None:
        battle.set_status(creature, status, False)
    causes.end(battle, creature, lambda cause: cause.status == status and source in (None, cause.source))
    for other in battle.having("causes") if status == "concentrating" else ():
        ended = causes.end(
            battle, other, lambda cause: bool(cause.concentration) and cause.source == creature
        )
        causes.tell_ended(battle, other, ended)


def _cause(battle: Battle, status: str, event: Status) -> StatusCause:
    until, state = event.until or Until(), battle.state
    ends = [Moment(max(state.round, 1) + event.rounds, battle.turn)] if event.rounds else []
    for creature, at_end in ((until.start, False), (until.end, True)):
        ends += [turns.next_turn(battle, battle.creature(creature).id, end=at_end)] if creature else []
    source = until.concentration or event.source
    kept = battle.kept[battle.creature(source).id] if source else None
    concentration = 0
    if kept and until.concentration:
        concentration = kept.concentration or causes.concentrate(battle, until.concentration)
    first = min(ends, key=TurnOrder(battle).time) if ends else None
    return StatusCause(status, source, until.save, concentration, until=first)


def follow_table(battle: Battle) -> None:
    """End what the table's statuses end, take up rides and grapples, and let fall."""
    mending.settle(battle)
    if carrying.follow_table(battle):
        mending.settle(battle)
    patches.follow(battle, battle.moved)
