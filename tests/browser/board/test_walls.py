"""Screens, obstacles and walls across links, on the page."""

import json
from pathlib import Path

from playwright.sync_api import expect

FROZEN = Path(__file__).parents[2] / "frozen" / "board-storage-2.json"
STONE = {
    "identifier": "wall-of-stone",
    "name": "Stone",
    "range": 120,
    "area": "100 ft wall",
    "spell_level": 5,
}
KEEP = {
    "zones": {
        "hall": {"name": "Hall", "adjacent": ["gate", "tower"]},
        "gate": {"name": "Gate", "adjacent": ["road"]},
        "tower": {"name": "Tower"},
        "road": {"name": "Road"},
    },
    "creatures": {
        "mage": {
            "side": "party",
            "zone": "hall",
            "items": [STONE, {"name": "Bow", "range": 150, "attack": "ranged"}],
        },
        "ogre": {"side": "foes", "zone": "gate"},
        "wolf": {"side": "foes", "zone": "road"},
    },
}


def tick(table, legend, name):
    group = table.form.get_by_role("group", name=table.say(f"page.{legend}"))
    group.get_by_label(table.say("page.toward", name=name)).check()


def test_the_gm_marks_an_obstacle_and_a_screen(table, assert_replays):
    table.open(KEEP)
    table.click("edit", name="Hall")
    tick(table, "obstacles", "Tower")
    tick(table, "screened", "Road")
    table.submit()
    expect(table.zone("tower")).to_contain_text("Obstacle to Hall")
    table.wield("mage", "Bow")
    expect(table.zone("road")).to_contain_text("screened from Hall")
    table.token("wolf").click()
    expect(table.prompt).to_contain_text("There is no clear line to wolf.")
    table.click("dismiss")
    table.drag("mage", table.floor("tower"))
    expect(table.prompt).to_contain_text("An obstacle")
    table.click("cancel")

    table.click("edit", name="Road")
    table.form.get_by_label("to Hall").uncheck()
    table.submit()
    expect(table.zone("road")).not_to_contain_text("screened")
    assert_replays(table)


def test_a_wall_is_laid_moved_and_ended(table, assert_replays):
    table.open(KEEP)
    table.wield("mage", "Stone")
    table.does(table.press, "Across the link: Gate, Hall")
    expect(table.zone("gate")).to_contain_text("Stone to Hall")
    expect(table.root.locator("[data-bar=solid]")).to_have_count(1)
    table.drag("ogre", table.floor("hall"))
    expect(table.prompt).to_contain_text("The way opens when Stone ends.")
    table.click("dismiss")

    table.click("edit", name="Hall")  # Saving a zone keeps the link that the wall has cut.
    table.submit()
    table.click("tab.arrange")
    table.click("tool.lay")
    table.floor("gate").click()
    table.floor("road").click()
    table.does(table.click, "confirm")
    expect(table.zone("road")).to_contain_text("Stone to Gate")
    table.does(table.drag, "ogre", table.floor("hall"))
    table.does(table.click, "end")
    expect(table.root.locator("[data-bar]")).to_have_count(0)
    assert_replays(table)


def test_the_frozen_storage_opens(visit, assert_replays):
    table = visit(
        storage={name: json.dumps(value) for name, value in json.loads(FROZEN.read_bytes()).items()}
    )
    expect(table.zone("hall")).to_contain_text("Obstacle to Tower")
    expect(table.zone("hall")).to_contain_text("Stone to Gate")
    expect(table.zone("road")).to_contain_text("screened from Hall")
    expect(table.notice).to_have_text(table.say("storage.taken"))
    assert_replays(table)
