"""How can I do that?"""

from playwright.sync_api import expect


def test_a_wish_gives_a_plan_that_can_be_walked(table):
    table.keep_no_turns()
    table.token("cleric").click()
    table.click("tab.how")
    table.panel.get_by_label("Tecla wants to").select_option(label="use Cure wounds on")
    table.panel.get_by_label("Whom or where").select_option(label="Silvano")
    way = table.panel.locator(".mb-way")
    expect(way.locator(".mb-leg")).to_contain_text(["Go to Muddy yard", "Engage Silvano", "Cure wounds"])
    expect(way).to_contain_text("A Dash would")
    expect(table.zone("yard").locator(".mb-step")).to_have_text(["1", "2"])
    assert table.marks() == {"ogre": "provoked"}

    table.click("tab.act")
    table.does(table.press, "Dash")
    table.click("tab.how")
    expect(way).to_contain_text("Tecla can do it this round.")
    table.click("take_step")
    table.click("no_attack")
    for left in ("Engage Silvano", "Tecla can do it from here."):
        table.prompt.get_by_role("spinbutton").fill("15")
        table.does(table.click, "confirm")
        expect(way).not_to_contain_text("Go to")
        expect(way).to_contain_text(left)
        way.get_by_role("button").click()
    expect(table.log).to_contain_text("Targets: Silvano.")


def test_pointing_out_of_range_shows_the_way(table):
    table.cast("fighter", "longsword")
    expect(table.token("hag")).to_have_attribute("data-dim", "")
    table.token("hag").hover()
    expect(table.prompt).to_contain_text("Go to Bedroom → Engage Hag")
    table.token("hag").click()
    expect(table.panel.locator(".mb-way")).to_contain_text("It takes Brando 2 rounds")


def test_aims_are_ranked_and_previewed(table):
    table.cast("wizard", "fireball")
    aims = table.panel.locator(".mb-row")
    expect(aims.first).to_contain_text("Bedroom · Enemies 2, allies 0")
    aims.filter(has_text="Muddy yard").hover()
    expect(table.prompt).to_contain_text("Allies: Silvano")
    assert table.marks() == {"wolf": "caught", "ranger": "ally"}
    assert len(table.steps()) == 1
    table.does(aims.first.click)
    expect(table.log).to_contain_text("Targets: Hag, Goblin archer.")


def test_it_lists_what_a_creature_can_do_now(table):
    table.token("hag").click()
    moves = table.panel.locator(".mb-row:visible")
    expect(moves).to_contain_text(["Engage Goblin archer", "Go to Kitchen", "Go to Latrine"])
    table.does(moves.last.click)
    expect(table.panel).to_contain_text("No move is possible now.")


def test_a_plan_goes_on_in_the_next_round(table):
    table.click("tab.how")
    table.panel.get_by_label("Whom or where").select_option(label="Hag")
    table.click("take_step")
    table.does(table.click, "no_attack")
    expect(table.panel.locator(".mb-way")).to_contain_text("Round 2")
    table.next_turn()
    expect(table.panel.locator(".mb-item").first).to_be_visible()
    for _ in range(9):
        table.next_turn()
    table.does(table.click, "take_step")
    assert ["hag", "wizard"] in table.melees()


def test_a_finger_previews_a_row_and_then_confirms_it(visit):
    table = visit(viewport={"width": 820, "height": 1180}, has_touch=True, is_mobile=True)
    for done, (item, row, preview) in enumerate(
        [
            ("Ray of frost", "Ogre", "On Ogre"),
            ("Fireball", "Bedroom", "Catches Hag"),
            (None, "Bedroom", "Provokes"),
        ]
    ):
        if item:
            table.panel.get_by_role("button", name=item).tap()
            expect(table.prompt).to_have_attribute("data-state", "tool")
        row = table.panel.locator(".mb-row:visible", has_text=row).first
        row.tap()
        expect(table.prompt).to_contain_text(preview)
        assert len(table.steps()[1:]) == done
        row.tap()
        expect(table.prompt).not_to_contain_text(preview)
        if item:
            table.token("wizard").tap()  # It closes the form for the damage.
    table.does(table.prompt.get_by_role("button", name="Nobody attacks").tap)
    assert len(table.steps()[1:]) == 3
