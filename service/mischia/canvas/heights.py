"""The elevations that tokens should have, once the rules have raised or lowered their creatures (R34)."""

from collections.abc import Iterable

from ..rules import mending
from ..rules.flight import ALOFT_FEET
from .geometry import Canvas, Winged

_TAKE_OFF_FEET = 2 * ALOFT_FEET


def set_out(canvas: Canvas, creature: str, mates: list[str]) -> None:
    """Give a flyer the elevation of the melee that it joins, or one that suits its new zone."""
    battle, token = canvas.battle, canvas.standing(creature)
    if not isinstance(token, Winged):
        return
    if mates:
        battle.elevations[creature] = canvas.standing(mates[0]).elevation
        return
    floor, zone = canvas.floor_under(token), battle.zone_of(creature)
    height = token.elevation - floor
    if canvas.ground_at(token) != battle.field.ground(zone):
        floor = canvas.floor_of(zone, token)
    fits = canvas.is_aloft(token) == (creature in battle.aloft)
    battle.elevations[creature] = round(floor + (height if fits else _usual_height(canvas, creature)), 3)


def _usual_height(canvas: Canvas, creature: str) -> float:
    return _TAKE_OFF_FEET * canvas.foot if creature in canvas.battle.aloft else 0


def match(canvas: Canvas, creatures: Iterable[str]) -> None:
    """Raise or lower those whose tokens would not show them as the rules have them."""
    battle = canvas.battle
    for creature in creatures:
        if creature not in canvas.tokens or creature in battle.carried:
            continue
        token, aloft = canvas.standing(creature), creature in battle.aloft
        if isinstance(token, Winged) and canvas.is_aloft(token) != aloft:
            battle.elevations[creature] = round(
                canvas.floor_under(token) + _usual_height(canvas, creature), 3
            )


def follow_ledges(canvas: Canvas) -> None:
    """A flyer is on a ledge only while another stands there, so another's move may leave it aloft."""
    battle, aloft = canvas.battle, canvas.battle.aloft
    if not battle.elevations:
        return
    for creature, token in canvas.tokens.items():
        if isinstance(token, Winged) and creature not in battle.carried:
            battle.set_aloft(battle.with_load((creature,)), canvas.is_aloft(canvas.standing(creature)))
    if battle.aloft != aloft:
        mending.settle(battle)
        match(canvas, sorted(battle.aloft ^ aloft | battle.elevations.keys()))
