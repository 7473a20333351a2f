"""The table: creatures, map, round and turn. In Foundry, Foundry keeps it."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Self

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from ..protocol.replies import Writes
from ..rules.facts import OUTSIDE, Options, Zone, may_share_melee
from ..rules.record import MAX_CREATURES, MAX_ZONES, Id, Round
from .members import Correction, Member


class Table(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """`creatures` are in turn order. A record in it is never changed, only replaced, so copies share them."""

    creatures: Annotated[dict[Id, Member], Meta(max_length=MAX_CREATURES)] = field(default_factory=dict)
    zones: Annotated[dict[Id, Zone], Meta(max_length=MAX_ZONES)] = field(default_factory=dict)
    options: Options = Options()
    round: Round = 1
    turn: Id | None = None

    @classmethod
    def of(cls, creatures: Iterable[Member], zones: Iterable[Zone], options: Options) -> Self:
        table = cls({each.id: each for each in creatures}, {each.id: each for each in zones}, options)
        table.sort()
        return table

    def copy(self) -> Self:
        return replace(self, creatures={**self.creatures}, zones={**self.zones})

    @property
    def first_zone(self) -> str | None:
        return next(iter(self.zones), None)

    def names(self) -> dict[str, str]:
        """Of its zones and creatures."""
        return {z.id: z.name for z in self.zones.values()} | {c.id: c.name for c in self.creatures.values()}

    def wire(self) -> dict[str, Any]:
        """As `resolve` and `advise` take it."""
        creatures = self.creatures.values()
        zones = [*self.zones.values()]
        named = {each.zone for each in creatures}.union(*(zone.screened + zone.obstacles for zone in zones))
        if zones and OUTSIDE not in self.zones and OUTSIDE in named:
            zones.append(Zone(OUTSIDE))
        table = {"zones": zones, "options": self.options, "round": self.round, "turn": self.turn}
        return {"creatures": [each.wire() for each in creatures], **msgspec.to_builtins(table)}

    def write(self, writes: Writes, order: Iterable[str]) -> None:
        """`order` is the rules' own, which settles the ties among new initiatives."""
        for status in writes.statuses:
            others = without(self.creatures[status.creature].statuses, status.status)
            self.change(status.creature, statuses=(*others, status.status) if status.active else others)
        for height in writes.heights:
            self.change(height.creature, aloft=height.aloft)
        for each in writes.initiatives:
            self.change(each.creature, initiative=each.initiative, applied=each.applied)
        if writes.initiatives:
            self.creatures = {id: self.creatures[id] for id in (*order, *self.creatures)}
        self.sort()
        if writes.restart and self.turn:
            self.turn = self.first_of(self.creatures)
        self.turn = writes.resume or self.turn

    def seat(self, melees: Iterable[Sequence[str]]) -> None:
        """Set the melees that the creatures start in. Call it with none once the fight has begun."""
        beside: dict[str, str] = {}
        for melee in melees:
            present = may_share_melee(self.creatures[id] for id in melee)
            beside |= dict.fromkeys(present[1:], present[0])
        for id in self.creatures:
            self.change(id, beside=beside.get(id))

    def change(self, id: str, /, **fields: Any) -> None:
        self.creatures[id] = replace(self.creatures[id], **fields)

    def sort(self) -> None:
        order = sorted(
            self.creatures.values(), key=lambda each: (each.initiative is None, -(each.initiative or 0))
        )
        self.creatures = {each.id: each for each in order}

    def first_of(self, order: Iterable[str]) -> str | None:
        """The first of these creatures that takes turns."""
        creatures = (self.creatures[id] for id in order)
        return next(
            (each.id for each in creatures if not each.bystander and "dead" not in each.statuses), None
        )

    def before_turn(self) -> list[str]:
        """Those who come before the creature whose turn it is."""
        order = [*self.creatures]
        return order[: order.index(self.turn)] if self.turn else []

    def next_turn(self) -> None:
        later = [*self.creatures][len(self.before_turn()) + bool(self.turn) :]
        if following := self.first_of(later):
            self.turn = following
        else:
            self.next_round()

    def next_round(self) -> None:
        self.go_to_round(self.round + 1)
        if self.turn:
            self.turn = self.first_of(self.creatures)

    def go_to_round(self, round: int) -> None:
        """A correction takes hold as its round starts, and is taken back if the GM steps back over that."""
        low, high = sorted((self.round, round))
        for id, creature in self.creatures.items():
            crossed = [each for each in creature.corrections if low < each.round <= high]
            for each in sorted(crossed, key=lambda each: each.round, reverse=round < self.round):
                now = self.creatures[id]
                others = (other for other in now.corrections if other.round != each.round)
                corrections = (*others, Correction(each.round, now.initiative))
                applied = None if each.initiative is None else now.applied
                self.change(id, initiative=each.initiative, applied=applied, corrections=corrections)
        self.round = round
        self.sort()


def without(ids: tuple[str, ...], gone: str) -> tuple[str, ...]:
    return tuple(id for id in ids if id != gone)
