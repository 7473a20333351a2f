"""Shares out a space among the landmarks in it, and finds the groups of tokens that can serve as some."""

import numpy as np
import shapely

from ..effort import Effort
from ..level import Points
from .graphs import components, grouped
from .mesh import CRACK, Ground
from .outlines import grown, polygons, solid

_HAIR = 0.01  # half the thickness that a wall is given, so that it parts the ground
_ROUNDS = 3  # of sharing out again what lay behind a wall
_GROUP = 6  # tokens this near each other stand together
_CORNERS_A_CORNER = 50  # the effort of a corner of the mesh, in corners of an outline that is cut


def shared_out(ground: Ground, landmarks: Points, walls: shapely.STRtree, effort: Effort) -> list[Ground]:
    """The ground of each landmark: all that is nearer to it than to the others, and not behind a wall."""
    effort.spend(len(landmarks) * (10 + shapely.get_num_coordinates(ground) / _CORNERS_A_CORNER))
    inner = walls.geometries[walls.query(grown(ground, -CRACK / 4), "intersects")]
    fences = solid(shapely.union_all(shapely.buffer(inner, _HAIR, cap_style="square")))
    shares: list[Ground] = []
    strays: list[Ground] = []
    for at, cell in zip(map(shapely.Point, landmarks), _cells(landmarks, ground), strict=True):
        pieces = sorted(polygons(solid(ground & cell) - fences), key=at.distance)
        shares.append(pieces[0] if pieces else shapely.MultiPolygon())
        strays += pieces[1:]
    for _ in range(_ROUNDS):
        effort.spend(len(strays) * (10 + len(shares)))
        strays = [left for stray in strays for left in _adopt(stray, shares, landmarks)]
    for stray in strays:
        nearest = int(np.argmin(np.nan_to_num(shapely.distance(shares, stray), nan=np.inf)))
        shares[nearest] = solid(shares[nearest] | stray)
    if fences.is_empty:
        return shares
    under_walls = solid(ground & fences)
    return [solid(share | solid(grown(share, 2 * _HAIR) & under_walls)) for share in shares]


def _adopt(stray: Ground, shares: list[Ground], landmarks: Points) -> list[Ground]:
    """Gives ground that is cut off from its nearest landmark to those that reach it. Returns what is left."""
    reaching = np.flatnonzero(shapely.dwithin(shares, stray, _HAIR / 10))
    if not len(reaching):
        return [stray]
    left: list[Ground] = []
    for landmark, cell in zip(reaching, _cells(landmarks[reaching], stray), strict=True):
        for piece in polygons(stray & cell):
            if shapely.dwithin(piece, shares[landmark], _HAIR / 10):
                shares[landmark] = solid(shares[landmark] | grown(piece, _HAIR / 10))
            else:
                left.append(piece)
    return left


def _cells(points: Points, ground: Ground) -> list[Ground]:
    """Voronoi's cell of each point, reaching over all the ground."""
    if len(points) == 1:
        return [ground.envelope]
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(points), extend_to=ground))
    return list(cells[shapely.STRtree(cells).nearest(shapely.points(points))])


def groups(tokens: Points) -> Points:
    """The token in the midst of each group."""
    tokens = tokens[np.unique(np.round(tokens), axis=0, return_index=True)[1]]  # A heap counts as one.
    points = np.asarray(shapely.points(tokens))
    near = shapely.STRtree(points).query(points, "dwithin", _GROUP)
    members = [tokens[group] for group in grouped(components(len(tokens), near.T)).values()]
    return np.array([each[np.argmin(np.hypot(*(each - each.mean(axis=0)).T))] for each in members])
