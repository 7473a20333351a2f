"""Whether walls hide one token from another (R32). Light and senses play no part here."""

import math
from collections.abc import Iterator, Sequence
from copy import copy

from ..rules.record import Point
from .shapes import DrawnCreature, Segment, Token, Wall
from .walls import Scene, Walls, foot

_FLANKS = ((-0.25, -0.25), (-0.25, 0.25), (0.25, -0.25), (0.25, 0.25))
"""Besides its centre, a token shows at these points, in parts of its width."""

_MOST_SIGHTINGS = 5000


def in_sight(walls: Walls, watcher: Token, token: Token, *, surely: bool) -> bool:
    """Whether a clear line runs from the watcher's centre to some part of the token, on one level.

    Walls given in boxes say nothing of sight, and hide nobody. Once the effort is spent, walls hide everyone.
    We are not told from which side a one-way wall works. It hides one who must `surely` be seen, so that
    nobody is given away, and otherwise hides nobody, so that no fair shot is refused.
    """
    if watcher.level != token.level:
        return False
    if walls.scene is None:
        return True
    if walls.effort <= 0:
        return False
    sightings, width = _sightings(walls.scene), token.size * walls.grid
    question = watcher.at, token.at, width, token.level, surely
    if (known := sightings.get(question)) and known[1] < walls.effort:
        walls.effort -= known[1]  # As much as the first time, so that no reply depends on an earlier request.
        return known[0]
    effort, seen = walls.effort, any(points_shown(walls, watcher.at, token, surely=surely))
    if walls.effort > 0:
        sightings[question] = seen, effort - walls.effort
    return seen


def hide_bystanders(walls: Walls, creatures: Sequence[DrawnCreature]) -> None:
    """Add to each bystander's `unseen_by` the players' creatures that do not have it in sight."""
    watchers = [(c.id, c.reached or c.token) for c in creatures if c.player_owned and c.token]
    if not watchers:
        return
    walls = copy(walls)  # With an effort of its own, a crowd cannot keep a melee from forming.
    for creature in creatures:
        if creature.bystander and creature.token:
            token = creature.reached or creature.token
            blind = [watcher for watcher, eye in watchers if not in_sight(walls, eye, token, surely=True)]
            creature.unseen_by = (*creature.unseen_by, *blind)


def _sightings(scene: Scene) -> dict[object, tuple[bool, int]]:
    """Earlier answers and their effort, with the doors as they are. Few tokens move between two requests."""
    doors, sightings = scene.index.sightings
    if doors != scene.open or len(sightings) >= _MOST_SIGHTINGS:
        sightings = {}
        scene.index.sightings = scene.open, sightings
    return sightings


def points_shown(walls: Walls, eye: Point, token: Token, *, surely: bool) -> Iterator[Point]:
    """Where a token shows to the eye. A flank that pokes through a wall does not show to those behind it."""
    (x, y), level, width = token.at, token.level, token.size * walls.grid
    if _is_clear(walls, eye, token.at, level, surely):
        yield token.at
    for flank in ((x + across * width, y + down * width) for across, down in _FLANKS):
        if _is_clear(walls, eye, flank, level, surely) and _is_clear(walls, token.at, flank, level, surely):
            yield flank


def _is_clear(walls: Walls, eye: Point, point: Point, level: str | None, surely: bool) -> bool:
    near = walls.along(eye, point, level)
    line, limited = (*eye, *point), 0
    for wall in near or ():
        one, other = _side(line, wall.c[:2]), _side(line, wall.c[2:])
        if wall.door == "open" or one * other > 0 or _side(wall.c, eye) * _side(wall.c, point) >= 0:
            continue
        if wall.one_way and not surely:
            continue
        if wall.sight == "limited":
            limited += (one > 0) != (other > 0)  # Where two meet on the line, only one counts.
        if limited > 1 or _blocks(wall, eye):
            return False
    return near is not None


def _blocks(wall: Wall, eye: Point) -> bool:
    if wall.sight != "clear":
        return wall.sight == "blocked"
    distance = math.dist(eye, foot(eye, wall.c))
    too_far = wall.clear_within is not None and distance > wall.clear_within
    return too_far or (wall.clear_beyond is not None and distance <= wall.clear_beyond)


def _side(line: Segment, point: Point) -> float:
    """Its sign says which side of the line the point is on."""
    (x0, y0, x1, y1), (x, y) = line, point
    return (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)
