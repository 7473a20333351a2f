"""The scenario steps that the page's buttons stand for, and those that follow by themselves.

All are recorded, so that a saved file plays with none of this.
"""

from collections.abc import Iterator
from typing import Any

from ..protocol.replies import Done
from ..scenario.model import Step
from ..scenario.playback import Playback
from ..scenario.table import Table

Typed = dict[str, Any]
"""A step as the page sends it: a scenario's, or `drop`, `previous_turn` or `roll_initiative`."""

_BEFORE_THE_FIGHT = {"do": "turn", "round": 0}
"""As in Foundry, no turn runs in round 0, and a drop is free placing."""


def spelt_out(step: Typed, table: Table) -> Iterator[Typed]:
    """Each is played before the next is worked out."""
    match step.get("do"):
        case "previous_turn":
            yield from _previous_turn(table)
        case "next_turn" if table.round == 0:
            yield {"do": "turn", "actor": table.first_of(table.creatures), "round": 1}
        case "roll_initiative":
            yield from _roll_initiative(step | {"do": "initiative"}, table)
        case "add_creature" if not table.creatures and table.round:
            yield from (_BEFORE_THE_FIGHT, step)
        case "end_combat":
            yield from _end_combat(step, table)
        case _:
            yield step


def _previous_turn(table: Table) -> Iterator[Typed]:
    order = [*table.creatures]
    if earlier := table.first_of(reversed(order[: order.index(table.acting)] if table.acting else [])):
        yield {"do": "turn", "actor": earlier}
    elif table.round > 1:
        yield {"do": "turn", "actor": table.first_of(reversed(order)), "round": table.round - 1}


def _roll_initiative(step: Typed, table: Table) -> Iterator[Typed]:
    """If everyone rolls, the round starts over. A late joiner only takes its place."""
    rolled = step["values"] if isinstance(step.get("values"), dict) else {}
    if table.acting and table.first_of(id for id in table.creatures if id not in rolled):
        yield step
        return
    yield from ({"do": "turn"}, step)  # No turn runs while the order changes.
    yield {"do": "turn", "actor": table.first_of(table.creatures), "round": max(table.round, 1)}


def _end_combat(step: Typed, table: Table) -> Iterator[Typed]:
    yield from (step, _BEFORE_THE_FIGHT, step)  # The second forgets the rounds that were stepped back over.
    yield {"do": "initiative", "values": dict.fromkeys(table.creatures)}


def fair(step: Step, playback: Playback) -> Step:
    """A change of initiative waits for the next round if it would cost someone a turn, or give a second.

    It is tried first, since the rules add a creature's adjustment to a fresh roll.
    """
    table = playback.table
    if step.do != "initiative" or not table.acting:
        return step
    values = step.fields["values"]
    placed = {id: score for id, score in values.items() if table.creatures[id].initiative is not None}
    trial = playback.trial()
    trial.take(Step(step.do, step.fields | {"values": placed}, {}))
    if _have_acted(trial.table) == _have_acted(table):
        return step
    adjusted = values | {id: trial.table.creatures[id].initiative for id in placed}
    return Step(step.do, step.fields | {"values": adjusted, "later": True}, step.expect)


def _have_acted(table: Table) -> set[str]:
    order = [*table.creatures]
    return {id for id in order[: order.index(table.acting or "")] if table.first_of([id])}


class Concentration:
    """Casting marks the caster as concentrating, and the mark and the spell end together."""

    def __init__(self, playback: Playback) -> None:
        """Note how things stand before a step."""
        self._playback = playback
        self._marked, self._spells = self._look()

    def _look(self) -> tuple[set[str], dict[str, str]]:
        """Who is marked, and whose each spell is."""
        creatures = self._playback.table.creatures.values()
        marked = {each.id for each in creatures if "concentrating" in each.statuses}
        return marked, {each.id: each.owner for each in self._playback.lasting if each.concentration}

    def after(self, step: Step, reply: Done) -> Iterator[Typed]:
        marked, spells = self._look()
        caster = step.fields["actor"] if step.do == "use" and step.fields["item"].concentration else None
        stopped = self._marked - marked
        if caster and not any(note.code == "effect_ended" for note in reply.gm.notes):
            stopped.add(caster)  # The rules end an earlier spell only for a new area.
        for effect in self._spells:
            if spells.get(effect) in stopped:
                yield {"do": "end", "effect": effect}
        revived = {owner for effect, owner in spells.items() if effect not in self._spells}
        for id in sorted((revived | ({caster} if caster else set())) - marked):
            yield {"do": "status", "actor": id, "add": ["concentrating"]}
        idle = {*self._spells.values()} - {*spells.values(), caster}
        for id in sorted(marked):
            if id in idle or not self._playback.table.creatures[id].able:
                yield {"do": "status", "actor": id, "remove": ["concentrating"]}
