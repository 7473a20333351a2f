"""From an item to an Ability: its own fields, then the catalogue, then the GM's override."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from ..errors import Cause
from ..rules.ability import Ability, SpeedChange, Trait
from ..rules.bands import convert
from ..rules.outcomes import Note
from . import catalogue, prose
from .catalogue import Row, names, srd
from .described import with_area, with_distance, with_moves
from .fitting import PLAIN, holds, rows_for
from .formulas import FieldError
from .identity import key_of, named_moves, own_identifier, restored
from .override import OVERRIDE_FORMAT, Override, Settings
from .printed import REACH, printed
from .sight import needs_sight
from .summaries import ItemSummary

_LASTING = frozenset({"zone", "aura"})
_OF_AN_AREA = _LASTING | {"difficult", "obscuring", "darkness", "exposes_within", "ground"}
_MOVES = frozenset({"dash", "disengage", "dash_or_disengage"})
_READ = ("push", "pull", "teleport")
_SETTLES = {
    "range": ("gm_reference", "gm_formula"),
    "area": ("text_area", "doubt_area"),
    "traits": (*(f"{how}_{move}" for how in ("text", "doubt") for move in _READ), "doubt_lasting"),
}
"""The notes that no longer hold once the GM has made a setting."""
_NO_AREA: dict[str, Any] = {"shape": None, "size": 0, "areas": 1}


@dataclass(frozen=True, slots=True)
class Explained:
    """An Ability, with notes on what could not be worked out and on what the catalogue or the GM changed."""

    ability: Ability
    why: tuple[Note, ...]


def ability_of(item: ItemSummary) -> Ability:
    """Raises FieldError for a value that cannot be read."""
    return explained(item).ability


@lru_cache(maxsize=1024)
def explained(item: ItemSummary) -> Explained:
    why: list[Note] = []
    key = key_of(item)
    identifier, whole = key or own_identifier(item), restored(item, key)
    own = printed(whole, identifier, why)
    rows, known = rows_for(whole, key, own, why)
    if item.text and not known:
        said, why = prose.read(item.text), [note for note in why if note.code == "own_figures"]
        whole = with_area(item, said, why)
        own = with_moves(printed(whole, identifier, why), whole, said, why)
    ability = _catalogued(own, rows)
    if (moves := named_moves(item, key)) is not None:
        ability = replace(ability, traits=_without(ability, _MOVES).traits + moves)
    if known and whole != item and ability.shape == own.shape:
        why.append(Note("restored"))
    area_told = any(row.shape or row.around for row in rows)
    area_unknown = not area_told and any(note.code.startswith("area_") for note in why)
    if not area_unknown:
        ability = _fit(ability)
    if ability != own:
        corrected = (ability.range, ability.shape, ability.size) != (own.range, own.shape, own.size)
        why.append(Note("corrected" if corrected else "catalogued"))

    settings = _settings(item.override, item.activity)
    for each in settings:
        ability = _apply(ability, each, add=False)
    if settings:
        settled = {code for name, codes in _SETTLES.items() for code in codes if _is_set(settings, name)}
        why = [*(note for note in why if note.code not in settled), Note("overridden")]

    if area_unknown and not ability.area_band:
        ability = replace(ability, range="gm")
    else:
        why = [note for note in why if not note.code.startswith("area_")]
    if _LASTING.isdisjoint(ability.traits) and not ability.wall:
        ability = replace(ability, rounds=None, triggers=())
    told = (
        ability.teleport
        or item.teleport is not None
        or any(each.teleport is not None for each in (*rows, *settings))
    )
    if not told and "teleport" in ability.traits and ability.range == "self" and item.text:
        ability = with_distance(ability, prose.read(item.text), why)
    ability = replace(ability, needs_sight=needs_sight(item, ability))
    return Explained(ability if told else _teleporting(ability), tuple(why))


@lru_cache(maxsize=1024)
def complete(ability: Ability) -> Ability:
    """Add what the catalogue knows of a plain Ability's identifier, by the 2024 rules.

    The Ability's own values win, and one that lists traits is returned unchanged.
    """
    if names.known_as(ability.identifier, spells=True) in srd.needing_sight(spells=True, rules=PLAIN.rules):
        ability = replace(ability, needs_sight=ability.needs_sight or not ability.traits)
    spell, other = (
        catalogue.rows(spells=spells).get(names.known_as(ability.identifier, spells=spells) or "", ())
        for spells in (True, False)
    )
    # Skip the rows that correct a wrong number in dnd5e's data: a plain Ability does not come from there.
    rows = [
        row
        for row in spell or other
        if holds(row.when, PLAIN, ability) and not (row.when.size or row.when.feet)
    ]
    if not rows or ability.traits:
        return ability
    filled = _catalogued(ability, rows)
    fields = ("most", "triggers", "teleport", "speed", "range_band", "area_band", "melees", "gained_at")
    stated = {name: value for name in fields if (value := getattr(ability, name))}
    if ability.affects != "creatures":
        stated["affects"] = ability.affects
    if ability.range not in ("self", "gm") and not any(row.around for row in rows):
        stated |= {"range": ability.range, "long_range": ability.long_range, "reach": ability.reach}
    if ability.shape and filled.shape:
        stated |= {"shape": ability.shape, "size": ability.size, "areas": ability.areas}
    filled = _fit(replace(filled, rounds=ability.rounds, **stated))
    return filled if filled.teleport or any(row.teleport == 0 for row in rows) else _teleporting(filled)


def is_checked(item: ItemSummary) -> bool:
    listed = item.override.activities if item.override else ()
    return any(each.checked and each.id == item.activity for each in listed)


def _is_set(settings: list[Settings], name: str) -> bool:
    return any(getattr(each, name) is not None for each in settings)


def check_format(override: Override, field: str) -> None:
    if override.format > OVERRIDE_FORMAT:
        raise FieldError(f"{field}.format", Cause("newer_format", format=override.format))


def _catalogued(ability: Ability, rows: list[Row]) -> Ability:
    for row in rows:
        ability = _apply(_correct(ability, row), row, add=True)
    return ability


def _correct(ability: Ability, row: Row) -> Ability:
    changes = {name: value for name in ("shape", "size", "areas") if (value := getattr(row, name))}
    if row.shape == "none":
        changes = dict(_NO_AREA)
        ability = _without(ability, {"chosen"})
    if row.around and ability.shape is None:
        size = row.size or (REACH if isinstance(ability.range, str) else ability.range)
        changes |= {"range": "self", "shape": "emanation", "size": size, "long_range": None, "reach": None}
    if row.feet is not None:
        changes |= {"range": row.feet, "long_range": None, "reach": None}
    gains_area = ability.shape is None and changes.get("shape")
    gains_range = ability.range == "self" and row.feet not in (None, "self")
    if gains_area or (gains_range and ability.affects == "nobody"):
        changes |= {"affects": "creatures"} | ({"most": None} if gains_area else {})
    if row.gained_at and ability.gained_at is None and ability.cr is None:
        changes["gained_at"] = row.gained_at
    return replace(ability, **changes)


def _teleporting(ability: Ability) -> Ability:
    """Give a teleport its default distance, which is the item's range."""
    if "teleport" not in ability.traits or isinstance(ability.range, str):
        return ability
    return replace(ability, teleport=ability.range)


def _apply(ability: Ability, settings: Settings, *, add: bool) -> Ability:
    """With `add`, as for the catalogue, the traits are added. Without, as for the GM, they replace all."""
    names = ("melees", "affects", "most", "triggers", "rounds", "teleport")
    changes = {name: value for name in names if (value := getattr(settings, name)) is not None}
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


def _without(ability: Ability, traits: frozenset[str] | set[Trait]) -> Ability:
    return replace(ability, traits=tuple(trait for trait in ability.traits if trait not in traits))


def _fit(ability: Ability) -> Ability:
    """Drop the traits that need an area, such as `zone`, from an Ability that has none."""
    if _OF_AN_AREA.isdisjoint(ability.traits) or convert(ability).area != "none":
        return ability
    return _without(ability, _OF_AN_AREA)


def _settings(override: Override | None, activity: str | None) -> list[Settings]:
    if override is None:
        return []
    check_format(override, "override")
    found: list[Settings] = [override, *(each for each in override.activities if each.id == activity)]
    return [each for each in found if any(_is_set([each], name) for name in Settings.__struct_fields__)]
