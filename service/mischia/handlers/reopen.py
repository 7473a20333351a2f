"""A scenario file, played to its end for the page to go on from."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..errors import Cause, Text
from ..files import FileError
from ..protocol.replies import Done
from ..scenario.model import MAX_STEPS, Scenario, Source, Step
from ..scenario.names import FaultError
from ..scenario.parsing import parse, parse_step
from ..scenario.playback import Playback, StepError, settled, surprises
from ..words import Language
from .page import Fight, resolve
from .page_log import PageLog

Tick = Callable[[], None]

_SAVED_KEYS = {"version", "options", "zones", "creatures", "melees", "steps"}


def reopen(source: Source, language: Language, tick: Tick) -> tuple[Scenario, Fight, list[Text]]:
    """Raises FileError. But in a file that the page saved, steps that fail are left out, and listed last."""
    try:
        scenario = parse(source, tick=tick)
        return scenario, _played(scenario, language, tick), []
    except FileError:
        if not _saved_by_the_page(source):
            raise
        scenario, passed_over = _playable(source, language, tick)
        if not passed_over:
            raise
    return scenario, _played(scenario, language, tick), passed_over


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
    playback = Playback.of(scenario, resolve)
    log = PageLog(playback, [])
    try:
        for index, result in enumerate(playback.play(scenario, language), -1):
            if index >= 0 and isinstance(result.reply, Done):
                log.add(index, result.step, result.reply)
            tick()
    except StepError as failure:
        raise scenario.source.error(failure.place, failure.cause) from None
    return Fight.of(playback, log.lines)


def _playable(source: Source, language: Language, tick: Tick) -> tuple[Scenario, list[Text]]:
    """The scenario without its expectations and the steps that fail, and why each does."""
    raw = source.document.value
    start = parse(replace(source, document=replace(source.document, value=raw | {"steps": []})), tick=tick)
    fight, steps, passed_over = _played(start, language, tick), list[Step](), list[Text]()
    for number, typed in enumerate(raw["steps"], 1):
        tick()
        playback = fight.playback(f"again-{number}")  # A step that fails may leave it half changed.
        try:
            steps.append(_take(start, playback, typed, language))
            fight = Fight.of(playback, [])
        except (FaultError, StepError, FileError) as error:
            why = error.message if isinstance(error, FileError) else error.cause
            passed_over.append(Cause("passed_over", number=number, do=str(typed.get("do"))[:60], why=why))
    return replace(start, steps=tuple(steps)), passed_over


def _take(scenario: Scenario, playback: Playback, typed: dict[str, Any], language: Language) -> Step:
    step = parse_step(typed | {"expect": None}, playback.table, (effect.id for effect in playback.lasting))
    for surprise in surprises(step, settled(scenario, step, playback.take(step, attacks=[])), language):
        raise StepError((), surprise)
    return step
