"""The canvas's answers to what the rules ask of a map: who fills a doorway, and whom walls hide."""

import math
from collections.abc import Collection

from ..rules import doorways
from ..rules.facts import OUTSIDE
from ..rules.layout import Layout
from . import sight
from .borders import STEP, Borders, Gap, Way
from .geometry import BESIDE, DOORWAY, Canvas
from .walls import meets

_FILLS = 0.3
"""A token fills a way if less than this many squares are left beside it."""


class CanvasLayout(Layout):
    def __init__(self, canvas: Canvas) -> None:
        self.canvas, self.borders = canvas, Borders(canvas)

    def doorkeepers(self) -> dict[tuple[str, str], list[str]]:
        found: dict[tuple[str, str], list[str]] = {}
        for way, keepers in self.filled().items():
            found.setdefault((way.zone, way.beyond), []).extend(keepers)
        return found

    def goes_round(self, mover: str, zone: str, beyond: str, guards: Collection[str]) -> bool:
        """A token that is dragged takes the shortest way. Otherwise any that is free will do."""
        canvas, filled = self.canvas, self.filled()
        held = {way: keepers for way, keepers in filled.items() if {way.zone, way.beyond} == {zone, beyond}}
        if not {keeper for keepers in held.values() for keeper in keepers}.issuperset(guards):
            return False
        blocked = [way.middle for way, keepers in held.items() if not set(keepers).isdisjoint(guards)]
        ways = self.borders.ways(zone, beyond)
        if ways and (goal := canvas.dropped_at.get(mover)):
            start = canvas.standing(mover).at
            ways = [
                min(
                    ways,
                    key=lambda way: min(math.dist(start, g.at) + math.dist(g.at, goal) for g in way.gaps),
                )
            ]
        reach = (DOORWAY + STEP) * canvas.grid  # A doorway has two ends, where the wall is thick.
        return any(all(math.dist(way.middle, at) > reach for at in blocked) for way in ways)

    def filled(self) -> dict[Way, list[str]]:
        """Each way that is filled, and by whom. Allies who stand side by side may fill a wide one."""
        canvas, battle = self.canvas, self.canvas.battle
        sides: dict[tuple[Way, str], dict[str, frozenset[Gap]]] = {}
        for creature, way, gaps in self.borders.at_narrow_ways(_FILLS):
            if canvas.tokens[creature].size >= 1 and doorways.can_guard(battle, creature):
                sides.setdefault((way, battle.creatures[creature].side), {})[creature] = gaps
        found: dict[Way, list[str]] = {}
        for (way, _), keepers in sides.items():
            if frozenset().union(*keepers.values()).issuperset(way.gaps):
                found.setdefault(way, []).extend(keepers)
        return found

    def is_drawn(self, zone: str, beyond: str) -> bool:
        return {zone, beyond} <= {*self.canvas.drawn, OUTSIDE}

    def has_door(self, zone: str, beyond: str) -> bool:
        gaps = self.borders.between(zone, beyond)
        return bool(gaps) and all(gap.door for gap in gaps)

    def at_edge(self, creature: str, beyond: str, mover: str) -> bool:
        canvas, ground = self.canvas, self.canvas.battle.field.ground
        if canvas.dropped_beside.get((mover, creature)) == beyond:
            return True
        if creature not in canvas.tokens or mover not in canvas.tokens:
            return False
        token = canvas.standing(creature)
        gaps = self.borders.near(ground(canvas.battle.zone_of(creature)), token.at, token.size / 2 + BESIDE)
        return any(gap.beyond == ground(beyond) and self._is_open(creature, gap) for gap in gaps)

    def _is_open(self, creature: str, gap: Gap) -> bool:
        return not gap.door or all(
            door.door == "open" for door in self.canvas.walls.doors_at(self.canvas.standing(creature))
        )

    def hides(self, watcher: str, creature: str) -> bool:
        canvas = self.canvas
        if canvas.walls.scene is None or not canvas.tokens.keys() >= {watcher, creature}:
            return False
        eye, token = canvas.standing(watcher), canvas.standing(creature)
        over = eye.level != token.level or not canvas.battle.aloft.isdisjoint((watcher, creature))
        return not over and not sight.in_sight(canvas.walls, eye, token, surely=False)

    def looks_across(self, watcher: str, creature: str, link: tuple[str, ...]) -> bool:
        canvas = self.canvas
        if len(link) != 2 or not canvas.tokens.keys() >= {watcher, creature}:
            return False
        eye, token = canvas.standing(watcher), canvas.standing(creature)
        levels = {level for zone in link if zone in canvas.drawn for level in canvas.drawn[zone].levels}
        elsewhere = eye.level != token.level or (levels and eye.level not in levels)
        if elsewhere or not canvas.battle.aloft.isdisjoint((watcher, creature)):
            return False
        way = [gap.along for gap in self.borders.between(*link)]
        shown = [*sight.points_shown(canvas.walls, eye.at, token, surely=False)] or [token.at]
        return all(meets(eye.at, point, way) for point in shown)
