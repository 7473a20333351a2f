"""An actor's sheet as dnd5e prepares it: its effects applied, and its armour class and hit points."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import get_args

from ...rules.events import Stat
from ..formulas import FieldError, evaluate, substitute
from .actors import applied, changes_of
from .documents import Stored, at, entries, identifier, kind_of, number, text, words
from .owners import Owner

ABILITIES: tuple[Stat, ...] = get_args(Stat)

_OF_ACTORS = re.compile(
    r"system\.(abilities\.\w+\.(value|proficient|bonuses\.save)|attributes\.(ac\.\w+|hp\.(max|bonuses\.\w+))"
    r"|bonuses\.\w+\.\w+|traits\.(weaponProf|d[riv])\.value)"
)
_OF_ITEMS = re.compile(r"system\.((armor\.)?magicalBonus|properties|proficient|damage\.base(\.\w+){1,2})")
_MAGIC_WEAPONS = ("magic-weapons", "angelic-weapons", "hellish-weapons")
_SETS = ("weaponProf.value", "dr.value", "di.value", "dv.value", "properties", "types")
_MODES = {"1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
_COMBINED = {
    "multiply": "({}) * ({})",
    "add": "{} + {}",
    "downgrade": "min({}, {})",
    "upgrade": "max({}, {})",
}
_WORN = "@attributes.ac.armor + @attributes.ac.dex"
_ARMOUR_CLASSES = {
    "default": _WORN,
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}


class Sheet(Owner):
    """Its `actor` has the scores and bonuses that its effects give, and its items their enchantments."""

    def __init__(self, actor: Stored | None = None) -> None:
        if actor:
            actor = _changed(actor, (effect for _, effect in applied(Owner(actor))), _OF_ACTORS)
            actor = actor | {"items": [*map(_enchanted, entries(actor, "items"))]}
        super().__init__(actor)

    def total(self, formula: object, **known: float) -> float | None:
        """None if the formula is blank, has dice or needs what the export does not give."""
        try:
            return evaluate(substitute(formula, lambda name: known.get(name, self.value(name))), "")
        except FieldError:
            return None

    def _attribute(self, *path: str) -> float | None:
        return self.total(at(self.actor, "system", "attributes", *path))

    @property
    def armour_class(self) -> float | None:
        stored = at(self.actor, "system", "attributes", "ac")
        kind = text(stored, "calc") or "default"
        if stored is None or kind not in (*_ARMOUR_CLASSES, "natural", "custom"):
            return self._attribute("ac", "flat")
        base = self._attribute("ac", "flat") if kind == "natural" else self._armoured(kind, stored)
        if base is None:
            return None
        shield = self._protection(self._worn("shield")) or 0
        return max(base + shield + (self._attribute("ac", "bonus") or 0), self._attribute("ac", "min") or 0)

    def _armoured(self, kind: str, stored: object) -> float | None:
        armour, dex = self._worn("light", "medium", "heavy", "natural"), self.modifier("dex") or 0
        if text(armour, "system", "type", "value") == "heavy":
            dex = 0
        elif (most := number(armour, "system", "armor", "dex")) is not None:
            dex = min(dex, most)
        known = {"attributes.ac.armor": self._protection(armour) or 10, "attributes.ac.dex": dex}
        own = self.total(_ARMOUR_CLASSES.get(kind) or text(stored, "formula"), **known)
        return self.total(_WORN, **known) if own is None else own

    def _worn(self, *kinds: str) -> Stored:
        worn = (
            item for item in self.items if kind_of(item) == "equipment" and at(item, "system", "equipped")
        )
        return next((item for item in worn if text(item, "system", "type", "value") in kinds), {})

    def _protection(self, item: Stored) -> float | None:
        value = number(item, "system", "armor", "value")
        return value and value + self.magic(item, "armor", "magicalBonus")

    def magic(self, item: Stored, *path: str) -> float:
        """An item's magical bonus, if it is magical and attuned as it needs."""
        system = item.get("system")
        unattuned = at(system, "attunement") in ("required", 1) and not at(system, "attuned")
        return (
            0 if unattuned or "mgc" not in words(system, "properties") else self.total(at(system, *path)) or 0
        )

    @cached_property
    def has_magic_weapons(self) -> bool:
        """Whether a feature makes all of a monster's weapons magical."""
        return any(kind_of(item) == "feat" and identifier(item) in _MAGIC_WEAPONS for item in self.items)

    @property
    def hit_points(self) -> float | None:
        """Its maximum."""
        stated = self._attribute("hp", "max")
        if kind_of(self.actor) != "character":
            return (stated or 0) + self._from_levels() or None
        if stated is not None:
            return stated
        each, once = (self._attribute("hp", "bonuses", key) or 0 for key in ("level", "overall"))
        return self._from_levels() + each * self.level + once or None

    def _from_levels(self) -> float:
        total, modifier = 0.0, self.modifier("con") or 0
        for item in self._classes:
            die = text(item, "system", "hd", "denomination") or text(item, "system", "hitDice")
            faces = number(die.removeprefix("d")) or 6
            for advancement in entries(item, "system", "advancement"):
                if kind_of(advancement) == "hitpoints" and isinstance(
                    gains := advancement.get("value"), dict
                ):
                    rolls = (
                        {"max": faces, "avg": faces / 2 + 1}.get(text(each), number(each) or 0)
                        for each in gains.values()
                    )
                    total += sum(max(roll + modifier, 1) for roll in rolls)
        return total

    @cached_property
    def _classes(self) -> list[Stored]:
        return [item for item in self.items if kind_of(item) in ("class", "subclass")]

    def casts_with(self, item: Stored) -> str:
        """The ability behind a spell: its own, its class's or the sheet's. For other items, the sheet's."""
        source = (text(item, "system", "sourceItem") or text(item, "system", "sourceClass")).rpartition(":")[
            2
        ]
        of_class = (
            text(each, "system", "spellcasting", "ability")
            for each in self._classes
            if source and text(each, "system", "identifier") == source
        )
        own = (text(item, "system", "ability"), *of_class) if kind_of(item) == "spell" else ()
        return next(filter(None, own), text(self.actor, "system", "attributes", "spellcasting"))

    def dice(self, reference: str) -> str | None:
        """A class's scale of dice, such as `scale.rogue.sneak-attack`, at the level that it has reached."""
        kind, source, name, field, *_ = *reference.split("."), "", "", ""
        item, scale = self._scales.get((source, name), ({}, None)) if kind == "scale" else ({}, None)
        level = self.classes.get(text(item, "system", "classIdentifier") or source, self.level)
        step: Stored = {}
        for key in sorted(scale or (), key=lambda key: number(key) or 0):
            if scale and (number(key) or 0) <= level:
                step |= {part: found for part in ("number", "faces") if (found := text(scale[key], part))}
        if "faces" not in step:
            return None
        die = f"d{step['faces']}"
        return {"": step.get("number", "") + die, "die": die, "denom": die, **step}.get(field)


def _enchanted(item: Stored) -> Stored:
    """An enchantment with no origin, or with the item as its origin, is only a model."""
    own = f".{text(item, '_id')}"
    effects = (each for each in entries(item, "effects") if kind_of(each) == "enchantment")
    active = (each for each in effects if text(each, "origin") and not each.get("disabled"))
    return _changed(item, (each for each in active if not text(each, "origin").endswith(own)), _OF_ITEMS)


def _changed(document: Stored, effects: Iterable[Stored], keys: re.Pattern[str]) -> Stored:
    changes = [each for effect in effects for each in changes_of(effect) if keys.fullmatch(text(each, "key"))]
    order = [*_MODES.values()]
    moded = [(text(each, "type") or _MODES.get(text(each, "mode")), each) for each in changes]
    known = [(mode, change) for mode, change in moded if mode in order]
    for mode, change in sorted(known, key=lambda pair: order.index(pair[0])):
        path, value = change["key"].split("."), text(change, "value").strip()
        new: object = value
        if change["key"].endswith(_SETS):
            new = [*(words(document, *path) if mode == "add" else ()), value]
        elif mode in _COMBINED and (old := text(document, *path)):
            new = _COMBINED[mode].format(old, value or 0)[:1000]
        document = _with(document, path, {"true": True, "false": False}.get(value, new))
    return document


def _with(document: object, path: list[str], value: object) -> Stored:
    key, *rest = path
    found = document if isinstance(document, dict) else {}
    return found | {key: _with(found.get(key), rest, value) if rest else value}
