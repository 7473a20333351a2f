"""It never gets in the way: outages, absent GMs, takeovers, our own errors and states it cannot read."""

import json
from pathlib import Path

import pytest

from standin import actors
from support.module import API, cards, prompts

FROZEN = Path(__file__).parents[2] / "frozen"


@pytest.fixture
def duel(fight):
    fight.token(actors.wizard(), (200, 300), owner="anna")
    fight.token(actors.ogre(), (700, 400))
    fight.combat_uuid = fight.combat({"Wizard": 20, "Ogre": 7})
    return fight


def stored(fight):
    return fight.stored(fight.combat_uuid)["flags"]["mischia"]


def casts_as_usual(client):
    """dnd5e asks for its template, and a click places it."""
    client.use("Fireball")
    client.wait("Boolean(canvas._placing)")
    client.click_canvas((1800, 1400))


def test_with_the_service_down_foundry_plays_on_and_all_is_reconciled(duel):
    gm, anna = duel.join("gm"), duel.join("anna")
    duel.service.kill()
    duel.await_status("down")
    anna.drag("Wizard", beside="Ogre")
    casts_as_usual(anna)
    gm.next_round()
    assert [text.partition(". ")[0] for text in gm.notifications()] == [
        "Mischia is paused, and Foundry plays as usual"
    ]
    assert (anna.notifications(), duel.melees(anna)) == ([], [])
    duel.service.start()
    duel.await_status("ok")
    assert (duel.melees(anna), duel.view(anna)["round"]) == ([["Ogre", "Wizard"]], 2)
    assert gm.page.locator(".notification").count() == 0


def test_a_service_that_stops_answering_is_given_up_on_until_it_answers(duel):
    gm, anna = duel.join("gm"), duel.join("anna")
    gm.run("tap.held = []")
    casts_as_usual(anna)
    duel.await_status("timeout")
    anna.drag("Wizard", beside="Ogre")
    assert (len(gm.notifications()), duel.melees(anna)) == (1, [])
    gm.run("tap.release()")
    duel.await_status("ok")
    assert duel.melees(anna) == [["Ogre", "Wizard"]]


def test_a_link_that_drops_and_comes_straight_back_costs_no_step(duel):
    gm = duel.join("gm")
    for moves, moment in enumerate(["sending", "received"], 2):
        gm.js("(moment) => { tap.cutAt = moment; }", moment)
        gm.run(f"(actor) => {API}.act({{ type: 'dash', actor }})", duel.id("Wizard"))
        assert duel.allowance(gm, "Wizard")["moves"] == len(cards(gm)) + 1 == moves


def test_with_no_gm_online_players_play_on(duel):
    anna = duel.join("anna", status="no_gm")
    anna.drag("Wizard", (1500, 400))
    casts_as_usual(anna)
    gm = duel.join("gm")
    assert (duel.zone_of(gm, "Wizard"), anna.notifications()) == ("Hall", [])


def test_an_error_of_ours_is_told_once_and_stops_nothing(duel):
    gm, anna = duel.join("gm"), duel.join("anna")
    gm.run("Object.defineProperty(standin.actor('Ogre'), 'classes', { get() { throw new Error('boom'); } })")
    anna.drag("Wizard", (1500, 400))
    casts_as_usual(anna)
    assert (anna.position("Wizard"), anna.notifications()) == ((1500, 400), [])
    assert [text.endswith("boom") for text in gm.notifications()] == [True]
    assert set(duel.take_errors()) == {"Mischia caught: boom"}


def test_the_gm_is_warned_of_a_missing_key(duel):
    gm = duel.join(
        "gm", storage={"mischia.connection": {"format": 1, "address": duel.service.url}}, status=None
    )
    duel.await_status("wrong_key")
    [paused] = gm.notifications()
    assert "Enter the address and key" in paused


@pytest.mark.parametrize("second", ["gm", "other gm"])
def test_two_gms_or_two_tabs_and_the_writer_leaves(duel, second):
    duel.user("other gm", gm=True)
    first, other, anna = duel.join("gm"), duel.join(second), duel.join("anna")
    writer, standby = (other, first) if second == "gm" else (first, other)
    anna.drag("Wizard", beside="Ogre")
    duel.act(standby, "split", creatures=["Wizard"])
    duel.act(standby, "dash", actor="Wizard")
    assert (duel.melees(anna), standby.js("tap.frames.splice(0).length") > 0) == ([], second == "gm")
    writer.leave()
    duel.await_status("ok")
    anna.drag("Wizard", (1500, 400))
    anna.target("Ogre")
    anna.use("Fireball")
    told = ["Wizard engages Ogre.", "Wizard dashes: one more move.", "Wizard moves on.", "Targets: Ogre."]
    assert [text.partition(" Range")[0] for text in cards(standby)] == told


def test_a_second_tab_takes_over_from_one_that_dies_without_a_word(duel):
    first, second, anna = duel.join("gm"), duel.join("gm"), duel.join("anna")
    second.run("tap.life = 0")
    second.leave()
    anna.js(f"(actor) => {API}.act({{ type: 'dash', actor }})", duel.id("Wizard"))
    duel.settle()
    assert cards(first) == ["Wizard dashes: one more move."]


def test_a_card_that_was_saved_and_not_posted_is_posted_by_the_next_writer(duel):
    gm = duel.join("gm")
    gm.run("void (ChatMessage.create = () => new Promise(() => {}))")
    duel.act(gm, "dash", actor="Wizard")
    for _ in range(2):
        gm.reload()
        duel.await_status("ok")
        assert (cards(gm), duel.allowance(gm, "Wizard")["moves"]) == (["Wizard dashes: one more move."], 2)


def test_a_damaged_state_is_kept_aside_and_rebuilt_with_one_click(duel):
    gm = duel.join("gm")
    duel.change(duel.combat_uuid, {"flags": {"mischia": {"fight": {"state": '{"format":1,"bat'}}}})
    gm.drag("Wizard", (1500, 400))
    gm.next_turn()
    assert (len(prompts(gm)), gm.position("Wizard")) == (1, (1500, 400))
    gm.click(gm.button("Rebuild from the table"))
    assert (stored(duel)["aside"], duel.zone_of(gm, "Wizard")) == ('{"format":1,"bat', "Hall")


@pytest.mark.parametrize(
    "newer", [{"format": 2}, {"format": 1, "state": '{"format":99}'}], ids=["flag", "state"]
)
def test_a_newer_state_is_refused_and_left_untouched(duel, newer):
    duel.change(duel.combat_uuid, {"flags": {"mischia": {"fight": newer}}})
    gm = duel.join("gm")
    gm.drag("Wizard", (1500, 400))
    gm.next_turn()
    assert (stored(duel), gm.position("Wizard")) == ({"fight": newer}, (1500, 400))
    assert ["newer Mischia" in text for text in gm.notifications()] == [True]


def test_a_fight_and_its_cards_stored_in_format_1_still_open(fight):
    frozen = json.loads((FROZEN / "combat-1.json").read_bytes())
    fight.server.store.documents.update(frozen)
    gm = fight.join("gm")
    view = fight.view(gm)
    assert (view["round"], len(view["melees"]), [each["name"] for each in view["effects"]]) == (
        2,
        1,
        ["Cloudkill"],
    )
    assert gm.initiatives() == {"Wizard": 20, "Ogre": 5}
    assert (cards(gm)[1], gm.notifications()) == ("Wizard engages Ogre.", [])


def test_the_uses_stored_with_a_fight_of_format_1_can_still_be_redone_and_undone(fight):
    """The wizard has cast fog cloud, and a fireball that was taken back."""
    fight.server.store.documents.update(json.loads((FROZEN / "combat-1-uses.json").read_bytes()))
    gm = fight.join("gm")

    def after(button):
        gm.click(gm.page.locator("#combat").get_by_role("button", name=button, exact=True))
        return gm.js("""(({ system: { spells }, concentration }) =>
          [spells.spell1.value, spells.spell3.value, concentration.items.size])(standin.actor("Wizard"))""")

    assert gm.page.locator(".mischia-undone").count() == 1
    assert after("Redo: Fireball (Wizard)") == [3, 3, 1]
    assert after("Undo: Fireball (Wizard)") == [3, 4, 1]
    assert after("Undo: Fog Cloud (Wizard)") == [4, 4, 0]
