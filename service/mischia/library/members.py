"""A stored actor as a scenario's creature, be it one of the library's or anyone's export."""

from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from ..dnd5e import FieldError
from ..dnd5e.stored import Library, character_of, defences, is_actor
from ..dnd5e.stored.documents import check
from ..dnd5e.stored.limits import Limit, Limits
from ..dnd5e.stored.sheets import Sheet
from ..errors import Cause
from ..files import Document, FileError
from ..host.figures import Attacks, Counter, DamageType
from ..scenario.cast import STATUSES
from ..scenario.exports import within
from . import multiattack, printed, shelves
from .gear import Fields, Rename, Way, carried, named

_MOST = {"hp": 10**6, "ac": 99, "initiative_bonus": 999, "level": 30}
_MOST_FIGURE = 999
_MOST_COUNTERS = 200
_MOST_LISTED = 300


def member(actor: Any, library: Library, rename: Rename = str) -> tuple[Fields, tuple[FieldError, ...]]:
    """Its fields but for `id` and `zone`, and what could not be read. Raises FieldError if nothing could."""
    fields, ways, unread = as_stored(actor, library)
    fields, ways = printed.corrected(actor, fields, ways)
    items = named(ways, rename)
    limits = {
        way.limit.id: (way.limit, item.name) for way, item in zip(ways, items, strict=True) if way.limit
    }
    counters = [
        _counter(limit, rename(limit.name) or name)
        for limit, name in limits.values()
        if limit.id not in (each["id"] for each in fields["counters"])
    ]
    attacks = msgspec.convert(fields["multiattack"], list[Attacks])
    fields |= {
        "counters": [*fields["counters"], *counters][:_MOST_COUNTERS],
        "multiattack": [
            replace(part, item=rename(part.item), others=tuple(map(rename, part.others))) for part in attacks
        ],
    }
    given = {key: value for key, value in fields.items() if value not in (None, [], {})}
    return msgspec.to_builtins(given | {"items": items}), unread


def as_stored(actor: Any, library: Library) -> tuple[Fields, list[Way], tuple[FieldError, ...]]:
    """By its own data alone: its fields but for its items and their counters, and those items."""
    check(actor)
    sheet = Sheet(actor)
    character = character_of(sheet.actor | {"items": actor.get("items")}, library)
    creature, ways = character.creature, carried(sheet, library)
    names = multiattack.names_in(sheet.items)
    fields = msgspec.to_builtins(creature) | {
        "name": character.name,
        "side": "party" if character.player else "foes",
        # One who flies faster than it walks is taken to be flying in Foundry. The board shows who is aloft.
        "statuses": [each for each in creature.statuses if each in STATUSES and each != "flying"],
        "scores": {key: score for key, score in defences.scores(sheet).items() if 0 <= score <= _MOST_FIGURE},
        "saves": {key: bonus for key, bonus in defences.saves(sheet).items() if abs(bonus) <= _MOST_FIGURE},
        "bypassed_by": defences.bypassed_by(sheet),
        "counters": [_counter(limit) for limit in Limits(sheet).shared.values()],
        "multiattack": msgspec.to_builtins(multiattack.counted(multiattack.described(sheet.items), names)),
    }
    for key, types in defences.defences(sheet).items():
        fields[key] = [each for each in get_args(DamageType) if each in types]
    figures = {
        "hp": sheet.hit_points,
        "ac": sheet.armour_class,
        "initiative_bonus": character.initiative,
        "level": sheet.level or sheet.caster_level,
    }
    for key, value in figures.items():
        if value and abs(value) <= _MOST[key] and (value >= 1 or key == "initiative_bonus"):
            fields[key] = int(value)
    del fields["id"]
    return fields, ways, character.unread


def _counter(limit: Limit, name: str = "") -> Fields:
    recharge = min(max(limit.recharge, 1), 6)
    counter = Counter(limit.id, min(limit.most, _MOST_FIGURE), limit.returns, name[:_MOST_LISTED], recharge)
    return dict(msgspec.to_builtins(counter))


def imported(name: str, documents: list[Document]) -> tuple[list[Fields], list[FileError]]:
    """The actors in a file, and what in it is unread or in doubt. Raises FileError if there is no actor."""
    stored = within(documents)
    library, found = Library([*stored, *shelves.spells()]), []
    problems = [document.error for document in documents if document.error]
    for actor in filter(is_actor, stored):
        try:
            fields, unread = member(actor, library)
            found.append(fields)
            problems += [FileError(name, fields["name"], error.message) for error in unread]
            if doubts := [item["name"] for item in fields["items"] if item.get("doubt")]:
                cause = Cause("items_in_doubt", items=", ".join(doubts)[:_MOST_LISTED])
                problems.append(FileError(name, fields["name"], cause))
        except FieldError as error:
            problems.append(FileError(name, str(actor.get("name", ""))[:100], error.message))
    if not found:
        raise next(iter(problems), FileError(name, "", Cause("no_actor")))
    return found, problems
