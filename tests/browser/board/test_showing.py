"""Who sees what, on which screen, and by which device."""

import re

import pytest
from playwright.sync_api import expect

LINKS = [
    (0, 1),
    (1, 2),
    (1, 3),
    (3, 4),
    (3, 5),
    (1, 6),
    (6, 7),
    (7, 8),
    (8, 0),
    (4, 9),
    (9, 10),
    (10, 5),
    (1, 11),
]
CROWD = {
    "zones": {
        f"z{n}": {"name": f"Room {n}", "adjacent": [f"z{b}" for a, b in LINKS if a == n]} for n in range(12)
    },
    "creatures": {
        f"c{n}": {"name": f"Skeleton {n}", "side": "foes" if n % 5 else "party", "zone": f"z{n % 12}"}
        for n in range(40)
    },
    "melees": [[f"c{n}", f"c{n + 12}", f"c{n + 24}"] for n in range(0, 12, 2)],
}


def test_a_shared_screen_shows_no_secret(table):
    table.keep_no_turns()
    players = table.players()
    table.does(table.drag, "hag", table.floor("latrine"))
    table.does(table.drag, "rat", table.token("hag"))
    table.wield("rat", "Bite")
    table.does(table.token("hag").click)
    table.cast("wizard", "fireball")
    table.does(table.floor("latrine").click)
    expect(table.log).to_contain_text("unseen by the players: Giant rat")
    expect(players.log.locator("li")).to_contain_text(["Ilaria: Fireball", "Hag moves on."])
    expect(players.log.locator("li")).to_have_count(2)
    assert players.melees() == [["Brando", "Ogre", "Tecla"], ["Goblin", "Ilaria"]]
    assert players.page.locator(".mb-zone, .mb-panel, .page-seat").count() == 0
    assert not re.findall(r"(?i)\brat\b|bite|kitchen|latrine|bedroom|yard", players.page.content())


def test_a_move_by_keyboard(table):
    keys = table.page.keyboard
    table.token("wizard").focus()
    keys.press("m")
    keys.press("Escape")
    expect(table.prompt).to_have_attribute("data-state", "hint")
    keys.press("m")
    keys.press("ArrowDown")
    expect(table.prompt).to_contain_text("Provokes Goblin")
    keys.press("Enter")
    expect(table.prompt.get_by_role("button", name="Goblin")).to_be_focused()
    keys.press("Space")
    keys.press("Tab")
    table.does(keys.press, "Enter")
    assert table.melees() == [["cleric", "fighter", "ogre", "wizard"]]
    expect(table.log).to_contain_text("Goblin takes an opportunity attack")
    expect(table.panel.get_by_label(table.say("amount"))).to_be_focused()
    keys.press("Escape")
    expect(table.token("wizard")).to_be_focused()


def test_a_finger_drags_and_its_first_tap_only_previews(visit):
    table = visit(viewport={"width": 820, "height": 1180}, has_touch=True, is_mobile=True)
    table.finger = True
    table.does(table.drag, "hag", table.floor("latrine"))
    assert table.zones()["hag"] == "latrine"

    table.token("wizard").tap()
    table.panel.get_by_role("button", name="Fireball").tap()
    expect(table.prompt).to_have_attribute("data-state", "tool")
    table.floor("yard").tap()
    expect(table.prompt).to_contain_text("Allies: Silvano")
    assert len(table.steps()[1:]) == 1
    table.floor("yard").tap()
    table.does(table.prompt.locator("[data-look=main]").tap)
    expect(table.log).to_contain_text("Targets: Silvano, Wolf.")


@pytest.mark.parametrize("size", [(1366, 800), (1180, 820), (820, 1180)])
def test_a_crowd_fits_with_every_link_drawn(visit, size):
    table = visit(viewport={"width": size[0], "height": size[1]})
    table.open(CROWD)
    table.click("close")
    tokens = table.root.locator(".mb-token")
    expect(tokens).to_have_count(40)
    for token in tokens.all():
        expect(token).to_be_in_viewport(ratio=0.99)
    expect(table.root.locator(".mb-door, .mb-trail")).to_have_count(len(LINKS))
    crossings = table.page.evaluate("""() => [...document.querySelectorAll('.mb-trail')].filter(trail => {
      const {x, y} = trail.ownerSVGElement.getBoundingClientRect();
      for (let along = 3; along < trail.getTotalLength() - 3; along += 3) {
        const point = trail.getPointAtLength(along);
        if (document.elementFromPoint(x + point.x, y + point.y).closest('.mb-zone')) return true;
      }
    }).length""")
    assert crossings == 0


def test_language_and_theme_are_kept(table):
    table.menu("dark_theme")
    table.does(table.menu, "other_language")
    table.page.reload()
    expect(table.zone("kitchen")).to_contain_text("Cucina")
    expect(table.root).to_have_css("background-color", "rgb(20, 22, 28)")
