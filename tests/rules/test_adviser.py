import json
import random

import pytest

from support import fights
from support import table as t
from support.events import ITEMS, random_event
from support.selection import cases
from support.table import Table, codes, foe, hero

HOUSE = [
    {"id": "kitchen", "adjacent": ["bedroom", "yard"]},
    {"id": "bedroom", "adjacent": ["latrine"]},
    {"id": "latrine"},
    {"id": "yard", "difficult": True, "adjacent": ["latrine"]},
    {"id": "island"},
]
SEEDS = range(cases("MISCHIA_FIGHTS", 60))
ALL_GOES_WELL = {"attacks": [], "roll": 20}


def house(**fighter):
    return Table(
        hero("fighter", zone="kitchen", **fighter),
        hero("wizard", zone="kitchen"),
        foe("ogre", zone="kitchen", beside="fighter"),
        foe("goblin", zone="kitchen"),
        foe("lurker", zone="kitchen", hidden=True),
        foe("archer", zone="latrine"),
        foe("rat", zone="latrine"),
        foe("hermit", zone="island"),
        zones=HOUSE,
    )


def test_the_way_avoids_the_mud_and_names_its_risks():
    way = house().ask("way", actor="fighter", item=t.SWORD, target="archer")
    assert [(move["round"], move["event"].get("zone"), move["provokes"]) for move in way["moves"]] == [
        (0, "bedroom", ["ogre"]),
        (1, "latrine", []),
        (2, None, []),
    ]
    assert (way["rounds"], way["rounds_with_dash"], way["chance"]) == (3, 2, 1)
    assert codes(way["notes"]) == ["way_rounds", "way_dash", "way_provokes"]


def test_each_movement_roll_is_eleven_in_twenty():
    way = house(changes=[{"source": "slow", "factor": "half"}]).ask("way", actor="fighter", zone="latrine")
    assert [move["roll"] for move in way["moves"]] == [True, True]
    assert way["chance"] == 0.3025


def test_a_spare_move_is_spent_standing_up_to_save_the_roll():
    table = house(statuses=["prone"], changes=[{"source": "haste", "factor": "double"}])
    way = table.ask("way", actor="fighter", zone="bedroom")
    assert ([move["event"]["type"] for move in way["moves"]], way["chance"]) == (["leave", "go"], 1)


def test_a_spare_move_is_spent_stepping_off_a_difficult_patch():
    table = house()
    table.do(
        "use", actor="goblin", item={**t.CLOUD, "size": 5, "traits": ["zone", "difficult"]}, at=["wizard"]
    )
    table.do("dash", actor="wizard")
    way = table.ask("way", actor="wizard", zone="bedroom")
    assert ([move["note"]["code"] for move in way["moves"]], way["chance"]) == (
        ["plan_step_out", "plan_go"],
        1,
    )


def test_a_throw_from_here_is_flagged():
    way = house().ask("way", actor="fighter", item=t.JAVELIN, target="archer")
    assert codes(way["notes"]) == ["way_now", "long_range", "ranged_in_melee"]


@pytest.mark.parametrize(
    ("facts", "query", "why"),
    [
        ({}, {"target": "hermit"}, "no_way"),
        ({"statuses": ["grappled"]}, {"target": "archer"}, "cannot_move"),
        ({}, {"target": "archer", "item": {"range": "self"}}, "no_reach"),
    ],
)
def test_no_way_says_why(facts, query, why):
    way = house(**facts).ask("way", actor="fighter", **query)
    assert (way["possible"], codes(way["notes"])) == (False, [why])


def test_a_short_teleport_needs_only_the_next_zone():
    misty_step = {"range": "self", "traits": ["teleport"], "teleport": 30}
    way = house().ask("way", actor="wizard", item=misty_step, zone="latrine")
    assert [move["event"]["zone"] for move in way["moves"]] == ["bedroom"]


def test_a_sword_is_taken_to_an_enemy_of_the_zone_and_nowhere_empty():
    way = house().ask("way", actor="wizard", item=t.SWORD, zone="latrine")
    assert way["moves"][-1]["event"] == {"type": "engage", "actor": "wizard", "target": "archer"}
    assert codes(house().ask("way", actor="wizard", item=t.SWORD, zone="yard")["notes"]) == ["nobody_there"]


def test_an_obstacle_and_a_burden_hinder_the_first_move():
    way = house().ask("way", actor="wizard", zone="latrine", obstacle=True)
    assert [(move["roll"], move["event"].get("obstacle")) for move in way["moves"]] == [
        (True, True),
        (False, None),
    ]
    moves = house().ask("now", actor="fighter", dragging=["ogre"])["moves"]
    go = next(move for move in reversed(moves) if move["event"]["type"] == "go")
    assert (go["event"]["dragging"], go["roll"], go["provokes"]) == (["ogre"], True, [])


def test_the_way_names_the_cloud_that_it_enters():
    table = house()
    table.do("use", actor="goblin", item=t.CLOUD, at=["archer"])
    way = table.ask("way", actor="wizard", item=t.SWORD, target="archer")
    assert {"code": "way_crosses", "name": "cloud"} in way["notes"]


def test_a_flyer_takes_off_to_cross_the_mud_and_a_walker_is_told_why_it_cannot_follow():
    table = house(traits=["flies"])
    way = table.ask("way", actor="fighter", zone="yard")
    assert [(move["note"]["code"], move["roll"]) for move in way["moves"]] == [("plan_fly", False)]
    table.do("leave", actor="fighter", aloft=True, answers=ALL_GOES_WELL)
    assert codes(table.ask("way", actor="ogre", item=t.TAIL, target="fighter")["notes"]) == [
        "aloft_out_of_reach"
    ]


def test_whom_a_creature_could_mount_or_seize():
    def offered(table, actor, by):
        return [
            (each["note"]["code"], *each["note"].get("others", ()))
            for each in table.ask("now", by=by, actor=actor)["carrying"]
        ]

    table = house()
    assert offered(table, "fighter", "player") == [("plan_grapple", "ogre")]
    assert offered(table, "wizard", "player") == [("plan_mount", "fighter")]
    table.do("carry", actor="ogre", target="fighter", how="grapple")
    assert offered(table, "ogre", "gm")[:2] == [("plan_release", "fighter"), ("plan_swallow", "fighter")]


def test_a_plan_allows_for_a_move_made_in_a_round_that_the_gm_stepped_back_from():
    table = house()
    table.next_round()
    table.do("engage", actor="wizard", target="goblin")
    table.previous_round()
    assert [move["round"] for move in table.ask("way", actor="wizard", zone="latrine")["moves"]] == [0, 2]


def test_aims_are_ranked_by_enemies_less_allies():
    aims = house().ask("aims", actor="wizard", item=t.FIREBALL)["aims"]
    assert [(aim["zones"], len(aim["enemies"]), len(aim["allies"])) for aim in aims] == [
        (["latrine"], 2, 0),
        (["island"], 1, 0),
        (["kitchen"], 3, 2),
    ]


def test_the_best_line_differs_for_the_gm_and_a_player():
    table = house()
    assert table.ask("aims", actor="wizard", item=t.LIGHTNING_BOLT)["aims"][0]["at"] == ["goblin", "lurker"]
    assert table.ask("aims", by="player", actor="wizard", item=t.LIGHTNING_BOLT)["aims"][0]["at"] == [
        "goblin"
    ]


def test_all_that_a_creature_can_do_now():
    now = house().ask("now", by="player", actor="fighter", items=[{"item": t.SWORD}])
    assert [(move["note"]["code"], move["note"].get("others")) for move in now["moves"]] == [
        ("plan_engage", ["goblin"]),
        ("plan_engage", ["wizard"]),
        ("plan_leave", None),
        ("plan_elsewhere", None),
        ("plan_elsewhere", None),
        ("plan_dash", None),
        ("plan_disengage", None),
    ]
    assert now["items"][0]["creatures"] == ["fighter", "ogre"]


def test_a_player_cannot_tell_a_hidden_creature_from_none():
    table = house()
    answers = [table.ask("way", by="player", actor="wizard", target=each) for each in ("lurker", "nobody")]
    assert answers[0] == answers[1]
    assert answers[0]["code"] == "unknown_creature"


def mid_fight(seed, **size):
    rng = random.Random(seed)
    table = fights.random_table(rng, walled=seed % 3, **size)
    for _ in range(25):
        if rng.random() < 0.25:
            fights.disturb(rng, table)
        else:
            kind, fields = random_event(rng, table)
            if kind != "status" and "rounds" not in fields.get("item", {}):  # A plan takes these to last.
                list(fights.exchange(rng, table, kind, fields))
    living = [
        c["id"] for c in table.facts["creatures"] if {"dead", "ethereal"}.isdisjoint(c.get("statuses", []))
    ]
    return rng, table, living


def works(table, actor, item, target):
    """Aimed at oneself too, an attack cannot pass for an opportunity attack, which is never out of range."""
    at = [target, actor] if "attack" in item else [target]
    reply = table.send("use", actor=actor, item={**item, "most": None}, at=at, preview=True)
    return reply["kind"] == "done" and target in reply["gm"]["targets"]


def mount_of(table, actor):
    mounts = {each["creature"]: each["by"] for each in table.view["carried"] if each["how"] == "ride"}
    return mount_of(table, mounts[actor]) if actor in mounts else actor


def harms(before, after, actor):
    """Whether the move took it into a lasting area, or through a wall. In these fights, each is harmful."""
    was, now = (
        {e["id"] for e in each.view["effects"] if actor in e["creatures"]} for each in (before, after)
    )
    grounds = {fights.ground_of(each, actor) for each in (before, after)}
    walked = "next" not in before.left(actor) or before.left(actor)["next"] != "teleport"
    walls = (e for e in before.view["effects"] if "solid" not in e["traits"] and walked)
    return bool(now - was) or any(grounds == {*wall["across"]} for wall in walls)


def exhaustive(table, actor, item, target, most_rounds, harmless):
    """The least (rounds, rolls) of any series of moves and waits, found through `resolve` alone."""
    seen, edge, results, mover = set(), [(table, 1, 0)], [], mount_of(table, actor)
    for now, rounds, rolls in edge:
        melee = next((melee for melee in now.melees if actor in melee), None)
        inside = [effect["id"] for effect in now.view["effects"] if actor in effect["creatures"]]
        statuses = [creature.get("statuses") for creature in now.facts["creatures"]]
        rest = [now.view[key] for key in ("allowances", "aloft", "carried")]
        key = json.dumps([now.zone_of(actor), melee, inside, statuses, rest, rounds, rolls])
        if key in seen:
            continue
        seen.add(key)
        if works(now, actor, item, target):
            results.append((rounds, rolls))
            continue
        walks = [("leave", {}), *(("go", {"zone": zone["id"]}) for zone in now.view["zones"])]
        if {"flies", "hovers", "flying"} & {*now[mover]["traits"], *now[mover].get("statuses", [])}:
            walks += [(kind, {**fields, "aloft": mover not in now.view["aloft"]}) for kind, fields in walks]
        walks += [("engage", {"target": creature["id"]}) for creature in now.facts["creatures"]]
        for kind, fields in walks:
            after = now.copy()
            reply = after.send(kind, actor=actor, answers=ALL_GOES_WELL, **fields)
            if reply["kind"] == "done" and not (harmless and harms(now, after, actor)):
                edge.append((after, rounds, rolls + reply["gm"]["rolled"]))
        if rounds < most_rounds:
            after = now.copy()
            after.next_round()
            edge.append((after, rounds + 1, rolls))
    return min(results, default=None)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_plan_is_legal_and_as_good_as_exhaustive_search(seed):
    rng, table, living = mid_fight(seed, zones=4, creatures=5)
    actor, target = rng.sample(living, 2)
    other = rng.choice(living)
    if seed % 3 == 1:
        table.send("carry", actor=other, target=actor, how="ride", force=True)
    table.send("leave", actor=rng.choice([actor, target]), aloft=True, answers=ALL_GOES_WELL)
    item = rng.choice(
        [t.SWORD, t.SWORD, t.TAIL, t.RAY_OF_FROST, t.BURNING_HANDS, t.LIGHTNING_BOLT, t.JAVELIN, t.FIREBALL]
    )
    way = table.ask("way", actor=actor, item=item, target=target)

    rolls = sum(move["roll"] for move in way["moves"])
    harmless = way["possible"] and "way_crosses" not in codes(way["notes"])
    best = exhaustive(table, actor, item, target, way["rounds"] if way["possible"] else 6, harmless)
    assert best == ((way["rounds"], rolls) if way["possible"] else None)
    if not way["possible"]:
        return
    dashed = table.copy()
    dashed.send("dash", actor=mount_of(table, actor))
    assert exhaustive(dashed, actor, item, target, way["rounds"], harmless)[0] == way["rounds_with_dash"]

    first = table.facts["round"]
    for move in way["moves"]:
        while table.facts["round"] < first + move["round"]:
            table.next_round()
        event = dict(move["event"])
        report = table.do(event.pop("type"), answers=ALL_GOES_WELL, **event)["gm"]
        assert (report["provokes"], report["rolled"]) == (move["provokes"], move["roll"])
    assert works(table, actor, item, target)


@pytest.mark.parametrize("seed", range(20))
def test_aims_catch_whom_they_promise_and_players_learn_no_secret(seed):
    rng, table, living = mid_fight(seed, creatures=10)
    actor, target = (rng.choice([c for c in living if fights.SECRET not in c]) for _ in range(2))
    for item in (
        t.FIREBALL,
        t.LIGHTNING_BOLT,
        t.BURNING_HANDS,
        {**t.FIREBALL, "areas": 3},
        {**t.FIREBALL, "size": 100},
    ):
        for by, part in (("gm", "gm"), ("player", "players")):
            for aim in table.ask("aims", by=by, actor=actor, item=item)["aims"]:
                used = table.do("use", actor=actor, item=item, at=aim["at"], zones=aim["zones"], preview=True)
                assert sorted(used[part]["targets"]) == sorted(aim["enemies"] + aim["allies"])
    told = [
        table.ask("way", by="player", actor=actor, item=t.SWORD, target=target),
        table.ask("way", by="player", actor=actor, zone="nowhere"),
        table.ask("now", by="player", actor=actor, items=[{"item": item} for item in ITEMS]),
        *(table.ask("aims", by="player", actor=actor, item=item) for item in ITEMS),
    ]
    assert fights.SECRET not in json.dumps(told)
