"""Stat blocks, spell levels and difficulty on the page. tests/campaign/test_gear.py has their rules."""

import pytest
from playwright.sync_api import expect


def take(table, typed, name):
    table.form.get_by_label(table.say("library.monsters")).fill(typed)
    table.form.locator(".mb-row").filter(has=table.page.get_by_text(name, exact=True)).first.click()


def test_a_level_is_picked_beside_the_spells_for_one_casting(table):
    bolt = table.panel.locator(".mb-item", has_text="Lightning bolt")
    table.panel.get_by_role("combobox", name=table.say("cast_at")).select_option("5")
    expect(bolt).to_contain_text("10d6 lightning")
    bolt.click()
    table.panel.get_by_role("combobox", name=table.say("cast_at")).select_option("4")
    expect(table.panel.locator(".mb-card")).to_contain_text("9d6 lightning")
    table.page.keyboard.press("Escape")
    expect(bolt).to_contain_text("8d6 lightning")


@pytest.mark.parametrize("language", ["en", "it"])
def test_no_dice_are_cut_off(visit, language):
    table = visit(language=language, viewport={"width": 1280, "height": 720})
    expect(table.panel.locator(".mb-item").first).to_contain_text(
        {"en": "2d8 cold", "it": "2d8 freddo"}[language]
    )
    cut = "lines => lines.filter(line => line.scrollWidth > line.clientWidth).map(line => line.textContent)"
    assert table.panel.locator(".mb-item small").evaluate_all(cut) == []


def test_a_library_monster_keeps_its_stat_block_through_the_form(table):
    table.click("add_creature")
    take(table, "stone golem", "Stone Golem")
    expect(table.form.locator("[name=count]").first).to_be_focused()
    table.form.get_by_text(table.say("page.stats")).click()
    table.form.get_by_label("Save: Dex").fill("4")
    table.form.get_by_role("group", name="Resistances").get_by_label("cold").check()
    table.form.get_by_label("Add uses to count").select_option("legendary")
    table.submit()
    table.token("stone-golem").click()
    stats = table.panel.locator(".mb-stats")
    expect(stats).to_contain_text("2 \u00d7 Slam/Force Bolt")
    stats.get_by_text("Stat block · Large · CR 10").click()
    expect(stats.get_by_role("row").last.get_by_role("cell")).to_have_text(
        ["+6", "+4", "+5", "\u22124", "+0", "\u22125"]
    )
    for line in ("Resistances cold", "Immunities poison, psychic", "Senses Darkvision 120 ft"):
        expect(stats).to_contain_text(line)
    expect(table.panel).to_contain_text("Legendary actions 1/1")


@pytest.mark.parametrize("by", ["keys", "touch"])
def test_the_stat_block_and_the_slots_need_no_mouse(visit, by):
    table = visit(has_touch=by == "touch", viewport={"width": 1024, "height": 768})

    def work(control):
        control.tap() if by == "touch" else control.press("Enter")

    work(table.panel.locator(".mb-stats summary"))
    expect(table.panel.locator(".mb-stats").get_by_role("row").last).to_contain_text("+8")
    work(table.panel.locator(".mb-counters summary"))
    work(table.panel.locator(".mb-counters").get_by_role("button").first)
    expect(table.panel.locator(".mb-counters summary")).to_contain_text("3/4")


def test_an_encounter_shows_its_difficulty_as_it_is_made(table):
    table.play(
        {"do": "add_creature", "name": "Aria", "side": "party", "zone": "yard", "kept": True, "level": 5}
    )
    table.click("prepare")
    table.click("prepared.new")
    take(table, "ogre", "Ogre")
    expect(table.form).to_contain_text("Low difficulty, 450 XP")
    table.form.get_by_label("Ogre: ").fill("2")
    table.page.keyboard.press("Tab")
    expect(table.form).to_contain_text("High difficulty, 900 XP")
    table.submit()
    table.click("prepare")
    expect(table.form).to_contain_text("High difficulty, 900 XP")
