import msgspec
import pytest

from mischia.dnd5e import FieldError, describe
from mischia.dnd5e.stored import character_of
from mischia.dnd5e.summaries import ActorSummary
from mischia.rules.facts import Creature
from support.exports import FIREBALL, JAVELIN, actor, class_, item

SPEEDS = ("walk", "fly", "swim", "climb", "burrow")


def creature(statuses=(), **summary):
    described = Creature("a", "b", statuses=statuses)
    describe(described, msgspec.convert({"base": {"walk": 30}} | summary, ActorSummary))
    return described


def effect(mode, value, keys=("walk",), source="homebrew"):
    return {"source": source, "changes": [{"key": key, "mode": mode, "value": value} for key in keys]}


def changes(described):
    return [(change.source, change.feet, change.factor) for change in described.changes]


@pytest.mark.parametrize(
    ("applied", "feet", "factor"),
    [
        (effect(2, -10, SPEEDS), -10, None),
        (effect("add", "+10", ["bonus"]), 10, None),
        (effect("subtract", 5, ["speeds.walk"]), -5, None),
        (effect(1, 0.5, SPEEDS), 0, "half"),
        (effect("multiply", 2), 0, "double"),
        (effect("multiply", 0.5, ["multiplier"]), 0, "half"),
        (effect(3, 0, SPEEDS), 0, "zero"),
        (effect("override", 0), 0, "zero"),
        (effect(4, 40), 10, None),
        (effect(5, 20), -10, None),
    ],
)
def test_an_effect_counts_once(applied, feet, factor):
    assert changes(creature(effects=[applied, applied])) == [("homebrew", feet, factor)]


@pytest.mark.parametrize("applied", [effect(4, 30), effect(4, 60, ["fly"]), effect(5, "true", ["hover"])])
def test_what_leaves_walking_alone_is_no_change(applied):
    assert changes(creature(effects=[applied])) == []


def test_an_absurd_speed_is_capped():
    fast = creature(base={"walk": 1e9, "fly": 1e9})
    assert (fast.speed, fast.top_speed) == (1e6, 1e6)


def test_metres():
    metric = creature(
        base={"walk": 9}, units="m", effects=[effect(2, 3), effect(2, 10, source="longstrider")]
    )
    assert (metric.speed, changes(metric)) == (30, [("homebrew", 10, None), ("longstrider", 10, None)])


def test_the_lethargy_of_haste_is_not_haste():
    assert changes(creature(effects=[effect(3, 0, source="haste")])) == [("haste", 0, "zero")]
    assert changes(creature(effects=[{"source": "haste"}])) == [("haste", 0, "double")]


@pytest.mark.parametrize(
    ("summary", "expected"),
    [
        ({"exhaustion": 3}, [("exhaustion", -15, None)]),
        ({"exhaustion": 1, "legacy": True}, []),
        ({"exhaustion": 2, "legacy": True}, [("exhaustion", 0, "half")]),
        ({"exhaustion": 5, "legacy": True}, [("exhaustion", 0, "zero")]),
        ({"exhaustion": 3, "immune": ["exhaustion"]}, []),
        ({"statuses": ("encumbered", "heavilyEncumbered")}, [("encumbrance", -20, None)]),
    ],
)
def test_exhaustion_and_encumbrance(summary, expected):
    assert changes(creature(**summary)) == expected


def test_statuses():
    assert creature(("grappled", "prone"), immune=["grappled"]).statuses == ("prone",)
    assert creature(base={"walk": 5, "fly": 30}).statuses == ("flying",)
    assert creature(("hovering",)).statuses == ("hovering", "flying")
    fallen = creature(("prone",), base={"fly": 50}, now={}, hover=True)
    assert (fallen.statuses, fallen.speed, fallen.top_speed) == (("prone",), 0, 50)


def test_traits():
    assert creature(features=["flyby"], senses=["darkvision", "blindsight"]).traits == (
        "darkvision",
        "blindsight",
        "flyby",
    )
    assert creature(effects=[{"source": "slow"}], ignores=["all"]).traits == (
        "no_reactions",
        "ignores_terrain",
    )
    assert creature(summon="spiritual-weapon", hp=1).traits == ("marker",)
    assert creature(summon="find-familiar", hp=1).traits == ()


@pytest.mark.parametrize(("level", "size"), [(6, 10), (18, 30)])
def test_a_paladins_aura_grows(level, size):
    [aura] = creature(features=["aura-of-protection"], levels=[["paladin", level]]).auras
    assert (aura.size, aura.affects) == (size, "allies")


def test_a_bad_value_names_its_field():
    with pytest.raises(FieldError, match=r"effects\[0\]\.changes\[0\]\.value: @scale\.x\.y is not known"):
        creature(effects=[effect(2, "@scale.x.y")])


def test_an_exported_hero():
    def quick(value):
        return [
            {
                "transfer": True,
                "changes": [{"key": "system.attributes.movement.walk", "mode": 2, "value": value}],
            }
        ]

    scale = {
        "configuration": {
            "identifier": "unarmored-movement",
            "scale": {"2": {"value": 10}, "6": {"value": 15}},
        }
    }
    hero = actor(
        "Perrin",
        class_("monk", 7, scale),
        item("halfling", "race", {}, movement={"walk": "25"}),
        item("unarmored-movement", activities={}) | {"effects": quick("@scale.monk.unarmored-movement")},
        item("boots", "equipment", {}, equipped=False) | {"effects": quick("30")},
        item("gift", activities={}) | {"effects": quick("@flags.unknown")},
        JAVELIN,
        JAVELIN,
        FIREBALL,
        attributes={"init": {"bonus": "@prof"}},
        abilities={"dex": {"value": 17}},
    )
    character = character_of(hero | {"img": "perrin.webp"})
    assert (character.portrait, character.initiative, character.creature.speed) == ("perrin.webp", 6, 25)
    assert changes(character.creature) == [("unarmored-movement", 15, None)]
    assert [str(error.cause) for error in character.unread] == ["@flags.unknown is not known"]


@pytest.mark.parametrize(
    ("summary", "statuses"),
    [
        ({"hp_left": 1}, ()),
        ({"hp_left": 0}, ("dead",)),
        ({"hp_left": 0, "statuses": ("unconscious",)}, ("unconscious",)),
        ({"hp_left": 0, "type": "character", "failures": 2}, ("unconscious",)),
        ({"hp_left": 0, "type": "character", "failures": 3}, ("dead",)),
        ({"hp_left": 0, "hp": 0}, ()),
    ],
)
def test_at_no_hit_points(summary, statuses):
    assert creature(**{"hp": 7} | summary).statuses == statuses


def test_an_exported_caster_is_not_under_the_spell_they_concentrate_on():
    haste = item("haste", "spell") | {"_id": "hasteSpell000000"}
    effect = {"name": "Haste", "origin": "Actor.caster0000000000.Item.hasteSpell000000"}
    hasted, casting = (
        character_of(actor("A", haste) | {"effects": [effect | {"statuses": statuses}]}).creature
        for statuses in ([], ["concentrating"])
    )
    assert (changes(hasted), changes(casting)) == ([("haste", 0, "double")], [])


@pytest.mark.parametrize(
    ("value", "shown", "feet", "factor"),
    [
        ("-10", 20, -10, None),
        ("+ 10", 40, 10, None),
        ("*0", 0, 0, "zero"),
        ("0", 0, 0, "zero"),
        ("/2", 15, 0, "half"),
        ("*2", 60, 0, "double"),
        ("20", 20, -10, None),
    ],
)
def test_daes_change_to_every_speed(value, shown, feet, factor):
    live = creature(effects=[effect(0, value, ["all"])], now={"walk": shown})
    change = {"key": "system.attributes.movement.all", "mode": 0, "value": value}
    stored = character_of(actor("A") | {"effects": [{"_id": "homebrew", "changes": [change]}]}).creature
    assert changes(live) == changes(stored) == [("homebrew", feet, factor)]


HALVED = effect(1, 0.5, source="mire")


@pytest.mark.parametrize(
    ("summary", "expected"),
    [
        ({"now": {"walk": 20}}, [("sheet", -10, None)]),
        ({"now": {}}, [("sheet", 0, "zero")]),
        ({"now": {"walk": 15}}, [("sheet", 0, "half")]),
        ({"now": {"walk": 6}, "base": {"walk": 9}, "units": "m"}, [("sheet", -10, None)]),
        ({"now": {}, "base": {"fly": 50}}, [("sheet", 0, "zero")]),
        ({"now": {}, "statuses": ("grappled",)}, []),
        ({"now": {"walk": 30}, "statuses": ("stunned",), "legacy": True}, [("stunned", 0, "zero")]),
        ({"now": {"walk": 30}, "statuses": ("stunned",)}, []),
        ({"now": {"walk": 10}, "effects": [HALVED]}, [("mire", 0, "half"), ("sheet", -10, None)]),
        ({"now": {"walk": 12}, "base": {"walk": 25}, "effects": [HALVED]}, [("mire", 0, "half")]),
        # What the sheet does not show has not happened.
        ({"now": {"walk": 30}, "effects": [HALVED]}, []),
        ({"now": {"fly": 10}, "effects": [effect(5, 0)]}, []),
        # The sheet stacks what the rules count once, and lacks what only the catalogue knows.
        ({"now": {"walk": 50}, "effects": [effect(2, 10)] * 2}, [("homebrew", 10, None)]),
        ({"now": {"walk": 30}, "effects": [{"source": "haste-legacy"}]}, [("haste", 0, "double")]),
        ({"now": {"walk": 20}, "effects": [{"source": "Raggio di gelo"}]}, [("ray-of-frost", -10, None)]),
    ],
)
def test_the_sheets_speed_wins(summary, expected):
    assert changes(creature(**summary)) == expected


@pytest.mark.parametrize(
    ("summary", "traits"),
    [
        ({"base": {"walk": 30, "fly": 20}}, ("flies",)),
        ({"now": {"walk": 30, "fly": 60}, "hover": True}, ("flies", "hovers")),
        ({"features": ["sentinel-legacy", "polearm-master"]}, ("sentinel", "polearm")),
        ({"features": ["sentinel-at-deaths-door", "Volo sfuggente"]}, ("flyby",)),
        ({"features": ["crossbow-expert"]}, ("close_shot",)),
        ({"features": ["spell-sniper"]}, ("sure_spell",)),
        ({"features": ["sharpshooter"]}, ("long_shot", "sure_shot", "close_shot")),
        ({"features": ["sharpshooter-2014"]}, ("long_shot", "sure_shot")),
        ({"features": ["sharpshooter"], "legacy": True}, ("long_shot", "sure_shot")),
        ({"features": ["sharpshooter-2024"], "legacy": True}, ("long_shot", "sure_shot", "close_shot")),
        (
            {"items": [{"source": "x", "override": {"format": 2, "owner": {"traits": ["polearm"]}}}]},
            ("polearm",),
        ),
        ({"summon": "Arma spirituale"}, ("marker",)),
    ],
)
def test_flight_and_feats(summary, traits):
    assert creature(**summary).traits == traits


def test_a_lair_stays_one_and_banishment_banishes():
    described = Creature("a", "b", traits=("lair", "flyby"))
    describe(described, ActorSummary())
    assert described.traits == ("lair",)
    assert creature(effects=[{"source": "banishment"}]).statuses == ("banished",)


def test_an_aura_has_its_items_name():
    feature = item("aura-of-protection", activities={}) | {"name": "Aura di protezione"}
    assert character_of(actor("A", feature)).creature.auras[0].name == "Aura di protezione"
    assert creature(features=["aura-of-protection"]).auras[0].name == "Aura of protection"
