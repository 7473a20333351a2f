"""How a stored actor stands up to harm: its saving throws, and the types of damage that it shrugs off."""

from typing import Literal

from .dice import reduced
from .documents import Stored, at, kind_of, number, text, words
from .sheets import ABILITIES, Sheet

Bypass = Literal["magic", "silver", "adamantine"]

PHYSICAL = ("bludgeoning", "piercing", "slashing")

_DEFENCES = {"resistances": "dr", "immunities": "di", "vulnerabilities": "dv"}
_BYPASSES: dict[str, Bypass] = {"mgc": "magic", "sil": "silver", "ada": "adamantine"}


def scores(sheet: Sheet) -> dict[str, int]:
    found = {key: number(sheet.actor, "system", "abilities", key, "value") for key in ABILITIES}
    return {key: int(score) for key, score in found.items() if score is not None}


def saves(sheet: Sheet) -> dict[str, int]:
    """Each bonus that is not just its score's modifier. Dice, such as bless's, are no part of one."""
    found = {}
    for key in scores(sheet):
        stored = at(sheet.actor, "system", "abilities", key)
        formulas = (
            text(stored, "bonuses", "save"),
            text(sheet.actor, "system", "bonuses", "abilities", "save"),
        )
        more = int(sheet.proficiency * (number(stored, "proficient") or 0))
        if more := more + sum(reduced(formula, sheet.value)[1] for formula in formulas):
            found[key] = int(sheet.modifier(key) or 0) + more
    return found


def defences(sheet: Sheet) -> dict[str, list[str]]:
    """Its `resistances`, `immunities` and `vulnerabilities`, in dnd5e's words for the types of damage."""
    return {name: words(sheet.actor, "system", "traits", key, "value") for name, key in _DEFENCES.items()}


def bypassed_by(sheet: Sheet) -> list[str]:
    """What a weapon must be to get through its defences against `PHYSICAL` damage."""
    traits = (at(sheet.actor, "system", "traits", key) for key in ("dr", "di"))
    physical = (each for each in traits if not set(PHYSICAL).isdisjoint(words(each, "value")))
    listed = {word for each in physical for word in words(each, "bypasses")}
    return [name for key, name in _BYPASSES.items() if key in listed]


def bypasses(item: Stored, sheet: Sheet) -> list[str]:
    """Which of those a weapon is."""
    if kind_of(item) != "weapon":
        return []
    listed = words(item, "system", "properties") + ["mgc"] * sheet.has_magic_weapons
    return [name for key, name in _BYPASSES.items() if key in listed]
