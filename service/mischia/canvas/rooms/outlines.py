"""A room's ground as a zone's rings, and the changes that a GM makes to it."""

from collections.abc import Sequence
from functools import reduce

import numpy as np
import shapely
from shapely.ops import split as parted_by

from ...rules.record import MAX_LIST
from ..effort import Effort, TooIntricateError
from ..level import Points
from ..shapes import MAX_RING_POINTS, Zone
from .mesh import CRACK, Ground, spend_on_crossings

_TOLERANCE = 0.04  # of a simplified outline
_SPECK = 0.2  # the area of a hole or a scrap that is not worth a ring
_LEFT_OVER = 2  # the least area of what is offered beside a zone
_LEAST = 1  # area of a part that is split off
LONGEST, _LARGEST = 24, 225  # of one zone: 120 ft long, or 75 ft square


def grounds_of(zones: Sequence[Zone], grid: float, effort: Effort) -> list[Ground]:
    """What the rings of each drawn zone enclose, filled even-odd."""
    shapes = [
        [np.round(np.reshape(ring, (-1, 2)) / grid, 4) for ring in zone.shape] for zone in zones if zone.shape
    ]
    effort.spend(sum(len(shape) ** 2 for shape in shapes) / 2)
    if sides := [np.stack([ring, np.roll(ring, 1, axis=0)], axis=1) for shape in shapes for ring in shape]:
        spend_on_crossings(np.vstack(sides), effort)
    return [reduce(lambda one, other: solid(one ^ other), map(_filled, shape)) for shape in shapes]


def _filled(ring: Points) -> Ground:
    return solid(shapely.make_valid(shapely.Polygon(ring)))


def rings_of(ground: Ground) -> list[tuple[Points, bool]]:
    """Each simplified ring, and whether it is a hole. A part's holes follow it, then any part in them."""
    simple = polygons(shapely.simplify(ground, _TOLERANCE))
    parts = [[shapely.Polygon(ring) for ring in shapely.get_rings(polygon)] for polygon in simple]
    parts.sort(key=lambda fills: -fills[0].area)
    rings = [(fill, index > 0) for fills in parts for index, fill in enumerate(fills) if fill.area > _SPECK]
    largest = sorted(range(len(rings)), key=lambda index: -rings[index][0].area)[:MAX_LIST]
    return [(_corners(rings[index][0]), rings[index][1]) for index in sorted(largest)]


def _corners(fill: Ground) -> Points:
    tolerance = _TOLERANCE
    while len(corners := shapely.get_coordinates(fill)[:-1]) > MAX_RING_POINTS:
        if (tolerance := 2 * tolerance) > CRACK:
            raise TooIntricateError
        fill = shapely.simplify(fill, tolerance)
    return corners


def middle(ground: Ground) -> Points:
    """A point well inside, near the centre of mass."""
    depth, centre = 0.9 * ground.area / ground.length, ground.centroid
    if ground.contains(centre) and ground.boundary.distance(centre) >= depth:
        return np.array(centre.coords[0])
    inner = grown(ground, -depth)
    line = shapely.shortest_line(ground if inner.is_empty else inner, centre)
    return np.asarray(shapely.get_coordinates(line)[0])


def is_large(ground: Ground) -> bool:
    return ground.area > _LARGEST or 2 * float(shapely.minimum_bounding_radius(ground)) > LONGEST


def within(ground: Ground, limits: Ground) -> Ground:
    return solid(ground & limits)


def without(ground: Ground, taken: Sequence[Ground]) -> Ground:
    """The rest of the ground, less any strip too narrow to stand in."""
    rest = solid(ground - solid(shapely.union_all(taken))) if taken else ground
    if rest.area > ground.area - _SPECK:
        return ground
    wide = within(rest, grown(grown(rest, -CRACK / 2), CRACK / 2))
    return shapely.MultiPolygon([part for part in polygons(wide) if part.area >= _LEFT_OVER])


def merged(grounds: Sequence[Ground]) -> Ground:
    """One ground, with no seam where two met."""
    return grown(shapely.union_all([grown(ground, 2 * _TOLERANCE) for ground in grounds]), -2 * _TOLERANCE)


def split(ground: Ground, line: Points) -> list[Ground]:
    """The parts on either side of a line, which is carried on to the walls, or right across if need be."""
    start, span = line[0], line[1] - line[0]
    if ground.is_empty or not span.any():
        return [ground]
    far = span / np.hypot(*span) * (ground.length + shapely.distance(ground, shapely.Point(start)))
    endless = shapely.LineString([start - far, start + far])
    chords = shapely.get_parts(shapely.intersection(endless, grown(ground, _TOLERANCE)))
    touched = chords[shapely.dwithin(chords, shapely.LineString(line), _TOLERANCE)]
    for cuts in (touched, chords):
        knife = shapely.MultiLineString([cut for cut in cuts if cut.length])
        pieces: list[Ground] = [] if knife.is_empty else [*parted_by(ground, knife).geoms]
        parts = [piece for piece in pieces if piece.area >= _LEAST]
        if len(parts) > len(polygons(ground)):
            scraps = [piece for piece in pieces if piece.area < _LEAST]
            tree = shapely.STRtree(parts)
            for scrap in scraps:
                parts[tree.nearest(scrap)] |= scrap
            return parts
    return [ground]


def grown(ground: Ground, by: float) -> Ground:
    with np.errstate(divide="ignore", invalid="ignore"):  # GEOS copes with a needle, and numpy would warn.
        return shapely.buffer(ground, by, join_style="mitre")


def solid(geometry: Ground) -> Ground:
    """Without the stray lines and points that an overlay can leave, on which the next would fail."""
    return shapely.MultiPolygon(polygons(geometry))


def polygons(geometry: Ground) -> list[shapely.Polygon]:
    parts = shapely.get_parts(shapely.get_parts(geometry))
    return [part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty]
