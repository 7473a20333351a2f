"""The GM's commands on files. No other file than the one that is sent is ever opened."""

import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from .. import files, words
from ..errors import Cause, explain
from ..files import FileError
from ..host import health, labels
from ..host.members import Member
from ..library.members import imported
from ..rules.facts import PARTY
from ..rules.record import Id
from ..scenario import exports
from ..scenario.model import MAX_BYTES, Source
from . import fights, formats, naming, party, playing, preparing
from .desk import Command, Desk, Found, Ok
from .documents import Campaign
from .kept import ENCOUNTERS, EXPORTED_AS, HEROES, UNPLAYED, KeptFight
from .reopen import Reopened, reopen
from .store import new_id

MAX_SECONDS = 12.0
MAX_UNPACKED = 2**25


class Save(Command, tag="save"):
    def run(self, desk: Desk) -> Found:
        with desk.reading() as campaign:
            return Found(None, formats.text(formats.saved(campaign, fights.opened(campaign))))


class Export(Command, tag="export"):
    def run(self, desk: Desk) -> Found:
        with desk.reading() as campaign:
            return Found(None, formats.text(formats.exported(campaign)))


def unzipped(name: str, data: bytes) -> bytes:
    """The page sends a file in gzip, so that more fits in a request. Raises FileError."""
    with suppress(zlib.error):
        stream = zlib.decompressobj(wbits=31)
        content = stream.decompress(data, MAX_UNPACKED)
        if stream.eof:
            return content
    raise FileError(name, "", Cause("too_large_to_open", most=MAX_UNPACKED // 2**20))


def timer(name: str, seconds: float) -> Callable[[], None]:
    """What raises FileError once the time is over."""
    deadline = time.monotonic() + seconds

    def tick() -> None:
        if time.monotonic() > deadline:
            raise FileError(name, "", Cause("too_slow", seconds=seconds))

    return tick


class OpenFile(Command, tag="open_file"):
    """A scenario, a party and encounters, or creatures from Foundry, which arrive in `zone`."""

    heavy = True

    name: Annotated[str, Meta(max_length=1000)]
    data: bytes
    zone: Id | None = None

    def run(self, desk: Desk) -> Ok:
        name, data, content = self.name, unzipped(self.name, self.data), None
        with suppress(msgspec.MsgspecError, UnicodeError, RecursionError):
            content = msgspec.json.decode(data, type=dict[str, Any])
        if content and (position := formats.reached(content)):
            kept = KeptFight(new_id(), str(content.get("title", "")), position)
            setting = {key: value for key, value in content.items() if key not in ("steps", "reached")}
            with desk.changing() as campaign:
                fights.turn_to(campaign, fights.shelve(campaign, kept, setting, content["steps"]).id)
                return preparing.switched(desk, campaign)
        if content and content.get("kind") == formats.PREPARED:
            return _add_prepared(desk, formats.prepared(name, content))
        return self._read(desk, [*files.documents(name, data, keep_going=True, limit=MAX_BYTES)])

    def _read(self, desk: Desk, documents: list[files.Document]) -> Ok:
        name = self.name
        if any(map(exports.is_export, documents)):
            actors, problems = imported(name, documents)
            told = _add_actors(desk, actors, self.zone)
            return Ok(None, told, tuple(explain(each.message, desk.language) for each in problems))
        if broken := next((document.error for document in documents if document.error), None):
            raise broken
        if len(documents) > 1:
            raise FileError(name, Cause("line", number=documents[1].line), Cause("one_scenario"))
        if isinstance(value := documents[0].value, dict) and value.get("kind") == formats.PREPARED:
            return _add_prepared(desk, formats.prepared(name, value))
        found = reopen(Source(name, documents[0]), desk.language, timer(name, MAX_SECONDS))
        with desk.changing() as campaign:
            return _turn_to(desk, campaign, found)


class Replay(Command, tag="replay"):
    """Go back to an earlier fight of which there is only the scenario."""

    heavy = True

    id: Id

    def run(self, desk: Desk) -> Ok:
        with desk.reading() as campaign:
            if (earlier := campaign.get(UNPLAYED, self.id)) is None:
                raise desk.invalid(Cause("gone"))
        source = formats.source(earlier.scenario, earlier.title)
        found = reopen(source, desk.language, timer(earlier.title, MAX_SECONDS))
        with desk.changing() as campaign:
            campaign.put(UNPLAYED, None, self.id)
            return _turn_to(desk, campaign, found)


def shelve(campaign: Campaign, found: Reopened, left: float = 0) -> KeptFight:
    setting = found.scenario.plain()
    steps = setting.pop("steps")
    return fights.shelve(
        campaign, KeptFight(new_id(), found.scenario.title, found.position, left), setting, steps
    )


def _turn_to(desk: Desk, campaign: Campaign, found: Reopened) -> Ok:
    fights.turn_to(campaign, shelve(campaign, found).id)
    problems = tuple(explain(cause, desk.language) for cause in found.problems)
    return replace(preparing.switched(desk, campaign), problems=problems)


def _add_prepared(desk: Desk, found: formats.Prepared) -> Ok:
    """Nothing is kept unless all can be read, and nothing that is kept already is replaced."""
    for problem in found.problems:
        raise problem
    with desk.changing() as campaign:
        heroes, known = campaign.all(HEROES), []
        names = {*campaign.all(EXPORTED_AS).values(), *(hero.name for hero in heroes.values())}
        for hero in found.heroes:
            if hero.id in heroes or hero.name in names:
                known.append(hero.name)
            else:
                campaign.put(HEROES, hero, hero.id)
        encounters = [*campaign.all(ENCOUNTERS).values()]
        for each in found.encounters:
            if not any(
                replace(other, name=each.name) == each for other in encounters if each.name in other.name
            ):
                encounters.append(
                    replace(each, name=naming.free(each.name, (other.name for other in encounters)))
                )
                campaign.put(ENCOUNTERS, encounters[-1], new_id())
        campaign.click(labels.named("open_prepared"))
    counts = {"heroes": len(found.heroes), "encounters": len(found.encounters)}
    told = [words.text("page.prepared.opened", desk.language, **counts)]
    if known:
        told.append(words.text("page.prepared.known", desk.language, names=known))
    return Ok(None, tuple(told))


def _add_actors(desk: Desk, actors: list[dict[str, Any]], zone: str | None) -> tuple[str, ...]:
    """A character joins the party. A new export of a hero renews its sheet, but not its name."""
    with desk.changing() as campaign:
        kept = fights.opened(campaign)
        table, steps, renewed = kept.position.table, [], []
        zone = zone or table.first_zone
        for actor in msgspec.json.decode(msgspec.json.encode(actors)):
            if actor["side"] != PARTY:
                steps.append({"do": "add_creature", **actor, "zone": zone})
                continue
            (read,) = formats.scenario({"creatures": [actor | {"id": "hero"}]}).creatures
            old = party.exported_as(campaign, read.name)
            hero = party.hero_of(read, old.id if old else new_id())
            hero = replace(hero, name=old.name, portrait=hero.portrait or old.portrait) if old else hero
            hero = health.under_new_maximum(old, replace(hero, **old.wear())) if old else hero
            campaign.put(HEROES, hero, hero.id)
            campaign.put(EXPORTED_AS, read.name, hero.id)
            if there := next((each for each in table.creatures.values() if party.is_hero(each, hero)), None):
                steps.append(_renewal(there, hero))
                renewed.append(there.called)
            elif not any(step.get("hero") == hero.id for step in steps):
                steps.append(preparing.arrival(hero, zone))
        playing.play(desk, campaign, kept, steps)
        now = fights.opened(campaign).position.table.creatures
    added = [each.called for id, each in now.items() if id not in table.creatures]
    told = {"page.added": added, "page.renewed": renewed}
    return tuple(words.text(code, desk.language, names=names) for code, names in told.items() if names)


def _renewal(creature: Member, hero: Member) -> fights.Written:
    """What has happened to it in this fight stays."""
    before = creature.sheet()
    fields = {key: value for key, value in hero.sheet().items() if value != before[key] and key != "statuses"}
    return {"do": "edit_creature", "id": creature.id, **msgspec.json.decode(msgspec.json.encode(fields))}
