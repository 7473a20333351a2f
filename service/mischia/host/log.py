"""What has happened lately, and what it leaves for the GM to do. This is a stored format."""

from collections.abc import Iterator
from typing import Literal

from msgspec import field
from msgspec.structs import replace

from ..protocol.replies import Done
from ..rules.ability import Ability
from ..rules.events import FollowUp, Use
from ..rules.facts import PARTY
from ..rules.outcomes import Exposure, Note
from ..rules.record import Record
from ..rules.state import Snapshot
from .changes import Damage, Heal
from .members import Gear
from .steps import Step
from .table import Table

LINES = 60


class Blow(Record):
    """An attack or a save for the table to roll. It `deals` what the GM then types in, if anything.

    It may strike only `one` of its targets.
    """

    item: Gear
    targets: tuple[str, ...]
    deals: Literal["damage", "healing"] | None = None
    used: bool = False
    one: bool = False


class Entry(Record):
    """`used` are the kinds of `follow_ups` that were taken up. What is offered has `lapsed` after its turn.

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
    log: tuple[Line, ...], index: int, step: Step, reply: Done, old: Table, table: Table, rules: Snapshot
) -> tuple[Line, ...]:
    """The log after a step that has led from the `old` table to this one."""
    lines, gm, deed, used = [*log], reply.gm, step.deed, None
    if (old.round, old.turn) != (table.round, table.turn):
        lines = [
            line if line.gm.lapsed else replace(line, gm=replace(line.gm, lapsed=True)) for line in lines
        ]
    _take_up(lines, step)
    told = reply.players.notes
    if isinstance(deed, Use) and deed.item:
        name = deed.item.name or deed.item.identifier or "?"
        used = Used(deed.actor, name, deed.actor in reply.players.view.order)
        if table.creatures[deed.actor].side != PARTY:
            told = [note for note in told if not has_numbers(note)]
    if not (gm.notes or used):
        return tuple(lines)
    entry = Entry(gm.notes, tuple(gm.exposures), tuple(gm.follow_ups), (*_blows(table, step, reply, rules),))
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


def _take_up(lines: list[Line], step: Step) -> None:
    """Mark the latest offer that this step answers."""
    targets = {*getattr(step.deed, "targets", ())}
    for index, line in reversed([*enumerate(lines)]) if targets else ():
        if not line.gm.lapsed and (entry := _taken_up(line.gm, step, targets)):
            lines[index] = replace(line, gm=entry)
            return


def _taken_up(entry: Entry, step: Step, targets: set[str]) -> Entry | None:
    for offer in entry.follow_ups:
        if type(offer) is type(step.deed) and step.do not in entry.used and targets <= {*offer.targets}:
            return replace(entry, used=(*entry.used, step.do))
    for index, blow in enumerate(entry.blows if isinstance(step.deed, Damage | Heal) else ()):
        if blow.deals and not blow.used and targets <= {*blow.targets}:
            blows = *entry.blows[:index], replace(blow, used=True), *entry.blows[index + 1 :]
            return replace(entry, blows=blows)
    return None


def _blows(table: Table, step: Step, reply: Done, rules: Snapshot) -> Iterator[Blow]:
    """Those of the opportunity attacks, of the item used, and of the lasting areas that caught someone."""
    attacks = (note for note in reply.gm.notes if note.code in ("attacked", "attacked_together"))
    for attacker, mover in {attacker: note.actor for note in attacks for attacker in note.others}.items():
        weapons = (item for item in table.creatures[attacker].items if item.attack == "melee")
        open_to_it = rules.creatures[attacker].strikes or ((mover,) if mover else ())
        for blow in _blow(table, attacker, next(weapons, None), tuple(dict.fromkeys(open_to_it))):
            yield replace(blow, one=len(blow.targets) > 1)
    if isinstance(step.deed, Use) and isinstance(step.deed.item, Gear):
        yield from _blow(table, step.deed.actor, step.deed.item, (*(reply.gm.targets or ()),))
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
    if item.healing and not item.damage:
        yield Blow(figures, targets, "healing")
    elif (item.damage and not for_later) or (item.attack and any(table.creatures[id].hp for id in targets)):
        yield Blow(figures, targets, "damage")
    elif item.to_hit is not None or item.dc is not None:
        yield Blow(figures, targets)
