"""The records of formats 1 and 2. Format 2 adds walls, carrying, departures and the timeline."""

from typing import Annotated, Any

from msgspec import Meta, Raw, field

from ...rules.ability import SpeedChange
from ...rules.events import Spend
from ...rules.record import MAX_CREATURES, MAX_LASTING, MAX_LIST, Count, Feet, Id, Ids, Number, Record
from ...rules.state import Adjustment, Carried, Spot

Effect = dict[str, Any]
"""As today's `Lasting`, but `until` is the round in which it ends."""

Effects = Annotated[tuple[Effect, ...], Meta(max_length=MAX_LASTING)]
Exposed = tuple[tuple[Id, Id], ...]
"""Pairs of an effect and a creature."""


class Spent(Record):
    moves: Count = 0
    dashes: Count = 0
    disengaged: bool = False
    reacted: bool = False
    teleport: Feet | None = None
    strike: Id | None = None
    or_strike: Ids = ()
    ready: Spend = "move"
    stopped: bool = False


class Hindrance(Record):
    """It lasts until round `until` ends."""

    creature: Id
    change: SpeedChange
    until: Count


class UndoRecord(Record):
    """What one event overwrote. Of the `lasting` effects as they were, it `ended` some, and `made` others."""

    round: Count
    movers: Ids = ()
    spots: dict[Id, Spot] = field(default_factory=dict)
    spent: dict[Id, Spent] = field(default_factory=dict)
    melees: tuple[Ids, ...] = ()
    alone: Ids = ()
    lasting: Effects | None = None
    hindrances: tuple[Hindrance, ...] | None = None
    exposed: Exposed | None = None
    stood: bool = False
    attacked: bool = False
    turn: Id | None = None
    made: Ids = ()
    ended: Ids = ()
    bases: dict[Id, Id] = field(default_factory=dict)
    statuses: tuple[tuple[Id, Id, bool], ...] = ()
    aloft: dict[Id, bool] = field(default_factory=dict)
    elevations: dict[Id, Number] = field(default_factory=dict)
    carried: dict[Id, Carried | None] = field(default_factory=dict)
    departures: Raw = Raw()


class Departure(Record):
    mover: Id
    attackers: Ids
    before: UndoRecord
    fresh: bool = False
    offered: bool = False


class Expired(Record):
    """An effect that ran out at this moment, with these creatures `inside` and those effects `above`."""

    effect: Effect
    round: Count
    turn: Id | None = None
    after: Ids = ()
    inside: Ids = ()
    above: Ids = ()


class PastRound(Record):
    """With `as_before`, its adjustments are those of the round listed before it."""

    turn: Id | None = None
    spent: dict[Id, Spent] = field(default_factory=dict)
    adjustments: dict[Id, Adjustment] = field(default_factory=dict)
    tied: Ids = ()
    due: dict[Id, int] = field(default_factory=dict)
    hindrances: tuple[Hindrance, ...] = ()
    as_before: bool = False


class PastTurn(Record):
    round: Count
    turn: Id | None = None
    acting: Id | None = None
    exposed: Exposed = ()
    spent: dict[Id, Spent] = field(default_factory=dict)


class Timeline(Record):
    """For each of a creature's latest `reactions`, the round of that creature's last turn before it."""

    rounds: Annotated[dict[Count, PastRound], Meta(max_length=MAX_LIST)] = field(default_factory=dict)
    turns: Annotated[tuple[PastTurn, ...], Meta(max_length=MAX_LIST)] = ()
    reactions: dict[Id, tuple[Annotated[int, Meta(ge=-2, le=10**6)], ...]] = field(default_factory=dict)


class State(Record):
    """`past` is format 1's previous round."""

    round: Count = 0
    turn: Id | None = None
    spots: Annotated[dict[Id, Spot], Meta(max_length=MAX_CREATURES)] = field(default_factory=dict)
    melees: Annotated[tuple[Ids, ...], Meta(max_length=MAX_CREATURES)] = ()
    spent: dict[Id, Spent] = field(default_factory=dict)
    adjustments: dict[Id, Adjustment] = field(default_factory=dict)
    lasting: Effects = ()
    hindrances: tuple[Hindrance, ...] = ()
    acting: Id | None = None
    exposed: Exposed = ()
    past: PastRound | None = None
    history: Annotated[tuple[Raw, ...], Meta(max_length=100)] = ()
    carried: dict[Id, Carried] = field(default_factory=dict)
    grappled: Ids = ()
    aloft: Ids = ()
    departures: Annotated[tuple[Departure, ...], Meta(max_length=MAX_LIST)] = ()
    expired: Annotated[tuple[Expired, ...], Meta(max_length=MAX_LASTING)] = ()
    exits: dict[Id, Id] = field(default_factory=dict)
    reached: tuple[Count, Id | None] | None = None
    timeline: Raw = Raw()


class Saved(Record):
    format: int
    battle: State
    seen: str = ""
    map: int = 0
