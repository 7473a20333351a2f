"""The state while a request works on it: changing its records, and the lookups that follow from them."""

from collections.abc import Collection, Iterable, Sequence
from copy import copy
from functools import lru_cache
from itertools import compress
from operator import attrgetter
from typing import Any, Self

from msgspec.structs import replace

from . import snapshots
from .battlefield import Battlefield
from .conditions import together
from .facts import Creature, Zone, may_share_melee, notable
from .outcomes import Outcome
from .record import Point
from .state import Carried, Lasting, Snapshot, Spot, State

_REMEMBERED_BASES = 20

_battlefield = lru_cache(maxsize=16)(Battlefield)
"""A map seldom changes between requests."""


class WorkingState:
    """It changes `state` in place, so a caller that meets a refusal throws both away.

    `creatures` are the table's facts, and `kept` has the state's record of each. `onlookers` are hidden and
    out of the turn order, and so not in the fight. Only the `notable` have a status, a trait or another rare
    fact. `melees` gives the melee of each creature that is not alone, and `lasting` the effects in order.

    Statuses, who is `aloft` and the `elevations` of raised tokens start as the table has them. They are
    copied into each snapshot, and written back to the table in the end.
    """

    def __init__(self, state: State, creatures: Sequence[Creature], zones: Sequence[Zone]) -> None:
        self.state = state
        self.creatures = {c.id: c for c in creatures}
        self.notable = notable(creatures)
        self.onlookers = {c.id for c in self.notable if c.hidden and c.bystander}
        if self.onlookers:
            self.creatures = {id: c for id, c in self.creatures.items() if id not in self.onlookers}
            self.notable = [c for c in self.notable if c.id not in self.onlookers]
        self._list_the_unreachable()
        self.aloft = frozenset([c.id for c in self.notable if c.aloft])
        self.elevations: dict[str, float] = {}
        self.outcome = Outcome()
        self.field = copy(_battlefield(tuple(zones)))
        self.lasting: tuple[Lasting, ...] = ()
        self.take_up(state.now)

    def _list_the_unreachable(self) -> None:
        self.away = [c.id for c in self.notable if c.away]
        self.burrowing = [c.id for c in self.notable if together(c.statuses).underground]

    def fork(self) -> Self:
        """An independent copy, to try something out on."""
        other = copy(self)
        other.state = replace(self.state, now=snapshots.copied(self.state.now))
        other.kept, other._having = other.state.now.creatures, dict(self._having)
        other.field, other.melees = copy(self.field), dict(self.melees)
        other.outcome, other.elevations = Outcome(), dict(self.elevations)
        return other

    # Whole snapshots

    def take_up(self, snapshot: Snapshot) -> None:
        """Work on this snapshot from now on. The table's facts stay as they are."""
        self.state.now, self.kept = snapshot, snapshot.creatures
        self._having: dict[str, dict[str, Any]] = {}
        self._copied: tuple[object, ...] = ()  # The table's facts, when they were last copied.
        numbered: dict[int, list[str]] = {}
        for creature, record in self.kept.items():
            numbered.setdefault(record.melee, []).append(creature)
        self.melees: dict[str, tuple[str, ...]] = {}
        for creature in numbered.pop(0, ()):
            self.update(creature, melee=self.serial())
        for members in numbered.values():
            if len(members) > 1:
                self._list_melee(members)
        if snapshot.lasting or self.lasting:
            self.set_lasting(sorted(snapshot.lasting.values(), key=lambda effect: (effect.rank, effect.id)))

    def snapshot(self) -> Snapshot:
        self.copy_facts()
        return snapshots.copied(self.state.now)

    def copy_facts(self) -> None:
        """Copy into the records those of the table's facts that the rules may change."""
        creatures, aloft, elevations = self.creatures, self.aloft, self.elevations
        if self._copied and self._copied[0] is creatures and self._copied[1:] == (aloft, elevations):
            return
        self._copied = creatures, aloft, dict(elevations)
        noted = [c for c, each in self.kept.items() if each.statuses or each.aloft or each.elevation]
        for id in {*noted, *[c.id for c in self.notable], *aloft, *elevations}:
            facts = creatures[id].statuses, id in aloft, elevations.get(id) or 0
            if facts != ((was := self.kept[id]).statuses, was.aloft, was.elevation):
                self.update(id, statuses=facts[0], aloft=facts[1], elevation=facts[2])

    def restore(self, snapshot: Snapshot) -> None:
        """Take up a snapshot that was made from the latest one, and give the table the facts that differ."""
        before = self.kept
        self.take_up(snapshot)
        for id, record in self.kept.items():
            if record is (was := before[id]):
                continue
            for status in (*was.statuses, *record.statuses) if was.statuses != record.statuses else ():
                self.set_status(id, status, status in record.statuses)
            if record.aloft != was.aloft:
                self.set_aloft((id,), record.aloft)
            if record.elevation != was.elevation:
                self.elevations[id] = record.elevation

    # One creature's record

    def update(self, creature: str, **changes: object) -> None:
        self.kept[creature] = replace(self.kept[creature], **changes)
        for name in changes:
            self._having.pop(name, None)

    def having(self, field: str) -> dict[str, Any]:
        """Each creature that has something in this field, and what. Later changes leave the dict as it is."""
        if (found := self._having.get(field)) is None:
            values = [*map(attrgetter(field), self.kept.values())]
            found = self._having[field] = (
                dict(compress(zip(self.kept, values, strict=True), values)) if any(values) else {}
            )
        return found

    @property
    def carried(self) -> dict[str, Carried]:
        return self.having("carried")

    def serial(self) -> int:
        self.state.serial += 1
        return self.state.serial

    def set_status(self, creature: str, status: str, active: bool) -> None:
        """Give or take a status, here and on the table. Forks share the creatures, so none is changed."""
        found = self.creatures[creature]
        if (status in found.statuses) == active:
            return
        statuses = (*found.statuses, status) if active else tuple(s for s in found.statuses if s != status)
        self.creatures = self.creatures | {creature: replace(found, statuses=statuses)}
        self.notable = notable(self.creatures.values())
        self._list_the_unreachable()
        if self.outcome.statuses.pop((creature, status), None) is None:  # Or else it is as the table has it.
            self.outcome.statuses[creature, status] = active

    def set_aloft(self, creatures: Iterable[str], aloft: bool | None) -> None:
        if aloft is not None:
            self.aloft = self.aloft.union(creatures) if aloft else self.aloft.difference(creatures)

    # Zones

    def zone_of(self, creature: str) -> str:
        return self.kept[creature].spot.zone

    def put(self, creature: str, at: Point | None, stale: Point | None = None) -> None:
        """Say where its token stands, within the zone that it is in."""
        self.update(creature, spot=Spot(self.kept[creature].spot.zone, at, stale))

    def in_zone(self, zone: str) -> list[str]:
        return [creature for creature, record in self.kept.items() if record.spot.zone == zone]

    def set_zone(self, creatures: Iterable[str], zone: str) -> None:
        """Change creatures' zone and nothing else."""
        for creature in creatures:
            if (spot := self.kept[creature].spot).zone != zone:
                self.update(creature, spot=Spot(zone, spot.at, spot.stale))

    def set_lasting(self, lasting: Iterable[Lasting]) -> None:
        """Replace the lasting effects by these, from the lowest to the topmost."""
        ranked: list[Lasting] = []
        for effect in lasting:
            least = ranked[-1].rank + 1 if ranked else 0
            ranked.append(effect if effect.rank >= least else replace(effect, rank=least))
        before, self.lasting = self.field.made, tuple(ranked)
        self.state.now.lasting = {effect.id: effect for effect in ranked}
        self.field.lay(self.lasting)
        if ended := {id: each.base for id, each in before.items() if id not in self.field and each.base}:
            earlier = {id: base for id, base in self.state.bases.items() if id not in ended}
            self.state.bases = dict([*earlier.items()][-_REMEMBERED_BASES:]) | ended

    # Melees

    def melee_of(self, creature: str) -> tuple[str, ...]:
        """Its melee, itself included. A lone creature is a melee of one (R1)."""
        return self.melees.get(creature) or (creature,)

    def others_with(self, creature: str) -> tuple[str, ...]:
        return tuple([other for other in self.melees.get(creature, ()) if other != creature])

    def all_melees(self) -> list[tuple[str, ...]]:
        return sorted(set(self.melees.values()))

    def company(self, creatures: Iterable[str]) -> list[str]:
        """Those of them who are in the fight and may share a melee."""
        return may_share_melee(filter(None, map(self.creatures.get, creatures)))

    def detach(self, creatures: Iterable[str]) -> None:
        """Leave each of them alone."""
        leaving = [*creatures]
        self._unlist(leaving)
        for creature in leaving:
            self.update(creature, melee=self.serial())

    def link(self, creatures: Collection[str]) -> None:
        """Make one melee of these creatures and no others. Any who may not share it are left alone."""
        members = [*dict.fromkeys(self.company(creatures) if len(creatures) > 1 else ())]
        if len(members) == len(creatures) > 1 and tuple(sorted(members)) == self.melee_of(members[0]):
            return
        self.detach(creatures)
        if members:
            self.add_to_melee(members, members[0])

    def gather(self, creatures: Collection[str], zone: str) -> None:
        """Link them, in that zone."""
        self.set_zone(creatures, zone)
        self.link(creatures)

    def add_to_melee(self, creatures: Iterable[str], target: str) -> None:
        """Those who are in it already keep their number, so that undoing one arrival leaves the rest."""
        melee, number = self.melee_of(target), self.kept[target].melee
        if joining := [c for c in dict.fromkeys(creatures) if self.kept[c].melee != number]:
            self._unlist(joining)
            for creature in joining:
                self.update(creature, melee=number)
            self._list_melee([*melee, *joining])

    def _list_melee(self, members: Iterable[str]) -> None:
        melee = tuple(sorted(members))
        self.melees.update(dict.fromkeys(melee, melee))

    def _unlist(self, creatures: list[str]) -> None:
        leaving = {creature: self.melees.pop(creature) for creature in creatures if creature in self.melees}
        for melee in {melee[0]: melee for melee in leaving.values()}.values():
            rest = [member for member in melee if member not in leaving]
            if len(rest) == 1:
                del self.melees[rest[0]]
            else:
                self._list_melee(rest)
