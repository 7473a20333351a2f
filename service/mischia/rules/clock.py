"""Following the table's rounds and turns: whose turn ends or starts, and when a new order holds (R16)."""

from collections.abc import Iterable

from . import causes, exposure, initiative, speed, timeline
from .battle import Battle
from .marks import Lasts, Moment
from .state import Timeline
from .turns import TurnOrder


def advance(battle: Battle, round_: int, turn: str | None, newcomers: list[str]) -> None:
    state = battle.state
    battle.turn = turn if turn in battle.creatures else None
    fresh = [c for c in battle.creatures.values() if c.applied is None and c.initiative is not None]
    if newcomers or fresh:
        initiative.take_hold(battle, [*(battle.creatures[c] for c in newcomers), *fresh])
    if round_ != state.round or (battle.turn != state.turn and not _ask_again(battle)):
        with timeline.opened(battle) as line:
            _step(battle, line, round_)


def _ask_again(battle: Battle) -> bool:
    """If the table has not written this round's order yet, give the turn to its leader once more."""
    changed = initiative.unwritten(battle)
    if battle.turn is None or all(battle.creatures[creature].applied is None for creature in changed):
        return False
    leader = _first_living(battle, initiative.order(battle, changed))
    if battle.state.turn != leader or not _leads(battle, initiative.order(battle, {})):
        return False
    battle.turn, battle.outcome.restart = leader, True
    return True


def _first_living(battle: Battle, order: Iterable[str]) -> str | None:
    return next((c for c in order if "dead" not in battle.creatures[c].statuses), battle.turn)


def _leads(battle: Battle, order: list[str]) -> bool:
    """Whether nobody living comes before the creature whose turn it is."""
    before = order[: order.index(battle.turn)] if battle.turn in order else ()
    return all("dead" in battle.creatures[creature].statuses for creature in before)


def _step(battle: Battle, line: Timeline, round_: int) -> None:
    """A turn's start and end are reported once: not again for a GM who has stepped back and returns."""
    state, order, reached = battle.state, TurnOrder(battle), battle.state.reached
    was = order.time(Moment(state.round, state.turn))
    if state.turn is not None and state.turn not in order.places:  # It has left the fight in its own turn.
        was = state.round, -1
    forward = order.time(Moment(round_, battle.turn)) > was
    if not forward:
        state.reached = reached or Moment(state.round, state.turn)
    elif state.turn in battle.creatures and not (reached and was < order.time(reached)):
        exposure.report_turn(battle, state.turn, "end")
        causes.ask_for_saves(battle, state.turn)

    timeline.put_away(battle, line, Lasts.TURN)
    if round_ != state.round:
        _change_round(battle, line, round_)
        order = TurnOrder(battle)
    timeline.go_to_turn(battle, line, battle.turn)

    now = order.time(Moment(round_, battle.turn))
    if (
        forward
        and battle.turn
        and battle.turn in order.places
        and not (reached and now <= order.time(reached))
    ):
        exposure.report_turn(battle, battle.turn, "start")
    if forward and reached and now >= order.time(reached):
        state.reached = None


def _due(battle: Battle) -> dict[str, int]:
    """The points of each adjustment that would change if it took hold now."""
    found = ((c.id, None if c.bystander else speed.adjustment(battle, c)) for c in battle.creatures.values())
    return {c: each.points if each else 0 for c, each in found if each != battle.kept[c].adjustment}


def _change_round(battle: Battle, line: Timeline, round_: int) -> None:
    state, written = battle.state, initiative.order(battle, {})
    forward, adjustments = round_ > state.round, battle.having("adjustment")
    for creature, points in _due(battle).items():
        battle.update(creature, due=points)
    state.now.left_in, state.now.tied = state.turn, initiative.tied(battle)

    timeline.go_to_round(battle, line, round_)

    now = state.now
    left_in, battle.tied, now.left_in, now.tied = now.left_in, now.tied, None, ()
    waiting = {c: each.due for c, each in battle.kept.items() if each.due is not None}
    for creature in waiting:
        battle.update(creature, due=None)
    if forward:
        _take_hold(battle, line, written, waiting)
    elif battle.turn and battle.having("adjustment") != adjustments:
        _resume(battle, written, left_in)


def _take_hold(battle: Battle, line: Timeline, written: list[str], waiting: dict[str, int]) -> None:
    """In a round that has begun before, what was `waiting` for the next one when it was left waits on."""
    if not _leads(battle, written):  # We hear of it midway, when a new order would cost someone a turn.
        return
    if changed := [battle.creatures[c] for c, points in _due(battle).items() if waiting.get(c) != points]:
        with timeline.crossing(battle, line, Moment(battle.state.round), forward=True):
            initiative.take_hold(battle, changed)
    if battle.turn and (order := TurnOrder(battle).creatures) != written:
        battle.turn, battle.outcome.restart = _first_living(battle, order), True


def _resume(battle: Battle, written: list[str], left_in: str | None) -> None:
    """A table steps back to whoever is last in its order, which was not the order of the round before."""
    if battle.turn == _first_living(battle, reversed(written)):
        last = _first_living(battle, reversed(TurnOrder(battle).creatures))
        battle.turn = battle.outcome.resume = left_in or last
