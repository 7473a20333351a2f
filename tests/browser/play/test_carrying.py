"""Mounts, grapples and packs, as tokens and conditions."""

from standin import actors, items
from support.module import answer, cards, choose, hold, hud_move, label, press, prompts


def brawl(fight):
    fight.token(actors.monk(), (650, 450), owner="anna")
    fight.token(actors.goblin(), (750, 450))


def test_a_grappled_token_is_dragged_along_and_let_go_with_its_condition(fight):
    brawl(fight)
    fight.combat({"Monk": 20, "Goblin": 10})
    gm, anna = fight.join("gm"), fight.join("anna")
    hud_move(anna, "Monk", "Grapple Goblin")
    press(gm, "allow")
    grappled = "standin.actor('Goblin').statuses.has('grappled')"
    gm.queue_d20(15)
    anna.drag("Monk", (1400, 400))
    assert (gm.js(grappled), fight.zone_of(gm, "Goblin"), prompts(gm)) == (True, "Hall", [])
    assert gm.position("Goblin")[0] > 1000
    assert "held by Monk" in anna.page.locator("#combat").inner_text()
    gm.status("Monk", "stunned")
    assert not gm.js(grappled)


def test_of_two_who_might_hold_it_the_gm_says_which_unless_the_effect_does(fight):
    brawl(fight)
    fight.token(actors.fighter(), (850, 450), owner="anna")
    fight.combat({"Monk": 20, "Fighter": 15, "Goblin": 10})
    gm = fight.join("gm")

    def holders():
        return fight.names([each["by"] for each in fight.view(gm)["carried"]])

    gm.status("Goblin", "grappled")
    gm.click(gm.page.locator("[data-mischia=seize]", has_text="Fighter"))
    assert holders() == ["Fighter"]
    gm.status("Goblin", "grappled", False)
    gm.run("""ActiveEffect.create({ name: "Held", statuses: ["grappled"],
      origin: standin.item("Monk", "Unarmed Strike").uuid }, { parent: standin.actor("Goblin") })""")
    assert holders() == ["Monk"]
    fight.act(gm, "push", targets=["Goblin"])
    assert gm.js("standin.actor('Goblin').effects.size") == 0


def test_a_rider_of_rideables_goes_with_its_mount_and_comes_back_with_it(fight):
    fight.other_module("Rideable")
    fight.token(actors.fighter(), (150, 300), owner="anna")
    fight.token(actors.monster("Horse", size="lg"), (400, 300), owner="anna", disposition=1)
    fight.combat({"Horse": 20, "Fighter": 19})
    gm, anna = fight.join("gm"), fight.join("anna")
    gm.run("standin.mount('Fighter', 'Horse')")
    for place in [(1500, 400), (300, 900)]:
        anna.select("Horse")
        anna.run("([x, y]) => standin.find('Horse').move({ x: x - 100, y: y - 100 })", place)
        assert (anna.position("Fighter"), fight.zone_of(gm, "Fighter")) == ((1500, 400), "Hall")
    assert (fight.melees(gm), len(anna.notifications())) == ([["Fighter", "Horse"]], 1)


def test_a_pack_moves_as_one_and_its_attacks_are_answered_together(fight):
    fight.token(actors.fighter(), (450, 350), owner="anna")
    wolf, pack = fight.actor(actors.monster("Wolf", items.SCIMITAR)), [f"Wolf {n}" for n in range(8)]
    for index, name in enumerate(pack):
        fight.token(wolf, (350 + index % 4 * 100, 1050 + index // 4 * 100), name=name)
    fight.combat(dict.fromkeys(pack, 20) | {"Fighter": 10})
    gm, anna = fight.join("gm"), fight.join("anna")
    gm.select(*pack)
    hold(gm, "Wolf 0")
    assert label(gm, (350, 750)) == ["Free"]
    gm.page.mouse.up()
    fight.settle()
    assert (fight.melees(gm), cards(gm)) == ([], [])
    gm.drag("Wolf 0", (350, 450))
    [melee] = fight.melees(gm)
    assert (len(cards(gm)), "Fighter" in melee, len(melee) > 3) == (1, True, True)

    gm.run("game.combat.update({ turn: 8 })")
    anna.drag("Fighter", (1500, 300))
    answer(gm, "decline-all")
    assert (prompts(gm), fight.zone_of(gm, "Fighter")) == ([], "Hall")


def test_of_several_who_leave_the_attacker_chooses_one(fight):
    brawl(fight)
    fight.token(actors.goblin("Ash"), (550, 450))
    fight.combat({"Goblin": 20, "Ash": 19, "Monk": 10})
    gm, anna = fight.join("gm"), fight.join("anna")
    gm.select("Goblin", "Ash")
    gm.drag("Goblin", (750, 1200))
    answer(anna, "take")
    choose(anna, "Ash")
    anna.roll()
    assert (anna.chat()[-1]["targets"], fight.melees(gm), anna.notifications()) == (["Ash"], [], [])


def test_a_polymorph_that_ends_keeps_the_melee_and_what_was_spent(fight):
    fight.token(actors.monk(), (650, 450), owner="anna")
    fight.token(actors.goblin(), (150, 450))
    fight.combat({"Goblin": 20, "Monk": 10})
    gm = fight.join("gm")
    gm.drag("Goblin", beside="Monk")
    gm.run("""async () => {
      const old = standin.find("Goblin");
      const [token] = await old.parent.createEmbeddedDocuments("Token", [old.toObject()]);
      await old.delete({ replacements: { [old.id]: token.uuid } });
    }""")
    fight.uuids["Goblin"] = gm.js("standin.find('Goblin').uuid")
    assert (fight.melees(gm), fight.allowance(gm, "Goblin")["moves"]) == ([["Goblin", "Monk"]], 0)


def test_a_whisper_makes_them_flee_and_a_readied_move_spends_the_reaction(fight):
    whispers = items.spell("Dissonant Whispers", 1, 60)
    brawl(fight)
    fight.token(actors.wizard(whispers), (150, 1000), owner="anna")
    fight.combat({"Wizard": 20, "Monk": 15, "Goblin": 10})
    gm, anna = fight.join("gm"), fight.join("anna")
    anna.target("Goblin")
    anna.use("Dissonant Whispers", by="Wizard")
    press(anna, "flee")
    answer(anna, "decline")
    assert (fight.melees(gm), fight.allowance(gm, "Goblin")["reaction"]) == ([], False)

    hud_move(anna, "Monk", "Move as a reaction")
    hold(anna, "Monk")
    assert label(anna, (1500, 300)) == ["Spends your reaction"]
    anna.page.mouse.up()
    fight.settle()
    assert [fight.allowance(gm, "Monk")[key] for key in ("moves", "reaction")] == [1, False]


def test_a_mount_is_offered_unasked_only_if_it_is_the_larger(fight):
    fight.token(actors.wizard(), (250, 250), owner="anna")
    fight.token(actors.fighter(), (650, 450), owner="anna")
    fight.token(actors.monster("Horse", size="lg"), (300, 1000), owner="anna", disposition=1)
    fight.combat({"Wizard": 20})
    _, anna = fight.join("gm"), fight.join("anna")
    for targets, offered in [((), "Mount Horse"), (("Fighter",), "Mount Fighter")]:
        anna.target(*targets)
        assert anna.hud("Wizard").locator(".mischia-hud-moves button").all_inner_texts() == [offered]
