"""What dnd5e's fields do not say, keyed by identifier. docs/reference/catalogue.md explains the rows."""

import json
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from ...rules.ability import Affects, Shape, Trait
from ...rules.facts import CreatureTrait, Sense
from ...rules.record import Feet, Record
from ..override import Settings, Speed
from ..summaries import Level

SPELL_FILES = ("spells.yaml", "books.yaml")
OTHER_FILES = ("features.yaml", "equipment.yaml", "monsters.yaml", "options.yaml", "asides.yaml")

Identifier = Annotated[str, Meta(pattern=r"^[a-z0-9]+([-_]+[a-z0-9]+)*$")]
Activity = Annotated[str, Meta(pattern=r"^([A-Za-z0-9]{16}|[a-z]+(-[a-z]+)*)$")]
Kind = Literal[
    "attack",
    "check",
    "damage",
    "enchant",
    "heal",
    "save",
    "summon",
    "teleport",
    "transform",
    "utility",
    "none",
]


class When(Record):
    """Which activities a row is for. Every field given must match; a list matches if any entry does.

    `shape`, `size` and `feet` are the item's own, before any correction. `feature` is one that the owner
    has. `activity` lists ids, or parts of names, and `unless` those that the row is not for.

    A row is for a spell's later, slotless activities only if it
    says `follow_up` or names an `activity`. `unset` holds where an importer may have left the range blank: it
    is self, any or special, and there is no template.
    """

    rules: Literal["2014", "2024"] | None = None
    kind: tuple[Kind, ...] = ()
    activity: tuple[Activity, ...] = ()
    unless: tuple[Activity, ...] = ()
    activation: Identifier | None = None
    shape: tuple[Shape | Literal["none"], ...] = ()
    size: Feet | None = None
    feet: Feet | Literal["self", "touch", "any", "gm"] | None = None
    unset: bool = False
    cr: tuple[float, ...] = ()
    feature: Identifier | None = None
    follow_up: bool = False


class Row(Settings):
    """All that a GM can set, and a few more corrections. Later rows win.

    `around` says that the stored range is really the radius of an area around the user. `asides` says that
    whatever else the description states is no part of this activity, so that it raises no doubt.
    """

    when: When = When()
    areas: Annotated[int, Meta(ge=1, le=1000)] | None = None
    around: bool = False
    asides: bool = False
    gained_at: Level | None = None


Rows = Annotated[tuple[Row, ...], Meta(min_length=1)]


class AuraSize(Record):
    """An aura's size from a class level on."""

    level: Level
    feet: Feet


class Aura(Record):
    """An aura that is always on. Its size is that of the last step reached in the class `scale`."""

    steps: Annotated[tuple[AuraSize, ...], Meta(min_length=1)]
    scale: Identifier | None = None
    affects: Affects = "allies"
    traits: tuple[Trait, ...] = ()


class Passive(Record):
    """What owning a feature, or being under an effect, does. `speed` replaces the effect's own change.

    `modern` are further traits under the 2024 rules, and `statuses` those that dnd5e has no condition for.
    """

    traits: tuple[CreatureTrait, ...] = ()
    modern: tuple[CreatureTrait, ...] = ()
    statuses: tuple[Identifier, ...] = ()
    senses: dict[Sense, Feet] = msgspec.field(default_factory=dict)
    speed: Speed | None = None
    aura: Aura | None = None


def parse_rows(text: str) -> dict[str, tuple[Row, ...]]:
    """Each identifier's rows. A lone row may stand without a list."""
    import yaml  # Not needed to start the service, and slow to load.

    listed: Any = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    listed = {key: rows if isinstance(rows, list) else [rows] for key, rows in listed.items()}
    parsed = {_checked(key, key, Identifier): _checked(key, rows, Rows) for key, rows in listed.items()}
    for key, found in parsed.items():
        if fault := next(filter(None, map(_fault, found)), None):
            raise ValueError(f"catalogue row {key}: {fault}")
    return parsed


def _fault(row: Row) -> str | None:
    if not msgspec.to_builtins(row).keys() - {"when"}:
        return "it says nothing"
    if row.shape not in (None, "none") and not (row.size or row.when.size):
        return "a shape needs a size"
    return "an area is a zone or an aura, not both" if {"zone", "aura"} <= set(row.traits or ()) else None


def _checked(key: str, value: object, kind: Any) -> Any:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise ValueError(f"catalogue row {key}: {error}") from None


def text_of(name: str) -> str:
    return (files(__name__) / name).read_text(encoding="utf-8")


@cache
def rows(*, spells: bool) -> dict[str, tuple[Row, ...]]:
    """The rows for spells, or for other items: a monster's `web` has the same identifier as the spell."""
    merged: dict[str, tuple[Row, ...]] = {}
    for name in SPELL_FILES if spells else OTHER_FILES:
        for identifier, found in parse_rows(text_of(name)).items():
            merged[identifier] = merged.get(identifier, ()) + found
    return merged


@cache
def passives(name: Literal["features", "effects"]) -> dict[str, Passive]:
    return msgspec.json.decode(text_of(f"{name}.json"), type=dict[Identifier, Passive])


@cache
def markers() -> frozenset[str]:
    """Spells that summon a marker, a token that is no target and threatens nobody (R3)."""
    return frozenset(json.loads(text_of("markers.json")))
