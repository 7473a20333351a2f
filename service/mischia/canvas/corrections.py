"""The links and screens in force: those that a survey found, as the GM has corrected them (R2, R32)."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from msgspec.structs import replace

from .shapes import Zone

Pair = tuple[str, str]


def corrected(zones: Sequence[Zone]) -> Sequence[Zone]:
    """The same zones, with all their links in `adjacent` and all their screens in `screened` or `sees`."""
    if any(zone.added or zone.cut for zone in zones):
        zones = _with_links(zones)
    if any(zone.enclosed for zone in zones):
        zones = _with_screens(zones)
    return zones


def enclosure(screens: set[Pair]) -> tuple[list[str], list[Pair]]:
    """Screens in short: the zones that have any, and the pairs among those that have none."""
    enclosed = sorted({zone for pair in screens for zone in pair})
    return enclosed, [pair for pair in combinations(enclosed, 2) if pair not in screens]


def _with_links(zones: Sequence[Zone]) -> list[Zone]:
    cut = _both_ways((zone.id, other) for zone in zones for other in zone.cut)
    return [
        replace(zone, adjacent=tuple(to for to in zone.adjacent + zone.added if (zone.id, to) not in cut))
        for zone in zones
    ]


def _with_screens(zones: Sequence[Zone]) -> list[Zone]:
    """The GM's own screens stay in `screened`, which counts whatever `sees` says."""
    enclosed = [zone.id for zone in zones if zone.enclosed]
    unenclosed = tuple(zone.id for zone in zones if not zone.enclosed)
    if len(enclosed) > len(unenclosed):
        return [
            replace(zone, sees=zone.clear + zone.unscreened + unenclosed) if zone.enclosed else zone
            for zone in zones
        ]
    # Few pairs are screened, so naming those keeps the reply short.
    in_sight = _both_ways((zone.id, other) for zone in zones for other in zone.clear + zone.unscreened)
    return [
        replace(zone, screened=(*zone.screened, *(to for to in enclosed if (zone.id, to) not in in_sight)))
        if zone.enclosed
        else zone
        for zone in zones
    ]


def _both_ways(pairs: Iterable[Pair]) -> set[Pair]:
    return {way for one, other in pairs for way in ((one, other), (other, one))}
