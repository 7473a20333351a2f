"""Making, moving and ending spell-made zones, patches, auras and walls (H3, R23-R25, R33)."""

from collections.abc import Iterable
from itertools import count

from msgspec.structs import replace

from . import causes, exposure, patches, walls
from .ability import Ability, AreaBand
from .battle import Battle
from .events import End, Shift, Spare
from .marks import Moment
from .outcomes import Note, RefusalError
from .record import MAX_LASTING
from .state import Lasting

_OF_AN_AREA = ("aura", "difficult", "obscuring", "darkness", "ground", "exposes_within")
_OF_A_WALL = ("solid", "difficult", "blocks_sight")
"""The traits of an ability that its lasting effect keeps."""


def begin(
    battle: Battle,
    owner: str,
    ability: Ability,
    area: AreaBand,
    inside: list[str],
    zone: str,
    bond: str | None,
    earlier: Lasting | None,
) -> None:
    """Make the ability's zone, patch or aura, if it has one. `inside` are those whom it fell on."""
    aura = "aura" in ability.traits
    if area == "none" or not (aura or "zone" in ability.traits):
        return
    effect = replace(
        _new(battle, owner, ability, bond, earlier),
        area=area,
        base=zone if area == "zone" and not aura else None,
        origin=battle.field.ground(zone) if area == "battlefield" and not aura else None,
        traits=tuple(trait for trait in ability.traits if trait in _OF_AN_AREA),
    )
    if effect.patch:
        effect = replace(effect, holds=patches.around(battle, inside))
        if not effect.holds:
            return
    battle.set_lasting((*battle.lasting, effect))
    battle.outcome.made.append(effect.id)
    if effect.base:
        battle.set_zone(inside, effect.id)
        battle.note(Note("zone_made", zones=(zone,), name=effect.name))
    elif effect.patch:
        battle.note(Note("patch_made", others=effect.holds, name=effect.name))
    else:
        battle.note(Note("aura_made" if aura else "field_made", effect.bearer, name=effect.name))
    exposure.mark_reported(battle, effect, exposure.covered(battle, effect))


def begin_wall(battle: Battle, owner: str, ability: Ability, link: walls.Link, bond: str | None) -> None:
    earlier = end_replaced(battle, owner, ability, bond)
    traits = ("wall", *(trait for trait in ability.traits if trait in _OF_A_WALL))
    wall = replace(_new(battle, owner, ability, bond, earlier), traits=traits, across=link)
    battle.set_lasting((*battle.lasting, wall))
    battle.outcome.made.append(wall.id)
    if link:
        battle.note(Note("wall_made", zones=link, name=wall.name))
    else:
        battle.note(Note("wall_waits", name=wall.name))
        battle.note(Note("wall_to_lay", name=wall.name, secret=True))


def _new(battle: Battle, owner: str, ability: Ability, bond: str | None, earlier: Lasting | None) -> Lasting:
    """An effect that is nowhere yet. It keeps the concentration and duration of an `earlier` one, moved."""
    if len(battle.lasting) >= MAX_LASTING:
        raise RefusalError(Note("too_many_effects", values={"most": MAX_LASTING}), Note("try_end"))
    bond = earlier.bond if earlier else bond
    return Lasting(
        free_id(battle, ability.identifier[:180] or "effect"),
        ability.called,
        owner,
        "none",
        triggers=ability.triggers,
        affects="enemies" if spares_allies(ability) else ability.affects,
        until=earlier.until if earlier else _runs_out(battle, owner, ability.rounds),
        concentration=ability.concentration,
        bond=bond,
        sustained_by=battle.kept[owner].concentration if ability.concentration and not bond else 0,
        size=ability.size,
    )


def _runs_out(battle: Battle, owner: str, rounds: int | None) -> Moment | None:
    """As its owner's turn starts, that many rounds on; or as that round does, where no turns are kept."""
    if rounds is None:
        return None
    return Moment(min(battle.state.round + max(rounds, 1), 10**7), owner if battle.turn and rounds else None)


def spares_allies(ability: Ability) -> bool:
    """An aura whose user chooses whom it harms spares every ally, until the GM says otherwise."""
    return "aura" in ability.traits and "chosen" in ability.traits and ability.affects != "allies"


def end_replaced(battle: Battle, owner: str, ability: Ability, bond: str | None) -> Lasting | None:
    """End what a new casting replaces: the same aura, and any concentration that the table does not track.

    Using a spell again on the concentration that it already has moves its area. The old one is then returned.
    """
    name, earlier = ability.called, None
    if ability.concentration and not bond:
        causes.concentrate(battle, owner)
    for effect in battle.lasting:
        if effect.owner != owner:
            continue
        alike = ability.wall if effect.wall else ("aura" if effect.bearer else "zone") in ability.traits
        again = alike and effect.name == name
        if again and effect.bond and bond in (None, effect.bond):
            earlier = effect
            _remove(battle, _find(battle, effect.id))
        elif lapsed(battle, effect) or (again and effect.bearer):
            finish(battle, effect.id)
    return earlier


def free_id(battle: Battle, stem: str) -> str:
    taken = {*battle.field, *(effect.id for effect in battle.lasting)}
    names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    return next(name for name in names if name not in taken)


def _find(battle: Battle, effect: str) -> Lasting:
    for each in battle.lasting:
        if each.id == effect:
            return each
    ids = ", ".join(each.id for each in battle.lasting)
    raise RefusalError(Note("unknown_effect"), Note("try_effects", name=ids) if ids else Note("try_cast"))


def _lift(battle: Battle, effect: Lasting) -> Iterable[Lasting]:
    """Move the creatures and zones on this effect to the zone beneath it. Returns the other effects."""
    if effect.base is not None:
        battle.set_zone(battle.in_zone(effect.id), effect.base)
    others = (other for other in battle.lasting if other.id != effect.id)
    return (replace(other, base=effect.base) if other.base == effect.id else other for other in others)


def _remove(battle: Battle, effect: Lasting) -> None:
    battle.set_lasting(_lift(battle, effect))
    for creature, exposed in battle.having("exposed").items():
        battle.update(creature, exposed=tuple(other for other in exposed if other != effect.id))


def finish(battle: Battle, effect_id: str) -> None:
    effect = _find(battle, effect_id)
    _remove(battle, effect)
    tell(battle, effect, Note("effect_ended"))


def tell(battle: Battle, effect: Lasting, note: Note) -> None:
    """Players are not told what becomes of the effect of a creature that they do not know of."""
    battle.note(replace(note, actor=effect.bearer, name=effect.name, secret=effect.owner in battle.secrets()))


def tell_changes(battle: Battle, before: tuple[Lasting, ...], instead_of: int | None = None) -> None:
    """Say which effects have ended or come back, in place of what the notes from `instead_of` on say."""
    notes, were = battle.outcome.notes, {effect.id for effect in before}
    if instead_of is not None:
        notes[instead_of:] = [note for note in notes[instead_of:] if note.code != "effect_ended"]
    for effect in before:
        if effect.id not in battle.state.now.lasting:
            tell(battle, effect, Note("effect_ended"))
    for effect in battle.lasting:
        if effect.id not in were:
            tell(battle, effect, Note("effect_back"))


def end(battle: Battle, event: End) -> None:
    finish(battle, event.effect)


def shift(battle: Battle, event: Shift) -> None:
    effect = _find(battle, event.effect)
    if effect.patch:
        _shift_patch(battle, effect, event.target)
        return
    if effect.wall:
        link = walls.link_between(battle, event.across or ())
        battle.set_lasting((*_lift(battle, effect), replace(effect, across=link)))
        tell(battle, effect, Note("wall_made", zones=link))
        return
    onto = battle.zone_of(battle.creature(event.target).id) if event.target else event.zone
    if effect.base is None or onto is None or battle.zone(onto) == effect.id:
        hint = Note("try_zones", zones=tuple(zone for zone in battle.field if zone != effect.id))
        raise RefusalError(Note("not_a_zone", name=effect.name), hint)
    battle.set_lasting((*_lift(battle, effect), replace(effect, base=onto, circle=None)))
    battle.set_zone(battle.in_zone(onto), effect.id)
    tell(battle, effect, Note("effect_shifted", zones=(onto,)))


def _shift_patch(battle: Battle, effect: Lasting, target: str | None) -> None:
    if target is None:
        raise RefusalError(Note("no_targets"), Note("try_living"))
    holds = patches.around(battle, (battle.target(target).id,))
    battle.set_lasting((*_lift(battle, effect), replace(effect, holds=holds)))
    tell(battle, effect, Note("patch_made", others=holds))


def spare(battle: Battle, event: Spare) -> None:
    effect = replace(
        _find(battle, event.effect), spares=tuple(battle.creature(c).id for c in event.creatures)
    )
    battle.set_lasting(effect if other.id == effect.id else other for other in battle.lasting)
    code = "effect_spares" if event.creatures else "effect_spares_none"
    tell(battle, effect, Note(code, others=event.creatures))


def is_sound(effect: Lasting) -> bool:
    """Whether it is somewhere, as every effect that the rules make is."""
    if len(set(effect.across)) != (2 if effect.across and effect.wall else 0):
        return False
    return bool(effect.base or effect.bearer or effect.wall or effect.area in ("melee", "battlefield"))


def groundless(battle: Battle, effect: Lasting) -> bool:
    """Whether a zone that it lies on or starts from is no longer on the map (R29)."""
    field = battle.field
    zones = (effect.base, effect.origin, *effect.across)
    return any(zone and field.ground(zone) not in field.map for zone in zones)


def lapsed(battle: Battle, effect: Lasting) -> bool:
    """Whether the table shows that the effect has lost its owner or their concentration."""
    owner = battle.creatures.get(effect.owner)
    if owner is None:
        return bool(effect.bearer or effect.bond or effect.concentration)
    if effect.bond and effect.bond not in owner.sustains:
        return True
    if effect.sustained_by and not causes.is_sustained(battle, owner.id, effect.sustained_by):
        return True
    return bool(effect.bearer or effect.concentration) and not (owner.able or "marker" in owner.traits)
