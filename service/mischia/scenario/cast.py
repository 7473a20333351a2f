"""All that a scenario has named so far, and the reading of its items."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from .. import words
from ..dnd5e.lengths import parse_area
from ..errors import Cause, WordedError
from ..host.members import Gear, Member
from ..rules.ability import SpeedChange
from . import forms, scalars
from .exports import Exports
from .forms import Meaning
from .model import Place
from .names import FaultError, Names, called, fold, shown
from .values import Values, mapping

_STATUSES = """
    banished bleeding blinded burning burrowing charmed concentrating coverHalf coverThreeQuarters coverTotal
    cursed dead deafened dehydration diseased dodging encumbered ethereal exceedingCarryingCapacity
    exhaustion falling flying frightened grappled heavilyEncumbered hiding hovering incapacitated
    invisible malnutrition marked paralyzed petrified poisoned prone restrained silenced sleeping stable
    stunned suffocation summoned surprised transformed unconscious
"""
STATUSES = Names("status", _STATUSES.split())
_CODES = Names("code", words.catalogue("en")["notes"])
_RANGES = {
    "se_stesso": "self",
    "incantatore": "self",
    "personale": "self",
    "contatto": "touch",
    "tocco": "touch",
}
_RANGES |= {word: word for word in ("self", "touch", "any", "gm")}
_FACTORS = {"half": "half", "meta": "half", "double": "double", "doppio": "double", "zero": "zero"}
_CHANGES: dict[str, dict[str, Any]] = {word: {"factor": factor} for word, factor in _FACTORS.items()}
_CHANGES |= {"end": {"feet": 0}, "fine": {"feet": 0}}
_COPY = re.compile(r"(.+)(-[0-9]+)")


class Cast(Values):
    """`refusal` is the refusal that the present step expects. Such a step may name what does not exist."""

    def __init__(self, folder: Path | None) -> None:
        self.creatures, self.zones = Names("creature"), Names("zone")
        self.refusal: Any = None
        self._effects = Names("effect")
        self._sides: dict[str, str] = {}
        self._items: dict[str, tuple[Gear, ...]] = {}
        self._exports = Exports(folder)

    def know(self, creatures: Iterable[Member], zones: Iterable[str], effects: Iterable[str]) -> None:
        """Take up a fight that is under way."""
        self.zones, self._effects = Names("zone", zones), Names("effect", effects)
        for creature in creatures:
            self.creatures.add(creature.id)
            self._sides.setdefault(fold(creature.side), creature.side)
            self.equip({"id": creature.id, "items": creature.items, "auras": creature.auras})

    def name(self, word: str, meaning: Meaning, place: Place) -> str:
        match meaning:
            case "side":
                return self._sides.setdefault(fold(word), word)
            case "status":
                return STATUSES.find(word, place)
            case "code":
                return _CODES.find(word, place)
            case "creature" if self.refusal == "unknown_creature":
                return self.creatures.get(word) or word
            case "creature":
                return self.creatures.find(word, place)
            case "effect":
                return self._effect(word) or (word if self.refusal else self._effects.find(word, place))
            case "spot" if found := self.zones.get(word) or self._effect(word):
                return found
            case "spot" if self.refusal == "unknown_zone":
                return word
            case "spot":
                return Names("zone", [*self.zones, *self._effects]).find(word, place)
        return self.zones.find(word, place)

    def _effect(self, word: str) -> str | None:
        """A second cloudkill is `cloudkill-2`."""
        if (copy := _COPY.fullmatch(word)) and (first := self._effects.get(copy[1])):
            return self._effects.get(word) or first + copy[2]
        return self._effects.get(word)

    def record(self, raw: Any, record: type, place: Place) -> Any:
        if record in forms.ITEMS:
            return record(**self._item(raw, forms.ITEMS[record], place))
        if record is SpeedChange:
            loose = raw if isinstance(raw, dict | list) else {"change": raw}
            fields: dict[str, Any] = {"source": "speed"} | self.fields(loose, forms.SPEED_CHANGE, place)
            self.speed_change(fields, place)
            return SpeedChange(**fields)
        return record(**self.fields(raw, forms.record_form(record), place))

    def speed_change(self, fields: dict[str, Any], place: Place) -> None:
        """Put `feet` or `factor` in the place of `change`. To `end` a change is to make it 0 ft."""
        at = (*place, "change")
        if (change := fields.pop("change", None)) is None:
            return
        if fold(change) in _CHANGES:
            fields |= _CHANGES[fold(change)]
        elif re.search("[0-9]", change):
            fields["feet"] = self.read(change, forms.SPEED_CHANGE.slots["feet"], at)
        else:
            raise FaultError(at, Cause("not_a_change", value=shown(change)))

    def equip(self, creature: dict[str, Any]) -> None:
        if "items" in creature:
            self._items[creature["id"]] = creature["items"]
        for aura in creature.get("auras", ()):
            self._effects.add(f"{aura.identifier}@{creature['id']}")

    def used(self, actor: str, raw: Any, place: Place) -> Gear:
        """The item of a `use` step: written out, or one of the actor's by its identifier or name."""
        if isinstance(raw, dict | list):
            item: Gear = self.record(raw, Gear, place)
        else:
            word, own = scalars.text(raw, place), self._items.get(actor, ())
            item = called(word, own, lambda each: [each.identifier, each.name], "item", place)[0]
        if item.identifier or item.wall or {"zone", "aura"} & {*item.traits}:
            self._effects.add(item.identifier or "effect")
        return item

    def _item(self, entry: Any, form: forms.Form, place: Place) -> dict[str, Any]:
        raw = mapping(entry, place)
        if "file" in map(fold, raw):
            return asdict(self._exports.item(place, **self.fields(raw, forms.EXPORTED_ITEM, place)))
        for key, value in raw.items():
            if value is not None and fold(key) == "range":
                raw[key] = self._range(value, (*place, key))
            elif isinstance(value, str) and fold(key) == "shape":
                with suppress(ValueError):
                    raw[key] = parse_area(f"1 ft {value}")[0]
        fields = self.fields(raw, form, place)
        if (area := fields.pop("area", None)) and fold(area) not in ("none", "n/a"):
            if fields.get("shape") or fields.get("size"):
                raise FaultError(place, Cause("area_or_shape"))
            try:
                fields["shape"], fields["size"] = parse_area(area)
            except WordedError as error:
                raise FaultError((*place, "area"), error.message) from None
        if bool(fields.get("shape")) != bool(fields.get("size")) and not fields.get("area_band"):
            raise FaultError(place, Cause("shape_and_size"))
        if "identifier" in fields:
            fields["identifier"] = "-".join(fields["identifier"].lower().split())
        return fields

    def _range(self, raw: Any, place: Place) -> Any:
        if re.search("[0-9]", word := scalars.text(raw, place)):
            return self.read(raw, forms.FEET, place)
        if fold(word) not in _RANGES:
            raise FaultError(place, Cause("not_a_range", value=shown(word)))
        return _RANGES[fold(word)]
