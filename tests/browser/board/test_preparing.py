"""The library, the party, encounters and earlier fights."""

import json
from pathlib import Path

from playwright.sync_api import expect

from support import exports

FROZEN = json.loads((Path(__file__).parents[2] / "frozen" / "board-prepared-1.json").read_text("utf-8"))
KEPT = {"mischia.prepared": json.dumps(FROZEN["mischia.prepared"])}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def creatures(table):
    return {each["name"]: each for each in table.stored()["table"]["creatures"]}


def prepared(table):
    return json.loads(table.ask("export"))


def choose(table, name):
    table.form.locator(".mb-row").filter(has=table.page.get_by_text(name, exact=True)).first.click()


def find(table, kind, typed, name):
    table.form.get_by_label(table.say(f"library.{kind}")).fill(typed)
    choose(table, name)
    expect(table.form.locator(".page-found button")).to_have_count(0)


def test_a_kept_party_meets_six_monsters_in_three_zones_in_few_clicks(visit, assert_replays):
    table = visit(storage=KEPT)
    table.page.evaluate("window.clicks = 0; addEventListener('pointerdown', () => clicks++)")
    keys = table.page.keyboard
    table.click("prepare")
    table.click("prepared.new")
    table.form.locator("[name=zones]").click()
    keys.type("Gate, Hall, Crypt")
    table.form.get_by_role("searchbox").click()
    for typed, name in (("gob", "Goblin Warrior"), ("ogr", "Ogre")):
        keys.type(typed)
        choose(table, name)
        expect(table.form.get_by_label(f"{name}: How many")).to_be_visible()
    table.form.get_by_label("Goblin Warrior: How many").click()
    keys.press("Control+a")
    keys.type("5")
    table.form.get_by_label("Hidden").last.check()
    table.submit()
    assert table.page.evaluate("clicks") == 9
    assert [name for name, each in creatures(table).items() if each.get("hidden")] == ["Ogre"]

    goblins = {f"goblin-warrior-{number}": "crypt" for number in range(1, 6)}
    assert table.zones() == {"nives": "gate", "bruno": "gate", "ogre": "crypt", **goblins}
    expect(table.floor("hall")).to_have_accessible_name("Hall, next to Gate, Crypt")
    goblin = creatures(table)["Goblin Warrior 5"]
    assert (goblin["hp"], goblin["ac"], goblin["initiative_bonus"]) == (10, 15, 2)
    assert prepared(table)["encounters"][-1]["name"] == "Goblin Warrior"
    expect(table.notice).to_have_text(table.say("replaced"))
    assert_replays(table)


def test_a_hero_and_goblins_on_an_italian_phone(visit):
    table = visit(language="it", **PHONE)
    table.does(table.menu, "new_fight")
    for count in ("2", "1"):
        table.click("add_creature")
        find(table, "monsters", "gob", "Goblin")
        table.fill(count=count)
        table.submit()
    table.click("add_creature")
    table.fill(name="Nives", side="party", speed="7,5")
    find(table, "items", "palla", "Palla di fuoco")
    table.fill(level="5", spell="4")
    expect(table.form.locator("summary").first).to_contain_text("CD 15 Des")
    expect(table.form.locator("[name=range]")).to_have_value("45 m")
    table.click("add_item")
    table.fill(table.form.locator("details").nth(1), name="Grandine", range="45", shape="sphere", size="6")
    expect(table.form.locator("[name=speed]")).to_have_value("7,5 m")
    assert table.form.evaluate("form => form.scrollWidth <= form.clientWidth")
    table.form.locator("[name=size]").last.press("Enter")
    expect(table.form).to_have_count(0)

    found = creatures(table)
    assert [*found] == ["Goblin 1", "Goblin 2", "Goblin 3", "Nives"]
    fireball, hail = found["Nives"]["items"]
    assert (fireball["dc"], fireball["damage"], fireball["range"]) == (15, "8d6 fire", 150)
    assert (found["Nives"]["speed"], hail["range"], hail["size"]) == (25, 150, 20)
    assert [hero["items"] for hero in prepared(table)["party"]] == [[fireball, hail]]


def test_a_fight_that_is_left_outlasts_a_reload_and_can_become_an_encounter(table):
    table.does(table.drag, "hag", table.floor("latrine"))
    before = table.stored()
    table.does(table.menu, "new_fight")
    table.page.reload()
    table.click("prepare")
    table.does(choose, table, before["scenario"]["title"])
    assert table.stored()["table"] == before["table"]

    zones = table.zones()
    table.click("prepare")
    table.click("prepared.keep")
    table.fill(name="Again")
    table.submit()
    table.click("prepare")
    table.does(choose, table, "Again")
    assert (table.zones(), table.melees()) == (zones, [])
    assert len(table.ask("prepared")["earlier"]) == 1


def test_the_frozen_samples_open_and_the_export_goes_to_another_browser(visit, table):
    first = visit(storage={"mischia.prepared": json.dumps(FROZEN["mischia.prepared"], indent=1)})
    first.click("prepare")
    first.click("remove", name="Nives")
    first.click("prepared.put_back", name="Nives")
    with first.page.expect_download() as download:
        first.click("prepared.export")
    first.does(choose, first, "Ieri sera")
    assert first.melees() == [["bruno", "lupo"]]

    for file in (FROZEN["exported"], Path(download.value.path()).read_bytes()):
        table.open(file)
        expect(table.notice).to_contain_text("2 heroes and 1 encounter")
    kept = prepared(table)
    assert (len(kept["party"]), len(kept["encounters"])) == (2, 1)
    table.click("prepare")
    table.does(choose, table, "Il guado")
    assert table.zones() == {"nives": "riva", "bruno": "riva", "lupo": "guado"}

    table.click("prepare")
    table.click("rename", name="Il guado")
    table.fill(name="The ford")
    table.submit()
    table.click("prepare")
    table.click("remove", name="Nives")
    table.does(table.click, "close", table.form)
    assert [[each["name"] for each in prepared(table)[key]] for key in ("party", "encounters")] == [
        ["Bruno"],
        ["The ford"],
    ]


def test_every_file_is_reported_and_names_stay_apart(table):
    imp = json.dumps(exports.actor("Imp", cr=1)).encode()
    files = [("a.json", imp), ("bad.json", b"\x00\x01"), ("b.json", imp)]
    table.click("menu")
    with table.page.expect_file_chooser() as chooser:
        table.click("import")
    chooser.value.set_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files]
    )
    expect(table.notice).to_contain_text("Added: Imp. Added: Imp 2.")
    expect(table.notice).to_contain_text("bad.json")


def test_an_imported_item_in_doubt_is_settled_in_its_form(table):
    says = {"value": "One creature within 60 feet of the imp must save."}
    glare = exports.item("glare", description=says)
    glare["system"]["activities"]["a"]["save"] = {"ability": ["wis"]}
    table.open(exports.actor("Imp", glare, cr=1))
    expect(table.notice).to_contain_text("check them in its form: Glare")
    table.token("imp").click()
    table.panel.locator(".mb-who button").click()
    expect(table.form.get_by_role("note")).to_contain_text("One creature within 60 feet")
    expect(table.notice).not_to_contain_text("could not be read")
    table.form.locator("[name=range]").fill("60")
    table.click("doubt_settle")
    table.submit()
    [item] = creatures(table)["Imp"]["items"]
    assert (item["range"], item.get("doubt"), item.get("says"), item.get("affects")) == (60, None, None, None)
