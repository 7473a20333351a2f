"""What the service answers. A reply tells the GM and the players apart: show each only their own part."""

from typing import Literal

from msgspec import Struct, field

from ..canvas.templates import PlacedTemplate
from ..rules import events
from ..rules.ability import AreaBand, RangeBand, SpeedChange
from ..rules.facts import Cover
from ..rules.outcomes import Against, Ask, Exposure, Note
from ..rules.record import ZonePair
from . import Code


class Part(Struct, gc=False):
    """A part of a reply. Every field is always sent."""


class Reply(Part, tag_field="kind"):
    id: str | None


class ZoneView(Part):
    """`name` is empty for a zone that has none. `effect` is set on a spell-made zone.

    `obstacles` are the adjacent zones that take a movement roll to reach, and no clear line joins it to
    those that are `screened`. Where the table gave `sees`, that lists all the zones that are not screened,
    in its place. All of these allow for the walls that spells have made.
    """

    id: str
    name: str
    adjacent: list[str]
    creatures: list[str]
    difficult: bool
    obscuring: bool
    effect: str | None
    obstacles: list[str]
    screened: list[str]
    sees: list[str] | None
    cover: Cover
    dark: bool


class EffectView(Part):
    """A lasting effect and whom it affects now. `base` is the zone under a spell-made one.

    An aura follows its `owner`; a `standing` one comes with its owner and cannot be ended. A `patch` lies
    under the melee that it caught. `circle` is that of its `Mark`. `spared` are those whom a cast effect
    would not touch even inside it. One with the trait `wall` lies `across` the link between two zones; if
    that is empty, it waits for the GM to `shift` it there.
    """

    id: str
    name: str
    owner: str
    area: AreaBand
    traits: tuple[str, ...]
    base: str | None
    creatures: list[str]
    standing: bool
    spared: list[str]
    circle: tuple[float, float, float] | None
    patch: bool
    across: tuple[str, ...]


class Mark(Part):
    """A spell-made zone or a patch on the canvas: a `circle` (x, y, radius), cut to the rings of `clip`."""

    circle: tuple[float, float, float]
    clip: tuple[tuple[float, ...], ...]
    difficult: bool
    obscuring: bool
    dark: bool


class Line(Part):
    """A spell's wall or a guarded way on the canvas. Each of the `chains` is `[x0, y0, x1, y1, ...]`.

    A wall has the `name` of its spell, and a guarded way has the `creatures` that guard it.
    """

    kind: Literal["wall", "solid", "guard"]
    chains: list[tuple[float, ...]]
    levels: tuple[str, ...]
    name: str
    creatures: list[str]


class GuardView(Part):
    """`zone` is the one beyond the link that the creature guards. It is null for one not shown the zones."""

    creature: str
    zone: str | None


class AdjustmentView(Part):
    creature: str
    points: int
    because: tuple[SpeedChange, ...]


Promised = Literal["teleport", "reaction", "nothing"] | None


class Allowance(Part, omit_defaults=True):
    """What a creature has left this round. Its `next` move may be a teleport, or spend something else."""

    creature: str
    moves: int
    reaction: bool
    disengaged: bool = False
    next: Promised = None


class CarriedView(Part):
    creature: str
    by: str
    how: events.How


class AuraView(Part):
    """The names of the auras that cover a creature of the side `party`, each once and ten at most."""

    creature: str
    names: list[str]


class MomentView(Part):
    """The start or the `end` of a creature's turn in a round. With no `turn`, the start of that round."""

    round: int
    turn: str | None
    end: bool


class CauseView(Part):
    """Why a creature has a status. It ends at `until`, on the `save`, or with a `concentration`."""

    creature: str
    status: str
    source: str | None
    until: MomentView | None
    save: events.Save | None
    concentration: bool


class StepView(Part):
    """The `id` of the request that played a step, and the step in a few words."""

    id: str
    label: Note


class View(Part):
    """The fight as players see it. `zones` is empty unless the option `player_zones` is `shown`.

    They see the `allowances` of the side `party` only. Those `away` are ethereal or banished.
    """

    round: int
    turn: str | None
    order: list[str]
    melees: list[tuple[str, ...]]
    adjustments: list[AdjustmentView]
    marks: list[Mark]
    zones: list[ZoneView]
    allowances: list[Allowance]
    auras: list[AuraView]
    aloft: list[str]
    carried: list[CarriedView]
    away: list[str]
    causes: list[CauseView]
    guards: list[GuardView]
    lines: list[Line]


class GmView(View):
    """The whole fight. `offers` are the follow-ups that are open to the GM for now.

    `undo` and `redo` are the steps that those events would take back and put back. `templates` say
    where those of the lasting effects are now.
    """

    effects: list[EffectView]
    can_undo: bool
    undo: StepView | None
    redo: StepView | None
    offers: list[events.FollowUp]
    templates: list[PlacedTemplate]


class Report(Part):
    """What the event did.

    `targets` is null unless an item was used; with `retarget` they should become its user's targets.
    `advantage`, `disadvantage` and `critical` list the reasons for each on the attack, and `against` sums
    them up for each target, with its cover. `mode` is how a weapon is used. `follow_ups` are events to offer
    as buttons, their `targets` narrowed to those who were hit or failed the save. `moves` is how many the
    event spent. `templates` lie over what an area hit.
    """

    notes: list[Note]
    targets: list[str] | None
    retarget: bool
    provokes: list[str]
    rolled: bool
    disadvantage: list[Note]
    mode: Literal["melee", "ranged"] | None
    exposures: list[Exposure]
    follow_ups: list[events.FollowUp]
    moves: int
    advantage: list[Note]
    critical: list[Note]
    against: list[Against]
    templates: list[PlacedTemplate]


class PlayerReport(Report):
    view: View


class Withheld(Part):
    """What the GM's report has and the players' lacks. `actor` is whether the actor itself is hidden."""

    actor: bool
    notes: list[Note]
    targets: list[str]
    exposures: list[Exposure]
    follow_ups: list[events.FollowUp]


class GmReport(Report):
    """`public_targets` may go on a card that all can read: a hidden one only if the GM pointed at it.

    `meant` are the events that a `drop` turned out to be. `undone` and `redone` are the id of the request
    whose step was taken back or put back.
    """

    view: GmView
    withheld: Withheld
    public_targets: list[str]
    meant: list[events.Moving]
    undone: str | None
    redone: str | None


class PositionWrite(Part):
    """Put the token's centre here."""

    creature: str
    at: tuple[float, float]


class HeightWrite(Part):
    """Set the token's `elevation`; or, for a creature that has none, set `aloft`.

    One that `fell` did not come down by choice.
    """

    creature: str
    aloft: bool
    elevation: float | None
    fell: bool


class InitiativeWrite(Part):
    """Set both values in one update, and send them back with the creature."""

    creature: str
    initiative: float
    applied: int


class StatusWrite(Part):
    creature: str
    status: str
    active: bool


class CauseWrite(Part):
    """One of the table's `causes` is over, while the status stays for another."""

    creature: str
    status: str
    source: str | None


class Writes(Part):
    """Absolute values for the table.

    With `restart`, give the turn to whoever is first in the new order, and with `resume` to that creature.
    """

    positions: list[PositionWrite]
    initiatives: list[InitiativeWrite]
    statuses: list[StatusWrite]
    restart: bool
    resume: str | None
    heights: list[HeightWrite] = field(default_factory=list)
    ended: list[CauseWrite] = field(default_factory=list)


class Done(Reply, tag="done"):
    """Accepted: save `state`, then apply `writes`. A preview or a `repeated` id leaves the state as sent."""

    state: str | None
    repeated: bool
    gm: GmReport
    players: PlayerReport
    writes: Writes


class Question(Reply, tag="question"):
    """Nothing is committed: send the same event again with the answer.

    `players` is null when the question is for the GM alone. For `attacks`, each choice is asked of that
    creature's owner, and those missing from `players` of the GM.
    """

    gm: Ask
    players: Ask | None


class Refusal(Part, omit_defaults=True):
    """Where a use needs a melee, `approach` may offer the creatures that one `engage` would reach."""

    reason: Note
    hints: list[Note]
    approach: Ask | None = None


class Refused(Reply, tag="refused"):
    """The rules say no, and nothing changed. If `forceable`, the GM may send it again with `force`."""

    code: str
    forceable: bool
    gm: Refusal
    players: Refusal


class Malformed(Reply, tag="malformed"):
    """The request could not be read, and nothing changed. `path` is that of the bad field."""

    code: Code
    path: str
    message: str


class Move(Part):
    """One thing to do on foot, `round` rounds from now, and what it risks.

    `event` is ready to send; it is null where it would name a zone to a player.
    """

    note: Note
    event: (
        events.Walk
        | events.Guard
        | events.Dash
        | events.Disengage
        | events.Ready
        | events.Carry
        | events.Release
        | None
    )
    round: int
    provokes: list[str]
    roll: bool


class WayAdvice(Reply, tag="way"):
    """The best way there. `rounds` counts this one; `chance` is that of making every movement roll.

    `rounds_with_dash` is less than `rounds` when one Dash would save a round. `notes` say it all in words.
    """

    possible: bool
    moves: list[Move]
    rounds: int
    rounds_with_dash: int
    chance: float
    notes: list[Note]


class Aim(Part):
    """Whom one aim catches. Use the item with these `at` and `zones`."""

    at: list[str]
    zones: list[str]
    enemies: list[str]
    allies: list[str]


class LinkAim(Part):
    """Use a wall with this `across`. That is null where it would name zones to a player: use it `loose`."""

    note: Note
    across: ZonePair | None


class AimsAdvice(Reply, tag="aims"):
    """The possible aims, best first, and the `links` that a wall could lie across instead."""

    aims: list[Aim]
    notes: list[Note]
    links: list[LinkAim]


class Reach(Part):
    """Whom an item can reach now; in the order asked."""

    range: RangeBand
    area: AreaBand
    melees: int | None
    creatures: list[str]


class NowAdvice(Reply, tag="now"):
    """A rider's `moves` are its mount's. `carrying` has each way to mount, seize or let go."""

    moves_left: int
    moves: list[Move]
    items: list[Reach]
    carrying: list[Move]


class Survey(Reply, tag="survey"):
    """Each link once. `outside` is the ground outside every drawn zone; list it among the table's zones.

    `screened` has each pair of zones that no clear line joins, or is null if the map is too intricate.
    `enclosed` and `clear` say the same in short: the zones that have a screen, and the pairs of those that
    have none.
    """

    links: list[tuple[str, str]]
    screened: list[tuple[str, str]] | None = field(default_factory=list)
    enclosed: list[str] = field(default_factory=list)
    clear: list[tuple[str, str]] = field(default_factory=list)
