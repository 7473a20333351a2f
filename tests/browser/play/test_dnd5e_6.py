"""What only dnd5e 6 has. Other files play the same scenes in both lines."""

import pytest

from standin import actors, items
from support.module import hud_move, press


@pytest.fixture
def fight(make_fight):
    return make_fight(dnd5e=6)


def saves(client):
    return [
        (each["text"].split()[0], each["whisper"], each["rolls"])
        for each in client.chat()
        if each["roll"] == "save"
    ]


def test_legendary_resistance_keeps_a_lone_target_from_being_pushed(fight):
    fight.token(actors.wizard(), (500, 700), owner="anna")
    fight.token(actors.goblin(), (600, 700))
    fight.combat({"Wizard": 20, "Goblin": 9})
    gm, anna = fight.join("gm"), fight.join("anna")
    anna.use("Thunderwave")
    gm.queue_d20(2)
    gm.card("rollSave")
    gm.roll()
    gm.run("game.messages.contents.at(-1).update({'system.resisted': true})")
    press(anna, "push")
    assert (fight.melees(anna), anna.notifications()) == (
        [["Goblin", "Wizard"]],
        ["Everyone made the saving throw."],
    )


def test_the_cards_save_leaves_out_the_hidden_and_ours_has_the_activitys_bonus(fight):
    save = items.activity("save", save={"bonus": "@prof"}, **items.measures(150, ("sphere", 20)))
    fight.token(actors.wizard(items.feature("Blast", save)), (200, 300), owner="anna")
    fight.token(actors.goblin("Ash"), (1200, 300))
    fight.token(actors.goblin("Lurker"), (1600, 300), hidden=True)
    fight.combat({"Wizard": 20, "Ash": 9, "Lurker": 7})
    gm, anna = fight.join("gm"), fight.join("anna")
    anna.target("Ash")
    anna.use("Blast")
    gm.card("rollSave")
    gm.roll()
    assert gm.page.locator(".roll-configuration").count() == 0
    press(gm, "save")
    gm.roll()
    assert [each[:2] for each in saves(gm)] == [("Ash", []), ("Lurker", ["gm"])]
    bonus, modifier = gm.js(
        "[standin.actor('Wizard').system.attributes.prof, standin.actor('Ash').system.abilities.dex.mod]"
    )
    assert saves(gm)[-1][2] == [11 + modifier + bonus]


def test_a_teleport_activity_reaches_by_zones_and_not_by_feet(make_fight):
    fight = make_fight({}, dnd5e=6)
    rooms = {"Cell": (0, 0, 1000, 1500), "Hall": (1000, 0, 500, 1500), "Yard": (1500, 0, 500, 1500)}
    ids = [fight.region(name, box).split(".")[-1] for name, box in rooms.items()]
    fight.link(ids, [])
    step = items.activity(
        "teleport", teleport={"override": True, "value": "30", "units": "ft"}, **items.measures()
    )
    fight.token(actors.wizard(items.feature("Step", step)), (100, 300), owner="anna")
    fight.combat({"Wizard": 20})
    gm, anna = fight.join("gm"), fight.join("anna")
    fight.until(lambda: any(zone["adjacent"] for zone in fight.view(gm)["zones"]))
    anna.select("Wizard")
    anna.use("Step")
    for place, zone in [((1800, 300), "Cell"), ((1300, 300), "Hall")]:
        anna.card("planTeleport")
        anna.click_canvas(place)
        assert fight.zone_of(gm, "Wizard") == zone
    assert (len(anna.notifications()), fight.allowance(gm, "Wizard")["moves"]) == (1, 1)


def falls(client):
    return [each["text"] for each in client.chat() if " falls " in each["text"] and "ft" in each["text"]]


def test_a_flying_mounts_rider_is_not_falling_until_the_mount_falls(fight):
    fight.token(actors.fighter(), (150, 300), owner="anna")
    griffon = actors.monster("Griffon", fly="80", size="lg")
    fight.token(griffon, (400, 300), owner="anna", disposition=1)
    fight.combat({"Fighter": 20, "Griffon": 19})
    gm, anna = fight.join("gm"), fight.join("anna")
    marked = "['Fighter', 'Griffon'].filter((name) => standin.actor(name).statuses.has('falling'))"
    hud_move(anna, "Fighter", "Mount Griffon")
    gm.next_turn()
    anna.rise("Griffon", 30)
    assert (gm.elevation("Fighter"), gm.js(marked)) == (30, [])
    gm.status("Griffon", "prone")
    assert (gm.elevation("Fighter"), gm.elevation("Griffon"), gm.js(marked)) == (0, 0, [])
    assert sorted(text.split("\n")[-1] for text in falls(gm)) == [
        "Fighter falls 30 ft",
        "Griffon falls 30 ft",
    ]
    assert (gm.notifications(), fight.view(gm)["aloft"]) == ([], [])


def test_a_hidden_flyer_falls_with_no_card(fight):
    fight.token(actors.dragon(), (1500, 300), elevation=60, hidden=True)
    fight.combat({"Dragon": 20})
    gm = fight.join("gm")
    gm.status("Dragon", "prone")
    assert (gm.elevation("Dragon"), falls(gm)) == (0, [])


def test_a_template_gets_no_behaviour_that_would_act_by_feet(fight):
    thorns = items.activity(
        "save", behaviors=[{"type": "difficultTerrain"}], **items.measures(150, ("sphere", 20))
    )
    fight.token(actors.wizard(items.feature("Thorns", thorns)), (200, 300), owner="anna")
    fight.token(actors.goblin(), (1200, 300))
    fight.combat({"Wizard": 20, "Goblin": 9})
    gm, anna = fight.join("gm"), fight.join("anna")
    anna.target("Goblin")
    anna.use("Thorns")
    assert gm.js("canvas.scene.regions.map((each) => each.behaviors.size)") == [0, 0, 1, 0]
