"""An item that needs a melee, used on someone a move away: the offer to engage first."""

from . import doorways, opportunity, walking
from .battle import Battle
from .events import Engage
from .outcomes import Ask, Choice, Note, RefusalError


def offer(battle: Battle, actor: str | None, reason: Note) -> Ask | None:
    """Whom the actor could engage now, so that the use would no longer be refused for this reason."""
    if actor not in battle.creatures or actor is None or reason.values != {"band": "melee"}:
        return None
    if reason.code == "nobody_in_range":
        goals = [other for other in doorways.within_one_move(battle, actor) if battle.enemies(actor, other)]
    else:
        goals = [first for first in reason.others[:1] if set(reason.others) <= set(battle.melee_of(first))]
    mover = battle.steed(actor)
    moves = [move for goal in goals if _legal(battle, move := Engage(mover, goal))]
    if not moves:
        return None
    choices = tuple(Choice(move.target, label=_label(battle, move)) for move in moves)
    joining = opportunity.on_joining(battle, battle.creatures[mover], moves[0].target)
    provoked = (*opportunity.on_leaving(battle, battle.creatures[mover]), *joining)
    risks = [Note("way_provokes", mover, provoked)] if provoked else []
    if walking.roll_reasons(battle, moves[0]):
        risks.append(Note("ask_roll", mover, values={"needs": walking.ROLL_NEEDED}))
    return Ask("aim", reason, choices, why=tuple(risks))


def _legal(battle: Battle, move: Engage) -> bool:
    try:
        walking.check(battle, move)
    except RefusalError:
        return False
    return True


def _label(battle: Battle, move: Engage) -> Note:
    hostile = battle.enemies(move.actor, move.target)
    return Note("engage_and_attack" if hostile else "plan_engage", others=(move.target,))
