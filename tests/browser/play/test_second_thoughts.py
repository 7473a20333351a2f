"""The questions that come before anything is spent, and a player's requests for the GM's word."""

import pytest

from standin import actors, items
from support.module import answer, cards, choose, hold, hud_move, label, press, prompts

DIMENSION_DOOR = items.spell("Dimension Door", 4, 500, kind="utility")


@pytest.fixture(params=[False, True], ids=["plain", "midi"])
def table(fight, request):
    if request.param:
        fight.other_module("midi-qol")
    return fight


def slots(client, level):
    return client.js(f"standin.actor('Wizard').system.spells.spell{level}.value")


def test_a_fireball_among_friends_asks_first_and_names_nobody_hidden(table):
    table.token(actors.wizard(), (200, 300), owner="anna")
    table.token(actors.fighter(), (200, 900))
    table.token(actors.rogue(), (200, 1200), hidden=True)
    table.token(actors.goblin(), (700, 300))
    table.combat({"Wizard": 20, "Fighter": 15, "Rogue": 12, "Goblin": 9})
    table.join("gm")
    anna = table.join("anna")
    anna.target("Goblin")
    anna.use("Fireball")
    assert prompts(anna) == ["Fireball would also catch Wizard, Fighter. Go ahead? Go ahead Cancel"]
    choose(anna, "Cancel")
    assert (slots(anna, 3), anna.chat()) == (4, [])
    anna.use("Fireball")
    choose(anna, "Go ahead")
    anna.finish_use()
    assert (slots(anna, 3), prompts(anna)) == (3, [])
    assert cards(anna)[-1].startswith("Targets: Wizard, Fighter, Goblin.")


def test_a_fireball_at_a_flyer_may_burst_in_the_air(table):
    table.token(actors.wizard(), (200, 300), owner="anna")
    table.token(actors.dragon(), (700, 700), elevation=30)
    table.combat({"Wizard": 20, "Dragon": 9})
    table.join("gm")
    anna = table.join("anna")
    anna.target("Dragon")
    anna.use("Fireball")
    assert prompts(anna) == ["Where does it burst? In the air: Dragon On the ground: Wizard, Dragon"]
    assert slots(anna, 3) == 4
    choose(anna, "In the air")
    anna.finish_use()
    assert (cards(anna)[-1].startswith("Targets: Dragon."), prompts(anna)) == (True, [])


@pytest.mark.parametrize(("companion", "zone"), [("Fighter", "Hall"), ("Nobody", "Kitchen")])
def test_dimension_door_may_take_a_companion(table, companion, zone):
    table.token(actors.wizard(DIMENSION_DOOR), (200, 300), owner="anna")
    table.token(actors.fighter(), (300, 300))
    table.token(actors.goblin(), (250, 400))
    table.combat({"Wizard": 20, "Fighter": 15, "Goblin": 9})
    gm, anna = table.join("gm"), table.join("anna")
    anna.use("Dimension Door")
    assert slots(anna, 4) == 4
    choose(anna, companion)
    anna.finish_use()
    anna.drag("Wizard", (1500, 400))
    assert (table.zone_of(gm, "Wizard"), table.zone_of(gm, "Fighter")) == ("Hall", zone)
    assert (gm.position("Fighter")[0] > 1000) == (zone == "Hall")


def test_a_players_grapple_goes_to_the_gm_unless_the_foe_is_too_large(fight):
    fight.token(actors.fighter(), (500, 500), owner="anna")
    fight.token(actors.goblin(), (400, 500))
    fight.token(actors.dragon(), (700, 500))
    fight.combat({"Fighter": 20, "Goblin": 9, "Dragon": 5})
    gm, anna = fight.join("gm"), fight.join("anna")
    assert "Dragon" not in anna.hud("Fighter").inner_text()
    anna.press("Escape")
    fight.act(anna, "push", actor="Fighter", targets=["Dragon"])
    assert anna.notifications()[-1].startswith("Dragon is too large for Fighter to grapple or shove.")

    hud_move(anna, "Fighter", "Grapple Goblin")
    assert anna.notifications()[-1] == "Fighter tries to grapple Goblin. The GM has been asked."
    assert (fight.view(gm)["carried"], cards(gm)[-1].endswith("It works")) == ([], True)
    press(gm, "allow")
    assert [each["creature"] for each in fight.view(anna)["carried"]] == [fight.id("Goblin")]


def test_the_label_tells_a_player_that_it_is_not_their_turn(fight):
    fight.token(actors.fighter(), (200, 300), owner="anna")
    fight.token(actors.goblin(), (200, 1200))
    fight.combat({"Goblin": 20, "Fighter": 9})
    fight.join("gm")
    anna = fight.join("anna")
    hold(anna, "Fighter")
    fight.until(lambda: label(anna, (1500, 400)) == ["Spends your move", "It is not your turn"])
    fight.until(lambda: label(anna, (300, 300)) == ["Free"])


def test_an_opportunity_attack_is_on_the_rider_or_the_mount(fight):
    fight.token(actors.fighter(), (400, 500), owner="anna")
    fight.token(actors.monster("Horse", size="lg"), (250, 500), owner="anna", disposition=1)
    fight.token(actors.goblin(), (250, 650))
    fight.combat({"Fighter": 20, "Horse": 19, "Goblin": 9})
    gm, anna = fight.join("gm"), fight.join("anna")
    fight.act(anna, "carry", actor="Horse", target="Fighter", how="ride")
    anna.drag("Fighter", (1500, 400))
    answer(gm, "take")
    assert "Horse" in prompts(gm)[-1]
    choose(gm, "Fighter")
    gm.roll()
    assert [each["targets"] for each in gm.chat() if each["roll"] == "attack"] == [["Fighter"]]
