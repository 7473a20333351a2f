"""The GM's commands on whole campaigns."""

import sqlite3

from .. import words
from ..rules.record import Id
from ..scenario.model import Scenario
from . import fights, naming, preparing
from .desk import Command, Desk, Found
from .documents import Campaign
from .store import new_id


def _names(db: sqlite3.Connection) -> dict[str, str]:
    """By id, the one that was last changed first."""
    return dict(db.execute("SELECT id, name FROM campaigns ORDER BY used DESC"))


def create(db: sqlite3.Connection, id: str, name: str) -> Campaign:
    """It has no fight yet."""
    return Campaign.create(db, id, naming.free(name, _names(db).values()))


def _start(desk: Desk, campaign: Campaign, scenario: Scenario) -> None:
    """Give a new campaign its first fight, which is nothing to undo."""
    fights.begin(campaign, scenario)
    campaign.click(None)
    campaign.finish(desk.request)


class Campaigns(Command, tag="campaigns"):
    """Gives them all, and the id of the store, by which a browser knows that it has been taken over."""

    def run(self, desk: Desk) -> Found:
        with desk.store.transaction(writes=False) as db:
            (store,) = db.execute("SELECT id FROM store").fetchone()
            listed = [{"id": id, "name": name} for id, name in _names(db).items()]
        return Found(None, {"store": store, "campaigns": listed})


class Watch(Command, tag="watch"):
    """Gives the campaign that this browser is shown from now on: the one it asks for, or else the latest.

    The first of all opens with the example.
    """

    def run(self, desk: Desk) -> Found:
        with desk.store.transaction(writes=False) as db:
            known = _names(db)
        if not known:
            with desk.store.transaction(writes=True) as db:
                if not _names(db):
                    name = words.text("page.campaign.first", desk.language)
                    _start(desk, create(db, new_id(), name), preparing.example(desk.language))
                known = _names(db)
        return Found(None, desk.campaign[1] if desk.campaign[1] in known else next(iter(known)))


class NewCampaign(Command, tag="new_campaign"):
    """The browser chooses the `id`, so that sending this twice makes only one."""

    id: Id
    name: Id
    example: bool = False

    def run(self, desk: Desk) -> None:
        with desk.store.transaction(writes=True) as db:
            if self.id not in _names(db):
                scenario = (preparing.example if self.example else preparing.empty)(desk.language)
                _start(desk, create(db, self.id, self.name), scenario)


class RenameCampaign(Command, tag="rename_campaign"):
    name: Id

    def run(self, desk: Desk) -> None:
        with desk.changing() as campaign:
            campaign.name = self.name


class DeleteCampaign(Command, tag="delete_campaign"):
    def run(self, desk: Desk) -> None:
        with desk.changing() as campaign:
            campaign.delete()
