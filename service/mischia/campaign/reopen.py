"""A scenario file, played to its end for the page to go on from."""

import dataclasses
from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from ..errors import Cause, Text
from ..files import FileError
from ..handlers.resolve import respond
from ..host.fight import Fight, Position
from ..host.steps import Step
from ..protocol.replies import Done, Question, Refused
from ..scenario.model import MAX_STEPS, VERSION, Scenario, Scripted, Source
from ..scenario.names import FaultError
from ..scenario.parsing import parse, parse_step
from ..scenario.playback import StepError, play, set_up, surprises, unopposed
from ..words import Language

Tick = Callable[[], None]

_SAVED_KEYS = {"version", "options", "zones", "creatures", "melees", "steps"}
_BEST_ROLL = 20


class Reopened(NamedTuple):
    """`problems` name the steps that could not be played."""

    scenario: Scenario
    position: Position
    problems: list[Text]


def reopen(source: Source, language: Language, tick: Tick) -> Reopened:
    """Raises FileError, unless the page saved the file: a ruling may have been corrected since."""
    try:
        scenario = parse(source, tick=tick)
        return Reopened(scenario, _played(scenario, language, tick).position, [])
    except FileError:
        if not _saved_by_the_page(source):
            raise
    return _mended(source, language, tick)


def _saved_by_the_page(source: Source) -> bool:
    """It writes JSON in normal form. A file written by hand is refused, for its author to mend."""
    raw = source.document.value
    if not (
        source.document.text.lstrip().startswith("{") and isinstance(raw, dict) and raw.keys() >= _SAVED_KEYS
    ):
        return False
    steps = raw["steps"]
    return isinstance(steps, list) and len(steps) <= MAX_STEPS and all(isinstance(s, dict) for s in steps)


def _played(scenario: Scenario, language: Language, tick: Tick) -> Fight:
    fight = set_up(scenario, respond)
    try:
        for _ in play(scenario, fight, language):
            tick()
    except StepError as failure:
        raise scenario.source.error(failure.place, failure.cause) from None
    return fight


def _mended(source: Source, language: Language, tick: Tick) -> Reopened:
    """Without its expectations, and with each step as near to what it was as the rules now let it be."""
    raw = source.document.value
    setting = dataclasses.replace(source.document, value=raw | {"steps": []})
    start = parse(dataclasses.replace(source, document=setting), tick=tick)
    fight, steps, problems = _played(start, language, tick), list[Scripted](), list[Text]()
    version = raw["version"] if isinstance(raw["version"], int) else VERSION
    for number, written in enumerate(raw["steps"], 1):
        tick()
        if _was_refused(written):
            continue
        try:
            step = parse_step(written | {"expect": None}, fight.table, fight.effects, version=version)
            steps.append(Scripted(_allowed(fight, step, language), {}))
        except (FaultError, StepError) as error:
            problems.append(
                Cause("passed_over", number=number, do=str(written.get("do"))[:60], why=error.cause)
            )
    return Reopened(dataclasses.replace(start, steps=tuple(steps)), fight.position, problems)


def _was_refused(written: dict[str, Any]) -> bool:
    return isinstance(expect := written.get("expect"), dict) and bool(expect.get("refused"))


def _allowed(fight: Fight, step: Step, language: Language) -> Step:
    """Play what once happened: the GM allows what is now refused, and a roll that is now needed is made."""
    while not isinstance(reply := fight.take(unopposed(step)), Done):
        if isinstance(reply, Refused) and reply.forceable and (step.by, step.force) != ("gm", True):
            step = replace(step, force=True, by="gm")
        elif isinstance(reply, Question) and reply.gm.asks == "roll":
            step = replace(step, answers=replace(step.answers, roll=_BEST_ROLL))
        else:
            raise StepError((), next(surprises(step, reply, language)))
    if step.answers.attacks:
        attacks = tuple(id for id in step.answers.attacks if id in reply.gm.provokes)
        step = replace(step, answers=replace(step.answers, attacks=attacks))
    return step
