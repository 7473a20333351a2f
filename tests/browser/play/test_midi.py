"""Midi-QOL, as its double plays it."""

import pytest

from standin import actors, items
from support.module import answer, cards, choose, press, prompts, templates


def battle(fight, hero=None, **midi):
    fight.other_module("midi-qol", **midi)
    fight.token(hero or actors.wizard(), (150, 300), owner="anna", name="Hero")
    fight.token(actors.goblin("Ash"), (900, 1400))
    fight.token(actors.goblin("Bog"), (1300, 300))
    fight.token(actors.goblin("Cur"), (1900, 300))
    fight.token(actors.goblin("Lurker"), (1600, 600), hidden=True)
    fight.combat({"Hero": 20, "Ash": 9, "Bog": 8, "Cur": 7, "Lurker": 6})
    return fight.join("gm"), fight.join("anna")


def workflows(client):
    client.wait("standin.use?.done ?? true")
    return client.js("standin.workflows")


@pytest.mark.parametrize(("foundry", "dnd5e"), [(13, 5), (14, 6)])
def test_a_fireball_gives_midi_our_targets_with_nobody_hidden(make_fight, foundry, dnd5e):
    gm, anna = battle(make_fight(foundry=foundry, dnd5e=dnd5e), confirms_targets=True)
    anna.use("Fireball")
    choose(anna, "Bog")
    assert workflows(anna) == [{"item": "Fireball", "template": "given", "targets": ["Bog", "Cur"]}]
    assert "Lurker" in cards(gm)[-1]


def test_midi_refuses_nothing_by_feet_and_a_refusal_of_ours_stops_it(fight):
    gm, anna = battle(fight)
    anna.target("Bog")
    anna.use("Haste")
    assert (workflows(anna), anna.js("standin.actor('Hero').system.spells.spell3.value")) == ([], 4)
    anna.target("Ash")
    anna.use("Ray of Frost")
    assert [each["targets"] for each in workflows(anna)] == [["Ash"]]
    assert anna.notifications() == ["Bog is out of range (near). Move closer first. In range: Ash."]
    gm.target("Cur")
    press(gm, "allow")
    assert workflows(gm) == [{"item": "Haste", "targets": ["Bog"]}]


AREAS = [
    ("Fireball", "Bog", "circle", ["Bog", "Cur"]),
    ("Burning Hands", "Ash", "cone", ["Ash"]),
    ("Lightning Bolt", "Ash", "line", ["Ash"]),
    ("Cloudkill", "Bog", "circle", ["Bog", "Cur"]),
    ("Spirit Guardians", None, "circle", ["Ash"]),
]


@pytest.mark.parametrize(("foundry", "dnd5e"), [(13, 5), (14, 5), (14, 6)])
def test_each_kind_of_area_passes_through_midi_and_is_animated_once(make_fight, foundry, dnd5e):
    fight = make_fight(foundry=foundry, dnd5e=dnd5e)
    fight.other_module("autoanimations", on_templates=[name for name, *_ in AREAS], removes=["Fireball"])
    gm, anna = battle(fight, actors.wizard(items.SPIRIT_GUARDIANS), requires_targets=True)
    gm.drag("Ash", (150, 400))
    for name, at, *_ in AREAS:
        anna.target(*[at] if at else [])
        anna.use(name)
        if prompts(anna):
            anna.click(anna.button("Done"))
        workflows(anna)
        fight.settle()
    assert workflows(anna) == [{"item": name, "template": "given", "targets": hit} for name, *_, hit in AREAS]
    assert anna.js("standin.animations") == [
        {"item": name, "on": shape, "targets": hit} for name, _, shape, hit in AREAS
    ]
    assert (gm.js("standin.animations"), anna.notifications(), gm.notifications()) == ([], [], [])
    gm.next_turn()
    assert [each["item"] for each in templates(gm)] == ["Spirit Guardians"]
    assert [zone["name"] for zone in fight.view(gm)["zones"]][:3] == ["Kitchen", "Hall", "Mud"]


def test_midi_that_requires_targets_refuses_neither_an_empty_zone_nor_several_rays(fight):
    blast, rays = items.spell("Blast", 3, 150, ("sphere", 20)), items.spell("Rays", 2, 120, kind="attack")
    blast["system"]["target"]["affects"] |= {"type": "creature", "choice": True}
    rays["system"]["target"]["affects"]["count"] = "3"
    gm, anna = battle(fight, actors.wizard(blast, rays), requires_targets=True)
    gm.use("Blast", by="Hero")
    choose(gm, "Mud")
    anna.target("Bog", "Cur")
    anna.use("Rays")
    assert workflows(gm) == [{"item": "Blast", "template": "given", "targets": []}]
    assert [each["targets"] for each in workflows(anna)] == [["Bog", "Cur"]]


def test_sculpt_spells_saves_the_allies_who_were_targeted_and_not_the_foe_aimed_at(fight):
    fight.token(actors.fighter(), (1500, 200), owner="anna")
    _, anna = battle(fight, actors.wizard() | {"flags": {"midi-qol": {"sculptSpells": True}}})
    for pointed in (["Bog", "Fighter"], ["Bog"]):
        anna.target(*pointed)
        anna.use("Fireball", by="Hero")
        choose(anna, "Go ahead")
        workflows(anna)
    assert [each["sculpted"] for each in workflows(anna)] == [["Fighter"], []]


@pytest.mark.parametrize("auto_targets", [True, False])
def test_a_premade_darkness_finds_its_template_and_lasts(fight, auto_targets):
    fight.other_module("chris-premades")
    darkness = items.spell("Darkness", 2, 60, ("sphere", 15), kind="utility", minutes=10, concentration=True)
    gm, anna = battle(fight, actors.wizard(darkness), auto_targets=auto_targets, concentration="preamble")
    anna.target("Ash")
    anna.use("Darkness")
    choose(anna, "Go ahead")
    workflows(anna)
    gm.next_turn()
    assert [each["name"] for each in fight.view(gm)["effects"]] == ["Darkness"]
    assert [each["item"] for each in templates(gm)] == ["Darkness"]


def test_an_area_that_the_gm_allows_has_the_players_aim_and_not_the_gms(fight):
    gm, anna = battle(fight)
    anna.target("Bog")
    anna.use("Burning Hands")
    gm.target("Ash")
    press(gm, "allow")
    assert [each["targets"] for each in workflows(gm)] == [["Bog"]]


def test_each_attack_has_its_own_mode_and_disadvantage(fight):
    _, anna = battle(fight, actors.fighter(), attack_per_target=True)
    anna.target("Ash", "Bog")
    anna.use("Javelin")
    assert [(each["targets"], each["attack"]) for each in workflows(anna)] == [
        (["Ash"], ["thrown", 0]),
        (["Bog"], ["thrown", -1]),
    ]


@pytest.mark.parametrize("checks", [True, False])
def test_midis_failed_saves_drive_the_push_and_without_them_we_ask(fight, checks):
    gm, anna = battle(fight, checks_saves=checks)
    gm.drag("Ash", (150, 400))
    gm.drag("Bog", (250, 300))
    anna.queue_d20(2, 20)
    anna.use("Thunderwave")
    workflows(anna)
    press(anna, "push")
    if not checks:
        choose(anna, "Ash")
        anna.click(anna.button("Done"))
    assert fight.melees(gm) == [["Bog", "Hero"]]


@pytest.mark.parametrize("when", ["at once", "preamble", "late"])
def test_concentration_holds_the_zone_and_the_aura(fight, when):
    gm, anna = battle(fight, actors.wizard(items.SPIRIT_GUARDIANS), concentration=when)

    def lasting():
        workflows(anna)
        fight.settle()
        return [effect["name"] for effect in fight.view(gm)["effects"]]

    for _ in range(2):
        anna.target("Bog")
        anna.use("Cloudkill")
        assert lasting() == ["Cloudkill"]
    anna.use("Spirit Guardians")
    assert lasting() == ["Spirit Guardians"]
    assert [each["template"] for each in workflows(anna)] == ["given"] * 3
    anna.run("standin.actor('Hero').concentration.effects.first().delete()")
    assert lasting() == []


@pytest.mark.parametrize("records", [True, False])
def test_an_opportunity_attack_marks_the_reaction_once(fight, records):
    fight.token(actors.rogue(), (500, 1000), owner="anna")
    gm, anna = battle(fight, actors.fighter(), records_reactions=records)
    gm.drag("Hero", (800, 1400))
    gm.drag("Rogue", (900, 1300))
    gm.next_turn()
    gm.drag("Ash", (1500, 1400))
    answer(anna, "take", "Longsword")
    answer(anna, "decline")
    marks = "standin.actor('Hero').effects.filter((each) => each.statuses.has('reaction')).length"
    assert (anna.js(marks), anna.page.locator(".midi").count()) == (1, 0)
    assert [each["targets"] for each in workflows(anna)] == [["Ash"]]
    assert "opportunity" in " ".join(cards(gm))


def test_a_reaction_spent_in_midi_is_not_offered_until_it_returns(fight):
    gm, anna = battle(fight)
    gm.drag("Ash", (150, 400))
    gm.next_turn()
    anna.run("MidiQOL.setReactionUsed(standin.actor('Hero'))")
    gm.drag("Ash", (800, 1000))
    assert (prompts(anna), fight.melees(gm), fight.allowance(gm, "Hero")["reaction"]) == ([], [], False)
    gm.next_round()
    assert fight.allowance(gm, "Hero")["reaction"]


def test_midis_own_opportunity_attacks_are_vetoed_only_while_mischia_runs(fight):
    gm, _ = battle(fight)
    offers = "Hooks.call('midi-qol.preOpportunityAttack', {})"
    assert not gm.js(offers)
    gm.run("game.combat.setFlag('mischia', 'off', true)")
    assert gm.js(offers)


def test_damage_over_time_is_no_new_action(fight):
    gm, _ = battle(fight)
    gm.run("""standin.item("Hero", "Ray of Frost").use({ midiOptions: {
      targetsToUse: new Set([standin.find("Bog").object]), workflowOptions: { isOverTime: true } } })""")
    assert ([each["targets"] for each in workflows(gm)], cards(gm)) == ([["Bog"]], [])


def test_settings_that_measure_feet_are_named_once_and_left_alone(fight):
    gm, anna = battle(fight, rules={"nearbyFoe": 5, "coverCalculation": "simbuls-cover-calculator"})
    nearby, cover = gm.notifications()
    assert ("nearby foe" in nearby, "cover" in cover, anna.notifications()) == (True, True, [])
    gm.reload()
    assert (gm.notifications(), gm.js("MidiQOL.configSettings().optionalRules.nearbyFoe")) == ([], 5)


def test_a_midi_that_we_do_not_know_is_named_once_and_plays_as_usual(fight):
    gm, anna = battle(fight, targeting_hook="beforeTargets")
    anna.target("Bog")
    for _ in range(2):
        anna.use("Ray of Frost")
    assert ([each["targets"] for each in workflows(anna)], cards(gm)) == ([["Bog"]] * 2, [])
    [notice] = gm.notifications()
    assert "does not know this version of Midi-QOL" in notice
