"""Hit points, which the table keeps as it does statuses. The dice that decide them stay with the players."""

from typing import Literal

from msgspec.structs import replace

from ..rules.facts import PARTY, Options
from ..rules.outcomes import Note
from ..rules.record import Record
from .members import Member

Look = Literal["unhurt", "hurt", "bloodied", "down"]
Changed = tuple[Member, list[Note]]

LEAST_CONCENTRATION_DC = 10
MOST_CONCENTRATION_DC_2024 = 30
MOST_WOUNDS = 10**7


def left(creature: Member) -> int | None:
    return None if creature.hp is None else max(0, creature.hp - creature.wounds)


class Health(Record):
    """How hurt a creature looks; and its numbers, for those who may know them."""

    look: Look
    hp: int | None = None
    most: int | None = None
    wounds: int = 0
    temporary: int = 0
    ac: int | None = None


def known(creature: Member) -> Health:
    return Health(look(creature), left(creature), creature.hp, creature.wounds, creature.temp_hp, creature.ac)


def look(creature: Member) -> Look:
    """How hurt it looks to anyone."""
    if not creature.wounds:
        return "unhurt"
    if creature.hp is None or creature.wounds * 2 < creature.hp:
        return "hurt"
    return "bloodied" if left(creature) else "down"


def damaged(creature: Member, amount: int, options: Options) -> Changed:
    """Temporary hit points go first. One whose maximum is unknown only counts its wounds."""
    absorbed, before = min(amount, creature.temp_hp), left(creature)
    wounds = min(creature.wounds + amount - absorbed, creature.hp or MOST_WOUNDS)
    creature = replace(creature, wounds=wounds, temp_hp=creature.temp_hp - absorbed)
    notes = [Note("damaged", creature.id, values={"amount": amount})]
    if not amount or "dead" in creature.statuses:
        return creature, notes
    if before is not None and (excess := amount - absorbed - before) >= 0 and amount > absorbed:
        if creature.side == PARTY and not creature.summoner and excess < (creature.hp or 0):
            fall = Note("dying" if before else "hurt_while_dying", creature.id)
            return _marked(creature, "unconscious", "prone"), [*notes, fall]
        return _marked(creature, "dead"), [*notes, Note("died", creature.id)]
    if "concentrating" in creature.statuses:
        dc = max(LEAST_CONCENTRATION_DC, amount // 2)
        dc = min(dc, MOST_CONCENTRATION_DC_2024) if options.edition == "2024" else dc
        notes.append(Note("concentration_save", creature.id, values={"dc": dc}))
    return creature, notes


def healed(creature: Member, amount: int) -> Changed:
    """It brings back whoever was at 0, the dead too: the GM knows which spells can."""
    regained = min(amount, wounds := min(creature.wounds, creature.hp or MOST_WOUNDS))
    notes = [Note("healed", creature.id, values={"amount": regained})]
    if amount and left(creature) == 0:
        awake = tuple(each for each in creature.statuses if each not in ("dead", "unconscious", "stable"))
        creature = replace(creature, statuses=awake)
        notes.append(Note("revived", creature.id))
    return replace(creature, wounds=wounds - regained), notes


def shielded(creature: Member, amount: int) -> Changed:
    """Temporary hit points do not add up: the higher number stands."""
    creature = replace(creature, temp_hp=max(amount, creature.temp_hp))
    return creature, [Note("shielded", creature.id, values={"amount": creature.temp_hp})]


def _marked(creature: Member, *statuses: str) -> Member:
    return replace(creature, statuses=tuple(dict.fromkeys([*creature.statuses, *statuses])))
