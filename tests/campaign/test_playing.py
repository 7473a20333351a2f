"""Clicks on the page: whatever the page records, `mischia play` accepts and plays to the same end."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest

from mischia.campaign import fights as kept_fights
from mischia.campaign import opening
from mischia.cli import main
from support import fights
from support.editing import Page, read
from support.events import ITEMS, STATUSES, WALLS
from support.selection import cases

FROZEN = Path(__file__).parents[1] / "frozen"
START = {
    "zones": {"hall": {"adjacent": ["yard"]}, "yard": {"difficult": True}},
    "creatures": {
        "elf": {"side": "party", "zone": "hall", "initiative": 15, "hp": 20},
        "orc": {"side": "foes", "zone": "hall", "initiative": 10, "hp": 15},
        "rat": {"side": "foes", "zone": "yard", "initiative": 5, "hidden": True},
    },
}


def offers(page):
    """The log's buttons, the lapsed too."""
    found = (offer for line in page.log for offer in line["gm"].get("follow_ups", ()))
    return [{"do" if key == "type" else key: value for key, value in offer.items()} for offer in found]


def random_step(rng, page):
    """Names are drawn from a small stock, so that many steps name what has gone or is already there."""
    names, places = ["elf", "orc", "rat", "Imp", "imp"], ["hall", "yard", "cloud", "outside"]
    actor, other, zone = rng.choice(names), rng.choice(names), rng.choice(places)
    return rng.choice(
        [
            *[{"do": "drop", "actor": actor, **rng.choice([{"zone": zone}, {"target": other}])}] * 6,
            *[{"do": "use", "actor": actor, "item": rng.choice(ITEMS), "at": [other]}] * 3,
            *[{"do": "next_turn"}] * 3,
            {"do": "previous_turn"},
            {"do": "dash", "actor": actor},
            {"do": "damage", "targets": [actor], "halved": [other], "amount": rng.randint(0, 12)},
            {"do": "heal", "targets": [actor], "amount": rng.randint(0, 12), "temporary": rng.random() < 0.3},
            {"do": "status", "actor": actor, "add": [rng.choice(STATUSES)], "rounds": 1},
            {"do": "status", "actor": actor, "remove": ["concentrating"]},
            {"do": "initiative", "values": {actor: rng.choice([None, 3, 12, 25])}, "edit": True},
            rng.choice([{"do": "end_combat"}, *offers(page)]),
            {
                "do": "carry",
                "actor": actor,
                "target": other,
                "how": rng.choice(["ride", "grapple", "swallow"]),
            },
            {"do": "release", "target": other},
            {"do": "ready", "actor": actor, "spend": rng.choice(["reaction", "nothing"])},
            {"do": "leave", "actor": actor, "aloft": rng.random() < 0.6},
            {"do": "edit_creature", "id": actor, "traits": rng.sample(["flies", "polearm", "sentinel"], 2)},
            {"do": "roll_initiative", "values": {actor: rng.randint(1, 20)}},
            {"do": "status", "actor": actor, rng.choice(["add", "remove"]): [rng.choice(STATUSES)]},
            {"do": "add_creature", "id": actor, "side": "foes", "zone": rng.choice([zone, None])},
            {"do": "edit_creature", "id": actor, "speed": "12 m", "hidden": rng.random() < 0.3},
            {"do": "remove_creature", "id": actor},
            {"do": "add_zone", "id": zone, "adjacent": [rng.choice(places)]},
            {"do": "edit_zone", "id": zone, "adjacent": [rng.choice(places)]},
            {"do": "edit_zone", "id": zone, rng.choice(["screened", "obstacles"]): [rng.choice(places)]},
            {"do": "edit_creature", "id": actor, "bystander": True, "unseen_by": [other]},
            {"do": "use", "actor": actor, "item": rng.choice(WALLS), "across": ["hall", zone]},
            {"do": "remove_zone", "id": zone},
            {
                "do": "end",
                "effect": rng.choice([each["id"] for each in page.view["effects"]] or ["x"]),
            },
            {"do": "options", "refusals": rng.choice(["refuse", "warn"])},
        ]
    )


def test_random_steps_save_a_file_that_plays_to_the_same_end(tmp_path):
    """Some steps wait, as those of a form left open or of a second tab do."""
    kinds, fought = Counter(), cases("MISCHIA_FIGHTS", 20)
    for seed in range(fought):
        rng, page = random.Random(seed), Page.open(START if seed % 4 else {"version": 1})
        waiting = []
        for _ in range(60):
            waiting.append(random_step(rng, page))
            if rng.random() < 0.1:
                continue
            step = waiting.pop(rng.randrange(len(waiting)))
            while (reply := page.send(step))["kind"] == "question":
                step = step | {reply["gm"]["asks"]: fights.random_answer(rng, reply["gm"])}
            assert reply.get("code") != "internal", step
            kinds[reply["kind"]] += 1
            if (
                reply["kind"] == "ok"
                and rng.random() < 0.15
                and page.scene["undo"]["label"]["code"] != "step_plain"
            ):
                rng.choice([page.undo, page.redo])()
        page.assert_replays()
        (tmp_path / "fight.json").write_text(page.do("save"), encoding="utf-8")
        assert main(["play", str(tmp_path / "fight.json"), "--quiet"]) == 0
    assert min(kinds[kind] for kind in ("ok", "refused", "malformed")) > fought


def test_a_drop_is_recorded_as_the_moves_that_it_meant():
    page = Page.open(START)
    page.does({"do": "drop", "actor": "elf", "zone": "hall"})
    assert page.send({"do": "drop", "actor": "elf", "zone": "yard"})["kind"] == "question"
    page.does({"do": "drop", "actor": "elf", "zone": "yard", "roll": 12})
    assert page.scenario["steps"] == [{"do": "go", "actor": "elf", "zone": "yard", "roll": 12}]


def test_steps_are_taken_all_or_none_and_the_cause_is_named():
    page = Page.open(START)
    steps = {"do": "remove_creature", "id": "orc"}, {"do": "edit_creature", "id": "orc", "name": "Gorm"}
    assert page.send(*steps, language="it")["message"] == "Non esiste più."
    assert "orc" in page.view["order"]


def test_a_creature_can_be_added_after_every_zone_is_removed():
    page = Page.open(START)
    page.send({"do": "remove_zone", "id": "hall"}, {"do": "remove_zone", "id": "yard"})
    reply = page.send({"do": "add_creature", "id": "imp", "side": "foes"}, {"do": "add_zone", "id": "roof"})
    assert reply["kind"] == "ok"
    page.assert_replays()


def test_a_fight_stops_at_the_most_steps_that_a_file_may_have(monkeypatch):
    monkeypatch.setattr(kept_fights, "MAX_STEPS", 1)
    page = Page.open(START)
    assert [page.send({"do": "next_turn"})["kind"] for _ in range(2)] == ["ok", "malformed"]


def test_a_drop_outside_the_creatures_turn_is_free_unless_it_has_readied_a_move():
    page, drop = Page.open(START), {"do": "drop", "actor": "orc", "zone": "yard"}
    page.does({"do": "next_turn"})
    assert page.ask("preview", step=drop)["gm"]["notes"][-1]["code"] == "free_out_of_turn"
    view = page.does(drop, drop, {"do": "drop", "actor": "orc", "target": "elf"})
    assert [step["do"] for step in page.scenario["steps"]] == ["next_turn", "place", "place"]
    assert (view["melees"], {each["moves"] for each in view["allowances"]}) == ([["elf", "orc"]], {1})
    page.does({"do": "ready", "actor": "orc"})
    assert page.send(drop)["kind"] == "question"


def test_a_use_may_ask_first_and_is_recorded_as_a_file_has_it():
    page = Page.open(START)
    blast = {"do": "use", "actor": "elf", "item": {"range": 90, "area": "20 ft sphere"}, "zone": "hall"}
    assert page.send(blast | {"ask_first": True})["gm"]["asks"] == "confirm"
    page.does(blast | {"ask_first": True, "confirm": True})
    page.assert_replays()


def test_newcomers_get_names_and_ids_that_the_fight_has_never_had():
    page = Page.open(START)
    page.does({"do": "remove_creature", "id": "orc"})
    page.does(
        *({"do": "add_creature", "name": n, "side": "foes", "zone": "hall"} for n in ("Orc", "Elf", "Elf"))
    )
    page.does(*[{"do": "add_zone", "name": "Gate"}] * 2, {"do": "edit_zone", "id": "yard", "name": "gate"})
    assert [(c["id"], c["name"]) for c in page.scene["creatures"][2:]] == [
        ("orc-2", "Orc"),
        ("elf-2", "Elf 2"),
        ("elf-3", "Elf 3"),
    ]
    assert [zone.get("name") for zone in page.scene["zones"]] == [None, "gate 3", "Gate", "Gate 2"]


def test_a_click_that_is_sent_twice_is_played_once():
    page = Page.open(START)
    assert [page.send({"do": "next_turn"}, request_id="same")["kind"] for _ in range(2)] == ["ok", "ok"]
    assert page.view["turn"] == "elf"


def test_a_click_meant_for_another_fight_is_refused():
    page = Page.open(START)
    was = page.scene["fight"]
    page.do("begin", what="example")
    assert "Another fight" in page.ask("play", fight=was, steps=[{"do": "next_turn"}])["message"]


def test_a_saved_fight_opens_as_it_stood_without_being_played_unless_it_was_edited(monkeypatch):
    page = Page.open(START)
    page.does({"do": "damage", "targets": ["orc"], "amount": 4})
    saved = page.do("save")
    edited = Page.open(saved.replace('"amount":4}', '"amount":5}', 1).encode())
    assert edited.creature("orc")["wounds"] == 5
    monkeypatch.setattr(opening, "MAX_SECONDS", -1)
    again = Page.open(saved.encode())
    assert (again.view, again.log, again.do("save")) == (page.view, page.log, saved)


def test_a_new_roll_waits_if_its_adjustment_would_give_a_second_turn():
    page = Page.open(START)
    page.does({"do": "speed", "actor": "elf", "source": "web", "change": "-30 ft"}, {"do": "next_turn"})
    page.does({"do": "initiative", "values": {"elf": 30}}, {"do": "next_turn"})
    page.does({"do": "roll_initiative", "values": {"elf": 12}})
    turns = []
    for _ in range(4):
        page.does({"do": "next_turn"})
        turns.append(page.view["turn"])
    assert turns == ["rat", "orc", "elf", "rat"]
    assert page.creature("elf")["initiative"] == 6


def test_a_fault_names_its_field():
    items = [{"range": 5}, {"range": 5, "long_range": "abc"}]
    reply = Page.open(START).send({"do": "edit_creature", "id": "elf", "items": items})
    assert reply["path"] == "$.steps.items[1].long_range"


def test_a_saved_file_keeps_what_is_now_refused_and_names_what_cannot_be_played():
    page = Page.open(START)
    page.does({"do": "remove_creature", "id": "orc"}, {"do": "next_turn"}, {"do": "dash", "actor": "elf"})
    removal, *rest = page.scenario["steps"]
    stale = [{"do": "edit_creature", "id": "orc", "name": "Gorm"}, {"do": "leave", "actor": "elf"}]
    reply = read(page.scenario | {"version": 1, "steps": [removal, *stale, *rest]})
    assert [problem.split(" can")[0] for problem in reply["problems"]] == ["Step 2 (edit_creature)"]
    assert reply["scenario"]["steps"] == [removal, stale[1] | {"force": True}, *rest]


def test_the_first_zone_can_come_after_a_creature_and_a_drop_is_free_until_initiative():
    page = Page.open({"version": 2})
    page.does({"do": "add_creature", "id": "elf", "side": "party", "zone": "outside"})
    page.does({"do": "add_zone", "id": "hall"}, {"do": "add_zone", "id": "mud", "difficult": True})
    drop = {"do": "drop", "actor": "elf", "zone": "mud"}
    page.does(drop)
    assert page.scenario["steps"][-1] == {"do": "place", "actor": "elf", "zone": "mud"}
    assert page.does({"do": "next_turn"})["round"] == 1
    page.assert_replays()


def test_a_fight_after_the_end_of_another_starts_in_round_1():
    page = Page.open(START)
    page.does(*[{"do": "next_turn"}] * 5, {"do": "status", "actor": "elf", "add": "blinded", "rounds": 1})
    page.does({"do": "turn", "round": 1}, {"do": "go", "actor": "orc", "zone": "yard", "roll": 20})
    page.does({"do": "next_round"}, {"do": "end_combat"})
    view = page.does({"do": "roll_initiative", "values": {"elf": 1, "orc": 9, "rat": 5}})
    assert (view["round"], view["turn"], page.statuses("elf")) == (1, "orc", set())
    assert {each["moves"] for each in view["allowances"]} == {1}


@pytest.mark.parametrize("changed", ["elf", "orc", "rat"])
@pytest.mark.parametrize("score", [None, 1, 12, 30])
def test_a_change_of_initiative_costs_nobody_a_turn(changed, score):
    page = Page.open(START)
    turns = [page.does({"do": "next_turn"})["turn"] for _ in range(2)]
    page.does({"do": "initiative", "values": {changed: score}, "edit": True})
    turns += [page.does({"do": "next_turn"})["turn"] for _ in range(4)]
    assert turns[:3] == ["elf", "orc", "rat"]
    assert turns[3:] == page.view["order"]
    assert page.creature(changed).get("initiative") == score


def test_a_late_joiner_rolls_alone():
    page = Page.open(START)
    page.does(*[{"do": "next_turn"}] * 2, {"do": "add_creature", "id": "imp", "side": "foes", "zone": "hall"})
    view = page.does({"do": "roll_initiative", "values": {"imp": 7}})
    assert (view["turn"], view["order"]) == ("orc", ["elf", "orc", "imp", "rat"])


@pytest.mark.parametrize(("score", "framed"), [(20, "elf"), (12, "elf"), (5, "orc")])
def test_the_players_frame_stays_on_a_creature_that_they_see(score, framed):
    page = Page.open(START)
    page.does({"do": "initiative", "values": {"rat": score}}, {"do": "turn", "actor": "rat"})
    phone = page.phone()
    assert phone.scene["view"]["turn"] == phone.ids[framed]


def test_an_offer_is_used_once_and_lapses_with_its_turn():
    page = Page.open(START | {"melees": [["elf", "orc"]]})
    shove = {"do": "use", "actor": "elf", "item": {"range": 30, "traits": ["push"]}, "at": ["orc"]}
    page.does({"do": "next_turn"}, shove, shove, {"do": "push", "targets": ["orc"]})
    assert [line["gm"].get("used") for line in page.log[:2]] == [None, ["push"]]
    assert "lapsed" not in page.log[0]["gm"]
    page.does({"do": "next_turn"})
    assert page.log[0]["gm"]["lapsed"]


def test_the_log_keeps_the_names_of_what_has_gone():
    page = Page.open(START)
    page.does(
        {"do": "edit_zone", "id": "yard", "name": "Mud"}, {"do": "edit_creature", "id": "orc", "name": "Gorm"}
    )
    page.does({"do": "go", "actor": "orc", "zone": "yard", "roll": 20})
    page.does({"do": "remove_creature", "id": "orc"}, {"do": "remove_zone", "id": "yard"})
    entry = page.log[0]["gm"]
    assert (entry["creatures"], entry["zones"]) == ({"orc": "Gorm"}, {"yard": "Mud"})


def test_the_frozen_file_opens_though_it_edits_a_creature_that_has_gone():
    scenario = json.loads((FROZEN / "board-file-1.json").read_bytes())
    (problem,) = read(scenario)["problems"]
    assert problem.startswith("Step 4 (edit_creature) can no longer be played, and is passed over")
    page = Page.open(scenario)
    assert page.view["turn"] == "goblin"
    page.assert_replays()
