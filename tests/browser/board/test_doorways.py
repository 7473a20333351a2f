"""Guards, cover, senses, fear and an area's questions, on the board."""

from playwright.sync_api import expect

SWORD = {"name": "Sword", "range": 5, "attack": "melee"}
BOW = {"name": "Bow", "range": 150, "attack": "ranged"}
FIREBALL = {"name": "Fireball", "range": 150, "area": "20 ft sphere"}
GATE = {
    "zones": {"hall": {"adjacent": ["yard"]}, "yard": {}},
    "creatures": {
        "knight": {"side": "party", "zone": "hall", "items": [SWORD]},
        "mage": {"side": "party", "zone": "hall", "items": [BOW, FIREBALL]},
        "orc": {"side": "foes", "zone": "yard"},
        "harpy": {"side": "foes", "zone": "hall", "traits": ["flies"], "aloft": True},
    },
    "steps": [{"do": "turn"}],
}


def test_a_guard_stops_an_enemy_and_their_melee_lies_in_both_zones(table):
    table.open(GATE)
    table.token("knight").click()
    table.does(table.panel.get_by_role("button", name="Guard the way to yard").click)
    expect(table.zone("yard")).to_contain_text("The way to hall is guarded by knight")
    table.does(table.drag, "orc", table.floor("hall"))
    expect(table.zone("hall").locator(".mb-melee")).to_contain_text("with orc")
    expect(table.zone("yard").locator(".mb-melee")).to_contain_text("with knight")
    assert (table.zones()["orc"], table.token("orc").count()) == ("yard", 1)


def test_the_forms_set_cover_darkness_and_senses_and_an_attack_gives_its_reasons(table):
    table.open(GATE)
    table.click("edit", table.zone("yard"), name="yard")
    table.form.get_by_label("Dark").check()
    table.form.locator("[name=cover]").select_option("half")
    table.does(table.submit)
    table.wield("mage", "Bow")
    table.token("orc").hover()
    expect(table.prompt).to_contain_text("Disadvantage: mage cannot see orc.")
    expect(table.prompt).to_contain_text("Half cover: orc has +2 to AC.")
    table.click("cancel", table.prompt)

    table.click("edit", table.panel, name="mage")
    table.form.locator("[name=size]").first.select_option("small")
    table.form.get_by_text(table.say("special"), exact=True).click()
    table.fill(darkvision="120 ft")
    table.does(table.submit)
    mage = next(each for each in table.stored()["table"]["creatures"] if each["id"] == "mage")
    assert (mage["size"], mage["senses"]) == ("small", {"darkvision": 120})
    table.wield("mage", "Bow")
    table.does(table.token("orc").click)
    expect(table.log).to_contain_text("Half cover")
    expect(table.log).not_to_contain_text("cannot see")


def test_fear_has_a_source(table):
    table.open(GATE)
    table.token("knight").click()
    table.click("add_status")
    table.panel.get_by_label("Caused by").select_option("orc")
    table.does(table.click, "status.frightened")
    expect(table.panel).to_contain_text("Frightened (orc)")
    table.drag("knight", table.floor("yard"))
    expect(table.prompt).to_contain_text("knight is frightened of orc")


def test_an_area_asks_where_it_bursts_or_whether_to_catch_friends(table):
    table.open(GATE)
    table.wield("mage", "Fireball")
    table.token("harpy").click()
    table.does(table.prompt.get_by_role("button", name="In the air: harpy").click)
    expect(table.log).to_contain_text("Targets: harpy.")
    table.wield("mage", "Fireball")
    table.token("knight").click()
    expect(table.prompt).to_contain_text("Fireball would also catch knight, mage.")
    table.does(table.click, "go_ahead")
    expect(table.log).to_contain_text("Targets: knight, mage, harpy.")
