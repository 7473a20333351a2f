"""Slips of the hand, of a second tab and of the service lose nothing."""

import psutil
from playwright.sync_api import expect

from support.page import Table
from support.service import Service, wait_until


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
    table.does(table.floor("kitchen").click)
    table.click("add_zone")
    table.fill(name="Web")
    table.submit()
    expect(table.root.locator(".mb-zone-name", has_text="Web")).to_have_count(2)
    assert_replays(table)


def test_steps_in_flight_are_played_or_the_gm_is_told(visit):
    with Service() as service:
        one = visit(service.link)
        two = Table(one.page.context.new_page())
        two.page.goto(service.url)
        two.root.wait_for()
        process = psutil.Process(service.process.pid)
        process.suspend()
        one.drag("hag", one.floor("latrine"))
        two.drag("archer", two.floor("kitchen"))
        process.resume()

        def accounted_for(tab, creature, zone):
            told = tab.say("overwritten") in tab.notice.inner_text()
            return told or one.zones()[creature] == two.zones()[creature] == zone

        wait_until(lambda: accounted_for(one, "hag", "latrine") and accounted_for(two, "archer", "kitchen"))
        wait_until(lambda: one.zones() == two.zones())

        process.suspend()
        one.click("next_turn")
        service.kill()
        expect(one.notice).to_contain_text(one.say("not_played"))


def test_a_tab_that_is_overwritten_says_so(table):
    before = table.page.evaluate("localStorage['mischia.fight']")
    table.does(table.drag, "hag", table.floor("latrine"))
    other = table.page.context.new_page()
    other.goto(f"{table.page.url}?players")
    other.evaluate("fight => localStorage['mischia.fight'] = fight", before)
    expect(table.notice).to_contain_text(table.say("overwritten"))
    assert table.zones()["hag"] == "bedroom"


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
    expect(table.log).to_contain_text("Hag goes to Latrine.")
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
    table.does(table.floor("kitchen").click)
    table.next_turn()
    table.log.evaluate("log => log.scrollTop = log.scrollHeight")
    table.token("ogre").click()
    table.panel.get_by_role("button", name="Condition").press("ArrowDown")
    table.next_turn()
    expect(table.log.locator("li").first).to_be_in_viewport(ratio=0.5)
    assert table.log.evaluate("log => log.scrollTop") == 0
    expect(table.token("ogre").locator(".mb-status")).to_have_count(0)
