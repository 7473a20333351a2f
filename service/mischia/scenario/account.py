"""A fight told in lines of text, from the rules' own notes."""

from collections.abc import Iterable, Iterator
from typing import Any

from .. import words
from ..protocol.replies import Done, GmView, Refused
from ..rules.ability import Ability, SpeedChange
from ..rules.facts import OUTSIDE
from ..rules.outcomes import Note
from .expectations import Result, written

_UNLABELLED = ("item", "id", "target", "targets", "creatures", "effect", "values", "source", "change")
INDENT = " " * 7


class Account:
    """Remembers the last view, so that each step tells only what changed."""

    def __init__(self, language: words.Language) -> None:
        self.language = language
        self.creatures: dict[str, str] = {}
        self.zones = {OUTSIDE: words.term(OUTSIDE, language)}
        self._view: GmView | None = None

    def step(self, number: int, result: Result) -> Iterator[str]:
        """Step 0 is the setting of the table."""
        if number:
            yield f"{number:5}. {self.headline(result.step.do, result.step.written())}"
        yield from (INDENT + line for line in self.reply(result.reply))

    def reply(self, reply: Done | Refused) -> Iterator[str]:
        if isinstance(reply, Refused):
            yield self._text("refused", why=" ".join(map(self.say, [reply.gm.reason, *reply.gm.hints])))
            return
        before, view = self._view, reply.gm.view
        self._view = view
        self.zones |= {zone.id: zone.name for zone in view.zones if zone.name}
        if not before or before.round != view.round:
            yield self._text("round", round=view.round)
        if reply.gm.provokes:
            yield self._text("provokes", names=self.names(reply.gm.provokes))
        yield from map(self.say, reply.gm.notes)
        if view.melees != (before.melees if before else []):
            melees = "; ".join(self.names(melee, " + ") for melee in view.melees)
            yield self._text("melees" if melees else "no_melees", melees=melees)
        if view.turn and not (before and (before.round, before.turn) == (view.round, view.turn)):
            yield self._text("turn", name=self.names([view.turn]))

    def _text(self, code: str, **slots: object) -> str:
        return words.text(f"account.{code}", self.language, **slots)

    def say(self, note: Note) -> str:
        return words.say(note, self.language, lambda id: self.names([id]), lambda id: self.zones.get(id, id))

    def names(self, creatures: Iterable[str], between: str = ", ") -> str:
        return between.join(self.creatures.get(id) or id for id in creatures)

    def headline(self, do: str, fields: dict[str, Any]) -> str:
        """Such as `wizard: use Fireball, zone kitchen`."""
        details = [
            _brief(value)
            if key in _UNLABELLED
            else key
            if value is True
            else f"{_label(key, value)} {_brief(value)}"
            for key, value in fields.items()
            if key not in ("actor", "portrait") and value not in (None, ())
        ]
        who = f"{self.names([fields['actor']])}: " if fields.get("actor") else ""
        return f"{who}{do} {', '.join(details)}".rstrip()


def _brief(value: Any) -> str:
    if isinstance(value, Ability):
        reach = value.range if isinstance(value.range, str) else f"{written(value.range)} ft"
        area = f", {written(value.size)} ft {value.shape}" if value.shape else ""
        return value.called or f"({reach}{area})"
    if isinstance(value, SpeedChange):
        return value.name or value.source
    return " + ".join(map(_brief, value)) if isinstance(value, tuple) else written(value)


def _label(key: str, value: Any) -> str:
    return "zone" if key == "zones" and len(value) == 1 else key
