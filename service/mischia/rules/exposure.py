"""Whom the lasting effects cover, and reporting each of them at most once a turn (R25, R26)."""

from collections.abc import Collection, Iterable, Mapping

from . import bands
from .ability import Trigger
from .battle import Battle
from .outcomes import Exposure, Note
from .state import Lasting

Coverage = dict[str, set[str]]


def in_force(battle: Battle) -> list[Lasting]:
    """The effects that were cast, then the auras that creatures always have, such as a paladin's."""
    standing = [
        Lasting(
            f"{aura.identifier[:80]}@{creature.id[:100]}",
            aura.called,
            creature.id,
            bands.convert(aura).area,
            traits=(*aura.traits, "aura"),
            triggers=aura.triggers,
            affects=aura.affects,
        )
        for creature in battle.notable
        if creature.auras and creature.able and creature.id in battle.creatures
        for aura in creature.auras
    ]
    return [*battle.lasting, *standing]


def misses(battle: Battle, traits: Collection[str], user: str | None, creature: str) -> bool:
    """Whether an area cannot touch one who is within it: aloft, swallowed, or cut off from its user."""
    if creature in battle.aloft and "ground" in traits:
        return True
    if creature == user or not (battle.away or battle.carried or battle.burrowing):
        return False
    if user is None and creature in battle.burrowing:
        return True
    return battle.swallower(creature) is not None or (user is not None and battle.cut_off(user, creature))


def affected(battle: Battle, effect: Lasting, creature: str) -> bool:
    """Whether the effect would touch this creature, were it inside."""
    if not battle.creatures[creature].present or misses(battle, effect.traits, effect.bearer, creature):
        return False
    if creature == effect.owner and "aura" in effect.traits:
        return effect.affects == "allies"
    if effect.spares is not None:
        return creature not in effect.spares
    if effect.affects in ("allies", "enemies") and effect.owner in battle.creatures:
        return battle.enemies(effect.owner, creature) == (effect.affects == "enemies")
    return True


def spared(battle: Battle, effect: Lasting) -> list[str]:
    if effect.spares is None and effect.affects not in ("allies", "enemies"):
        return []
    others = (c for c in battle.creatures.values() if c.present and c.id != effect.bearer)
    return [creature.id for creature in others if not affected(battle, effect, creature.id)]


def aura_reaches(battle: Battle, aura: Lasting, zone: str, melee: Collection[str]) -> bool:
    if aura.area == "battlefield":
        return not battle.field.screened(battle.zone_of(aura.owner), zone)
    return zone == battle.zone_of(aura.owner) if aura.area == "zone" else aura.owner in melee


def covered(battle: Battle, effect: Lasting) -> list[str]:
    inside: Iterable[str]
    if effect.base is not None:
        zones = {zone for zone in battle.field.made if effect.id in battle.field.layers(zone)}
        inside = (creature for creature, kept in battle.kept.items() if kept.spot.zone in zones)
    elif effect.patch:
        inside = effect.holds
    elif effect.wall:
        inside = ()
    elif effect.area == "battlefield":
        zones = {*battle.field.open_to(battle.zone_of(effect.owner) if effect.bearer else effect.origin)}
        inside = (creature for creature in battle.creatures if battle.zone_of(creature) in zones)
    elif effect.area == "zone":
        inside = battle.in_zone(battle.zone_of(effect.owner))
    else:
        inside = battle.melee_of(effect.owner)
    return [creature for creature in inside if affected(battle, effect, creature)]


def watched(battle: Battle) -> Coverage:
    """Who is now inside each effect that is triggered by coming into it."""
    return {
        effect.id: set(covered(battle, effect))
        for effect in in_force(battle)
        if "enter" in effect.triggers or "reached" in effect.triggers
    }


def harmful(battle: Battle) -> Coverage:
    """Who is now inside each effect that is not meant for allies."""
    return {each.id: set(covered(battle, each)) for each in in_force(battle) if each.affects != "allies"}


def report_arrivals(battle: Battle, before: Coverage, moved: set[str]) -> None:
    for effect in in_force(battle):
        if effect.id in before:
            new = [creature for creature in covered(battle, effect) if creature not in before[effect.id]]
            _report(battle, effect, [creature for creature in new if creature in moved], "enter")
            _report(battle, effect, [creature for creature in new if creature not in moved], "reached")


def report_moves_within(battle: Battle, before: Coverage, movers: list[str]) -> None:
    """Name those who have moved over an area, such as spike growth, in which every step hurts."""
    for effect in battle.lasting:
        if "exposes_within" in effect.traits and effect.id in before:
            _report(
                battle,
                effect,
                [c for c in dict.fromkeys(movers) if c in before[effect.id]],
                "enter",
                "within",
            )


def crossed(battle: Battle, creature: str, start: str) -> list[Lasting]:
    """The walls that harm a creature which has come from that zone to its present one (R33)."""
    walls = battle.field.walls_between(start, battle.zone_of(creature))
    return [wall for wall in walls if "enter" in wall.triggers and affected(battle, wall, creature)]


def report_crossings(battle: Battle, started: Mapping[str, str]) -> None:
    harmed = {mover: crossed(battle, mover, started[mover]) for mover in battle.moved}
    for wall in battle.field.walls:
        _report(battle, wall, [mover for mover, walls in harmed.items() if wall in walls], "enter")


def report_turn(battle: Battle, creature: str, trigger: Trigger) -> None:
    for effect in in_force(battle):
        if trigger in effect.triggers and creature in covered(battle, effect):
            _report(battle, effect, [creature], trigger)


def mark_reported(battle: Battle, effect: Lasting, creatures: Iterable[str]) -> None:
    for creature in creatures if effect.triggers else ():
        battle.update(creature, exposed=(*battle.kept[creature].exposed, effect.id))


def follow_acting(battle: Battle, actor: str | None) -> None:
    """At a table that keeps no turns, each new actor begins one in which all can be reported again."""
    if battle.turn is None and actor in battle.creatures and actor != battle.state.now.acting:
        battle.state.now.acting = actor
        for creature in battle.having("exposed"):
            battle.update(creature, exposed=())


def _report(battle: Battle, effect: Lasting, creatures: list[str], trigger: Trigger, how: str = "") -> None:
    if not creatures or trigger not in effect.triggers:
        return
    fresh = tuple(creature for creature in creatures if effect.id not in battle.kept[creature].exposed)
    if fresh:
        mark_reported(battle, effect, fresh)
        owner = effect.owner if effect.owner in battle.creatures else None
        battle.outcome.exposures.append(Exposure(effect.id, effect.name, owner, fresh, trigger))
        code = "exposed_across" if effect.wall else f"exposed_{how or trigger}"
        battle.note(Note(code, effect.bearer, fresh, name=effect.name))
