"""A fight in the theatre of the mind: a scene with no map, and the board in a window."""

import re

import pytest
from playwright.sync_api import expect

from mischia.words import catalogue
from standin import actors, items
from support.board import Board
from support.module import answer
from support.windows import close_windows, name_zones, open_connection, standing, tool, zone_row

EVIL = "<img src=x onerror=alert(1)>"


def open_board(client):
    tool(client, "controls-board")
    return Board(client.page)


@pytest.mark.parametrize("language", ["en", "it"])
def test_a_whole_fight(world, language):
    word = catalogue(language)["board"]
    world.token(actors.wizard(), (200, 200), owner="anna")
    world.token(actors.fighter(), (500, 200), owner="anna")
    world.token(actors.ogre(EVIL), (900, 250))
    world.token(actors.goblin(), (1300, 200))
    world.token(actors.goblin("Lurker"), (1600, 200), hidden=True)
    world.combat({"Fighter": 18, "Wizard": 15, EVIL: 14, "Goblin": 13, "Lurker": 5}, started=False)
    wizard, fighter, ogre, goblin, lurker = map(world.id, ["Wizard", "Fighter", EVIL, "Goblin", "Lurker"])
    gm, anna = world.join("gm", lang=language), world.join("anna", lang=language)

    tool(gm, "zones-title")
    name_zones(gm, "Cucina", "Camera", "Latrina")
    close_windows(gm)
    kitchen, bedroom, latrine = (zone["id"] for zone in world.view(gm)["zones"])
    board, hers = open_board(gm), open_board(anna)

    def step():
        board.press(word["next_turn"])
        world.settle()

    def drag(which, creature, onto):
        which.drag(creature, onto)
        world.settle()

    # The GM sets the scene.
    for creature, zone in [(goblin, latrine), (lurker, latrine)]:
        board.settle()
        board.token(creature).click()
        board.panel.get_by_text(word["tab.arrange"]).click()
        board.press(word["tool.place"])
        board.floor(zone).click()
        world.settle()
    assert board.zones() == dict.fromkeys([wizard, fighter, ogre], kitchen) | {
        goblin: latrine,
        lurker: latrine,
    }

    # Round 1. The player engages on her own board, and the wizard slows the ogre.
    step()
    drag(hers, fighter, hers.token(ogre))
    assert board.melees() == hers.melees() == [sorted([fighter, ogre])]
    step()
    hers.wield(wizard, "Ray of Frost")
    hers.token(ogre).click()
    anna.roll()
    assert anna.targets() == [EVIL]
    chill = items.effect("Chill", [("walk", items.ADD, "-10")])
    gm.run(
        "([name, data]) => standin.actor(name).createEmbeddedDocuments('ActiveEffect', [data])", [EVIL, chill]
    )

    # The ogre walks off, and the fighter's player is asked.
    step()
    board.hold(ogre, board.floor(bedroom))
    world.until(lambda: board.marks() == {fighter: "provoked"})
    gm.page.mouse.up()
    answer(anna, "decline")
    assert (board.zones()[ogre], hers.melees()) == (bedroom, [])

    # Round 2. The adviser shows the fighter the way to the goblin, and the GM takes its first step.
    for _ in range(3):
        step()
    assert gm.turn() == (2, "Fighter")
    assert list(gm.initiatives())[2:4] == ["Goblin", EVIL]
    assert standing(anna)[EVIL] == "\N{MINUS SIGN}2 Chill \N{MINUS SIGN}10 ft"
    board.panel.get_by_text(word["tab.how"]).click()
    board.panel.get_by_label(word["whom"]).select_option(label="Goblin")
    expect(board.panel).to_contain_text("Latrina")
    board.press(word["take_step"])
    world.settle()
    assert board.zones()[fighter] == bedroom

    # A fireball on the latrine: the player hears of one goblin.
    step()
    hers.wield(wizard, "Fireball")
    hers.token(goblin).click()
    anna.page.locator(".activity-usage [data-action=ok]").click()
    world.until(lambda: anna.targets() == ["Goblin"])
    world.settle()
    assert "Lurker" in gm.chat()[-1]["text"]
    gm.status("Goblin", "dead")
    assert hers.token(lurker).count() == 0
    assert not re.search("Lurker|Cucina|Camera|Latrina", anna.page.content())

    for client in (gm, anna):
        expect(Board(client.page).token(ogre)).to_contain_text(EVIL)
        assert client.page.locator("img[src=x]").count() == 0
    gm.end_combat()
    expect(hers.root).to_have_count(0)


def test_a_flyer_takes_off_and_a_grappler_holds(world):
    world.token(actors.fighter(), (500, 200), owner="anna")
    world.token(actors.goblin(), (600, 200))
    world.token(actors.dragon(), (1300, 200))
    world.combat({"Fighter": 18, "Goblin": 13, "Dragon": 5})
    fighter, goblin, flyer = map(world.id, ["Fighter", "Goblin", "Dragon"])
    gm, anna = world.join("gm"), world.join("anna")
    board, hers = open_board(gm), open_board(anna)

    board.token(flyer).click()
    board.press("Take off")
    expect(hers.token(flyer)).to_contain_text("aloft")
    board.press("Legendary move")
    expect(board.panel).to_contain_text("Its next move is free")

    hers.panel.get_by_text("Mount, grapple or swallow").click()
    hers.press("Grapple Goblin")
    gm.page.locator(".chat-log [data-mischia=allow]").dispatch_event("click")  # It takes the GM's word.
    expect(board.token(goblin)).to_contain_text("held by Fighter")
    assert board.melees() == [sorted([fighter, goblin])]
    assert board.root.locator(".mb-hp").count() == 0
    hers.press("Let go of Goblin")
    expect(board.token(goblin).locator(".mb-status")).to_have_count(0)


def test_combatants_need_no_tokens_and_the_board_pauses_with_the_service(world, service):
    ids = [world.actor(actor).split(".")[1] for actor in (actors.fighter(), actors.ogre())]
    combatants = [
        {"_id": f"combatant000000{at}", "actorId": id_, "initiative": 9 - at} for at, id_ in enumerate(ids)
    ]
    world.combat({}, combatants=combatants, scene=None)
    fighter, ogre = (each["_id"] for each in combatants)
    gm = world.join("gm")
    board = open_board(gm)
    board.drag(fighter, board.token(ogre))
    world.until(lambda: board.melees() == [[fighter, ogre]])

    close_windows(gm)
    board = open_board(gm)
    service.kill()
    expect(board.root).to_contain_text("paused")
    assert board.melees() == [[fighter, ogre]]


@pytest.mark.parametrize("language", ["en", "it"])
def test_every_window_is_worded_and_keeps_names_as_text(world, language):
    world.change(world.scene_uuid, {"name": EVIL})
    world.zones({EVIL: (0, 0, 1000, 1500), "Hall": (1000, 0, 1000, 1500)})
    evil_spell = items.renamed(items.CLOUDKILL, EVIL) | {"_id": "evilSpell0000000"}
    evil_boots = items.feature(
        "Boots", effects=[items.effect(EVIL, [("walk", items.ADD, "10")], transfer=True)]
    )
    world.token(actors.wizard(evil_spell, evil_boots), (300, 300))
    world.token(actors.ogre(EVIL), (450, 350))
    world.combat({"Wizard": 15, EVIL: 10})
    gm = world.join("gm", lang=language)
    world.act(gm, "merge", creatures=["Wizard", EVIL])
    gm.target(EVIL)
    gm.use(EVIL, by="Wizard")
    gm.click(gm.page.locator(".mischia-choice").first)  # Go ahead, though it catches her too.
    gm.hud("Wizard")

    gm.run("(name) => standin.item('Wizard', name).sheet.render({force: true})", EVIL)
    for opener in (
        ".mischia-override button",
        "[data-tool=mischia-zones-title]",
        "[data-tool=mischia-controls-board]",
    ):
        gm.page.locator(opener).dispatch_event("click")
    for choice in gm.page.locator("select:has([value=by_hand])").all():
        choice.select_option("by_hand", force=True)
    open_connection(gm)
    expect(zone_row(gm, EVIL)).to_have_count(1)
    assert gm.page.locator(".mischia-window").count() == 4
    assert "MISCHIA." not in gm.page.content()
    assert gm.page.locator("img[src=x]").count() == 0
