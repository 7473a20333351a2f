"""Hit points, timed conditions and concentration, as the page plays them."""

import json
import re

import pytest

from support.editing import Page

WEB = {"name": "Web", "identifier": "web", "range": 60, "area": "20 ft cube", "concentration": True}
HOLD = {"name": "Hold", "range": 60, "concentration": True, "dc": 15, "save": "wis"}
CLOUD = {"name": "Cloud", "identifier": "cloudkill", "range": 120, "area": "20 ft sphere", "damage": "5d8"}
AXE = {"name": "Axe", "range": 5, "attack": "melee", "to_hit": "+5", "damage": "1d12+3 slashing"}
CURE = {"name": "Cure", "range": "touch", "healing": 70}


@pytest.fixture
def page():
    aura = {
        "identifier": "aura-of-protection",
        "range": "self",
        "area": "10 ft emanation",
        "traits": ["aura"],
    }
    creatures = {
        "elf": {"side": "party", "hp": 20, "ac": 13, "items": [WEB, HOLD, CLOUD, CURE], "auras": [aura]},
        "orc": {"side": "foes", "hp": 157, "ac": 173, "items": [AXE]},
        "imp": {"side": "foes"},
        "rat": {"side": "foes", "hp": 7, "hidden": True},
    }
    page = Page.open({"creatures": creatures, "melees": [["elf", "orc"]], "steps": ["next_turn"]})
    yield page
    page.assert_replays()


def damage(target, amount):
    return {"do": "damage", "targets": [target], "amount": amount}


def heal(target, amount, **more):
    return {"do": "heal", "targets": [target], "amount": amount, **more}


def use(item, actor="elf", at="orc"):
    return {"do": "use", "actor": actor, "item": item, "at": [at]}


def health(page, *steps):
    page.does(*steps)
    return page.scene["health"]


def effects(page):
    return [effect["name"] for effect in page.view["effects"] if not effect["standing"]]


def test_damage_is_typed_once_and_halved_for_those_who_saved(page):
    now = health(page, {"do": "damage", "targets": ["elf", "orc", "imp"], "halved": "elf", "amount": 9})
    assert (now["elf"]["hp"], now["orc"]["hp"], now["imp"]) == (
        16,
        148,
        {"look": "hurt", "wounds": 9},
    )


def test_temporary_hit_points_go_first_and_do_not_add_up(page):
    page.does(heal("elf", 5, temporary=True), heal("elf", 3, temporary=True))
    assert health(page, damage("elf", 4))["elf"].items() >= {"hp": 20, "temporary": 1}.items()
    assert health(page, damage("elf", 4))["elf"]["hp"] == 17
    assert health(page, heal("elf", 50))["elf"]["hp"] == 20


def test_a_monster_dies_and_leaves_its_melee(page):
    assert page.does(damage("orc", 157))["melees"] == []
    assert page.statuses("orc") == {"dead"}


def test_a_dying_hero_stays_in_the_melee_without_aura_or_threat_until_healed(page):
    view = page.does(damage("elf", 39))
    assert (view["melees"], view["effects"]) == ([["elf", "orc"]], [])
    assert page.statuses("elf") == {"unconscious", "prone"}
    page.does(damage("elf", 1))
    assert page.last["notes"][-1]["code"] == "death_saves"
    page.does({"do": "leave", "actor": "orc"})
    assert health(page, heal("elf", 3))["elf"]["hp"] == 3
    assert (page.statuses("elf"), len(page.view["effects"])) == ({"prone"}, 1)


def test_massive_damage_kills_a_hero(page):
    page.does(damage("elf", 40))
    assert page.statuses("elf") == {"dead"}


def test_a_mover_who_is_dropped_by_the_opportunity_attack_stays(page):
    page.does({"do": "leave", "actor": "elf", "attacks": ["orc"]})
    (blow,) = page.last["blows"]
    assert (blow["item"]["to_hit"], blow["targets"], blow["deals"]) == (5, ["elf"], "damage")
    assert page.does(damage("elf", 20))["melees"] == [["elf", "orc"]]
    assert page.log[0]["gm"]["blows"][0]["used"]


@pytest.mark.parametrize(("amount", "dc"), [(1, 10), (21, 10), (23, 11)])
def test_damage_to_one_who_concentrates_gives_the_dc(page, amount, dc):
    page.does(use(HOLD, "orc", "elf"), damage("orc", amount))
    assert page.last["notes"][-1] == {"code": "concentration_save", "actor": "orc", "values": {"dc": dc}}


@pytest.mark.parametrize(
    "ending",
    [
        {"do": "status", "actor": "elf", "remove": ["concentrating"]},
        {"do": "end", "effect": "web"},
        damage("elf", 20),
    ],
)
def test_the_mark_and_the_spell_end_together(page, ending):
    page.does(use(WEB))
    assert (effects(page), page.statuses("elf")) == (["Web"], {"concentrating"})
    page.does(ending)
    assert effects(page) == []
    assert "concentrating" not in page.statuses("elf")


@pytest.mark.parametrize(("item", "left"), [(HOLD, []), (WEB, ["Web"])])
def test_a_second_concentration_ends_the_first(page, item, left):
    page.does(use(WEB), use(item))
    assert (effects(page), page.statuses("elf")) == (left, {"concentrating"})


def test_the_log_asks_for_what_an_item_or_a_cloud_deals(page):
    page.does(use(CURE, at="elf"), use(HOLD), use(CLOUD), *[{"do": "next_turn"}] * 2)
    blows = [blow for line in page.log for blow in line["gm"].get("blows", ())]
    dealt = [(blow["item"]["name"], blow.get("deals")) for blow in blows]
    assert dealt[:4] == [("Cure", "healing"), ("Hold", None), ("Cloud", "damage"), ("Cloud", "damage")]


@pytest.mark.parametrize(
    ("item", "deals"),
    [({"range": 120, "damage": "1d4+1"}, ["damage"]), ({"range": "self", "damage": "1d4"}, [])],
)
def test_damage_dice_never_heal_and_a_blessing_of_ones_own_weapon_asks_nothing(page, item, deals):
    page.does(use(item, at="elf"))
    assert [blow["deals"] for blow in page.log[-1]["gm"].get("blows", ())] == deals


def test_a_condition_lasts_its_rounds_and_comes_back_with_a_step_back(page):
    page.does({"do": "next_turn"}, {"do": "status", "actor": "elf", "add": "blinded", "rounds": 2})
    page.does(*[{"do": "next_turn"}] * 7)
    assert page.statuses("elf") == {"blinded"}
    page.does({"do": "next_turn"})
    assert (page.statuses("elf"), page.last["notes"][0]["code"]) == (set(), "status_ended")
    page.does({"do": "previous_turn"})
    assert page.statuses("elf") == {"blinded"}


def test_players_see_how_a_monster_looks_and_none_of_its_numbers(page):
    page.does(use("Axe", "orc", "elf"), damage("elf", 6), heal("orc", 987, temporary=True))
    page.does(damage("orc", 987 + 123), damage("rat", 7))
    scene = page.phone().scene
    seen = {each["name"]: each["health"] for each in scene["creatures"]}
    assert (seen["orc"], seen["elf"]["hp"]) == ({"look": "bloodied"}, 14)
    assert re.findall(r"\b(?:157|173|987|1110|34|1d12|rat)\b", json.dumps(scene)) == []


def test_a_file_can_expect_hit_points(kitchen):
    steps = (
        "{do: edit_creature, id: ogre, hp: 30}",
        "{do: damage, target: ogre, amount: 8, expect: {hp: {ogre: 21}}}",
    )
    played = kitchen(*steps)
    assert (played.status, "ogre takes 8 damage" in played.out, "22" in played.err) == (1, True, True)


def test_the_mark_comes_back_with_a_spell_when_the_gm_steps_back(page):
    page.does(use(WEB | {"rounds": 1}), *[{"do": "next_turn"}] * 4)
    assert (effects(page), page.statuses("elf")) == ([], set())
    page.does({"do": "previous_turn"})
    assert (effects(page), page.statuses("elf")) == (["Web"], {"concentrating"})


def test_a_file_marks_concentration_as_a_click_does(kitchen):
    web = json.dumps(WEB)
    played = kitchen(
        f"{{do: use, actor: wizard, item: {web}, zone: kitchen, expect: {{concentrating: [wizard]}}}}",
        "{do: sync, expect: {statuses: {wizard: []}}}",
        "{do: status, actor: wizard, remove: concentrating, expect: {effects: []}}",
    )
    assert played.status == 0, played.err


def test_a_file_that_spells_out_concentration_plays_to_the_same_end(page):
    mark = {"do": "status", "actor": "elf", "add": ["concentrating"]}
    unmark = {"do": "status", "actor": "elf", "remove": ["concentrating"]}
    end = {"do": "end", "effect": "web"}
    steps = [use(WEB), mark, use(HOLD), end, use(WEB), unmark, end, use(WEB), mark, end, unmark]
    old = Page.open(page.scenario | {"version": 2, "steps": steps})
    assert (effects(old), old.statuses("elf"), len(old.scenario["steps"])) == ([], set(), len(steps))


def test_each_attack_on_a_fleeing_group_asks_for_its_damage(page):
    page.does(
        {"do": "edit_creature", "id": "imp", "items": [AXE]}, {"do": "merge", "creatures": ["elf", "imp"]}
    )
    page.does(
        {"do": "add_creature", "id": "cat", "side": "party"}, {"do": "merge", "creatures": ["elf", "cat"]}
    )
    page.does({"do": "flee", "targets": ["elf", "cat"], "attacks": ["orc", "imp"]})
    assert [(sorted(blow["targets"]), blow["one"]) for blow in page.last["blows"]] == [
        (["cat", "elf"], True)
    ] * 2
