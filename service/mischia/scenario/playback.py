"""Plays a scenario: keeps the table, sends each step to `resolve`, and applies what comes back."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, Self

import msgspec

from .. import words
from ..errors import Cause, Joined, Text
from ..protocol import PROTOCOL, saved
from ..protocol.replies import Done, Malformed, Question, Refused
from ..rules.events import Answers
from ..rules.facts import PARTY
from ..rules.outcomes import Ask, Note
from ..rules.state import Lasting
from .expectations import Result, unmet, written
from .forms import EDITS
from .model import Place, Scenario, Step
from .table import Table

Resolve = Callable[[Any], dict[str, Any]]
Reply = Done | Question | Refused | Malformed

SYNC = Step("sync", {}, {})


class StepError(Exception):
    """The fight did not go as the scenario says."""

    def __init__(self, place: Place, cause: Text) -> None:
        self.place, self.cause = place, cause


class Playback:
    """A fight under way. Request ids begin with `prefix`, which the state must not have seen."""

    def __init__(
        self, table: Table, resolve: Resolve, state: str | None = None, prefix: str = "step"
    ) -> None:
        self.table, self.state = table, state
        self._resolve = resolve
        self._ids = (f"{prefix}-{number}" for number in count(1))

    def take(self, step: Step, **answers: Any) -> Reply:
        """Play one step. `answers` stand for those that it leaves out."""
        if step.do in EDITS:
            getattr(self.table, step.do)(**step.fields)
            return self._noted(self._send({"type": "sync"}))
        event: dict[str, Any] = {"type": step.do} | ({"moves": True} if step.do == "undo" else {})
        event |= msgspec.to_builtins(
            step.fields | ({"item": step.fields["item"].ability()} if step.do == "use" else {})
        )
        answers |= {key: event.pop(key) for key in Answers.__struct_fields__ if key in event}
        sending = {key: event.pop(key) for key in ("by", "force") if key in event}
        return self._send(event, answers=answers, **sending)

    def _noted(self, reply: Reply) -> Reply:
        """Add what the table itself has to tell. Players hear the numbers of their own side only."""
        notes, self.table.notes = self.table.notes, []
        if isinstance(reply, Done):
            reply.gm.notes[:0] = notes
            reply.players.notes[:0] = (
                note
                for note in notes
                if note.actor in reply.players.view.order
                and (self.table.creatures[note.actor].side == PARTY or not _has_numbers(note))
            )
        return reply

    @property
    def lasting(self) -> tuple[Lasting, ...]:
        return tuple(saved.load(self.state).battle.now.lasting.values())

    def trial(self) -> "Playback":
        """A copy, on which steps change nothing here."""
        return Playback(self.table.copy(), self._resolve, self.state, f"{next(self._ids)}-trial")

    def _send(self, event: dict[str, Any], **more: Any) -> Reply:
        request = {"protocol": PROTOCOL, "id": next(self._ids), "state": self.state, "event": event}
        reply: Reply = msgspec.convert(self._resolve(request | more | {"table": self.table.wire()}), Reply)
        if isinstance(reply, Done):
            self.state = reply.state
            self.table.write(reply.writes, reply.gm.view.order)
        return reply

    @classmethod
    def of(cls, scenario: Scenario, resolve: Resolve) -> Self:
        return cls(Table(scenario.creatures, scenario.zones, scenario.options), resolve)

    def play(self, scenario: Scenario, language: words.Language = "en") -> Iterator[Result]:
        """The result of setting the table, then each step's. Raises StepError just after one that fails."""
        self.table.seat(scenario.melees)
        last = settled(scenario, SYNC, self.take(SYNC))
        assert isinstance(last, Done), "a sync is never refused"
        self.table.seat(())
        yield Result(SYNC, last, last.gm.view, last.players.view)
        for step in scenario.steps:
            reply = settled(scenario, step, self.take(step, attacks=[]))
            last = reply if isinstance(reply, Done) else last
            result = Result(step, reply, last.gm.view, last.players.view)
            yield result
            if failures := [*surprises(step, reply, language)] or [*unmet(result, self.table)]:
                raise StepError(step.place, Joined("; ", failures))


def _has_numbers(note: Note) -> bool:
    return any(not isinstance(value, str) for value in (note.values or {}).values())


def settled(scenario: Scenario, step: Step, reply: Reply) -> Done | Refused:
    if isinstance(reply, Malformed):
        cause = Cause("service_answered", code=reply.code, message=reply.message)
        raise scenario.source.error(step.place, cause)
    if isinstance(reply, Question):
        raise StepError(step.place, _unanswered(reply.gm))
    return reply


def surprises(step: Step, reply: Done | Refused, language: words.Language) -> Iterator[Cause]:
    """What fails a step whatever it expects: a refusal, or an attack by one who was not provoked."""
    if isinstance(reply, Refused):
        if not step.expect.get("refused"):
            why = " ".join(words.say(note, language) for note in (reply.gm.reason, *reply.gm.hints))
            yield Cause("unexpected_refusal", code=reply.code, why=why)
        return
    attackers = {id for note in reply.gm.notes if note.code.startswith("attacked") for id in note.others}
    if idle := [id for id in step.fields.get("attacks") or () if id not in attackers]:
        yield Cause("cannot_attack", names=written(idle), provoked=written(reply.gm.provokes))


def _unanswered(ask: Ask) -> Cause:
    if ask.asks == "roll":
        return Cause("needs_roll")
    key: str = ask.asks
    choices = [choice.id for choice in ask.choices]
    if ask.prompt.code == "ask_zones":
        key, choices = "zone", [choice.zone or choice.id for choice in ask.choices]
    elif key == "aim":
        key = "at"
    most = Cause("one") if ask.most == 1 else Cause("up_to", most=ask.most)
    return Cause("needs_choice", key=key, count=most, choices=written(choices))
