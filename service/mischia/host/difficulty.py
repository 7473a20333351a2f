"""How hard a fight is for a party, by the XP budget of the SRD 5.2 (Wizards of the Coast LLC, CC BY 4.0)."""

from collections.abc import Iterable
from typing import Literal

from ..rules.facts import PARTY
from ..rules.record import Record
from .members import Member

Grade = Literal["low", "moderate", "high", "beyond"]

_BUDGETS: dict[Grade, tuple[int, ...]] = {
    "low": (
        *(50, 100, 150, 250, 500, 600, 750, 1000, 1300, 1600),
        *(1900, 2200, 2600, 2900, 3300, 3800, 4500, 5000, 5500, 6400),
    ),
    "moderate": (
        *(75, 150, 225, 375, 750, 1000, 1300, 1700, 2000, 2300),
        *(2900, 3700, 4200, 4900, 5400, 6100, 7200, 8700, 10700, 13200),
    ),
    "high": (
        *(100, 200, 400, 500, 1100, 1400, 1700, 2100, 2600, 3100),
        *(4100, 4700, 5400, 6200, 7800, 9800, 11700, 14200, 17200, 22000),
    ),
}
"""For one character, of each level from 1."""

_XP_BELOW_ONE = {0: 10, 0.125: 25, 0.25: 50, 0.5: 100}
_XP_FROM_ONE = (
    *(200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900),
    *(7200, 8400, 10000, 11500, 13000, 15000, 18000, 20000, 22000, 25000),
    *(33000, 41000, 50000, 62000, 75000, 90000, 105000, 120000, 135000, 155000),
)
_XP: dict[float, int] = _XP_BELOW_ONE | dict(enumerate(_XP_FROM_ONE, 1))


class Difficulty(Record, omit_defaults=False):
    """The `grade` is the lowest whose budget covers the `xp`. There is none unless each hero has a level.

    The `unrated` foes have no challenge rating, and so add nothing.
    """

    xp: int
    grade: Grade | None
    unrated: int


def ratings(creatures: Iterable[Member]) -> list[float | None]:
    """Of those who stand against the party. A summons is part of its summoner's."""
    foes = (each for each in creatures if each.side != PARTY and not each.neutral and not each.summoner)
    return [each.cr for each in foes if {"lair", "marker"}.isdisjoint(each.traits)]


def difficulty(foes: list[float | None], heroes: Iterable[Member]) -> Difficulty:
    """`foes` are challenge ratings."""
    xp = sum(_XP[max(each for each in _XP if each <= cr)] for cr in foes if cr is not None)
    levels = [hero.level or 0 for hero in heroes]
    grade: Grade | None = None
    if xp and levels and all(levels):
        covering = (name for name, each in _BUDGETS.items() if xp <= sum(each[:n][-1] for n in levels))
        grade = next(covering, "beyond")
    return Difficulty(xp, grade, foes.count(None))
