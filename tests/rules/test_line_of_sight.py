"""Which bystanders walls hide from the players' tokens (R32). A square is 100 pixels."""

from uuid import uuid4

import pytest

from mischia.canvas import walls as canvas_walls
from mischia.resolve import resolve
from support.table import foe, hero

ROGUE = hero("rogue", at=(150, 450), player_owned=True)
GHOUL = foe("ghoul", at=(1050, 450), bystander=True)


def across(x, top=0, bottom=900, **facts):
    return {"c": [x, top, x, bottom], **facts}


def is_seen(walls, *creatures):
    """Whether the players are told of the ghoul."""
    table = {
        "creatures": list(creatures or (ROGUE, GHOUL)),
        "walls": walls,
        "options": {"player_zones": "shown"},
    }
    reply = resolve({"protocol": 1, "id": "a", "table": table, "event": {"type": "sync"}})
    return "ghoul" in str(reply["players"])


def on(level, creature):
    return creature | {"token": creature["token"] | {"level": level}}


KINDS = {
    "a wall": ([across(900)], False),
    "a wall behind it": ([across(1200)], True),
    "glass": ([across(900, sight="clear")], True),
    "a curtain": ([across(900, move=False)], False),
    "a one-way wall": ([across(900, one_way=True)], False),
    "a shut door": ([across(900, door="closed")], False),
    "an open door": ([across(900, door="open")], True),
    "a hedge": ([across(900, sight="limited")], True),
    "two hedges": ([across(900, sight="limited"), across(800, sight="limited")], False),
    "a window too far off": ([across(900, sight="clear", clear_within=749)], False),
    "a window near enough": ([across(900, sight="clear", clear_within=750)], True),
    "a haze too near": ([across(900, sight="clear", clear_beyond=750)], False),
    "a haze far enough off": ([across(900, sight="clear", clear_beyond=749)], True),
    "a post before its centre": ([across(900, 445, 455)], True),
    "two walls that meet on the line": ([across(900, 0, 450), across(900, 450, 900)], False),
    "a wall that its flank pokes through": ([across(1040)], False),
    "a hedge with a joint on the line": (
        [across(900, 0, 450, sight="limited"), across(900, 450, 900, sight="limited")],
        True,
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_wall_hides_what_it_should(kind):
    walls, seen = KINDS[kind]
    assert is_seen({"all": walls}) == seen


def test_sight_follows_a_door_under_one_hash():
    named = {"hash": uuid4().hex}
    assert not is_seen(named | {"all": [across(900, door="secret")]})
    assert [is_seen(named | {"open": doors}) for doors in ([0], [], [0])] == [True, False, True]


def test_a_wall_hides_only_on_its_own_levels():
    walls = {"all": [across(900, levels=["attic"])]}
    assert [is_seen(walls, on(level, ROGUE), on(level, GHOUL)) for level in ("attic", "hall")] == [
        False,
        True,
    ]


def test_another_level_is_out_of_sight_without_any_wall():
    assert not is_seen(None, on("hall", ROGUE), on("attic", GHOUL))


def test_only_the_players_creatures_look_and_only_bystanders_are_hidden():
    walls = {"all": [across(900)]}
    assert is_seen(walls, ROGUE | {"player_owned": False}, GHOUL)
    assert is_seen(walls, ROGUE, GHOUL | {"bystander": False})


def test_during_a_drag_sight_goes_by_where_the_token_has_got_to():
    walls = {"all": [across(900)]}
    assert is_seen(walls, ROGUE | {"reached": {"at": [950, 950]}}, GHOUL)
    assert is_seen(walls, ROGUE, GHOUL | {"reached": {"at": [750, 450]}})


def test_a_client_may_judge_sight_itself():
    boxes = [{"box": [0, 0, 2000, 2000], "lines": [[900, 0, 900, 900]]}]
    assert is_seen(boxes)
    assert not is_seen(boxes, ROGUE, GHOUL | {"unseen_by": ["rogue"]})


def test_past_the_effort_nobody_is_given_away_even_if_it_was_seen_before(monkeypatch):
    named = {"hash": uuid4().hex}
    assert is_seen(named | {"all": [across(900, 445, 455)]})
    monkeypatch.setattr(canvas_walls, "_EFFORT", 1)
    assert not is_seen(named)
