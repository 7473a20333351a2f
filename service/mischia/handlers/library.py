"""The `library` event: search the SRD's monsters, spells and weapons, and take one for the board."""

from typing import Annotated

from msgspec import Meta

from ..dnd5e.stored import Library
from ..dnd5e.stored.documents import Stored, number
from ..dnd5e.stored.sheets import ABILITIES, Sheet
from ..errors import Cause, explain
from ..library import shelves
from ..library.gear import Fields, given
from ..library.members import member
from ..library.shelves import Edition, Kind
from ..protocol import MalformedError
from ..protocol.replies import Part, Reply
from ..protocol.validate import answer
from ..rules.record import Id, Name, Record
from ..words import Language

MAX_FOUND = 30

Modifier = Annotated[int, Meta(ge=-20, le=20)]


class Search(Record, tag="search"):
    text: Name
    kind: Kind
    edition: Edition = "2024"


class Take(Record, tag="take"):
    """An item's rolls depend on its owner's `level` and on the `modifier` that it uses."""

    key: Id
    level: Annotated[int, Meta(ge=1, le=30)] | None = None
    modifier: Modifier | None = None


class LibraryRequest(Record):
    protocol: int
    id: Id
    query: Search | Take
    language: Language = "en"


class Listing(Part):
    """`also` is its name in the other language, if that differs. `level` is a spell's."""

    key: str
    name: str
    also: str
    edition: Edition
    cr: float | None
    level: float | None


class Found(Reply, tag="found"):
    """`more` is how many others fit."""

    entries: list[Listing]
    more: int


class Taken(Reply, tag="taken"):
    """A monster as a scenario's `creature`; or each way to use a spell or weapon as one of its `items`."""

    creature: Fields | None
    items: list[Fields]


def respond(request: object) -> Reply:
    return answer(request, LibraryRequest, _reply_to)


def _reply_to(request: LibraryRequest) -> Reply:
    query, language = request.query, request.language
    if isinstance(query, Search):
        keys = shelves.search(query.text, query.kind, query.edition, language)
        return Found(request.id, [_listing(key, language) for key in keys[:MAX_FOUND]], len(keys[MAX_FOUND:]))
    if (entry := shelves.entries().get(query.key)) is None:
        raise MalformedError(
            "invalid", "$.query.key", explain(Cause("not_in_library", key=query.key), language)
        )

    def rename(name: str) -> str:
        group = "attacks" if entry.kind == "monsters" else shelves.group_of(entry.document)
        return shelves.translated(name, language, group)

    if entry.kind == "items":
        return Taken(request.id, None, given(entry.document, _Hero(query), rename))
    creature, _ = member(entry.document, Library(shelves.spells()), rename)
    return Taken(request.id, creature | {"name": shelves.name_of(entry.document, language)}, [])


def _listing(key: str, language: Language) -> Listing:
    entry = shelves.entries()[key]
    system, other = (
        entry.document["system"],
        shelves.name_of(entry.document, "en" if language == "it" else "it"),
    )
    name = shelves.name_of(entry.document, language)
    also = "" if other == name else other
    return Listing(key, name, also, entry.edition, number(system, "details", "cr"), number(system, "level"))


class _Hero(Sheet):
    """One who is trained with the item, and has the modifier in every ability that it could use."""

    def __init__(self, query: Take) -> None:
        scores = {} if query.modifier is None else {"value": 10 + 2 * query.modifier}
        system: Stored = {
            "abilities": dict.fromkeys(ABILITIES, scores),
            "attributes": {"spellcasting": "int"},
            "traits": {"weaponProf": {"value": ["sim", "mar"]}},
        }
        levels = {"type": "class", "system": {"levels": query.level}}
        super().__init__({"type": "character", "system": system, "items": [levels]})

    def value(self, reference: str) -> float | None:
        return None if reference == "prof" and not self.level else super().value(reference)
