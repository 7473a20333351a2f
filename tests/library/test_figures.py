"""An export's armour class, hit points and rolls, and which of its items reach the board."""

import json
from contextlib import suppress

import msgspec
import pytest

from mischia.dnd5e import FieldError, complete
from mischia.dnd5e.stored import Library
from mischia.dnd5e.stored.dice import printed, reduced
from mischia.host.members import Member
from mischia.library import shelves
from mischia.library.members import member
from support.exports import CLOUDKILL, JAVELIN, activity, actor, class_, item, spell, weapon

SCORES = {"str": 16, "dex": 18, "con": 14, "int": 20, "wis": 12, "cha": 8}


def hero(*items, level=5, **system):
    """Proficiency +3; Str +3, Dex +4, Con +2, Int +5, Wis +1, Cha -1."""
    gains = {"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": 1}}
    levels = class_("fighter", level, gains)
    levels["system"]["hd"] = {"denomination": "d10"}
    system["attributes"] = {"spellcasting": "int", "ac": {}} | system.get("attributes", {})
    system |= {"abilities": {key: {"value": score} for key, score in SCORES.items()}}
    return actor("Hero", levels, *items, traits={"weaponProf": {"value": ["sim"]}}, **system)


def creature(stored):
    fields, _ = member(stored, Library(shelves.spells()))
    msgspec.convert(fields | {"id": "it"}, Member)
    return fields


def rolls(stored):
    (found,) = creature(stored)["items"]
    return " ".join(str(found[key]) for key in ("to_hit", "dc", "save", "damage", "healing") if key in found)


def armour(kind, value, equipped=True, **more):
    fields = {"type": {"value": kind}, "armor": {"value": value, **more}, "properties": ["mgc"]}
    return item(kind, "equipment", {}, equipped=equipped, **fields)


def boon(key, value, mode=2, **effect):
    change = {"key": f"system.{key}", "mode": mode, "value": value}
    return item("boon", activities={}) | {"effects": [{"transfer": True, "changes": [change], **effect}]}


def dice(number, faces, kind, **more):
    return {"number": number, "denomination": faces, "types": [kind], **more}


def blade(kind="simpleM", **system):
    return weapon("blade", kind, {"value": 80}, damage={"base": dice(1, 8, "slashing")}, **system)


def blast(level, **fields):
    parts = [dice(1, 10, "fire", scaling={"mode": "whole", "number": 1})]
    return spell("blast", level, 60, activities=activity(damage={"parts": parts}, **fields))


def saving(calculation, formula=""):
    return blast(1, save={"ability": ["con"], "dc": {"calculation": calculation, "formula": formula}})


@pytest.mark.parametrize(
    ("ac", "items", "expected"),
    [
        ({}, [], 14),
        ({}, [armour("medium", 14, dex=2), armour("shield", 2, magicalBonus="1")], 19),
        ({}, [armour("heavy", 18), armour("shield", 2, equipped=False)], 18),
        ({}, [boon("attributes.ac.calc", "unarmoredBarb", 5), boon("attributes.ac.bonus", "+1")], 17),
        ({}, [boon("attributes.ac.bonus", "5", disabled=True)], 14),
        ({}, [boon("attributes.ac.min", "17", 5)], 17),
        ({}, [boon("abilities.dex.value", "20", 4)], 15),
        ({"calc": "natural", "flat": 12}, [armour("shield", 2)], 14),
        ({"calc": "flat", "flat": 12}, [armour("shield", 2)], 12),
        ({"calc": "custom", "formula": "11 + @abilities.int.mod"}, [], 16),
        ({"calc": "custom", "formula": "nonsense"}, [], 14),
    ],
)
def test_armour_class(ac, items, expected):
    assert creature(hero(*items, attributes={"ac": ac}))["ac"] == expected


def test_hit_points_come_from_levels_unless_the_sheet_states_them():
    assert creature(hero(level=3))["hp"] == 12 + 8 + 3
    assert creature(hero(boon("attributes.hp.bonuses.level", "2"), level=3))["hp"] == 29
    assert creature(hero(attributes={"hp": {"max": 40}}))["hp"] == 40
    assert {"hp", "ac"}.isdisjoint(creature(actor("Blank")))


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ([blade()], "6 1d8+3 slashing"),
        ([blade(properties=["fin"])], "7 1d8+4 slashing"),
        ([blade("martialM")], "3 1d8+3 slashing"),
        ([blade("simpleR"), boon("bonuses.rwak.attack", "2 + 1d4")], "9 1d8+4 slashing"),
        ([blade(), boon("bonuses.mwak.damage", "1d8 + 2")], "6 2d8+5 slashing"),
        ([blade(properties=["mgc"], magicalBonus=2)], "8 1d8+5 slashing"),
        ([blade(properties=["mgc"], magicalBonus=2, attunement="required")], "6 1d8+3 slashing"),
        ([blast(0, kind="attack")], "8 2d10 fire"),
        ([blast(1, kind="attack", attack={"flat": True, "bonus": "4"})], "4 1d10 fire"),
        ([saving("spellcasting"), boon("bonuses.spell.dc", "1")], "17 con 1d10 fire"),
        ([saving("cha")], "10 con 1d10 fire"),
        ([saving("", "8 + @mod + @prof")], "13 con 1d10 fire"),
        ([saving("", "@flags.unknown")], "con 1d10 fire"),
    ],
)
def test_rolls(items, expected):
    assert rolls(hero(*items)) == expected


def test_a_wand_casts_a_spell_of_the_library_at_its_own_level_and_dc():
    fireball = shelves.entries()["2024/spell/fireball"].document["_id"]
    cast = {"uuid": f"Compendium.x.{fireball}", "level": "5", "challenge": {"override": True, "save": 15}}
    wand = item("wand", "equipment", activity("cast", spell=cast), properties=["mgc"])
    assert rolls(hero(wand)) == "15 dex 10d6 fire"


@pytest.mark.parametrize(("scaling", "expected"), [({}, "2d10"), ({"number": None}, "1d10")])
def test_a_cantrip_gains_one_die_where_the_number_is_left_out_and_none_where_it_is_blank(scaling, expected):
    parts = [dice(1, 10, "fire", scaling={"mode": "whole", **scaling})]
    assert (
        rolls(hero(spell("bolt", 0, 60, activities=activity(damage={"parts": parts})))) == f"{expected} fire"
    )


def test_healing_dice():
    mending = activity("heal", healing=dice(2, 8, "healing", bonus="@mod"))
    old = {"actionType": "heal", "level": 1, "damage": {"parts": [["2d8 + @mod", "healing"]]}}
    for each in (
        spell("mend", 1, "touch", activities=mending),
        {"name": "Mend", "type": "spell", "system": old},
    ):
        (found,) = creature(hero(each))["items"]
        assert (found["healing"], found.get("damage")) == ("2d8+5", None)


def test_healing_that_its_user_measures_out_is_not_guessed():
    pool = {"custom": {"enabled": True, "formula": "@scaling"}, "types": ["healing"]}
    hands = activity("heal", healing=pool, consumption={"scaling": {"allowed": True}})
    assert rolls(hero(item("hands", activities=hands))) == "?"


def test_an_item_of_dnd5e_3():
    system = {
        "actionType": "save",
        "level": 0,
        "range": {"value": 60, "units": "ft"},
        "save": {"ability": "dex", "scaling": "spell"},
        "scaling": {"mode": "cantrip"},
        "damage": {"parts": [["1d8", "radiant"]]},
    }
    assert rolls(hero({"name": "Flame", "type": "spell", "system": system})) == "16 dex 2d8 radiant"


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("1d6 + @three - 5 + 2d6[fire]", "3d6 - 2"),
        ("(@three * 2)d4 + max(1, -@three)", "6d4 + 1"),
        ("d8x@three=8 + -@three", "1d8 - 3"),
        ("1d6 + @mod + @other", "1d6 + mod + ?"),
        ("1d6 + (2", "1d6 + ?"),
        ("1+" * 1000, "?"),
    ],
    ids=lambda text: text[:20],
)
def test_a_formula_is_reduced_and_what_is_unknown_shows(formula, expected):
    assert printed(*reduced(formula, {"three": 3}.get)) == expected


def test_only_what_serves_in_a_fight_is_listed_and_only_once():
    tinderbox = item("tinderbox", "equipment", activity("utility"), equipped=True)
    oil = item("oil", "consumable", activity(range={"value": 20, "units": "ft"}), type={"value": "potion"})
    ritual = spell("identify", 1, "touch", activation={"type": "minute"})
    strike = spell("true-strike", 0, "self", activities={"a": activity("enchant"), "b": activity("attack")})
    strike["flags"] = {"dnd5e": {"riders": {"activity": ["b"]}}}
    found = creature(hero(tinderbox, strike, oil, ritual, JAVELIN, strike, JAVELIN))["items"]
    assert [each["name"] for each in found] == ["Javelin", "True Strike"]


def test_the_gms_override_wins_over_the_catalogue():
    tamed = CLOUDKILL | {"flags": {"mischia": {"override": {"format": 1, "traits": []}}}}
    (found,) = msgspec.convert(creature(hero(tamed)) | {"id": "it"}, Member).items
    assert complete(found).traits == ()


def test_junk_in_any_field_is_refused_or_passed_over():
    shield, aid = armour("shield", 2), boon("attributes.hp.bonuses.level", "2")
    sound = hero(blade(), saving("spellcasting"), blast(0, kind="attack"), shield, aid)

    def places(value):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield value, key, each
            yield from places(each) if isinstance(each, dict | list) else ()

    read = 0
    for parent, key, original in [*places(sound)]:
        for junk in (None, [[]], "@x(", -1e30):
            parent[key] = junk
            with suppress(FieldError):
                read += bool(creature(sound))
        parent[key] = original
    assert read > 500


@pytest.mark.srd
def test_the_premade_heroes_have_their_figures_and_no_clutter(srd):
    actors = map(json.loads, (srd / "actors-2024.jsonl").read_bytes().splitlines())
    heroes = [creature(each) for each in actors if each["type"] == "character"]
    assert len(heroes) > 5
    for each in heroes:
        names = [found["name"] for found in each["items"]]
        assert each["hp"] > 5 and each["ac"] > 9
        assert {"Oil", "Tinderbox"}.isdisjoint(names)
        assert sum("True Strike" in name for name in names) <= 1
