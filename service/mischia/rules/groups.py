"""Several moves in one act: a pack that moves together, or those who flee (R36)."""

from collections.abc import Callable

from msgspec.structs import replace

from . import departures, opportunity, walking
from .battle import Battle
from .events import Answers, Drop, Engage, Event, Flee, Group, Leave, Walk, actor_of
from .outcomes import Note, RefusalError

Apply = Callable[[Battle, Event, Answers], None]

_TOLD_TOGETHER = {
    "left": "left_together",
    "went": "went_together",
    "engaged": "engaged_together",
    "attacked": "attacked_together",
    "roll_made": "roll_made_together",
    "roll_failed": "roll_failed_together",
    "placed": "placed_together",
    "took_off": "took_off_together",
    "landed": "landed_together",
    "stood_up": "stood_up_together",
    "spends_nothing": "spends_nothing_together",
    "spends_reaction": "spends_reaction_together",
}


def of(battle: Battle, event: Event) -> Group | None:
    """The event as a group of moves, if more than one melee may be provoked by it."""
    if isinstance(event, Group):
        return event
    if isinstance(event, Walk) and event.together and not walking.takes_companion(battle, event):
        movers = {battle.steed(creature): creature for creature in (event.actor, *event.together)}
        return Group(tuple(replace(event, actor=creature, together=()) for creature in movers.values()))
    if isinstance(event, (Engage, Drop)) and event.target in battle.creatures and event.target:
        return Group((event,)) if opportunity.polearms(battle, event.target) else None
    return None


def flee(battle: Battle, event: Flee) -> Group:
    """Charge those who can run, and give their moves."""
    if not event.targets:
        raise RefusalError(Note("no_targets"), Note("try_living"))
    running: dict[str, None] = {}
    for target in map(battle.creature, dict.fromkeys(event.targets)):
        unable = event.spend == "reaction" and not opportunity.has_reaction(battle, target)
        if unable or departures.held_up(battle, battle.creatures[battle.steed(target.id)]):
            battle.note(Note("cannot_flee", target.id))
            continue
        if event.spend == "reaction":
            opportunity.spend_reaction(battle, target.id)
        running[battle.steed(target.id)] = None
    if running:
        battle.note(Note(f"fled_{event.spend}", others=tuple(running)))
    return Group(tuple(Leave(creature, spend="nothing") for creature in running))


def move(battle: Battle, group: Group, answers: Answers, apply: Apply) -> None:
    """Make each move in turn. The attacks on all of them are found first, by trying the moves on a copy."""
    if answers.attacks is None:
        answers, trial = replace(answers, attacks=()), battle.fork()
        _each(trial, group, answers, apply)
        opportunity.ask(trial, _prompt(battle, trial.outcome.provokes))
    first = len(battle.outcome.notes)
    _each(battle, group, answers, apply)
    battle.outcome.notes[first:] = _told_together(battle, battle.outcome.notes[first:])


def _prompt(battle: Battle, provokes: dict[str, tuple[str, ...]]) -> Note:
    movers = tuple(dict.fromkeys(battle.steed(c) for against in provokes.values() for c in against))
    if len(movers) != 1:
        return Note("ask_attacks_group", others=movers)
    leaves = any(attacker in battle.melee_of(movers[0]) for attacker in provokes)
    return Note("ask_attacks" if leaves else "ask_attacks_joining", movers[0])


def _each(battle: Battle, group: Group, answers: Answers, apply: Apply) -> None:
    for each in group.moves:
        mover = battle.steed(battle.creature(actor_of(each) or "").id)
        left_alone = isinstance(each, Leave) and each.aloft is None and not walking.can_leave(battle, mover)
        if not left_alone:
            apply(battle, each, answers)


def _told_together(battle: Battle, notes: list[Note]) -> list[Note]:
    """One sentence for those who did the same thing."""
    alike: dict[object, list[Note]] = {}
    for note in notes:
        if note.code not in _TOLD_TOGETHER or note.actor is None:
            alike[repr(note)] = [note]
        else:
            shared = {"engaged": battle.melee_of(note.actor), "attacked": note.others}.get(note.code)
            alike.setdefault((note.code, note.zones, shared), []).append(note)
    return [each[0] if len(each) == 1 else _as_one(battle, each) for each in alike.values()]


def _as_one(battle: Battle, notes: list[Note]) -> Note:
    first, movers = notes[0], tuple(note.actor for note in notes if note.actor)
    code = first.code
    told = replace(first, code=_TOLD_TOGETHER[code], actor=None, others=movers)
    if code == "engaged":
        return replace(told, actor=min(first.others, key=battle.secrets().__contains__, default=first.actor))
    return replace(told, others=first.others) if code == "attacked" else told
