"""What a step's `expect` may say, and how each is checked."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import asdict

from ..errors import Cause
from ..host import concentration, health
from ..host.members import DeathSaves
from ..host.steps import Step
from ..host.table import Table
from ..protocol.replies import Done, GmView, Refused, Report, View
from ..rules.facts import Cover
from ..rules.outcomes import Note
from ..rules.record import MAX_CREATURES, Count, Id, Ids, Number
from .forms import Form, Slot, slot

_NOTHING = Report([], None, False, [], False, [], None, [], [], 0, [], [], [], [])


@dataclass(frozen=True, slots=True)
class Result:
    """What came of a step. After a refusal, the reports are empty and the views are as they were."""

    step: Step
    reply: Done | Refused
    view: GmView
    player_view: View

    @property
    def gm(self) -> Report:
        return self.reply.gm if isinstance(self.reply, Done) else _NOTHING

    @property
    def players(self) -> Report:
        return self.reply.players if isinstance(self.reply, Done) else _NOTHING

    @property
    def refusal(self) -> str | None:
        return self.reply.code if isinstance(self.reply, Refused) else None

    @property
    def notes(self) -> list[Note]:
        if isinstance(self.reply, Refused):
            return [self.reply.gm.reason, *self.reply.gm.hints]
        return self.gm.notes


def _unordered(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _unordered(each) for key, each in value.items()}
    return frozenset(map(_unordered, value)) if isinstance(value, list | tuple) else value


def _same(expected: Any, actual: Any) -> bool:
    """`true` stands for any code or list that is not empty."""
    return (
        expected == bool(actual) if isinstance(expected, bool) else _unordered(expected) == _unordered(actual)
    )


def _same_statuses(expected: dict[str, Ids], actual: dict[str, Ids | None]) -> bool:
    """The mark of concentration comes by itself, so it may be left out."""
    return all(
        (has := actual[id]) is not None and {*wanted} in ({*has}, {*has} - {concentration.MARK})
        for id, wanted in expected.items()
    )


class Check(NamedTuple):
    """`missing` is the actual value of whatever a mapping leaves out. An empty one checks a `whole`."""

    slot: Slot
    actual: Callable[[Result, Table], Any]
    holds: Callable[[Any, Any], bool] = _same
    missing: Any = None
    whole: bool = False


def _hit(step: Step, report: Report) -> list[str]:
    if step.do == "use":
        return report.targets or []
    return [creature for exposure in report.exposures for creature in exposure.creatures]


_CREATURES = slot(Ids, "creature")
_MELEES = slot(Annotated[tuple[Ids, ...], Meta(max_length=MAX_CREATURES)], "creature")
_OFFERS = tuple[Literal["push", "pull", "hinder", "flee", "seize", "stop", "put_back"], ...]

CHECKS = {
    "refused": Check(slot(bool | Id, "code"), lambda r, _: r.refusal or False),
    "targets": Check(_CREATURES, lambda r, _: _hit(r.step, r.gm)),
    "player_targets": Check(_CREATURES, lambda r, _: _hit(r.step, r.players)),
    "provokes": Check(_CREATURES, lambda r, _: r.gm.provokes),
    "rolled": Check(slot(bool), lambda r, _: r.gm.rolled),
    "disadvantage": Check(slot(bool | Ids, "code"), lambda r, _: [note.code for note in r.gm.disadvantage]),
    "advantage": Check(slot(bool | Ids, "code"), lambda r, _: [note.code for note in r.gm.advantage]),
    "critical": Check(slot(bool), lambda r, _: bool(r.gm.critical)),
    "cover": Check(
        slot(dict[Id, Cover], "creature"),
        lambda r, _: {each.creature: each.cover for each in r.gm.against},
        missing="none",
    ),
    "guards": Check(
        slot(dict[Id, Id | None], "creature", "spot"),
        lambda r, _: {each.creature: each.zone for each in r.view.guards},
        whole=True,
    ),
    "mode": Check(slot(Literal["melee", "ranged"] | None), lambda r, _: r.gm.mode),
    "notes": Check(
        slot(Ids, "code"),
        lambda r, _: [note.code for note in r.notes],
        lambda expected, actual: set(expected) <= set(actual),
    ),
    "melees": Check(_MELEES, lambda r, _: r.view.melees),
    "player_melees": Check(_MELEES, lambda r, _: r.player_view.melees),
    "zones": Check(
        slot(dict[Id, Id], "creature", "spot"),
        lambda r, _: {creature: zone.id for zone in r.view.zones for creature in zone.creatures},
    ),
    "aloft": Check(_CREATURES, lambda r, _: r.view.aloft),
    "carried": Check(
        slot(dict[Id, Id | None], "creature", "creature"),
        lambda r, _: {each.creature: each.by for each in r.view.carried},
        whole=True,
    ),
    "offers": Check(
        slot(_OFFERS),
        lambda r, _: [each.__struct_config__.tag for each in r.gm.follow_ups],
    ),
    "player_zones": Check(slot(Ids, "spot"), lambda r, _: [zone.id for zone in r.player_view.zones]),
    "adjacent": Check(
        slot(dict[Id, Ids], "spot", "spot"), lambda r, _: {zone.id: zone.adjacent for zone in r.view.zones}
    ),
    "effects": Check(slot(Ids, "effect"), lambda r, _: [effect.id for effect in r.view.effects]),
    "covers": Check(
        slot(dict[Id, Ids], "effect", "creature"),
        lambda r, _: {effect.id: effect.creatures for effect in r.view.effects},
    ),
    "initiative": Check(
        slot(dict[Id, Number], "creature"),
        lambda r, _: {each.creature: each.points for each in r.view.adjustments},
        missing=0,
    ),
    "scores": Check(
        slot(dict[Id, Number | None], "creature"),
        lambda _, table: {id: each.initiative for id, each in table.creatures.items()},
    ),
    "order": Check(_CREATURES, lambda r, _: r.view.order, lambda expected, actual: [*expected] == actual),
    "turn": Check(slot(Id | None, "creature"), lambda _, table: table.turn),
    "round": Check(slot(Count), lambda _, table: table.round),
    "statuses": Check(
        slot(dict[Id, Ids], "creature", "status"),
        lambda _, table: {id: each.statuses for id, each in table.creatures.items()},
        _same_statuses,
    ),
    "concentrating": Check(
        _CREATURES, lambda _, t: [id for id, c in t.creatures.items() if concentration.MARK in c.statuses]
    ),
    "hp": Check(
        slot(dict[Id, Count], "creature"), lambda _, t: {id: health.left(c) for id, c in t.creatures.items()}
    ),
    "death_saves": Check(
        slot(dict[Id, DeathSaves], "creature"),
        lambda _, t: {id: c.death_saves for id, c in t.creatures.items()},
    ),
    "spent": Check(
        slot(dict[Id, dict[Id, Count]], "creature"),
        lambda _, t: {id: c.spent for id, c in t.creatures.items()},
    ),
    "moves": Check(
        slot(dict[Id, Count], "creature"),
        lambda r, _: {each.creature: each.moves for each in r.view.allowances},
        missing=0,
    ),
    "reactions": Check(
        slot(dict[Id, bool], "creature"),
        lambda r, _: {each.creature: each.reaction for each in r.view.allowances},
        missing=False,
    ),
}
EXPECT = Form({key: check.slot for key, check in CHECKS.items()})


def unmet(expect: dict[str, Any], result: Result, table: Table) -> Iterator[Cause]:
    """A sentence for each expectation that does not hold."""
    for key, expected in expect.items():
        check = CHECKS[key]
        actual = check.actual(result, table)
        if isinstance(expected, dict) and (expected or not check.whole):
            actual = {name: actual.get(name, check.missing) for name in expected}
        if not check.holds(expected, actual):
            yield Cause("unmet", key=key, expected=written(expected), actual=written(actual))


def written(value: Any) -> str:
    """As it would stand in a scenario."""
    if isinstance(value, Struct):
        return written(asdict(value))
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {written(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(written, value)) + "]"
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    return f"{value:.10g}" if isinstance(value, float) else str(value)
