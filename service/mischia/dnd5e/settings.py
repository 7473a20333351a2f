"""Applying settings to an Ability: a row of the catalogue, an answer to a doubt, or the GM's own."""

from collections.abc import Iterable, Set
from typing import Any

from msgspec.structs import replace

from ..rules.ability import Ability, SpeedChange
from ..rules.bands import convert
from .catalogue import Row
from .override import Settings
from .printed import REACH

_OF_AN_AREA = frozenset({"zone", "aura", "difficult", "obscuring", "darkness", "exposes_within", "ground"})
_AS_THEY_ARE = ("melees", "affects", "most", "triggers", "rounds", "teleport", "reaction")


def catalogued(ability: Ability, rows: Iterable[Row]) -> Ability:
    for row in rows:
        if row.around and ability.shape is None:
            size = row.size or (REACH if isinstance(ability.range, str) else ability.range)
            ability = applied(ability, Settings(feet="self", shape="emanation", size=size), add=True)
        if row.gained_at and ability.gained_at is None and ability.cr is None:
            ability = replace(ability, gained_at=row.gained_at)
        ability = applied(replace(ability, areas=row.areas or ability.areas), row, add=True)
    return ability


def applied(ability: Ability, settings: Settings, *, add: bool) -> Ability:
    """With `add`, as for the catalogue, the traits are added. Without, as for the GM, they replace all."""
    ability = _with_figures(ability, settings)
    changes = {name: value for name in _AS_THEY_ARE if (value := getattr(settings, name)) is not None}
    if settings.range:
        changes["range_band"] = settings.range
        changes["reach"] = None
    if settings.area:
        changes["area_band"] = settings.area
    gains_area = ability.shape is None and settings.area not in (None, "none")
    gains_range = ability.range == "self" and settings.range not in (None, "self")
    if gains_area or (gains_range and ability.affects == "nobody"):
        changes.setdefault("affects", "creatures")
    if settings.traits is not None:
        changes["traits"] = tuple(dict.fromkeys((ability.traits if add else ()) + settings.traits))
    if speed := settings.speed:
        change = SpeedChange(ability.identifier or "item", speed.feet, speed.factor, ability.name)
        changes["speed"] = change if speed.feet or speed.factor else None
    return replace(ability, **changes)


def _with_figures(ability: Ability, settings: Settings) -> Ability:
    """With the range and the template that the settings put in place of its own."""
    changes: dict[str, Any] = {
        name: value for name in ("shape", "size") if (value := getattr(settings, name))
    }
    if settings.shape == "none":
        changes = {"shape": None, "size": 0, "areas": 1}
        ability = without(ability, {"chosen"})
    if settings.feet is not None:
        changes |= {"range": settings.feet, "long_range": settings.long_feet, "reach": None}
    if settings.long_feet and (ability.attack == "melee" or ability.reach):
        own = REACH if isinstance(ability.range, str) or ability.range > 2 * REACH else ability.range
        changes |= {"attack": "ranged", "reach": ability.reach or own}
    if ability.shape is None and changes.get("shape"):
        changes |= {"affects": "creatures", "most": None}
    elif ability.range == "self" and settings.feet not in (None, "self") and ability.affects == "nobody":
        changes["affects"] = "creatures"
    return replace(ability, **changes)


def without(ability: Ability, traits: Set[str]) -> Ability:
    return replace(ability, traits=tuple(trait for trait in ability.traits if trait not in traits))


def fitted(ability: Ability) -> Ability:
    """Drop the traits that need an area, such as `zone`, from an Ability that has none."""
    if _OF_AN_AREA.isdisjoint(ability.traits) or convert(ability).area != "none":
        return ability
    return without(ability, _OF_AN_AREA)
