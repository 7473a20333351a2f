"""Dice, dying, counters and groups on the page. tests/scenario/test_evening.py has their rules."""

import pytest
from playwright.sync_api import expect

from support.board import centre

FIREBALL = {"name": "Fireball", "range": 150, "area": "20 ft sphere", "spell_level": 3, "spends": "slot-3"}
BITE = {"name": "Bite", "range": 5, "attack": "melee", "to_hit": 40, "damage": "2d6+4 piercing + 1d6 fire"}
OGRES = [f"ogre-{number}" for number in range(1, 7)]
FIGHT = {
    "zones": {"hall": {"name": "Hall", "adjacent": ["yard"]}, "yard": {"name": "Yard"}},
    "creatures": {
        "mage": {
            "name": "Mage",
            "side": "party",
            "zone": "hall",
            "hp": 60,
            "ac": 12,
            "initiative": 20,
            "counters": [{"id": "slot-3", "most": 2}],
            "items": [
                FIREBALL | {"dc": 15, "save": "dex", "damage": "8d6 fire"},
                {"name": "Darts", "range": 120, "most": 3, "darts": 3, "damage": "1d4+1 force"},
                {"name": "Aid", "range": 30, "max_hp": "5"},
            ],
        },
        "drake": {
            "name": "Drake",
            "side": "foes",
            "zone": "hall",
            "hp": 90,
            "initiative": 10,
            "items": [BITE],
            "counters": [{"id": "legendary", "most": 3, "returns": "turn"}],
        },
        **{
            id: {"name": f"Ogre {id[-1]}", "side": "foes", "zone": "yard", "hp": 68, "scores": {"dex": 8}}
            for id in OGRES
        },
    },
    "melees": [["mage", "drake"]],
    "steps": [{"do": "edit_creature", "id": "ogre-6", "immunities": ["fire"]}, "next_turn"],
}


@pytest.fixture
def fight(visit):
    def fight(**options):
        table = visit(**options)
        table.finger = options.get("has_touch", False)
        table.open(FIGHT)
        expect(table.token("ogre-6")).to_be_visible()
        return table

    return fight


def creature(table, id):
    return next(each for each in table.stored()["table"]["creatures"] if each["id"] == id)


def test_a_fireball_on_six_takes_four_clicks(fight, assert_replays):
    table = fight()
    players = table.players()
    table.panel.locator(".mb-item", has_text="Fireball").click()
    expect(table.prompt).to_have_attribute("data-state", "tool")
    table.does(table.floor("yard").click)
    expect(table.panel.locator(".mb-struck").first).to_contain_text("Dex \u22121")
    table.does(table.press, "Roll")
    amount = int(table.panel.get_by_label("Hit points rolled").input_value())
    saved = [table.panel.get_by_label(f"Ogre {id[-1]}: half").is_checked() for id in OGRES]
    table.does(table.press, "Damage")
    wounds = [amount // 2 if half else amount for half in saved[:5]]
    assert [creature(table, id).get("wounds", 0) for id in OGRES] == [*wounds, 0]
    expect(table.panel).to_contain_text("Level 3 slots 1/2")
    expect(table.log.get_by_role("button", name="Drake: 3 legendary actions")).to_be_in_viewport()
    expect(players.named("Ogre 1")).to_contain_text("hurt" if wounds[0] < 34 else "bloodied")
    assert not {"d20:", "8d6", "immune", "legendary"} & {*players.root.inner_text().replace("(", " ").split()}
    assert_replays(table)


def test_a_slip_is_named_and_kept_and_the_keys_do_the_rest(fight):
    table = fight()
    table.wield("drake", "Bite")
    table.does(table.token("mage").click)
    amount, keys = table.panel.get_by_label("Hit points rolled"), table.page.keyboard
    table.panel.get_by_label("Further damage").fill("1d1+3")
    for typed, said in (("2d", "“2d” is neither"), ("1000000d6", "more than 1000 dice")):
        amount.fill(typed)
        keys.press("Enter")
        expect(table.panel.get_by_role("alert")).to_contain_text(said)
        expect(amount).to_have_value(typed)
    amount.fill("56")
    table.does(keys.press, "Enter")
    table.token("mage").focus()
    keys.press("Enter")
    table.panel.get_by_label("Your d20").fill("1")
    table.does(keys.press, "Enter")
    expect(table.panel).to_contain_text("0 made, 2 failed")
    table.does(table.press, "Stabilise")
    table.does(table.menu, "long_rest")
    expect(table.panel).to_contain_text("60/60")


def test_darts_are_shared_out_by_touch_in_italian(fight):
    table = fight(language="it", has_touch=True, viewport={"width": 844, "height": 390})
    table.wield("mage", "Darts")
    for id in OGRES[:2]:
        table.hit(table.token(id))
    table.does(table.press, "Usa")
    table.panel.get_by_label("Bersaglio 3").select_option("ogre-2")
    table.does(table.press, "Tira")
    darts = [int(table.panel.get_by_label(f"Danni {number}").input_value()) for number in (1, 2, 3)]
    assert table.root.locator(".mb-side").bounding_box()["height"] > 250
    table.does(table.press, "Danni")
    assert [creature(table, id)["wounds"] for id in OGRES[:2]] == [darts[0], darts[1] + darts[2]]
    table.wield("mage", "Aid")
    table.hit(table.token("mage"))
    table.does(table.press, "Usa")
    table.does(table.press, "Alza il massimo")
    expect(table.panel).to_contain_text("65/65")


def test_a_group_rolls_and_moves_as_one_and_a_condition_has_its_end(fight, assert_replays):
    table = fight()
    table.page.get_by_role("button", name="Initiative", exact=True).click()
    table.page.get_by_label("One initiative for each group").check()
    table.page.get_by_label("Ogre 1: Total").fill("3")
    table.does(table.page.keyboard.press, "Enter")
    assert {creature(table, id)["initiative"] for id in OGRES} == {3}
    table.token("ogre-1").click()
    table.token("ogre-2").click(modifiers=["Shift"])
    table.press("Confirm")
    table.does(table.floor("hall").click)
    assert [table.zones()[id] for id in OGRES[:3]] == ["hall", "hall", "yard"]
    table.token("mage").click()
    table.click("add_status")
    table.panel.get_by_label("A tag of your own").fill("<b>hexed")
    table.does(table.page.keyboard.press, "Enter")
    table.click("add_status")
    table.panel.get_by_label("Ends").select_option("save")
    table.panel.get_by_label("DC").fill("0")
    table.does(table.click, "status.poisoned")
    expect(table.panel).to_contain_text("Poisoned (DC 0 Str)")
    expect(table.panel).to_contain_text("<b>hexed")
    table.does(table.click, "next_turn")
    table.does(table.press, "Roll the save for Mage")
    assert "statuses" not in creature(table, "mage")
    assert_replays(table)


def test_what_is_still_to_do_stays_in_view_and_the_survivors_are_pushed(table):
    wave = {
        "name": "Wave",
        "range": "self",
        "area": "15 ft cube",
        "traits": ["push"],
        "damage": "2d8 thunder",
    }
    rats = {f"rat-{number}": {"side": "foes", "hp": 1 + 20 * (number % 2)} for number in range(10)}
    creatures = {"mage": {"side": "party", "items": [wave]}, **rats}
    table.open(
        {
            "creatures": creatures,
            "melees": [[*creatures]],
            "steps": [{"do": "use", "actor": "mage", "item": "Wave"}],
        }
    )
    table.press("Wave: Damage")
    table.deal(5)
    table.log.evaluate("log => log.scrollTo(0, 9999)")
    expect(push := table.log.get_by_role("button", name="Push them")).to_be_in_viewport(ratio=1)
    assert push.evaluate("(button, at) => button.contains(document.elementFromPoint(...at))", centre(push))
    table.press("Push them")
    table.does(table.press, "Confirm")
    assert table.melees() == []


def test_a_second_attack_opens_after_the_first_and_a_rider_has_its_mounts_moves(table):
    wolves = {id: {"side": "foes", "items": [BITE]} for id in ("wolf", "worg")}
    creatures = {"horse": {"side": "party", "hp": 99}, "knight": {"side": "party"}, **wolves}
    mounting = {"do": "carry", "actor": "horse", "target": "knight", "how": "ride", "force": True}
    table.open({"creatures": creatures, "melees": [[*creatures]], "steps": [mounting, "next_round"]})
    table.token("horse").click()
    table.panel.locator(".mb-row", has_text="Leave the melee").click()
    expect(table.prompt).to_have_attribute("data-state", "question")
    for wolf in wolves:
        table.token(wolf).click()
    table.does(table.click, "attack_and_go")
    table.does(table.press, "Missed")
    table.panel.get_by_label("horse", exact=True).check()
    table.deal(7)
    assert creature(table, "horse")["wounds"] == 7
    table.token("knight").click()
    expect(table.panel).to_contain_text("Moves left: 0")


def test_the_arrows_reach_every_name_beside_a_fog_and_undo_works_from_a_checkbox(table):
    table.cast("wizard", "fireball")
    table.does(table.floor("bedroom").click)
    table.panel.get_by_label("Hag: half").focus()
    table.does(table.page.keyboard.press, "Control+z")
    fog = {"identifier": "fog-cloud", "range": 120, "area": "20 ft sphere", "traits": ["zone", "obscuring"]}
    table.open(FIGHT | {"steps": [{"do": "use", "actor": "mage", "item": fog, "zone": "yard"}]})
    unreached = table.root.evaluate("""root => {
        const stops = [...root.querySelectorAll(".mb-token, .mb-zone-name")];
        const reached = new Set([root.querySelector(".mb-token")]);
        for (const from of reached)
            for (const key of ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"]) {
                from.focus();
                from.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
                reached.add(document.activeElement);
            }
        return stops.filter((stop) => !reached.has(stop)).map((stop) => stop.textContent);
    }""")
    assert unreached == []
