"""The files that the page writes: a saved fight, and the party and encounters. These are stored formats."""

from hashlib import sha256
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct

from .. import files
from ..errors import Cause
from ..files import FileError
from ..host.clicks import StoppedError, done
from ..host.fight import Position
from ..host.members import Member
from ..protocol import MalformedError
from ..rules.facts import PARTY
from ..scenario.model import VERSION, Scenario, Source
from ..scenario.parsing import parse
from . import fights, party
from .documents import Campaign
from .kept import ENCOUNTERS, HEROES, Encounter, KeptFight
from .store import new_id

PREPARED = "mischia.prepared"
PREPARED_VERSION = 2
"""Version 2 gives each hero its id."""

MOST_PREPARED = 1000


def source(value: object, name: str = "") -> Source:
    """Raises FileError."""
    return Source(name, next(iter(files.documents(name, msgspec.json.encode(value)))))


def scenario(value: object) -> Scenario:
    """Raises FileError."""
    return parse(source(value))


def text(content: dict[str, Any]) -> str:
    """One line for each entry of a list, such as a creature or a step, so that a person can read the file."""

    def written(value: object) -> str:
        if isinstance(value, list | tuple) and value:
            return "[" + ",".join(f"\n    {msgspec.json.encode(each).decode()}" for each in value) + "\n  ]"
        return msgspec.json.encode(value).decode()

    return "{\n" + ",\n".join(f'  "{key}": {written(value)}' for key, value in content.items()) + "\n}\n"


# A saved fight


class _Reached(Struct):
    """Where the steps led, so that the file opens at once and as it was, whatever rulings have changed.

    `after` is the digest of the rest of the file. One that has been edited is played from its beginning.
    """

    after: str
    position: Position


def _digest(content: dict[str, Any]) -> str:
    rest = {key: value for key, value in content.items() if key != "reached"}
    return sha256(msgspec.json.encode(rest, order="sorted")).hexdigest()


def saved(campaign: Campaign, kept: KeptFight) -> dict[str, Any]:
    start, *steps = campaign.steps(kept.id, kept.position.played)
    content: dict[str, Any] = start | {"version": VERSION, "title": kept.title, "steps": steps}
    return content | {"reached": _Reached(_digest(content), kept.position)}


def reached(content: dict[str, Any]) -> Position | None:
    """The position that a saved fight holds, if it can be trusted."""
    try:
        end = msgspec.convert(content.get("reached"), _Reached)
        sound = end.after == _digest(content) and end.position.played == len(content["steps"])
        return end.position if sound and is_sound(end.position) else None
    except (msgspec.ValidationError, LookupError, TypeError):
        return None


def is_sound(position: Position) -> bool:
    table = position.table
    ids = [each.id for each in table.creatures.values()] + [each.id for each in table.zones.values()]
    if ids != [*table.creatures, *table.zones]:
        return False
    try:
        done(fights.click_on(KeptFight("", "", position)).fight.look())
    except (StoppedError, MalformedError):
        return False
    return table.turn is None or table.turn in table.creatures


# The party and the encounters


class _Encounter(Struct):
    name: str
    scenario: dict[str, Any]
    start: str | None = None


class _Prepared(Struct):
    party: Annotated[list[dict[str, Any]], Meta(max_length=MOST_PREPARED)]
    encounters: Annotated[list[_Encounter], Meta(max_length=MOST_PREPARED)]


class Prepared(NamedTuple):
    """`problems` are the heroes and encounters that could not be read."""

    heroes: list[Member]
    encounters: list[Encounter]
    problems: list[FileError]


def setting(encounter: Encounter) -> dict[str, Any]:
    parts = {key: getattr(encounter, key) for key in ("options", "zones", "creatures")}
    return {"version": VERSION, **parts, "steps": []}


def exported(campaign: Campaign) -> dict[str, Any]:
    encounters = [_Encounter(e.name, setting(e), e.start) for e in campaign.all(ENCOUNTERS).values()]
    heroes = [*campaign.all(HEROES).values()]
    return {"kind": PREPARED, "version": PREPARED_VERSION, "party": heroes, "encounters": encounters}


def prepared(name: str, content: dict[str, Any]) -> Prepared:
    """Raises FileError."""
    if isinstance(version := content.get("version"), int) and version > PREPARED_VERSION:
        raise FileError(name, "", Cause("newer_prepared"))
    try:
        given = msgspec.convert(content, _Prepared)
    except msgspec.ValidationError as error:
        raise FileError(name, "", Cause("bad_prepared", why=str(error)[:200])) from None
    found = Prepared([], [], [])
    entries: list[dict[str, Any] | _Encounter] = [*given.party, *given.encounters]
    for each in entries:
        try:
            if isinstance(each, _Encounter):
                read = scenario({"version": 1} | each.scenario)
                found.encounters.append(
                    Encounter(each.name, read.options, read.zones, read.creatures, each.start)
                )
            else:
                (hero,) = scenario({"creatures": [each | {"id": "hero", "side": PARTY}]}).creatures
                found.heroes.append(party.hero_of(hero, hero.hero or new_id()))
        except FileError as error:
            whose = each.name if isinstance(each, _Encounter) else str(each.get("name"))
            found.problems.append(FileError(name, whose[:100], error.cause))
    return found
