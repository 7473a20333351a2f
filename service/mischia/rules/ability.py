"""What a spell, weapon or feature is, in the book's own feet and shapes."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from .record import Count, Feet, Id, Name, Number, Record

RangeBand = Literal["self", "melee", "near", "far", "gm"]
RANGE_BANDS: tuple[RangeBand, ...] = get_args(RangeBand)
"""From the narrowest to the widest."""
AreaBand = Literal["none", "melee", "zone", "battlefield"]
Shape = Literal["sphere", "circle", "cylinder", "cube", "square", "emanation", "line", "cone", "wall"]
Affects = Literal["creatures", "allies", "enemies", "nobody"]
Trigger = Literal["enter", "reached", "start", "end"]
Trait = Literal[
    "zone",
    "aura",
    "difficult",
    "obscuring",
    "push",
    "pull",
    "teleport",
    "dash",
    "disengage",
    "dash_or_disengage",
    "no_reactions",
    "chosen",
    "wall",
    "solid",
    "ground",
    "flee",
    "flee_reaction",
    "free_move",
    "grapple",
    "swallow",
    "blocks_sight",
    "darkness",
    "exposes_within",
    "companion",
    "ignores_cover",
]


class SpeedChange(Record):
    """One source's effect on a creature's speed: flat feet, a factor, or both."""

    source: Id
    feet: Number = 0
    factor: Literal["half", "double", "zero"] | None = None
    name: Name = ""


class Ability(Record):
    """One way of using an item. Lengths are in feet, as printed.

    `range` is a weapon's normal range; `reach` is set beside it when the weapon also strikes in melee.
    `any` is unlimited and `gm` unknown. `size` is the radius, side or length of `shape`, and `areas`
    is how many such shapes are placed. `range_band`, `area_band` and `melees` overrule the conversion.

    `affects` narrows an area to the user's allies or enemies; without an area it says whom to offer as
    targets, and `nobody` means that none is asked for. With the trait `chosen` the user picks among those
    an area catches, up to `most`. A lasting area (trait `zone` or `aura`) stays for `rounds`, or until it is
    ended, and reports creatures on its `triggers`: they `enter` it, it moves and they are `reached`, or they
    `start` or `end` a turn in it. `teleport` is how far that trait carries the user (0: unlimited), and
    `speed` is a change that lasts a round and that no effect on the table will show.

    A `wall` may be laid across a link, and so may a `zone` in the shape of one. There it lasts as an area
    does, and whoever crosses it `enter`s it. A `solid` one lets nothing through.

    Using a `reaction` spends it. One who cannot act uses only what takes `no_action` (R45). An area on the
    `ground` misses those aloft. `flee` and `flee_reaction` may drive the targets off, on nothing or on their
    reaction, and `free_move` gives the user a move.

    One that `needs_sight` is aimed at what its user can see (R42). A wall that `blocks_sight` hides its two
    sides from each other, and an area of `darkness` those in it. With `exposes_within`, moving about in an
    area counts as entering it. A teleport may take a `companion`. Against one that `ignores_cover`,
    only total cover counts.

    One in `doubt` may have been misread, and is never refused until the GM has checked it.
    """

    range: Feet | Literal["self", "touch", "any", "gm"]
    identifier: Name = ""
    name: Name = ""
    long_range: Feet | None = None
    reach: Feet | None = None
    attack: Literal["melee", "ranged"] | None = None
    shape: Shape | None = None
    size: Feet = 0
    areas: Annotated[int, Meta(ge=1, le=1000)] = 1
    spell_level: Annotated[int, Meta(ge=0, le=99)] | None = None
    gained_at: Annotated[int, Meta(ge=0, le=99)] | None = None
    cr: Annotated[float, Meta(ge=0, le=999)] | None = None
    affects: Affects = "creatures"
    most: Annotated[int, Meta(ge=1, le=10**7)] | None = None
    traits: Annotated[tuple[Trait, ...], Meta(max_length=50)] = ()
    triggers: Annotated[tuple[Trigger, ...], Meta(max_length=50)] = ()
    rounds: Count | None = None
    concentration: bool = False
    teleport: Feet = 0
    speed: SpeedChange | None = None
    range_band: RangeBand | None = None
    area_band: AreaBand | None = None
    melees: Annotated[int, Meta(ge=1, le=1000)] | None = None
    reaction: bool = False
    no_action: bool = False
    needs_sight: bool = False
    doubt: bool = False

    @property
    def called(self) -> str:
        return self.name or self.identifier

    @property
    def wall(self) -> bool:
        """Whether it may be laid across a link (R33)."""
        traits = self.traits
        return "wall" in traits or "solid" in traits or (self.shape == "wall" and "zone" in traits)
