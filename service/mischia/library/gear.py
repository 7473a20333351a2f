"""Stored items as a scenario's items: those that matter in a fight, once each, with their rolls."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from ..dnd5e import FieldError, complete
from ..dnd5e.stored import Library, Use
from ..dnd5e.stored.documents import Stored, at, check, kind_of, text, words
from ..dnd5e.stored.items import activity_at, effective, first_activity, modernised
from ..dnd5e.stored.rolls import Rolls, rolls_of
from ..dnd5e.stored.sheets import Sheet
from ..dnd5e.stored.uses import item_uses
from ..host.members import MAX_ITEMS
from ..rules.ability import Ability
from ..words import Language, catalogue

Fields = dict[str, Any]
Rename = Callable[[str], str]

_ORDER = ("weapon", "feat", "spell")
_TOO_SLOW = ("minute", "hour", "day", "shortRest", "longRest")
_MISHAPS = ("web", "dimension-door")
"""Spells whose stored damage is dealt only when something goes wrong, as when a web is set alight."""

_MOST_FIGURE = 99
_MOST_NAME = 200


def carried(sheet: Sheet, library: Library, language: Language, rename: Rename) -> list[Fields]:
    """An actor's weapons, features, spells and other gear, in that order."""
    found: list[tuple[Use, Rolls]] = []
    for item in sorted(sheet.items, key=lambda item: (*_ORDER, kind_of(item)).index(kind_of(item))):
        if text(item, "flags", "dnd5e", "cachedFor") not in sheet.casts:
            with suppress(FieldError):  # Reading the actor has reported it.
                found += [
                    (use, rolls) for use, rolls in _ways(item, sheet, library) if _for_a_fight(item, use)
                ]
    return _listed(found, language, rename)[:MAX_ITEMS]


def given(item: Stored, sheet: Sheet, language: Language, rename: Rename) -> list[Fields]:
    """One item, as the owner of the sheet would use it."""
    return _listed(_ways(item, sheet, Library()), language, rename)


def _ways(item: Stored, sheet: Sheet, library: Library) -> Iterator[tuple[Use, Rolls]]:
    """Casting a spell always counts. Any other activity does if the board has something to show for it."""
    check(item)
    casting = first_activity(modernised(item)) if kind_of(item) == "spell" else None
    models = words(item, "flags", "dnd5e", "riders", "activity")
    ways = [
        (use, rolls_of(item, use.activity, sheet, library))
        for use in item_uses(item, sheet, library, 0)
        if use.activity not in models
    ]
    for use, rolls in ways:
        ability, kind = use.ability, kind_of(activity_at(item, use.activity))
        acts = ability.range != "self" or ability.shape or ability.traits or ability.reaction or ability.doubt
        if (use.activity or "") == casting:
            # A lasting area keeps its save on a later activity.
            later = (each for _, each in ways if each.save and ability.shape and rolls == Rolls())
            yield use, next(later, rolls)
        elif kind == "cast" or (kind not in ("check", "enchant", "forward") and (acts or rolls != Rolls())):
            yield use, rolls


def _for_a_fight(item: Stored, use: Use) -> bool:
    """Not what takes minutes, nor everyday gear, such as a flask of oil, that is still in the pack."""
    if text(effective(modernised(item), use.activity or "", "activation"), "type") in _TOO_SLOW:
        return False
    system = item["system"]
    magic = "mgc" in words(system, "properties") or text(system, "rarity")
    return bool(kind_of(item) in _ORDER or magic or system.get("equipped") or at(item, "flags", "mischia"))


def _listed(ways: Iterable[tuple[Use, Rolls]], language: Language, rename: Rename) -> list[Fields]:
    """Each has a name of its own, since a step may call it by that."""
    seen: set[tuple[Ability, Rolls]] = set()
    named: dict[str, Fields] = {}
    copies: dict[str, int] = {}
    for use, rolls in ways:
        if (use.ability, rolls) not in seen:
            seen.add((use.ability, rolls))
            name = stem = rename(use.ability.name)[:_MOST_NAME]
            if name in named and use.label not in ("", use.ability.name):
                label = rename(use.label)[:_MOST_NAME]
                name = label if label.startswith(f"{stem} ") else f"{stem} ({label})"
            while name in named:
                copies[stem] = copies.get(stem, 1) + 1
                name = f"{stem} ({copies[stem]})"
            named[name] = _fields(replace(use.ability, name=name), rolls, language) | _says(use)
    return [*named.values()]


def _says(use: Use) -> Fields:
    """What the form quotes of an item in doubt."""
    quotes = (note.name for note in use.why if note.code.startswith("doubt_") and note.name)
    return {"says": quote} if (quote := next(quotes, None)) else {}


def _fields(ability: Ability, rolls: Rolls, language: Language) -> Fields:
    if ability.doubt and ability.range == "self" and ability.affects == "nobody":
        ability = replace(
            ability, affects="creatures"
        )  # The form has no such field, and may give it a range.
    # The service applies the catalogue to a plain item. Drop the identifier if that would change it.
    plain = ability if complete(ability) == ability else replace(ability, identifier="")
    texts = catalogue(language)["page"]
    damage = (
        f"{dice} {'/'.join(texts.get(f'damage.{each}', each) for each in types)}".strip()
        for dice, types in (() if ability.identifier in _MISHAPS else rolls.damage)
    )
    figures = {
        "to_hit": rolls.to_hit if abs(rolls.to_hit or 0) <= _MOST_FIGURE else None,
        "dc": rolls.dc if 0 < (rolls.dc or 0) <= _MOST_FIGURE else None,
        "save": rolls.save,
        "damage": " + ".join(damage)[:_MOST_NAME] or None,
        "healing": rolls.healing[:_MOST_NAME] or None,
    }
    fields: Fields = msgspec.to_builtins(plain)
    return fields | {key: value for key, value in figures.items() if value is not None}
