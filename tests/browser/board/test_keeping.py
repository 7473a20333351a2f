"""Reloads, undo, files, storage and the link to the service."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from mischia.cli import main
from support.page import Table
from support.service import Service

FROZEN = json.loads((Path(__file__).parents[2] / "frozen" / "board-storage-1.json").read_text("utf-8"))
SAMPLE = Path(__file__).parents[2] / "frozen" / "campaigns-1.sqlite"


def storage(**changes):
    return {"mischia.fight": json.dumps(FROZEN["mischia.fight"] | changes)}


def test_a_reload_keeps_the_fight_and_its_undo(table):
    start = table.melees()
    table.does(table.drag, "hag", table.token("archer"))
    table.next_turn()
    before = table.stored()
    assert "#" not in table.page.url
    table.page.reload()
    expect(table.log).to_contain_text("Hag is placed in Bedroom.")
    assert table.stored() == before
    table.does(table.undo)
    expect(table.root.locator("[aria-current=true]")).to_contain_text("Ilaria")
    table.does(table.page.keyboard.press, "Control+z")
    assert table.melees() == start
    expect(table.log).not_to_contain_text("is placed")
    expect(table.root.get_by_role("button", name="Undo")).to_be_disabled()


def test_a_saved_file_opens_elsewhere_and_goes_on(table, visit, assert_replays):
    table.cast("wizard", "web")
    table.floor("kitchen").click()
    table.does(table.prompt.locator("[data-look=main]").click)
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
    table.page.reload()
    expect(table.zone("cloudkill")).to_contain_text("Megera")
    expect(table.notice).to_be_empty()
    assert json.loads(table.page.evaluate("localStorage['mischia.fight']")) == FROZEN["mischia.fight"]
    assert_replays(Table(table.page, "it"))


@pytest.mark.parametrize("damage", [{"mischia.fight": '{"version": 1, "scen'}, storage(version=3)])
def test_storage_that_cannot_be_read_is_left_and_can_be_downloaded(visit, damage):
    table = visit(storage=damage)
    expect(table.notice).to_contain_text("left untouched")
    assert table.download("download_aside") == damage["mischia.fight"]


def test_a_campaign_is_prepared_on_one_device_and_played_on_another(table, visit):
    table.menu("campaigns")
    table.click("campaign.new")
    table.fill(name="Tuesdays")
    table.does(table.submit)
    table.click("add_creature")
    table.fill(name="Nives", side="party")
    table.submit()
    tablet = visit()
    tablet.menu("campaigns")
    tablet.does(tablet.press, "Tuesdays", tablet.form)
    assert [*tablet.zones()] == ["nives"]

    tablet.menu("campaigns")
    tablet.click("remove", name="Tuesdays")
    tablet.click("campaign.delete")
    expect(table.token("nives")).to_have_count(0)


def test_a_damaged_file_is_named_and_the_page_goes_on_once_it_is_restored(visit, tmp_path):
    (tmp_path / "campaigns.sqlite").write_bytes(b"not a database, " * 100)
    with Service("--data", tmp_path) as service:
        table = visit(service.link, storage={}, ready=False)
        expect(table.notice).to_contain_text("campaigns.sqlite is damaged")
        assert main(["restore", str(SAMPLE), "--data", str(tmp_path)]) == 0
        expect(table.token("nives")).to_be_visible(timeout=15_000)
        expect(table.notice).not_to_contain_text("damaged")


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
        service.start()
        expect(table.notice).to_be_empty(timeout=20_000)
        table.does(table.drag, "rat", table.token("hag"))
        assert ["hag", "rat"] in table.melees()
