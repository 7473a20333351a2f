"""From an item to an Ability: its fields, the catalogue, a check against its text, and the GM's override."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from msgspec.structs import replace

from ..errors import Cause
from ..rules.ability import Ability
from ..rules.bands import convert
from ..rules.outcomes import Note
from . import catalogue, doubts, prose
from .catalogue import Row, names, srd
from .doubts import Doubt, Reading, Topic
from .fitting import PLAIN, holds, rows_for
from .formulas import FieldError
from .identity import is_spell, key_of, named_moves, own_identifier, restored
from .override import OVERRIDE_FORMAT, Override, Settings
from .printed import printed
from .settings import applied, catalogued, fitted, without
from .sight import needs_sight
from .summaries import ItemSummary

_LASTING = frozenset({"zone", "aura"})
_MOVES = frozenset({"dash", "disengage", "dash_or_disengage"})
_RANGE, _AREA = ("range", "feet"), ("area", "shape")
_SETTLED_BY: dict[Topic, tuple[str, ...]] = {
    "length": (*_RANGE, *_AREA),
    "traits": ("traits",),
    "reaction": ("reaction",),
}


@dataclass(frozen=True, slots=True)
class Explained:
    """An Ability, with notes on what could not be worked out and on what the catalogue or the GM changed.

    `doubts` are those that the GM has yet to settle. Their notes are among `why`.
    """

    ability: Ability
    why: tuple[Note, ...]
    doubts: tuple[Doubt, ...] = ()


def ability_of(item: ItemSummary) -> Ability:
    """As it is played: while its range or area is in doubt, its user's own targets stand.

    Raises FieldError for a value that cannot be read.
    """
    found = explained(item)
    if any(doubt.topic == "length" for doubt in found.doubts):
        unruled = applied(found.ability, Settings(shape="none", affects="creatures"), add=True)
        return replace(fitted(unruled), range="gm", long_range=None, reach=None, needs_sight=False)
    return found.ability


@lru_cache(maxsize=1024)
def explained(item: ItemSummary) -> Explained:
    ability, rows, notes = _by_fields(item)
    why, found = list(notes), list[Doubt]()
    checks = list(_checks(item, rows))
    siblings = list(_siblings(item)) if checks else []
    for check in checks:
        for doubt in check(Reading(item, ability, [ability, *siblings]), prose.read(item.text)):
            if doubt.plain:
                ability = applied(ability, doubt.answers[0].settings, add=True)
                why.append(doubt.why)
            else:
                found.append(doubt)
    if not any(note.code.startswith("area_") for note in why):
        ability = fitted(ability)

    settings = _settings(item.override, item.activity)
    for each in settings:
        ability = applied(ability, each, add=False)
    checked = is_checked(item)
    found = [doubt for doubt in found if not (checked or _is_set(settings, *_SETTLED_BY[doubt.topic]))]
    why += (doubt.why for doubt in found)
    if _is_set(settings, *_RANGE):
        why = [note for note in why if not note.code.startswith("gm_")]
    if _is_set(settings, *_AREA):
        why = [note for note in why if not note.code.startswith("area_")]
    elif any(note.code.startswith("area_") for note in why):
        ability = replace(ability, range="gm")
    if settings:
        why.append(Note("overridden"))

    if _LASTING.isdisjoint(ability.traits) and not ability.wall:
        ability = replace(ability, rounds=None, triggers=())
    told = item.teleport is not None or any(each.teleport is not None for each in (*rows, *settings))
    if not (told or ability.teleport):
        ability = _teleporting(
            ability, prose.read(item.text).teleport if "teleport" in ability.traits else None
        )
    in_doubt = bool(found) or (convert(ability).range == "gm" and not checked)
    ability = replace(ability, needs_sight=needs_sight(item, ability), doubt=in_doubt)
    return Explained(ability, tuple(why), tuple(found))


@lru_cache(maxsize=1024)
def _by_fields(item: ItemSummary) -> tuple[Ability, tuple[Row, ...], tuple[Note, ...]]:
    """Its reading by its fields and the catalogue, the rows that it took, and the notes on both."""
    why: list[Note] = []
    key = key_of(item)
    whole = restored(item, key)
    own = printed(whole, key or own_identifier(item), why)
    rows = rows_for(whole, key, own, why)
    ability = catalogued(own, rows)
    if (moves := named_moves(item, key)) is not None:
        ability = replace(ability, traits=without(ability, _MOVES).traits + moves)
    if whole != item and ability.shape == own.shape:
        why.append(Note("restored"))
    if any(row.shape or row.around for row in rows):
        why = [note for note in why if not note.code.startswith("area_")]
    if ability != own:
        corrected = (ability.range, ability.shape, ability.size) != (own.range, own.shape, own.size)
        why.append(Note("corrected" if corrected else "catalogued"))
    return ability, tuple(rows), tuple(why)


def _checks(item: ItemSummary, rows: tuple[Row, ...]) -> Iterator[doubts.Check]:
    """Those that the catalogue leaves to be made. It answers for its spells, and for what its rows say."""
    if not (item.text or item.spell_range) or item.kind is None or any(row.asides for row in rows):
        return
    if is_spell(item) and key_of(item):
        return
    if not any(row.feet or row.shape or row.around or row.teleport for row in rows):
        yield doubts.about_lengths
    if not any(row.traits for row in rows):
        yield doubts.about_mentions


def _siblings(item: ItemSummary) -> Iterator[Ability]:
    """The item's other activities, as far as this one's summary tells them."""
    for other in item.others or ():
        fields = {name: getattr(other, name) for name in ("kind", "activation", "activity", "label", "range")}
        weapon = item.weapon and replace(item.weapon, overridden=other.kind != "attack")
        with suppress(FieldError):  # Its own reading reports it.
            yield _by_fields(replace(item, **fields, template=other.template, weapon=weapon, text=""))[0]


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
    filled = catalogued(ability, rows)
    fields = ("most", "triggers", "teleport", "speed", "range_band", "area_band", "melees", "gained_at")
    stated = {name: value for name in fields if (value := getattr(ability, name))}
    if ability.affects != "creatures":
        stated["affects"] = ability.affects
    if ability.range not in ("self", "gm") and not any(row.around for row in rows):
        stated |= {"range": ability.range, "long_range": ability.long_range, "reach": ability.reach}
    if ability.shape and filled.shape:
        stated |= {"shape": ability.shape, "size": ability.size, "areas": ability.areas}
    filled = fitted(replace(filled, rounds=ability.rounds, **stated))
    return filled if filled.teleport or any(row.teleport == 0 for row in rows) else _teleporting(filled)


def is_checked(item: ItemSummary) -> bool:
    listed = item.override.activities if item.override else ()
    return any(each.checked and each.id == item.activity for each in listed)


def _is_set(settings: list[Settings], *names: str) -> bool:
    return any(getattr(each, name) is not None for each in settings for name in names)


def check_format(override: Override, field: str) -> None:
    if override.format > OVERRIDE_FORMAT:
        raise FieldError(f"{field}.format", Cause("newer_format", format=override.format))


def _teleporting(ability: Ability, stated: float | None = None) -> Ability:
    """Give a teleport its default distance: the item's range, or else the one that its text has `stated`."""
    if "teleport" not in ability.traits:
        return ability
    return replace(ability, teleport=(stated or 0) if isinstance(ability.range, str) else ability.range)


def _settings(override: Override | None, activity: str | None) -> list[Settings]:
    if override is None:
        return []
    check_format(override, "override")
    found: list[Settings] = [override, *(each for each in override.activities if each.id == activity)]
    return [each for each in found if _is_set([each], *Settings.__struct_fields__)]
