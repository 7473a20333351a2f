from mischia.errors import printable


def test_controls_are_escaped():
    assert printable("a\n\x1b[2J\u202e\u2028\ud83d") == r"a\n\x1b[2J\u202e\u2028\ud83d"


def test_names_as_people_write_them_are_left_alone():
    name = "Niccolò\u00a0II 🧙\u200d♀️"
    assert printable(name) == name
