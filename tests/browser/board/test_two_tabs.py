"""Random fights, played in two tabs at once, with forms left open while the other tab goes on."""

import random

from playwright.sync_api import expect

from support.page import Table
from support.service import wait_until


def act(rng, tab):
    """One thing that a GM might do. It may leave a form open."""
    tab.page.bring_to_front()
    creature, zone = rng.choice([*tab.zones().items()])[0], rng.choice([*tab.zones().values()])
    if tab.form.count():
        leaving = rng.random() < 0.4 and tab.form.get_by_role("button", name="Remove", exact=True)
        tab.fill(name=f"Name {rng.randint(1, 99)}")
        (leaving or tab.form.locator("[data-look=main]")).click()
        wait_until(lambda: not tab.form.count() or tab.form.get_by_role("alert").all_inner_texts() != [""])
        tab.page.keyboard.press("Escape")
        return
    match rng.choice(["drag", "drag", "hurt", "turn", "undo", "creature", "zone"]):
        case "drag":
            tab.drag(creature, tab.floor(zone))
            tab.settle()
            while tab.prompt.get_attribute("data-state") in ("question", "refusal"):
                if (die := tab.prompt.get_by_role("spinbutton")).count():
                    die.fill(str(rng.randint(1, 20)))
                    die.press("Enter")
                else:
                    tab.prompt.locator("[data-look=main]").click()
                tab.settle()
        case "hurt":
            tab.token(creature).click()
            tab.panel.locator(".mb-hp").click()
            tab.deal(rng.randint(1, 30))
        case "turn":
            tab.next_turn()
        case "undo" if tab.steps()[1:]:
            tab.does(tab.undo)
        case "creature":
            tab.token(rng.choice([creature, *{"hag"} & tab.zones().keys()])).click()
            tab.panel.locator(".mb-who button").click()
        case "zone":
            tab.zone(zone).locator(".mb-zone-head > .mb-button").click()


def shown(tab):
    """A file does not say what Undo took."""
    return (
        tab.zones(),
        tab.melees(),
        tab.order(),
        tab.log.locator("li:not([data-retraced])").all_inner_texts(),
    )


def test_a_random_fight_reopens_as_it_stood(table, visit, service, assert_replays):
    rng, second = random.Random(1), Table(table.page.context.new_page())
    second.page.goto(service.url)
    second.root.wait_for()
    for _ in range(30):
        act(rng, rng.choice([table, second]))
        wait_until(lambda: shown(table) == shown(second))
    table.page.keyboard.press("Escape")
    assert len(table.steps()[1:]) > 5
    expect(table.notice).to_be_empty()

    elsewhere = visit()
    elsewhere.open(table.download().encode())
    assert shown(elsewhere) == shown(table)
    assert_replays(table)
