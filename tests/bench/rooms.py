"""Finding the zones of generated dungeons, over the wire."""

from bench.load import frame, running
from support.dungeons import GRID, PLOT, dungeon

USUAL, LARGE = (6, 6), (16, 16)
TENFOLD = (10, 9), (31, 30)
"""Sizes in chambers. The second of the pair has about ten times the walls of the first."""


def _request(size, landmarks):
    """A dungeon with a token in every third chamber, and two landmarks in each of the first few."""
    plan = dungeon(0, *size, wobble=0.08)
    middles = [room.representative_point().coords[0] for room in plan.rooms[: size[0] * size[1]]]
    return {
        "protocol": 1,
        "id": "rooms",
        "walls": plan.walls,
        "bounds": [-PLOT * GRID / 2] * 2 + [PLOT * GRID * side for side in size],
        "tokens": middles[::3],
        "landmarks": [{"at": [x + shift, y]} for x, y in middles[:landmarks] for shift in (-100, 100)],
    }


async def searches(sizes, count, landmarks=0):
    """For each size, how many walls and the seconds of each search. The very first also starts the worker."""
    requests = [_request(size, landmarks) for size in sizes]
    messages = [frame(request, "rooms") for request in requests]
    async with running("mischia") as server:
        wire = await server.join()
        turns = [[await server.ask(wire, message, "rooms") for message in messages] for _ in range(count)]
    return [
        (len(each["walls"]), times) for each, times in zip(requests, zip(*turns, strict=True), strict=True)
    ]
