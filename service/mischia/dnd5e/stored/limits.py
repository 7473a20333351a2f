"""What a stored actor can do only so often, and which of those limits each activity draws on."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ..catalogue.srd import last_id
from .documents import Stored, at, entries, identifier, kind_of, number, source_id, text
from .items import activity_at, effective
from .sheets import Sheet

Returns = Literal["long", "short", "turn", "recharge"]

_PERIODS: dict[str, Returns] = {"recharge": "recharge", "sr": "short", "initiative": "short"}
_PERIODS |= dict.fromkeys(("turn", "turnStart", "turnEnd", "round"), "turn")
_PERIODS |= dict.fromkeys(("lr", "day", "dawn", "dusk"), "long")
_RESOURCES: dict[str, tuple[str, Returns]] = {
    "legact": ("legendary", "turn"),
    "legres": ("resistance", "long"),
}
_SHARES = {"full": 1, "half": 2, "artificer": 2, "third": 3}
_SLOTS_GAINED = (
    *((1, 1, 2, 3), (3, 3, 4), (5, 5, 6), (7, 8, 9), (9, 10, 18)),
    *((11, 19), (13, 20), (15,), (17,)),
)
"""For each level of slot, the caster levels at which one more is gained."""
_PACT_SLOTS_GAINED = (1, 2, 11, 17)
_HIGHEST_PACT_SLOT = 5
_SLOTLESS = ("atwill", "innate", "ritual")


@dataclass(frozen=True, slots=True)
class Limit:
    """So many uses. One that `returns` by recharge does so on a d6 of `recharge` or more."""

    id: str
    most: int
    returns: Returns = "long"
    name: str = ""
    recharge: int = 6


class Limits:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._system = sheet, sheet.actor.get("system")

    @cached_property
    def shared(self) -> dict[str, Limit]:
        """Those that are no item's: legendary actions and resistances, and spell slots."""
        resources = (
            Limit(id, int(number(self._system, "resources", key, "max") or 0), returns)
            for key, (id, returns) in _RESOURCES.items()
        )
        return {each.id: each for each in (*resources, *self._slots()) if each.most > 0}

    def _slots(self) -> Iterator[Limit]:
        def most(key: str, gained: tuple[int, ...], level: float) -> int:
            stated = number(self._system, "spells", key, "override")
            return sum(each <= level for each in gained) if stated is None else int(stated)

        caster = self._caster_level()
        for level, gained in enumerate(_SLOTS_GAINED, 1):
            yield Limit(f"slot-{level}", most(f"spell{level}", gained, caster))
        yield Limit("pact", most("pact", _PACT_SLOTS_GAINED, self._warlock_level), "short")

    def _caster_level(self) -> float:
        """A class that casts at a half or a third rounds up alone, and mostly down beside another."""
        casting = [each for each in self._progressions if each[0] in _SHARES]
        total = 0
        for progression, levels, modern in casting:
            share = levels / _SHARES[progression]
            up = progression == "artificer" or (progression == "half" and modern)
            total += math.ceil(share) if up or (len(casting) == 1 and share >= 1) else math.floor(share)
        return total if self._sheet.classes else self._sheet.caster_level

    @cached_property
    def _progressions(self) -> list[tuple[str, float, bool]]:
        """For each class: how it gains slots, its levels, and whether it is of 2024. A subclass's wins."""
        found = {}
        for kind in ("class", "subclass"):
            for item in (each for each in self._sheet.items if kind_of(each) == kind):
                name = text(item, "system", "classIdentifier") or identifier(item)
                if (progression := text(item, "system", "spellcasting", "progression")) not in ("", "none"):
                    modern = text(item, "system", "source", "rules") == "2024"
                    found[name] = progression, self._sheet.classes.get(name, 0), modern
        return [*found.values()]

    @cached_property
    def _warlock_level(self) -> float:
        return sum(levels for progression, levels, _ in self._progressions if progression == "pact")

    def cast_at(self, item: Stored) -> int:
        """The level of the pact slots, if the item is a spell that takes one. Otherwise 0."""
        level = min(math.ceil(self._warlock_level / 2), _HIGHEST_PACT_SLOT)
        return level if self._slot_of(item) == "pact" else 0

    def drawn_on(self, item: Stored, key: str | None, *, casts: bool) -> tuple[Limit, int] | None:
        """The limit on an activity, and how much of it a use takes. `casts`: it is a spell's own casting."""
        activation = effective(item, key, "activation")
        if text(activation, "type") == "legendary" and "legendary" in self.shared:
            cost = number(activation, "value") or number(activation, "cost") or 1
            return self.shared["legendary"], int(cost)
        if casts and (slot := self.shared.get(self._slot_of(item))):
            return slot, 1
        activity = activity_at(item, key)
        targets = entries(activity, "consumption", "targets") if key else [{"type": "itemUses"}]
        for target in targets:
            cost = self._sheet.total(target.get("value") or 1) or 1
            if cost > 0 and (limit := self._consumed(target, item, key)):
                return limit, int(cost)
        return None

    def _slot_of(self, item: Stored) -> str:
        system = item.get("system")
        level = int(number(system, "level") or 0) if kind_of(item) == "spell" else 0
        method = text(system, "method") or text(system, "preparation", "mode")
        if not level or method in _SLOTLESS:
            return ""
        slot = f"slot-{level}"
        return "pact" if "pact" in self.shared and (method == "pact" or slot not in self.shared) else slot

    def _consumed(self, target: Stored, item: Stored, key: str | None) -> Limit | None:
        named = text(target, "target")
        match kind_of(target):
            case "itemuses":
                holder = self._item_called(named) if named else item
                return self._limit(identifier(holder), text(holder, "name"), holder.get("system"))
            case "activityuses":
                activity = activity_at(item, key)
                return self._limit(f"{identifier(item)[:40]}-{key}", "", activity)
            case "attribute":
                resource = [*named.split("."), ""][1]
                return self.shared.get(_RESOURCES[resource][0] if resource in _RESOURCES else resource)
        return None

    def _item_called(self, reference: str) -> Stored:
        """By its id, its compendium entry, or its identifier as in `feat:rage`."""
        wanted = last_id(reference).rpartition(":")[2]
        items = self._sheet.items
        return next((it for it in items if wanted in (text(it, "_id"), source_id(it), identifier(it))), {})

    def _limit(self, id: str, name: str, holder: object) -> Limit | None:
        """Uses that never come back, such as a potion's, are no limit. dnd5e 3 has `per` and `recharge`."""
        if roll := number(holder, "recharge", "value"):
            return Limit(id, 1, "recharge", name, int(roll))
        most = int(self._sheet.total(at(holder, "uses", "max")) or 0)
        recoveries = entries(holder, "uses", "recovery") or [{"period": text(holder, "uses", "per")}]
        whole = [each for each in recoveries if kind_of(each) != "formula"]  # One back of many is left out.
        for recovery in whole or recoveries:
            if most > 0 and (returns := _PERIODS.get(text(recovery, "period"))):
                roll = number(recovery, "formula") if returns == "recharge" else None
                return Limit(id, most, returns, name, int(roll or 6))
        return None
