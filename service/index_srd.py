"""Write dnd5e/catalogue/srd.csv from dnd5e's `packs/_source`: `python service/index_srd.py FOLDER`."""

import csv
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mischia import files
from mischia.dnd5e import catalogue
from mischia.dnd5e.stored.documents import Stored, at, kind_of, text, words
from mischia.dnd5e.stored.items import activity_at, effective, first_activity

PACKS = ("spells", "spells24", "classfeatures", "monsterfeatures", "items")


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


def rows(source: Path) -> Iterator[dict[str, Any]]:
    """Every spell, and those other items with a row in the catalogue that are older than identifiers."""
    for path in (path for pack in PACKS for path in (source / pack).rglob("*.yml")):
        item = next(files.documents(path.name, files.read(path))).value
        row = {"id": item["_id"], "identifier": text(item, "system", "identifier")}
        if kind_of(item) == "spell":
            yield row | figures(item)
        elif row["identifier"] in catalogue.rows(spells=False):
            yield row


if __name__ == "__main__":
    table = sorted(rows(Path(sys.argv[1])), key=lambda row: (row["identifier"], row["id"]))
    with (Path(catalogue.__file__).parent / "srd.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list({key: None for row in table for key in row}), lineterminator="\n")
        writer.writeheader()
        writer.writerows(table)
