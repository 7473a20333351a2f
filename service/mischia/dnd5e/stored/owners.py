"""What an item's formulas and level depend on: the actor who owns it."""

import math
from functools import cached_property
from typing import Any

from .. import catalogue
from ..catalogue.names import slug
from ..formulas import evaluate
from .documents import Stored, at, entries, identifier, key_of, kind_of, number, source_id, text, words
from .documents import grants as offered

_LAST_CANTRIP_STEP = 3
_WORN = ("weapon", "equipment", "consumable", "tool", "container")


def is_active(item: Stored) -> bool:
    """Whether its effects apply: it is worn or wielded, and attuned if it must be."""
    if kind_of(item) not in _WORN:
        return True
    unattuned = at(item, "system", "attunement") in ("required", 1) and not at(item, "system", "attuned")
    return bool(at(item, "system", "equipped")) and not unattuned


class Owner:
    """A stored actor. An item exported alone gets `Owner()`, for which every reference is unknown."""

    def __init__(self, actor: Stored | None = None) -> None:
        self.actor = actor or {}
        self.items = entries(actor, "items")
        rating = at(actor, "system", "details", "cr") if kind_of(actor) != "character" else None
        self.cr = evaluate(rating, "system.details.cr")
        self.classes = {
            identifier(item): number(item, "system", "levels") or 0
            for item in self.items
            if kind_of(item) == "class"
        }
        self.level = sum(self.classes.values())

    @cached_property
    def features(self) -> list[str]:
        known, found = catalogue.passives("features"), set[str]()
        for item in self.items:
            if (key := key_of(item) or "") in known and is_active(item):
                rules = text(item, "system", "source", "rules")
                found.add(f"{key}-{rules}" if known[key].modern and rules in ("2014", "2024") else key)
        return sorted(found)

    @cached_property
    def copies(self) -> dict[str, Stored]:
        """The spells that it keeps for its cast activities, by `.Item.<id>.Activity.<id>`."""
        return {key: item for item in self.items if (key := text(item, "flags", "dnd5e", "cachedFor"))}

    @cached_property
    def casts(self) -> dict[str, Stored]:
        """Its cast activities, under the same keys as `copies`."""
        return {
            f".Item.{text(item, '_id')}.Activity.{text(activity, '_id')}": activity
            for item in self.items
            for activity in entries(item, "system", "activities")
            if kind_of(activity) == "cast"
        }

    @property
    def proficiency(self) -> int:
        return 2 + math.floor((max(self.level, self.cr or 0, 1) - 1) / 4)

    @property
    def caster_level(self) -> float:
        """The level that a monster's sheet says it casts at."""
        system = at(self.actor, "system")
        return number(system, "attributes", "spell", "level") or number(system, "details", "spellLevel") or 0

    @property
    def cantrip_steps(self) -> int:
        return min(
            math.floor(((self.level or self.caster_level or self.cr or 0) + 1) / 6), _LAST_CANTRIP_STEP
        )

    def masters(self, weapon: Stored) -> bool:
        known = words(self.actor, "system", "traits", "weaponProf", "mastery", "value")
        return not self.actor or text(weapon, "system", "type", "baseItem") in known

    def granted(self, item: Stored) -> float | None:
        """The level of the advancement that gave it this item."""
        origin = text(item, "flags", "dnd5e", "advancementOrigin")
        keys = (text(item, "_id"), origin, source_id(item))
        return next((self._levels[key] for key in keys if key and key in self._levels), None)

    @cached_property
    def _levels(self) -> dict[str, float]:
        """Levels by the granted item's id, by the advancement's path, and by compendium id."""
        levels = {key: level for item in self.items for key, level in offered(item)}
        for item in self.items:
            for advancement in entries(item, "system", "advancement"):
                level, added = number(advancement, "level"), at(advancement, "value", "added")
                if level is not None:
                    levels[f"{text(item, '_id')}.{text(advancement, '_id')}"] = level
                for key, chosen in added.items() if isinstance(added, dict) else ():
                    if isinstance(chosen, dict) and (chosen_at := number(key)) is not None:
                        levels |= dict.fromkeys(chosen, chosen_at)
                    elif level is not None:
                        levels[key] = level
        return levels

    def modifier(self, ability: str) -> float | None:
        score = number(self.actor, "system", "abilities", ability, "value")
        return None if score is None else (score - 10) // 2

    def value(self, reference: str) -> float | None:
        """A value of dnd5e's roll data, or None if the export does not give it."""
        if not self.actor:
            return None
        match reference.split("."):
            case ["abilities", ability, "mod"]:
                return self.modifier(ability)
            case ["attributes", "spell", "mod"] | ["attributes", "spellmod"]:
                return self.modifier(text(self.actor, "system", "attributes", "spellcasting"))
            case ["prof"] | ["attributes", "prof"]:
                return self.proficiency
            case ["details", "level"]:
                return self.level
            case ["classes", name, "levels"]:
                return self.classes.get(name)
            case ["scale", source, name] | ["scale", source, name, "value"]:
                return self._scale(source, name)
            case path:
                return number(self.actor, "system", *path)

    def _scale(self, source: str, name: str) -> float | None:
        item, scale = self._scales.get((source, name), ({}, None))
        level = self.classes.get(text(item, "system", "classIdentifier") or source, self.level)
        steps = {number(key) or 0: step for key, step in scale.items()} if scale else {}
        reached = [step for step in steps if step <= level and at(steps[step], "value") is not None]
        return number(steps[max(reached)], "value") if reached else None

    @cached_property
    def _scales(self) -> dict[tuple[str, str], tuple[Stored, dict[str, Any] | None]]:
        return {
            (identifier(item), text(each, "configuration", "identifier") or slug(text(each, "title"))): (
                item,
                scale,
            )
            for item in self.items
            for each in entries(item, "system", "advancement")
            if isinstance(scale := at(each, "configuration", "scale"), dict)
        }
