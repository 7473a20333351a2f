"""The parts of a stat block that the table rolls and counts by."""

from typing import Annotated, Literal

from msgspec import Meta

from ..dnd5e.stored.defences import Bypass
from ..dnd5e.stored.limits import Returns
from ..rules.record import Feet, Id, Name, Record

Bonus = Annotated[int, Meta(ge=-999, le=999)]
Score = Annotated[int, Meta(ge=0, le=999)]
D20 = Annotated[int, Meta(ge=1, le=20)]
DamageType = Literal[
    "acid",
    "bludgeoning",
    "cold",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "piercing",
    "poison",
    "psychic",
    "radiant",
    "slashing",
    "thunder",
]
DamageTypes = Annotated[tuple[DamageType, ...], Meta(max_length=50)]
Bypasses = Annotated[tuple[Bypass, ...], Meta(max_length=50)]


class Attacks(Record):
    """One part of a Multiattack: this many uses of the `item` of that name or of `others`, or of any attack.

    Where their number is rolled, `dice` take the place of the `count`. A part that is made `instead` begins
    another way to spend the whole Multiattack.
    """

    item: Name = ""
    count: Annotated[int, Meta(ge=1, le=99)] = 1
    others: Annotated[tuple[Name, ...], Meta(max_length=20)] = ()
    instead: bool = False
    dice: Name = ""


class Upcast(Record):
    """What a spell gains for `every` so many levels above its own, or a cantrip at levels 5, 11 and 17.

    Each field is added to the item's of that name. A cantrip's figures have had it added `times` already.
    """

    damage: Name = ""
    healing: Name = ""
    temp_hp: Name = ""
    max_hp: Name = ""
    pool: Name = ""
    darts: Score = 0
    size: Feet = 0
    every: Annotated[int, Meta(ge=1, le=9)] = 1
    times: Score = 0


class Counter(Record):
    """Uses that come back by themselves: as its owner's `turn` starts, on a d6 of `recharge` or more then,
    or after a `short` or a `long` rest.

    The `id` of spell slots is `slot-1` to `slot-9`, or `pact`. Those of legendary actions and resistances are
    `legendary` and `resistance`.
    """

    id: Id
    most: Score
    returns: Returns = "long"
    name: Name = ""
    recharge: Annotated[int, Meta(ge=1, le=6)] = 6
