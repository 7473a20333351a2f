"""What a GM sets on an item's sheet. It is stored as `flags.mischia.override` and has the last say."""

from typing import Annotated, Literal

from msgspec import Meta

from ..rules.ability import Affects, AreaBand, Shape, Trait, Trigger
from ..rules.facts import CreatureTrait
from ..rules.record import MAX_LIST, Count, Feet, Id, Number, Record

OVERRIDE_FORMAT = 3
"""Each format only adds settings and traits, so the earlier ones read as they are."""

SetBand = Literal["self", "melee", "near", "far"]
"""The range bands that a GM can set."""

Traits = Annotated[tuple[Trait, ...], Meta(max_length=50)]
Triggers = Annotated[tuple[Trigger, ...], Meta(max_length=50)]
CreatureTraits = Annotated[tuple[CreatureTrait, ...], Meta(max_length=50)]


class Speed(Record):
    """A change of speed: flat `feet`, a `factor`, or both."""

    feet: Number = 0
    factor: Literal["half", "double", "zero"] | None = None


class Settings(Record):
    """Null or left out is automatic. A list replaces the automatic one, so `traits: []` means none.

    `range` and `area` are bands. `melees` makes the area a line or cone that hits so many. `speed` is what
    the targets suffer for a round. `feet` corrects the item's own range, and `long_feet` gives it a long one,
    which makes a melee weapon thrown. `shape` and `size` correct its template. The rest are as in `Ability`.
    """

    range: SetBand | None = None
    area: AreaBand | None = None
    melees: Annotated[int, Meta(ge=1, le=1000)] | None = None
    traits: Traits | None = None
    affects: Affects | None = None
    most: Annotated[int, Meta(ge=1, le=10**7)] | None = None
    triggers: Triggers | None = None
    rounds: Count | None = None
    teleport: Feet | None = None
    speed: Speed | None = None
    feet: Feet | Literal["self", "touch", "any"] | None = None
    long_feet: Feet | None = None
    shape: Shape | Literal["none"] | None = None
    size: Feet | None = None
    reaction: bool | None = None


class ActivitySettings(Settings, kw_only=True):
    """Settings for the activity `id` alone. They win over the item's.

    `checked` says that the GM has looked at it, and is not to be told again of what is in doubt.
    """

    id: Id
    checked: bool = False


class Bearer(Record):
    """What merely having an item, or being under its effect, does to a creature.

    `aura` is an area that always surrounds it, for its allies.
    """

    traits: CreatureTraits = ()
    speed: Speed | None = None
    aura: Literal["melee", "zone", "battlefield"] | None = None


class Override(Settings, kw_only=True):
    """An item's `flags.mischia.override`, as stored. `format` is 1 to 3; a newer one is refused.

    Foundry merges flags, so write null to clear a setting. `owner` applies to whoever has the item, and
    `effect` to whoever is under one of its active effects.
    """

    format: Annotated[int, Meta(ge=1, le=10**6)]
    activities: Annotated[tuple[ActivitySettings, ...], Meta(max_length=MAX_LIST)] = ()
    owner: Bearer | None = None
    effect: Bearer | None = None
