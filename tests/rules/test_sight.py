"""Screened zones, and what players hear of the bystanders that they cannot see (R32)."""

import itertools
import json
import random

import pytest

from support import fights
from support import table as t
from support.events import ITEMS, random_event
from support.selection import cases
from support.table import Table, codes, foe, hero

BOLT = {"range": 120, "attack": "ranged", "most": 1}
QUAKE = {"range": 500, "shape": "circle", "size": 100}
CORRIDOR = [
    {"id": "hall", "adjacent": ["stairs"], "screened": ["crypt", "tomb"]},
    {"id": "stairs", "adjacent": ["crypt"], "screened": ["tomb"]},
    {"id": "crypt", "adjacent": ["tomb"]},
    {"id": "tomb"},
]


def test_a_refusal_leads_to_the_nearest_clear_line():
    table = Table(hero("wizard", zone="hall"), foe("ghoul", zone="tomb"), zones=CORRIDOR)
    reply = table.send("use", actor="wizard", item=BOLT, at=["ghoul"], by="player")
    assert (reply["code"], reply["forceable"]) == ("screened", True)
    assert reply["gm"]["hints"] == [{"code": "try_go", "zones": ["stairs"]}]
    assert codes(reply["players"]["hints"]) == ["try_go_vague"]
    way = table.ask("way", actor="wizard", item=BOLT, target="ghoul")
    assert [move["event"]["zone"] for move in way["moves"]] == ["stairs", "crypt"]
    assert len(table.ask("way", actor="wizard", item=t.FIREBALL, zone="tomb")["moves"]) == 2


def test_a_fireball_in_a_shut_room_still_asks_before_it_hits_the_party():
    table = Table(hero("wizard", zone="hall"), zones=[{"id": "hall", "sees": []}, {"id": "crypt"}])
    assert table.send("use", actor="wizard", item=t.FIREBALL, loose=True, by="player")["kind"] == "question"


def test_a_battlefield_area_is_aimed_where_it_spreads_best():
    crowd = [foe("guard", zone="stairs"), foe("ghoul", zone="crypt"), foe("mummy", zone="tomb")]
    table = Table(hero("cleric", zone="hall"), *crowd, zones=CORRIDOR)
    aims = table.ask("aims", by="player", actor="cleric", item=QUAKE)["aims"]
    assert [(aim["at"], aim["enemies"]) for aim in aims] == [(["guard"], ["guard", "ghoul"]), ([], ["guard"])]


def test_one_player_can_shoot_what_another_cannot_see_and_the_card_does_not_name_it():
    ghoul = foe("ghoul", beside="rogue", bystander=True, unseen_by=["wizard"])
    table = Table(hero("rogue"), hero("wizard"), ghoul)
    assert table.send("use", actor="wizard", item=BOLT, by="player")["code"] == "nobody_in_range"
    reply = table.do("use", actor="rogue", item={**BOLT, "traits": ["push"]}, by="player")
    own = [reply["players"].pop(key) for key in ("targets", "disadvantage")]
    assert own == [["ghoul"], [{"code": "ranged_in_melee", "others": ["ghoul"]}]]
    assert [each["creature"] for each in reply["players"].pop("against")] == ["ghoul"]
    assert "ghoul" not in json.dumps(reply["players"])
    withheld = reply["gm"]["withheld"]
    assert (withheld["targets"], withheld["follow_ups"][0]["targets"]) == ([], ["ghoul"])


def test_players_hear_nothing_of_what_a_creature_out_of_sight_does():
    table = Table(hero("wizard", zone="hall"), foe("ghoul", zone="tomb", bystander=True), zones=CORRIDOR)
    assert table.do("use", actor="ghoul", item=t.GUARDIANS)["players"]["notes"] == []
    assert table.do("go", actor="ghoul", zone="crypt")["players"]["notes"] == []
    table.next_round()
    assert codes(table.do("go", actor="ghoul", zone="stairs")["players"]["notes"]) == ["went_vague"]


@pytest.mark.parametrize("seed", range(10))
def test_sees_says_the_same_as_screened(seed):
    rng = random.Random(seed)
    long = fights.random_table(rng, zones=5, walled=True)
    zones = long.facts["zones"]
    screened = {frozenset((zone["id"], other)) for zone in zones for other in zone["screened"]}
    short = long.copy()
    for zone in short.facts["zones"][1:]:
        zone["sees"] = [each["id"] for each in zones if {each["id"], zone["id"]} not in screened]
    for zone in short.facts["zones"]:
        del zone["screened"]
    for step in range(40):
        kind, fields = random_event(rng, long)
        told = []
        for table in (long, short):
            *_, last = fights.exchange(random.Random(step), table, kind, fields)
            synced = table.sync()
            battle, pairs = (
                json.loads(synced["state"])["battle"]["now"],
                fights.screened_pairs(synced["gm"]["view"]),
            )
            told.append((last.get("code"), battle, pairs))
        assert told[0] == told[1]


def test_players_are_not_told_of_the_end_of_a_hidden_caster_s_spell():
    table = Table(hero("scout"), foe("witch", hidden=True))
    table.do("use", actor="witch", item={**t.CLOUD, "rounds": 1})
    reply = table.next_round()
    assert (codes(reply["gm"]["notes"]), reply["players"]["notes"]) == (["effect_ended"], [])


def all_shown(table, step, actor, kind, fields):
    """All that reaches the player when one of the party acts, asks for advice, and waits."""
    rng = random.Random(step)
    item, target = rng.choice(ITEMS), rng.choice(table.view["order"])
    shown = [
        table.ask("now", by="player", actor=actor, items=[{"item": item}]),
        table.ask("aims", by="player", actor=actor, item=item),
        table.ask("way", by="player", actor=actor, item=item, target=target),
    ]
    shown += [reply["players"] for reply in fights.exchange(rng, table, kind, fields, by="player")]
    return [*shown, (table.sync() if step % 4 else table.next_round())["players"]]


@pytest.mark.parametrize("seed", range(cases("MISCHIA_FIGHTS", 30)))
def test_a_bystander_out_of_sight_changes_nothing_that_a_player_is_shown(seed):
    rng = random.Random(seed)
    plain = fights.random_table(rng, creatures=5, walled=True, bystanders=False)
    plain.facts["options"]["player_zones"] = rng.choice(["hidden", "shown"])
    rooms = [zone["id"] for zone in plain.facts["zones"]]
    plain.facts["zones"].append({"id": "vault", "adjacent": rooms[:1], "screened": rooms})
    party = [c["id"] for c in plain.facts["creatures"] if c["side"] == "party" and not c["hidden"]]
    plain.sync()
    haunted, names = plain.copy(), (f"lurker-{n}" for n in itertools.count())
    haunted.facts["creatures"] += [
        foe(next(names), zone="vault", bystander=True),
        foe(next(names), zone="vault", bystander=True, beside="lurker-0", auras=[t.GUARDIANS]),
        *(foe(next(names), zone=room, bystander=True, unseen_by=party) for room in rooms),
    ]
    haunted.sync()
    for step in range(40):
        kind, fields = random_event(rng, plain)
        actor = rng.choice(party)
        fields |= {"actor": actor} if "actor" in fields else {}
        if "vault" not in json.dumps(fields):
            assert all_shown(plain, step, actor, kind, fields) == all_shown(
                haunted, step, actor, kind, fields
            )
