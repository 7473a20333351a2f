"""The party, encounters and earlier fights. Undo reaches them all."""

import json

import pytest

from support import exports
from support.editing import Page

ARIA = exports.actor("Aria", exports.FIREBALL)
WOLVES = [{"name": "Wolf", "side": "foes", "zone": 1, "hidden": hidden} for hidden in (False, True)]


def hero(name, **more):
    return {"do": "add_creature", "name": name, "side": "party", "kept": True, **more}


def party(page):
    return sorted((row["name"], row["about"]["hp"]) for row in page.do("prepared")["party"])


def cast(page):
    return sorted(each["name"] for each in page.scene["creatures"])


def reopen(page, shelf, name):
    page.do("open", id=next(row["id"] for row in page.do("prepared")[shelf] if row["name"] == name))


@pytest.fixture
def page():
    page = Page()
    page.does(hero("Aria", hp=10), hero("Bram", hp=20))
    return page


def test_renaming_a_hero_to_anothers_name_loses_neither(page):
    page.does({"do": "edit_creature", "id": "aria", "name": "Bram"})
    assert party(page) == [("Bram", 10), ("Bram", 20)]
    page.undo()
    assert party(page) == [("Aria", 10), ("Bram", 20)]


@pytest.mark.parametrize(
    "change",
    [
        lambda page: page.does({"do": "edit_creature", "id": "aria", "hp": 99, "name": "Ariel"}),
        lambda page: page.does({"do": "edit_creature", "id": "aria", "kept": False}),
        lambda page: page.does(hero("Cora")),
        lambda page: page.send_file(ARIA),
        lambda page: page.do("remove", rows=page.do("prepared")["party"]),
    ],
)
def test_undo_and_redo_take_the_party_with_the_fight(page, change):
    def both():
        return party(page), page.scene["creatures"]

    before = both()
    change(page)
    after = both()
    assert after[0] != before[0]
    page.undo()
    assert both() == before
    page.redo()
    assert both() == after


def test_a_new_export_updates_its_hero_whatever_it_is_called_here(page):
    page.does({"do": "damage", "targets": ["aria"], "amount": 3})
    assert page.send_file(ARIA)["told"] == ["Updated: Aria."]
    page.does({"do": "edit_creature", "id": "aria", "name": "Ariel"})
    page.send_file(exports.actor("Aria", exports.JAVELIN))
    aria = page.creature("aria")
    assert (aria["name"], aria["wounds"], [item["name"] for item in aria["items"]]) == (
        "Ariel",
        3,
        ["Javelin"],
    )
    assert page.names("party") == cast(page) == ["Ariel", "Bram"]


def test_ones_own_export_adds_no_second_hero(page):
    exported = page.do("export").encode()
    page.does({"do": "edit_creature", "id": "aria", "hp": 11, "name": "Ariel"})
    assert "left as they are: Aria, Bram" in page.send_file(exported)["told"][-1]
    assert party(page) == [("Ariel", 11), ("Bram", 20)]


def test_an_encounter_has_one_of_each_hero_and_no_summon(page):
    page.does(hero("Owl", summoner="aria"), {"do": "add_creature", "name": "Orc", "side": "foes"})
    title = page.scene["title"]
    page.do("new_encounter", name="Next", zones=[], creatures=[], heroes=page.scene["heroes"])
    page.does({"do": "edit_creature", "id": "aria", "name": "Ariel"})
    reopen(page, "earlier", title)
    page.does({"do": "edit_creature", "id": "aria", "ac": 15})
    page.do("keep_encounter", name="Again")
    reopen(page, "encounters", "Again")
    assert (cast(page), page.creature("ariel")["ac"]) == (["Ariel", "Bram", "Orc"], 15)


def test_a_monster_can_be_hidden_before_the_encounter_is_shown(page):
    phone = page.phone()
    page.do("new_encounter", name="Den", zones=["Gate", "Gate"], creatures=WOLVES, heroes=[])
    assert [*phone.ids] == ["Wolf"]
    assert [zone["name"] for zone in page.scene["zones"]] == ["Gate 1", "Gate 2"]


def test_no_two_rows_are_alike_and_an_encounter_can_be_renamed(page):
    for _ in range(3):
        page.do("new_encounter", name="Den", zones=["Gate", "Hall"], creatures=WOLVES, heroes=[])
    for _ in range(2):
        reopen(page, "encounters", "Den")
        page.does({"do": "next_turn"})
    page.do("begin", what="empty")
    assert page.names("earlier") == ["Den 2", "Den", "A new fight"]
    page.do("rename_encounter", id=page.do("prepared")["encounters"][0]["id"], name="Lair")
    assert page.names("encounters") == ["Lair", "Den 2", "Den 3"]


def test_the_party_joins_once_and_campaigns_share_nothing(page):
    page.do("begin", what="example")
    for _ in range(2):
        page.do("join_party")
    assert [name for name in cast(page) if name.startswith(("Aria", "Bram"))] == ["Aria", "Bram"]
    assert party(Page()) == []


def test_an_export_opens_in_another_campaign(page):
    page.do("new_encounter", name="Den", zones=["Gate", "Hall"], creatures=WOLVES, heroes=[])
    other = Page.open(page.do("export").encode())
    other.send_file(page.do("export").encode())
    assert json.loads(other.do("export")) == json.loads(page.do("export"))


def test_a_fight_that_was_removed_comes_back_with_its_steps(page):
    saved, title = page.do("save"), page.scene["title"]
    page.do("begin", what="example")
    page.do("remove", rows=page.do("prepared")["earlier"])
    page.do("begin", what="empty")
    page.undo()
    page.undo()
    reopen(page, "earlier", title)
    assert page.do("save") == saved


def test_wounds_and_spent_uses_go_on_to_the_next_encounter_until_a_rest(page):
    def aria():
        (found,) = (each for each in page.scene["creatures"] if each["name"] == "Aria")
        return found.get("wounds"), found.get("spent"), sorted(found.get("statuses", ()))

    page.does({"do": "edit_creature", "id": "aria", "counters": [{"id": "slot-1", "most": 2}]})
    page.does({"do": "spend", "actor": "aria", "counter": "slot-1"})
    page.does({"do": "damage", "target": "aria", "amount": 12})
    page.does({"do": "status", "actor": "aria", "add": ["poisoned", "stable"]})
    page.do(
        "new_encounter", name="Den", zones=["Mouth", "Den"], creatures=WOLVES, heroes=page.scene["heroes"]
    )
    assert aria() == (10, {"slot-1": 1}, ["prone", "stable", "unconscious"])
    page.does({"do": "rest", "length": "long"})
    reopen(page, "encounters", "Den")
    assert aria() == (None, None, [])
