"""Advantage, cover and critical hits, from the card to dnd5e's rolls."""

import json

import pytest

from standin import actors, items
from support.module import cards, press

LAST_ROLL = """(() => {
  const message = game.messages.contents.findLast((each) => each.isRoll);
  const { total, options } = message.rolls[0];
  const targets = message.system.targets ?? message.flags.dnd5e?.targets ?? [];
  return { total, ...options, armour: targets.map(({ ac }) => ac) };
})()"""
CONE = items.spell("Cone of Cold", 5, "self", ("cone", 200))


def give_cover(fight, name, cover):
    stored = json.loads(fight.stored(fight.scene_uuid)["flags"]["mischia"]["map"])
    regions = {each["_id"]: each["name"] for each in fight.stored(fight.scene_uuid)["regions"]}
    next(zone for zone in stored["zones"] if regions[zone["id"]] == name)["cover"] = cover
    fight.change(fight.scene_uuid, {"flags": {"mischia": {"map": json.dumps(stored | {"format": 3})}}})


def skirmish(fight, cover="none"):
    """Everyone has armour class 13."""
    give_cover(fight, "Hall", cover)
    fight.token(actors.fighter(CONE), (200, 300), owner="anna")
    fight.token(actors.goblin("Ash"), (300, 300))
    fight.token(actors.goblin("Bog"), (1500, 400))
    fight.combat({"Fighter": 20, "Ash": 9, "Bog": 7})
    return fight.join("gm"), fight.join("anna")


def opens_with(client):
    """Rolls, and gives the dialog's default button."""
    button = client.page.locator(".roll-configuration [data-action=ok]").inner_text()
    client.roll()
    return button


def test_a_hit_on_the_helpless_has_advantage_and_is_critical(each_dnd5e):
    gm, anna = skirmish(each_dnd5e)
    gm.status("Ash", "paralyzed")
    anna.target("Ash")
    anna.use("Longsword")
    assert "Advantage: Ash (Paralyzed). A hit is critical: Ash (Paralyzed)." in cards(anna)[-1]
    assert opens_with(anna) == "Advantage"
    anna.card("rollDamage")
    assert opens_with(anna) == "Critical Hit"


def test_reasons_that_cancel_are_both_given(fight):
    gm, anna = skirmish(fight)
    gm.status("Ash", "prone")
    gm.status("Fighter", "poisoned")
    anna.target("Ash")
    anna.use("Longsword")
    assert "Disadvantage: Fighter (Poisoned). Advantage: Ash (Prone)." in cards(anna)[-1]
    assert opens_with(anna) == "Normal"


def test_a_further_attack_from_a_card_is_weighed_afresh(each_dnd5e):
    gm, anna = skirmish(each_dnd5e)
    anna.target("Ash")
    anna.use("Longsword")
    assert opens_with(anna) == "Normal"
    anna.card("rollDamage")
    assert opens_with(anna) == "Normal"
    gm.status("Ash", "paralyzed")
    anna.card("rollAttack")
    assert opens_with(anna) == "Advantage"
    assert "Advantage: Ash (Paralyzed)." in cards(anna)[-1]
    anna.card("rollDamage")
    assert opens_with(anna) == "Critical Hit"


@pytest.mark.parametrize(
    ("dnd5e", "cover", "status", "armour"),
    [(6, "half", None, 15), (5, "three_quarters", "coverHalf", 18), (5, "half", "coverThreeQuarters", 18)],
)
def test_the_best_cover_counts_once_against_an_attack_and_on_a_save(make_fight, dnd5e, cover, status, armour):
    gm, anna = skirmish(make_fight(dnd5e=dnd5e), cover)
    if status:
        gm.status("Bog", status)
    anna.target("Bog")
    anna.use("Longbow")
    assert f"Bog has +{armour - 13} to AC." in cards(anna)[-1]
    anna.roll()
    assert (anna.js(LAST_ROLL)["target"], anna.js(LAST_ROLL)["armour"]) == (armour, [armour])

    def save(*config):
        gm.queue_d20(10)
        if config:
            gm.js("(config) => void standin.actor('Bog').rollSavingThrow(config)", *config)
        else:
            gm.card("rollSave")
        gm.roll()
        return gm.js(LAST_ROLL)["total"]

    gm.status("Ash", "dead")
    anna.use("Cone of Cold")
    covered = save()
    if status:
        gm.status("Bog", status, False)
    assert covered - save({"ability": "dex"}) == armour - 13


def test_a_hidden_creature_saves_with_its_cover(fight):
    gm, anna = skirmish(fight, "three_quarters")
    fight.token(actors.goblin("Lurker"), (1600, 400), hidden=True)
    gm.run(
        "(data) => game.combat.createEmbeddedDocuments('Combatant', [data])",
        fight.combatant_data("Lurker", 1),
    )
    fight.act(gm, "merge", creatures=["Bog", "Lurker"])
    gm.status("Ash", "dead")
    anna.target("Bog")
    anna.use("Cone of Cold")
    gm.card("rollSave")
    gm.roll()
    seen = gm.js(LAST_ROLL)["total"]
    press(gm, "save")
    gm.roll()
    assert gm.js(LAST_ROLL)["total"] == seen


@pytest.mark.parametrize(("cover", "armour"), [("none", 15), ("half", 15)])
def test_another_modules_cover_is_neither_lost_nor_doubled(fight, cover, armour):
    fight.other_module("simplecover5e")
    _, anna = skirmish(fight, cover)
    anna.target("Bog")
    anna.use("Longbow")
    anna.roll()
    assert (anna.js(LAST_ROLL)["target"], anna.js(LAST_ROLL)["armour"]) == (armour, [armour])


def test_midi_is_given_advantage_cover_and_a_critical_only_on_a_hit(fight):
    fight.other_module("midi-qol")
    gm, anna = skirmish(fight, "three_quarters")
    gm.status("Ash", "paralyzed")

    def attack(weapon, target, d20):
        anna.target(target)
        anna.queue_d20(d20)
        anna.use(weapon)
        anna.finish_use()
        return anna.js("""(({ outcome, hitTargets, attackRollModifierTracker: { critical } }) =>
          [outcome.attack[1], hitTargets.size, critical.isActive])(standin.lastWorkflow)""")

    assert attack("Longsword", "Ash", 2) == [1, 0, False]
    assert attack("Longsword", "Ash", 10) == [1, 1, True]
    assert attack("Longbow", "Bog", 13) == [0, 0, False]
    assert attack("Longbow", "Bog", 14) == [0, 1, False]


def test_midis_own_attack_button_asks_the_rules_about_its_new_target(fight):
    fight.other_module("midi-qol")
    gm, anna = skirmish(fight, "three_quarters")

    def press_attack(target, d20):
        anna.target(target)
        anna.queue_d20(d20)
        anna.run("() => standin.lastWorkflow.pressAttack()")
        return anna.js(
            "(({ outcome, hitTargets }) => [outcome.attack?.[1], hitTargets.size])(standin.lastWorkflow)"
        )

    gm.status("Ash", "stunned")
    anna.target("Ash")
    anna.use("Longbow")
    anna.finish_use()
    assert press_attack("Bog", 13) == [0, 0]  # It has cover.
    assert press_attack("Bog", 14) == [0, 1]
    assert press_attack("Ash", 14) == [1, 1]
    anna.use("Longsword")
    anna.finish_use()
    assert press_attack("Bog", 14)[0] is None  # It is out of reach.


def test_a_cover_status_is_taken_off_the_roll_within_the_melee(each_dnd5e):
    gm, anna = skirmish(each_dnd5e)
    gm.status("Ash", "coverHalf")
    anna.target("Ash")
    anna.use("Longsword")
    assert "The cover of Ash does not count against this attack." in cards(anna)[-1]
    anna.roll()
    assert (anna.js(LAST_ROLL)["target"], anna.js(LAST_ROLL)["armour"]) == (13, [13])


def test_a_use_with_no_aim_does_not_list_those_whom_the_last_area_caught(fight):
    pounce = items.feature("Pounce", items.activity("utility", **items.measures("self")))
    fight.token(actors.monster("Dragon", items.FIRE_BREATH, pounce), (200, 300))
    fight.token(actors.fighter(), (700, 300))
    fight.combat({"Dragon": 20, "Fighter": 9})
    gm = fight.join("gm")
    gm.use("Fire Breath", by="Dragon")
    assert gm.chat()[-1]["targets"] == ["Fighter"]
    gm.use("Pounce", by="Dragon")
    assert gm.chat()[-1]["targets"] == ["Dragon"]
