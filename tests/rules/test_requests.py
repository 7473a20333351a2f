"""Malformed requests, and a player's claims."""

import pytest

from mischia.resolve import resolve
from support import table as t
from support.table import Table, codes, foe, hero


def request(**changes):
    table = {"creatures": [hero("wizard"), foe("ogre")]}
    return {"protocol": 1, "id": "a", "table": table, "event": {"type": "sync"}, **changes}


@pytest.mark.parametrize(
    ("changes", "code", "path"),
    [
        ({"protocol": 2}, "protocol", "$.protocol"),
        ({"event": {"type": "fly"}}, "invalid", "$.event.type"),
        ({"event": {"type": "engage", "actor": "wizard"}}, "invalid", "$.event.target"),
        ({"event": {"type": "leave", "actor": "wizard", "atcor": 1}}, "invalid", "$.event.atcor"),
        ({"event": {"type": "use", "actor": "wizard"}}, "invalid", "$.event.item"),
        ({"event": {"type": "drag", "actor": "wizard", "to": [1, 1]}}, "invalid", "$.event.actor"),
        ({"event": {"type": "drag", "actor": "wizard", "to": [float("nan"), 1]}}, "invalid", "$.event.to[0]"),
        ({"answers": {"roll": 21}}, "invalid", "$.answers.roll"),
        ({"table": {"creatures": [hero("a"), hero("a")]}}, "invalid", "$.table.creatures[1].id"),
        ({"table": {"creatures": [hero("a", zone="attic")]}}, "invalid", "$.table.creatures[0].zone"),
        *(
            (
                {"table": {"creatures": [], "zones": [{"id": "a", key: ["b"]}]}},
                "invalid",
                f"$.table.zones[0].{key}",
            )
            for key in ("adjacent", "screened", "obstacles", "sees")
        ),
        (
            {"table": {"creatures": [], "zones": [{"id": "a", "shape": [[0] * 7]}]}},
            "invalid",
            "$.table.zones[0].shape",
        ),
        ({"table": {"creatures": [hero(str(n)) for n in range(2001)]}}, "limit", "$.table.creatures"),
        ({"state": "{"}, "state_damaged", "$.state"),
        ({"state": '{"format": 1, "battle": {"melees": [["a", "b"]]}}'}, "state_damaged", "$.state"),
        ({"state": '{"format": 99, "war": []}'}, "state_newer", "$.state"),
    ],
)
def test_a_malformed_request_is_told_the_path(changes, code, path):
    reply = resolve(request(**changes))
    assert (reply["kind"], reply["id"], reply["code"], reply["path"]) == ("malformed", "a", code, path)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("place", {"actor": "wizard", "beside": "ogre"}),
        ("merge", {"creatures": ["wizard", "ogre"]}),
        ("push", {"targets": ["ogre"], "zone": "outside"}),
        ("undo", {}),
        ("end_combat", {}),
    ],
)
def test_a_player_has_no_gm_powers(kind, fields):
    assert (
        Table(hero("wizard"), foe("ogre")).send(kind, by="player", force=True, **fields)["code"] == "gm_only"
    )


def test_only_the_gm_or_the_option_turns_a_refusal_into_a_warning():
    attack = {"actor": "wizard", "item": t.SWORD, "at": ["ogre"]}
    table = Table(hero("wizard"), foe("ogre"))
    assert table.send("use", by="player", force=True, **attack)["forceable"] is True
    lenient = Table(hero("wizard"), foe("ogre"), refusals="warn")
    for reply in (table.do("use", force=True, **attack), lenient.do("use", by="player", **attack)):
        assert codes(reply["players"]["notes"])[:2] == ["out_of_range", "allowed"]


def test_a_preview_commits_nothing_and_leaves_its_id_free():
    table = Table(hero("wizard"), foe("ogre"))
    assert table.send("engage", actor="wizard", target="ogre", preview=True)["state"] == table.state
    assert resolve({**table.request, "preview": False})["gm"]["view"]["melees"] == [["ogre", "wizard"]]


@pytest.mark.parametrize(("affects", "named"), [("nobody", False), ("creatures", True)])
def test_a_smite_does_not_name_its_user_as_its_target(affects, named):
    reply = Table(hero("paladin")).do("use", actor="paladin", item={"range": "self", "affects": affects})
    assert ("hits" in codes(reply["gm"]["notes"])) == named
