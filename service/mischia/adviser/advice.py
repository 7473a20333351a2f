"""The best aims, and all that a creature can do now, with no zone named to a player."""

from ..protocol import replies
from ..rules import (
    areas,
    attacks,
    bands,
    doorways,
    engine,
    opportunity,
    reach,
    rights,
    speed,
    walls,
)
from ..rules.ability import Ability, RangeBand
from ..rules.battle import Battle
from ..rules.events import Carry, Dash, Disengage, Go, Guard, Ready, Release
from ..rules.outcomes import Note, RefusalError
from . import aims, plans, ways
from .ways import Burden, attempt

_MOST_TRIED = 50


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
            move = plans.worded(battle, result[1], tuple(c for c in there if battle.creatures[c].present))
            if move.event or move not in moves:
                moves.append(move)
    if mover.able and not speed.immobile(battle, mover):
        moves += _guarding(battle, actor)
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


def _action(note: Note, event: Guard | Dash | Disengage | Ready | Carry | Release) -> replies.Move:
    return replies.Move(note, event, 0, [], False)


def _ways_in(battle: Battle, actor: str) -> list[str]:
    """One creature of each other melee in its zone or at the edge of it, an enemy if it has one."""
    found: dict[str, str] = {}
    for other in sorted(doorways.within_one_move(battle, actor), key=lambda c: not battle.enemies(actor, c)):
        found.setdefault(battle.melee_of(other)[0], other)
    found.pop(battle.melee_of(actor)[0], None)
    return list(found.values())


def _guarding(battle: Battle, actor: str) -> list[replies.Move]:
    """A token guards a drawn way by standing in it. A player is not told a zone's name, but who is beyond."""
    here, on_canvas = battle.field.ground(battle.zone_of(actor)), battle.kept[actor].spot.at is not None
    links = [zone for zone in battle.field.neighbours(here) if zone in battle.field.map]
    undrawn = (zone for zone in links if not (on_canvas and battle.layout.is_drawn(here, zone)))
    guards = [event for zone in undrawn if _legal(battle, event := Guard(actor, zone))]
    if battle.knows_zones:
        return [_action(Note("plan_guard", zones=(each.zone,)), each) for each in guards]
    beyond = (tuple(c for c in battle.in_zone(each.zone) if battle.creatures[c].present) for each in guards)
    return [
        replies.Move(Note("plan_guard_toward", others=each), None, 0, [], False) for each in beyond if each
    ]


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


def _legal(battle: Battle, event: Guard | Carry | Release) -> bool:
    """A player's grapple counts as legal, though it will take the GM's word."""
    try:
        engine.play(battle.fork(), event)
    except RefusalError as refusal:
        return refusal.reason == rights.request_in(battle, event)
    return True
