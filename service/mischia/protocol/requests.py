"""What a client sends."""

from typing import Annotated, Literal

from msgspec import Meta

from ..canvas import shapes
from ..canvas.shapes import MAX_WALL_BOXES, Drag, SceneWalls, Size, Wall, WallBox, Zone
from ..dnd5e.summaries import ActorSummary, ItemSummary
from ..rules import events
from ..rules.ability import Ability
from ..rules.events import Answers
from ..rules.facts import Options
from ..rules.record import MAX_CREATURES, MAX_LIST, MAX_ZONES, Id, Ids, Name, Number, Record, Round

MAX_WALLS = 20_000

Role = Literal["gm", "player"]
Zones = Annotated[tuple[Zone, ...], Meta(max_length=MAX_ZONES)]
Links = Annotated[tuple[tuple[Id, Id], ...], Meta(max_length=20_000)]


class Creature(shapes.DrawnCreature):
    """A creature as the table has it now. Different sides are enemies.

    `zone` is only where it starts, if no drawn zone says so, and `beside` a creature whose melee it starts
    in. `statuses` are dnd5e's ids, and `reacted` if the table knows its reaction to be spent. `speed` is its
    natural speed in feet, and `top_speed` the best of its other speeds. `applied` is the adjustment that
    `initiative` already includes: leave it out for a fresh roll. A `bystander` has no place in the turn
    order, and a hidden bystander is not in the fight at all. `sustains` lists the bonds it is still
    concentrating on. Given `dnd5e`, the service reads speeds, traits, auras and `cr` from that.

    A `neutral` one is nobody's enemy, and a summon takes the side of its `summoner`. `aloft` is for one that
    has no token to show it. `was` is the id that it had before it changed token. The table may know which
    mount it `rides`, and whom it is `grappled_by`.

    A bystander is unseen by each `player_owned` creature from which walls hide it. While a drag has yet to be
    judged, `token` is where it began, and sight goes by where it has `reached`.
    """

    dnd5e: ActorSummary | None = None


class Table(Record):
    """The table as it is now. List creatures in turn order. `grid` is the pixels in 5 ft.

    Elevations are in `units`, such as `ft` or `m`; an unknown word means feet.

    `walls` is left out on a scene that has none. Otherwise it is all the scene's walls, or else boxes with
    some of them: tokens are then beside each other, or are moved, only where one box shows a clear way.
    """

    creatures: Annotated[tuple[Creature, ...], Meta(max_length=MAX_CREATURES)]
    zones: Zones = ()
    round: Round = 1
    turn: Id | None = None
    options: Options = Options()
    grid: Size = 100
    units: Name = "ft"
    walls: SceneWalls | Annotated[tuple[WallBox, ...], Meta(max_length=MAX_WALL_BOXES)] | None = None


class Use(events.Use, tag="use"):
    """Use a spell, weapon or feature: give `item` in plain feet, or `dnd5e` in dnd5e's own fields.

    It is aimed `at` creatures or at `zones`. With `loose`, `at` is merely what the user happens to be
    targeting: where it does not settle the aim, there is a question instead of a refusal. `bond` names the
    concentration that sustains a lasting area, which ends when its user no longer `sustains` it.
    """

    dnd5e: ItemSummary | None = None


Event = (
    events.Sync
    | Drag
    | events.Engage
    | events.Leave
    | events.Go
    | events.Guard
    | events.Drop
    | events.Ready
    | events.Flee
    | events.Carry
    | events.Seize
    | events.Release
    | events.Stop
    | events.PutBack
    | events.Dash
    | events.Disengage
    | events.Push
    | events.Pull
    | events.Teleport
    | events.Hinder
    | Use
    | events.Formation
    | events.Place
    | events.Merge
    | events.Split
    | events.End
    | events.Shift
    | events.Spare
    | events.Status
    | events.Undo
    | events.Redo
    | events.EndCombat
)


class Request(Record):
    """The `resolve` event. `state` is the last reply's, or null to begin a fight.

    `by` is who is acting. A player cannot force, rearrange, or aim at what is hidden; if `owns` is given, a
    player acts only for those creatures. `force` is the GM's "allow anyway". A `preview` is worked out in
    full and commits nothing.
    """

    protocol: int
    id: Id
    table: Table
    event: Event
    state: str | None = None
    answers: Answers = Answers()
    by: Role = "gm"
    owns: Ids | None = None
    force: bool = False
    preview: bool = False


class Item(Record):
    """An item for the adviser, in plain feet or in dnd5e's own fields."""

    item: Ability | None = None
    dnd5e: ItemSummary | None = None


class Query(Item, tag_field="type", kw_only=True):
    actor: Id


class Way(Query, tag="way"):
    """How can the actor use the item on `target` or `zone`? With no item: how can it get there?

    `obstacle` and `dragging` are as for `go`, and apply to the first `go` or `engage`.
    """

    target: Id | None = None
    zone: Id | None = None
    obstacle: bool = False
    dragging: Ids = ()


class Aims(Query, tag="aims"):
    """Where is this area best aimed?"""


class Now(Record, tag_field="type", tag="now"):
    """What can the actor do now, on foot and with these items? `obstacle` and `dragging` are as for `go`."""

    actor: Id
    items: Annotated[tuple[Item, ...], Meta(max_length=MAX_LIST)] = ()
    obstacle: bool = False
    dragging: Ids = ()


class AdviceRequest(Record):
    """The `advise` event. It changes nothing, and its answer is already filtered for `by`."""

    protocol: int
    id: Id
    table: Table
    query: Way | Aims | Now
    state: str | None = None
    by: Role = "gm"
    owns: Ids | None = None


class SurveyRequest(Record):
    """The `survey` event: which zones touch, and which are screened? `added` and `cut` correct the links.

    `bounds` is the scene's rectangle (x, y, width, height), beyond which there is no ground. Each of the
    `stairs` has the `shape` of a place where a token can change between its `levels`.
    """

    protocol: int
    id: Id
    zones: Zones
    walls: Annotated[tuple[Wall, ...], Meta(max_length=MAX_WALLS)] = ()
    added: Links = ()
    cut: Links = ()
    stairs: Zones = ()
    bounds: tuple[Number, Number, Size, Size] | None = None
    grid: Size = 100
