"""What a player may do, and what is withheld from them."""

import pytest

from mischia.advise import advise
from mischia.resolve import resolve
from support.table import FIREBALL, RAY_OF_FROST, Table, codes, foe, hero

FROST = {"source": "frost", "feet": -10}


@pytest.fixture
def table():
    return Table(hero("elf"), hero("dwarf"), foe("orc"), foe("imp"), foe("lurker", hidden=True))


def as_elf(table, **event):
    request = {"protocol": 1, "id": "new", "table": table.facts, "state": table.state, "event": event}
    reply = resolve(request | {"by": "player", "owns": ["elf"], "force": True})
    return reply.get("code", reply["kind"])


@pytest.mark.parametrize(
    ("event", "result"),
    [
        ({"type": "sync"}, "done"),
        ({"type": "dash", "actor": "elf"}, "done"),
        ({"type": "dash", "actor": "dwarf"}, "not_yours"),
        ({"type": "dash", "actor": "lurker"}, "not_yours"),
        ({"type": "dash", "actor": "nobody"}, "not_yours"),
        ({"type": "drop", "actor": "orc", "target": "elf"}, "not_yours"),
        ({"type": "drag", "actor": "orc", "to": [0, 0]}, "not_yours"),
        ({"type": "use", "actor": "orc", "item": FIREBALL}, "not_yours"),
        ({"type": "push", "actor": "elf", "targets": ["orc"]}, "tries_push"),
        ({"type": "push", "actor": "dwarf", "targets": ["orc"]}, "not_yours"),
        ({"type": "formation", "creatures": ["dwarf", "elf"]}, "done"),
        ({"type": "formation", "creatures": ["orc", "imp"]}, "not_yours"),
        ({"type": "place", "actor": "elf"}, "gm_only"),
        ({"type": "hinder", "targets": ["orc"], "speed": {"source": "x", "factor": "zero"}}, "not_offered"),
    ],
)
def test_a_player_acts_only_for_their_own(table, event, result):
    assert as_elf(table, **event) == result


def test_a_player_hinders_only_as_an_item_has_offered(table):
    table.do("use", by="player", actor="elf", item=RAY_OF_FROST | {"speed": FROST}, at=["orc"])
    assert as_elf(table, type="hinder", targets=["orc"], speed=FROST) == "done"
    for claim in ({"targets": ["imp"]}, {"speed": FROST | {"feet": -30}}, {"reaction": True}):
        assert (
            as_elf(table, **{"type": "hinder", "targets": ["orc"], "speed": FROST} | claim) == "not_offered"
        )


def test_offers_do_not_crowd_out_the_ids_of_the_last_64_events(table):
    table.do("dash", actor="elf")
    first = table.request
    for _ in range(63):
        table.do("use", actor="elf", item=FIREBALL | {"speed": FROST}, at=["orc"])
    assert resolve(first | {"state": table.state})["repeated"]
    table.do("dash", actor="elf")
    assert not resolve(first | {"state": table.state})["repeated"]


def test_the_adviser_answers_only_for_their_own(table):
    request = {"protocol": 1, "id": "?", "table": table.facts, "by": "player", "owns": ["elf"]}
    replies = [advise(request | {"query": {"type": "now", "actor": actor}}) for actor in ("elf", "lurker")]
    assert [reply.get("code", reply["kind"]) for reply in replies] == ["now", "not_yours"]


def test_the_gm_is_told_what_the_players_are_not(table):
    gm = table.do("use", actor="elf", item=FIREBALL | {"traits": ["push"]}, at=["orc"])["gm"]
    withheld = gm["withheld"]
    assert (withheld["targets"], codes(withheld["notes"])) == (["lurker"], ["hits_hidden"])
    assert [each["targets"] for each in withheld["follow_ups"]] == [["lurker"]]
    assert gm["public_targets"] == ["elf", "dwarf", "orc", "imp"]


def test_a_hidden_creature_is_a_public_target_if_the_gm_points_at_it(table):
    assert "lurker" in table.do("use", actor="elf", item=FIREBALL, at=["lurker"])["gm"]["public_targets"]


def test_all_that_a_hidden_creature_does_is_withheld(table):
    gm = table.do("use", actor="lurker", item=RAY_OF_FROST, at=["elf"])["gm"]
    assert (gm["withheld"]["actor"], gm["withheld"]["notes"]) == (True, gm["notes"])
