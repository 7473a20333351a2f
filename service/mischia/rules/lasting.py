"""Making, moving and ending spell-made zones and auras (H3, R23-R25)."""

from collections.abc import Iterable
from itertools import count

from msgspec.structs import replace

from . import coverage
from .ability import Ability, AreaBand
from .battle import Battle
from .events import End, Shift, Spare
from .outcomes import Note, RefusalError
from .record import MAX_LASTING
from .state import Lasting


def begin(
    battle: Battle,
    owner: str,
    ability: Ability,
    area: AreaBand,
    inside: list[str],
    zone: str,
    bond: str | None,
) -> None:
    """Leave behind what the ability makes, if anything. `inside` holds whole melees of `zone`."""
    aura = "aura" in ability.traits
    if area == "none" or not (aura or ("zone" in ability.traits and area != "melee")):
        return
    if len(battle.state.lasting) >= MAX_LASTING:
        raise RefusalError(Note("too_many_effects", values={"most": MAX_LASTING}), Note("try_end"))
    effect = Lasting(
        _free_id(battle, ability.identifier[:180] or "effect"),
        ability.name or ability.identifier,
        owner,
        area,
        base=zone if area == "zone" and not aura else None,
        traits=tuple(trait for trait in ability.traits if trait in ("aura", "difficult", "obscuring")),
        triggers=ability.triggers,
        affects="enemies" if spares_allies(ability) else ability.affects,
        until=None if ability.rounds is None else min(battle.state.round + ability.rounds, 10**7),
        concentration=ability.concentration,
        bond=bond,
        size=ability.size,
    )
    battle.set_lasting((*battle.state.lasting, effect))
    if effect.base:
        battle.carry(inside, effect.id)
        battle.note(Note("zone_made", zones=(zone,), name=effect.name))
    else:
        battle.note(Note("aura_made" if aura else "field_made", effect.bearer, name=effect.name))
    coverage.mark_reported(battle, effect, coverage.covered(battle, effect))


def spares_allies(ability: Ability) -> bool:
    """An aura whose user chooses whom it harms spares every ally, until the GM says otherwise."""
    return "aura" in ability.traits and "chosen" in ability.traits and ability.affects != "allies"


def make_room(battle: Battle, owner: str, ability: Ability, bond: str | None) -> None:
    """End what a new casting replaces: the same aura, and any concentration that the table does not track."""
    name = ability.name or ability.identifier
    for effect in battle.state.lasting:
        recast = effect.bearer is not None and effect.name == name and "aura" in ability.traits
        distracted = ability.concentration and effect.concentration and not (effect.bond or bond)
        if effect.owner == owner and (recast or distracted):
            finish(battle, effect.id)


def _free_id(battle: Battle, stem: str) -> str:
    taken = {*battle.field, *(effect.id for effect in battle.state.lasting)}
    names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    return next(name for name in names if name not in taken)


def _find(battle: Battle, effect: str) -> Lasting:
    for each in battle.state.lasting:
        if each.id == effect:
            return each
    ids = ", ".join(each.id for each in battle.state.lasting)
    raise RefusalError(Note("unknown_effect"), Note("try_effects", name=ids) if ids else Note("try_cast"))


def _lift(battle: Battle, effect: Lasting) -> Iterable[Lasting]:
    """The other effects, once all that was in or on this one has dropped to the zone beneath."""
    if effect.base is not None:
        battle.carry(battle.in_zone(effect.id), effect.base)
    others = (other for other in battle.state.lasting if other.id != effect.id)
    return (replace(other, base=effect.base) if other.base == effect.id else other for other in others)


def finish(battle: Battle, effect_id: str) -> None:
    effect = _find(battle, effect_id)
    battle.set_lasting(_lift(battle, effect))
    battle.state.exposed = tuple(pair for pair in battle.state.exposed if pair[0] != effect.id)
    battle.note(Note("effect_ended", effect.bearer, name=effect.name))


def end(battle: Battle, event: End) -> None:
    finish(battle, event.effect)


def shift(battle: Battle, event: Shift) -> None:
    effect = _find(battle, event.effect)
    if effect.base is None or battle.zone(event.zone) == effect.id:
        hint = Note("try_zones", zones=tuple(zone for zone in battle.field if zone != effect.id))
        raise RefusalError(Note("not_a_zone", name=effect.name), hint)
    battle.set_lasting((*_lift(battle, effect), replace(effect, base=event.zone, circle=None)))
    battle.carry(battle.in_zone(event.zone), effect.id)
    battle.note(Note("effect_shifted", zones=(event.zone,), name=effect.name))


def spare(battle: Battle, event: Spare) -> None:
    effect = replace(
        _find(battle, event.effect), spares=tuple(battle.creature(c).id for c in event.creatures)
    )
    battle.set_lasting(effect if other.id == effect.id else other for other in battle.state.lasting)
    code = "effect_spares" if event.creatures else "effect_spares_none"
    battle.note(Note(code, effect.bearer, event.creatures, name=effect.name))


def lapsed(battle: Battle, effect: Lasting) -> bool:
    """Whether the table shows that the effect has lost its owner or their concentration."""
    owner = battle.creatures.get(effect.owner)
    if owner is None:
        return bool(effect.bearer or effect.bond or effect.concentration)
    if effect.bond and effect.bond not in owner.sustains:
        return True
    return bool(effect.bearer or effect.concentration) and not (owner.able or "marker" in owner.traits)
