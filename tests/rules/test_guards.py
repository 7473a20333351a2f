"""Fights for a doorway on a map: melees across a link, guards, and walls as cover (R39-R41)."""

import random

import pytest
from shapely import Point, box

from mischia.resolve import resolve
from support import table as t
from support.selection import cases
from support.table import codes, foe, hero, room
from support.walled import Walled, ring

BOW = {"range": 150, "attack": "ranged", "most": 1}
ZONES = [
    room("cell", 0, 0, 1000, 1500, adjacent=["hall"]),
    room("hall", 1000, 0, 2000, 1500),
    {"id": "outside"},
]
DOOR = [1000, 700, 1000, 800]
NOBODY = {"attacks": []}


class House(Walled):
    """Two rooms with a wall between, and in that a way from y=700 down to `until`. A `door` there is open."""

    def __init__(self, *creatures, until=800, door=False, **more):
        self.open = [[1000, 700, 1000, until]] * door
        walls = [ring(0, 0, 2000, 1500), [1000, 0, 1000, 700], [1000, until, 1000, 1500]]
        super().__init__(*creatures, walls=walls, zones=ZONES, **more)


def held(*others, **more):
    return House(hero("fighter", at=(950, 750)), foe("goblin", at=(1550, 350)), *others, **more)


def move(table, actor, to, **more):
    return table.drag(actor, to, answers=NOBODY, **more)


def test_a_goblin_dropped_in_its_own_room_engages_across_the_door_for_one_move():
    table = held()
    assert codes(move(table, "goblin", (1050, 750))["gm"]["notes"]) == ["engaged"]
    assert (table.at("goblin"), table.zone_of("goblin"), table.zone_of("fighter")) == (
        (1050, 750),
        "hall",
        "cell",
    )
    assert (table.melees, table.left("goblin")["moves"]) == ([["fighter", "goblin"]], 0)
    assert table.do("use", actor="goblin", item=t.SWORD)["gm"]["targets"] == ["fighter"]


def test_shutting_the_door_parts_the_melee_and_stops_arrows():
    table = held()
    move(table, "goblin", (1050, 750))
    table.doors = [DOOR]
    assert table.sync()["gm"]["view"]["melees"] == []
    assert table.send("use", actor="goblin", item=BOW, at=["fighter"])["code"] == "behind_walls"


def test_goblins_dragged_through_the_fighter_stop_at_him_and_the_third_finds_no_room():
    table = held(foe("second", at=(1550, 750)), foe("third", at=(1550, 1150)))
    for goblin in ("goblin", "second"):
        assert codes(move(table, goblin, (450, 750))["gm"]["notes"]) == ["engaged", "stopped_at_guard"]
        assert table.at(goblin)[0] > 1000
    assert (table.at("goblin"), table.melees) == ((1050, 750), [["fighter", "goblin", "second"]])
    refusal = move(table, "third", (450, 750))
    assert (refusal["code"], codes(refusal["players"]["hints"])) == ("guarded", ["try_past_guard"])
    assert move(table, "third", (1150, 850))["kind"] == "done"
    assert table.melees == [["fighter", "goblin", "second"]]


def test_the_guarded_way_is_drawn_for_everyone_until_the_guard_drops():
    table = held()
    shown = table.sync()["players"]["view"]
    assert [(line["kind"], line["chains"]) for line in shown["lines"]] == [
        ("guard", [[1000, 700, 1000, 800]])
    ]
    assert shown["guards"] == [{"creature": "fighter", "zone": None}]
    table["fighter"]["statuses"] = ["stunned"]
    assert table.sync()["players"]["view"]["lines"] == []
    move(table, "goblin", (450, 750))
    assert table.zone_of("goblin") == "cell"


@pytest.mark.parametrize(
    ("until", "defenders", "passes"),
    [
        (900, [hero("a", at=(950, 750))], True),
        (900, [hero("a", at=(950, 750)), hero("b", at=(950, 850))], False),
        (900, [hero("a", at=(900, 800), size=2)], False),
        (800, [hero("a", at=(850, 750))], True),
        (800, [hero("a", at=(1050, 750))], False),
        (800, [hero("a", at=(950, 750), hidden=True)], True),
        (800, [foe("a", at=(950, 750))], True),
    ],
)
def test_a_way_is_guarded_only_by_enemies_in_plain_sight_who_fill_it(until, defenders, passes):
    table = House(*defenders, foe("goblin", at=(1550, 350)), until=until)
    table.send("go", actor="goblin", zone="cell")
    assert (table.zone_of("goblin") == "cell") == passes


@pytest.mark.parametrize(("door", "zone"), [(False, "cell"), (True, "hall")])
def test_a_flyer_passes_over_a_guard_except_at_a_door(door, zone):
    table = held(foe("bat", at=(1550, 750), elevation=20, traits=["flies"]), door=door)
    table.send("go", actor="bat", zone="cell")
    assert table.zone_of("bat") == zone


@pytest.mark.parametrize(
    ("start", "to", "zone"), [((1550, 750), (450, 750), "hall"), ((1550, 150), (450, 150), "cell")]
)
def test_a_guard_holds_its_own_doorway_and_not_a_second_one(start, to, zone):
    walls = [ring(0, 0, 2000, 1500), [1000, 0, 1000, 100], [1000, 200, 1000, 700], [1000, 800, 1000, 1500]]
    table = Walled(hero("fighter", at=(950, 750)), foe("goblin", at=start), walls=walls, zones=ZONES)
    assert [line["chains"] for line in table.view["lines"]] == [[[1000, 700, 1000, 800]]]
    assert table.ask("way", actor="goblin", zone="cell")["rounds"] == 1
    move(table, "goblin", to)
    assert table.zone_of("goblin") == zone


def test_one_who_stops_short_stops_on_the_way_that_it_came():
    table = House(hero("wizard", at=(450, 750)), foe("goblin", at=(1550, 750)))
    assert "stopped_short" in codes(move(table, "goblin", (350, 750))["gm"]["notes"])
    assert (table.at("goblin"), table.melees) == ((650, 750), [])


def test_stepping_over_the_border_within_a_melee_is_a_move_that_provokes_nothing():
    table = House(hero("fighter", at=(950, 850)), foe("orc", at=(950, 950)), until=1500)
    reply = table.drag("orc", (1050, 950))
    assert (reply["gm"]["provokes"], reply["gm"]["moves"]) == ([], 1)
    assert (table.melees, table.zone_of("orc")) == ([["fighter", "orc"]], "hall")


def test_walls_that_hide_a_target_are_total_cover_and_a_free_shift_finds_a_line():
    table = House(hero("archer", at=(250, 150)), foe("goblin", at=(1550, 750)))
    refusal = table.send("use", actor="archer", item=BOW, by="player")
    assert (refusal["code"], codes(refusal["players"]["hints"])) == ("behind_walls", ["try_shifting"])
    assert table.drag("archer", (250, 750))["gm"]["moves"] == 0
    assert table.do("use", actor="archer", item=BOW, by="player")["gm"]["targets"] == ["goblin"]


@pytest.mark.parametrize(("one_way", "kind"), [(False, "refused"), (True, "done")])
def test_a_one_way_wall_refuses_no_shot(one_way, kind):
    creatures = [hero("archer", at=(250, 150)), foe("goblin", at=(1550, 150))]
    table = {"creatures": creatures, "walls": {"all": [{"c": [900, 0, 900, 900], "one_way": one_way}]}}
    shot = {"type": "use", "actor": "archer", "item": BOW, "at": ["goblin"]}
    assert resolve({"protocol": 1, "id": "a", "table": table, "event": shot})["kind"] == kind


def test_a_wall_of_fire_is_drawn_across_the_door_and_blinds_the_archers():
    table = House(hero("archer", at=(250, 750)), foe("goblin", at=(1550, 750)))
    wall = {**t.FIRE_WALL, "name": "Wall of Fire", "traits": ["wall", "blocks_sight"]}
    (line,) = table.do("use", actor="archer", item=wall, across=["cell", "hall"])["players"]["view"]["lines"]
    assert (line["kind"], line["name"], line["chains"]) == ("wall", "Wall of Fire", [[1000, 700, 1000, 800]])
    report = table.do("use", actor="archer", item=BOW)["gm"]
    assert codes(report["disadvantage"] + report["advantage"]) == ["target_unseen", "attacker_unseen"]


@pytest.mark.parametrize(("trait", "result"), [("blocks_sight", "target_unseen"), ("solid", "behind_walls")])
def test_a_spells_wall_also_stops_a_line_from_further_off(trait, result):
    zones = [
        room("cell", 0, 0, 1000, 1500, adjacent=["hall"]),
        room("hall", 1000, 0, 1500, 1500, adjacent=["yard"]),
        room("yard", 1500, 0, 2000, 1500),
    ]
    crowd = hero("archer", at=(1850, 750)), foe("goblin", at=(250, 750)), foe("orc", at=(1250, 250))
    walls = [ring(0, 0, 2000, 1500), [1000, 0, 1000, 700], [1000, 800, 1000, 1500]]
    table = Walled(*crowd, walls=walls, zones=zones)
    table.do("use", actor="archer", item={**t.FIRE_WALL, "traits": ["wall", trait]}, across=["cell", "hall"])
    shot = table.send("use", actor="archer", item=BOW, at=["goblin"])
    assert [result] == ([shot["code"]] if "code" in shot else codes(shot["gm"]["disadvantage"]))
    assert table.do("use", actor="archer", item=BOW, at=["orc"])["gm"]["disadvantage"] == []


def test_one_dropped_beyond_a_friend_at_the_door_goes_through():
    table = House(foe("orc", at=(950, 750)), foe("goblin", at=(1550, 750)), hero("fighter", at=(250, 250)))
    move(table, "goblin", (850, 750))
    assert table.at("goblin")[0] < 1000


def test_the_adviser_goes_for_a_guard_from_beyond_and_says_why_nobody_gets_past():
    table = held(hero("wizard", at=(250, 250)))
    way = table.ask("way", actor="goblin", item=t.SWORD, target="fighter")
    assert [each["event"]["type"] for each in way["moves"]] == ["engage"]
    table.do("engage", actor="goblin", target="fighter")
    assert table.at("goblin") == (1050, 750)
    way = table.ask("way", actor="goblin", item=t.SWORD, target="wizard")
    assert (way["possible"], codes(way["notes"])) == (False, ["guarded"])


@pytest.mark.parametrize("seed", range(cases("MISCHIA_FIGHTS", 15)))
def test_in_random_drags_token_and_zone_agree_and_none_passes_a_guard_or_a_wall(seed):
    rng, names = random.Random(seed), ["knight", "monk", "mage", "orc", "wolf", "rat"]
    doors = [100 * rng.randrange(1, 5) for _ in range(2)]
    zones = [
        room(f"room-{n}", 600 * n, 0, 600 * n + 600, 600, adjacent=[f"room-{n - 1}"] * bool(n))
        for n in range(3)
    ]
    walls = [ring(0, 0, 1800, 600)]
    for x, y in zip((600, 1200), doors, strict=True):
        walls += [[x, 0, x, y], [x, y + 100, x, 600]]
    by_a_door = [(x + side, y + 50) for x, y in zip((600, 1200), doors, strict=True) for side in (-50, 50)]
    squares = [(x, y) for x in range(50, 1800, 100) for y in range(50, 600, 100)]
    starts = rng.sample(squares, len(names))
    crowd = [(hero if n < 3 else foe)(name, at=starts[n]) for n, name in enumerate(names)]
    table = Walled(*crowd, walls=walls, zones=zones)
    stopped = 0
    for step in range(80):
        if step % 4 == 0:
            table.next_round()
        actor, before = rng.choice(names), {name: table.at(name) for name in names}
        free = [at for at in rng.choice([by_a_door, squares]) if at not in before.values()]
        keepers = {
            600 * round(x / 600)
            for name, (x, y) in before.items()
            if (x, y) in by_a_door and table[name]["side"] != table[actor]["side"]
        }
        if rng.random() < 0.2:
            reply = table.send(
                rng.choice(["engage", "drop"]), actor=actor, target=rng.choice(names), answers=NOBODY
            )
        else:
            reply = move(table, actor, rng.choice(free or squares))
        stopped += reply.get("code") == "guarded" or "stopped_at_guard" in codes(reply["gm"].get("notes", ()))
        for name in names:
            x, _ = table.at(name)
            assert table.zone_of(name) == f"room-{int(x // 600)}"
            assert box(0, 0, 1800, 600).contains(Point(table.at(name)))
            assert table.barriers().distance(Point(table.at(name))) >= 24
            assert not any(min(x, before[name][0]) < door < max(x, before[name][0]) for door in keepers)
        for melee in table.melees:
            assert all(
                any(not table.crosses(table.at(a), table.at(b)) for b in melee if b != a) for a in melee
            )
    assert stopped
