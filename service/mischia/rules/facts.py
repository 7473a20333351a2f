"""The facts that the table owns, told afresh with every event."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, field

from .ability import Ability, SpeedChange
from .conditions import Edition, together
from .marks import Who
from .record import MAX_CREATURES, MAX_LIST, Feet, Id, Name, Number, Record, ZoneIds

OUTSIDE = "outside"
"""The zone of all ground outside the drawn ones, and the only zone of an empty map (R2)."""

PARTY = "party"
"""The side of the players' creatures."""

MAX_SPEED = 1e6
Speed = Annotated[float, Meta(ge=0, le=MAX_SPEED)]
CreatureTrait = Literal[
    "marker",
    "flyby",
    "ignores_terrain",
    "blindsight",
    "sees_invisible",
    "no_reactions",
    "no_provoking",
    "flies",
    "hovers",
    "sentinel",
    "polearm",
    "close_shot",
    "long_shot",
    "lair",
    "darkvision",
    "truesight",
    "devils_sight",
    "sure_shot",
    "sure_spell",
]
Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
Sense = Literal["blindsight", "darkvision", "truesight", "devils_sight"]
Cover = Literal["none", "half", "three_quarters"]

_SENSES = frozenset(get_args(Sense))
_NO_CREATURE = frozenset({"marker", "lair"})


class Options(Record):
    """The options of the rulings. `refusals: warn` lets every event through that can be forced."""

    # Each default is listed first, which is how the forms know it.
    player_zones: Literal["hidden", "shown"] = "hidden"
    leaving: Literal["with_move", "whole_move"] = "with_move"
    base_speed: Literal["own", "thirty"] = "own"
    refusals: Literal["refuse", "warn"] = "refuse"
    step_back: Literal["move", "free"] = "move"
    near: Literal["zone", "adjacent"] = "zone"
    edition: Edition = "2024"


class Zone(Record):
    """A part of the battlefield.

    No clear line joins it to the zones that are `screened`, and its links to `obstacles` call for a movement
    roll. Like `adjacent`, both work both ways, and may be listed at either end. `sees` is shorter where
    most zones are screened: it screens this one from all but these, and those that list it in their own.

    It may give `cover` against what comes from outside it (R41), and be `dark` (R42).
    """

    id: Id
    name: Name = ""
    adjacent: ZoneIds = ()
    difficult: bool = False
    obscuring: bool = False
    screened: ZoneIds = ()
    obstacles: ZoneIds = ()
    sees: ZoneIds | None = None
    cover: Cover = "none"
    dark: bool = False


class ToldCause(Record):
    """A reason for a status that the table keeps and ends itself, such as one of dnd5e's effects (R47)."""

    status: Id
    source: Id | None = None


class Creature(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A creature as the table has it now. Different sides are enemies.

    `zone` and `beside` are only where it starts. `statuses` are condition ids such as `prone` and `dead`.
    `speed` is its natural speed in feet, and `top_speed` the best of its other speeds. `applied` is the
    adjustment that `initiative` already includes: leave it out for a fresh roll. A `bystander` has no place
    in the turn order, and a hidden bystander is not in the fight at all. `sustains` lists the bonds (see
    `Use`) that it is still concentrating on, and `auras` those that it has without using anything.
    `unseen_by` lists the players' creatures that have no clear line to a bystander.

    A `neutral` one is nobody's enemy, and a summon takes the side of its `summoner`. `was` is the id that
    it had before it changed token. The table may know which mount it `rides`, and whom it is `grappled_by`.
    `causes` say where its statuses come from. A summon with a `bond` goes when its summoner no longer
    `sustains` that. `senses` has how far each of those traits reaches; one that has no length is near (R42).
    """

    id: Id
    side: Id
    zone: Id | None = None
    beside: Id | None = None
    hidden: bool = False
    bystander: bool = False
    initiative: Number | None = None
    applied: Annotated[int, Meta(ge=-(10**9), le=10**9)] | None = None
    statuses: Annotated[tuple[Id, ...], Meta(max_length=MAX_LIST)] = ()
    speed: Speed = 30
    top_speed: Speed = 0
    changes: Annotated[tuple[SpeedChange, ...], Meta(max_length=MAX_LIST)] = ()
    traits: Annotated[tuple[CreatureTrait, ...], Meta(max_length=MAX_LIST)] = ()
    auras: Annotated[tuple[Ability, ...], Meta(max_length=10)] = ()
    sustains: Annotated[tuple[Id, ...], Meta(max_length=MAX_LIST)] = ()
    cr: Annotated[float, Meta(ge=0, le=999)] | None = None
    unseen_by: Annotated[tuple[Who, ...], Meta(max_length=MAX_CREATURES)] = ()
    neutral: bool = False
    aloft: bool = False
    summoner: Who | None = None
    was: Id | None = None
    rides: Who | None = None
    grappled_by: Who | None = None
    causes: Annotated[tuple[ToldCause, ...], Meta(max_length=MAX_LIST)] = ()
    bond: Id | None = None
    size: Size | None = None
    senses: dict[Sense, Feet] = field(default_factory=dict)

    @property
    def present(self) -> bool:
        """Whether it can be a target (R3, R30)."""
        return not (self.statuses and together(self.statuses).absent) and _NO_CREATURE.isdisjoint(self.traits)

    @property
    def away(self) -> bool:
        """Whether it is on another plane for now (R30)."""
        return together(self.statuses).away

    @property
    def able(self) -> bool:
        """Whether it can act, and so threaten."""
        return not (self.statuses and together(self.statuses).unable) and _NO_CREATURE.isdisjoint(self.traits)

    @property
    def hovers(self) -> bool:
        return "hovers" in self.traits or "hovering" in self.statuses

    @property
    def flies(self) -> bool:
        """Whether it can fly. That alone does not put it aloft (R34)."""
        return "flies" in self.traits or "flying" in self.statuses or self.hovers


_RARE = attrgetter("statuses", "hidden", "bystander", "auras", "aloft", "summoner", "was", "rides")


def notable(creatures: Iterable[Creature]) -> list[Creature]:
    """Those who have one of the rare facts, which most rules need look for in no other creature."""
    return [each for each in creatures if any(_RARE(each)) or not _SENSES.issuperset(each.traits)]


def may_share_melee(creatures: Iterable[Creature]) -> list[str]:
    """Those of them who may be in one melee (R3). Whatever forms, joins or checks a melee asks this."""
    return [creature.id for creature in creatures if creature.present]
