"""Fights for a doorway, in which the GM never has to allow anything."""

import pytest

from standin import actors, items
from support.module import cards, choose, hold, hud_move, label, prompts
from support.windows import close_windows, find_rooms, name_zones, tool, words

WALL_OF_FIRE = items.spell("Wall of Fire", 4, 120, ("wall", 60), minutes=1, concentration=True)
DOOR_X, DOOR_Y = 2600, 1100


def turn_of(gm, name):
    gm.next_turn()
    while gm.turn()[1] != name:
        gm.next_turn()


@pytest.mark.maps
def test_the_party_holds_the_inner_door_of_the_tomb(make, real_walls):
    fight = make()
    fight.change(fight.scene_uuid, {"width": 4800, "height": 2300})
    for wall in real_walls("tomb"):
        if wall["c"][0] >= 1300:  # The cave outside has hundreds, and plays no part.
            fight.wall(wall["c"][:2], wall["c"][2:], **({"door": 1, "ds": 1} if wall["door"] else {}))
    fight.token(actors.fighter(), (2250, DOOR_Y), owner="anna")
    fight.token(actors.wizard(WALL_OF_FIRE), (2150, 1400), owner="anna")
    for name, at in {"Ash": (2950, 800), "Bog": (2950, 650), "Archer": (4300, DOOR_Y)}.items():
        fight.token(actors.goblin(name), at)
    fight.combat({"Fighter": 20, "Wizard": 15, "Ash": 10, "Bog": 9, "Archer": 8})
    gm, anna = fight.join("gm"), fight.join("anna")
    find_rooms(gm)

    hold(anna, "Fighter")
    fight.until(lambda: label(anna, (DOOR_X - 50, DOOR_Y)) == ["Free", "Guards the way"])
    anna.page.mouse.up()
    fight.settle()
    assert [line["kind"] for line in fight.view(anna)["lines"]] == ["guard"]

    turn_of(gm, "Wizard")
    anna.target("Archer")
    anna.use("Fog Cloud", by="Wizard")
    assert "Blocks sight" in words(anna, "ground")
    turn_of(gm, "Ash")
    gm.drag("Ash", (2250, DOOR_Y), via=[(2900, DOOR_Y)])
    assert cards(anna)[-1].endswith("Ash stops at Fighter, who guards the way.")
    assert (fight.melees(anna), gm.position("Ash")) == ([["Ash", "Fighter"]], (DOOR_X + 50, DOOR_Y))
    turn_of(gm, "Archer")
    gm.target("Fighter")
    gm.use("Shortbow", by="Archer")
    assert "Disadvantage: Archer cannot see Fighter. Advantage: Fighter cannot see Archer." in cards(anna)[-1]
    gm.roll()

    turn_of(gm, "Wizard")
    anna.drag("Wizard", (2250, DOOR_Y))
    anna.target("Ash")
    anna.use("Fireball", by="Wizard")
    assert (cards(anna)[-1].startswith("Targets: Ash, Bog."), prompts(anna)) == (True, [])

    turn_of(gm, "Wizard")
    anna.use("Wall of Fire", by="Wizard")
    choose(anna, "Across the way from")
    assert "Wall of Fire" in words(anna, "over")
    gm.use("Shortbow", by="Archer")
    assert "Disadvantage: Archer cannot see Fighter." in cards(anna)[-1]
    assert (gm.page.locator("[data-mischia=allow]").count(), anna.notifications()) == (0, [])
    assert "Zone" not in anna.page.locator("body").inner_text()


def test_a_way_that_is_only_a_name_is_guarded_by_a_button(make):
    fight = make()
    fight.token(actors.ogre(), (500, 500))
    fight.combat({"Ogre": 20})
    gm = fight.join("gm")
    tool(gm, "zones-title")
    name_zones(gm, "Gate", "Bridge")
    close_windows(gm)
    hud_move(gm, "Ogre", "Guard the way to Bridge")
    assert [guard["creature"] for guard in fight.view(gm)["guards"]] == [fight.id("Ogre")]


def test_a_drawn_way_has_no_button(fight):
    fight.token(actors.ogre(), (500, 500))
    fight.token(actors.fighter(), (650, 500))
    fight.combat({"Ogre": 20, "Fighter": 10})
    moves = fight.join("gm").hud("Ogre").locator(".mischia-hud-moves")
    moves.get_by_text("Grapple Fighter").wait_for()
    assert "Guard" not in moves.inner_text()
