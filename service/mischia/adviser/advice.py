"""Putting what the adviser finds into replies, with no zone named to a player."""

from contextlib import suppress

from ..protocol import replies
from ..rules import areas, attacks, bands, engine, item_use, opportunity, reach, speed, walking, walls
from ..rules.ability import Ability, RangeBand
from ..rules.battle import Battle
from ..rules.events import Carry, Dash, Disengage, Engage, Go, Leave, Ready, Release, Use, Walk
from ..rules.outcomes import Note, QuestionError, RefusalError
from . import aims, ways
from .ways import Burden, Tried, attempt

_MOST_TRIED = 50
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
    plan = None if selfish else ways.best(battle, actor, target, reached, burden)
    mover = battle.steed(actor)
    if plan is None:
        why = Note("no_reach") if selfish else _why_not(battle, actor, target)
        return replies.WayAdvice(request_id, False, [], 0, 0, 0, [why])

    with_dash = plan
    if plan.rounds > 1 and battle.creatures[mover].able:
        dashed = battle.fork()
        engine.play(dashed, Dash(mover))
        with_dash = ways.best(dashed, actor, target, reached, burden) or plan
    chance = _ROLL_CHANCE**plan.rolls

    if plan.rounds > 1:
        notes = [Note("way_rounds", actor, values={"rounds": plan.rounds})]
    else:
        notes = [Note("way_this_round" if plan.moves else "way_now", actor)]
    if with_dash.rounds < plan.rounds:
        notes.append(Note("way_dash_action" if ability and with_dash.rounds == 1 else "way_dash"))
    if provoked := tuple(enemy for move in plan.moves for enemy in move.provokes):
        notes.append(Note("way_provokes", mover, provoked))
    if plan.rolls:
        notes.append(Note("way_rolls", values={"rolls": plan.rolls, "percent": round(100 * chance)}))
    notes += (Note("way_crosses", name=name) for move in plan.moves for name in move.crosses)
    if ability and target:
        notes += _disadvantages(plan.battle, Use(actor=actor, item=ability, at=(target,)))
    moves = [_move(battle, move, (target,) if target else ()) for move in plan.moves]
    return replies.WayAdvice(request_id, True, moves, plan.rounds, with_dash.rounds, round(chance, 6), notes)


def _merit(battle: Battle, actor: str, other: str) -> tuple[bool, ...]:
    """Whom to go for in a zone: one who can be got at, an enemy, and one who is close, in that order."""
    beyond = battle.cut_off(actor, other) or (
        other in battle.aloft and not battle.creatures[battle.steed(actor)].flies
    )
    return beyond, not battle.enemies(actor, other), other not in battle.melee_of(actor)


def _why_not(battle: Battle, actor: str, target: str | None) -> Note:
    mover = battle.creatures[battle.steed(actor)]
    if target and battle.cut_off(actor, target):
        return Note("cut_off", actor, (target,))
    if speed.immobile(battle, mover):
        return Note("cannot_move", mover.id)
    if target and target in battle.aloft and not mover.flies:
        return Note("aloft_out_of_reach", actor, (target,))
    return Note("no_way")


def _disadvantages(battle: Battle, use: Use) -> list[Note]:
    after = battle.fork()
    with suppress(QuestionError, RefusalError):
        engine.play(after, use)
    return after.outcome.disadvantage


def _move(battle: Battle, tried: Tried, toward: tuple[str, ...]) -> replies.Move:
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


def best_aims(request_id: str, battle: Battle, actor: str, ability: Ability) -> replies.AimsAdvice:
    conversion = bands.convert(ability)
    links = _links(battle, actor, conversion.range) if ability.wall else []
    if conversion.area == "none":
        return replies.AimsAdvice(request_id, [], [Note("no_area")], links)
    by_zone = battle.knows_zones and not areas.spread(ability, conversion).by_melee
    found = []
    for catch in aims.ranked(battle, actor, ability):
        units, caught = catch.units, {*catch.enemies, *catch.allies}
        at = [] if by_zone else [next(c for c in unit.creatures if c in caught) for unit in units]
        found.append(replies.Aim(at, [unit.zone for unit in units if by_zone], catch.enemies, catch.allies))
    notes = [*conversion.why, *([] if found or links else [Note("no_aims")])]
    return replies.AimsAdvice(request_id, found, notes, links)


def _links(battle: Battle, actor: str, band: RangeBand) -> list[replies.LinkAim]:
    links = walls.links_in_range(battle, actor, band)
    if links and not battle.knows_zones:
        return [replies.LinkAim(Note("across_some"), None)]
    return [replies.LinkAim(Note("across_link", zones=link), link) for link in links]


def now(
    request_id: str, battle: Battle, actor: str, abilities: list[Ability], burden: Burden
) -> replies.NowAdvice:
    mover = battle.creatures[battle.steed(actor)]
    moves: list[replies.Move] = []
    for event in ways.walks(battle, actor, _ways_in(battle, actor)):
        if result := attempt(battle, burden.on(event)):
            there = battle.in_zone(event.zone) if isinstance(event, Go) else []
            move = _move(battle, result[1], tuple(c for c in there if battle.creatures[c].present))
            if move.event or move not in moves:
                moves.append(move)
    if mover.able and not speed.immobile(battle, mover):
        moves.append(_action(Note("plan_dash"), Dash(mover.id)))
        if opportunity.on_leaving(battle, mover) and not battle.kept[mover.id].disengaged:
            moves.append(_action(Note("plan_disengage"), Disengage(mover.id)))
        waiting = battle.turn is not None and battle.steed(battle.turn) != mover.id
        if waiting and opportunity.has_reaction(battle, mover) and battle.kept[mover.id].ready == "move":
            moves.append(_action(Note("plan_ready"), Ready(actor)))

    needed = [(ways.band_of(ability), attacks.strikes(ability)) for ability in abilities]
    within = {
        (band, strikes): reach.within(battle, actor, band, strikes=strikes) for band, strikes in set(needed)
    }
    reaches = [
        replies.Reach(conversion.range, conversion.area, conversion.melees, within[each])
        for conversion, each in zip(map(bands.convert, abilities), needed, strict=True)
    ]
    return replies.NowAdvice(
        request_id, speed.usable_moves(battle, mover), moves, reaches, _carrying(battle, actor)
    )


def _action(note: Note, event: Dash | Disengage | Ready | Carry | Release) -> replies.Move:
    return replies.Move(note, event, 0, [], False)


def _ways_in(battle: Battle, actor: str) -> list[str]:
    """One creature of each other melee of the zone, an enemy if it has one."""
    found: dict[str, str] = {}
    for other in sorted(reach.within(battle, actor, "zone"), key=lambda c: not battle.enemies(actor, c)):
        found.setdefault(battle.melee_of(other)[0], other)
    found.pop(battle.melee_of(actor)[0], None)
    return list(found.values())


def _carrying(battle: Battle, actor: str) -> list[replies.Move]:
    """Each legal way to let go, then to mount, grapple or swallow. Only the GM is offered swallowing."""
    wishes: list[tuple[Note, Carry | Release]] = []
    for creature, carried in battle.carried.items():
        if carried.by == actor:
            wishes.append((Note("plan_release", others=(creature,)), Release(creature)))
        elif creature == actor:
            wishes.append(
                (Note("plan_dismount" if carried.how == "ride" else "plan_break_free"), Release(actor))
            )
    near = [other for other in reach.within(battle, actor, "zone") if other != actor][:_MOST_TRIED]
    for other in near:
        if not battle.enemies(actor, other):
            wishes.append((Note("plan_mount", others=(other,)), Carry(other, actor, "ride")))
        if other in battle.melee_of(actor):
            wishes.append((Note("plan_grapple", others=(other,)), Carry(actor, other, "grapple")))
            if not battle.player:
                wishes.append((Note("plan_swallow", others=(other,)), Carry(actor, other, "swallow")))
    return [_action(note, event) for note, event in wishes if _legal(battle, event)]


def _legal(battle: Battle, event: Carry | Release) -> bool:
    try:
        engine.play(battle.fork(), event)
    except RefusalError:
        return False
    return True
