"""A scenario once it is read: every name spelt as declared, and every length in feet."""

from dataclasses import dataclass
from typing import Any

import msgspec

from ..errors import Cause, Joined, Text
from ..files import Document, FileError
from ..host.members import Member
from ..host.steps import Step
from ..rules.facts import Options, Zone

VERSION = 3
"""Each version adds keys and steps. `parsing.py` keeps the old meaning of a step that has changed."""

MAX_BYTES = 4 * 2**20
MAX_STEPS = 20_000

Place = tuple[str | int, ...]
"""The keys and indexes that lead to a value in a file."""


@dataclass(frozen=True, slots=True)
class Scripted:
    """A step, what should come of it, and where it stands in its file."""

    step: Step
    expect: dict[str, Any]
    place: Place = ()

    def plain(self) -> dict[str, Any]:
        return self.step.plain() | ({"expect": self.expect} if self.expect else {})


@dataclass(frozen=True, slots=True)
class Source:
    """The file that a scenario came from, to say where something went wrong."""

    name: str
    document: Document

    def error(self, place: Place, cause: Text) -> FileError:
        parts: list[Text] = [Cause("line", number=self.document.line_of(place))]
        if len(place) > 1 and str(place[0]).lower() == "steps" and isinstance(place[1], int):
            parts.append(Cause("step", number=place[1] + 1))
            place = place[2:]
        if place:
            keys = (f"[{key}]" if isinstance(key, int) else f".{key[:60]}" for key in place)
            parts.append("".join(keys).removeprefix("."))
        return FileError(self.name, Joined(", ", parts), cause)


@dataclass(frozen=True, slots=True)
class Scenario:
    source: Source
    title: str
    options: Options
    zones: tuple[Zone, ...]
    creatures: tuple[Member, ...]
    melees: tuple[tuple[str, ...], ...]
    steps: tuple[Scripted, ...]

    def plain(self) -> Any:
        """Its normal form: JSON that stands alone, and that reads back as the same scenario."""
        parts = {key: getattr(self, key) for key in ("title", "options", "zones", "creatures", "melees")}
        whole = {"version": VERSION, **parts, "steps": [step.plain() for step in self.steps]}
        return msgspec.json.decode(msgspec.json.encode(whole))
