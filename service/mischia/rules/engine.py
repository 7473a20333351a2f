"""The one door through which an event changes a battle."""

from collections.abc import Callable
from typing import Any

from . import (
    arranging,
    carrying,
    departures,
    doorways,
    drops,
    effects,
    exposure,
    forced_moves,
    groups,
    history,
    item_use,
    mending,
    patches,
    rights,
    roster,
    statuses,
    walking,
)
from . import events as e
from .battle import Battle
from .outcomes import Note, RefusalError

_UNANSWERED = e.Answers()

_RULES: dict[type[e.Event], Callable[[Battle, Any], None]] = {
    e.Status: statuses.change,
    e.Dash: walking.take_action,
    e.Disengage: walking.take_action,
    e.Ready: walking.ready,
    e.Guard: walking.guard,
    e.Carry: carrying.carry,
    e.Seize: departures.seize,
    e.Release: carrying.release,
    e.Stop: departures.stop,
    e.PutBack: departures.put_back,
    e.Push: forced_moves.push,
    e.Pull: forced_moves.pull,
    e.Teleport: forced_moves.teleport,
    e.Hinder: forced_moves.hinder,
    e.Formation: arranging.form_up,
    e.Place: arranging.place,
    e.Found: arranging.relocate,
    e.Merge: arranging.merge,
    e.Split: arranging.split,
    e.End: effects.end,
    e.Shift: effects.shift,
    e.Spare: effects.spare,
    e.Undo: history.undo,
    e.Redo: history.redo,
    e.MoveBack: history.move_back,
    e.EndCombat: roster.end_combat,
}
"""The rule of each event that asks no question."""


def play(
    battle: Battle, event: e.Event, answers: e.Answers = _UNANSWERED, then: Callable[[], None] | None = None
) -> None:
    """Check the sender's rights, apply the event and record it as a step.

    What `then` does is part of the step: that is where the canvas places the tokens. Raises `RefusalError`
    or `QuestionError`, after which the battle must be thrown away.
    """
    if isinstance(event, e.Sync):
        return
    rights.authorise(battle, event)
    if request := rights.request_in(battle, event):
        _apply(battle, event, answers)  # The GM is asked only about what the rules would allow.
        raise RefusalError(request, Note("try_gm_word"), forceable=True)
    if not isinstance(event, e.News):
        battle.state.reached, battle.state.played = None, battle.state.round
        departures.grow_stale(battle, event)
    before = battle.snapshot() if event.undoable and battle.request else None
    covered = exposure.harmful(battle) if answers.attacks else {}

    if group := groups.flee(battle, event) if isinstance(event, e.Flee) else groups.of(battle, event):
        groups.move(battle, group, answers, _apply)
    else:
        _apply(battle, event, answers)
    if then:
        then()

    if event.undoable:
        departures.follow(battle, covered)
    if not isinstance(event, e.Found):
        departures.offer(battle)
    if before is not None:
        history.record(battle, event, before)


def _apply(battle: Battle, event: e.Event, answers: e.Answers) -> None:
    if isinstance(event, e.Drop):
        for meant in drops.meaning(battle, event):
            _apply(battle, meant, answers)
            battle.outcome.meant.append(meant)
        return
    if isinstance(event, e.Walk):
        event = walking.as_made(battle, event)
    covered: exposure.Coverage = {}
    if event.exposes:
        exposure.follow_acting(battle, e.actor_of(event))
        covered = exposure.watched(battle)
    started = {c: battle.zone_of(c) for c in battle.kept} if event.crosses and battle.field.walls else None
    aloft, lasting, already = battle.aloft, battle.lasting, len(battle.moved)

    if isinstance(event, e.Walk):
        walking.walk(battle, event, answers)
    elif isinstance(event, e.Use):
        item_use.use(battle, event, answers)
    else:
        _RULES[type(event)](battle, event)

    doorways.stand_down(battle, battle.moved[already:])
    if not isinstance(event, e.Found):  # The tokens that strayed are all found first.
        if battle.lasting is not lasting:  # A wall may have parted a melee.
            mending.mend(battle)
        mending.settle(battle)
    if started:
        exposure.report_crossings(battle, started)
    patches.follow(battle, battle.moved[already:])
    if covered:
        exposure.report_arrivals(battle, covered, {*battle.moved, *(aloft ^ battle.aloft)})
        if event.crosses or isinstance(event, e.Leave):
            exposure.report_moves_within(battle, covered, battle.moved[already:])
