"""Who is too large to be grappled or shoved (R45)."""

from typing import get_args

from .battle import Battle
from .facts import Size
from .outcomes import Note

_SIZES: tuple[Size, ...] = get_args(Size)


def steps_larger(battle: Battle, creature: str, than: str) -> int:
    """One whose size is not known is medium."""
    one, other = (_SIZES.index(battle.creatures[each].size or "medium") for each in (creature, than))
    return one - other


def too_large(battle: Battle, actor: str, target: str) -> bool:
    return battle.creatures[actor].present and steps_larger(battle, target, actor) > 1


def require_fit(battle: Battle, actor: str, target: str) -> None:
    if too_large(battle, actor, target):
        battle.refuse(Note("too_large", actor, (target,)), Note("try_smaller"))
