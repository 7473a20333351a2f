"""A scenario once it is read: every name spelt as declared, and every length in feet."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from ..errors import Cause, Joined, Text
from ..files import Document, FileError
from ..rules.ability import Ability
from ..rules.facts import Creature, Options, ToldCause, Zone
from ..rules.record import Count, Name, Number, Record, Round

VERSION = 3
"""Each version only adds keys and steps, so an earlier one reads as it is."""

MAX_BYTES = 4 * 2**20
MAX_STEPS = 10_000
MAX_ITEMS = 1000

Place = tuple[str | int, ...]
"""The keys and indexes that lead to a value in a file."""


Bonus = Annotated[int, Meta(ge=-999, le=999)]
Score = Annotated[int, Meta(ge=0, le=999)]


class ScenarioItem(Ability):
    """An ability with the figures that the table rolls by. They are only shown.

    So is what its description `says` that puts it in doubt.
    """

    to_hit: Bonus | None = None
    dc: Score | None = None
    save: Literal["str", "dex", "con", "int", "wis", "cha"] | None = None
    damage: Name = ""
    healing: Name = ""
    says: Name = ""

    def ability(self) -> Ability:
        return Ability(*(getattr(self, key) for key in Ability.__struct_fields__))


class Correction(Record):
    """The initiative that a creature has on the other side of the start of this round (R16, R29)."""

    round: Round
    initiative: Number | None


class ScenarioCreature(Creature):
    """`hp` is its hit point maximum, of which it has lost `wounds`.

    Only play sets the `corrections` of its initiative, which wait for a new round or have taken hold in one.
    """

    name: Name = ""
    portrait: Annotated[str, Meta(max_length=2**18)] = ""
    items: Annotated[tuple[ScenarioItem, ...], Meta(max_length=MAX_ITEMS)] = ()
    hp: Annotated[int, Meta(ge=1, le=10**7)] | None = None
    wounds: Count = 0
    temp_hp: Count = 0
    ac: Score | None = None
    initiative_bonus: Bonus | None = None
    corrections: tuple[Correction, ...] = ()

    def wire(self) -> dict[str, Any]:
        """What the rules are told of it."""
        facts = Creature(*(getattr(self, key) for key in Creature.__struct_fields__))
        if "unconscious" in self.statuses and self.hp is not None and self.wounds >= self.hp:
            facts.causes = (ToldCause("unconscious"),)
        return {**msgspec.to_builtins(facts), "name": self.name}


@dataclass(frozen=True, slots=True)
class Step:
    do: str
    fields: dict[str, Any]
    expect: dict[str, Any]
    place: Place = ()

    def plain(self) -> dict[str, Any]:
        return {"do": self.do, **self.fields} | ({"expect": self.expect} if self.expect else {})


@dataclass(frozen=True, slots=True)
class Source:
    """The file that a scenario came from, to say where something went wrong."""

    name: str
    document: Document

    def error(self, place: Place, cause: Text) -> FileError:
        parts: list[Text] = [Cause("line", number=self.document.line_of(place))]
        if len(place) > 1 and str(place[0]).lower() == "steps" and isinstance(place[1], int):
            parts.append(Cause("step", number=place[1] + 1))
            place = place[2:]
        if place:
            keys = (f"[{key}]" if isinstance(key, int) else f".{key[:60]}" for key in place)
            parts.append("".join(keys).removeprefix("."))
        return FileError(self.name, Joined(", ", parts), cause)


@dataclass(frozen=True, slots=True)
class Scenario:
    source: Source
    title: str
    options: Options
    zones: tuple[Zone, ...]
    creatures: tuple[ScenarioCreature, ...]
    melees: tuple[tuple[str, ...], ...]
    steps: tuple[Step, ...]

    def plain(self) -> Any:
        """Its normal form: JSON that stands alone, and that reads back as the same scenario."""
        parts = {key: getattr(self, key) for key in ("title", "options", "zones", "creatures", "melees")}
        whole = {"version": VERSION, **parts, "steps": [step.plain() for step in self.steps]}
        return msgspec.json.decode(msgspec.json.encode(whole))
