"""What a spell gains with its level, and what dnd5e's fields cannot say: darts, pools and maximums."""

import re

from msgspec.structs import replace

from ..host.casting import DICE_FIELDS, added
from ..host.figures import Upcast
from ..host.members import Gear

_DARTS = {"magic-missile": 3, "scorching-ray": 3, "eldritch-blast": 1}
"""How many each has at its lowest level. It gains one with each step."""
_WIDENING = {"fog-cloud": 20, "confusion": 5}
"""The feet that each adds to its radius with a level."""
_AID = 5
_POOLS = {"sleep": ("5d8", "2d8"), "color-spray": ("6d10", "2d10")}
"""The hit points of creatures that each affects in 2014, with no save, and its gain with a level."""
_TYPES = {
    "acid-arrow": "acid",
    "call-lightning": "lightning",
    "freezing-sphere": "cold",
    "wall-of-ice": "cold",
}
"""The printed type of the damage that dnd5e stores with none."""
_GAINS = {
    ("ice-storm", "1d8 bludgeoning + 1d8 cold"): "1d8 bludgeoning",
    ("flame-strike", "1d6 radiant + 1d6 fire"): "1d6 fire",  # In 2014 its caster picks one of the two.
    ("wall-of-ice", "2d6"): "1d6",
}
"""The printed gain, by the one that dnd5e stores."""


def growing(spell: Gear, higher: list[Gear], identifier: str, times: int) -> Gear:
    """`higher` is the spell one and two steps further up. It has taken a step so many `times` already."""
    had = times if spell.spell_level == 0 else 0
    if identifier in _DARTS and spell.damage:
        darts = min(_DARTS[identifier] + times, 99)
        return replace(spell, darts=darts, most=darts, upcast=Upcast(darts=1, times=had))
    if identifier == "aid":
        return replace(
            spell, healing="", temp_hp="", max_hp=str(_AID * (1 + times)), upcast=Upcast(max_hp=str(_AID))
        )
    if identifier in _POOLS and not spell.save:
        pool, more = _POOLS[identifier]
        return replace(spell, damage="", pool=added(pool, more, times), upcast=Upcast(pool=more))
    one, two = (
        {key: added(getattr(it, key), getattr(spell, key), -1) for key in DICE_FIELDS} for it in higher
    )
    steady = all(added(one[key], one[key], 1) == two[key] for key in DICE_FIELDS)
    size = _WIDENING.get(identifier, 0) if spell.shape else 0
    if not (any(two.values()) or size):
        return spell
    gain = one if steady else two
    gain["damage"] = _GAINS.get((identifier, gain["damage"]), gain["damage"])
    if identifier in _TYPES and re.fullmatch(r"\d+d\d+", spell.damage):
        spell = replace(spell, damage=f"{spell.damage} {_TYPES[identifier]}")
    return replace(spell, upcast=replace(Upcast(size=size, every=1 if steady else 2, times=had), **gain))
