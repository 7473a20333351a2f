"""What has happened lately, and what it leaves for the GM to do. This is a stored format."""

from collections.abc import Iterator
from typing import Literal, Protocol

from msgspec import field
from msgspec.structs import replace

from ..protocol.replies import Done, Reply
from ..rules.ability import Ability
from ..rules.events import Event, FollowUp, PutBack, Use
from ..rules.facts import PARTY
from ..rules.outcomes import Against, Exposure, Note
from ..rules.record import Record
from ..rules.state import Snapshot
from . import dice
from .dice import Formula
from .members import Gear
from .rolls import Rolled
from .steps import Step
from .table import Table
from .wounding import MAX_PARTS, Damage, DeathSave, Heal, Maximum, Strike

LINES = 60


class Fight(Protocol):
    """What the log needs of the fight after a step."""

    @property
    def table(self) -> Table: ...

    @property
    def rules(self) -> Snapshot: ...

    def tried(self, event: Event) -> Reply: ...


Deals = Literal["damage", "healing", "temporary", "raise"]


class Blow(Record):
    """An attack or a save of its `user`, for the table to roll. It `deals` its `formulas`, if anything.

    It may strike only `one` of its targets. A save `halves` its damage, or else avoids it. `saves` has
    the bonuses that are known, and `rolled` what the service last rolled for it.
    """

    item: Gear
    targets: tuple[str, ...]
    deals: Deals | None = None
    used: bool = False
    one: bool = False
    user: str | None = None
    formulas: tuple[Formula, ...] = ()
    halves: bool = False
    saves: dict[str, int] = field(default_factory=dict)
    against: tuple[Against, ...] = ()
    rolled: Rolled | None = None

    def bearing_on(self, target: str) -> Against:
        return next((each for each in self.against if each.creature == target), Against(target))


class Entry(Record):
    """`used` are the kinds of `follow_ups` that were taken up, and the `notes` whose rolls were made, each as
    `code:actor`. What is offered has `lapsed` after its turn.

    `creatures` and `zones` have the names of those in it, for when they are gone.
    """

    notes: list[Note]
    exposures: tuple[Exposure, ...] = ()
    follow_ups: tuple[FollowUp, ...] = ()
    blows: tuple[Blow, ...] = ()
    used: tuple[str, ...] = ()
    lapsed: bool = False
    creatures: dict[str, str] = field(default_factory=dict)
    zones: dict[str, str] = field(default_factory=dict)


class Used(Record):
    """The title of a line about an item. `seen` is whether players knew of its user at the time."""

    actor: str
    item: str
    seen: bool


class Line(Record):
    """What the step at index `step` did."""

    step: int
    gm: Entry
    players: Entry
    used: Used | None = None

    @property
    def public(self) -> bool:
        return self.used.seen if self.used else bool(self.players.notes)


def has_numbers(note: Note) -> bool:
    return any(not isinstance(value, str) for value in (note.values or {}).values())


def extended(
    log: tuple[Line, ...], index: int, step: Step, reply: Done, old: Table, fight: Fight
) -> tuple[Line, ...]:
    """The log after a step that has led from the `old` table to the fight as it is."""
    lines, gm, deed, used, table = [*log], reply.gm, step.deed, None, fight.table
    if (old.round, old.turn) != (table.round, table.turn):
        lines = [
            line if line.gm.lapsed else replace(line, gm=replace(line.gm, lapsed=True)) for line in lines
        ]
    _take_up(lines, step)
    told = reply.players.notes
    if isinstance(deed, Use) and deed.item:
        name = deed.item.called or "?"
        used = Used(deed.actor, name, deed.actor in reply.players.view.order)
        if table.creatures[deed.actor].side != PARTY:
            told = [note for note in told if not has_numbers(note)]
    if not (gm.notes or used):
        return tuple(lines)
    entry = Entry(gm.notes, tuple(gm.exposures), tuple(gm.follow_ups), (*_blows(fight, step, reply),))
    creatures = old.creatures | table.creatures
    zones = {id: name for line in lines[-LINES:] for id, name in line.gm.zones.items()}
    zones |= {zone.id: zone.name for zone in old.zones.values()} | {z.id: z.name for z in gm.view.zones}
    named = (*_cast(entry), *([used.actor] if used else []))
    entry.creatures.update({id: creatures[id].called for id in named if id in creatures})
    entry.zones.update({id: zones[id] for note in gm.notes for id in note.zones if zones.get(id)})
    return _latest([*lines, Line(index, entry, Entry(told), used)])


def _latest(lines: list[Line]) -> tuple[Line, ...]:
    """Secret lines push none of the players' out, which would show that something had happened."""
    public = [line for line in lines[:-LINES] if line.public]
    room = LINES - sum(line.public for line in lines[-LINES:])
    return (*public[max(0, len(public) - room) :], *lines[-LINES:])


def _cast(entry: Entry) -> Iterator[str]:
    for note in entry.notes:
        yield from (note.actor, *note.others) if note.actor else note.others
    for exposure in entry.exposures:
        yield from exposure.creatures


def open_blow(log: tuple[Line, ...], user: str, name: str) -> Blow | None:
    """The latest of that creature and item that is still to be settled."""
    blows = (blow for line in reversed(log) if not line.gm.lapsed for blow in line.gm.blows)
    return next(
        (each for each in blows if (each.user, each.item.name, each.used) == (user, name, False)), None
    )


def _take_up(lines: list[Line], step: Step) -> None:
    """Mark the latest offer that this step answers."""
    for index, line in reversed([*enumerate(lines)]):
        if not line.gm.lapsed and (entry := _taken_up(line.gm, step)):
            lines[index] = replace(line, gm=entry)
            return


def _taken_up(entry: Entry, step: Step) -> Entry | None:
    deed, targets = step.deed, {*getattr(step.deed, "targets", ())}
    for offer in entry.follow_ups if targets else ():
        if type(offer) is type(deed) and step.do not in entry.used and targets <= {*offer.targets}:
            return replace(entry, used=(*entry.used, step.do))
    for note in entry.notes:
        if _answers(step, note) and (key := f"{note.code}:{note.actor}") not in entry.used:
            return replace(entry, used=(*entry.used, key))
    for index, blow in enumerate(entry.blows):
        if not blow.used and (settled := _settled(blow, step, targets)):
            blows = *entry.blows[:index], settled, *entry.blows[index + 1 :]
            offers = _narrowed(entry.follow_ups, blow, deed) if isinstance(deed, Strike) else entry.follow_ups
            return replace(entry, blows=blows, follow_ups=offers)
    return None


def _answers(step: Step, note: Note) -> bool:
    """Whether the step is the roll that the note has asked for."""
    deed = step.deed
    if isinstance(deed, DeathSave):
        return (note.code, note.actor) == ("death_save_due", deed.actor)
    if isinstance(deed, Rolled) and deed.actor is None and deed.checks:
        return (note.code, note.actor) == (deed.name, deed.checks[0].target)
    return False


def _settled(blow: Blow, step: Step, targets: set[str]) -> Blow | None:
    """The blow after this step, if the step is about it."""
    match step.deed:
        case Rolled(actor, name) as rolled if (actor, name) == (blow.user, blow.item.name):
            return replace(blow, rolled=rolled, used=not blow.deals)
        case Strike(actor, name) if (actor, name) == (blow.user, blow.item.name):
            return replace(blow, used=True, rolled=None)
        case Damage() | Heal() | Maximum() if blow.deals and targets and targets <= {*blow.targets}:
            return replace(blow, used=True, rolled=None)
    return None


def _narrowed(offers: tuple[FollowUp, ...], blow: Blow, strike: Strike) -> tuple[FollowUp, ...]:
    """What an item offers besides its damage is only for those who were hit, or failed their save."""
    struck = {id for hit in strike.hits for id in hit.targets if not (blow.item.save and id in hit.halved)}
    spared = {*blow.targets} - struck
    narrowed = (
        offer
        if isinstance(offer, PutBack) or getattr(offer, "actor", None) not in (None, blow.user)
        else replace(offer, targets=tuple(id for id in offer.targets if id not in spared))
        for offer in offers
    )
    return tuple(offer for offer in narrowed if offer.targets)


def _blows(fight: Fight, step: Step, reply: Done) -> Iterator[Blow]:
    """Those of the opportunity attacks, of the item used, and of the lasting areas that caught someone."""
    table, rules = fight.table, fight.rules
    attacks = (note for note in reply.gm.notes if note.code in ("attacked", "attacked_together"))
    for attacker, mover in {attacker: note.actor for note in attacks for attacker in note.others}.items():
        weapons = (item for item in table.creatures[attacker].items if item.attack == "melee")
        open_to_it = rules.creatures[attacker].strikes or ((mover,) if mover else ())
        for blow in _blow(table, attacker, weapon := next(weapons, None), tuple(dict.fromkeys(open_to_it))):
            tried = (fight.tried(Use(actor=attacker, item=weapon, at=(id,))) for id in blow.targets)
            against = tuple(each for it in tried if isinstance(it, Done) for each in it.gm.against)
            yield replace(blow, one=len(blow.targets) > 1, against=against)
    if isinstance(step.deed, Use) and isinstance(step.deed.item, Gear):
        for blow in _blow(table, step.deed.actor, step.deed.item, (*(reply.gm.targets or ()),)):
            yield replace(blow, against=tuple(reply.gm.against))
    for exposure in reply.gm.exposures:
        if owner := table.creatures.get(exposure.owner or ""):
            spells = (item for item in owner.items if exposure.name in (item.name, item.identifier))
            yield from _blow(table, owner.id, next(spells, None), exposure.creatures)


def _blow(table: Table, user: str, item: Gear | None, targets: tuple[str, ...]) -> Iterator[Blow]:
    if item is None or not targets:
        return
    own = {key: getattr(item, key) for key in Gear.__struct_fields__[len(Ability.__struct_fields__) :]}
    figures = Gear(0, name=item.name, attack=item.attack, **own)
    for_later = item.range == "self" and not item.shape and targets == (user,)  # as divine favor's dice are
    halves = item.on_save == "half" if item.on_save else item.spell_level != 0
    bonuses = {id: table.creatures[id].save(item.save) for id in targets} if item.save else {}
    saves = {id: bonus for id, bonus in bonuses.items() if bonus is not None}
    blow = Blow(figures, targets, user=user, halves=bool(item.save) and halves, saves=saves)
    boons: dict[Deals, str] = {"raise": item.max_hp, "temporary": item.temp_hp, "healing": item.healing}
    boon = next((kind for kind, text in boons.items() if text), None)
    if boon and (for_later or not item.damage):
        yield replace(blow, deals=boon, formulas=(Formula(boons[boon]),))
    elif (item.damage and not for_later) or (item.attack and any(table.creatures[id].hp for id in targets)):
        yield replace(blow, deals="damage", formulas=dice.formulas(item.damage)[:MAX_PARTS])
    elif item.to_hit is not None or item.dc is not None:
        yield blow
