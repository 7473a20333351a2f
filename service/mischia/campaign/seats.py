"""Who plays which hero, and the GM's commands about the players."""

from collections.abc import Mapping
from typing import Any

import segno

from ..address import is_loopback
from ..host.members import Member
from ..protocol.replies import Reply
from ..rules.facts import PARTY
from ..rules.record import Id, Name
from . import fights
from .desk import Command, Desk, Found
from .documents import Campaign
from .kept import SEATS, VIEW_ONLY, WAITING, KeptFight, Seat, Waiting
from .shown import Audience
from .store import new_id


def _heroes(audience: Audience) -> list[Member]:
    return [each for each in audience.seen.values() if each.side == PARTY and not each.summoner]


def hero_at(audience: Audience, seat: Seat) -> Member | None:
    return next((each for each in _heroes(audience) if seat.hero and seat.hero in (each.hero, each.id)), None)


def free(audience: Audience, seats: Mapping[str, Seat]) -> list[Member]:
    taken = {seat.hero for seat in seats.values() if seat.hero}
    return [each for each in _heroes(audience) if taken.isdisjoint((each.hero, each.id))]


def moment(kept: KeptFight) -> tuple[str, int, str | None]:
    return kept.id, kept.position.table.round, kept.position.table.turn


def waiting(campaign: Campaign, kept: KeptFight) -> dict[str, Waiting]:
    """The players' steps that wait for the GM, by seat."""
    found = campaign.all(WAITING).items()
    there = kept.position.table.creatures
    return {seat: each for seat, each in found if each.moment == moment(kept) and each.creature in there}


class Invitation(Command, tag="invitation"):
    """The players' link at each address that a phone might reach, with its QR code.

    `address` is the one at which the GM has opened the page.
    """

    address: Name

    def run(self, desk: Desk) -> Found:
        with desk.reading() as campaign:
            addresses = desk.addresses if is_loopback(self.address) else (self.address.rstrip("/"),)
            links = [f"{address}/#join={campaign.invite}" for address in addresses]
        codes = [{"link": link, "code": segno.make_qr(link).svg_data_uri(light="#fff")} for link in links]
        return Found(None, {"invite": campaign.invite, "codes": codes})


class RenewLink(Command, tag="renew_link"):
    """The old link stops working, for those who are watching too."""

    def run(self, desk: Desk) -> None:
        with desk.changing() as campaign:
            campaign.invite = new_id()
            for seat in campaign.ids(SEATS):
                campaign.put(SEATS, None, seat)
                campaign.put(WAITING, None, seat)


class ViewOnly(Command, tag="view_only"):
    on: bool

    def run(self, desk: Desk) -> None:
        with desk.changing() as campaign:
            campaign.put(VIEW_ONLY, self.on)


class RemovePlayer(Command, tag="remove_player"):
    seat: Id

    def run(self, desk: Desk) -> None:
        with desk.changing() as campaign:
            campaign.put(SEATS, Seat(removed=True), self.seat)
            campaign.put(WAITING, None, self.seat)


class Answer(Command, tag="answer"):
    """Play a player's step that waits, with these `answers`. With none, turn it down."""

    seat: Id
    answers: dict[str, Any] | None = None
    force: bool = False

    def run(self, desk: Desk) -> Reply | None:
        with desk.changing() as campaign:
            kept = fights.opened(campaign)
            asked = waiting(campaign, kept).get(self.seat)
            campaign.put(WAITING, None, self.seat)
            if asked and self.answers is not None:
                allowed = {"by": "gm", "force": True} if self.force else {}
                click = fights.click_on(kept, asked.creature)
                click.play(fights.parsed(desk, click, asked.step | self.answers | allowed))
                fights.record(desk, campaign, kept, click)
        return None
