"""What is read from a description, what is doubted, and what is passed over."""

import re

import pytest

from mischia.dnd5e import phrases, prose
from mischia.dnd5e.stored import uses_of
from mischia.dnd5e.summaries import MAX_TEXT
from support.exports import activity, area, feet, item, spell

SELF = {"units": "self"}


def described(text, kind="save", range_=SELF, **fields):
    document = item(
        "homebrew", activities=activity(kind, range=range_, **fields), description={"value": text}
    )
    [use] = uses_of(document)
    return use.ability, [note.code for note in use.why]


@pytest.mark.parametrize(
    ("text", "range_", "expected"),
    [
        ("Each creature in a 15-foot cone must save.", SELF, ("self", "cone", 15)),
        ("<p>Each creature in a <b>60-ft.</b> Emanation saves.</p>", SELF, ("self", "emanation", 60)),
        ("It spits a line that is 30&nbsp;feet long and 5 feet wide.", SELF, ("self", "line", 30)),
        ("Each creature in a 5-foot-wide, 60-foot-long Line saves.", feet(60), ("self", "line", 60)),
        ("Every creature within 10 ft. of you must save.", feet(10), ("self", "emanation", 10)),
        ("Each enemy within 20 feet of that point saves.", feet(90), (90, "sphere", 20)),
        ("Pick a point within 60 feet. All creatures in a 10' cube save.", SELF, (60, "cube", 10)),
        ("Ogni creatura in una sfera del raggio di 6 metri tenta un TS.", feet(150), (150, "sphere", 20)),
        ("Soffia fuoco in un cono di 4,5 m.", SELF, ("self", "cone", 15)),
        ("Tutte le creature in una linea larga 1,5 m e lunga 18 m.", SELF, ("self", "line", 60)),
        ("Ogni creatura entro 3 metri dall\u2019incantatore è colpita.", SELF, ("self", "emanation", 10)),
        ("Un cubo con spigolo di 6 metri. Le creature nel cubo cadono.", feet(60), (60, "cube", 20)),
    ],
)
def test_a_plain_area_is_read(text, range_, expected):
    ability, why = described(text, range_=range_)
    assert ((ability.range, ability.shape, ability.size), why) == (expected, ["text_area"])


@pytest.mark.parametrize(
    "text",
    [
        "Each creature in a 15-foot cone or a 30-foot line must save.",
        "Each creature in a [[lookup @target.template.size]]-foot Cone must save.",
        "Each creature in a 20-foot-radius sphere must save.",  # Nothing says how far off it may be.
    ],
)
def test_an_unclear_area_is_doubted(text):
    ability, why = described(text)
    assert (ability.doubt, ability.shape, why) == (True, None, ["doubt_area"])


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Each creature in the blast saves.", "save"),
        ("On a hit, each creature within 5 feet burns.", "attack"),
    ],
)
def test_a_mere_mention_is_doubted(text, kind):
    ability, why = described(text, kind, feet(30))
    assert (ability.range, ability.shape, why) == (30, None, ["doubt_area"])


@pytest.mark.parametrize(
    "text",
    [
        "One creature within 30 feet of you must save.",
        "It sheds bright light in a 20-foot radius.",
        "Emana luce intensa in un raggio di 6 metri.",
        "An object no larger than a 5-foot cube is destroyed.",
        "On a success the target isn't pushed away.",
        "Loose objects there are pushed 10 feet away.",
        "Il bersaglio non può teletrasportarsi.",
        "The flask can be thrown up to 20 feet away.",
        "La fiala può essere scagliata fino a 6 metri di distanza.",
        "You gain a flying speed of 30 feet.",
        "You have darkvision out to 120 feet.",
        "One creature grappled by the ogre takes the damage.",
        "An ally within 5 feet of the target may help.",
        "Choose a creature within 30 feet. While it is within 5 feet of you, it has disadvantage.",
    ],
)
def test_what_is_no_area_or_move(text):
    ability, why = described(text, range_=feet(30))
    assert (ability.shape, ability.traits, why) == (None, (), [])


@pytest.mark.parametrize(
    ("text", "trait"),
    [
        ("The target is pushed up to 10 feet straight away.", "push"),
        ("Il bersaglio viene spinto di 3 metri.", "push"),
        ("The target is hurled 20 feet away.", "push"),
        ("Il bersaglio viene scagliato a 6 metri di distanza.", "push"),
        ("You pull the creature up to 10 feet closer to you.", "pull"),
        ("Il bersaglio è trascinato di 3 metri verso di te.", "pull"),
        ("The target is grappled (escape DC 13).", "grapple"),
        ("Il bersaglio è afferrato (CD 13 per sfuggire).", "grapple"),
        ("It can\u2019t take reactions until its next turn.", "no_reactions"),
        ("Il bersaglio non può effettuare reazioni.", "no_reactions"),
    ],
)
def test_a_plain_follow_up_is_offered(text, trait):
    ability, why = described(text, "attack", feet(30))
    assert (ability.traits, why) == ((trait,), [f"text_{trait}"])
    assert described(text)[1] == [f"doubt_{trait}"]  # With the range self, nothing says whom it reaches.


@pytest.mark.parametrize(
    "text",
    [
        "You teleport up to 30 feet.",
        "The imp magically teleports up to 30 feet.",
        "Ti teletrasporti fino a 9 metri.",
    ],
)
def test_the_users_teleport(text):
    ability, why = described(text, "utility")
    assert (ability.traits, ability.teleport, why) == (("teleport",), 30, ["text_teleport"])


def test_a_known_teleport_takes_its_distance_from_the_text():
    text = {"value": "The fey teleports up to 40 feet."}
    [use] = uses_of(item("teleport", activities=activity("utility", range=SELF), description=text))
    assert (use.ability.traits, use.ability.teleport) == (("teleport",), 40)


def test_anothers_teleport_is_doubted():
    ability, why = described("You teleport the target up to 30 feet.", "utility", feet(30))
    assert (ability.traits, why) == ((), ["doubt_teleport"])


def test_an_area_that_seems_to_last_is_doubted():
    lasting = {"target": area("sphere", 20), "duration": {"value": 1, "units": "minute"}}
    assert described("The area is difficult terrain.", range_=feet(60), **lasting)[1] == ["doubt_lasting"]


def test_the_fields_and_the_catalogue_come_first():
    text = "Each creature in a 60-foot cone is pushed 10 feet away."
    assert described(text, target=area("cube", 10))[0].shape == "cube"
    [bolt] = uses_of(spell("fire-bolt", 0, 120, description={"value": text}))
    assert (bolt.ability.shape, bolt.ability.traits, bolt.why) == (None, (), ())


@pytest.mark.parametrize(("name", "traits"), [("Soffio", ()), ("Repulsion Breath", ("push",))])
def test_a_known_feature_with_no_template_takes_its_area_from_the_text(name, traits):
    text = {"value": "Ogni creatura in un cono di 9 metri tenta un tiro salvezza."}
    [use] = uses_of(item("", activities=activity("save", range=SELF), description=text) | {"name": name})
    assert (use.ability.shape, use.ability.size, use.ability.traits) == ("cone", 30, traits)


def test_the_save_takes_the_area_and_the_attack_does_not():
    listed = {"hit": activity("attack", range=feet(5)), "burst": activity(range=SELF)}
    document = item(
        "staff", activities=listed, description={"value": "Each creature in a 30-foot cone saves."}
    )
    assert [(use.ability.shape, len(use.why)) for use in uses_of(document)] == [(None, 0), ("cone", 1)]


def test_no_phrase_repeats_without_a_bound():
    found = [
        *vars(phrases).values(),
        *phrases.MENTIONS.values(),
        *phrases.TRIGGERS.values(),
    ]
    patterns = [
        each.pattern for each in found + [p for _, p in phrases.MEASURES] if isinstance(each, re.Pattern)
    ]
    assert len(patterns) > 20
    for pattern in patterns:
        # Only a single word may be of any length.
        assert not re.search(r"[+*]|\{\d*,\}", re.sub(r"(\\S|\[0-9\.\]|\[a-z\])\+", "", pattern))


@pytest.mark.parametrize(
    "piece", ["<a ", "[[", "@U[", "1", "each creature ", "5 ft cone ", "\ufdfa", "#", "<!["]
)
def test_any_text_can_be_read(piece):
    assert isinstance(prose.read((piece * MAX_TEXT)[:MAX_TEXT]), prose.Prose)
