"""Stored items as a scenario's items: those that matter in a fight, once each, with their rolls."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from ..dnd5e import FieldError, complete
from ..dnd5e.stored import Library, Use
from ..dnd5e.stored.defences import bypasses
from ..dnd5e.stored.documents import Stored, at, check, kind_of, number, text, words
from ..dnd5e.stored.items import activity_at, effective, first_activity, modernised
from ..dnd5e.stored.limits import Limit, Limits
from ..dnd5e.stored.rolls import Rolls, rolls_of
from ..dnd5e.stored.sheets import Sheet
from ..dnd5e.stored.uses import item_uses
from ..host.members import MAX_ITEMS, Gear
from . import conjured, spells

Fields = dict[str, Any]
Rename = Callable[[str], str]

_ORDER = ("weapon", "feat", "spell")
_TOO_SLOW = ("minute", "hour", "day", "shortRest", "longRest")
_MISHAPS = ("web", "dimension-door")
"""Spells whose stored damage is dealt only when something goes wrong, as when a web is set alight."""

_MOST_FIGURE = 99
_MOST_NAME = 200


@dataclass(frozen=True, slots=True)
class Way:
    """One way to use an item. Its `key` tells it from its owner's others in any language.

    `label` is the activity's own name, and `limit` is what the gear `spends`.
    """

    key: str
    label: str
    gear: Gear
    limit: Limit | None = None


def carried(sheet: Sheet, library: Library) -> list[Way]:
    """An actor's weapons, features, spells and other gear, in that order."""
    found, limits = list[Way](), Limits(sheet)
    for item in sorted(sheet.items, key=lambda item: (*_ORDER, kind_of(item)).index(kind_of(item))):
        if text(item, "flags", "dnd5e", "cachedFor") not in sheet.casts:
            with suppress(FieldError):  # Reading the actor has reported it.
                found += [way for use, way in _ways(item, sheet, library, limits) if _for_a_fight(item, use)]
    return _distinct(found)[:MAX_ITEMS]


def given(item: Stored, sheet: Sheet, rename: Rename) -> list[Fields]:
    """One item, as the owner of the sheet would use it. A spell takes a slot, should its owner have any."""
    ways = _distinct(way for _, way in _ways(item, sheet, Library(), Limits(sheet)))
    gear = named(ways, rename)
    if gear and gear[0].spell_level:
        gear[0] = replace(gear[0], spends=f"slot-{gear[0].spell_level}")
    return [*map(msgspec.to_builtins, gear)]


def _ways(item: Stored, sheet: Sheet, library: Library, limits: Limits) -> Iterator[tuple[Use, Way]]:
    """Casting a spell always counts. Any other activity does if the board has something to show for it."""
    check(item)
    item = conjured.with_blows(item)
    usable, level = modernised(item), limits.cast_at(item)
    casting = first_activity(usable) if kind_of(item) == "spell" else None
    models = words(item, "flags", "dnd5e", "riders", "activity")
    above = max(level - int(number(item, "system", "level") or 0), 0) if level else 0

    def rolls(use: Use, more: int = 0) -> Rolls:
        return rolls_of(item, use.activity, sheet, library, above + more)

    uses = [(use, rolls(use)) for use in item_uses(item, sheet, library, level) if use.activity not in models]
    for use, own in uses:
        ability, kind = use.ability, kind_of(activity_at(item, use.activity))
        acts = ability.range != "self" or ability.shape or ability.traits or ability.reaction or ability.doubt
        rolled, base_rolls = use, own
        if casts := (use.activity or "") == casting:
            # A lasting area keeps its save on a later activity.
            later = (each for each in uses if each[1].save and ability.shape and own == Rolls())
            rolled, base_rolls = next(later, (use, own))
        elif kind != "cast" and (kind in ("check", "enchant", "forward") or not (acts or own != Rolls())):
            continue
        gear = _gear(use, base_rolls)
        if ability.spell_level is not None:
            higher = (_gear(use, rolls(rolled, more)) for more in (1, 2))
            base = (use.summary and use.summary.base_level) or 0
            times = ability.spell_level - int(base) if ability.spell_level else sheet.cantrip_steps
            gear = spells.growing(gear, [*higher], ability.identifier, times)
        limit, cost = limits.drawn_on(usable, use.activity, casts=casts) or (None, 1)
        gear = replace(gear, spends=limit and limit.id, cost=cost, bypasses=bypasses(item, sheet))
        with suppress(msgspec.ValidationError):  # Its figures are absurd.
            gear = msgspec.convert(msgspec.to_builtins(gear), Gear)
            yield use, Way(f"{use.identifier} {use.activity or ''}".strip(), use.label, gear, limit)


def _for_a_fight(item: Stored, use: Use) -> bool:
    """Not what takes minutes, nor everyday gear, such as a flask of oil, that is still in the pack."""
    if text(effective(modernised(item), use.activity or "", "activation"), "type") in _TOO_SLOW:
        return False
    system = item["system"]
    magic = "mgc" in words(system, "properties") or text(system, "rarity")
    return bool(kind_of(item) in _ORDER or magic or system.get("equipped") or at(item, "flags", "mischia"))


def _distinct(ways: Iterable[Way]) -> list[Way]:
    found: dict[Gear, Way] = {}
    for way in ways:
        found.setdefault(way.gear, way)
    return [*found.values()]


def named(ways: Iterable[Way], rename: Rename) -> list[Gear]:
    """Each has a name of its own, since a step may call it by that."""
    found: dict[str, Gear] = {}
    copies: dict[str, int] = {}
    for way in ways:
        name = stem = rename(way.gear.name)[:_MOST_NAME]
        if name in found and way.label not in ("", way.gear.name):
            label = rename(way.label)[:_MOST_NAME]
            name = label if label.startswith(f"{stem} ") else f"{stem} ({label})"
        while name in found:
            copies[stem] = copies.get(stem, 1) + 1
            name = f"{stem} ({copies[stem]})"
        found[name] = replace(way.gear, name=name)
    return [*found.values()]


def _gear(use: Use, rolls: Rolls) -> Gear:
    ability = use.ability
    if ability.doubt and ability.range == "self" and ability.affects == "nobody":
        ability = replace(ability, affects="creatures")  # The form has no such field, and may give a range.
    # The service applies the catalogue to a plain item. Drop the identifier if that would change it.
    plain = ability if complete(ability) == ability else replace(ability, identifier="")
    parts = () if ability.identifier in _MISHAPS else rolls.damage
    # Of several types its user picks one, so none is stated. Such dice go last, where they read as untyped.
    typed = [f"{_tight(dice)} {types[0]}" for dice, types in parts if len(types) == 1]
    untyped = [_tight(dice) for dice, types in parts if len(types) != 1]
    quotes = (note.name for note in use.why if note.code.startswith("doubt_") and note.name)
    figures: Fields = {
        "to_hit": rolls.to_hit if abs(rolls.to_hit or 0) <= _MOST_FIGURE else None,
        "dc": rolls.dc if 0 < (rolls.dc or 0) <= _MOST_FIGURE else None,
        "save": rolls.save,
        "damage": " + ".join(typed + untyped)[:_MOST_NAME],
        "on_save": ("half" if rolls.halved else "none") if rolls.save and parts else None,
        "healing": _tight(rolls.healing),
        "temp_hp": _tight(rolls.temporary),
        "says": next(quotes, ""),
    }
    return Gear(**asdict(plain), **figures)


def _tight(dice: str) -> str:
    return dice.replace(" ", "")[:_MOST_NAME]
