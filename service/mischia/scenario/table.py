"""The table of a scenario or of the page: creatures, map, round and turn. In Foundry, Foundry keeps it."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from ..protocol.replies import Writes
from ..rules.ability import SpeedChange
from ..rules.facts import OUTSIDE, Options, Zone, may_share_melee
from ..rules.outcomes import Note
from ..rules.timeline import ROUNDS
from . import health
from .model import Correction, ScenarioCreature

_BOTH_WAYS = ("adjacent", "screened", "obstacles")


class Table:
    """Each step that changes the table is the method of the same name, and may add to the `notes`."""

    def __init__(
        self,
        creatures: Iterable[ScenarioCreature],
        zones: Iterable[Zone],
        options: Options,
        round: int = 1,
        acting: str | None = None,
    ) -> None:
        self.zones = {zone.id: zone for zone in zones}
        self.creatures = {creature.id: creature for creature in creatures}
        self.settings, self.round = options, round
        self.acting = acting if acting in self.creatures else None
        self.notes: list[Note] = []
        self._sort()

    def copy(self) -> "Table":
        return Table(self.creatures.values(), self.zones.values(), self.settings, self.round, self.acting)

    def wire(self) -> dict[str, Any]:
        creatures = self.creatures.values()
        zones = [*self.zones.values()]
        named = {each.zone for each in creatures}.union(*(zone.screened + zone.obstacles for zone in zones))
        if zones and OUTSIDE not in self.zones and OUTSIDE in named:
            zones.append(Zone(OUTSIDE))
        table = {"zones": zones, "options": self.settings, "round": self.round, "turn": self.acting}
        return {"creatures": [each.wire() for each in creatures], **msgspec.to_builtins(table)}

    def write(self, writes: Writes, order: Iterable[str]) -> None:
        """`order` is the rules' own, which settles the ties among new initiatives."""
        for status in writes.statuses:
            others = _without(self.creatures[status.creature].statuses, status.status)
            self._change(status.creature, statuses=(*others, status.status) if status.active else others)
        for height in writes.heights:
            self._change(height.creature, aloft=height.aloft)
        for each in writes.initiatives:
            self._change(each.creature, initiative=each.initiative, applied=each.applied)
        if writes.initiatives:
            self.creatures = {id: self.creatures[id] for id in (*order, *self.creatures)}
        self._sort()
        if writes.restart and self.acting:
            self.acting = self.first_of(self.creatures)
        self.acting = writes.resume or self.acting

    def seat(self, melees: Iterable[Sequence[str]]) -> None:
        """Set the melees that the creatures start in. Call it with none once the fight has begun."""
        beside: dict[str, str] = {}
        for melee in melees:
            present = may_share_melee(self.creatures[id] for id in melee)
            beside |= dict.fromkeys(present[1:], present[0])
        for id in self.creatures:
            self._change(id, beside=beside.get(id))

    def next_round(self) -> None:
        self._go_to_round(self.round + 1)
        if self.acting:
            self.acting = self.first_of(self.creatures)

    def _go_to_round(self, round: int) -> None:
        """A correction takes hold as its round starts, and is taken back if the GM steps back over that."""
        low, high = sorted((self.round, round))
        for id, creature in self.creatures.items():
            crossed = [each for each in creature.corrections if low < each.round <= high]
            for each in sorted(crossed, key=lambda each: each.round, reverse=round < self.round):
                now = self.creatures[id]
                others = (other for other in now.corrections if other.round != each.round)
                corrections = (*others, Correction(each.round, now.initiative))
                applied = None if each.initiative is None else now.applied
                self._change(id, initiative=each.initiative, applied=applied, corrections=corrections)
        self.round = round
        self._sort()

    def next_turn(self) -> None:
        order = [*self.creatures]
        if following := self.first_of(order[order.index(self.acting) + 1 :] if self.acting else order):
            self.acting = following
        else:
            self.next_round()

    def turn(self, actor: str | None = None, round: int | None = None) -> None:
        self.acting = actor
        self._go_to_round(self.round if round is None else round)

    def initiative(self, values: dict[str, float | None], edit: bool = False, later: bool = False) -> None:
        for creature, value in values.items():
            past = [each for each in self.creatures[creature].corrections if each.round <= self.round][
                -ROUNDS:
            ]
            if later:
                self._change(creature, corrections=(*past, Correction(self.round + 1, value)))
                self.notes.append(Note("initiative_waits", creature))
                continue
            applied = self.creatures[creature].applied if edit and value is not None else None
            self._change(creature, initiative=value, applied=applied, corrections=tuple(past))
        self._sort()

    def speed(self, actor: str, source: str, feet: float = 0, factor: Any = None, name: str = "") -> None:
        changes = [each for each in self.creatures[actor].changes if each.source != source]
        if feet or factor:
            changes.append(SpeedChange(source, feet, factor, name))
        self._change(actor, changes=tuple(changes))

    def damage(self, targets: tuple[str, ...], amount: int, halved: tuple[str, ...] = ()) -> None:
        for id in dict.fromkeys((*targets, *halved)):
            self._become(
                *health.damaged(self.creatures[id], amount // 2 if id in halved else amount, self.settings)
            )

    def heal(self, targets: tuple[str, ...], amount: int, temporary: bool = False) -> None:
        for id in dict.fromkeys(targets):
            self._become(*(health.shielded if temporary else health.healed)(self.creatures[id], amount))

    def _become(self, creature: ScenarioCreature, notes: list[Note]) -> None:
        self.creatures[creature.id] = creature
        self.notes += notes

    def hide(self, actor: str) -> None:
        self._change(actor, hidden=True)

    def reveal(self, actor: str) -> None:
        self._change(actor, hidden=False)

    def add_creature(self, id: str, **fields: Any) -> None:
        """One that `was` another takes that one's place, in the turn order too."""
        new = ScenarioCreature(id, **fields)
        if old := self.creatures.get(new.was or ""):
            kept = ("initiative", "applied", "aloft", "statuses", "sustains", "corrections")
            new = replace(new, **{key: getattr(old, key) for key in kept if key not in fields})
            self.creatures = {
                c.id: c for c in (new if each is old else each for each in self.creatures.values())
            }
            self.acting = id if self.acting == old.id else self.acting
            self._forget(old.id, id)
        self.creatures[id] = new
        self._sort()

    def edit_creature(self, id: str, **fields: Any) -> None:
        self._change(id, **fields)
        self._sort()

    def remove_creature(self, id: str) -> None:
        if self.acting == id:
            self.next_turn()
        del self.creatures[id]
        self._forget(id, None)
        if self.acting == id:
            self.acting = self.first_of(self.creatures)

    def add_zone(self, id: str, **fields: Any) -> None:
        self.zones[id] = Zone(id, **fields)

    def edit_zone(self, id: str, **fields: Any) -> None:
        for key in fields.keys() & _BOTH_WAYS:
            for other in self.zones:
                self._cut(other, id, key)
        self.zones[id] = replace(self._zone(id), **fields)

    def remove_zone(self, id: str) -> None:
        self.edit_zone(id, **dict.fromkeys(_BOTH_WAYS, ()))
        del self.zones[id]
        for creature in self.creatures.values():
            if creature.zone == id:
                self._change(creature.id, zone=None)

    def link(self, zones: tuple[str, str]) -> None:
        one, other = map(self._zone, zones)
        if other.id not in one.adjacent:
            self.zones[one.id] = replace(one, adjacent=(*one.adjacent, other.id))

    def unlink(self, zones: tuple[str, str]) -> None:
        for key in ("adjacent", "obstacles"):
            self._cut(zones[0], zones[1], key)
            self._cut(zones[1], zones[0], key)

    def options(self, **options: Any) -> None:
        self.settings = replace(self.settings, **options)

    def _forget(self, id: str, heir: str | None) -> None:
        """Take a creature that has gone out of the others' facts."""
        for other in self.creatures.values():
            if id in other.unseen_by:
                self._change(other.id, unseen_by=_without(other.unseen_by, id) + ((heir,) if heir else ()))
            if other.summoner == id:
                self._change(other.id, summoner=heir)

    def _zone(self, id: str) -> Zone:
        """The ground outside is a zone even where nobody has declared it."""
        return self.zones.setdefault(id, Zone(id))

    def _cut(self, id: str, other: str, key: str) -> None:
        if (zone := self.zones.get(id)) and other in getattr(zone, key):
            self.zones[id] = replace(zone, **{key: _without(getattr(zone, key), other)})

    def _change(self, id: str, **fields: Any) -> None:
        self.creatures[id] = replace(self.creatures[id], **fields)

    def first_of(self, order: Iterable[str]) -> str | None:
        """The first of these creatures that takes turns."""
        creatures = (self.creatures[id] for id in order)
        return next(
            (each.id for each in creatures if not each.bystander and "dead" not in each.statuses), None
        )

    def _sort(self) -> None:
        order = sorted(
            self.creatures.values(), key=lambda each: (each.initiative is None, -(each.initiative or 0))
        )
        self.creatures = {each.id: each for each in order}


def _without(ids: tuple[str, ...], gone: str) -> tuple[str, ...]:
    return tuple(id for id in ids if id != gone)
