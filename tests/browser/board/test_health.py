"""Hit points on the page. tests/scenario/test_health.py has their rules."""

from playwright.sync_api import expect


def test_damage_is_typed_once_and_undone_at_once(table, assert_replays):
    players = table.players()
    expect(table.panel.locator(".mb-item", has_text="Fireball")).to_contain_text("DC 16 Dex · 8d6 fire")
    table.cast("wizard", "fireball")
    table.does(table.floor("bedroom").click)
    expect(table.panel.get_by_label("Hit points rolled")).to_be_focused()
    table.page.keyboard.type("29")
    table.panel.get_by_label("Hag: half").check()
    table.does(table.page.keyboard.press, "Enter")
    expect(table.log).to_contain_text("Goblin archer dies.")
    expect(table.log).to_contain_text("Fireball: Damage (done)")
    assert "68/82" in table.token("hag").get_attribute("aria-label")
    expect(players.named("Hag")).to_contain_text("hurt")
    assert "68" not in players.named("Hag").get_attribute("aria-label") + players.root.inner_text()
    assert_replays(table)
    table.does(table.undo)
    expect(table.root.locator(".mb-health, .mb-token [data-dead]")).to_have_count(0)


def test_one_click_ends_a_spell_and_a_condition_ends_by_itself(table):
    table.cast("wizard", "web")
    table.floor("kitchen").click()
    table.does(table.prompt.locator("[data-look=main]").click)
    table.click("add_status")
    table.panel.get_by_label("For how many rounds").fill("2")
    table.does(table.click, "status.blinded")
    expect(table.panel).to_contain_text("Blinded, until round 3")
    table.press("56/56")
    table.deal(24)
    expect(table.log).to_contain_text("Constitution save, DC 12")
    table.does(table.press, "Ilaria loses concentration: Web")
    expect(table.zone("web")).to_have_count(0)
    table.press("32/56")
    table.deal(4, "temporary")
    expect(table.panel).to_contain_text("32/56 +4")
