"""An activity's own fields as an Ability, before the catalogue and the GM's override are applied."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from msgspec.structs import replace

from ..errors import Cause
from ..rules.ability import Ability, Affects, Shape, Trait
from ..rules.outcomes import Note
from .formulas import FieldError, FormulaError, UnknownReferenceError, evaluate
from .lengths import RADIUS, SHAPES, distance
from .summaries import Affected, ItemSummary, Measure, Template, Weapon

Range = float | Literal["self", "touch", "any", "gm"]
Attack = Literal["melee", "ranged"]

REACH, LONG_REACH = 5.0, 10.0
MAX_AREAS = 1000

_SHAPES: dict[str, Shape] = {**SHAPES, **dict.fromkeys(RADIUS, "emanation"), "ring": "circle"}
_AT_USER = "emanationnotemplate"  # Midi-QOL adds this one and `squareRadius`, and lays it on the user.
_SHAPES |= {_AT_USER: "emanation", "squareradius": "emanation"}
_FROM_THE_USER = frozenset({"line", "cone", "emanation"})
_WORDS: dict[str, Range] = {"self": "self", "touch": "touch", "any": "any", "spec": "gm"}
_WORDS |= {"incantatore": "self", "contatto": "touch"}
_ATTACKS: dict[str | None, Attack] = {"melee": "melee", "ranged": "ranged"}
_WEAPON_KINDS: dict[str | None, Attack] = {
    "simpleM": "melee",
    "martialM": "melee",
    "simpleR": "ranged",
    "martialR": "ranged",
    "siege": "ranged",
}
_SIDES: dict[str | None, Affects] = {"ally": "allies", "willing": "allies", "enemy": "enemies"}
_USUAL_SIDES: dict[str | None, Affects] = {"heal": "allies", "save": "enemies", "damage": "enemies"}
_DAY = 14_400
_ROUNDS = {"turn": 1, "round": 1, "second": 1 / 6, "minute": 10, "hour": 600, "day": _DAY, "week": 7 * _DAY}
_ACTIONS = ("action", "bonus", "reaction", "legendary", "mythic", "lair", "crew", "minute", "hour", "day")
"""The activations that take an action of some kind, or many."""
UNSET = ("self", "any", "gm")
"""The ranges that a sheet has when nobody has filled it in."""
ON_OTHERS = frozenset({"attack", "save", "damage"})
_ON_NOBODY = frozenset({"summon", "enchant", "check", "order", "teleport"})


def is_follow_up(item: ItemSummary) -> bool:
    """Whether this is a later save or damage of a spell that is already cast.

    An innate spell takes no slot at all, and its first activity casts it.
    """
    if item.type != "spell" or not item.slotless:
        return False
    direct = (other for other in item.others or () if other.kind != "forward")
    return item.others is None or any(other.earlier or not other.slotless for other in direct)


def is_first_casting(item: ItemSummary) -> bool:
    """Whether a spell's own range and description are about this activity."""
    earlier = (other for other in item.others or () if other.earlier and not other.slotless)
    return item.type == "spell" and not is_follow_up(item) and not any(earlier)


def _repeats_activation(item: ItemSummary) -> bool:
    return any(other.earlier and other.activation == item.activation for other in item.others or ())


def _is_reaction(item: ItemSummary) -> bool:
    """Midi-QOL has types such as `reactiondamage`. The save or damage that follows a reaction is none."""
    begun = item.kind in ("save", "damage") and _repeats_activation(item)
    return (item.activation or "").startswith("reaction") and not begun and not is_follow_up(item)


def _takes_no_action(item: ItemSummary) -> bool:
    """Whether one who cannot act may use it (R45): a death burst, or the later damage of an acid arrow.

    An attack, the casting of a spell and a posted card take an action, even where no activation is stored.
    """
    follows = is_follow_up(item)
    if item.kind in ("attack", None) or (item.type == "spell" and not follows and not item.activation):
        return False
    later = (follows and item.kind in ON_OTHERS) or (item.kind == "damage" and _repeats_activation(item))
    return later or not (item.activation or "").startswith(_ACTIONS)


def printed(item: ItemSummary, identifier: str, why: list[Note]) -> Ability:
    """Each field that cannot be worked out adds a note to `why`."""
    ability = Ability(
        range="gm",
        identifier=identifier,
        name=item.name,
        attack=_attack(item),
        spell_level=item.base_level if item.level is None else item.level,
        gained_at=_gained_at(item),
        cr=item.cr,
        concentration=item.concentration,
        reaction=_is_reaction(item),
        no_action=_takes_no_action(item),
    )
    with _noting(why, "area"):
        shape, size, areas = _area(item.template or Template(), why)
        ability = replace(ability, shape=shape, size=size, areas=areas)
    with _noting(why, "gm"):
        ability = _with_range(ability, item)
    with _noting(why, "minor"):
        blink = item.teleport or Measure()
        ability = replace(ability, teleport=distance(blink.value, blink.units, "teleport.value") or 0)
    affected = item.affects or Affected()
    with _noting(why, "minor"):
        ability = replace(ability, most=_most(item, ability.shape))
    with _noting(why, "minor"):
        ability = replace(ability, rounds=_rounds(item.duration))
    traits: tuple[Trait, ...] = ("chosen",) if ability.shape and (affected.choice or ability.most) else ()
    return replace(
        ability,
        affects=_affects(item, ability.range, ability.shape),
        traits=("teleport",) if item.kind == "teleport" else traits,
    )


def _attack(item: ItemSummary) -> Attack | None:
    """As in dnd5e, an attack of no stated type has its weapon's, or else is melee."""
    usual = _WEAPON_KINDS.get(item.weapon.type, "melee") if item.weapon else "melee"
    return _ATTACKS.get(item.attack, usual) if item.kind == "attack" else None


@contextmanager
def _noting(why: list[Note], prefix: str) -> Iterator[None]:
    """Turn a formula's failure into a note, whose code starts with `gm` for the range, `area` or `minor`."""
    try:
        yield
    except UnknownReferenceError as error:
        why.append(Note(f"{prefix}_reference", name=error.reference))
    except FormulaError as error:
        why.append(Note(f"{prefix}_formula", name=error.field))


def _with_range(ability: Ability, item: ItemSummary) -> Ability:
    if ability.shape and item.template and (item.template.type or "").strip().lower() == _AT_USER:
        return replace(ability, range="self")
    weapon, attacks = item.weapon, item.kind in ("attack", None)
    range_ = range_of(item.range or Measure()) if not weapon or weapon.overridden else "self"
    if weapon and (not weapon.overridden or (attacks and range_ == "self")):
        range_, long, reach, attack = _weapon(weapon, attacks, _ATTACKS.get(item.attack))
        if ability.shape not in _FROM_THE_USER:
            return replace(ability, range=range_, long_range=long, reach=reach, attack=attack)
        range_ = "self"
    elif ability.shape in _FROM_THE_USER and range_ == ability.size and item.type != "spell":
        range_ = "self"  # Some breath weapons store their area's length as their range too.
    elif range_ == "gm" and (is_follow_up(item) or item.kind == "check"):
        range_ = "any"
    elif weapon and ability.attack == "ranged":
        ability = replace(ability, long_range=distance(weapon.long, weapon.units, "weapon.long"))
    placed = ability.shape == "emanation" and range_ != "self"
    return replace(ability, range=range_, shape="circle" if placed else ability.shape)


def range_of(measure: Measure) -> Range:
    units = (measure.units or "").strip().lower()
    if units in _WORDS:
        return _WORDS[units]
    length = distance(measure.value, units, "range.value")
    return length or ("touch" if units and length == 0 else "self")


def _weapon(
    weapon: Weapon, attacks: bool, typed: Attack | None
) -> tuple[Range, float | None, float | None, Attack | None]:
    """Its range, its long range, its reach if it can both strike and be thrown, and the type of attack."""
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
    shape = _SHAPES.get(template.type.strip().lower())
    if shape is None:
        why.append(Note("area_shape", name=template.type))
        return None, 0, 1
    units = template.units if template.units not in _WORDS else None
    size = distance(template.size, units, "template.size")
    if not size:
        why.append(Note("area_size"))
        return None, 0, 1
    count = evaluate(template.count, "template.count") or 1
    if not 0 < count <= MAX_AREAS:
        raise FieldError("template.count", Cause("expected_areas", most=MAX_AREAS))
    return shape, size, max(int(count), 1)


def _most(item: ItemSummary, shape: Shape | None) -> int | None:
    """The most targets. An upcast spell has no limit, since dnd5e's data often omits the added ones."""
    affected = item.affects or Affected()
    upcast = not shape and item.base_level is not None and (item.level or 0) > item.base_level
    if upcast or affected.type in (None, "", "self", "space", "object"):
        return 1 if item.weapon and item.kind == "attack" and not shape else None
    count = evaluate(affected.count, "affects.count")
    return min(int(count), 10**7) if count and count >= 1 else None


def _affects(item: ItemSummary, range_: Range, shape: Shape | None) -> Affects:
    aimed = item.affects.type if item.affects else None
    if shape:
        harmless = item.kind not in ON_OTHERS and item.kind != "heal"
        return (
            "nobody" if harmless and aimed in ("space", "object", "self") else _SIDES.get(aimed, "creatures")
        )
    if item.kind in _ON_NOBODY or (aimed in ("space", "object") and item.kind not in ON_OTHERS):
        return "nobody"
    if range_ == "self" and item.kind in ON_OTHERS:
        return "nobody"  # It adds to a hit, as a smite does, so the attack's targets are kept.
    return _SIDES.get(aimed, "creatures" if range_ == "self" else _USUAL_SIDES.get(item.kind, "creatures"))


def _gained_at(item: ItemSummary) -> int | None:
    """The level at which a feature is gained. dnd5e's level 0, used by species, counts as 1."""
    if item.type == "spell" or item.level is not None:
        return None
    if item.granted is not None:
        return max(item.granted, 1)
    if item.cr is not None:
        return None
    listed = re.findall(r"(?:^|[^\W\d] )([0-9]{1,2}) *(?:$|[,;/])", item.requirements or "")
    return item.prerequisite or min((int(level) for level in listed if 1 <= int(level) <= 20), default=None)


def _rounds(duration: Measure | None) -> int | None:
    """How many rounds it lasts, or None if it is instant or counted in months or more."""
    if duration is None or duration.units not in _ROUNDS:
        return None
    number = evaluate(duration.value, "duration.value")
    if number is None or number <= 0:
        return None
    return min(math.ceil(number * _ROUNDS[duration.units]), 10**7)
