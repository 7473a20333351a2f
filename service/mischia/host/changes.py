"""Every change to the table, with those of `wounding.py`, `counters.py` and `rolls.py`.

A new one needs only its class: files and the page then take it by its tag.
Its name for Undo is in the group `step` of `words/`.
"""

from collections.abc import Callable, Iterator
from typing import Literal

from msgspec.structs import replace

from ..rules import references
from ..rules.ability import SpeedChange
from ..rules.facts import Zone
from ..rules.marks import Names
from ..rules.outcomes import Note
from ..rules.record import Id, Name, Number, Round, ZonePair
from ..rules.timeline import ROUNDS
from . import counters, health, rolls, wounding  # noqa: F401 (CHANGES lists their classes)
from .casting import at_its_level
from .members import Correction, Member
from .steps import Change, Patch
from .table import Table, without

_BOTH_WAYS = ("adjacent", "screened", "obstacles")

# Turns


class NextRound(Change, tag="next_round"):
    def apply(self, table: Table) -> None:
        table.next_round()


class NextTurn(Change, tag="next_turn"):
    def apply(self, table: Table) -> None:
        table.next_turn()


class Turn(Change, tag="turn"):
    """Jump to a turn, nobody's without `actor`, and to a round."""

    actor: Id | None = None
    round: Round | None = None

    def apply(self, table: Table) -> None:
        table.turn = self.actor
        table.go_to_round(table.round if self.round is None else self.round)


class Initiative(Change, tag="initiative"):
    """Fresh rolls; with `edit`, corrections that include any adjustment; with `later`, for the next round."""

    values: dict[Id, Number | None]
    edit: bool = False
    later: bool = False

    def apply(self, table: Table) -> Iterator[Note]:
        for id, value in self.values.items():
            creature = table.creatures[id]
            past = [each for each in creature.corrections if each.round <= table.round][-ROUNDS:]
            if self.later:
                table.change(id, corrections=(*past, Correction(table.round + 1, value)))
                yield Note("initiative_waits", id)
            else:
                applied = creature.applied if self.edit and value is not None else None
                table.change(id, initiative=value, applied=applied, corrections=tuple(past))
        table.sort()


# Creatures


class Speed(Change, tag="speed"):
    """It takes the place of any change from that source. One of 0 ft only ends that."""

    actor: Id
    source: Id
    feet: Number | None = None
    factor: Literal["half", "double", "zero"] | None = None
    name: Name = ""

    def apply(self, table: Table) -> None:
        changes = [each for each in table.creatures[self.actor].changes if each.source != self.source]
        if self.feet or self.factor:
            changes.append(SpeedChange(self.source, self.feet or 0, self.factor, self.name))
        table.change(self.actor, changes=tuple(changes))


class Hide(Change, tag="hide"):
    actor: Id

    def apply(self, table: Table) -> None:
        table.change(self.actor, hidden=True)


class Reveal(Change, tag="reveal"):
    actor: Id

    def apply(self, table: Table) -> None:
        table.change(self.actor, hidden=False)


class AddCreature(Patch, tag="add_creature"):
    """One that `was` another takes that one's place, in the turn order too."""

    def apply(self, table: Table) -> None:
        new = at_its_level(Member(**self.fields))
        if old := table.creatures.get(new.was or ""):
            kept = ("initiative", "applied", "aloft", "statuses", "sustains", "corrections")
            new = replace(new, **{key: getattr(old, key) for key in kept if key not in self.fields})
            order = (new if each is old else each for each in table.creatures.values())
            table.creatures = {each.id: each for each in order}
            table.turn = new.id if table.turn == old.id else table.turn
            _rewrite(table, lambda each: references.renamed(each, {old.id: new.id}, Names.CREATURE))
        table.creatures[new.id] = new
        table.sort()


class EditCreature(Patch, tag="edit_creature"):
    def apply(self, table: Table) -> list[Note]:
        old = table.creatures[self.fields["id"]]
        new, notes = at_its_level(replace(old, **self.fields)), list[Note]()
        if new.wounds == old.wounds:
            new = health.under_new_maximum(old, new)
        else:
            new, notes = health.agreed(old, new)
        table.creatures[old.id] = new
        table.sort()
        return notes


class RemoveCreature(Change, tag="remove_creature"):
    id: Id

    def apply(self, table: Table) -> None:
        if table.turn == self.id:
            table.next_turn()
        del table.creatures[self.id]
        _rewrite(table, lambda each: references.forgetting(each, {self.id}))
        if table.turn == self.id:
            table.turn = table.first_of(table.creatures)


def _rewrite(table: Table, change: Callable[[Member], Member]) -> None:
    """Follow a creature that has gone or changed token, in each fact of the others that is marked `Who`."""
    table.creatures = {id: change(each) for id, each in table.creatures.items()}


# The map and the options


class AddZone(Patch, tag="add_zone"):
    def apply(self, table: Table) -> None:
        table.zones[self.fields["id"]] = Zone(**self.fields)


class EditZone(Patch, tag="edit_zone"):
    def apply(self, table: Table) -> None:
        id = self.fields["id"]
        for key in self.fields.keys() & _BOTH_WAYS:
            for other in table.zones:
                _cut(table, other, id, key)
        table.zones[id] = replace(_zone(table, id), **self.fields)


class RemoveZone(Change, tag="remove_zone"):
    id: Id

    def apply(self, table: Table) -> None:
        EditZone({"id": self.id, **dict.fromkeys(_BOTH_WAYS, ())}).apply(table)
        del table.zones[self.id]
        for creature in table.creatures.values():
            if creature.zone == self.id:
                table.change(creature.id, zone=None)


class Link(Change, tag="link"):
    zones: ZonePair

    def apply(self, table: Table) -> None:
        one, other = (_zone(table, id) for id in self.zones)
        if other.id not in one.adjacent:
            table.zones[one.id] = replace(one, adjacent=(*one.adjacent, other.id))


class Unlink(Change, tag="unlink"):
    zones: ZonePair

    def apply(self, table: Table) -> None:
        one, other = self.zones
        for key in ("adjacent", "obstacles"):
            _cut(table, one, other, key)
            _cut(table, other, one, key)


class SetOptions(Patch, tag="options"):
    def apply(self, table: Table) -> None:
        table.options = replace(table.options, **self.fields)


def _zone(table: Table, id: str) -> Zone:
    """The ground outside is a zone even where nobody has declared it."""
    return table.zones.setdefault(id, Zone(id))


def _cut(table: Table, id: str, other: str, key: str) -> None:
    if (zone := table.zones.get(id)) and other in getattr(zone, key):
        table.zones[id] = replace(zone, **{key: without(getattr(zone, key), other)})


TURNING = (NextRound, NextTurn, Turn)

CHANGES: dict[str, type[Change]] = {
    str(kind.__struct_config__.tag): kind
    for kind in (*Change.__subclasses__(), *Patch.__subclasses__())
    if kind is not Patch
}
