"""The steps that change hit points."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from ..rules.outcomes import Note
from ..rules.record import MAX_CREATURES, Count, Id, Ids, Name, Record
from . import health
from .figures import D20, DamageType
from .health import Part
from .members import Gear, HpChange
from .steps import Change
from .table import Table

MAX_PARTS = 12


class Hit(Record):
    """One roll of damage, for all its `targets`. Those `halved` take half."""

    targets: Ids
    parts: Annotated[tuple[Part, ...], Meta(max_length=MAX_PARTS)] = ()
    halved: Ids = ()
    critical: bool = False


Hits = Annotated[tuple[Hit, ...], Meta(max_length=MAX_CREATURES)]


class Damage(Change, tag="damage"):
    """`failures` are the death saves that it costs one who is at 0."""

    targets: Ids
    amount: Count
    halved: Ids = ()
    type: DamageType | None = None
    failures: Annotated[int, Meta(ge=0, le=3)] = 1
    knock_out: bool = False

    def apply(self, table: Table) -> Iterator[Note]:
        hit = Hit(self.targets, (Part(self.amount, self.type),), self.halved)
        return _land(table, hit, self.failures, self.knock_out)


class Strike(Change, tag="strike"):
    """All that came of the `actor`'s attack or spell of this `name`. With no `hits`, it missed."""

    actor: Id | None = None
    name: Name = ""
    hits: Hits = ()
    knock_out: bool = False

    def apply(self, table: Table) -> Iterator[Note]:
        if self.actor and not self.hits:
            yield Note("missed", self.actor)
        items = table.creatures[self.actor].items if self.actor in table.creatures else ()
        item = next((each for each in items if self.name == (each.called or None)), None)
        for hit in self.hits:
            yield from _land(table, hit, 2 if hit.critical else 1, self.knock_out, item)


def _land(table: Table, hit: Hit, failures: int, knock_out: bool, item: Gear | None = None) -> Iterator[Note]:
    for id in dict.fromkeys((*hit.targets, *hit.halved)):
        amount, why = health.through_defences(
            health.against(table.creatures[id], item), hit.parts, half=id in hit.halved
        )
        table.creatures[id], notes = health.damaged(
            table.creatures[id], amount, table.options, failures=failures, knock_out=knock_out
        )
        yield from (*why, *notes)


class Heal(Change, tag="heal"):
    targets: Ids
    amount: Count
    temporary: bool = False
    revives: bool = False

    def apply(self, table: Table) -> Iterator[Note]:
        for id in dict.fromkeys(self.targets):
            if self.temporary:
                table.creatures[id], notes = health.shielded(table.creatures[id], self.amount)
            else:
                table.creatures[id], notes = health.healed(
                    table.creatures[id], self.amount, revives=self.revives
                )
            yield from notes


class Maximum(Change, tag="maximum"):
    """Raise or lower hit point maximums until a long rest."""

    targets: Ids
    amount: HpChange

    def apply(self, table: Table) -> Iterator[Note]:
        for id in dict.fromkeys(self.targets):
            table.creatures[id], notes = health.maximum_changed(table.creatures[id], self.amount)
            yield from notes


class DeathSave(Change, tag="death_save"):
    actor: Id
    roll: D20

    def apply(self, table: Table) -> list[Note]:
        table.creatures[self.actor], notes = health.death_save(table.creatures[self.actor], self.roll)
        return notes
