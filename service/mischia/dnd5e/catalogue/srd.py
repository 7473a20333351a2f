"""The SRD's compendium ids, and the figures of its spells. `service/index_srd.py` writes the table.

An id names an item that has no identifier, and the figures stand in for a spell that a wand or a monster
casts but that its export does not hold.
"""

import csv
from functools import cache
from typing import Any

from . import text_of


@cache
def _table() -> dict[str, dict[str, str]]:
    return {row["id"]: row for row in csv.DictReader(text_of("srd.csv").splitlines())}


@cache
def identifiers() -> dict[str, str]:
    return {key: row["identifier"] for key, row in _table().items()}


def spell(key: str) -> dict[str, Any] | None:
    """A spell as dnd5e would store it, with only the activity that casts it."""
    row = _table().get(key)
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
