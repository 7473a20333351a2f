"""Which zones a map divides into, from request to reply."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from ..canvas.effort import Effort, TooIntricateError
from ..canvas.level import Points
from ..canvas.rooms import offering, outlines
from ..canvas.rooms.finding import Space, find
from ..canvas.rooms.mesh import EFFORT, Ground
from ..canvas.rooms.offering import Landmark, Offer
from ..canvas.rooms.plan import plan_of
from ..canvas.shapes import Wall, Zone
from ..protocol import MalformedError
from ..protocol.replies import Reply
from ..protocol.rooms import Room, Rooms, RoomsRequest
from ..protocol.validate import answer, check_zones

_LEVEL_EFFORT, _ROOM_EFFORT = 300, 10
_FINEST_GRID = 0.01
_MARGIN = 5  # squares round all that there is, where a request gives no bounds


def respond(request: object) -> Reply:
    return answer(request, RoomsRequest, _reply_to)


def _reply_to(request: RoomsRequest) -> Rooms:
    check_zones(request.zones, "$.zones")
    check_zones(request.redraw, "$.redraw")
    check_zones(request.settled, "$.settled")
    if request.cut and not request.redraw:
        raise MalformedError("invalid", "$.cut", "A cut needs a shape to split, in `redraw`.")
    if request.grid < _FINEST_GRID:
        raise MalformedError("limit", "$.grid", f"A square must measure at least {_FINEST_GRID}.")
    effort = Effort(EFFORT)
    try:
        return _redrawn(request, effort) if request.redraw else _found(request, effort)
    except TooIntricateError:
        message = "The map is too intricate: it is too large for its grid, or its lines cross too often."
        raise MalformedError("limit", "$.redraw" if request.redraw else "$.walls", message) from None


def _found(request: RoomsRequest, effort: Effort) -> Rooms:
    named = {request.level} if request.level else {level for wall in request.walls for level in wall.levels}
    grid, reply = request.grid, Rooms(request.id, [], 0, [])
    landmarks = [Landmark((each.at[0] / grid, each.at[1] / grid), each.name) for each in request.landmarks]
    for levels in [[level] for level in sorted(named)] or [[]]:
        effort.spend(_LEVEL_EFFORT + (len(request.walls) + len(request.zones) + len(request.tokens)) / 20)
        offers, zoned = _on_level(request, levels, landmarks, effort)
        reply.zoned += zoned
        for ground, floor, own in offers:
            name = next((landmarks[index].name for index in own if landmarks[index].name), "")
            reply.rooms += _room(ground, grid, levels, floor, name, own)
    reply.rooms = _in_order(reply.rooms, grid)
    reply.suggested = [(x * grid, y * grid) for (x, y), _ in landmarks[len(request.landmarks) :]]
    return reply


def _on_level(
    request: RoomsRequest, levels: list[str], landmarks: list[Landmark], effort: Effort
) -> tuple[list[Offer], int]:
    """The offers, and how many spaces are zones already. Any landmarks that it suggests join the list."""
    grid = request.grid
    walls = [wall for wall in request.walls if _is_on(wall, levels)]
    zones = [zone for zone in request.zones if _is_on(zone, levels) and not _is_balcony(zone)]
    zoned = outlines.grounds_of(zones, grid, effort)
    tokens = np.reshape(request.tokens, (-1, 2)) / grid
    marks = np.reshape([landmark.at for landmark in landmarks], (-1, 2))
    if not (scene := _scene(request, walls, marks)):
        return [], 0
    plan = plan_of(walls, grid, scene, zoned, effort)
    spaces = find(plan, shapely.get_coordinates(shapely.point_on_surface(zoned)), tokens, marks, effort)
    if not request.bounds:
        marked = offering.holders(spaces, marks)
        spaces = [space for index, space in enumerate(spaces) if index in marked or not space.at_edge]
    spaces, gone = offering.without(spaces, zoned, effort)
    for ground in outlines.grounds_of(
        [zone for zone in request.settled if _is_on(zone, levels)], grid, effort
    ):
        spaces = [*offering.without(spaces, [ground], effort)[0], Space(ground, floor=True, at_edge=False)]
    if request.suggest:
        landmarks += [Landmark((x, y), "") for x, y in offering.suggested(spaces, marks, tokens)]
    return list(offering.offers(spaces, landmarks, plan.walls, zoned, effort)), gone


def _scene(request: RoomsRequest, walls: Sequence[Wall], landmarks: Points) -> Ground | None:
    if request.bounds:
        x, y, width, height = (each / request.grid for each in request.bounds)
        return shapely.box(x, y, x + width, y + height) if min(width, height) >= 1 else None
    points = np.vstack([np.reshape([wall.c for wall in walls], (-1, 2)) / request.grid, landmarks])
    return shapely.box(*points.min(axis=0) - _MARGIN, *points.max(axis=0) + _MARGIN) if len(points) else None


def _is_on(thing: Wall | Zone, levels: list[str]) -> bool:
    return not thing.levels or not levels or levels[0] in thing.levels


def _is_balcony(zone: Zone) -> bool:
    """The floor under it is still free."""
    return not zone.levels and (zone.bottom or 0) > 0


def _redrawn(request: RoomsRequest, effort: Effort) -> Rooms:
    grid = request.grid
    whole = outlines.merged(outlines.grounds_of(request.redraw, grid, effort))
    parts = outlines.split(whole, np.reshape(request.cut, (2, 2)) / grid) if request.cut else [whole]
    effort.spend(_ROOM_EFFORT * len(parts))
    rooms = [room for part in parts for room in _room(part, grid, list(request.redraw[0].levels), True)]
    return Rooms(request.id, _in_order(rooms, grid), 0, [])


def _room(
    ground: Ground,
    grid: float,
    levels: list[str],
    likely: bool,
    name: str = "",
    landmarks: Sequence[int] = (),
) -> Iterator[Room]:
    """Nothing, if too little ground is left to draw."""
    if rings := outlines.rings_of(ground):
        places = 2 - round(np.log10(grid))  # about a hundredth of a square, so usually whole pixels
        shape = [np.round(ring * grid, places).ravel().tolist() for ring, _ in rings]
        holes = [index for index, (_, hole) in enumerate(rings) if hole]
        x, y = np.round(outlines.middle(ground) * grid, places).tolist()
        yield Room(
            shape, holes, levels, bool(likely), outlines.is_large(ground), (x, y), name, list(landmarks)
        )


def _in_order(rooms: list[Room], grid: float) -> list[Room]:
    """As a page is read, in lines four squares high."""
    return sorted(
        rooms, key=lambda room: (not room.likely, room.levels, room.middle[1] // (4 * grid), room.middle)
    )
