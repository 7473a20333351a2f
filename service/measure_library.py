"""How far the library's monsters agree with the printed SRD: `python service/measure_library.py 2014 FOLDER`.

stat_blocks.py says what the folder may hold. `--list` shows each difference. With `--correct` and two
folders, it rewrites mischia/library/printed.json with the figures on which both differ alike from dnd5e.
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from mischia import library
from mischia.dnd5e.catalogue.names import slug
from mischia.dnd5e.stored import Library
from mischia.dnd5e.stored.documents import Stored, source_id
from mischia.host.casting import added
from mischia.host.members import Gear
from mischia.library import multiattack, printed, shelves
from mischia.library.gear import Fields, Way
from mischia.library.members import as_stored
from stat_blocks import STATS, Block, attack_in, blocks, key_of, save_in


@dataclass(frozen=True)
class Figure:
    """One printed figure, and the fields that would make the creature or its item `way` agree with it.

    `ours` is None where the library has no item to hold it.
    """

    kind: str
    where: str
    theirs: Any
    ours: Any
    fields: Fields
    way: Way | None = None


def figures(document: Stored, fields: Fields, ways: list[Way], block: Block) -> Iterator[Figure]:
    yield from _of_creature(fields, block)
    yield from _of_limits(ways, block)
    for name, text in block.actions.items():
        own = [way for way in ways if name == key_of(way.label)] or _called(name, ways)
        if name == "multiattack":
            parts = multiattack.counted(text, multiattack.names_in(document["items"]))
            counts = json.loads(msgspec.json.encode(parts))
            ours = json.loads(msgspec.json.encode(fields["multiattack"]))
            yield Figure("multiattack", "", counts, ours, {"multiattack": counts})
        elif "spellcasting" in name:
            yield from _of_spells(name, text, ways)
        else:
            attacks, saves = ([way for way in own if getattr(way.gear, key)] for key in ("attack", "save"))
            yield from _of_item(name, attack_in(text), attacks)
            yield from _of_item(f"{name} save", save_in(text), saves)


def _called(name: str, ways: list[Way]) -> list[Way]:
    return [way for way in ways if name == key_of(way.gear.name) and way.gear.spell_level is None]


def _of_limits(ways: list[Way], block: Block) -> Iterator[Figure]:
    for name, theirs in block.limits.items():
        for way in _called(name, ways):
            ours = way.limit and replace(way.limit, id="", name="")
            mended = replace(theirs, id=slug(way.gear.name), name=way.gear.name)
            if way.gear.spends != "legendary":
                yield Figure("uses", way.key, theirs, ours or "none", {"limit": mended}, way)


def _repeats(ways: list[Way], block: Block) -> Iterator[printed.Repeat]:
    for name, (key, cost) in block.repeats.items():
        if way := next((way for way in _called(key, ways) if way.gear.attack), None):
            yield printed.Repeat(name, way.key, cost)


def _of_creature(fields: Fields, block: Block) -> Iterator[Figure]:
    def bonuses(scores: dict[str, int]) -> dict[str, int]:
        return {key: (scores.get(key, 10) - 10) // 2 for key in STATS}

    for kind, theirs in block.figures.items():
        ours, mended = fields.get(kind), {kind: theirs}
        if kind == "saves":
            ours, plain = bonuses(fields["scores"]) | fields[kind], bonuses(block.figures["scores"])
            mended = {kind: {key: bonus for key, bonus in theirs.items() if bonus != plain[key]}}
        elif kind == "resistance":
            others = [each for each in fields["counters"] if each["id"] != kind]
            ours = next((each["most"] for each in fields["counters"] if each["id"] == kind), 0)
            mended = {"counters": [*others, {"id": kind, "most": theirs}]}
        yield Figure(kind, "", theirs, ours or type(theirs)(), mended)


def _of_spells(name: str, text: str, ways: list[Way]) -> Iterator[Figure]:
    """Each spell's bonus and DC, where the action names both the spell and those."""
    dc, hit = re.search(r"spell save dc (\d+)", text), re.search(r"([+-]\d+) to hit", text)
    for way in ways:
        gear = way.gear
        if gear.spell_level is not None and gear.name.lower() in text:
            if dc and gear.save:
                yield Figure("dc", f"{name} {way.key}", int(dc[1]), gear.dc or 0, {"dc": int(dc[1])}, way)
            if hit and gear.attack:
                bonus = int(hit[1])
                yield Figure("to_hit", f"{name} {way.key}", bonus, gear.to_hit or 0, {"to_hit": bonus}, way)


def _of_item(name: str, stated: dict[str, Any], ways: list[Way]) -> Iterator[Figure]:
    """Of several ways to use an item, one that agrees stands for it, or else the first."""
    for kind, theirs in stated.items():
        mended = _mended(kind, theirs, stated)
        theirs = _sorted(theirs) if kind == "damage" else theirs
        way = next((each for each in ways if _read(kind, each.gear) == theirs), ways[0] if ways else None)
        yield Figure(kind, name, theirs, way and _read(kind, way.gear), mended, way)


def _read(kind: str, gear: Gear) -> object:
    close = gear.range if gear.attack == "melee" else gear.reach
    return {
        "to_hit": gear.to_hit or 0,
        "reach": 0 if close == "touch" else close or "",
        "range": (gear.range, gear.long_range),
        "dc": (gear.dc, gear.save),
        "area": (gear.shape, gear.size),
        "damage": _sorted(gear.damage),
    }[kind]


def _sorted(damage: str) -> list[str]:
    return sorted(added("", damage, 1).split(" + "))


def _mended(kind: str, value: Any, stated: dict[str, Any]) -> Fields:
    if kind in ("reach", "range") and "range" in stated:
        near, far = stated["range"]
        return {"attack": "ranged", "range": near, "long_range": far, "reach": stated.get("reach")}
    if kind == "reach":
        return {"attack": "melee", "range": value or "touch", "long_range": None, "reach": None}
    keys = {"dc": ("dc", "save"), "area": ("shape", "size")}.get(kind)
    return dict(zip(keys, value, strict=True)) if keys else {kind: value}


def monsters(edition: str) -> Iterator[tuple[Stored, Fields, list[Way]]]:
    """Each as dnd5e has it."""
    spells = Library(shelves.spells())
    for entry in shelves.entries().values():
        if (entry.edition, entry.kind) == (edition, "monsters"):
            yield entry.document, *as_stored(entry.document, spells)[:2]


def _bears_out(other: list[Figure], figure: Figure) -> bool:
    """A transcription that drops an action's uses does not deny them."""
    silent = all((each.kind, each.where) != ("uses", figure.where) for each in other)
    return figure in other or (figure.kind == "uses" and silent)


def corrections(edition: str, sources: list[dict[str, Block]]) -> Iterator[printed.Monster]:
    for document, fields, ways in monsters(edition):
        found = [each.get(key_of(document["name"])) for each in sources]
        first, *others = ([*figures(document, fields, ways, block)] if block else [] for block in found)
        monster = printed.Monster(source_id(document), document["name"], fields.get("cr"))
        for figure in first:
            if figure.ours not in (None, figure.theirs) and all(_bears_out(each, figure) for each in others):
                way = figure.way
                if way and figure.kind == "uses":
                    monster.limits[way.key] = way.limit, figure.fields["limit"]
                    continue
                old = msgspec.structs.asdict(way.gear) if way else fields
                pairs = {
                    key: (old.get(key), new) for key, new in figure.fields.items() if old.get(key) != new
                }
                (monster.items.setdefault(way.key, {}) if way else monster.fields).update(pairs)
        repeats, *rest = ([*_repeats(ways, block)] if block else [] for block in found)
        monster.repeats = [each for each in repeats if all(each in other for other in rest)]
        if monster.fields or monster.items or monster.limits or monster.repeats:
            yield monster


def correct(edition: str, sources: list[dict[str, Block]]) -> None:
    path = Path(library.__file__).parent / printed.FILE
    editions = json.loads(path.read_bytes()) | {edition: [*corrections(edition, sources)]}
    lines = {
        key: ",\n".join(msgspec.json.encode(each).decode() for each in it) for key, it in editions.items()
    }
    path.write_text("{" + ",\n".join(f'"{key}": [\n{it}\n]' for key, it in lines.items()) + "}\n", "utf-8")


def measure(edition: str, source: dict[str, Block], *, listed: bool) -> None:
    counts: dict[str, Counter[str]] = {}
    for document, fields, ways in monsters(edition):
        block = source.get(key_of(document["name"]))
        counts.setdefault("monsters", Counter())["agree" if block else "absent"] += 1
        for it in figures(document, *printed.corrected(document, fields, ways), block) if block else ():
            verdict = "absent" if it.ours is None else "agree" if it.ours == it.theirs else "differ"
            counts.setdefault(it.kind, Counter())[verdict] += 1
            if listed and verdict != "agree":
                print(f"{document['name']}, {it.where} {it.kind}: {it.ours}, printed {it.theirs}")
    for kind, count in counts.items():
        both = count["agree"] + count["differ"]
        print(f"{kind}: {count['agree']} of {both} ({count['agree'] / both:.1%}); {count['absent']} unpaired")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("edition", choices=("2014", "2024"))
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--list", action="store_true")
    parser.add_argument("--correct", action="store_true")
    arguments = parser.parse_args()
    transcriptions = [*map(blocks, arguments.folders)]
    if arguments.correct:
        correct(arguments.edition, transcriptions)
    for folder, transcription in zip(arguments.folders, transcriptions, strict=True):
        print(f"{folder}:")
        measure(arguments.edition, transcription, listed=arguments.list)
