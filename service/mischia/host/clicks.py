"""A click on the page, spelt out as the steps that a file would have."""

from collections.abc import Iterator

from msgspec.structs import replace

from ..protocol.replies import Done, GmView, Question, Refusal, Refused, Reply
from ..rules.events import Answers, Drop, EndCombat, Event, FollowUp, Place, Use, Walk
from ..rules.outcomes import Note, RefusalError
from ..rules.record import Few, Id, Number
from . import rolling, upkeep
from .changes import TURNING, AddCreature, Initiative, NextTurn, Turn
from .fight import SYNC, Fight
from .steps import Gesture, Step
from .table import Table

_BEFORE_THE_FIGHT = Step(Turn(round=0))
"""As in Foundry, no turn runs in round 0, and a drop is free placing."""


class PreviousTurn(Gesture, tag="previous_turn"):
    pass


class RollInitiative(Gesture, tag="roll_initiative"):
    """If everyone rolls, the round starts over. A late joiner only takes its place."""

    values: dict[Id, Number | None]


class DropTogether(Gesture, tag="drop_together"):
    """The actor is dropped, and those `together` with it make the same moves."""

    actor: Id
    together: Few
    zone: Id | None = None
    target: Id | None = None


class StoppedError(Exception):
    """A step was refused, raised a question or could not be read. The whole click comes to nothing."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


class Click:
    """Plays steps on a fight, and lists those that are to be `recorded`."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.recorded: list[Step] = []

    def play(self, step: Step) -> None:
        """Raises StoppedError."""
        before = self.fight.table
        for each in self._spelt_out(step):
            done(self.fight.take(each))
            if isinstance(each.deed, Use):  # A file asks nothing first, and heeds the answers all the same.
                each = replace(each, deed=replace(each.deed, ask_first=False))
            self.recorded.append(each)
        if isinstance(step.deed, TURNING) and (id := upkeep.turn_begun(before, self.fight.table)):
            for recharge in rolling.recharges(self.fight.table.creatures[id]):
                self.play(Step(recharge))

    def preview(self, step: Step) -> Reply:
        """What an event would do. Of several that move together, what the first step would."""
        if isinstance(step.deed, DropTogether):
            step = next(self._spelt_out(step), SYNC)
        reply = self.fight.trial().take(freed := self._freed(step))
        if isinstance(reply, Done) and isinstance(freed.deed, Place) and freed is not step:
            reply.gm.notes.append(Note("free_out_of_turn", freed.deed.actor))
        return reply

    def _spelt_out(self, step: Step) -> Iterator[Step]:
        """Each is played before the next is worked out."""
        table = self.fight.table
        match step.deed:
            case Drop():
                yield from self._drop(self._freed(step))
            case DropTogether() as drop:
                yield from self._drop_together(step, drop)
            case rolling.Rolling() as gesture:
                yield from self._rolled(gesture)
            case offer if isinstance(offer, FollowUp):  # The damage that came first may have killed some.
                there = tuple(
                    id for id in offer.targets if id not in table.creatures or table.creatures[id].present
                )
                yield replace(step, deed=replace(offer, targets=there or offer.targets))
            case PreviousTurn():
                yield from _previous_turn(table)
            case NextTurn() if table.round == 0:
                yield Step(Turn(table.first_of(table.creatures), 1))
            case RollInitiative(values):
                yield from self._roll_initiative(Initiative(values))
            case Initiative() as change:
                yield self._fair(change)
            case AddCreature() if not table.creatures and table.round:
                yield from (_BEFORE_THE_FIGHT, step)
            case EndCombat():  # The second forgets the rounds that were stepped back over.
                yield from (step, _BEFORE_THE_FIGHT, step, Step(Initiative(dict.fromkeys(table.creatures))))
            case _:
                yield step

    def _freed(self, step: Step) -> Step:
        """The GM's drop is free outside the creature's turn, unless it has been promised a move."""
        drop, turn = step.deed, self.fight.table.turn
        if not isinstance(drop, Drop) or step.by != "gm" or turn is None or drop.spend != "move":
            return step
        if turn == drop.actor or drop.actor not in self.fight.table.creatures:
            return step
        view = done(self.fight.look()).gm.view
        mover = _steed(view, drop.actor)
        promised = any(each.next for each in view.allowances if each.creature in (mover, drop.actor))
        if promised or mover == _steed(view, turn) or _stays(view, mover, drop):
            return step
        zone = next((zone.id for zone in view.zones if drop.target in zone.creatures), drop.zone)
        beside = drop.target if self.fight.table.creatures[mover].present else None
        return Step(Place(mover, zone, beside, drop.aloft))

    def _drop(self, step: Step) -> Iterator[Step]:
        """No file has a drop: the moves that it meant are played, each with the answers that it needs."""
        if not isinstance(step.deed, Drop):
            yield step
            return
        for event in done(self.fight.trial().take(step)).gm.meant:
            yield self._answered(step, event)

    def _answered(self, step: Step, event: Event) -> Step:
        """The event, with those of the step's answers that it needs."""
        move = replace(step, deed=event, answers=Answers())
        while isinstance(reply := self.fight.trial().take(move), Question):
            asks, offered = reply.gm.asks, {choice.id for choice in reply.gm.choices}
            if (answer := getattr(step.answers, asks)) is None or getattr(move.answers, asks) is not None:
                break
            if isinstance(answer, tuple):
                answer = tuple(id for id in answer if id in offered)
            move = replace(move, answers=replace(move.answers, **{asks: answer}))
        return move

    def _drop_together(self, step: Step, drop: DropTogether) -> Iterator[Step]:
        """Those who are not there yet make the first one's moves, with one question, or are placed as it is.

        The one whose turn it is comes first.
        """
        group = sorted(
            dict.fromkeys((drop.actor, *drop.together)), key=lambda id: id != self.fight.table.turn
        )
        view = done(self.fight.look()).gm.view
        drops = (Drop(id, drop.zone, drop.target) for id in group)
        movers = [each for each in drops if not _stays(view, each.actor, each)]
        if not movers:
            return
        alone = self._freed(Step(movers[0], Answers(attacks=(), roll=20), step.force))
        free = not isinstance(alone.deed, Drop)
        for event in [alone.deed] if free else done(self.fight.trial().take(alone)).gm.meant:
            if isinstance(event, Walk):
                yield self._answered(step, replace(event, together=tuple(each.actor for each in movers[1:])))
            elif isinstance(event, Place):
                yield from (Step(replace(event, actor=each.actor)) for each in movers)

    def _rolled(self, gesture: rolling.Rolling) -> list[Step]:
        try:
            return [Step(deed) for deed in gesture.deeds(self.fight.position)]
        except RefusalError as error:
            raise refused(error.reason) from None

    def _roll_initiative(self, rolled: Initiative) -> Iterator[Step]:
        table = self.fight.table
        if table.turn and table.first_of(id for id in table.creatures if id not in rolled.values):
            yield self._fair(rolled)
            return
        yield from (Step(Turn()), Step(rolled))  # No turn runs while the order changes.
        table = self.fight.table
        yield Step(Turn(table.first_of(table.creatures), max(table.round, 1)))

    def _fair(self, change: Initiative) -> Step:
        """A change of initiative waits for the next round if it would cost someone a turn, or give a second.

        It is tried first, since the rules add a creature's adjustment to a fresh roll.
        """
        table = self.fight.table
        if not table.turn:
            return Step(change)
        placed = {
            id: score for id, score in change.values.items() if table.creatures[id].initiative is not None
        }
        trial = self.fight.trial()
        trial.take(Step(replace(change, values=placed)))
        if _have_acted(trial.table) == _have_acted(table):
            return Step(change)
        adjusted = change.values | {id: trial.table.creatures[id].initiative for id in placed}
        return Step(replace(change, values=adjusted, later=True))


def refused(reason: Note, *hints: Note) -> StoppedError:
    """A refusal that the GM cannot overrule, and that reads the same to everyone."""
    refusal = Refusal(reason, [*hints])
    return StoppedError(Refused(None, reason.code, False, refusal, refusal))


def done(reply: Reply) -> Done:
    if not isinstance(reply, Done):
        raise StoppedError(reply)
    return reply


def _previous_turn(table: Table) -> Iterator[Step]:
    if earlier := table.first_of(reversed(table.before_turn())):
        yield Step(Turn(earlier))
    elif table.round > 1:
        yield Step(Turn(table.first_of(reversed(table.creatures)), table.round - 1))


def _have_acted(table: Table) -> set[str]:
    return {id for id in table.before_turn() if table.first_of([id])}


def _steed(view: GmView, creature: str) -> str:
    mounts = {each.creature: each.by for each in view.carried if each.how == "ride"}
    while creature in mounts:
        creature = mounts[creature]
    return creature


def _stays(view: GmView, mover: str, drop: Drop) -> bool:
    melee = next((melee for melee in view.melees if mover in melee), (mover,))
    if drop.target:
        return drop.target in melee
    here = next((zone.id for zone in view.zones if mover in zone.creatures), None)
    return drop.zone in (None, here) and len(melee) == 1
