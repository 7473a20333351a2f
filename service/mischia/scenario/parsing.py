"""From a file's document to a `Scenario`. Every fault is found before anything is played."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from ..errors import Cause, Joined
from ..host.casting import as_cast
from ..host.members import Gear, Member
from ..host.steps import Patch, Step
from ..host.table import Table
from ..rules.events import Answers
from ..rules.facts import OUTSIDE, Options, Zone
from ..rules.record import MAX_CREATURES, MAX_ZONES, Count, Id, Name
from . import forms, scalars
from .cast import Cast
from .expectations import EXPECT
from .forms import CLICKS, EDITS, EVENTS, KINDS, slot
from .model import MAX_STEPS, VERSION, Place, Scenario, Scripted, Source
from .names import FaultError, Names, fold, shown
from .values import keyed, listed, mapping

_KEYS = ("version", "title", "options", "zones", "creatures", "melees", "steps", "reached")
_TOP = Names("key", _KEYS)
_FORMS = EVENTS | EDITS | CLICKS
_VERBS = Names("step", [*EVENTS, *EDITS])
_VERBS_OF_THE_PAGE = Names("step", _FORMS)


def parse(source: Source, folder: Path | None = None, tick: Callable[[], None] = lambda: None) -> Scenario:
    """Raises FileError. Exported items are looked for from `folder`; without one, no file is opened.

    `tick` is called as the reading goes on, and may raise to end it.
    """
    try:
        return _Parser(folder, tick).scenario(source)
    except FaultError as fault:
        raise source.error(fault.place, fault.cause) from None


def parse_step(
    raw: Any, table: Table, effects: Iterable[str], *, clicked: bool = False, version: int = VERSION
) -> Step:
    """One more step of a fight that has come to this table and these lasting effects. Raises FaultError.

    If it was `clicked` on the page, it may be one that no file has.
    """
    parser = _Parser(None, lambda: None)
    parser.version = version
    parser.know(table.creatures.values(), [OUTSIDE, *table.zones], effects)
    return parser.step(raw, (), _VERBS_OF_THE_PAGE if clicked else _VERBS).step


def _take(raw: dict[str, Any], key: str, place: Place) -> tuple[Any, Place]:
    """Remove a key, however it is spelt, and give its value and place."""
    written = next((each for each in raw if fold(each) == key), key)
    return raw.pop(written, None), (*place, written)


class _Parser(Cast):
    def __init__(self, folder: Path | None, tick: Callable[[], None]) -> None:
        super().__init__(folder)
        self.mapped = True
        self.version = VERSION
        self._tick = tick

    def fields(self, raw: Any, form: forms.Form, place: Place) -> dict[str, Any]:
        self._tick()
        return super().fields(raw, form, place)

    def scenario(self, source: Source) -> Scenario:
        if not isinstance(raw := source.document.value, dict):
            raise FaultError((), Cause("not_a_scenario", value=shown(raw)))
        self._version(*_take(dict(raw), "version", ()))
        top: dict[str, tuple[Any, Place]] = {key: (None, (key,)) for key in _KEYS}
        top |= keyed(raw, _TOP, ())
        title = self.read(top["title"][0] or "", slot(Name), top["title"][1])
        options = self.record(top["options"][0], Options, top["options"][1])
        zones = _entries(*top["zones"], MAX_ZONES)
        for zone, place in zones:
            self._declare(self.zones, zone, place)
        self.zones.add(self.zones.get(OUTSIDE) or OUTSIDE)
        self.mapped = bool(zones)
        drawn = tuple(Zone(**self.fields(zone, forms.ZONE, place)) for zone, place in zones)
        cast = _entries(*top["creatures"], MAX_CREATURES)
        for creature, place in cast:
            self._declare(self.creatures, creature, place)
        creatures = tuple(Member(**self._creature(*each)) for each in cast)
        melees = self._melees(*top["melees"], creatures)
        steps = tuple(self.step(*each) for each in listed(*top["steps"], MAX_STEPS))
        if not (creatures or steps or zones or "version" in map(fold, raw)):
            raise FaultError((), Cause("empty_scenario"))
        return Scenario(source, title, options, drawn, creatures, melees, steps)

    def _version(self, raw: Any, place: Place) -> None:
        version = VERSION if raw is None else self.read(raw, slot(Count), place)
        if version > VERSION:
            raise FaultError(place, Cause("newer_scenario", version=version, known=VERSION))
        if version < 1:
            raise FaultError(place, Cause("first_version"))
        self.version = version

    def _declare(self, names: Names, raw: dict[str, Any], place: Place) -> None:
        written, at = _take(dict(raw), "id", place)
        if written is None:
            raise FaultError(place, Cause("missing", keys="'id'"))
        if (id := self.read(written, slot(Id), at)) in names:
            raise FaultError(at, Cause("name_taken", kind=names.kind, name=shown(id)))
        if len(names) >= (most := MAX_CREATURES if names is self.creatures else MAX_ZONES):
            raise FaultError(place, Cause("too_many", most=most))
        names.add(id)

    def _creature(
        self, raw: dict[str, Any], place: Place, form: forms.Form = forms.CREATURE
    ) -> dict[str, Any]:
        fields = self.fields(raw, form, place)
        if "was" in fields:
            if fields["was"] == fields["id"]:
                raise FaultError(
                    (*place, "was"), Cause("name_taken", kind=self.creatures.kind, name=shown(fields["id"]))
                )
            self.creatures.remove(fields["was"])
        elif (
            self.mapped
            and len(self.zones) > 1
            and not (fields.get("zone") or "lair" in fields.get("traits", ()))
        ):
            raise FaultError(place, Cause("missing_zone", outside=OUTSIDE))
        self.equip({"items": ()} | fields)
        return fields

    def _melees(self, raw: Any, place: Place, creatures: tuple[Member, ...]) -> tuple[tuple[str, ...], ...]:
        free = {creature.id: creature.zone or OUTSIDE for creature in creatures}
        melees = []
        for entry, at in listed(raw, place, MAX_CREATURES):
            melee = tuple(dict.fromkeys(self.read(entry, forms.MELEE, at)))
            _check_melee(melee, at)
            if taken := [member for member in melee if member not in free]:
                raise FaultError(at, Cause("in_two_melees", name=shown(taken[0])))
            if len(zones := {free.pop(member): None for member in melee}) > 1:
                raise FaultError(at, Cause("melee_across_zones", zones=Joined(", ", map(shown, zones))))
            melees.append(melee)
        return tuple(melees)

    def step(self, entry: Any, place: Place, verbs: Names = _VERBS) -> Scripted:
        raw = {"do": entry} if isinstance(entry, str) else mapping(entry, place)
        verb, at = _take(raw, "do", place)
        if verb is None:
            raise FaultError(place, Cause("missing_do"))
        do = verbs.find(scalars.text(verb, at), at)
        expect, expect_at = _take(raw, "expect", place)
        expect = mapping(expect, expect_at)
        self.refusal = _take(dict(expect), "refused", expect_at)[0]
        fields = self._fields(do, raw, place)
        self.refusal = None
        expected = self.fields(expect, EXPECT, expect_at)
        for melee in (*expected.get("melees", ()), *expected.get("player_melees", ())):
            _check_melee(melee, expect_at)
        return Scripted(_typed(do, fields), expected, place)

    def _fields(self, do: str, raw: dict[str, Any], place: Place) -> dict[str, Any]:
        """A step's own fields. What it adds to the table or takes away is known to the steps after it."""
        if do == "add_creature":
            self._declare(self.creatures, raw, place)
            return self._creature(raw, place, EDITS[do])
        if do == "add_zone":
            self._declare(self.zones, raw, place)
        fields = self.fields(raw, _FORMS[do], place)
        match do:
            case "heal" if self.version < 3:  # Until then it raised the dead,
                fields.setdefault("revives", True)
            case "damage" if self.version < 3:  # and nobody counted death saves.
                fields.setdefault("failures", 0)
            case "use":
                fields["item"] = self.used(fields["actor"], *_take(raw, "item", place))
                if level := fields.pop("level", None):
                    fields["item"] = _at_level(fields["item"], level, (*place, "level"))
            case "speed" if fields.keys().isdisjoint(("change", "feet", "factor")):
                raise FaultError(place, Cause("missing", keys="'change'"))
            case "speed":
                self.speed_change(fields, place)
            case "status" if not (fields.get("add") or fields.get("remove")):
                raise FaultError(place, Cause("missing_add_or_remove"))
            case "edit_creature":
                self.equip(fields)
            case "remove_creature":
                self.creatures.remove(fields["id"])
            case "remove_zone" if fields["id"] != OUTSIDE:
                self.zones.remove(fields["id"])
        return fields


def _at_level(item: Gear, level: int, place: Place) -> Gear:
    if not item.spell_level or level < item.spell_level:
        raise FaultError(place, Cause("not_at_level", item=shown(item.called), level=level))
    return as_cast(item, level)


def _typed(do: str, fields: dict[str, Any]) -> Step:
    kind = KINDS[do]
    if issubclass(kind, Patch):
        return Step(kind(fields))
    asked = {*Answers.__struct_fields__} - {*kind.__struct_fields__}  # A death save has a `roll` of its own.
    answers = Answers(**{key: fields.pop(key) for key in asked if key in fields})
    sending = {key: fields.pop(key) for key in ("force", "by") if key in fields}
    return Step(kind(**({"moves": True} if do == "undo" else {}) | fields), answers, **sending)


def _check_melee(melee: tuple[str, ...], place: Place) -> None:
    if len(melee) < 2:
        cause = Cause("melee_too_small")
        raise FaultError(place, cause)


def _entries(raw: Any, place: Place, most: int) -> list[tuple[dict[str, Any], Place]]:
    """Zones or creatures, each with its `id`. A bare name in a list is one that has nothing else."""
    if not isinstance(raw, dict):
        found = listed(raw, place, most)
        return [
            (mapping(each, at) if isinstance(each, dict | list) else {"id": each}, at) for each, at in found
        ]
    listed([*raw], place, most)
    entries = [(id, mapping(each, (*place, id))) for id, each in raw.items()]
    for id, entry in entries:
        if entry.get("id", id) != id:
            raise FaultError((*place, id, "id"), Cause("id_twice", id=shown(id)))
    return [(entry | {"id": id}, (*place, id)) for id, entry in entries]
