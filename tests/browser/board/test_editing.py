"""Building a fight on the page."""

import json

import pytest
from playwright.sync_api import expect

from support import exports

HOSTILE = "<img src=x onerror=alert(1)>"


def add_zone(table, name, *checks):
    table.click("add_zone")
    table.fill(name=name)
    for label in checks:
        table.form.get_by_label(label, exact=True).check()
    table.submit()


def edit(table, creature):
    table.token(creature).click()
    table.panel.locator(".mb-who button").click()


def creature(table, id):
    return next(each for each in table.stored()["table"]["creatures"] if each["id"] == id)


def test_the_words_of_a_range_and_a_change_are_shown_in_italian_and_read_back(visit):
    table = visit(language="it")
    cleric = {
        "changes": [{"source": "slow", "factor": "half"}],
        "items": [{"name": "Cura", "range": "touch"}],
    }
    table.open({"creatures": {"tecla": {"side": "party", **cleric}}})
    table.token("tecla").click()
    table.panel.get_by_role("button", name=table.say("edit", name="tecla")).click()
    expect(table.form.locator("[name=range]")).to_have_value("contatto")
    expect(table.form.locator("[name=change]")).to_have_value("metà")
    table.fill(hp="9")
    table.submit()
    saved = creature(table, "tecla")
    assert (saved["hp"], saved["items"][0]["range"], saved["changes"][0]["factor"]) == (9, "touch", "half")


def test_a_fight_from_nothing(table, assert_replays):
    table.does(table.menu, "new_fight")
    add_zone(table, "Bridge")
    add_zone(table, "Città vecchia", "Bridge", "Difficult terrain")
    table.click("add_creature")
    table.fill(name="Orc", count="3", zone="citta-vecchia", cr="1/2")
    table.submit()
    table.click("add_creature")
    table.fill(name="Nives", side="party", zone="bridge", speed="7,5 m")
    table.click("add_item")
    table.fill(table.form.locator("details").first, name="Hail", range="90 m", shape="cylinder", size="6 m")
    table.click("add_change")
    table.form.get_by_label("From what").fill("Boots")
    table.form.get_by_label("Change", exact=True).fill("+3 m")
    table.submit()
    nives = creature(table, "nives")
    assert (nives["speed"], nives["items"][0]["range"], nives["changes"][0]["feet"]) == (25, 300, 10)

    table.click("initiative")
    table.form.get_by_label("Nives: Total").fill("50")
    table.form.get_by_label("Orc 2: Bonus").fill("25")
    table.submit()
    assert table.order()[:2] == ["Nives", "Orc 2"]
    expect(table.root.locator("[aria-current=true]")).to_contain_text("52 +2")
    table.wield("nives", "Hail")
    table.does(table.floor("citta-vecchia").click)
    expect(table.log).to_contain_text("Targets: Orc")
    assert_replays(table)


def test_edits_and_removals_replay(table, assert_replays):
    edit(table, "ogre")
    table.fill(name="Gorm", initiative="25", speed="20")
    table.form.get_by_label("Hidden from the players").check()
    table.submit()
    expect(table.root.locator(".mb-place", has_text="Gorm")).to_contain_text("13 → 25")
    assert creature(table, "ogre")["speed"] == 20
    edit(table, "wizard")
    table.does(table.click, "delete")
    table.click("edit", name="Latrine")
    table.form.get_by_label("Bedroom", exact=True).uncheck()
    table.form.get_by_label("Kitchen", exact=True).check()
    table.submit()
    expect(table.floor("latrine")).to_have_accessible_name("Latrine, next to Kitchen")
    table.click("edit", name="Muddy yard")
    table.does(table.click, "delete")
    assert "wizard" not in table.zones()
    assert "yard" not in table.zones().values()
    assert_replays(table)


@pytest.mark.parametrize("id", ["wizard", "ranger"])
def test_saving_a_form_unchanged_changes_nothing(table, id):
    before = table.stored()
    edit(table, id)
    table.submit()
    assert table.stored() == before


def test_a_bad_file_or_field_is_explained_in_italian(visit):
    table = visit(language="it")
    table.open(b"creatures:\n  orco: {side: foes}\nsteps:\n  - {do: dash, actor: orko}\n", "lotta.yaml")
    expect(table.notice).to_contain_text(
        "lotta.yaml: riga 4, passo 1, actor: non c'è una creatura con il nome 'orko'. Forse intendevi 'orco'?"
    )
    table.click("add_creature")
    table.fill(name="Imp", speed="svelto")
    table.click("save")
    expect(table.form.get_by_role("alert")).to_have_text(
        "Velocità: 'svelto' non è una lunghezza: scrivila come 9 m o 30 ft"
    )


def test_a_bad_length_keeps_the_form_and_says_why(table):
    table.click("add_creature")
    table.fill(name="Imp", speed="quick")
    table.click("save")
    expect(table.form.get_by_role("alert")).to_contain_text("Speed: 'quick' is not a length")
    expect(table.form.locator("[name=speed]")).to_be_focused()
    table.fill(speed="20")
    table.submit()
    assert creature(table, "imp")["speed"] == 20


def test_rolling_again_starts_the_round_over(table, assert_replays):
    table.click("initiative")
    table.click("roll_again")
    table.form.get_by_label("Hag: Total").fill("40")
    table.submit()
    expect(table.panel).to_contain_text("Hag")
    expect(table.panel).to_contain_text("Moves left: 1")
    expect(table.root.locator(".mb-round strong")).to_have_text("1")
    assert_replays(table)
    table.does(table.undo)
    assert table.order()[0] == "Ilaria"


def test_a_character_dropped_on_a_zone_can_cast(table, assert_replays):
    actor = json.dumps(exports.actor("Morgana", exports.FIREBALL, exports.JAVELIN))
    files = table.page.evaluate_handle(
        "text => { const d = new DataTransfer(); d.items.add(new File([text], 'a.json')); return d; }", actor
    )
    table.zone("latrine").dispatch_event("drop", {"dataTransfer": files})
    expect(table.notice).to_contain_text("Added: Morgana.")
    assert (table.zones()["morgana"], creature(table, "morgana")["side"]) == ("latrine", "party")
    table.wield("morgana", "Fireball")
    table.does(table.floor("bedroom").click)
    expect(table.log).to_contain_text("Targets: Hag, Goblin archer.")
    assert_replays(table)


@pytest.mark.srd
def test_real_characters_open_and_replay(table, assert_replays, srd):
    actors = map(json.loads, (srd / "actors-2024.jsonl").read_text(encoding="utf-8").splitlines())
    chosen = [each for each in actors if each["name"] in ("Archmage", "Lich")]
    table.open(chosen)
    expect(table.notice).to_contain_text("Lich")
    edit(table, "lich")
    table.submit()
    table.panel.get_by_role("searchbox").fill("light")
    expect(table.panel.locator(".mb-item")).to_contain_text(["Lightning Bolt", "Chain Lightning"])
    table.wield("archmage", "Cone Of Cold")
    table.goes_ahead(table.panel.locator(".mb-row").first.click)
    assert_replays(table)


def test_a_bad_file_changes_nothing(table):
    before = table.stored()
    table.open(b"creatures: {imp: {side: foes, sped: 20}}", "mine.yaml")
    expect(table.notice).to_contain_text("mine.yaml")
    expect(table.notice).to_contain_text("sped")
    table.click("close")
    table.open(b" " * 5_000_000)
    expect(table.notice).to_contain_text("larger than 4 MB")
    assert table.stored() == before


def test_a_hostile_name_stays_text(table, assert_replays):
    players = table.players()
    table.menu("options")
    table.fill(title=HOSTILE, player_zones="shown")
    table.submit()
    add_zone(table, HOSTILE, "Kitchen")
    table.click("add_creature")
    table.fill(name=HOSTILE, zone="kitchen")
    table.click("add_item")
    item = table.form.locator("details").first
    table.fill(item, name=HOSTILE, range="120", shape="sphere", size="20")
    item.get_by_label("makes a zone").check()
    table.submit()
    imp, lair = "img-src-x-onerror-alert-1-2", "img-src-x-onerror-alert-1"

    def shown(place):
        expect(place).to_contain_text(HOSTILE)
        assert place.page.locator("img").count() == 0

    table.wield(imp, HOSTILE)
    shown(table.prompt)
    table.goes_ahead(table.floor("yard").click)
    table.keep_no_turns()
    table.does(table.drag, imp, table.token("fighter"))
    table.drag(imp, table.floor(lair))
    shown(table.prompt)
    table.click("allow")
    expect(table.prompt).to_have_attribute("data-state", "question")
    for place in (table.prompt, table.panel, table.log, table.bar, table.token(imp), table.zone(lair)):
        shown(place)
    for place in (players.named(HOSTILE), players.log, players.zone(lair), players.root.locator(".mb-order")):
        shown(place)
    table.click("initiative")
    shown(table.form)
    table.click("cancel", table.form)
    assert table.page.title() == f"{HOSTILE} · Mischia"
    assert_replays(table)


def test_a_portrait_is_never_fetched(table):
    pixel = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>"
    portraits = {"imp": "tokens/imp.png", "elf": pixel}
    table.open({"creatures": {id: {"side": id, "portrait": each} for id, each in portraits.items()}})
    expect(table.token("imp").locator(".mb-likeness")).to_have_text("Im")
    expect(table.root.locator(".mb-map img")).to_have_attribute("src", pixel)
