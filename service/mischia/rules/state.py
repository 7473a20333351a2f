"""The model of a fight: all that the rules remember from one request to the next.

The table and the state
    The table (Foundry, the board or a scenario) owns the creatures, the map, the round and the turn, and
    tells them afresh with each request. The state is what the rules have worked out. Its heart is a
    `Snapshot`, which has one record for each creature and one for each lasting effect. A snapshot also
    copies the few facts of the table that the rules may change, such as statuses, so that these can be
    taken back too.

A field says what it is
    Nothing else lists the fields. Each declares three things in its type, with the marks of `marks.py`:
    - Whom it names. A `Who` goes when that creature leaves the fight, and an `Origin` stays. Both follow a
      creature that changes token (`roster.py`).
    - How long it lasts. A field marked `Lasts.TURN` or `Lasts.ROUND` returns to its default when that is
      over. Any other does when combat ends, unless it is marked `Lasts.ALWAYS`.
    - When it runs out. A `Timed` record is dropped at its moment (`timeline.py`).

Undo and redo
    `engine.play` takes a snapshot before each event and another after it. The two are cut down to what
    differs, and kept as a `Step`. Undo restores the first and redo the second (`history.py`). Since only
    what differs is restored, a spell that has ended for another reason stays ended.

Stepping back
    When a turn or a round is left, the fields that last only that long are put away under its name. They are
    taken out again if the GM returns to it. What time itself does, such as ending a spell, is kept as a
    pair of snapshots too, in a `Crossing`. Passing that moment in the other direction takes it back.

Mending
    A restored snapshot may no longer fit the table: someone has died since, or a zone was deleted. The same
    holds for the state at the start of any request. `mending.py` makes it fit, in the same way in both cases.

Conditions
    The table says which statuses a creature has, and `conditions.py` what each does. A `StatusCause` says
    why it has one, and until when. A status lasts while any of its causes does (`causes.py`).

This is a stored format: `protocol/saved.py` has its version. Positions, elevations and circles are the
canvas's. The rules only keep them, so that undo restores them too.
"""

from collections.abc import Iterator, Mapping
from typing import Annotated

from msgspec import Meta, Raw, Struct, field

from .ability import Affects, AreaBand, SpeedChange, Trait, Trigger
from .events import How, Save, Spend
from .facts import OUTSIDE
from .marks import Lasts, Moment, Origin, Timed, Where, Who
from .record import MAX_CREATURES, MAX_LASTING, Count, Feet, Name, Number, Point, Record

Serial = Annotated[int, Meta(ge=0, le=2**53)]
"""A number that the fight gives out once. 0 is none."""


class Spot(Record, array_like=True):
    """Where a creature is. `stale` is where its token still stands, if the table has yet to move it `at`."""

    zone: Where
    at: Point | None = None
    stale: Point | None = None


class Carried(Record):
    """Who carries a creature, and how. One that the table has `told` of lasts as long as the table says."""

    by: Origin
    how: How
    told: bool = False


class StatusCause(Timed):
    """One reason why a creature has a status (R47).

    It may also end on a `save`, or with the `concentration` of its source. A grapple that the rules follow
    is `held`, and ends when its source must let go.
    """

    status: Name
    source: Origin | None = None
    save: Save | None = None
    concentration: Serial = 0
    held: bool = False


class Hindrance(Timed):
    """A change of speed that the table does not show."""

    change: SpeedChange


class Reaction(Timed):
    """A reaction that was used or taken away. It lasts until its owner's next turn starts (R8)."""


class Adjustment(Record):
    """An initiative adjustment in force, and the changes that add up to it."""

    points: Annotated[int, Meta(ge=-(10**10), le=10**10)]
    because: tuple[SpeedChange, ...]


class Departure(Record):
    """A move that was attacked on its way out. `move` is what it changed of the mover and of its load.

    If the mover is stopped, the GM is `offered` to put it back (R28).
    """

    attackers: tuple[Who, ...]
    move: "Change"
    offered: bool = False


class CreatureState(Record):
    """All that the rules remember of one creature. Every field needs a default."""

    spot: Annotated[Spot, Lasts.ALWAYS] = Spot(OUTSIDE)
    # Those with the same number are in one melee. One that stands alone has a number of its own.
    melee: Serial = 0
    carried: Carried | None = None
    # The zone beyond the link that it guards (R40).
    guards: Where | None = None
    adjustment: Adjustment | None = None
    causes: tuple[StatusCause, ...] = ()
    hindrances: tuple[Hindrance, ...] = ()
    reactions: tuple[Reaction, ...] = ()
    # What it concentrates on, where the table names no bond for that.
    concentration: Serial = 0
    # It is grappled, and the rules have looked for whoever holds it.
    holder_sought: bool = False

    # The table's own facts, as the rules last saw them or made them.
    statuses: Annotated[tuple[Name, ...], Lasts.ALWAYS] = ()
    aloft: Annotated[bool, Lasts.ALWAYS] = False
    elevation: Annotated[Number, Lasts.ALWAYS] = 0

    moves: Annotated[Count, Lasts.ROUND] = 0
    dashes: Annotated[Count, Lasts.ROUND] = 0
    departure: Annotated[Departure | None, Lasts.ROUND] = None
    # The points of an adjustment that had yet to take hold when the round was left.
    due: Annotated[int | None, Lasts.ROUND] = None

    # How far it has been promised a teleport.
    teleport: Annotated[Feet | None, Lasts.TURN] = None
    # Whether that teleport may take one more along, and whom.
    has_room: Annotated[bool, Lasts.TURN] = False
    companion: Annotated[Who | None, Lasts.TURN] = None
    # What its next move will spend.
    ready: Annotated[Spend, Lasts.TURN] = "move"
    # It may yet make its opportunity attack on one of these.
    strikes: Annotated[tuple[Who, ...], Lasts.TURN] = ()
    # Nothing but the opportunity attacks has happened since its departure.
    under_attack: Annotated[bool, Lasts.TURN] = False
    disengaged: Annotated[bool, Lasts.TURN] = False
    stopped: Annotated[bool, Lasts.TURN] = False
    # The lasting effects that have named it as their target (R26).
    exposed: Annotated[tuple[Where, ...], Lasts.TURN] = ()


class Lasting(Timed):
    """A spell-made zone, lying on `base`; an aura; a patch, which `holds` a melee; a wall, `across` a link;
    or a mark on every zone that is not screened from its `origin`.

    `spares` is None while the effect goes by `affects` alone. One that takes `concentration` ends with its
    `bond`, if the table names one, and otherwise with the concentration that it is `sustained_by`. One of a
    higher `rank` lies on top.
    """

    id: Where
    name: Name
    owner: Origin
    area: AreaBand
    rank: Count = 0
    base: Where | None = None
    traits: tuple[Trait, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    affects: Affects = "creatures"
    spares: tuple[Who, ...] | None = None
    concentration: bool = False
    bond: Name | None = None
    sustained_by: Serial = 0
    size: Feet = 0
    circle: tuple[Number, Number, Number] | None = None
    holds: tuple[Who, ...] = ()
    origin: Where | None = None
    across: Annotated[tuple[Where, ...], Meta(max_length=2)] = ()

    @property
    def wall(self) -> bool:
        """One that lies across nothing is waiting for the GM to lay it."""
        return "wall" in self.traits

    @property
    def patch(self) -> bool:
        return self.area == "melee" and "aura" not in self.traits

    @property
    def bearer(self) -> str | None:
        """Whom an aura follows. Notes on the aura name it as their actor, and are hidden with it."""
        return self.owner if "aura" in self.traits else None


class Snapshot(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The fight at one instant."""

    creatures: Annotated[dict[Who, CreatureState], Meta(max_length=MAX_CREATURES), Lasts.ALWAYS] = field(
        default_factory=dict
    )
    lasting: Annotated[dict[Where, Lasting], Meta(max_length=MAX_LASTING)] = field(default_factory=dict)
    # At a table that keeps no turns, a turn lasts while the same creature is acting.
    acting: Annotated[Who | None, Lasts.TURN] = None
    # Whose turn it was when the round was left, and the order of those who then shared an initiative.
    left_in: Annotated[Who | None, Lasts.ROUND] = None
    tied: Annotated[tuple[Who, ...], Lasts.ROUND] = ()


class Change(Record, array_like=True):
    """Two snapshots, cut down to what differs between them."""

    before: Snapshot
    after: Snapshot


class Label(Record, array_like=True):
    """What the GM is told of a step: the request that played it, `what` it was, whose, and with what item."""

    id: Name
    what: Name
    who: tuple[Who, ...]
    item: Name


class Step(Record, array_like=True):
    """One thing that can be undone, and when it was played. `movers` is empty unless it was a move."""

    label: Label
    moment: Moment
    movers: tuple[Who, ...]
    change: Change


class PutAway(Record, array_like=True):
    """The fields of one turn, or of one whole round, as they were when it was left."""

    span: Lasts
    round: Count
    turn: Who | None
    change: Change


class Crossing(Record, array_like=True):
    """What happened when the clock last crossed a moment: forward if it is `passed`, and otherwise back."""

    moment: Moment
    passed: bool
    change: Change


class Timeline(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The other turns and rounds, be they behind or ahead, for a GM who steps through them (R29)."""

    put_away: list[PutAway] = field(default_factory=list)
    crossings: list[Crossing] = field(default_factory=list)


class State(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The fight as it is `now`, and what it takes to get back to how it was. Undo changes only the first."""

    now: Snapshot = field(default_factory=Snapshot)
    round: Count = 0
    turn: Origin | None = None
    # The turn order, as last seen. It tells where the turn of one who has left would have come.
    order: tuple[Who, ...] = ()
    # The latest number given out.
    serial: Serial = 0
    # Where those go whose zone is deleted, and the zone under each spell-made one that has lately ended.
    exits: dict[Where, Where] = field(default_factory=dict)
    bases: dict[Where, Where] = field(default_factory=dict)
    # The round in which something was last played, and the turn that the GM has stepped back from since.
    played: Count = 0
    reached: Moment | None = None
    # The `Step`s, oldest first, and the `Timeline`. Most requests need none, so they stay encoded.
    undo: Annotated[tuple[Raw, ...], Meta(max_length=100)] = ()
    redo: Annotated[tuple[Raw, ...], Meta(max_length=100)] = ()
    timeline: Raw = Raw()


def carriers(carried: Mapping[str, Carried], creature: str) -> Iterator[str]:
    """Who carries the creature, then who carries that one, and so on."""
    for _ in carried:
        if creature not in carried:
            break
        creature = carried[creature].by
        yield creature
