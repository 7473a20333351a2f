"""Opportunity attacks: who is asked, who may answer, and that nothing hangs."""

from standin import actors
from support.module import answer, cards, prompts


def goblin_on_monk(fight):
    """It is the goblin's turn, and it has joined the monk with moves to spare."""
    fight.token(actors.monk(), (300, 700), owner="anna")
    fight.token(actors.goblin(), (800, 700))
    fight.combat({"Goblin": 30, "Monk": 10})
    gm, anna = fight.join("gm"), fight.join("anna")
    for _ in range(5):
        fight.act(gm, "dash", actor="Goblin")
    gm.drag("Goblin", beside="Monk")
    return gm, anna


def test_only_leaving_on_foot_provokes(fight):
    gm, anna = goblin_on_monk(fight)
    gm.drag("Goblin", (300, 800))
    assert fight.melees(anna) == [["Goblin", "Monk"]]
    fight.act(gm, "push", actor="Monk", targets=["Goblin"])
    assert (fight.melees(anna), prompts(anna), gm.position("Goblin")) == ([], [], (300, 1000))
    gm.drag("Goblin", beside="Monk")
    gm.run("standin.find('Goblin').move([{ x: 750, y: 150, action: 'blink' }])")
    assert (fight.melees(anna), prompts(anna)) == ([], [])
    gm.drag("Goblin", beside="Monk")
    gm.drag("Goblin", (1500, 400))
    offer = (
        "Goblin is leaving the melee. Take the opportunity attack? Monk Attack: Unarmed Strike Let them go"
    )
    assert prompts(anna) == prompts(gm) == [offer]

    answer(anna, "take")
    anna.roll()
    assert (anna.chat()[-1]["roll"], anna.chat()[-1]["targets"]) == ("attack", ["Goblin"])
    assert (anna.clicks, anna.notifications(), prompts(gm)) == (1, [], [])
    assert (fight.zone_of(gm, "Goblin"), fight.allowance(gm, "Monk")["reaction"]) == ("Hall", False)
    gm.status("Goblin", "dead")
    assert (fight.zone_of(gm, "Goblin"), cards(anna)[-1]) == (
        "Kitchen",
        "Goblin is stopped before getting away.",
    )
    assert gm.position("Goblin")[0] < 1000


def test_nothing_hangs_on_a_player_who_closes_the_window_reloads_or_leaves(fight):
    gm, anna = goblin_on_monk(fight)
    gm.drag("Goblin", (800, 700))
    anna.run("foundry.applications.instances.forEach((app) => app.content && app.close({ closeKey: true }))")
    anna.click(".mischia-prompt [data-action=close]")
    assert (prompts(gm), fight.melees(gm)) == ([], [])

    gm.drag("Goblin", beside="Monk")
    gm.drag("Goblin", (800, 700))
    gm.click(".mischia-prompt [data-action=close]")
    anna.reload()
    assert (len(prompts(anna)), fight.melees(gm)) == (1, [["Goblin", "Monk"]])
    anna.leave()
    answer(gm, "take")
    gm.roll()
    assert (fight.melees(gm), gm.chat()[-1]["targets"]) == ([], ["Goblin"])


def test_only_blindsight_is_offered_an_invisible_mover(fight):
    fight.token(actors.rogue(), (500, 700), owner="anna")
    fight.token(actors.ogre(), (500, 200))
    fight.token(actors.dragon(), (500, 1300))
    fight.combat({"Rogue": 20, "Ogre": 10, "Dragon": 5})
    gm = fight.join("gm")
    gm.drag("Ogre", beside="Rogue")
    gm.drag("Dragon", beside="Rogue")
    gm.status("Rogue", "invisible")
    gm.drag("Rogue", (1500, 400))
    assert prompts(gm) == [
        "Rogue is leaving the melee. Take the opportunity attack? Dragon Attack: Bite Let them go"
    ]


def test_goblins_of_one_actor_are_told_apart(fight):
    fight.token(actors.wizard(), (500, 700))
    goblin, names = fight.actor(actors.goblin()), [f"Goblin {n}" for n in range(1, 6)]
    for index, name in enumerate(names):
        fight.token(goblin, (100 + 200 * index, 1300), name=name)
    fight.combat({"Wizard": 20} | dict.fromkeys(names, 10))
    gm = fight.join("gm")
    gm.target("Goblin 2")
    gm.use("Ray of Frost", by="Wizard")
    gm.roll()
    gm.card("applyEffect")
    gm.drag("Goblin 3", beside="Wizard")
    gm.drag("Wizard", (500, 200))
    answer(gm, "take")
    gm.roll()
    assert [name for name in names if not fight.allowance(gm, name)["reaction"]] == ["Goblin 3"]
    gm.next_round()
    assert gm.initiatives() == {"Wizard": 20} | dict.fromkeys(names, 10) | {"Goblin 2": 8}
