"""The stand-in's dnd5e: the order of a use, rolls, effects, and real documents."""

import json

import pytest

from standin import actors, items
from standin.packs import Packs

STEPS = [
    "preUseActivity",
    "preActivityConsumption",
    "activityConsumption",
    "postActivityConsumption",
    "beginConcentrating",
    "endConcentration",
    "preCreateUsageMessage",
    "postCreateUsageMessage",
    "postUseActivity",
]
NO_TEMPLATE = 'Hooks.on("dnd5e.preUseActivity", (_, usage) => { usage.create.measuredTemplate = false; });'
LEVELS = 'Hooks.on("dnd5e.postUseActivity", (activity) => { seen.push(activity.getRollData().item.level); });'


def test_a_use_follows_dnd5es_order(table):
    anna = table(
        NO_TEMPLATE + f"for (const step of {STEPS}) Hooks.on(`dnd5e.${{step}}`, () => seen.push(step));"
    ).join("anna")
    anna.use("Fog Cloud")
    anna.js("seen.length = 0")
    anna.use("Cloudkill", slot=6)
    assert anna.js("seen") == STEPS
    assert anna.js("game.user.character.system.spells.spell6.value") == 3
    assert anna.js("game.user.character.effects.map((effect) => effect.name)") == ["Concentrating: Cloudkill"]


def test_a_wrapped_consume_can_ask_and_refuse_before_anything_is_spent(table):
    anna = table("""Hooks.once("setup", () => {
        const { prototype } = CONFIG.DND5E.activityTypes.utility.documentClass;
        const consume = prototype.consume;
        prototype.consume = async function (...args) {
          return (await foundry.applications.api.DialogV2.confirm({})) && consume.apply(this, args);
        };
    });""").join("anna")
    for answer, slots in [("No", 4), ("Yes", 3)]:
        anna.use("Misty Step")
        anna.click(anna.button(answer))
        anna.finish_use()
        assert anna.js("game.user.character.system.spells.spell2.value") == slots
    assert len(anna.chat()) == 1


def test_attacks_and_saves_carry_dnd5es_flags(table):
    gm = table(NO_TEMPLATE).join("gm")
    gm.queue_d20(17, 2)
    gm.target("Ogre")
    gm.use("Dagger", by="Wizard")
    gm.roll(mode="thrown")
    gm.use("Thunderwave", by="Wizard")
    gm.select("Goblin 1")
    gm.card("rollSave")
    gm.roll()
    card, attack, spell, save = gm.chat()
    assert (attack["rolls"], attack["targets"]) == ([21], ["Ogre"])
    assert attack["flags"]["dnd5e"]["roll"] == {"type": "attack", "attackMode": "thrown"}
    assert [roll["flags"]["dnd5e"]["originatingMessage"] for roll in (attack, save)] == [
        card["id"],
        spell["id"],
    ]
    assert (
        gm.js("game.messages.contents.map((one) => one.rolls[0]?.isFailure && one.alias).at(-1)")
        == "Goblin 1"
    )


@pytest.mark.parametrize(("version", "path"), [(5, "movement.walk"), (6, "movement.speeds.walk")])
def test_an_applied_effect_ends_with_the_concentration(table, version, path):
    world = table(dnd5e=version)
    world.token(actors.monk(), (100, 600))
    gm = world.join("gm")
    gm.target("Monk")
    gm.use("Haste", by="Wizard")
    gm.card("applyEffect")
    speed = f"standin.actor('Monk').system.attributes.{path}"
    assert gm.js(speed) == 75
    assert ("targets" in gm.chat()[0]["system"]) == (version == 6)
    gm.run("standin.actor('Wizard').endConcentration()")
    assert gm.js(speed) == 45


def test_cast_and_forward_activities_delegate(table):
    world = table(NO_TEMPLATE + LEVELS)
    uuid = "Compendium.dnd5e.spells.Item.fireball00000000"
    world.compendium({uuid: items.FIREBALL})
    dash = items.activity("utility", "Dash")
    focus = items.feature("Focus", dash, items.activity("forward", "Again", activity={"id": dash["_id"]}))
    world.token(actors.fighter(items.wand("Wand", uuid, 5), focus), (100, 600), owner="bea")
    bea = world.join("bea")
    bea.use("Wand")
    bea.use("Focus", activity="Again")
    assert bea.js("seen") == [5, None]
    assert [message["flags"]["dnd5e"]["activity"]["type"] for message in bea.chat()] == ["save", "utility"]
    assert bea.js("game.user.character.system.spells.spell5.value") == 4


@pytest.mark.srd
@pytest.mark.parametrize("edition", [2014, 2024])
def test_every_real_document_is_prepared(table, srd, edition):
    packs = Packs(srd, edition)
    world = table(NO_TEMPLATE + LEVELS)
    world.token(packs.actor("Ogre"), (1500, 500), name="Real ogre")
    world.token(actors.hero("Maga", packs.item("fireball"), packs.item("ray-of-frost")), (100, 600))
    gm = world.join("gm")
    gm.target("Real ogre")
    gm.use("fireball", by="Maga", slot=4)
    gm.use("ray-of-frost", by="Maga")
    gm.roll()
    gm.card("applyEffect")
    assert gm.js("[seen, standin.actor('Real ogre').system.attributes.movement.walk]") == [[4, 0], 30]

    carrier = actors.hero("All", *packs.documents("spells", "equipment", "features"))
    unprepared = """(text) => JSON.parse(text).flatMap((data) => {
        const actor = new Actor(data);
        const activities = actor.items.contents.flatMap((item) => item.system.activities?.contents ?? []);
        const numbers = activities.flatMap(({ range, target }) =>
          [range.value ?? 0, target.template.size ?? 0]);
        return [...numbers, actor.system.attributes.movement.walk].every(Number.isFinite) ? [] : [actor.name];
    })"""
    assert gm.js(unprepared, json.dumps([carrier, *packs.documents("actors")])) == []
