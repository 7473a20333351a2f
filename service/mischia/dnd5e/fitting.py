"""Which of the catalogue's rows an activity gets, and how much of them."""

from msgspec.structs import replace

from ..rules.ability import Ability
from ..rules.outcomes import Note
from . import catalogue
from .catalogue import Row, When, names, srd
from .identity import activity_name, is_spell
from .printed import ON_OTHERS, UNSET, is_follow_up
from .summaries import ItemSummary

PLAIN = ItemSummary(rules="2024")
"""Stands for the item of an Ability that does not come from dnd5e."""

_FOR_ITS_USER = frozenset({"dash", "disengage", "dash_or_disengage", "free_move"})


def figures_of(item: ItemSummary, own: Ability) -> frozenset[str]:
    """What an activity's own fields state. An upcast spell's lengths may have grown, and do not count."""
    stated = ["harms"] if item.kind in ON_OTHERS else []
    if item.level == item.base_level:
        if not isinstance(own.range, str):
            stated.append(f"range {own.range:.0f}")
        if own.shape:
            stated.append(f"{own.shape if own.shape in ('cone', 'line') else 'area'} {own.size:.0f}")
    return frozenset(stated)


def rows_for(item: ItemSummary, key: str | None, own: Ability, why: list[Note]) -> list[Row]:
    spell = is_spell(item)
    book, stored = catalogue.rows(spells=spell), srd.stored(spells=spell).get(key or "")
    rows = listed = [row for row in book.get(key or "", ()) if holds(row.when, item, own, key)]
    strange = figures_of(item, own) - stored.figures if stored else frozenset()
    if strange - ({"harms"} if spell else set()):
        rows = [kept for row in listed if (kept := _cut(row, strange, item))]
    if rows != listed:
        why.append(Note("own_figures"))
    mastery = item.weapon.mastery if item.weapon and item.weapon.mastered and item.kind == "attack" else None
    return [*rows, *book.get(f"mastery-{mastery}", ())]


def holds(when: When, item: ItemSummary, own: Ability, key: str | None = None) -> bool:
    return (
        when.rules in (None, item.rules or "2014")
        and (not when.kind or (item.kind or "none") in when.kind)
        and (_is_called(when.activity, item, key) if when.activity else when.follow_up == is_follow_up(item))
        and not (when.unless and _is_called(when.unless, item, key))
        and when.activation in (None, item.activation)
        and (not when.shape or (own.shape or "none") in when.shape)
        and when.size in (None, own.size)
        and when.feet in (None, own.range)
        and (not when.unset or (own.range in UNSET and not own.shape))
        and (not when.cr or item.cr in when.cr)
        and (not when.feature or when.feature in (names.known_as(f, spells=False) for f in item.features))
    )


def _is_called(listed: tuple[str, ...], item: ItemSummary, key: str | None) -> bool:
    return item.activity in listed or not names.parts(activity_name(item, key)).isdisjoint(listed)


def _cut(row: Row, strange: frozenset[str], item: ItemSummary) -> Row | None:
    """What is left of a row for an item with figures of its own: nothing that would change them."""
    spell = is_spell(item)
    if "harms" in strange and not spell and not (row.when.kind or row.when.activity):
        return None
    traits = tuple(trait for trait in row.traits or () if spell or trait not in _FOR_ITS_USER)
    harmless = row.affects == "nobody" and ("harms" in strange or row.shape == "none")
    return replace(
        row,
        feet=None,
        shape=None,
        size=None,
        areas=None,
        asides=False,
        around=row.around and not row.size,
        traits=traits or None,
        affects=None if harmless else row.affects,
    )
