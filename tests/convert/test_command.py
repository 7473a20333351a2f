import re

import yaml

from support.exports import CLOUDKILL, FIREBALL, JAVELIN, LIGHTNING_BOLT, activity, actor, breath, item, spell


def test_json_has_a_line_for_each_activity_and_weapon_mode(convert, export):
    status, lines, errors = convert(export(actor("Mira", LIGHTNING_BOLT, JAVELIN), CLOUDKILL), "--json")
    assert (status, errors) == (0, "")
    assert lines[0] == {
        "actor": "Mira",
        "item": "Lightning Bolt",
        "identifier": "lightning-bolt",
        "activity": "a",
        "range": "self",
        "area": "zone",
        "melees": 2,
        "traits": [],
        "doubt": False,
        "why": "Range self. 100 ft line, halved to 50: zone. Spell level 3: 2 melees.",
    }
    assert [(line["actor"], line["range"], line["traits"]) for line in lines[1:]] == [
        ("Mira", "melee", []),
        ("Mira", "near", []),
        (None, "far", ["zone", "obscuring"]),
    ]


def test_the_listing_in_both_languages(convert, export):
    path = export(JAVELIN, CLOUDKILL, spell("odd", 1, "spec"))
    english, italian = convert(path)[1], convert(path, "--lang", "IT")[1]
    assert re.search(r"Javelin \(at range\) +near \(far\*\)", english)
    assert re.search(r"Cloudkill +Lontano +Zona +crea una zona, blocca la vista", italian)
    assert english.endswith("Converted: 4. Left to the GM: 1. To check: 1.\n")


def test_a_folder_with_yaml_lists_and_other_things(convert, export, tmp_path):
    export(yaml.safe_dump(FIREBALL), name="a/fireball.YML")
    export([CLOUDKILL, {"name": "Notes", "pages": []}], name="b.json")
    export("not an export", name="readme.txt")
    for name in ("._b.json", "~$b.json", ".git/b.json"):
        export("\0", name=name)
    status, lines, _ = convert(tmp_path, "--json")
    assert (status, [line["item"] for line in lines]) == (0, ["Fireball", "Cloudkill"])


def test_a_bad_document_is_named_and_the_rest_convert(convert, export):
    broken = {"name": "Cursed", "type": "spell", "system": {"activities": 7}}
    path = export(FIREBALL, '{"name": "Cut", "sys', broken, "42", actor("Mira", broken, CLOUDKILL))
    status, lines, errors = convert(path, path.with_name("absent.json"), "--json")
    assert (status, [line["item"] for line in lines]) == (2, ["Fireball", "Cloudkill"])
    for place in (
        "line 2 (Cut)",
        "line 3 (Cursed): system.activities",
        "line 4",
        "(Mira): Cursed",
        "absent.json",
    ):
        assert place in errors


def test_names_stay_text(convert, export, tmp_path):
    path = export(actor("<b>\x1b[2J", FIREBALL | {"name": "<script>\n"}))
    assert "\x1b" not in convert(path)[1]
    assert convert(path, "--sheet", tmp_path / "s.html")[0] == 0
    page = (tmp_path / "s.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in page
    assert "<script" not in page


def test_the_sheet_has_a_page_for_each_actor(convert, export, tmp_path):
    path = export(actor("Mira", LIGHTNING_BOLT, JAVELIN, JAVELIN), actor("Wyrm", breath(), cr=12), FIREBALL)
    assert convert(path, "--sheet", tmp_path / "s.html", "--lang", "it")[0] == 0
    page = (tmp_path / "s.html").read_text(encoding="utf-8")
    assert (page.count("<article"), page.count("Javelin"), page.count("Fireball")) == (2, 2, 0)
    for words in ("Velocità 9 m", "3 mischie dal livello 6", "Zona, 3 mischie"):
        assert words in page


def test_the_sheet_lists_a_wands_spell_beside_the_known_one(convert, export, tmp_path):
    wand = item("wand", "consumable", activity("cast", spell={"uuid": "x.fireball"}))
    convert(export(actor("Mira", FIREBALL, wand), FIREBALL), "--sheet", tmp_path / "s.html")
    assert re.findall(r"<td>([\w: ]*Fireball)", (tmp_path / "s.html").read_text(encoding="utf-8")) == [
        "Fireball",
        "Wand: Fireball",
    ]


def test_the_sheet_never_replaces_an_export(convert, export, tmp_path):
    path = export(actor("Mira", FIREBALL))
    before = path.read_bytes()
    status, _, errors = convert(path, "--sheet", path)
    assert (status, ".html" in errors, path.read_bytes()) == (2, True, before)
    assert "for an actor" in convert(export(FIREBALL), "--sheet", tmp_path / "s.html")[2]


def test_columns_line_up_after_wide_characters_and_names_are_not_numbers(convert, export):
    rows = convert(export(FIREBALL | {"name": "火球術"}, FIREBALL | {"name": "1e3"}))[1].splitlines()
    assert [row.partition("far")[0] for row in rows[2:4]] == ["火球術  ", "1e3     "]
