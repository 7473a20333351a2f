"""Moving the state to another turn or round, so that stepping away and back changes nothing (R29).

`state.py` explains the model.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from . import archive, effects, mending, snapshots
from .battle import Battle
from .marks import Lasts, Moment, Timed
from .state import Crossing, Lasting, PutAway, StatusCause, Timeline
from .turns import TurnOrder

ROUNDS = 5
"""How many rounds are kept, before the one in which something was last played."""

_MOST_KEPT = 100


@contextmanager
def opened(battle: Battle) -> Iterator[Timeline]:
    state = battle.state
    with archive.open_timeline(state) as line:
        yield line
        oldest = min(state.round, state.played) - ROUNDS
        line.put_away = [each for each in line.put_away if each.round >= oldest][-_MOST_KEPT:]
        line.crossings = [each for each in line.crossings if each.moment.round > oldest][-_MOST_KEPT:]


# The fields that last a turn or a round


def put_away(battle: Battle, line: Timeline, span: Lasts) -> None:
    """Clear the fields of the turn or round that is being left, and keep what they held."""
    state, before = battle.state, battle.snapshot()
    after = snapshots.cleared(before, span)
    if after != before:
        turn = state.turn if span is Lasts.TURN else None
        line.put_away.append(PutAway(span, state.round, turn, snapshots.difference(before, after)))
        battle.take_up(after)


def take_out(battle: Battle, line: Timeline, span: Lasts) -> None:
    """Give the turn or round that is being entered what it held when it was left."""
    state = battle.state
    name = span, state.round, state.turn if span is Lasts.TURN else None
    for each in [each for each in line.put_away if (each.span, each.round, each.turn) == name]:
        line.put_away.remove(each)
        restored = snapshots.taken_back(state.now, each.change, insist=True)
        restored.creatures = {id: restored.creatures.get(id, record) for id, record in battle.kept.items()}
        restored.lasting = state.now.lasting | {
            id: effect for id, effect in restored.lasting.items() if id in state.now.lasting
        }
        battle.take_up(restored)


# What time itself does


def cross_back(battle: Battle, line: Timeline, is_ahead: Callable[[Moment], bool]) -> None:
    """Take back what happened at each moment that was passed, and is now ahead again."""
    order = TurnOrder(battle)
    passed = {each.moment: None for each in line.crossings if each.passed and is_ahead(each.moment)}
    for moment in sorted(passed, key=order.time, reverse=True):
        with crossing(battle, line, moment, forward=False):
            pass


def cross_forward(battle: Battle, line: Timeline, now: Moment) -> None:
    """Pass each moment up to `now` at which something runs out, or at which something was taken back."""
    order, crossed = TurnOrder(battle), set[Moment]()
    while True:
        moments = [each.until for each in snapshots.timed(battle.state.now)]
        moments += (each.moment for each in line.crossings if not each.passed)
        due = [
            each for each in moments if each and each not in crossed and order.time(each) <= order.time(now)
        ]
        if not due:
            return
        crossed.add(moment := min(due, key=order.time))
        with crossing(battle, line, moment, forward=True):
            mending.expire(battle, lambda timed: timed.until in crossed)


@contextmanager
def crossing(battle: Battle, line: Timeline, moment: Moment, *, forward: bool) -> Iterator[None]:
    """Cross one moment. What happened on crossing it the other way is taken back first.

    That and all that changes within are kept as one change, for the next time that it is crossed.
    """
    before, lasting, told = battle.snapshot(), battle.lasting, len(battle.outcome.notes)
    opposite = [each for each in line.crossings if each.moment == moment and each.passed != forward]
    line.crossings = [each for each in line.crossings if each.moment != moment or each.passed == forward]
    for each in reversed(opposite):
        mending.take_back(battle, each.change, insist=False)
    yield
    battle.after_crossing()
    effects.tell_changes(battle, lasting, instead_of=told)
    if (change := snapshots.difference(before, battle.snapshot())) != snapshots.NO_CHANGE:
        line.crossings.append(Crossing(moment, forward, change))


# Whole journeys


def go_to_round(battle: Battle, line: Timeline, round_: int) -> None:
    """Leave the round for the start of a later one, or for the end of an earlier one."""
    forward = round_ > battle.state.round
    put_away(battle, line, Lasts.ROUND)
    battle.state.round = round_
    take_out(battle, line, Lasts.ROUND)
    if forward:
        cross_forward(battle, line, Moment(round_))
    else:
        cross_back(battle, line, lambda moment: moment.round > round_)


def go_to_turn(battle: Battle, line: Timeline, turn: str | None) -> None:
    """Enter a turn of the present round. The turn before it must have been put away."""
    order, now = TurnOrder(battle), Moment(battle.state.round, turn)
    battle.state.turn = turn
    take_out(battle, line, Lasts.TURN)
    cross_back(battle, line, lambda moment: order.time(moment) > order.time(now))
    cross_forward(battle, line, now)


@contextmanager
def visiting(battle: Battle, moment: Moment) -> Iterator[None]:
    """Be in another turn for a moment. Nothing is told of the way there and back."""
    state, notes = battle.state, battle.outcome.notes
    home = state.round, state.turn
    if (moment.round, moment.turn) == home:
        yield
        return
    with opened(battle) as line:
        battle.outcome.notes = []
        _travel(battle, line, moment.round, moment.turn)
        yield
        _travel(battle, line, *home)
        battle.outcome.notes = notes


def _travel(battle: Battle, line: Timeline, round_: int, turn: str | None) -> None:
    put_away(battle, line, Lasts.TURN)
    if round_ != battle.state.round:
        go_to_round(battle, line, round_)
    go_to_turn(battle, line, turn)


def wait_a_round(battle: Battle, line: Timeline) -> None:
    """For a plan, on a fork: what is spent comes back, while spells and conditions are taken to last."""
    state = battle.state
    state.round += 1

    def over(timed: Timed) -> bool:
        return bool(timed.until and timed.until.round <= state.round) and not isinstance(
            timed, Lasting | StatusCause
        )

    battle.take_up(snapshots.without(snapshots.cleared(state.now, Lasts.TURN, Lasts.ROUND), over))
    take_out(battle, Timeline([*line.put_away]), Lasts.ROUND)
