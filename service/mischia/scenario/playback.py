"""Plays a scenario on the host, and checks each step against what the file expects."""

from collections.abc import Callable, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from .. import words
from ..errors import Cause, Joined, Text
from ..host.fight import SYNC, Fight, Position, Resolve
from ..host.steps import Step
from ..host.table import Table
from ..protocol.replies import Done, Malformed, Question, Refused, Reply
from ..rules.outcomes import Ask
from .expectations import Result, unmet, written
from .model import Place, Scenario

PlainResolve = Callable[[Any], dict[str, Any]]
"""`resolve` as a client has it."""

AnyReply = Done | Question | Refused | Malformed


class StepError(Exception):
    """The fight did not go as the scenario says."""

    def __init__(self, place: Place, cause: Text) -> None:
        self.place, self.cause = place, cause


def typed(resolve: PlainResolve) -> Resolve:
    return lambda request: msgspec.convert(resolve(request), AnyReply)


def set_up(scenario: Scenario, resolve: Resolve) -> Fight:
    return Fight(Position(Table.of(scenario.creatures, scenario.zones, scenario.options)), resolve)


def play(scenario: Scenario, fight: Fight, language: words.Language = "en") -> Iterator[Result]:
    """The result of setting the table, then each step's. Raises StepError just after one that fails."""
    last = _settled(scenario, (), fight.begin(scenario.melees))
    assert isinstance(last, Done), "a sync is never refused"
    yield Result(SYNC, last, last.gm.view, last.players.view)
    for each in scenario.steps:
        reply = _settled(scenario, each.place, fight.take(unopposed(each.step)))
        fight.position.played += isinstance(reply, Refused)  # It is a step of the file all the same.
        last = reply if isinstance(reply, Done) else last
        result = Result(each.step, reply, last.gm.view, last.players.view)
        yield result
        awaited = isinstance(reply, Refused) and each.expect.get("refused")
        failures = [] if awaited else [*surprises(each.step, reply, language)]
        if failures := failures or [*unmet(each.expect, result, fight.table)]:
            raise StepError(each.place, Joined("; ", failures))


def unopposed(step: Step) -> Step:
    """In a file, nobody takes an opportunity attack unless the step says so."""
    return replace(step, answers=replace(step.answers, attacks=step.answers.attacks or ()))


def _settled(scenario: Scenario, place: Place, reply: Reply) -> Done | Refused:
    if isinstance(reply, Done | Refused):
        return reply
    (cause,) = surprises(SYNC, reply, "en")
    raise StepError(place, cause) if isinstance(reply, Question) else scenario.source.error(place, cause)


def surprises(step: Step, reply: Reply, language: words.Language) -> Iterator[Cause]:
    """Why a step did not simply happen as it is written."""
    match reply:
        case Malformed():
            yield Cause("service_answered", code=reply.code, message=reply.message)
        case Question():
            yield _unanswered(reply.gm)
        case Refused():
            why = " ".join(words.say(note, language) for note in (reply.gm.reason, *reply.gm.hints))
            yield Cause("unexpected_refusal", code=reply.code, why=why)
        case Done():
            attackers = {
                id for note in reply.gm.notes if note.code.startswith("attacked") for id in note.others
            }
            if idle := [id for id in step.answers.attacks or () if id not in attackers]:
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
