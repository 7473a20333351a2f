"""Four rounds, with a GM and two players. Every click that Mischia costs is counted."""

import pytest

from standin import actors
from support.module import answer, cards, choose, press, prompts

ORDER = {"Rogue": 20, "Ogre": 17, "Wizard": 16, "Ash": 14, "Fighter": 12, "Cleric": 10, "Bog": 8, "Lurker": 6}


def attack(client, who, weapon, target=None):
    client.target(*filter(None, [target]))
    client.use(weapon, by=who)
    client.roll()
    return client.chat()[-1]["targets"]


@pytest.mark.parametrize("dnd5e", [5, pytest.param(6, marks=pytest.mark.smoke)])
def test_four_heroes_against_goblins_an_ogre_and_a_dragon(make_fight, dnd5e):
    fight = make_fight(dnd5e=dnd5e)
    fight.token(actors.rogue(), (150, 200), owner="anna")
    fight.token(actors.wizard(), (150, 600), owner="anna")
    fight.token(actors.fighter(), (150, 1000), owner="bruno")
    fight.token(actors.cleric(), (150, 1350), owner="bruno")
    goblin = fight.actor(actors.goblin())
    fight.token(goblin, (800, 200), name="Ash")
    fight.token(goblin, (1200, 150), name="Bog")
    fight.token(goblin, (1200, 650), name="Lurker", hidden=True)
    fight.token(actors.ogre(), (750, 1000))
    fight.token(actors.dragon(), (1750, 400))
    fight.combat(ORDER | {"Dragon": 4}, started=False)
    gm, anna, bruno = fight.join("gm"), fight.join("anna"), fight.join("bruno", lang="it")

    def turn(name):
        assert prompts(gm) == []
        gm.run("game.combat.nextTurn()")
        assert gm.turn()[1] == name

    def clicks():
        counted = [client.clicks for client in (gm, anna, bruno)]
        gm.clicks = anna.clicks = bruno.clicks = 0
        return counted

    gm.run("game.settings.set('core', 'combatTrackerConfig', { skipDefeated: true })")
    gm.start_combat()
    anna.drag("Rogue", beside="Ash")
    assert attack(anna, "Rogue", "Dagger", "Ash") == ["Ash"]
    turn("Ogre")
    gm.drag("Ogre", beside="Fighter")
    assert attack(gm, "Ogre", "Greatclub") == ["Fighter"]
    turn("Wizard")
    assert attack(anna, "Wizard", "Ray of Frost", "Ogre") == ["Ogre"]
    gm.card("applyEffect")
    turn("Ash")
    gm.drag("Ash", (1450, 150))
    answer(anna, "take")
    anna.roll()
    turn("Fighter")
    assert attack(bruno, "Fighter", "Longsword") == ["Ogre"]
    turn("Cleric")
    bruno.use("Spirit Guardians", by="Cleric")
    for name in ["Bog", "Lurker", "Dragon"]:
        turn(name)
    assert fight.melees(bruno) == [["Fighter", "Ogre"]]
    assert clicks() == [0, 1, 0]  # an opportunity attack

    turn("Rogue")
    gm.queue_d20(4)
    anna.drag("Rogue", (1500, 1200))
    assert fight.zone_of(gm, "Rogue") == "Kitchen"
    turn("Wizard")
    anna.target("Bog")
    anna.use("Fireball", by="Wizard")
    assert anna.targets() == ["Ash", "Bog", "Dragon"]
    assert "Lurker" in cards(gm)[-1]
    gm.status("Ash", "dead")
    gm.status("Bog", "dead")
    turn("Ogre")
    assert (gm.initiatives()["Ogre"], cards(gm)[-1].startswith("Ogre starts a turn in Spirit")) == (15, True)
    press(gm, "save")
    gm.roll()
    press(bruno, "damage")
    bruno.roll()
    gm.run("standin.actor('Ogre').effects.contents[0].delete()")
    for name in ["Fighter", "Cleric", "Lurker", "Dragon"]:
        turn(name)
    gm.drag("Dragon", (750, 650))
    gm.target()
    gm.use("Fire Breath", by="Dragon")
    choose(gm, "Wizard", "Cleric", "Rogue")
    gm.click(gm.button("Done"))
    assert gm.targets() == ["Cleric", "Rogue", "Wizard"]
    assert clicks() == [5, 0, 1]  # three melees and no fourth; the aura's save and damage

    gm.status("Cleric", "unconscious")
    turn("Rogue")
    assert (gm.initiatives()["Ogre"], fight.view(gm)["effects"]) == (17, [])
    anna.drag("Rogue", beside="Dragon")
    turn("Ogre")
    turn("Wizard")
    anna.use("Misty Step", by="Wizard")
    anna.drag("Wizard", (1800, 1300))
    turn("Fighter")
    bruno.drag("Fighter", (1300, 400))
    answer(gm, "decline")
    for name in ["Cleric", "Lurker", "Dragon"]:
        turn(name)
    assert [fight.zone_of(gm, name) for name in ["Wizard", "Fighter"]] == ["Mud", "Hall"]
    assert clicks() == [1, 0, 0]  # an opportunity attack declined

    turn("Rogue")
    anna.use("Cunning Action", by="Rogue", activity="Disengage")
    anna.drag("Rogue", (1700, 200))
    turn("Ogre")
    turn("Wizard")
    anna.target("Dragon")
    anna.use("Cloudkill", by="Wizard")
    choose(anna, "Go ahead")
    assert anna.targets() == ["Cleric", "Dragon", "Ogre"]
    turn("Fighter")
    assert attack(bruno, "Fighter", "Longbow", "Ogre") == ["Ogre"]
    assert (gm.turn(), fight.melees(gm)) == ((4, "Fighter"), [])
    assert clicks() == [0, 1, 0]  # a cloud that catches the cleric

    for player in (anna, bruno):
        assert not any(
            word in player.page.inner_text("body") for word in ["Lurker", "Kitchen", "Hall", "Mud"]
        )
    assert [client.notifications() for client in (gm, anna, bruno)] == [[], [], []]
