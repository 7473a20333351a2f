"""Dice formulas: reading those of an item, and rolling any. Nothing else in the service is random."""

import re
from functools import cache
from typing import get_args

from .. import words
from ..rules.outcomes import Note, RefusalError
from ..rules.record import Record
from .figures import DamageType

MAX_LENGTH = 100
MAX_DICE = 1000
MAX_TOTAL = 10**6

_DICE = re.compile(r"(\d*)d(?=\d)")
_WORDS = re.compile(r"(?<![\w+-])([^\W\d_]{3,}(?:[\s/,]+[^\W\d_]+)*)\s*(?:[+,;]|$)")


class Formula(Record):
    """A number or dice, as they were typed or printed, and the type of their damage."""

    text: str
    type: DamageType | None = None


def roll(text: str) -> int:
    """Never less than 0. Raises RefusalError."""
    import d20  # It builds its parser as it is imported, which would slow every command's start.

    typed = text.strip()
    if len(typed) > MAX_LENGTH:
        raise RefusalError(Note("dice_too_long", values={"most": MAX_LENGTH}))
    unreadable = RefusalError(Note("dice_unreadable", name=typed))
    if "." in typed or typed.startswith("-"):  # It would round 1.500 to 1, and a slip of the sign to 0.
        raise unreadable
    try:
        total = int(d20.Roller(d20.RollContext(MAX_DICE)).roll(typed.lower().replace("\u2212", "-")).total)
    except d20.TooManyRolls:
        raise RefusalError(Note("dice_too_many", name=typed, values={"most": MAX_DICE})) from None
    except d20.RollError:
        raise unreadable from None
    if total > MAX_TOTAL:
        raise RefusalError(Note("dice_too_large", name=typed, values={"most": MAX_TOTAL}))
    return max(0, total)


def doubled(text: str) -> str:
    """For a critical hit: `2d6+4` becomes `4d6+4`."""
    return _DICE.sub(lambda match: f"{int(match[1] or 1) * 2}d", text.lower())


def formulas(printed: str) -> tuple[Formula, ...]:
    """The parts of `2d6+4 slashing + 1d6 fire`, in either language. Of several types, the first is taken."""
    found, start = [], 0
    for match in _WORDS.finditer(printed):
        types = (_types().get(word) for word in re.findall(r"\w+", match[1].casefold()))
        found.append(Formula(printed[start : match.start()].strip(), next(filter(None, types), None)))
        start = match.end()
    found.append(Formula(printed[start:].strip()))
    return tuple(each for each in found if each.text)


@cache
def _types() -> dict[str, DamageType]:
    return {
        words.text(f"page.damage.{type}", language): type
        for type in get_args(DamageType)
        for language in get_args(words.Language)
    }
