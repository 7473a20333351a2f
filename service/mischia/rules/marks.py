"""What a field of the state says about itself: what it names, and how long it lasts. See `state.py`."""

from enum import Enum, IntEnum, auto
from typing import Annotated

from .record import Count, Id, Record


class Names(Enum):
    CREATURE = auto()
    ORIGIN = auto()
    PLACE = auto()


Who = Annotated[Id, Names.CREATURE]
"""A creature. When it leaves the fight, what names it goes too: the entry, the item or the whole record."""

Origin = Annotated[Id, Names.ORIGIN]
"""The creature that something came from. It is still named after it has left the fight."""

Where = Annotated[Id, Names.PLACE]
"""A zone or a lasting effect. A spell-made zone has the id of its effect."""


class Lasts(IntEnum):
    """How long a field keeps its value before it goes back to its default. `FIGHT` needs no saying."""

    TURN = auto()
    ROUND = auto()
    FIGHT = auto()
    ALWAYS = auto()


class Moment(Record, array_like=True):
    """The start or the `end` of a creature's turn. With no `turn`, it is the start of the round.

    If that creature leaves the fight, the moment becomes the start of the turn after its own.
    """

    round: Count
    turn: Origin | None = None
    end: bool = False


class Timed(Record, kw_only=True):
    """The base of a record that is dropped when the clock reaches `until`."""

    until: Moment | None = None
