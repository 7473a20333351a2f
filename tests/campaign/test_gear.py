"""The example's items, spells at higher levels, defences that a weapon bypasses, and difficulty."""

import pytest

from mischia.campaign.preparing import example
from support.editing import Page


def begun():
    page = Page()
    page.do("begin", what="example")
    return page


def used(actor, item, *before, **aim):
    page = begun()
    page.does(*before, {"do": "turn", "actor": actor}, {"do": "use", "actor": actor, "item": item, **aim})
    return page


def blow(page):
    (found,) = page.last["blows"]
    return found["item"].get("damage") or found["item"].get("healing"), found["targets"]


BLOWS = {
    ("wizard", "ray-of-frost"): ({"at": ["ogre"]}, "2d8 cold", {"ogre"}),
    ("wizard", "burning-hands"): ({"at": ["goblin"]}, "3d6 fire", {"goblin"}),
    ("wizard", "thunderwave"): ({}, "2d8 thunder", {"goblin", "ogre", "fighter", "cleric"}),
    ("wizard", "fireball"): ({"zone": "bedroom"}, "8d6 fire", {"hag", "archer"}),
    ("wizard", "lightning-bolt"): ({"at": ["goblin"]}, "8d6 lightning", {"goblin"}),
    ("wizard", "web"): ({"zone": "kitchen"}, None, {"wizard", "goblin", "ogre", "fighter", "cleric"}),
    ("wizard", "cloudkill"): ({"zone": "bedroom"}, "5d8 poison", {"hag", "archer"}),
    ("goblin", "scimitar"): ({"at": ["wizard"]}, "1d6+2 slashing", {"wizard"}),
    ("goblin", "shortbow"): ({"at": ["ranger"]}, "1d6+2 piercing", {"ranger"}),
    ("fighter", "longsword"): ({"at": ["ogre"]}, "1d8+4 slashing", {"ogre"}),
    ("fighter", "javelin"): ({"at": ["goblin"]}, "1d6+4 piercing", {"goblin"}),
    ("ogre", "greatclub"): ({"at": ["cleric"]}, "2d8+4 bludgeoning", {"cleric"}),
    ("ranger", "longbow"): ({"at": ["ogre"]}, "1d8+4 piercing", {"ogre"}),
    ("ranger", "shortsword"): ({"at": ["wolf"]}, "1d6+4 piercing", {"wolf"}),
    ("hag", "claws"): ({"at": ["ranger"]}, "1d8+4 slashing", {"ranger"}),
    ("hag", "ray-of-sickness"): ({"at": ["archer"]}, "2d8 poison", {"archer"}),
    ("cleric", "mace"): ({"at": ["ogre"]}, "1d6+2 bludgeoning", {"ogre"}),
    ("cleric", "cure-wounds"): ({"at": ["fighter"]}, "2d8+4", {"fighter"}),
    ("cleric", "sacred-flame"): ({"at": ["goblin"]}, "2d8 radiant", {"goblin"}),
    ("cleric", "spirit-guardians"): ({}, "3d8 radiant", {"ogre", "goblin"}),
    ("archer", "scimitar"): ({"at": ["ranger"]}, "1d6+2 slashing", {"ranger"}),
    ("archer", "shortbow"): ({"at": ["wizard"]}, "1d6+2 piercing", {"wizard"}),
    ("wolf", "bite"): ({"at": ["ranger"]}, "1d6+2 piercing", {"ranger"}),
    ("rat", "bite"): ({"at": ["ranger"]}, "1d4+3 piercing", {"ranger"}),
}
OTHERS = {
    ("goblin", "nimble-escape"),
    ("archer", "nimble-escape"),
    ("wizard", "misty-step"),
    ("ranger", "fog-cloud"),
}


def test_no_item_of_the_example_is_left_out_below():
    assert {(c.id, item.identifier) for c in example("en").creatures for item in c.items} == {*BLOWS, *OTHERS}


@pytest.mark.parametrize(("actor", "item"), BLOWS)
def test_an_item_of_the_example_deals_its_dice(actor, item):
    aim, dice, targets = BLOWS[actor, item]
    close = item in ("shortsword", "claws", "bite") or (actor, item) == ("archer", "scimitar")
    beside = [{"do": "place", "actor": actor, "beside": aim["at"][0]}] if close else []
    dealt, struck = blow(used(actor, item, *beside, **aim))
    assert (dealt, {*struck}) == (dice, targets)


@pytest.mark.parametrize(("item", "offer"), [("ray-of-frost", "hinder"), ("thunderwave", "push")])
def test_what_else_a_spell_of_the_example_offers(item, offer):
    assert [each["type"] for each in used("wizard", item, **BLOWS["wizard", item][0]).last["follow_ups"]] == [
        offer
    ]


@pytest.mark.parametrize(
    ("actor", "item", "trait"),
    [
        ("wizard", "web", "difficult"),
        ("wizard", "cloudkill", "obscuring"),
        ("ranger", "fog-cloud", "obscuring"),
    ],
)
def test_a_lasting_spell_of_the_example_stays(actor, item, trait):
    page = used(actor, item, zone="kitchen")
    assert next(zone for zone in page.view["zones"] if zone["id"] == item)[trait]
    assert "concentrating" in page.statuses(actor)


@pytest.mark.parametrize("goblin", ["goblin", "archer"])
def test_nimble_escape_provokes_nothing(goblin):
    page = used(goblin, "nimble-escape", {"do": "place", "actor": goblin, "beside": "wizard"})
    page.does({"do": "drop", "actor": goblin, "zone": "bedroom"})
    assert not page.last.get("blows")
    assert goblin in next(zone for zone in page.view["zones"] if zone["id"] == "bedroom")["creatures"]


def test_misty_step_takes_the_wizard_out_of_her_melee():
    page = used("wizard", "misty-step", at=["ogre"])
    assert any({"wizard", "ogre"} <= {*melee} for melee in page.view["melees"])


def test_a_use_takes_a_level_and_replays():
    page = used("wizard", "lightning-bolt", at=["goblin"], level=5)
    assert blow(page)[0] == "10d6 lightning"
    page.assert_replays()
    refused = page.send({"do": "use", "actor": "wizard", "item": "fireball", "zone": "yard", "level": 2})
    assert "cannot be cast at level 2" in refused["message"]


BOLT = {"identifier": "lightning-bolt", "range": "self", "area": "100 ft line", "spell_level": 3}


def test_a_spell_goes_as_high_as_its_casters_slots_with_the_librarys_gain():
    page = Page()
    items = [BOLT | {"damage": "8d6 fulmine", "spends": "slot-3"}]
    slots = [{"id": f"slot-{level}", "most": 1} for level in (3, 4, 5)]
    page.does({"do": "add_creature", "name": "Mage", "side": "party", "items": items, "counters": slots})
    higher = [(each["damage"], each["spends"]) for each in page.scene["castings"]["mage"]["0"]]
    assert higher == [("9d6 fulmine", "slot-4"), ("10d6 fulmine", "slot-5")]


def test_a_cantrip_grows_when_its_caster_does():
    page = begun()
    page.does({"do": "edit_creature", "id": "wizard", "level": 11})
    assert page.creature("wizard")["items"][0]["damage"] == "3d8 cold"


def test_a_player_upcasts_only_as_the_spell_does_and_sees_no_monsters_figures():
    phone = begun().phone("wizard")
    shown = phone.shown
    hands, second = shown["items"][1], shown["castings"]["1"][0]
    use = {"type": "use", "actor": "wizard", "at": [phone.ids["Goblin"]]}
    assert (
        phone.ask("act", event=use | {"item": hands | second | {"damage": "9d6 fire"}})["kind"] == "refused"
    )
    assert phone.ask("act", event=use | {"item": hands | second})["kind"] == "ok"
    for face in shown["scene"]["creatures"]:
        assert {"scores", "saves", "multiattack", "size", "cr", "immunities"}.isdisjoint(face)


@pytest.mark.parametrize(("name", "wounds"), [("Club", 0), ("Silver club", 7), ("Thorns", 7)])
def test_silver_or_a_spell_gets_through_a_werewolfs_immunity(name, wounds):
    page = Page()
    items = [
        {"name": "Club"},
        {"name": "Silver club", "bypasses": ["silver"]},
        {"name": "Thorns", "spell_level": 2},
    ]
    hide = {"hp": 58, "immunities": ["bludgeoning"], "bypassed_by": ["magic", "silver"]}
    hits = [{"targets": ["wolf"], "parts": [{"amount": 7, "type": "bludgeoning"}]}]
    page.does(
        {"do": "add_creature", "name": "Aria", "side": "party", "items": [it | {"range": 5} for it in items]},
        {"do": "add_creature", "name": "Wolf", "side": "foes", **hide},
        {"do": "strike", "actor": "aria", "name": name, "hits": hits},
    )
    assert page.creature("wolf").get("wounds", 0) == wounds


def with_heroes(*levels):
    page = Page()
    page.does(
        *({"do": "add_creature", "name": "Hero", "side": "party", "kept": True, "level": n} for n in levels)
    )
    return page


@pytest.mark.parametrize(
    ("levels", "ratings", "expected"),
    [
        ([1] * 4, [1], (200, "low", 0)),
        ([3] * 5, [2, 2, *[0.125] * 9], (1125, "moderate", 0)),
        ([15] * 6, [17, 17, 9, 9], (46_000, "high", 0)),
        ([1, 2], [2, None], (450, "beyond", 1)),
        ([30], [21], (33_000, "beyond", 0)),
        ([5, None], [1], (200, None, 0)),
    ],
)
def test_difficulty_goes_by_the_partys_budget(levels, ratings, expected):
    page = with_heroes(*levels)
    assert (*page.do("weigh", ratings=ratings, heroes=page.scene["heroes"]).values(),) == expected


def test_a_kept_encounter_counts_only_its_foes():
    page = with_heroes(3, 3)
    ogre = {"name": "Ogre", "side": "foes", "cr": 2}
    creatures = [ogre, ogre | {"neutral": True}, ogre | {"side": "party"}]
    page.do("new_encounter", name="Bridge", zones=[], creatures=creatures, heroes=[])
    (row,) = page.do("prepared")["encounters"]
    assert row["about"]["difficulty"] == {"xp": 450, "grade": "moderate", "unrated": 0}
