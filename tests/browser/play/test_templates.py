"""The template that an area leaves on the canvas, and how long it stays."""

import pytest

from standin import actors, items
from support.module import choose, press, templates


def battle(fight):
    fight.token(actors.wizard(items.SPIRIT_GUARDIANS), (150, 300), owner="anna")
    fight.token(actors.goblin("Bog"), (1300, 300))
    fight.token(actors.goblin("Cur"), (1700, 300))
    fight.token(actors.wizard(name="Lurker"), (1900, 700), hidden=True, disposition=-1)
    fight.combat({"Wizard": 20, "Bog": 8, "Cur": 7, "Lurker": 6})
    return fight.join("gm"), fight.join("anna")


def cast(client, spell, at="Bog", **options):
    client.target(at)
    client.use(spell, **options)


def centres(client):
    places = ((each["item"], each.get("shapes", [each])[0]) for each in templates(client))
    return [(item, place["x"], place["y"]) for item, place in places]


@pytest.mark.parametrize(("foundry", "dnd5e"), [(13, 5), (14, 5), (14, 6)])
def test_a_template_is_what_the_running_dnd5e_would_make_and_goes_with_the_turn(make_fight, foundry, dnd5e):
    fight = make_fight(foundry=foundry, dnd5e=dnd5e)
    gm, anna = battle(fight)
    cast(anna, "Fireball", slot=4)
    [template] = templates(gm)
    item = anna.js("standin.item('Wizard', 'Fireball').uuid")
    activity = anna.js("(item) => fromUuidSync(item).system.activities.contents[0].uuid", item)
    source = {"activity": activity, "origin": fight.uuids["Wizard"]} if dnd5e == 6 else {"origin": activity}
    assert template["flags"]["dnd5e"].items() >= {"item": item, "spellLevel": 4, **source}.items()
    if foundry == 13:
        assert [template[key] for key in ("t", "x", "y", "distance")] == ["circle", 1500, 300, 20]
    else:
        assert template["shapes"] == [{"type": "circle", "x": 1500, "y": 300, "radius": 400}]
    gm.next_turn()
    assert templates(gm) == []
    gm.previous_turn()
    assert templates(gm) == []


@pytest.mark.parametrize("spell", ["Fireball", "Cloudkill"])
def test_undo_and_take_back_remove_it_and_redo_brings_it_back(either, spell):
    gm, anna = battle(either)
    cast(anna, spell)
    either.act(gm, "undo")
    assert templates(gm) == []
    either.act(gm, "redo")
    assert centres(gm) == [(spell, 1500, 300)]
    press(gm, "take_back")
    assert templates(gm) == []


def test_a_clouds_template_moves_and_ends_with_it(either):
    gm, anna = battle(either)
    cast(anna, "Cloudkill")
    gm.next_round()
    cast(anna, "Cloudkill", "Wizard")
    choose(anna, "Go ahead")
    assert centres(gm) == [("Cloudkill", 150, 300)]
    [effect] = either.view(gm)["effects"]
    either.act(gm, "shift", effect=effect["id"], target="Bog")
    assert centres(gm) == [("Cloudkill", 1500, 300)]
    either.act(gm, "end", effect=effect["id"])
    assert templates(gm) == []
    either.act(gm, "undo")
    assert centres(gm) == [("Cloudkill", 1500, 300)]
    anna.run("standin.actor('Wizard').concentration.effects.first().delete()")
    assert templates(gm) == []


def test_an_auras_template_follows_its_bearer_into_hiding_and_goes_with_the_fight(either):
    gm, anna = battle(either)
    anna.use("Spirit Guardians")
    anna.drag("Wizard", (500, 900))
    assert centres(anna) == [("Spirit Guardians", 500, 900)]
    gm.run("standin.find('Wizard').update({ hidden: true })")
    assert [each["hidden"] for each in templates(anna)] == [True]
    gm.end_combat()
    assert templates(gm) == []


def test_one_that_is_deleted_by_hand_stays_deleted_and_the_spell_lasts(fight):
    gm, anna = battle(fight)
    cast(anna, "Cloudkill")
    anna.run("canvas.scene.regions.contents.at(-1).delete()")
    gm.next_round()
    assert (templates(gm), len(fight.view(gm)["effects"])) == ([], 1)


def test_a_hidden_casters_template_is_hidden(either):
    gm, anna = battle(either)
    cast(gm, "Fireball", "Wizard", by="Lurker")
    assert [each["hidden"] for each in templates(anna)] == [True]


def test_the_gm_places_it_for_a_player_who_may_not(either):
    gm, anna = battle(either)
    anna.js("void (game.user.can = () => false)")
    cast(anna, "Fireball")
    assert [each.get("ownership") for each in templates(gm)] == [None]


def test_a_template_cannot_be_made_a_zone(fight):
    gm, anna = battle(fight)
    cast(anna, "Fireball")
    gm.select(gm.js("canvas.scene.regions.contents.at(-1).uuid"))
    gm.click(gm.button("Make zones of the selection"))
    assert [zone["name"] for zone in fight.view(gm)["zones"]] == ["Kitchen", "Hall", "Mud", ""]
