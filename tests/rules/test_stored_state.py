"""The state as it is stored: each released format goes on, and a damaged one is refused."""

import itertools
import json
from pathlib import Path

import pytest

from mischia.resolve import resolve
from support import table as t
from support.table import Table, foe, hero

FROZEN = Path(__file__).parents[1] / "frozen"


def frozen(version):
    sample = json.loads((FROZEN / f"state-{version}.json").read_bytes())
    table = Table()
    table.facts, table.state = sample["table"], sample["state"]
    table._ids = itertools.count(100)  # The sample has seen the first ones.
    table.opened = table.sync()
    return table


def effects(table):
    return {effect["id"]: effect["creatures"] for effect in table.view["effects"]}


def undo_all(table):
    undone = 0
    while table.view["undo"]:
        table.do("undo")
        undone += 1
    return undone


@pytest.mark.parametrize("version", [1, 2, 3])
def test_opening_a_frozen_state_tells_and_writes_nothing(version):
    table = frozen(version)
    assert (table.opened["gm"]["notes"], any(table.opened["writes"].values())) == ([], False)
    assert json.loads(table.state)["format"] == 3


@pytest.mark.parametrize(("version", "steps"), [(1, 8), (2, 9), (3, 5)])
def test_each_step_of_a_frozen_state_can_be_undone_and_redone(version, steps):
    table = frozen(version)
    view = table.view
    assert undo_all(table) == steps
    assert effects(table) == {}
    for _ in range(steps):
        table.do("redo")
    assert table.view == view


def test_format_1_opens_whole():
    table = frozen(1)
    assert table.melees == [["goblin", "wizard"]]
    assert effects(table) == {"cloud": ["wizard", "goblin"], "guardians": ["wizard"], "grease": ["ogre"]}
    assert [(each["creature"], each["points"]) for each in table.view["adjustments"]] == [("ogre", -2)]
    assert table.left("wizard") == {
        "creature": "wizard",
        "moves": 1,
        "reaction": True,
        "disengaged": True,
        "next": "teleport",
    }
    assert [table.left(each)["reaction"] for each in ("ogre", "goblin")] == [False, False]
    table.do("undo")
    assert table.melees == [["goblin", "wizard"], ["ogre", "rogue"]]
    assert (table["rogue"]["statuses"], table.at("rogue"), table.left("ogre")["reaction"]) == (
        ["prone"],
        (450, 150),
        True,
    )
    table.previous_round()
    assert table.left("wizard")["moves"] == 2


def test_format_2_opens_whole():
    table = frozen(2)
    assert [(each["across"], each["creatures"]) for each in table.view["effects"]] == [
        ([], ["wizard"]),
        (["gate", "hall"], []),
        ([], []),
    ]
    assert (table.view["carried"], table.view["aloft"]) == (
        [{"creature": "gnome", "by": "wolf", "how": "grapple"}],
        ["gnome", "wolf"],
    )
    assert (table.left("thief")["moves"], table.left("wolf")["next"], table.left("ogre")["reaction"]) == (
        0,
        "reaction",
        False,
    )
    table.previous_turn()
    assert ("cloud" in effects(table), table.left("ogre")["moves"]) == (True, 2)
    table.next_turn(), table.next_turn()
    assert ("cloud" in effects(table), table.left("ogre")["reaction"]) == (False, True)


def test_format_3_opens_whole():
    table = frozen(3)
    assert [(each["creature"], each["status"], each["source"]) for each in table.view["causes"]] == [
        ("ogre", "frightened", "wizard"),
        ("rogue", "grappled", "ogre"),
    ]
    assert table.view["redo"]["label"] == {"code": "step", "others": ["wizard"], "values": {"step": "dash"}}
    table.previous_round()
    assert effects(table).keys() == {"cloud"}


@pytest.mark.parametrize(
    ("version", "mover", "melee"), [(1, "rogue", ["ogre", "rogue"]), (2, "thief", ["ogre", "thief"])]
)
def test_an_attack_that_was_pending_in_a_frozen_state_still_stops_its_mover(version, mover, melee):
    sample = json.loads((FROZEN / f"state-{version}.json").read_bytes())
    next(each for each in sample["table"]["creatures"] if each["id"] == mover)["statuses"] = ["unconscious"]
    reply = resolve({"protocol": 1, "id": "a", "event": {"type": "sync"}, **sample})
    assert melee in reply["gm"]["view"]["melees"]


@pytest.mark.parametrize("version", [1, 2, 3])
@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda text: text[:-20], "state_damaged"),
        (
            lambda text: text.replace('"round":2', '"round":"two"'),
            "state_damaged",
        ),
        (lambda text: text.replace('"battle":{', '"battle":{"mood":1,'), "state_damaged"),
        (lambda text: text.replace('"format":', '"format":4,"was":'), "state_newer"),
    ],
)
def test_a_damaged_or_newer_state_is_refused(version, spoil, code):
    sample = json.loads((FROZEN / f"state-{version}.json").read_bytes())
    reply = resolve(
        {"protocol": 1, "id": "a", "event": {"type": "sync"}, **sample, "state": spoil(sample["state"])}
    )
    assert (reply["kind"], reply["code"], "state" in reply) == ("malformed", code, False)


def test_a_damaged_step_costs_only_the_undo():
    table = Table(hero("wizard"), foe("ogre"))
    table.do("engage", actor="wizard", target="ogre")
    table.state = table.state.replace('"engage"', "7")
    assert table.send("undo")["code"] == "nothing_to_undo"
    assert table.sync()["gm"]["view"]["melees"] == [["ogre", "wizard"]]


def test_the_state_does_not_grow_with_the_length_of_a_fight():
    crowd = [(hero if n % 2 else foe)(f"c{n}", initiative=n) for n in range(4)]
    table, sizes = Table(*crowd, turn="c3"), {}
    for round_ in range(1, 61):
        table.do("use", actor="c3", item={**t.CLOUD, "rounds": 1}, at=["c0"])
        table.do("status", actor="c1", add=["poisoned"], rounds=1)
        table.do("hinder", targets=["c0"], speed={"source": f"frost-{round_ % 2}", "feet": -1})
        table.do("engage", actor="c3", target="c2")
        table.do("leave", actor="c3", force=True, answers={"attacks": ["c2"]})
        sizes[round_] = len(table.state)
        for _ in crowd:
            table.next_turn()
    assert sizes[60] < 1.03 * sizes[20]  # Only the numbers get longer.
