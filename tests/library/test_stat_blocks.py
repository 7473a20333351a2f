"""Scores, defences, Multiattack and counters. The figures expected are those that the SRD prints."""

import copy

import msgspec
import pytest

from mischia.dnd5e.stored import Library, uses_of
from mischia.host.members import Member
from mischia.library import multiattack, shelves
from mischia.library.members import member
from support.exports import activity, actor, class_, item, spell


def stored(key):
    return copy.deepcopy(shelves.entries()[key.replace("/", "/npc/")].document)


def read(document):
    return msgspec.convert(member(document, Library(shelves.spells()))[0] | {"id": "it"}, Member)


def gear(creature, name):
    return next(each for each in creature.items if each.name == name)


def counters(creature):
    return {each.id: (each.most, each.returns) for each in creature.counters}


def test_a_dragon_has_its_stat_block_and_starts_on_the_ground():
    dragon = read(stored("2024/adult-red-dragon"))
    assert [*dragon.scores.values()] == [27, 10, 25, 16, 13, 23]
    assert (dragon.saves, dragon.immunities, dragon.size) == ({"dex": 6, "wis": 7}, ("fire",), "huge")
    assert dragon.senses == {"blindsight": 60, "darkvision": 120}
    assert [(part.count, part.item) for part in dragon.multiattack] == [(3, "Rend")]
    assert (dragon.statuses, "flies" in dragon.traits) == ((), True)
    by_id = {each.id: each for each in dragon.counters}
    assert (by_id["legendary"].most, by_id["resistance"].most) == (3, 3)
    assert by_id[gear(dragon, "Fire Breath").spends].recharge == 5
    assert by_id[gear(dragon, "Fireball").spends].name == "Fireball"
    assert (gear(dragon, "Pounce").spends, gear(dragon, "Rend").spends) == ("legendary", None)


@pytest.mark.parametrize(
    ("key", "name", "figures"),
    [
        ("2014/adult-red-dragon", "Tail Attack", (15, 14, "2d8+8 bludgeoning", "legendary")),
        ("2014/ancient-gold-dragon", "Tail Attack", (20, 17, "2d8+10 bludgeoning", "legendary")),
        ("2024/ancient-black-dragon", "Rend", (15, 15, "2d8+8 slashing + 2d8 acid", None)),
        ("2024/ancient-green-dragon", "Rend", (15, 15, "2d8+8 slashing + 3d6 poison", None)),
        ("2024/aboleth", "Lash", (15, 9, "2d6+5 bludgeoning", "legendary")),
        ("2024/jackal", "Bite", (5, 1, "1d4-1 piercing", None)),
    ],
)
def test_the_printed_figure_wins(key, name, figures):
    found = gear(read(stored(key)), name)
    assert (found.range, found.to_hit, found.damage, found.spends) == figures


def test_a_renamed_copy_is_corrected_but_for_what_the_gm_has_changed():
    elk = stored("2024/elk")
    elk |= {
        "name": "Old Antlers",
        "_id": "mine",
        "_stats": {"compendiumSource": f"Compendium.x.{elk['_id']}"},
    }
    assert read(elk).ac == 10
    elk["system"]["attributes"]["ac"] = {"calc": "flat", "flat": 15}
    assert read(elk).ac == 15


def test_a_magic_weapon_gets_through_a_golems_immunity():
    golem, knight = read(stored("2014/stone-golem")), read(stored("2014/knight"))
    assert ("slashing" in golem.immunities, golem.bypassed_by) == (True, ("magic", "adamantine"))
    assert (gear(golem, "Slam").bypasses, gear(knight, "Greatsword").bypasses) == (("magic",), ())


def test_a_monster_that_casts_with_slots():
    mage = read(stored("2014/mage"))
    assert (mage.level, [each.most for each in mage.counters]) == (9, [4, 3, 3, 3, 1])
    assert [gear(mage, name).spends for name in ("Fireball", "Fire Bolt")] == ["slot-3", None]


def caster(progression, levels, rules="2014"):
    found = class_(progression, levels)
    found["system"] |= {"spellcasting": {"progression": progression}, "source": {"rules": rules}}
    return found


@pytest.mark.parametrize(
    ("classes", "slots"),
    [
        ([caster("full", 5)], [4, 3, 2]),
        ([caster("full", 20)], [4, 3, 3, 3, 3, 2, 2, 1, 1]),
        ([caster("half", 1)], []),
        ([caster("half", 1, "2024")], [2]),
        ([caster("half", 5)], [4, 2]),
        ([caster("half", 5), caster("full", 1)], [4, 2]),
        ([caster("third", 7)], [4, 2]),
    ],
)
def test_a_characters_slots_follow_its_classes(classes, slots):
    assert [each.most for each in read(actor("Hero", *classes)).counters] == slots


def test_a_warlock_casts_at_the_level_of_its_pact():
    hands = shelves.entries()["2024/spell/burning-hands"].document
    warlock = read(actor("Hero", caster("pact", 5), hands))
    (cast,) = warlock.items
    assert (warlock.level, counters(warlock)) == (5, {"pact": (2, "short")})
    assert (cast.spell_level, cast.damage, cast.spends) == (3, "5d6 fire", "pact")


def test_features_share_the_uses_of_the_item_that_they_name():
    pool = item("focus", activities={}, uses={"max": "@details.level", "recovery": [{"period": "sr"}]})
    draws = {"targets": [{"type": "itemUses", "target": "feat:focus", "value": "2"}]}
    palm = item("palm", activities=activity(range={"value": 30, "units": "ft"}, consumption=draws))
    monk = read(actor("Hero", class_("monk", 6), pool, palm, spell("ray", 1, 60)))
    assert counters(monk) == {"focus": (6, "short")}
    assert [(each.spends, each.cost) for each in monk.items] == [("focus", 2), (None, 1)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The Claw Fiend makes three attacks: one with its horn and two with its claws.", "1 Horn, 2 Claw"),
        ("It makes two attacks, using Claw or Sling in any combination.", "2 Claw/Sling"),
        ("It makes 2 Claw attacks or uses Sling twice.", "2 Claw, or 2 Sling"),
        ("It makes four Claw attacks. It can replace one attack with a use of Sling.", "4 Claw"),
        ("It makes two melee attacks or two ranged attacks.", "2 "),
        ("It makes as many Horn attacks as it has heads.", "5 Horn"),
        ("It makes 1d4 Claw attacks.", "1d4 Claw"),
        ("Effettua due attacchi.", ""),
    ],
)
def test_a_multiattack_is_read_as_counts(text, expected):
    parts = multiattack.counted(text, ["Claw", "Horn", "Sling"])
    written = (f"{'or ' * it.instead}{it.dice or it.count} {'/'.join([it.item, *it.others])}" for it in parts)
    assert ", ".join(written) == expected


def test_an_exports_multiattack_follows_its_links():
    horn = item("horn") | {"_id": "h1"}
    twice = item("multiattack", description={"value": "<p>It makes two [[/item .h1]] attacks.</p>"})
    assert [(it.count, it.item) for it in read(actor("Beast", twice, horn)).multiattack] == [(2, "Horn")]


@pytest.mark.parametrize(
    ("key", "identifier", "feet"),
    [("2014/adult-red-dragon", "tail-attack", 15), ("2024/ancient-gold-dragon", "rend", 15)],
)
def test_a_dragon_has_its_printed_reach_in_foundry_too(key, identifier, feet):
    assert {use.ability.range for use in uses_of(stored(key)) if use.identifier == identifier} == {feet}
