"""The real documents of both editions."""

import json

import pytest

from mischia.convert import lines, output
from mischia.dnd5e.stored import character_of

pytestmark = pytest.mark.srd

LENGTHS = ("value", "long", "reach", "size", "width", "height")


def converted(path):
    return list(lines.convert([str(path)], lambda error: pytest.fail(str(error))))


def records(documents):
    return [json.loads(line) for line in output.json_lines(documents, "en")]


@pytest.fixture(scope="module")
def documents(srd):
    return converted(srd)


@pytest.fixture(scope="module")
def everything(documents):
    return records(documents)


def test_only_what_is_left_to_the_gm_is_in_doubt(everything):
    assert [line for line in everything if line["doubt"] != (line["range"] == "gm")] == []


def test_under_one_in_a_hundred_is_left_to_the_gm(everything):
    assert len(everything) > 7000
    assert sum(line["range"] == "gm" for line in everything) < len(everything) / 100


@pytest.mark.parametrize(
    ("actor", "identifier", "expected"),
    [
        (None, "time-stop", ("self", "none", None)),
        (None, "cure-wounds", ("melee", "none", None)),
        (None, "lay-on-hands", ("melee", "none", None)),
        ("Deva", "healing-touch", ("melee", "none", None)),
        (None, "ray-of-frost", ("near", "none", None)),
        (None, "longbow", ("far", "none", None)),
        (None, "burning-hands", ("self", "melee", 1)),
        (None, "fireball", ("far", "zone", None)),
        (None, "lightning-bolt", ("self", "zone", 2)),
        (None, "thunderwave", ("self", "zone", None, "push")),
        (None, "cloudkill", ("far", "zone", None, "zone", "obscuring")),
        (None, "spike-growth", ("far", "zone", None, "zone", "difficult", "ground", "exposes_within")),
        (None, "misty-step", ("self", "none", None, "teleport")),
        (None, "detect-magic", ("self", "none", None)),
        ("Ancient Gold Dragon", "fire-breath", ("self", "zone", 4)),
        ("Ancient Green Dragon", "poison-breath", ("self", "zone", 4)),
        ("Gold Dragon Wyrmling", "breath-weapons", ("self", "melee", 1)),
    ],
)
def test_every_edition_agrees(everything, actor, identifier, expected):
    found = [line for line in everything if (line["actor"], line["identifier"]) == (actor, identifier)]
    assert {(line["range"], line["area"], line["melees"], *line["traits"]) for line in found} == {expected}


def test_every_actor_imports_and_fits_the_wire(documents):
    for each in documents:
        if each.actor is not None:
            character = character_of(each.document)
            assert not character.unread


def metric(value, key=None):
    """The same document under other names, in metres."""
    if isinstance(value, list):
        return [metric(each) for each in value]
    if not isinstance(value, dict):
        return "Altro nome" if key == "name" else value
    value = {name: metric(each, name) for name, each in value.items()}
    if key in ("range", "template", "target") and value.get("units") == "ft":
        for name in LENGTHS:
            if value.get(name) and (key != "target" or value.get("type") not in ("creature", "object")):
                value[name] = f"({value[name]}) * 0.3" if isinstance(value[name], str) else value[name] * 0.3
        value["units"] = "m"
    return value


def test_a_metric_copy_under_other_names_is_the_same(documents, everything, tmp_path):
    path = tmp_path / "metric.jsonl"
    path.write_text("\n".join(json.dumps(metric(each.document)) for each in documents))

    def essence(found):
        return [
            [line[key] for key in ("identifier", "activity", "range", "area", "melees", "traits")]
            for line in found
        ]

    assert essence(records(converted(path))) == essence(everything)
