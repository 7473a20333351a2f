"""Divides spaces where they turn or branch, so that those who share a zone can mostly see each other.

The ways between a space's basins make a tree, and cutting one of them parts the space in two. Lookouts
spread over the space tell whether it needs a cut, and which cut breaks the fewest lines of sight. A space
that is straight but long is cut at its waist.
"""

from collections.abc import Iterator

import numpy as np
import shapely

from ..effort import Effort
from ..level import Points
from .graphs import Flags, Indices, grouped
from .outlines import LONGEST
from .spaces import SMALLEST, Basins

_LOOKOUTS = 32  # in one space at most, and one to a square
_IN_SIGHT = 0.75  # the share of the pairs of lookouts that see each other, in a space that stays whole
_LONG = 12  # 60 ft, the largest area that fills just one zone (H10)
_WAIST = 0.95  # a longer space is parted where it is this much narrower than on both sides
_SLENDER = 3.5  # a longer passage, so many times as long as it is wide, is parted even if it has no waist
_OBLONG = 2  # the same for one that is too big to be a zone
_SHARE = 0.2  # of the space, on each side of such a cut
_LINES_A_CORNER = 25  # the effort of a corner of the mesh, in lines of sight or in basins weighed


def divided(basins: Basins, spaces: Indices, wanted: Flags, lines: Points, effort: Effort) -> Indices:
    """The space of each basin, once the spaces of the `wanted` basins are divided. `lines` block sight."""
    blinds = shapely.MultiLineString(list(np.asarray(shapely.linestrings(lines))))
    shapely.prepare(blinds)
    inner = np.flatnonzero(spaces[basins.ways[:, 0]] == spaces[basins.ways[:, 1]])
    inner = inner[wanted[basins.ways[inner, 0]]]
    areas, spaces = np.bincount(spaces, basins.areas), spaces.copy()
    for space, ways in grouped(spaces[basins.ways[inner, 0]]).items():
        if areas[space] >= 2 * SMALLEST:
            for part in _parts(_Tree.spanning(basins, inner[ways]), blinds, effort):
                spaces[part] = part[0]
    return spaces


class _Tree:
    """Basins in an order in which all that lies beyond basin `n` follows it, and ends before `stops[n]`.

    `ways[n]` is the way that leads to basin `n` from the first. A cut is known by that `n`. It goes through
    an opening `openings[n]` wide, and its lesser side has the area `parted_off[n]`.
    """

    def __init__(self, basins: Basins, order: Indices, stops: Indices, ways: Indices) -> None:
        self.basins, self.order, self.stops, self.ways = basins, order, stops, ways
        self.hearts, self.widths = basins.hearts[order], basins.widths[order]
        self.openings = basins.openings[ways]
        self.area_before = np.concatenate([[0], np.cumsum(basins.areas[order])])
        self.area = float(self.area_before[-1])
        beyond = self.area_before[stops] - self.area_before[:-1]
        self.parted_off = np.minimum(beyond, self.area - beyond)

    @classmethod
    def spanning(cls, basins: Basins, ways: Indices) -> "_Tree":
        """Of the ways round a loop it leaves out the fittest, since any cut parts the loop there too."""
        ways = ways[np.argsort(_fitness(basins, ways), kind="stable")]
        pairs = basins.ways[ways].tolist()
        groups = {basin: [basin] for pair in pairs for basin in pair}
        onward: dict[int, list[tuple[int, int]]] = {basin: [] for basin in groups}
        for way, (one, other) in zip(ways.tolist(), pairs, strict=True):
            if groups[one] is not groups[other]:
                few, many = sorted((groups[one], groups[other]), key=len)
                many += few
                groups.update(dict.fromkeys(few, many))
                onward[one].append((other, way))
                onward[other].append((one, way))
        visits, pending = list[tuple[int, int, int]](), [(pairs[0][0], -1, -1)]
        while pending:
            basin, way, _ = visit = pending.pop()
            pending += [(beyond, by, len(visits)) for beyond, by in onward[basin] if by != way]
            visits.append(visit)
        stops = list(range(1, len(visits) + 1))
        for place in range(len(visits) - 1, 0, -1):
            parent = visits[place][2]
            stops[parent] = max(stops[parent], stops[place])
        order, leading, _ = np.array(visits).T
        return cls(basins, order, np.array(stops), leading)

    def cut(self, at: int) -> Iterator["_Tree"]:
        beyond = np.zeros(len(self.order), dtype=bool)
        beyond[at : self.stops[at]] = True
        for side in (beyond, ~beyond):
            before = np.concatenate([[0], np.cumsum(side)])
            yield _Tree(self.basins, self.order[side], before[self.stops[side]], self.ways[side])


def _parts(whole: _Tree, blinds: shapely.Geometry, effort: Effort) -> Iterator[Indices]:
    pending = [whole]
    while pending:
        tree = pending.pop()
        effort.spend(len(tree.order) / _LINES_A_CORNER)
        roomy = tree.parted_off >= np.maximum(SMALLEST, tree.openings**2)
        cuts = np.flatnonzero(roomy & tree.basins.narrow[tree.ways])
        if len(cuts) and (at := _at_a_bend(tree, cuts, blinds, effort) or _at_a_waist(tree, cuts)):
            pending += tree.cut(at)
        else:
            yield tree.order


def _at_a_bend(tree: _Tree, cuts: Indices, blinds: shapely.Geometry, effort: Effort) -> int | None:
    """A cut, if too much is out of sight, or anything is round two corners: no lookout sees both."""
    count = min(_LOOKOUTS, round(tree.area))
    lookouts = np.searchsorted(tree.area_before, (np.arange(count) + 0.5) * tree.area / count) - 1
    sees = _seeing(tree.hearts, lookouts, blinds, effort)
    if sees.mean() >= _IN_SIGHT and (sees @ sees).all():
        return None
    past = ((lookouts >= cuts[:, None]) & (lookouts < tree.stops[cuts, None])).astype(float)
    broken, hidden = (((past @ pairs) * (1 - past)).sum(axis=1) for pairs in (sees, ~sees))
    merits = hidden / (broken + count / 2) * _fitness(tree.basins, tree.ways[cuts])
    return int(cuts[np.argmax(merits)]) if merits.any() else None


def _fitness(basins: Basins, ways: Indices) -> Points:
    """The best way to cut through is short, and lies where the ground widens into a corner."""
    return np.asarray(basins.narrow[ways] * basins.widening[ways] ** 2 / basins.openings[ways])


def _at_a_waist(tree: _Tree, cuts: Indices) -> int | None:
    """A cut from wall to wall, if the space is long. Open ground has none."""
    hearts, widths = tree.hearts, tree.widths
    far = np.argmax(np.hypot(*(hearts - hearts[0]).T))
    length = (np.hypot(*(hearts - hearts[far]).T) + (widths + widths[far]) / 2).max()
    cuts = cuts[tree.basins.wall_to_wall[tree.ways[cuts]] & (tree.parted_off[cuts] >= _SHARE * tree.area)]
    if length <= _LONG or not len(cuts):
        return None
    stops, padded = tree.stops[cuts], np.append(widths, 0)
    beyond = np.maximum.reduceat(padded, np.column_stack([cuts, stops]).ravel())[::2]
    before, after = np.maximum.accumulate(padded)[cuts - 1], np.maximum.accumulate(padded[::-1])[::-1][stops]
    waists = tree.openings[cuts] / np.minimum(beyond, np.maximum(before, after))
    fit = (waists <= _WAIST) | (length > (_SLENDER if length <= LONGEST else _OBLONG) * widths.max())
    return int(cuts[np.argmax(fit * np.sqrt(tree.parted_off[cuts]) / waists**2)]) if fit.any() else None


def _seeing(hearts: Points, lookouts: Indices, blinds: shapely.Geometry, effort: Effort) -> Flags:
    """Which of the lookouts, each at the heart of a basin, see which."""
    places, place = np.unique(lookouts, return_inverse=True)
    one, other = np.triu_indices(len(places), 1)
    effort.spend(len(one) / _LINES_A_CORNER)
    sees = np.eye(len(places), dtype=bool)
    lines = shapely.linestrings(np.stack([hearts[places[one]], hearts[places[other]]], axis=1))
    sees[one, other] = sees[other, one] = ~shapely.intersects(blinds, lines)
    return sees[np.ix_(place, place)]
