"""Dice that the service has rolled. They are recorded as a step, so that a replay rolls nothing."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from ..rules.outcomes import Note
from ..rules.record import MAX_CREATURES, Count, Id, Name, Record
from .figures import D20
from .steps import Change
from .table import Table
from .wounding import Hits

Total = Annotated[int, Meta(ge=-(10**4), le=10**4)]
Result = Literal["hit", "critical", "miss", "unjudged", "saved", "failed", "cannot_save"]


class Check(Record):
    """An attack on the `target`, or its saving throw. Of two `dice`, the `total` has the one that counts."""

    target: Id
    result: Result
    dice: Annotated[tuple[D20, ...], Meta(max_length=2)] = ()
    total: Total = 0
    against: Total = 0


class Thrown(Record):
    formula: Name
    total: Count


class Rolled(Change, tag="rolled"):
    """The rolls for the `actor`'s item of this `name`, and the `hits` that they suggest. It harms nobody."""

    actor: Id | None = None
    name: Name = ""
    checks: Annotated[tuple[Check, ...], Meta(max_length=MAX_CREATURES)] = ()
    thrown: Annotated[tuple[Thrown, ...], Meta(max_length=12 * MAX_CREATURES)] = ()
    hits: Hits = ()

    def apply(self, table: Table) -> Iterator[Note]:
        for check in self.checks:
            dice = ", ".join(map(str, check.dice))
            numbers: dict[str, float | str] = {"total": check.total, "against": check.against}
            yield Note(f"rolled_{check.result}", check.target, name=dice, values=numbers, secret=True)
        for each in self.thrown:
            yield Note("thrown", name=each.formula, values={"total": each.total}, secret=True)
