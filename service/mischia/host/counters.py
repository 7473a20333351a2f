"""Uses that are spent and come back: spell slots, legendary actions and resistances, recharges, and rests."""

from collections.abc import Container, Iterator
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from ..rules.facts import PARTY
from ..rules.outcomes import Note
from ..rules.record import Id, Ids
from . import health
from .figures import Bonus, Counter
from .members import Member
from .steps import Change
from .table import Table


class Spend(Change, tag="spend"):
    """A negative `amount` gives uses back."""

    actor: Id
    counter: Id
    amount: Bonus = 1

    def apply(self, table: Table) -> Iterator[Note]:
        return spend(table, self.actor, self.counter, self.amount)


class Recharge(Change, tag="recharge"):
    """The d6 for a counter that recharges."""

    actor: Id
    counter: Id
    roll: Annotated[int, Meta(ge=1, le=6)]

    def apply(self, table: Table) -> Iterator[Note]:
        for counter in to_recharge(table.creatures[self.actor]):
            if counter.id == self.counter:
                if back := self.roll >= counter.recharge:
                    _set(table, self.actor, counter, 0)
                yield _note("recharged" if back else "not_recharged", self.actor, counter, roll=self.roll)


class Rest(Change, tag="rest"):
    """Without `targets`, the party rests. The dead do not."""

    length: Literal["short", "long"]
    targets: Ids = ()

    def apply(self, table: Table) -> Iterator[Note]:
        party = (id for id, each in table.creatures.items() if each.side == PARTY)
        for id in dict.fromkeys(self.targets or party):
            if not health.is_dead(creature := table.creatures[id]):
                table.creatures[id] = _long_rest(creature) if self.length == "long" else _short_rest(creature)
                yield Note("long_rest" if self.length == "long" else "short_rest", id)


def _short_rest(creature: Member) -> Member:
    return restored(health.rested(creature), ("turn", "recharge", "short"))


def _long_rest(creature: Member) -> Member:
    whole, _ = health.healed(creature, health.MOST_WOUNDS)
    return replace(whole, hp_change=0, temp_hp=0, spent={})


def restored(creature: Member, returns: Container[str]) -> Member:
    """With all the uses of the counters that come back in these ways."""
    back = {each.id for each in creature.counters if each.returns in returns}
    if back.isdisjoint(creature.spent):
        return creature
    return replace(creature, spent={id: count for id, count in creature.spent.items() if id not in back})


def left(creature: Member, counter: Counter) -> int:
    return max(0, counter.most - creature.spent.get(counter.id, 0))


def find(creature: Member, id: str) -> Counter | None:
    return next((each for each in creature.counters if each.id == id), None)


def to_recharge(creature: Member) -> list[Counter]:
    return [each for each in creature.counters if each.returns == "recharge" and each.id in creature.spent]


def spend(table: Table, actor: str, id: str, amount: int) -> Iterator[Note]:
    """Spending what is not there is only remarked on: the GM may know better."""
    if (counter := find(table.creatures[actor], id)) is None:
        yield Note("no_counter", actor, name=id, secret=True)
        return
    remaining = left(table.creatures[actor], counter) - amount
    if remaining < 0:
        yield _note("overspent", actor, counter)
    else:
        yield _note("uses_left", actor, counter, left=min(remaining, counter.most), most=counter.most)
    _set(table, actor, counter, min(max(0, counter.most - remaining), counter.most))


def _set(table: Table, actor: str, counter: Counter, spent: int) -> None:
    others = {id: count for id, count in table.creatures[actor].spent.items() if id != counter.id}
    table.change(actor, spent=others | ({counter.id: spent} if spent else {}))


def _note(code: str, actor: str, counter: Counter, **values: int) -> Note:
    """A counter that has no name is called by its id, which the group `counter` of `words/` translates."""
    return Note(code, actor, values={"counter": counter.name or counter.id, **values}, secret=True)
