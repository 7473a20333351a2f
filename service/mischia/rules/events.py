"""All that can happen, and the answers to the questions that it may raise."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from .ability import Ability, SpeedChange
from .record import Feet, Few, Id, Ids, Record, ZoneIds, ZonePair

Spend = Literal["move", "reaction", "nothing"]
How = Literal["ride", "grapple", "swallow"]


Stat = Literal["str", "dex", "con", "int", "wis", "cha"]
Sender = Literal["gm", "owner", "rider", "either", "offered"]
"""Which players may send an event, besides the GM, who may send any:

- `gm`: none.
- `owner`: one who owns the creature that it is done by.
- `rider`: one who owns, or owns a rider of, each creature that it is done by.
- `either`: one who owns any of those whom it is done by, or the carrier of one.
- `offered`: any, once a reply has offered it among its follow-ups.
"""


class Event(Record, tag_field="type"):
    """Each kind of event declares here all that `engine.play` must know of it."""

    sender: ClassVar[Sender] = "gm"
    # Whether it is a step that Undo takes back, and whether "undo the last move" finds it.
    undoable: ClassVar[bool] = True
    is_move: ClassVar[bool] = True
    # Whether lasting areas report those whom it brings into them, and walls those whom it takes across.
    exposes: ClassVar[bool] = True
    crosses: ClassVar[bool] = False

    def done_by(self) -> tuple[str, ...]:
        """Whose deed it is."""
        actor = getattr(self, "actor", None)
        return (actor, *getattr(self, "together", ())) if actor else ()

    def needs_gm(self) -> bool:
        """Whether it asks, this time, for something that only the GM can grant."""
        return False

    def terms(self) -> tuple[object, ...]:
        """What an event that must be `offered` has to share with the offer, besides its `targets`."""
        return (self.__struct_config__.tag,)


class News(Event):
    """Not a deed, but word from the table. It is never undone, and is not "something else that happened"."""

    undoable = False
    exposes = False


class Spending(Event):
    """An event that says what a move will `spend`."""

    sender = "rider"

    def needs_gm(self) -> bool:
        return getattr(self, "spend", None) == "nothing"


class Sync(News, tag="sync"):
    """Nothing but catching up with the table: a new round or turn, a death, a summons, an outage."""


class Save(Record):
    """A saving throw that ends a condition. It is made at the end of each of the creature's turns."""

    ability: Stat
    dc: Annotated[int, Meta(ge=0, le=999)]


class Until(Record):
    """A condition ends at the `start` or `end` of this creature's next turn, on a `save`, or with this
    creature's `concentration`: whichever comes first.
    """

    start: Id | None = None
    end: Id | None = None
    save: Save | None = None
    concentration: Id | None = None


class Status(News, tag="status"):
    """GM: `add` statuses, each with a cause of its own, or `remove` them.

    Those added come from `source`, and end after some `rounds` or as `until` says. With a `source`, only
    that creature's causes are removed.
    """

    actor: Id
    add: Few = ()
    remove: Few = ()
    source: Id | None = None
    rounds: Annotated[int, Meta(ge=1, le=10**5)] | None = None
    until: Until | None = None


class Engage(Spending, tag="engage"):
    """Walk into the target's melee. `obstacle` calls for a movement roll; so does `dragging` others along.

    `aloft` says where the move ends, and `spend` what it costs. Those listed in `together` make the same
    move, with one question and one d20 for all. A rider's move is made by its mount.
    """

    crosses = True

    actor: Id
    target: Id
    obstacle: bool = False
    dragging: Ids = ()
    aloft: bool | None = None
    spend: Spend = "move"
    together: Few = ()


class Leave(Spending, tag="leave"):
    """Walk out of the melee or patch, and stay in the zone. The other fields are as for `engage`.

    Out of melee, this is how to take off or land, for free.
    """

    actor: Id
    aloft: bool | None = None
    spend: Spend = "move"
    together: Few = ()


class Go(Spending, tag="go"):
    """Walk to an adjacent zone. The other fields are as for `engage`.

    One who is `staying` only steps over the border within its melee, which then lies across that link.
    """

    crosses = True

    actor: Id
    zone: Id
    obstacle: bool = False
    dragging: Ids = ()
    aloft: bool | None = None
    spend: Spend = "move"
    together: Few = ()
    staying: bool = False


class Guard(Event, tag="guard"):
    """Spend the move on guarding the link to `zone`, which no enemy can then walk (R40)."""

    sender = "rider"

    actor: Id
    zone: Id


class Drop(Spending, tag="drop"):
    """The actor was let go on `target`, on `zone`, or with neither on the open floor of its own zone.

    The service works out which moves that stands for. The other fields are as for `engage`.
    """

    actor: Id
    zone: Id | None = None
    target: Id | None = None
    obstacle: bool = False
    dragging: Ids = ()
    aloft: bool | None = None
    spend: Spend = "move"


class Ready(Spending, tag="ready"):
    """The actor's next move in this turn is a real one, whoever's turn it is, and will `spend` this."""

    actor: Id
    spend: Spend = "reaction"


class Flee(Event, tag="flee"):
    """The targets run out of their melees, and provoke. `actor` is who drives them off."""

    sender = "offered"

    targets: Few
    spend: Literal["reaction", "nothing"] = "nothing"
    actor: Id | None = None

    def terms(self) -> tuple[object, ...]:
        return (self.spend,)


class Carry(Event, tag="carry"):
    """The actor becomes the target's mount, or grapples or swallows it."""

    sender = "owner"

    actor: Id
    target: Id
    how: How

    def done_by(self) -> tuple[str, ...]:
        """Mounting is the rider's doing."""
        return (self.target if self.how == "ride" else self.actor,)

    def needs_gm(self) -> bool:
        return self.how != "ride"


class Seize(Event, tag="seize"):
    """The actor grapples or swallows each of the targets: `carry`, as a follow-up."""

    sender = "offered"

    actor: Id
    targets: Few
    how: Literal["grapple", "swallow"]

    def terms(self) -> tuple[object, ...]:
        return self.how, self.actor


class Release(Event, tag="release"):
    """The target dismounts, or is let go or let out."""

    sender = "either"

    target: Id

    def done_by(self) -> tuple[str, ...]:
        return (self.target,)


class Stop(Event, tag="stop"):
    """A sentinel's opportunity attack has hit: the targets stay where they were for the rest of the turn."""

    sender = "offered"
    is_move = False
    exposes = False

    actor: Id
    targets: Few

    def terms(self) -> tuple[object, ...]:
        return "stop", self.actor


class PutBack(Event, tag="put_back"):
    """GM: the opportunity attacks on the targets' last moves did stop them, so they never got away."""

    is_move = False
    exposes = False

    targets: Few


class Dash(Event, tag="dash"):
    """Gain one more move this round."""

    sender = "rider"

    actor: Id


class Disengage(Event, tag="disengage"):
    """Provoke nothing for the rest of the turn; or of the round, where no turns are kept."""

    sender = "rider"

    actor: Id


class Push(Event, tag="push"):
    """Push creatures out of their melees, and into `zone` if the GM names one. `actor` is who pushes.

    Unless an item has offered it, it is a shove, which cannot move one who is much larger (R45).
    """

    sender = "offered"
    crosses = True

    targets: Ids
    zone: Id | None = None
    actor: Id | None = None

    def needs_gm(self) -> bool:
        return self.zone is not None

    def terms(self) -> tuple[object, ...]:
        return "push", self.actor


class Pull(Event, tag="pull"):
    """Pull creatures into the actor's melee."""

    sender = "offered"
    crosses = True

    actor: Id
    targets: Ids

    def terms(self) -> tuple[object, ...]:
        return "pull", self.actor


class Teleport(Event, tag="teleport"):
    """Appear in `zone`, or beside `target`; with neither, out of the melee. `feet`: 0 is unlimited."""

    sender = "owner"

    actor: Id
    zone: Id | None = None
    target: Id | None = None
    feet: Feet = 0
    aloft: bool | None = None


class Hinder(Event, tag="hinder"):
    """Change the targets' speed until the next round ends, or take their reaction, or both."""

    sender = "offered"

    targets: Ids
    speed: SpeedChange | None = None
    reaction: bool = False

    def terms(self) -> tuple[object, ...]:
        return self.speed and (self.speed.source, float(self.speed.feet), self.speed.factor), self.reaction


class Use(Event, tag="use", kw_only=True):
    """Use a spell, weapon or feature, aimed `at` creatures or at `zones`.

    With `loose`, `at` is merely what the user happens to be targeting: where it does not settle the aim,
    there is a question instead of a refusal. `bond` names the concentration that sustains a lasting area.
    A wall may instead be laid `across` the link between two zones.

    An area placed at range may burst in the `air`. With `ask_first`, there is a question where that is a
    real choice, and another before an area catches its user or allies (R46).
    """

    sender = "owner"

    actor: Id
    item: Ability | None = None
    at: Ids = ()
    zones: ZoneIds = ()
    loose: bool = False
    include_self: bool = False
    bond: Id | None = None
    across: ZonePair | None = None
    air: bool | None = None
    ask_first: bool = False


class Formation(Event, tag="formation"):
    """Declare a tight formation: allies in one zone form a melee at no cost."""

    sender = "either"
    is_move = False

    creatures: Ids

    def done_by(self) -> tuple[str, ...]:
        return self.creatures


class Place(Event, tag="place"):
    """GM: put a creature alone in `zone`, or in the melee of `beside`."""

    exposes = False

    actor: Id
    zone: Id | None = None
    beside: Id | None = None
    aloft: bool | None = None


class Merge(Event, tag="merge"):
    """GM: make one melee of these creatures' melees, in the zone of the first."""

    is_move = False
    exposes = False

    creatures: Ids


class Split(Event, tag="split"):
    """GM: take these creatures out of their melee; those of one melee stay together."""

    is_move = False
    exposes = False

    creatures: Ids


class End(Event, tag="end"):
    """GM: end a lasting effect."""

    effect: Id


class Shift(Event, tag="shift"):
    """GM: move a spell-made zone onto `zone` or the target's zone, a patch onto the target's melee, or a
    wall `across` another link.
    """

    effect: Id
    zone: Id | None = None
    target: Id | None = None
    across: ZonePair | None = None


class Spare(Event, tag="spare"):
    """GM: say exactly whom a lasting effect spares, besides its owner."""

    exposes = False

    effect: Id
    creatures: Ids


class Undo(Event, tag="undo"):
    """GM: take back the last step; with `moves` the last move or push, with `actor` that creature's, and
    with `of` the step that the request of that id played.
    """

    undoable = False
    exposes = False

    moves: bool = False
    actor: Id | None = None
    of: Id | None = None


class Redo(Event, tag="redo"):
    """GM: put back the step that was last undone, if nothing has been played since."""

    undoable = False
    exposes = False


class EndCombat(Event, tag="end_combat"):
    """GM: clear melees, lasting effects and adjustments."""

    undoable = False
    exposes = False


class Found(News):
    """Not on the wire: a token was moved without a drag, and now stands here, perhaps still `in_melee`."""

    actor: Id
    zone: Id
    beside: Id | None = None
    in_melee: bool = False


class MoveBack(Event):
    """Not on the wire: Ctrl+Z took a token back to where its last move began. Its player may do that too."""

    sender = "rider"
    undoable = False
    exposes = False

    actor: Id


class Group(Event):
    """Not on the wire: several creatures' moves, made in one act by the `movers`, some of whom only shift."""

    sender = "rider"

    moves: tuple[Event, ...]
    movers: Ids = ()

    def done_by(self) -> tuple[str, ...]:
        return self.movers


class Answers(Record):
    """Answers to this event's questions so far, each under the name of the question's `asks`.

    `attacks`: who takes the opportunity attack. `roll`: the d20. `aim` and `pick`: the chosen `Choice` ids.
    """

    attacks: Ids | None = None
    roll: Annotated[int, Meta(ge=1, le=20)] | None = None
    aim: Ids | None = None
    pick: Ids | None = None
    option: Literal["dash", "disengage"] | None = None
    height: Literal["air", "ground"] | None = None
    confirm: bool = False


Walk = Engage | Leave | Go
Moving = Engage | Leave | Go | Teleport | Place
FollowUp = Push | Pull | Hinder | Flee | Seize | Stop | PutBack


def actor_of(event: Event) -> str | None:
    """The one creature that the event names as acting, if it names one."""
    return event.done_by()[0] if getattr(event, "actor", None) else None
