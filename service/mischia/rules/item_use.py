"""Using a spell, weapon or feature: its targets, and what else it sets going (H9-H12, R18-R22, R33)."""

from contextlib import suppress

from msgspec.structs import replace

from . import (
    areas,
    attacks,
    bands,
    effects,
    exposure,
    forced_moves,
    opportunity,
    second_thoughts,
    sight,
    sizes,
    targeting,
    walking,
    walls,
)
from .ability import Ability
from .areas import Aim, Unit
from .bands import Conversion
from .battle import Battle
from .events import Answers, Dash, Disengage, Flee, Hinder, Pull, Push, Ready, Seize, Teleport, Use
from .facts import Creature
from .outcomes import Area, Ask, Choice, Note, QuestionError, RefusalError
from .record import MAX_LIST

_LASTING = frozenset({"zone", "aura"})


def as_used_by(user: Creature, ability: Ability) -> Ability:
    """A lair's abilities reach everywhere, so the GM says where they go (R30)."""
    return replace(ability, range_band="gm") if "lair" in user.traits else ability


def use(battle: Battle, event: Use, answers: Answers) -> None:
    actor, ability = battle.creature(event.actor), event.item
    assert ability, "whoever reads the request has put the item in the rules' terms"
    if ability.doubt:
        battle.forced = True
        battle.note(Note("in_doubt", name=ability.name, secret=True))
    if "dead" in actor.statuses or (battle.condition(actor).unable and not ability.no_action):
        battle.refuse(Note("cannot_act", actor.id), Note("try_gm"))
    if ability.needs_sight and sight.is_blind(battle, actor):
        battle.refuse(Note("needs_eyes", actor.id), Note("try_without_sight"))
    if ability.reaction and not targeting.is_opportunity_attack(
        battle, actor.id, ability, _pointed_at(event, answers)
    ):
        opportunity.require_reaction(battle, actor)
        opportunity.spend_reaction(battle, actor.id)
        battle.note(Note("reacted", actor.id))
    if event.across or ability.wall:
        _use_wall(battle, event, ability, answers)
    else:
        _use_as_usual(battle, event, ability, answers)


def _pointed_at(event: Use, answers: Answers) -> list[str]:
    return [*(event.at if answers.aim is None else answers.aim)]


def _use_wall(battle: Battle, event: Use, ability: Ability, answers: Answers) -> None:
    band = bands.convert(ability).range
    link = walls.chosen_link(battle, event, ability, band, answers.aim or ())
    if link is not None:
        battle.outcome.targets, battle.outcome.retarget = [], True
        effects.begin_wall(battle, event.actor, ability, link, event.bond)
    elif answers.aim == (walls.AS_USUAL,):
        _use_as_usual(battle, event, ability, replace(answers, aim=None))
    elif event.loose and answers.aim is None and (offered := walls.offers(battle, event.actor, band)):
        raise QuestionError(walls.ask(offered, _usual_question(battle, event, ability, answers)))
    else:
        _use_as_usual(battle, event, ability, answers)


def _usual_question(battle: Battle, event: Use, ability: Ability, answers: Answers) -> Ask | None:
    """How it would ask where to aim, were it no wall."""
    try:
        with suppress(RefusalError):
            _use_as_usual(battle.fork(), event, ability, answers)
    except QuestionError as question:
        return question.ask if question.ask.asks == "aim" else None
    return None


def _use_as_usual(battle: Battle, event: Use, ability: Ability, answers: Answers) -> None:
    actor, conversion = event.actor, bands.convert(ability)
    battle.outcome.notes += conversion.why
    aim = _aim(battle, event, answers)
    laid: list[Unit] = []

    if conversion.area != "none" and ability.affects == "nobody":
        targets: list[str] = []
        if not _LASTING.isdisjoint(ability.traits):
            laid = areas.lay(battle, actor, ability, conversion, aim)
    elif conversion.area != "none":
        laid = areas.lay(battle, actor, ability, conversion, aim)
        targets = caught(battle, actor, ability, conversion, laid, event.include_self)
        targets = second_thoughts.at_its_height(battle, event, ability, conversion, targets, answers)
        if "chosen" in ability.traits and _LASTING.isdisjoint(ability.traits):
            targets = targeting.pick(battle, actor, ability, targets, aim, answers)
        second_thoughts.confirm(battle, event, ability, targets, answers)
        attacks.report_cover(battle, actor if conversion.range == "self" else None, ability, targets)
        battle.outcome.retarget = True
    elif conversion.range == "self" or teleports(ability):
        targets = [actor]
    else:
        targets = targeting.direct(battle, actor, ability, conversion, aim)

    battle.outcome.targets = targets
    battle.outcome.area = Area(actor, ability, [(unit.zone, unit.creatures) for unit in laid])
    if conversion.area != "none" or conversion.range != "self" or ability.affects != "nobody":
        _announce(battle, targets)  # A smite is not aimed at its user.
    _grant(battle, actor, ability, answers)
    if teleports(ability):
        _teleport(battle, event, ability, aim, answers)
    _offer_follow_ups(battle, actor, ability, targets)
    if laid and areas.covers_all(conversion):
        laid = [Unit(areas.origin_of(battle, actor, conversion, aim), ())]
    _make_effects(battle, event, ability, conversion, laid)


def teleports(ability: Ability) -> bool:
    """Whether it carries its user elsewhere, rather than reaching out to others."""
    return "teleport" in ability.traits and bands.convert(ability).area == "none"


def _aim(battle: Battle, event: Use, answers: Answers) -> Aim:
    if answers.aim is not None:
        at = [choice for choice in answers.aim if choice in battle.creatures]
        empty = [c for c in answers.aim if c not in at and c.startswith(areas.ZONE_CHOICE)]
        at += (
            battle.creature(choice).id for choice in answers.aim if choice not in at and choice not in empty
        )
        aim = Aim(at, [choice.removeprefix(areas.ZONE_CHOICE) for choice in empty], answered=True)
    elif event.loose:
        at = [c for c in event.at if battle.known(c) and battle.creatures[c].present]
        aim = Aim(at, list(event.zones), loose=True)
    else:
        aim = Aim(list(event.at), list(event.zones))
    aim.at = list(dict.fromkeys(aim.at))
    for target in aim.at:
        if not battle.creature(target).present:
            battle.refuse(Note("not_a_target", others=(target,)), Note("try_living"))
    for zone in aim.zones:
        battle.zone(zone)
    return aim


def caught(
    battle: Battle, actor: str, ability: Ability, conversion: Conversion, laid: list[Unit], include_self: bool
) -> list[str]:
    """Those in the laid area whom it affects (R3, R19, R22)."""
    affects = "enemies" if effects.spares_allies(ability) else ability.affects
    spared = actor if conversion.range == "self" and affects != "allies" and not include_self else None
    inside = [c for unit in laid for c in unit.creatures if c != spared and battle.creatures[c].present]
    if battle.aloft or battle.away or battle.carried or battle.burrowing:
        inside = [c for c in inside if not exposure.misses(battle, ability.traits, actor, c)]
    if affects in ("allies", "enemies"):
        return [c for c in inside if battle.enemies(actor, c) == (affects == "enemies")]
    return inside


def _announce(battle: Battle, targets: list[str]) -> None:
    secrets = battle.secrets()
    hidden = tuple(target for target in targets if target in secrets)
    seen = tuple(target for target in targets if target not in secrets)
    if seen:
        battle.note(Note("hits", others=seen))
    if hidden:
        battle.note(Note("hits_hidden", others=hidden, secret=True))


def _grant(battle: Battle, actor: str, ability: Ability, answers: Answers) -> None:
    granted: set[str | None] = {*ability.traits}
    if "dash_or_disengage" in granted:
        if answers.option is None:
            raise QuestionError(Ask("option", Note("ask_option"), (Choice("dash"), Choice("disengage"))))
        granted.add(answers.option)
    if "dash" in granted:
        walking.take_action(battle, Dash(actor))
    if "disengage" in granted:
        walking.take_action(battle, Disengage(actor))
    if "free_move" in granted:
        walking.ready(battle, Ready(actor, "nothing"))


def _teleport(battle: Battle, event: Use, ability: Ability, aim: Aim, answers: Answers) -> None:
    actor = event.actor
    if "companion" in ability.traits:
        _choose_companion(battle, event, answers)
    beside = [target for target in aim.at if target != actor and not aim.loose]
    if aim.zones or beside:
        zone, target = next(iter(aim.zones), None), next(iter(beside), None)
        forced_moves.teleport(battle, Teleport(actor, zone, target, ability.teleport))
    else:
        battle.update(actor, teleport=ability.teleport)
        battle.note(Note("teleport_ready", actor))


def _choose_companion(battle: Battle, event: Use, answers: Answers) -> None:
    """It may `pick` one ally of its melee, or none."""
    actor = event.actor
    allies = [c for c in areas.allies_among(battle, actor, battle.outsiders(actor)) if battle.known(c)]
    if event.ask_first and allies and answers.pick is None:
        raise QuestionError(Ask("pick", Note("ask_companion"), tuple(Choice(c, (c,), (c,)) for c in allies)))
    battle.update(actor, has_room=True)
    for companion in (answers.pick or ())[:1]:
        forced_moves.name_companion(battle, actor, companion)


def _offer_follow_ups(battle: Battle, actor: str, ability: Ability, targets: list[str]) -> None:
    others, offers = tuple(target for target in targets if target != actor), battle.outcome.follow_ups
    if "push" in ability.traits and (
        pushed := _small_enough(battle, actor, others) if _is_shove(ability) else others
    ):
        offers.append(Push(pushed, actor=actor))
    if others and "pull" in ability.traits:
        offers.append(Pull(actor, others))
    if others and not {"flee", "flee_reaction"}.isdisjoint(ability.traits):
        offers.append(
            Flee(others[:MAX_LIST], "reaction" if "flee_reaction" in ability.traits else "nothing", actor)
        )
    for how in ("grapple", "swallow"):
        held = _within_grasp(battle, actor, others) if how in ability.traits else ()
        if held := _small_enough(battle, actor, held) if how == "grapple" else held:
            offers.append(Seize(actor, held[:MAX_LIST], how))
    if targets and (ability.speed or "no_reactions" in ability.traits):
        offers.append(Hinder(tuple(targets), ability.speed, "no_reactions" in ability.traits))


def _is_shove(ability: Ability) -> bool:
    """A push by hand, rather than by a spell, an area or a weapon's blow."""
    conversion = bands.convert(ability)
    return (conversion.range, conversion.area, ability.spell_level, ability.attack) == (
        "melee",
        "none",
        None,
        None,
    )


def _small_enough(battle: Battle, actor: str, targets: tuple[str, ...]) -> tuple[str, ...]:
    if large := tuple(target for target in targets if sizes.too_large(battle, actor, target)):
        battle.note(Note("too_large", actor, large))
    return tuple(target for target in targets if target not in large)


def _within_grasp(battle: Battle, actor: str, targets: tuple[str, ...]) -> tuple[str, ...]:
    """Those in its melee, or whom it has attacked on their way out."""
    departures = battle.having("departure").items()
    leaving = (c for c, each in departures if battle.kept[c].under_attack and actor in each.attackers)
    near = {*battle.melee_of(actor), *leaving}
    return tuple(target for target in targets if target in near)


def _make_effects(
    battle: Battle, event: Use, ability: Ability, conversion: Conversion, laid: list[Unit]
) -> None:
    """End what this casting replaces, then make its zones, patch or aura where the area fell."""
    beneath = {unit.zone: list(battle.field.layers(unit.zone)) for unit in laid}
    earlier = effects.end_replaced(battle, event.actor, ability, event.bond)
    fallen: dict[str, list[str]] = {}
    for unit in laid[:1] if conversion.area == "battlefield" else laid:
        zone = next(layer for layer in beneath[unit.zone] if layer in battle.field)
        fallen.setdefault(zone, []).extend(unit.creatures)
    for zone, inside in fallen.items():
        effects.begin(battle, event.actor, ability, conversion.area, inside, zone, event.bond, earlier)
    if earlier and not fallen:
        effects.tell(battle, earlier, Note("effect_ended"))
