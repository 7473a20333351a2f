"""The best way to a target or a zone, in words, with no zone named to a player."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from ..protocol import replies
from ..rules import (
    archive,
    areas,
    attitudes,
    bands,
    doorways,
    engine,
    item_use,
    reach,
    sizes,
    speed,
    timeline,
    walking,
)
from ..rules.ability import Ability
from ..rules.battle import Battle
from ..rules.events import Carry, Dash, Engage, Go, Leave, Use, Walk
from ..rules.layout import Layout
from ..rules.outcomes import Note, QuestionError, RefusalError
from ..rules.turns import TurnOrder
from . import ways
from .ways import Burden, Tried

_MOST_MOUNTS = 3
_NOT_MENDED_BY_MOVING = ("cannot_see", "needs_eyes", "total_cover", "charmed_by")
_ROLL_CHANCE = (walking.DIE - walking.ROLL_NEEDED + 1) / walking.DIE


def way(
    request_id: str,
    battle: Battle,
    actor: str,
    ability: Ability | None,
    target: str | None,
    zone: str,
    burden: Burden,
) -> replies.WayAdvice:
    if ability and not target and ways.band_of(ability) == "melee":
        there = (c for c in battle.in_zone(zone) if c != actor and battle.creatures[c].present)
        if not (target := min(there, key=lambda c: _merit(battle, actor, c), default=None)):
            return replies.WayAdvice(request_id, False, [], 0, 0, 0, [Note("nobody_there")])
    reached = ways.goal(actor, ability, target, zone)
    selfish = (
        ability and ways.band_of(ability) == "self" and not item_use.teleports(ability) and target != actor
    )
    user = battle.creatures[actor]
    if selfish or (ability and battle.condition(user).unable and not ability.no_action):
        why = Note("no_reach") if selfish else Note("cannot_act", actor)
        return replies.WayAdvice(request_id, False, [], 0, 0, 0, [why])
    waited = int(_turn_is_over(battle, actor))
    if waited:
        battle = battle.fork()
        timeline.wait_a_round(battle, archive.timeline(battle.state))

    def planned(start: Battle, *, safe: bool) -> ways.Plan | None:
        return ways.best(start, actor, target, reached, burden, safe=safe)

    quickest = planned(battle, safe=False)
    harms = [name for move in quickest.moves for name in move.crosses] if quickest else []
    safe = planned(battle, safe=True) if harms else None
    plan = safe or quickest
    mounted = _mount_offer(battle, actor, plan, waited, lambda start: planned(start, safe=bool(safe)))
    if plan is None or quickest is None:
        return replies.WayAdvice(
            request_id, False, [], 0, 0, 0, [_why_not(battle, actor, target, zone), *mounted]
        )

    with_dash, mover = plan, battle.steed(actor)
    if plan.rounds > 1 and battle.creatures[mover].able:
        dashed = battle.fork()
        engine.play(dashed, Dash(mover))
        with_dash = planned(dashed, safe=bool(safe)) or plan
    rounds, chance = plan.rounds + waited, _ROLL_CHANCE**plan.rolls

    notes = [Note("way_next_turn", actor)] if waited else []
    if plan.rounds > 1:
        notes.append(Note("way_rounds", actor, values={"rounds": rounds}))
    elif not waited:
        notes.append(Note("way_this_round" if plan.moves else "way_now", actor))
    if with_dash.rounds < plan.rounds:
        notes.append(Note("way_dash_action" if ability and with_dash.rounds == 1 else "way_dash"))
    notes += _risks(mover, plan, chance)
    if quickest.rounds < plan.rounds:
        notes.append(Note("way_quicker_through", name=harms[0]))
    if ability and target:
        notes += _drawbacks(plan.battle, Use(actor=actor, item=ability, at=(target,)))
    moves = [
        worded(battle, replace(move, round=move.round + waited), (target,) if target else ())
        for move in plan.moves
    ]
    return replies.WayAdvice(
        request_id, True, moves, rounds, with_dash.rounds + waited, round(chance, 6), [*notes, *mounted]
    )


def _turn_is_over(battle: Battle, actor: str) -> bool:
    """A rider and its mount may move in the turn of either, and a readied move is made in anyone's."""
    if battle.turn is None or ways.promised(battle, actor):
        return False
    places = TurnOrder(battle).places
    movers = (actor, battle.steed(actor))
    return all(places.get(each, len(places)) < places.get(battle.turn, -1) for each in movers)


def _risks(mover: str, plan: ways.Plan, chance: float) -> Iterator[Note]:
    if provoked := tuple(enemy for move in plan.moves for enemy in move.provokes):
        yield Note("way_provokes", mover, provoked)
    if plan.rolls:
        yield Note("way_rolls", values={"rolls": plan.rolls, "percent": round(100 * chance)})
    yield from (Note("way_crosses", name=name) for move in plan.moves for name in move.crosses)


def _mount_offer(
    battle: Battle,
    actor: str,
    plan: ways.Plan | None,
    waited: int,
    planned: Callable[[Battle], ways.Plan | None],
) -> list[Note]:
    """An ally of a larger size at hand, if riding it would be quicker than the plan."""
    if (plan and plan.rounds == 1) or actor in battle.carried:
        return []
    allies = areas.allies_among(battle, actor, reach.within(battle, actor, "zone"))
    for mount in [each for each in allies if sizes.steps_larger(battle, each, actor) > 0][:_MOST_MOUNTS]:
        riding = battle.fork()
        with suppress(RefusalError):
            engine.play(riding, Carry(mount, actor, "ride"))
            if (ridden := planned(riding)) and (plan is None or ridden.rounds < plan.rounds):
                return [Note("way_mount", actor, (mount,), values={"rounds": ridden.rounds + waited})]
    return []


def _merit(battle: Battle, actor: str, other: str) -> tuple[bool, ...]:
    """Whom to go for in a zone: one who can be got at, an enemy, and one who is close, in that order."""
    beyond = battle.cut_off(actor, other) or (
        other in battle.aloft and not battle.creatures[battle.steed(actor)].flies
    )
    return beyond, not battle.enemies(actor, other), other not in battle.melee_of(actor)


def _why_not(battle: Battle, actor: str, target: str | None, zone: str) -> Note:
    mover = battle.creatures[battle.steed(actor)]
    if target and battle.cut_off(actor, target):
        return Note("cut_off", actor, (target,))
    if speed.immobile(battle, mover):
        return Note("cannot_move", mover.id)
    if target and target in battle.aloft and not mover.flies:
        return Note("aloft_out_of_reach", actor, (target,))
    if feared := attitudes.feared(battle, mover.id):
        return Note("too_afraid", mover.id, tuple(feared))
    here = battle.zone_of(actor)
    for _ in battle.field:
        if (step := battle.field.next_toward(here, zone) if here != zone else None) is None:
            break
        guards = doorways.guards_between(battle, here, step)
        if enemies := tuple(guard for guard in guards if battle.enemies(mover.id, guard)):
            return Note("guarded", mover.id, enemies)
        here = step
    return Note("no_way")


def _drawbacks(battle: Battle, use: Use) -> list[Note]:
    """What would spoil the use at the end of the plan: disadvantage, allies caught, or a refusal."""
    after = battle.fork()
    after.layout = Layout()  # Its token has not moved, and may shift for free to find a line.
    try:
        engine.play(after, use)
    except QuestionError:
        return []
    except RefusalError as refusal:
        return [refusal.reason] if refusal.reason.code in _NOT_MENDED_BY_MOVING else []
    assert use.item
    harmful = use.item.affects == "creatures" and bands.convert(use.item).area != "none"
    allies = areas.allies_among(battle, use.actor, after.outcome.targets or ()) if harmful else ()
    return [*after.outcome.disadvantage, *([Note("way_catches_allies", others=allies)] if allies else ())]


def worded(battle: Battle, tried: Tried, toward: tuple[str, ...]) -> replies.Move:
    """A player is not told a zone's name, but that the move leads `toward` these creatures."""
    event: Walk | None = tried.event
    if isinstance(event, Engage):
        note = Note("plan_engage", others=(event.target,))
    elif isinstance(event, Leave) and event.aloft is not None:
        note = Note("plan_take_off" if event.aloft else "plan_land")
    elif not isinstance(event, Go):
        note = Note("plan_leave" if battle.outsiders(battle.steed(tried.event.actor)) else "plan_step_out")
    elif battle.knows_zones:
        note = Note("plan_fly" if event.aloft else "plan_go", zones=(event.zone,))
    else:
        note, event = Note("plan_toward", others=toward) if toward else Note("plan_elsewhere"), None
    return replies.Move(note, event, tried.round, tried.provokes, tried.roll)
