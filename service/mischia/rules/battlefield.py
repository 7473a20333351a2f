"""The zones as they stand: the GM's map, and what spells have laid on it (H1, H3, R2, R23, R24, R32, R33)."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence

from .facts import OUTSIDE, Zone
from .state import Lasting

Pairs = dict[str, dict[str, None]]
"""Each zone of the map to those it is paired with, in order. A zone with none may be left out."""


def _pair(pairs: Pairs, zone: str, others: Sequence[str]) -> None:
    for other in others:
        if other != zone:
            pairs.setdefault(zone, {})[other] = pairs.setdefault(other, {})[zone] = None


def _with_walls(pairs: Pairs, walls: Sequence[Lasting], trait: str) -> Pairs:
    pairs = {zone: dict(others) for zone, others in pairs.items()}
    for wall in walls:
        if trait in wall.traits:
            _pair(pairs, wall.across[0], wall.across[1:])
    return pairs


class Battlefield:
    """A spell-made zone has the links, screens and obstacles of the zone that it lies on."""

    def __init__(self, zones: Sequence[Zone]) -> None:
        self.map = {zone.id: zone for zone in zones or (Zone(OUTSIDE),)}
        self.has_cover = any(zone.cover != "none" for zone in zones)
        self.first = next(iter(self.map))
        self._links: Pairs = {zone: {} for zone in self.map}
        self._map_screens: Pairs = {}
        self._map_obstacles: Pairs = {}
        self._enclosed: set[str] = set()
        self._sees: Pairs = {}
        for zone in zones:
            for other in zone.adjacent:
                if other != zone.id:
                    self._links[zone.id][other] = self._links[other][zone.id] = None
            if zone.screened:
                _pair(self._map_screens, zone.id, zone.screened)
            if zone.obstacles:
                _pair(self._map_obstacles, zone.id, zone.obstacles)
            if zone.sees is not None:
                self._enclosed.add(zone.id)
                _pair(self._sees, zone.id, zone.sees)
        self.lay(())

    def lay(self, lasting: Sequence[Lasting]) -> None:
        """Replace the lasting effects that lie on the map."""
        self.made = {effect.id: effect for effect in lasting if effect.base is not None}
        self._grounds = {made: list(self.layers(made))[-1] for made in self.made}
        self.difficult = {zone.id for zone in self.map.values() if zone.difficult}
        self.obscuring = {zone.id for zone in self.map.values() if zone.obscuring}
        self.darkness: set[str] = set()
        self.walls: list[Lasting] = []
        self._screens, self.obstacles = self._map_screens, self._map_obstacles
        self._cut: Pairs = {}
        if lasting:
            self._raise_walls(lasting)
        self.has_screens = bool(self._screens or self._enclosed)
        if lasting:
            self._mark(self.difficult, "difficult", lasting)
            self._mark(self.obscuring, "obscuring", lasting)
            self._mark(self.darkness, "darkness", lasting)

    def _raise_walls(self, lasting: Sequence[Lasting]) -> None:
        self.walls = [e for e in lasting if e.across and self.map.keys() >= set(e.across)]
        if self.walls:
            self._cut = _with_walls({}, self.walls, "solid")
            self._screens = _with_walls(self._screens, self.walls, "solid")
            self.obstacles = _with_walls(self.obstacles, self.walls, "difficult")

    def _mark(self, zones: set[str], trait: str, lasting: Sequence[Lasting]) -> None:
        """Add the zones that have a trait from an effect, or from a zone beneath them."""
        for effect in lasting:
            if trait not in effect.traits:
                continue
            if effect.id in self.made:
                zones.add(effect.id)
            elif effect.area == "battlefield" and not effect.bearer:
                zones.update(self.open_to(effect.origin))
        zones.update([made for made in self.made if not zones.isdisjoint(self.layers(made))])

    def __contains__(self, zone: object) -> bool:
        return zone in self.map or zone in self.made

    def __iter__(self) -> Iterator[str]:
        yield from self.map
        yield from self.made

    def layers(self, zone: str) -> Iterator[str]:
        """The zone, each spell-made zone under it, and last the map's."""
        for _ in self.made:
            effect = self.made.get(zone)
            if effect is None or effect.base is None:
                break
            yield zone
            zone = effect.base
        yield zone

    def ground(self, zone: str) -> str:
        """The zone of the map that this one is, or lies on."""
        return self._grounds.get(zone, zone)

    def is_dark(self, zone: str) -> bool:
        return self.map[self.ground(zone)].dark

    def links(self) -> list[tuple[str, str]]:
        """Each link of the map once, whatever lies across it."""
        return [(zone, other) for zone, others in self._links.items() for other in others if zone < other]

    def exits(self, zones: set[str]) -> dict[str, str]:
        """A neighbour of each zone of the map that is one of these, or lies under a spell-made one."""
        grounds = sorted(zones.union(self._grounds.values()))
        return {zone: next(iter(links)) for zone in grounds if (links := self._links.get(zone))}

    def neighbours(self, zone: str) -> list[str]:
        ground = self.ground(zone)
        links: Mapping[str, None] = self._links[ground]
        if ground in self._cut:
            links = {other: None for other in links if other not in self._cut[ground]}
        if not self.made:
            return list(links)
        made = [other for other, under in self._grounds.items() if under == ground or under in links]
        return [other for other in (ground, *links, *made) if other != zone]

    def screened(self, one: str, other: str) -> bool:
        """Whether no clear line joins the two zones."""
        one, other = self.ground(one), self.ground(other)
        if other in self._screens.get(one, ()):
            return True
        enclosed = one in self._enclosed or other in self._enclosed
        return enclosed and one != other and other not in self._sees.get(one, ())

    def sight(self, zone: str) -> tuple[list[str], list[str] | None]:
        """The zones screened from this one, or else all those that it sees: whichever its map gave."""
        ground = self.ground(zone)
        if ground in self._enclosed:
            if not (self.made or self._screens):
                return [], [*self._sees.get(ground, ())]
            near = (ground, *self._sees.get(ground, ()), *self.made)
            return [], [other for other in near if other != zone and not self.screened(zone, other)]
        if self._enclosed or self.made:
            return [other for other in self if self.screened(zone, other)], None
        return [*self._screens.get(ground, ())], None

    def open_to(self, zone: str | None) -> list[str]:
        """The battlefield, for an area that starts in that zone: all that is not screened from it."""
        if zone is None or not self.has_screens:
            return list(self)
        return [other for other in self if not self.screened(zone, other)]

    def obstacle(self, one: str, other: str) -> bool:
        """Whether the link between the two zones is an obstacle."""
        return self.ground(other) in self.obstacles.get(self.ground(one), ())

    def walls_between(self, one: str, other: str) -> list[Lasting]:
        ends = {self.ground(one), self.ground(other)}
        return [wall for wall in self.walls if ends == set(wall.across)]

    def solid_between(self, one: str, other: str) -> list[Lasting]:
        return (
            [wall for wall in self.walls_between(one, other) if "solid" in wall.traits] if self.walls else []
        )

    def next_toward(self, start: str, goal: str) -> str | None:
        """The first zone on a shortest way from one zone to another."""
        seen, edge = {goal}, [goal]
        for zone in edge:
            for other in self.neighbours(zone):
                if other == start:
                    return zone
                if other not in seen:
                    seen.add(other)
                    edge.append(other)
        return None

    def distance(self, start: str, goal: str) -> float:
        """How many moves apart two zones are."""
        steps = {start: 0}
        edge = [start]
        for zone in edge:
            onward = [other for other in self.neighbours(zone) if other not in steps]
            steps.update(dict.fromkeys(onward, steps[zone] + 1))
            edge += onward
        return steps.get(goal, math.inf)

    def nearest(self, start: str, wanted: Callable[[str], bool]) -> str | None:
        """The wanted zone that takes the fewest moves to reach."""
        seen, edge = {start}, [start]
        for zone in edge:
            if wanted(zone):
                return zone
            onward = [other for other in self.neighbours(zone) if other not in seen]
            seen.update(onward)
            edge += onward
        return None
