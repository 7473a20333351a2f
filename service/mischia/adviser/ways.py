"""The best moves on foot to a place from which an item reaches its target."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count

from msgspec.structs import replace

from ..rules import (
    archive,
    areas,
    attacks,
    bands,
    doorways,
    engine,
    exposure,
    forced_moves,
    item_use,
    patches,
    reach,
    speed,
    targeting,
    timeline,
    walking,
)
from ..rules.ability import Ability
from ..rules.battle import Battle
from ..rules.events import Answers, Engage, Go, Leave, Walk
from ..rules.outcomes import RefusalError
from ..rules.state import Lasting, Timeline

Goal = Callable[[Battle], bool]
Cost = tuple[tuple[int, int], int, int]
"""When the mover is somewhere (the round, then how few moves it has left), after how many rolls and moves."""

_LONGEST_WAIT = timeline.ROUNDS + 2  # rounds: no more are played ahead, and a hindrance lasts two
_ALL_GOES_WELL = Answers(attacks=(), roll=walking.DIE)


@dataclass(frozen=True, slots=True)
class Tried:
    """A legal move, made `round` rounds from now. It `crosses` the harmful walls and areas so named."""

    event: Walk
    round: int
    provokes: list[str]
    roll: bool
    crosses: list[str]


def attempt(battle: Battle, event: Walk, round_: int = 0) -> tuple[Battle, Tried] | None:
    """The battle after the move, if it is legal and its roll is made."""
    after = battle.fork()
    try:
        engine.play(after, event, _ALL_GOES_WELL)
    except RefusalError:
        return None
    walls = exposure.crossed(after, event.actor, battle.zone_of(event.actor))
    crosses = [wall.name for wall in walls if battle.kept[event.actor].teleport is None]
    crosses += _entered(battle, after, event.actor)
    crosses += (note.name or "" for note in after.outcome.notes if note.code == "exposed_within")
    return after, Tried(event, round_, [*after.outcome.provokes], after.outcome.rolled, crosses)


def _entered(before: Battle, after: Battle, creature: str) -> list[str]:
    inside = {each.id for each in _harming(before, creature)}
    return [each.name for each in _harming(after, creature) if each.id not in inside]


def _harming(battle: Battle, creature: str) -> Iterator[Lasting]:
    harmful = (each for each in exposure.in_force(battle) if each.triggers and each.affects != "allies")
    return (each for each in harmful if creature in exposure.covered(battle, each))


@dataclass(frozen=True, slots=True)
class Burden:
    """What the asker says will hinder the next `go` or `engage`."""

    obstacle: bool = False
    dragging: tuple[str, ...] = ()

    def on(self, walk: Walk) -> Walk:
        return (
            walk if isinstance(walk, Leave) else replace(walk, obstacle=self.obstacle, dragging=self.dragging)
        )


@dataclass(frozen=True, slots=True)
class Plan:
    """Moves in order, and the battle at their end."""

    battle: Battle
    moves: tuple[Tried, ...] = ()
    rolls: int = 0

    @property
    def rounds(self) -> int:
        return self.moves[-1].round + 1 if self.moves else 1


def band_of(ability: Ability) -> reach.Band:
    """How close its user must be to a creature, to affect it."""
    conversion = bands.convert(ability)
    if conversion.area == "none":
        return targeting.furthest(ability, conversion)
    return areas.spread(ability, conversion).band


def goal(actor: str, ability: Ability | None, target: str | None, zone: str) -> Goal:
    """Being able to use the ability on the target or its `zone`; with no ability, being there."""
    if ability and item_use.teleports(ability):
        return lambda battle: forced_moves.teleport_reaches(
            battle, battle.zone_of(actor), zone, ability.teleport
        )
    band = band_of(ability) if ability else "melee"
    if target is None:
        return lambda battle: reach.reaches_zone(battle, battle.vantage(actor), band, zone)
    strikes = ability is not None and attacks.strikes(ability)
    return lambda battle: reach.reaches(battle, actor, band, target, strikes=strikes)


def best(
    battle: Battle, actor: str, target: str | None, reached: Goal, burden: Burden, *, safe: bool = False
) -> Plan | None:
    """The plan of fewest rounds; among those, of fewest movement rolls; among those, of fewest moves.

    It neither mounts nor dismounts, and neither seizes nor lets go. A `safe` one enters nothing harmful.
    """
    costs = {_situation(battle, actor): [_cost(Plan(battle), actor)]}
    serial, first_round, line = count(1), battle.state.round, archive.timeline(battle.state)
    edge = [((1, 0, 0), 0, Plan(battle))]
    while edge:
        plan = heappop(edge)[2]
        if reached(plan.battle):
            return plan
        first = all(isinstance(move.event, Leave) for move in plan.moves)
        for now in _waits(plan.battle, line, actor):
            waited = now.state.round - first_round
            least = (waited + 1, 1 - _moves_left(now, actor)), plan.rolls, len(plan.moves) + 1
            for event in _useful(now, actor, target):
                if isinstance(event, Go) and _beaten(costs.get(_arrival(now, actor, event), []), least):
                    continue
                if not (result := attempt(now, burden.on(event) if first else event, waited)):
                    continue
                if safe and result[1].crosses:
                    continue
                further = Plan(result[0], (*plan.moves, result[1]), plan.rolls + result[1].roll)
                known = costs.setdefault(_situation(further.battle, actor), [])
                if not _beaten(known, cost := _cost(further, actor)):
                    known.append(cost)
                    heappush(edge, ((further.rounds, *cost[1:]), next(serial), further))
    return None


def _moves_left(battle: Battle, actor: str) -> int:
    return speed.moves_left(battle, battle.creatures[battle.steed(actor)])


def _cost(plan: Plan, actor: str) -> Cost:
    return (plan.rounds, -_moves_left(plan.battle, actor)), plan.rolls, len(plan.moves)


def _beaten(known: list[Cost], cost: Cost) -> bool:
    return any(when <= cost[0] and rolls <= cost[1] and moves <= cost[2] for when, rolls, moves in known)


def promised(battle: Battle, actor: str) -> bool:
    """Whether its next move is a teleport, or is readied, and so takes none of its own."""
    return battle.kept[actor].teleport is not None or battle.kept[battle.steed(actor)].ready != "move"


def _situation(battle: Battle, actor: str) -> object:
    """All that the moves from here depend on, but for the time."""
    mover = battle.steed(actor)
    hampered = "prone" in battle.creatures[mover].statuses, bool(patches.under(battle, mover))
    load = len(battle.with_load((mover,)))
    return (
        battle.zone_of(mover),
        mover,
        mover in battle.aloft,
        load,
        battle.outsiders(mover),
        promised(battle, actor),
        *hampered,
    )


def _arrival(battle: Battle, actor: str, go: Go) -> object:
    """The situation after a plain move to another zone, which saves trying most of them."""
    mover = battle.steed(actor)
    if promised(battle, actor):
        return None
    aloft = mover in battle.aloft if go.aloft is None else go.aloft
    return go.zone, mover, aloft, len(battle.with_load((mover,))), (), False, False, False


def _waits(battle: Battle, line: Timeline, actor: str) -> Iterator[Battle]:
    """The battle now, then in each later round that is worth waiting for."""
    mover = battle.creatures[battle.steed(actor)]
    yield battle
    for _ in range(_LONGEST_WAIT):
        kept = battle.kept[mover.id]
        if speed.moves_left(battle, mover) and not (kept.hindrances or kept.stopped or kept.ready != "move"):
            return
        battle = battle.fork()
        timeline.wait_a_round(battle, line)
        yield battle


def walks(battle: Battle, actor: str, targets: Iterable[str]) -> Iterator[Walk]:
    """Engaging these, then each way to leave, take off or land. Some may be illegal."""
    mover, here = battle.steed(actor), battle.zone_of(actor)
    teleports = battle.kept[actor].teleport is not None
    yield from (
        Engage(actor, target)
        for target in targets
        if teleports or doorways.is_within_reach(battle, mover, target)
    )
    if walking.can_leave(battle, actor if teleports else mover):
        yield Leave(actor)
    if battle.creatures[mover].flies:
        yield Leave(actor, aloft=mover not in battle.aloft)
    zones = (zone for zone in battle.field if zone != here) if teleports else battle.field.neighbours(here)
    yield from (Go(actor, zone) for zone in zones)


def _useful(battle: Battle, actor: str, target: str | None) -> Iterator[Walk]:
    """The moves worth trying. Engaging anyone but the target never helps, so it is left out."""
    mover = battle.creatures[battle.steed(actor)]
    may_go = promised(battle, actor) or speed.moves_left(battle, mover)
    for walk in sorted(
        walks(battle, actor, (target,) if target else ()), key=lambda each: isinstance(each, Leave)
    ):
        if may_go or not isinstance(walk, Go):
            yield walk
        if may_go and isinstance(walk, Go) and mover.flies:
            yield Go(actor, walk.zone, aloft=mover.id not in battle.aloft)
