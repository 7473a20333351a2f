"""Write srd.csv, stored.json and sight.json from dnd5e's `packs/_source`: `index_srd.py FOLDER`."""

import csv
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mischia import files
from mischia.dnd5e import catalogue, sight
from mischia.dnd5e.catalogue import names
from mischia.dnd5e.fitting import figures_of
from mischia.dnd5e.identity import ACTIONS, is_spell
from mischia.dnd5e.printed import printed
from mischia.dnd5e.stored import Use, is_other, uses_of
from mischia.dnd5e.stored.documents import Stored, at, kind_of, text, words
from mischia.dnd5e.stored.items import activity_at, effective, first_activity

PACKS = ("spells", "spells24", "classfeatures", "monsterfeatures", "items")
WITHOUT_ITEMS = ("content24", "rules", "tables", "tables24")


def figures(spell: Stored) -> dict[str, Any]:
    key = first_activity(spell)
    activity = activity_at(spell, key)
    range_, target, duration = (effective(spell, key, name) for name in ("range", "target", "duration"))
    return {
        "rules": text(spell, "system", "source", "rules"),
        "level": text(spell, "system", "level"),
        "activity": key,
        "kind": kind_of(activity),
        "attack": text(activity, "attack", "type", "value"),
        "range": text(range_, "value"),
        "units": text(range_, "units"),
        "shape": text(target, "template", "type"),
        "size": text(target, "template", "size"),
        "areas": text(target, "template", "count"),
        "affects": text(target, "affects", "type"),
        "count": text(target, "affects", "count"),
        "choice": "y" if at(target, "affects", "choice") else "",
        "duration": text(duration, "value"),
        "period": text(duration, "units"),
        "concentration": "y" if "concentration" in words(spell, "system", "properties") else "",
    }


def read(source: Path) -> Iterator[tuple[str, Stored]]:
    """Each item and actor, with its pack."""
    for pack in sorted(path for path in source.iterdir() if path.name not in WITHOUT_ITEMS):
        for path in sorted(pack.rglob("*.yml")):
            if not is_other(document := next(files.documents(path.name, files.read(path))).value):
                yield pack.name, document


def rows(items: list[Stored]) -> Iterator[dict[str, Any]]:
    """Every spell, and those other items with a row in the catalogue that are older than identifiers."""
    for item in items:
        row = {"id": item["_id"], "identifier": text(item, "system", "identifier")}
        if kind_of(item) == "spell":
            yield row | figures(item)
        elif row["identifier"] in catalogue.rows(spells=False):
            yield row


def as_stored(uses: list[Use]) -> dict[str, dict[str, Any]]:
    """For each item with a row: its activities' figures, and the names that tell them apart."""
    found: dict[str, dict[str, Any]] = {"spells": {}, "others": {}}
    for item in (use.summary for use in uses if use.summary):
        key = item.identifier or ""
        if listed := catalogue.rows(spells=is_spell(item)).get(key):
            entry = found["spells" if is_spell(item) else "others"].setdefault(key, {"figures": []})
            entry["figures"] = sorted({*entry["figures"], *figures_of(item, printed(item, key, []))})
            wanted = ACTIONS.union(*(row.when.activity for row in listed))
            if names.parts(item.label) & wanted and not (item.activity or "dnd5e").startswith("dnd5e"):
                entry.setdefault("names", {})[item.activity] = item.label
    return found


def needing_sight(uses: list[Use]) -> dict[str, dict[str, Any]]:
    """By edition, the identifiers whose every copy says that its user must see the target."""
    said: dict[tuple[bool, str, str], bool] = {}
    for use in uses:
        if (item := use.summary) and item.text and sight.is_aimed(item, use.ability):
            key = (is_spell(item), item.rules or "2014", use.ability.identifier)
            said[key] = said.get(key, True) and sight.says_so(item.text, use.ability)
    found: dict[str, dict[str, Any]] = {"spells": {}, "others": {}}
    for spell, rules, identifier in sorted(key for key, needed in said.items() if needed):
        found["spells" if spell else "others"].setdefault(rules, []).append(identifier)
    return found


def one_a_line(groups: dict[str, dict[str, Any]]) -> str:
    def lines(entries: dict[str, Any]) -> str:
        return ",\n".join(f'"{key}": {json.dumps(entries[key], sort_keys=True)}' for key in sorted(entries))

    return "{" + ", ".join(f'"{name}": {{\n{lines(entries)}\n}}' for name, entries in groups.items()) + "}\n"


if __name__ == "__main__":
    folder, packs = Path(catalogue.__file__).parent, list(read(Path(sys.argv[1])))
    table = list(rows([document for pack, document in packs if pack in PACKS]))
    table.sort(key=lambda row: (row["identifier"], row["id"]))
    with (folder / "srd.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list({key: None for row in table for key in row}), lineterminator="\n")
        writer.writeheader()
        writer.writerows(table)
    uses = [use for _, document in packs for use in uses_of(document)]
    # An actor's copy of a spell may be of an older text, or of the other edition.
    originals = [
        use
        for pack, document in packs
        for use in uses_of(document)
        if pack.startswith("spells") or not (use.summary and is_spell(use.summary))
    ]
    for name, index in (("stored.json", as_stored(uses)), ("sight.json", needing_sight(originals))):
        (folder / name).write_text(one_a_line(index), encoding="utf-8", newline="\n")
