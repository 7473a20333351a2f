"""One stored activity as an ItemSummary: inheritance and formulas, worked out as dnd5e does."""

from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from ...errors import Cause
from ..formulas import FieldError, evaluate, substitute
from ..lengths import RADIUS, SHAPES
from ..override import OVERRIDE_FORMAT
from ..summaries import MAX_SIBLINGS, MAX_TEXT, ItemSummary, Sibling
from .documents import Library, Stored, at, identifier, kind_of, number, part, source_id, text, typed, words
from .owners import Owner

_KINDS = {"save": "save", "heal": "heal", "summ": "summon", "abil": "check", "ench": "enchant"}
_ATTACKS = {"mwak": "melee", "msak": "melee", "rwak": "ranged", "rsak": "ranged"}
_INHERITED = ("range", "target", "duration")


def modernised(item: Stored) -> Stored:
    """Give a usable item of dnd5e 3, which has no activities, one with a blank id. Sort any other's."""
    system, action = item["system"], text(item, "system", "actionType")
    used = action or at(system, "activation", "type") or kind_of(item) in ("spell", "weapon")
    if system.get("activities") is not None or not used:
        return item | {"system": system | {"activities": activities(item)}}
    target, range_ = part(system, "target"), part(system, "range")
    aimed = text(target, "type").strip().lower()
    if aimed in SHAPES or aimed in RADIUS:
        target = {"template": {"type": aimed, "size": target.get("value"), "units": target.get("units")}}
    elif aimed:
        target = {"affects": {"type": aimed, "count": target.get("value")}}
    attack = _ATTACKS.get(action)
    activity = {
        "type": "attack"
        if attack or (not action and kind_of(item) == "weapon")
        else _KINDS.get(action, "utility"),
        "attack": {"type": {"value": attack}},
        "range": range_,
        "target": target,
        "duration": system.get("duration"),
        "activation": system.get("activation"),
    }
    if kind_of(item) == "weapon" and attack == "melee" and "thr" not in words(system, "properties"):
        range_ = {"reach": range_.get("value"), "units": range_.get("units")}
    return item | {"system": system | {"range": range_, "target": target, "activities": {"": activity}}}


def activities(item: Stored) -> dict[str, object]:
    """Its activities by id, in the order of the item's sheet."""
    found = at(item, "system", "activities") or {}
    pairs = found.items() if isinstance(found, dict) else ((text(each, "_id"), each) for each in found)
    return dict(sorted(pairs, key=lambda pair: number(pair[1], "sort") or 0))


def first_activity(spell: Stored) -> str | None:
    """The id of the activity that casts a spell, rather than one for its later saves or damage."""
    found = activities(spell)
    casting = (key for key, each in found.items() if at(each, "consumption", "spellSlot") is not False)
    return next(casting, next(iter(found), None))


def as_cast(spell: Stored, cast: Stored) -> Stored:
    """The spell with the range, target and duration that a cast activity puts in place of its own."""
    changed = {name: cast[name] for name in (*_INHERITED, "activation") if at(cast, name, "override")}
    return spell | {"system": spell["system"] | changed}


def activity_at(item: Stored, key: str | None) -> object:
    found = at(item, "system", "activities")
    return (found if isinstance(found, dict) else activities(item)).get(key or "")


def effective(item: Stored, key: str | None, name: str) -> Stored:
    """An activity's `range`, `target`, `duration` or `activation`. A spell's inherits it, by default."""
    own = part(activity_at(item, key), name)
    rider = key in words(item, "flags", "dnd5e", "riders", "activity")
    if kind_of(item) != "spell" or own.get("override") or rider:
        return own
    return part(item, "system", name) if name in item["system"] else own


def override_of(item: Stored) -> object:
    override = at(item, "flags", "mischia", "override")
    if (number(override, "format") or 0) > OVERRIDE_FORMAT:
        raise FieldError("flags.mischia.override", Cause("newer_override"))
    return override


def summarise(
    item: Stored, key: str | None, owner: Owner, library: Library, cast_at: float | None = None
) -> ItemSummary:
    """The activity `key`, or the item if None. A spell is cast at its own level, or `cast_at` if higher."""
    system, activity = item["system"], activity_at(item, key)
    spell = kind_of(item) == "spell"
    stated = system.get("level") if spell else at(item, "flags", "dnd5e", "spellLevel", "base")
    base = evaluate(stated, "system.level")
    raised = cast_at if spell else number(item, "flags", "dnd5e", "spellLevel", "value")
    level = max(base, raised or 0) if base else base
    increase = owner.cantrip_steps if base == 0 else (level or 0) - (base or 0)
    known = {"item.level": level, "scaling": increase + 1, "scaling.increase": increase}

    def resolved(value: object) -> object:
        return substitute(value, lambda name: known[name] if name in known else owner.value(name))

    target, duration = (effective(item, key, name) for name in ("target", "duration"))
    teleport = part(activity, "teleport")
    granted = owner.granted(item)
    summary = {
        "identifier": identifier(item),
        "source": source_id(item)[:500],
        "name": text(item, "name")[:500],
        "original": text(item, "flags", "babele", "originalName")[:500] or None,
        "text": text(system, "description", "value")[:MAX_TEXT],
        "type": kind_of(item),
        "rules": text(system, "source", "rules") or None,
        **_outline(item, key, resolved),
        "others": _others(item, key, resolved),
        "spell_range": _picked(part(system, "range"), resolved, "value", "units") if spell else None,
        "affects": _picked(part(target, "affects"), resolved, "type", "count", "choice"),
        "duration": _picked(duration, resolved, "value", "units"),
        "concentration": bool(duration.get("concentration"))
        or ("concentration" in words(system, "properties") and not at(activity, "duration", "override")),
        "attack": text(activity, "attack", "type", "value") or None,
        "weapon": _weapon(item, key, owner) if kind_of(item) == "weapon" else None,
        "level": level,
        "base_level": base,
        "granted": library.levels.get(source_id(item)) if granted is None and owner.cr is None else granted,
        "prerequisite": number(system, "prerequisites", "level"),
        "requirements": text(system, "requirements")[:500] or None,
        "cr": owner.cr,
        "features": owner.features,
        "override": override_of(item),
        "teleport": _picked(teleport, resolved, "value", "units") if teleport.get("override") else None,
    }
    return typed(summary, ItemSummary)


def _outline(item: Stored, key: str | None, resolved: Callable[[object], object]) -> Stored:
    """What is told of the activity summarised and of its siblings alike."""
    activity, template = activity_at(item, key), part(effective(item, key, "target"), "template")
    return {
        "activity": key or None,
        "label": text(activity, "name")[:500],
        "range": _picked(effective(item, key, "range"), resolved, "value", "units"),
        "template": _picked(template, resolved, "type", "size", "count", "units"),
        "kind": kind_of(activity) or None,
        "activation": text(effective(item, key, "activation"), "type") or None,
        "slotless": at(activity, "consumption", "spellSlot") is False,
    }


def _others(item: Stored, key: str | None, resolved: Callable[[object], object]) -> list[Sibling]:
    keys = [*islice(item["system"].get("activities") or (), MAX_SIBLINGS)]
    place = keys.index(key) if key in keys else len(keys)
    others = []
    for index, other in enumerate(keys):
        if other != key:
            with suppress(FieldError):  # Its own line reports it.
                area = bool(at(effective(item, other, "target"), "template", "type"))
                outline = _outline(item, other, resolved) | {"area": area, "earlier": index < place}
                others.append(typed(outline, Sibling))
    return others


def _picked(stored: Stored, resolved: Callable[[object], object], *keys: str) -> Stored:
    picked = {key: resolved(stored[key]) for key in keys if stored.get(key) not in (None, "")}
    return picked | ({"units": text(stored, "units").strip().lower()} if "units" in picked else {})


def _weapon(item: Stored, key: str | None, owner: Owner) -> Stored:
    system = item["system"]
    rider = key in words(item, "flags", "dnd5e", "riders", "activity")
    return _picked(part(item, "system", "range"), lambda value: value, "value", "long", "reach", "units") | {
        "type": text(system, "type", "value") or text(system, "weaponType"),
        "properties": words(system, "properties"),
        "mastery": text(system, "mastery") or None,
        "mastered": owner.masters(item),
        "overridden": rider or bool(at(activity_at(item, key), "range", "override")),
    }
