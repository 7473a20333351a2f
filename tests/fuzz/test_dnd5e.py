"""Sound dnd5e fields are always read. Others give an answer within bounds, or an error that names one."""

import json
import operator
import re

import msgspec
from hypothesis import example, given, settings
from hypothesis import strategies as st

from mischia.convert import lines, output, sheet
from mischia.dnd5e import FieldError, ability_of, catalogue, describe
from mischia.dnd5e.formulas import MAX_VALUE, evaluate, substitute
from mischia.dnd5e.review import review
from mischia.dnd5e.stored import Library, character_of
from mischia.dnd5e.summaries import ActorSummary, ItemSummary, Measure
from mischia.host.members import Member
from mischia.library.members import member
from mischia.rules.ability import Ability
from mischia.rules.facts import Creature
from support.exports import CLOUDKILL, JAVELIN, activity, actor, breath, class_, feet, item
from support.selection import cases

fuzz = settings(max_examples=cases("MISCHIA_FUZZ", 700) // 7)  # the inputs in all

PIECES = [*"0129+-*/%(),. e[]@", "**", "pow(", "min(", "floor(", "@item.level", "@x", "1d6", "99999", "ft"]
FORMULAS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
NUMBERS = st.sampled_from([0, 1, -1, 0.5, 5, 30, 99, 100, 1e9, -1e9, 1e-9])
WORDS = st.sampled_from(
    ["", "ft", "mi", "km", "self", "spec", "cone", "radius", "cast", "forward", "attack", "spell"]
)
JUNK = st.recursive(
    st.none() | st.booleans() | NUMBERS | WORDS | FORMULAS | st.sampled_from([10**400, "x" * 600, "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["value", "type", "1"]), inner)
    ),
    max_leaves=3,
)
VALUE = NUMBERS | FORMULAS
SOUND_VALUE = st.integers(0, 600) | st.sampled_from([1.5, "", "30", "20 * (3)", "floor(15 / 2)"])
SOUND_UNITS = st.sampled_from(["ft", "m"])
IDENTIFIERS = st.sampled_from(["", *catalogue.rows(spells=True), *catalogue.rows(spells=False)])

ADVANCEMENT = {
    "_id": "g",
    "level": 3,
    "configuration": {
        "identifier": "pace",
        "scale": {"1": {"value": 10}},
        "items": [{"uuid": "a.b"}],
        "choices": {"3": {}},
    },
    "value": {"added": {"3": {"frost-spit": "u"}}},
}
CHANGE = {"key": "system.attributes.movement.walk", "mode": 2, "value": "@scale.monk.pace"}
OVERRIDE = {"format": 1, "range": "near", "owner": {"aura": "zone"}, "activities": [{"id": "a", "melees": 2}]}
HERO = actor(
    "Mira",
    CLOUDKILL,
    JAVELIN,
    class_("monk", 5, ADVANCEMENT),
    breath() | {"effects": [{"name": "Pace", "transfer": True, "changes": [CHANGE]}]},
    item(
        "wand",
        "consumable",
        activity("cast", spell={"uuid": "a.phbsplFogCloud00", "level": 4}, range=feet(5)),
    ),
    item("charm", activities={"a": activity(), "b": activity("forward", activity={"id": "a"})})
    | {"flags": {"mischia": {"override": OVERRIDE}}},
    {
        "name": "Old",
        "type": "spell",
        "system": {"level": 1, "range": feet(30), "target": feet(9, type="cone")},
    },
    abilities={"dex": {"value": 14}},
)


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


def some(**fields):
    return st.fixed_dictionaries({}, optional=fields)


def assert_fits(value, kind):
    assert msgspec.convert(msgspec.to_builtins(value), kind) == value


def assert_names_a_value(error, fields):
    """The error's path leads to something that was sent."""
    for key in re.findall(r"\w+", error.field):
        fields = fields[int(key) if key.isdecimal() else key]
    assert not isinstance(fields, dict | list)


def worked_out(formula):
    return evaluate(substitute(formula, {"item.level": 3}.get), "size")


def combined(left, sign, right):
    template, work = OPERATIONS[sign]
    return template.format(left[0], right[0]), work(left[1], right[1])


OPERATIONS = {
    "+": ("({} + {})", operator.add),
    "-": ("({}- {})", operator.sub),
    "*": ("{} * {}", operator.mul),
    "min": ("min({}, {})", min),
    "half": ("floor(({} + {}) / 2)", lambda left, right: (left + right) // 2),
}
SUMS = st.recursive(
    st.integers(0, 30).map(lambda number: (str(number), number)) | st.just(("@item.level", 3)),
    lambda inner: st.builds(combined, inner, st.sampled_from([*OPERATIONS]), inner),
    max_leaves=5,
)
"""Pairs of a formula and its value."""


@fuzz
@given(SUMS)
def test_arithmetic_is_worked_out(pair):
    formula, value = pair
    assert worked_out(formula) == value


@fuzz
@given(FORMULAS | st.text(max_size=10))
def test_any_formula_is_a_bounded_number_or_an_error(formula):
    try:
        value = worked_out(formula)
    except FieldError as error:
        assert error.field == "size"
    else:
        assert abs(value) <= MAX_VALUE if formula.strip() else value is None


@fuzz
@given(st.lists(st.tuples(st.integers(0, len(list(slots(HERO))) - 1), JUNK), min_size=1, max_size=4))
@example(damage=[])
def test_stored_documents(tmp_path_factory, damage):
    document = json.loads(json.dumps(HERO))
    places = list(slots(document))
    for index, junk in damage:
        parent, key = places[index]
        parent[key] = junk
    path = tmp_path_factory.getbasetemp() / "fuzzed.json"
    path.write_text(json.dumps(document))
    errors = []
    converted = list(lines.convert([str(path)], errors.append))
    assert converted or errors
    assert all(line.isprintable() for line in output.listing(converted, "it"))
    for each in converted:
        try:
            character = character_of(each.document)
            assert_fits(character.creature, Creature)
            msgspec.convert(member(each.document, Library())[0] | {"id": "it"}, Member)
            sheet.write(path.with_suffix(".html"), converted, "en", errors.append)
        except FieldError as error:
            errors.append(error)
    assert damage or not errors


def item_summaries(value, units):
    return some(
        identifier=IDENTIFIERS,
        type=WORDS,
        kind=WORDS | st.sampled_from(["save", "teleport"]),
        range=some(value=value, units=units),
        template=some(type=WORDS, size=value, count=value, units=units),
        affects=some(type=WORDS, count=value),
        duration=some(value=value, units=st.sampled_from(["day", "second", "inst"])),
        weapon=some(value=value, long=value, reach=value, units=units, overridden=st.booleans()),
        level=st.integers(0, 99),
        requirements=FORMULAS,
    )


def actor_summaries(value, units):
    change = st.fixed_dictionaries(
        {"key": st.sampled_from(["walk", "bonus", "multiplier"]), "mode": st.integers(0, 6), "value": value}
    )
    effect = st.fixed_dictionaries({"source": IDENTIFIERS, "changes": st.lists(change, max_size=3)})
    return some(
        base=some(walk=value, fly=value),
        now=some(walk=value, fly=value),
        units=units,
        exhaustion=st.integers(0, 99),
        effects=st.lists(effect, max_size=3),
    )


def read_item(fields):
    ability = ability_of(msgspec.convert(fields, ItemSummary))
    assert_fits(ability, Ability)
    return ability


def read_actor(fields):
    creature = Creature("a", "b")
    describe(creature, msgspec.convert(fields, ActorSummary))
    assert_fits(creature, Creature)
    return creature


@fuzz
@given(item_summaries(SOUND_VALUE, SOUND_UNITS))
def test_a_sound_item_is_read_and_keeps_its_level(fields):
    assert read_item(fields).spell_level == fields.get("level")


@fuzz
@given(item_summaries(VALUE, WORDS))
def test_any_item_is_read_or_its_bad_value_is_named(fields):
    try:
        read_item(fields)
    except FieldError as error:
        assert_names_a_value(error, fields)


@fuzz
@given(actor_summaries(SOUND_VALUE, SOUND_UNITS), st.integers(1, 40))
def test_a_sound_actor_is_read_and_keeps_its_own_speed(fields, squares):
    walk = squares * {"ft": 5, "m": 1.5}[fields.get("units", "ft")]
    fields["base"] = fields.get("base", {}) | {"walk": walk}
    assert read_actor(fields).speed == squares * 5


@fuzz
@given(actor_summaries(VALUE, WORDS))
def test_any_actor_is_read_or_its_bad_value_is_named(fields):
    try:
        read_actor(fields)
    except FieldError as error:
        assert_names_a_value(error, fields)


PHRASES = [
    "each creature",
    "in a",
    "within",
    "15-foot",
    "0 ft",
    "4,5 m",
    "999999 miles",
    "cone",
    "sfera",
    "radius",
]
PHRASES += [
    "of you",
    "a point",
    "pushed",
    "away",
    "you teleport up to",
    ".",
    "<p>",
    "[[x]]",
    "difficult terrain",
]


@fuzz
@given(
    st.lists(st.sampled_from(PHRASES), max_size=12).map(" ".join),
    st.sampled_from(["save", "attack", "utility", "summon"]),
    st.builds(Measure, SOUND_VALUE, SOUND_UNITS | st.sampled_from(["self", "spec", "touch"])),
)
def test_any_description_gives_an_ability_and_fixes_that_fit_the_wire(text, kind, range_):
    summary = ItemSummary(activity="a", kind=kind, range=range_, text=text, concentration=True)
    finding = review(summary)
    for value in (ability_of(summary), *(finding.fixes if finding else ())):
        assert msgspec.convert(msgspec.to_builtins(value), type(value)) == value
