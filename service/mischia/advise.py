"""A question to the adviser, from request to reply."""

from typing import Any

from .adviser import advice
from .adviser.trying import as_known
from .opening import open_table, read_ability
from .protocol import replies, saved
from .protocol.errors import MalformedError
from .protocol.reading import answer
from .protocol.requests import AdviceRequest, Aims, Now
from .rules.battle import Battle
from .rules.outcomes import Note, Outcome, RefusalError
from .secrecy import refused

__all__ = ["advise"]


def advise(request: object) -> dict[str, Any]:
    """Answer an `advise` request, given and returned as plain data. See protocol/README.md."""
    return answer(request, AdviceRequest, reply_to)


def reply_to(request: AdviceRequest) -> replies.Reply:
    battle, actor = open_table(request.table, saved.load(request.state)).battle, request.query.actor
    battle.outcome = Outcome()
    if request.by == "player":
        battle.viewer = actor
    try:
        battle.creature(actor)
        return _consult(request, as_known(battle))
    except RefusalError as error:
        reply = refused(request.id, battle, error, actor)
        if request.by == "player":
            reply.gm = reply.players
        return reply


def _consult(request: AdviceRequest, battle: Battle) -> replies.Reply:
    query = request.query
    user = battle.creatures[query.actor]
    if isinstance(query, Now):
        abilities = [read_ability(item, user, f"$.query.items[{i}]") for i, item in enumerate(query.items)]
        return advice.now(request.id, battle, query.actor, abilities)
    if isinstance(query, Aims):
        return advice.best_aims(request.id, battle, query.actor, read_ability(query, user, "$.query"))

    ability = read_ability(query, user, "$.query") if query.item or query.dnd5e else None
    if query.target:
        zone = battle.zone_of(battle.target(query.target).id)
    elif not query.zone:
        raise MalformedError("invalid", "$.query.target", "Give either `target` or `zone`.")
    elif not battle.knows_zones:
        raise RefusalError(Note("gm_only"), Note("try_gm"))
    else:
        zone = battle.zone(query.zone)
    return advice.way(request.id, battle, query.actor, ability, query.target, zone)
