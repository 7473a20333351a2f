"""A question to the adviser, from request to reply."""

from ..adviser import advice, plans
from ..adviser.ways import Burden
from ..protocol import MalformedError, replies, saved
from ..protocol.requests import AdviceRequest, Aims, Item, Now
from ..protocol.validate import answer
from ..rules import rights
from ..rules.ability import Ability
from ..rules.battle import Battle, Player
from ..rules.facts import Creature
from ..rules.outcomes import Note, Outcome, RefusalError
from ..rules.roster import as_known
from .reconcile import read_ability, reconcile
from .secrecy import refused


def respond(request: object) -> replies.Reply:
    return answer(request, AdviceRequest, _reply_to)


def _reply_to(request: AdviceRequest) -> replies.Reply:
    battle, actor = (
        reconcile(request.table, saved.load(request.state, request.table.creatures)).battle,
        request.query.actor,
    )
    battle.outcome = Outcome()
    if request.by == "player":
        battle.player = Player(actor, request.owns)
    try:
        rights.require_steering(battle, actor)
        battle.creature(actor)
        return _consult(request, as_known(battle))
    except RefusalError as error:
        reply = refused(request.id, battle, error, actor)
        if request.by == "player":
            reply.gm = reply.players
        return reply


def _listed(item: Item, user: Creature, path: str) -> Ability:
    """One of dnd5e's items that cannot be read is left to the GM, and spoils no other in the list."""
    try:
        return read_ability(item, user, path)
    except MalformedError:
        if item.dnd5e is None or item.item is not None:
            raise
        return Ability("gm", name=item.dnd5e.name, doubt=True)


def _consult(request: AdviceRequest, battle: Battle) -> replies.Reply:
    query = request.query
    user = battle.creatures[query.actor]
    if isinstance(query, Now):
        abilities = [_listed(item, user, f"$.query.items[{i}]") for i, item in enumerate(query.items)]
        return advice.now(request.id, battle, query.actor, abilities, Burden(query.obstacle, query.dragging))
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
    return plans.way(
        request.id, battle, query.actor, ability, query.target, zone, Burden(query.obstacle, query.dragging)
    )
