"""The GM's commands on what is kept between fights: encounters, the party and earlier fights."""

import json
from collections.abc import Iterable
from importlib.resources import files
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from .. import words
from ..errors import Cause
from ..host import labels
from ..host.clicks import done
from ..host.difficulty import difficulty, ratings
from ..host.members import Member
from ..protocol.replies import GmView
from ..rules.facts import PARTY
from ..rules.record import MAX_CREATURES, MAX_ZONES, Id, Ids, Name, Record
from ..scenario.model import Scenario
from ..words import Language
from . import fights, formats, naming, party, playing
from .desk import Command, Desk, Found, Ok
from .documents import Campaign, Shelf
from .kept import ENCOUNTERS, EXPORTED_AS, FIGHTS, HEROES, OPEN, UNPLAYED, Encounter, KeptFight
from .store import new_id

_SHELVES: dict[str, Shelf[Any]] = {shelf.name: shelf for shelf in (ENCOUNTERS, HEROES, FIGHTS, UNPLAYED)}


class Listed(Record):
    """A row of the list of what is kept, with what little is said of it there."""

    shelf: str
    id: str
    name: str
    about: dict[str, Any]


class Prepared(Command, tag="prepared"):
    def run(self, desk: Desk) -> Found:
        with desk.reading() as campaign:
            kept = campaign.all(HEROES)
            there = fights.opened(campaign).position.table.creatures.values()
            encounters = [
                Listed(ENCOUNTERS.name, id, each.name, _about(each, kept.values()))
                for id, each in campaign.all(ENCOUNTERS).items()
            ]
            heroes = [
                Listed(HEROES.name, id, c.name, {"hp": c.hp, "ac": c.ac, "there": party.is_among(c, there)})
                for id, c in kept.items()
            ]
            return Found(None, {"encounters": encounters, "party": heroes, "earlier": _earlier(campaign)})


def _about(encounter: Encounter, heroes: Iterable[Member]) -> dict[str, Any]:
    found = difficulty(ratings(encounter.creatures), heroes)
    return {"creatures": len(encounter.creatures), "difficulty": msgspec.to_builtins(found)}


class Weigh(Command, tag="weigh"):
    """The difficulty of foes of these challenge `ratings`, for some of the party."""

    ratings: Annotated[list[Annotated[float, Meta(ge=0, le=999)] | None], Meta(max_length=MAX_CREATURES)]
    heroes: Ids

    def run(self, desk: Desk) -> Found:
        with desk.reading() as campaign:
            heroes = [hero for id, hero in campaign.all(HEROES).items() if id in self.heroes]
        return Found(None, msgspec.to_builtins(difficulty(self.ratings, heroes)))


def _earlier(campaign: Campaign) -> list[Listed]:
    """The latest first. Those of one title are numbered from the oldest."""
    now = campaign.get(OPEN)
    found = [
        (each.left, FIGHTS.name, id, each.title) for id, each in campaign.all(FIGHTS).items() if id != now
    ]
    found += [(each.left, UNPLAYED.name, id, each.title) for id, each in campaign.all(UNPLAYED).items()]
    rows: list[Listed] = []
    for left, shelf, id, title in sorted(found):
        rows.append(Listed(shelf, id, naming.free(title, (row.name for row in rows)), {"left": left}))
    return rows[::-1]


def switched(desk: Desk, campaign: Campaign) -> Ok:
    campaign.click(labels.named("other_fight"))
    return Ok(None, (words.text("page.replaced", desk.language),))


def example(language: Language) -> Scenario:
    """Its spells and creatures are from the System Reference Document 5.2, under CC BY 4.0.

    In the file, each `name` and `item`, and the `title`, are codes of the catalogue.
    """

    def worded(record: dict[str, Any]) -> dict[str, Any]:
        for key in record.keys() & {"name", "item", "title"}:
            record[key] = words.text(f"example.{record[key]}", language)
        return record

    return formats.scenario(
        json.loads((files(__package__) / "example.json").read_bytes(), object_hook=worded)
    )


def empty(language: Language) -> Scenario:
    return formats.scenario({"version": 1, "title": words.text("page.untitled", language)})


class Begin(Command, tag="begin"):
    """With `quietly`, only an example that nobody has touched is replaced, and that is nothing to undo."""

    what: Literal["example", "empty"]
    quietly: bool = False

    def run(self, desk: Desk) -> Ok | None:
        scenario = (example if self.what == "example" else empty)(desk.language)
        with desk.changing() as campaign:
            if not self.quietly:
                fights.begin(campaign, scenario)
                return switched(desk, campaign)
            if is_example(fights.opened(campaign)) and not (
                campaign.next_to("undo") or campaign.next_to("redo")
            ):
                fights.begin(campaign, scenario)
                campaign.click(None)
        return None


def is_example(kept: KeptFight) -> bool:
    return kept.unchanged and kept.title in (words.text("example.title", each) for each in ("en", "it"))


class Open(Command, tag="open"):
    """Go back to an earlier fight, or begin an encounter afresh with the party as it is now."""

    id: Id

    def run(self, desk: Desk) -> Ok:
        with desk.changing() as campaign:
            if encounter := campaign.get(ENCOUNTERS, self.id):
                _begin(campaign, encounter, campaign.all(HEROES).values())
            elif campaign.get(FIGHTS, self.id):
                fights.turn_to(campaign, self.id)
            else:
                raise desk.invalid(Cause("gone"))
            return switched(desk, campaign)


def _begin(campaign: Campaign, encounter: Encounter, heroes: Iterable[Member]) -> None:
    """Before initiative is rolled."""
    joining = [*heroes]
    cast = [each for each in encounter.creatures if not any(party.is_hero(each, hero) for hero in joining)]
    names = naming.numbered([hero.name for hero in joining], (each.called for each in cast))
    ids = naming.ids_for(names, [each.id for each in cast] + [zone.id for zone in encounter.zones])
    placed = [
        replace(hero, id=id, name=name, zone=encounter.start)
        for hero, id, name in zip(joining, ids, names, strict=True)
    ]
    whole = formats.setting(replace(encounter, creatures=(*placed, *cast)))
    fights.begin(
        campaign, formats.scenario(whole | {"title": encounter.name, "steps": [{"do": "turn", "round": 0}]})
    )


class NewEncounter(Command, tag="new_encounter"):
    """`zones` lie in a row, and the party starts in the first. A creature's `zone` is a place in it."""

    name: Name
    zones: Annotated[list[Name], Meta(max_length=MAX_ZONES)]
    creatures: Annotated[list[dict[str, Any]], Meta(max_length=MAX_CREATURES)]
    heroes: Ids

    def run(self, desk: Desk) -> Ok:
        places = naming.numbered(self.zones, ())
        names = naming.numbered([str(each.get("name", "")) for each in self.creatures], ())
        ids = naming.ids_for([*places, *names], ())
        row = dict(enumerate(ids[: len(places)]))
        zones = [
            {"id": id, "name": places[at], "adjacent": ids[at + 1 : len(row)][:1]} for at, id in row.items()
        ]
        creatures = [
            each | {"id": id, "name": name, "zone": row.get(each.get("zone", 0))}
            for each, id, name in zip(self.creatures, ids[len(row) :], names, strict=True)
        ]
        read = formats.scenario({"version": 1, "zones": zones, "creatures": creatures})
        with desk.changing() as campaign:
            name = naming.free(self.name.strip(), (each.name for each in campaign.all(ENCOUNTERS).values()))
            options = fights.opened(campaign).position.table.options
            encounter = Encounter(name, options, read.zones, read.creatures, row.get(0))
            campaign.put(ENCOUNTERS, encounter, new_id())
            _begin(
                campaign, encounter, (hero for id, hero in campaign.all(HEROES).items() if id in self.heroes)
            )
            return switched(desk, campaign)


class KeepEncounter(Command, tag="keep_encounter"):
    """The map and all but the party and the summons, unhurt, where they stand. It replaces its namesake."""

    name: Id

    def run(self, desk: Desk) -> Ok:
        with desk.changing() as campaign:
            kept, heroes = fights.opened(campaign), campaign.all(HEROES).values()
            table, view = kept.position.table, done(fights.click_on(kept).fight.look()).gm.view
            where = dict.fromkeys(table.creatures, table.first_zone) | _grounds(view)
            cast = tuple(
                Member(id, zone=where[id], hidden=c.hidden, aloft=c.aloft, bystander=c.bystander, **c.sheet())
                for id, c in table.creatures.items()
                if not (c.hero or c.summoner or any(party.is_hero(c, hero) for hero in heroes))
            )
            starts = (where[id] for id, each in table.creatures.items() if each.side == PARTY)
            start = next(starts, table.first_zone)
            same = (id for id, each in campaign.all(ENCOUNTERS).items() if each.name == self.name)
            encounter = Encounter(self.name, table.options, (*table.zones.values(),), cast, start)
            campaign.put(ENCOUNTERS, encounter, next(same, new_id()))
            campaign.click(labels.named("keep_encounter", self.name))
        return Ok(None, (words.text("page.prepared.kept", desk.language, name=self.name),))


def _grounds(view: GmView) -> dict[str, str | None]:
    """The zone of the map that each creature stands in, under any that spells have made."""
    bases = {effect.id: effect.base for effect in view.effects}

    def ground(zone: str | None) -> str | None:
        return ground(bases[zone]) if zone in bases else zone

    return {id: ground(zone.id) if zone.effect else zone.id for zone in view.zones for id in zone.creatures}


class RenameEncounter(Command, tag="rename_encounter"):
    id: Id
    name: Id

    def run(self, desk: Desk) -> None:
        with desk.changing() as campaign:
            others = campaign.all(ENCOUNTERS)
            if (encounter := others.pop(self.id, None)) is None:
                raise desk.invalid(Cause("gone"))
            name = naming.free(self.name, (each.name for each in others.values()))
            campaign.put(ENCOUNTERS, replace(encounter, name=name), self.id)
            campaign.click(labels.named("edit_creature", encounter.name))


class Remove(Command, tag="remove"):
    rows: Annotated[list[Listed], Meta(max_length=MAX_CREATURES)]

    def run(self, desk: Desk) -> None:
        with desk.changing() as campaign:
            for row in self.rows:
                if row.shelf in _SHELVES and row.id != campaign.get(OPEN):
                    campaign.put(_SHELVES[row.shelf], None, row.id)
                    campaign.put(EXPORTED_AS, None, row.id)
            campaign.click(labels.named("remove_creature", *(row.name for row in self.rows)))


class JoinParty(Command, tag="join_party"):
    """Add the heroes who are not in the fight yet."""

    def run(self, desk: Desk) -> None:
        with desk.changing() as campaign:
            kept = fights.opened(campaign)
            table = kept.position.table
            absent = (
                c for c in campaign.all(HEROES).values() if not party.is_among(c, table.creatures.values())
            )
            playing.play(desk, campaign, kept, [arrival(hero, table.first_zone) for hero in absent])


def arrival(hero: Member, zone: str | None) -> fights.Written:
    fields: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(hero))
    del fields["id"]
    return {"do": "add_creature", **fields, "zone": zone}
