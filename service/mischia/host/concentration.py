"""Casting marks the caster as concentrating, and the mark and the spell end together.

A spell with a `bond` is left alone: its user's `sustains` say how long it lasts.
"""

from collections.abc import Iterator
from typing import NamedTuple, Self

from ..protocol.replies import Done
from ..rules.events import End, Event, Status, Use
from ..rules.state import Snapshot
from .steps import Step
from .table import Table

MARK = "concentrating"


class Concentration(NamedTuple):
    """Who is `marked`, and whose each of the lasting `spells` is."""

    marked: set[str]
    spells: dict[str, str]

    @classmethod
    def of(cls, table: Table, rules: Snapshot) -> Self:
        marked = {each.id for each in table.creatures.values() if MARK in each.statuses}
        spells = (each for each in rules.lasting.values() if each.concentration and not each.bond)
        return cls(marked, {each.id: each.owner for each in spells})


def following(
    before: Concentration, after: Concentration, step: Step, reply: Done, table: Table
) -> Iterator[Event]:
    """The events that bring the marks and the spells into agreement after a step."""
    deed = step.deed
    casts = isinstance(deed, Use) and deed.item and deed.item.concentration and not deed.bond
    casters = {deed.actor} if casts and isinstance(deed, Use) else set()
    stopped = before.marked - after.marked
    if not any(note.code == "effect_ended" for note in reply.gm.notes):
        stopped |= casters  # The rules end an earlier spell only for a new area.
    yield from (End(effect) for effect in before.spells if after.spells.get(effect) in stopped)
    revived = {owner for effect, owner in after.spells.items() if effect not in before.spells}
    for id in sorted((revived | casters) & table.creatures.keys() - after.marked):
        yield Status(id, add=(MARK,))
    idle = {*before.spells.values()} - {*after.spells.values(), *casters}
    for id in sorted(after.marked):
        if id in idle or not table.creatures[id].able:
            yield Status(id, remove=(MARK,))
