"""Moving on foot or on the wing: engage, leave, go, and the movement roll (H5, H7, R5-R11, R34-R36)."""

from msgspec.structs import replace

from . import (
    carrying,
    departures,
    doorways,
    exposure,
    flight,
    forced_moves,
    goals,
    opportunity,
    patches,
    speed,
)
from .battle import Battle
from .events import Answers, Dash, Disengage, Engage, Go, Guard, Leave, Ready, Spend, Teleport, Walk
from .facts import Creature
from .outcomes import Ask, Note, QuestionError

ROLL_NEEDED = 10
DIE = 20


def as_made(battle: Battle, event: Walk) -> Walk | Teleport:
    """The move that is really made: a teleport that was promised (R13), or a rider's by its mount (R35)."""
    feet = battle.kept[battle.creature(event.actor).id].teleport
    if feet is not None and event.spend == "move" and not _only_changes_height(battle, event):
        if takes_companion(battle, event):
            forced_moves.name_companion(battle, event.actor, event.together[0])
        zone, target = getattr(event, "zone", None), getattr(event, "target", None)
        return Teleport(event.actor, zone, target, feet, event.aloft)
    return replace(event, actor=battle.steed(event.actor)) if event.actor in battle.carried else event


def takes_companion(battle: Battle, event: Walk) -> bool:
    """Whether the one who goes `together` with the actor is the passenger of its teleport."""
    promised = event.actor in battle.kept and battle.kept[event.actor].has_room
    return promised and len(event.together) == 1 and event.spend == "move"


def walk(battle: Battle, event: Walk, answers: Answers) -> None:
    actor, attacking = battle.creature(event.actor), answers.attacks or ()
    if attacking and departures.held_up(battle, actor) and not battle.forced:
        opportunity.attack(
            battle, actor.id, [a for a in attacking if a in battle.creatures and a != actor.id]
        )
        battle.note(Note("stopped", actor.id))
        return
    check(battle, event)
    if _only_changes_height(battle, event):
        flight.reach_height(battle, actor.id, event.aloft)
        return
    carrying.take_lead(battle, actor.id)
    movers = battle.with_load((actor.id,) if isinstance(event, Leave) else (actor.id, *event.dragging))

    staying = isinstance(event, Go) and event.staying
    provoked = (
        [] if staying else [c for c in opportunity.on_leaving(battle, actor, attacking) if c not in movers]
    )
    opportunity.provoke(battle, actor.id, provoked)
    if answers.attacks is None:
        opportunity.ask(battle, Note("ask_attacks", actor.id))
    reasons = roll_reasons(battle, event)
    if reasons and answers.roll is None:
        prompt = Note("ask_roll", actor.id, values={"needs": ROLL_NEEDED})
        raise QuestionError(Ask("roll", prompt, why=reasons))

    if attackers := [enemy for enemy in provoked if enemy in attacking]:
        departures.begin(battle, movers, attackers)
        opportunity.attack(battle, actor.id, attackers)
    _pay(battle, event)
    if "prone" in actor.statuses:
        battle.set_status(actor.id, "prone", False)
        battle.note(Note("stood_up", actor.id))
    if staying:
        battle.moved += movers
    else:
        _set_out(battle, movers)
    if not reasons or _rolls_well(battle, actor, reasons, answers.roll or 0):
        _arrive(battle, event, movers, attacking)


def _only_changes_height(battle: Battle, event: Walk) -> bool:
    """Whether it takes off or lands out of melee, which is no move."""
    if not (isinstance(event, Leave) and flight.changes(battle, event.actor, event.aloft)):
        return False
    return not battle.outsiders(event.actor) and "prone" not in battle.creature(event.actor).statuses


def cost(battle: Battle, event: Walk) -> Spend:
    """What the move spends (R5, R34, R36, and the option `step_back`)."""
    spent = battle.kept[event.actor]
    if _only_changes_height(battle, event):
        return "nothing"
    if (spend := spent.ready if event.spend == "move" else event.spend) != "move":
        return spend
    steps_back = (
        isinstance(event, Leave) and battle.options.step_back == "free" and battle.outsiders(event.actor)
    )
    return (
        "nothing"
        if steps_back and (spent.disengaged or "flyby" in battle.creatures[event.actor].traits)
        else "move"
    )


def _pay(battle: Battle, event: Walk) -> None:
    spend, spent = cost(battle, event), battle.kept[event.actor]
    if spend == "move":
        battle.outcome.moves += 1
        battle.update(event.actor, moves=spent.moves + 1)
    else:
        battle.update(event.actor, ready="move")
        if spend == "reaction":
            opportunity.spend_reaction(battle, event.actor)
        battle.note(Note(f"spends_{spend}", event.actor))


def check(battle: Battle, event: Walk) -> None:
    """Refuse the move unless it is legal."""
    actor = battle.creature(event.actor)
    flight.require_flyer(actor, event.aloft)
    _require_mobile(battle, actor)
    if isinstance(event, Leave):
        if not (can_leave(battle, actor.id) or flight.changes(battle, actor.id, event.aloft)):
            battle.refuse(Note("not_in_melee", actor.id), Note("try_move"))
    else:
        goals.check(battle, event)
        for dragged in event.dragging:
            if battle.target(dragged).id not in battle.others_with(battle.target(actor.id).id):
                battle.refuse(
                    Note("not_engaged_with", actor.id, (dragged,)), Note("try_engage", others=(dragged,))
                )
        if battle.options.leaving == "whole_move" and _leaves_others(battle, event):
            battle.refuse(Note("must_leave_first", actor.id), Note("try_leave"))

    spend = cost(battle, event)
    if spend == "reaction":
        opportunity.require_reaction(battle, actor)
    elif spend == "move":
        _require_move(battle, actor)


def _leaves_others(battle: Battle, event: Engage | Go) -> bool:
    return not getattr(event, "staying", False) and bool(
        set(battle.outsiders(event.actor)) - {*event.dragging}
    )


def _require_move(battle: Battle, actor: Creature) -> None:
    if not speed.moves_left(battle, actor):
        ridden = battle.riders(actor.id)
        battle.refuse(Note("no_moves_left", actor.id), Note("try_mount_dash" if ridden else "try_dash"))


def _require_mobile(battle: Battle, actor: Creature) -> None:
    if "dead" in actor.statuses:
        battle.refuse(Note("cannot_act", actor.id), Note("try_place"))
    elif speed.immobile(battle, actor):
        battle.refuse(Note("cannot_move", actor.id), Note("try_freed", actor.id))


def can_leave(battle: Battle, creature: str) -> bool:
    """Whether there is anything to walk out of within its zone."""
    return bool(battle.outsiders(creature) or patches.under(battle, creature))


def roll_reasons(battle: Battle, event: Walk) -> tuple[Note, ...]:
    """Why the move calls for a movement roll; nothing if it does not (R9)."""
    if isinstance(event, Leave):
        return ()
    actor = battle.creatures[event.actor]
    reasons = {
        "hindered_prone": "prone" in actor.statuses,
        "hindered_halved": "half" in speed.pace(battle, actor).factors,
        "hindered_dragging": bool(event.dragging) or _grapples(battle, actor.id),
        "hindered_terrain": _rough_going(battle, actor, event),
        "hindered_obstacle": event.obstacle or _climbs(battle, actor, event),
    }
    return tuple(Note(code) for code, applies in reasons.items() if applies)


def _grapples(battle: Battle, mover: str) -> bool:
    carried = battle.carried
    return bool(carried) and any(carried[c].how == "grapple" for c in battle.with_load((mover,))[1:])


def _flown(battle: Battle, actor: Creature, event: Engage | Go) -> bool:
    """Whether the move passes over the ground, as one does that starts or ends aloft."""
    ends_aloft = event.aloft if isinstance(event, Go) else event.target in battle.aloft
    return bool(ends_aloft) or actor.id in battle.aloft or "flying" in actor.statuses


def _climbs(battle: Battle, actor: Creature, event: Engage | Go) -> bool:
    """Whether it takes a link that is an obstacle, on foot (R33)."""
    if not battle.field.obstacles or actor.flies:
        return False
    return battle.field.obstacle(battle.zone_of(actor.id), goals.zone_reached(battle, event))


def _rough_going(battle: Battle, actor: Creature, event: Engage | Go) -> bool:
    if "ignores_terrain" in actor.traits:
        return False
    start, end = battle.zone_of(actor.id), goals.zone_reached(battle, event)
    melee = () if isinstance(event, Go) else battle.melee_of(event.target)
    rough = start in battle.field.difficult or end in battle.field.difficult
    rough = rough or any(patches.marked(battle, creature, "difficult") for creature in (actor.id, *melee[:1]))
    if rough and not _flown(battle, actor, event):
        return True
    return any(
        "difficult" in aura.traits
        and "aura" in aura.traits
        and exposure.affected(battle, aura, actor.id)
        and (
            exposure.aura_reaches(battle, aura, start, battle.melee_of(actor.id))
            or exposure.aura_reaches(battle, aura, end, melee)
        )
        for aura in exposure.in_force(battle)
    )


def _set_out(battle: Battle, movers: list[str]) -> None:
    actor, *company = movers
    behind = tuple(other for other in battle.others_with(actor) if other not in company)
    if behind:
        battle.note(Note("left", actor, behind))
    for patch in patches.under(battle, actor):
        battle.note(Note("left_patch", actor, name=patch.name))
    riders = tuple(other for other in company if battle.steed(other) == actor)
    if riders:
        battle.note(Note("bears", actor, riders))
    if dragged := tuple(other for other in company if other not in riders and not battle.swallower(other)):
        battle.note(Note("dragged", actor, dragged))
    battle.gather(movers, battle.zone_of(actor))
    battle.moved += movers


def _rolls_well(battle: Battle, actor: Creature, reasons: tuple[Note, ...], roll: int) -> bool:
    made = roll >= ROLL_NEEDED
    battle.outcome.rolled = True
    battle.outcome.notes += reasons
    battle.note(
        Note("roll_made" if made else "roll_failed", actor.id, values={"roll": roll, "needs": ROLL_NEEDED})
    )
    return made


def _arrive(battle: Battle, event: Walk, movers: list[str], attacking: tuple[str, ...]) -> None:
    actor = event.actor
    if isinstance(event, Engage):
        aloft = event.target in battle.aloft and battle.creatures[actor].flies
        flight.reach_height(battle, actor, aloft)
        provoked = opportunity.on_joining(battle, battle.creatures[actor], event.target, attacking)
        battle.join(movers, event.target, goals.zone_reached(battle, event))
        battle.note(Note("engaged", actor, battle.outsiders(actor)))
        opportunity.provoke(battle, actor, provoked)
        opportunity.attack(battle, actor, [enemy for enemy in provoked if enemy in attacking])
        return
    flight.reach_height(battle, actor, event.aloft)
    if isinstance(event, Go):
        battle.set_zone(movers, event.zone)
        battle.note(Note("went", actor, zones=(event.zone,)))


def ready(battle: Battle, event: Ready) -> None:
    actor = battle.creatures[battle.steed(battle.creature(event.actor).id)]
    if event.spend == "reaction":
        opportunity.require_reaction(battle, actor)
    battle.update(actor.id, ready=event.spend)
    battle.note(Note(f"ready_{event.spend}", actor.id))


def guard(battle: Battle, event: Guard) -> None:
    """Taking up a guard is the creature's move, or its mount's. It stays in its melee (R40)."""
    mover = battle.creatures[battle.steed(battle.creature(event.actor).id)]
    _require_mobile(battle, mover)
    _require_move(battle, mover)
    doorways.post(battle, event)
    battle.outcome.moves += 1
    battle.update(mover.id, moves=battle.kept[mover.id].moves + 1)


def take_action(battle: Battle, event: Dash | Disengage) -> None:
    actor = battle.creature(event.actor)
    if not actor.able:
        battle.refuse(Note("cannot_act", actor.id), Note("try_place"))
    if isinstance(event, Dash):
        battle.update(actor.id, dashes=battle.kept[actor.id].dashes + 1)
        battle.note(Note("dashed", actor.id))
    else:
        battle.update(actor.id, disengaged=True)
        battle.note(Note("disengaged", actor.id))
    if (mount := battle.steed(actor.id)) != actor.id:
        battle.note(Note("mount_moves", actor.id, (mount,)))
