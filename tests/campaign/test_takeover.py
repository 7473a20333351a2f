"""What a browser stored with an earlier release, and the files that it exported."""

import json
from pathlib import Path

import pytest

from mischia.campaign import takeover
from mischia.campaign.store import Store
from support.editing import Page, zipped

FROZEN = Path(__file__).parents[1] / "frozen"
PREPARED = json.loads((FROZEN / "board-prepared-1.json").read_bytes())


def frozen(version):
    return json.loads((FROZEN / f"board-storage-{version}.json").read_bytes())["mischia.fight"]


@pytest.fixture
def take(tmp_path):
    store = Store(tmp_path / "campaigns.sqlite")

    def take(**storage):
        texts = {f"mischia.{name}": v if isinstance(v, str) else json.dumps(v) for name, v in storage.items()}
        found = Page(store, "none yet").do("take_over", data=zipped(texts))
        return found["campaign"] and Page(store, found["campaign"]), found["problems"]

    yield take
    store.close()


@pytest.mark.parametrize("version", [1, 2])
def test_the_open_fight_is_taken_whole_and_once(take, version):
    stored = frozen(version)
    page, problems = take(fight=stored)
    assert (problems, [step["do"] for step in page.scenario["steps"]]) == (
        [],
        [step["do"] for step in stored["scenario"]["steps"]],
    )
    assert [line["gm"]["notes"] for line in page.log] == [line["gm"]["notes"] for line in stored["log"]]
    for was in stored["table"]["creatures"]:
        kept = {key: value for key, value in was.items() if key not in ("timers", "next_initiative")}
        assert page.creature(was["id"]).items() >= kept.items()
    assert {id: page.creature(id)["initiative_bonus"] for id in stored.get("bonuses", {})} == stored.get(
        "bonuses", {}
    )
    page.does({"do": "next_turn"})
    assert Page.open(page.scenario).view["zones"] == page.view["zones"]
    assert take(fight=stored)[0].campaign == page.campaign
    assert len(page.do("campaigns")["campaigns"]) == 1


def test_a_timer_and_a_waiting_initiative_run_on(take):
    page, _ = take(fight=frozen(2))
    page.does({"do": "next_round"})
    assert (page.creature("mage")["initiative"], page.statuses("ogre")) == (1, {"poisoned"})
    page.does({"do": "turn", "round": 3, "actor": "mage"})
    assert page.statuses("ogre") == set()


def test_undo_goes_back_through_the_clicks_made_in_the_browser(take):
    page, _ = take(fight=frozen(2))
    end = page.scene["creatures"]
    page.undo()
    assert (page.creature("ogre")["wounds"], "temp_hp" in page.creature("ogre")) == (4, False)
    for _ in range(9):
        page.undo()
    assert (page.scene["undo"], page.scenario["steps"]) == (None, [])
    for _ in range(10):
        page.redo()
    assert (page.scene["creatures"], len(page.scenario["steps"])) == (end, 10)


@pytest.mark.parametrize("seconds", [60, -1], ids=["played at once", "played when opened"])
def test_the_party_the_encounters_and_the_earlier_fights_are_taken(take, monkeypatch, seconds):
    monkeypatch.setattr(takeover, "REPLAY_SECONDS", seconds)
    page, problems = take(prepared=PREPARED["mischia.prepared"])
    heroes = json.loads(page.do("export"))["party"]
    assert [{k: v for k, v in each.items() if k not in ("id", "hero")} for each in heroes] == PREPARED[
        "exported"
    ]["party"]
    ((encounter,), (earlier,)) = (page.do("prepared")[shelf] for shelf in ("encounters", "earlier"))
    assert (problems, earlier["name"], earlier["about"]["left"]) == ([], "Ieri sera", 1798230000)
    page.do("open" if seconds > 0 else "replay", id=earlier["id"])
    assert page.view["melees"] == [["bruno", "lupo"]]
    page.do("join_party")
    assert sorted(page.view["order"]) == ["bruno", "lupo", "nives"]
    page.do("open", id=encounter["id"])
    assert [zone["creatures"] for zone in page.view["zones"]] == [["nives", "bruno"], ["lupo"]]


def test_a_fight_whose_state_is_damaged_is_played_again_from_its_steps(take):
    page, (problem,) = take(fight=frozen(1) | {"state": "nonsense"})
    assert "under Prepare" in problem
    page.do("open", id=page.do("prepared")["earlier"][0]["id"])
    assert [effect["id"] for effect in page.view["effects"]] == ["cloudkill"]


@pytest.mark.parametrize("bad", ['{"version": 1, "scen', "[]", frozen(2) | {"version": 3}, {"version": 1}])
def test_what_cannot_be_read_is_named_and_spoils_nothing_else(take, bad):
    page, (problem,) = take(fight=bad, prepared=PREPARED["mischia.prepared"])
    assert ("mischia.fight" in problem, page.names("party")) == (True, ["Nives", "Bruno"])


def test_an_example_that_nobody_touched_makes_no_campaign(take):
    assert take(fight=frozen(1) | {"marks": []}) == (None, [])


@pytest.mark.parametrize("name", ["board-prepared-1.json", "board-prepared-2.json"])
def test_a_frozen_export_opens(name):
    content = json.loads((FROZEN / name).read_bytes())
    page = Page.open(content.get("exported", content))
    assert (page.names("party"), page.names("encounters")) == (["Nives", "Bruno"], ["Il guado"])


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"version": 3}, "newer"),
        ({"party": 1}, "damaged"),
        ({"party": [{"name": "Imp", "side": "party", "hp": "lots"}]}, "'lots'"),
        ({"party": [{"name": "Imp"}] * 1001}, "1000"),
    ],
)
def test_nothing_of_a_bad_export_is_kept(change, why):
    page = Page()
    assert why in page.send_file(PREPARED["exported"] | change)["message"]
    assert page.names("encounters") == []
