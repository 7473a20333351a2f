"""The bookkeeping that follows from a step by itself, and what the GM must be reminded of."""

from collections.abc import Iterator

from ..rules.events import Status, Use
from ..rules.facts import PARTY
from ..rules.outcomes import Note
from . import counters, health
from .concentration import MARK
from .members import Gear
from .steps import Step
from .table import Table


def after(step: Step, old: Table, table: Table) -> Iterator[Note]:
    """Change the table, and give what the log should say of it."""
    deed = step.deed
    if isinstance(deed, Status):
        table.creatures[deed.actor], notes = health.agreed(
            old.creatures[deed.actor], table.creatures[deed.actor]
        )
        yield from notes
    if isinstance(deed, Use) and isinstance(deed.item, Gear) and deed.item.spends:
        yield from counters.spend(table, deed.actor, deed.item.spends, deed.item.cost)
    yield from _concentrations(step, table)
    if id := turn_begun(old, table):
        table.creatures[id] = counters.restored(table.creatures[id], ("turn",))
        if health.is_dying(table.creatures[id]):
            yield Note("death_save_due", id)


def turn_begun(old: Table, table: Table) -> str | None:
    """Whose turn has just started. Stepping back to a turn does not start it."""
    if table.turn is None or table.round < old.round or (old.round, old.turn) == (table.round, table.turn):
        return None
    return None if table.round == old.round and table.turn in old.before_turn() else table.turn


def _concentrations(step: Step, table: Table) -> Iterator[Note]:
    """Keep the name of the spell that each concentrates on, and say it when that ends."""
    deed, begun = step.deed, {}
    if isinstance(deed, Use) and deed.item and deed.item.concentration:
        begun[deed.actor] = deed.item.called
    for id, creature in table.creatures.items():
        now = begun.get(id, creature.concentrates_on) if MARK in creature.statuses else ""
        if now != (spell := creature.concentrates_on):
            table.change(id, concentrates_on=now)
            if spell:
                yield Note("concentration_ends", id, name=spell, secret=creature.side != PARTY)
