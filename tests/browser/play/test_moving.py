"""Drags: engaging, leaving, crossing, the movement roll, refusals and undo."""

import pytest

from standin import actors
from support.module import answer, cards, press, prompts


def skirmish(fight, first="Rogue"):
    fight.token(actors.rogue(), (300, 1100), owner="anna")
    fight.token(actors.goblin(), (700, 1100))
    fight.token(actors.ogre(), (300, 400))
    fight.combat({"Rogue": 15, "Goblin": 10, "Ogre": 5} | {first: 20})
    return fight.join("gm"), fight.join("anna")


def engaged(fight):
    """The goblin has been placed beside the rogue, whose turn it is."""
    gm, anna = skirmish(fight)
    gm.drag("Goblin", beside="Rogue")
    assert fight.melees(anna) == [["Goblin", "Rogue"]]
    return gm, anna


def rolls(client):
    return [total for message in client.chat() for total in message["rolls"]]


def test_dropping_beside_a_creature_engages_it_and_a_nudge_is_free(either):
    gm, anna = skirmish(either)
    anna.drag("Rogue", (320, 1120))
    assert (cards(gm), either.allowance(gm, "Rogue")["moves"]) == ([], 1)
    anna.drag("Rogue", beside="Goblin")
    assert either.melees(anna) == either.melees(gm) == [["Goblin", "Rogue"]]
    assert cards(anna) == cards(gm) == ["Rogue engages Goblin."]
    assert either.allowance(gm, "Rogue")["moves"] == 0


def test_the_gm_places_tokens_out_of_turn_for_free_and_in_silence(fight):
    gm, _ = engaged(fight)
    gm.drag("Goblin", (1500, 1200))
    assert (fight.zone_of(gm, "Goblin"), fight.melees(gm)) == ("Mud", [])
    assert (fight.allowance(gm, "Goblin")["moves"], gm.chat(), prompts(gm)) == (1, [], [])


@pytest.mark.parametrize(("foundry", "d20", "zone"), [(13, 10, "Mud"), (14, 9, "Kitchen")])
def test_difficult_ground_calls_for_one_real_d20(make_fight, foundry, d20, zone):
    fight = make_fight(foundry=foundry)
    gm, anna = skirmish(fight)
    gm.run("game.settings.set('core', 'rollMode', 'gmroll')")
    gm.queue_d20(d20)
    anna.drag("Rogue", (1500, 1300), via=[(600, 1400)])
    assert (rolls(anna), fight.zone_of(gm, "Rogue")) == ([d20], zone)
    assert (anna.position("Rogue") == (1500, 1300)) == (zone == "Mud")
    assert (anna.position("Rogue")[0] < 1000) == (zone == "Kitchen")
    assert [message["author"] for message in gm.chat()] == ["anna"]
    assert "Mud" not in anna.page.inner_text("#chat")


def test_a_refused_move_goes_back_with_its_reason_until_the_gm_allows_it(either):
    gm, anna = skirmish(either)
    anna.drag("Rogue", (1500, 400))
    anna.drag("Rogue", (700, 200))
    assert (anna.position("Rogue"), either.zone_of(gm, "Rogue")) == ((1500, 400), "Hall")
    assert anna.notifications() == [
        "Rogue has already moved this round. Dash for one more move, or wait for the next round."
    ]
    assert cards(anna) == ["Rogue moves on."]
    press(gm, "allow")
    assert (anna.position("Rogue"), either.zone_of(gm, "Rogue")) == ((700, 200), "Kitchen")
    assert "Allowed anyway." in cards(anna)[-1]
    assert gm.page.locator("[data-mischia=allow]").count() == 0


def test_the_setting_turns_refusals_into_warnings(fight):
    fight.setting("mischia.refusals", "warn")
    _, anna = skirmish(fight)
    anna.drag("Rogue", (1500, 400))
    anna.drag("Rogue", (700, 200))
    assert anna.position("Rogue") == (700, 200)
    assert "already moved" in cards(anna)[-1]


def test_a_drag_stopped_by_a_wall_is_judged_where_it_stops(fight):
    fight.wall((1400, 800), (1400, 1500))
    gm, anna = skirmish(fight)
    anna.drag("Rogue", (1800, 1100))
    assert (fight.zone_of(gm, "Rogue"), rolls(gm)) == ("Mud", [11])


def test_undo_withdraws_the_offer(fight):
    gm, anna = engaged(fight)
    anna.drag("Rogue", (1500, 1300))
    assert len(prompts(gm)) == 1
    anna.undo()
    assert (prompts(gm), gm.chat(), anna.position("Rogue")) == ([], [], (300, 1100))
    assert (fight.melees(anna), fight.allowance(gm, "Rogue")["moves"]) == ([["Goblin", "Rogue"]], 1)


@pytest.mark.parametrize(("foundry", "d20"), [(14, 15), (13, 2)])
def test_undo_restores_melee_zone_and_move_with_no_new_roll(make_fight, foundry, d20):
    fight = make_fight(foundry=foundry)
    gm, anna = engaged(fight)
    gm.queue_d20(d20)
    anna.drag("Rogue", (1500, 1300))
    answer(gm, "decline")
    assert fight.melees(anna) == []
    anna.undo()
    assert (fight.melees(anna), fight.zone_of(gm, "Rogue")) == ([["Goblin", "Rogue"]], "Kitchen")
    assert (fight.allowance(gm, "Rogue")["moves"], anna.position("Rogue")) == (1, (300, 1100))
    assert (rolls(anna), prompts(gm)) == ([d20], [])


def test_ctrl_z_takes_back_the_gms_own_move_and_not_our_correction(fight):
    gm, _ = skirmish(fight, first="Goblin")
    gm.queue_d20(3)
    gm.drag("Goblin", (1500, 1300))
    assert gm.position("Goblin") not in [(700, 1100), (1500, 1300)]
    gm.undo()
    assert (gm.position("Goblin"), fight.allowance(gm, "Goblin")["moves"]) == ((700, 1100), 1)


def test_the_gms_undo_takes_back_the_move_that_is_waiting_and_no_more(fight):
    gm, anna = engaged(fight)
    anna.drag("Rogue", (1500, 400))
    gm.click(gm.page.locator("#combat").get_by_role("button", name="Undo: this attempt"))
    assert (prompts(gm), anna.position("Rogue")) == ([], (300, 1100))
    assert fight.melees(gm) == [["Goblin", "Rogue"]]


def test_while_a_drag_waits_other_events_see_the_token_where_it_began(fight):
    gm, anna = engaged(fight)
    anna.drag("Rogue", (1500, 400))
    gm.status("Ogre", "prone")
    fight.act(gm, "dash", actor="Ogre")
    assert (fight.melees(gm), fight.zone_of(gm, "Rogue")) == ([["Goblin", "Rogue"]], "Kitchen")
    answer(gm, "decline")
    assert (fight.melees(gm), fight.zone_of(gm, "Rogue")) == ([], "Hall")


def test_a_move_still_waiting_when_the_round_ends_belongs_to_that_round(fight):
    gm, anna = engaged(fight)
    anna.drag("Rogue", (1500, 400))
    gm.next_round()
    assert (prompts(gm), fight.zone_of(gm, "Rogue")) == ([], "Hall")
    assert (fight.view(gm)["round"], fight.allowance(gm, "Rogue")["moves"]) == (2, 1)


def test_a_prone_creature_rolls_and_stands(fight):
    gm, anna = skirmish(fight)
    gm.status("Rogue", "prone")
    anna.drag("Rogue", beside="Goblin")
    assert (rolls(anna), anna.js("standin.actor('Rogue').statuses.has('prone')")) == ([11], False)


def test_moves_in_quick_succession_are_judged_in_order(fight):
    gm, anna = skirmish(fight)
    anna.run("""async () => {
      const token = standin.find("Rogue");
      for (const x of [350, 450, 550]) await token.move([{ x, y: 1050 }]);
    }""")
    assert (fight.melees(gm), anna.position("Rogue")) == ([["Goblin", "Rogue"]], (600, 1100))
    assert cards(gm) == ["Rogue engages Goblin."]


def test_deaths_summons_deletions_and_the_end_tidy_up_by_themselves(fight):
    gm, anna = engaged(fight)
    fight.token(actors.goblin("Summoned"), (1500, 400))
    assert fight.zone_of(gm, "Summoned") == "Hall"
    gm.drag("Summoned", (200, 1100))
    assert fight.melees(anna) == [["Goblin", "Rogue", "Summoned"]]
    gm.status("Goblin", "dead")
    assert fight.melees(anna) == [["Rogue", "Summoned"]]
    gm.run("standin.find('Summoned').delete()")
    assert fight.melees(anna) == []
    gm.end_combat()
    anna.drag("Rogue", (1500, 1300))
    assert (anna.position("Rogue"), gm.chat()) == ((1500, 1300), [])
