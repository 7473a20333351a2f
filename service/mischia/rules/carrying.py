"""Riding, grappling and swallowing (R35, R45).

Each grapple is a cause of the condition, so several may hold one creature. One of them is its carrier.
"""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from . import causes, sizes
from .battle import Battle
from .events import Carry, How, Release, Seize
from .outcomes import Note, RefusalError
from .record import MAX_CARRIED
from .state import Carried, StatusCause, carriers

_MOST_OFFERS = 20


def carry(battle: Battle, event: Carry) -> None:
    carrier, target = battle.target(event.actor), battle.target(event.target).id
    held = battle.carried.get(target)
    if not can_carry(battle, carrier.id, target):
        raise RefusalError(Note("cannot_carry", carrier.id, (target,)), Note("try_release"))
    if held and held.how == event.how and carrier.id in (held.by, *holders(battle, target)):
        raise RefusalError(Note("already_carried", carrier.id, (target,)), Note("try_release"))
    _require_untold(target, held)
    if event.how == "ride":
        _check_mounting(battle, carrier.id, target)
    elif not carrier.able:
        battle.refuse(Note("cannot_act", carrier.id), Note("try_place"))
    elif target not in battle.melee_of(carrier.id) or battle.cut_off(carrier.id, target):
        battle.refuse(Note("not_engaged_with", carrier.id, (target,)), Note("try_engage", others=(target,)))
    if event.how == "grapple":
        sizes.require_fit(battle, carrier.id, target)
    if held and held.how != event.how:
        _end(battle, target)
    _begin(battle, target, Carried(carrier.id, event.how))


def can_carry(battle: Battle, carrier: str, target: str) -> bool:
    return len(battle.carried) < MAX_CARRIED and target not in (carrier, *carriers(battle.carried, carrier))


def holders(battle: Battle, creature: str) -> list[str]:
    """All who grapple it."""
    return [cause.source for cause in battle.kept[creature].causes if cause.held and cause.source]


def take_lead(battle: Battle, mover: str) -> None:
    """One who walks off with a creature that others hold too becomes its carrier."""
    for victim, carried in battle.carried.items():
        if carried.by != mover and mover in holders(battle, victim) and can_carry(battle, mover, victim):
            battle.update(victim, carried=Carried(mover, "grapple"))


def _require_untold(creature: str, held: Carried | None) -> None:
    if held and held.told:
        raise RefusalError(Note("rides_by_table", creature), Note("try_dismounting"))


def _check_mounting(battle: Battle, mount: str, rider: str) -> None:
    there, held = battle.zone_of(mount), battle.carried.get(rider)
    enemies = tuple(c for c in battle.outsiders(rider) if battle.enemies(rider, c) and battle.known(c))
    if _unseats(battle, mount):
        raise RefusalError(Note("mount_is_down", rider, (mount,)), Note("try_standing", mount))
    if there != battle.zone_of(rider):
        battle.refuse(Note("other_zone", None, (mount,), (there,)), Note("try_go", zones=(there,)))
    elif enemies:
        battle.refuse(Note("mounting_in_melee", rider, enemies), Note("try_leaving"))
    elif battle.enemies(rider, mount) or battle.swallower(mount):
        battle.refuse(Note("unwilling_mount", rider, (mount,)), Note("try_gm"))
    elif not battle.creatures[rider].able or (held and held.how != "ride"):
        battle.refuse(Note("cannot_act", rider), Note("try_place"))


def _unseats(battle: Battle, mount: str) -> bool:
    return battle.condition(battle.creatures[mount]).unseats


def _begin(battle: Battle, creature: str, carried: Carried) -> None:
    if carried.how != "grapple" or creature not in battle.melee_of(carried.by):
        battle.join(load := battle.with_load((creature,)), carried.by)
        battle.moved += load
    battle.update(creature, carried=carried)
    if carried.how == "grapple":
        _hold(battle, creature, carried.by)
    battle.note(Note(f"carried_{carried.how}", carried.by, (creature,)))


def _hold(battle: Battle, victim: str, holder: str) -> None:
    """If the victim has the condition already, from this holder or from nobody known, this grapple is why."""
    had = battle.kept[victim].causes
    same = next((c for c in had if c.status == "grappled" and c.source in (None, holder)), None)
    cause = replace(same or StatusCause("grappled"), source=holder, held=True)
    battle.update(victim, causes=(*(each for each in had if each is not same), cause), holder_sought=True)
    battle.set_status(victim, "grappled", True)


def release(battle: Battle, event: Release) -> None:
    """A holder's player lets go with their own creatures. Anyone else ends every grapple."""
    target = battle.creature(event.target).id
    held = battle.carried.get(target)
    if held is None or not battle.known(held.by):
        raise RefusalError(Note("not_carried", others=(target,)), Note("try_move"))
    _require_untold(target, held)
    owns = battle.player.owns if battle.player else None
    if held.how == "grapple" and owns is not None and target not in owns:
        _let_go(battle, target, [holder for holder in holders(battle, target) if holder in owns])
        return
    _end(battle, target)
    if held.how != "grapple":
        battle.moved += battle.with_load((target,))


def _end(battle: Battle, creature: str) -> None:
    carried = battle.carried[creature]
    battle.update(creature, carried=None)
    if carried.how == "grapple":
        _let_go(battle, creature, holders(battle, creature))
        return
    if carried.how == "swallow" and creature not in battle.moved and battle.creatures[creature].present:
        battle.set_status(creature, "prone", True)
    _tell_released(battle, carried.how, carried.by, creature)


def _let_go(battle: Battle, victim: str, letting_go: list[str]) -> None:
    causes.end(battle, victim, lambda cause: cause.held and cause.source in letting_go)
    for holder in letting_go:
        _tell_released(battle, "grapple", holder, victim)
    if "grappled" not in battle.creatures[victim].statuses:
        battle.update(victim, holder_sought=False)
    if (carried := battle.carried.get(victim)) and carried.how == "grapple" and carried.by in letting_go:
        battle.update(victim, carried=None)


def _tell_released(battle: Battle, how: How, carrier: str, creature: str) -> None:
    battle.note(Note(f"released_{how}", carrier, (creature,)))


def settle(battle: Battle) -> None:
    """End all carrying that no longer holds, whatever has parted the two."""
    for creature, carried in battle.carried.items():
        if carried.how == "grapple" and carried.by not in holders(battle, creature):  # Its cause has ended.
            battle.update(creature, carried=None)
            _tell_released(battle, "grapple", carried.by, creature)
        elif carried.how != "grapple" and not _bears(battle, creature, carried):
            _end(battle, creature)
    for victim in battle.having("causes"):
        if parted := [holder for holder in holders(battle, victim) if not _holds(battle, holder, victim)]:
            _let_go(battle, victim, parted)
        if victim not in battle.carried:
            for heir in [holder for holder in holders(battle, victim) if can_carry(battle, holder, victim)][
                -1:
            ]:
                battle.update(victim, carried=Carried(heir, "grapple"))


def _bears(battle: Battle, creature: str, carried: Carried) -> bool:
    if carried.by not in battle.melees.get(creature, ()):
        return False
    if carried.how == "ride" and _unseats(battle, carried.by):
        return False
    return not carried.told or battle.creatures[creature].rides == carried.by


def _holds(battle: Battle, holder: str, victim: str) -> bool:
    return holder in battle.melees.get(victim, ()) and battle.creatures[holder].able


def untangle(battle: Battle) -> None:
    """Two steps that are taken back out of order may leave a creature carrying itself."""
    for index, creature in enumerate(battle.carried):
        if index >= MAX_CARRIED or creature in carriers(battle.carried, creature):
            battle.update(creature, carried=None)


def follow_table(battle: Battle) -> bool:
    """Take up the rides that the table tells of, and each grapple whose holder is plain. True if any."""
    before = battle.carried
    for rider, mount in [(c.id, c.rides) for c in battle.notable if c.rides]:
        held = battle.carried.get(rider)
        free = held is None or (held.how == "ride" and not held.told)
        able = len(battle.company((rider, mount))) == 2 and not _unseats(battle, mount)
        if free and able and can_carry(battle, mount, rider):
            battle.set_aloft(battle.with_load((rider,)), mount in battle.aloft)
            _begin(battle, rider, Carried(mount, "ride", told=True))

    victims = _grappled(battle)
    for freed in battle.having("holder_sought").keys() - victims:
        battle.update(freed, holder_sought=False)
    for victim in victims:
        offered = list(islice(_suspects(battle, victim), _MOST_OFFERS))
        if _named_holders(battle, victim):
            certain = offered
        elif battle.kept[victim].holder_sought:
            continue  # Whoever has come up to it since is not what holds it.
        elif not (certain := offered[: len(offered) == 1]) and offered:
            battle.note(Note("holder_unknown", others=(victim,), secret=True))
            battle.outcome.for_gm += offered
        battle.update(victim, holder_sought=True)
        for seize in certain:
            _begin(battle, victim, Carried(seize.actor, "grapple"))
    return battle.carried is not before


def _grappled(battle: Battle) -> list[str]:
    return [c.id for c in battle.notable if "grappled" in c.statuses][:MAX_CARRIED]


def _named_holders(battle: Battle, victim: str) -> set[str]:
    """Those whom the table or the GM gives as the source of the condition."""
    named = battle.creatures[victim].grappled_by
    return {*causes.sources(battle, victim, "grappled"), *([named] if named else ())}


def _suspects(battle: Battle, victim: str) -> Iterator[Seize]:
    """Each grapple that could account for the condition, and is not yet followed."""
    named, carried = _named_holders(battle, victim), battle.carried.get(victim)
    for other in () if carried and carried.how != "grapple" else battle.melee_of(victim):
        suspect = other in named if named else battle.enemies(victim, other)
        able = suspect and battle.creatures[other].able and not battle.cut_off(other, victim)
        if able and other not in holders(battle, victim) and can_carry(battle, other, victim):
            yield Seize(other, (victim,), "grapple")


def offers(battle: Battle) -> Iterator[Seize]:
    """For the GM: who may be holding those who are grappled by nobody known."""
    return islice(
        (offer for victim in _grappled(battle) for offer in _suspects(battle, victim)), _MOST_OFFERS
    )
