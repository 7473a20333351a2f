"""Items and actors exported from Foundry, as a scenario's items and creatures."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from .. import files
from ..dnd5e import FieldError, ability_of, complete
from ..dnd5e.stored import Character, Library, Use, character_of, is_actor, is_other, uses_of
from ..files import Document, FileError
from ..rules.ability import Ability
from .model import Place
from .names import FaultError, Names, fold


def is_export(document: Document) -> bool:
    """No scenario has a `type`, and every Foundry document has."""
    return any(isinstance(each, dict) and "type" in each for each in _within([document]))


def _within(documents: Iterable[Document]) -> list[Any]:
    lists = (each.value if isinstance(each.value, list) else [each.value] for each in documents)
    return [value for values in lists for value in values if value is not None and not is_other(value)]


def characters(name: str, documents: list[Document]) -> tuple[list[Character], list[str]]:
    """The actors in a file, and what in it could not be read. Raises FileError if there is no actor."""
    stored = _within(documents)
    library, found = Library(stored), []
    problems = [document.error for document in documents if document.error]
    for actor in filter(is_actor, stored):
        try:
            found.append(character := character_of(actor, library))
            problems += [FileError(name, character.name, str(error)) for error in character.unread]
        except FieldError as error:
            problems.append(FileError(name, str(actor.get("name", ""))[:100], str(error)))
    if not found:
        raise next(iter(problems), FileError(name, "", "it holds no actor: export a character, not an item"))
    return found, [*map(str, problems)]


class Exports:
    """The files that a scenario names, each read once. With no folder, none may be named."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._uses: dict[str, list[tuple[str, Use]]] = {}

    def item(
        self,
        place: Place,
        file: str,
        identifier: str = "",
        actor: str = "",
        activity: str = "",
        level: int | None = None,
    ) -> Ability:
        if file not in self._uses:
            self._uses[file] = self._read(file, (*place, "file"))
        found = self._uses[file]
        owner = _one("actor", actor, {owner: owner for owner, _ in found if owner}, place, optional=True)
        uses = [use for each, use in found if owner in (None, each)]
        keys = {key: use.identifier for use in uses for key in (use.item, use.identifier)}
        wanted = _one("identifier", identifier, keys, place)
        uses = [use for use in uses if use.identifier == wanted]
        by_activity = {key: use for use in reversed(uses) for key in (use.label, use.activity) if key}
        use = by_activity[Names("activity", by_activity).find(activity, place)] if activity else uses[0]
        ability = use.ability if level is None else _cast_at(use, level, (*place, "level"))
        # A plain item goes through the catalogue again, which must not undo what the export settled.
        return ability if complete(ability) == ability else replace(ability, identifier="")

    def _read(self, file: str, place: Place) -> list[tuple[str, Use]]:
        if self._folder is None:
            raise FaultError(
                place, "the board cannot open another file: write the item out, or use `mischia play`"
            )
        path = self._folder / file.replace("\\", "/")
        try:
            if not path.is_file():
                raise FileError(str(path), "", "there is no such file")
            stored = _within(files.documents(str(path), files.read(path)))
            library = Library(stored)
            found = [
                (str(each.get("name", "")) if is_actor(each) else "", use)
                for each in stored
                for use in uses_of(each, library)
            ]
        except (FileError, FieldError, OSError) as error:
            raise FaultError(place, str(error)) from None
        if not found:
            raise FaultError(place, f"{file} holds nothing that can be used")
        return found


def _one(key: str, word: str, choices: dict[str, str], place: Place, *, optional: bool = False) -> str | None:
    """The choice that the word names. It may be left out when there is only one."""
    if word:
        names = Names(key, {fold(name): name for name in choices}.values())
        return choices[names.find(word, (*place, key))]
    if optional:
        return None
    if len(distinct := [*dict.fromkeys(choices.values())]) > 1:
        raise FaultError(place, f"the file holds several items: add {key!r}, such as {distinct[0]}")
    return distinct[0]


def _cast_at(use: Use, level: int, place: Place) -> Ability:
    if use.summary is None or use.ability.spell_level is None:
        raise FaultError(place, f"{use.item} is not a spell")
    if level < (least := use.summary.base_level or 0):
        raise FaultError(place, f"{use.item} cannot be cast below level {least}")
    return ability_of(replace(use.summary, level=level))
