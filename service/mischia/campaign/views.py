"""What each browser is sent whenever its campaign changes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from ..host import health
from ..host.health import Health
from ..host.labels import Label
from ..host.log import Line
from ..host.members import Gear, Member
from ..protocol.replies import GmView
from ..rules.facts import Options, Zone
from ..rules.record import Record
from . import fights, seats
from .castings import Castings, castings
from .desk import Gone
from .documents import RETRACED, Campaign, Retraced
from .kept import HELD, HEROES, SEATS, VIEW_ONLY, KeptFight, Seat
from .shown import Audience, known_as, look
from .store import Store


class Player(NamedTuple):
    """A browser that has come by the players' link, and the `seat` that is its own."""

    invite: str
    seat: str


class Asked(Record):
    """A player's step that waits for the GM's answer."""

    seat: str
    creature: str
    step: dict[str, Any]


class GmScene(Struct, tag="gm", tag_field="kind"):
    """`known_as` has the names that players know instead, and `heroes` the ids of the kept party."""

    campaign: str
    stamp: str
    name: str
    fight: str
    title: str
    creatures: list[Member]
    zones: list[Zone]
    options: Options
    view: GmView
    health: dict[str, Health]
    castings: dict[str, Castings]
    known_as: dict[str, str]
    log: tuple[Line, ...]
    undo: Label | None
    redo: Label | None
    retraced: tuple[Retraced, ...]
    heroes: list[str]
    seats: dict[str, Seat]
    view_only: bool
    asked: list[Asked]


class PlayerScene(Struct, tag="player", tag_field="kind"):
    """`hero` is the player's own creature, and `free` those that nobody has picked."""

    scene: Any
    hero: str | None
    items: tuple[Gear, ...]
    castings: Castings
    free: list[str]
    view_only: bool
    waiting: bool


def for_each(store: Store, id: str, watchers: Sequence[Player | None]) -> list[Struct]:
    """The view of each who watches this campaign. None stands for the GM."""
    with store.transaction(writes=False) as db:
        if (campaign := Campaign.find(db, "id", id)) is None:
            return [Gone(None)] * len(watchers)
        kept, players = fights.opened(campaign), [each for each in watchers if each]
        views: dict[Player | None, Struct] = {**_players(campaign, kept, players)}
        if None in watchers:
            views[None] = _gm(campaign, kept)
        return [views[each] for each in watchers]


def _gm(campaign: Campaign, kept: KeptFight) -> GmScene:
    table = kept.position.table
    undo, redo = campaign.next_to("undo"), campaign.next_to("redo")
    return GmScene(
        campaign.id,
        campaign.stamp,
        campaign.name,
        kept.id,
        kept.title,
        [*table.creatures.values()],
        [*table.zones.values()],
        table.options,
        look(kept).gm.view,
        {id: health.known(each) for id, each in table.creatures.items()},
        {id: found for id, each in table.creatures.items() if (found := castings(each))},
        {id: known_as(kept, table.creatures[id]) for id in kept.numbers},
        kept.position.log,
        undo[1] if undo else None,
        redo[1] if redo else None,
        campaign.get(RETRACED) or (),
        campaign.ids(HEROES),
        {id: seat for id, seat in campaign.all(SEATS).items() if seat.hero},
        bool(campaign.get(VIEW_ONLY)),
        [Asked(seat, each.creature, each.step) for seat, each in seats.waiting(campaign, kept).items()],
    )


def _players(campaign: Campaign, kept: KeptFight, players: Sequence[Player]) -> dict[Player | None, Struct]:
    if not players:
        return {}
    audience, taken = Audience(campaign.get(HELD) or kept), campaign.all(SEATS)
    scene, free = audience.scene(), [each.id for each in seats.free(audience, taken)]
    view_only, waiting = bool(campaign.get(VIEW_ONLY)), seats.waiting(campaign, kept)

    def view(player: Player) -> Struct:
        seat = taken.get(player.seat, Seat())
        if player.invite != campaign.invite or seat.removed:
            return Gone(None)
        hero = seats.hero_at(audience, seat)
        id, items, higher = (hero.id, hero.items, castings(hero)) if hero else (None, (), {})
        return PlayerScene(scene, id, items, higher, free, view_only, player.seat in waiting)

    return {player: view(player) for player in players}
