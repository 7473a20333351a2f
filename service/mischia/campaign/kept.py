"""What a campaign keeps. These are stored formats: see `store.VERSION`."""

from typing import Any

from msgspec import field

from ..host.fight import Position
from ..host.members import Member
from ..rules.facts import Options, Zone
from ..rules.record import Record
from .documents import Shelf


class KeptFight(Record):
    """`left` is when it was left for another, in seconds since 1970.

    One that is `unchanged` can be had again as it is, so it is not kept when it is left. `numbers` are those
    by which players know the creatures whose own numbers would give a hidden one away.
    """

    id: str
    title: str
    position: Position
    left: float = 0
    unchanged: bool = False
    numbers: dict[str, int] = field(default_factory=dict)


class Unplayed(Record):
    """An earlier fight from a browser, of which there is only the `scenario` so far."""

    title: str
    scenario: Any
    left: float = 0


class Encounter(Record):
    """The party joins it in the zone `start`."""

    name: str
    options: Options
    zones: tuple[Zone, ...]
    creatures: tuple[Member, ...]
    start: str | None = None


class Seat(Record):
    """A player's browser. `hero` is the id of the one that it plays: in the party, or else in the fight."""

    hero: str | None = None
    name: str = ""
    removed: bool = False


class Waiting(Record):
    """A player's `step` that needs the GM's answer. It lapses when the fight or the turn is another."""

    step: dict[str, Any]
    creature: str
    moment: tuple[str, int, str | None]


OPEN = Shelf("open", str)
"""The id of the fight on the board."""

FIGHTS = Shelf("fight", KeptFight)
HELD = Shelf("held", KeptFight)
"""The open fight as players go on seeing it, while the turn is that of a creature they do not know of."""

UNPLAYED = Shelf("unplayed", Unplayed)
HEROES = Shelf("hero", Member)
EXPORTED_AS = Shelf("exported_as", str)
"""The name that a hero has in Foundry, by which a new export finds it."""

ENCOUNTERS = Shelf("encounter", Encounter)
SEATS = Shelf("seat", Seat, undoable=False)
WAITING = Shelf("waiting", Waiting, undoable=False)
VIEW_ONLY = Shelf("view_only", bool, undoable=False)
