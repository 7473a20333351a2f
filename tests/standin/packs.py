"""Real dnd5e documents, from the folder of the `srd` fixture."""

import json
from copy import deepcopy
from functools import cache

SPELL_PACKS = {2014: "spells", 2024: "spells24"}


@cache
def _read(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


class Packs:
    def __init__(self, folder, edition):
        self.folder, self.edition = folder, edition

    def documents(self, *kinds):
        return [one for kind in kinds for one in _read(self.folder / f"{kind}-{self.edition}.jsonl")]

    def _named(self, name, *kinds):
        for document in self.documents(*kinds):
            if name in (document["name"], document["system"].get("identifier")):
                return deepcopy(document)
        raise LookupError(f"The {self.edition} documents have no {name!r} among their {', '.join(kinds)}.")

    def item(self, name):
        """A spell, a piece of equipment or a feature, by name or identifier."""
        return self._named(name, "spells", "equipment", "features")

    def actor(self, name):
        return self._named(name, "actors")

    def compendium(self, *spells):
        """These spells by uuid, for `World.compendium`."""
        found = [self._named(name, "spells") for name in spells]
        return {f"Compendium.dnd5e.{SPELL_PACKS[self.edition]}.Item.{one['_id']}": one for one in found}
