"""A stored actor as an ActorSummary, and as a character that the board or a sheet can show."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ...errors import Cause
from ...rules.facts import Creature
from .. import catalogue
from ..catalogue.srd import last_id
from ..creatures import describe
from ..formulas import FieldError, evaluate, substitute
from ..speeds import WALKING
from ..summaries import ActorSummary, Speeds
from .documents import (
    Library,
    Stored,
    at,
    check,
    entries,
    identifier,
    is_actor,
    key_of,
    kind_of,
    number,
    text,
    typed,
    words,
)
from .items import override_of
from .owners import Owner, is_active
from .uses import uses_of

_MOVEMENT = "system.attributes.movement."
_SENSES = "system.attributes.senses."
_ADD = (2, "add")
_ALERT_2014 = 5


@dataclass(frozen=True, slots=True)
class Character:
    """`creature` has its speeds, traits, auras and `cr`; its id and side are for the caller to set.

    `initiative` is the bonus to the roll. `unread` are the items and speed changes that could not be read.
    """

    name: str
    portrait: str
    player: bool
    initiative: int
    creature: Creature
    summary: ActorSummary
    unread: tuple[FieldError, ...]


def character_of(actor: Any, library: Library | None = None) -> Character:
    """Raises FieldError if it is no actor or cannot be read. A broken item is left out."""
    check(actor)
    if not is_actor(actor):
        raise FieldError("type", Cause("not_an_actor"))
    owner, unread = Owner(actor), list[FieldError]()
    summary = _summary(owner, unread)
    name = text(actor, "name")[:200] or "?"
    creature = Creature(name, "party" if kind_of(actor) == "character" else "enemies")
    describe(creature, summary)
    uses_of(actor, library, lambda _name, error: unread.append(error))
    return Character(
        name=name,
        portrait=text(actor, "img") or text(actor, "prototypeToken", "texture", "src"),
        player=kind_of(actor) == "character",
        initiative=_initiative(owner, summary.legacy),
        creature=creature,
        summary=summary,
        unread=tuple(unread),
    )


def _summary(owner: Owner, unread: list[FieldError]) -> ActorSummary:
    actor = owner.actor
    species = next((item for item in owner.items if kind_of(item) == "race"), None)
    movements = [at(actor, "system", "attributes", "movement"), at(species, "system", "movement")]
    senses = [at(actor, "system", "attributes", "senses"), at(species, "system", "senses")]
    if kind_of(actor) != "character":
        movements.reverse()
    base = {
        kind: next(
            (value for each in movements if (value := (at(each, "speeds", kind) or at(each, kind)))), None
        )
        for kind in Speeds.__struct_fields__
    }
    in_force = list(applied(owner))
    changes = [change for _, effect in in_force for change in changes_of(effect)]
    editions = (text(each, "system", "source", "rules") for each in (actor, species, *owner.items))
    summary = {
        "base": {kind: substitute(value, owner.value) for kind, value in base.items()},
        "units": next((units for each in movements if (units := text(each, "units"))), None),
        "hover": any(at(each, "hover") for each in movements),
        "ignores": [word for each in movements for word in words(each, "ignoredDifficultTerrain")]
        + [text(each, "value") for each in changes if text(each, "key").endswith(".ignoredDifficultTerrain")],
        "exhaustion": number(actor, "system", "attributes", "exhaustion") or 0,
        "legacy": next(filter(None, editions), "2014") == "2014",
        "immune": words(actor, "system", "traits", "ci", "value"),
        "sense_ranges": _senses(senses, changes),
        "sense_units": next((units for each in senses if (units := text(each, "units"))), None),
        "size": text(actor, "system", "traits", "size") or None,
        "cr": owner.cr,
        "type": kind_of(actor) or None,
        "levels": list(owner.classes.items()),
        "features": owner.features,
        "effects": [each for item, effect in in_force if (each := _effect(item, effect, owner, unread))],
        "items": [
            {"source": key_of(item) or identifier(item), "name": text(item, "name"), "override": override}
            for item in owner.items
            if is_active(item) and (at(override := override_of(item), "owner") or _has_aura(item))
        ],
    }
    return typed(summary, ActorSummary)


def _has_aura(item: Stored) -> bool:
    known = catalogue.passives("features").get(key_of(item) or "")
    return bool(known and known.aura)


def _senses(stored: list[object], changes: list[Stored]) -> list[tuple[str, float]]:
    """The sheet's senses, or else the species', with what effects add to them or raise them to."""
    reaches: dict[str, float] = {}
    for each in reversed(stored):
        if isinstance(ranges := at(each, "ranges") or each, dict):
            reaches |= {key: reach for key in ranges if (reach := number(ranges, key))}
    for change in changes:
        if (key := text(change, "key")).startswith(_SENSES) and (value := number(change, "value")):
            before, adds = reaches.get(last_id(key), 0), (change.get("type") or change.get("mode")) in _ADD
            reaches[last_id(key)] = before + value if adds else max(before, value)
    return [*reaches.items()]


def changes_of(effect: Stored) -> list[Stored]:
    return entries(effect, "changes") or entries(effect, "system", "changes")


def applied(owner: Owner) -> Iterator[tuple[Stored, Stored]]:
    """Each effect in force, with the item that it comes from if that is the actor's own."""
    by_id = {text(item, "_id"): item for item in owner.items}
    for effect in entries(owner.actor, "effects"):
        origin = text(effect, "origin").partition("Item.")[2].partition(".")[0]
        # The concentration effect names the spell as its origin, but the spell does not affect the caster.
        if not effect.get("disabled") and "concentrating" not in words(effect, "statuses"):
            yield by_id.get(origin, {}) if origin else {}, effect
    for item in filter(is_active, owner.items):
        for effect in entries(item, "effects"):
            if effect.get("transfer") and not effect.get("disabled") and kind_of(effect) != "enchantment":
                yield item, effect


def _effect(item: Stored, effect: Stored, owner: Owner, unread: list[FieldError]) -> Stored | None:
    source = key_of(item) or identifier(item) or text(effect, "_id") or "effect"
    name = text(effect, "name")[:500]
    changes = []
    for change in changes_of(effect):
        key = text(change, "key")
        if key.startswith(_MOVEMENT) and last_id(key) in (*WALKING, "multiplier"):
            mode, value = (
                change.get("type") or change.get("mode") or 0,
                substitute(change.get("value"), owner.value),
            )
            try:
                evaluate(value.strip().lstrip("*/") if isinstance(value, str) else value, name)
            except FieldError as error:
                unread.append(error)
            else:
                changes.append({"key": key.removeprefix(_MOVEMENT), "mode": mode, "value": value})
    override = override_of(item)
    if changes or source in catalogue.passives("effects") or at(override, "effect"):
        return {"source": source, "name": name, "changes": changes, "override": override}
    return None


def _initiative(owner: Owner, legacy: bool) -> int:
    """The initiative bonus: the ability's modifier, the sheet's bonus, Alert and Jack of All Trades."""
    actor = owner.actor
    changes = [change for _, effect in applied(owner) for change in changes_of(effect)]
    flags = set(words(actor, "flags", "dnd5e")) | {last_id(text(change, "key")) for change in changes}
    total = owner.modifier(text(actor, "system", "attributes", "init", "ability") or "dex") or 0
    added = [each.get("value") for each in changes if text(each, "key") == "system.attributes.init.bonus"]
    for bonus in (at(actor, "system", "attributes", "init", "bonus"), *added):
        with suppress(FieldError):  # dice are not part of the bonus
            total += evaluate(substitute(bonus, owner.value), "init.bonus") or 0
    if "initiativeAlert" in flags:
        total += _ALERT_2014 if legacy else owner.proficiency
    if "jackOfAllTrades" in flags and legacy:
        total += owner.proficiency // 2
    return int(total)
