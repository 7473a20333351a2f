"""An activity's own fields as an Ability, before the catalogue or the GM has a say."""

import re
from typing import Literal

from ..rules.ability import Ability, Affects, Shape, Trait
from ..rules.outcomes import Note
from .errors import FieldError
from .formulas import evaluate
from .summaries import Affected, ItemSummary, Measure, Template, Weapon
from .units import distance, rounds

Range = float | Literal["self", "touch", "any", "gm"]
Attack = Literal["melee", "ranged"]

REACH, LONG_REACH = 5.0, 10.0
MAX_AREAS = 1000

_SHAPES: dict[str, Shape] = {
    "sphere": "sphere",
    "circle": "circle",
    "ring": "circle",
    "cylinder": "cylinder",
    "cube": "cube",
    "square": "square",
    "radius": "emanation",
    "emanation": "emanation",
    "line": "line",
    "cone": "cone",
    "wall": "wall",
}
_FROM_THE_USER = frozenset({"line", "cone", "emanation"})
_WORDS: dict[str, Range] = {"self": "self", "touch": "touch", "any": "any", "spec": "gm"}
_ATTACKS: dict[str | None, Attack] = {"melee": "melee", "ranged": "ranged"}
_WEAPON_KINDS: dict[str | None, Attack] = {
    "simpleM": "melee",
    "martialM": "melee",
    "simpleR": "ranged",
    "martialR": "ranged",
    "siege": "ranged",
}
_SIDES: dict[str | None, Affects] = {"ally": "allies", "willing": "allies", "enemy": "enemies"}
_ON_OTHERS = frozenset({"attack", "save", "damage"})
_ON_NOBODY = frozenset({"summon", "enchant", "check", "order", "teleport"})


def is_follow_up(item: ItemSummary) -> bool:
    """Whether this is a later save or damage of a spell that is already cast."""
    return item.type == "spell" and item.slotless


def printed(item: ItemSummary, identifier: str, why: list[Note]) -> Ability:
    shape, size, areas = _area(item.template or Template(), why)
    attack = _ATTACKS.get(item.attack) if item.kind == "attack" else None
    long = reach = None
    range_ = _range(item.range or Measure())
    if item.weapon and (not item.weapon.overridden or (item.kind == "attack" and range_ == "self")):
        range_, long, reach, attack = _weapon(item.weapon, item.kind == "attack" or item.kind is None, attack)
        if shape in _FROM_THE_USER and reach is None and attack != "ranged" and not item.weapon.value:
            range_ = "self"
    elif range_ == "gm" and (is_follow_up(item) or item.kind == "check"):
        range_ = "any"
    teleports = item.kind == "teleport"
    affected = item.affects or Affected()
    most = _most(affected)
    traits: tuple[Trait, ...] = ("chosen",) if shape and (affected.choice or most) else ()
    return Ability(
        range="self" if teleports else range_,
        identifier=identifier,
        name=item.name,
        long_range=long,
        reach=reach,
        attack=attack,
        shape=shape,
        size=size,
        areas=areas,
        spell_level=item.base_level if item.level is None else item.level,
        gained_at=_gained_at(item),
        cr=item.cr,
        affects=_affects(item, range_, shape),
        most=most,
        traits=("teleport",) if teleports else traits,
        rounds=rounds(item.duration),
        concentration=item.concentration,
        teleport=range_ if teleports and not isinstance(range_, str) else 0,
    )


def _range(measure: Measure) -> Range:
    if (word := _WORDS.get(measure.units or "self")) is not None:
        return word
    length = distance(measure.value, measure.units, "range.value")
    return "self" if length is None else length or "touch"


def _weapon(
    weapon: Weapon, attacks: bool, typed: Attack | None
) -> tuple[Range, float | None, float | None, Attack | None]:
    """Range, long range, the reach beside them, and the type of attack."""
    units = weapon.units if weapon.units not in _WORDS else None
    value = distance(weapon.value, units, "weapon.value")
    long = distance(weapon.long, units, "weapon.long")
    reach = distance(weapon.reach, units, "weapon.reach")
    kind, thrown = _WEAPON_KINDS.get(weapon.type), "thr" in weapon.properties
    if reach is None:
        reach = LONG_REACH if "rch" in weapon.properties else REACH
    close: Range = reach or "touch"
    shoots = kind == "ranged" or thrown or (weapon.type == "natural" and bool(value))
    if typed == "melee" and not thrown:
        return close, None, None, "melee"
    if not (shoots and (value or long)):
        if kind == "ranged" or (typed == "ranged" and not thrown):
            return value or "gm", long, None, "ranged" if attacks else None
        return close, None, None, "melee" if attacks else None
    both = attacks and kind != "ranged" and (typed != "ranged" or (thrown and kind == "melee"))
    return value or long or "gm", long, (reach or REACH) if both else None, "ranged" if attacks else None


def _area(template: Template, why: list[Note]) -> tuple[Shape | None, float, int]:
    if not template.type:
        return None, 0, 1
    if template.type not in _SHAPES:
        why.append(Note("gm_shape", name=template.type))
        return None, 0, 1
    units = template.units if template.units not in _WORDS else None
    size = distance(template.size, units, "template.size")
    if not size:
        why.append(Note("gm_size"))
        return None, 0, 1
    count = evaluate(template.count, "template.count") or 1
    if not 0 < count <= MAX_AREAS:
        raise FieldError("template.count", f"expected from 1 to {MAX_AREAS} areas")
    return _SHAPES[template.type], size, max(int(count), 1)


def _most(affected: Affected) -> int | None:
    if affected.type in (None, "", "self", "space", "object"):
        return None
    count = evaluate(affected.count, "affects.count")
    return min(int(count), 10**7) if count and count >= 1 else None


def _affects(item: ItemSummary, range_: Range, shape: Shape | None) -> Affects:
    aimed = item.affects.type if item.affects else None
    if shape:
        harmless = item.kind not in _ON_OTHERS and item.kind != "heal"
        return (
            "nobody" if harmless and aimed in ("space", "object", "self") else _SIDES.get(aimed, "creatures")
        )
    if item.kind in _ON_NOBODY or (aimed in ("space", "object") and item.kind not in _ON_OTHERS):
        return "nobody"
    if range_ == "self" and item.kind in _ON_OTHERS:
        return "nobody"  # a rider on a hit, such as a smite: it keeps the targets of the attack
    return _SIDES.get(aimed, "allies" if item.kind == "heal" and range_ != "self" else "creatures")


def _gained_at(item: ItemSummary) -> int | None:
    """Species grant at level 0, which is level 1 to the rule."""
    if item.type == "spell" or item.level is not None:
        return None
    if item.granted is not None:
        return max(item.granted, 1)
    if item.cr is not None:
        return None
    listed = re.findall(r"(?:^|[^\W\d] )([0-9]{1,2}) *(?:$|[,;/])", item.requirements or "")
    return item.prerequisite or min((int(level) for level in listed if 1 <= int(level) <= 20), default=None)
