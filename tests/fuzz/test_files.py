"""Whatever a file or a length holds, the answer is a value or an error that names the cause."""

import json
from contextlib import suppress

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from mischia.dnd5e.lengths import parse_area, parse_length
from mischia.files import FileError, documents
from support.selection import cases

fuzz = settings(max_examples=cases("MISCHIA_FUZZ", 300) // 3)  # the inputs in all

SYNTAX = [
    *"{}[]:,\"'#|>?\t\n -1a",
    ": ",
    "- ",
    "\n  ",
    "&a ",
    "*a",
    "<<: ",
    "!!x ",
    "\n---\n",
    '{"a":',
    "\\ud800",
    "%",
]
WORDS = [*"0159.,- +'", "20", "ft", "m", "metri", "sphere", "cono", "radius", "di", "000", "½", "٣"]
TEXT = st.text("abc no:#-'\"è1. ", max_size=8).filter(
    lambda text: not text.startswith("-.1")  # A number in YAML 1.2, which PyYAML writes as if it were text.
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-999, 999) | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=8,
)


def joined(pieces):
    return st.lists(st.sampled_from(pieces), max_size=25).map("".join)


@fuzz
@given(st.binary(max_size=60) | joined(SYNTAX).map(str.encode), st.sampled_from(["a.yaml", "a.jsonl"]))
def test_any_bytes_give_json_values_or_an_error(data, name):
    try:
        for document in documents(name, data, keep_going=True):
            assert json.dumps(document.value)
            assert document.line_of(("a", 0)) >= 1
            assert str(document.error).isprintable()
    except FileError as error:
        assert error.cause


@fuzz
@given(
    st.dictionaries(TEXT, VALUES, min_size=1),
    st.sampled_from(["utf-8-sig", "utf-16", "cp1252"]),
    st.booleans(),
)
def test_what_is_written_reads_back(value, encoding, as_json):
    text = json.dumps(value, indent=0) if as_json else yaml.safe_dump(value, allow_unicode=True)
    [document] = documents("a", text.replace("\n", "\r\n").encode(encoding))
    assert document.value == value


@fuzz
@given(joined(WORDS) | st.text(max_size=12))
def test_any_text_is_a_bounded_length_or_an_error(text):
    with suppress(ValueError):
        assert abs(parse_length(text)) <= 1e9
    with suppress(ValueError):
        assert 0 < parse_area(text)[1] <= 1e9
