"""The example fight, played on the board."""

import pytest
from playwright.sync_api import expect

from mischia.words import catalogue

MINUS = "\N{MINUS SIGN}"
START = [["cleric", "fighter", "ogre"], ["goblin", "wizard"]]


@pytest.mark.parametrize("language", [pytest.param("en", marks=pytest.mark.smoke), "it"])
def test_a_full_fight(visit, assert_replays, language):
    table = visit(language=language)
    say, rules = table.say, catalogue(language)
    players = table.players()
    expect(table.zone("kitchen")).to_contain_text({"en": "Kitchen", "it": "Cucina"}[language])
    assert table.melees() == START
    assert players.melees() == [["Brando", say("example.ogre"), "Tecla"], ["Goblin", "Ilaria"]]

    # The wizard slows the ogre, then runs for the yard, is attacked, and sticks in the mud.
    table.cast("wizard", "ray-of-frost")
    table.does(table.token("ogre").click)
    table.deal(9)
    table.does(table.click, "offer.hinder")
    table.hold("wizard", table.floor("yard"))
    expect(table.prompt).to_contain_text(say("needs_roll"))
    assert table.marks() == {"goblin": "provoked"}
    table.page.mouse.up()
    expect(table.prompt).to_have_attribute("data-state", "question")
    table.token("goblin").click()
    table.click("attack_and_go")
    table.prompt.get_by_role("spinbutton").fill("9")
    table.does(table.click, "confirm")
    assert (table.zones()["wizard"], table.melees()) == ("kitchen", START[:1])
    table.deal(5)
    assert table.token("goblin").get_attribute("aria-label").endswith(say("reaction_spent"))

    # Her move is spent, until she dashes.
    table.drag("wizard", table.floor("bedroom"))
    expect(table.prompt).to_contain_text(rules["notes"]["try_dash"])
    table.click("tab.act")
    table.does(table.press, rules["trait"]["dash"])
    table.does(table.drag, "wizard", table.floor("bedroom"))

    table.next_turn()
    table.does(table.drag, "goblin", table.token("fighter"))
    expect(players.named("Goblin").locator("..")).to_contain_text("Brando")
    assert table.melees() == [["cleric", "fighter", "goblin", "ogre"]]

    table.next_turn()
    table.mark("goblin", "dead")
    table.cast("cleric", "spirit-guardians")
    table.does(table.click, "use")
    table.cast("wizard", "cloudkill")
    table.does(table.floor("latrine").click)
    assert table.zones()["rat"] == "cloudkill"
    expect(table.zone("latrine").locator("[data-spell]")).to_contain_text(say("example.cloudkill"))

    # In the next round the ogre has fallen behind the ranger, and the board says why.
    for _ in range(8):
        table.next_turn()
    expect(table.root.locator(".mb-round strong")).to_have_text("2")
    assert table.order().index("Silvano") < table.order().index("Ogre")
    why = f"{say('adjusted', points=MINUS + '2')}: {say('example.ray-of-frost')} {MINUS}10 ft"
    expect(table.root.get_by_role("img", name=why)).to_be_visible()
    expect(table.log).to_contain_text(say("exposed", name=say("example.cloudkill"), names=say("example.rat")))

    # The cloud drifts onto the bedroom and ends; thunderwave's victims are narrowed to one.
    table.token("wizard").click()
    table.click("tab.arrange")
    cloud = table.panel.get_by_role("group", name=say("example.cloudkill"))
    table.click("tool.shift", cloud)
    table.does(table.floor("bedroom").click)
    assert table.zones()["hag"] == "cloudkill"
    table.deal(3)
    table.does(table.click, "end", cloud)
    table.click("tab.act")
    table.does(table.drag, "hag", table.token("wizard"))
    table.does(table.drag, "archer", table.token("wizard"))
    table.cast("wizard", "thunderwave")
    table.does(table.click, "use")
    table.click("offer.push", table.log)
    table.token("hag").click()
    table.does(table.click, "confirm")
    assert table.melees() == [["cleric", "fighter", "ogre"], ["hag", "wizard"]]
    assert_replays(table)

    table.does(table.menu, "end_combat")
    expect(players.root).to_contain_text(say("no_melees"))
    assert table.melees() == []


def test_the_page_rolls_the_die(table):
    table.keep_no_turns()
    table.drag("ranger", table.floor("kitchen"))
    table.does(table.click, "roll")
    roll = table.steps()[-1]["roll"]
    expect(table.log).to_contain_text(f"Movement roll {roll} (needs 10)")
    assert table.zones()["ranger"] == ("kitchen" if roll >= 10 else "yard")


def test_a_die_that_cannot_be_is_not_sent(table):
    table.keep_no_turns()
    table.drag("ranger", table.floor("kitchen"))
    table.prompt.get_by_role("spinbutton").fill("21")
    table.click("confirm")
    expect(table.prompt).to_have_attribute("data-state", "question")
    table.click("cancel")
    assert table.steps()[-1] == {"do": "turn"}


def test_a_refusal_can_be_overruled(table, assert_replays):
    table.keep_no_turns()
    table.drag("hag", table.token("wolf"))
    expect(table.prompt).to_contain_text("Muddy yard is not next to where Hag is.")
    table.click("allow")
    table.prompt.get_by_role("spinbutton").fill("20")
    table.does(table.click, "confirm")
    assert table.zones()["hag"] == "yard"
    table.hold("archer", table.token("ogre"))
    expect(table.prompt).to_contain_text("Goblin archer needs another move to engage Ogre.")
    table.does(table.page.mouse.up)
    assert_replays(table)


def test_dropping_a_creature_on_its_own_floor_leaves_the_melee(table):
    table.drag("wizard", table.token("goblin"))
    expect(table.prompt).to_have_attribute("data-state", "hint")
    table.does(table.press, "Disengage")
    table.does(table.drag, "wizard", table.floor("kitchen"))
    assert table.melees() == START[:1]


def test_the_gm_arranges_freely(table, assert_replays):
    def tool(creature, tab, name, *picks):
        table.token(creature).click()
        table.click(f"tab.{tab}")
        table.click(f"tool.{name}")
        for pick in picks[:-1]:
            pick.click()
        table.does(picks[-1].click)

    confirm = table.prompt.get_by_role("button", name="Confirm")
    tool("wizard", "arrange", "merge", table.token("ogre"), confirm)
    assert table.melees() == [["cleric", "fighter", "goblin", "ogre", "wizard"]]
    tool("cleric", "arrange", "split", table.token("goblin"), confirm)
    tool("wolf", "arrange", "place", table.token("goblin"))
    tool("wizard", "act", "teleport", table.floor("latrine"))
    tool("fighter", "act", "push", table.token("ogre"), table.floor("yard"), confirm)
    tool("fighter", "act", "pull", table.token("wolf"), confirm)
    tool("hag", "act", "formation", table.token("archer"), confirm)
    assert table.melees() == [["archer", "hag"], ["cleric", "goblin"], ["fighter", "wolf"]]
    table.click("tab.arrange")
    table.does(table.drag, "rat", table.floor("yard"))
    assert table.zones().items() >= {"wizard": "latrine", "ogre": "yard", "rat": "yard"}.items()
    expect(table.zone("bedroom").get_by_role("group", name="Formation")).to_be_visible()
    assert_replays(table)


def test_an_obstacle_hinders_one_move(table):
    table.keep_no_turns()
    table.token("hag").click()
    table.panel.get_by_text("Hinder the next move").click()
    table.panel.get_by_label("An obstacle is in the way").check()
    expect(table.panel.locator(".mb-row", has_text="Go to Latrine")).to_contain_text("Movement roll")
    table.drag("hag", table.floor("latrine"))
    expect(table.prompt).to_contain_text("An obstacle")
    table.does(table.click, "roll")
    expect(table.panel.get_by_label("An obstacle is in the way")).not_to_be_checked()


def carrying(table, **item):
    """Opens a small fight in which the druid has this item."""
    creatures = {
        "druid": {"side": "party", "zone": "glade", "items": [{"name": "Thing", **item}]},
        "cub": {"side": "party", "zone": "glade"},
        "ogre": {"side": "foes", "zone": "glade"},
        "wolf": {"side": "foes", "zone": "brook"},
    }
    zones = {"glade": {"adjacent": ["brook"]}, "brook": {}}
    table.open({"zones": zones, "creatures": creatures, "melees": [["druid", "cub"]], "steps": []})


def test_a_creature_is_dragged_along(table, assert_replays):
    carrying(table, range="self")
    table.token("druid").click()
    table.panel.get_by_text("Hinder the next move").click()
    table.panel.get_by_role("checkbox", name="cub").check()
    table.drag("druid", table.floor("brook"))
    expect(table.prompt).to_contain_text("Dragging someone")
    table.prompt.get_by_role("spinbutton").fill("10")
    table.does(table.click, "confirm")
    assert (table.zones()["cub"], table.melees()) == ("brook", [["cub", "druid"]])
    assert_replays(table)


def test_a_feature_asks_whether_to_dash_or_disengage(table, assert_replays):
    carrying(table, range="self", traits=["dash_or_disengage"])
    table.wield("druid", "Thing")
    table.click("use")
    table.does(table.press, "Disengage", table.prompt)
    assert table.token("druid").get_attribute("aria-label").endswith(table.say("disengaged"))
    assert_replays(table)


def test_an_effect_on_the_whole_battlefield_marks_every_zone(table):
    carrying(table, range="500 ft", area="100 ft circle", traits=["zone", "difficult"])
    table.wield("druid", "Thing")
    table.goes_ahead(table.click, "use")
    expect(table.root.locator(".mb-zone[data-difficult]")).to_have_count(2)
    expect(table.root.locator(".mb-chip")).to_have_text("Thing")


def test_a_patch_shows_where_it_lies_and_can_be_moved(table, assert_replays):
    carrying(table, range="120 ft", area="5 ft cylinder", traits=["zone"], triggers=["reached"])
    table.wield("druid", "Thing")
    table.does(table.token("wolf").click)
    table.zone("brook").get_by_role("button", name="Thing").click()
    table.click("tool.shift")
    table.does(table.token("cub").click)
    expect(table.zone("glade").locator(".mb-melee[data-aura]")).to_have_count(1)
    expect(table.zone("brook").locator(".mb-chip")).to_have_count(0)
    expect(table.log).to_contain_text("Thing reaches cub, druid.")
    table.click("tab.act")
    for creature in ("cub", "druid"):
        table.does(table.drag, creature, table.floor("glade"))
    expect(table.log).to_contain_text("druid steps out of Thing.")
    assert_replays(table)


def test_an_area_with_no_aim_asks_and_marks_allies(table):
    table.cast("wizard", "lightning-bolt")
    table.click("use")
    choice = table.prompt.get_by_role("button", name="Ogre")
    expect(choice.get_by_text("ally")).to_have_count(2)
    choice.click()
    assert table.marks() == {"cleric": "ally", "fighter": "ally", "ogre": "caught"}
    table.does(table.click, "confirm")
    expect(table.log).to_contain_text("Ilaria: Lightning bolt")


def test_a_caster_can_upcast_and_opt_in(table):
    table.cast("wizard", "lightning-bolt")
    table.token("ogre").click()
    level = table.panel.get_by_role("combobox", name="Level")
    expect(level.locator("option")).to_have_text([*"345"])  # As high as her slots go.
    level.focus()
    level.select_option("5")
    expect(table.panel).to_contain_text("Spell level 5: 2 melees")
    expect(table.token("ogre")).to_have_attribute("aria-pressed", "true")
    expect(level).to_be_focused()
    table.click("cancel")
    table.cast("wizard", "burning-hands")
    table.panel.get_by_label("Ilaria too").check()
    expect(table.prompt).to_contain_text("Allies: Ilaria")
    table.goes_ahead(table.click, "use")
    assert table.steps()[-1]["include_self"]


def test_misty_step_lands_where_it_is_aimed(table):
    table.cast("wizard", "misty-step")
    table.does(table.floor("yard").click)
    assert table.zones()["wizard"] == "yard"


def test_turns_step_both_ways_and_pass_over_the_dead(table, assert_replays):
    acting = table.root.locator(".mb-order [aria-current=true]")
    table.mark("goblin", "dead")
    table.next_turn()
    expect(acting).to_contain_text("Brando")
    for _ in range(8):
        table.next_turn()
    table.does(table.click, "previous_turn")
    expect(acting).to_contain_text("Giant rat")
    expect(table.root.locator(".mb-round strong")).to_have_text("1")
    assert_replays(table)


def test_sparing_starts_from_those_already_spared(table, assert_replays):
    table.cast("cleric", "spirit-guardians")
    table.does(table.click, "use")
    table.token("cleric").click()
    table.click("tab.arrange")
    table.click("tool.spare")
    table.token("fighter").click()
    table.does(table.prompt.get_by_role("button", name="Confirm").click)
    assert sorted(table.steps()[-1]["creatures"]) == ["ranger", "wizard"]
    assert_replays(table)
