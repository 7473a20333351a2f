"""From an actor to a creature's speeds, traits and auras."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from ..rules.ability import Ability, SpeedChange
from ..rules.conditions import together
from ..rules.facts import Creature, CreatureTrait, Sense, Size
from . import catalogue
from .abilities import check_format
from .catalogue import Aura, names
from .lengths import UNITS
from .override import Bearer, Speed
from .speeds import beyond, change_of, in_feet, unexplained
from .summaries import ActorSummary, Effect

DEATH_SAVES = 3
EXHAUSTION_FEET = 5
EXHAUSTION_HALVES, EXHAUSTION_STOPS = 2, 5

_SENSES: dict[str, Sense] = {"blindsight": "blindsight", "darkvision": "darkvision", "truesight": "truesight"}
_SIZES: dict[str | None, Size] = {
    "tiny": "tiny",
    "sm": "small",
    "med": "medium",
    "lg": "large",
    "huge": "huge",
    "grg": "gargantuan",
}
_LOADS = {
    "exceedingCarryingCapacity": SpeedChange("encumbrance", -20, "half"),
    "heavilyEncumbered": SpeedChange("encumbrance", -20),
    "encumbered": SpeedChange("encumbrance", -10),
}
_TOLD_BY_TABLE: frozenset[CreatureTrait] = frozenset({"lair", "marker"})
_GROUNDING = frozenset({"prone", "burrowing"})


@dataclass(frozen=True, slots=True)
class _Facts:
    speed: float
    top_speed: float
    changes: tuple[SpeedChange, ...]
    traits: tuple[CreatureTrait, ...]
    auras: tuple[Ability, ...]
    statuses: tuple[str, ...]
    senses: dict[Sense, float]


def describe(creature: Creature, actor: ActorSummary) -> None:
    """Set the creature's speeds, size, senses, traits, auras and statuses. Raises FieldError if it cannot."""
    facts = _facts(actor, creature.statuses)
    creature.speed = facts.speed
    creature.top_speed = facts.top_speed
    creature.changes = facts.changes
    told = creature.traits and tuple(_TOLD_BY_TABLE.intersection(creature.traits).difference(facts.traits))
    creature.traits = facts.traits + told
    creature.auras = facts.auras
    creature.statuses = facts.statuses
    creature.senses = dict(facts.senses)
    creature.size = _SIZES.get(actor.size)
    creature.cr = actor.cr


@lru_cache(maxsize=1024)
def _facts(actor: ActorSummary, statuses: tuple[str, ...]) -> _Facts:
    statuses = tuple(status for status in statuses if status not in actor.immune)
    statuses += _fallen(actor, statuses)
    base = in_feet(actor.base, actor.units, "base")
    now = base if actor.now is None else in_feet(actor.now, actor.units, "now")
    senses, traits = _senses(actor), list[CreatureTrait]()
    changes: dict[str, SpeedChange] = {}
    applied = [*_exhaustion(actor), *_load(statuses)]
    auras: list[Ability] = []

    def bear(source: str, name: str, has: tuple[CreatureTrait, ...], speed: Speed | None) -> None:
        traits.extend(has)
        if speed:
            changes[source] = SpeedChange(source, speed.feet, speed.factor, name)

    for index, given in enumerate(actor.effects):
        effect = replace(given, source=names.known_at_all(given.source))
        change = change_of(effect, base, actor.units, f"effects[{index}]")
        applied += filter(None, [change])
        if change and (change.source not in changes or change.factor == "zero"):
            changes[change.source] = change
        if known := catalogue.passives("effects").get(effect.source):
            stopped = change is not None and change.factor == "zero"
            bear(effect.source, effect.name, known.traits, None if stopped else known.speed)
            statuses += tuple(status for status in known.statuses if status not in statuses)
            senses += known.senses.items()
    called = {names.known_as(item.source, spells=False): item.name for item in actor.items}
    for feature in actor.features:
        key = names.known_as(feature, spells=False) or ""
        if known := catalogue.passives("features").get(key):
            bear(key, "", known.traits + (known.modern if _is_modern(feature, actor) else ()), known.speed)
            auras += _aura(key, called.get(key), known.aura, dict(actor.levels))
            senses += known.senses.items()
    for effect, bearer in (*_set_by_gm(actor.effects, "effect"), *_set_by_gm(actor.items, "owner")):
        bear(names.known_at_all(effect.source) or "item", effect.name, bearer.traits, bearer.speed)
        if bearer.aura:
            aura = Ability(
                "self", effect.source, effect.name, affects="allies", traits=("aura",), area_band=bearer.aura
            )
            auras.append(aura)

    if not {"all", "nonmagical"}.isdisjoint(actor.ignores):
        traits.append("ignores_terrain")
    summon = actor.summon and names.known_as(actor.summon, spells=True)
    if summon in catalogue.markers() or (actor.type in (None, "npc") and actor.hp == 0):
        traits.append("marker")
    if now["fly"] > 0:
        traits.append("flies")
    if actor.hover and (now["fly"] or base["fly"]):
        traits.append("hovers")
    airborne = "hovering" in statuses or (actor.hover and now["fly"] > 0) or now["fly"] > now["walk"]
    if airborne and "flying" not in statuses and _GROUNDING.isdisjoint(statuses):
        statuses += ("flying",)
    others = max(speeds[kind] for speeds in (base, now) for kind in speeds if kind != "walk")
    felt = [change for change in changes.values() if change.feet or change.factor]
    felt += [*_exhaustion(actor), *_load(statuses)]
    if actor.legacy and "stunned" in statuses:
        felt.append(SpeedChange("stunned", factor="zero"))
    elif actor.now is not None and not together(tuple(statuses)).immobile:
        felt = _by_the_sheet(felt, applied, base, now, prone="prone" in statuses)
    return _Facts(
        speed=base["walk"] or (0 if others else now["walk"] or _default_speed(actor)),
        top_speed=others,
        changes=tuple(felt),
        traits=tuple(dict.fromkeys([*(sense for sense, _ in senses), *traits])),
        auras=tuple({aura.identifier: aura for aura in auras}.values())[:10],
        statuses=statuses,
        senses={sense: feet for sense, feet in sorted(senses) if feet > 0},  # The longest of each is last.
    )


def _senses(actor: ActorSummary) -> list[tuple[Sense, float]]:
    """Each with its reach in feet, which is 0 if unknown."""
    unit = UNITS.get(actor.sense_units or "ft", 1)
    pairs = (*actor.sense_ranges, *((name, 0) for name in actor.senses))
    return [(_SENSES[name], round(reach * unit, 4)) for name, reach in pairs if name in _SENSES]


def _by_the_sheet(
    felt: list[SpeedChange],
    applied: list[SpeedChange],
    base: dict[str, float],
    now: dict[str, float],
    *,
    prone: bool,
) -> list[SpeedChange]:
    """The changes, made to agree with the speed that dnd5e shows.

    `applied` are those that dnd5e itself should have made. `felt` counts each source once, and has what the
    catalogue and the GM add. The sheet may show either.
    """
    if not any(now.values()):
        crawls = prone and not base["walk"]  # dnd5e leaves the prone only their walking speed.
        explained = not any(base.values()) or crawls or any(change.factor == "zero" for change in felt)
        emptied = base["walk"] and not beyond(applied, base["walk"], 0)
        return felt if explained or emptied else [*felt, SpeedChange("sheet", factor="zero")]
    unseen = {change for change in applied if change.factor == "zero"}
    if base["walk"] and now["walk"] and beyond(applied, base["walk"], now["walk"]):
        flat = [replace(change, factor=None) for change in applied]
        if not beyond(flat, base["walk"], now["walk"]):
            unseen = {change for change in applied if change.factor}
    felt, applied = ([change for change in each if change not in unseen] for each in (felt, applied))
    if (
        base["walk"]
        and now["walk"]
        and all(beyond(each, base["walk"], now["walk"]) for each in (felt, applied))
    ):
        return [*felt, unexplained(applied, base["walk"], now["walk"])]
    return felt


def _is_modern(feature: str, actor: ActorSummary) -> bool:
    """Whether a feature is of the 2024 rules: by its own ending, or else by the world's."""
    return feature.endswith("-2024") or not (actor.legacy or feature.endswith(("-2014", "-legacy")))


def _fallen(actor: ActorSummary, statuses: tuple[str, ...]) -> tuple[str, ...]:
    """The status that 0 hit points imply, since dnd5e sets none.

    A character, or a monster already marked unconscious, is unconscious until it fails three death saves. Any
    other monster is dead.
    """
    if actor.hp_left is None or actor.hp_left > 0 or (actor.hp or 0) <= 0 or "dead" in statuses:
        return ()
    dying = actor.type == "character" or "unconscious" in statuses
    status = "unconscious" if dying and actor.failures < DEATH_SAVES else "dead"
    return () if status in statuses else (status,)


def _default_speed(actor: ActorSummary) -> float:
    """For a sheet with no speed: a monster stays still, but a vehicle or an unfinished character moves."""
    return 0 if actor.type in (None, "npc") else Creature("", "").speed


def _set_by_gm(effects: tuple[Effect, ...], role: Literal["owner", "effect"]) -> list[tuple[Effect, Bearer]]:
    found = []
    for index, effect in enumerate(effects):
        if effect.override:
            check_format(effect.override, f"{'items' if role == 'owner' else 'effects'}[{index}].override")
            if bearer := getattr(effect.override, role):
                found.append((effect, bearer))
    return found


def _aura(identifier: str, name: str | None, aura: Aura | None, levels: dict[str, int]) -> list[Ability]:
    if aura is None:
        return []
    reached = [step for step in aura.steps if step.level <= levels.get(aura.scale or "", 0)] or aura.steps[:1]
    size, traits = reached[-1].feet, ("aura", *aura.traits)
    name = name or identifier.replace("-", " ").capitalize()
    return [
        Ability("self", identifier, name, shape="emanation", size=size, affects=aura.affects, traits=traits)
    ]


def _exhaustion(actor: ActorSummary) -> list[SpeedChange]:
    level = 0 if "exhaustion" in actor.immune else actor.exhaustion
    if not actor.legacy:
        return [SpeedChange("exhaustion", -EXHAUSTION_FEET * level)] if level else []
    if level < EXHAUSTION_HALVES:
        return []
    return [SpeedChange("exhaustion", factor="half" if level < EXHAUSTION_STOPS else "zero")]


def _load(statuses: tuple[str, ...]) -> list[SpeedChange]:
    return [change for status, change in _LOADS.items() if status in statuses][:1]
