"""Reading a table's walls, whether they are sent or only named."""

from ..canvas import wall_cache
from ..canvas.shapes import SceneWalls
from ..canvas.walls import Scene, Walls
from . import MalformedError
from .requests import Table

_PATH = "$.table.walls"


def read_walls(table: Table) -> Walls:
    if isinstance(table.walls, SceneWalls):
        return Walls(_scene(table.walls), table.grid)
    for index, box in enumerate(table.walls or ()):
        if any(len(line) % 2 for line in box.lines + box.doors):
            raise MalformedError("invalid", f"{_PATH}[{index}]", "A line needs a y for every x.")
    return Walls(table.walls, table.grid)


def _scene(given: SceneWalls) -> Scene:
    if given.all is None and given.hash is None:
        raise MalformedError("invalid", f"{_PATH}.all", "Give `all` the walls, or their `hash`.")
    index = wall_cache.index_of(given)
    if index is None:
        message = "The service does not have these walls. Send the request again with `all` of them."
        raise MalformedError("walls_unknown", f"{_PATH}.hash", message)
    for field, numbers in (("open", given.open), ("locked", given.locked)):
        for number in numbers:
            if number >= len(index.walls) or not index.walls[number].door:
                raise MalformedError("invalid", f"{_PATH}.{field}", f"There is no door at place {number}.")
    return Scene(index, frozenset(given.open), frozenset(given.locked))
