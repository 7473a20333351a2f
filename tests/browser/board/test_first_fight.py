"""The round that docs/manual/first-fight.md walks a new GM through, by the words that it uses."""

from playwright.sync_api import expect


def test_the_manual_s_first_round(table):
    table.panel.get_by_text("Lightning bolt").click()
    expect(table.panel.get_by_role("button", name="Goblin, Ogre")).to_contain_text("Tecla, Brando")
    table.press("Cancel")

    table.panel.get_by_text("Ray of frost").click()
    table.does(table.token("ogre").click)
    table.deal(9)
    table.does(table.press, "Hinder them")
    expect(table.log).to_contain_text("The speed of Ogre changes")

    table.next_turn()
    table.hold("goblin", table.token("fighter"))
    expect(table.prompt).to_contain_text("Provokes Ilaria")
    table.page.mouse.up()
    table.does(table.press, "Nobody attacks")
    brawl = [["cleric", "fighter", "goblin", "ogre"]]
    assert table.melees() == brawl

    table.next_turn()
    table.panel.get_by_text("How can I…?").click()
    table.panel.get_by_label("Whom or where").select_option(label="Hag")
    expect(table.panel.locator(".mb-way")).to_contain_text("Engage Hag")

    table.drag("fighter", table.floor("yard"))
    table.press("Nobody attacks")
    table.does(table.press, "Roll the d20")
    assert table.melees() == [["cleric", "goblin", "ogre"]]
    table.does(table.undo)
    assert table.melees() == brawl
