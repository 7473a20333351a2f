"""What `mischia play` says when a file cannot be read (2), or a fight goes otherwise than written (1)."""

import pytest

from mischia.scenario.expectations import CHECKS
from mischia.scenario.model import MAX_STEPS


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("{do: engag, actor: rat}", "do: unknown step 'engag'. Did you mean 'engage'?"),
        ("{do: dash, acter: rat}", "acter: unknown key 'acter'. Did you mean 'actor'?"),
        ("{do: dash, actor: wizzard}", "actor: unknown creature 'wizzard'. Did you mean 'wizard'?"),
        ("{do: dash, actor: Bob}", "unknown creature 'Bob'. Choose from: wizard, ogre, rat"),
        ("{do: go, actor: rat, zone: kichen}", "zone: unknown zone 'kichen'. Did you mean 'kitchen'?"),
        ("{do: status, actor: rat, add: [pron]}", "add[0]: unknown status 'pron'. Did you mean 'prone'?"),
        ("{do: options, leaving: whole}", "leaving: unknown value 'whole'. Did you mean 'whole_move'?"),
        ("{do: sync, expect: {target: rat}}", "expect.target: unknown key 'target'. Did you mean 'targets'?"),
        ("{do: sync, expect: {zones: {rat: yrd}}}", "expect.zones.rat: unknown zone 'yrd'"),
        ("{do: sync, expect: {refused: no_move_left}}", "Did you mean 'no_moves_left'?"),
        ("{do: sync, expect: {melees: [wizard, ogre]}}", "each melee is a list of its own"),
        ("{do: end, effect: web}", "unknown lasting effect 'web'. There is none at this point."),
        ("{do: use, actor: wizard, item: Drat}", "Did you mean 'Dart'?"),
        ("{do: use, actor: wizard, item: {area: 5 ft cube}}", "item: 'range' must be given"),
        ("{do: use, actor: wizard, item: {range: 9 yards}}", "item.range: 'yards' is not a unit of length"),
        ("{do: use, actor: wizard, item: {range: -5}}", "item.range: expected a number from 0"),
        ("{do: use, actor: wizard, item: {range: close}}", "nor self, touch, any or gm"),
        ("{do: use, actor: wizard, item: {range: 5, area: 20 ft}}", "item.area: '20 ft' must name one shape"),
        ("{do: use, actor: wizard, item: {range: 5, shape: cone}}", "'shape' and 'size' go together"),
        ("{do: go, actor: rat}", "'zone' must be given"),
        ("{do: go, actor: rat, zone: kitchen, roll: 21}", "roll: expected a number from 1 to 20, not 21"),
        ("{do: go, actor: rat, zone: kitchen, roll: 9.5}", "roll: expected a whole number, not 9.5"),
        ("{do: speed, actor: rat, source: x, change: slow}", "'slow' is not one of +10 ft"),
        ("{do: push, target: rat, targets: [ogre]}", "'targets' is given twice"),
        ("{do: dash, actor: [rat, ogre]}", "actor: expected a word, not a list"),
        ("{do: add_creature, id: rat, side: x, zone: yard}", "there is already a creature 'rat'"),
        ("{do: add_creature, id: imp, side: x}", "'zone' must be given"),
        ("{do: add_zone, id: __proto__}", "cannot be used as a name"),
        ("{actor: rat}", "'do' must be given"),
    ],
)
def test_a_bad_step_is_named_before_anything_is_played(kitchen, step, message):
    played = kitchen("{do: sync}", step)
    assert (played.status, played.out) == (2, "")
    assert played.err.startswith("error: fight.yaml: line 11, step 2")
    assert message in played.err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the file is empty"),
        ("just words", "line 1: a scenario has keys such as creatures and steps"),
        ("title: x", "there are no creatures and no steps"),
        ("title: x\nstep: []", "line 2, step: unknown key 'step'. Did you mean 'steps'?"),
        ("future: 1\nversion: 4", "line 2, version: it is of version 4, and this Mischia reads 3"),
        ("zones:\n  a: {adjacent: [b]}", "line 2, zones.a.adjacent[0]: unknown zone 'b'"),
        ("creatures:\n  a: {}", "line 2, creatures.a: 'side' must be given"),
        ("creatures:\n  a: {side: x}\n  a: {side: y}", "line 3: 'a' is given twice"),
        ("creatures: {a: {side: x}}\nmelees: [[a]]", "line 2, melees[0]: a melee has two or more members"),
        (
            "creatures: {a: &a {side: x}, b: *a, c: *a}\nmelees: [[a, b], [b, c]]",
            "melees[1]: 'b' is already in another melee",
        ),
        (
            "zones: [y, z]\ncreatures: {a: {side: x, zone: y}, b: {side: x, zone: z}}\nmelees: [[a, b]]",
            "a melee stands in one zone, not in 'y', 'z'",
        ),
        ("steps:\n  - {do: sync", "line "),
        (f"steps: [{'sync,' * (MAX_STEPS + 1)}]", f"it may list at most {MAX_STEPS}"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_named(play, text, message):
    played = play(text)
    assert played.status == 2
    assert played.err.startswith("error: fight.yaml: ")
    assert message in played.err


WRONG = {
    "refused": ("true", "false"),
    "targets": ("[rat]", "[ogre]"),
    "player_targets": ("[]", "[ogre]"),
    "provokes": ("[ogre]", "[]"),
    "rolled": ("true", "false"),
    "disadvantage": ("true", "[]"),
    "mode": ("ranged", "null"),
    "notes": ("[dashed]", "[range_feet, hits]"),
    "melees": ("[]", "[[ogre, wizard]]"),
    "player_melees": ("[[ogre, rat]]", "[[ogre, wizard]]"),
    "zones": ("{rat: kitchen}", "{rat: yard}"),
    "death_saves": ("{ogre: {successes: 1, failures: 0}}", "{ogre: {successes: 0, failures: 0}}"),
    "spent": ("{ogre: {roar: 1}}", "{ogre: {}}"),
    "hp": ("{ogre: 1}", "{ogre: null}"),
    "aloft": ("[ogre]", "[]"),
    "carried": ("{wizard: ogre}", "{wizard: null}"),
    "offers": ("[push]", "[]"),
    "player_zones": ("[yard]", "[]"),
    "adjacent": ("{yard: []}", "{yard: [kitchen]}"),
    "effects": ("[dart]", "[]"),
    "covers": ("{dart: []}", "{dart: null}"),
    "initiative": ("{ogre: 1}", "{ogre: 0}"),
    "scores": ("{ogre: 13}", "{ogre: 12}"),
    "order": ("[ogre, wizard, rat]", "[wizard, ogre, rat]"),
    "turn": ("ogre", "null"),
    "round": ("2", "1"),
    "concentrating": ("[ogre]", "[]"),
    "advantage": ("true", "[]"),
    "critical": ("true", "false"),
    "cover": ("{rat: half}", "{rat: none}"),
    "guards": ("{rat: yard}", "{rat: null}"),
    "statuses": ("{rat: [prone]}", "{rat: []}"),
    "moves": ("{rat: 0}", "{rat: 1}"),
    "reactions": ("{rat: false}", "{rat: true}"),
}


@pytest.mark.parametrize("key", CHECKS)
def test_every_expectation_can_fail(kitchen, key):
    expected, actual = WRONG[key]
    item = "{identifier: dart, range: 20}"
    played = kitchen(f"{{do: use, actor: wizard, item: {item}, at: ogre, expect: {{{key}: {expected}}}}}")
    assert played.status == 1
    assert played.err == f"FAILED: fight.yaml: line 10, step 1: {key}: expected {expected}, actual {actual}\n"


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (
            "{do: leave, actor: rat}",
            "expected to be accepted, actual: refused (not_in_melee). rat is in no melee.",
        ),
        (
            "{do: leave, actor: rat, expect: {refused: cannot_move}}",
            "expected cannot_move, actual not_in_melee",
        ),
        ("{do: go, actor: wizard, zone: yard}", "add `roll: N`"),
        ("{do: leave, actor: wizard, attacks: rat}", "[rat] cannot take an opportunity attack here"),
        ("{do: use, actor: wizard, item: {range: 90, most: 1}}", "add `at` with one of [wizard, ogre, rat]"),
        (
            "{do: use, actor: wizard, item: {range: 90, area: 20 ft cube}}",
            "add `zone` with one of [kitchen, yard]",
        ),
        ("{do: use, actor: rat, item: {range: self, traits: dash_or_disengage}}", "add `option`"),
    ],
)
def test_a_step_that_cannot_go_on_says_why_and_ends_the_file(kitchen, step, message):
    played = kitchen(step, "{do: dash, actor: ogre}")
    assert played.status == 1
    assert played.err.startswith("FAILED: fight.yaml: line 10, step 1: ")
    assert message in played.err
    assert "dashes" not in played.out


def test_every_file_is_played_and_the_worst_outcome_is_the_exit_status(command, tmp_path):
    (tmp_path / "a.yaml").write_text("steps: [nonsense]")
    (tmp_path / "b.YML").write_text("steps: [{do: sync, expect: {round: 2}}]")
    (tmp_path / "c.json").write_text('{"steps": ["sync"]}')
    (tmp_path / "notes.txt").write_text("not a scenario")
    played = command(tmp_path, tmp_path / "missing.yaml", "--quiet")
    assert (played.status, played.out) == (2, "1 passed, 1 failed, 2 could not be read\n")
    assert "missing.yaml: No such file" in played.err
    assert command(tmp_path / "b.YML", tmp_path / "c.json").status == 1


def test_an_empty_folder_is_not_a_success(command, tmp_path):
    played = command(tmp_path)
    assert played.status == 2
    assert "the folder holds no" in played.err


def test_a_terminal_is_shown_control_characters_and_does_not_obey_them(play):
    played = play(
        'title: "\\e[2J"\ncreatures: {"\\e[31m": {side: x}}\nsteps: [{do: leave, actor: "\\e[31m"}]'
    )
    assert "\x1b" not in played.out + played.err
    assert "\\x1b[31m is in no melee" in played.err
