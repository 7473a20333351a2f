"""The tokens of the carried go with their carrier's (R35)."""

from collections.abc import Collection

from msgspec.structs import replace

from . import heights
from .geometry import Canvas
from .shapes import Token, bounded


class Escort:
    """It remembers where carriers and carried stand when it is made, to keep them so afterwards."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.carried, self.aloft = canvas.battle.carried, canvas.battle.aloft
        self.before: dict[str, Token] = {}
        for creature, carried in self.carried.items():
            self.before |= {c: canvas.standing(c) for c in (creature, carried.by) if c in canvas.tokens}

    def follow(self, placed: Collection[str] = ()) -> None:
        """Settle all elevations, and bring the carried along, except those already `placed`."""
        canvas, battle = self.canvas, self.canvas.battle
        if battle.aloft or canvas.aloft or battle.elevations:
            heights.match(canvas, dict.fromkeys((*battle.moved, *sorted(battle.aloft ^ self.aloft))))
        if not (carried := battle.carried):
            return
        for creature in battle.with_load(each.by for each in carried.values() if each.by not in carried):
            if (
                creature in carried
                and creature not in placed
                and {creature, carried[creature].by} <= canvas.tokens.keys()
            ):
                self._bring(creature)

    def _bring(self, creature: str) -> None:
        canvas, battle = self.canvas, self.canvas.battle
        carried = battle.carried[creature]
        carrier = canvas.standing(carried.by)
        at, elevation = carrier.at, carrier.elevation
        if carried == self.carried.get(creature):
            was, own = self.before[carried.by], self.before[creature]
            if carrier == was:
                return
            beside = bounded((own.at[0] + at[0] - was.at[0], own.at[1] + at[1] - was.at[1]))
            fits = canvas.holds(battle.zone_of(creature), replace(own, at=beside, elevation=elevation))
            at = beside if fits and not canvas.walls.part(carrier, beside) else at
            elevation += own.elevation - was.elevation
        elif carried.how == "grapple" or carried.told:
            return
        battle.put(creature, at)
        if elevation != canvas.standing(creature).elevation:
            battle.elevations[creature] = elevation
