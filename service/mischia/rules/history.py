"""Undo and redo (R48). `state.py` explains the model."""

from . import archive, mending, patches, snapshots, timeline
from .battle import Battle
from .events import Event, MoveBack, Redo, Undo
from .marks import Moment
from .outcomes import Note, RefusalError
from .state import Change, Label, Snapshot, Step

DEPTH = 20
_MOST_NAMED = 5


def record(battle: Battle, event: Event, before: Snapshot) -> None:
    """Keep the event as a step. One that changed nothing is none, unless it used an item."""
    state, request = battle.state, battle.request
    battle.copy_facts()
    change = snapshots.difference(before, state.now)
    if request is None or (change == snapshots.NO_CHANGE and battle.outcome.targets is None):
        return
    risen = (c for c, was in change.before.creatures.items() if was.aloft != change.after.creatures[c].aloft)
    movers = tuple(dict.fromkeys((*battle.moved, *risen))) if event.is_move else ()
    item = getattr(event, "item", None)
    who = event.done_by() or getattr(event, "targets", None) or getattr(event, "creatures", ())
    label = Label(request, _kind(battle, event), who[:_MOST_NAMED], item.called if item else "")
    step = Step(label, Moment(state.round, state.turn), movers, change)
    state.undo, state.redo = (*state.undo[1 - DEPTH :], *archive.encoded([step])), ()


def _kind(battle: Battle, event: Event) -> str:
    """A drop is named by what it turned out to be."""
    played: Event = battle.outcome.meant[-1] if battle.outcome.meant else event
    return str(played.__struct_config__.tag).lower()


def worded(battle: Battle, label: Label, code: str = "step") -> Note:
    """A step in a few words, such as "Fireball (Wizard)". Players hear only of those that are somebody's."""
    who = tuple(creature for creature in label.who if creature in battle.creatures)
    what: dict[str, float | str] = {"step": label.what}
    if not who:
        return Note(f"{code}_plain", values=what, secret=True)
    return (
        Note(f"{code}_item", others=who, name=label.item)
        if label.item
        else Note(code, others=who, values=what)
    )


def last_move(battle: Battle, actor: str | None) -> Step | None:
    moves = (step for step in reversed(archive.steps(battle.state.undo)) if step.movers)
    return next((step for step in moves if actor is None or actor in step.movers), None)


def undo(battle: Battle, event: Undo) -> None:
    state, steps = battle.state, archive.steps(battle.state.undo)
    found = [index for index, step in enumerate(steps) if _is_asked_for(step, event)]
    if not found:
        raise RefusalError(Note("nothing_to_undo"), Note("try_place"))
    step, earlier, later = steps[found[-1]], steps[: found[-1]], steps[found[-1] + 1 :]

    # A mover goes back whatever has happened since. Any other earlier step gives way to what came later.
    _take_back(battle, step, step.change, insist=bool(step.movers) or not later)
    if later:
        patches.follow(battle, step.movers)
    later = [each for each in later if each.change.before.creatures.keys().isdisjoint(step.movers)]
    state.undo, state.redo = (
        archive.encoded([*earlier, *later]),
        (*state.redo, *archive.encoded([step]))[-DEPTH:],
    )

    battle.outcome.undone = step.label.id
    if step.movers and not step.label.item:
        battle.note(Note("move_undone", others=step.movers))
    else:
        battle.note(worded(battle, step.label, "undone"))


def _is_asked_for(step: Step, event: Undo) -> bool:
    if event.of:
        return step.label.id == event.of
    return event.actor in step.movers if event.actor else bool(step.movers) or not event.moves


def move_back(battle: Battle, event: MoveBack) -> None:
    undo(battle, Undo(actor=event.actor))


def redo(battle: Battle, _: Redo) -> None:
    state = battle.state
    if not (steps := archive.steps(state.redo[-1:])):
        raise RefusalError(Note("nothing_to_redo"), Note("try_place"))
    _take_back(battle, steps[0], snapshots.reverse(steps[0].change), insist=True)
    state.undo, state.redo = (*state.undo, state.redo[-1])[-DEPTH:], state.redo[:-1]
    battle.outcome.redone = steps[0].label.id
    battle.note(worded(battle, steps[0].label, "redone"))


def _take_back(battle: Battle, step: Step, change: Change, *, insist: bool) -> None:
    """It is taken back in the turn in which it was played, so that a move returns to its own round."""
    notes = battle.outcome.notes
    told = len(notes)
    with timeline.visiting(battle, step.moment):
        change = mending.take_back(battle, change, insist=insist)
    notes[told:] = [note for note in notes[told:] if note.code != "effect_ended"]
    for id, effect in change.before.lasting.items():
        if id not in change.after.lasting and id not in battle.state.now.lasting:
            battle.note(Note("not_restored", name=effect.name, secret=True))
