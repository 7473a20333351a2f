"""Every way of using a stored item, or all of a stored actor's."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ...errors import Cause
from ...rules.ability import Ability
from ...rules.outcomes import Note
from ..abilities import Explained, explained
from ..formulas import FieldError
from ..summaries import ItemSummary, Measure
from .documents import Library, Stored, at, check, identifier, is_actor, kind_of, number, text, typed
from .items import activities, activity_at, as_cast, first_activity, modernised, override_of, summarise
from .owners import Owner

MAX_FORWARDS = 20


@dataclass(frozen=True, slots=True)
class Use:
    """One activity. `label` is its own name or the spell it casts, and `why` adds to the conversion's.

    `summary` is what live play would send; it is None if the activity could not be read. `copy` marks a spell
    that an actor keeps only for a cast activity.
    """

    item: str
    type: str
    identifier: str
    activity: str | None
    label: str
    ability: Ability
    why: tuple[Note, ...]
    summary: ItemSummary | None
    copy: bool = False


def uses_of(
    document: Any,
    library: Library | None = None,
    on_error: Callable[[str, FieldError], None] | None = None,
    *,
    level: int = 0,
) -> list[Use]:
    """Raises FieldError if it is no item or actor. An actor's broken item goes to `on_error`, if given.

    Spells are cast at `level`, where that is above their own.
    """
    check(document)
    library = library or Library()
    if not is_actor(document):
        return list(item_uses(document, Owner(), library, level))
    owner, uses = Owner(document), list[Use]()
    items = document.get("items") or []
    for index, item in enumerate(items.values() if isinstance(items, dict) else items):
        try:
            check(item)
            uses += list(item_uses(item, owner, library, level))
        except FieldError as error:
            if on_error is None:
                raise FieldError(f"items[{index}].{error.field}", error.cause) from None
            on_error(text(item, "name") or f"item {index + 1}", error)
    return uses


def item_uses(stored: Stored, owner: Owner, library: Library, level: int) -> Iterator[Use]:
    item, name = modernised(stored), (text(stored, "name") or identifier(stored))[:500]
    cached_for = text(item, "flags", "dnd5e", "cachedFor")
    override_of(item)  # Refuses the whole item if its override is of a newer format.
    keys: list[str | None] = [*activities(item)]
    for key in keys or [None]:
        activity = activity_at(item, key)
        if key is not None and not isinstance(activity, dict):
            raise FieldError(f"system.activities.{key}", Cause("expected_mapping"))
        try:
            summary, why = _summary(item, key, owner, library, owner.casts.get(cached_for), level)
            found = explained(summary)
        except FieldError as error:
            summary, why = None, [Note("gm_field", name=str(error))]
            found = Explained(Ability("gm", identifier(item)[:500], name, doubt=True), ())
        if key is None and not (found.ability.traits or at(item, "flags", "mischia", "override")):
            continue  # nothing to use
        label = text(activity, "name") or (found.ability.name if kind_of(activity) == "cast" else "")
        notes = (*why, *found.why)
        yield Use(
            name,
            kind_of(item),
            identifier(item),
            key or None,
            label,
            found.ability,
            notes,
            summary,
            bool(cached_for),
        )


def _summary(
    item: Stored, key: str | None, owner: Owner, library: Library, cast: Stored | None, level: int
) -> tuple[ItemSummary, list[Note]]:
    activity = activity_at(item, key)
    if kind_of(activity) == "forward":
        target = _forwarded(item, activity)
        if target is None:
            return _left_to_gm(item, key), [Note("gm_forward")]
        key, activity = target, activity_at(item, target)
    if isinstance(activity, dict) and kind_of(activity) == "cast":
        uuid = text(activity, "spell", "uuid")
        spell = owner.copies.get(f".Item.{text(item, '_id')}.Activity.{key}") or library.spell(uuid)
        if spell is None:
            return _left_to_gm(item, key), [Note("gm_spell", name=uuid or "?")]
        check(spell)
        item, cast = modernised(spell), activity
        key = first_activity(item)
    if cast is None:
        return summarise(item, key, owner, library, level), []
    summary = summarise(
        as_cast(item, cast), key, owner, library, max(number(cast, "spell", "level") or 0, level)
    )
    return summary, [Note("casts", name=summary.name)] if cast is activity else []


def _forwarded(item: Stored, activity: object) -> str | None:
    """The activity that a chain of forwards ends in."""
    for _ in range(MAX_FORWARDS):
        key = text(activity, "activity", "id")
        activity = activity_at(item, key)
        if kind_of(activity) != "forward":
            return key if activity else None
    return None


def _left_to_gm(item: Stored, key: str | None) -> ItemSummary:
    """The summary of an activity whose spell or forward is missing. Only the GM's override applies."""
    fields = {"name": text(item, "name")[:500], "activity": key, "override": override_of(item)}
    return typed(fields | {"identifier": identifier(item), "range": Measure(units="spec")}, ItemSummary)
