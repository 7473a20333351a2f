"""A fight in two rooms that share a wall at x = 1000, with a door at its far end."""

import math
from itertools import pairwise

import pytest

from standin import actors
from support.module import API, cards, choose, prompts

OPEN, SHUT = {"ds": 1}, {"ds": 0}
ROOMS = {"West": (0, 0, 1000, 1500), "East": (1000, 0, 1000, 1500)}


def house(make, *, zones=True, **switches):
    fight = make(**switches)
    if zones:
        fight.zones(ROOMS)
    fight.wall((1000, 0), (1000, 1300))
    return fight, fight.wall((1000, 1300), (1000, 1500), door=1)


def walls_sent(fight):
    return [request["table"]["walls"] for event, request in fight.requests() if event == "resolve"]


def offered(fight, player, name):
    """The other creatures that the player's could shoot."""
    query = {"type": "now", "actor": fight.id(name), "items": [{"item": {"range": 120, "attack": "ranged"}}]}
    reply = player.js(f"(query) => {API}.advise(query, game.combats.contents[0])", query)
    return set(fight.names(reply["items"][0]["creatures"])) - {name}


@pytest.mark.parametrize("foundry", [13, 14])
@pytest.mark.parametrize("zones", [True, False], ids=["two zones", "no zones"])
def test_nobody_meets_or_is_pushed_through_the_wall(make, foundry, zones):
    fight, _ = house(make, zones=zones, foundry=foundry)
    fight.token(actors.rogue(), (350, 400), owner="anna")
    fight.token(actors.fighter(), (850, 850), owner="anna")
    fight.token(actors.goblin(), (950, 850))
    fight.token(actors.cleric(), (1050, 850), owner="anna")
    fight.token(actors.ogre(), (1100, 400))
    fight.combat({"Rogue": 20, "Fighter": 15, "Cleric": 12, "Goblin": 10, "Ogre": 5})
    gm, anna = fight.join("gm"), fight.join("anna")
    assert fight.melees(gm) == [["Fighter", "Goblin"]]

    anna.drag("Rogue", (945, 400))
    assert (anna.position("Rogue"), fight.melees(gm), cards(anna)) == (
        (945, 400),
        [["Fighter", "Goblin"]],
        [],
    )
    fight.act(gm, "push", actor="Fighter", targets=["Goblin"])
    assert (gm.position("Goblin"), fight.melees(gm)) in [((950, 650), []), ((950, 1050), [])]
    anna.drag("Rogue", beside="Goblin")
    assert fight.melees(gm) == [["Goblin", "Rogue"]]


def test_an_arrow_shot_as_the_door_opens_or_shuts_is_judged_by_the_door_as_it_is(make):
    fight, door = house(make)
    fight.token(actors.rogue(), (350, 1400), owner="anna")
    fight.token(actors.ogre(), (1600, 1400))
    fight.combat({"Rogue": 20, "Ogre": 5})
    gm = fight.join("gm")
    shoot = """async ([door, change, event]) => {
      await fromUuidSync(door).update(change);
      return Boolean(await game.modules.get("mischia").api.act(event, game.combats.contents[0]));
    }"""
    bow = {"range": 150, "attack": "ranged", "most": 1}
    event = {"type": "use", "actor": fight.id("Rogue"), "item": bow, "at": [fight.id("Ogre")]}
    changes = [{"doorSound": "woodBasic"}, OPEN, SHUT, OPEN]
    assert [gm.js(shoot, [door, change, event]) for change in changes] == [False, True] * 2


def test_a_player_is_offered_nobody_behind_the_wall_until_the_door_opens(make):
    fight, door = house(make, zones=False)
    fight.token(actors.wizard(), (350, 1400), owner="anna")
    for name, at in {"Ash": (300, 300), "Bog": (700, 300), "Cur": (1600, 1400), "Dun": (1200, 300)}.items():
        fight.token(actors.goblin(name), at)
    fight.combat({"Wizard": 20, "Ash": 5})
    fight.join("gm")
    anna = fight.join("anna")

    def choices():
        anna.use("ray-of-frost")
        [prompt] = prompts(anna)
        choose(anna, "Ash")
        anna.roll()
        anna.target()
        return [name for name in ("Ash", "Bog", "Cur", "Dun") if name in prompt]

    assert choices() == ["Ash", "Bog"]
    fight.change(door, OPEN)
    assert choices() == ["Ash", "Bog", "Cur"]


def test_walls_count_while_the_gm_views_another_scene(make):
    fight, door = house(make)
    fight.change(door, OPEN)
    fight.token(actors.rogue(), (350, 1400), owner="anna")
    fight.token(actors.goblin(), (1050, 1400))
    fight.token(actors.ogre(), (1700, 1400))
    fight.combat({"Rogue": 20, "Goblin": 5})
    fight.scene("Elsewhere")
    gm, anna = fight.join("gm"), fight.join("anna")
    gm.view("Elsewhere")
    fight.act(anna, "dash", actor="Rogue")
    anna.drag("Rogue", beside="Goblin")
    assert (fight.melees(anna), offered(fight, anna, "Rogue")) == ([["Goblin", "Rogue"]], {"Goblin", "Ogre"})

    fight.change(door, SHUT)
    assert fight.melees(anna) == []
    assert "Ogre" not in offered(fight, anna, "Rogue")
    fight.until(lambda: fight.view(gm)["zones"][0]["sees"] == ["outside"])


def test_each_kind_of_foundrys_walls_is_read(make):
    fight = make(foundry=14)
    attic = fight.level("Attic", 20, 40)
    fight.token(actors.rogue(), (100, 750), owner="anna")
    kinds = {
        "Wall": [{}],
        "Glass": [{"sight": 0}],
        "Curtain": [{"move": 0}],
        "Hedge": [{"sight": 10}],
        "Two hedges": [{"sight": 10}] * 2,
        "Far window": [{"sight": 30, "threshold": {"sight": 10}}],
        "Near window": [{"sight": 30, "threshold": {"sight": 100}}],
        "Upstairs wall": [{"levels": [attic]}],
    }
    for index, (name, walls) in enumerate(kinds.items()):
        y = 50 + 200 * index
        fight.token(actors.goblin(name), (1500, y))
        for x, fields in zip((1440, 1430), walls, strict=False):
            fight.wall((x, y - 80), (x, y + 80), **fields)
    fight.token(actors.goblin("Upstairs"), (300, 750), level=attic)
    fight.combat({"Rogue": 20})
    fight.join("gm")
    assert offered(fight, fight.join("anna"), "Rogue") == {"Glass", "Hedge", "Near window", "Upstairs wall"}


def test_a_bystander_is_engaged_by_the_drag_that_brings_it_into_sight(make):
    fight, door = house(make, zones=False)
    fight.change(door, OPEN)
    fight.token(actors.rogue(), (850, 1150), owner="anna")
    fight.token(actors.goblin(), (1150, 1050))
    fight.combat({"Rogue": 20})
    gm, anna = fight.join("gm"), fight.join("anna")
    assert offered(fight, anna, "Rogue") == set()
    anna.drag("Rogue", (1150, 1150), via=[(950, 1400), (1150, 1400)])
    assert fight.melees(gm) == [["Goblin", "Rogue"]]


def test_the_walls_are_sent_once_though_a_door_opens_and_again_after_a_restart(make):
    fight = make()
    door = fight.wall((1000, 700), (1000, 800), door=1)
    turns = [2 * math.pi * step / 2000 for step in range(2001)]
    rim = [
        (1000 + (r := 600 + 8 * (at % 2)) * math.cos(a), 750 + r * math.sin(a)) for at, a in enumerate(turns)
    ]
    fight.token(actors.fighter(), (1350, 750), owner="anna")
    fight.token(actors.goblin(), (1450, 750))
    fight.combat({"Fighter": 15, "Goblin": 10})
    gm = fight.join("gm")
    walls = [{"c": [round(each) for each in (*start, *end)]} for start, end in pairwise(rim)]
    gm.run("(walls) => canvas.scene.createEmbeddedDocuments('Wall', walls).then(() => null)", walls)
    fight.change(door, OPEN)
    fight.act(gm, "push", actor="Fighter", targets=["Goblin"])
    assert fight.melees(gm) == []
    assert math.dist(gm.position("Goblin"), (1000, 750)) < 580
    assert walls_sent(fight)[-1]["open"] == [0]

    def times_sent():
        return sum(len(walls["all"] or ()) > 2000 for walls in walls_sent(fight))

    assert times_sent() == 1
    fight.service.kill()
    fight.await_status("down")
    fight.service.start()
    fight.await_status("ok")
    fight.act(gm, "engage", actor="Fighter", target="Goblin")
    assert (fight.melees(gm), times_sent()) == ([["Fighter", "Goblin"]], 2)
