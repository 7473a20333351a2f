"""Spell-made zones and auras, from casting to their end."""

import pytest

from standin import actors, items
from standin.packs import Packs
from support.module import cards, choose, press

BREAK = "standin.actor('Wizard').concentration.effects.first().delete()"


def cloud_on_the_hall(fight, wizard, slot=None):
    fight.token(wizard, (200, 300), owner="anna")
    fight.token(actors.goblin(), (1200, 200))
    fight.token(actors.fighter(), (1700, 200))
    fight.token(actors.ogre(), (500, 1000))
    fight.combat({"Wizard": 20, "Ogre": 15, "Goblin": 10, "Fighter": 5})
    gm, anna = fight.join("gm"), fight.join("anna")
    gm.drag("Goblin", beside="Fighter")
    anna.target("Goblin")
    anna.use("cloudkill", slot=slot)
    choose(anna, "Go ahead")
    assert (anna.targets(), fight.zone_of(gm, "Goblin")) == (["Fighter", "Goblin"], "Cloudkill")
    assert (fight.melees(anna), len(fight.view(anna)["marks"])) == ([["Fighter", "Goblin"]], 1)
    return gm, anna


def cloudkill_to_its_end(fight, wizard):
    gm, anna = cloud_on_the_hall(fight, wizard, slot=6)
    gm.next_turn()
    gm.drag("Ogre", (1600, 520))
    assert cards(anna)[-1] == "Ogre moves on. Ogre enters Cloudkill. Damage: Cloudkill"
    anna.run(
        "Hooks.on('dnd5e.rollDamage', (_, { subject }) => window.level = subject.getRollData().item.level)"
    )
    press(anna, "damage")
    anna.roll()
    assert (gm.chat()[-1]["targets"], anna.js("level")) == (["Ogre"], 6)
    assert anna.js("standin.actor('Wizard').system.spells.spell6.value") == 3
    press(gm, "save")
    gm.roll()
    assert (gm.chat()[-1]["roll"], gm.chat()[-1]["text"].startswith("Ogre")) == ("save", True)

    anna.run(BREAK)
    assert (cards(anna)[-1], fight.view(anna)["marks"]) == ("Cloudkill ends.", [])
    assert (fight.zone_of(gm, "Ogre"), fight.melees(anna)) == ("Hall", [["Fighter", "Goblin"]])


def test_cloudkill_from_casting_to_broken_concentration(either):
    cloudkill_to_its_end(either, actors.wizard())


@pytest.mark.srd
@pytest.mark.parametrize("edition", [2014, 2024])
def test_the_real_cloudkill(fight, srd, edition):
    cloudkill_to_its_end(fight, actors.hero("Wizard", Packs(srd, edition).item("cloudkill")))


def test_a_moonbeam_catches_who_joins_its_melee_and_moves_when_used_again(fight):
    beam = items.spell("Moonbeam", 2, 120, ("cylinder", 5), minutes=1, concentration=True)
    fight.token(actors.wizard(beam), (200, 300), owner="anna")
    fight.token(actors.goblin(), (1200, 200))
    fight.token(actors.ogre(), (1700, 500))
    fight.token(actors.dragon(), (500, 1200))
    fight.combat({"Wizard": 20, "Ogre": 15, "Goblin": 10, "Dragon": 5})
    gm, anna = fight.join("gm"), fight.join("anna")
    anna.target("Goblin")
    anna.use("Moonbeam")
    assert (fight.zone_of(gm, "Goblin"), fight.view(anna)["marks"][0]["circle"]) == ("Hall", [1200, 200, 100])
    gm.next_turn()
    gm.drag("Ogre", beside="Goblin")
    assert cards(anna)[-1].endswith("Ogre enters Moonbeam. Damage: Moonbeam")

    anna.target("Dragon")
    anna.run(
        "standin.item('Wizard', 'Moonbeam').system.activities.contents[0]"
        ".use({ consume: false, concentration: { begin: false } }, { configure: false }).then(() => {})"
    )
    assert [fight.names(each["creatures"]) for each in fight.view(gm)["effects"]] == [["Dragon"]]
    anna.run(BREAK)
    assert (cards(anna)[-1], fight.view(anna)["marks"]) == ("Moonbeam ends.", [])


def test_a_reload_and_a_restart_change_nothing(fight):
    gm, anna = cloud_on_the_hall(fight, actors.wizard())
    gm.next_round()
    gm.next_round()

    def table():
        return (
            fight.view(gm),
            fight.view(anna),
            gm.initiatives(),
            anna.targets(),
            [m["id"] for m in gm.chat()],
        )

    before = table()
    gm.reload()
    fight.await_status("ok")
    assert table() == before
    fight.service.kill()
    fight.await_status("down")
    fight.service.start()
    fight.await_status("ok")
    assert (table(), gm.turn()) == (before, (3, "Wizard"))


def test_spirit_guardians_ask_one_save_a_turn_and_end_with_the_cleric(fight):
    fight.token(actors.cleric(), (200, 300))
    fight.token(actors.goblin(), (1500, 400))
    fight.combat({"Cleric": 20, "Goblin": 10})
    gm = fight.join("gm")
    gm.use("Spirit Guardians", by="Cleric")
    gm.next_turn()
    for to in [(700, 300), (1500, 400), (700, 600)]:
        gm.drag("Goblin", to)
        assert gm.position("Goblin") == to
        fight.act(gm, "dash", actor="Goblin")
    assert gm.page.locator("[data-mischia=save]").all_inner_texts() == ["Saving throw: Goblin"]
    gm.status("Cleric", "unconscious")
    assert (cards(gm)[-1], fight.view(gm)["effects"]) == ("Spirit Guardians ends.", [])
