"""Who is in the fight: newcomers, those who leave or change token, and the end of combat (R27, R30, R31)."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from msgspec.structs import replace

from . import archive, effects, mending, patches, references, snapshots
from .battle import Battle
from .events import EndCombat
from .marks import Lasts, Moment, Names
from .outcomes import Note
from .state import CreatureState, Spot, State

_LONGEST_CHAIN = 10


def enrol(battle: Battle) -> list[str]:
    """Add the newcomers and forget the departed. Returns the newcomers."""
    creatures, newcomers = battle.creatures, []
    if battle.kept.keys() != creatures.keys():
        _follow_new_tokens(battle)
        _forget(battle, battle.kept.keys() - creatures.keys())
        newcomers = [creature for creature in creatures if creature not in battle.kept]
        kept = {
            c.id: battle.kept.get(c.id) or CreatureState(Spot(c.zone or battle.field.first))
            for c in creatures.values()
        }
        battle.take_up(replace(battle.state.now, creatures=kept))
    _take_sides(battle)
    mending.mend(battle)
    return newcomers


def _rewrite(battle: Battle, change: Callable[[Any], Any]) -> None:
    """Change the whole state: the present, the steps and the timeline."""
    state, changed = battle.state, change(battle.state)
    for name in state.__struct_fields__:
        setattr(state, name, getattr(changed, name))
    archive.rewrite(state, change)
    battle.take_up(state.now)


def _follow_new_tokens(battle: Battle) -> None:
    """A creature that changes token keeps all that it had under its former id."""
    changed = (c for c in battle.notable if c.was in battle.kept)
    names = {c.was: c.id for c in changed if c.was and c.was not in battle.creatures}
    if not names:
        return
    _forget(battle, battle.kept.keys() & names.values())  # The new token may have stood beside the old one.
    _rewrite(battle, lambda record: references.renamed(record, names, Names.CREATURE, Names.ORIGIN))
    for heir in names.values():
        battle.update(heir, spot=Spot(battle.zone_of(heir)))


def _forget(battle: Battle, gone: Collection[str]) -> None:
    if not gone:
        return
    next_turn = partial(_next_turn, battle.state.order, set(gone))
    _rewrite(battle, lambda record: references.forgetting(record, gone, next_turn))


def _next_turn(order: tuple[str, ...], gone: set[str], moment: Moment) -> Moment:
    """The start of the first turn after that of one who is gone."""
    later = order[order.index(moment.turn) + 1 :] if moment.turn in order else ()
    heir = next((creature for creature in later if creature not in gone), None)
    return Moment(moment.round + (heir is None), heir)


def seat(battle: Battle, newcomers: list[str], facing: list[tuple[str, str]]) -> None:
    """Put newcomers in their first melees: with whom each is `beside`, and with the `facing` enemies."""
    creatures = battle.creatures
    named = [
        (each, beside) for each in newcomers if (beside := creatures[each].beside) in creatures and beside
    ]
    melees: dict[str, list[str]] = {}
    for newcomer, other in (*named, *facing):
        if len(battle.company((other, newcomer))) < 2:
            continue
        for creature in (other, newcomer):
            if creature not in melees:
                members = list(battle.melee_of(creature))
                melees.update(dict.fromkeys(members, members))
        if (joining := melees[newcomer]) is not melees[other]:
            melees[other] += joining
            melees.update(dict.fromkeys(joining, melees[other]))
    for melee in {melee[0]: melee for melee in melees.values()}.values():
        battle.set_zone([c for c in melee if battle.kept[c].spot.at is None], battle.zone_of(melee[0]))
        battle.add_to_melee(melee, melee[0])
    mending.mend(battle)


def _take_sides(battle: Battle) -> None:
    """Put each summon on its summoner's side (R31)."""
    for summon in [c for c in battle.notable if c.summoner]:
        master = summon
        for _ in range(_LONGEST_CHAIN):
            master = battle.creatures.get(master.summoner or "", master)
        summon.side, summon.neutral = master.side, master.neutral


def end_combat(battle: Battle, _: EndCombat) -> None:
    """What would run out does so now, and all else is cleared but the map and the table's own facts."""
    mending.expire(battle, lambda timed: timed.until is not None)
    before, state = battle.lasting, battle.state
    battle.restore(snapshots.cleared(battle.snapshot(), Lasts.TURN, Lasts.ROUND, Lasts.FIGHT))
    mending.mend(battle)
    effects.tell_changes(battle, before)
    state.undo, state.redo, state.timeline = (), (), State().timeline
    battle.note(Note("combat_ended"))


def as_known(battle: Battle) -> Battle:
    """A copy without the creatures unknown to whoever asks, so that no advice gives them away."""
    unknown = {creature for creature in battle.creatures if not battle.known(creature)}
    known = battle.fork()
    known.forced = False
    if not unknown:
        return known
    known.creatures = {c: creature for c, creature in battle.creatures.items() if c not in unknown}
    known.notable = [creature for creature in battle.notable if creature.id not in unknown]
    known.aloft -= unknown
    known.elevations = {c: height for c, height in battle.elevations.items() if c not in unknown}
    next_turn = partial(_next_turn, battle.state.order, unknown)
    known.take_up(references.forgetting(known.state.now, unknown, next_turn))
    for creature, carried in known.carried.items():
        if carried.by in unknown:
            known.update(creature, carried=None)
    for creature, causes in known.having("causes").items():
        known.update(creature, causes=tuple(cause for cause in causes if cause.source not in unknown))
    known.set_lasting(effect for effect in known.lasting if effect.bearer not in unknown)
    patches.follow(known, ())
    return known
