"""What is rolled for one activity, as dnd5e works it out: the attack bonus or the DC, and the dice."""

import re
from dataclasses import dataclass

from .dice import printed, reduced
from .documents import Library, Stored, at, entries, kind_of, number, text, words
from .items import activity_at, first_activity
from .sheets import ABILITIES, Sheet

_KINDS = {
    "simpleM": "melee",
    "martialM": "melee",
    "simpleR": "ranged",
    "martialR": "ranged",
    "siege": "ranged",
}
_TRAINING = {"simpleM": "sim", "simpleR": "sim", "martialM": "mar", "martialR": "mar"}
_MOST_PARTS = 6
_MOST_TYPES = 3
_NO_DAMAGE = {("healing",), ("temphp",)}


@dataclass(frozen=True, slots=True)
class Rolls:
    """What the export does not settle is None. `damage` pairs dice with their types, such as `fire`.

    Dice that could be of more than a few types have none. A save leaves half of it if it is `halved`.
    """

    to_hit: int | None = None
    dc: int | None = None
    save: str | None = None
    damage: tuple[tuple[str, tuple[str, ...]], ...] = ()
    halved: bool = True
    healing: str = ""
    temporary: str = ""


def rolls_of(item: Stored, key: str | None, sheet: Sheet, library: Library, above: int = 0) -> Rolls:
    """A cast activity has the rolls of its spell, at its own level and with its own bonus or DC.

    A spell is cast so many levels `above` that, and a cantrip so many of its steps.
    """
    activity, cast = activity_at(item, key), None
    if kind_of(activity) == "cast":
        cast = at(activity, "spell")
        copy = sheet.copies.get(f".Item.{text(item, '_id')}.Activity.{key}")
        item = copy or library.spell(text(cast, "uuid")) or {}
        activity = activity_at(item, first_activity(item))
    if at(item, "system", "activities") is None:
        activity = _of_dnd5e_3(item)
    return _Activity(item, activity, sheet, cast, above).rolls()


def _of_dnd5e_3(item: Stored) -> Stored:
    """The item's rolls, as the activity that later versions make of them."""
    system, action = item.get("system"), text(item, "system", "actionType")
    pairs = at(system, "damage", "parts")
    mode, more = text(system, "scaling", "mode"), text(system, "scaling", "formula")
    scaling = {"mode": "whole", "number": int(mode == "cantrip" and not more), "formula": more}
    parts: list[Stored] = [
        {"custom": {"enabled": True, "formula": pair[0]}, "types": [pair[1]]}
        for pair in (pairs if isinstance(pairs, list) else ())
        if isinstance(pair, list) and len(pair) == 2
    ]
    if parts and mode in ("cantrip", "level"):
        parts[0]["scaling"] = scaling
    by = text(system, "save", "scaling")
    return {
        "type": "attack"
        if action.endswith("ak")
        else "save"
        if text(system, "save", "ability")
        else "damage",
        "attack": {
            "ability": text(system, "ability"),
            "bonus": text(system, "attack", "bonus") or text(system, "attackBonus"),
            "flat": at(system, "attack", "flat"),
            "type": {
                "value": "ranged" if action.startswith("r") else "melee",
                "classification": {"sak": "spell", "wak": "weapon"}.get(action[1:]),
            },
        },
        "save": {
            "ability": text(system, "save", "ability"),
            "dc": {
                "calculation": {"flat": "", "spell": "spellcasting"}.get(by, by),
                "formula": at(system, "save", "dc"),
            },
        },
        "damage": {
            "parts": [] if action == "heal" else parts,
            "onSave": "none" if at(system, "level") == 0 else "half",
        },
        "healing": parts[0] if parts and action == "heal" else None,
    }


class _Activity:
    def __init__(self, item: Stored, activity: object, sheet: Sheet, cast: object, above: int) -> None:
        self.item, self.system, self.activity, self.sheet = item, item.get("system"), activity, sheet
        self.kind, self.spell = kind_of(activity), kind_of(item) == "spell"
        self.weapon = text(self.system, "type", "value") if kind_of(item) == "weapon" else None
        self.fixed = at(cast, "challenge") if at(cast, "challenge", "override") else None
        self.caster = text(cast, "ability") or sheet.casts_with(item)
        self.classification = text(activity, "attack", "type", "classification") or (
            "spell" if self.spell else "weapon"
        )
        self.ranged = (text(activity, "attack", "type", "value") or _KINDS.get(self.weapon or "")) == "ranged"
        base = number(self.system, "level") if self.spell else None
        self.level = base and max(base, number(cast, "level") or 0) + above
        self.increase = sheet.cantrip_steps + above if base == 0 else int((self.level or 0) - (base or 0))
        self.save = next(iter(words(activity, "save", "ability")), text(activity, "save", "ability"))
        self.ability = self._ability()

    def rolls(self) -> Rolls:
        saved = self.kind == "save" and self.save in ABILITIES
        return Rolls(
            to_hit=self._to_hit() if self.kind == "attack" else None,
            dc=self._dc() if saved else None,
            save=self.save if saved else None,
            damage=self._damage(),
            halved=not saved or (text(self.activity, "damage", "onSave") or "half") == "half",
            healing=self._healing("healing"),
            temporary=self._healing("temphp"),
        )

    def _ability(self) -> str:
        """The one whose modifier is `@mod`."""
        path = ("attack", "ability") if self.kind == "attack" else ("save", "dc", "calculation")
        stated = text(self.activity, *path)
        if stated in (*ABILITIES, "none"):
            return stated
        if self.kind == "save" and stated != "spellcasting" and not (self.spell and stated == "initial"):
            return self.save
        if stated == "spellcasting" or self.classification == "spell":
            return self.caster
        if self.kind != "attack":
            return ""
        if self.weapon == "natural" or (self.weapon is not None and self.classification == "weapon"):
            if self.weapon == "natural" or "fin" in words(self.system, "properties"):
                return max("str", "dex", key=lambda each: self.sheet.modifier(each) or 0)
            if self.weapon in _KINDS:
                return "dex" if _KINDS[self.weapon] == "ranged" else "str"
        return "dex" if self.ranged else "str"

    def _look_up(self, reference: str) -> float | str | None:
        if reference == "mod":
            if self.ability in ABILITIES or not self.sheet.actor:
                return self.sheet.modifier(self.ability)
            return 0
        if dc := re.fullmatch(r"attributes\.spell\.?dc|abilities\.(\w+)\.dc", reference):
            return self._dc_of(dc[1] or self.sheet.casts_with({}))
        own = {"item.level": self.level, "scaling": self.increase + 1, "scaling.increase": self.increase}
        return own.get(reference, self.sheet.dice(reference) or self.sheet.value(reference))

    def _sum(self, *terms: object) -> int | None:
        """Dice, such as bless's, are no part of a bonus."""
        others, flat = reduced(" + ".join(filter(None, map(text, terms))), self._look_up)
        return None if any(term.endswith(("mod", "?")) for term in others) else flat

    def _bonus(self, name: str) -> str:
        """What the sheet adds to every attack of this sort."""
        sort = ("r" if self.ranged else "m") + ("sak" if self.classification == "spell" else "wak")
        return text(self.sheet.actor, "system", "bonuses", sort if self.kind == "attack" else self.kind, name)

    def _to_hit(self) -> int | None:
        bonus = at(self.activity, "attack", "bonus")
        if fixed := text(self.fixed, "attack"):
            return self._sum(fixed)
        if at(self.activity, "attack", "flat"):
            return self._sum(bonus)
        magic = self.sheet.magic(self.item, "magicalBonus")
        return self._sum("@mod", f"floor(@prof * {self._proficient()})", bonus, magic, self._bonus("attack"))

    def _proficient(self) -> float:
        if self.spell or kind_of(self.item) == "feat":
            return 1
        stated = at(self.system, "proficient")
        if (times := stated if isinstance(stated, bool) else number(stated)) is not None:
            return float(times)
        if kind_of(self.sheet.actor) == "npc" or self.weapon == "natural":
            return int(kind_of(self.item) != "consumable")
        trained = words(self.sheet.actor, "system", "traits", "weaponProf", "value")
        return int(
            _TRAINING.get(self.weapon or "") in trained or text(self.system, "type", "baseItem") in trained
        )

    def _dc(self) -> int | None:
        by = text(self.activity, "save", "dc", "calculation")
        if fixed := text(self.fixed, "save"):
            return self._sum(fixed)
        if not by or (by == "initial" and not self.spell):
            return self._sum(at(self.activity, "save", "dc", "formula")) or None
        return self._dc_of(self.ability)

    def _dc_of(self, ability: str) -> int | None:
        if ability not in ABILITIES:
            return 8 + self.sheet.proficiency if self.sheet.actor else None
        bonus = self.sheet.total(at(self.sheet.actor, "system", "bonuses", "spell", "dc"))
        return self._sum(8, f"@abilities.{ability}.mod", "@prof", bonus)

    def _damage(self) -> tuple[tuple[str, tuple[str, ...]], ...]:
        parts = [
            (self._scaled(part), part) for part in entries(self.activity, "damage", "parts")[:_MOST_PARTS]
        ]
        base = at(self.system, "damage", "base")
        included = self.kind == "attack" and at(self.activity, "damage", "includeBase") is not False
        if included and (formula := self._scaled(base)):
            parts.insert(0, (formula if self.weapon is None else self._wielded(formula), base))
        by_type: dict[tuple[str, ...], str] = {}
        for index, (formula, part) in enumerate(each for each in parts if each[0]):
            types = tuple(sorted(words(part, "types")))
            types = () if len(types) > _MOST_TYPES else types
            more = "" if index else self._bonus("damage")
            by_type[types] = " + ".join(filter(None, (by_type.get(types), formula, more)))
        harmful = ((types, formula) for types, formula in by_type.items() if types not in _NO_DAMAGE)
        return tuple((printed(*reduced(formula, self._look_up)), types) for types, formula in harmful)

    def _healing(self, kind: str) -> str:
        part = at(self.activity, "healing")
        formula = self._scaled(part) if kind in words(part, "types") else ""
        if formula and not self.spell and at(self.activity, "consumption", "scaling", "allowed"):
            return "?"  # The user says how much, as in laying on hands.
        return formula and printed(*reduced(formula, self._look_up))

    def _wielded(self, formula: str) -> str:
        """A weapon adds its wielder's modifier to dice, but not to a flat amount."""
        rolled = reduced(formula, self._look_up)[0]
        if rolled and "@mod" not in formula and (self.classification, self.weapon) != ("spell", "natural"):
            formula += " + @mod"
        return f"{formula} + {self.sheet.magic(self.item, 'magicalBonus')}"

    def _scaled(self, part: object) -> str:
        steps = {"whole": self.increase, "half": self.increase // 2}.get(text(part, "scaling", "mode"), 0)
        steps = min(steps, 20)
        scaling = at(part, "scaling")
        each = number(scaling, "number") if isinstance(scaling, dict) and "number" in scaling else 1
        more = int(each or 0) * steps
        if at(part, "custom", "enabled"):
            own = text(part, "custom", "formula")
            terms = [re.sub(r"^\d{1,6}(?=d)", lambda count: str(int(count[0]) + more), own)]
        else:
            count, faces = int(number(part, "number") or 0) + more, int(number(part, "denomination") or 0)
            terms = [f"{count}d{faces}" if count and faces else "", text(part, "bonus")]
        return " + ".join(filter(None, [*terms, *[text(part, "scaling", "formula")] * steps]))
