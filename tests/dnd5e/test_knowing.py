"""Items as importers, the books and people leave them."""

import pytest

from mischia.dnd5e import catalogue
from mischia.dnd5e.catalogue import names, srd
from mischia.dnd5e.stored import uses_of
from support.exports import activity, area, feet, item, spell

WEB = "Compendium.dnd5e.spells.Item." + srd.spells()["web"][0]["id"]
SELF = {"range": {"units": "self"}}


def only(document):
    [use] = uses_of(document)
    return use.ability


def traits(identifier, *called, kind="utility", **system):
    listed = {f"own{index}": activity(kind, name=name, **SELF) for index, name in enumerate(called)}
    return [use.ability.traits for use in uses_of(item(identifier, activities=listed, **system))]


@pytest.mark.parametrize(
    ("identifier", "fields"),
    [
        ("web-legacy", {}),
        ("web-legacy-legacy", {}),
        ("web-2014-2014", {}),
        ("spell-ragnatela", {}),
        ("", {"name": "RAGNATELA"}),
        ("new-spell", {"name": "Web (Legacy)"}),
        ("toile", {"_stats": {"compendiumSource": WEB}}),
        ("toile", {"flags": {"babele": {"originalName": "Web"}}}),
    ],
)
def test_ways_of_being_web(identifier, fields):
    web = only(spell(identifier, 2, 60, area("cube", 20)) | fields)
    assert (web.identifier, web.traits) == ("web", ("zone", "difficult"))


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("evards-black-tentacles", "black-tentacles"),
        ("Evard\u2019s Black Tentacles", "black-tentacles"),
        ("evard-s-black-tentacles-legacy", "black-tentacles"),
        ("Tentacoli neri di Evard", "black-tentacles"),
        ("Bigby's Hand", "arcane-hand"),
        ("Oscurita", "darkness"),
        ("Web of Lies", None),
        ("legacy", None),
    ],
)
def test_names(name, key):
    assert names.known_as(name, spells=True) == key


def test_each_italian_name_leads_back_to_its_own_item():
    italian = names.italian()
    assert set(italian["spells"]) <= set(srd.spells())
    for group, spells in (("spells", True), ("weapons", False), ("others", False)):
        found = {key: names.known_as(name, spells=spells) for key, name in italian[group].items()}
        assert {key: other for key, other in found.items() if other != key} == {}


def test_a_spell_that_only_shares_a_name_gets_no_row():
    bolt = only(spell("web", 4, "self", area("cone", 30)))
    assert (bolt.shape, bolt.size, bolt.traits) == ("cone", 30, ())


@pytest.mark.parametrize(
    "document",
    [
        item("shriek", activities=activity(target=area("cone", 30), **SELF)),
        item("volley", activities=activity(target=area("cone", 30), **SELF)),
        item("hasten", activities=activity("utility", target=area("cone", 30), **SELF)),
        spell("alarm", 1, "self", area("cone", 30)),
    ],
)
def test_a_namesake_keeps_its_own_figures(document):
    [use] = uses_of(document)
    ability = use.ability
    assert (ability.range, ability.shape, ability.size, ability.affects) == ("self", "cone", 30, "creatures")
    assert "dash" not in ability.traits
    assert "own_figures" in [note.code for note in use.why]


def test_every_item_that_the_packs_store_still_has_a_row():
    for spells in (True, False):
        assert set(srd.stored(spells=spells)) <= set(catalogue.rows(spells=spells))


def test_activities_go_by_what_they_are_called():
    both = ("dash", "disengage")
    assert traits("cunning-action", "Scatto", "Disengage", "Hide", "") == [
        ("dash",),
        ("disengage",),
        (),
        ("dash_or_disengage",),
    ]
    focus = ("Flurry", "Patient Defense", "Step of the Wind (Dash)", "Step of the Wind (Disengage & Dash)")
    assert traits("monks-focus", *focus) == [(), ("disengage",), ("dash",), both]
    assert traits("homebrew", "Dash or Disengage", "Shadow Dash") == [("dash_or_disengage",), ()]
    assert traits("homebrew", "Dash", kind="attack") == [()]
    assert traits("open-hand-technique", "Spinta", "Topple", kind="save") == [("push",), ()]


@pytest.mark.parametrize(
    ("name", "expected"),
    [("Dash", "dash"), ("Disimpegno", "disengage"), ("Cunning Action: Disengage", "disengage")],
)
def test_an_item_that_is_a_plain_action(name, expected):
    assert only(item("", activities=activity("utility")) | {"name": name}).traits == (expected,)


@pytest.mark.parametrize(("name", "trait"), [("shove", "push"), ("grapple", "grapple")])
def test_a_shove_or_grapple_reaches_its_melee(name, trait):
    ability = only(item(name, activities=activity("utility", **SELF)))
    assert (ability.range, ability.affects, ability.traits) == ("touch", "enemies", (trait,))


def test_a_swallow_targets_its_victim():
    ability = only(item("swallow", activities=activity("damage", **SELF), rules="2014"))
    assert (ability.range, ability.affects, ability.traits) == ("touch", "creatures", ("swallow",))


def test_a_known_spell_without_its_template_has_the_printed_one():
    [fog] = uses_of(spell("fog-cloud", 1, 120, activities=activity("utility")), level=4)
    assert (fog.ability.range, fog.ability.size, fog.ability.traits) == (120, 80, ("zone", "obscuring"))
    hunger = only(spell("hunger-of-hadar", 3, "self"))
    assert (hunger.range, hunger.shape, hunger.size, hunger.traits[0]) == (150, "sphere", 20, "zone")


def test_only_the_casting_gets_the_printed_area():
    later = activity(consumption={"spellSlot": False})
    listed = {"cast": activity("utility"), "later": later}
    assert [use.ability.shape for use in uses_of(spell("web", 2, 60, activities=listed))] == ["cube", None]


def test_an_innate_spell_is_cast_though_it_takes_no_slot():
    free = activity(consumption={"spellSlot": False})
    web = spell("web", 2, 60, area("cube", 20), activities={"cast": free, "later": free})
    assert [use.ability.traits for use in uses_of(web)] == [("zone", "difficult"), ()]


def test_midis_emanation_and_blank_units():
    shout = only(
        item("shout", activities=activity(target=area("emanationNoTemplate", 30), range={"units": "spec"}))
    )
    assert (shout.range, shout.shape, shout.size) == ("self", "emanation", 30)
    assert only(item("spark", activities=activity(range={"value": 120, "units": ""}))).range == 120


def test_a_reaction_is_spent_once():
    reacts = {"activation": {"type": "reaction"}}
    assert only(spell("shield", 1, "self", activities=activity("utility"), **reacts)).reaction
    listed = {"a": activity("utility", **reacts), "b": activity(**reacts), "c": activity("utility")}
    assert [use.ability.reaction for use in uses_of(item("mask", activities=listed))] == [True, False, False]


def test_only_a_legendary_pounce_is_a_free_move():
    legendary = activity("utility", activation={"type": "legendary"})
    assert only(item("pounce", activities=legendary)).traits == ("free_move",)
    assert only(item("pounce", activities=activity(range=feet(5)))).traits == ()


@pytest.mark.parametrize(
    ("name", "kind", "units", "expected"),
    [
        ("Stunning Strike", "save", "any", ("touch",)),
        ("Maneuvers: Pushing Attack", "save", "self", ("any", "push")),
        ("Bend Luck", "utility", "self", (60,)),
        ("Channel Divinity: Twilight Sanctuary", "utility", "self", ("self", "aura")),
    ],
)
def test_a_common_feature_has_the_range_that_its_importer_left_out(name, kind, units, expected):
    says = {"value": "It reaches a creature within 60 feet."}
    document = item("", activities=activity(kind, range={"units": units}), description=says)
    [use] = uses_of(document | {"name": name})
    assert (use.ability.range, *use.ability.traits, use.ability.doubt) == (*expected, False)


def test_a_known_spell_has_its_range_though_its_activity_says_self():
    listed = activity("utility", range={"units": "self", "override": True})
    [use] = uses_of(spell("feather-fall", 1, 60, activities=listed))
    assert (use.ability.range, use.ability.doubt) == (60, False)


@pytest.mark.parametrize(
    ("identifier", "reach"), [("spiritual-weapon", 60), ("flaming-sphere", 60), ("hex", 5)]
)
def test_the_blow_of_a_conjured_thing_reaches_as_far_as_its_spell(identifier, reach):
    blow = activity("attack", range=feet(5) | {"override": True}, consumption={"spellSlot": False})
    document = spell(identifier, 2, 60)
    document["system"]["activities"] = {"cast": activity("summon"), "blow": blow}
    assert [use.ability.range for use in uses_of(document)] == [60, reach]
