"""Whatever is in a file, reading it gives a scenario or names the fault. MISCHIA_FUZZ is the count."""

import json
from collections import Counter
from copy import deepcopy
from pathlib import Path

import msgpack
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from mischia.scenario import forms
from mischia.scenario.expectations import EXPECT
from support.editing import read as answer
from support.selection import cases

SAMPLE = (Path(__file__).parents[1] / "frozen" / "scenario-1.yaml").read_bytes()
fuzz = settings(max_examples=cases("MISCHIA_FUZZ", 100), suppress_health_check=list(HealthCheck))


NORMAL = answer(SAMPLE)["scenario"]
STEPS = [{key: value for key, value in step.items() if key != "expect"} for step in NORMAL["steps"]]
FORMS = forms.EVENTS | forms.EDITS
KEYS = sorted({key for form in (*FORMS.values(), *forms.ITEMS.values(), EXPECT) for key in form.slots})
WORDS = [
    *FORMS,
    "wizard",
    "ogre",
    "bat",
    "kitchen",
    "yard",
    "outside",
    "fog",
    "dead",
    "half",
    "4,5 m",
    "9 ft cone",
]

scalars = (
    st.sampled_from([*WORDS, "", " ", "\ud83d", "__proto__"])
    | st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
)
keys = st.sampled_from(KEYS) | st.text(max_size=4) | st.just("\ud83d")
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=6,
)


def check(data):
    """The kind of reply. An error names the file, and a scenario's normal form reads back the same.

    A step that is named and passed over counts as malformed.
    """
    reply = answer(data)
    msgpack.packb(reply)
    if reply["kind"] == "malformed":
        assert reply["code"] == "invalid", reply
        assert reply["message"].startswith("fight.yaml: ")
        assert "the service answered" not in reply["message"]
    elif reply["kind"] == "ok":
        assert answer(json.dumps(reply["scenario"]).encode()) == reply | {"problems": []}
    return "malformed" if reply.get("problems") else reply["kind"]


def shares(files):
    """Check many files, and return the share of them that got each kind of reply."""
    kinds = Counter()

    @fuzz
    @given(files)
    def check_each(data):
        kinds[check(data)] += 1

    check_each()
    return Counter({kind: count / kinds.total() for kind, count in kinds.items()})


def containers(value):
    if isinstance(value, dict | list):
        yield value
        for each in value.values() if isinstance(value, dict) else value:
            yield from containers(each)


def encoded(scenario):
    return json.dumps(scenario).encode()


def forced(steps):
    return [step | {"force": True} if step["do"] in forms.EVENTS else step for step in steps]


def fields(value):
    """Each (mapping, key) within it, but for the keys that say what the mapping is."""
    mappings = [each for each in containers(value) if isinstance(each, dict)]
    return [(each, key) for each in mappings for key in each if key not in ("id", "do")]


@st.composite
def damaged_bytes(draw):
    at, cut = draw(st.integers(0, len(SAMPLE))), draw(st.integers(0, 20))
    put = draw(st.binary(max_size=8) | keys.map(ascii).map(str.encode))
    return SAMPLE[:at] + put + SAMPLE[at + cut :]


@st.composite
def any_value_in_any_place(draw):
    scenario = deepcopy(NORMAL)
    found = [*containers(scenario)]
    target = found[draw(st.integers(0, len(found) - 1))]
    if isinstance(target, list):
        target.insert(0, draw(values))
    else:
        target[draw(st.sampled_from([*target, "id"]) | keys)] = draw(values)
    return encoded(scenario)


@st.composite
def plausible_value_in_its_place(draw):
    """One field of the table or of the last step gets another value of its kind."""
    scenario = deepcopy(NORMAL | {"steps": STEPS[: draw(st.integers(1, len(STEPS)))]})
    parts = [fields(part) for part in (scenario["zones"], scenario["creatures"], scenario["steps"][-1])]
    target, key = draw(st.one_of([st.sampled_from(part) for part in parts if part]))
    others = [each[key] for each, name in fields(NORMAL) if name == key and each[key] != target[key]]
    if isinstance(target[key], bool):
        target[key] = not target[key]
    elif isinstance(target[key], int | float):
        target[key] = draw(st.integers(0, 20) | st.floats(0, 200))
    else:
        target[key] = draw(st.sampled_from(others) if others and key != "name" else st.text(max_size=8))
    return encoded(scenario | {"steps": forced(scenario["steps"])})


def test_damaged_bytes_are_read_or_refused_by_name():
    got = shares(damaged_bytes())
    assert min(got["ok"], got["malformed"]) > 0.1


def test_a_wrong_value_in_any_place_is_refused_by_name():
    assert shares(any_value_in_any_place())["malformed"] > 0.5


def test_a_plausible_value_in_any_field_reads_back_the_same():
    assert shares(plausible_value_in_its_place())["ok"] > 0.5


def test_good_steps_in_any_order_read_back_the_same():
    steps = st.lists(st.sampled_from(STEPS), max_size=12)
    assert shares(steps.map(lambda some: encoded(NORMAL | {"steps": forced(some)})))["ok"] > 0.1
