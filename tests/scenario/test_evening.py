"""Dying, maximums, counters, rests and dice, as clicks on the host that a file then replays."""

import random

import msgspec
import pytest

from mischia.files import Document
from mischia.handlers.resolve import respond
from mischia.host import dice, health
from mischia.host.clicks import Click, StoppedError
from mischia.scenario.model import Source
from mischia.scenario.parsing import parse, parse_step
from mischia.scenario.playback import play, set_up

BITE = {"name": "Bite", "range": 5, "attack": "melee", "to_hit": 5, "damage": "2d6+4 piercing + 1d6 fire"}
BREATH = {"name": "Breath", "range": 60, "dc": 13, "save": "dex", "damage": "4d6 fire", "spends": "breath"}
WAVE = {"name": "Wave", "range": "self", "area": "15 ft cube", "traits": ["push"], "damage": "2d8 thunder"}
DARTS = {"name": "Darts", "range": 120, "most": 3, "darts": 3, "damage": "1d4+1 force", "spends": "slot-1"}
BLESS = {"name": "Bless", "range": 30, "concentration": True}
CAST = {
    "mage": {
        "side": "party",
        "hp": 20,
        "ac": 14,
        "scores": {"dex": 14},
        "initiative": 20,
        "items": [WAVE | {"dc": 13, "save": "con"}, DARTS, BLESS, {"name": "Aid", "range": 30, "max_hp": 5}],
        "counters": [{"id": "slot-1", "most": 2}, {"id": "surge", "most": 1, "returns": "short"}],
    },
    "drake": {
        "side": "foes",
        "hp": 80,
        "ac": 17,
        "initiative": 10,
        "items": [BITE, BREATH],
        "resistances": ["cold"],
        "immunities": ["fire"],
        "vulnerabilities": ["thunder"],
        "counters": [
            {"id": "breath", "most": 1, "returns": "recharge", "recharge": 5},
            {"id": "legendary", "most": 3, "returns": "turn"},
        ],
    },
    "rat": {"side": "foes", "hp": 3, "initiative": 5},
}


def replayed(value):
    scenario = parse(Source("fight", Document(msgspec.json.decode(msgspec.json.encode(value)), 1)))
    fight = set_up(scenario, respond)
    list(play(scenario, fight))
    return fight


class Evening:
    def __init__(self):
        self.setting = {"creatures": CAST, "melees": [[*CAST]]}
        self.click = Click(replayed(self.setting))
        self.does({"do": "next_turn"})

    def does(self, *steps):
        for step in steps:
            self.click.play(parse_step(step, self.click.fight.table, (), clicked=True))
        return [note.code for note in self.log[-1].gm.notes] if self.log else []

    def hurts(self, target, amount, **more):
        return self.does({"do": "damage", "target": target, "amount": amount, **more})

    def uses(self, actor, item, *at):
        return self.does({"do": "use", "actor": actor, "item": item, "at": [*at]})

    def rolls(self, actor, name, *targets, **more):
        self.does({"do": "roll_blow", "actor": actor, "name": name, "targets": [*targets], **more})
        return self.click.recorded[-1].deed

    @property
    def log(self):
        return self.click.fight.position.log

    def __getitem__(self, id):
        return self.click.fight.table.creatures[id]

    def state(self, id):
        return health.left(self[id]), {*self[id].statuses}


@pytest.fixture
def fight():
    random.seed(1)
    fight = Evening()
    yield fight
    again = replayed(fight.setting | {"steps": [step.plain() for step in fight.click.recorded]})
    assert (again.table, again.position.log) == (fight.click.fight.table, fight.log)


@pytest.mark.parametrize(("type", "half", "taken"), [("cold", 1, 2), ("fire", 0, 0), ("thunder", 1, 10)])
def test_a_save_comes_before_the_defences_which_players_are_not_told(fight, type, half, taken):
    fight.hurts("drake", 11, type=type, halved=["drake"] * half)
    assert (fight["drake"].wounds, fight.log[-1].players.notes) == (taken, [])


@pytest.mark.parametrize(
    ("rolls", "state"),
    [
        ([10, 9, 19, 12], (0, {"unconscious", "prone", "stable"})),
        ([1, 9], (0, {"unconscious", "prone", "dead"})),
        ([1, 20], (1, {"prone"})),
    ],
)
def test_death_saves_are_asked_for_and_counted(fight, rolls, state):
    fight.hurts("mage", 20)
    assert fight.does({"do": "next_round"}) == ["death_save_due"]
    fight.does(*({"do": "death_save", "actor": "mage", "roll": roll} for roll in rolls))
    assert fight.state("mage") == state


def test_a_critical_hit_on_the_dying_is_two_failures(fight):
    fight.hurts("mage", 20)
    fight.does({"do": "strike", "hits": {"targets": "mage", "parts": {"amount": 1}, "critical": True}})
    assert fight["mage"].death_saves.failures == 2


@pytest.mark.parametrize(("edition", "hp"), [("2024", 1), ("2014", 0)])
def test_one_who_is_knocked_out_wakes_when_healed(fight, edition, hp):
    fight.does({"do": "options", "edition": edition})
    fight.hurts("rat", 50, knock_out=True)
    assert fight.state("rat") == (hp, {"unconscious", "prone", "stable"})
    fight.does({"do": "heal", "target": "rat", "amount": 1})
    assert fight.state("rat") == (hp + 1, {"prone"})


def test_one_who_is_knocked_out_wakes_after_a_short_rest(fight):
    fight.hurts("mage", 50, knock_out=True)
    fight.does({"do": "rest", "length": "short"})
    assert fight.state("mage") == (1, {"prone"})


def test_hit_points_and_death_agree(fight):
    dead, alive = ({"do": "status", "actor": "drake", way: ["dead"]} for way in ("add", "remove"))
    assert fight.does(dead, {"do": "heal", "target": "drake", "amount": 5}) == ["beyond_healing"]
    assert fight.state("drake") == (0, {"dead"})
    fight.does(alive)
    assert fight.state("drake") == (80, set())
    fight.hurts("drake", 70)
    fight.does({"do": "edit_creature", "id": "drake", "hp": 30})
    assert fight.state("drake") == (10, set())
    fight.does({"do": "edit_creature", "id": "drake", "wounds": 30})
    assert fight.state("drake") == (0, {"dead"})
    fight.does(alive)
    assert fight.state("drake") == (1, set())


def test_an_earlier_file_still_heals_the_dead_and_counts_no_death_save():
    steps = [{"do": "damage", "target": id, "amount": 20} for id in ("rat", "mage")]
    steps += [{"do": "damage", "target": "mage", "amount": 1}] * 3
    table = replayed(
        {"version": 2, "creatures": CAST, "steps": [*steps, {"do": "heal", "target": "rat", "amount": 2}]}
    ).table
    assert (health.left(table.creatures["rat"]), health.is_dying(table.creatures["mage"])) == (2, True)


def test_a_maximum_changes_until_a_long_rest(fight):
    fight.uses("mage", "Aid", "mage")
    assert fight.log[-1].gm.blows[0].deals == "raise"
    fight.does({"do": "deal", "kind": "raise", "rows": {"targets": "mage", "formulas": {"text": 5}}})
    assert (fight.state("mage")[0], fight["mage"].most) == (25, 25)
    fight.hurts("mage", 10)
    fight.does({"do": "maximum", "targets": ["mage", "rat"], "amount": -8})
    assert (fight.state("mage")[0], fight["mage"].most, fight.state("rat")) == (15, 17, (0, {"dead"}))
    fight.does({"do": "rest", "length": "long"})
    assert (fight.state("mage")[0], fight["mage"].most) == (20, 20)


def test_counters_are_spent_and_come_back(fight):
    assert [fight.uses("mage", "Darts", "rat")[-1] for _ in range(3)] == [
        "uses_left",
        "uses_left",
        "overspent",
    ]
    fight.does({"do": "spend", "actor": "mage", "counter": "surge"}, {"do": "rest", "length": "short"})
    assert fight["mage"].spent == {"slot-1": 2}
    fight.does({"do": "spend", "actor": "drake", "counter": "legendary", "amount": 2}, {"do": "next_turn"})
    assert fight["drake"].spent == {}
    fight.uses("drake", "Breath", "mage")
    for _ in range(90):
        if not fight["drake"].spent:
            break
        fight.does({"do": "next_turn"})
    *failed, last = [step.deed.roll for step in fight.click.recorded if step.do == "recharge"]
    assert max(failed, default=1) < 5 <= last


def test_an_attack_is_rolled_with_its_advantage_against_the_armour_class(fight):
    fight.does({"do": "status", "actor": "mage", "add": ["restrained"]})
    fight.uses("drake", "Bite", "mage")
    results = set()
    for _ in range(40):
        rolled = fight.rolls("drake", "Bite", "mage")
        (check,) = rolled.checks
        assert (len(check.dice), check.total) == (2, max(check.dice) + 5)
        assert (check.result == "miss") == (check.total < 14) == (not rolled.hits)
        results |= {(check.result, *(each.formula for each in rolled.thrown))}
        assert fight.log[-1].players.notes == []
    assert results == {("miss",), ("hit", "2d6+4", "1d6"), ("critical", "4d6+4", "2d6")}


def test_saves_are_rolled_with_each_bonus_and_darts_one_by_one(fight):
    fight.does({"do": "status", "actor": "rat", "add": ["stunned"]})
    fight.uses("drake", "Breath", "mage")
    rolled = fight.rolls("drake", "Breath", "mage", "rat")
    mage, rat = rolled.checks
    assert (mage.total, rat.result) == (mage.dice[0] + 2, "cannot_save")
    assert rolled.hits[0].halved == ("mage",) * (mage.total >= 13)
    fight.uses("mage", "Darts", "rat", "drake")
    assert [hit.targets[0] for hit in fight.rolls("mage", "Darts", "rat", "drake", "drake").hits] == [
        "rat",
        "drake",
        "drake",
    ]


def test_a_push_is_for_the_survivors_and_is_withdrawn_after_a_miss(fight):
    fight.uses("mage", "Wave")
    assert fight.log[-1].gm.follow_ups
    fight.does({"do": "strike", "actor": "mage", "name": "Wave"})
    assert fight.log[-2].gm.follow_ups == ()
    fight.uses("mage", "Wave")
    fight.hurts("rat", 9)
    assert "pushed" in fight.does({"do": "push", "actor": "mage", "targets": ["rat", "drake"]})


def test_the_end_of_a_concentration_names_the_spell(fight):
    fight.uses("mage", "Bless", "mage")
    fight.does(
        {
            "do": "roll_save",
            "actor": "mage",
            "ability": "con",
            "dc": 30,
            "status": "concentrating",
            "asked": "concentration_save",
        }
    )
    assert [(note.code, note.name) for note in fight.log[-1].gm.notes] == [("concentration_ends", "Bless")]


def test_several_move_together(fight):
    fight.does({"do": "next_turn"})
    drop = {"do": "drop_together", "actor": "rat", "together": ["drake"], "attacks": [], "roll": 20}
    assert fight.click.preview(parse_step(drop, fight.click.fight.table, (), clicked=True)).gm.provokes == [
        "mage"
    ]
    fight.does(drop)
    move = fight.click.recorded[-1]
    assert (move.do, move.deed.actor, move.deed.together) == ("leave", "drake", ("rat",))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        *((text, "dice_unreadable") for text in ("", "2d", "1O", "1,5", "1.500", "-4", "1 2", "1d0", "1/0")),
        *((text, "dice_too_many") for text in ("1000000d6", "1d1e1", "1d6rr<7")),
        ("9999999", "dice_too_large"),
        ("1+" * 99 + "1", "dice_too_long"),
    ],
)
def test_a_mistyped_or_absurd_formula_is_refused(fight, text, code):
    with pytest.raises(StoppedError) as stop:
        fight.does({"do": "deal", "kind": "damage", "rows": {"targets": "rat", "formulas": {"text": text}}})
    assert (stop.value.reply.code, fight["rat"].wounds) == (code, 0)


@pytest.mark.parametrize(
    ("printed", "parts"),
    [
        ("2d6+4 slashing + 1d6 fire", [("2d6+4", "slashing"), ("1d6", "fire")]),
        ("1d8 + 3 Taglienti", [("1d8 + 3", "slashing")]),
        ("3d8 radiant/necrotic", [("3d8", "radiant")]),
        ("1d8+mod cold", [("1d8+mod", "cold")]),
        ("1d8+mod", [("1d8+mod", None)]),
        ("3d8", [("3d8", None)]),
    ],
)
def test_an_items_damage_is_read_by_type(printed, parts):
    assert [(each.text, each.type) for each in dice.formulas(printed)] == parts


def test_an_opportunity_attack_is_rolled_with_what_bears_on_it(fight):
    fight.does({"do": "status", "actor": "mage", "add": ["blinded"]})
    fight.does({"do": "leave", "actor": "mage", "attacks": ["drake"]})
    (check,) = fight.rolls("drake", "Bite", "mage").checks
    assert (len(check.dice), check.total) == (2, max(check.dice) + 5)


def test_a_dodge_helps_a_save_only_while_the_dodger_can_move(fight):
    def dice_of_save(*statuses):
        fight.does({"do": "status", "actor": "mage", "add": [*statuses]})
        fight.uses("drake", "Breath", "mage")
        return len(fight.rolls("drake", "Breath", "mage").checks[0].dice)

    assert [dice_of_save(each) for each in ("dodging", "grappled", "restrained", "stunned")] == [2, 1, 2, 0]


def test_an_attack_that_also_calls_for_a_save_rolls_one_for_each_hit(fight):
    fight.does({"do": "edit_creature", "id": "drake", "items": [BITE | {"dc": 11, "save": "str"}]})
    fight.uses("drake", "Bite", "mage")
    rolls = {tuple(check.against for check in fight.rolls("drake", "Bite", "mage").checks) for _ in range(20)}
    assert rolls == {(14,), (14, 11)}
