"""Choosing the creatures that an item is used on, and whether they can be aimed at (R18, R22, R41-R44)."""

from . import areas, attacks, attitudes, bands, cover, reach, sight
from .ability import RANGE_BANDS, Ability, RangeBand
from .areas import Aim
from .bands import Conversion
from .battle import Battle
from .events import Answers
from .outcomes import Ask, Choice, Note, QuestionError


def is_opportunity_attack(battle: Battle, actor: str, ability: Ability, at: list[str]) -> bool:
    """Whether it is the attack on a mover for which the actor has already spent its reaction."""
    return (
        bool(ability.attack or "grapple" in ability.traits)
        and len(at) == 1
        and at[0] in battle.kept[actor].strikes
    )


def pick(
    battle: Battle, actor: str, ability: Ability, inside: list[str], aim: Aim, answers: Answers
) -> list[str]:
    seen = (c for c in inside if not ability.needs_sight or sight.sees(battle, actor, c))
    offered = [creature for creature in seen if battle.known(creature)]
    most = ability.most or len(offered)
    pointed = [] if aim.answered else [creature for creature in aim.at if creature in offered]
    if answers.pick is not None:
        picked = [battle.target(creature).id for creature in dict.fromkeys(answers.pick)]
    elif pointed and (not aim.loose or len(pointed) == most or 1 < len(pointed) < most):
        picked = pointed
    elif len(offered) <= most and len({battle.enemies(actor, creature) for creature in offered}) <= 1:
        picked = offered
    else:
        prompt = Note("ask_pick", values={"most": most})
        raise QuestionError(Ask("pick", prompt, _choices(battle, actor, offered, pointed[:most]), most))
    _require_seen(battle, actor, ability, picked)
    if outside := tuple(creature for creature in picked if creature not in inside):
        battle.refuse(Note("not_caught", others=outside), Note("try_together"))
    elif len(picked) > most:
        battle.refuse(Note("too_many_targets", values={"most": most}), Note("try_fewer"))
    return picked


def _choices(battle: Battle, actor: str, offered: list[str], chosen: list[str]) -> tuple[Choice, ...]:
    return tuple(
        Choice(c, (c,), areas.allies_among(battle, actor, (c,)), chosen=c in chosen) for c in offered
    )


def furthest(ability: Ability, conversion: Conversion) -> RangeBand:
    """The widest band in which an ability without an area can find a target."""
    by_reach = bands.range_band(ability.reach or 0) if not ability.range_band else "self"
    return max(conversion.long or conversion.range, by_reach, key=RANGE_BANDS.index)


def direct(battle: Battle, actor: str, ability: Ability, conversion: Conversion, aim: Aim) -> list[str]:
    band = furthest(ability, conversion)
    reach.require_zones(battle, actor, band, aim.zones)
    if is_opportunity_attack(battle, actor, ability, aim.at):
        attacks.make_opportunity(battle, actor, ability, aim.at[0])
        return aim.at
    if ability.affects == "nobody" and (aim.loose or not aim.at):
        return []
    if conversion.range == "gm":
        reach.require(battle, actor, band, aim.at)
        return aim.at
    if aim.loose and ability.affects == "allies":
        aim.at = list(areas.allies_among(battle, actor, aim.at))

    crowded = ability.most is not None and len(aim.at) > ability.most
    if (not aim.at and not aim.answered) or (crowded and aim.loose):
        aim.at = _find_targets(battle, actor, ability, band, aim)
    elif crowded:
        battle.refuse(Note("too_many_targets", values={"most": ability.most or 0}), Note("try_fewer"))
    reach.require(battle, actor, band, aim.at, strikes=attacks.strikes(ability))
    battle.outcome.retarget = True
    require_clear(battle, actor, ability, aim.at)
    attacks.report(battle, actor, ability, conversion, aim.at)
    for target in aim.at if ability.attack else ():
        attacks.note_allies(battle, actor, target, battle.melee_of(target))
    return aim.at


def _find_targets(battle: Battle, actor: str, ability: Ability, band: RangeBand, aim: Aim) -> list[str]:
    in_range = reach.within(battle, actor, band, strikes=attacks.strikes(ability))
    offered = [c for c in in_range if not aim.zones or battle.zone_of(c) in aim.zones]
    if ability.attack or ability.affects == "enemies":
        neutral = battle.creatures[actor].neutral  # It has no enemies, and may turn on anyone.
        offered = [c for c in offered if battle.enemies(actor, c) or (neutral and c != actor)]
    elif "grapple" in ability.traits or "swallow" in ability.traits:
        offered = [c for c in offered if c != actor and not battle.swallower(c)]
    elif ability.affects == "allies":
        offered = list(areas.allies_among(battle, actor, offered))
    # If none can be aimed at, one is kept so that the refusal says what is in the way.
    offered = [c for c in offered if is_clear(battle, actor, ability, c)] or offered[:1]
    if not offered:
        hint = Note("try_engaging" if band == "melee" else "try_go_vague")
        battle.refuse(Note("nobody_in_range", values={"band": band}), hint)
    if len(offered) <= 1:
        return offered
    most = ability.most or (1 if ability.attack else len(offered))
    prompt = Note("ask_target", values={"most": most})
    raise QuestionError(Ask("aim", prompt, _choices(battle, actor, offered, []), most))


def is_clear(battle: Battle, actor: str, ability: Ability, target: str) -> bool:
    """Whether `require_clear` would let it through."""
    charmed = ability.attack and target in attitudes.charmers(battle, actor)
    unseen = ability.needs_sight and not sight.sees(battle, actor, target)
    return not (charmed or unseen or (ability.range != "any" and cover.total(battle, actor, target)))


def require_clear(battle: Battle, actor: str, ability: Ability, targets: list[str]) -> None:
    """Refuse a target that has total cover, cannot be seen or has charmed its attacker."""
    if ability.range != "any":
        cover.require_none_total(battle, actor, targets)
    _require_seen(battle, actor, ability, targets)
    if ability.attack:
        attitudes.require_no_charmer(battle, actor, targets)


def _require_seen(battle: Battle, actor: str, ability: Ability, targets: list[str]) -> None:
    if unseen := tuple(c for c in targets if ability.needs_sight and not sight.sees(battle, actor, c)):
        battle.refuse(Note("cannot_see", actor, unseen), Note("try_without_sight"))
