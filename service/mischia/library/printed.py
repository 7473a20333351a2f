"""The printed SRD's figures, for the monsters whose data in dnd5e differs from it.

service/measure_library.py writes printed.json. A correction pairs dnd5e's figure with the printed one.
"""

from functools import cache
from importlib.resources import files
from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from ..dnd5e.stored.documents import Stored, entries, source_id, text
from ..dnd5e.stored.limits import Limit
from .gear import Fields, Way

FILE = "printed.json"

Corrections = dict[str, tuple[Any, Any]]


class Repeat(Struct):
    """A legendary action that makes the `attack` of that key."""

    name: str
    attack: str
    cost: int


class Monster(Struct, omit_defaults=True):
    """`id` is that of its compendium entry, and `items` and `limits` go by the keys of their ways."""

    id: str
    name: str
    cr: float | None
    fields: Corrections = field(default_factory=dict)
    items: dict[str, Corrections] = field(default_factory=dict)
    limits: dict[str, tuple[Limit | None, Limit]] = field(default_factory=dict)
    repeats: list[Repeat] = field(default_factory=list)


@cache
def _monsters() -> dict[str, list[Monster]]:
    return msgspec.json.decode((files(__package__) / FILE).read_bytes(), type=dict[str, list[Monster]])


def corrected(actor: Stored, fields: Fields, ways: list[Way]) -> tuple[Fields, list[Way]]:
    """Only a copy of that monster is corrected, and only in the figures that the GM has left as they were."""
    edition = text(actor, "system", "source", "rules") or "2014"
    for monster in _monsters().get(edition, ()):
        if monster.cr == fields.get("cr") and (
            monster.id == source_id(actor) or monster.name == fields["name"]
        ):
            own = {key: new for key, (old, new) in monster.fields.items() if fields.get(key) == old}
            ways = [_corrected(way, monster) for way in ways]
            for repeat in monster.repeats:
                ways = _with_repeat(ways, repeat, actor)
            return fields | own, ways
    return fields, ways


def _corrected(way: Way, monster: Monster) -> Way:
    corrections = monster.items.get(way.key, {})
    own = {key: new for key, (old, new) in corrections.items() if getattr(way.gear, key) == old}
    stored, limit = monster.limits.get(way.key, (way.limit, way.limit))
    limit = limit if stored == way.limit else way.limit
    return Way(way.key, way.label, replace(way.gear, **own, spends=limit and limit.id), limit)


def _with_repeat(ways: list[Way], repeat: Repeat, actor: Stored) -> list[Way]:
    """dnd5e stores such an action with no dice and no reach, or leaves it to the attack's own item."""
    stored = (it for it in entries(actor, "items") if text(it, "name").startswith(repeat.name))
    item, attack = next(stored, None), next((way for way in ways if way.key == repeat.attack), None)
    if item is None or attack is None:
        return ways
    gear = replace(attack.gear, name=repeat.name, spends="legendary", cost=repeat.cost)
    others = [way for way in ways if (way.gear.name, way.gear.spends) != (text(item, "name"), "legendary")]
    return [*others, Way(f"{attack.key} again", "Legendary", gear)]
