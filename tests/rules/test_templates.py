"""The plain shapes that lie over what an area hit."""

import math
import random

import pytest

from support.table import (
    BURNING_HANDS,
    CLOUD,
    FIRE_WALL,
    FIREBALL,
    GUARDIANS,
    LIGHTNING_BOLT,
    RAY_OF_FROST,
    Table,
    foe,
    hero,
    room,
)

BREATH = {"range": "self", "shape": "cone", "size": 60, "cr": 10}
CUBE = {"range": 120, "shape": "cube", "size": 40, "spell_level": 3}
BURST = {"range": "self", "shape": "emanation", "size": 30, "spell_level": 3}


def house(*creatures):
    zones = [room("kitchen", 0, 0, 1000, 1500, adjacent=["hall"]), room("hall", 1000, 0, 3000, 1500)]
    return Table(*creatures, zones=zones)


def use(table, item, **fields):
    return table.do("use", actor="mage", item=item, **fields)


def covers(template, point):
    (x, y), size = (a - b for a, b in zip(point, template["at"], strict=True)), template["size"]
    turned = math.atan2(y, x) - math.radians(template["direction"])
    far = math.hypot(x, y)
    return {
        "circle": far <= size,
        "square": max(abs(x), abs(y)) <= size / 2,
        "cone": far <= size and math.cos(turned) >= math.cos(math.radians(template["angle"] / 2)),
        "line": 0 <= far * math.cos(turned) <= size and abs(far * math.sin(turned)) <= template["width"] / 2,
    }[template["shape"]]


def outline(template):
    return template["shape"], tuple(template["at"]), template["size"], template["direction"]


@pytest.mark.parametrize(
    ("item", "at", "expected"),
    [
        (FIREBALL, "orc", ("circle", (1500, 300), 400, 0)),
        (CUBE, "orc", ("square", (1500, 300), 800, 0)),
        (BURNING_HANDS, "rat", ("cone", (500, 300), 300, 90)),
        (LIGHTNING_BOLT, "rat", ("line", (500, 300), 150, 90)),
        (BURST, "rat", ("circle", (500, 300), 600, 0)),
    ],
)
def test_each_shape_has_its_printed_size_and_a_line_stops_at_its_last_target(item, at, expected):
    table = house(hero("mage", at=(500, 300)), foe("rat", at=(500, 400)), foe("orc", at=(1500, 300)))
    reply = use(table, item, at=[at], by="player", preview=True)
    assert [outline(each) for each in reply["players"]["templates"]] == [expected]
    assert reply["gm"]["templates"] == reply["players"]["templates"]


@pytest.mark.parametrize("item", [FIREBALL, CUBE, BREATH, LIGHTNING_BOLT, BURST, CLOUD, GUARDIANS])
@pytest.mark.parametrize("seed", range(10))
def test_it_covers_all_who_are_seen_and_is_the_same_without_the_hidden(item, seed):
    dice = random.Random(seed)
    places = dice.sample([(x, y) for x in range(1100, 3000, 200) for y in range(100, 1500, 200)], 7)
    seen = [hero("mage", at=places[0]), *(foe(f"orc{n}", at=places[n]) for n in range(1, 5))]
    hidden = [foe(f"spy{n}", at=places[n], hidden=True) for n in (5, 6)]
    table = house(*seen, *hidden)
    report = use(table, item, at=["orc1"], by="player")["players"]
    [template] = report["templates"]
    assert report["targets"]
    assert all(covers(template, table.at(target)) for target in report["targets"])
    assert use(house(*seen), item, at=["orc1"], by="player")["players"]["templates"] == [template]


@pytest.mark.parametrize("item", [FIREBALL, CLOUD])
def test_aimed_at_one_who_is_hidden_it_lies_as_on_an_empty_zone(item):
    mage = hero("mage", at=(500, 300))
    aimed = use(house(mage, foe("spy", at=(2800, 100), hidden=True)), item, at=["spy"])
    empty = use(house(mage), item, zones=["hall"])
    assert aimed["players"]["templates"] == empty["players"]["templates"]
    assert [tuple(each["at"]) for each in empty["players"]["templates"]] == [(2000, 750)]


@pytest.mark.parametrize("by", ["gm", "player"])
def test_a_hidden_casters_is_for_the_gm_alone(by):
    table = house(hero("mage", at=(500, 300), hidden=True), foe("orc", at=(900, 300)))
    reply = use(table, LIGHTNING_BOLT, at=["orc"], by=by)
    assert ([each["hidden"] for each in reply["gm"]["templates"]], reply["players"]["templates"]) == (
        [True],
        [],
    )


def test_several_areas_have_one_each():
    table = house(hero("mage", at=(500, 300)), foe("orc", at=(1500, 300)))
    placed = use(table, FIREBALL | {"areas": 2}, at=["mage", "orc"])["gm"]["templates"]
    assert [tuple(each["at"]) for each in placed] == [(500, 300), (1500, 300)]


def test_an_auras_follows_its_bearer_and_ends_with_it():
    table = house(hero("mage", at=(500, 300)))
    [placed] = use(table, GUARDIANS)["gm"]["templates"]
    table.do("drag", actor="mage", to=[1500, 900])
    assert table.view["templates"] == [placed | {"at": table.view["templates"][0]["at"]}]
    assert (placed["effect"], tuple(table.view["templates"][0]["at"])) == ("guardians", (1500, 900))
    table.do("end", effect="guardians")
    assert table.view["templates"] == []


def test_a_walls_lies_along_its_link():
    [placed] = use(house(hero("mage", at=(500, 300))), FIRE_WALL, across=["kitchen", "hall"])["gm"][
        "templates"
    ]
    assert (placed["shape"], placed["effect"], covers(placed, (1000, 750))) == ("line", "fire", True)


def test_an_area_of_miles_is_drawn_at_a_bounded_size():
    table = house(hero("mage", at=(500, 300)))
    assert [each["size"] for each in use(table, BURST | {"size": 26400})["gm"]["templates"]] == [4000]


def test_there_is_none_without_an_area_or_without_tokens():
    drawn = house(hero("mage", at=(500, 300)), foe("orc", at=(800, 300)))
    assert use(drawn, RAY_OF_FROST, at=["orc"])["gm"]["templates"] == []
    assert use(Table(hero("mage"), foe("orc")), FIREBALL, at=["orc"])["gm"]["templates"] == []
