"""A creature as the host keeps it: the rules' facts, and the figures that the rules never see."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, field

from ..rules.ability import Ability
from ..rules.events import Stat
from ..rules.facts import Creature, ToldCause
from ..rules.record import Count, Id, Name, Number, Record, Round
from .figures import Attacks, Bonus, Bypasses, Counter, DamageTypes, Score, Upcast

MAX_ITEMS = 1000

HpChange = Annotated[int, Meta(ge=-(10**7), le=10**7)]


class Gear(Ability):
    """An ability with the figures that the table rolls by. They are only shown.

    So is what its description `says` that puts it in doubt. Using it `spends` as much as its `cost` of the
    counter of that id.

    `temp_hp` are the dice of the temporary hit points that it gives, and `max_hp` what it adds to a maximum.
    `pool` are the dice of how many hit points of creatures it affects.
    Each of its `darts`, rays or beams has its own target and `damage`, and its own attack roll if any.
    A spell's figures are those of its `spell_level`, and `upcast` is what they gain above it.
    """

    to_hit: Bonus | None = None
    dc: Score | None = None
    save: Stat | None = None
    on_save: Literal["half", "none"] | None = None
    damage: Name = ""
    bypasses: Bypasses = ()
    healing: Name = ""
    temp_hp: Name = ""
    max_hp: Name = ""
    pool: Name = ""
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


class DeathSaves(Record, omit_defaults=False):
    successes: Annotated[int, Meta(ge=0, le=2)] = 0
    failures: Annotated[int, Meta(ge=0, le=3)] = 0


class Member(Creature):
    """`hp` is its hit point maximum, of which it has lost `wounds`. `hero` is its id in the kept party.

    `level` is a character's, or the one at which a monster casts. `saves` has each bonus that is not just
    its score's modifier. Its defences against bludgeoning, piercing and slashing do not hold against an item
    whose `bypasses` has something that it is `bypassed_by`.

    `hp_change` is added to its maximum until a long rest. `spent` has the uses gone from each of its
    `counters`. `tags` are the GM's own remarks on it.

    Only play sets the `corrections` of its initiative, which wait for a new round or have taken hold in one.
    A new field is part of the creature's sheet, unless it is listed in `_OF_ONE_FIGHT`.
    """

    name: Name = ""
    portrait: Annotated[str, Meta(max_length=2**18)] = ""
    items: Annotated[tuple[Gear, ...], Meta(max_length=MAX_ITEMS)] = ()
    hp: Annotated[int, Meta(ge=1, le=10**7)] | None = None
    wounds: Count = 0
    temp_hp: Count = 0
    hp_change: HpChange = 0
    death_saves: DeathSaves = DeathSaves()
    ac: Score | None = None
    initiative_bonus: Bonus | None = None
    level: Annotated[int, Meta(ge=1, le=30)] | None = None
    scores: dict[Stat, Score] = field(default_factory=dict)
    saves: dict[Stat, Bonus] = field(default_factory=dict)
    resistances: DamageTypes = ()
    immunities: DamageTypes = ()
    vulnerabilities: DamageTypes = ()
    bypassed_by: Bypasses = ()
    multiattack: Annotated[tuple[Attacks, ...], Meta(max_length=20)] = ()
    counters: Annotated[tuple[Counter, ...], Meta(max_length=200)] = ()
    spent: dict[Id, Score] = field(default_factory=dict)
    tags: Annotated[tuple[Id, ...], Meta(max_length=20)] = ()
    concentrates_on: Name = ""
    corrections: tuple[Correction, ...] = ()
    hero: Id | None = None

    @property
    def called(self) -> str:
        return self.name or self.id

    @property
    def most(self) -> int | None:
        """Its hit point maximum as it is now."""
        return None if self.hp is None else max(1, self.hp + self.hp_change)

    @property
    def at_zero(self) -> bool:
        """Whether its wounds have taken all its hit points."""
        return self.most is not None and self.wounds >= self.most

    def save(self, ability: Stat) -> int | None:
        """Its bonus to that saving throw, if it is known."""
        score = self.scores.get(ability)
        return self.saves.get(ability, None if score is None else (score - 10) // 2)

    def wire(self) -> dict[str, Any]:
        """What the rules are told of it."""
        facts = Creature(*(getattr(self, key) for key in Creature.__struct_fields__))
        if "unconscious" in self.statuses and self.at_zero:
            facts.causes = (ToldCause("unconscious"),)
        return {**msgspec.to_builtins(facts), "name": self.name}

    def sheet(self) -> dict[str, Any]:
        """What it is, as against what has happened to it: the fields that go with it to another fight."""
        fields = {key: getattr(self, key) for key in self.__struct_fields__ if key not in _OF_ONE_FIGHT}
        return fields | {"name": self.called, "statuses": tuple(s for s in self.statuses if s in _BY_NATURE)}

    def wear(self) -> dict[str, Any]:
        """What has happened to it and outlasts the fight: a hero takes this along, besides its sheet."""
        down = "stable" in self.statuses or self.at_zero
        lasting = (*_BY_NATURE, "dead", *(_OF_THE_FALLEN if down else ()))
        statuses = tuple(each for each in self.statuses if each in lasting)
        return {key: getattr(self, key) for key in _WEAR} | {"statuses": statuses}


_WEAR = ("wounds", "temp_hp", "hp_change", "death_saves", "spent")
_OF_THE_FALLEN = ("unconscious", "prone", "stable")
_OF_ONE_FIGHT = {
    *_WEAR,
    *("id", "zone", "beside", "hidden", "bystander", "unseen_by", "aloft", "was", "summoner", "bond"),
    *("initiative", "applied", "corrections", "sustains", "causes", "tags", "concentrates_on"),
    *("rides", "grappled_by"),
}
_BY_NATURE = ("flying", "hovering")
