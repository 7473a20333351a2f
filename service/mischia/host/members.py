"""A creature as the host keeps it: the rules' facts, and the figures that the rules never see."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, field

from ..rules.ability import Ability
from ..rules.facts import Creature, ToldCause
from ..rules.record import Count, Id, Name, Number, Record, Round
from .figures import Attacks, Bonus, Counter, DamageTypes, Score, Stat, Upcast

MAX_ITEMS = 1000


class Gear(Ability):
    """An ability with the figures that the table rolls by. They are only shown.

    So is what its description `says` that puts it in doubt. Using it `spends` as much as its `cost` of the
    counter of that id.

    `temp_hp` are the dice of the temporary hit points that it gives, and `max_hp` what it adds to a maximum.
    Each of its `darts`, rays or beams has its own target and `damage`, and its own attack roll if any.
    A spell's figures are those of its `spell_level`, and `upcast` is what they gain above it.
    """

    to_hit: Bonus | None = None
    dc: Score | None = None
    save: Stat | None = None
    damage: Name = ""
    healing: Name = ""
    temp_hp: Name = ""
    max_hp: Name = ""
    darts: Annotated[int, Meta(ge=1, le=99)] = 1
    upcast: Upcast | None = None
    says: Name = ""
    spends: Id | None = None
    cost: Score = 1

    def ability(self) -> Ability:
        return Ability(*(getattr(self, key) for key in Ability.__struct_fields__))


class Correction(Record):
    """The initiative that a creature has on the other side of the start of this round (R16, R29)."""

    round: Round
    initiative: Number | None


class Member(Creature):
    """`hp` is its hit point maximum, of which it has lost `wounds`. `hero` is its id in the kept party.

    `level` is a character's, or the one at which a monster casts. `saves` has each bonus that is not just
    its score's modifier.

    Only play sets the `corrections` of its initiative, which wait for a new round or have taken hold in one.
    A new field is part of the creature's sheet, unless it is listed in `_OF_ONE_FIGHT`.
    """

    name: Name = ""
    portrait: Annotated[str, Meta(max_length=2**18)] = ""
    items: Annotated[tuple[Gear, ...], Meta(max_length=MAX_ITEMS)] = ()
    hp: Annotated[int, Meta(ge=1, le=10**7)] | None = None
    wounds: Count = 0
    temp_hp: Count = 0
    ac: Score | None = None
    initiative_bonus: Bonus | None = None
    level: Annotated[int, Meta(ge=1, le=30)] | None = None
    scores: dict[Stat, Score] = field(default_factory=dict)
    saves: dict[Stat, Bonus] = field(default_factory=dict)
    resistances: DamageTypes = ()
    immunities: DamageTypes = ()
    vulnerabilities: DamageTypes = ()
    multiattack: Annotated[tuple[Attacks, ...], Meta(max_length=20)] = ()
    counters: Annotated[tuple[Counter, ...], Meta(max_length=200)] = ()
    corrections: tuple[Correction, ...] = ()
    hero: Id | None = None

    @property
    def called(self) -> str:
        return self.name or self.id

    def wire(self) -> dict[str, Any]:
        """What the rules are told of it."""
        facts = Creature(*(getattr(self, key) for key in Creature.__struct_fields__))
        if "unconscious" in self.statuses and self.hp is not None and self.wounds >= self.hp:
            facts.causes = (ToldCause("unconscious"),)
        return {**msgspec.to_builtins(facts), "name": self.name}

    def sheet(self) -> dict[str, Any]:
        """What it is, as against what has happened to it: the fields that go with it to another fight."""
        fields = {key: getattr(self, key) for key in self.__struct_fields__ if key not in _OF_ONE_FIGHT}
        return fields | {"name": self.called, "statuses": tuple(s for s in self.statuses if s in _BY_NATURE)}


_OF_ONE_FIGHT = {
    *("id", "zone", "beside", "hidden", "bystander", "unseen_by", "aloft", "was", "summoner", "bond"),
    *("initiative", "applied", "corrections", "wounds", "temp_hp", "sustains", "causes"),
    *("rides", "grappled_by"),
}
_BY_NATURE = ("flying", "hovering")
