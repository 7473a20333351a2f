"""Trying a move on a copy of the battle."""

from dataclasses import dataclass

from ..rules import patches, walking
from ..rules.battle import Battle
from ..rules.events import Answers, Walk
from ..rules.outcomes import RefusalError

_ALL_GOES_WELL = Answers(attacks=(), roll=walking.DIE)


@dataclass(frozen=True, slots=True)
class Tried:
    """A legal move, made `round` rounds from now."""

    event: Walk
    round: int
    provokes: list[str]
    roll: bool


def attempt(battle: Battle, event: Walk, round_: int = 0) -> tuple[Battle, Tried] | None:
    """The battle after the move, if it is legal and its roll is made."""
    after = battle.fork()
    try:
        walking.walk(after, event, _ALL_GOES_WELL)
    except RefusalError:
        return None
    patches.follow(after, after.moved)
    return after, Tried(event, round_, after.outcome.provokes, after.outcome.rolled)


def as_known(battle: Battle) -> Battle:
    """The battle without those whom the asker cannot know of, so that no advice can give them away."""
    unknown = {creature for creature in battle.creatures if not battle.known(creature)}
    known = battle.fork()
    known.forced = False
    known.creatures = {c: creature for c, creature in battle.creatures.items() if c not in unknown}
    known.detach(unknown)
    for creature in unknown:
        del known.state.spots[creature]
    known.set_lasting(effect for effect in battle.state.lasting if effect.bearer not in unknown)
    patches.follow(known, ())
    return known
