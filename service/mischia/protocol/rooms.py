"""The `rooms` event: its request and its reply."""

from typing import Annotated

from msgspec import Meta

from ..canvas.shapes import Size, Wall
from ..rules.record import MAX_CREATURES, MAX_ZONES, Id, Name, Number, Point, Record
from .replies import Part, Reply
from .requests import MAX_WALLS, Zones


class Landmark(Record):
    """Something on the map from which a zone grows."""

    at: Point
    name: Name = ""


class RoomsRequest(Record):
    """The `rooms` event: which zones does this map divide into? Ground that `zones` cover is left out.

    `bounds` is the scene's rectangle (x, y, width, height). With `level`, only that level is looked at.
    Where `tokens` stand there is floor. Each of the `landmarks` names the room that it is in, and several in
    one room share it out. With `suggest`, a group of tokens in a large room gets one, if none is near.
    `settled` are shapes that the GM has merged or split: each is a room, in place of whatever lay there.

    With `redraw`, the walls are not read: those shapes come back merged into one room, or, given a `cut`
    from (x0, y0) to (x1, y1), split along that line.
    """

    protocol: int
    id: Id
    walls: Annotated[tuple[Wall, ...], Meta(max_length=MAX_WALLS)] = ()
    zones: Zones = ()
    level: Id | None = None
    redraw: Zones = ()
    cut: tuple[Number, Number, Number, Number] | None = None
    bounds: tuple[Number, Number, Size, Size] | None = None
    grid: Size = 100
    tokens: Annotated[tuple[Point, ...], Meta(max_length=MAX_CREATURES)] = ()
    landmarks: Annotated[tuple[Landmark, ...], Meta(max_length=MAX_ZONES)] = ()
    suggest: bool = False
    settled: Zones = ()


class Room(Part):
    """`shape` and `levels` are those of a zone. `holes` indexes the rings that are holes.

    `likely` is false for what may be rock, and `large` true for what is too big to be one zone. `middle` is a
    point well inside it. `landmarks` indexes its own, and `name` is theirs, or empty.
    """

    shape: list[list[float]]
    holes: list[int]
    levels: list[str]
    likely: bool
    large: bool
    middle: tuple[float, float]
    name: str
    landmarks: list[int]


class Rooms(Reply, tag="rooms"):
    """The likely rooms come first, from the top left. `zoned` counts those left out as zones already.

    The landmarks that are `suggested` are numbered on from the request's.
    """

    rooms: list[Room]
    zoned: int
    suggested: list[tuple[float, float]]
