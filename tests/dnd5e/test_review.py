"""Checking the party: what is listed, and that each fix settles it."""

import msgspec
import pytest

from mischia.advise import advise
from mischia.dnd5e import ability_of
from mischia.dnd5e.stored import uses_of
from mischia.dnd5e.summaries import ItemSummary
from mischia.handlers.check import respond
from mischia.protocol.validate import plain
from mischia.resolve import resolve
from mischia.rules.bands import convert
from mischia.words import text
from support.exports import CLOUDKILL, FIREBALL, JAVELIN, activity, area, feet, item, spell, weapon


def summary(document):
    return msgspec.to_builtins(uses_of(document)[0].summary)


def homebrew(description, kind="save", **fields):
    return summary(item("homebrew", activities=activity(kind, **fields), description={"value": description}))


def check(*items):
    return plain(respond({"protocol": 1, "id": "c", "items": items}))["findings"]


def fixed(given, fix):
    settings = {"id": "a", "checked": True, **fix.get("settings", {})}
    return given | {"override": {"format": 3, "activities": [settings]}}


def bands(given):
    ability = ability_of(msgspec.convert(given, ItemSummary))
    now = convert(ability)
    return now.range, now.area, now.melees, *ability.traits


LASTING = {"target": area("sphere", 20), "duration": {"value": 1, "units": "minute"}, "range": feet(60)}
PLAIN = homebrew("Each creature in a 30-foot cone is pushed 10 feet away.")
UNCLEAR = homebrew("Each creature in a 15-foot cone or a 60-foot line must save.")


def test_what_is_known_is_not_listed():
    assert check(*map(summary, (FIREBALL, CLOUDKILL, JAVELIN)), homebrew("It hurts.")) == [None] * 4


def thrown():
    says = {"value": "Melee or Ranged Weapon Attack: reach 5 ft. or range 20/60 ft."}
    return summary(weapon("cleaver", "natural", {}, "melee", description=says))


def overridden_to_self():
    listed = activity("utility", range={"units": "self", "override": True})
    return summary(spell("untie", 1, 60, activities=listed))


GLARE = homebrew("A creature within 60 feet of the hag must save.")
HIT = "When you hit with a melee weapon, the target is pushed 5 feet away."
AURA = "A sphere with a 30-foot radius, centered on you, glows. A foe that ends its turn in the sphere burns."


@pytest.mark.parametrize(
    ("given", "reasons", "likeliest"),
    [
        (UNCLEAR, "doubt_area", ("self", "melee", 1)),
        (homebrew("", range={"units": "spec"}), "range_gm", ("self", "none", None)),
        (homebrew("", range=feet("@scale.x.y")), "gm_reference", ("self", "none", None)),
        (homebrew("", target=area("blob", 5)), "area_shape", ("self", "melee", None)),
        (homebrew("All enemies in the blast.", range=feet(30)), "doubt_area", ("near", "melee", None)),
        (GLARE, "doubt_range", ("near", "none", None)),
        (homebrew("Una creatura entro 18 metri deve tirare."), "doubt_range", ("near", "none", None)),
        (homebrew(HIT, range={"units": "any"}), "doubt_range", ("melee", "none", None, "push")),
        (overridden_to_self(), "doubt_spell_range", ("near", "none", None)),
        (thrown(), "doubt_range", ("near", "none", None)),
        (homebrew("Gittata 18/36 m.", "attack", range=feet(120)), "doubt_range", ("near", "none", None)),
        (
            homebrew("A 20-foot-radius sphere at a point within 120 feet.", target=area("sphere", 20)),
            "doubt_range",
            ("far", "zone", None),
        ),
        (
            homebrew("Target one creature within 20 feet.", target=area("radius", 20)),
            "doubt_range",
            ("near", "none", None),
        ),
        (
            homebrew("It sheds bright light in a 20-foot radius.", "utility", target=area("radius", 20)),
            "doubt_area",
            ("self", "none", None),
        ),
        (homebrew(AURA, "utility"), "doubt_area", ("self", "zone", None, "aura")),
        (homebrew("It is pushed away.", "utility"), "doubt_push", ("melee", "none", None, "push")),
        (homebrew("You may grapple it.", range=feet(5)), "doubt_grapple", ("melee", "none", None, "grapple")),
        (homebrew("Both teleport.", "utility"), "doubt_teleport", ("self", "none", None, "teleport")),
        (
            homebrew("Ti muovi senza provocare attacchi di opportunità.", "utility"),
            "doubt_safe_move",
            ("self", "none", None, "free_move", "disengage"),
        ),
        (homebrew("You take the Dash action.", "utility"), "doubt_dash", ("self", "none", None, "dash")),
        (homebrew("As a reaction, you duck.", "utility"), "doubt_reaction", ("self", "none", None)),
        (
            homebrew("The area is difficult terrain.", **LASTING),
            "doubt_lasting",
            ("near", "zone", None, "zone", "difficult"),
        ),
        (
            homebrew("A foe within 30 feet is pulled 20 feet toward you.", "utility"),
            "doubt_range doubt_pull",
            ("near", "none", None, "pull"),
        ),
    ],
)
def test_one_click_settles_a_doubt(given, reasons, likeliest):
    [finding] = check(given)
    assert ([note["code"] for note in finding["why"]], finding["doubtful"]) == (reasons.split(), True)
    assert bands(fixed(given, finding["fixes"][0])) == likeliest
    for fix in finding["fixes"]:
        assert not ability_of(msgspec.convert(fixed(given, fix), ItemSummary)).doubt
        assert check(fixed(given, fix)) == [None]
        for label in fix["labels"]:
            assert text(f"notes.{label['code']}", "it", metres=1, **label.get("values", {}))


def test_the_question_quotes_the_sentence():
    [finding] = check(
        homebrew("<p>She stares. A creature within <b>60 ft.</b> of her must save. It hurts.</p>")
    )
    assert finding["why"][0]["name"] == "A creature within 60 ft. of her must save"


def test_a_weapon_answered_as_thrown_still_strikes():
    answered = fixed(thrown(), check(thrown())[0]["fixes"][0])
    ability = ability_of(msgspec.convert(answered, ItemSummary))
    assert (ability.reach, ability.range, ability.long_range) == (5, 20, 60)


def test_a_length_that_another_activity_has_raises_no_doubt():
    listed = {"a": activity("utility"), "b": activity("utility", range=feet(60))}
    says = {"value": "You recharge the rod, or mark a creature within 60 feet."}
    assert [use.ability.doubt for use in uses_of(item("rod", activities=listed, description=says))] == [
        False
    ] * 2


def test_a_setting_on_the_sheet_settles_its_own_doubt_only():
    given = homebrew("A foe within 30 feet is pulled 20 feet toward you.", "utility")
    [finding] = check(given | {"override": {"format": 2, "range": "near"}})
    assert [note["code"] for note in finding["why"]] == ["doubt_pull"]


def test_a_confirmed_reading_holds_without_the_description():
    [finding] = check(PLAIN)
    [confirm] = finding["fixes"]
    assert not finding["doubtful"]
    assert bands(fixed(PLAIN, confirm) | {"text": ""}) == bands(PLAIN) == ("self", "zone", 1, "push")


def test_an_unreadable_item_spoils_no_other():
    broken, fine = check({"name": "Odd", "range": {"value": 5, "units": "cubits"}}, summary(FIREBALL))
    assert "cubits" in broken["why"][0]["name"]
    assert fine is None


TABLE = {
    "zones": [{"id": "hall", "adjacent": ["yard"]}, {"id": "yard"}],
    "creatures": [
        {"id": "hero", "side": "party", "zone": "hall"},
        {"id": "orc", "side": "foes", "zone": "yard"},
    ],
}


def use_on_the_far_orc(given):
    event = {"type": "use", "actor": "hero", "at": ["orc"], "dnd5e": given}
    return resolve(
        {"protocol": 1, "id": "u", "by": "player", "owns": ["hero"], "table": TABLE, "event": event}
    )


@pytest.mark.parametrize("given", [GLARE, homebrew("You may grapple it.", range=feet(5))])
def test_a_players_use_is_refused_only_once_the_gm_has_answered(given):
    reply = use_on_the_far_orc(given)
    assert (reply["kind"], reply["gm"]["targets"]) == ("done", ["orc"])
    told = ["in_doubt" in [note["code"] for note in reply[who]["notes"]] for who in ("gm", "players")]
    assert told == [True, False]
    assert use_on_the_far_orc(fixed(given, check(given)[0]["fixes"][0]))["code"] == "out_of_range"


def test_an_unreadable_item_spoils_no_other_in_the_advisers_list():
    items = [{"dnd5e": {"range": {"value": 5, "units": "cubits"}}}, {"dnd5e": summary(FIREBALL)}]
    query = {"type": "now", "actor": "hero", "items": items}
    reply = advise({"protocol": 1, "id": "n", "table": TABLE, "query": query})
    assert [each["range"] for each in reply["items"]] == ["gm", "far"]
