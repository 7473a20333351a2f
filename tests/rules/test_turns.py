"""Rounds and turns as a live table reports them: out of order, late and twice."""

from support import table as t
from support.table import Table, codes, foe, hero


def fight():
    crowd = [
        foe("ogre", initiative=15),
        hero("wizard", initiative=14.5),
        hero("rogue", initiative=14, beside="ogre"),
    ]
    return Table(*crowd, turn="ogre")


def turns(table, count):
    return [table.next_turn()["gm"]["view"]["turn"] for _ in range(count)]


def slowed_in_round_two():
    table = fight()
    table["ogre"]["changes"] = t.SLOWED
    turns(table, 3)
    return table


def test_everyone_acts_once_a_round_while_an_adjustment_comes_and_goes():
    table = fight()
    table["ogre"]["changes"] = t.SLOWED
    assert turns(table, 5) == ["wizard", "rogue", "wizard", "rogue", "ogre"]
    assert table["ogre"]["initiative"] == 13
    table["ogre"]["changes"] = []
    assert turns(table, 6) == ["ogre", "wizard", "rogue"] * 2
    assert table["ogre"]["initiative"] == 15


def test_a_manual_edit_survives_and_a_reroll_is_adjusted_afresh():
    table = slowed_in_round_two()
    table["ogre"]["initiative"] = 5
    table.next_round()
    assert table["ogre"]["initiative"] == 5
    table["ogre"].update(initiative=9, applied=None)
    table.sync()
    assert (table["ogre"]["initiative"], table.facts["turn"]) == (7, "wizard")


def test_stepping_back_a_round_restores_its_order_turn_and_moves():
    table = fight()
    table["ogre"]["changes"] = t.SLOWED
    table.do("leave", actor="rogue", answers={"attacks": []})
    turns(table, 3)
    table.sync(round=1, turn="ogre")
    assert (table["ogre"]["initiative"], table.facts["turn"], table.left("rogue")["moves"]) == (
        15,
        "rogue",
        0,
    )
    assert turns(table, 1) == ["wizard"]
    assert table["ogre"]["initiative"] == 13


def test_an_adjustment_that_lasts_comes_back_in_each_round():
    table = slowed_in_round_two()
    for _ in range(3):
        table.do("dash", actor="rogue")
        table.next_round()
    table["ogre"]["changes"] = []
    table.next_round()
    assert table["ogre"]["initiative"] == 15
    for _ in range(4):
        table.previous_round()
        assert table["ogre"]["initiative"] == 13


def test_a_round_that_was_played_ahead_of_the_table_and_then_stopped_leaves_no_trace():
    table = fight()
    table["ogre"]["changes"] = t.SLOWED
    turns(table, 2)
    table.do("leave", actor="rogue", answers={"attacks": ["ogre"]})
    before = table.sync()["gm"]["view"]
    assert table.sync(round=2, turn="ogre", apply=False)["writes"]["restart"]
    reply = table.sync(round=1, turn="rogue")
    assert (reply["gm"]["view"], reply["writes"]["initiatives"], table.facts["turn"]) == (before, [], "rogue")


def test_a_turn_that_is_begun_again_reports_what_was_played_meanwhile():
    table = fight()
    turns(table, 2)
    table.sync(turn="ogre")
    table.do("use", actor="ogre", item=t.GUARDIANS)
    assert [each["creatures"] for each in table.next_turn()["gm"]["exposures"]] == [["wizard"]]


def test_stepping_back_does_not_return_a_spell_whose_caster_has_since_dropped():
    table = fight()
    table.do("use", actor="ogre", item={**t.CLOUD, "rounds": 1, "concentration": True})
    table.next_round()
    for statuses in (["unconscious"], []):
        table["ogre"]["statuses"] = statuses
        table.sync()
    assert table.previous_round()["gm"]["view"]["effects"] == []


def test_a_late_joiner_is_adjusted_at_once_and_takes_nobody_s_turn():
    table = fight()
    table.facts["creatures"].append(hero("monk", initiative=14, changes=[{"source": "swift", "feet": 10}]))
    assert table.sync()["writes"]["restart"] is False
    assert table["monk"]["initiative"] == 16


def test_a_round_joined_midway_keeps_its_order():
    table = fight()
    table["ogre"]["changes"] = t.SLOWED
    table.sync(round=2, turn="wizard")
    assert table["ogre"]["initiative"] == 15
    table.next_round()
    assert table["ogre"]["initiative"] == 13


def test_an_order_that_was_never_written_is_asked_for_again():
    table = fight()
    table["ogre"]["changes"] = t.SLOWED
    first = table.sync(round=2, turn="ogre", apply=False)["writes"]
    assert first["restart"]
    assert table.sync()["writes"] == first


def test_a_reaction_returns_with_its_owner_s_turn_not_with_the_round():
    table = Table(
        hero("rogue", initiative=20), hero("monk", initiative=1), foe("ogre", initiative=10), turn="rogue"
    )
    turns(table, 2)
    table.do("engage", actor="monk", target="ogre")
    table.do("leave", actor="monk", force=True, answers={"attacks": ["ogre"]})
    turns(table, 1)
    assert table.left("ogre")["reaction"] is False
    table.sync(turn="monk")
    assert table.left("ogre")["reaction"] is True


def test_the_opportunity_attack_may_be_rolled_after_the_move_and_still_comes_first():
    table = fight()
    turns(table, 2)
    table.do("leave", actor="rogue", answers={"attacks": ["ogre"]})
    assert table.do("use", actor="ogre", item=t.SWORD, at=["rogue"])["gm"]["targets"] == ["rogue"]
    assert table.send("use", actor="ogre", item=t.SWORD, at=["rogue"])["code"] == "out_of_range"
    table["rogue"]["statuses"] = ["unconscious"]
    assert codes(table.sync()["gm"]["notes"]) == ["stopped"]
    assert (table.melees, table.left("ogre")["reaction"]) == ([["ogre", "rogue"]], False)


def test_a_mover_stopped_before_the_answer_stays():
    table = fight()
    table["rogue"]["statuses"] = ["grappled"]
    assert (
        codes(table.do("leave", actor="rogue", answers={"attacks": ["ogre"]})["gm"]["notes"])[-1] == "stopped"
    )
    assert (table.melees, table.left("ogre")["reaction"]) == ([["ogre", "rogue"]], False)


def test_stepping_turns_back_and_forth_reports_nobody_twice():
    table = fight()
    table.do("use", actor="ogre", item=t.GUARDIANS)
    reports = [
        table.sync(turn=turn)["gm"]["exposures"] for turn in ("wizard", "wizard", "ogre", "wizard", "rogue")
    ]
    assert [[each["creatures"] for each in report] for report in reports] == [
        [["wizard"]],
        [],
        [],
        [],
        [["rogue"]],
    ]


def test_a_duration_runs_out_as_its_owner_s_turn_starts():
    table = fight()
    turns(table, 1)
    table.do("use", actor="wizard", item={**t.CLOUD, "rounds": 1})
    assert [len(table.next_turn()["gm"]["view"]["effects"]) for _ in range(3)] == [1, 1, 0]


def test_an_effect_ends_with_its_bond_and_no_sooner():
    table = fight()
    table["wizard"]["sustains"] = ["effect-1"]
    table.do("use", actor="wizard", item=t.CLOUD, bond="effect-1")
    assert table.sync()["gm"]["view"]["effects"]
    table["wizard"]["sustains"] = []
    table.sync()
    assert (table.view["effects"], table.zone_of("ogre"), table.melees) == (
        [],
        "outside",
        [["ogre", "rogue"]],
    )


def test_a_cloud_used_again_on_itself_keeps_its_duration_and_takes_in_nobody_new():
    cloud = {**t.CLOUD, "concentration": True, "rounds": 10}
    table = Table(hero("wizard", sustains=["bond"]), foe("ogre"))
    table.do("use", actor="wizard", item=cloud, at=["ogre"], bond="bond")
    table.do("go", actor="wizard", zone="outside")
    table.sync(round=5)
    table.do("use", actor="wizard", item=cloud, at=["ogre"])
    assert [(each["id"], each["creatures"]) for each in table.view["effects"]] == [("cloud", ["ogre"])]
    assert table.sync(round=12)["gm"]["view"]["effects"] == []
