"""dnd5e 3.x items, which have no activities, in the shape that later versions store."""

from ..lengths import RADIUS, SHAPES
from .documents import Stored, at, kind_of, part, text, words

_KINDS = {"save": "save", "heal": "heal", "summ": "summon", "abil": "check", "ench": "enchant"}
_ATTACKS = {"mwak": "melee", "msak": "melee", "rwak": "ranged", "rsak": "ranged"}


def modernised(item: Stored) -> Stored:
    """The item with one activity, whose id is blank, if it is an old one that can be used."""
    system, action = item["system"], text(item, "system", "actionType")
    used = action or at(system, "activation", "type") or kind_of(item) in ("spell", "weapon")
    if system.get("activities") is not None or not used:
        return item
    target, range_ = part(system, "target"), part(system, "range")
    aimed = text(target, "type").strip().lower()
    if aimed in SHAPES or aimed in RADIUS:
        target = {"template": {"type": aimed, "size": target.get("value"), "units": target.get("units")}}
    elif aimed:
        target = {"affects": {"type": aimed, "count": target.get("value")}}
    attack = _ATTACKS.get(action)
    activity = {
        "type": "attack"
        if attack or (not action and kind_of(item) == "weapon")
        else _KINDS.get(action, "utility"),
        "attack": {"type": {"value": attack}},
        "range": range_,
        "target": target,
        "duration": system.get("duration"),
    }
    if kind_of(item) == "weapon" and attack == "melee" and "thr" not in words(system, "properties"):
        range_ = {"reach": range_.get("value"), "units": range_.get("units")}
    return item | {"system": system | {"range": range_, "target": target, "activities": {"": activity}}}
