"""One thing that happens in a fight: an event of the rules, or a change to the table."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, fields

from ..protocol.requests import Role
from ..rules.events import Answers, Event, Undo
from ..rules.outcomes import Note
from ..rules.record import Record
from .table import Table


class Change(Record, tag_field="do"):
    """A change to the table. `changes.py` has every kind."""

    def apply(self, table: Table) -> Iterable[Note] | None:
        """Change the table, and give what the log should say of it."""
        raise NotImplementedError


class Gesture(Record, tag_field="do"):
    """A button of the page that no file has. `clicks.py` spells it out as steps."""


class Patch(Change):
    """A change that has some `fields` of another record, such as a creature. Which are given matters."""

    fields: dict[str, Any]


class Step(Record):
    """An event's `answers`, `force` and `by` are as in a request."""

    deed: Event | Change | Gesture
    answers: Answers = Answers()
    force: bool = False
    by: Role = "gm"

    @property
    def do(self) -> str:
        return str(self.deed.__struct_config__.tag)

    def written(self) -> dict[str, Any]:
        """Its keys in a scenario, but for `do`."""
        own = self.deed.fields if isinstance(self.deed, Patch) else _given(self.deed)
        if isinstance(self.deed, Undo) and not own.pop("moves", False):
            own["moves"] = False  # In a scenario it is true unless it is written.
        sending = {key: value for key, value in _given(self).items() if key in ("force", "by")}
        return own | _given(self.answers) | sending

    def plain(self) -> dict[str, Any]:
        return {"do": self.do, **self.written()}


def _given(record: Struct) -> dict[str, Any]:
    values = asdict(record)
    return {
        each.name: values[each.name] for each in _fields(type(record)) if values[each.name] != each.default
    }


_fields = cache(fields)
