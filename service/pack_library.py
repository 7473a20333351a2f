"""Write mischia/library/srd.json.gz from dnd5e's `packs/_source`: `python service/pack_library.py FOLDER`.

Each document keeps dnd5e's own layout, without its texts, its pictures, its blanks and what is never read.
"""

import gzip
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mischia import files, library
from mischia.dnd5e.stored.documents import Stored, at, kind_of, text, words
from mischia.library.shelves import FILE

PACKS = {
    "2014": {"monsters": "npc", "spells": "spell", "items/weapon": "weapon"},
    "2024": {"actors24": "npc", "spells24": "spell", "equipment24/weapons": "weapon"},
}
NO_MONSTERS = {"summons", "conjurations", "companions", "magic-items"}

KEYS = """
    _id name type system items effects flags _stats compendiumSource dnd5e sourceId cachedFor riders
    activity abilities str dex con int wis cha value attributes ac calc flat formula hp max init ability
    bonus bonuses mwak rwak msak rsak attack damage spell dc level spellcasting details cr traits size ci
    source rules movement walk fly swim climb burrow units hover ignoredDifficultTerrain senses ranges
    darkvision blindsight tremorsense truesight identifier properties rarity equipped attunement attuned
    proficient armor magicalBonus baseItem mastery sourceItem activities sort activation consumption
    spellSlot duration concentration override range long reach target template count affects choice
    classification save calculation uuid challenge id base includeBase parts number denomination types
    custom enabled scaling allowed mode healing spellLevel transfer disabled origin statuses changes key
    initiativeAlert di dr dv bypasses resources legact legres uses recovery period targets method preparation
    onSave spells spell1 spell2 spell3 spell4 spell5 spell6 spell7 spell8 spell9 pact
"""
_KEPT = frozenset(KEYS.split())
_TRUE_BY_DEFAULT = ("spellSlot", "includeBase")


def pruned(value: Any, under: str = "") -> Any:
    if isinstance(value, list):
        return [pruned(each, under) for each in value if _matters(each, under)]
    if not isinstance(value, dict):
        return value
    found = {key: pruned(each, key) for key, each in value.items() if key in _KEPT or under == "activities"}
    if under == "scaling" and found.get("mode") and found.get("number", 1) is None:
        found["number"] = 0  # dnd5e reads a missing one as 1.
    return {key: each for key, each in found.items() if not _blank(key, each)}


def _matters(entry: Any, under: str) -> bool:
    """An item's effects on others, and changes of its texts and pictures, are never read."""
    if under == "effects":
        return bool(entry.get("transfer")) or "actors.effects" in text(entry, "_key")
    return under != "changes" or text(entry, "key").startswith(
        ("system.attributes", "system.bonuses", "system.abilities", "system.traits", "flags")
    )


def _blank(key: str, value: Any) -> bool:
    if key in ("activities", "system", "ac"):
        return False
    if key == "custom":  # On a damage part it is a formula, and elsewhere free text.
        return not at(value, "enabled")
    if isinstance(value, bool):
        return value == (key in _TRUE_BY_DEFAULT)
    return value in (None, "", [], {}) or (key == "sort" and not value)


def documents(folder: Path, kind: str) -> Iterator[Stored]:
    """A pack's monsters, spells or plain weapons. A magic weapon is mostly a text, or a model for others."""
    for path in sorted(folder.rglob("*.yml")):
        if NO_MONSTERS.isdisjoint(path.relative_to(folder).parts):
            document = next(files.documents(path.name, files.read(path))).value
            magic = "mgc" in words(document, "system", "properties") or text(document, "system", "rarity")
            if kind_of(document) == kind and not (kind == "weapon" and magic):
                yield document


if __name__ == "__main__":
    editions = {
        edition: [
            pruned(each) for pack, kind in packs.items() for each in documents(Path(sys.argv[1], pack), kind)
        ]
        for edition, packs in PACKS.items()
    }
    packed = json.dumps(editions, separators=(",", ":")).encode()
    (Path(library.__file__).parent / FILE).write_bytes(gzip.compress(packed, mtime=0))
