"""What the page's Undo calls each click."""

import msgspec
import pytest

from mischia.rules.outcomes import Note
from mischia.scenario.forms import EDITS, EVENTS
from mischia.words import catalogue, say
from support.editing import Page

START = {
    "zones": {"hall": {"adjacent": ["yard"]}, "yard": {"name": "Yard"}},
    "creatures": {
        "elf": {"name": "Elf", "side": "party", "zone": "hall", "initiative": 15, "hp": 20},
        "orc": {"name": "Orc", "side": "foes", "zone": "hall", "initiative": 10, "hp": 15},
    },
}
WEB = {"name": "Web", "range": 60, "shape": "cube", "size": 20, "concentration": True}


def worded(click):
    names = click.get("creatures", {})
    note = msgspec.convert(click["label"], Note)
    return say(msgspec.structs.replace(note, others=tuple(names[id] for id in note.others)), "en")


@pytest.mark.parametrize(
    ("step", "text"),
    [
        ({"do": "drop", "actor": "elf", "zone": "yard"}, "move (Elf)"),
        ({"do": "use", "actor": "elf", "item": WEB, "at": ["orc"]}, "Web (Elf)"),
        ({"do": "damage", "targets": ["orc", "elf"], "amount": 3}, "damage (Orc, Elf)"),
        ({"do": "next_turn"}, "change of turn"),
        ({"do": "roll_initiative", "values": {"elf": 1, "orc": 2}}, "initiative"),
        ({"do": "edit_zone", "id": "yard", "difficult": True}, "edit (Yard)"),
    ],
)
def test_a_click_has_the_same_name_for_undo_and_redo(step, text):
    page = Page.open(START)
    page.does(step)
    before = page.scene["undo"]
    page.undo()
    assert (worded(before), worded(page.scene["redo"])) == (text, text)


def test_one_who_is_removed_keeps_its_name():
    page = Page.open(START)
    page.does({"do": "remove_creature", "id": "orc"})
    assert worded(page.scene["undo"]) == "removal (Orc)"


def test_every_step_has_a_name():
    assert [do for do in (*EDITS, *EVENTS) if do not in catalogue("en")["step"]] == []
