"""Keeping the state and the tokens in step: tokens that moved without a drag, and those still to be moved."""

from collections.abc import Collection, Mapping
from zlib import crc32

import msgspec

from ..rules import carrying, doorways, engine, mending
from ..rules.events import Found
from ..rules.record import Point
from ..rules.state import CreatureState, carriers
from .escorting import Escort
from .geometry import Canvas
from .gestures import destination


def fingerprint(canvas: Canvas) -> int:
    """Changes whenever a zone is drawn, reshaped or removed."""
    outlines = [(z.id, z.shape, z.bottom, z.top, z.levels) for z in canvas.drawn.values()]
    return crc32(msgspec.msgpack.encode(outlines)) if outlines else 0


def catch_up(canvas: Canvas, *, redrawn: bool) -> None:
    """Treat each token that has moved without a drag, as during an outage, as placed there by the GM."""
    battle, strayed = canvas.battle, []
    for creature, token in canvas.tokens.items():
        spot = battle.kept[creature].spot
        if spot.at == token.at:
            if spot.stale:
                battle.put(creature, token.at)
        elif spot.at is None:
            battle.put(creature, token.at)
            _locate(canvas, creature)
        elif spot.stale != token.at:
            # Foundry rounds what we write, so a token within a pixel has not moved.
            if abs(spot.at[0] - token.at[0]) > 1 or abs(spot.at[1] - token.at[1]) > 1:
                strayed.append(creature)
            else:
                battle.put(creature, token.at)
    if redrawn:
        for creature in canvas.tokens:
            _locate(canvas, creature)
        mending.mend(battle)

    if strayed:
        _find(canvas, strayed)


def _find(canvas: Canvas, strayed: list[str]) -> None:
    battle, escort = canvas.battle, Escort(canvas)
    carried = battle.carried
    were = {creature: battle.kept[creature].spot for creature in strayed}
    for creature in strayed:
        battle.put(creature, canvas.tokens[creature].at)
    for creature in strayed:
        borne = creature in carried and (
            carried[creature].told or not were.keys().isdisjoint(carriers(carried, creature))
        )
        if not borne:
            _relocate(canvas, creature, were[creature].at)
    for creature in strayed:
        _locate(canvas, creature)
    mending.mend(battle)
    carrying.settle(battle)
    escort.follow(placed=were)


def _locate(canvas: Canvas, creature: str) -> None:
    """A creature is always in the zone where its token stands (R39)."""
    battle = canvas.battle
    zone = canvas.zone_at(canvas.standing(creature), battle.zone_of(creature))
    if zone != battle.zone_of(creature):
        engine.play(battle, Found(creature, zone, in_melee=True))


def locate_placed(
    canvas: Canvas, before: Mapping[str, CreatureState], dropped: Collection[Point] = ()
) -> None:
    """After an event, give each token that we have moved the zone in which we found it a place."""
    battle = canvas.battle
    if battle.kept == before:
        return
    changed = [c for c, kept in battle.kept.items() if kept is not before[c]]
    for creature in changed:
        at = battle.kept[creature].spot.at
        if creature in canvas.tokens and at != before[creature].spot.at and at not in dropped:
            battle.set_zone((creature,), canvas.zone_at(canvas.standing(creature), battle.zone_of(creature)))
    if any(c in battle.melees and battle.zone_of(c) != before[c].spot.zone for c in changed):
        mending.mend(battle)
        mending.settle(battle)


def _relocate(canvas: Canvas, creature: str, was: Point | None) -> None:
    """Find the zone and melee of one token that has moved, with every other token where it is now."""
    battle, token = canvas.battle, canvas.tokens[creature]
    battle.put(creature, was)
    zone, target = destination(
        canvas, creature, token, settled=False, together=tuple(battle.with_load((creature,)))
    )
    battle.put(creature, token.at)
    engine.play(battle, Found(creature, zone, target))


def facing(canvas: Canvas, newcomers: list[str]) -> list[tuple[str, str]]:
    """Pairs of a newcomer and an enemy whose tokens stand side by side, and who so start in melee (H4)."""
    battle = canvas.battle
    fighting = {c.id for c in battle.creatures.values() if not (c.hidden or c.bystander)}
    return [
        (newcomer, other)
        for newcomer in newcomers
        if newcomer in fighting and newcomer in canvas.tokens
        for other in canvas.touching(newcomer, canvas.standing(newcomer))
        if other in fighting
        and battle.enemies(newcomer, other)
        and doorways.may_meet(battle, map(battle.zone_of, (other, newcomer)))
    ]


def heights_to_write(canvas: Canvas, dropped: dict[str, float]) -> dict[str, float | None]:
    """The elevation of each creature that is not as high as the table has it; none if it has no token."""
    battle, tokens = canvas.battle, canvas.tokens
    changed = [
        c for c, to in battle.elevations.items() if c in tokens and to != dropped.get(c, tokens[c].elevation)
    ]
    changed += (c for c, to in dropped.items() if to != canvas.standing(c).elevation)
    return {
        creature: canvas.standing(creature).elevation if creature in tokens else None
        for creature in (*changed, *sorted(battle.aloft ^ canvas.aloft))
    }


def positions_to_write(canvas: Canvas, dropped: dict[str, Point]) -> dict[str, Point]:
    """Where to put each token that is not where the state has it. `dropped` overrides the table."""
    battle, writes = canvas.battle, {}
    for creature, token in canvas.tokens.items():
        spot, actual = battle.kept[creature].spot, dropped.get(creature, token.at)
        if spot.at != actual and spot.at is not None:
            writes[creature] = spot.at
            battle.put(creature, spot.at, actual)
        elif spot.stale:
            battle.put(creature, spot.at)
    return writes
