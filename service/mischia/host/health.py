"""Hit points and dying, which the table keeps as it does statuses."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec.structs import replace

from ..dnd5e.stored.defences import PHYSICAL
from ..rules.facts import PARTY, Options
from ..rules.outcomes import Note
from ..rules.record import Count, Record
from .figures import DamageType
from .members import DeathSaves, Gear, Member

Look = Literal["unhurt", "hurt", "bloodied", "down"]
Changed = tuple[Member, list[Note]]

LEAST_CONCENTRATION_DC = 10
MOST_CONCENTRATION_DC_2024 = 30
MOST_WOUNDS = 10**7
DEATH_SAVE_DC = 10
DEATH_SAVES_NEEDED = 3


class Part(Record):
    """So much damage of one type."""

    amount: Count
    type: DamageType | None = None


class Health(Record):
    """How hurt a creature looks; and its numbers, for those who may know them.

    It has `death_saves` while it is dying.
    """

    look: Look
    hp: int | None = None
    most: int | None = None
    wounds: int = 0
    temporary: int = 0
    ac: int | None = None
    death_saves: DeathSaves | None = None


def left(creature: Member) -> int | None:
    if creature.most is None:
        return None
    return 0 if is_dead(creature) else max(0, creature.most - creature.wounds)


def is_dead(creature: Member) -> bool:
    return "dead" in creature.statuses


def is_dying(creature: Member) -> bool:
    return left(creature) == 0 and not is_dead(creature) and "stable" not in creature.statuses


def known(creature: Member) -> Health:
    numbers = left(creature), creature.most, creature.wounds, creature.temp_hp, creature.ac
    return Health(look(creature), *numbers, creature.death_saves if is_dying(creature) else None)


def look(creature: Member) -> Look:
    """How hurt it looks to anyone."""
    if left(creature) == 0:
        return "down"
    if not creature.wounds:
        return "unhurt"
    return "hurt" if creature.most is None or creature.wounds * 2 < creature.most else "bloodied"


# Damage


def against(creature: Member, item: Gear | None) -> Member:
    """With only the defences that hold against this item. A spell is magic."""
    if item is None:
        return creature
    qualities = {*item.bypasses} | ({"magic"} if item.spell_level is not None else set())
    if qualities.isdisjoint(creature.bypassed_by):
        return creature
    resistances, immunities = (
        tuple(each for each in types if each not in PHYSICAL)
        for types in (creature.resistances, creature.immunities)
    )
    return replace(creature, resistances=resistances, immunities=immunities)


def through_defences(creature: Member, parts: Iterable[Part], *, half: bool) -> tuple[int, list[Note]]:
    """What gets through: a save halves it, then a resistance halves it, then a vulnerability doubles it."""
    total, rolled, notes = 0, 0, []
    for part in parts:
        # Halves are taken of the running sum, so that two odd parts are not both rounded down.
        amount = (rolled + part.amount) // 2 - rolled // 2 if half else part.amount
        rolled += part.amount
        for code in _defences(creature, part.type):
            amount = {"immune": 0, "resists": amount // 2, "vulnerable": amount * 2}[code]
            notes.append(Note(code, creature.id, secret=True))
        total += amount
    return min(total, MOST_WOUNDS), notes


def _defences(creature: Member, type: DamageType | None) -> Iterator[str]:
    if type in creature.immunities:
        yield "immune"
        return
    if type in creature.resistances or (type and "petrified" in creature.statuses):
        yield "resists"
    if type in creature.vulnerabilities:
        yield "vulnerable"


def damaged(
    creature: Member, amount: int, options: Options, *, failures: int = 1, knock_out: bool = False
) -> Changed:
    """Temporary hit points go first. One whose maximum is unknown only counts its wounds.

    `failures` are the death saves that it costs one who is already at 0.
    """
    absorbed, before = min(amount, creature.temp_hp), left(creature)
    wounds = min(creature.wounds + amount - absorbed, creature.most or MOST_WOUNDS)
    creature = replace(creature, wounds=wounds, temp_hp=creature.temp_hp - absorbed)
    notes = [Note("damaged", creature.id, values={"amount": amount})]
    if not amount or is_dead(creature):
        return creature, notes
    slept = "sleeping" in creature.statuses
    creature = _unmarked(creature, "sleeping")
    if before is not None and (excess := amount - absorbed - before) >= 0 and amount > absorbed:
        if knock_out and before:
            creature, more = _knocked_out(creature, options)
        elif not _makes_death_saves(creature) or excess >= (creature.most or 0):
            creature, more = _killed(creature)
        else:
            creature, more = _fallen(creature) if before else _failed(creature, failures)
        return creature, notes + more
    if slept:
        notes.append(Note("woke", creature.id))
    if "concentrating" in creature.statuses:
        dc = max(LEAST_CONCENTRATION_DC, amount // 2)
        dc = min(dc, MOST_CONCENTRATION_DC_2024) if options.edition == "2024" else dc
        notes.append(Note("concentration_save", creature.id, values={"dc": dc}))
    return creature, notes


def _makes_death_saves(creature: Member) -> bool:
    return creature.side == PARTY and not creature.summoner


def _killed(creature: Member) -> Changed:
    return _marked(_unmarked(creature, "stable"), "dead"), [Note("died", creature.id)]


def _fallen(creature: Member) -> Changed:
    creature = _marked(_unmarked(creature, "stable"), "unconscious", "prone")
    return replace(creature, death_saves=DeathSaves()), [Note("dying", creature.id)]


def _knocked_out(creature: Member, options: Options) -> Changed:
    """It keeps 1 hit point by the 2024 rules, and none by those of 2014."""
    creature = replace(creature, wounds=creature.wounds - (options.edition == "2024"))
    return _marked(creature, "unconscious", "prone", "stable"), [Note("knocked_out", creature.id)]


# Death saves


def death_save(creature: Member, roll: int) -> Changed:
    if not is_dying(creature):
        return creature, [Note("not_dying", creature.id)]
    rolled = Note("death_save", creature.id, values={"roll": roll})
    if roll == 20:
        creature, notes = healed(creature, 1)
    elif roll >= DEATH_SAVE_DC:
        creature, notes = _succeeded(creature)
    else:
        creature, notes = _failed(creature, 2 if roll == 1 else 1)
    return creature, [rolled, *notes]


def _succeeded(creature: Member) -> Changed:
    saves = replace(creature.death_saves, successes=creature.death_saves.successes + 1)
    if saves.successes < DEATH_SAVES_NEEDED:
        return _counted(creature, saves)
    return replace(_marked(creature, "stable"), death_saves=DeathSaves()), [Note("stable", creature.id)]


def _failed(creature: Member, count: int) -> Changed:
    failures = min(creature.death_saves.failures + count, DEATH_SAVES_NEEDED)
    creature = _marked(_unmarked(creature, "stable"), "unconscious", "prone")
    creature, notes = _counted(creature, replace(creature.death_saves, failures=failures))
    return _killed(creature) if failures == DEATH_SAVES_NEEDED else (creature, notes)


def _counted(creature: Member, saves: DeathSaves) -> Changed:
    note = Note("death_saves", creature.id, values={"successes": saves.successes, "failures": saves.failures})
    return replace(creature, death_saves=saves), [note]


# Healing


def healed(creature: Member, amount: int, *, revives: bool = False) -> Changed:
    """It brings round whoever was at 0 or knocked out. Unless it `revives`, it passes over the dead."""
    if is_dead(creature) and not revives:
        return creature, [Note("beyond_healing", creature.id)]
    regained = min(amount, wounds := min(creature.wounds, creature.most or MOST_WOUNDS))
    notes = [Note("healed", creature.id, values={"amount": regained})]
    if amount and (wounds == creature.most or "stable" in creature.statuses):
        creature = _come_round(creature)
        notes.append(Note("revived", creature.id))
    return replace(creature, wounds=wounds - regained), notes


def shielded(creature: Member, amount: int) -> Changed:
    """Temporary hit points do not add up: the higher number stands."""
    if is_dead(creature):
        return creature, [Note("beyond_healing", creature.id)]
    creature = replace(creature, temp_hp=max(amount, creature.temp_hp))
    return creature, [Note("shielded", creature.id, values={"amount": creature.temp_hp})]


def rested(creature: Member) -> Member:
    """One who was knocked out, and has a hit point, wakes."""
    return _come_round(creature) if left(creature) and "stable" in creature.statuses else creature


def _come_round(creature: Member) -> Member:
    return replace(_unmarked(creature, "dead", "unconscious", "stable"), death_saves=DeathSaves())


# The maximum


def maximum_changed(creature: Member, amount: int) -> Changed:
    """Until a long rest. A rise adds as many hit points, as aid does. A maximum of 0 kills."""
    if creature.most is None:
        return creature, [Note("no_maximum", creature.id, secret=True)]
    if is_dead(creature):
        return creature, [Note("beyond_healing", creature.id)]
    if creature.most + amount <= 0:
        return _killed(replace(creature, wounds=creature.most))
    changed = replace(creature, hp_change=min(creature.hp_change + amount, MOST_WOUNDS))
    notes = [Note("maximum", creature.id, values={"amount": changed.most or 0})]
    if amount > 0 and left(creature) == 0:
        return _come_round(changed), [*notes, Note("revived", creature.id)]
    return under_new_maximum(creature, changed), notes


def under_new_maximum(old: Member, new: Member) -> Member:
    """A lower maximum takes away only the hit points above it. One who is at 0 stays there."""
    if old.most is None or new.most is None:
        return new
    if old.at_zero:
        return replace(new, wounds=new.most)
    return replace(new, wounds=max(0, old.wounds - max(0, old.most - new.most)))


# The GM's own hand


def agreed(old: Member, new: Member) -> Changed:
    """After the GM has set its statuses or its numbers by hand, the others follow."""
    if "stable" in new.statuses:
        new = replace(new, death_saves=DeathSaves())
    if new.most is None or (is_dead(new) and (left(old) != 0 or new.wounds >= old.wounds)):
        return new, []
    was_down, is_down = old.at_zero, new.at_zero
    if is_down and not was_down and not is_dead(new):
        new = replace(new, wounds=new.most)
        return _fallen(new) if _makes_death_saves(new) else _killed(new)
    if is_down and {"dead", "unconscious"} & {*old.statuses} - {*new.statuses}:
        return healed(new, 1)
    if not is_down and "unconscious" in {*old.statuses} - {*new.statuses}:
        return _come_round(new), []
    if was_down and not is_down:
        return _come_round(new), [Note("revived", new.id)]
    return new, []


def _marked(creature: Member, *statuses: str) -> Member:
    return replace(creature, statuses=tuple(dict.fromkeys([*creature.statuses, *statuses])))


def _unmarked(creature: Member, *statuses: str) -> Member:
    return replace(creature, statuses=tuple(each for each in creature.statuses if each not in statuses))
