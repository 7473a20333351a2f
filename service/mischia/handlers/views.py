"""The fight as the GM sees it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

from msgspec import Raw

from ..canvas import borders, placing, templates
from ..canvas.geometry import Canvas
from ..canvas.layout import CanvasLayout
from ..protocol import MAX_REPLY_BYTES, MalformedError
from ..protocol.replies import (
    AdjustmentView,
    Allowance,
    AuraView,
    CarriedView,
    CauseView,
    EffectView,
    GmView,
    GuardView,
    Line,
    Mark,
    MomentView,
    Promised,
    StepView,
    ZoneView,
)
from ..rules import archive, carrying, departures, doorways, exposure, history, opportunity, speed
from ..rules.battle import Battle
from ..rules.facts import PARTY, Creature
from ..rules.state import StatusCause

Circles = dict[str, tuple[float, float, float] | None]

_MOST_AURAS = 10


def gm_view(canvas: Canvas, order: list[str]) -> GmView:
    battle = canvas.battle
    state = battle.state
    circles = {e.id: placing.circle(canvas, e) if e.patch else e.circle for e in battle.lasting}
    effects, guards = _effects(battle, circles), doorways.all_guards(battle)
    return GmView(
        round=state.round,
        turn=battle.turn,
        order=order,
        melees=battle.all_melees(),
        adjustments=[
            AdjustmentView(c, each.points, each.because) for c, each in battle.having("adjustment").items()
        ],
        marks=_marks(canvas, circles),
        zones=_zones(battle),
        effects=effects,
        auras=auras_over(battle.creatures, effects) if effects else [],
        allowances=_allowances(battle),
        aloft=sorted(battle.aloft),
        carried=[CarriedView(c, each.by, each.how) for c, each in sorted(battle.carried.items())],
        away=battle.away,
        can_undo=bool(state.undo),
        undo=_step(battle, state.undo),
        redo=_step(battle, state.redo),
        causes=_causes(battle),
        guards=[GuardView(creature, beyond) for (_, beyond), each in guards.items() for creature in each],
        lines=[*_lines(canvas, guards)] if guards or battle.field.walls else [],
        offers=[*departures.offers(battle), *carrying.offers(battle)],
        templates=templates.of_effects(canvas),
    )


def _lines(canvas: Canvas, guards: dict[tuple[str, str], list[str]]) -> Iterator[Line]:
    layout = CanvasLayout(canvas)

    def levels(zone: str, beyond: str) -> tuple[str, ...]:
        return (canvas.drawn.get(zone) or canvas.drawn[beyond]).levels

    for wall in canvas.battle.field.walls:
        if gaps := layout.borders.between(*wall.across):
            kind: Literal["solid", "wall"] = "solid" if "solid" in wall.traits else "wall"
            yield Line(kind, borders.lines(gaps), levels(*wall.across), wall.name, [])
    for way, keepers in layout.filled().items() if guards else ():
        if (way.zone, way.beyond) in guards:
            yield Line("guard", borders.lines(way.gaps), levels(way.zone, way.beyond), "", keepers)


def _step(battle: Battle, steps: tuple[Raw, ...]) -> StepView | None:
    label = archive.last_label(steps)
    return StepView(label.id, history.worded(battle, label)) if label else None


def _causes(battle: Battle) -> list[CauseView]:
    return [
        CauseView(creature, cause.status, cause.source, _end(cause), cause.save, bool(cause.concentration))
        for creature, causes in battle.having("causes").items()
        for cause in causes
        if cause != StatusCause(cause.status)
    ]


def _end(cause: StatusCause) -> MomentView | None:
    return MomentView(cause.until.round, cause.until.turn, cause.until.end) if cause.until else None


def _zones(battle: Battle) -> list[ZoneView]:
    field = battle.field
    zones = {
        zone: ZoneView(
            zone,
            (field.made.get(zone) or field.map[zone]).name,
            field.neighbours(zone),
            [],
            zone in field.difficult,
            zone in field.obscuring,
            zone if zone in field.made else None,
            [z for z in field.neighbours(zone) if field.obstacle(zone, z)] if field.obstacles else [],
            *(field.sight(zone) if field.has_screens else ([], None)),
            field.map[field.ground(zone)].cover,
            field.is_dark(zone) or zone in field.darkness,
        )
        for zone in field
    }
    for creature, kept in battle.kept.items():
        zones[kept.spot.zone].creatures.append(creature)
    for each in battle.notable:
        if "lair" in each.traits:
            zones[battle.zone_of(each.id)].creatures.remove(each.id)
    return list(zones.values())


def _marks(canvas: Canvas, circles: Circles) -> list[Mark]:
    battle, marks = canvas.battle, []
    for effect in battle.lasting:
        if circle := circles[effect.id]:
            ground = canvas.drawn.get(battle.field.ground(effect.id))
            clip = ground.shape if ground else ()
            marks.append(
                Mark(
                    circle,
                    clip,
                    *(trait in effect.traits for trait in ("difficult", "obscuring", "darkness")),
                )
            )
    return marks


def _effects(battle: Battle, circles: Circles) -> list[EffectView]:
    effects, listed = [], 0
    for index, e in enumerate(exposure.in_force(battle)):
        standing = index >= len(battle.lasting)
        inside, spared = exposure.covered(battle, e), [] if standing else exposure.spared(battle, e)
        listed += sum(map(len, inside + spared)) + len(inside) + len(spared)
        if listed > MAX_REPLY_BYTES:
            message = f"Effects cover so many creatures that the reply would pass {MAX_REPLY_BYTES} bytes."
            raise MalformedError("limit", "$.table.creatures", message)
        lies = circles.get(e.id), e.patch, e.across
        effects.append(
            EffectView(e.id, e.name, e.owner, e.area, e.traits, e.base, inside, standing, spared, *lies)
        )
    return effects


def auras_over(creatures: Mapping[str, Creature], effects: Iterable[EffectView]) -> list[AuraView]:
    covered: dict[str, set[str]] = {}
    for effect in effects:
        if "aura" in effect.traits:
            covered.setdefault(effect.name, set()).update(effect.creatures)
    names: dict[str, list[str]] = {}
    for name, inside in covered.items():
        for creature in inside:
            names.setdefault(creature, []).append(name)
    return [AuraView(c, names[c][:_MOST_AURAS]) for c in sorted(names) if creatures[c].side == PARTY]


def _allowances(battle: Battle) -> list[Allowance]:
    """Most creatures have nothing that bears on their moves and reaction but what they have spent."""
    notable, allowances = {creature.id for creature in battle.notable}, []
    for id, creature in battle.creatures.items():
        kept = battle.kept[id]
        if id in notable or creature.changes or not creature.speed or speed.is_slowed(kept):
            moves, reaction = speed.usable_moves(battle, creature), opportunity.has_reaction(battle, creature)
        else:
            moves, reaction = speed.unspent(kept), not kept.reactions
        promised: Promised = (
            "teleport" if kept.teleport is not None else None if kept.ready == "move" else kept.ready
        )
        allowances.append(Allowance(id, moves, reaction, kept.disengaged, promised))
    return allowances
