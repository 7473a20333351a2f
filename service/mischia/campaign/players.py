"""The `seat` event: all that the players' link can ask for."""

from contextlib import suppress
from hashlib import blake2b
from typing import Any

import msgspec
from msgspec.structs import replace

from ..errors import Cause
from ..host.clicks import StoppedError, refused
from ..host.members import Gear, Member
from ..host.steps import Step
from ..protocol import requests
from ..protocol.replies import Question, Reply
from ..protocol.validate import UNREADABLE, unreadable
from ..rules.events import Answers, Event, Use
from ..rules.outcomes import Note
from ..rules.record import Id, Record
from ..scenario.playback import unopposed
from ..words import Language
from . import fights, playing, seats
from .castings import higher
from .desk import Desk, EndedError, Found, Gone
from .documents import Campaign
from .kept import SEATS, VIEW_ONLY, WAITING, KeptFight, Seat, Waiting
from .shown import Audience
from .store import Store
from .views import Player

_ABOUT_ZONES = ("zone", "zones", "across")


class Pick(Record, tag_field="type", tag="pick"):
    """Play this creature from now on, or with none only watch."""

    creature: Id | None = None


class Act(Record, tag_field="type", tag="act"):
    event: dict[str, Any]
    answers: dict[str, Any] = msgspec.field(default_factory=dict)
    preview: bool = False


class Advise(Record, tag_field="type", tag="advise"):
    query: dict[str, Any]


class SeatRequest(Record):
    protocol: int
    id: Id
    command: Pick | Act | Advise
    language: Language = "en"


class _Deed(Record):
    event: requests.Event
    answers: Answers


def admit(store: Store, invite: str, device: str) -> tuple[str, Player] | None:
    """The campaign that a link opens. Only that browser knows its `device`, so no other can take its seat."""
    player = Player(invite, blake2b(device.encode(), digest_size=12).hexdigest())
    with store.transaction(writes=False) as db:
        campaign = Campaign.find(db, "invite", invite)
        if campaign is None or (campaign.get(SEATS, player.seat) or Seat()).removed:
            return None
    return campaign.id, player


def run(store: Store, player: Player, request: SeatRequest) -> Reply | None:
    desk = Desk(store, ("invite", player.invite), f"{player.seat} {request.id}", request.language)
    command = request.command
    changes = isinstance(command, Pick) or (isinstance(command, Act) and not command.preview)
    with desk.changing() if changes else desk.reading() as campaign:
        seat = campaign.get(SEATS, player.seat) or Seat()
        if seat.removed:
            raise EndedError(Gone(None))
        kept = fights.opened(campaign)
        audience = Audience(kept)
        if isinstance(command, Pick):
            _pick(desk, campaign, audience, player, command.creature)
            return None
        try:
            hero = seats.hero_at(audience, seat)
            if hero is None or campaign.get(VIEW_ONLY):
                raise _refused("not_yours")
            if isinstance(command, Advise):
                query = _without_zones(kept, audience.unmasked(command.query))
                raise StoppedError(playing.advice(kept, query, hero.id))
            step = _step(kept, hero, audience.unmasked({"event": command.event, "answers": command.answers}))
            if command.preview:
                raise StoppedError(fights.click_on(kept, hero.id).preview(unopposed(step)))
            _act(desk, campaign, kept, player, hero, step)
        except StoppedError as stop:
            raise EndedError(Found(None, audience.reply(stop.reply))) from None
    return None


def _pick(desk: Desk, campaign: Campaign, audience: Audience, player: Player, id: str | None) -> None:
    campaign.put(SEATS, None, player.seat)
    campaign.put(WAITING, None, player.seat)
    if id is not None:
        hero = next((each for each in seats.free(audience, campaign.all(SEATS)) if each.id == id), None)
        if hero is None:
            raise desk.invalid(Cause("hero_taken"))
        campaign.put(SEATS, Seat(hero.hero or hero.id, hero.called), player.seat)


def _step(kept: KeptFight, hero: Member, sent: dict[str, Any]) -> Step:
    """The rules check whose deed it is. A player uses only the hero's own items, as the GM wrote them."""
    event = _without_zones(kept, sent["event"])
    item = event.pop("item", None)
    try:
        deed = msgspec.convert(sent, _Deed)
    except UNREADABLE as error:
        raise unreadable(error) from None
    played: Event = deed.event
    if played.sender == "gm" or played.__struct_config__.tag == "drag":
        raise _refused("gm_only")
    if isinstance(played, Use):
        played = replace(played, item=_own(hero, item), dnd5e=None, loose=False, bond=None)
    return Step(played, replace(deed.answers, attacks=None), by="player")


def _own(hero: Member, item: object) -> Gear:
    """A spell may be cast at a higher level."""
    with suppress(*UNREADABLE):
        sent = msgspec.convert(item, Gear)
        if any(sent == own or sent in higher(hero, own) for own in hero.items):
            return sent
    raise _refused("gm_only")


def _without_zones(kept: KeptFight, sent: dict[str, Any]) -> dict[str, Any]:
    """To a player who is not shown the zones, a right guess at one is answered as a wrong one is."""
    if kept.position.table.options.player_zones != "shown" and any(map(sent.get, _ABOUT_ZONES)):
        raise _refused("gm_only")
    return sent


def _act(desk: Desk, campaign: Campaign, kept: KeptFight, player: Player, hero: Member, step: Step) -> None:
    """Who takes an opportunity attack is for the GM to say, once the player has answered all else."""
    click = fights.click_on(kept, hero.id)
    campaign.put(WAITING, None, player.seat)
    try:
        click.play(step)
    except StoppedError as stop:
        if not (isinstance(stop.reply, Question) and stop.reply.gm.asks == "attacks"):
            raise
        fights.click_on(kept, hero.id).play(unopposed(step))
        campaign.put(WAITING, Waiting(step.plain(), hero.id, seats.moment(kept)), player.seat)
    else:
        fights.record(desk, campaign, kept, click)


def _refused(code: str) -> StoppedError:
    return refused(Note(code), Note("try_gm"))
