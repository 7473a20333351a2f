"""What a drag means, and where tokens end up."""

import pytest

from support import table as t
from support.table import Table, codes, foe, hero, room

ZONES = [
    room("kitchen", 0, 0, 1000, 800, adjacent=["hall"]),
    room("hall", 1000, 0, 2000, 800, adjacent=["mud"]),
    room("mud", 0, 800, 2000, 1600, adjacent=["kitchen"], difficult=True),
    room("tower", 2000, 0, 2800, 800, adjacent=["hall"]),
]
NO_ATTACKS = {"attacks": []}


def scene(*more, turn=None, zones=ZONES):
    crowd = [hero("rogue", at=(150, 150)), foe("ogre", at=(600, 200), size=2), foe("archer", at=(1550, 450))]
    return Table(*crowd, *more, zones=zones, turn=turn)


def engaged(*more):
    table = scene(*more)
    drag(table, (450, 150))
    table.next_round()
    return table


def drag(table, to, actor="rogue", by="player", **more):
    return table.send("drag", actor=actor, to=list(to), by=by, **more)


def test_dropping_beside_engages_and_spends_the_move():
    table = scene()
    drag(table, (450, 150))
    assert (table.melees, table.left("rogue")["moves"]) == ([["ogre", "rogue"]], 0)


@pytest.mark.parametrize(("to", "held", "moves"), [((180, 170), ["rogue"], 1), ((150, 250), [], 0)])
def test_a_lone_creature_steps_out_of_a_patch_by_a_whole_square(to, held, moves):
    table = scene()
    table.do("use", actor="archer", item={**t.CLOUD, "size": 5}, at=["rogue"])
    drag(table, to)
    assert (table.view["effects"][0]["creatures"], table.left("rogue")["moves"]) == (held, moves)


def test_a_token_moved_during_an_outage_leaves_its_patch_behind():
    table = scene()
    table.do("use", actor="archer", item={**t.CLOUD, "size": 5}, at=["rogue"])
    table["rogue"]["token"]["at"] = [150, 650]
    assert table.sync()["gm"]["view"]["effects"][0]["creatures"] == []


@pytest.mark.parametrize("to", [(450, 250), (750, 350), (430, 160)])
def test_a_nudge_within_the_melee_is_free(to):
    table = engaged()
    assert drag(table, to)["gm"]["notes"] == []
    assert (table.melees, table.left("rogue")["moves"], table.at("rogue")) == ([["ogre", "rogue"]], 1, to)


def test_wandering_alone_in_the_zone_is_free():
    table = scene()
    drag(table, (250, 650))
    assert table.left("rogue")["moves"] == 1


def test_shuffling_beside_an_ally_does_not_join_them():
    table = scene(hero("monk", at=(250, 150)))
    drag(table, (150, 250))
    assert (table.melees, table.left("rogue")["moves"]) == ([], 1)


def test_dragging_away_leaves_and_provokes():
    table = engaged()
    assert drag(table, (150, 650))["gm"]["asks"] == "attacks"
    assert drag(table, (150, 650), answers=NO_ATTACKS)["gm"]["provokes"] == ["ogre"]
    assert (table.melees, table.zone_of("rogue")) == ([], "kitchen")


def test_a_drop_beside_someone_across_the_border_stops_short_without_a_second_move():
    table = scene()
    assert codes(drag(table, (1450, 450))["players"]["notes"]) == ["went_vague", "stopped_short"]
    assert (table.melees, table.zone_of("rogue")) == ([], "hall")
    assert max(abs(a - b) for a, b in zip(table.at("rogue"), table.at("archer"), strict=True)) == 200


def test_with_a_dash_the_same_drop_engages_and_is_undone_as_one():
    table = scene()
    table.do("dash", actor="rogue")
    drag(table, (1450, 450))
    assert (table.melees, table.left("rogue")["moves"]) == ([["archer", "rogue"]], 0)
    drag(table, (150, 150), undo=True)
    assert (table.melees, table.zone_of("rogue"), table.left("rogue")["moves"]) == ([], "kitchen", 2)


def test_two_zones_away_is_refused_without_naming_them_to_the_player():
    reply = drag(scene(), (2450, 450))
    assert reply["gm"]["hints"] == [{"code": "try_go", "zones": ["hall"]}]
    assert reply["players"] == {
        "reason": {"code": "not_adjacent_vague", "actor": "rogue"},
        "hints": [{"code": "try_go_vague"}],
    }


def test_a_failed_roll_leaves_the_token_outside_its_melee_and_short_of_the_goal():
    table = engaged()
    drag(table, (450, 1450), answers={**NO_ATTACKS, "roll": 9})
    assert (table.melees, table.zone_of("rogue"), table.at("rogue")) == ([], "kitchen", (450, 650))


def test_undo_restores_melee_zone_and_move_even_after_others_have_moved():
    table = engaged()
    drag(table, (450, 1450), answers={"attacks": ["ogre"], "roll": 15})
    drag(table, (2450, 450), actor="archer", by="gm")
    drag(table, (450, 150), undo=True)
    assert (table.melees, table.zone_of("archer")) == ([["ogre", "rogue"]], "tower")
    assert (table.left("rogue")["moves"], table.left("ogre")["reaction"]) == (1, True)


def test_the_gm_places_freely_out_of_turn_but_not_in_turn():
    table = scene(turn="ogre")
    drag(table, (1450, 450), by="gm")
    assert (table.melees, table.left("rogue")["moves"]) == ([["archer", "rogue"]], 1)
    assert drag(table, (2400, 400), actor="ogre", by="gm")["code"] == "not_adjacent"


def test_a_player_does_not_engage_what_is_hidden():
    table = scene(foe("lurker", at=(250, 650), hidden=True))
    drag(table, (150, 650))
    assert (table.melees, table.left("rogue")["moves"]) == ([], 1)


def test_after_a_teleport_spell_the_next_drag_is_the_teleport():
    table = engaged()
    table.do("use", actor="rogue", item={"range": "self", "traits": ["teleport"], "teleport": 30})
    assert drag(table, (2450, 450))["code"] == "teleport_too_far"
    assert drag(table, (450, 1450))["gm"]["provokes"] == []
    assert (table.zone_of("rogue"), table.left("rogue")["moves"]) == ("mud", 1)


def test_flying_up_is_leaving():
    assert drag(engaged(), (450, 150), elevation=40)["gm"]["asks"] == "attacks"


@pytest.mark.parametrize(
    ("at", "zone"),
    [
        ((1000, 400), "hall"),
        ((500, 800), "mud"),
        ((999.9, 400), "kitchen"),
        ((250, 250), "table"),
        ((2810, 400), "tower"),
        ((2450, 1450), "outside"),
    ],
)
@pytest.mark.parametrize("listing", [list, reversed])
def test_borders_overlaps_and_gaps_give_one_zone_however_the_map_is_listed(at, zone, listing):
    table = Table(foe("ogre", at=at, size=2), zones=listing([*ZONES, room("table", 200, 200, 400, 400)]))
    assert table.zone_of("ogre") == zone


def test_holes_elevation_and_levels():
    ring = {
        "id": "ring",
        "shape": [[0, 0, 900, 0, 900, 900, 0, 900], [300, 300, 600, 300, 600, 600, 300, 600]],
    }
    zones = [
        ring,
        room("gallery", 0, 0, 200, 200, bottom=10),
        room("cellar", 0, 0, 300, 300, levels=["down"]),
    ]
    tokens = {
        "outside": {"at": [450, 450]},
        "ring": {"at": [50, 50], "level": "up"},
        "gallery": {"at": [50, 50], "elevation": 10},
        "cellar": {"at": [50, 50], "level": "down"},
    }
    table = Table(*(hero(zone, token=token) for zone, token in tokens.items()), zones=zones)
    assert [table.zone_of(zone) for zone in tokens] == list(tokens)


def test_redrawing_the_map_rezones_tokens_that_never_moved():
    table = scene(zones=[])
    table.sync(zones=ZONES)
    assert (table.zone_of("rogue"), table.zone_of("archer")) == ("kitchen", "hall")


def test_with_named_zones_only_a_drag_never_changes_zone():
    table = scene(zones=[{"id": "deck"}, {"id": "hold"}])
    table.do("place", actor="rogue", zone="hold")
    drag(table, (2450, 1450))
    assert (table.zone_of("rogue"), table.left("rogue")["moves"]) == ("hold", 1)


def test_moves_missed_in_an_outage_heal_at_no_cost():
    table = engaged()
    table["rogue"]["token"]["at"] = [1450, 450]
    table.sync()
    assert (table.melees, table.left("rogue")["moves"]) == ([["archer", "rogue"]], 1)


def test_a_melee_moved_whole_in_an_outage_stays_one():
    table = engaged()
    table["rogue"]["token"]["at"], table["ogre"]["token"]["at"] = [450, 1150], [600, 1200]
    table.sync()
    assert (table.melees, table.zone_of("ogre")) == ([["ogre", "rogue"]], "mud")


def test_a_position_that_was_never_written_is_asked_for_again():
    table = engaged()
    first = table.do("push", targets=["ogre"], actor="rogue", apply=False)["writes"]["positions"]
    assert first == [{"creature": "ogre", "at": [800, 300]}]
    assert table.sync()["writes"]["positions"] == first
    assert (table.melees, table.sync()["writes"]["positions"]) == ([], [])


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("engage", {"actor": "rogue", "target": "ogre"}),
        ("go", {"actor": "rogue", "zone": "hall"}),
        ("place", {"actor": "rogue", "zone": "outside"}),
        ("teleport", {"actor": "rogue", "target": "archer"}),
        ("pull", {"actor": "rogue", "targets": ["ogre"]}),
    ],
)
def test_a_move_made_without_dragging_puts_the_token_where_a_drag_would_mean_it(kind, fields):
    table = scene()
    table.do(kind, **fields)
    mover = fields.get("targets", ["rogue"])[0]
    by_hand = scene(turn="archer")
    drag(by_hand, table.at(mover), actor=mover, by="gm")
    assert (by_hand.melees, by_hand.zone_of(mover)) == (table.melees, table.zone_of(mover))


def test_a_spell_zone_is_entered_and_left_by_dragging():
    table = scene()
    table.do("use", actor="ogre", item=t.CLOUD, zones=["hall"])
    assert table.view["marks"][0]["circle"] == [1550, 450, 400]
    assert drag(table, (1350, 250))["gm"]["exposures"][0]["creatures"] == ["rogue"]
    drag(table, (1050, 50), actor="archer", by="gm")
    assert (table.zone_of("rogue"), table.zone_of("archer")) == ("cloud", "hall")


def test_the_gm_drags_a_hidden_token_outside_the_fight_at_will():
    table = scene(foe("spy", at=(150, 650), hidden=True, bystander=True))
    assert drag(table, (250, 150), actor="spy", by="gm")["writes"]["positions"] == []
    assert table.melees == []


def test_enemies_first_seen_side_by_side_are_in_melee_and_nobody_else_is():
    table = scene(
        hero("monk", at=(450, 150)),
        hero("cleric", at=(750, 250)),
        foe("wolf", at=(850, 350)),
        hero("squire", at=(150, 250)),
        foe("lurker", at=(50, 150), hidden=True),
        foe("cook", at=(50, 250), bystander=True),
        hero("scout", at=(950, 650)),
        foe("guard", at=(1050, 650)),
    )
    assert table.melees == [["cleric", "monk", "ogre", "wolf"], ["guard", "scout"]]


def test_a_rebuild_from_the_table_finds_the_melees_again():
    table = engaged()
    table.state = None
    table.sync()
    assert table.melees == [["ogre", "rogue"]]


def pair_dragged(order, places):
    """The rogue and the monk, in formation, are dragged as one."""
    table = scene(hero("monk", at=(250, 150)))
    table.do("formation", creatures=["rogue", "monk"])
    for actor, other in (order, order[::-1]):
        assert drag(table, places[actor], actor, together=[other])["kind"] == "done"
    return table, [table.left(each)["moves"] for each in ("rogue", "monk")]


@pytest.mark.parametrize("order", [("rogue", "monk"), ("monk", "rogue")])
@pytest.mark.parametrize(
    ("rogue", "monk", "melees", "zone", "moves"),
    [
        ((150, 650), (250, 650), [["monk", "rogue"]], "kitchen", [1, 1]),
        ((1150, 150), (1250, 150), [], "hall", [0, 0]),
        ((350, 150), (450, 150), [["monk", "ogre"]], "kitchen", [1, 0]),
    ],
)
def test_tokens_dragged_together_mean_the_same_in_any_order(order, rogue, monk, melees, zone, moves):
    table, left = pair_dragged(order, {"rogue": rogue, "monk": monk})
    assert (table.melees, table.zone_of("rogue"), left) == (melees, zone, moves)


def test_a_reaction_that_the_table_shows_as_spent_is_not_offered_unless_this_attack_spent_it():
    table = engaged()
    table["ogre"]["statuses"] = ["reacted"]
    assert drag(table.copy(), (150, 650))["gm"]["provokes"] == []
    assert "attacked" in codes(drag(table, (150, 650), answers={"attacks": ["ogre"]})["gm"]["notes"])


def test_one_who_engages_from_half_a_square_out_of_step_stands_beside_its_target_and_not_on_it():
    table = Table(hero("rogue", at=(900, 400)), foe("rat", at=(750, 150)))
    table.do("engage", actor="rogue", target="rat")
    assert table.at("rogue") == (850, 250)
