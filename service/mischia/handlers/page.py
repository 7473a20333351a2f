"""A fight as the page stores it in the browser, which `read` and `edit` share. This is a stored format."""

from typing import Annotated, Any, Literal, Self

from msgspec import UNSET, Meta, Struct, UnsetType, field
from msgspec.structs import astuple, replace

from ..protocol import saved
from ..protocol.validate import plain
from ..rules.events import FollowUp
from ..rules.facts import Options, Zone
from ..rules.marks import Moment
from ..rules.outcomes import Exposure, Note
from ..rules.record import MAX_CREATURES, MAX_ZONES, Id, Number, Record, Round
from ..rules.state import StatusCause
from ..scenario.model import Correction, ScenarioCreature, ScenarioItem
from ..scenario.playback import Playback
from ..scenario.table import Table
from .resolve import respond

LOG_LINES = 60


def resolve(request: object) -> dict[str, Any]:
    return plain(respond(request))


class _Timer(Record):
    status: Id
    round: Round
    turn: Id | None = None
    over: bool = False


class StoredCreature(ScenarioCreature):
    """Storage of version 2 has the `timers` of its statuses, and the initiative that waits for a round."""

    timers: tuple[_Timer, ...] = ()
    next_initiative: Number | UnsetType | None = UNSET

    def upgraded(self, round_: int) -> ScenarioCreature:
        creature = ScenarioCreature(*astuple(self)[: len(ScenarioCreature.__struct_fields__)])
        if self.next_initiative is not UNSET:
            creature.corrections = (Correction(round_ + 1, self.next_initiative),)
        return creature


class StoredTable(Struct):
    creatures: Annotated[list[StoredCreature], Meta(max_length=MAX_CREATURES)]
    zones: Annotated[list[Zone], Meta(max_length=MAX_ZONES)]
    options: Options
    round: Round = 1
    turn: Id | None = None


class Blow(Record):
    """An attack or a save for the table to roll. It `deals` what the GM then types in, if anything."""

    item: ScenarioItem
    targets: tuple[str, ...]
    deals: Literal["damage", "healing"] | None = None
    used: bool = False


class Entry(Record):
    """`used` are the kinds of `follow_ups` that were taken up. What is offered has `lapsed` after its turn.

    `creatures` and `zones` have the names of those in the notes, for when they are gone.
    """

    notes: list[Note]
    exposures: tuple[Exposure, ...] = ()
    follow_ups: tuple[FollowUp, ...] = ()
    blows: tuple[Blow, ...] = ()
    used: tuple[str, ...] = ()
    lapsed: bool = False
    creatures: dict[str, str] = field(default_factory=dict)
    zones: dict[str, str] = field(default_factory=dict)


class Used(Record):
    """The title of a line about an item. `seen` is whether players knew of its user at the time."""

    actor: str
    item: str
    seen: bool


class Line(Record):
    """What the scenario's step at index `step` did."""

    step: int
    gm: Entry
    players: Entry
    used: Used | None = None


class Fight(Struct):
    """Where the scenario's steps have led. The page keeps the scenario beside it."""

    table: StoredTable
    state: str | None
    log: list[Line]

    @classmethod
    def of(cls, playback: Playback, log: list[Line]) -> Self:
        table = playback.table
        creatures = [StoredCreature(*astuple(each)) for each in table.creatures.values()]
        zones = [*table.zones.values()]
        stored = StoredTable(creatures, zones, table.settings, table.round, table.acting)
        return cls(stored, playback.state, log[-LOG_LINES:])

    def playback(self, request_id: str) -> Playback:
        stored = self.table
        creatures = [each.upgraded(stored.round) for each in stored.creatures]
        table = Table(creatures, stored.zones, stored.options, stored.round, stored.turn)
        return Playback(table, resolve, self._state_with_timers(), request_id[:100])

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
