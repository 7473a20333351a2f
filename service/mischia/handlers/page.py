"""A fight as the page stores it in the browser, which `read` and `edit` share. This is a stored format."""

from typing import Annotated, Self

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import astuple, replace

from ..host import fight as host
from ..host.log import Line
from ..host.members import Correction, Member
from ..host.table import Table
from ..protocol import saved
from ..rules.facts import Options, Zone
from ..rules.marks import Moment
from ..rules.record import MAX_CREATURES, MAX_ZONES, Id, Number, Record, Round
from ..rules.state import StatusCause


class _Timer(Record):
    status: Id
    round: Round
    turn: Id | None = None
    over: bool = False


class StoredCreature(Member):
    """Storage of version 2 has the `timers` of its statuses, and the initiative that waits for a round."""

    timers: tuple[_Timer, ...] = ()
    next_initiative: Number | UnsetType | None = UNSET

    def upgraded(self, round_: int) -> Member:
        creature = Member(*astuple(self)[: len(Member.__struct_fields__)])
        if self.next_initiative is not UNSET:
            creature.corrections = (Correction(round_ + 1, self.next_initiative),)
        return creature


class StoredTable(Struct):
    creatures: Annotated[list[StoredCreature], Meta(max_length=MAX_CREATURES)]
    zones: Annotated[list[Zone], Meta(max_length=MAX_ZONES)]
    options: Options
    round: Round = 1
    turn: Id | None = None


class Fight(Struct):
    """Where the scenario's steps have led. The page keeps the scenario beside it."""

    table: StoredTable
    state: str | None
    log: list[Line]

    @classmethod
    def of(cls, position: host.Position) -> Self:
        table = position.table
        creatures = [StoredCreature(*astuple(each)) for each in table.creatures.values()]
        stored = StoredTable(creatures, [*table.zones.values()], table.options, table.round, table.turn)
        return cls(stored, position.state, [*position.log])

    def position(self, played: int) -> host.Position:
        stored = self.table
        table = Table.of(
            (each.upgraded(stored.round) for each in stored.creatures), stored.zones, stored.options
        )
        table.round, table.turn = stored.round, stored.turn if stored.turn in table.creatures else None
        return host.Position(table, self._state_with_timers(), tuple(self.log), played)

    def _state_with_timers(self) -> str | None:
        """Each timer that is still running becomes the cause of its status."""
        if not any(each.timers for each in self.table.creatures):
            return self.state
        kept = saved.load(self.state, self.table.creatures)
        records = kept.battle.now.creatures
        for each in (each for each in self.table.creatures if each.id in records):
            timed = (StatusCause(t.status, until=Moment(t.round, t.turn)) for t in each.timers if not t.over)
            records[each.id] = replace(records[each.id], causes=(*records[each.id].causes, *timed))
        return saved.dump(kept)
