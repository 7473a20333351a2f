"""A stored actor as a scenario's creature, be it one of the library's or anyone's export."""

from typing import Any

import msgspec

from ..dnd5e import FieldError
from ..dnd5e.stored import Library, character_of, is_actor
from ..dnd5e.stored.documents import check
from ..dnd5e.stored.sheets import Sheet
from ..errors import Cause
from ..files import Document, FileError
from ..scenario.cast import STATUSES
from ..scenario.exports import within
from ..words import Language
from . import shelves
from .gear import Fields, Rename, carried

_MOST = {"hp": 10**6, "ac": 99, "initiative_bonus": 999}
_MOST_LISTED = 300


def member(
    actor: Any, library: Library, language: Language, rename: Rename = str
) -> tuple[Fields, tuple[FieldError, ...]]:
    """Its fields but for `id` and `zone`, and what could not be read. Raises FieldError if nothing could."""
    check(actor)
    sheet = Sheet(actor)
    character = character_of(sheet.actor | {"items": actor.get("items")}, library)
    figures = {"hp": sheet.hit_points, "ac": sheet.armour_class, "initiative_bonus": character.initiative}
    fields = msgspec.to_builtins(character.creature) | {
        "name": character.name,
        "side": "party" if character.player else "foes",
        "statuses": [status for status in character.creature.statuses if status in STATUSES],
        "items": carried(sheet, library, language, rename),
    }
    for key, value in figures.items():
        if value and abs(value) <= _MOST[key] and (value >= 1 or key == "initiative_bonus"):
            fields[key] = int(value)
    del fields["id"]
    return fields, character.unread


def imported(
    name: str, documents: list[Document], language: Language
) -> tuple[list[Fields], list[FileError]]:
    """The actors in a file, and what in it is unread or in doubt. Raises FileError if there is no actor."""
    stored = within(documents)
    library, found = Library([*stored, *shelves.spells()]), []
    problems = [document.error for document in documents if document.error]
    for actor in filter(is_actor, stored):
        try:
            fields, unread = member(actor, library, language)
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
