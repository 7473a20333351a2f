"""What earlier releases stored in the browser: a fight of version 1 or 2, and what was prepared."""

from typing import Any, Literal, Self

import msgspec
from msgspec import UNSET, Struct, UnsetType, field
from msgspec.structs import astuple, replace

from ..host.fight import Position
from ..host.log import Line
from ..host.members import Correction, Member
from ..host.table import Table
from ..protocol import MalformedError, saved
from ..rules.facts import Options, Zone
from ..rules.marks import Moment
from ..rules.record import Id, Number, Record, Round
from ..rules.state import StatusCause


class _Earlier(Struct):
    """`left` is in milliseconds."""

    name: str
    scenario: Any
    left: float = 0


class Stored(Struct):
    """The party and the encounters beside these are as in an exported file."""

    version: Literal[1]
    earlier: list[_Earlier] = field(default_factory=list)


class _Timer(Record):
    status: Id
    round: Round
    turn: Id | None = None
    over: bool = False


class _Creature(Member):
    """Version 2 has the `timers` of its statuses, and the initiative that waits for a round."""

    timers: tuple[_Timer, ...] = ()
    next_initiative: Number | UnsetType | None = UNSET

    def upgraded(self, round_: int) -> Member:
        creature = Member(*astuple(self)[: len(Member.__struct_fields__)])
        if self.next_initiative is not UNSET:
            creature.corrections = (Correction(round_ + 1, self.next_initiative),)
        return creature


class _Table(Struct):
    creatures: list[_Creature]
    zones: list[Zone]
    options: Options
    round: Round = 1
    turn: Id | None = None


class _Scenario(Struct):
    creatures: list[dict[str, Any]]
    steps: list[dict[str, Any]]
    title: str = ""


class StoredFight(Struct):
    """`marks` say how many steps there were before each click. Version 1 has the `bonuses` apart."""

    version: Literal[1, 2]
    scenario: dict[str, Any]
    table: Any = None
    state: Any = None
    log: Any = None
    marks: list[int] = field(default_factory=list)
    bonuses: dict[str, int] = field(default_factory=dict)

    @classmethod
    def read(cls, stored: dict[str, Any]) -> Self:
        """Raises ValidationError, unless at least its scenario has the right shape."""
        fight = msgspec.convert(stored, cls)
        msgspec.convert(fight.scenario, _Scenario)
        for each in (*fight.scenario["creatures"], *fight.scenario["steps"]):
            if each.get("do", "add_creature") == "add_creature" and str(each.get("id")) in fight.bonuses:
                each.setdefault("initiative_bonus", fight.bonuses[each["id"]])
        return fight

    @property
    def title(self) -> str:
        return str(self.scenario.get("title", ""))

    def position(self) -> Position | None:
        """None if it is damaged."""
        try:
            stored = msgspec.convert(self.table, _Table)
            state = _with_timers(msgspec.convert(self.state, str | None), stored.creatures)
            log = msgspec.convert(self.log, tuple[Line, ...])
        except (msgspec.ValidationError, MalformedError):
            return None
        table = Table.of(
            (each.upgraded(stored.round) for each in stored.creatures), stored.zones, stored.options
        )
        table.round, table.turn = stored.round, stored.turn if stored.turn in table.creatures else None
        for id in table.creatures.keys() & self.bonuses:
            if table.creatures[id].initiative_bonus is None:
                table.change(id, initiative_bonus=self.bonuses[id])
        steps = self.scenario["steps"]
        gone = (str(step.get("id")) for step in steps if step.get("do") in ("remove_creature", "remove_zone"))
        replaced = (str(step["was"]) for step in steps if step.get("was"))
        return Position(table, state, log, len(steps), (*gone, *replaced))


def _with_timers(state: str | None, creatures: list[_Creature]) -> str | None:
    """Each timer that is still running becomes the cause of its status."""
    if not any(each.timers for each in creatures):
        return state
    kept = saved.load(state, creatures)
    records = kept.battle.now.creatures
    for each in (each for each in creatures if each.id in records):
        timed = (StatusCause(t.status, until=Moment(t.round, t.turn)) for t in each.timers if not t.over)
        records[each.id] = replace(records[each.id], causes=(*records[each.id].causes, *timed))
    return saved.dump(kept)
