"""A fight in two rooms that share a wall at x = 1000, with a door at its far end."""

import math
from itertools import pairwise

import msgpack
import pytest

from standin import actors
from support.module import cards, choose, prompts

OPEN, SHUT = {"ds": 1}, {"ds": 0}
ROOMS = {"West": (0, 0, 1000, 1500), "East": (1000, 0, 1000, 1500)}


def house(make, *, zones=True, **switches):
    fight = make(**switches)
    if zones:
        fight.zones(ROOMS)
    fight.wall((1000, 0), (1000, 1300))
    return fight, fight.wall((1000, 1300), (1000, 1500), door=1)


def last_table(fight):
    return [request["table"] for event, request in fight.requests() if event == "resolve"][-1]


def unseen(fight):
    return {
        c["name"]: fight.names(c["unseen_by"]) for c in last_table(fight)["creatures"] if "unseen_by" in c
    }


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
    fight.act(anna, "push", actor="Fighter", targets=["Goblin"])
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

    def offered():
        anna.use("ray-of-frost")
        [prompt] = prompts(anna)
        choose(anna, "Ash")
        anna.roll()
        anna.target()
        return [name for name in ("Ash", "Bog", "Cur", "Dun") if name in prompt]

    assert offered() == ["Ash", "Bog"]
    fight.change(door, OPEN)
    assert offered() == ["Ash", "Bog", "Cur"]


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
    assert (fight.melees(anna), unseen(fight)) == ([["Goblin", "Rogue"]], {})

    fight.change(door, SHUT)
    assert (fight.melees(anna), unseen(fight)) == ([], {"Ogre": ["Rogue"]})
    fight.until(lambda: fight.view(gm)["zones"][0]["sees"] == ["outside"])


def test_each_kind_of_wall_hides_what_it_should(make):
    fight = make(foundry=14)
    fight.token(actors.rogue(), (100, 750), owner="anna", level="ground")
    kinds = {
        "Wall": [{}],
        "Glass": [{"sight": 0}],
        "Curtain": [{"move": 0}],
        "Hedge": [{"sight": 10}],
        "Two hedges": [{"sight": 10}] * 2,
        "Far window": [{"sight": 30, "threshold": {"sight": 10}}],
        "Near window": [{"sight": 30, "threshold": {"sight": 100}}],
        "Upstairs wall": [{"levels": ["attic"]}],
    }
    for index, (name, walls) in enumerate(kinds.items()):
        y = 50 + 200 * index
        fight.token(actors.goblin(name), (1500, y), level="ground")
        for x, fields in zip((1440, 1430), walls, strict=False):
            fight.wall((x, y - 80), (x, y + 80), **fields)
    fight.token(actors.goblin("Upstairs"), (300, 750), level="attic")
    fight.combat({"Rogue": 20})
    fight.join("gm")
    assert set(unseen(fight)) == {"Wall", "Curtain", "Two hedges", "Far window", "Upstairs"}


def test_in_a_cave_of_tiny_walls_the_request_stays_small_and_a_push_stays_inside(make):
    fight = make()
    turns = [2 * math.pi * step / 5000 for step in range(5001)]
    rim = [
        (1000 + (r := 600 + 8 * (at % 2)) * math.cos(a), 750 + r * math.sin(a)) for at, a in enumerate(turns)
    ]
    fight.token(actors.fighter(), (1350, 750), owner="anna")
    fight.token(actors.goblin(), (1450, 750))
    fight.combat({"Fighter": 15, "Goblin": 10})
    gm = fight.join("gm")
    walls = [{"c": [round(each) for each in (*start, *end)]} for start, end in pairwise(rim)]
    gm.run("(walls) => canvas.scene.createEmbeddedDocuments('Wall', walls).then(() => null)", walls)
    assert fight.melees(gm) == [["Fighter", "Goblin"]]
    fight.act(gm, "push", actor="Fighter", targets=["Goblin"])
    assert fight.melees(gm) == []
    assert math.dist(gm.position("Goblin"), (1000, 750)) < 580
    sizes = [len(msgpack.packb(request["table"].get("walls"))) for _, request in fight.requests()]
    assert 0 < max(sizes) < 4000
