"""The one exit through which anything reaches players: no zone's name, no secret creature (H2, R4, R32)."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from ..canvas.templates import PlacedTemplate
from ..protocol.replies import (
    CauseView,
    GmReport,
    GmView,
    GuardView,
    MomentView,
    PlayerReport,
    Question,
    Refusal,
    Refused,
    View,
    Withheld,
)
from ..rules import approach
from ..rules.areas import ZONE_CHOICE
from ..rules.battle import Battle
from ..rules.events import Event, Use, actor_of
from ..rules.facts import PARTY, Creature, Options
from ..rules.outcomes import Ask, Exposure, Note, RefusalError
from ..words import catalogue
from .views import auras_over


class Screen:
    """Filters what players are shown. Of the `creatures` at the table, the `hidden` may not be named."""

    def __init__(self, creatures: Mapping[str, Creature], hidden: set[str], options: Options) -> None:
        self.hidden = hidden
        self._creatures = creatures
        self.zones = options.player_zones == "shown"

    def creatures(self, creatures: Iterable[str]) -> list[str]:
        return [creature for creature in creatures if creature not in self.hidden]

    def split(self, creatures: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Those who may be named, and those who may not."""
        return tuple(self.creatures(creatures)), tuple(each for each in creatures if each in self.hidden)

    def note(self, note: Note) -> Note | None:
        """A note that names a zone gives way to its `_vague` twin, if it has one."""
        gone = note.actor is not None and note.actor not in self._creatures  # It may have been hidden.
        if note.secret or gone or note.actor in self.hidden:
            return None
        if not self.hidden.isdisjoint(note.others):
            note = replace(note, others=tuple(self.creatures(note.others)))
            if not note.others:
                return None
        if note.zones and not self.zones:
            vague = f"{note.code}_vague"
            return replace(note, code=vague, zones=()) if vague in catalogue("en")["notes"] else None
        return note

    def notes(self, notes: Iterable[Note]) -> list[Note]:
        return [shown for note in notes if (shown := self.note(note))]

    def refusal(self, refusal: Refusal, actor: str | None) -> Refusal:
        reason = None if actor in self.hidden else self.note(refusal.reason)
        if reason is None:
            return Refusal(Note("unknown_creature"), [Note("try_living")])
        offer = refusal.approach and self.ask(replace(refusal.approach, prompt=reason), actor)
        return Refusal(reason, self.notes(refusal.hints) or [Note("try_gm")], offer)

    def ask(self, ask: Ask, actor: str | None) -> Ask | None:
        choices = []
        for choice in ask.choices:
            seen = tuple(self.creatures(choice.creatures))
            zone = choice.zone if self.zones else None
            if seen:
                allies = tuple(self.creatures(choice.allies))
                against = tuple(self.creatures(choice.against))
                if against or not choice.against:
                    choices.append(
                        replace(choice, id=seen[0], creatures=seen, allies=allies, zone=zone, against=against)
                    )
            elif choice.label:
                choices += [replace(choice, label=label) for label in self.notes([choice.label])]
            elif not choice.creatures and (zone or not choice.id.startswith(ZONE_CHOICE)):
                choices.append(choice)
        prompt = self.note(ask.prompt)
        if prompt is None or actor in self.hidden or (ask.choices and not choices):
            return None
        most = len(choices) if ask.asks == "attacks" else ask.most
        return Ask(ask.asks, prompt, tuple(choices), most, tuple(self.notes(ask.why)))

    def view(self, view: GmView) -> View:
        zones = view.zones if self.zones else []
        left = [each for each in view.allowances if self._creatures[each.creature].side == PARTY]
        causes = [self._cause(each) for each in view.causes if each.creature not in self.hidden]
        guards = (
            view.guards
            if self.zones
            else [GuardView(c, None) for c in {each.creature: None for each in view.guards}]
        )
        if not self.hidden:
            seen = view.round, view.turn, view.order, view.melees, view.adjustments, view.marks
            return View(
                *seen,
                zones,
                left,
                view.auras,
                view.aloft,
                view.carried,
                view.away,
                causes,
                guards,
                view.lines,
            )
        auras = auras_over(self._creatures, (e for e in view.effects if e.owner not in self.hidden))
        melees = (tuple(self.creatures(melee)) for melee in view.melees)
        return View(
            view.round,
            None if view.turn in self.hidden else view.turn,
            self.creatures(view.order),
            sorted(melee for melee in melees if len(melee) > 1),
            [each for each in view.adjustments if each.creature not in self.hidden],
            view.marks,
            [replace(zone, creatures=self.creatures(zone.creatures)) for zone in zones],
            [each for each in left if each.creature not in self.hidden],
            [each for each in auras if each.creature not in self.hidden],
            self.creatures(view.aloft),
            [each for each in view.carried if self.hidden.isdisjoint((each.creature, each.by))],
            self.creatures(view.away),
            causes,
            [each for each in guards if each.creature not in self.hidden],
            [line for line in view.lines if self.hidden.isdisjoint(line.creatures)],
        )

    def _cause(self, cause: CauseView) -> CauseView:
        """Without the DC of its save, and without a source or a turn that would give a creature away."""
        until = cause.until
        if until and not self._may_name(until.turn):
            until = MomentView(until.round, None, False)
        return replace(
            cause, source=cause.source if self._may_name(cause.source) else None, until=until, save=None
        )

    def _may_name(self, creature: str | None) -> bool:
        return creature in self._creatures and creature not in self.hidden


def refused(request_id: str, battle: Battle, error: RefusalError, actor: str | None) -> Refused:
    refusal = Refusal(error.reason, list(error.hints), approach.offer(battle, actor, error.reason))
    shown = _senders_screen(battle).refusal(refusal, actor)
    return Refused(request_id, error.reason.code, error.forceable, refusal, shown)


def question(request_id: str, battle: Battle, ask: Ask, actor: str | None) -> Question:
    """Players get their own questions, and of the GM's those on opportunity attacks and the movement roll."""
    public = battle.player or ask.asks in ("attacks", "roll")
    return Question(request_id, ask, _senders_screen(battle).ask(ask, actor) if public else None)


def _senders_screen(battle: Battle) -> Screen:
    """For what the player who is acting is told alone. Of the GM's events, all the players are told alike."""
    hidden = {c for c in battle.creatures if not battle.known(c)} if battle.player else battle.secrets()
    return Screen(battle.creatures, hidden, battle.options)


def reports(
    battle: Battle, event: Event, view: GmView, templates: list[PlacedTemplate]
) -> tuple[GmReport, PlayerReport]:
    """What an accepted event did, for the GM and for the players."""
    screen, outcome = Screen(battle.creatures, battle.secrets(), battle.options), battle.outcome
    targets, hidden_actor = outcome.targets or [], actor_of(event) in screen.hidden
    roller = _rollers_screen(battle, screen)
    unseen = [target for target in targets if target in roller.hidden]
    follow_ups = outcome.follow_ups + outcome.for_gm
    if hidden_actor and not battle.player:  # Players learn nothing of what the GM's hidden creature does.
        players = PlayerReport(
            [], None, False, [], False, [], None, [], [], 0, [], [], [], [], screen.view(view)
        )
        withheld = Withheld(True, outcome.notes, unseen, outcome.exposures, follow_ups)
    else:
        withheld = Withheld(hidden_actor, [], unseen, [], [*outcome.for_gm])
        players = _players_report(battle, screen, roller, view, withheld)
        players.templates.extend(template for template in templates if not template.hidden)
    pointed = event.at if isinstance(event, Use) else ()
    gm = GmReport(
        outcome.notes,
        outcome.targets,
        outcome.retarget,
        [*outcome.provokes],
        outcome.rolled,
        outcome.disadvantage,
        outcome.mode,
        outcome.exposures,
        follow_ups,
        outcome.moves,
        outcome.advantage,
        outcome.critical,
        outcome.against,
        templates,
        view,
        withheld,
        [target for target in targets if target not in screen.hidden or target in pointed],
        outcome.meant,
        outcome.undone,
        outcome.redone,
    )
    return gm, players


def _rollers_screen(battle: Battle, public: Screen) -> Screen:
    """For the targets of a player's own roll, who may be in that player's sight and not in everyone's."""
    if not battle.player or not public.hidden:
        return public
    hidden = {c for c in public.hidden if battle.creatures[c].hidden or not battle.known(c)}
    return Screen(battle.creatures, hidden, battle.options)


def _players_report(
    battle: Battle, screen: Screen, roller: Screen, view: GmView, withheld: Withheld
) -> PlayerReport:
    """Adds to `withheld` all that it leaves out."""
    outcome = battle.outcome
    report = PlayerReport(
        [],
        None if outcome.targets is None else roller.creatures(outcome.targets),
        outcome.retarget,
        screen.creatures(c for c, movers in outcome.provokes.items() if screen.creatures(movers)),
        outcome.rolled,
        roller.notes(outcome.disadvantage),
        outcome.mode,
        [],
        [],
        outcome.moves,
        roller.notes(outcome.advantage),
        roller.notes(outcome.critical),
        [each for each in outcome.against if each.creature not in roller.hidden],
        [],
        screen.view(view),
    )
    for note in outcome.notes:
        if shown := screen.note(note):
            report.notes.append(shown)
        if not shown or shown.others != note.others:
            withheld.notes.append(note)
    for follow_up in outcome.follow_ups:
        seen, unseen = screen.split(follow_up.targets)
        report.follow_ups += [replace(follow_up, targets=seen)] if seen else []
        withheld.follow_ups += [replace(follow_up, targets=unseen)] if unseen else []
    for exposure in outcome.exposures:
        seen, unseen = screen.split(exposure.creatures)
        if exposure.owner is None or exposure.owner in screen.hidden:
            withheld.exposures.append(exposure)
            if seen and not _follows_its_owner(battle, exposure):
                report.exposures.append(replace(exposure, creatures=seen, owner=None))
        else:
            report.exposures += [replace(exposure, creatures=seen)] if seen else []
            withheld.exposures += [replace(exposure, creatures=unseen)] if unseen else []
    return report


def _follows_its_owner(battle: Battle, exposure: Exposure) -> bool:
    """Whether the effect is an aura, which would give a hidden owner away."""
    return bool(exposure.owner) and all(e.bearer for e in battle.lasting if e.id == exposure.effect)
