"""A fight under way: each step goes to the rules, and what comes back is applied to the table."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from ..protocol import PROTOCOL, saved
from ..protocol.replies import Done, Reply
from ..rules.events import End, Event, Status, Sync, Use
from ..rules.facts import PARTY
from ..rules.outcomes import Note
from ..rules.record import Count, Id, Ids
from ..rules.state import Snapshot
from . import concentration, log, upkeep
from .concentration import Concentration
from .log import Line
from .members import Gear
from .steps import Change, Step
from .table import Table

Resolve = Callable[[dict[str, Any]], Reply]

SYNC = Step(Sync())


class Position(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """All of a fight at one instant, after so many steps were `played`. This is a stored format.

    `gone` are the ids of the creatures and zones that have left. No newcomer on the page gets one of those.
    """

    table: Table = field(default_factory=Table)
    state: str | None = None
    log: tuple[Line, ...] = ()
    played: Count = 0
    gone: tuple[Id, ...] = ()

    def copy(self) -> Self:
        return replace(self, table=self.table.copy())


class Fight:
    """It plays on its own copy of the position. `owns` are the creatures of the player who is acting."""

    def __init__(self, position: Position, resolve: Resolve, owns: Ids | None = None) -> None:
        self.position = position.copy()
        self._resolve, self._owns = resolve, owns
        self._sent = 0
        # The spells that have just ended with a concentration. An older file goes on to end each itself.
        self._ended: set[str] = set()
        self._loaded: tuple[str | None, Snapshot] = None, Snapshot()

    @property
    def table(self) -> Table:
        return self.position.table

    @property
    def rules(self) -> Snapshot:
        """What the rules remember now."""
        if self._loaded[0] != (state := self.position.state):
            self._loaded = state, saved.load(state, [*self.table.creatures.values()]).battle.now
        return self._loaded[1]

    @property
    def effects(self) -> list[str]:
        """Those that a step may name."""
        return [*self.rules.lasting, *self._ended]

    def trial(self) -> "Fight":
        """A copy, on which steps change nothing here."""
        return Fight(self.position, self._resolve, self._owns)

    def begin(self, melees: Iterable[Sequence[str]] = ()) -> Reply:
        """Tell the rules of the table as it is set."""
        self.table.seat(melees)
        reply = self._send(SYNC)
        self.table.seat(())
        return reply

    def look(self) -> Reply:
        """The views of the fight as it stands."""
        return self.tried(Sync())

    def tried(self, event: Event) -> Reply:
        """What the rules would say of an event of the GM's. Nothing changes."""
        trial = self.trial()
        trial._sent = self._sent  # The rules play no id twice.
        return trial._send(Step(event))

    def take(self, step: Step) -> Reply:
        """Play one step, and what follows from it by itself. Unless the reply is done, nothing changes."""
        before, self._sent = self.position, 0
        concentrating = Concentration.of(self.table, self.rules)
        self.position = before.copy()
        reply = self._play(step)
        if not isinstance(reply, Done):
            self.position = before
            return reply
        after = Concentration.of(self.table, self.rules)
        for event in concentration.following(concentrating, after, step, reply, self.table):
            if isinstance(more := self._send(Step(event)), Done):
                _add_to(reply, more)
        if isinstance(step.deed, Use | Status):
            self._ended |= concentrating.spells.keys() - self.rules.lasting
        elif not isinstance(step.deed, End):
            self._ended.clear()
        now, old = self.position, before.table
        statuses = [each.statuses for each in self.table.creatures.values()]
        self._tell(reply, [*upkeep.after(step, old, self.table)], last=True)
        if statuses != [each.statuses for each in self.table.creatures.values()]:
            more = self._send(SYNC)
            assert isinstance(more, Done), "a sync is never refused"
            _add_to(reply, more)
        now.log = log.extended(before.log, before.played, step, reply, old, self)
        now.played += 1
        now.gone += (*old.creatures.keys() - self.table.creatures, *old.zones.keys() - self.table.zones)
        return reply

    def _play(self, step: Step) -> Reply:
        deed = step.deed
        if isinstance(deed, End) and deed.effect in self._ended and deed.effect not in self.rules.lasting:
            self._ended.remove(deed.effect)
            return self._send(SYNC)
        if not isinstance(deed, Change):
            return self._send(step)
        notes = [*(deed.apply(self.table) or ())]
        reply = self._send(SYNC)
        if isinstance(reply, Done):
            self._tell(reply, notes)
        return reply

    def _tell(self, reply: Done, notes: list[Note], *, last: bool = False) -> None:
        """Add the table's notes to those of the rules, unless these have named a spell that has ended."""
        ended = {note.name for note in reply.gm.notes if note.code == "effect_ended"}
        notes = [note for note in notes if note.code != "concentration_ends" or note.name not in ended]
        public = [note for note in notes if self._is_public(note, reply)]
        for report, own in ((reply.gm, notes), (reply.players, public)):
            report.notes = [*report.notes, *own] if last else [*own, *report.notes]

    def _is_public(self, note: Note, reply: Done) -> bool:
        """Of what the table has to tell, players hear the numbers of their own side only."""
        if note.secret or note.actor is None or note.actor not in reply.players.view.order:
            return False
        return self.table.creatures[note.actor].side == PARTY or not log.has_numbers(note)

    def _send(self, step: Step) -> Reply:
        deed, position = step.deed, self.position
        if isinstance(deed, Use) and isinstance(deed.item, Gear):
            deed = replace(deed, item=deed.item.ability())
        self._sent += 1
        request = {
            "protocol": PROTOCOL,
            "id": f"host-{position.played}-{self._sent}",
            "state": position.state,
            "table": self.table.wire(),
            **msgspec.to_builtins({"event": deed, "answers": step.answers}),
            "force": step.force,
            "by": step.by,
            "owns": self._owns,
        }
        reply = self._resolve(request)
        if isinstance(reply, Done):
            position.state = reply.state
            self.table.write(reply.writes, reply.gm.view.order)
        return reply


def _add_to(reply: Done, more: Done) -> None:
    reply.gm.view, reply.players.view, reply.state = more.gm.view, more.players.view, more.state
    reply.gm.notes = [*reply.gm.notes, *more.gm.notes]
    reply.players.notes = [*reply.players.notes, *more.players.notes]
