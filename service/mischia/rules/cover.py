"""Cover, from a zone, a status or the walls of a map (R41)."""

from collections.abc import Iterable

from .battle import Battle
from .facts import Cover
from .outcomes import Note

BONUS: dict[Cover, int] = {"none": 0, "half": 2, "three_quarters": 5}
"""What each degree adds to armour class and to Dexterity saves."""


def partial(battle: Battle, user: str | None, target: str) -> Cover:
    """The best cover that the target has. With no `user`, what it shelters from starts in its own zone."""
    if user is not None and target in battle.melee_of(user):
        return "none"
    field = battle.field
    here, there = user and battle.vantage(user), field.ground(battle.zone_of(target))
    sheltered = here is not None and field.ground(here) != there and target not in battle.aloft
    return max(own(battle, target), field.map[there].cover if sheltered else "none", key=BONUS.__getitem__)


def own(battle: Battle, creature: str) -> Cover:
    """What its own statuses give it."""
    condition = battle.condition(battle.creatures[creature])
    return "three_quarters" if condition.three_quarters_cover else "half" if condition.half_cover else "none"


def total(battle: Battle, user: str, target: str) -> Note | None:
    """Why the target cannot be aimed at, if it cannot."""
    if target == user:
        return None
    if battle.condition(battle.creatures[target]).total_cover:
        return Note("total_cover", others=(target,))
    placed = battle.creatures[user].present and target not in battle.melee_of(user)
    return Note("behind_walls", user, (target,)) if placed and _walls_hide(battle, user, target) else None


def _walls_hide(battle: Battle, user: str, target: str) -> bool:
    """The map's own walls, or a spell's solid one."""
    solid = (wall.across for wall in battle.field.walls if "solid" in wall.traits)
    return battle.layout.hides(user, target) or any(
        battle.layout.looks_across(user, target, each) for each in solid
    )


def require_none_total(battle: Battle, user: str, targets: Iterable[str]) -> None:
    for target in targets:
        if reason := total(battle, user, target):
            battle.refuse(reason, Note("try_shifting" if reason.code == "behind_walls" else "try_area"))
            return
