"""The `edit` event: the page's next steps, read and played as `mischia play` will read and play them."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from ..errors import Cause, Text, explain
from ..protocol import MalformedError
from ..protocol.replies import Done, GmView, Question, Reply, View
from ..protocol.validate import answer
from ..rules.facts import PARTY
from ..rules.record import Count, Id, Record
from ..scenario import health
from ..scenario.model import MAX_STEPS, VERSION, Place, ScenarioCreature, Step
from ..scenario.names import FaultError
from ..scenario.parsing import parse_step
from ..scenario.playback import SYNC, surprises
from ..scenario.table import Table
from ..words import Language
from . import buttons
from .buttons import Typed
from .clicks import Click, Recorded, click
from .page import Fight, Line
from .page_log import PageLog, for_players


class EditRequest(Record):
    """`played` is how many steps the scenario has so far.

    With no `steps`, the fight is only shown. `last` are then the steps of the click that led to it.
    """

    protocol: int
    id: Id
    fight: Fight
    played: Count
    steps: Annotated[list[Typed], Meta(max_length=MAX_STEPS)]
    language: Language = "en"
    last: Annotated[tuple[Recorded, ...], Meta(max_length=MAX_STEPS)] = ()


class Health(Record):
    """How hurt a creature looks; and its numbers, for those who may know them."""

    look: health.Look
    hp: int | None = None
    most: int | None = None
    wounds: int = 0
    temporary: int = 0
    ac: int | None = None


class Edited(Reply, tag="edited"):
    """Every step was accepted. `steps` are those to add to the scenario, in their normal form.

    `table` is the fight's table as `resolve` and `advise` take it. `version` is that of the steps.
    `undo` is the click that Undo would now take back.
    """

    steps: list[Typed]
    fight: Fight
    table: dict[str, Any]
    gm: GmView
    health: dict[str, Health]
    players: View
    players_health: dict[str, Health]
    players_log: list[Line]
    undo: Click | None
    version: int = VERSION


class _StoppedError(Exception):
    """A step was refused or raised a question."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


def respond(request: object) -> Reply:
    return answer(request, EditRequest, _reply_to)


def _reply_to(request: EditRequest) -> Reply:
    editor = _Editor(request)
    try:
        for step in request.steps:
            for typed in buttons.spelt_out(step, editor.table):
                editor.play(typed)
        return editor.reply()
    except _StoppedError as stop:
        return stop.reply


class _Editor:
    def __init__(self, request: EditRequest) -> None:
        self._request = request
        self._playback = request.fight.playback(request.id)
        self._log = PageLog(self._playback, request.fight.log)
        self._recorded: list[Step] = []
        self._last: Done | None = None
        self.table = self._playback.table

    def play(self, typed: Typed) -> None:
        if typed.get("do") == "drop":
            self._drop({key: value for key, value in typed.items() if key != "do"})
            return
        step, concentration = (
            buttons.fair(self._parsed(typed), self._playback),
            buttons.Concentration(self._playback),
        )
        for following in concentration.after(step, self._record(step)):
            self._record(self._parsed(following))

    def _drop(self, fields: Typed) -> None:
        """No scenario has this step: `resolve` checks its fields, and the moves that it meant are played."""
        drop = Step("drop", fields, {})
        for event in self._accepted(drop, self._playback.trial().take(drop)).gm.meant:
            meant = msgspec.to_builtins(event)
            step = Step(meant.pop("type"), meant | ({"force": True} if fields.get("force") else {}), {})
            while (
                isinstance(reply := self._playback.trial().take(step), Question) and reply.gm.asks in fields
            ):
                asks, offered = reply.gm.asks, {choice.id for choice in reply.gm.choices}
                step.fields[asks] = [id for id in fields[asks] if id in offered] if offered else fields[asks]
            self._record(step)

    def _record(self, step: Step) -> Done:
        index = self._request.played + len(self._recorded)
        if index >= MAX_STEPS:
            raise self._malformed(Cause("too_many_steps", most=MAX_STEPS))
        self._last = self._accepted(step, self._playback.take(step))
        self._log.add(index, step, self._last)
        self._recorded.append(step)
        return self._last

    def _accepted(self, step: Step, reply: Reply) -> Done:
        if not isinstance(reply, Done):
            raise _StoppedError(reply)
        for surprise in surprises(step, reply, self._request.language):
            raise self._malformed(surprise)
        return reply

    def _parsed(self, typed: Typed) -> Step:
        effects = (effect.id for effect in self._playback.lasting)
        try:
            return parse_step(typed, self.table, effects)
        except FaultError as fault:
            raise self._malformed(
                Cause("gone") if _is_gone(fault.cause) else fault.cause, fault.place
            ) from None

    def _malformed(self, cause: Text, place: Place = ()) -> MalformedError:
        path = "".join(f"[{key}]" if isinstance(key, int) else f".{key[:60]}" for key in place)
        return MalformedError("invalid", f"$.steps{path}", explain(cause, self._request.language))

    def reply(self) -> Edited:
        last = self._last or self._accepted(SYNC, self._playback.take(SYNC))
        table, gm, players = self.table, last.gm.view, last.players.view
        fight, seen = Fight.of(self._playback, self._log.lines), {*players.order}
        steps = [step.plain() for step in self._recorded]
        recorded = msgspec.convert(msgspec.to_builtins(steps), list[Recorded])
        return Edited(
            self._request.id,
            steps,
            fight,
            table.wire(),
            gm,
            {id: _health(each) for id, each in table.creatures.items()},
            replace(players, turn=players.turn or _turn_shown(table, seen)),
            {
                id: _health(each) if each.side == PARTY else Health(health.look(each))
                for id, each in table.creatures.items()
                if id in seen
            },
            for_players(fight.log, table),
            click(recorded or self._request.last, _names(self._request.fight) | _names(fight)),
        )


def _names(fight: Fight) -> dict[str, str]:
    zones = {each.id: each.name for each in fight.table.zones}
    return zones | {each.id: each.name for each in fight.table.creatures}


def _is_gone(cause: Text) -> bool:
    """The page offers only what exists, so a name that it does not find has gone since."""
    kind = cause.slots.get("kind") if isinstance(cause, Cause) and cause.code == "unknown_name" else None
    return isinstance(kind, Cause) and kind.code in ("kind.creature", "kind.zone", "kind.effect")


def _health(creature: ScenarioCreature) -> Health:
    numbers = health.left(creature), creature.hp, creature.wounds, creature.temp_hp, creature.ac
    return Health(health.look(creature), *numbers)


def _turn_shown(table: Table, seen: set[str]) -> str | None:
    """In a secret creature's turn, the players' frame stays on the last one they saw act, or the first."""
    if table.acting is None:
        return None
    order = [*table.creatures]
    place = order.index(table.acting)
    return table.first_of(id for id in (*reversed(order[:place]), *order[place:]) if id in seen)
