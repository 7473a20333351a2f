"""Reading a transcription of the SRD's stat blocks, for measure_library.py.

It is a folder of Markdown files, or Open5e's `data/v2` folder of one SRD, or one with 5e-bits' monsters.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_args

from mischia.dnd5e.catalogue.names import slug
from mischia.dnd5e.stored.limits import Limit
from mischia.host.figures import DamageType
from mischia.rules.events import Stat

STATS: tuple[str, ...] = get_args(Stat)
DEFENCES = ("resistances", "immunities", "vulnerabilities")

_SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_TYPES = "|".join(get_args(DamageType))
_DAMAGE = rf"(\d+)(?: ?\(([\dd+\- ]+)\))? (?:({_TYPES}) |\w+ or \w+ )?damage"
_REPEAT = re.compile(
    r"the [\w ]+? (?:makes (?:an?|one) (?:attack with its )?|uses its )"
    r"((?:(?! and )[\w ])+?)(?: attack)?(?: or .*)?\."
)
_USES = {"RECHARGE_ON_ROLL": " (Recharge {})", "RECHARGE": " (Recharge {})", "PER_DAY": " ({}/Day)"}
_SOMETIMES = re.compile(r".*(?:stoneskin|wielded by).*")
_FEET = r" ?(?:ft|feet)"


@dataclass
class Block:
    """`figures` go by a creature's fields, with every save. `actions` are texts by their names' keys.

    `limits` are the uses of some of those, and how they return. `repeats` are the legendary actions that only
    use another action: by name, that one's key and their cost.
    """

    figures: dict[str, Any]
    actions: dict[str, str] = field(default_factory=dict)
    limits: dict[str, Limit] = field(default_factory=dict)
    repeats: dict[str, tuple[str, int]] = field(default_factory=dict)

    def add(self, name: str, text: str) -> None:
        """A breath that is listed within another action is one of its own."""
        plain = re.sub(r"[*_]|<[^>]*>", "", text).translate({0x2212: "-", 0x2013: "-"})
        if key_of(name) != "multiattack" and (again := _REPEAT.fullmatch(plain.strip().lower())):
            cost = re.search(r"Costs (\d)", name)
            self.repeats[name.partition("(")[0].strip()] = key_of(again[1]), int(cost[1]) if cost else 1
            return
        own, *breaths = re.split(r"(?:\n[- ]*)(\w+ Breath)\.", plain)
        for each, words in ((name, own), *zip(breaths[::2], breaths[1::2], strict=True)):
            self.actions.setdefault(key_of(each), " ".join(words.lower().split()))
        if uses := re.match(r"Legendary Resistance \((\d)", name):
            self.figures["resistance"] = int(uses[1])
        elif roll := re.search(r"Recharge (\d)", name):
            self.limits[key_of(name)] = Limit("", 1, "recharge", recharge=int(roll[1]))
        elif uses := re.search(r"(\d)/Day", name):
            self.limits[key_of(name)] = Limit("", int(uses[1]))


def key_of(name: str) -> str:
    return slug(name.partition("(")[0]).removesuffix("s")


def blocks(folder: Path) -> dict[str, Block]:
    reader = (
        _open5e if (folder / "Creature.json").exists() else _bits if [*folder.glob("5e-*")] else _markdown
    )
    return {key_of(name): block for name, block in reader(folder)}


def _head(ac: int, hp: int, scores: list[int], saves: dict[str, int | None], **defences: str) -> Block:
    by_stat = dict(zip(STATS, scores, strict=True))
    bonuses = {key: (by_stat[key] - 10) // 2 if saves.get(key) is None else saves[key] for key in STATS}
    always = {key: _SOMETIMES.sub("", defences[key].lower()) for key in DEFENCES}
    types = {key: [each for each in get_args(DamageType) if each in always[key]] for key in DEFENCES}
    return Block({"ac": ac, "hp": hp, "scores": by_stat, "saves": bonuses, **types})


def _open5e(folder: Path) -> Iterator[tuple[str, Block]]:
    creatures, *parts = (
        json.loads((folder / f"Creature{kind}.json").read_bytes()) for kind in ("", "Action", "Trait")
    )
    for creature in creatures:
        it = creature["fields"]
        block = _head(
            it["armor_class"],
            it["hit_points"],
            [it[f"ability_score_{name}"] for name in _SCORES],
            {name[:3]: it[f"saving_throw_{name}"] for name in _SCORES},
            **{key: f"{it[f'damage_{key}']} {it[f'damage_{key}_display']}" for key in DEFENCES},
        )
        for part in (each["fields"] for listed in parts for each in listed):
            if part["parent"] == creature["pk"]:
                uses = _USES.get(part.get("uses_type"), "").format(part.get("uses_param"))
                block.add(
                    f"{part['name']}{uses} (Costs {part.get('legendary_action_cost') or 1})", part["desc"]
                )
        yield it["name"], block


def _bits(folder: Path) -> Iterator[tuple[str, Block]]:
    for it in json.loads((folder / "5e-SRD-Monsters.json").read_bytes()):
        block = _head(
            it["armor_class"][0]["value"],
            it["hit_points"],
            [it[name] for name in _SCORES],
            {
                p["proficiency"]["index"].removeprefix("saving-throw-"): p["value"]
                for p in it["proficiencies"]
            },
            **{key: " ".join(it[f"damage_{key}"]) for key in DEFENCES},
        )
        for kind in ("actions", "special_abilities", "legendary_actions", "reactions"):
            for part in it.get(kind, ()):
                block.add(part["name"], part["desc"])
        yield it["name"], block


def _markdown(folder: Path) -> Iterator[tuple[str, Block]]:
    whole = "\n".join(path.read_text("utf-8") for path in sorted(folder.glob("*.md")))
    _, *pairs = re.split(r"(?m)^#+ (?!Traits|(?:Bonus |Legendary )?Actions|Reactions)(.+)$", whole)
    for name, body in zip(pairs[::2], pairs[1::2], strict=True):
        head, *parts = re.split(
            r"(?m)^(?:\*\*[*_]|\*\*(?=[^*\n]+(?:\.\*\*|\*\*\.)))([^*_\n]+?)[.*_]{3,}", body
        )
        if block := _markdown_head(re.sub(r"[*_|:]|<[^>]*>", " ", head).replace("\u2212", "-")):
            for title, text in zip(parts[::2], parts[1::2], strict=True):
                block.add(title, text.partition("\n#")[0])
            yield name, block


def _markdown_head(head: str) -> Block | None:
    def line(label: str) -> str:
        return "".join(re.findall(rf"(?im)^[- ]*(?:damage )?(?:{label}) +(.*)", head)[:1])

    ac, hp = (re.match(r"\d+", line(label)) for label in ("armor class|ac", "hit points|hp"))
    rows = re.findall(r"(?i)\b(?:str|dex|con|int|wis|cha)\s+(\d+)\s+[+-]?\d+\s+([+-]?\d+)", head)
    scores = [row[0] for row in rows] or re.findall(r"(\d+) \([+-]?\d+\)", head.partition("CHA")[2])[:6]
    saves = re.findall(r"(\w{3})\w* ([+-]\d+)", line("saving throws").lower())
    saves += zip(STATS, (row[1] for row in rows), strict=False)
    if not (ac and hp and len(scores) == len(STATS)):
        return None
    defences = {key: line(f"{key}|{key[:-1]}") for key in DEFENCES}
    return _head(int(ac[0]), int(hp[0]), [*map(int, scores)], {k: int(v) for k, v in saves}, **defences)


def attack_in(text: str) -> dict[str, Any]:
    """The figures of an attack: `to_hit`, `reach`, `range` with its long one, and `damage`."""
    if not (hit := re.search(r"attack(?: roll)?:? ([+-] ?\d+)", text)):
        return {}
    reach = re.search(rf"reach (\d+){_FEET}", text)
    far = re.search(rf"ranged? (\d+)(?:{_FEET}\.?)?(?:/(\d+))?{_FEET}", text)
    effect = re.sub(r"^.*?(?:hit:|ft\.(?= +\d))", "", text[hit.end() :], count=1)
    found = {
        "to_hit": int(hit[1].replace(" ", "")),
        "reach": reach and int(reach[1]),
        "range": far and (int(far[1]), far[2] and int(far[2])),
        "damage": _damage(re.split(r"\. |saving throw", effect)[0], "plus"),
    }
    return {key: value for key, value in found.items() if value not in (None, "")}


def save_in(text: str) -> dict[str, Any]:
    """Its first saving throw's `dc` with its ability, the `area` of a cone or line, `damage`."""
    names = "|".join(_SCORES)
    if not (save := re.search(rf"dc (\d+) ({names}) sav|({names}) saving throw: dc (\d+)", text)):
        return {}
    area = re.search(r"(\d+)[- ]foot(?:-long, \d+-foot[- ]?wide)? (cone|line)", text)
    damage = re.search(rf"{_DAMAGE}[^.]*", " ".join(text[save.end() :].split(". ")[:2]))
    found = {
        "dc": (int(save[1] or save[4]), (save[2] or save[3])[:3]),
        "area": area and (area[2], int(area[1])),
        "damage": damage and _damage(damage[0], "plus|and"),
    }
    return {key: value for key, value in found.items() if value}


def _damage(sentence: str, joined_by: str) -> str:
    """The first damage, and what is always added to it."""
    first = re.search(_DAMAGE, sentence)
    more = re.findall(rf"(?:{joined_by}) {_DAMAGE}(?! if (?!used))", sentence[first.end() :]) if first else []
    parts = dict.fromkeys([first.groups(), *more] if first else [])
    return " + ".join(f"{(dice or flat).replace(' ', '')} {type or ''}".strip() for flat, dice, type in parts)
