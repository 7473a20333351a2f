"""Where an area goes and whom it catches (H10, H11, R19-R21)."""

from collections.abc import Iterable
from dataclasses import dataclass

from . import exposure, reach
from .ability import Ability
from .bands import Conversion
from .battle import Battle
from .outcomes import Ask, Choice, Note, QuestionError

ZONE_CHOICE = "zone:"
"""The prefix of the id of a choice that is an empty zone. Any other choice has one of its creatures' ids."""

_AROUND = frozenset({"emanation", "sphere", "circle", "cylinder"})


@dataclass(slots=True)
class Aim:
    """What the user pointed at. A `loose` aim may need a question, and an `answered` one has had it."""

    at: list[str]
    zones: list[str]
    loose: bool = False
    answered: bool = False


@dataclass(frozen=True, slots=True)
class Unit:
    """What an area takes whole: one melee, or one zone."""

    zone: str
    creatures: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Spread:
    """How an area is laid down: on up to `most` melees or zones within `band`, perhaps all in `one_zone`."""

    by_melee: bool
    band: reach.Band
    most: int
    one_zone: bool


def spread(ability: Ability, conversion: Conversion) -> Spread:
    far = conversion.range in reach.FAR
    if conversion.area == "melee":
        return Spread(
            True, "far" if far else "near" if conversion.range == "near" else "melee", ability.areas, False
        )
    close: reach.Band = "near" if conversion.range == "near" else "zone"
    band: reach.Band = "far" if far or conversion.area == "battlefield" else close
    if conversion.melees:
        return Spread(True, band, conversion.melees, conversion.area == "zone")
    return Spread(False, band, ability.areas, False)


def covers_all(conversion: Conversion) -> bool:
    return conversion.area == "battlefield" and not conversion.melees


def units(battle: Battle, actor: str, how: Spread) -> list[Unit]:
    """Every melee or zone that the area could be laid on."""
    if how.by_melee:
        melees = {battle.melee_of(c)[0]: battle.melee_of(c) for c in reach.within(battle, actor, how.band)}
        return [_melee_unit(battle, actor, first) for first in melees]
    here = battle.zone_of(actor)
    if how.band == "far":
        return battlefield(battle, battle.vantage(actor))
    near = (
        zone
        for zone in (here, *battle.field.neighbours(here))
        if reach.reaches_zone(battle, here, how.band, zone)
    )
    return [Unit(zone, tuple(battle.in_zone(zone))) for zone in near]


def _melee_unit(battle: Battle, actor: str, member: str) -> Unit:
    """A melee that lies across a link counts as in the user's own zone, if it reaches into that (R39)."""
    here, melee = battle.zone_of(actor), battle.melee_of(member)
    return Unit(here if battle.is_near(here, member) else battle.zone_of(melee[0]), melee)


def battlefield(battle: Battle, origin: str | None) -> list[Unit]:
    """Every zone that is not screened from that one (R32)."""
    zones: dict[str, list[str]] = {zone: [] for zone in battle.field.open_to(origin)}
    for creature, kept in battle.kept.items():
        if kept.spot.zone in zones:
            zones[kept.spot.zone].append(creature)
    return [Unit(zone, tuple(inside)) for zone, inside in zones.items()]


def origin_of(battle: Battle, actor: str, conversion: Conversion, aim: Aim) -> str:
    """Where a battlefield-sized area starts: in its user's zone, unless it has the range and is aimed."""
    pointed = [*aim.zones, *map(battle.zone_of, aim.at)] if conversion.range in reach.FAR else []
    return next(iter(pointed), battle.zone_of(actor))


def lay(battle: Battle, actor: str, ability: Ability, conversion: Conversion, aim: Aim) -> list[Unit]:
    """The melees or zones that the area takes. Asks when there is a real choice."""
    if covers_all(conversion):
        origin = origin_of(battle, actor, conversion, aim)
        reach.require_zones(battle, actor, "far", [origin])
        return battlefield(battle, origin)
    how = spread(ability, conversion)
    if aim.loose and conversion.range == "self" and (ability.shape in _AROUND or "aura" in ability.traits):
        aim.at.clear()
    reach.require(battle, actor, how.band, aim.at)
    reach.require_zones(battle, actor, how.band, aim.zones)
    beyond = [c for c in aim.at if not how.by_melee and reach.reaches(battle, actor, how.band, c)]
    reach.require_zones(battle, actor, how.band, [*map(battle.zone_of, beyond)])

    taken = _pointed(battle, actor, how, aim)
    fits = len(taken) <= how.most and not (how.one_zone and _in_several_zones(battle, taken))
    if not fits and not aim.loose:
        if how.by_melee and len(taken) > how.most:
            battle.refuse(Note("too_many_melees", values={"most": how.most}), Note("try_fewer"))
        else:
            battle.refuse(Note("too_far_apart"), Note("try_together"))
        return taken
    if aim.answered or (fits and taken and (not aim.loose or len(taken) == how.most)):
        return taken
    return _complete(battle, actor, ability, conversion, aim, taken if fits else [])


def _in_several_zones(battle: Battle, melees: list[Unit]) -> bool:
    zones = [{*map(battle.zone_of, melee.creatures)} for melee in melees]
    return bool(zones) and not set.intersection(*zones)


def _pointed(battle: Battle, actor: str, how: Spread, aim: Aim) -> list[Unit]:
    if how.by_melee:
        return list({_melee_unit(battle, actor, c): None for c in aim.at})
    zones = dict.fromkeys([*aim.zones, *map(battle.zone_of, aim.at)])
    return [Unit(zone, tuple(battle.in_zone(zone))) for zone in zones]


def _complete(
    battle: Battle, actor: str, ability: Ability, conversion: Conversion, aim: Aim, taken: list[Unit]
) -> list[Unit]:
    how = spread(ability, conversion)
    possible = units(battle, actor, how)
    only_zone = not how.by_melee and len([*battle.field] if how.band == "far" else possible) == 1
    if how.band == "melee" or only_zone:
        return [unit for unit in possible if actor in unit.creatures or not how.by_melee]
    if how.by_melee and (aim.zones or (taken and how.one_zone)):
        possible = [unit for unit in possible if unit.zone in (aim.zones or (taken[0].zone,))]

    skip = actor if conversion.range == "self" else None
    offers = {
        unit: choice
        for unit in possible
        if (choice := _choice(battle, actor, ability, unit, how, skip, unit in taken)) is not None
    }
    hostile = [unit for unit, choice in offers.items() if len(choice.allies) < len(choice.creatures)]
    if taken and all(unit in taken for unit in hostile):
        return taken
    harmless = not any(choice.allies for choice in offers.values())
    together = not how.one_zone or len({unit.zone for unit in offers}) == 1
    if not offers or (len(offers) == 1 and hostile) or (harmless and together and len(offers) <= how.most):
        return list(offers)
    prompt = Note("ask_melees" if how.by_melee else "ask_zones", values={"most": how.most})
    raise QuestionError(Ask("aim", prompt, tuple(offers.values()), how.most, conversion.why))


def _choice(
    battle: Battle, actor: str, ability: Ability, unit: Unit, how: Spread, skip: str | None, chosen: bool
) -> Choice | None:
    present = (c for c in unit.creatures if c != skip and battle.creatures[c].present)
    seen = tuple(
        c for c in present if battle.known(c) and not exposure.misses(battle, ability.traits, actor, c)
    )
    if seen:
        return Choice(seen[0], seen, allies_among(battle, actor, seen), unit.zone, chosen)
    if not how.by_melee and battle.knows_zones:
        return Choice(ZONE_CHOICE + unit.zone, zone=unit.zone, chosen=chosen)
    return None


def allies_among(battle: Battle, actor: str, creatures: Iterable[str]) -> tuple[str, ...]:
    return tuple(creature for creature in creatures if not battle.enemies(actor, creature))
