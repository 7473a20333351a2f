"""What dnd5e's own packs store, from the files that `service/index_srd.py` writes.

srd.csv gives the identifier for a compendium id, and each spell's range and area. books.csv has the same
figures for common spells outside the SRD. stored.json says how the packs store the catalogue's items, and
sight.json which items' texts ask for sight of the target.
"""

import csv
from functools import cache
from typing import Any

import msgspec

from ...rules.record import Record
from . import text_of

Figures = dict[str, str]


class Stored(Record):
    """All the `figures` that an item's activities have in the packs, and the `names` of some by their ids."""

    figures: frozenset[str]
    names: dict[str, str] = msgspec.field(default_factory=dict)


@cache
def _index() -> dict[str, Figures]:
    return {row["id"]: row for row in csv.DictReader(text_of("srd.csv").splitlines())}


@cache
def identifiers() -> dict[str, str]:
    return {key: row["identifier"] for key, row in _index().items()}


@cache
def spells() -> dict[str, list[Figures]]:
    """Each spell's figures by identifier, once for each edition."""
    found: dict[str, list[Figures]] = {}
    for row in (*_index().values(), *csv.DictReader(text_of("books.csv").splitlines())):
        if row["level"]:
            found.setdefault(row["identifier"], []).append(row)
    return found


@cache
def stored(*, spells: bool) -> dict[str, Stored]:
    both = msgspec.json.decode(text_of("stored.json"), type=dict[str, dict[str, Stored]])
    return both["spells" if spells else "others"]


@cache
def needing_sight(*, spells: bool, rules: str | None) -> frozenset[str]:
    """The identifiers of those that are aimed at what their user can see, in one edition."""
    listed = msgspec.json.decode(text_of("sight.json"), type=dict[str, dict[str, frozenset[str]]])
    return listed["spells" if spells else "others"].get(rules or "2014", frozenset())


def last_id(uuid: object) -> str:
    """The id that a UUID such as `Compendium.dnd5e.spells.Item.<id>` ends in."""
    return uuid.rpartition(".")[2] if isinstance(uuid, str) else ""


def spell(key: str) -> dict[str, Any] | None:
    """A spell as dnd5e would store it, with only the activity that casts it."""
    row = _index().get(key)
    if row is None or not row["level"]:
        return None
    template = {"type": row["shape"], "size": row["size"], "count": row["areas"]}
    affects = {"type": row["affects"], "count": row["count"], "choice": bool(row["choice"])}
    system = {
        "identifier": row["identifier"],
        "level": row["level"],
        "source": {"rules": row["rules"]},
        "properties": ["concentration"] if row["concentration"] else [],
        "range": {"value": row["range"], "units": row["units"]},
        "target": {"template": template, "affects": affects},
        "duration": {"value": row["duration"], "units": row["period"]},
        "activities": {row["activity"]: {"type": row["kind"], "attack": {"type": {"value": row["attack"]}}}},
    }
    return {"name": row["identifier"].replace("-", " ").title(), "type": "spell", "system": system}
