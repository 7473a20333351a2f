"""The blows of what a spell conjures, which dnd5e keeps on a summoned actor and not on the spell."""

from typing import Literal, NamedTuple

from ..dnd5e.stored.documents import Stored, entries, identifier, kind_of, text
from ..dnd5e.stored.items import activities


class Blow(NamedTuple):
    """Its `dice` gain so many `more` with each level. A `save` is of Dexterity, and avoids it all."""

    name: str
    kind: Literal["attack", "save", "damage"]
    dice: str
    type: str = ""
    more: int = 0


_BLOWS = {
    ("arcane-hand", "2014"): (
        Blow("Clenched Fist", "attack", "4d8", "force", 2),
        Blow("Grasping Hand", "damage", "2d6 + @mod", "bludgeoning", 2),
    ),
    ("arcane-hand", "2024"): (
        Blow("Clenched Fist", "attack", "5d8", "force", 2),
        Blow("Grasping Hand", "damage", "4d6 + @mod", "bludgeoning", 2),
    ),
    ("arcane-sword", "2014"): (Blow("Attack", "attack", "3d10", "force"),),
    ("arcane-sword", "2024"): (Blow("Attack", "attack", "4d12 + @mod", "force"),),
    ("conjure-elemental", "2024"): (Blow("Attack", "save", "8d8", more=1),),
    ("conjure-fey", "2024"): (Blow("Attack", "attack", "3d12 + @mod", "psychic", 1),),
    ("faithful-hound", "2024"): (Blow("Bite", "save", "4d8", "force"),),
    ("spiritual-weapon", "2024"): (Blow("Attack", "attack", "1d8 + @mod", "force", 1),),
}


def with_blows(item: Stored) -> Stored:
    """The spell with one more activity for each, unless it deals damage of its own already."""
    blows = _BLOWS.get((identifier(item), text(item, "system", "source", "rules") or "2014"), ())
    if not blows or kind_of(item) != "spell" or not (own := activities(item)):
        return item
    if any(entries(each, "damage", "parts") for each in own.values()):
        return item
    added = {f"conjured-{index}": _activity(blow) for index, blow in enumerate(blows)}
    return item | {"system": item["system"] | {"activities": own | added}}


def _activity(blow: Blow) -> Stored:
    """It spends no slot, and reaches as far as the spell does."""
    part = {
        "custom": {"enabled": True, "formula": blow.dice},
        "types": [blow.type] if blow.type else [],
        "scaling": {"mode": "whole", "number": blow.more},
    }
    return {
        "type": blow.kind,
        "name": blow.name,
        "sort": 10**9,
        "consumption": {"spellSlot": False},
        "duration": {"override": True, "units": "inst"},
        "target": {"override": True, "affects": {"type": "creature", "count": "1"}},
        "attack": {"type": {"value": "melee", "classification": "spell"}},
        "save": {"ability": ["dex"], "dc": {"calculation": "spellcasting"}},
        "damage": {"parts": [part], "onSave": "none"},
    }
