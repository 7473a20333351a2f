"""What the rules say back: reasons, questions and refusals, as codes and numbers."""

from dataclasses import dataclass, field
from typing import Literal

from .ability import Ability
from .events import FollowUp, Moving
from .facts import Cover, ToldCause
from .record import Record


class Note(Record):
    """One sentence, unworded. `code` names its template; the other fields fill it.

    Creatures and zones stand only in `actor`, `others` and `zones`, so that one filter can hide them.
    `name` is a user's text. A string in `values` is a term to translate. `secret` is for the GM alone.
    """

    code: str
    actor: str | None = None
    others: tuple[str, ...] = ()
    zones: tuple[str, ...] = ()
    name: str | None = None
    values: dict[str, float | str] | None = None
    secret: bool = False


class Choice(Record):
    """One thing to choose: `id` goes into the answer, and `creatures` are those it stands for.

    One that stands for neither creatures nor a zone may have a `label` to word it, and is chosen alone.
    One that is an attacker may strike any one of the movers that it is `against`.
    """

    id: str
    creatures: tuple[str, ...] = ()
    allies: tuple[str, ...] = ()
    zone: str | None = None
    chosen: bool = False
    label: Note | None = None
    against: tuple[str, ...] = ()


class Ask(Record):
    """A question. Answer under `answers[asks]`, with at most `most` of the choices."""

    asks: Literal["attacks", "roll", "aim", "pick", "option", "height", "confirm"]
    prompt: Note
    choices: tuple[Choice, ...] = ()
    most: int = 1
    why: tuple[Note, ...] = ()


class Against(Record, omit_defaults=False):
    """What bears on the attack on one target, or on its Dexterity save. Both of the first two may hold.

    `bonus` is what its `cover` adds to its armour class and to the save. `uncovered` is for one whose own
    cover status does not count here, so that a host that has added it takes it off again.
    """

    creature: str
    advantage: bool = False
    disadvantage: bool = False
    critical: bool = False
    cover: Cover = "none"
    bonus: int = 0
    uncovered: bool = False


class Exposure(Record):
    """Creatures that a lasting effect has just caught, for its owner's save and damage (R26)."""

    effect: str
    name: str
    owner: str | None
    creatures: tuple[str, ...]
    trigger: str


class QuestionError(Exception):
    """The event cannot be settled without an answer."""

    def __init__(self, ask: Ask) -> None:
        self.ask = ask


class RefusalError(Exception):
    """The rules say no. `hints` say what would work; `forceable` whether the GM may allow it anyway."""

    def __init__(self, reason: Note, *hints: Note, forceable: bool = False) -> None:
        self.reason, self.hints, self.forceable = reason, hints, forceable


@dataclass(slots=True)
class Area:
    """Where an ability was laid. Each of the `places` is a zone, and those who were taken in it."""

    actor: str
    ability: Ability
    places: list[tuple[str, tuple[str, ...]]]


@dataclass(slots=True)
class Outcome:
    """What an accepted event did, beyond changing the state.

    `provokes` has each possible attacker and whom it may strike, and `attackers` those who do. `for_gm` are
    the follow-ups that players are not offered. `statuses` says which to give and which to take away, and
    `ended` has the table's causes that are over though their status stays. `undone` and `redone` name a step.
    `made` are the lasting effects that a use began.
    """

    notes: list[Note] = field(default_factory=list)
    overruled: list[Note] = field(default_factory=list)
    targets: list[str] | None = None
    retarget: bool = False
    area: Area | None = None
    made: list[str] = field(default_factory=list)
    provokes: dict[str, tuple[str, ...]] = field(default_factory=dict)
    attackers: tuple[str, ...] = ()
    rolled: bool = False
    moves: int = 0
    disadvantage: list[Note] = field(default_factory=list)
    advantage: list[Note] = field(default_factory=list)
    critical: list[Note] = field(default_factory=list)
    against: list[Against] = field(default_factory=list)
    mode: Literal["melee", "ranged"] | None = None
    exposures: list[Exposure] = field(default_factory=list)
    follow_ups: list[FollowUp] = field(default_factory=list)
    for_gm: list[FollowUp] = field(default_factory=list)
    meant: list[Moving] = field(default_factory=list)
    statuses: dict[tuple[str, str], bool] = field(default_factory=dict)
    ended: list[tuple[str, ToldCause]] = field(default_factory=list)
    undone: str | None = None
    redone: str | None = None
    restart: bool = False
    resume: str | None = None
