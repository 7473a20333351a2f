"""Using spells, weapons and features: range, aim, targets, and the rolls that follow."""

import pytest

from standin import actors, items
from standin.packs import Packs
from support.module import cards, choose, press, prompts

SPELLS = ["fireball", "lightning-bolt", "burning-hands", "ray-of-frost"]


def slots(client, level, who="Wizard"):
    return client.js(f"standin.actor('{who}').system.spells.spell{level}.value")


def last(client, kind="usage"):
    return [each for each in client.chat() if kind in (each["type"], each["roll"])][-1]


def cast_the_four(fight, wizard, ogre, goblin):
    """The wizard is dragged into a melee and casts each kind of area, and a ray that slows."""
    fight.token(wizard, (200, 300), owner="anna", name="Wizard")
    fight.token(ogre, (700, 400), name="Ogre")
    goblin = fight.actor(goblin)
    for name, at in {"Ash": (300, 1200), "Bog": (700, 1200), "Cur": (1400, 300), "Dun": (1800, 300)}.items():
        fight.token(goblin, at, name=name)
    fight.combat({"Ogre": 15, "Wizard": 14.5, "Ash": 9, "Bog": 8, "Cur": 7, "Dun": 6})
    gm, anna = fight.join("gm"), fight.join("anna")
    gm.next_turn()
    anna.drag("Wizard", beside="Ogre")
    assert fight.melees(anna) == [["Ogre", "Wizard"]]

    def hit():
        assert anna.targets() == last(gm)["targets"]
        return anna.targets()

    anna.target("Cur")
    anna.use("fireball")
    assert (hit(), anna.clicks) == (["Cur", "Dun"], 0)
    anna.use("burning-hands")
    assert (hit(), anna.clicks) == (["Ogre"], 0)
    anna.use("lightning-bolt")
    choose(anna, "Ogre", "Bog")
    assert (hit(), anna.clicks) == (["Bog", "Ogre"], 2)
    assert "100 ft line, halved to 50: zone" in cards(anna)[-1]
    anna.target("Ogre")
    anna.use("ray-of-frost")
    anna.roll()
    assert (hit(), last(gm, "attack")["targets"]) == (["Ogre"], ["Ogre"])
    assert not anna.js("Boolean(canvas._placing)")
    assert anna.page.locator("[data-action=placeTemplate]").count() == 0

    gm.card("applyEffect")
    assert gm.initiatives()["Ogre"] == 15
    gm.next_round()
    assert (anna.initiatives()["Ogre"], anna.turn()) == (13, (2, "Wizard"))


@pytest.mark.parametrize(("foundry", "dnd5e"), [(13, 5), (14, 5), (14, 6)])
def test_four_spells_from_a_melee(make_fight, foundry, dnd5e):
    fight = make_fight(foundry=foundry, dnd5e=dnd5e)
    cast_the_four(fight, actors.wizard(), actors.ogre(), actors.goblin())


@pytest.mark.srd
@pytest.mark.parametrize(("foundry", "edition"), [(13, 2014), (14, 2024)])
def test_four_spells_with_the_real_documents(make_fight, srd, foundry, edition):
    packs = Packs(srd, edition)
    wizard = actors.hero("Wizard", *map(packs.item, SPELLS), job="Wizard")
    goblin = packs.actor("Goblin" if edition == 2014 else "Goblin Warrior")
    cast_the_four(make_fight(foundry=foundry), wizard, packs.actor("Ogre"), goblin)


def test_players_get_no_hint_of_the_hidden_and_the_gm_can_damage_them(each_dnd5e):
    fight = each_dnd5e
    fight.token(actors.wizard(), (200, 300), owner="anna")
    goblin = fight.actor(actors.goblin())
    for index, name in enumerate(["Ash", "Bog", "Lurker", "Spare"]):
        fight.token(goblin, (1200 + 200 * index, 300), name=name, hidden=index > 1)
    fight.combat({"Wizard": 20, "Ash": 9, "Bog": 8, "Lurker": 7})
    gm, anna = fight.join("gm"), fight.join("anna")
    anna.use("Fireball")
    assert prompts(anna) == [
        "Choose where to aim. Wizard ally Ash Bog Range 150 ft: far · 20 ft sphere: zone"
    ]
    choose(anna, "Ash")
    anna.target("Wizard")
    anna.card("rollDamage")
    anna.roll()
    assert last(anna)["targets"] == last(anna, "damage")["targets"] == ["Ash", "Bog"]
    assert "Lurker" not in anna.page.inner_text("body")
    public = anna.js("JSON.stringify(game.messages.filter((message) => !message.whisper.length))")
    assert fight.id("Lurker") not in public
    assert cards(gm)[-1] == "Also caught, unseen by the players: Lurker. Saving throw: Lurker"
    assert last(gm, "damage")["targets"] == ["Ash", "Bog", "Lurker"]
    press(gm, "save")
    gm.roll()
    assert last(gm, "save")["whisper"] == ["gm"]


def test_the_dead_and_markers_are_not_hit_and_the_dying_are(fight):
    fight.token(actors.wizard(), (200, 300), owner="anna")
    for index, actor in enumerate(
        [actors.goblin(), actors.spiritual_weapon(), actors.rogue(), actors.ogre()]
    ):
        fight.token(actor, (1100 + 240 * index, 300))
    fight.combat({"Wizard": 20, "Goblin": 9, "Rogue": 8, "Ogre": 7})
    gm = fight.join("gm")
    gm.status("Goblin", "dead")
    gm.run("standin.actor('Rogue').update({'system.attributes.hp.value': 0})")
    gm.target("Ogre")
    gm.use("Fireball", by="Wizard")
    choose(gm, "Go ahead")
    assert gm.targets() == ["Ogre", "Rogue"]


def test_a_cone_spares_its_caster_and_a_fireball_does_not(fight):
    fight.token(actors.wizard(), (200, 300), owner="anna")
    fight.token(actors.monk(), (700, 300))
    fight.token(actors.goblin(), (200, 900))
    fight.combat({"Wizard": 30, "Monk": 9, "Goblin": 8})
    gm = fight.join("gm")
    gm.drag("Monk", beside="Wizard")
    gm.drag("Goblin", beside="Wizard")
    gm.use("Burning Hands", by="Wizard")
    choose(gm, "Go ahead")
    assert gm.targets() == ["Goblin", "Monk"]
    gm.use("Fireball", by="Wizard")
    choose(gm, "Kitchen")
    assert gm.targets() == ["Goblin", "Monk", "Wizard"]


def test_nothing_is_spent_on_a_refusal_or_a_closed_question_and_the_gm_can_allow_it(fight):
    fight.token(actors.wizard(), (200, 300), owner="anna")
    fight.token(actors.ogre(), (1500, 400))
    fight.combat({"Wizard": 20, "Ogre": 7})
    gm, anna = fight.join("gm"), fight.join("anna")
    anna.use("Fireball")
    anna.click(".mischia-prompt [data-action=close]")
    anna.target("Ogre")
    anna.use("Haste", slot=4)
    assert (slots(anna, 3), slots(anna, 4), anna.chat()) == (4, 4, [])
    anna.use("Lightning Bolt", slot=6)
    assert (slots(anna, 6), anna.notifications()[-1]) == (
        4,
        "Ogre is out of range (near). Move closer first.",
    )
    assert cards(gm)[-1] == "Lightning Bolt Ogre is out of range (near). Go to Hall first. Allow anyway"
    press(gm, "allow")
    assert (slots(anna, 6), last(anna)["targets"], last(anna)["author"]) == (3, ["Ogre"], "anna")
    assert "Spell level 6: 3 melees" in cards(anna)[-1]
    anna.target()
    anna.card("rollDamage")
    anna.roll()
    assert last(gm, "damage")["targets"] == ["Ogre"]


def test_the_attack_dialog_has_the_mode_and_the_disadvantage_ready(each_dnd5e):
    fight = each_dnd5e
    fight.token(actors.fighter(), (200, 300), owner="anna")
    fight.token(actors.goblin(), (700, 300))
    fight.token(actors.ogre(), (1500, 400))
    fight.combat({"Fighter": 20, "Goblin": 9, "Ogre": 7})
    fight.join("gm")
    anna = fight.join("anna")
    dialog = anna.page.locator(".roll-configuration")

    def ready():
        found = dialog.locator("select").input_value(), dialog.locator("[data-action=ok]").inner_text()
        anna.roll()
        return found

    anna.target("Ogre")
    anna.use("Javelin")
    assert ready() == ("thrown", "Disadvantage")
    assert "Disadvantage: long range to Ogre." in cards(anna)[-1]
    anna.drag("Fighter", beside="Goblin")
    anna.target()
    anna.use("Longsword")
    assert (ready(), anna.targets()) == (("oneHanded", "Normal"), ["Goblin"])


def test_a_further_attack_from_the_same_card_is_checked_too(each_dnd5e):
    fight = each_dnd5e
    rays = items.spell("Rays", 2, 60, kind="attack")
    fight.token(actors.wizard(rays), (200, 300), owner="anna")
    fight.token(actors.goblin(), (700, 300))
    fight.token(actors.dragon(), (500, 1200))
    fight.token(actors.ogre(), (1500, 400))
    fight.combat({"Wizard": 20, "Goblin": 9, "Dragon": 8, "Ogre": 7})
    gm, anna = fight.join("gm"), fight.join("anna")
    anna.target("Goblin")
    anna.use("Rays")
    anna.roll()
    anna.drag("Wizard", beside="Goblin")
    anna.target("Dragon")
    anna.card("rollAttack")
    assert anna.page.locator(".roll-configuration [data-action=ok]").inner_text() == "Disadvantage"
    anna.roll()
    anna.card("rollDamage")
    anna.roll()
    assert last(gm, "attack")["targets"] == last(gm, "damage")["targets"] == ["Dragon"]

    anna.target("Ogre")
    anna.card("rollAttack")
    assert anna.page.locator(".roll-configuration").count() == 0
    assert anna.notifications()[-1].startswith("Ogre is out of range (near).")
    press(gm, "allow")
    anna.card("rollAttack")
    anna.roll()
    assert (last(gm, "attack")["targets"], slots(anna, 2)) == (["Ogre"], 3)


def test_a_combatant_without_a_token_uses_its_items(fight):
    wizard = fight.actor(actors.wizard(), owner="anna")
    fight.token(actors.ogre(), (700, 400))
    combat = fight.combat({"Ogre": 7})
    fight.create("Combatant", {"actorId": wizard.split(".")[-1], "initiative": 20}, combat)
    gm, anna = fight.join("gm"), fight.join("anna")
    anna.target("Ogre")
    anna.use("Fireball")
    choose(anna, "Go ahead")
    assert last(gm)["targets"] == ["Ogre", "Wizard"]  # It starts in the first zone.
    assert "20 ft sphere: zone" in cards(gm)[-1]


def test_one_click_pushes_everyone_who_failed_the_save(each_dnd5e):
    fight = each_dnd5e
    fight.token(actors.wizard(), (500, 700), owner="anna")
    goblin = fight.actor(actors.goblin())
    fight.token(goblin, (100, 700), name="Ash")
    fight.token(goblin, (900, 700), name="Bog")
    fight.combat({"Wizard": 20, "Ash": 9, "Bog": 8})
    gm, anna = fight.join("gm"), fight.join("anna")
    gm.drag("Ash", beside="Wizard")
    gm.drag("Bog", beside="Wizard")
    anna.use("Thunderwave")
    gm.select("Wizard")
    gm.queue_d20(2, 20)
    gm.card("rollSave")
    gm.roll()
    gm.roll()
    press(anna, "push")
    assert (fight.melees(anna), anna.clicks, prompts(gm)) == ([["Bog", "Wizard"]], 1, [])
    assert anna.position("Ash") == (200, 700)


def test_metres_convert_to_the_same_bands_and_initiative_as_feet(fight):
    stride = items.effect("Passo", [("walk", items.ADD, "3")], transfer=True)
    reaches = [items.spell(f"{metres} m", 0, metres, kind="attack", units="m") for metres in (3, 18, 36)]
    cone = items.spell("Cono", 1, "self", ("cone", 4.5), units="m")
    maga = actors.hero("Maga", cone, *reaches, items.feature("Passo", effects=[stride]), speed=9, units="m")
    fight.token(maga, (200, 300))
    fight.token(actors.goblin(), (300, 300))
    fight.combat({"Maga": 20, "Goblin": 9})
    gm = fight.join("gm")
    assert gm.initiatives()["Maga"] == 22
    gm.use("Cono", by="Maga")
    assert (gm.targets(), "15 ft cone, halved to 7.5: melee" in cards(gm)[-1]) == (["Goblin"], True)
    for metres, reason in {3: "10 ft: melee", 18: "60 ft: near", 36: "120 ft: far"}.items():
        gm.use(f"{metres} m", by="Maga")
        gm.roll()
        assert reason in cards(gm)[-1]


def test_translated_names_change_nothing(fight):
    names = {
        "Passo velato": items.MISTY_STEP,
        "Onda tonante": items.THUNDERWAVE,
        "Nube mortale": items.CLOUDKILL,
    }
    fight.token(actors.hero("Maga", *(items.renamed(item, name) for name, item in names.items())), (200, 300))
    fight.token(actors.goblin(), (700, 300))
    fight.combat({"Maga": 20, "Goblin": 9})
    gm = fight.join("gm", lang="it")
    gm.drag("Goblin", beside="Maga")
    gm.use("Onda tonante", by="Maga")
    assert cards(gm)[-1].endswith("Area di 15 piedi (4,5 m, cubo): Zona Spingi i bersagli Annulla l'uso")
    gm.use("Passo velato", by="Maga")
    gm.drag("Maga", (1500, 1200))
    assert (prompts(gm), fight.zone_of(gm, "Maga"), fight.allowance(gm, "Maga")["moves"]) == ([], "Mud", 1)
    gm.target("Goblin")
    gm.use("Nube mortale", by="Maga")
    assert fight.zone_of(gm, "Goblin") == "Nube mortale"


def test_a_player_moves_and_casts_while_the_gm_looks_elsewhere(fight):
    fight.token(actors.wizard(), (200, 300), owner="anna")
    fight.token(actors.ogre(), (700, 400))
    fight.combat({"Wizard": 20, "Ogre": 7})
    fight.scene("Tavern")
    gm, anna = fight.join("gm"), fight.join("anna")
    gm.view("Tavern")
    anna.drag("Wizard", beside="Ogre")
    there = anna.position("Wizard")
    anna.drag("Wizard", (1500, 400))
    anna.use("Burning Hands")
    assert (fight.melees(anna), anna.targets(), anna.position("Wizard")) == (
        [["Ogre", "Wizard"]],
        ["Ogre"],
        there,
    )


def test_a_wand_a_granted_feature_and_a_cunning_action(fight):
    bolt = "Compendium.dnd5e.spells.Item." + items.LIGHTNING_BOLT["_id"]
    fight.compendium({bolt: items.LIGHTNING_BOLT})
    hero = actors.hero(
        "Hero", items.wand("Wand", bolt, 6), items.CUNNING_ACTION, gained={5: items.FIRE_BREATH}
    )
    fight.token(hero, (200, 300))
    fight.token(actors.ogre(), (700, 400))
    fight.combat({"Hero": 20, "Ogre": 7})
    gm = fight.join("gm")
    gm.use("Wand", by="Hero")
    assert "Spell level 6: 3 melees" in cards(gm)[-1]
    gm.use("Fire Breath", by="Hero")
    assert "Gained at level 5: 2 melees" in cards(gm)[-1]
    gm.use("Cunning Action", by="Hero", activity="Dash")
    assert (prompts(gm), fight.allowance(gm, "Hero")["moves"]) == ([], 2)
