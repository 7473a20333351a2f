"""Flying, carrying, fleeing and moving out of turn, on the board."""

from playwright.sync_api import expect

WHISPERS = {"name": "Whispers", "range": 60, "most": 1, "traits": ["flee_reaction"]}
BITE = {"name": "Bite", "range": 5, "attack": "melee", "traits": ["swallow"]}
FIELD = {
    "zones": {"field": {"adjacent": ["hill"]}, "hill": {}},
    "creatures": {
        "knight": {"side": "party", "zone": "field"},
        "horse": {"side": "party", "zone": "field"},
        "bard": {"side": "party", "zone": "hill", "items": [WHISPERS]},
        "dragon": {"side": "foes", "zone": "field", "traits": ["flies"], "items": [BITE]},
        "orc": {"side": "foes", "zone": "hill"},
        "cow": {"side": "foes", "zone": "field", "neutral": True},
        "lair": {"side": "foes", "zone": "field", "traits": ["lair"]},
    },
    "melees": [["bard", "orc"]],
    "steps": ["next_turn"],
}


def choose(table, creature, move, folded=False):
    table.token(creature).click()
    more = table.panel.locator("details", has_text=table.say("carrying"))
    if folded and more.get_attribute("open") is None:
        more.locator("summary").click()
    table.does(table.panel.get_by_role("button", name=move).click)


def test_flying_riding_and_swallowing(table, assert_replays):
    table.open(FIELD)
    players = table.players()
    expect(table.token("cow").locator("[data-camp=other]")).to_be_visible()
    choose(table, "knight", "Mount horse", folded=True)
    table.does(table.drag, "knight", table.floor("hill"))
    assert table.zones()["horse"] == "hill"
    choose(table, "dragon", "Take off")
    for board in (table, players):
        expect(board.token("knight")).to_contain_text("on horse")
        expect(board.root.locator(".mb-token", has_text="dragon")).to_contain_text("aloft")
        expect(board.root.locator(".mb-token", has_text="lair")).to_have_count(0)

    table.does(table.click, "legendary_move")
    table.does(table.drag, "dragon", table.token("cow"))
    expect(table.token("dragon")).not_to_contain_text("aloft")
    expect(table.panel).to_contain_text("Moves left: 1")
    table.wield("dragon", "Bite")
    table.does(table.token("cow").click)
    table.does(table.click, "offer.swallow", actor="dragon")
    expect(table.token("cow")).to_contain_text("inside dragon")
    choose(table, "dragon", "Let go of cow")
    expect(table.token("cow")).to_contain_text("Prone")
    table.mark("cow", "banished")
    expect(table.token("cow")).to_have_attribute("data-away", "")
    assert_replays(table)


def test_fleeing_grappling_and_putting_back(table, assert_replays):
    table.open(FIELD)
    table.wield("bard", "Whispers")
    table.does(table.token("orc").click)
    table.click("offer.flee")
    table.token("bard").click()
    table.does(table.click, "attack_and_go")
    assert table.melees() == []
    table.does(table.drag, "horse", table.token("knight"))
    table.mark("orc", "restrained")
    table.prompt.hover()
    table.does(table.click, "offer.put_back", table.prompt)
    assert ["bard", "orc"] in table.melees()
    choose(table, "bard", "Grapple orc", folded=True)
    expect(table.token("orc")).to_contain_text("held by bard")
    choose(table, "dragon", "Readied move")
    table.does(table.drag, "dragon", table.token("cow"))
    expect(table.panel).to_contain_text("No reaction")
    assert_replays(table)


def test_the_move_after_a_misty_step_with_no_aim_is_its_teleport(table):
    table.cast("wizard", "misty-step")
    table.does(table.click, "use")
    expect(table.panel).to_contain_text(table.say("next.teleport"))
    table.does(table.drag, "wizard", table.floor("yard"))
    assert table.steps()[-1]["do"] == "teleport"
    expect(table.panel).to_contain_text("Moves left: 1")


def test_a_breath_that_could_catch_all_is_aimed_at_some(table):
    breath = {"name": "Breath", "range": "self", "area": "60 ft cone"}
    heroes = {name: {"side": "party"} for name in ("ada", "bo", "cy")}
    table.open({"creatures": {"dragon": {"side": "foes", "cr": 17, "items": [breath]}, **heroes}})
    for chosen, caught in [(["ada", "bo"], "Targets: ada, bo."), ([], "Targets: ada, bo, cy.")]:
        table.wield("dragon", "Breath")
        for hero in chosen:
            table.token(hero).click()
        table.does(table.click, "use")
        expect(table.log).to_contain_text(caught)
