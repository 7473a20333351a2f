"""The page's log, written in the same way whether a step is new or played again from a file."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from ..protocol.replies import Done
from ..rules.outcomes import Note
from ..scenario.model import ScenarioItem, Step
from ..scenario.playback import Playback
from ..scenario.table import Table
from .page import LOG_LINES, Blow, Entry, Line, Used
from .secrecy import Screen


class PageLog:
    """Give it every step that the playback accepts."""

    def __init__(self, playback: Playback, lines: list[Line]) -> None:
        self.lines, self._table = [*lines], playback.table
        self._turn = self._table.round, self._table.acting
        self._creatures = {id: each.name or id for id, each in self._table.creatures.items()}
        self._zones = {id: each.name for id, each in self._table.zones.items()}
        self._zones |= {each.id: each.name for each in playback.lasting if each.base}

    def add(self, index: int, step: Step, reply: Done) -> None:
        table, gm, players, used = self._table, reply.gm, reply.players, None
        self._creatures |= {id: each.name or id for id, each in table.creatures.items()}
        self._zones |= {zone.id: zone.name for zone in gm.view.zones}
        if self._turn != (table.round, table.acting):
            self._turn = table.round, table.acting
            self.lines = [replace(line, gm=replace(line.gm, lapsed=True)) for line in self.lines]
        self._take_up(step)
        if step.do == "use":
            actor, item = step.fields["actor"], step.fields["item"]
            used = Used(actor, item.name or item.identifier or "?", actor in players.view.order)
        if gm.notes or used:
            entry = Entry(gm.notes, tuple(gm.exposures), tuple(gm.follow_ups), (*_blows(table, step, reply),))
            entry = _named(entry, self._creatures, self._zones)
            entry.creatures.update({used.actor: self._creatures[used.actor]} if used else {})
            line = Line(index, entry, Entry(players.notes), used)
            self.lines = [*self.lines, line][-LOG_LINES:]

    def _take_up(self, step: Step) -> None:
        """Mark the latest offer that this step answers."""
        targets = {*step.fields.get("targets", ())}
        for index, line in reversed([*enumerate(self.lines)]):
            if targets and not line.gm.lapsed and (entry := _taken_up(line.gm, step.do, targets)):
                self.lines[index] = replace(line, gm=entry)
                return


def _taken_up(entry: Entry, do: str, targets: set[str]) -> Entry | None:
    for offer in entry.follow_ups:
        if offer.__struct_config__.tag == do and do not in entry.used and targets <= {*offer.targets}:
            return replace(entry, used=(*entry.used, do))
    for index, blow in enumerate(entry.blows if do in ("damage", "heal") else ()):
        if blow.deals and not blow.used and targets <= {*blow.targets}:
            blows = *entry.blows[:index], replace(blow, used=True), *entry.blows[index + 1 :]
            return replace(entry, blows=blows)
    return None


def _blows(table: Table, step: Step, reply: Done) -> Iterator[Blow]:
    """Those of the opportunity attacks, of the item used, and of the lasting areas that caught someone."""
    for note in reply.gm.notes:
        for attacker in note.others if note.code == "attacked" and note.actor else ():
            weapons = (item for item in table.creatures[attacker].items if item.attack == "melee")
            yield from _blow(table, attacker, next(weapons, None), (note.actor or "",))
    if step.do == "use":
        yield from _blow(table, step.fields["actor"], step.fields["item"], (*(reply.gm.targets or ()),))
    for exposure in reply.gm.exposures:
        if owner := table.creatures.get(exposure.owner or ""):
            spells = (item for item in owner.items if exposure.name in (item.name, item.identifier))
            yield from _blow(table, owner.id, next(spells, None), exposure.creatures)


def _blow(table: Table, user: str, item: ScenarioItem | None, targets: tuple[str, ...]) -> Iterator[Blow]:
    if item is None or not targets:
        return
    figures = ScenarioItem(
        0,
        name=item.name,
        attack=item.attack,
        to_hit=item.to_hit,
        dc=item.dc,
        save=item.save,
        damage=item.damage,
        healing=item.healing,
    )
    for_later = item.range == "self" and not item.shape and targets == (user,)  # as divine favor's dice are
    if item.healing and not item.damage:
        yield Blow(figures, targets, "healing")
    elif (item.damage and not for_later) or (item.attack and any(table.creatures[id].hp for id in targets)):
        yield Blow(figures, targets, "damage")
    elif item.to_hit is not None or item.dc is not None:
        yield Blow(figures, targets)


def _named(entry: Entry, creatures: Mapping[str, str], zones: Mapping[str, str]) -> Entry:
    """With the names of just those whom its notes mention."""
    return replace(
        entry,
        creatures={id: creatures[id] for note in entry.notes for id in _cast(note) if id in creatures},
        zones={id: zones[id] for note in entry.notes for id in note.zones if zones.get(id)},
    )


def _cast(note: Note) -> tuple[str, ...]:
    return (note.actor, *note.others) if note.actor else note.others


def for_players(lines: list[Line], table: Table) -> list[Line]:
    """The log for the players' window. Who and what is hidden may have changed since a line was written."""
    hidden = {creature.id for creature in table.creatures.values() if creature.hidden}
    screen, shown = Screen(table.creatures, hidden, table.settings), []
    for line in lines:
        used = line.used if line.used and line.used.seen else None
        if used is None or (used.actor in table.creatures and used.actor not in screen.hidden):
            entry = _named(Entry(screen.notes(line.players.notes)), line.gm.creatures, line.gm.zones)
            shown += [Line(line.step, Entry([]), entry, used)] if entry.notes or used else []
    return shown
