"""Slips of the hand, of a second tab and of the service lose nothing."""

import psutil
from playwright.sync_api import expect

from support.page import Table
from support.service import Service


def test_ctrl_z_waits_for_a_form_and_only_closes_a_question(table):
    table.does(table.drag, "hag", table.floor("latrine"))
    table.click("add_zone")
    table.page.evaluate("document.activeElement.blur()")
    table.page.keyboard.press("Control+z")
    table.click("cancel", table.form)
    table.drag("wizard", table.floor("bedroom"))
    expect(table.prompt).to_have_attribute("data-state", "question")
    table.page.keyboard.press("Control+z")
    expect(table.prompt).to_have_attribute("data-state", "hint")
    assert table.zones()["hag"] == "latrine"


def test_a_title_is_one_thing_to_undo(table):
    table.does(table.drag, "hag", table.floor("latrine"))
    table.menu("options")
    table.fill(title="Night")
    table.submit()
    table.does(table.undo)
    expect(table.bar).to_contain_text("The hag's house")
    assert table.zones()["hag"] == "latrine"


def test_a_zone_may_have_the_name_of_a_spell(table, assert_replays):
    table.cast("wizard", "web")
    table.floor("kitchen").click()
    table.does(table.prompt.locator("[data-look=main]").click)
    table.click("add_zone")
    table.fill(name="Web")
    table.submit()
    expect(table.root.locator(".mb-zone-name", has_text="Web")).to_have_count(2)
    assert_replays(table)


def test_a_click_in_flight_is_played_once_and_a_form_keeps_what_was_typed(visit):
    with Service() as service:
        table = visit(service.link)
        psutil.Process(service.process.pid).suspend()
        table.click("next_turn")
        service.restart()
        expect(table.root.locator("[aria-current=true]")).to_contain_text("Goblin", timeout=20_000)

        table.panel.locator(".mb-hp").click()
        amount = table.panel.get_by_label(table.say("amount"))
        amount.fill("3")
        service.kill()
        expect(table.notice).to_contain_text("does not answer")
        service.start()
        expect(table.notice).to_be_empty(timeout=20_000)
        table.play({"do": "damage", "targets": ["ogre"], "amount": 1})
        table.does(amount.press, "Enter")
        assert table.steps()[1:] == [
            {"do": "next_turn"},
            {"do": "damage", "targets": ["ogre"], "amount": 1},
            {"do": "strike", "hits": [{"targets": ["goblin"], "parts": [{"amount": 3}]}]},
        ]


def test_a_double_click_counts_once(table):
    for label in ("Dash", "Next turn"):
        table.does(table.root.get_by_role("button", name=label, exact=True).dblclick, delay=60)
    table.mark("hag", "prone")
    assert [step["do"] for step in table.steps()[1:]] == ["dash", "next_turn", "status"]


def test_a_drag_out_of_turn_is_free_and_its_preview_says_so(table):
    table.hold("hag", table.floor("latrine"))
    expect(table.prompt).to_contain_text("Free: it is not the turn of Hag.")
    table.does(table.page.mouse.up)
    expect(table.panel).to_contain_text("Moves left: 1")


def test_each_attack_on_those_who_flee_has_its_form(table):
    table.play({"do": "merge", "creatures": ["fighter", "goblin"]})
    table.play({"do": "flee", "targets": ["goblin", "ogre"], "attacks": ["fighter", "cleric"]})
    for amount in (1, 2):
        table.deal(amount)
    expect(table.root.locator(".mb-dealing")).to_have_count(0)
    hits = [hit for step in table.steps()[-2:] for hit in step["hits"]]
    assert [(hit["parts"][0]["amount"], len(hit["targets"])) for hit in hits] == [(1, 1), (2, 1)]


def test_a_plan_does_not_outlast_its_fight(table):
    table.click("tab.how")
    table.panel.get_by_label("Whom or where").select_option(label="Hag")
    expect(table.root.locator(".mb-step")).not_to_have_count(0)
    table.does(table.menu, "example_fight")
    expect(table.panel.locator(".mb-item").first).to_be_visible()
    expect(table.root.locator(".mb-step")).to_have_count(0)


def test_a_form_whose_creature_has_gone_says_so_and_records_nothing(table, service, assert_replays):
    second = Table(table.page.context.new_page())
    second.page.goto(service.url)
    second.does(second.drag, "hag", second.floor("latrine"))
    for tab in (table, second):
        tab.token("hag").click()
        tab.click("edit", name="Hag")
    second.does(second.click, "delete")
    table.fill(name="Granny")
    table.click("save")
    expect(table.form.get_by_role("alert")).to_have_text("It no longer exists.")
    table.click("cancel", table.form)
    expect(table.log).to_contain_text("Hag is placed in Latrine.")
    assert_replays(table)


def test_a_late_joiner_rolls_alone_and_its_bonus_is_saved(table):
    before = table.order()
    table.click("add_creature")
    table.fill(name="Imp")
    table.submit()
    table.click("initiative")
    table.form.get_by_label("Imp: Bonus").fill("30")
    table.submit()
    assert table.order() == ["Imp", *before]
    expect(table.root.locator("[aria-current=true]")).to_contain_text("Ilaria")
    assert '"initiative_bonus":30' in table.download()


def test_the_log_shows_its_news_and_an_arrow_key_adds_no_condition(table):
    table.cast("wizard", "cloudkill")
    table.floor("kitchen").click()
    table.does(table.prompt.locator("[data-look=main]").click)
    table.next_turn()
    table.log.evaluate("log => log.scrollTop = log.scrollHeight")
    table.token("ogre").click()
    table.panel.get_by_role("button", name="Condition").press("ArrowDown")
    table.next_turn()
    expect(table.log.locator("li").first).to_be_in_viewport(ratio=0.5)
    assert table.log.evaluate("log => log.scrollTop") == 0
    expect(table.token("ogre").locator(".mb-status")).to_have_count(0)
