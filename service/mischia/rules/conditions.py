"""What each condition does to the rules of zones and melees (R3, R11, R30, R34, R41-R47).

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
    underground: bool = False
    half_cover: bool = False
    three_quarters_cover: bool = False
    total_cover: bool = False
    # Its attacks are at disadvantage: always, while it sees what it fears, or on all but whoever holds it.
    clumsy: bool = False
    afraid: bool = False
    preoccupied: bool = False
    # Attacks on it have advantage; disadvantage, if it sees them coming; or, if it is `low`, advantage from
    # its own melee and disadvantage from elsewhere. A hit from its melee on the `helpless` is critical.
    exposed: bool = False
    evasive: bool = False
    low: bool = False
    helpless: bool = False
    # It fails Strength and Dexterity saves, or has disadvantage on those of Dexterity. The `evasive` have
    # advantage on these.
    limp: bool = False
    tangled: bool = False
    # Statuses that come with it and stay when it ends; and those that it leaves when it ends.
    brings: tuple[str, ...] = ()
    leaves: tuple[str, ...] = ()


_HELD = Condition(immobile=True, grounded=True)
_FROZEN = replace(_HELD, unable=True, exposed=True, limp=True)
_HELPLESS = replace(_FROZEN, helpless=True)

CONDITIONS = {
    "banished": Condition(immobile=True, absent=True, away=True),
    "blinded": Condition(blind=True),
    "burrowing": Condition(underground=True),
    "coverHalf": Condition(half_cover=True),
    "coverThreeQuarters": Condition(three_quarters_cover=True),
    "coverTotal": Condition(total_cover=True),
    "dead": Condition(unable=True, absent=True),
    "dodging": Condition(evasive=True),
    "ethereal": Condition(absent=True, away=True),
    "frightened": Condition(afraid=True),
    "grappled": replace(_HELD, preoccupied=True),
    "incapacitated": Condition(unable=True, grounded=True),
    "invisible": Condition(unseen=True),
    "paralyzed": _HELPLESS,
    "petrified": _FROZEN,
    "poisoned": Condition(clumsy=True),
    "prone": Condition(grounded=True, unseats=True, clumsy=True, low=True),
    "restrained": replace(_HELD, clumsy=True, exposed=True, tangled=True),
    "sleeping": _HELPLESS,
    "stunned": Condition(unable=True, grounded=True, exposed=True, limp=True),
    "summoned": Condition(leaves=("dead",)),
    "unconscious": replace(_HELPLESS, unseats=True, brings=("prone",)),
}

IN_2014 = {
    "grappled": _HELD,
    "incapacitated": Condition(unable=True),
    "stunned": _FROZEN,
}
"""Where the 2014 rules differ."""

_NOTHING = Condition()


def condition(status: str, edition: Edition = "2024") -> Condition:
    return (edition == "2014" and IN_2014.get(status)) or CONDITIONS.get(status, _NOTHING)


@lru_cache(maxsize=512)
def together(statuses: tuple[str, ...], edition: Edition = "2024") -> Condition:
    """What these statuses do between them."""
    columns = zip(astuple(_NOTHING), *(astuple(condition(each, edition)) for each in statuses), strict=True)
    joined: list[Any] = [any(each) if each[0] is False else sum(each, ()) for each in columns]
    return Condition(*joined)
