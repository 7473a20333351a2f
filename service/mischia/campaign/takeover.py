"""What the page of an earlier release kept in the browser becomes a campaign, once."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import sha256
from typing import Any

import msgspec
from msgspec.structs import replace

from .. import words
from ..errors import explain
from ..files import FileError
from ..handlers.resolve import respond
from ..host import labels
from ..host.fight import Position
from ..protocol import MalformedError
from ..scenario.playback import StepError, play, set_up
from . import campaigns, fights, formats, opening, party, preparing
from .desk import Command, Desk, Found
from .documents import UNDO_DEPTH, Campaign
from .kept import ENCOUNTERS, FIGHTS, HEROES, OPEN, UNPLAYED, KeptFight, Unplayed
from .older import Stored, StoredFight
from .reopen import Reopened, reopen
from .store import new_id

REPLAY_SECONDS = 6.0
"""For all its fights together. An earlier one that is left over is played when it is first opened."""

_UNREADABLE = (msgspec.MsgspecError, UnicodeError, RecursionError, FileError, MalformedError)


class TakeOver(Command, tag="take_over"):
    """`data` is the browser's storage, names to texts, as JSON in gzip. It gives the campaign, if any."""

    heavy = True

    data: bytes

    def run(self, desk: Desk) -> Found:
        try:
            storage = msgspec.json.decode(opening.unzipped("", self.data), type=dict[str, str])
        except (msgspec.MsgspecError, UnicodeError) as error:
            raise desk.invalid(str(error)) from None
        digest = sha256(msgspec.json.encode(storage, order="sorted")).hexdigest()
        found = _Found(desk, storage)
        with desk.store.transaction(writes=True) as db:
            known = db.execute("SELECT campaign FROM taken WHERE digest = ?", [digest]).fetchone()
            id = known[0] if known else None
            if not known and found.is_worth_keeping():
                campaign = campaigns.create(
                    db, id := new_id(), words.text("page.campaign.taken", desk.language)
                )
                found.keep(campaign)
                campaign.finish(desk.request)
                db.execute("INSERT INTO taken VALUES (?, ?)", [digest, id])
        return Found(None, {"campaign": id, "problems": found.problems})


class _Found:
    """All that can be read of the storage. Reading is slow, so it comes before the transaction."""

    def __init__(self, desk: Desk, storage: dict[str, str]) -> None:
        self.problems: list[str] = []
        self._language = desk.language
        self._tick = opening.timer("", REPLAY_SECONDS)
        self._prepared = formats.Prepared([], [], [])
        self._fights: list[tuple[StoredFight, Position, list[tuple[Position, labels.Label]]]] = []
        self._earlier: list[tuple[Unplayed, Reopened | None]] = []
        for name, text in sorted(storage.items()):
            try:
                stored = msgspec.json.decode(text, type=dict[str, Any])
                if name.startswith(formats.PREPARED):
                    self._read_prepared(name, stored)
                else:
                    self._read_fight(name, stored)
            except _UNREADABLE:
                self.problems.append(words.text("page.storage.unread", self._language, name=name))

    def _read_prepared(self, name: str, stored: dict[str, Any]) -> None:
        earlier = msgspec.convert(stored, Stored).earlier
        found = formats.prepared(name, stored)
        self._prepared.heroes.extend(found.heroes)
        self._prepared.encounters.extend(found.encounters)
        self.problems += [explain(each.message, self._language) for each in found.problems]
        for each in earlier:
            self._add_earlier(Unplayed(each.name, each.scenario, each.left / 1000))

    def _read_fight(self, name: str, stored: dict[str, Any]) -> None:
        fight = StoredFight.read(stored)
        with suppress(FileError):  # It is saved with the present version from now on.
            fight.scenario = formats.scenario(fight.scenario).plain()
        if (position := fight.position()) and formats.is_sound(position):
            self._fights.append((fight, position, [*_clicks(fight, self._tick)]))
        else:
            self._add_earlier(Unplayed(fight.title, fight.scenario))
            self.problems.append(
                words.text("page.storage.replayed", self._language, name=fight.title or name)
            )

    def _add_earlier(self, earlier: Unplayed) -> None:
        found = None
        with suppress(FileError):
            found = reopen(formats.source(earlier.scenario), self._language, self._tick)
        self._earlier.append((earlier, found if found and not found.problems else None))

    def is_worth_keeping(self) -> bool:
        """Every browser that ever opened the page has the example."""
        kept = (KeptFight("", each.title, end, unchanged=not each.marks) for each, end, _ in self._fights)
        return any((*self._prepared[:2], self._earlier)) or not all(map(preparing.is_example, kept))

    def keep(self, campaign: Campaign) -> None:
        for hero in self._prepared.heroes:
            campaign.put(HEROES, hero, hero.id)
        for encounter in self._prepared.encounters:
            campaign.put(ENCOUNTERS, encounter, new_id())
        for earlier, found in self._earlier:
            if found:
                kept = opening.shelve(
                    campaign, found._replace(position=self._linked(found.position)), earlier.left
                )
                campaign.put(FIGHTS, replace(kept, title=earlier.title), kept.id)
            else:
                campaign.put(UNPLAYED, earlier, new_id())
        ids = [self._keep_fight(campaign, fight, end) for fight, end, _ in self._fights]
        if ids:
            fights.turn_to(campaign, ids[0])
            self._keep_clicks(campaign)
        else:
            fights.begin(campaign, preparing.example(self._language))
        campaign.click(None)

    def _keep_fight(self, campaign: Campaign, fight: StoredFight, end: Position) -> str:
        setting = {key: value for key, value in fight.scenario.items() if key != "steps"}
        kept = KeptFight(new_id(), fight.title, self._linked(end))
        return fights.shelve(campaign, kept, setting, fight.scenario["steps"]).id

    def _keep_clicks(self, campaign: Campaign) -> None:
        """So that Undo goes back through the open fight, as it did in the browser."""
        end, label = fights.opened(campaign), None
        for position, following in self._fights[0][2]:
            campaign.put(FIGHTS, replace(end, position=self._linked(position), numbers={}), end.id)
            campaign.click(label)
            label = following
        campaign.put(FIGHTS, end, campaign.get(OPEN) or "")
        campaign.click(label)

    def _linked(self, position: Position) -> Position:
        """The browser knew a hero by its name alone."""
        linked = position.copy()
        for hero in self._prepared.heroes:
            for creature in [each for each in linked.table.creatures.values() if party.is_hero(each, hero)][
                :1
            ]:
                linked.table.change(creature.id, hero=hero.id)
        return linked


def _clicks(stored: StoredFight, tick: Callable[[], None]) -> Iterator[tuple[Position, labels.Label]]:
    """The position before each of the latest clicks, and its label. None, unless they all still play."""
    marks = sorted(set(stored.marks))[-UNDO_DEPTH:]
    ends = dict(zip(marks, [*marks[1:], None], strict=False))
    before: dict[int, Position] = {}
    try:
        scenario = formats.scenario(stored.scenario)
        fight = set_up(scenario, respond)
        for played, _ in enumerate(play(scenario, fight)):
            tick()
            if played in ends:
                before[played] = fight.position.copy()
    except (FileError, StepError):
        return
    for mark, position in before.items():
        if steps := [each.step for each in scenario.steps[mark : ends[mark]]]:
            yield position, labels.of_steps(steps, position.table.names() | fight.table.names())
