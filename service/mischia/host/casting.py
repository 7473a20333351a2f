"""A spell as it is cast at some level, and a cantrip as its caster's level makes it."""

import re
from collections import Counter

from msgspec.structs import replace

from .members import Gear, Member

DICE_FIELDS = ("damage", "healing", "temp_hp", "max_hp", "pool")
HIGHEST_LEVEL = 9

_CANTRIPS_GROW_AT = (5, 11, 17)
_MOST_DARTS = 99
_PART = re.compile(r"\s*(.+?)(?:\s+(?!mod\b)([^\W\d_]{3,}(?:/[^\W\d_]+)*)\s*(?:\+|$)|$)")
_TERM = re.compile(r"([+-]?)(?:(\d{0,6})(d\d+)|(\d{1,9})|([^+-]+))(?=[+-]|$)")


def as_cast(item: Gear, level: int) -> Gear:
    """With a slot of that level, if it is a spell of a lower one and no cantrip.

    One that is not known to gain dice or darts may gain targets, so it has no limit to them, as in Foundry.
    """
    if not item.spell_level or level <= item.spell_level:
        return item
    spends = f"slot-{level}" if (item.spends or "").startswith("slot-") else item.spends
    times = (level - item.spell_level) // item.upcast.every if item.upcast else 0
    cast = replace(_grown(item, times), spell_level=level, spends=spends)
    return cast if item.upcast or item.shape else replace(cast, most=None)


def for_caster(item: Gear, level: int | None) -> Gear:
    """A cantrip at the level of a character. Anything else is unchanged."""
    if item.spell_level != 0 or not item.upcast or level is None:
        return item
    times = sum(each <= level for each in _CANTRIPS_GROW_AT)
    return replace(_grown(item, times - item.upcast.times), upcast=replace(item.upcast, times=times))


def at_its_level(creature: Member) -> Member:
    return replace(creature, items=tuple(for_caster(item, creature.level) for item in creature.items))


def _grown(item: Gear, times: int) -> Gear:
    if not (gain := item.upcast) or not times:
        return item
    darts = min(max(item.darts + times * gain.darts, 1), _MOST_DARTS)
    dice = {key: added(getattr(item, key), getattr(gain, key), times) for key in DICE_FIELDS}
    most = darts if gain.darts else item.most
    return replace(item, **dice, darts=darts, most=most, size=max(item.size + times * gain.size, 0))


def added(dice: str, more: str, times: int) -> str:
    """`8d6 fire` and twice `1d6 fire` are `10d6 fire`. Dice of no type go to the first type."""
    if not more:
        return dice
    total = _by_type(dice)
    for type, terms in _by_type(more).items():
        into = total.setdefault(type or next(iter(total), ""), Counter())
        into.update({term: count * times for term, count in terms.items()})
    parts = ((_written(terms), type) for type, terms in total.items())
    return " + ".join(f"{formula} {type}".strip() for formula, type in parts if formula)


def _by_type(dice: str) -> dict[str, Counter[str]]:
    """How many of each term: of a die such as `d6`, of an unknown such as `mod`, and of `1`."""
    found: dict[str, Counter[str]] = {}
    for formula, type in _PART.findall(dice.strip()):
        terms = found.setdefault(type, Counter())
        for sign, count, die, flat, other in _TERM.findall("".join(formula.lower().split())):
            terms[die or other or "1"] += int(sign + (count or flat or "1"))
    return found


def _written(terms: Counter[str]) -> str:
    written = ""
    for term in sorted(terms, key=lambda term: term == "1"):
        sign, count = "-" if terms[term] < 0 else "+", abs(terms[term])
        if count and (term == "1" or re.fullmatch(r"d\d+", term)):
            written += f"{sign}{count}{'' if term == '1' else term}"
        else:
            written += f"{sign}{term}" * count
    return written.removeprefix("+")
