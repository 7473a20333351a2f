"""One event, from request to reply. The service, `mischia play` and the board all come through here."""

from msgspec.structs import replace

from .. import dnd5e
from ..canvas import drags, heights, parting, placing, sync_tokens, templates
from ..canvas.escorting import Escort
from ..canvas.geometry import Canvas
from ..canvas.shapes import Drag
from ..protocol import MalformedError, replies, saved
from ..protocol.requests import Request, Use
from ..protocol.validate import answer
from ..rules import engine, events, initiative
from ..rules.battle import Player
from ..rules.outcomes import Note, Outcome, QuestionError, RefusalError
from . import secrecy, views
from .reconcile import read_ability, reconcile


def respond(request: object) -> replies.Reply:
    return answer(request, Request, _reply_to)


def _reply_to(request: Request) -> replies.Reply:
    kept = saved.load(request.state, request.table.creatures)
    canvas = reconcile(request.table, kept, request.event.together if isinstance(request.event, Drag) else ())
    battle, event = canvas.battle, request.event
    actor = events.actor_of(event)
    if kept.has_seen(request.id):
        battle.outcome = Outcome()
        nothing = replies.Writes([], [], [], False, None)
        return _done(request, canvas, request.state, nothing, _order(canvas, nothing), repeated=True)

    battle.request, battle.was_offered = request.id, kept.was_offered
    if request.by == "player":
        battle.player = Player(actor, request.owns)
    elif request.force:
        battle.forced = True
    dragged = drags.each_of(canvas, event) if isinstance(event, Drag) else []
    try:
        if isinstance(event, Drag):
            _drag(canvas, dragged, request.answers)
        else:
            _play(canvas, event, request.answers)
    except RefusalError as error:
        return secrecy.refused(request.id, battle, error, actor)
    except QuestionError as error:
        return secrecy.question(request.id, battle, error.ask, actor)

    writes = _writes(canvas, dragged)
    if not isinstance(event, events.Sync):
        kept.remember(request.id, battle.outcome.follow_ups)
    placed = canvas.drawn and len(canvas.tokens) == len(battle.creatures)
    battle.close(() if placed else battle.creatures, order := _order(canvas, writes))
    return _done(request, canvas, request.state if request.preview else saved.dump(kept), writes, order)


def _order(canvas: Canvas, writes: replies.Writes) -> list[str]:
    return initiative.order(canvas.battle, {write.creature: write.initiative for write in writes.initiatives})


def _play(canvas: Canvas, event: events.Event, answers: events.Answers) -> None:
    """Play an event that names its goal, then find places for the tokens and zones that it moved."""
    battle = canvas.battle
    if isinstance(event, Use):
        event = replace(event, item=read_ability(event, battle.creatures.get(event.actor), "$.event"))
    parting.require_way(canvas, event)
    if isinstance(event, events.Undo | events.Redo):
        engine.play(battle, event)
        placing.keep_on_level(canvas)
        parting.tell_of_walls_passed(canvas)
        parting.part_melees(canvas, battle.creatures)
        heights.follow_ledges(canvas)
        return
    placer, escort = placing.Placer(canvas), Escort(canvas)

    def place() -> None:
        placing.draw_effects(canvas)
        placer.settle_moved(event)
        escort.follow()
        sync_tokens.locate_placed(canvas, placer.kept)
        if battle.moved:
            heights.follow_ledges(canvas)
            parting.part_melees(canvas, battle.creatures)

    engine.play(battle, event, answers, place)
    if isinstance(event, Use) and event.dnd5e:
        battle.outcome.notes += dnd5e.remarks(event.dnd5e)


def _drag(canvas: Canvas, dragged: list[Drag], answers: events.Answers) -> None:
    drags.require_rights(canvas, dragged)
    for index, each in enumerate(dragged):
        if canvas.battle.creature(each.actor).id not in canvas.tokens:
            path = "$.event.others" if index else "$.event.actor"
            raise MalformedError("invalid", path, "A creature without a token cannot be dragged.")
    if dragged:
        drags.play(canvas, dragged, answers)


def _writes(canvas: Canvas, dragged: list[Drag]) -> replies.Writes:
    battle = canvas.battle
    positions = sync_tokens.positions_to_write(canvas, {each.actor: each.to for each in dragged})
    raised_or_lowered = []
    if battle.elevations or battle.aloft or canvas.aloft:
        raised = {each.actor: each.elevation for each in dragged if each.elevation is not None}
        written = sync_tokens.heights_to_write(canvas, raised)
        fell = battle.with_load(n.actor for n in battle.outcome.notes if n.code == "fell" and n.actor)
        raised_or_lowered = [
            replies.HeightWrite(c, c in battle.aloft, elevation, c in fell)
            for c, elevation in written.items()
        ]
    return replies.Writes(
        [replies.PositionWrite(*write) for write in positions.items()],
        [
            replies.InitiativeWrite(creature, value, initiative.points(battle, creature))
            for creature, value in initiative.unwritten(battle).items()
        ],
        [replies.StatusWrite(*which, active) for which, active in battle.outcome.statuses.items()],
        battle.outcome.restart,
        battle.outcome.resume,
        raised_or_lowered,
        [
            replies.CauseWrite(creature, cause.status, cause.source)
            for creature, cause in battle.outcome.ended
        ],
    )


def _done(
    request: Request,
    canvas: Canvas,
    state: str | None,
    writes: replies.Writes,
    order: list[str],
    *,
    repeated: bool = False,
) -> replies.Done:
    battle, outcome = canvas.battle, canvas.battle.outcome
    if outcome.overruled:
        outcome.notes[:0] = (*outcome.overruled, Note("allowed", events.actor_of(request.event)))
    view = views.gm_view(canvas, order)
    gm, players = secrecy.reports(battle, request.event, view, templates.of_use(canvas, view.templates))
    return replies.Done(request.id, state, repeated, gm, players, writes)
