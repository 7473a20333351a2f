"""What an attack's report says: how the weapon is used, and each reason that bears on the roll (R18, R43)."""

from collections.abc import Iterator

from msgspec.structs import replace

from . import attitudes, bands, causes, cover, reach, sight, speed
from .ability import Ability
from .bands import Conversion
from .battle import Battle
from .conditions import condition
from .events import Stop
from .facts import Cover
from .outcomes import Against, Note


def strikes(ability: Ability) -> bool:
    """Whether it is a melee attack and nothing else, as a thrown weapon is not."""
    return ability.attack == "melee" and not _thrown(ability)


def _thrown(ability: Ability) -> bool:
    return bool(ability.reach) and ability.reach != ability.range


def make_opportunity(battle: Battle, actor: str, ability: Ability, target: str) -> None:
    """An opportunity attack, made as if its target were still in the attacker's melee."""
    battle.update(actor, strikes=())
    battle.outcome.retarget, battle.outcome.mode = True, "melee"
    if ability.attack:
        _weigh(battle, actor, ability, target, [], in_passing=True)
    note_allies(battle, actor, target, battle.melee_of(actor))
    if ability.attack and "sentinel" in battle.creatures[actor].traits and battle.steed(target) == target:
        battle.outcome.follow_ups.append(Stop(actor, (target,)))


def note_allies(battle: Battle, actor: str, target: str, melee: tuple[str, ...]) -> None:
    """Say which of the attacker's able allies are in melee with its target (R38)."""
    side, others = (
        battle.creatures[actor].side,
        (battle.creatures[c] for c in melee if c not in (actor, target)),
    )
    allies = tuple(
        c.id for c in others if c.side == side and c.able and not (c.neutral or battle.cut_off(c.id, target))
    )
    if allies:
        battle.note(Note("ally_beside", target, allies))


def report(battle: Battle, actor: str, ability: Ability, conversion: Conversion, targets: list[str]) -> None:
    """Say how an item is used on these targets, and what bears on its attack or on their saves."""
    outcome, by_reach = battle.outcome, bands.range_band(ability.reach or 0)
    if _thrown(ability):
        in_reach = all(reach.reaches(battle, actor, by_reach, t, strikes=True) for t in targets)
        outcome.mode = "melee" if in_reach else "ranged"
    else:
        outcome.mode = ability.attack or ("ranged" if ability.long_range else None)
    if outcome.mode is None:
        report_cover(battle, actor, ability, targets)
        return
    for target in targets:
        shot = _of_a_shot(battle, actor, conversion, target) if outcome.mode == "ranged" else ()
        _weigh(battle, actor, ability, target, [*shot], in_passing=False)


def report_cover(battle: Battle, user: str | None, ability: Ability, targets: list[str]) -> None:
    """For a Dexterity save. Only those who have cover, or whose cover status does not count, are listed."""
    for target in (c for c in targets if battle.field.has_cover or battle.creatures[c].statuses):
        degree = "none" if "ignores_cover" in ability.traits else cover.partial(battle, user, target)
        if (against := _behind(battle, target, degree)) != Against(target):
            battle.outcome.against.append(against)


def _behind(battle: Battle, target: str, degree: Cover) -> Against:
    uncovered = degree == "none" and cover.own(battle, target) != "none"
    return Against(target, cover=degree, bonus=cover.BONUS[degree], uncovered=uncovered)


def _ignores_cover(battle: Battle, actor: str, ability: Ability) -> bool:
    """By the item, or by a feat: Spell Sniper's for spell attacks, and Sharpshooter's for ranged weapons."""
    traits = battle.creatures[actor].traits
    if ability.spell_level is not None:
        by_feat = "sure_spell" in traits
    else:
        by_feat = "sure_shot" in traits and battle.outcome.mode == "ranged"
    return by_feat or "ignores_cover" in ability.traits


def _weigh(
    battle: Battle, actor: str, ability: Ability, target: str, hampers: list[Note], *, in_passing: bool
) -> None:
    outcome, close = battle.outcome, in_passing or target in battle.melee_of(actor)
    beside = actor if in_passing else None
    seen, watched = (
        sight.sees(battle, actor, target, beside=beside),
        sight.sees(battle, target, actor, beside=beside),
    )
    helps = [*_advantages(battle, actor, target, close=close, watched=watched)]
    hampers += _disadvantages(battle, actor, target, close=close, seen=seen, watched=watched)
    helpless = [s for s in battle.creatures[target].statuses if close and condition(s).helpless]
    critical = [Note("critical_on", target, values={"status": status}) for status in helpless[:1]]
    degree = (
        "none" if close or _ignores_cover(battle, actor, ability) else cover.partial(battle, actor, target)
    )

    against = _behind(battle, target, degree)
    outcome.against.append(
        replace(against, advantage=bool(helps), disadvantage=bool(hampers), critical=bool(critical))
    )
    for kept, found in (
        (outcome.disadvantage, hampers),
        (outcome.advantage, helps),
        (outcome.critical, critical),
    ):
        fresh = [note for note in found if note not in kept]
        kept += fresh
        outcome.notes += fresh
    if degree != "none":
        battle.note(Note(f"cover_{degree}", target))
    elif against.uncovered:
        battle.note(Note("cover_ignored", target))


def _advantages(battle: Battle, actor: str, target: str, *, close: bool, watched: bool) -> Iterator[Note]:
    for status in battle.creatures[target].statuses:
        if condition(status).exposed or (close and condition(status).low):
            yield Note("target_is", target, values={"status": status})
    if not watched and battle.creatures[actor].present:
        yield Note("attacker_unseen", target, (actor,))


def _disadvantages(
    battle: Battle, actor: str, target: str, *, close: bool, seen: bool, watched: bool
) -> Iterator[Note]:
    attacker, defender = battle.creatures[actor], battle.creatures[target]
    for status in attacker.statuses:
        if _hampers(battle, actor, target, status):
            yield Note("attacker_is", actor, values={"status": status})
    if not seen and attacker.present:
        yield Note("target_unseen", actor, (target,))
    for status in defender.statuses:
        dodges = (
            condition(status).evasive and watched and defender.able and not speed.immobile(battle, defender)
        )
        if dodges or (condition(status).low and not close):
            yield Note("target_harder", target, values={"status": status})


def _hampers(battle: Battle, actor: str, target: str, status: str) -> bool:
    """Fear hampers only while its source is in sight, and a grapple not against the grappler."""
    rule = condition(status, battle.options.edition)
    if rule.afraid:
        known = causes.sources(battle, actor, status)
        return not known or any(sight.sees(battle, actor, each) for each in attitudes.feared(battle, actor))
    if rule.preoccupied:
        holders = causes.sources(battle, actor, status)
        return bool(holders) and target not in holders
    return rule.clumsy


def _of_a_shot(battle: Battle, actor: str, conversion: Conversion, target: str) -> Iterator[Note]:
    traits = battle.creatures[actor].traits
    if (
        conversion.long
        and "long_shot" not in traits
        and not reach.reaches(battle, actor, conversion.range, target)
    ):
        yield Note("long_range", others=(target,))
    enemies = (c for c in battle.others_with(actor) if battle.enemies(actor, c) and not battle.swallower(c))
    able = (c for c in enemies if battle.creatures[c].able and not battle.cut_off(c, actor))
    close = tuple(c for c in able if battle.known(c) and sight.sees(battle, c, actor))
    if close and "close_shot" not in traits:
        yield Note("ranged_in_melee", others=close)
