"""What must hold after every step of any fight."""

import json
import random

import msgspec
import pytest

from mischia.resolve import resolve
from mischia.rules.outcomes import Note
from mischia.words import say
from support import fights
from support.events import random_event
from support.selection import cases
from support.table import codes

SEEDS = range(cases("MISCHIA_FIGHTS", 40))


def notes_in(value):
    if isinstance(value, dict) and isinstance(value.get("code"), str) and "kind" not in value:
        yield msgspec.convert(value, Note)
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from notes_in(each)


def check_places(table):
    check_map(table)
    check_heights(table)
    check_carrying(table)
    placed = [creature for zone in table.view["zones"] for creature in zone["creatures"]]
    assert sorted(placed) == sorted(creature["id"] for creature in table.facts["creatures"])
    members = [member for melee in table.melees for member in melee]
    assert len(members) == len(set(members))
    assert not any(statuses(table, member) & {"dead", "ethereal"} for member in members)
    for melee in table.melees:
        assert len(melee) > 1
        first, *others = {fights.ground_of(table, member) for member in melee}
        assert others in (
            [],
            *([each] for zone in table.view["zones"] if zone["id"] == first for each in zone["adjacent"]),
        )
    for effect in json.loads(table.state)["battle"]["now"].get("lasting", {}).values():
        held = set(effect.get("holds", []))
        assert all(held.issuperset(melee) or held.isdisjoint(melee) for melee in table.melees)


def statuses(table, creature):
    return set(table[creature].get("statuses", []))


def can_fly(table, creature):
    return bool({"flies", "hovers", "flying"} & {*table[creature]["traits"], *statuses(table, creature)})


def check_heights(table):
    aloft, carried = set(table.view["aloft"]), {each["creature"] for each in table.view["carried"]}
    assert all(aloft.issuperset(melee) or aloft.isdisjoint(melee) for melee in table.melees)
    for creature in aloft - carried:
        assert can_fly(table, creature) and "dead" not in statuses(table, creature)
        held = statuses(table, creature) & {"prone", "grappled", "unconscious"}
        assert not held or {"hovers", "ethereal"} & {*table[creature]["traits"], *statuses(table, creature)}


def check_carrying(table):
    for each in table.view["carried"]:
        assert any({each["creature"], each["by"]} <= set(melee) for melee in table.melees)
        if each["how"] == "grapple":
            assert "grappled" in statuses(table, each["creature"])
            assert "unconscious" not in statuses(table, each["by"])


def check_at_rest(table):
    """Once the table has written what it was told, there is nothing more to tell it."""
    view, reply = table.view, table.sync()
    assert (reply["gm"]["notes"], [key for key, told in reply["writes"].items() if told]) == ([], [])
    assert _in_no_order(reply["gm"]["view"]) == _in_no_order(view)


def check_map(table):
    zones, screened = {zone["id"]: zone for zone in table.view["zones"]}, fights.screened_pairs(table.view)
    assert screened == {(b, a) for a, b in screened}
    for id, zone in zones.items():
        assert set(zone["obstacles"]) <= set(zone["adjacent"])
        assert all(id in zones[other][key] for key in ("adjacent", "obstacles") for other in zone[key])
    for effect in table.view["effects"]:
        if effect["across"] and "solid" in effect["traits"]:
            a, b = effect["across"]
            assert (a, b) in screened and b not in zones[a]["adjacent"]
        if "aura" in effect["traits"]:
            start = table.zone_of(effect["owner"])
            assert not any((start, table.zone_of(each)) in screened for each in effect["creatures"])


def check_walls_held(before, table, reply):
    """Unless it was overruled, nothing was hit through a screen, and nobody walked through a solid wall."""
    event, report = table.request["event"], reply["gm"]
    if "allowed" in codes(report["notes"]) or event["type"] not in ("use", "go", "engage", "leave"):
        return
    start, screened = before.zone_of(event["actor"]), fights.screened_pairs(before.view)
    if "teleported" in codes(report["notes"]) or "stopped" in codes(report["notes"]):
        return
    if event["type"] != "use":
        zone = next(zone for zone in before.view["zones"] if zone["id"] == start)
        assert table.zone_of(event["actor"]) in (start, *zone["adjacent"])
        mounted = any(each["creature"] == event["actor"] for each in before.view["carried"])
        if event.get("zone") in zone["obstacles"] and not (mounted or can_fly(table, event["actor"])):
            assert report["rolled"]
    elif (
        event["item"].get("size") != 100 or event["item"]["range"] == "self"
    ):  # A battlefield may start elsewhere.
        across = {c for melee in before.melees if start in map(before.zone_of, melee) for c in melee}
        aimed = [each for each in report["targets"] if report["mode"] != "melee" and each not in across]
        assert not any((start, before.zone_of(each)) in screened for each in aimed)


def check_words(reply):
    assert fights.SECRET not in json.dumps(reply["players"])
    for note in notes_in(reply):
        for language in ("en", "it"):
            assert "{" not in say(note, language)


def snapshot(table):
    """All that undo and redo promise to restore: the view, the table and each field of the state."""
    now = json.loads(table.state)["battle"]["now"]
    for record in now["creatures"].values():
        record.pop("under_attack", None)  # After an undo, it is never certain what stopped a mover (R28).
        record["spot"].pop()  # Where the token stood before the table moved it.
    creatures = [
        (c["id"], c.get("token"), c.get("aloft", False), sorted(c.get("statuses", [])), c.get("initiative"))
        for c in table.facts["creatures"]
    ]
    view = {key: value for key, value in table.view.items() if key not in ("can_undo", "undo", "redo")}
    return _in_no_order({"view": view, "now": now, "table": sorted(creatures, key=lambda each: each[0])})


def check_undo_and_redo(table, before):
    after, trial = snapshot(table), table.copy()
    assert trial.do("undo")["gm"]["undone"] == table.view["undo"]["id"]
    assert snapshot(trial) == before
    assert trial.do("redo")["gm"]["redone"] == table.view["undo"]["id"]
    assert snapshot(trial) == after


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_fight(seed):
    rng = random.Random(seed)
    table = fights.random_table(rng, drawn=seed % 2, turns=seed % 4 > 1, walled=seed % 3)
    undone = 0
    for _ in range(80):
        if (roll := rng.random()) < 0.25:
            check_words(fights.rearrange(rng, table) if roll < 0.03 else fights.disturb(rng, table))
            check_places(table)
            check_at_rest(table)
            continue
        kind, fields = random_event(rng, table)
        doer = fields.get("target" if fields.get("how") == "ride" else "actor", "")
        by = "player" if rng.random() < 0.4 and fights.SECRET not in doer else "gm"
        table.sync()
        before, state, earlier = snapshot(table), table.state, table.copy()
        for reply in fights.exchange(rng, table, kind, fields, by=by, force=rng.random() < 0.15):
            check_words(reply)

        if reply["kind"] == "refused":
            assert "state" not in reply
            assert reply["gm"]["hints"] and reply["players"]["hints"]
            assert table.sync()["state"] == state
            continue
        check_places(table)
        check_walls_held(earlier, table, reply)
        sent = table.request
        if "allowed" not in codes(reply["gm"]["notes"]) or kind != "use":  # Its spell may end at once.
            check_at_rest(table)

        if kind == "sync":
            continue
        again = resolve({**sent, "state": table.state, "table": table.facts})
        assert (again["repeated"], again["state"], again["gm"]["notes"]) == (True, table.state, [])
        assert not any(again["writes"].values())

        if (table.view["undo"] or {}).get("id") == sent["id"]:
            check_undo_and_redo(table, before)
            undone += 1
    assert undone


def played(rng, table, events):
    for _ in range(events):
        if rng.random() < 0.35:
            fights.disturb(rng, table)
        else:
            list(fights.exchange(rng, table, *random_event(rng, table)))


def walk_to(table, round_, turn):
    """Press one button until the table is there. Returns the replies."""
    replies = []
    while (table.facts["round"], table.facts["turn"]) != (round_, turn):
        assert len(replies) < 200, "the walk does not arrive"
        if turn is None:
            replies.append(table.next_round() if table.facts["round"] < round_ else table.previous_round())
        else:
            now = table.facts["round"], table.order.index(table.facts["turn"])
            replies.append(
                table.next_turn() if now < (round_, table.order.index(turn)) else table.previous_turn()
            )
    return replies


def _unordered(fields):
    """The order of these lists means nothing."""
    lists = fields.keys() & {
        "hindrances",
        "statuses",
        "causes",
        "adjustments",
        "allowances",
        "creatures",
        "spared",
        "away",
        "offers",
    }
    return fields | {
        key: sorted(fields[key], key=json.dumps) for key in lists if isinstance(fields[key], list)
    }


def _in_no_order(view):
    return json.loads(json.dumps(view), object_hook=_unordered)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_walk_through_turns_and_rounds_with_nothing_played_ends_where_it_began(seed):
    rng = random.Random(seed)
    table = fights.random_table(rng, drawn=seed % 2, turns=seed % 4, walled=seed % 3 == 0, bystanders=False)
    for _ in range(3):
        played(rng, table, 15)
        table.sync()
        began, now, reported = snapshot(table), (table.facts["round"], table.facts["turn"]), []
        for _ in range(rng.randint(1, 16)):
            steps = [table.next_round, *[table.next_turn] * 3 * bool(now[1])]
            if table.facts["round"] > 1:
                steps += [table.previous_round, *[table.previous_turn] * 3 * bool(now[1])]
            report = rng.choice(steps)()["gm"]
            reported += [
                json.dumps([table.facts["round"], table.facts["turn"], each]) for each in report["exposures"]
            ]
        walk_to(table, *now)
        assert snapshot(table) == began
        assert len(reported) == len(set(reported))


@pytest.mark.parametrize("seed", SEEDS[:20])
def test_a_player_gets_the_same_answers_with_or_without_a_hidden_creature(seed):
    rng = random.Random(seed)
    plain = fights.random_table(rng, creatures=2)
    plain.facts["creatures"] += [{**c, "id": f"twin-{c['id']}"} for c in plain.facts["creatures"]]
    plain.sync()
    haunted = plain.copy()
    haunted.facts["creatures"] += [
        {"id": f"lurker-{zone['id']}", "side": "foes", "zone": zone["id"], "hidden": True}
        for zone in plain.facts["zones"]
    ]
    haunted.sync()
    for step in range(60):
        kind, fields = random_event(rng, plain)
        if kind == "go" or "zone" in fields or "zones" in fields:
            continue
        told = [
            [
                reply["players"]
                for reply in fights.exchange(random.Random(step), table, kind, fields, by="player")
            ]
            for table in (plain, haunted)
        ]
        assert told[0] == told[1]
        if step % 10 == 0:
            plain.next_round(), haunted.next_round()
