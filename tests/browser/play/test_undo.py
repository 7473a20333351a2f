"""Undo, Redo and a card's "Take back", with what dnd5e spent and began."""

import pytest

from standin import actors, items
from support.module import cards, press

WEB = items.spell("Web", 2, 60, ("cube", 20), minutes=60, concentration=True)
WIZARD = "standin.actor('Wizard')"
TAKE_BACK = ".chat-log [data-mischia=take_back]"


def begin(fight, *gear, lang="en"):
    fight.token(actors.wizard(WEB, *gear), (200, 300), owner="anna")
    fight.token(actors.goblin(), (1200, 200))
    fight.token(actors.ogre(), (500, 1000))
    fight.combat({"Wizard": 20, "Ogre": 15, "Goblin": 10})
    return fight.join("gm", lang=lang), fight.join("anna", lang=lang)


def cast(user, spell, at="Goblin"):
    user.target(at)
    user.use(spell, by="Wizard")
    if at != "Goblin":  # Anywhere else it would catch the wizard or a friend, and she goes ahead.
        user.click(user.page.locator(".mischia-choice").first)


def slots(client, level):
    return client.js(f"{WIZARD}.system.spells.spell{level}.value")


def concentration(client):
    return client.js(f"[...{WIZARD}.concentration.items].map(({{ name }}) => name)")


def tracker(gm, name):
    gm.click(gm.page.locator("#combat").get_by_role("button", name=name, exact=True))


def lasting(fight, gm):
    return [effect["name"] for effect in fight.view(gm)["effects"]]


def test_undo_takes_back_the_fireball_and_not_the_fog_before_it(each_dnd5e):
    fight = each_dnd5e
    gm, anna = begin(fight)
    full = slots(gm, 3)
    cast(anna, "Fog Cloud")
    gm.next_round()
    cast(anna, "Fireball", "Ogre")
    assert anna.page.locator(TAKE_BACK).count() == 0
    tool = gm.page.locator("[data-tool=mischia-controls-undo]")
    assert tool.get_attribute("aria-label") == "Mischia · Undo: Fireball (Wizard)"

    tracker(gm, "Undo: Fireball (Wizard)")
    assert (slots(gm, 3), concentration(gm), lasting(fight, gm)) == (full, ["Fog Cloud"], ["Fog Cloud"])
    assert cards(gm)[-1] == "Wizard gets back what Fireball spent."
    assert "Fireball" in cards(anna)[-1]
    assert cards(anna)[-2].endswith("Taken back")
    assert anna.page.locator(".mischia-undone button:visible").count() == 0

    tracker(gm, "Redo: Fireball (Wizard)")
    assert (slots(gm, 3), anna.page.locator(".mischia-undone").count()) == (full - 1, 0)


def test_the_gm_is_told_of_the_concentration_that_a_mistake_ended(fight):
    gm, anna = begin(fight)
    full = slots(gm, 2)
    cast(anna, "Fog Cloud")
    cast(anna, "Web", "Ogre")
    tracker(gm, "Undo: Web (Wizard)")
    assert (slots(gm, 2), concentration(gm), lasting(fight, gm)) == (full, [], [])
    assert cards(gm)[-1].count("Fog Cloud") == 1
    assert "Fog Cloud" not in cards(anna)[-1]

    tracker(gm, "Redo: Web (Wizard)")
    assert (slots(gm, 2), concentration(gm), lasting(fight, gm)) == (full - 1, ["Web"], ["Web"])
    gm.run(f"{WIZARD}.endConcentration()")
    assert lasting(fight, gm) == []


@pytest.mark.parametrize("held_back", [None, "at once", "preamble", "late"])
def test_a_card_takes_back_its_own_use_once_and_leaves_what_came_after(fight, held_back):
    if held_back:
        fight.other_module("midi-qol", concentration=held_back)
    gm, anna = begin(fight)
    full = slots(gm, 1)
    cast(anna, "Fog Cloud")
    gm.next_turn()
    gm.drag("Ogre", beside="Wizard")
    gm.page.locator(TAKE_BACK).dblclick()
    fight.settle()
    assert (slots(gm, 1), concentration(gm), lasting(fight, gm)) == (full, [], [])
    assert fight.melees(anna) == [["Ogre", "Wizard"]]
    assert gm.page.locator(TAKE_BACK).count() == 0


@pytest.mark.parametrize("how", ["card", "sheet", "card, then deleted", "deleted"])
def test_a_slot_comes_back_just_once_whatever_was_done_by_hand(fight, how):
    gm, anna = begin(fight)
    full = slots(gm, 3)
    cast(anna, "Fireball")
    if "card" in how:
        anna.card("refundResource")
    if how == "sheet":
        anna.run(f"{WIZARD}.update({{ 'system.spells.spell3.value': {full} }})")
    if "deleted" in how:
        gm.run("game.messages.contents.at(-1).delete()")
    tracker(gm, "Undo: Fireball (Wizard)")
    assert slots(gm, 3) == full
    tracker(gm, "Redo: Fireball (Wizard)")
    assert slots(gm, 3) == full - (how == "deleted")


def test_a_potion_that_was_used_up_comes_back(fight):
    drink = items.activity("utility", consumption={"targets": [{"type": "itemUses", "value": "1"}]})
    potion = items.item("Tonic", "consumable", [drink], uses={"spent": 0, "max": "1", "autoDestroy": True})
    gm, anna = begin(fight, potion)
    has = f"{WIZARD}.items.some(({{ name }}) => name === 'Tonic')"
    anna.use("Tonic")
    assert not gm.js(has)
    press(gm, "take_back")
    assert gm.js(has)
    tracker(gm, "Redo: Tonic (Wizard)")
    assert not gm.js(has)


def test_redo_spends_no_slot_that_is_not_there(fight):
    gm, anna = begin(fight)
    cast(anna, "Fireball")
    press(gm, "take_back")
    gm.run(f"{WIZARD}.update({{ 'system.spells.spell3.value': 0 }})")
    tracker(gm, "Redo: Fireball (Wizard)")
    assert (slots(gm, 3), cards(gm)[-1]) == (0, "Wizard can no longer pay for Fireball, so nothing is spent.")


def test_a_use_that_is_too_old_stands(fight):
    gm, anna = begin(fight)
    cast(anna, "Fog Cloud")
    for zone in [zone["id"] for zone in fight.view(gm)["zones"] if zone["name"] in ("Kitchen", "Mud")] * 11:
        fight.act(gm, "place", actor="Ogre", zone=zone)
    press(gm, "take_back")
    assert "too long ago" in gm.notifications()[-1]
    assert concentration(gm) == ["Fog Cloud"]


@pytest.mark.parametrize("secret", ["hidden", "whispered"])
def test_players_hear_nothing_of_a_use_that_they_did_not_see(fight, secret):
    fight.token(actors.wizard(), (200, 300), hidden=secret == "hidden")
    fight.token(actors.fighter(), (1200, 200), owner="anna")
    fight.combat({"Wizard": 20, "Fighter": 10})
    gm, anna = fight.join("gm"), fight.join("anna")
    if secret == "whispered":
        gm.run("game.settings.set('core', 'messageMode', 'gm')")
    cast(gm, "Fireball", "Fighter")
    gm.run("standin.find('Wizard').update({ hidden: false })")
    seen = len(cards(anna))
    tracker(gm, "Undo: Fireball (Wizard)")
    tracker(gm, "Redo: Fireball (Wizard)")
    assert len(cards(anna)) == seen


def test_a_lasting_effect_finds_its_spell_under_any_name(fight):
    gm, anna = begin(fight)
    cast(anna, "Cloudkill")
    anna.run("standin.item('Wizard', 'Cloudkill').update({ name: 'Green death' })")
    gm.next_turn()
    gm.drag("Ogre", beside="Goblin")
    assert cards(anna)[-1].endswith("Damage: Cloudkill")
