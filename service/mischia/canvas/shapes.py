"""Drawn things as they cross the wire. Coordinates are pixels."""

from typing import Annotated, Literal

from msgspec import Meta

from ..rules import facts
from ..rules.events import Event, Spend
from ..rules.record import MAX_LIST, Feet, Id, Ids, Name, Number, Point, Record, ZoneIds

MAX_RING_POINTS = 2000
MAX_POINTS = 50_000
MAX_WALL_BOXES = 1000
MAX_SCENE_WALLS = 100_000
FURTHEST = 1e7

Box = tuple[float, float, float, float]
Segment = tuple[float, float, float, float]

Ring = Annotated[tuple[Number, ...], Meta(min_length=6, max_length=2 * MAX_RING_POINTS)]
Line = Annotated[tuple[Number, ...], Meta(min_length=4, max_length=2 * MAX_RING_POINTS)]
Lines = Annotated[tuple[Line, ...], Meta(max_length=MAX_RING_POINTS)]
Size = Annotated[float, Meta(gt=0, le=1e6)]
Distance = Annotated[float, Meta(ge=0)]
WallNumbers = Annotated[tuple[Annotated[int, Meta(ge=0)], ...], Meta(max_length=MAX_SCENE_WALLS)]


def bounded(point: Point) -> Point:
    x, y = (round(max(-FURTHEST, min(FURTHEST, value)), 2) for value in point)
    return x, y


class Zone(facts.Zone):
    """A zone of the map. A link may be listed at either end.

    `shape` is a list of rings `[x0, y0, x1, y1, ...]`, filled even-odd, so a ring inside another is a hole.
    A zone without one is only a name. It reaches from `bottom` to `top` (unbounded when left out) on
    `levels` (all when empty).

    A client may pass on a survey's answer and the GM's corrections as they are. Two `enclosed` zones are
    screened from each other, unless the survey found them `clear` or the GM has `unscreened` them. The GM's
    own links are `added`, and one that is `cut` counts for nothing. Each pair may be listed at either end.
    """

    shape: Annotated[tuple[Ring, ...], Meta(max_length=MAX_LIST)] = ()
    bottom: Number | None = None
    top: Number | None = None
    levels: Annotated[tuple[Id, ...], Meta(max_length=MAX_LIST)] = ()
    added: ZoneIds = ()
    cut: ZoneIds = ()
    enclosed: bool = False
    clear: ZoneIds = ()
    unscreened: ZoneIds = ()


class Wall(Record):
    """A wall from (x0, y0) to (x1, y1). Unless `move` is false, only an `open` or `closed` door lets pass.

    `sight` is `clear` for a window, and `limited` where it takes two such walls to block a line. An `open`
    door blocks none. A window may be clear only to those `clear_within` some distance of it, or to those
    `clear_beyond` one. A `one_way` wall works from one side only: it parts tokens and hides bystanders from
    both, gives no cover, and counts as `limited` between zones.
    """

    c: tuple[Number, Number, Number, Number]
    door: Literal["open", "closed", "locked", "secret"] | None = None
    levels: Annotated[tuple[Id, ...], Meta(max_length=MAX_LIST)] = ()
    move: bool = True
    sight: Literal["blocked", "limited", "clear"] = "blocked"
    clear_within: Distance | None = None
    clear_beyond: Distance | None = None
    one_way: bool = False


class SceneWalls(Record):
    """`all` the walls of a scene. Once they have been sent with a `hash`, that alone will do.

    The hash is any text that you never use for other walls. If the service does not have them, the reply is
    `malformed` with the code `walls_unknown`: send the request again with `all`. `open` and `locked` list
    the doors that are so now, by their places in `all`, so that a door's change needs no new hash.
    """

    all: Annotated[tuple[Wall, ...], Meta(max_length=MAX_SCENE_WALLS)] | None = None
    hash: Annotated[str, Meta(min_length=16, max_length=200)] | None = None
    open: WallNumbers = ()
    locked: WallNumbers = ()


class WallBox(Record):
    """All that stops a token within a `box` (left, top, right, bottom), for the tokens on one `level`.

    Each of the `lines` is a chain of walls, `[x0, y0, x1, y1, ...]`. `doors` are those that are shut but not
    locked or secret; an open door is left out.
    """

    box: tuple[Number, Number, Number, Number]
    lines: Lines = ()
    doors: Lines = ()
    level: Id | None = None


class Token(Record):
    """A token's centre and its width in grid squares. `floor` is the elevation of its level's ground."""

    at: Point
    size: Annotated[float, Meta(gt=0, le=1000)] = 1
    elevation: Number = 0
    level: Id | None = None
    floor: Number | None = None


class DrawnCreature(facts.Creature):
    name: Name = ""
    token: Token | None = None
    reached: Token | None = None
    player_owned: bool = False


class Dragged(Record):
    """One more token of a drag."""

    actor: Id
    to: Point
    elevation: Number | None = None
    level: Id | None = None


class Drag(Event, tag="drag"):
    """A token was dropped with its centre at `to`. Until this is settled, the table lists it where it began.

    The service works out whether that is a nudge, a move, a teleport, the GM's placing or an undo.
    `teleport` is set when it was moved by teleporting (`feet`: how far that reaches, 0 for unlimited), and
    `undo` when by Ctrl+Z. `elevation` and `level` are the new ones, if they changed. With `spend`, it
    is a real move whoever's turn it is.

    `others` are the rest of the tokens moved in the same act: they engage none of each other, and a whole
    melee slides for free. `together` only names them, for a client that sends a drag for each.
    """

    actor: Id
    to: Point
    elevation: Number | None = None
    level: Id | None = None
    teleport: bool = False
    feet: Feet = 0
    undo: bool = False
    together: Ids = ()
    others: Annotated[tuple[Dragged, ...], Meta(max_length=MAX_LIST)] = ()
    spend: Spend = "move"
