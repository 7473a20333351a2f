"""Melees and lasting effects on the canvas and in the tracker, and the one-click buttons."""

import pytest

from standin import actors
from support.module import choose, prompts
from support.windows import standing, tool, words, written


@pytest.fixture
def world(make):
    """A wizard and a cleric, each beside a foe, and two hidden goblins who act first."""
    world = make()
    world.zones({"Kitchen": (0, 0, 1000, 1500), "Hall": (1000, 0, 1000, 1500)})
    world.token(actors.wizard(), (300, 300), owner="anna")
    world.token(actors.ogre(), (450, 350))
    world.token(actors.cleric(), (300, 1100), owner="anna")
    world.token(actors.goblin(), (400, 1100))
    world.token(actors.monk(), (1500, 700))
    world.token(actors.goblin("Sneak"), (1600, 700), hidden=True)
    world.token(actors.goblin("Lurk"), (200, 300), hidden=True)
    world.combat({"Wizard": 20, "Sneak": 19, "Monk": 14, "Cleric": 12, "Ogre": 10, "Goblin": 8, "Lurk": 6})
    return world


@pytest.fixture
def gm(world):
    gm = world.join("gm")
    for melee in (["Wizard", "Ogre", "Lurk"], ["Cleric", "Goblin"], ["Monk", "Sneak"]):
        world.act(gm, "merge", creatures=melee)
    return gm


@pytest.fixture
def anna(world, gm):
    return world.join("anna")


def press(client, token, name):
    client.click(client.hud(token).get_by_role("button", name=name))


def test_melees_have_the_same_letters_for_all_and_hint_at_nobody_hidden(gm, anna):
    monk = "+3 Unarmored Movement +15 ft"
    seen = {"Wizard": "A", "Ogre": "A", "Cleric": "B", "Goblin": "B"}
    assert standing(anna) == seen | {"Monk": monk}
    assert standing(gm) == seen | {"Lurk": "A", "Monk": f"C {monk}", "Sneak": "C"}
    assert "".join(words(anna, "over")) == "AABB"
    assert "".join(words(gm, "over")) == "AAABBCC"
    assert anna.page.get_by_label("Melee A, with Ogre", exact=True).count() == 1
    assert not any(name in anna.page.content() for name in ("Sneak", "Lurk", "Kitchen", "Hall"))


def test_a_folded_group_shows_its_members_melees_and_a_shared_adjustment(make):
    world = make()
    monk = world.actor(actors.monk())
    for name, x in [("One", 300), ("Two", 900), ("Three", 1500)]:
        world.token(monk, (x, 300), name=name, actorLink=False, hidden=name == "Three")
        world.token(actors.goblin(f"Foe {name}"), (x + 100, 300))
    world.token(actors.wizard(), (300, 1200), owner="anna")
    world.combat(
        {"Wizard": 20, "One": 12, "Two": 12, "Three": 12, "Foe One": 3, "Foe Two": 2, "Foe Three": 1}
    )
    gm, anna = world.join("gm"), world.join("anna")
    for name in ("One", "Two", "Three"):
        world.act(gm, "merge", creatures=[name, f"Foe {name}"])

    def header(client):
        return client.page.locator(".group-header .mischia-standing")

    assert " ".join(header(gm).inner_text().split()) == "A B C +3 Unarmored Movement +15 ft"
    assert " ".join(header(anna).inner_text().split()) == "A B +3 Unarmored Movement +15 ft"
    gm.click(".group-header")
    assert not header(gm).is_visible()
    assert standing(gm)["Two"].startswith("B +3")


def test_a_letter_follows_its_token_and_survives_a_change_of_scene(world, gm, anna):
    anna.drag("Wizard", (300, 330))
    assert ("A", 335, 295) in written(anna, "over")
    before = written(anna, "over")
    anna.view(world.scene("Elsewhere"))
    assert words(anna, "over") == []
    anna.view("Scene")
    assert written(anna, "over") == before
    gm.end_combat()
    assert words(anna, "over") == words(gm, "over") == words(gm, "ground") == []


def test_a_token_out_of_a_players_sight_leaves_no_trace(anna):
    anna.js("() => { standin.find('Ogre').object.visible = false; Hooks.callAll('sightRefresh'); }")
    assert words(anna, "over") == ["B", "B"]


def test_zones_are_drawn_for_players_only_by_the_setting(gm, anna):
    assert (words(gm, "ground"), words(anna, "ground")) == (["Hall", "Kitchen"], [])
    gm.run("game.settings.set('mischia', 'player_zones', 'shown')")
    assert words(anna, "ground") == ["Hall", "Kitchen"]


def test_a_spell_zone_is_drawn_moved_and_ended(world, gm, anna):
    anna.target("Monk")
    anna.use("Cloudkill", by="Wizard")
    choose(anna, "Go ahead")
    assert words(anna, "ground") == ["Blocks sight"]
    assert "Cloudkill · Blocks sight" in words(gm, "ground")
    assert written(anna, "ground")[0][1] > 1000
    assert anna.page.locator(".mischia-effect").count() == 0

    gm.page.get_by_label("Move to…").select_option(label="Kitchen")
    world.until(lambda: written(anna, "ground")[0][1] < 1000)
    gm.click(gm.button("End Cloudkill"))
    assert (words(anna, "ground"), world.view(gm)["effects"]) == ([], [])


def test_an_aura_follows_its_bearer_for_the_gm(world, gm, anna):
    anna.use("Spirit Guardians", by="Cleric")
    [(name, x, _)] = written(gm, "under")
    assert (name, x, words(anna, "under")) == ("Spirit Guardians", 300, [])
    gm.drag("Cleric", (700, 800))
    assert written(gm, "under")[0][1] == 700
    gm.click(gm.button("End Spirit Guardians"))
    assert words(gm, "under") == []


def test_dash_and_disengage_are_one_click_each(world, gm, anna):
    press(anna, "Wizard", "Dash")
    press(anna, "Wizard", "Disengage")
    allowance = world.allowance(gm, "Wizard")
    assert (allowance["moves"], allowance["disengaged"], anna.clicks) == (2, True, 2)


def test_a_player_pushes_their_target_and_the_gm_undoes_it(world, gm, anna):
    press(anna, "Cleric", "Push")
    assert anna.notifications() == ["First target whom you mean."]
    anna.target("Goblin")
    press(anna, "Cleric", "Push")
    gm.click(".chat-log [data-mischia=allow]")  # It takes the GM's word.
    assert world.melees(anna) == [["Ogre", "Wizard"]]
    tool(gm, "controls-undo")
    assert ["Cleric", "Goblin"] in world.melees(anna)

    press(gm, "Goblin", "Push out of the melee")
    assert world.melees(anna) == [["Ogre", "Wizard"]]
    gm.click(gm.page.locator("#combat").get_by_role("button", name="undo"))
    assert anna.position("Goblin") == (400, 1100)


def test_only_the_next_drop_is_a_teleport(world, gm, anna):
    press(anna, "Wizard", "Teleport")
    assert anna.hud("Wizard").locator("[aria-pressed=true]").count() == 1
    anna.drag("Wizard", (1500, 200))
    assert (world.zone_of(gm, "Wizard"), world.allowance(gm, "Wizard")["moves"]) == ("Hall", 1)
    assert prompts(gm) == []
    anna.drag("Wizard", (800, 700))
    assert (world.zone_of(gm, "Wizard"), world.allowance(gm, "Wizard")["moves"]) == ("Kitchen", 0)


def test_a_teleport_that_is_called_off_leaves_a_flier_flying(world, anna):
    world.change("Wizard", {"movementAction": "fly"})
    for expected in ("blink", "fly"):
        press(anna, "Wizard", "Teleport")
        assert world.stored("Wizard")["movementAction"] == expected


def test_tight_formation(world):
    gm, anna = world.join("gm"), world.join("anna")
    world.act(gm, "split", creatures=["Wizard"])
    world.act(gm, "split", creatures=["Cleric"])
    anna.target("Cleric")
    press(anna, "Wizard", "Tight formation")
    assert ["Cleric", "Wizard"] in world.melees(anna)
    assert world.allowance(gm, "Wizard")["moves"] == 1


def test_the_tracker_says_when_mischia_is_paused(world, gm, anna, service):
    service.kill()
    world.await_status("down")
    assert "paused" in anna.page.locator(".mischia-strip").inner_text()
    gm.click(gm.page.locator("#combat").get_by_role("button", name="Connect"))
    assert gm.page.locator("#mischia-connection").is_visible()
