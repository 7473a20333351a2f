"""Spells at higher levels. The figures expected are those that the SRD prints."""

import msgspec
import pytest

from mischia.handlers import library
from mischia.host.casting import added, as_cast, for_caster
from mischia.host.members import Gear


def taken(key, level=1, way=0):
    query = {"type": "take", "key": key.replace("/", "/spell/"), "level": level, "modifier": 3}
    return msgspec.convert(library.respond({"protocol": 1, "id": "l", "query": query}).items[way], Gear)


@pytest.mark.parametrize(
    ("key", "level", "figures"),
    [
        ("2024/lightning-bolt", 5, {"damage": "10d6 lightning", "spell_level": 5, "spends": "slot-5"}),
        ("2024/lightning-bolt", 1, {"damage": "8d6 lightning", "spell_level": 3, "spends": "slot-3"}),
        ("2024/cure-wounds", 3, {"healing": "6d8+3"}),
        ("2014/ice-storm", 6, {"damage": "4d8 bludgeoning + 4d6 cold"}),
        ("2014/spiritual-weapon", 3, {"damage": "1d8+3 force"}),
        ("2014/spiritual-weapon", 4, {"damage": "2d8+3 force"}),
        ("2024/disintegrate", 7, {"damage": "13d6+40 force", "on_save": "none"}),
        ("2014/magic-missile", 1, {"damage": "1d4+1 force", "darts": 3, "most": 3}),
        ("2024/magic-missile", 4, {"damage": "1d4+1 force", "darts": 6, "most": 6}),
        ("2024/scorching-ray", 3, {"damage": "2d6 fire", "darts": 4, "to_hit": 5}),
        ("2014/aid", 4, {"max_hp": "15", "healing": "", "most": 3}),
        ("2024/false-life", 2, {"temp_hp": "2d4+9"}),
        ("2014/fog-cloud", 3, {"size": 60}),
        ("2014/sleep", 3, {"pool": "9d8", "damage": ""}),
        ("2024/sleep", 3, {"pool": "", "save": "wis"}),
        ("2024/hold-person", 3, {"most": None}),
        ("2024/fire-bolt", 3, {"damage": "1d10 fire", "spell_level": 0}),
    ],
)
def test_a_spell_at_a_level(key, level, figures):
    cast = as_cast(taken(key), level)
    assert {name: getattr(cast, name) for name in figures} == figures


@pytest.mark.parametrize(
    ("key", "way", "level", "figures"),
    [
        ("2024/spiritual-weapon", 1, 4, (5, None, "3d8+3 force")),
        ("2014/arcane-hand", 1, 6, (5, None, "6d8 force")),
        ("2024/arcane-hand", 2, 5, (None, None, "4d6+3 bludgeoning")),
        ("2024/conjure-elemental", 1, 6, (None, 13, "9d8")),
    ],
)
def test_the_blow_of_a_conjured_thing_spends_nothing_and_keeps_the_concentration(key, way, level, figures):
    blow = as_cast(taken(key, way=way), level)
    assert (blow.to_hit, blow.dc, blow.damage, blow.spends, blow.concentration) == (*figures, None, False)


@pytest.mark.parametrize("taken_at", [1, 5, 17])
@pytest.mark.parametrize(("level", "times"), [(4, 1), (5, 2), (11, 3), (17, 4), (30, 4)])
def test_a_cantrip_follows_its_casters_level_up_and_down(taken_at, level, times):
    assert for_caster(taken("2024/fire-bolt", taken_at), level).damage == f"{times}d10 fire"
    blast = for_caster(taken("2014/eldritch-blast", taken_at), level)
    assert (blast.darts, blast.damage) == (times, "1d10 force")


@pytest.mark.parametrize(
    ("dice", "more", "total"),
    [
        ("1d8 + mod", "1d8", "3d8+mod"),
        ("8d6 fuoco", "d6", "10d6 fuoco"),
        ("1d4-1 cold + 2 fire", "1D4 + 1 cold", "3d4+1 cold + 2 fire"),
        ("", "1d6 acid", "2d6 acid"),
    ],
)
def test_dice_add_up_as_they_were_typed(dice, more, total):
    assert added(dice, more, 2) == total
