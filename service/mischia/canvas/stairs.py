"""Which zones a stair links: those between which it carries a token straight up or down."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, product

from ..rules.facts import OUTSIDE
from ..rules.record import Point
from .effort import Effort
from .geometry import Outline
from .shapes import Zone

_STEPS = (0.1, 0.3, 0.5, 0.7, 0.9)  # across a stair and along it, where a token is tried
_SHARE = 0.25  # of those places, so that a stair drawn over a wall does not lead to the room behind it
_EFFORT = 5_000_000  # looks at a zone or at one of its edges


def climbing(zones: Sequence[Zone], stairs: Sequence[Zone]) -> set[tuple[str, str]]:
    """Each link once, its ids in order. A stair that names no level reaches all."""
    effort, links = Effort(_EFFORT), set[tuple[str, str]]()
    drawn = sorted((Outline(zone) for zone in zones if zone.shape), key=lambda outline: outline.rank)
    every_level = {level for zone in zones for level in zone.levels}
    for stair in (Outline(stair) for stair in stairs if stair.shape):
        levels = stair.zone.levels or every_level
        left, top, right, bottom = stair.box
        tried = ((left + x * (right - left), top + y * (bottom - top)) for x, y in product(_STEPS, _STEPS))
        places = [place for place in tried if stair.contains(place)]
        found = Counter[tuple[str, str]]()
        for place in places:
            effort.spend((len(drawn) + len(levels)) * (1 + len(levels)))
            here = [outline.zone for outline in drawn if _holds(outline, place, effort)]
            found.update(combinations(sorted({_zone_on(level, here) for level in levels}), 2))
        links.update(link for link, count in found.items() if count >= _SHARE * len(places))
    return links


def _holds(outline: Outline, place: Point, effort: Effort) -> bool:
    left, top, right, bottom = outline.box
    if not (left <= place[0] <= right and top <= place[1] <= bottom):
        return False
    effort.spend(len(outline.edges))
    return outline.contains(place)


def _zone_on(level: str, smallest_first: Sequence[Zone]) -> str:
    return next((zone.id for zone in smallest_first if not zone.levels or level in zone.levels), OUTSIDE)
