"""Which activities need their user to see the target, or to be able to act; and what a creature senses."""

import msgspec
import pytest

from mischia.dnd5e import ability_of, complete, describe
from mischia.dnd5e.stored import character_of
from mischia.dnd5e.summaries import ActorSummary, ItemSummary
from mischia.rules.ability import Ability
from mischia.rules.facts import Creature
from support.exports import actor, item

NEAR = {"value": 30, "units": "ft"}


def ability(**fields):
    return ability_of(msgspec.convert({"kind": "save", "range": NEAR, "others": []} | fields, ItemSummary))


@pytest.mark.parametrize(
    ("identifier", "rules", "needed"),
    [
        ("hold-person", "2014", True),
        ("misty-step", "2024", True),
        ("acid-splash", "2014", True),
        ("acid-splash", "2024", False),
        ("fireball", "2024", False),
        ("dimension-door", "2024", False),
        ("teleport", "2014", False),
    ],
)
def test_an_srd_spell_needs_sight_by_its_edition(identifier, rules, needed):
    assert ability(identifier=identifier, type="spell", rules=rules).needs_sight is needed


def test_a_later_save_of_a_spell_needs_no_sight_and_a_plain_item_does():
    later = {"slotless": True, "others": [{"kind": "save", "earlier": True}]}
    assert not ability(identifier="hold-person", type="spell", **later).needs_sight
    assert complete(Ability(60, "hold-person")).needs_sight


def test_a_monsters_own_text_wins_over_the_srds():
    assert ability(identifier="enslave").needs_sight
    assert not ability(identifier="enslave", text="One creature within 30 feet saves.").needs_sight


@pytest.mark.parametrize(
    ("text", "needed"),
    [
        ("Choose one creature that you can see within 30 feet.", True),
        ("One creature within 30 ft. that the hag can see must save.", True),
        ("Una creatura entro 9 metri che l'incantatore sia in grado di vedere tira.", True),
        ("Scegli una creatura che puoi vedere entro gittata.", True),
        ("One creature within 30 feet that can see the hag must save.", False),
        ("One creature you can see or hear within 30 feet saves.", False),
        ("A creature within 30 feet saves. If you can see within 10 feet of it, it burns.", False),
    ],
)
def test_another_item_needs_sight_if_its_text_says_so(text, needed):
    assert ability(text=text).needs_sight is needed


def test_the_text_of_an_item_with_two_uses_is_taken_for_neither():
    text = "Choose one creature that you can see within 30 feet."
    assert not ability(text=text, others=[{"kind": "heal"}]).needs_sight


@pytest.mark.parametrize(
    ("fields", "free"),
    [
        ({"activation": "special"}, True),
        ({}, True),
        ({"activation": "reactiondamage"}, False),
        ({"activation": "lair"}, False),
        ({"kind": "attack"}, False),
        ({"kind": None}, False),
        ({"type": "spell"}, False),
        ({"type": "spell", "slotless": True, "activation": "action", "others": [{"kind": "attack"}]}, True),
        (
            {"type": "spell", "kind": "utility", "slotless": True, "activation": "bonus", "others": [{}]},
            False,
        ),
    ],
)
def test_what_takes_no_action(fields, free):
    assert ability(**fields).no_action is free


def test_senses_are_in_feet_and_devils_sight_is_a_feature():
    summary = {
        "size": "lg",
        "sense_ranges": [["darkvision", 18], ["tremorsense", 9], ["truesight", 3]],
        "sense_units": "m",
        "features": ["Eldritch Invocations: Devil's Sight"],
        "effects": [{"source": "true-seeing"}],
    }
    describe(creature := Creature("a", "b"), msgspec.convert(summary, ActorSummary))
    assert creature.senses == {"darkvision": 60, "truesight": 120, "devils_sight": 120}
    assert (creature.size, set(creature.traits)) == ("large", set(creature.senses))


def test_an_export_has_its_size_and_its_species_senses_with_its_effects():
    goggles = item("goggles")
    change = {"key": "system.attributes.senses.darkvision", "mode": 2, "value": "60"}
    goggles["effects"] = [{"transfer": True, "changes": [change]}]
    species = {"type": "race", "name": "Gnome", "system": {"senses": {"darkvision": 60}}}
    gnome = actor("Gnome", species, goggles)
    gnome["system"]["traits"] = {"size": "sm"}
    creature = character_of(gnome).creature
    assert (creature.size, creature.senses) == ("small", {"darkvision": 120})
