"""Which of the catalogue's items something is, and what its activity is called."""

import re

from msgspec.structs import replace

from ..rules.ability import Trait
from . import catalogue
from .catalogue import names, srd
from .formulas import substitute
from .printed import ON_OTHERS, is_first_casting, is_follow_up, range_of
from .summaries import Affected, ItemSummary, Measure, Template

ACTIONS = frozenset({"dash", "disengage", "dodge", "hide"})

_MOVES: tuple[Trait, ...] = ("dash", "disengage")
_AIMS_NO_AREA = frozenset({"check", "summon", "enchant", "transform"})
_EITHER = re.compile(r" (?:or|o) |/", re.IGNORECASE)


def is_spell(item: ItemSummary) -> bool:
    return item.type == "spell" or item.level is not None


def key_of(item: ItemSummary) -> str | None:
    """Its key in the catalogue: by its identifier, else its compendium source, else its name.

    A spell with neither the level nor the shape of the catalogue's only shares the name.
    """
    source = srd.identifiers().get(srd.last_id(item.source))
    for name in filter(None, (item.identifier, source, item.original, item.name)):
        key = names.known_as(name, spells=is_spell(item))
        if key and (key == source or _resembles(item, key)):
            return key
    return None


def own_identifier(item: ItemSummary) -> str:
    return (item.identifier or "").strip().lower()[:200] or names.slug(item.name)


def _resembles(item: ItemSummary, key: str) -> bool:
    editions = srd.spells().get(key, ()) if item.base_level is not None else ()
    shape = (item.template and item.template.type) or None
    return not editions or any(
        int(each["level"]) == item.base_level or each["shape"] == shape for each in editions
    )


def activity_name(item: ItemSummary, key: str | None) -> str:
    """The SRD's English name if the activity has the SRD's id, and otherwise its own."""
    stored = srd.stored(spells=is_spell(item)).get(key or "")
    return (stored and stored.names.get(item.activity or "")) or item.label


def named_moves(item: ItemSummary, key: str | None) -> tuple[Trait, ...] | None:
    """The Dash or Disengage that the activity is named after. Empty for Hide or Dodge; None for the rest."""
    if item.kind in ON_OTHERS:
        return None
    of_item = () if is_spell(item) or item.others else (item.name, key or "")
    for name in (activity_name(item, key), *of_item):
        if named := names.parts(name) & ACTIONS:
            moves = tuple(move for move in _MOVES if move in named)
            return ("dash_or_disengage",) if moves == _MOVES and _EITHER.search(name) else moves
    return None


def restored(item: ItemSummary, key: str | None) -> ItemSummary:
    """A known spell with its printed area or range, where a module removed it or nobody typed it.

    What it conjures strikes from where that is, which is anywhere in the spell's range.
    """
    editions = srd.spells().get(key or "") if item.type == "spell" else None
    if editions and key in catalogue.markers() and _strikes_beside(item):
        return replace(item, range=item.spell_range)
    if not editions or item.has_area or is_follow_up(item) or item.kind in _AIMS_NO_AREA:
        return item
    figures = next((each for each in editions if each.get("rules") == (item.rules or "2014")), editions[0])
    if not figures["shape"]:
        return _with_range(item, figures)
    size = substitute(figures["size"], {"item.level": item.level or int(figures["level"])}.get)
    own_range = item.range and item.range.value and figures["units"] != "self"
    return replace(
        item,
        range=item.range if own_range else Measure(figures["range"], figures["units"]),
        template=Template(figures["shape"], str(size), figures.get("areas")),
        affects=Affected(figures.get("affects"), figures.get("count"), bool(figures.get("choice"))),
    )


def _strikes_beside(item: ItemSummary) -> bool:
    """Whether a later activity reaches only what is next to it, as the blow of a conjured weapon does."""
    if item.kind not in ON_OTHERS or is_first_casting(item) or not (item.range and item.spell_range):
        return False
    reach = range_of(item.range)
    return not (item.template and item.template.type) and reach in ("touch", 5)


def _with_range(item: ItemSummary, figures: srd.Figures) -> ItemSummary:
    """The printed range, where only the activity that casts it says self, or where it is 0 feet."""
    own, spells = item.range or Measure(), item.spell_range or Measure()
    lost = own.units == "self" and spells.units not in (None, "self")
    if (lost or own.value in (0, "0")) and is_first_casting(item):
        return replace(item, range=Measure(figures["range"], figures["units"]))
    return item
