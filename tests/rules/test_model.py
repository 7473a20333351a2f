"""What the model of a fight gives any field and any event for free. A guard stands for them all here."""

from typing import get_args

import pytest
from msgspec import NODEFAULT, Struct

from mischia.protocol.requests import Event
from mischia.rules import references, snapshots
from mischia.rules.ability import SpeedChange
from mischia.rules.record import Id
from mischia.rules.state import CreatureState, State, Step, Timeline
from mischia.words import catalogue
from support.table import Table, foe, hero

ZONES = [{"id": "cell", "adjacent": ["hall"]}, {"id": "hall"}]


@pytest.fixture
def table():
    crowd = hero("dwarf", zone="cell", initiative=15), foe("orc", zone="hall", initiative=10)
    table = Table(*crowd, zones=ZONES, turn="dwarf")
    table.do("dash", actor="dwarf")
    table.do("guard", actor="dwarf", zone="hall")
    return table


def guards(table):
    return [each["creature"] for each in table.view["guards"]]


def test_it_is_undone_and_redone_alone(table):
    table.do("undo")
    assert (guards(table), table.left("dwarf")["moves"]) == ([], 2)
    table.do("redo")
    assert (guards(table), table.left("dwarf")["moves"]) == (["dwarf"], 1)


def test_it_goes_with_its_creature(table):
    table.facts["creatures"].remove(table["dwarf"])
    table.sync(turn="orc")
    assert guards(table) == []
    assert table.do("undo")["gm"]["view"]["guards"] == []


def test_it_follows_a_change_of_token(table):
    table["dwarf"].update(id="bear", was="dwarf")
    table.sync(turn="bear")
    assert guards(table) == ["bear"]
    assert table.do("undo")["gm"]["view"]["guards"] == []


def test_what_the_passing_of_time_did_to_it_is_taken_back(table):
    table.do("status", actor="orc", add=["stunned"], rounds=1)
    table.next_round(), table.next_turn()
    table.do("guard", actor="orc", zone="cell")
    table.previous_round()
    assert guards(table) == ["dwarf"]
    table.next_turn(), table.next_turn()
    assert sorted(guards(table)) == ["dwarf", "orc"]


def test_it_ends_with_the_combat(table):
    assert table.do("end_combat")["gm"]["view"]["guards"] == []


def hints_in(hint, seen):
    yield hint
    plain = references.unwrapped(hint)[0]
    if isinstance(plain, type) and issubclass(plain, Struct) and plain not in seen:
        seen.add(plain)
        for field in snapshots.fields_of(plain):
            yield from hints_in(field.hint, seen)
    for part in get_args(plain):
        yield from hints_in(part, seen)


def test_no_field_of_the_state_holds_an_id_without_saying_of_what():
    hints = [each for root in (State, Step, Timeline) for each in hints_in(root, {SpeedChange})]
    assert len(hints) > 100
    assert [hint for hint in hints if hint in (Id, Id | None, str, str | None)] == []


def test_every_field_of_a_creature_has_a_default():
    assert [each.name for each in snapshots.fields_of(CreatureState) if each.default is NODEFAULT] == []


def test_every_event_that_is_a_step_has_its_words():
    steps = {event.__struct_config__.tag for event in get_args(Event) if event.undoable}
    assert steps - set(catalogue("en")["step"]) == {"drag"}  # A drag is named by what it turns out to be.
