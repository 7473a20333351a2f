"""The higher levels at which the board offers a creature's spells."""

import re
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from ..dnd5e.stored.sheets import Sheet
from ..host.casting import HIGHEST_LEVEL, as_cast
from ..host.members import Gear, Member
from ..library import shelves
from ..library.gear import given

Castings = dict[str, list[dict[str, Any]]]
"""By an item's place in its owner's list: for each higher level, the fields that differ there."""


def higher(owner: Member, item: Gear) -> tuple[Gear, ...]:
    """A spell that takes a slot goes as high as its owner's slots do, if it has any."""
    if not item.spell_level:
        return ()
    slots = {each.id for each in owner.counters} if (item.spends or "").startswith("slot-") else set()
    levels = (level for level in range(1, HIGHEST_LEVEL + 1) if f"slot-{level}" in slots)
    return _at_levels(item)[: max(max(levels, default=HIGHEST_LEVEL) - item.spell_level, 0)]


def castings(owner: Member) -> Castings:
    found = {str(at): [_changes(it, cast) for cast in higher(owner, it)] for at, it in enumerate(owner.items)}
    return {at: changes for at, changes in found.items() if changes}


@lru_cache(maxsize=4096)
def _changes(item: Gear, cast: Gear) -> dict[str, Any]:
    return {key: value for key, value in asdict(cast).items() if value != getattr(item, key)}


@lru_cache(maxsize=1024)
def _at_levels(item: Gear) -> tuple[Gear, ...]:
    spell = item if item.upcast else _with_printed_gain(item)
    return tuple(as_cast(spell, level) for level in range((item.spell_level or 0) + 1, HIGHEST_LEVEL + 1))


def _with_printed_gain(item: Gear) -> Gear:
    """One that states no gain has that of the library's spell of the same identifier, level and dice."""
    for edition in ("2024", "2014") if item.identifier and _dice(item) else ():
        if entry := shelves.entries().get(f"{edition}/spell/{item.identifier}"):
            known = msgspec.convert(given(entry.document, Sheet(), str)[0], Gear)
            if known.upcast and known.darts == 1 and _dice(known) == _dice(item):
                untyped = known.upcast.damage.partition(" ")[0]  # The item's types may be in Italian.
                single = "+" not in known.upcast.damage
                return replace(item, upcast=replace(known.upcast, damage=untyped) if single else known.upcast)
    return item


def _dice(item: Gear) -> list[object]:
    found = re.findall(r"\d+d\d+", f"{item.damage} {item.healing}")
    return found and [item.spell_level, *found]
