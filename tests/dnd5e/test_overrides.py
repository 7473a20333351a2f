import json
from pathlib import Path

import msgspec
import pytest

from mischia.dnd5e import FieldError, ability_of
from mischia.dnd5e.stored import character_of, uses_of
from mischia.dnd5e.summaries import ItemSummary
from mischia.rules.ability import SpeedChange
from mischia.rules.bands import convert
from support.exports import CLOUDKILL, activity, actor, item, spell

FROZEN = json.loads((Path(__file__).parents[1] / "frozen" / "item-override-1.json").read_bytes())


def overridden(document, override):
    return document | {"flags": {"mischia": {"override": {"format": 1} | override}}}


def test_the_frozen_sample_still_opens():
    charm = overridden(item("charm", activities={"a": activity(), "secondActivity00": activity()}), FROZEN)
    first, second = (use.ability for use in uses_of(charm))
    assert (first.range_band, first.area_band, first.affects) == ("near", "zone", "enemies")
    assert (first.traits, first.triggers, first.rounds) == (("zone", "difficult"), ("enter", "start"), 10)
    assert (convert(second).area, second.melees, second.most, second.teleport) == ("battlefield", 3, 2, 30)
    assert second.speed == SpeedChange("charm", -10, "half", "Charm")
    owner = character_of(actor("A", charm)).creature
    assert (owner.traits, owner.changes[0].feet, owner.auras[0].area_band) == (("flyby",), 10, "melee")


def test_the_frozen_sample_of_format_2_makes_any_item_a_wall():
    sample = json.loads((Path(__file__).parents[1] / "frozen" / "item-override-2.json").read_bytes())
    charm = overridden(item("charm", activities={"a": activity(), "secondActivity00": activity()}), sample)
    first, second = (use.ability for use in uses_of(charm))
    assert (first.wall, first.traits, first.triggers, first.rounds) == (
        True,
        ("wall", "difficult"),
        ("enter",),
        10,
    )
    assert (second.wall, second.traits) == (True, ("solid",))


def test_null_is_automatic():
    assert (
        uses_of(overridden(CLOUDKILL, {"range": None, "traits": None}))[0].ability
        == uses_of(CLOUDKILL)[0].ability
    )


def test_the_gm_settles_what_was_left_to_the_gm():
    [use] = uses_of(overridden(spell("odd", 1, "spec"), {"range": "far"}))
    assert convert(use.ability).range == "far"


def test_a_newer_format_is_refused():
    with pytest.raises(FieldError, match="newer Mischia"):
        uses_of(overridden(CLOUDKILL, {"format": 4, "novel": True}))
    with pytest.raises(FieldError, match="newer Mischia"):
        ability_of(msgspec.convert({"override": {"format": 4}}, ItemSummary))


def test_the_frozen_sample_of_format_3_reads():
    sample = json.loads((Path(__file__).parents[1] / "frozen" / "item-override-3.json").read_bytes())
    document = item("gloom", activities={"a": activity(), "b": activity("attack")})
    cloud, dart = (use.ability for use in uses_of(document | {"flags": {"mischia": {"override": sample}}}))
    assert (cloud.range, cloud.shape, cloud.size, cloud.traits) == (90, "sphere", 20, ("zone", "darkness"))
    assert (dart.reach, dart.range, dart.long_range, dart.reaction) == (5, 20, 60, True)
