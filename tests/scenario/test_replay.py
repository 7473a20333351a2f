"""`mischia play` on a file that holds one raw request."""

import json

TABLE = {
    "zones": [
        {"id": "z1", "name": "Road", "adjacent": ["z2"]},
        {"id": "z2", "name": "Marsh", "difficult": True},
    ],
    "creatures": [{"id": "t1", "name": "Ranger", "side": "party", "zone": "z1", "statuses": ["prone"]}],
}
GO = {"protocol": 1, "id": "e1", "table": TABLE, "event": {"type": "go", "actor": "t1", "zone": "z2"}}


def test_an_accepted_event_is_told_with_its_writes(play):
    played = play(json.dumps(GO | {"answers": {"roll": 14}}))
    assert played.status == 0
    assert "Ranger goes to Marsh." in played.out
    assert "Write: Ranger is not prone" in played.out


def test_a_question_is_shown(play):
    played = play(json.dumps(GO))
    assert played.status == 0
    assert "Movement roll for Ranger: 10 or more on a d20." in played.out
    assert "answers.roll" in played.out


def test_a_refusal_is_shown(play):
    played = play(json.dumps(GO | {"event": {"type": "leave", "actor": "t1"}}))
    assert played.status == 0
    assert "Refused: Ranger is in no melee." in played.out


def test_a_malformed_request_names_its_field(play):
    played = play(json.dumps(GO | {"event": {"type": "go", "actor": "t1"}}))
    assert played.status == 2
    assert "fight.yaml: $.event.zone: " in played.err
