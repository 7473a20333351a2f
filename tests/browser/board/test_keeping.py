"""Reloads, undo, files, storage and the link to the service."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.page import Table
from support.service import Service

FROZEN = json.loads((Path(__file__).parents[2] / "frozen" / "board-storage-1.json").read_text("utf-8"))


def storage(**changes):
    return {"mischia.fight": json.dumps(FROZEN["mischia.fight"] | changes)}


def test_a_reload_keeps_the_fight_and_its_undo(table):
    start = table.melees()
    table.does(table.drag, "hag", table.token("archer"))
    table.next_turn()
    before = table.stored()
    assert "#" not in table.page.url
    table.page.reload()
    expect(table.log).to_contain_text("Hag engages Goblin archer.")
    assert table.stored() == before
    table.does(table.undo)
    expect(table.root.locator("[aria-current=true]")).to_contain_text("Ilaria")
    table.does(table.page.keyboard.press, "Control+z")
    assert table.melees() == start
    expect(table.log).not_to_contain_text("engages")
    expect(table.root.get_by_role("button", name="Undo")).to_be_disabled()


def test_a_saved_file_opens_elsewhere_and_goes_on(table, visit, assert_replays):
    table.cast("wizard", "web")
    table.does(table.floor("kitchen").click)
    other = visit(language="it")
    other.open(table.download().encode())
    assert (other.zones(), other.melees()) == (table.zones(), table.melees())
    other.does(other.drag, "hag", other.floor("latrine"))
    assert_replays(other)


def test_undo_brings_back_a_replaced_fight(table):
    table.does(table.drag, "hag", table.floor("latrine"))
    before = table.stored()
    table.does(table.menu, "new_fight")
    table.does(table.undo)
    assert table.stored() == before


def test_two_tabs_share_one_fight(table, service):
    second = Table(table.page.context.new_page())
    second.page.goto(service.url)
    second.does(second.drag, "hag", second.floor("latrine"))
    expect(table.zone("latrine")).to_contain_text("Hag")
    table.does(table.drag, "archer", table.floor("kitchen"))
    expect(second.zone("kitchen")).to_contain_text("Goblin archer")
    assert second.zones() == table.zones()


def test_the_frozen_storage_opens(visit, service, assert_replays):
    table = visit(service.url, storage={name: json.dumps(value) for name, value in FROZEN.items()})
    expect(table.zone("cloudkill")).to_contain_text("Megera")
    expect(table.log).to_contain_text("Ilaria: Nube mortale")
    expect(table.root).to_have_attribute("data-theme", "dark")
    expect(table.root).to_have_attribute("lang", "it")
    assert table.melees() == [["cleric", "fighter", "ogre"], ["goblin", "wizard"], ["ranger", "wolf"]]
    expect(table.notice).to_be_empty()
    assert_replays(Table(table.page, "it"))


@pytest.mark.parametrize(
    "damage", [{"mischia.fight": '{"version": 1, "scen'}, storage(log=[None]), storage(version="1")]
)
def test_damaged_storage_is_put_aside(visit, damage):
    table = visit(storage=damage)
    expect(table.notice).to_contain_text("put aside")
    expect(table.zone("kitchen")).to_contain_text("Kitchen")
    assert table.download("download_aside") == damage["mischia.fight"]


def test_a_damaged_state_is_rebuilt_from_the_steps(visit):
    damage = storage(state="nonsense")
    table = visit(storage=damage)
    expect(table.notice).to_contain_text("put aside")
    assert table.zones()["hag"] == "cloudkill"
    assert table.download("download_aside") == damage["mischia.fight"]


def test_newer_storage_is_left_untouched(visit):
    newer = storage(version=3)
    table = visit(storage=newer)
    expect(table.notice).to_contain_text("a newer Mischia")
    table.drag("hag", table.floor("latrine"))
    expect(table.zone("latrine")).to_contain_text("Hag")
    table.page.reload()
    expect(table.zone("latrine")).to_contain_text("Hag")
    assert table.page.evaluate("localStorage['mischia.fight']") == newer["mischia.fight"]


def test_a_full_browser_says_so_and_plays_on(table):
    table.page.evaluate("""() => {
      for (let size = 2 ** 22, n = 0; size >= 1; n++)
        try { localStorage[n] = 'x'.repeat(size) } catch { size /= 2 }
    }""")
    table.drag("hag", table.floor("latrine"))
    expect(table.notice).to_contain_text("Save it as a file")
    assert json.loads(table.download())["steps"][-1] == {"do": "go", "actor": "hag", "zone": "latrine"}


@pytest.mark.parametrize(("tail", "why"), [("", "key_missing"), ("/#key=not-the-right-key", "key_wrong")])
def test_it_asks_for_the_key(visit, service, tail, why):
    table = visit(service.url + tail, ready=False)
    expect(table.notice).to_contain_text(table.say(why))
    table.bar.get_by_label("Key or link").fill(service.link)
    table.click("connect")
    expect(table.token("wizard")).to_be_visible()
    expect(table.notice).to_be_empty()


def test_it_pauses_while_the_service_is_away(visit):
    with Service() as service:
        table = visit(service.link)
        table.does(table.drag, "hag", table.floor("latrine"))
        service.kill()
        expect(table.notice).to_contain_text("does not answer")
        expect(table.root.get_by_role("button", name="Next turn")).to_be_disabled()
        assert json.loads(table.download())["steps"][-1]["actor"] == "hag"
        service.start()
        expect(table.notice).to_be_empty(timeout=20_000)
        table.does(table.drag, "rat", table.token("hag"))
        assert ["hag", "rat"] in table.melees()
