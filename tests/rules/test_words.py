from mischia.rules.outcomes import Note
from mischia.words import say


def test_italian_gives_a_length_in_metres_too():
    note = Note("range_feet", values={"feet": 15, "band": "near"})
    assert say(note, "it") == "Gittata 15 piedi (4,5 m): Vicino"
