"""The `library` event. The figures expected here are those that the SRD prints."""

import json
import re
import subprocess
import sys
from collections import Counter

import pytest

from mischia.dnd5e.stored import Library
from mischia.dnd5e.stored.sheets import Sheet
from mischia.handlers import library
from mischia.library import shelves
from mischia.library.gear import given
from mischia.library.members import member
from mischia.protocol.validate import plain
from support.editing import read


def ask(language="en", **query):
    return plain(library.respond({"protocol": 1, "id": "l", "query": query, "language": language}))


def names(text, kind, language="en", edition="2024"):
    found = ask(language, type="search", text=text, kind=kind, edition=edition)
    return [entry["name"] for entry in found["entries"]]


def take(key, language="en", **owner):
    return ask(language, type="take", key=key, **owner)


@pytest.mark.parametrize(
    ("text", "kind", "language", "first"),
    [
        ("gob", "monsters", "en", "Goblin"),
        ("  DRAG red ad", "monsters", "en", "Adult Red Dragon"),
        ("lupo", "monsters", "en", "Wolf"),
        ("will o wisp", "monsters", "en", "Will-o'-Wisp"),
        ("fireb", "items", "en", "Fireball"),
        ("fire bolt", "items", "en", "Fire Bolt"),
        ("fireb", "items", "it", "Palla di fuoco"),
        ("palla", "items", "it", "Palla di fuoco"),
        ("velocita", "items", "it", "Velocità"),
        ("spada lun", "items", "it", "Spada lunga"),
    ],
)
def test_the_search_forgives(text, kind, language, first):
    assert names(text, kind, language)[0] == first


def test_the_other_edition_only_fills_the_gaps():
    found = ask(type="search", text="ogre", kind="monsters", edition="2014")["entries"]
    assert [entry["key"] for entry in found] == ["2014/npc/ogre", "2014/npc/ogre-zombie"]
    assert "Goblin Warrior" in names("gob", "monsters", edition="2014")


def test_a_search_for_nothing_or_too_much():
    assert names("", "monsters") == names("(?", "items") == names("beholder", "monsters") == []
    found = ask(type="search", text="a", kind="items")
    assert (len(found["entries"]), found["more"] > 100) == (library.MAX_FOUND, True)
    assert ask(type="search", text="a" * 501, kind="items")["kind"] == "malformed"
    assert take("2024/npc/nobody", "it")["message"].endswith("la biblioteca non ha 2024/npc/nobody")


@pytest.mark.parametrize(
    ("key", "figures", "name", "rolls"),
    [
        ("2014/npc/goblin", (15, 7, 2), "Shortbow", (4, None, "1d6+2 piercing")),
        ("2014/npc/knight", (18, 52, None), "Greatsword", (5, None, "2d6+3 slashing")),
        ("2024/npc/goblin-warrior", (15, 10, 2), "Scimitar", (4, None, "1d6+2 slashing")),
        ("2024/npc/adult-red-dragon", (19, 256, 12), "Rend", (14, None, "1d10+8 slashing + 2d4 fire")),
        ("2024/npc/lich", (20, 315, 17), "Fireball", (None, 20, "10d6 fire")),
        ("2024/npc/tarrasque", (25, 697, 18), "Thunderous Bellow", (None, 27, "12d12 thunder")),
    ],
)
def test_a_monster_has_its_printed_figures(key, figures, name, rolls):
    creature = take(key)["creature"]
    assert tuple(map(creature.get, ("ac", "hp", "initiative_bonus"))) == figures
    item = next(each for each in creature["items"] if each["name"] == name)
    assert tuple(map(item.get, ("to_hit", "dc", "damage"))) == rolls


def test_a_monster_has_its_speeds_senses_and_traits_and_speaks_italian():
    dragon = take("2024/npc/adult-red-dragon", "it")["creature"]
    assert (dragon["name"], dragon["speed"], dragon["top_speed"]) == ("Drago rosso adulto", 40, 80)
    assert "blindsight" in dragon["traits"]
    assert {"Squarcio", "Soffio di fuoco", "Palla di fuoco"} <= {item["name"] for item in dragon["items"]}
    assert "flyby" in take("2014/npc/owl")["creature"]["traits"]


@pytest.mark.sweep
def test_every_name_in_the_library_has_its_italian():
    known = {
        name for group in (*shelves.italian().values(), shelves._unofficial()) for name in group.values()
    }

    def parts(key, language):
        taken = take(key, language, level=9, modifier=3)
        things = (
            [taken["creature"], *taken["creature"].get("items", ())] if taken["creature"] else taken["items"]
        )
        return {part.strip() for thing in things for part in re.split(r"[()]", thing["name"])}

    left = {part for key in shelves.entries() for part in parts(key, "en") & parts(key, "it")}
    assert {part for part in left - known if part and not part.isdigit()} == set()


def test_a_spell_is_complete():
    (fireball,) = take("2024/spell/fireball", level=5, modifier=4)["items"]
    assert fireball == {
        "identifier": "fireball",
        "name": "Fireball",
        "range": 150,
        "shape": "sphere",
        "size": 20,
        "spell_level": 3,
        "dc": 15,
        "save": "dex",
        "on_save": "half",
        "damage": "8d6 fire",
        "upcast": {"damage": "1d6 fire"},
        "spends": "slot-3",
    }
    guardians = take("2024/spell/spirit-guardians")["items"][0]
    assert (guardians["concentration"], guardians["save"], "aura" in guardians["traits"]) == (
        True,
        "wis",
        True,
    )


@pytest.mark.parametrize(
    ("key", "owner", "rolls"),
    [
        ("2014/spell/fire-bolt", {"level": 11, "modifier": 5}, (9, "3d10 fire")),
        ("2014/spell/fire-bolt", {"level": 11}, (None, "3d10 fire")),
        ("2024/weapon/longsword", {"level": 1, "modifier": 3}, (5, "1d8+3 slashing")),
        ("2024/weapon/longsword", {"modifier": 3}, (None, "1d8+3 slashing")),
        ("2024/weapon/longsword", {}, (None, "1d8+mod slashing")),
    ],
)
def test_an_items_rolls_follow_its_owner_and_are_never_guessed(key, owner, rolls):
    item = take(key, **owner)["items"][0]
    assert (item.get("to_hit"), item["damage"]) == rolls


def test_every_damaging_cantrip_doubles_at_level_5_but_the_one_that_gains_a_beam():
    def dice(key, level):
        return [int(item["damage"][0]) for item in take(key, level=level)["items"] if "damage" in item]

    cantrips = [key for key, each in shelves.entries().items() if each.document["system"].get("level") == 0]
    flat = {key[5:] for key in cantrips if dice(key, 5) != [2 * count for count in dice(key, 4)]}
    assert flat == {"spell/eldritch-blast"}


def test_a_monsters_cantrips_follow_its_caster_level():
    items = take("2014/npc/priest")["creature"]["items"]
    assert next(each["damage"] for each in items if each["name"] == "Sacred Flame") == "2d8 radiant"


def test_a_cure_has_its_dice_and_a_web_none():
    assert take("2024/spell/cure-wounds", modifier=3)["items"][0]["healing"] == "2d8+3"
    assert "damage" not in take("2024/spell/web")["items"][0]


@pytest.mark.sweep
def test_every_entry_can_stand_in_a_scenario():
    counts = Counter(key.rpartition("/")[0] for key in shelves.entries())
    assert [*counts.values()] == [324, 319, 38, 330, 340, 39]
    creatures = []
    for key in shelves.entries():
        taken = take(key, "it")
        creature = taken["creature"] or {"side": "party", "items": taken["items"]}
        assert creature.get("hp") if taken["creature"] else creature["items"], key
        creatures.append(creature | {"id": key})
    for start in range(0, len(creatures), 50):
        data = json.dumps({"creatures": creatures[start : start + 50]}).encode()
        reply = read(data, "all.json")
        assert reply["kind"] == "ok", reply


def test_it_holds_no_prose():
    def texts(value):
        within = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        return [value] if isinstance(value, str) else [text for each in within for text in texts(each)]

    found = texts([entry.document for entry in shelves.entries().values()])
    assert [text for text in found if "<" in text or sum(map(str.isalpha, text.split())) > 8] == []


def test_the_service_starts_without_it():
    code = (
        "import sys, mischia.server.app; print([name for name in sys.modules if 'mischia.library' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.srd
@pytest.mark.parametrize("edition", ["2014", "2024"])
def test_an_entry_reads_as_dnd5es_own_document_does(srd, edition):
    """If this fails, the reader needs a field that service/pack_library.py leaves out."""
    entries = {
        (each.edition, each.document["type"], each.document["_id"]): each
        for each in shelves.entries().values()
    }
    spells, compared = Library(shelves.spells()), 0
    for line in (line for kind in ("actors", "spells") for line in (srd / f"{kind}-{edition}.jsonl").open()):
        whole = json.loads(line)
        if entry := entries.get((edition, whole["type"], whole["_id"])):
            compared += 1
            if entry.kind == "items":
                assert given(entry.document, Sheet(), str) == given(whole, Sheet(), str)
            else:
                ids = {item["_id"] for item in whole["items"]}
                part = entry.document | {
                    "items": [each for each in entry.document["items"] if each["_id"] in ids]
                }
                assert member(part, spells) == member(whole, spells)
    assert compared > 400
