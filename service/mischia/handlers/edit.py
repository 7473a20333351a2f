"""The `edit` event: the page's next steps, read and played as `mischia play` will read and play them."""

from contextlib import suppress
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from ..errors import Cause, Text, explain
from ..host import clicks, fight, health, labels
from ..host.log import Entry, Line
from ..host.members import Member
from ..host.steps import Step
from ..host.table import Table
from ..protocol import MalformedError
from ..protocol.replies import Done, GmView, Reply, View
from ..protocol.validate import answer
from ..rules.facts import PARTY
from ..rules.record import Count, Id, Record
from ..scenario.model import MAX_STEPS, VERSION, Place
from ..scenario.names import FaultError
from ..scenario.parsing import parse_step
from ..words import Language
from .page import Fight
from .resolve import respond as resolve
from .secrecy import Screen

Typed = dict[str, Any]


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
    last: Annotated[tuple[Typed, ...], Meta(max_length=MAX_STEPS)] = ()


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
    undo: labels.Label | None
    version: int = VERSION


def respond(request: object) -> Reply:
    return answer(request, EditRequest, _reply_to)


def _reply_to(request: EditRequest) -> Reply:
    click = clicks.Click(fight.Fight(request.fight.position(request.played), resolve))
    try:
        for typed in request.steps:
            click.play(_parsed(typed, click.fight, request.language))
        if click.fight.position.played > MAX_STEPS:
            raise _malformed(Cause("too_many_steps", most=MAX_STEPS), request.language)
        return _edited(request, click, clicks.done(click.fight.look()))
    except clicks.StoppedError as stop:
        return replace(stop.reply, id=request.id)


def _parsed(typed: Typed, playing: fight.Fight, language: Language) -> Step:
    try:
        return parse_step(typed, playing.table, playing.rules.lasting, clicked=True)
    except FaultError as fault:
        raise _malformed(
            Cause("gone") if _is_gone(fault.cause) else fault.cause, language, fault.place
        ) from None


def _malformed(cause: Text, language: Language, place: Place = ()) -> MalformedError:
    path = "".join(f"[{key}]" if isinstance(key, int) else f".{key[:60]}" for key in place)
    return MalformedError("invalid", f"$.steps{path}", explain(cause, language))


def _edited(request: EditRequest, click: clicks.Click, last: Done) -> Edited:
    table, gm, players = click.fight.table, last.gm.view, last.players.view
    kept, seen = Fight.of(click.fight.position), {*players.order}
    steps = click.recorded
    with suppress(FaultError):
        steps = steps or [parse_step(each, table, click.fight.rules.lasting) for each in request.last]
    return Edited(
        request.id,
        [step.plain() for step in click.recorded],
        kept,
        table.wire(),
        gm,
        {id: _health(each) for id, each in table.creatures.items()},
        replace(players, turn=players.turn or _turn_shown(table, seen)),
        {
            id: _health(each) if each.side == PARTY else Health(health.look(each))
            for id, each in table.creatures.items()
            if id in seen
        },
        _for_players(kept.log, table),
        labels.of_steps(steps, _names(request.fight) | _names(kept))
        if steps
        else labels.named("earlier")
        if request.last
        else None,
    )


def _for_players(lines: list[Line], table: Table) -> list[Line]:
    """Who and what is hidden may have changed since a line was written."""
    hidden = {creature.id for creature in table.creatures.values() if creature.hidden}
    screen, shown = Screen(table.creatures, hidden, table.options), []
    for line in lines:
        used = line.used if line.used and line.used.seen else None
        if used is None or (used.actor in table.creatures and used.actor not in screen.hidden):
            entry = Entry(screen.notes(line.players.notes))
            shown += [Line(line.step, Entry([]), entry, used)] if entry.notes or used else []
    return shown


def _names(fight: Fight) -> dict[str, str]:
    zones = {each.id: each.name for each in fight.table.zones}
    return zones | {each.id: each.name for each in fight.table.creatures}


def _is_gone(cause: Text) -> bool:
    """The page offers only what exists, so a name that it does not find has gone since."""
    kind = cause.slots.get("kind") if isinstance(cause, Cause) and cause.code == "unknown_name" else None
    return isinstance(kind, Cause) and kind.code in ("kind.creature", "kind.zone", "kind.effect")


def _health(creature: Member) -> Health:
    numbers = health.left(creature), creature.hp, creature.wounds, creature.temp_hp, creature.ac
    return Health(health.look(creature), *numbers)


def _turn_shown(table: Table, seen: set[str]) -> str | None:
    """In a secret creature's turn, the players' frame stays on the last one they saw act, or the first."""
    if table.turn is None:
        return None
    order = [*table.creatures]
    place = order.index(table.turn)
    return table.first_of(id for id in (*reversed(order[:place]), *order[place:]) if id in seen)
