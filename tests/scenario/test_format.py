"""The format as docs/reference/scenarios.md gives it, and as people type it."""

import re
import unicodedata
from pathlib import Path

import pytest

from mischia.scenario import forms
from mischia.scenario.expectations import EXPECT

PAGE = (Path(__file__).parents[2] / "docs/reference/scenarios.md").read_text(encoding="utf-8")

ITALIAN = """\
Title: Città
ZONES:
  no: {Adjacent: Città}
  città: {difficult: sì}
Creatures:
  Niccolò: {side: Eroi, zone: no, speed: 7,5 m}
  Chierica: {Side: eroi, zone: NO}
  orco: {side: mostri, zone: citta, statuses: Prone}
  01: {side: mostri, zone: Città, cr: 1/4}
Melees: [[ORCO, 01]]
Steps:
  - {Do: Use, actor: niccolo, item: {range: 18 metri}, at: orco, expect: {refused: yes}}
  - {do: use, actor: NICCOLÒ, item: {range: 150ft, area: 20-foot sphere}, zone: città,
     expect: {targets: [orco, 01]}}
  - {do: use, actor: orco, item: {range: Self, area: cono di 4,5 m, Spell Level: 1}, expect: {targets: 01}}
  - {do: use, actor: orco, item: {range: contatto}, at: 01, expect: {targets: 01}}
  - {do: use, actor: niccolò, item: {range: 36 m, shape: Sfera, size: 6 m, affects: Allies}, zone: no,
     expect: {targets: [niccolò, chierica]}}
  - {do: speed, actor: orco, source: gelo, change: -1,5 m}
  - Next Round
  - {do: go, actor: chierica, zone: CITTÀ, roll: "10", expect: {rolled: Yes, initiative: {Orco: -1}}}
"""


def holds(played):
    assert (played.status, played.err) == (0, "")


def test_the_example_on_the_page_plays(play):
    played = play(re.search(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[1])
    holds(played)
    assert "Movement roll 12 (needs 10): wizard gets there.\n" in played.out
    assert "3. wizard: use Fireball, zone kitchen\n" in played.out


def test_the_page_names_every_step_and_key():
    steps = forms.EVENTS | forms.EDITS
    every_form = [*steps.values(), *forms.ITEMS.values(), forms.EXPORTED_ITEM, EXPECT]
    for word in {*steps, *(key for form in every_form for key in form.slots)}:
        assert f"`{word}`" in PAGE, word


@pytest.mark.parametrize(
    "data",
    [
        ITALIAN.encode(),
        ITALIAN.encode("utf-8-sig"),
        ITALIAN.replace("\n", "\r\n").encode("utf-16"),
        ITALIAN.encode("cp1252"),
        unicodedata.normalize("NFD", ITALIAN).encode(),
    ],
    ids=["utf-8", "bom", "utf-16", "cp1252", "decomposed"],
)
def test_a_file_as_people_type_and_save_it(play, data):
    played = play(data)
    holds(played)
    assert "15 ft cone, halved to 7.5: melee" in played.out
    assert "Chierica goes to città." in played.out


def test_the_account_can_be_in_italian_and_uses_display_names(play):
    played = play(
        """
        creatures:
          - {id: a, name: Brunilde, side: party}
          - {id: b, name: Orco, side: foes}
        steps: [{do: engage, actor: a, target: b}]
        """,
        "--lang=it",
    )
    assert "Brunilde entra in mischia con Orco.\n       Mischie: Brunilde + Orco\n" in played.out


def test_names_that_differ_only_in_case_stay_apart(play):
    holds(
        play("""
        creatures: {Rat: {side: a}, rat: {side: b}, cat: {side: c}}
        steps: [{do: engage, actor: cat, target: Rat, expect: {melees: [[cat, Rat]]}}]
        """)
    )


def test_creatures_come_and_go(kitchen):
    holds(
        kitchen(
            "{do: add_creature, id: imp, side: foes, zone: kitchen, initiative: 15}",
            "{do: sync, expect: {order: [wizard, imp, ogre, rat]}}",
            "{do: hide, actor: imp}",
            "{do: engage, actor: imp, target: ogre, expect: {player_melees: [[wizard, ogre]]}}",
            "{do: edit_creature, id: ogre, side: party, items: [{identifier: rock, range: 90}]}",
            "{do: use, actor: ogre, item: Rock, at: rat, expect: {targets: rat}}",
            "{do: leave, actor: wizard, expect: {provokes: [imp]}}",
            "{do: remove_creature, id: imp, expect: {melees: []}}",
        )
    )


def test_the_map_can_be_redrawn(kitchen):
    holds(
        kitchen(
            "{do: add_zone, id: cellar, adjacent: kitchen, expect: {adjacent: {kitchen: [yard, cellar]}}}",
            "{do: unlink, zones: [yard, kitchen], expect: {adjacent: {yard: []}}}",
            "{do: link, zones: [yard, outside], expect: {adjacent: {outside: [yard]}}}",
            "{do: edit_zone, id: kitchen, adjacent: [yard], expect: {adjacent: {cellar: []}}}",
            "{do: edit_zone, id: yard, difficult: false}",
            "{do: go, actor: rat, zone: outside, expect: {rolled: false}}",
            "{do: remove_zone, id: kitchen, expect: {zones: {ogre: yard}, adjacent: {yard: [outside]}}}",
        )
    )


def test_turns_pass_over_the_dead_and_the_departed(kitchen):
    holds(
        kitchen(
            "{do: sync, expect: {turn: null, round: 1}}",
            "{do: status, actor: ogre, add: dead}",
            "{do: next_turn, expect: {turn: wizard}}",
            "{do: next_turn, expect: {turn: rat}}",
            "{do: remove_creature, id: rat, expect: {turn: wizard, round: 2}}",
        )
    )


def test_stepping_back_a_round_restores_its_order(kitchen):
    holds(
        kitchen(
            "{do: turn, actor: rat}",
            "{do: speed, actor: rat, source: boots, change: +100 ft}",
            "{do: next_turn, expect: {turn: rat, round: 2, order: [rat, wizard, ogre]}}",
            "{do: turn, actor: ogre, round: 1, expect: {turn: rat, scores: {rat: 5}}}",
        )
    )


def test_an_effect_can_hang_on_a_bond_and_be_cast_twice(kitchen):
    holds(
        kitchen(
            "{do: edit_creature, id: wizard, sustains: [one]}",
            "{do: use, actor: wizard, item: &web {identifier: Web, range: 90, area: 20 ft cube},"
            " zone: yard, bond: one}",
            "{do: use, actor: ogre, item: *web, zone: kitchen, expect: {zones: {rat: web, ogre: Web-2}}}",
            "{do: edit_creature, id: wizard, sustains: [], expect: {effects: [web-2]}}",
            "{do: end, effect: cloudkill, expect: {refused: true}}",
        )
    )


def test_a_hindrance_and_a_feature_with_an_option(kitchen):
    holds(
        kitchen(
            "{do: hinder, target: ogre, speed: -10 ft, reaction: true, expect: {reactions: {ogre: false}}}",
            "{do: use, actor: wizard, item: {range: self, traits: dash_or_disengage}, option: dash,"
            " expect: {moves: {wizard: 2}}}",
            "{do: next_round, expect: {initiative: {ogre: -2}}}",
        )
    )
