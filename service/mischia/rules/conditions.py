"""What each condition does to the rules of zones and melees (R3, R11, R30, R34, R45, R47).

The keys are dnd5e's ids of statuses. One that is not listed does nothing here.
"""

from functools import lru_cache
from typing import Any, Literal

from msgspec.structs import astuple, replace

from .record import Record

Edition = Literal["2024", "2014"]


class Condition(Record):
    # It takes no action, bonus action or reaction, threatens nobody, and loses its concentration.
    unable: bool = False
    immobile: bool = False
    # It is in no melee, and is no target. One who is also `away` is on another plane, and will come back.
    absent: bool = False
    away: bool = False
    # A flyer falls, unless it hovers.
    grounded: bool = False
    # Its riders come off.
    unseats: bool = False
    blind: bool = False
    unseen: bool = False
    # Statuses that come with it and stay when it ends; and those that it leaves when it ends.
    brings: tuple[str, ...] = ()
    leaves: tuple[str, ...] = ()


_HELD = Condition(immobile=True, grounded=True)
_HELPLESS = replace(_HELD, unable=True)

CONDITIONS = {
    "banished": Condition(immobile=True, absent=True, away=True),
    "blinded": Condition(blind=True),
    "dead": Condition(unable=True, absent=True),
    "ethereal": Condition(absent=True, away=True),
    "grappled": _HELD,
    "incapacitated": Condition(unable=True, grounded=True),
    "invisible": Condition(unseen=True),
    "paralyzed": _HELPLESS,
    "petrified": _HELPLESS,
    "prone": Condition(grounded=True, unseats=True),
    "restrained": _HELD,
    "sleeping": _HELPLESS,
    "stunned": Condition(unable=True, grounded=True),
    "summoned": Condition(leaves=("dead",)),
    "unconscious": replace(_HELPLESS, unseats=True, brings=("prone",)),
}

IN_2014 = {
    "incapacitated": Condition(unable=True),
    "stunned": _HELPLESS,
}
"""Where the 2014 rules differ."""

_NOTHING = Condition()


def condition(status: str, edition: Edition = "2024") -> Condition:
    return (edition == "2014" and IN_2014.get(status)) or CONDITIONS.get(status, _NOTHING)


@lru_cache(maxsize=512)
def together(statuses: tuple[str, ...], edition: Edition = "2024") -> Condition:
    """What these statuses do between them. The editions differ only in `immobile` and `grounded`."""
    columns = zip(astuple(_NOTHING), *(astuple(condition(each, edition)) for each in statuses), strict=True)
    joined: list[Any] = [any(each) if each[0] is False else sum(each, ()) for each in columns]
    return Condition(*joined)
